"""What is printed on the box. Each face is drawn in mm, with the origin at its middle."""

from typing import NamedTuple

from rondelle.base.geometry import rectangle, rounded_rectangle
from rondelle.deck import roles
from rondelle.deck.model import Deck
from rondelle.export.drawing import Group, Item, Shape, place_at
from rondelle.export.pages import backs, cards, patterns, titles
from rondelle.export.pages.back_style import BackStyle, style_for
from rondelle.export.pages.class_sets import ClassSet
from rondelle.export.pages.looks import strip
from rondelle.export.pages.looks.lettering import DisplayText
from rondelle.export.pages.looks.model import TitleRoom
from rondelle.export.pages.looks.outlines import printed_ground
from rondelle.export.pages.looks.palette import ink_on, palette_for
from rondelle.export.pages.rules_text import describe_contents, describe_game
from rondelle.export.text import LEADING, PageText

# In mm:
TALLEST_LABEL = 12
LARGEST_NOTCH_RADIUS = 9.0
UNDERSIDE_WIDTH = 88.0  # at which the underside is laid out; it is then scaled to the tray
UNDERSIDE_MARGIN = 7.0
TITLE_HEIGHT = 13.0
SAMPLE_WIDTH = 33.0
SAMPLE_TILT = 7  # degrees
BLURB_SIZE = 3.3
CREDIT_SIZE = 2.2

MOST_CREDIT_LINES = 4
NOTCH_SHARE_OF_WALL = 0.55
LID_ART_SCALE = 0.96  # of the size at which the card's back would just cover the lid
TRAY_ART_SCALE = 0.9


class Half(NamedTuple):
    """The lid or the tray. Its floor reaches from (-x, -y) to (x, y)."""

    is_lid: bool
    x: float
    y: float
    wall: float  # the height of its walls

    @property
    def notch_radius(self) -> float:
        """Of the notch for the thumb, in each of the lid's side walls."""
        return min(LARGEST_NOTCH_RADIUS, NOTCH_SHARE_OF_WALL * self.wall)


def draw_wall(deck: Deck, half: Half, is_side: bool, class_set: ClassSet | None = None) -> list[Item]:
    """Return a side wall, or else the top or bottom one. On the lid, those two show the title.

    Its fold is at the top. The tray stands on its folds, so its motifs are upside down here.
    """
    length = 2 * half.y if is_side else 2 * half.x
    has_title = half.is_lid and not is_side
    if deck.settings.look != "none":
        gap = 2 * half.notch_radius if half.is_lid and is_side else 0
        art = strip.draw_strip(deck, length, half.wall, class_set, has_title, gap)
        return [place_at(0, 0, [art], angle=0 if half.is_lid else 180)]
    style = style_for(deck, class_set)
    if has_title:
        return _draw_label(deck, style, length, half.wall)
    return [patterns.draw_band(style, length, half.wall)]


def draw_floor(deck: Deck, half: Half, class_set: ClassSet | None = None) -> Group:
    """Return the top of the lid, which is like the cards' back, or the underside of the tray."""
    has_look = deck.settings.look != "none"
    art: Item
    if has_look and half.is_lid:
        art = backs.draw_cover(deck, 2 * half.x, 2 * half.y, class_set=class_set)
    elif has_look:
        art = _draw_underside(deck, half, class_set)
    elif half.is_lid:
        card = deck.settings.card
        scale = max(2 * half.x / card.width, 2 * half.y / card.height) * LID_ART_SCALE
        art = place_at(0, 0, [backs.draw_back(deck, class_set, is_square=True)], scale)
    else:
        to_corner = abs(complex(half.x, half.y))
        art = backs.draw_pattern_with_title(deck, TRAY_ART_SCALE * half.x, to_corner, class_set)
    return Group((art,), clip=rectangle(-half.x, -half.y, 2 * half.x, 2 * half.y))


def _draw_underside(deck: Deck, half: Half, class_set: ClassSet | None) -> Group:
    """Return what a box in a shop has there: the title, two of the cards, the idea of the game, and the credits."""
    text = PageText(deck)
    palette = palette_for(deck, class_set)
    background = printed_ground(deck.settings, palette.background)
    ink = ink_on(background, palette)
    zoom = 2 * half.x / UNDERSIDE_WIDTH
    x, y = half.x / zoom, half.y / zoom
    room = 2 * (x - UNDERSIDE_MARGIN)

    lines = [(line, BLURB_SIZE, "Bold") for line in text.wrap(describe_game(deck), BLURB_SIZE, room, "Bold")]
    lines.append((text.translate(describe_contents(deck)), BLURB_SIZE, "Regular"))
    lines += [
        (line, CREDIT_SIZE, "Regular") for line in text.wrap_within(text.credit, MOST_CREDIT_LINES, CREDIT_SIZE, room)
    ]
    items: list[Item] = [Shape(rectangle(-x, -y, 2 * x, 2 * y), background)]
    baseline = y - UNDERSIDE_MARGIN
    for words, size, weight in reversed(lines):
        items.append(text.draw_line(words, 0, baseline, size, weight, ink, "centre", room))
        baseline -= LEADING * max(size, (size + BLURB_SIZE) / 2)

    title_bottom = UNDERSIDE_MARGIN + TITLE_HEIGHT - y
    title_room = TitleRoom(1j * (title_bottom - TITLE_HEIGHT / 2), room / 2, TITLE_HEIGHT / 2, 10, is_round=False)
    items += DisplayText(deck, titles.title_of(deck)).draw_in(title_room, ink)
    items.append(place_at(0, (title_bottom + baseline) / 2 + 1, _draw_samples(deck, baseline - title_bottom - 5)))
    return place_at(0, 0, items, zoom)


def _draw_samples(deck: Deck, most_height: float) -> list[Item]:
    """Return two cards that are played against each other, side by side about the origin."""
    settings = deck.settings
    shown = deck.kept[:2]
    if settings.faces != "mixed":
        words, pictures = roles.opposing_cards(deck)
        shown = (words[min(words)], pictures[max(pictures)])
    zoom = min(SAMPLE_WIDTH / settings.card.width, max(most_height, 1) / settings.card.height / 1.08)
    items: list[Item] = []
    for side, card in zip((-1, 1), shown):
        edge = Shape(settings.card.outline(), stroke=cards.EDGE_ON_DARK, width=0.2 / zoom)
        face = [cards.draw_blank(deck), edge, *cards.draw_symbols(deck, card)]
        items.append(place_at(side * 0.56 * zoom * settings.card.width, 0, face, zoom, side * SAMPLE_TILT))
    return items


def _draw_label(deck: Deck, style: BackStyle, wall_length: float, wall_height: float) -> list[Item]:
    """Return the title on a label with round ends, about the middle of a wall."""
    text = PageText(deck)
    title = titles.title_of(deck)
    height = min(0.68 * wall_height, TALLEST_LABEL)
    title_width = text.measure(title, 0.6 * height, titles.WEIGHT)
    width = min(title_width + height, 0.86 * wall_length)
    room = width - 0.7 * height
    label = Shape(rounded_rectangle(-width / 2, -height / 2, width, height, height / 2), style.label_colour)
    return [label, *titles.draw_in_band(text, title, 0, 0.85 * height, lambda y: room, style.accent)]
