"""Draw what this step shows: the back, a sample of each design, the box, the leaflet and the other extras.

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
from rondelle.deck.back import placement, portrait
from rondelle.deck.model import ROLES, Card, Deck, Role, Spot
from rondelle.deck.settings.options import LOOKS, PLAIN_PATTERNS, Extra
from rondelle.export.drawing import Group, Item, Page, Shape, place_at
from rondelle.export.greyscale import apply_ink
from rondelle.export.pages import class_sets
from rondelle.gui.back import choices, layers
from rondelle.gui.cards import card_drawing

BACK = "back"  # the name of that part; the others have the names of their extras
DESIGNS = (*(look for look in LOOKS.labels if look != "none"), *PLAIN_PATTERNS)
MOST_PAGES_SHOWN = 6
PAIR_PITCH = 1.06  # card widths between the middles of two cards that are shown side by side
SHADOW = "#0e000000"  # a faint black; Qt reads the first two digits as its opacity
PAGE_EDGES_PER_WIDTH = 400  # a page's width over that of the line around it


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
    made: Drawing | None = None  # the thing that is made from the pages

    @property
    def front(self) -> Drawing | None:
        """The drawing that stands for the whole part."""
        return self.made or next(iter(self.pages), None)


class Sandwich(NamedTuple):
    """A back whose picture can be moved, between what lies below it and above it."""

    below: Drawing
    picture: Group
    above: Drawing


class Back(NamedTuple):
    """The back of a deck, and where its picture lies, if one is printed as a photo."""

    deck: Deck
    part: Part
    place: Placement | None = None
    sandwich: Sandwich | None = None
    pair: Part = Part()  # the backs of both piles, or both sides of a card


def draw_back(deck: Deck) -> Back:
    """Return the back as it prints. Where there are class sets, it is that of the first."""
    try:
        shown = _with_symbols_to_show(deck)
        part = Part([_draw_card_back(shown)], 1)
        pair = _draw_pair(shown)
    except RondelleError as error:  # such as a title that no font can draw
        return Back(deck, Part(obstacle=error.message))
    if not choices.shows_picture(deck) or portrait.sticker(deck):
        return Back(deck, part, pair=pair)
    place = placement.place_picture(deck).place
    return Back(deck, part, place, _split_at_picture(part.pages[0], place), pair)


def draw_sample(deck: Deck, design: str) -> Drawing | None:
    """Return the back that one of the `DESIGNS` would give this deck, or None if it cannot be drawn."""
    chosen = choices.with_design(_with_symbols_to_show(deck), design)
    if chosen.settings.back == "none":  # the sample then stands for the box and the leaflet
        chosen = edits.with_settings(chosen, back="look")
    try:
        return _draw_card_back(chosen)
    except RondelleError:
        return None


def draw_extra(deck: Deck, name: Extra) -> Part:
    """Return one of the extras of a settled deck, as it would print if it were switched on."""
    if not deck.kept:
        return Part(obstacle=Message("This shows once there are enough symbols for the cards."))
    try:
        return _draw_extra(choices.with_extra(deck, name), name)
    except RondelleError as error:
        return Part(obstacle=error.message)


def _draw_extra(deck: Deck, name: Extra) -> Part:
    # Late, so that the window opens sooner.
    from rondelle.export.pages import closed_box, rules_card
    from rondelle.export.pages.leaflet import booklet
    from rondelle.export.sheets import box, credits, document

    if name == "rules" and not deck.settings.paper.size:
        card = (*card_drawing.draw_blank(deck), rules_card.draw(deck, has_credit=credits.fits_on_rules_card(deck)))
        return Part([Drawing(card, card_drawing.view_box(deck.settings.card))], 1)
    if name == "leaflet":
        leaves = booklet.draw_pages(deck)
        return Part([_on_paper(page) for page in leaves], len(leaves))
    pages = document.EXTRAS[name](deck)
    part = Part([_on_paper(page) for page in pages[:MOST_PAGES_SHOWN]], len(pages))
    if name == "box":
        first_set = class_sets.list_sets(deck.settings)[0]
        closed = closed_box.draw(deck, *box.measure_halves(deck), first_set, SHADOW)
        return part._replace(pages=part.pages[:2], made=Drawing(*closed))
    return part


def _split_at_picture(back: Drawing, place: Placement) -> Sandwich | None:
    found = layers.split(back.items, place)
    if not found:
        return None
    return Sandwich(Drawing(found.below, back.view), found.picture, Drawing(found.above, back.view))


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
    from rondelle.export.pages import backs  # late, with all the looks, so that the window opens sooner

    settings = deck.settings
    if settings.faces == "piles":
        pile = pile or "picture"
    outline = settings.card.outline()
    items: list[Item] = [Shape(outline, WHITE)]
    if settings.back != "none" or pile:
        first_set = class_sets.list_sets(settings)[0]
        items.append(Group(apply_ink(settings, [backs.draw_back(deck, first_set, pile=pile)]), clip=outline))
    edge_width = settings.diameter / card_drawing.EDGES_PER_DIAMETER
    items.append(Shape(outline, stroke=card_drawing.EDGE_COLOUR, width=edge_width))
    return Drawing(tuple(items), card_drawing.view_box(settings.card))


def _on_paper(page: Page) -> Drawing:
    view = Box(0, 0, page.width, page.height)
    outline = rectangle(*view)
    edge = Shape(outline, stroke=card_drawing.EDGE_COLOUR, width=page.width / PAGE_EDGES_PER_WIDTH)
    return Drawing((Shape(outline, WHITE), *page.items, edge), view)


def _with_symbols_to_show(deck: Deck) -> Deck:
    """Return the deck, or while it has no cards a stand-in, in which every symbol that can be drawn plays."""
    if deck.playing and all(symbol.forms for symbol in deck.playing):
        return deck
    spots = tuple(Spot(symbol.id, form=0, rank=0) for symbol in deck.included if symbol.forms)
    return replace(deck, dealt=(Card(spots),), obstacle=None)
