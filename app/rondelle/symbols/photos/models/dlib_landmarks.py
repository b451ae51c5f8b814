"""dlib's 5-point landmarks, which find the corners of the eyes and the base of the nose."""

import numpy as np
from PIL import Image

from rondelle.symbols.photos.models import dlib_library
from rondelle.symbols.photos.models.roles import ModelFile, Runtime

NAME = "shape_predictor_5_face_landmarks.dat"
# It was trained on squares that start at the eyebrows. In face heights:
BOX_SIDE = 0.85
BOX_BELOW_MIDDLE = 0.05


class DlibLandmarks:
    """A `Landmarker`. Its aligned faces are 150 pixels square, as dlib's descriptor wants them."""

    file = ModelFile(
        name=NAME,
        size=9_150_489,
        sha256="c4b1e9804792707d3a405c2c16a80a20269e6675021f64a41d30fffafbc41888",
        addresses=dlib_library.addresses_of(NAME),
        credit="dlib's 5-point face landmarks (Davis King, CC0 1.0)",
    )

    def align(self, close_up: Image.Image, face_pixels: int, runtime: Runtime) -> Image.Image:
        """Return the aligned face from an upright RGB close-up, which has a face of this height in its middle."""
        import dlib

        predictor = dlib_library.load(dlib.shape_predictor, runtime.folder / NAME)
        pixels = np.array(close_up)
        side = round(BOX_SIDE * face_pixels)
        left = (close_up.width - side) // 2
        top = left + round(BOX_BELOW_MIDDLE * face_pixels)
        landmarks = predictor(pixels, dlib.rectangle(left, top, left + side, top + side))
        return Image.fromarray(dlib.get_face_chip(pixels, landmarks))
