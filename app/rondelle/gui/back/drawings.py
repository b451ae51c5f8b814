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
from rondelle.deck.model import ROLES, Card, Deck, Role, Spot
from rondelle.deck.settings.options import BACKS, Extra
from rondelle.export.drawing import Group, Item, Page, Shape, place_at
from rondelle.export.pages import backs, class_sets
from rondelle.gui.cards import card_drawing
from rondelle.symbols.library.entries import CREDIT

MOST_PAGES_SHOWN = 6
PAIR_PITCH = 1.06  # card widths between the middles of two cards that are shown side by side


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
    pair: Part = Part()  # the backs of both piles, or both sides of a card


def draw_back(deck: Deck) -> Back:
    """Return the back as it prints. Where there are class sets, it is that of the first."""
    settings = deck.settings
    try:
        shown = _with_symbols_to_show(deck)
        part = Part([_draw_card_back(shown)], 1)
        pair = _draw_pair(shown)
    except RondelleError as error:  # such as a title that no font can draw
        return Back(deck, Part(obstacle=error.message))
    if settings.back != "picture" or settings.ink != "colour":
        return Back(deck, part, pair=pair)
    inset = placement.window(settings).scale
    return Back(deck, part, placement.place_picture(deck).place, inset, pair)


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


def _draw_pair(deck: Deck) -> Part:
    """Return the backs of both piles, or both sides of the first card, side by side. Other decks have no pair."""
    if deck.settings.faces == "piles":
        pair = [_draw_card_back(deck, role).items for role in ROLES]
    elif deck.reverses and _can_be_drawn(deck, deck.kept[0]) and _can_be_drawn(deck, deck.reverses[1]):
        pair = [tuple(card_drawing.draw_card(deck, side, 1)) for side in (deck.kept[0], deck.reverses[1])]
    else:
        return Part()
    one = card_drawing.view_box(deck.settings.card)
    pitch = PAIR_PITCH * one.width
    items = tuple(place_at(index * pitch, 0, card) for index, card in enumerate(pair))
    return Part([Drawing(items, one._replace(width=one.width + pitch))], 1)


def _can_be_drawn(deck: Deck, card: Card) -> bool:
    """Return whether all the card's forms are there, which they may not be until the deck has settled."""
    return all(spot.symbol in deck.by_id and spot.form < len(deck.by_id[spot.symbol].forms) for spot in card.spots)


def _draw_card_back(deck: Deck, pile: Role | None = None) -> Drawing:
    """Return the back of this pile. Where there are two and none is named, it is the one with the chosen design."""
    settings = deck.settings
    if settings.faces == "piles":
        pile = pile or "picture"
    outline = settings.card.outline()
    items: list[Item] = [Shape(outline, WHITE)]
    if settings.back != "none" or pile:
        first_set = class_sets.list_sets(settings)[0]
        items.append(Group((backs.draw_back(deck, first_set, pile=pile),), clip=outline))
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
