"""Draw what this step shows: the back, a sample of each design, and the extra pages.

Text may have to be shaped by a worker, so these functions are called in the background.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rondelle.base.colours import WHITE
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box, Placement, rectangle
from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.back import placement
from rondelle.deck.model import Card, Deck, Spot
from rondelle.deck.settings.options import BACKS, Extra
from rondelle.export.drawing import Group, Item, Page, Shape
from rondelle.export.pages import backs, class_sets
from rondelle.gui.cards import card_drawing
from rondelle.symbols.library.entries import CREDIT

MOST_PAGES_SHOWN = 6


@dataclass(frozen=True)
class Drawing:
    """Items, and the area in mm that shows them. It is a key of the render cache, so its hash is worked out once."""

    items: tuple[Item, ...]
    view: Box

    def __post_init__(self) -> None:
        object.__setattr__(self, "_hash", hash((self.items, self.view)))

    def __hash__(self) -> int:
        return vars(self)["_hash"]


class Part(NamedTuple):
    """The first pages of something that can be printed, or why it has none."""

    pages: Sequence[Drawing] = ()
    page_count: int = 0
    obstacle: Message | None = None


class Back(NamedTuple):
    """The back of a deck, and where its picture lies, if one is printed."""

    deck: Deck
    part: Part
    place: Placement | None = None
    inset: float = 1.0  # by which a class set shrinks the picture


def draw_back(deck: Deck) -> Back:
    """Return the back as it prints. Where there are class sets, it is that of the first."""
    settings = deck.settings
    try:
        part = Part([_draw_card_back(_with_symbols_to_show(deck))], 1)
    except RondelleError as error:  # such as a title that no font can draw
        return Back(deck, Part(obstacle=error.message))
    if settings.back != "picture" or settings.ink != "colour":
        return Back(deck, part)
    inset = backs.INSET_PICTURE if settings.sets > 1 else 1.0
    return Back(deck, part, placement.place_picture(deck).place, inset)


def draw_designs(deck: Deck) -> dict[str, Drawing]:
    """Return the back that each design would give this deck. One that cannot be drawn is left out."""
    deck = _with_symbols_to_show(deck)
    samples: dict[str, Drawing] = {}
    for design in BACKS.labels:
        try:
            samples[design] = _draw_card_back(edits.with_settings(deck, back=design))
        except RondelleError:  # such as "picture", while the deck has none
            continue
    return samples


def draw_extra(deck: Deck, name: Extra) -> Part:
    """Return one of the extras of a settled deck, whether or not it is switched on."""
    from rondelle.export.pages import rules_card  # late, so that the window opens sooner
    from rondelle.export.sheets import document

    if not deck.kept:
        return Part(obstacle=Message("This shows once there are enough symbols for the cards."))
    try:
        if name == "rules" and not deck.settings.paper.size:
            card = (*card_drawing.draw_blank(deck), rules_card.draw(deck, has_credit=CREDIT.template in deck.credit))
            return Part([Drawing(card, card_drawing.view_box(deck.settings.card))], 1)
        pages = document.EXTRAS[name](deck)
    except RondelleError as error:
        return Part(obstacle=error.message)
    return Part([_on_paper(page) for page in pages[:MOST_PAGES_SHOWN]], len(pages))


def _draw_card_back(deck: Deck) -> Drawing:
    settings = deck.settings
    outline = settings.card.outline()
    items: list[Item] = [Shape(outline, WHITE)]
    if settings.back != "none":
        first_set = class_sets.list_sets(settings)[0]
        items.append(Group((backs.draw_back(deck, first_set),), clip=outline))
    edge_width = settings.diameter / card_drawing.EDGES_PER_DIAMETER
    items.append(Shape(outline, stroke=card_drawing.EDGE_COLOUR, width=edge_width))
    return Drawing(tuple(items), card_drawing.view_box(settings.card))


def _on_paper(page: Page) -> Drawing:
    view = Box(0, 0, page.width, page.height)
    return Drawing((Shape(rectangle(*view), WHITE), *page.items), view)


def _with_symbols_to_show(deck: Deck) -> Deck:
    """Return the deck, or while it has no cards a stand-in, in which every symbol that can be drawn plays."""
    if deck.playing and all(symbol.forms for symbol in deck.playing):
        return deck
    spots = tuple(Spot(symbol.id, form=0, rank=0) for symbol in deck.included if symbol.forms)
    return replace(deck, dealt=(Card(spots),), obstacle=None)
