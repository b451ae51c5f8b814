"""dlib's ResNet, which turns a face into 128 numbers by which it can be told from others."""

import numpy as np
from PIL import Image

from rondelle.symbols.photos.models import dlib_library
from rondelle.symbols.photos.models.roles import ModelFile, Runtime

NAME = "dlib_face_recognition_resnet_model_v1.dat"


class DlibResNet:
    """A `FaceDescriber`. Its input is an RGB face of 150 pixels, aligned by dlib's landmarks."""

    file = ModelFile(
        name=NAME,
        size=22_466_066,
        sha256="55533b28a95800a551ba546ba62fe69625c7e95a7061c338adffead08719da30",
        addresses=dlib_library.addresses_of(NAME),
        credit="dlib's face descriptor (Davis King, CC0 1.0)",
    )
    same_within = 0.55  # its maker's 0.6 suits one pair of strangers, but a deck has 1,600 pairs
    mirrored_within = 0.3

    def describe(self, aligned: Image.Image, runtime: Runtime) -> np.ndarray:
        """Return the descriptor of an aligned RGB face."""
        import dlib

        network = dlib_library.load(dlib.face_recognition_model_v1, runtime.folder / NAME)
        return np.array(network.compute_face_descriptor(np.array(aligned)), np.float32)
