"""A problem is data: what is wrong, what it concerns, how serious it is, and the edits that would mend it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from rondelle.base.messages import Message, Named
from rondelle.deck.model import Deck
from rondelle.symbols.model import Symbol


class Severity(Enum):
    """How serious a problem is."""

    NOTE = auto()  # something that happened while the sources were read
    WARNING = auto()  # the deck can be printed, but may disappoint
    ERROR = auto()  # the deck cannot be exported


class Kind(StrEnum):
    """What sort of problem it is. Unlike its message, this never changes with the wording or the language."""

    NOTE = auto()
    NO_CARDS = auto()
    # game.py
    BROKEN_RULE = auto()
    DESIGN_CAVEAT = auto()
    SITTING_OUT = auto()
    # look_alikes.py
    NOT_COMPARED = auto()
    DUPLICATE = auto()
    LOOK_ALIKE = auto()
    ALIKE_WHEN_TURNED = auto()
    WORD_NAMES_PICTURE = auto()
    ALIKE_WITHOUT_COLOUR = auto()
    # review.py
    DOUBTFUL_CUTOUT = auto()
    CAMERA_NAME = auto()
    UNPRINTABLE_NAME = auto()
    GUESSED_PICTURE = auto()
    FORM_NOTE = auto()
    # legibility.py
    SMALL_SYMBOL = auto()
    SMALL_TYPE = auto()
    BLURRED = auto()
    LOW_CONTRAST = auto()
    # backs.py
    BACK_CUT_OFF = auto()
    BACK_LOW_CONTRAST = auto()
    BACK_BLURRED = auto()
    # printing.py
    ONLY_SOME_CARDS = auto()
    EMOJI_IN_TITLE = auto()
    DEDICATION_WITHOUT_RULES = auto()
    PRINTED_CUT_LINE = auto()
    NO_BLEED = auto()
    SMALL_RULES_CARD = auto()
    UNTRANSLATED_PAGES = auto()
    NARROW_MARGIN_FOR_SETS = auto()
    BACK_PICTURE_UNUSED = auto()
    WORD_COLOURS_LOST = auto()
    # export/sheets/checks.py
    SHEETS_IMPOSSIBLE = auto()
    LONE_CARD = auto()


@dataclass(frozen=True)
class Remedy:
    """An instant edit that would mend a problem, with the words for a button that makes it."""

    label: Message
    edit: Callable[[Deck], Deck] = field(compare=False)
    explanation: Message | None = None  # for a tooltip
    undo_label: Message | None = None  # what the history calls the edit, if not by `label`


@dataclass(frozen=True)
class Problem:
    """One thing to know about a deck before printing it."""

    kind: Kind
    message: Message
    severity: Severity = Severity.WARNING
    symbols: tuple[int, ...] = ()  # the ids of those concerned
    cards: tuple[int, ...] = ()  # those concerned, counted from 1 among the kept cards, as they are in print
    remedies: tuple[Remedy, ...] = ()  # any one will do; there are none where only the user can judge

    @property
    def is_error(self) -> bool:
        return self.severity is Severity.ERROR

    @property
    def setting(self) -> str | None:
        """The name of the setting that is at fault, where no symbol is."""
        if self.symbols:
            return None
        return self.message.option


def ids_of(symbols: Iterable[Symbol]) -> tuple[int, ...]:
    """Return the symbols' ids, each once, for `Problem.symbols`."""
    return tuple(dict.fromkeys(symbol.id for symbol in symbols))


def names_of(symbols: Iterable[Symbol]) -> Named:
    """Return the symbols' names, each symbol once, for a message."""
    names = {symbol.id: symbol.name for symbol in symbols}
    return Named(names.values())
