"""A two-sided page that shows which back offset, back scale and front scale a printer needs.

The front has four lines around the middle of the page, and the back has a scale behind each. Held against the light,
each line crosses its scale at the printer's error.
"""

from rondelle.base import units
from rondelle.base.geometry import polyline
from rondelle.base.messages import Message, Option
from rondelle.deck.model import Deck
from rondelle.deck.settings.declaration import Section
from rondelle.deck.settings.options import SETTINGS
from rondelle.export.drawing import INK, Item, Page, Shape, place_at
from rondelle.export.pages.back_style import DEFAULT_ACCENT
from rondelle.export.pages.page_frame import PageFrame
from rondelle.export.text import PageText

# In mm:
SCALE_DISTANCE = 50.0  # from the middle, so that between opposite scales a millimetre is one per cent
SCALE_RANGE = 8  # each way
HALF_LINE = 12
LETTER_SIZE = 6

LEAST_PER_CENT = 96  # on the scales that measure the front
MOST_PER_CENT = 104

HOW_TO_READ = Message(
    "Hold this side towards you, against a window or a lamp. The black lines of the other side show through. "
    "Read each scale where a line crosses it, to a quarter of a step."
)
FORMULAS = Message(
    "Back offset: X = (A + B) / 2, and Y = (C + D) / 2. Back scale: X = 100 + B − A, and Y = 100 + D − C."
)
HOW_TO_ENTER = Message(
    "Enter them under “{section}”, or as {offset} X,Y and {scale} X,Y. "
    "This page itself is never corrected, so its numbers replace the old ones.",
    section=Message(Section.BACKS.value),
    offset=Option("back_offset"),
    scale=Option("back_scale"),
)
_SCALE_PLACES = {
    "A": (-SCALE_DISTANCE, 0.0),
    "B": (SCALE_DISTANCE, 0.0),
    "C": (0.0, -SCALE_DISTANCE),
    "D": (0.0, SCALE_DISTANCE),
}


def draw_pages(deck: Deck) -> list[Page]:
    """Return the front and the back."""
    frame = PageFrame(deck)
    type_size = min(3.8, frame.height / 75)
    return [_draw_front(frame, type_size), _draw_back(frame, type_size)]


def _draw_front(frame: PageFrame, type_size: float) -> Page:
    """Return the side with the four lines, and with the scales that measure this side itself."""
    instructions = Message(
        "Print this page and the next on the two sides of one sheet of thin paper, at actual size (100%), turning "
        "it as you will for the cards. Opposite lines should be {length:.0f} mm apart. Then read the other side.",
        length=2 * SCALE_DISTANCE,
    )
    items, _ = frame.text.draw_paragraph(instructions, frame.left, frame.top, type_size, frame.body_width)
    items += _draw_front_scales(frame, type_size)

    path: list[tuple] = []
    for x, y in _SCALE_PLACES.values():
        half_line = HALF_LINE * 1j if y == 0 else HALF_LINE  # across its scale
        path += polyline(complex(x, y) - half_line, complex(x, y) + half_line)
    lines = Shape(tuple(path), stroke="#000000", width=0.35)
    items.append(place_at(frame.width / 2, frame.height / 2, [lines]))
    return frame.draw_page(Message("Calibration: front"), items)


def _draw_back(frame: PageFrame, type_size: float) -> Page:
    """Return the side with the four scales, between the instructions."""
    text = frame.text
    items, _ = text.draw_paragraph(HOW_TO_READ, frame.left, frame.top, type_size, frame.body_width)
    baseline = frame.height / 2 + SCALE_DISTANCE + SCALE_RANGE + 9
    for paragraph in (FORMULAS, HOW_TO_ENTER):
        lines, baseline = text.draw_paragraph(paragraph, frame.left, baseline, type_size, frame.body_width)
        items += lines

    scales = []
    for letter, (x, y) in _SCALE_PLACES.items():
        scales.append(place_at(x, y, _draw_offset_scale(text, letter, is_horizontal=y == 0)))
    items.append(place_at(frame.width / 2, frame.height / 2, scales))
    return frame.draw_page(Message("Calibration: back"), items)


def _draw_offset_scale(text: PageText, letter: str, is_horizontal: bool) -> list[Item]:
    """Return a millimetre scale about its zero, with its letter."""
    along, across = (1, 1j) if is_horizontal else (1j, 1)
    ticks: list[tuple] = []
    labels: list[Item] = []
    for offset in range(-SCALE_RANGE, SCALE_RANGE + 1):
        is_labelled = offset % 4 == 0
        tick_length = 4 if is_labelled else 2.4
        ticks += polyline(offset * along, offset * along - across * tick_length)
        if not is_labelled:
            continue
        label = f"{offset:+}".replace("-", "−") if offset else "0"
        if is_horizontal:
            labels.append(text.draw_line(label, offset, 3.4, 2.7, align="centre"))
        else:
            labels.append(text.draw_line(label, 1.2, offset + 0.9, 2.7))
    x, y = (0, -7) if is_horizontal else (-9, 2)
    labels.append(text.draw_line(letter, x, y, LETTER_SIZE, "Black", DEFAULT_ACCENT, "centre"))
    return [Shape(tuple(ticks), stroke=INK), *labels]


def _draw_front_scales(frame: PageFrame, type_size: float) -> list[Item]:
    """Return a per-cent scale across the page and one down it, with their instructions."""
    if frame.is_american:
        length, length_name = 5 * units.INCH, "5 in"
    else:
        length, length_name = 120.0, "12 cm"
    if frame.body_width < 1.2 * length:
        length, length_name = 100.0, "10 cm"

    below_lines = frame.height / 2 + SCALE_DISTANCE
    start_x = complex((frame.width - length) / 2, below_lines + 16)
    start_y = complex(frame.left + 3, (frame.height - length) / 2)
    instructions = Message(
        "Does your printer print thick card short? Print this page on that card too. Lay a ruler with its 0 on the "
        "line at X, and read the scale at its {length}; then the same from Y. Enter the two as “{label}”, or as "
        "{option} X,Y.",
        length=length_name,
        label=Message(SETTINGS["front_scale"].label),
        option=Option("front_scale"),
    )
    lines, _ = frame.text.draw_paragraph(instructions, frame.left, below_lines + 24, type_size, frame.body_width)
    return [
        *_draw_per_cent_scale(frame.text, "X", start_x, length),
        *_draw_per_cent_scale(frame.text, "Y", start_y, length),
        *lines,
    ]


def _draw_per_cent_scale(text: PageText, axis: str, start: complex, length: float) -> list[Item]:
    """Return a line with a scale at its far end.

    A real ruler laid from `start` reaches `length` at the per cent that makes the print true.
    """
    along = 1 if axis == "X" else 1j
    path = list(polyline(start - 4j * along, start + 4j * along))
    path += polyline(start, start + along * length * MOST_PER_CENT / 100)
    labels: list[Item] = []
    for half_per_cents in range(2 * LEAST_PER_CENT, 2 * MOST_PER_CENT + 1):
        per_cent = half_per_cents / 2
        point = start + along * length * per_cent / 100
        path += polyline(point, point - 1j * along * _tick_length(per_cent))
        if per_cent % 4:
            continue
        if axis == "X":
            labels.append(text.draw_line(f"{per_cent:g}", point.real, point.imag - 5, 2.5, align="centre"))
        else:
            labels.append(text.draw_line(f"{per_cent:g}", point.real + 5, point.imag + 0.8, 2.5))
    letter = text.draw_line(axis, start.real + 2, start.imag - 2, LETTER_SIZE, "Black", DEFAULT_ACCENT)
    return [*labels, Shape(tuple(path), stroke=INK), letter]


def _tick_length(per_cent: float) -> float:
    if per_cent % 2 == 0:
        return 4
    if per_cent % 1 == 0:
        return 2.5
    return 1.5
