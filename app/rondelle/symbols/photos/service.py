"""The one way in to the models: it fetches those that a request needs, and runs them in workers of their own."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from rondelle.base import cache
from rondelle.base.errors import RondelleError
from rondelle.base.pool import Pool, cores
from rondelle.base.progress import Progress, silent
from rondelle.base.resources import cache_folder
from rondelle.symbols.model import Circle, Picture, PictureForm
from rondelle.symbols.photos import downloads, jobs, models
from rondelle.symbols.photos.models.roles import ModelFile, Runtime

# A worker holds about 300 MB, so further cores go to the threads of these few.
MOST_WORKERS = 2
MOST_THREADS = 4
SECONDS_A_PHOTO = 120

# These workers have a low priority, so that they give way to those that keep the window's cards up to date.
pool = Pool(min(cores(), MOST_WORKERS), niceness=16)


def cut_out_each(
    pictures: Sequence[Picture], progress: Progress = silent
) -> Iterator[tuple[int, PictureForm | RondelleError]]:
    """Yield the index and the form of each photo as it is ready, or its index and what went wrong with it.

    Those in the cache come first. After them, raise if a model that the others need cannot be had.
    """
    uncached = []
    for index, picture in enumerate(pictures):
        form = cache.load(cache_folder(), jobs.cut_out_key(picture))
        if form is None:
            uncached.append(index)
        else:
            yield index, form
    if not uncached:
        return

    files = [*_files_to_find_people([pictures[index] for index in uncached]), models.SEGMENTER.file]
    threads = min(cores() // pool.size, MOST_THREADS)
    runtime = Runtime(downloads.provide(files, progress), threads)
    works = [partial(jobs.cut_out, pictures[index], runtime, cache_folder()) for index in uncached]
    for number, outcome in pool.each(works, "cutting", progress, cpu_seconds=SECONDS_A_PHOTO, needs=jobs.MODULES):
        yield uncached[number], outcome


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


def adopt_models(folder: Path) -> None:
    """Copy the models from a folder of the user's, for a machine that cannot download them."""
    downloads.adopt(folder)


def _files_to_find_people(pictures: Sequence[Picture]) -> list[ModelFile]:
    """Return the face detector's file, unless the people in all these photos have been found already."""
    if all(picture.analysis for picture in pictures):
        return []
    return [models.FACE_DETECTOR.file]
