"""The functions that the photo service sends to its workers.

Each has its imports inside it, so that the parent process can name it without loading the heavy libraries.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from rondelle.base import cache
from rondelle.base.blobs import Blob
from rondelle.symbols.model import Circle, Picture, PictureForm
from rondelle.symbols.photos.models.roles import Runtime
from rondelle.symbols.similarity.descriptions import Description, Face

# A worker imports these before its time starts to count.
MODULES = ("rondelle.symbols.photos.analyse", "rondelle.symbols.photos.recognition")


def cached(job: Callable[[Any, Runtime], Any], item: object, runtime: Runtime, cache_folder: Path) -> Any:
    """Return the result of one of the jobs below, and keep it in the cache."""
    return cache.get_or_compute(cache_folder, cache_key(job, item), lambda: job(item, runtime))


def cache_key(job: Callable, item: object) -> tuple:
    """Return the key under which `cached` keeps a result."""
    return job.__name__, item


def cut_out(picture: Picture, runtime: Runtime) -> PictureForm:
    """Return the form of the analysed photo."""
    from rondelle.symbols.photos import analyse

    return analyse.analysed_form(picture, runtime)


def look_at(picture: Picture, runtime: Runtime) -> Description:
    """Return the description of a photo's form, as yet without descriptors."""
    from rondelle.symbols.photos import recognition

    return recognition.look_at(picture, runtime)


def describe_face(face: Face, runtime: Runtime) -> Face:
    """Return the face with its descriptor, if it can be known."""
    from rondelle.symbols.photos import recognition

    return recognition.describe_face(face, runtime)


def describe_thing(square: Blob, runtime: Runtime) -> bytes:
    """Return the descriptor of what a description's square shows."""
    from rondelle.symbols.photos import recognition

    return recognition.describe_thing(square, runtime)


def segment_part(part: Image.Image, runtime: Runtime) -> np.ndarray:
    """Return a mask of what stands out in an RGB part of a photo."""
    from rondelle.symbols.photos import analyse

    return analyse.segment_part(part, runtime)


def heads(picture: Picture, runtime: Runtime) -> list[Picture]:
    """Return a recipe for each person in the front of a photo."""
    from rondelle.symbols.photos import analyse

    return analyse.heads(picture, runtime)


def heads_on(form: PictureForm, runtime: Runtime) -> tuple[Circle, ...]:
    """Return circles around the heads in a photo that is used whole."""
    from rondelle.symbols.photos import analyse

    return analyse.heads_on(form, runtime)


def subject_on(form: PictureForm, runtime: Runtime) -> tuple[Circle, ...]:
    """Return circles that mark the subject of a photo that is used whole."""
    from rondelle.symbols.photos import analyse

    return analyse.subject_on(form, runtime)
