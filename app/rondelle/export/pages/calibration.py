"""A two-sided page that shows which back offset and back scale a printer needs."""

from rondelle.base import units
from rondelle.base.geometry import polyline
from rondelle.base.messages import Message, Option
from rondelle.deck.model import Deck
from rondelle.deck.settings.declaration import Section
from rondelle.deck.settings.options import SETTINGS
from rondelle.export.drawing import INK, Item, Page, Shape, at
from rondelle.export.pages.back_style import ACCENT
from rondelle.export.pages.leaflet import Leaflet
from rondelle.export.text import PageText

ARM = 50.0  # so that between opposite scales a millimetre is one per cent
RANGE = 8
SHRINKAGES = 96, 104  # per cent
STEPS = (
    Message(
        "Hold this side towards you, against a window or a lamp. The black lines of the other side show through. "
        "Read each scale where a line crosses it, to a quarter of a step."
    ),
    Message("Back offset: X = (A + B) / 2, and Y = (C + D) / 2. Back scale: X = 100 + B − A, and Y = 100 + D − C."),
    Message(
        "Enter them under “{section}”, or as {offset} X,Y and {scale} X,Y. "
        "This page itself is never corrected, so its numbers replace the old ones.",
        section=Message(Section.BACKS.value),
        offset=Option("back_offset"),
        scale=Option("back_scale"),
    ),
)
_STATIONS = {"A": (-ARM, 0.0), "B": (ARM, 0.0), "C": (0.0, -ARM), "D": (0.0, ARM)}


def pages(deck: Deck) -> list[Page]:
    leaflet = Leaflet(deck)
    text = leaflet.text
    middle = leaflet.width / 2, leaflet.height / 2
    size = min(3.8, leaflet.height / 75)
    lines = tuple(
        step
        for x, y in _STATIONS.values()
        for half in [12j if x else 12]
        for step in polyline(complex(x, y) - half, complex(x, y) + half)
    )
    words = Message(
        "Print this page and the next on the two sides of one sheet of thin paper, at actual size (100%), turning "
        "it as you will for the cards. Opposite lines should be {length:.0f} mm apart. Then read the other side.",
        length=2 * ARM,
    )
    front, _ = text.paragraph(words, leaflet.left, leaflet.top, size, leaflet.room)
    back, _ = text.paragraph(STEPS[0], leaflet.left, leaflet.top, size, leaflet.room)
    y = middle[1] + ARM + RANGE + 9
    for step in STEPS[1:]:
        more, y = text.paragraph(step, leaflet.left, y, size, leaflet.room)
        back += more
    front += _measure(leaflet, size)
    scales = [at(x, y, _scale(text, name, bool(x))) for name, (x, y) in _STATIONS.items()]
    return [
        leaflet.page(
            Message("Calibration: front"), [*front, at(*middle, [Shape(lines, stroke="#000000", width=0.35)])]
        ),
        leaflet.page(Message("Calibration: back"), [*back, at(*middle, scales)]),
    ]


def _measure(leaflet: Leaflet, size: float) -> list[Item]:
    """A ruler laid from each line ends on the scale at the per cent that makes the print true."""
    text, (low, high) = leaflet.text, SHRINKAGES
    length, name = (5 * units.INCH, "5 in") if leaflet.is_american else (120.0, "12 cm")
    if leaflet.room < 1.2 * length:
        length, name = 100.0, "10 cm"
    items: list[Item] = []
    for axis, along, start in (
        ("X", 1, complex((leaflet.width - length) / 2, leaflet.height / 2 + ARM + 16)),
        ("Y", 1j, complex(leaflet.left + 3, (leaflet.height - length) / 2)),
    ):
        ticks = [
            *polyline(start - 4j * along, start + 4j * along),
            *polyline(start, start + along * length * high / 100),
        ]
        for step in range(2 * low, 2 * high + 1):
            place = start + along * length * step / 200
            ticks += polyline(place, place - 1j * along * (4 if step % 4 == 0 else 2.5 if step % 2 == 0 else 1.5))
            if step % 8 == 0:
                x, y = (place.real, place.imag - 5) if axis == "X" else (place.real + 5, place.imag + 0.8)
                items.append(text.line(str(step // 2), x, y, 2.5, align="centre" if axis == "X" else "left"))
        items += [Shape(tuple(ticks), stroke=INK), text.line(axis, start.real + 2, start.imag - 2, 6, "Black", ACCENT)]
    words = Message(
        "Does your printer print thick card short? Print this page on that card too. Lay a ruler with its 0 on the "
        "line at X, and read the scale at its {length}; then the same from Y. Enter the two as “{label}”, or as "
        "{option} X,Y.",
        length=name,
        label=Message(SETTINGS["front_scale"].label),
        option=Option("front_scale"),
    )
    return [*items, *text.paragraph(words, leaflet.left, leaflet.height / 2 + ARM + 24, size, leaflet.room)[0]]


def _scale(text: PageText, name: str, level: bool) -> list[Item]:
    along, across = (1, 1j) if level else (1j, 1)
    ticks: list[tuple] = []
    items: list[Item] = []
    for n in range(-RANGE, RANGE + 1):
        ticks += polyline(n * along, n * along - across * (4 if n % 4 == 0 else 2.4))
        if n % 4 == 0:
            label = f"{n:+}".replace("-", "−") if n else "0"
            x, y = (n, 3.4) if level else (1.2, n + 0.9)
            items.append(text.line(label, x, y, 2.7, align="centre" if level else "left"))
    x, y = (0, -7) if level else (-9, 2)
    return [Shape(tuple(ticks), stroke=INK), *items, text.line(name, x, y, 6, "Black", ACCENT, "centre")]
