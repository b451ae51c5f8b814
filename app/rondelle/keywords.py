"""The API's keywords. Do not edit: `python3 run.py keywords` writes this from deck/settings/options.py."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Literal, TypedDict

# ruff: noqa: E501
# fmt: off


class ExportOptions(TypedDict, total=False):
    preset: Literal["toddler", "junior", "classic", "expert-73", "expert-91", "reader"] | str | None
    """A set of options under one name. Options given beside it win."""
    per_card: int | None
    """The symbols on a card."""
    order: int | None
    """The design: one less than the symbols on a card."""
    cards: int | None
    """Trim to this many cards."""
    shape: Literal["circle", "hexagon", "square", "rectangle"] | str | None
    """The card's shape."""
    diameter: float | str | None
    """The card's diameter; across the flats for other shapes."""
    gap: float | str | None
    """The least space between symbols."""
    paper: str | PathLike[str] | tuple[float, float] | None
    """A paper, a label sheet or a shop's card. A4 or Letter, by locale, unless you choose."""
    look: Literal["none", "birthday", "christmas", "wedding", "baby", "classroom", "elegant", "space", "holiday", "wreath", "scrapbook", "photo"] | str | None
    """A ready-made design for the backs, the box and the leaflet."""
    back: Literal["none", "rays", "dots", "rings", "confetti", "symbols", "look"] | str | PathLike[str] | None
    """A design or a picture for the backs."""
    title: str | None
    """For the backs, the box and the extra pages."""
    title_font: str | None
    """A font for the title and the headings, in place of the look's own."""
    back_colours: Sequence[str] | str | None
    """The background of the backs, and their pattern. Box, rules and key follow."""
    dedication: str | None
    """A few words in the leaflet, and above the rules."""
    language: str | None
    """Of the printed pages, the library's names and the words. If none is chosen, the pages are in English."""
    game: Literal["classic", "twin", "triple"] | str | None
    """Two cards share one symbol, two share two, or three share one."""
    background: str | None
    """The colour of the cards."""
    margin: float | str | None
    """The least space from a symbol to the cut."""
    size_ratio: float | str | None
    """Largest to smallest symbol on a card. 1 is all alike."""
    rotation: float | str | None
    """The most degrees a symbol may turn either way. 0 keeps symbols upright."""
    effort: Literal["quick", "normal", "best"] | str | None
    """How long to pack."""
    seed: int | None
    """The same input and number give the same deck."""
    names: Literal["none", "caption", "faces", "pictures", "words"] | str | None
    """Show pictures' names or words under them, or in their place on half the cards; or just one kind."""
    faces: Literal["mixed", "piles", "sides"] | str | None
    """For symbols with two forms: both on any card, a pile of cards for each, or a side for each."""
    font: str | None
    """A font for words: Lexend, for early readers, or any that is installed."""
    word_colours: Literal["mixed", "matching"] | str | None
    """The colours of words. Matching gives a word one colour on all its cards."""
    maths: bool | None
    """Stack fractions such as 3/4, and raise or lower x^2 and H_2O."""
    sets: int | None
    """A deck for each table. Each starts on a new sheet, and has its own letter and back colour."""
    ink: Literal["colour", "grey", "outline"] | str | None
    """Full colour, greys for the photocopier, or line art for colouring in."""
    cut: Literal["line", "marks", "guide", "spot", "none"] | str | None
    """What shows where to cut."""
    spot_name: str | None
    """The name of the spot colour that shows the cut."""
    bleed: float | str | None
    """How far the background reaches past the cut."""
    printer_margin: float | str | None
    """The edge of the paper that stays empty."""
    share_cuts: bool | None
    """Let straight-sided cards touch."""
    copies: int | None
    """Copies of the whole deck."""
    spares: bool | None
    """Fill the last sheet with a card of the rules, and blank spares."""
    only: Iterable[int] | int | str | None
    """Print only these cards."""
    dpi: int | None
    """The resolution of PNG output."""
    press: str | PathLike[str] | None
    """Write PDF/X-4, in the inks of this CMYK profile from your print shop."""
    duplex: Literal["long", "short", "manual", "fold"] | str | None
    """How the backs get behind the fronts."""
    back_offset: Sequence[float | str] | str | None
    """Move the backs right and down."""
    back_scale: Sequence[float | str] | str | None
    """Stretch the backs, in per cent."""
    front_scale: Sequence[float | str] | str | None
    """Stretch the sheets, in per cent, for a printer that prints thick card short or long."""
    extras: Iterable[Literal["key", "rules", "answers", "box", "leaflet", "calibration"] | str] | str | None
    """Pages after the cards."""
    thickness: float | str | None
    """Of one card, for the depth of the box. 300 g/m² is 0.36 mm."""
    enhance: bool | None
    """Brighten dark photos, and ease a strong tint. On for newly added photos; a saved deck stays as it was."""


class MakeOptions(ExportOptions, total=False):
    cutout: Literal["auto", "none", "subject", "head", "bust", "background", "circle", "rounded", "hexagon"] | str | None
    """How a picture gets its outline; auto unless a saved deck says otherwise."""
    border: Literal["none", "varied"] | str | None
    """A border around each picture; with varied, in a different colour for each symbol."""
    border_width: float | str | None
    """In per cent of the picture's longer side; 4 unless a saved deck says otherwise."""
    split: bool | None
    """Make a symbol of each person in a group photo, or each drawing on a page."""
    subfolders: bool | None
    """Look in subfolders too."""
    literal: bool | None
    """Read lists as they stand: a row is a symbol, and a cell is a form."""
    header: bool | None
    """Whether a list's first row names its columns; guessed unless given."""
    sheet: str | None
    """The sheet of a workbook; the one that was open unless given."""
    encoding: str | None
    """The encoding of text files, such as cp1251; detected unless given."""
    illustrate: bool | None
    """Give each word its picture from the library, as a further form."""
    alike: Literal["warn", "join", "best", "keep"] | str | None
    """For symbols that a player would take for one: say so, join them, play only the best, or keep them all."""
    fill: bool | None
    """Top up missing symbols from the library."""
    theme: Literal["christmas", "birthday", "halloween", "easter", "sea", "farm", "space", "sport", "animals", "food", "things-that-go", "nature", "home", "play"] | str | None
    """Top up from this set first."""
