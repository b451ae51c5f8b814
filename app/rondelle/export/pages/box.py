"""A box for the deck: a tray and a lid, each folded from one page."""

import itertools

from rondelle.base.errors import RondelleError
from rondelle.base.geometry import polygon, polyline, rectangle
from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.export.drawing import INK, Group, Item, Page, Shape, at
from rondelle.export.pages import backs, class_sets
from rondelle.export.pages.leaflet import Leaflet

CARD_THICKNESS = 0.36  # of 300 g/m² card
CARD_PLAY = 3.0
LID_PLAY = 1.6
LEAST_DEPTH = 14.0
STEPS = Message(
    "Print on card. Cut along the solid lines, score and fold along the dashed ones, and glue the four tabs "
    "inside the walls."
)


def pages(deck: Deck) -> list[Page]:
    leaflet, settings = Leaflet(deck), deck.settings
    width, height = settings.card.width + CARD_PLAY, settings.card.height + CARD_PLAY
    depth = max(LEAST_DEPTH, len(deck.kept) * CARD_THICKNESS + 2)
    room = leaflet.width - 2 * max(settings.printer_margin, 5), leaflet.depth - 8
    deepest = min(room[0] - width, room[1] - height) / 2 - 1
    if depth > deepest:
        raise RondelleError(
            "A box for {cards} cards of {diameter:g} mm does not fit on the paper.",
            "Leave out the box, or choose a larger paper such as A3.",
            cards=len(deck.kept),
            diameter=settings.diameter,
        )
    pattern = settings.back if settings.back in backs.PATTERNS else "rays"
    result = []
    parts = (True, LID_PLAY, min(depth, deepest - 1, 25)), (False, 0.0, depth)
    for its_set, (is_lid, play, wall) in itertools.product(class_sets.every(settings), parts):
        x, y = (width + play) / 2, (height + play) / 2
        cross = rectangle(-x - wall - 1, -y, 2 * (x + wall + 1), 2 * y) + rectangle(
            -x, -y - wall - 1, 2 * x, 2 * (y + wall + 1)
        )
        art = backs.titled(deck, pattern, 1.15 * x, abs(complex(x, y)) + wall + 2, its_set)
        net = [Group((art,), clip=cross), *_lines(x, y, wall)] if is_lid else _lines(x, y, wall)
        steps, _ = leaflet.text.paragraph(STEPS, leaflet.left, leaflet.top, 3.4, leaflet.room)
        middle = at(leaflet.width / 2, leaflet.top + 8 + room[1] / 2, net)
        note = Message(
            "Inside: {width:.0f} × {height:.0f} × {depth:.0f} mm, for cards up to {thickness:g} mm thick.",
            width=2 * x, height=2 * y, depth=wall, thickness=CARD_THICKNESS,
        )  # fmt: skip
        result.append(
            leaflet.page(Message("Box: the lid") if is_lid else Message("Box: the tray"), [*steps, middle], note)
        )
    return result


def _lines(x: float, y: float, wall: float) -> list[Item]:
    """About the middle of a floor that reaches to (x, y)."""
    tab = min(wall, 14.0)
    quarter = [
        complex(x + wall, y),
        complex(x, y),
        complex(x + tab, y + 2.5),
        complex(x + tab, y + wall - 2.5),
        complex(x, y + wall),
    ]
    half = [*quarter, *(-point.conjugate() for point in reversed(quarter))]
    folds = polyline(complex(-x, -y), complex(x, -y)) + polyline(complex(-x, y), complex(x, y))
    for side in (-x, x):
        folds += polyline(complex(side, -y - wall), complex(side, y + wall))
    return [
        Shape(polygon(*half, *(-point for point in half)), stroke=INK, width=0.25),
        Shape(folds, stroke=INK, dashed=True),
    ]
