"""A two-sided page that shows which back offset and back scale a printer needs."""

from rondelle.base.geometry import polyline
from rondelle.base.messages import Message, Option
from rondelle.deck.declaring import Section
from rondelle.deck.model import Deck
from rondelle.export.drawing import INK, Item, Page, Shape, at
from rondelle.export.pages.leaflet import ACCENT, Leaflet
from rondelle.export.text import Setter

ARM = 50.0  # so that between opposite scales a millimetre is one per cent
RANGE = 8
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
    scales = [at(x, y, _scale(text, name, bool(x))) for name, (x, y) in _STATIONS.items()]
    return [
        leaflet.page(
            Message("Calibration: front"), [*front, at(*middle, [Shape(lines, stroke="#000000", width=0.35)])]
        ),
        leaflet.page(Message("Calibration: back"), [*back, at(*middle, scales)]),
    ]


def _scale(text: Setter, name: str, level: bool) -> list[Item]:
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
