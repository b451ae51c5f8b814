"""A box for the deck: a tray and a lid, each folded from one page.

Each half is drawn flat, with the origin in the middle of its floor. The top and bottom walls carry the glue tabs.
"""

import itertools
from typing import NamedTuple

from rondelle.base.colours import WHITE
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Curve, Placement, arc, polyline, rectangle, transform_curve
from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.export.drawing import INK, SPOT_ON_SCREEN, Group, Item, Page, Shape, place_at, stretch_about
from rondelle.export.greyscale import apply_ink
from rondelle.export.pages import box_art, class_sets
from rondelle.export.pages.back_style import style_for
from rondelle.export.pages.box_art import Half
from rondelle.export.pages.class_sets import ClassSet
from rondelle.export.pages.page_frame import PageFrame
from rondelle.export.sheets import imposition

# In mm:
CARD_CLEARANCE = 3.0  # by which the tray is wider than the cards
LID_CLEARANCE = 0.9  # by which the lid is wider than the tray with its two walls
HEADROOM = 2.0
LEAST_DEPTH = 10.0
DEEPEST_LID = 25.0
LONGEST_TAB = 14.0
TAB_TAPER = 2.5
LEAST_BLEED = 1.0
MARK_GAP = 0.4  # beyond the bleed
MARK_LENGTH = 3.0
LEAST_PAGE_MARGIN = 5
INSTRUCTIONS_HEIGHT = 14.0

LEAFLET_LAYERS = 8  # once it is folded. They count as cards, since it may be printed on the same stock.

INSTRUCTIONS = Message(
    "Print on card. First score the four folds, each from a mark to the mark opposite. Then cut along the outline, "
    "fold with the print outside, and glue the four tabs inside the walls."
)


class Net(NamedTuple):
    """One half for a cutting machine: what to print, and where on that page to cut and to score."""

    name: str
    art: Page
    cut: Curve
    score: Curve


def draw_pages(deck: Deck) -> list[Page]:
    """Return a page for the lid and one for the tray, for each class set."""
    frame = PageFrame(deck)
    size = min(3.4, frame.body_width / 45)
    instructions, _ = frame.text.draw_paragraph(INSTRUCTIONS, frame.left, frame.top, size, frame.body_width)
    pages = []
    for class_set, half in itertools.product(class_sets.list_sets(deck.settings), measure_halves(deck)):
        heading = Message("Box: the lid") if half.is_lid else Message("Box: the tray")
        net = _place_on_page(deck, frame, [*_draw_art(deck, half, class_set), *_draw_guides(deck, half)])
        note = Message(
            "Inside: {width:.0f} × {height:.0f} × {depth:.0f} mm, for cards up to {thickness:g} mm thick.",
            width=2 * half.x,
            height=2 * half.y,
            depth=half.wall,
            thickness=deck.settings.thickness,
        )
        pages.append(frame.draw_page(heading, [*instructions, net], note))
    return pages


def draw_nets(deck: Deck) -> list[Net]:
    """Return the lid and the tray of each class set for a cutting machine, with nothing outside their outlines."""
    frame = PageFrame(deck)
    middle = _middle_on_page(frame)
    onto_page = Placement(middle.real, middle.imag)
    nets = []
    for class_set, half in itertools.product(class_sets.list_sets(deck.settings), measure_halves(deck)):
        prefix = f"box-{class_set.letter}" if class_set else "box"
        name = f"{prefix}-lid" if half.is_lid else f"{prefix}-tray"
        outline = _outline(half)
        clipped = Group((Shape(outline, WHITE), *_draw_art(deck, half, class_set)), clip=outline)
        items = apply_ink(deck.settings, [_place_on_page(deck, frame, [clipped])])
        page = Page(frame.width, frame.height, items)
        nets.append(
            Net(name, page, cut=transform_curve(outline, onto_page), score=transform_curve(_folds(half), onto_page))
        )
    return nets


def check_fits(deck: Deck) -> None:
    """Raise if the box does not fit on the paper."""
    measure_halves(deck)


def measure_halves(deck: Deck) -> tuple[Half, Half]:
    """Return the lid and the tray. Either is made shallower to fit the paper. Raise if the cards would not go in."""
    settings = deck.settings
    x = (settings.card.width + CARD_CLEARANCE) / 2
    y = (settings.card.height + CARD_CLEARANCE) / 2
    deepest = _room_around(deck, x, y) - LEAST_BLEED
    if _depth_for(deck, len(deck.kept)) > deepest:
        raise RondelleError(
            "A box for {cards} cards of {diameter:g} mm does not fit on the paper.",
            "Leave out the box, or choose a larger paper such as A3.",
            cards=len(deck.kept),
            diameter=settings.diameter,
        )

    depth = min(wanted_depth(deck), deepest)
    overhang = LID_CLEARANCE / 2 + settings.thickness
    lid = Half(is_lid=True, x=x + overhang, y=y + overhang, wall=min(depth, deepest - overhang, DEEPEST_LID))
    tray = Half(is_lid=False, x=x, y=y, wall=depth)
    return lid, tray


def wanted_depth(deck: Deck) -> float:
    """Return the depth that holds the cards, any spares and the leaflet."""
    layers = len(deck.kept) + imposition.count_extra_cards(deck)
    if "leaflet" in deck.settings.extras:
        layers += LEAFLET_LAYERS
    return _depth_for(deck, layers)


def _depth_for(deck: Deck, layers: int) -> float:
    return max(LEAST_DEPTH, layers * deck.settings.thickness + HEADROOM)


def _room_around(deck: Deck, x: float, y: float) -> float:
    """Return how far walls and their bleed may reach from a floor that reaches to (x, y), leaving room for marks."""
    settings = deck.settings
    frame = PageFrame(deck)
    # The net must still fit once it is stretched for a printer that prints short.
    stretch_x, stretch_y = (max(per_cent / 100, 1) for per_cent in settings.front_scale)
    room_x = (frame.width - 2 * max(settings.printer_margin, LEAST_PAGE_MARGIN)) / stretch_x
    room_y = (frame.body_height - INSTRUCTIONS_HEIGHT) / stretch_y
    return min(room_x / 2 - x, room_y / 2 - y) - MARK_GAP - MARK_LENGTH / 2


def _bleed_of(deck: Deck, half: Half) -> float:
    """Return the deck's bleed, as far as the paper has room for it. A box always has a little."""
    room = _room_around(deck, half.x, half.y) - half.wall
    return max(min(deck.settings.bleed, room), LEAST_BLEED)


def _middle_on_page(frame: PageFrame) -> complex:
    """Return the middle of the room below the instructions."""
    return complex(frame.width / 2, frame.top + (frame.body_height + INSTRUCTIONS_HEIGHT) / 2)


def _place_on_page(deck: Deck, frame: PageFrame, items: list[Item]) -> Group:
    """Return a half's items below the instructions, stretched as the sheets of cards are."""
    middle = _middle_on_page(frame)
    page_middle = complex(frame.width, frame.height) / 2
    return stretch_about(page_middle, [place_at(middle.real, middle.imag, items)], deck.settings.front_scale)


def _draw_art(deck: Deck, half: Half, class_set: ClassSet | None) -> list[Item]:
    """Return the four walls and the floor."""
    background_colour = style_for(deck, class_set).background
    bleed = _bleed_of(deck, half)
    items: list[Item] = []
    # Each wall is drawn below the floor, and then turned into place.
    for angle in (0, 90, 180, 270):
        is_side = angle in (90, 270)
        length, distance = (2 * half.y, half.x) if is_side else (2 * half.x, half.y)
        # It reaches past the free edge, and onto the tabs or past the sides, so that no cut or fold shows white.
        background = rectangle(-length / 2 - bleed, 0, length + 2 * bleed, half.wall + bleed)
        decoration = box_art.draw_wall(deck, half, is_side, class_set)
        wall: list[Item] = [Shape(background, background_colour), place_at(0, half.wall / 2, decoration)]
        items.append(place_at(0, 0, [place_at(0, distance, wall)], angle=angle))
    items.append(box_art.draw_floor(deck, half, class_set))
    return items


def _outline(half: Half) -> Curve:
    """Return the cut around a half, clockwise. Two of the lid's walls have a notch for the thumb."""
    x, y, wall = half.x, half.y, half.wall
    tab = min(wall, LONGEST_TAB)
    # From the end of the right wall, around the tab, to the corner of the bottom wall.
    bottom_right = [
        complex(x + wall, y),
        complex(x, y),
        complex(x + tab, y + TAB_TAPER),
        complex(x + tab, y + wall - TAB_TAPER),
        complex(x, y + wall),
    ]
    bottom_left = [-point.conjugate() for point in reversed(bottom_right)]

    bottom: list[tuple] = []
    if half.is_lid:
        bottom += arc(x + wall, half.notch_radius, -90, -180, "L")
    bottom += [("L", point.real, point.imag) for point in bottom_right + bottom_left]
    top = transform_curve(tuple(bottom), Placement(angle=180))
    _, start_x, start_y = bottom[0]
    return (("M", start_x, start_y), *bottom[1:], *top, ("Z",))


def _folds(half: Half) -> Curve:
    """Return the four lines to score. The upright ones run on along the tabs."""
    path: list[tuple] = []
    for y in (-half.y, half.y):
        path += polyline(complex(-half.x, y), complex(half.x, y))
    for x in (-half.x, half.x):
        path += polyline(complex(x, -half.y - half.wall), complex(x, half.y + half.wall))
    return tuple(path)


def _draw_guides(deck: Deck, half: Half) -> list[Item]:
    """Return the cut, and a mark at each end of each fold.

    The marks lie on the white paper around the print, so they show beside any colour and leave no trace on the box.
    """
    gap = _bleed_of(deck, half) + MARK_GAP

    def mark(end_of_fold: complex, outwards: complex) -> Curve:
        return polyline(end_of_fold + outwards * gap, end_of_fold + outwards * (gap + MARK_LENGTH))

    marks: list[tuple] = []
    for sign_x, sign_y in itertools.product((-1, 1), repeat=2):
        marks += mark(complex(sign_x * (half.x + half.wall), sign_y * half.y), sign_x)
        marks += mark(complex(sign_x * half.x, sign_y * (half.y + half.wall)), sign_y * 1j)

    outline = _outline(half)
    if deck.settings.cut == "spot":
        cut = [Shape(outline, stroke=SPOT_ON_SCREEN, spot=deck.settings.spot_name)]
    else:  # a dark line on a wider white one shows on any colour
        cut = [Shape(outline, stroke=WHITE, width=0.4), Shape(outline, stroke=INK)]
    return [*cut, Shape(tuple(marks), stroke=INK, width=0.3)]
