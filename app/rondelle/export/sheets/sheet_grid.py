"""Where the cards go on a sheet."""

import math
from typing import NamedTuple

from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box, CardShape, Placement
from rondelle.base.messages import Hint, Message
from rondelle.deck.settings.options import SHAPES, Settings

LEAST_SPACING = 2.0
APART = 1.5  # between two cards' bleeds, for a cutter to see two shapes
ROOMY_BLEEDS = (3.0, 2.5, 2.0, 1.5)
FOLD_ROOM = 2.0  # on each side of the fold
SAME_DIAMETER = 0.05
_EXACT = 1e-6


class Sheet(NamedTuple):
    width: float
    height: float
    printable: Box
    slots: tuple[Placement, ...]
    room: float  # how far ink may reach past a cut without meeting a neighbour's
    fold: str = ""  # "x" or "y": the axis along which backs mirror fronts on the same page


def sheet_for(settings: Settings) -> Sheet:
    paper, card = settings.paper, settings.card
    folding = settings.back != "none" and settings.duplex == "fold"
    own = paper.labels or paper.card
    if own and (abs(own.diameter - card.diameter) > SAME_DIAMETER or card.name != getattr(own, "shape", "circle")):
        raise RondelleError(
            "{paper} takes cards of one shape and size: {shape}, {diameter:.1f} mm.",
            "Leave shape and size to the template, or choose another paper.",
            paper=Message(paper.title),
            shape=Message(SHAPES.labels[getattr(own, "shape", "circle")]),
            diameter=own.diameter,
        )
    if folding and (own or not paper.size):
        raise RondelleError(
            "Fold-over backs need plain paper, not “{paper}”.",
            "Choose another way to print two sides{how}.",
            paper=Message(paper.title),
            how=Hint("duplex"),
        )
    if not paper.size:
        return _one_card(settings)
    width, height = paper.size
    margin = settings.printer_margin
    printable = Box(margin, margin, width - 2 * margin, height - 2 * margin)
    if grid := paper.labels:
        radius = grid.diameter / 2
        slots = tuple(
            Placement(grid.left + radius + column * grid.pitch_x, grid.top + radius + row * grid.pitch_y)
            for row in range(grid.rows)
            for column in range(grid.columns)
        )
        pitches = [pitch for pitch, count in ((grid.pitch_x, grid.columns), (grid.pitch_y, grid.rows)) if count > 1]
        return Sheet(width, height, printable, slots, min(pitches, default=width) / 2 - radius)
    if paper.area:
        across, down = min(paper.area.width, printable.width), min(paper.area.height, printable.height)
        printable = Box((width - across) / 2, (height - down) / 2, across, down)
    # Stretched for a printer that prints short, all must still lie on the page.
    across, down = (side / max(scale / 100, 1) for side, scale in zip(printable[2:], settings.front_scale))
    if (across, down) != printable[2:]:
        printable = Box((width - across) / 2, (height - down) / 2, across, down)
    areas = {"": printable}
    if folding:
        areas = {
            "x": printable._replace(width=printable.width / 2 - FOLD_ROOM),
            "y": printable._replace(height=printable.height / 2 - FOLD_ROOM),
        }
    sheets = [Sheet(width, height, printable, *_roomiest(settings, area), fold) for fold, area in areas.items()]
    if (best := max(sheets, key=lambda sheet: len(sheet.slots))).slots:
        return best
    past = 2 * settings.bleed
    largest = max(min(min(a[2:]) - past, (max(a[2:]) - past) * card.width / card.height) for a in areas.values())
    raise RondelleError(
        "A card of {diameter:g} mm does not fit on {paper}.",
        "The largest that fits is {largest:g} mm; or choose a larger paper.",
        diameter=card.diameter,
        paper=Message(paper.title),
        largest=max(math.floor(largest * 10) / 10, 0),
    )


def _one_card(settings: Settings) -> Sheet:
    past = settings.bleed
    if not settings.paper.card and settings.cut in ("marks", "guide"):
        past += 5 if settings.cut == "marks" else 1
    width, height = settings.card.width + 2 * past, settings.card.height + 2 * past
    return Sheet(width, height, Box(0, 0, width, height), (Placement(width / 2, height / 2),), settings.bleed)


def shares_cuts(settings: Settings) -> bool:
    return settings.share_cuts and settings.shape != "circle" and not settings.paper.area


def _least_room(settings: Settings) -> tuple[float, float]:
    """Around the outermost cards, and between neighbours."""
    edge = max(settings.bleed, {"guide": 0.7, "line": 0.1, "spot": 0.1}.get(settings.cut, 0.0))
    return edge, 0.0 if shares_cuts(settings) else max(
        LEAST_SPACING, 2 * settings.bleed + APART * bool(settings.paper.area)
    )


def _roomiest(settings: Settings, area: Box) -> tuple[tuple[Placement, ...], float]:
    """The most cards, as far apart as they can be without losing one."""
    edge, spacing = _least_room(settings)
    tightest = max(
        _most(settings.card, area, edge, spacing),
        _most(settings.card, area, settings.bleed, spacing),
        key=len,
    )
    for room in () if shares_cuts(settings) else ROOMY_BLEEDS:
        if 2 * room > spacing and len(slots := _most(settings.card, area, room, 2 * room)) == len(tightest):
            return slots, room
    return tightest, spacing / 2


def _most(card: CardShape, area: Box, edge: float, spacing: float) -> tuple[Placement, ...]:
    """Grid or staggered, upright or sideways; the first of these that is as good as any."""
    options = []
    for sideways in (False, True):
        across, down = (area.height, area.width) if sideways else (area.width, area.height)
        span = complex(across - card.width - 2 * edge, down - card.height - 2 * edge)
        for kind, centres in enumerate(_arrangements(card, span, spacing)):
            options.append((-len(centres), kind > 0, sideways, kind, centres))
    if not options:
        return ()
    _, _, sideways, _, centres = min(options)
    points = [complex(centre.imag, centre.real) if sideways else centre for centre in centres]
    spread = complex(max(point.real for point in points), max(point.imag for point in points))
    corner = complex(area.left, area.top) + (complex(area.width, area.height) - spread) / 2
    angle = 90.0 if sideways and card.name in ("hexagon", "rectangle") else 0.0
    points = sorted((corner + point for point in points), key=lambda point: (round(point.imag, 3), point.real))
    return tuple(Placement(point.real, point.imag, 1.0, angle) for point in points)


def _arrangements(card: CardShape, span: complex, spacing: float) -> list[list[complex]]:
    """Rows of centres between 0 and `span`, with every second row shifted or not."""
    if min(span.real, span.imag) < -_EXACT:
        return []
    pitch = card.width + spacing
    count = int(span.real / pitch + _EXACT) + 1
    spare = max(0.0, span.real - (count - 1) * pitch)
    # Each is (cards in even rows, cards in odd rows, pitch, shift of odd rows).
    rows = [(count, count, pitch, 0.0)]
    if card.name in ("circle", "hexagon"):
        rows.append((count, count, pitch, min(spare, pitch / 2)))
        if count > 1:
            rows.append((count, count - 1, pitch, pitch / 2))
    if card.name == "circle" or (card.name == "hexagon" and spacing):
        for n in range(max(1, count - 1), count + 1):
            rows += [(n, odd, p, p / 2) for odd in (n, n - 1) if odd and (p := 2 * span.real / (n + odd - 1)) >= pitch]

    found = []
    for even, odd, step, shift in rows:
        if card.name == "circle":
            rise = max(math.sqrt(max(pitch**2 - shift**2, 0)), pitch / 2)
        elif card.name == "hexagon" and shift:
            rise = max(pitch - shift / 2, pitch / 2) / math.cos(math.pi / 6)
        else:
            rise = card.height + spacing
        lines = range(int(span.imag / rise + _EXACT) + 1)
        found.append(
            [complex(k * step + y % 2 * shift, y * rise) for y in lines for k in range(odd if y % 2 else even)]
        )
    return found
