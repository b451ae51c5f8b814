"""Load an ONNX model with onnxruntime. Only the photo workers call this."""

import importlib.util
import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

ERRORS_ONLY = 3  # onnxruntime's log level; it would warn that the outputs are not of the trained size


@cache
def load(path: Path, trained_side: int, threads: int) -> Any:
    """Return an inference session for the model, which takes images of any size."""
    # onnxruntime reports to its maker unless it is told not to: by this before its import, and by a call on Windows.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    _offer_cpp_runtime()
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = False  # it would add 200 MB
    options.log_severity_level = ERRORS_ONLY
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    graph = _free_input_size(path.read_bytes(), trained_side)
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def as_batch(pixels: np.ndarray) -> np.ndarray:
    """Turn rows by columns by channels into a batch of one image, with the channels first."""
    channels_first = pixels.transpose(2, 0, 1)
    return np.ascontiguousarray(channels_first[None], np.float32)


def _offer_cpp_runtime() -> None:
    """On Windows, let onnxruntime find msvcp140.dll and msvcp140_1.dll, of the Visual C++ runtime.

    Neither its wheel nor Python nor a new Windows has them. PySide6 brings them, in its package shiboken6.
    """
    if sys.platform == "win32":
        shiboken = importlib.util.find_spec("shiboken6")
        if shiboken and shiboken.origin:
            os.add_dll_directory(os.path.dirname(shiboken.origin))


def _free_input_size(graph: bytes, side: int) -> bytes:
    """Return the graph with its fixed height and width replaced by the variables h and w.

    The networks work at any size, but their files fix one. In protobuf, a one-letter name takes as many bytes as a
    number from 128 to 16,383, so one can stand in for the other without the `onnx` package.
    """
    side_as_varint = bytes([side % 128 + 128, side // 128])
    fixed_dimension = b"\n\x03\x08" + side_as_varint
    named_dimensions = b"\n\x03\x12\x01h" + b"\n\x03\x12\x01w"
    return graph.replace(fixed_dimension * 2, named_dimensions)
