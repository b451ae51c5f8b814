"""Run the two networks: YuNet finds faces, and U²-Net-p the subject. Runs in worker processes only."""

import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from rondelle.symbols.pictures.photos import models

# It was trained at 320. At this it is as accurate, in three fifths of the time; and one head needs less still.
SUBJECT_SIDE, HEAD_SIDE = 256, 192
IMAGENET_MEAN, IMAGENET_DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
STRIDES = (8, 16, 32)


class Detection(NamedTuple):
    """In pixels, as x + iy."""

    score: float
    centre: complex
    size: complex
    eyes: tuple[complex, complex]  # the picture's left one first, if upright
    mouth: complex


class Networks:
    def __init__(self, folder: Path, threads: int) -> None:
        self._folder, self._threads = folder, threads

    def faces(self, image: Image.Image, least_score: float) -> list[Detection]:
        """Best first, and still overlapping."""
        width, height = (-(-side // STRIDES[-1]) * STRIDES[-1] for side in image.size)
        bgr = np.asarray(image.crop((0, 0, width, height)), np.float32)[..., ::-1]
        session = _session(self._folder / models.FACES.file, 640, self._threads)
        names = [output.name for output in session.get_outputs()]
        outputs = dict(zip(names, session.run(None, {"input": _as_batch(bgr)})))
        found = []
        for stride in STRIDES:
            face, thing, boxes, marks = (outputs[f"{name}_{stride}"][0] for name in ("cls", "obj", "bbox", "kps"))
            scores = np.sqrt(face.clip(0, 1) * thing.clip(0, 1))[:, 0]
            for cell in np.flatnonzero(scores >= least_score).tolist():
                row, column = divmod(cell, width // stride)
                centre, left, right, _, *mouth = (
                    stride * complex(column + x, row + y) for x, y in (boxes[cell, :2], *marks[cell].reshape(-1, 2))
                )
                size = stride * complex(*np.exp(boxes[cell, 2:]))
                found.append(Detection(float(scores[cell]), centre, size, (left, right), sum(mouth) / 2))
        return sorted(found, key=lambda each: -each.score)

    def subject(self, image: Image.Image, side: int = SUBJECT_SIDE) -> np.ndarray:
        """From 0 to 1, over the picture squeezed to a square."""
        pixels = np.asarray(image.resize((side, side), Image.Resampling.BILINEAR, reducing_gap=1.5), np.float32)
        normal = (pixels / max(pixels.max(), 1) - IMAGENET_MEAN) / IMAGENET_DEVIATION
        session = _session(self._folder / models.SUBJECT.file, 320, self._threads)
        (mask,) = session.run([session.get_outputs()[0].name], {session.get_inputs()[0].name: _as_batch(normal)})
        return np.asarray(mask[0, 0])


def _as_batch(pixels: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(pixels.transpose(2, 0, 1)[None], np.float32)


@cache
def _session(path: Path, trained_side: int, threads: int) -> Any:
    # onnxruntime reports to its maker unless it is told not to: by this before its import, and by a call on Windows.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = False  # which would add 200 MB
    options.log_severity_level = 3  # it warns that the outputs are not of the trained size
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    graph = _of_any_size(path.read_bytes(), trained_side)
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def _of_any_size(graph: bytes, side: int) -> bytes:
    """Both networks work at any size, but their files fix one. In protobuf, a name takes the room of that number."""
    fixed = b"\n\x03\x08" + bytes([side % 128 + 128, side // 128])
    return graph.replace(fixed * 2, b"\n\x03\x12\x01h\n\x03\x12\x01w")
