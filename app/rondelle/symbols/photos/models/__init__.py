"""The models, one file each, and which of them plays each role."""

from rondelle.symbols.photos.models.roles import FaceDetector, ModelFile, Segmenter
from rondelle.symbols.photos.models.u2netp import U2NetP
from rondelle.symbols.photos.models.yunet import YuNet

FACE_DETECTOR: FaceDetector = YuNet()
SEGMENTER: Segmenter = U2NetP()


def all_files() -> list[ModelFile]:
    """Return the file of every model."""
    return [FACE_DETECTOR.file, SEGMENTER.file]
