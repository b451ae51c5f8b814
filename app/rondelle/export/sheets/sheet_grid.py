"""Work out where the cards go on a sheet of the deck's paper."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box, CardShape, Placement, ShapeName
from rondelle.base.messages import Hint, Message
from rondelle.deck import roles
from rondelle.deck.settings.options import SHAPES, Settings

# In mm:
LEAST_SPACING = 2.0  # between two cards' cuts
CUTTER_GAP = 1.5  # between two cards' bleeds, for a cutting machine to see two shapes
ROOMY_BLEEDS = (3.0, 2.5, 2.0, 1.5)  # room around each card, of which the most that costs no card is given
FOLD_ROOM = 2.0  # on each side of the fold
DIAMETER_TOLERANCE = 0.05
ROOM_FOR_CUT_LINE = {"guide": 0.7, "line": 0.1, "spot": 0.1}  # past the cut of the outermost cards
ROOM_AROUND_SINGLE_CARD = {"marks": 5, "guide": 1}
_EPSILON = 1e-6


class Sheet(NamedTuple):
    """A sheet of paper, with a slot for each card that it can hold."""

    width: float
    height: float
    printable: Box
    slots: tuple[Placement, ...]
    bleed_room: float  # how far ink may reach past a cut without meeting a neighbour's
    fold: str = ""  # "x" or "y": the axis along which backs mirror fronts on the same page

    @property
    def middle(self) -> complex:
        return complex(self.width, self.height) / 2


class _Rows(NamedTuple):
    """A way to fill rows with cards, in which every second row may be shifted."""

    in_even_rows: int
    in_odd_rows: int
    pitch: float  # from one centre in a row to the next
    shift: float  # of the odd rows


class _Arrangement(NamedTuple):
    """The centres of cards in rows, measured from the first."""

    centres: list[complex]
    is_sideways: bool  # the rows run down the page
    is_staggered: bool


def sheet_for(settings: Settings) -> Sheet:
    """Return the sheet that these settings give. Raise if the cards do not suit the paper."""
    _check_template(settings)
    if not settings.paper.size:
        return _single_card_page(settings)
    width, height = settings.paper.size
    margin = settings.printer_margin
    printable = Box(margin, margin, width - 2 * margin, height - 2 * margin)
    if settings.paper.labels:
        return _label_sheet(settings, width, height, printable)
    return _plain_sheet(settings, width, height, printable)


def shares_cuts(settings: Settings) -> bool:
    """Return whether neighbouring cards touch, so that one cut serves both."""
    return settings.share_cuts and settings.shape != "circle" and not settings.paper.area


def _is_folded(settings: Settings) -> bool:
    return roles.has_backs(settings) and settings.duplex == "fold"


def _check_template(settings: Settings) -> None:
    """Raise if the paper is made for cards of another shape or size, or cannot be folded as asked."""
    paper = settings.paper
    precut = paper.labels or paper.card
    if precut:
        shape: ShapeName = getattr(precut, "shape", "circle")  # labels are always round
        if abs(precut.diameter - settings.card.diameter) > DIAMETER_TOLERANCE or settings.card.name != shape:
            raise RondelleError(
                "{paper} takes cards of one shape and size: {shape}, {diameter:.1f} mm.",
                "Leave shape and size to the template, or choose another paper.",
                paper=Message(paper.title),
                shape=Message(SHAPES.labels[shape]),
                diameter=precut.diameter,
            )
    if _is_folded(settings) and (precut or not paper.size):
        raise RondelleError(
            "Fold-over backs need plain paper, not “{paper}”.",
            "Choose another way to print two sides{how}.",
            paper=Message(paper.title),
            how=Hint("duplex"),
        )


def _single_card_page(settings: Settings) -> Sheet:
    """Return a page that is just large enough for one card, its bleed and its marks."""
    border = settings.bleed
    if not settings.paper.card:  # a shop's page has the size that the shop asks for
        border += ROOM_AROUND_SINGLE_CARD.get(settings.cut, 0)
    width = settings.card.width + 2 * border
    height = settings.card.height + 2 * border
    return Sheet(width, height, Box(0, 0, width, height), (Placement(width / 2, height / 2),), settings.bleed)


def _label_sheet(settings: Settings, width: float, height: float, printable: Box) -> Sheet:
    """Return a sheet with a slot on each of its labels."""
    grid = settings.paper.labels
    assert grid
    radius = grid.diameter / 2
    slots = []
    for row in range(grid.rows):
        for column in range(grid.columns):
            slots.append(Placement(grid.left + radius + column * grid.pitch_x, grid.top + radius + row * grid.pitch_y))

    pitches = []
    if grid.columns > 1:
        pitches.append(grid.pitch_x)
    if grid.rows > 1:
        pitches.append(grid.pitch_y)
    bleed_room = min(pitches, default=width) / 2 - radius
    return Sheet(width, height, printable, tuple(slots), bleed_room)


def _plain_sheet(settings: Settings, width: float, height: float, printable: Box) -> Sheet:
    """Return a sheet with as many slots as fit. A folded one has them on whichever half holds more."""
    printable = _usable_part(settings, width, height, printable)
    area_for_fold = {"": printable}
    if _is_folded(settings):
        area_for_fold = {
            "x": printable._replace(width=printable.width / 2 - FOLD_ROOM),
            "y": printable._replace(height=printable.height / 2 - FOLD_ROOM),
        }

    sheets = []
    for fold, area in area_for_fold.items():
        slots, bleed_room = _fit_with_most_room(settings, area)
        sheets.append(Sheet(width, height, printable, slots, bleed_room, fold))
    best = max(sheets, key=lambda sheet: len(sheet.slots))
    if not best.slots:
        largest = max(_largest_diameter(settings, area) for area in area_for_fold.values())
        raise RondelleError(
            "A card of {diameter:g} mm does not fit on {paper}.",
            "The largest that fits is {largest:g} mm; or choose a larger paper.",
            diameter=settings.card.diameter,
            paper=Message(settings.paper.title),
            largest=max(math.floor(largest * 10) / 10, 0),
        )
    return best


def _usable_part(settings: Settings, width: float, height: float, printable: Box) -> Box:
    """Return the part of the printable box that a cutter reaches, and that still fits once the page is stretched."""

    def centred(across: float, down: float) -> Box:
        return Box((width - across) / 2, (height - down) / 2, across, down)

    cutter_area = settings.paper.area
    if cutter_area:
        printable = centred(min(cutter_area.width, printable.width), min(cutter_area.height, printable.height))
    stretch_x, stretch_y = (max(per_cent / 100, 1) for per_cent in settings.front_scale)
    if stretch_x > 1 or stretch_y > 1:
        printable = centred(printable.width / stretch_x, printable.height / stretch_y)
    return printable


def _largest_diameter(settings: Settings, area: Box) -> float:
    """Return the diameter of the largest card of this shape that fits in the area, upright or sideways."""
    short_side = min(area.width, area.height) - 2 * settings.bleed
    long_side = max(area.width, area.height) - 2 * settings.bleed
    return min(short_side, long_side * settings.card.width / settings.card.height)


def _least_spacing(settings: Settings) -> float:
    """Return the least distance between two cards' cuts."""
    if shares_cuts(settings):
        return 0.0
    spacing = 2 * settings.bleed
    if settings.paper.area:
        spacing += CUTTER_GAP
    return max(LEAST_SPACING, spacing)


def _fit_with_most_room(settings: Settings, area: Box) -> tuple[tuple[Placement, ...], float]:
    """Return the most slots that fit, as far apart as they can be without losing one; and their room for bleed."""
    spacing = _least_spacing(settings)
    # The outermost cut lines get their room only if that costs no card.
    edge_with_line = max(settings.bleed, ROOM_FOR_CUT_LINE.get(settings.cut, 0.0))
    with_line = _fit_slots(settings, area, edge_with_line, spacing)
    without_line = _fit_slots(settings, area, settings.bleed, spacing)
    tightest = max(with_line, without_line, key=len)

    if not shares_cuts(settings):
        for room in ROOMY_BLEEDS:
            if 2 * room <= spacing:
                break
            slots = _fit_slots(settings, area, room, 2 * room)
            if len(slots) == len(tightest):
                return slots, room
    return tightest, spacing / 2


def _fit_slots(settings: Settings, area: Box, edge: float, spacing: float) -> tuple[Placement, ...]:
    """Return the most slots that fit `edge` inside the area and `spacing` apart, centred, in reading order."""
    card = settings.card
    arrangements = list(_list_arrangements(card, area, edge, spacing))
    if settings.cut == "marks":  # cards that nest would cover each other's marks, and lie in the way of the knife
        arrangements = [each for each in arrangements if not each.is_staggered]
    if not arrangements:
        return ()
    # Of those that hold as many, a plain grid is easiest to cut. Among equals the first is taken, which is upright.
    best = max(arrangements, key=lambda each: (len(each.centres), not each.is_staggered))

    centres = best.centres
    if best.is_sideways:
        centres = [complex(centre.imag, centre.real) for centre in centres]
    extent = complex(max(centre.real for centre in centres), max(centre.imag for centre in centres))
    first = complex(area.left, area.top) + (complex(area.width, area.height) - extent) / 2
    on_page = sorted((first + centre for centre in centres), key=lambda point: (round(point.imag, 3), point.real))
    angle = 90.0 if best.is_sideways and card.name in ("hexagon", "rectangle") else 0.0
    return tuple(Placement(point.real, point.imag, 1.0, angle) for point in on_page)


def _list_arrangements(card: CardShape, area: Box, edge: float, spacing: float) -> Iterator[_Arrangement]:
    """Yield every arrangement worth trying, the upright ones first."""
    for is_sideways in (False, True):
        across, down = (area.height, area.width) if is_sideways else (area.width, area.height)
        # How far apart the outermost centres may be.
        span_x = across - card.width - 2 * edge
        span_y = down - card.height - 2 * edge
        if min(span_x, span_y) < -_EPSILON:
            continue
        for index, rows in enumerate(_list_rows(card, span_x, spacing)):
            centres = _centres_in(rows, _row_pitch(card, spacing, rows.shift), span_y)
            yield _Arrangement(centres, is_sideways, is_staggered=index > 0)


def _list_rows(card: CardShape, span: float, spacing: float) -> Iterator[_Rows]:
    """Yield the ways to fill rows whose outermost centres are at most `span` apart. The first is the plain grid."""
    pitch = card.width + spacing
    count = int(span / pitch + _EPSILON) + 1
    yield _Rows(count, count, pitch, shift=0.0)
    if card.name not in ("circle", "hexagon"):
        return

    # These shapes nest, so shifted rows can lie closer together.
    slack = max(0.0, span - (count - 1) * pitch)
    yield _Rows(count, count, pitch, shift=min(slack, pitch / 2))
    if count > 1:
        yield _Rows(count, count - 1, pitch, shift=pitch / 2)
    if card.name == "hexagon" and not spacing:  # those that share cuts must touch
        return

    # Spread over the whole span, a row lets the next sink deeper into its gaps.
    for in_even_rows in range(max(1, count - 1), count + 1):
        for in_odd_rows in (in_even_rows, in_even_rows - 1):
            if in_odd_rows == 0:
                continue
            spread_pitch = 2 * span / (in_even_rows + in_odd_rows - 1)
            if spread_pitch >= pitch:
                yield _Rows(in_even_rows, in_odd_rows, spread_pitch, shift=spread_pitch / 2)


def _row_pitch(card: CardShape, spacing: float, shift: float) -> float:
    """Return the least distance between two rows, of which one is shifted."""
    pitch = card.width + spacing
    if card.name == "circle":
        return max(math.sqrt(max(pitch**2 - shift**2, 0)), pitch / 2)
    if card.name == "hexagon" and shift:
        return max(pitch - shift / 2, pitch / 2) / math.cos(math.pi / 6)
    return card.height + spacing


def _centres_in(rows: _Rows, row_pitch: float, span: float) -> list[complex]:
    """Return the centres of the cards in as many such rows as fit within `span`."""
    centres = []
    for row in range(int(span / row_pitch + _EPSILON) + 1):
        count, shift = (rows.in_odd_rows, rows.shift) if row % 2 else (rows.in_even_rows, 0.0)
        centres += [complex(column * rows.pitch + shift, row * row_pitch) for column in range(count)]
    return centres
