"""A problem is data: what is wrong, what it concerns, how serious it is, and the edits that would mend it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from rondelle.base.messages import Message, Named
from rondelle.deck.remedy import Remedy
from rondelle.symbols import concerns
from rondelle.symbols.concerns import Concern
from rondelle.symbols.model import Symbol


class Severity(Enum):
    """How serious a problem is."""

    NEWS = auto()  # it only informs: all went as asked
    NOTE = auto()  # something was lost while the sources were read, or the user must act
    WARNING = auto()  # the deck can be printed, but may disappoint
    ERROR = auto()  # the deck cannot be exported


class Kind(StrEnum):
    """What sort of problem it is. It is saved with what the user accepts, so its value never changes."""

    NOTE = auto()
    NO_CARDS = auto()
    # game.py
    BROKEN_RULE = auto()
    DESIGN_CAVEAT = auto()
    SITTING_OUT = auto()
    FORMS_NOT_SHOWN = auto()
    # piles_and_sides.py
    ROLES_IMPOSSIBLE = auto()
    ONE_FORM = auto()
    SAME_PICTURE = auto()
    NEVER_A_MATCH = auto()
    BACK_UNUSED = auto()
    # look_alikes.py
    NOT_COMPARED = auto()
    LOOK_ALIKE = concerns.LOOK_ALIKE
    ALIKE_WHEN_TURNED = auto()
    # review.py
    DOUBTFUL_CUTOUT = concerns.DOUBTFUL_CUTOUT
    CAMERA_NAME = auto()
    UNPRINTABLE_NAME = auto()
    GUESSED_PICTURE = concerns.GUESSED_PICTURE
    FORM_NOTE = auto()
    # unmarked.py
    MISSING_MARK = auto()
    # words.py
    NOT_AS_NAMES_ASKS = auto()
    COLOUR_NAMES = auto()
    # wrong_answers.py
    WRONG_ANSWER = auto()
    # pieces.py
    IN_PIECES = auto()
    # faces.py
    SMALL_FACES = auto()
    # legibility.py
    SMALL_SYMBOL = auto()
    SMALL_TYPE = auto()
    BLURRED = auto()
    LOW_CONTRAST = auto()
    # backs.py
    NO_BACK_PICTURE = auto()
    BACK_CUT_OFF = auto()
    BACK_LOW_CONTRAST = auto()
    BACK_BLURRED = auto()
    # printing.py
    ONLY_SOME_CARDS = auto()
    EMOJI_IN_TITLE = auto()
    PRINTED_CUT_LINE = auto()
    NO_BLEED = auto()
    LABELS_CUT_OFF = auto()
    NEEDLESS_ALIGNMENT = auto()
    UNTRANSLATED_PAGES = auto()
    NARROW_MARGIN_FOR_SETS = auto()
    BACK_PICTURE_UNUSED = auto()
    WORD_COLOURS_LOST = auto()
    # extras.py
    DEDICATION_WITHOUT_RULES = auto()
    SMALL_RULES_CARD = auto()
    # export/checks/
    SMALL_LEAFLET = auto()
    LEAFLET_IN_BRIEF = auto()
    LEAFLET_WITHOUT_NAMES = auto()
    SHEETS_IMPOSSIBLE = auto()
    SHALLOW_BOX = auto()
    SMALL_TITLE = auto()
    TITLE_FONT = auto()
    # gui/comparison_queue.py
    PHOTOS_NOT_COMPARED = auto()
    MODEL_OFFERED = auto()


TITLES = {
    Kind.NOTE: Message("Please note"),
    Kind.NO_CARDS: Message("No cards yet"),
    Kind.BROKEN_RULE: Message("Some cards do not match"),
    Kind.DESIGN_CAVEAT: Message("A smaller deck than usual"),
    Kind.SITTING_OUT: Message("Sitting out"),
    Kind.FORMS_NOT_SHOWN: Message("Not all forms are shown"),
    Kind.ROLES_IMPOSSIBLE: Message("Piles or sides cannot be made"),
    Kind.ONE_FORM: Message("Can be matched by looks alone"),
    Kind.SAME_PICTURE: Message("Can be matched by looks alone"),
    Kind.NEVER_A_MATCH: Message("Never the match"),
    Kind.BACK_UNUSED: Message("The back will not print"),
    Kind.NOT_COMPARED: Message("Not checked for look-alikes"),
    Kind.LOOK_ALIKE: Message("Easy to mix up"),
    Kind.ALIKE_WHEN_TURNED: Message("A bar shows which way is up"),
    Kind.DOUBTFUL_CUTOUT: Message("Hard to cut out"),
    Kind.CAMERA_NAME: Message("Needs a name"),
    Kind.UNPRINTABLE_NAME: Message("Name cannot be printed"),
    Kind.GUESSED_PICTURE: Message("Is it the right picture?"),
    Kind.FORM_NOTE: Message("May look different"),
    Kind.MISSING_MARK: Message("Which way is up?"),
    Kind.NOT_AS_NAMES_ASKS: Message("No picture, or no word"),
    Kind.COLOUR_NAMES: Message("Words without colour"),
    Kind.WRONG_ANSWER: Message("Is the answer right?"),
    Kind.IN_PIECES: Message("Looks like several symbols"),
    Kind.SMALL_FACES: Message("Faces would be small"),
    Kind.SMALL_SYMBOL: Message("Would print very small"),
    Kind.SMALL_TYPE: Message("Too small to read"),
    Kind.BLURRED: Message("Would print blurred"),
    Kind.LOW_CONTRAST: Message("Hard to see on the card"),
    Kind.NO_BACK_PICTURE: Message("No photo on the back"),
    Kind.BACK_CUT_OFF: Message("Back would be cut off"),
    Kind.BACK_LOW_CONTRAST: Message("Hard to see on the back"),
    Kind.BACK_BLURRED: Message("Back would print blurred"),
    Kind.ONLY_SOME_CARDS: Message("Not all cards will print"),
    Kind.EMOJI_IN_TITLE: Message("Emoji will not print"),
    Kind.DEDICATION_WITHOUT_RULES: Message("Dedication will not print"),
    Kind.PRINTED_CUT_LINE: Message("Cut line would show"),
    Kind.NO_BLEED: Message("White edges may show"),
    Kind.LABELS_CUT_OFF: Message("Labels would be cut off"),
    Kind.NEEDLESS_ALIGNMENT: Message("Would print out of place"),
    Kind.SMALL_RULES_CARD: Message("Rules too small to read"),
    Kind.SMALL_LEAFLET: Message("Leaflet too small to read"),
    Kind.LEAFLET_IN_BRIEF: Message("Leaflet has only brief rules"),
    Kind.LEAFLET_WITHOUT_NAMES: Message("No names in the leaflet"),
    Kind.UNTRANSLATED_PAGES: Message("Pages will be in English"),
    Kind.NARROW_MARGIN_FOR_SETS: Message("Set letters too small"),
    Kind.BACK_PICTURE_UNUSED: Message("Back picture will not print"),
    Kind.WORD_COLOURS_LOST: Message("Words will be black"),
    Kind.SHEETS_IMPOSSIBLE: Message("Cannot be printed like this"),
    Kind.SHALLOW_BOX: Message("Box may be too shallow"),
    Kind.SMALL_TITLE: Message("Title would print tiny"),
    Kind.TITLE_FONT: Message("Title may look different"),
    Kind.PHOTOS_NOT_COMPARED: Message("Photos not compared"),
    Kind.MODEL_OFFERED: Message("Check pets and things too?"),
}


class Finding(NamedTuple):
    """One symbol's share in a problem that lists several, each for a reason of its own."""

    symbol: Symbol
    concern: Concern
    cards: tuple[int, ...] = ()


Describe = Callable[[Sequence[Finding]], "Problem"]  # gives the message and the remedies for just these findings


@dataclass(frozen=True)
class Problem:
    """One thing to know about a deck before printing it."""

    kind: Kind
    message: Message
    severity: Severity = Severity.WARNING
    symbols: tuple[int, ...] = ()  # the ids of those concerned
    cards: tuple[int, ...] = ()  # those concerned, counted from 1 among the kept cards, as they are in print
    remedies: tuple[Remedy, ...] = ()  # any one will do; there are none where only the user can judge
    own_title: Message | None = None  # where that of its kind would say too little
    # What accepting it accepts; see acceptance.py.
    concern: Concern | None = None  # as a whole, where its kind and its symbols do not say it all
    notes: tuple[Message, ...] = ()  # those of the deck that it stands for
    findings: tuple[Finding, ...] = field(default=(), compare=False, repr=False)  # see `list_problem`
    describe: Describe | None = field(default=None, compare=False, repr=False)

    @property
    def title(self) -> Message:
        """A headline of a few words, with no names in it."""
        return self.own_title or TITLES[self.kind]

    def narrowed_to(self, findings: Sequence[Finding]) -> "Problem":
        """Return the problem of only some of its findings."""
        assert self.describe
        return next(list_problem(findings, self.describe))

    @property
    def is_error(self) -> bool:
        return self.severity is Severity.ERROR

    @property
    def setting(self) -> str | None:
        """The name of the setting that is at fault, where no symbol is."""
        if self.symbols:
            return None
        return self.message.option


def list_problem(findings: Sequence[Finding], describe: Describe, concern: Concern | None = None) -> Iterator[Problem]:
    """Yield one problem for these findings, if there are any. Each symbol in it can be mended or accepted alone."""
    if not findings:
        return
    yield replace(
        describe(findings),
        symbols=ids_of(finding.symbol for finding in findings),
        cards=tuple(sorted({card for finding in findings for card in finding.cards})),
        concern=concern,
        findings=tuple(findings),
        describe=describe,
    )


def ids_of(symbols: Iterable[Symbol]) -> tuple[int, ...]:
    """Return the symbols' ids, each once, for `Problem.symbols`."""
    return tuple(dict.fromkeys(symbol.id for symbol in symbols))


def names_of(symbols: Iterable[Symbol]) -> Named:
    """Return the symbols' names, each symbol once, for a message."""
    names = {symbol.id: symbol.name for symbol in symbols}
    return Named(names.values())
