"""Have the segmenter look at a part of a photo, to find the thing that the user has clicked there."""

from functools import partial

import numpy as np
from PIL import Image

from rondelle.base.pool import cores
from rondelle.base.progress import Progress, silent
from rondelle.symbols.photos import downloads, service
from rondelle.symbols.photos.models import SEGMENTER
from rondelle.symbols.photos.models.roles import Runtime


def segment(part: Image.Image, progress: Progress = silent) -> np.ndarray | None:
    """Return a mask of what stands out in an RGB image, or None if the model is not here. A click downloads nothing."""
    folder = downloads.folder([SEGMENTER.file])
    if downloads.missing([SEGMENTER.file], folder):
        return None
    # As many threads as for cutting out, so that a worker that has loaded the model need not load it again.
    threads = min(cores() // service.pool.size, service.MOST_THREADS)
    return service.pool.result(partial(_segment, part, Runtime(folder, threads)), "cutting", progress)


def _segment(part: Image.Image, runtime: Runtime) -> np.ndarray:
    return SEGMENTER.segment(part, runtime, is_one_head=True)
