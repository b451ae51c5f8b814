"""A box for the deck: a tray and a lid, each folded from one page.

Each half is drawn flat, with the origin in the middle of its floor. The top and bottom walls carry the glue tabs.
"""

import itertools
from typing import NamedTuple

from rondelle.base.colours import WHITE
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Curve, Placement, arc, polyline, rectangle, rounded_rectangle, transform_curve
from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.export.drawing import INK, SPOT_ON_SCREEN, Group, Item, Page, Shape, place_at, stretch_about
from rondelle.export.greyscale import apply_ink
from rondelle.export.pages import backs, class_sets, patterns, titles
from rondelle.export.pages.back_style import BackStyle, style_for
from rondelle.export.pages.class_sets import ClassSet
from rondelle.export.pages.page_frame import PageFrame
from rondelle.export.text import PageText

# In mm:
CARD_CLEARANCE = 3.0  # by which the tray is wider than the cards
LID_CLEARANCE = 0.9  # by which the lid is wider than the tray with its two walls
HEADROOM = 2.0
LEAST_DEPTH = 10.0
DEEPEST_LID = 25.0
LONGEST_TAB = 14.0
TAB_TAPER = 2.5
LARGEST_NOTCH_RADIUS = 9.0
BLEED = 1.0
MARK_GAP = 1.4
MARK_LENGTH = 3.0
LEAST_PAGE_MARGIN = 5
INSTRUCTIONS_HEIGHT = 14.0
TALLEST_LABEL = 12

NOTCH_SHARE_OF_WALL = 0.55
LID_ART_SCALE = 0.96  # of the size at which the card's back would just cover the lid
TRAY_ART_SCALE = 0.9

INSTRUCTIONS = Message(
    "Print on card. First score the four folds, each from a mark to the mark opposite. Then cut along the outline, "
    "fold with the print outside, and glue the four tabs inside the walls."
)


class Half(NamedTuple):
    """The lid or the tray. Its floor reaches from (-x, -y) to (x, y)."""

    is_lid: bool
    x: float
    y: float
    wall: float  # the height of its walls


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
    for class_set, half in itertools.product(class_sets.list_sets(deck.settings), _measure_halves(deck, frame)):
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
    for class_set, half in itertools.product(class_sets.list_sets(deck.settings), _measure_halves(deck, frame)):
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
    _measure_halves(deck, PageFrame(deck))


def _measure_halves(deck: Deck, frame: PageFrame) -> tuple[Half, Half]:
    """Return the lid and the tray. Raise if the tray does not fit on the paper; the lid is made shallower to fit."""
    settings = deck.settings
    x = (settings.card.width + CARD_CLEARANCE) / 2
    y = (settings.card.height + CARD_CLEARANCE) / 2
    depth = max(LEAST_DEPTH, len(deck.kept) * settings.thickness + HEADROOM)

    # The net must still fit once it is stretched for a printer that prints short.
    stretch_x, stretch_y = (max(per_cent / 100, 1) for per_cent in settings.front_scale)
    room_x = (frame.width - 2 * max(settings.printer_margin, LEAST_PAGE_MARGIN)) / stretch_x
    room_y = (frame.body_height - INSTRUCTIONS_HEIGHT) / stretch_y
    deepest = min(room_x / 2 - x, room_y / 2 - y) - MARK_GAP - MARK_LENGTH / 2
    if depth > deepest:
        raise RondelleError(
            "A box for {cards} cards of {diameter:g} mm does not fit on the paper.",
            "Leave out the box, or choose a larger paper such as A3.",
            cards=len(deck.kept),
            diameter=settings.diameter,
        )

    overhang = LID_CLEARANCE / 2 + settings.thickness
    lid = Half(is_lid=True, x=x + overhang, y=y + overhang, wall=min(depth, deepest - overhang, DEEPEST_LID))
    tray = Half(is_lid=False, x=x, y=y, wall=depth)
    return lid, tray


def _middle_on_page(frame: PageFrame) -> complex:
    """Return the middle of the room below the instructions."""
    return complex(frame.width / 2, frame.top + (frame.body_height + INSTRUCTIONS_HEIGHT) / 2)


def _place_on_page(deck: Deck, frame: PageFrame, items: list[Item]) -> Group:
    """Return a half's items below the instructions, stretched as the sheets of cards are."""
    middle = _middle_on_page(frame)
    page_middle = complex(frame.width, frame.height) / 2
    return stretch_about(page_middle, [place_at(middle.real, middle.imag, items)], deck.settings.front_scale)


def _draw_art(deck: Deck, half: Half, class_set: ClassSet | None) -> list[Item]:
    """Return the four walls and the floor. Two of the lid's walls show the title, and the others the pattern."""
    style = style_for(deck, class_set)
    items: list[Item] = []
    # Each wall is drawn below the floor, and then turned into place.
    for angle in (0, 90, 180, 270):
        is_top_or_bottom = angle in (0, 180)
        if is_top_or_bottom:
            length, distance = 2 * half.x, half.y
        else:
            length, distance = 2 * half.y, half.x
        if half.is_lid and is_top_or_bottom:
            decoration = _draw_label(deck, style, length, half.wall)
        else:
            decoration = [patterns.draw_band(style, length, half.wall)]
        # It reaches past the free edge, and onto the tabs or past the sides, so that no cut or fold shows white.
        background = rectangle(-length / 2 - BLEED, 0, length + 2 * BLEED, half.wall + BLEED)
        wall: list[Item] = [Shape(background, style.background), place_at(0, half.wall / 2, decoration)]
        items.append(place_at(0, 0, [place_at(0, distance, wall)], angle=angle))
    items.append(_draw_floor(deck, half, class_set))
    return items


def _draw_floor(deck: Deck, half: Half, class_set: ClassSet | None) -> Group:
    """Return the cards' back for the lid, or the pattern with the title for the tray."""
    if half.is_lid:
        card = deck.settings.card
        scale = max(2 * half.x / card.width, 2 * half.y / card.height) * LID_ART_SCALE
        art = place_at(0, 0, [backs.draw_back(deck, class_set, is_square=True)], scale)
    else:
        to_corner = abs(complex(half.x, half.y))
        art = backs.draw_pattern_with_title(deck, TRAY_ART_SCALE * half.x, to_corner, class_set)
    return Group((art,), clip=rectangle(-half.x, -half.y, 2 * half.x, 2 * half.y))


def _draw_label(deck: Deck, style: BackStyle, wall_length: float, wall_height: float) -> list[Item]:
    """Return the title on a label with round ends, about the middle of a wall."""
    text = PageText(deck)
    title = backs.title_of(deck)
    height = min(0.68 * wall_height, TALLEST_LABEL)
    title_width = text.measure(title, 0.6 * height, titles.WEIGHT)
    width = min(title_width + height, 0.86 * wall_length)
    room = width - 0.7 * height
    label = Shape(rounded_rectangle(-width / 2, -height / 2, width, height, height / 2), style.label_colour)
    return [label, *titles.draw_in_band(text, title, 0, 0.85 * height, lambda y: room, style.accent)]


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
        bottom += arc(x + wall, min(LARGEST_NOTCH_RADIUS, NOTCH_SHARE_OF_WALL * wall), -90, -180, "L")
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

    def mark(end_of_fold: complex, outwards: complex) -> Curve:
        return polyline(end_of_fold + outwards * MARK_GAP, end_of_fold + outwards * (MARK_GAP + MARK_LENGTH))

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
