"""What only the other pictures can tell: that one whose background was taken away is meant whole."""

from collections.abc import Iterator, Sequence

import numpy as np

from rondelle.symbols.model import FLAG_SHAPES, PictureFace, Symbol
from rondelle.symbols.telling_apart import likeness

TINTED_FROM = 14  # levels of 255
FEWEST_FLAGS = 3
FILLED_FROM = 0.95  # of its rectangle

_Lifted = Sequence[tuple[int, PictureFace]]


def better_whole(symbols: Sequence[Symbol], first_new_id: int) -> set[int]:
    faces = [(s.id, f) for s in symbols for f in s.picture_faces if f.recipe.treatment.cutout == "auto"]
    lifted = [(id, face) for id, face in faces if face.ground and not face.recipe.treatment.lassos]
    whole = set(_twins_on_tiles(lifted))
    if lifted and (flags := sum(_is_a_flag(face) for _, face in faces)) >= FEWEST_FLAGS:
        # Such as Korea's, which alone is a sign on white.
        emblems = [id for id, face in lifted if _has_a_flags_shape(face)]
        whole |= {id for id in emblems if id >= first_new_id and flags >= 2 * len(emblems)}
    return whole


def _twins_on_tiles(lifted: _Lifted) -> Iterator[int]:
    """The same art on two colours."""
    tinted = [(id, face) for id, face in lifted if np.ptp(face.ground) > TINTED_FROM]
    for i, j, _ in likeness.alike_pairs([face.look for _, face in tinted]):
        if abs(np.subtract(tinted[i][1].ground, tinted[j][1].ground)).max() > TINTED_FROM:
            yield from (tinted[i][0], tinted[j][0])


def _is_a_flag(face: PictureFace) -> bool:
    box = face.parts[0].box
    is_full = face.silhouette.area > FILLED_FROM * box.width * box.height
    return face.cutout == "none" and is_full and FLAG_SHAPES[0] < box.width / box.height < FLAG_SHAPES[1]


def _has_a_flags_shape(face: PictureFace) -> bool:
    """Its original, going by the art's shape and by the share of that original that the art takes up."""
    rows, columns = (int(np.ptp(places)) for places in np.nonzero(face.silhouette.mask()))
    return bool(FLAG_SHAPES[0] < (columns / face.box.width) / (max(rows, 1) / face.box.height) < FLAG_SHAPES[1])
