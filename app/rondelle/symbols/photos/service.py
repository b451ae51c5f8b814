"""The one way in to the models: it fetches those that a request needs, and runs them in workers of their own."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from PIL import Image

from rondelle.base import cache
from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError
from rondelle.base.pool import Pool, cores
from rondelle.base.progress import Progress, Stage, silent
from rondelle.base.resources import cache_folder
from rondelle.symbols.model import Circle, Picture, PictureForm
from rondelle.symbols.photos import downloads, jobs, models
from rondelle.symbols.photos.models.roles import ModelFile, Runtime
from rondelle.symbols.similarity.descriptions import Description, Face

Item = TypeVar("Item")
Result = TypeVar("Result")
Outcomes = Iterator[tuple[int, Result | RondelleError]]  # the index of each item, and its result or what went wrong

# A worker holds about 300 MB, so further cores go to the threads of these few.
MOST_WORKERS = 2
MOST_THREADS = 4
SECONDS_A_PHOTO = 120

# These workers have a low priority, so that they give way to those that keep the window's cards up to date.
pool = Pool(min(cores(), MOST_WORKERS), niceness=16)


def cut_out_each(pictures: Sequence[Picture], progress: Progress = silent) -> Outcomes[PictureForm]:
    """Yield the index and the form of each photo as it is ready, or its index and what went wrong with it.

    Those in the cache come first. After them, raise if a model that the others need cannot be had.
    """

    def files(uncached: Sequence[Picture]) -> list[ModelFile]:
        return [*_files_to_find_people(uncached), models.SEGMENTER.file]

    return _run_each(jobs.cut_out, pictures, files, "cutting", progress)


def look_at_each(pictures: Sequence[Picture], progress: Progress = silent) -> Outcomes[Description]:
    """Yield each photo's description, as yet without descriptors, in the manner of `cut_out_each`."""

    def files(uncached: Sequence[Picture]) -> list[ModelFile]:
        if all(picture.analysis and not picture.analysis.people for picture in uncached):
            return []
        return [models.FACE_DETECTOR.file]

    return _run_each(jobs.look_at, pictures, files, "comparing", progress)


def describe_faces(faces: Sequence[Face], progress: Progress = silent) -> Outcomes[Face]:
    """Yield each face with its descriptor, in the manner of `cut_out_each`."""
    return _run_each(jobs.describe_face, faces, lambda _: models.files_to_compare_people(), "comparing", progress)


def describe_things(squares: Sequence[Blob], progress: Progress = silent) -> Outcomes[bytes]:
    """Yield the descriptor of each description's square, in the manner of `cut_out_each`."""
    return _run_each(jobs.describe_thing, squares, lambda _: models.files_to_compare_things(), "comparing", progress)


def can_describe_things() -> bool:
    """Return whether the model for things is on this computer."""
    files = models.files_to_compare_things()
    return not downloads.missing(files, downloads.folder(files))


def may_download() -> bool:
    """Return whether a model that is missing would be downloaded."""
    return downloads.is_allowed()


def cut_out(picture: Picture, progress: Progress = silent) -> PictureForm:
    """Return the form of one photo, with its analysis in its recipe."""
    [(_, outcome)] = cut_out_each([picture], progress)
    if isinstance(outcome, RondelleError):
        raise outcome
    return outcome


def heads(picture: Picture, progress: Progress = silent) -> list[Picture]:
    """Return a recipe for each person in the front of a photo, from left to right."""
    runtime = Runtime(downloads.provide(_files_to_find_people([picture]), progress))
    return pool.result(partial(jobs.heads, picture, runtime), "cutting", progress)


def heads_on(form: PictureForm, progress: Progress = silent) -> tuple[Circle, ...]:
    """Return circles around the heads in a photo that is used whole, in its unit frame."""
    runtime = Runtime(downloads.provide([models.FACE_DETECTOR.file], progress))
    return pool.result(partial(jobs.heads_on, form, runtime), "cutting", progress)


def subject_on(form: PictureForm, progress: Progress = silent) -> tuple[Circle, ...]:
    """Return circles that mark the upper part of its subject instead, if it has a clear one."""
    runtime = Runtime(downloads.provide([models.SEGMENTER.file], progress), _threads())
    return pool.result(partial(jobs.subject_on, form, runtime), "cutting", progress)


def segment_part(part: Image.Image, progress: Progress = silent) -> np.ndarray | None:
    """Return a mask of what stands out in an RGB part of a photo, or None if the model is not here.

    This is for a click in the editor, which must not start a download.
    """
    files = [models.SEGMENTER.file]
    folder = downloads.folder(files)
    if downloads.missing(files, folder):
        return None
    return pool.result(partial(jobs.segment_part, part, Runtime(folder, _threads())), "cutting", progress)


def forget_failed_downloads() -> None:
    """Try again at once, at the next request, to fetch a model that did not come."""
    downloads.forget_failures()


def adopt_models(folder: Path) -> None:
    """Copy the models from a folder of the user's, for a machine that cannot download them."""
    downloads.adopt(folder)


def _run_each(
    job: Callable[[Item, Runtime], Result],
    items: Sequence[Item],
    files_for: Callable[[Sequence[Item]], list[ModelFile]],
    stage: Stage,
    progress: Progress,
) -> Outcomes[Result]:
    """Yield the job's outcome for each item: first those in the cache, and then, with the models, the others."""
    uncached = []
    for index, item in enumerate(items):
        result = cache.load(cache_folder(), jobs.cache_key(job, item))
        if result is None:
            uncached.append(index)
        else:
            yield index, result
    if not uncached:
        return

    files = files_for([items[index] for index in uncached])
    runtime = Runtime(downloads.provide(files, progress), _threads())
    works = [partial(jobs.cached, job, items[index], runtime, cache_folder()) for index in uncached]
    for number, outcome in pool.each(works, stage, progress, cpu_seconds=SECONDS_A_PHOTO, needs=jobs.MODULES):
        yield uncached[number], outcome


def _threads() -> int:
    """Return how many threads a model may use. A worker loads it again for any other number."""
    return min(cores() // pool.size, MOST_THREADS)


def _files_to_find_people(pictures: Sequence[Picture]) -> list[ModelFile]:
    """Return the face detector's file, unless the people in all these photos have been found already."""
    if all(picture.analysis for picture in pictures):
        return []
    return [models.FACE_DETECTOR.file]
