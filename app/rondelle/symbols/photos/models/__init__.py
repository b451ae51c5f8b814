"""The models, one file each, and which of them plays each role."""

from rondelle.symbols.photos.models import roles
from rondelle.symbols.photos.models.dinov2 import DinoV2
from rondelle.symbols.photos.models.dlib_frontal import DlibFrontal
from rondelle.symbols.photos.models.dlib_landmarks import DlibLandmarks
from rondelle.symbols.photos.models.dlib_resnet import DlibResNet
from rondelle.symbols.photos.models.u2netp import U2NetP
from rondelle.symbols.photos.models.yunet import YuNet

FACE_DETECTOR: roles.FaceDetector = YuNet()
SEGMENTER: roles.Segmenter = U2NetP()
FACE_VERIFIER: roles.FaceVerifier = DlibFrontal()
LANDMARKER: roles.Landmarker = DlibLandmarks()
FACE_DESCRIBER: roles.FaceDescriber = DlibResNet()
THING_DESCRIBER: roles.ThingDescriber = DinoV2()


def files_to_cut_out() -> list[roles.ModelFile]:
    """Return the files of the models that cut out photos."""
    return [FACE_DETECTOR.file, SEGMENTER.file]


def files_to_compare_people() -> list[roles.ModelFile]:
    """Return the files of the models that find one person in several photos."""
    return [LANDMARKER.file, FACE_DESCRIBER.file]


def files_to_compare_things() -> list[roles.ModelFile]:
    """Return the files of the models that find one pet or thing in several photos."""
    return [THING_DESCRIBER.file]


def files_in_desktop_app() -> list[roles.ModelFile]:
    """Return the files of the models that the desktop app holds. It fetches the others when they are asked for."""
    return [*files_to_cut_out(), *files_to_compare_people()]


def all_files() -> list[roles.ModelFile]:
    """Return the file of every model."""
    return [*files_to_cut_out(), *files_to_compare_people(), *files_to_compare_things()]
