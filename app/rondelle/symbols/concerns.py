"""A concern is what a problem is about, apart from its wording. The user accepts concerns, and they are saved.

It names pictures and words by their content. So it outlasts a new name, a border or a shuffle, but not a new picture.
"""

from collections.abc import Iterable
from typing import NamedTuple

from rondelle.base.blobs import Blob

CLEARLY_WORSE = 0.75  # a size is no longer accepted once it falls below this share of what it was
SUBJECT_DIGITS = 16

# The kinds that are known outside the checks. All the kinds are in deck/checks/problems.py.
DOUBTFUL_CUTOUT = "doubtful_cutout"
GUESSED_PICTURE = "guessed_picture"
LOOK_ALIKE = "look_alike"


class Concern(NamedTuple):
    """One matter that the user may accept."""

    kind: str  # of its problem
    subjects: frozenset[str] = frozenset()  # what it is about; see `subject_of`
    size: float = 0.0  # of what is too small, in the unit of its kind: millimetres, points or dpi

    def is_within(self, accepted: Iterable["Concern"]) -> bool:
        """Return whether one of these concerns is about all the same things, and was not clearly milder."""
        for other in accepted:
            is_same_matter = other.kind == self.kind and other.subjects >= self.subjects
            if is_same_matter and self.size >= CLEARLY_WORSE * other.size:
                return True
        return False


def subject_of(*facts: str | float) -> str:
    """Return a short digest of these facts, which is the same in every release and after saving."""
    texts = [fact if isinstance(fact, str) else f"{fact:.4f}" for fact in facts]
    return Blob.digest_of("\n".join(texts).encode())[:SUBJECT_DIGITS]
