"""Have photos surveyed by the networks, in workers of their own, and their faces made from that."""

from collections.abc import Iterator, Sequence
from functools import partial

from rondelle.base.errors import RondelleError
from rondelle.base.pool import Pool, cores
from rondelle.base.progress import Progress, silent
from rondelle.base.resources import cache_folder
from rondelle.symbols import cache, work
from rondelle.symbols.model import Picture, PictureFace
from rondelle.symbols.pictures.photos import models

# Each holds about 300 MB, so further cores go to their threads.
MOST_WORKERS = 2
MOST_THREADS = 4
SECONDS_A_PHOTO = 120

# Its workers give way to those that keep the window's cards up to date.
pool = Pool(min(cores(), MOST_WORKERS), niceness=16)


def faces(
    pictures: Sequence[Picture], progress: Progress = silent
) -> Iterator[tuple[int, PictureFace | RondelleError]]:
    """(index, face) as each is ready. Raises, after those that were in the cache, if the models cannot be had."""
    unknown = []
    for index, picture in enumerate(pictures):
        if (face := cache.recalled(cache_folder(), work.cut_out_key(picture))) is None:
            unknown.append(index)
        else:
            yield index, face
    if not unknown:
        return
    folder, threads = models.provide(progress), min(cores() // pool.size, MOST_THREADS)
    works = [partial(work.cut_out, pictures[index], folder, threads, cache_folder()) for index in unknown]
    for number, face in pool.each(works, "cutting", progress, seconds=SECONDS_A_PHOTO, needs=work.MODULES):
        yield unknown[number], face


def face(picture: Picture, progress: Progress = silent) -> PictureFace:
    ((_, made),) = faces([picture], progress)
    if isinstance(made, RondelleError):
        raise made
    return made


def heads(picture: Picture, progress: Progress = silent) -> list[Picture]:
    """A recipe for each person in front, from left to right."""
    folder = models.folder() if picture.survey else models.provide(progress)
    return pool.result(partial(work.heads, picture, folder), "cutting", progress)


def heads_on(face: PictureFace, progress: Progress = silent) -> tuple[tuple[float, float, float], ...]:
    """Of a photo that is used whole: a circle around each, in its unit frame."""
    return pool.result(partial(work.heads_on, face, models.provide(progress)), "cutting", progress)
