"""Every option, declared once for the window, the command line, the API and the deck file. Lengths are in mm."""

from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from rondelle.base import ShapeName
from rondelle.base.errors import RondelleError
from rondelle.base.messages import Option
from rondelle.base.profiles import Profile
from rondelle.deck import papers
from rondelle.deck.papers.model import DIAMETERS, Paper
from rondelle.deck.settings import kinds
from rondelle.deck.settings.declaration import Command, Declaration, Section, Stale, declarations, option, parsed
from rondelle.designs import Game, Method
from rondelle.designs.catalogue import LARGEST_ORDER
from rondelle.layout import Effort
from rondelle.symbols import Cutout, Ink
from rondelle.symbols.library import sets

if TYPE_CHECKING:  # they need NumPy, which `--help` should not wait for
    from rondelle.base.geometry import CardShape
    from rondelle.layout.job import Constraints

Names = Literal["none", "caption", "faces", "pictures", "words"]
Faces = Literal["mixed", "piles", "sides"]
Back = Literal["none", "rays", "dots", "rings", "confetti", "symbols", "picture", "look"]
LookName = Literal[
    "none", "birthday", "christmas", "wedding", "baby", "classroom", "elegant", "space", "holiday", "wreath",
    "scrapbook", "photo",
]  # fmt: skip
Duplex = Literal["long", "short", "manual", "fold"]
CutStyle = Literal["line", "marks", "guide", "spot", "none"]
Extra = Literal["key", "rules", "answers", "box", "calibration", "leaflet"]

# Some settings with their values, as (name, value).
SettingValues = tuple[tuple[str, Any], ...]

BACKS = kinds.BackName[Back](
    {
        "none": "None",
        "rays": "Rays",
        "dots": "Dots",
        "rings": "Rings",
        "confetti": "Confetti",
        "symbols": "The deck's symbols",
        "picture": "Your picture",
        "look": "The look's own",
    }
)
PLAIN_PATTERNS: tuple[Back, ...] = ("rays", "dots", "rings", "confetti", "symbols")  # the backs that have no look
# What each one draws is in export/pages/looks/.
LOOKS = kinds.OneOf[LookName](
    {
        "none": "None",
        "birthday": "Birthday",
        "christmas": "Christmas",
        "wedding": "Wedding",
        "baby": "Baby",
        "classroom": "Classroom",
        "elegant": "Elegant",
        "space": "Space",
        "holiday": "Holiday",
        "wreath": "Wreath",
        "scrapbook": "Scrapbook",
        "photo": "Photo",
    }
)
USUAL_LOOK: LookName = "elegant"
SHAPES = kinds.OneOf[ShapeName](
    {"circle": "Circle", "hexagon": "Hexagon", "square": "Square", "rectangle": "Rectangle"}
)
Alike = Literal["warn", "join", "best", "keep"]
ALIKE = kinds.OneOf[Alike]({"warn": "Say so", "join": "Join them", "best": "Keep the best", "keep": "Keep them all"})
CUTOUTS = kinds.OneOf[Cutout](
    {
        "auto": "Automatic",
        "none": "As it is",
        "subject": "Main subject",
        "head": "Head",
        "bust": "Head and shoulders",
        "background": "Remove a plain background",
        "circle": "Circle",
        "rounded": "Rounded square",
        "hexagon": "Hexagon",
    }
)
CUT_STYLES = kinds.OneOf[CutStyle](
    {
        "line": "Thin line",
        "marks": "Corner marks",
        "guide": "Guide for a punch",
        "spot": "Spot colour",
        "none": "Nothing",
    }
)

MOST_SETS = 16

_DESIGNING: tuple[Command, ...] = ("make", "blocks")
_READING: tuple[Command, ...] = ("make", "plan", "symbols")


def _is_in_colour(settings: "Settings") -> bool:
    return settings.ink == "colour"


def _is_on_sheets(settings: "Settings") -> bool:
    return settings.paper.size is not None


def _paper_leaves_the_card_free(settings: "Settings") -> bool:
    return not settings.paper.sets_the_card


def _disagreement(one: str, other: str) -> RondelleError:
    return RondelleError("{one} and {other} disagree.", "Give only one of them.", one=Option(one), other=Option(other))


# fmt: off
@dataclass(frozen=True)
class Settings:
    """What is saved with a deck. The window shows each section's settings in this order."""

    order: int | None = option(
        None, kinds.WholeNumber(1, LARGEST_ORDER), "Order", "The design: one less than the symbols on a card.",
        Section.DECK, Stale.DEAL, commands=_DESIGNING,
    )
    cards: int | None = option(
        None, kinds.WholeNumber(2), "Cards", "Trim to this many cards.", Section.DECK, Stale.DEAL, commands=_DESIGNING
    )

    shape: ShapeName = option(
        "circle", SHAPES, "Shape", "The card's shape.", Section.STYLE, Stale.ROOM,
        applies=_paper_leaves_the_card_free,
    )
    diameter: float = option(
        85.0, kinds.Distance(*DIAMETERS, 5), "Size", "The card's diameter; across the flats for other shapes.",
        Section.STYLE, Stale.ROOM, applies=_paper_leaves_the_card_free,
    )
    gap: float = option(
        2.0, kinds.Distance(0, 50, 0.5), "Spacing", "The least space between symbols.", Section.LAYOUT, Stale.ROOM
    )
    paper: Paper = option(
        papers.usual, kinds.PaperName(), "Paper",
        "A paper, a label sheet or a shop's card. A4 or Letter, by locale, unless you choose.", Section.PRINTING,
    )
    look: LookName = option(
        "none", LOOKS, "Look", "A ready-made design for the backs, the box and the leaflet.", Section.BACK
    )
    back: Back = option("none", BACKS, "Backs", "A design or a picture for the backs.", Section.BACK)
    title: str = option(
        "", kinds.Phrase(80, example="for the backs and the box"), "Title",
        "For the backs, the box and the extra pages.", Section.BACK,
    )
    title_font: str = option(
        "", kinds.FontName(), "Title font", "A font for the title and the headings, in place of the look's own.",
        Section.BACK, applies=lambda settings: settings.look != "none",
    )
    back_colours: tuple[str, ...] = option(
        (), kinds.Colours(), "Colours", "The background of the backs, and their pattern. Box, rules and key follow.",
        Section.BACK,
    )
    dedication: str = option(
        "", kinds.Phrase(200, example="For Grandma, with love"), "Dedication",
        "A few words in the leaflet, and above the rules.", Section.EXTRAS,
    )
    language: str | None = option(
        None, kinds.LanguageCode(), "Language",
        "Of the printed pages, the library's names and the words. If none is chosen, the pages are in English.",
        Section.WORDS, Stale.FORMS, commands=_READING,
    )

    game: Game = option(
        "classic",
        kinds.OneOf({
            "classic": "Classic: two cards, one match",
            "twin": "Twin: two cards, two matches",
            "triple": "Triple: three cards, one match",
        }),
        "Game", "Two cards share one symbol, two share two, or three share one.", Section.LAYOUT, Stale.DEAL,
        commands=("make", "plan", "blocks", "check"),
    )
    background: str = option(
        "#ffffff", kinds.ColourName(), "Colour", "The colour of the cards.", Section.STYLE, Stale.DRAWING,
        applies=_is_in_colour,
    )
    margin: float = option(
        3.0, kinds.Distance(0, 50, 0.5), "Margin", "The least space from a symbol to the cut.",
        Section.LAYOUT, Stale.ROOM,
    )
    size_ratio: float = option(
        2.1, kinds.Quantity(1, 6, 0.1, " ×"), "Size ratio", "Largest to smallest symbol on a card. 1 is all alike.",
        Section.LAYOUT, Stale.SIZES,
    )
    rotation: float = option(
        180.0, kinds.Quantity(0, 360, 15, "°", most_useful=180), "Turn up to",
        "The most degrees a symbol may turn either way. 0 keeps symbols upright.", Section.LAYOUT, Stale.SIZES,
    )
    effort: Effort = option(
        "normal", kinds.OneOf({"quick": "Quick", "normal": "Normal", "best": "Best (slow)"}), "Packing",
        "How long to pack.", Section.LAYOUT, Stale.SEARCH,
    )
    seed: int = option(
        0, kinds.WholeNumber(), "Shuffle number", "The same input and number give the same deck.",
        Section.LAYOUT, Stale.DEAL,
    )

    names: Names = option(
        "none",
        kinds.OneOf({
            "none": "Not shown",
            "caption": "Under the pictures",
            "faces": "Match picture to word",
            "pictures": "Pictures alone",
            "words": "Words alone",
        }),
        "Names", "Show pictures' names or words under them, or in their place on half the cards; or just one kind.",
        Section.WORDS, Stale.FORMS,
    )
    faces: Faces = option(
        "mixed", kinds.OneOf({"mixed": "Mixed on each card", "piles": "Two piles", "sides": "Two-sided cards"}),
        "Two forms", "For symbols with two forms: both on any card, a pile of cards for each, or a side for each.",
        Section.WORDS, Stale.DEAL,
    )
    font: str = option(
        "", kinds.FontName(), "Font", "A font for words: Lexend, for early readers, or any that is installed.",
        Section.WORDS, Stale.FORMS,
    )
    word_colours: str = option(
        "mixed", kinds.ColourOr({"mixed": "Mixed: no hint", "matching": "Same word, same colour"}), "Colours",
        "The colours of words. Matching gives a word one colour on all its cards.", Section.WORDS, Stale.DRAWING,
        applies=_is_in_colour,
    )
    maths: bool = option(
        False, kinds.Switch(), "Set as maths", "Stack fractions such as 3/4, and raise or lower x^2 and H_2O.",
        Section.WORDS, Stale.FORMS, commands=("make", "symbols"),
    )

    sets: int = option(
        1, kinds.WholeNumber(1, MOST_SETS), "Class sets",
        "A deck for each table. Each starts on a new sheet, and has its own letter and back colour.",
        Section.PRINTING,
    )
    ink: Ink = option(
        "colour",
        kinds.OneOf({"colour": "Full colour", "grey": "Grey, to photocopy", "outline": "Outlines, to colour in"}),
        "Ink", "Full colour, greys for the photocopier, or line art for colouring in.", Section.PRINTING, Stale.DRAWING,
    )

    cut: CutStyle = option(
        "line", CUT_STYLES, "Show the cut", "What shows where to cut.", Section.PRINTING
    )
    spot_name: str = option(
        "CutContour", kinds.Phrase(30, shortest=1), "Spot name", "The name of the spot colour that shows the cut.",
        Section.PRINTING, applies=lambda settings: settings.cut == "spot",
    )
    bleed: float = option(
        0.0, kinds.Distance(0, 20, 0.5), "Bleed", "How far the background reaches past the cut.", Section.PRINTING
    )
    printer_margin: float = option(
        5.0, kinds.Distance(0, 50, 1), "Paper edge", "The edge of the paper that stays empty.", Section.PRINTING
    )
    share_cuts: bool = option(
        False, kinds.Switch(), "Cards share cuts", "Let straight-sided cards touch.",
        Section.PRINTING, applies=lambda settings: settings.shape != "circle",
    )
    copies: int = option(1, kinds.WholeNumber(1, 50), "Copies", "Copies of the whole deck.", Section.PRINTING)
    spares: bool = option(
        False, kinds.Switch(), "Fill the last sheet", "Fill the last sheet with a card of the rules, and blank spares.",
        Section.PRINTING, applies=_is_on_sheets,
    )
    only: tuple[int, ...] = option((), kinds.CardNumbers(), "Only cards", "Print only these cards.", Section.PRINTING)
    dpi: int = option(
        300, kinds.WholeNumber(30, 1200, 50, " dpi"), "PNG images", "The resolution of PNG output.", Section.PRINTING
    )

    press: Profile | None = option(
        None, kinds.ProfileFile(), "Press profile",
        "Write PDF/X-4, in the inks of this CMYK profile from your print shop.", Section.PRINTING,
    )

    duplex: Duplex = option(
        "long",
        kinds.OneOf({
            "long": "Flip on long edge",
            "short": "Flip on short edge",
            "manual": "By hand: fronts, then backs",
            "fold": "Fold over",
        }),
        "Two sides", "How the backs get behind the fronts.", Section.PRINTING,
    )
    back_offset: tuple[float, float] = option(
        (0.0, 0.0), kinds.AcrossAndDown(kinds.Distance(-30, 30, 0.25, " mm")), "Offset",
        "Move the backs right and down.", Section.BACKS,
    )
    back_scale: tuple[float, float] = option(
        (100.0, 100.0), kinds.AcrossAndDown(kinds.Quantity(90, 110, 0.25, "%")), "Scale",
        "Stretch the backs, in per cent.", Section.BACKS,
    )
    front_scale: tuple[float, float] = option(
        (100.0, 100.0), kinds.AcrossAndDown(kinds.Quantity(90, 110, 0.25, "%")), "Front scale",
        "Stretch the sheets, in per cent, for a printer that prints thick card short or long.", Section.BACKS,
        applies=_is_on_sheets,
    )

    extras: tuple[Extra, ...] = option(
        (),
        kinds.SeveralOf({
            "key": "Key of all symbols",
            "rules": "Rules: seven ways to play",
            "answers": "Answers (numbers the cards)",
            "box": "Fold-up box",
            "leaflet": "Leaflet that fits the box",
            "calibration": "Add a page that finds these numbers",
        }),
        "Extra pages", "Pages after the cards.", Section.EXTRAS, Stale.DRAWING,
    )
    thickness: float = option(
        0.36, kinds.Distance(0.1, 2, 0.02), "Card thickness",
        "Of one card, for the depth of the box. 300 g/m² is 0.36 mm.",
        Section.EXTRAS, applies=lambda settings: "box" in settings.extras,
    )

    # Each photo has this switch in its treatment. Here it is kept for those that are added later.
    enhance: bool = option(
        True, kinds.Switch(), "Mend the light",
        "Brighten dark photos, and ease a strong tint. On for newly added photos; a saved deck stays as it was.",
        commands=("make", "symbols"),
    )
    # fmt: on

    @property
    def card(self) -> "CardShape":
        from rondelle.base.geometry import CardShape

        return CardShape(self.shape, self.diameter)

    @property
    def card_colour(self) -> str:
        """The card's colour as it is printed, which is white unless the ink is colour."""
        return self.background if self.ink == "colour" else "#ffffff"

    @property
    def constraints(self) -> "Constraints":
        """What the packer must keep to."""
        from rondelle.layout.job import Constraints

        return Constraints(self.card, self.gap, self.margin, self.size_ratio, self.rotation, self.effort)

    def affecting(self, *stale: Stale) -> SettingValues:
        """Return the names and values of the settings that make these things stale when they change."""
        return tuple((name, getattr(self, name)) for name in _names_affecting(stale))

    def changed(self, **given: Any) -> "Settings":
        """Return the settings with these options parsed and applied, along with what follows from them."""
        per_card = PER_CARD.parse(given.pop("per_card", None))
        changes = parsed(SETTINGS, given)
        if per_card:
            if changes.get("order") not in (None, per_card - 1):
                raise _disagreement("order", "per_card")
            changes["order"] = per_card - 1
        if changes.get("game", self.game) != self.game:  # an order and a count belong to their game
            changes = {"order": None, "cards": None} | changes
        if "paper" in changes:
            changes = self._implied_by(changes["paper"]) | changes
        return replace(self, **(self._implied_for_backs(changes) | changes))

    def _implied_for_backs(self, changes: dict[str, Any]) -> dict[str, Any]:
        """Return the look that goes with a new back, or the back that goes with a new look."""
        look = changes.get("look", self.look)
        back = changes.get("back", self.back)
        if "look" in changes and "back" in changes:
            has_two_designs = look != "none" and back in PLAIN_PATTERNS
            has_no_design = look == "none" and back == "look"
            if has_two_designs or has_no_design:
                raise _disagreement("look", "back")
        elif "look" in changes and look == "none":
            if back == "look":
                return {"back": "none"}
        elif "look" in changes:
            faces = changes.get("faces", self.faces)
            was_left_blank = back == "none" and self.look != "none" and faces == "mixed"
            if back != "picture":
                return {"back": "none" if was_left_blank or faces == "sides" else "look"}
        elif "back" in changes and back in PLAIN_PATTERNS:
            return {"look": "none"}
        elif look == "none" and back == "look":
            return {"look": USUAL_LOOK}
        elif look == "none" and back == "picture" and changes.get("back_colours", ()) not in ((), self.back_colours):
            return {"look": "photo"}  # the band below a picture from an earlier release would muddy a pale colour
        return {}

    def _implied_by(self, paper: Paper) -> dict[str, Any]:
        """Return the settings that come with a paper: a label sheet or a shop's template brings its own card."""
        if paper.labels:
            return {"shape": "circle", "diameter": paper.labels.diameter}
        card = paper.card
        if card:
            margin = max(self.margin, card.safe)
            return {
                "shape": card.shape,
                "diameter": card.diameter,
                "bleed": card.bleed,
                "margin": margin,
                "cut": "none",
            }
        leaves_a_shop_for_a_sheet = self.paper.card and paper.size
        if leaves_a_shop_for_a_sheet and self.cut == "none":
            return {"cut": "line"}
        return {}


# fmt: off
@dataclass(frozen=True)
class Intake:
    """How sources become symbols. These act once, and are not saved."""

    cutout: Cutout | None = option(
        None, CUTOUTS, "Outline", "How a picture gets its outline; auto unless a saved deck says otherwise.",
        commands=_READING,
    )
    border: str | None = option(
        None, kinds.ColourOr({"none": "No border", "varied": "A colour for each"}), "Border",
        "A border around each picture; with varied, in a different colour for each symbol.", commands=_READING,
    )
    border_width: float | None = option(
        None, kinds.Quantity(1, 15, 0.5), "Border width",
        "In per cent of the picture's longer side; 4 unless a saved deck says otherwise.", commands=_READING,
    )
    split: bool = option(
        False, kinds.Switch(), "Split", "Make a symbol of each person in a group photo, or each drawing on a page.",
        commands=_READING,
    )
    subfolders: bool = option(False, kinds.Switch(), "Subfolders", "Look in subfolders too.", commands=_READING)
    literal: bool = option(
        False, kinds.Switch(), "No guessing", "Read lists as they stand: a row is a symbol, and a cell is a form.",
        commands=_READING,
    )
    header: bool | None = option(
        None, kinds.Switch(), "Header", "Whether a list's first row names its columns; guessed unless given.",
        commands=_READING,
    )
    sheet: str | None = option(
        None, kinds.Phrase(100, shortest=1), "Sheet", "The sheet of a workbook; the one that was open unless given.",
        commands=_READING,
    )
    encoding: str | None = option(
        None, kinds.EncodingName(), "Encoding", "The encoding of text files, such as cp1251; detected unless given.",
        commands=(*_READING, "check"),
    )
    illustrate: bool = option(
        False, kinds.Switch(), "Find pictures", "Give each word its picture from the library, as a further form.",
        commands=_READING,
    )
    alike: Alike = option(
        "warn", ALIKE, "Look-alikes",
        "For symbols that a player would take for one: say so, join them, play only the best, or keep them all.",
        commands=_READING,
    )
    fill: bool = option(False, kinds.Switch(), "Top up", "Top up missing symbols from the library.")
    theme: str | None = option(
        None, kinds.OneOf({name: sets.TITLES[name].template for name in sets.THEMES}), "Theme",
        "Top up from this set first."
    )

    @property
    def merges_look_alikes(self) -> bool:
        return self.alike in ("join", "best")

    @property
    def tops_up(self) -> bool:
        return self.fill or self.theme is not None


# Another way to give the order.
PER_CARD = Declaration(
    kinds.WholeNumber(2, LARGEST_ORDER + 1), "Symbols a card", "The symbols on a card.",
    commands=_DESIGNING, name="per_card",
)
# What each stands for is in deck/presets.py.
PRESET = Declaration(
    kinds.OneOf[str]({
        "toddler": "Toddler 13",
        "junior": "Junior 30",
        "classic": "Classic 55",
        "expert-73": "Expert 73",
        "expert-91": "Expert 91",
        "reader": "Early reader",
    }),
    "Preset", "A set of options under one name. Options given beside it win.", name="preset",
)
METHOD = Declaration(
    kinds.OneOf[Method]({"grid": "Grid", "singer": "Singer"}), "Method", "Which construction.",
    commands=("blocks",), name="method", default="grid",
)
# fmt: on
SETTINGS = declarations(Settings)
INTAKE = declarations(Intake)
OPTIONS = INTAKE | {"preset": PRESET, "per_card": PER_CARD} | SETTINGS


@cache
def _names_affecting(stale: tuple[Stale, ...]) -> list[str]:
    return [name for name, declared in SETTINGS.items() if declared.stale in stale]
