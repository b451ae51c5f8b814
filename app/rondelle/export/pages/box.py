"""A box for the deck: a tray and a lid, each folded from one page."""

import itertools
from typing import NamedTuple

from rondelle.base.colours import WHITE
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Curve, Placement, arc, moved, polyline, rectangle, rounded
from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.export.drawing import INK, SPOT_ON_SCREEN, Group, Item, Page, Shape, at, stretched
from rondelle.export.greyscale import in_ink
from rondelle.export.pages import back_style, backs, class_sets, patterns, titles
from rondelle.export.pages.class_sets import ClassSet
from rondelle.export.pages.leaflet import Leaflet
from rondelle.export.text import PageText

CARD_PLAY = 3.0
LID_PLAY = 0.9  # beyond the tray's two walls
HEADROOM = 2.0
LEAST_DEPTH, DEEPEST_LID = 10.0, 25.0
LONGEST_TAB, TAB_SLOPE = 14.0, 2.5
NOTCH = 9.0  # its largest radius
BLEED = 1.0
MARK_GAP, MARK_LENGTH = 1.4, 3.0
STEPS_HEIGHT = 14.0
STEPS = Message(
    "Print on card. First score the four folds, each from a mark to the mark opposite. Then cut along the outline, "
    "fold with the print outside, and glue the four tabs inside the walls."
)


class Half(NamedTuple):
    """About the middle of a floor that reaches to (x, y)."""

    is_lid: bool
    x: float
    y: float
    wall: float


class Net(NamedTuple):
    """For a cutting machine."""

    name: str
    art: Page
    cut: Curve
    score: Curve


def pages(deck: Deck) -> list[Page]:
    leaflet, result = Leaflet(deck), []
    for its_set, half in itertools.product(class_sets.every(deck.settings), _halves(deck, leaflet)):
        steps, _ = leaflet.text.paragraph(STEPS, leaflet.left, leaflet.top, min(3.4, leaflet.room / 45), leaflet.room)
        note = Message(
            "Inside: {width:.0f} × {height:.0f} × {depth:.0f} mm, for cards up to {thickness:g} mm thick.",
            width=2 * half.x, height=2 * half.y, depth=half.wall, thickness=deck.settings.thickness,
        )  # fmt: skip
        net = _placed(deck, leaflet, [*_art(deck, half, its_set), *_guides(deck, half)])
        heading = Message("Box: the lid") if half.is_lid else Message("Box: the tray")
        result.append(leaflet.page(heading, [*steps, net], note))
    return result


def nets(deck: Deck) -> list[Net]:
    leaflet, found = Leaflet(deck), []
    middle = _middle(leaflet)
    for its_set, half in itertools.product(class_sets.every(deck.settings), _halves(deck, leaflet)):
        name = f"box-{its_set.letter + '-' if its_set else ''}{'lid' if half.is_lid else 'tray'}"
        art = _placed(
            deck, leaflet, [Group((Shape(_outline(half), WHITE), *_art(deck, half, its_set)), clip=_outline(half))]
        )
        lines = (moved(path, Placement(middle.real, middle.imag)) for path in (_outline(half), _folds(half)))
        found.append(Net(name, Page(leaflet.width, leaflet.height, in_ink(deck.settings, [art])), *lines))
    return found


def check(deck: Deck) -> None:
    _halves(deck, Leaflet(deck))


def _halves(deck: Deck, leaflet: Leaflet) -> tuple[Half, Half]:
    settings = deck.settings
    x, y = (settings.card.width + CARD_PLAY) / 2, (settings.card.height + CARD_PLAY) / 2
    depth = max(LEAST_DEPTH, len(deck.kept) * settings.thickness + HEADROOM)
    room = leaflet.width - 2 * max(settings.printer_margin, 5), leaflet.depth - STEPS_HEIGHT
    across, down = (side / max(scale / 100, 1) for side, scale in zip(room, settings.front_scale))
    deepest = min(across / 2 - x, down / 2 - y) - MARK_GAP - MARK_LENGTH / 2
    if depth > deepest:
        raise RondelleError(
            "A box for {cards} cards of {diameter:g} mm does not fit on the paper.",
            "Leave out the box, or choose a larger paper such as A3.",
            cards=len(deck.kept),
            diameter=settings.diameter,
        )
    play = LID_PLAY / 2 + settings.thickness
    return Half(True, x + play, y + play, min(depth, deepest - play, DEEPEST_LID)), Half(False, x, y, depth)


def _middle(leaflet: Leaflet) -> complex:
    return complex(leaflet.width / 2, leaflet.top + (leaflet.depth + STEPS_HEIGHT) / 2)


def _placed(deck: Deck, leaflet: Leaflet, items: list[Item]) -> Group:
    middle = _middle(leaflet)
    return stretched(
        [at(middle.real, middle.imag, items)], complex(leaflet.width, leaflet.height) / 2, deck.settings.front_scale
    )


def _art(deck: Deck, half: Half, its_set: ClassSet | None) -> list[Item]:
    """The lid has the cards' back on it, and the title on two walls."""
    (is_lid, x, y, wall), its_look, card = half, back_style.style_for(deck, its_set), deck.settings.card
    if is_lid:
        top = at(
            0, 0, [backs.draw_back(deck, its_set, is_square=True)], max(2 * x / card.width, 2 * y / card.height) * 0.96
        )
    else:
        top = backs.titled(deck, 0.9 * x, abs(complex(x, y)), its_set)
    items: list[Item] = []
    for turn, (length, distance) in enumerate([(2 * x, y), (2 * y, x)] * 2):
        is_titled = is_lid and turn % 2 == 0
        # Past its free edge, and onto the tabs or past the sides, so that no cut or fold shows white.
        ground = Shape(rectangle(-length / 2 - BLEED, 0, length + 2 * BLEED, wall + BLEED), its_look.background)
        side: list[Item] = [
            ground,
            at(
                0,
                wall / 2,
                _label(deck, its_look, length, wall) if is_titled else [patterns.band(its_look, length, wall)],
            ),
        ]
        items.append(at(0, 0, [at(0, distance, side)], angle=90 * turn))
    return [*items, Group((top,), clip=rectangle(-x, -y, 2 * x, 2 * y))]


def _label(deck: Deck, its_look: back_style.BackStyle, length: float, wall: float) -> list[Item]:
    text, height = PageText(deck), min(0.68 * wall, 12)
    width = min(text.width(backs.title_of(deck), 0.6 * height, titles.WEIGHT) + height, 0.86 * length)
    words = titles.in_a_band(
        text, backs.title_of(deck), 0, 0.85 * height, lambda _: width - 0.7 * height, its_look.accent
    )
    return [
        Shape(
            rounded(-width / 2, -height / 2, width, height, height / 2),
            WHITE if its_look.is_hollow else back_style.CREAM,
        ),
        *words,
    ]


def _outline(half: Half) -> Curve:
    """With a notch for the thumb in two of the lid's walls."""
    (is_lid, x, y, wall), tab = half, min(half.wall, LONGEST_TAB)
    quarter = [
        complex(x + wall, y),
        complex(x, y),
        complex(x + tab, y + TAB_SLOPE),
        complex(x + tab, y + wall - TAB_SLOPE),
        complex(x, y + wall),
    ]
    notch = arc(x + wall, min(NOTCH, 0.55 * wall), -90, -180, "L") if is_lid else []
    points = polyline(*quarter, *(-point.conjugate() for point in reversed(quarter)))
    one_side = (*notch, *(("L", *step[1:]) for step in points))
    first, *rest = (*one_side, *moved(one_side, Placement(angle=180)))
    return (("M", *first[1:]), *rest, ("Z",))


def _folds(half: Half) -> Curve:
    _, x, y, wall = half
    level = (polyline(complex(-x, side), complex(x, side)) for side in (-y, y))
    upright = (polyline(complex(side, -y - wall), complex(side, y + wall)) for side in (-x, x))
    return tuple(step for line in (*level, *upright) for step in line)


def _guides(deck: Deck, half: Half) -> list[Item]:
    """The folds are marked on the white paper around the print, so they show beside any colour and leave no trace."""
    _, x, y, wall = half
    marks: list[tuple] = []
    for across, down in itertools.product((-1, 1), repeat=2):
        for start, way in (
            (complex(across * (x + wall), down * y), across),
            (complex(across * x, down * (y + wall)), down * 1j),
        ):
            marks += polyline(start + way * MARK_GAP, start + way * (MARK_GAP + MARK_LENGTH))
    outline = _outline(half)
    cut = [Shape(outline, stroke=WHITE, width=0.4), Shape(outline, stroke=INK)]
    if deck.settings.cut == "spot":
        cut = [Shape(outline, stroke=SPOT_ON_SCREEN, spot=deck.settings.spot_name)]
    return [*cut, Shape(tuple(marks), stroke=INK, width=0.3)]
