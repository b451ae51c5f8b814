"""dlib's frontal face detector, which is part of the library. It misses many faces, but is rarely fooled by a dog's."""

from functools import cache
from typing import Any

import numpy as np
from PIL import Image

LEAST_SCORE = -1.0  # of the detections that are asked for; 0 is dlib's own threshold


class DlibFrontal:
    """A `FaceVerifier`. It sees faces of 80 pixels and more."""

    human_from = 0.0

    def score(self, close_up: Image.Image) -> float:
        """Return how much the middle of an upright RGB close-up looks like a human face."""
        boxes, scores, _ = _detector().run(np.array(close_up), 0, LEAST_SCORE)
        middle = close_up.width // 2
        in_middle = [score for box, score in zip(boxes, scores) if box.contains(middle, middle)]
        return max(in_middle, default=LEAST_SCORE)


@cache
def _detector() -> Any:
    import dlib

    return dlib.get_frontal_face_detector()
