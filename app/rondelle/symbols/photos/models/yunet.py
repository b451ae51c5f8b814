"""YuNet, which finds where faces are (not whose they are)."""

import math

import numpy as np
from PIL import Image

from rondelle.symbols.photos.models import onnx_session
from rondelle.symbols.photos.models.roles import Detection, ModelFile, Runtime

TRAINED_SIDE = 640  # pixels
STRIDES = (8, 16, 32)  # it predicts a face for each cell of three grids, with cells of so many pixels


class YuNet:
    """A `FaceDetector`. Its input is BGR from 0 to 255, with sides that the largest stride divides."""

    file = ModelFile(
        name="face_detection_yunet_2023mar.onnx",
        size=232_589,
        sha256="8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4",
        addresses=(
            "https://huggingface.co/opencv/face_detection_yunet/resolve/"
            "3cc26e7f1014a5ee5d74a42acee58bafc9d0a310/face_detection_yunet_2023mar.onnx",
        ),
        credit="YuNet (Wei Wu, Hanyang Peng and Shiqi Yu, MIT)",
    )
    least_score = 0.8
    least_turned_score = 0.88  # higher, since nearly every photo is upright
    least_close_score = 0.6
    human_close_score = 0.9
    surely_upright_score = 0.92
    clearly_better = 0.02

    def detect(self, image: Image.Image, least_score: float, runtime: Runtime) -> list[Detection]:
        """Return the faces in an RGB image, best first. One face may be there several times."""
        width, height = (math.ceil(side / max(STRIDES)) * max(STRIDES) for side in image.size)
        padded = image.crop((0, 0, width, height))
        bgr = np.asarray(padded, np.float32)[..., ::-1]

        session = onnx_session.load(runtime.folder / self.file.name, TRAINED_SIDE, runtime.threads)
        names = [output.name for output in session.get_outputs()]
        batches = session.run(None, {"input": onnx_session.as_batch(bgr)})
        outputs = {name: batch[0] for name, batch in zip(names, batches)}

        faces = []
        for stride in STRIDES:
            faces += _read_grid(outputs, stride, width // stride, least_score)
        return sorted(faces, key=lambda face: -face.score)


def _read_grid(outputs: dict[str, np.ndarray], stride: int, columns: int, least_score: float) -> list[Detection]:
    """Return the faces that the cells of one grid predict. Each gives its places in cells, from its own corner."""
    is_face = outputs[f"cls_{stride}"][:, 0].clip(0, 1)
    is_object = outputs[f"obj_{stride}"][:, 0].clip(0, 1)
    scores = np.sqrt(is_face * is_object)
    faces = []
    for cell in np.flatnonzero(scores >= least_score).tolist():
        row, column = divmod(cell, columns)
        box = outputs[f"bbox_{stride}"][cell]
        landmarks = outputs[f"kps_{stride}"][cell].reshape(-1, 2)
        points = [stride * complex(column + x, row + y) for x, y in (box[:2], *landmarks)]
        centre, left_eye, right_eye, _nose, mouth_left, mouth_right = points
        size = stride * complex(*np.exp(box[2:]))
        mouth = (mouth_left + mouth_right) / 2
        faces.append(Detection(float(scores[cell]), centre, size, (left_eye, right_eye), mouth))
    return faces
