"""A likeness is what a finder reports: some symbols that a player would take for one, and why."""

from enum import StrEnum, auto
from typing import NamedTuple

from rondelle.base.messages import Message
from rondelle.deck.differences import Aspect


class Reason(StrEnum):
    """Why symbols seem to match."""

    COPY = auto()  # one picture twice, perhaps cropped or shrunk
    LOOK = auto()  # different pictures, or words, that look nearly the same
    WITHOUT_COLOUR = auto()  # only colour tells them apart, and the deck is printed without
    TURNED = auto()  # one looks like the other when it is turned
    PERSON = auto()
    THING = auto()  # one pet or toy
    NAME = auto()  # they were given one name
    SPELLING = auto()  # one word, perhaps written a little differently
    MEANING = auto()  # a word names another symbol's picture
    AMOUNT = auto()  # figures or sums of one value


class Likeness(NamedTuple):
    """Symbols that a player would take for one."""

    ids: tuple[int, ...]  # two or more
    reason: Reason
    is_identical: bool = False  # they would print exactly the same, which stops an export
    # Those of `ids` that show this among other things, as a group sticker does, and so must not be joined.
    containers: frozenset[int] = frozenset()
    detail: Message | None = None  # a sentence that says why, where the reason alone would say too little

    @property
    def aspect(self) -> Aspect:
        """That in which the user must have called them different, for the question to be closed."""
        if self.reason in (Reason.PERSON, Reason.THING):
            return Aspect.IDENTITY
        if self.reason in (Reason.NAME, Reason.SPELLING, Reason.MEANING, Reason.AMOUNT):
            return Aspect.WORDING
        return Aspect.LOOKS
