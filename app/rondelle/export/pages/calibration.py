"""A two-sided page that shows which back offset and back scale a printer needs."""

from rondelle.base.geometry import polyline
from rondelle.deck.model import Deck
from rondelle.export import text
from rondelle.export.drawing import INK, Item, Page, Shape, at
from rondelle.export.pages.leaflet import ACCENT, Leaflet

ARM = 50.0  # so that between opposite scales a millimetre is one per cent
RANGE = 8
STEPS = (
    "Hold this side towards you, against a window or a lamp. The black lines of the other side show through. "
    "Read each scale where a line crosses it, to a quarter of a step.",
    "Back offset: X = (A + B) / 2, and Y = (C + D) / 2. Back scale: X = 100 + B − A, and Y = 100 + D − C.",
    "Enter them under Backs, or as --back-offset X,Y and --back-scale X,Y. "
    "This page itself is never corrected, so its numbers replace the old ones.",
)
_STATIONS = {"A": (-ARM, 0.0), "B": (ARM, 0.0), "C": (0.0, -ARM), "D": (0.0, ARM)}


def pages(deck: Deck) -> list[Page]:
    leaflet = Leaflet(deck)
    middle = leaflet.width / 2, leaflet.height / 2
    size = min(3.8, leaflet.height / 75)
    lines = tuple(
        step
        for x, y in _STATIONS.values()
        for half in [12j if x else 12]
        for step in polyline(complex(x, y) - half, complex(x, y) + half)
    )
    words = (
        "Print this page and the next on the two sides of one sheet of thin paper, at actual size (100%), turning "
        f"it as you will for the cards. Opposite lines should be {2 * ARM:.0f} mm apart. Then read the other side."
    )
    front, _ = text.paragraph(words, leaflet.left, leaflet.top, size, leaflet.room)
    back, _ = text.paragraph(STEPS[0], leaflet.left, leaflet.top, size, leaflet.room)
    y = middle[1] + ARM + RANGE + 9
    for step in STEPS[1:]:
        more, y = text.paragraph(step, leaflet.left, y, size, leaflet.room)
        back += more
    scales = [at(x, y, _scale(name, bool(x))) for name, (x, y) in _STATIONS.items()]
    return [
        leaflet.page("Calibration: front", [*front, at(*middle, [Shape(lines, stroke="#000000", width=0.35)])]),
        leaflet.page("Calibration: back", [*back, at(*middle, scales)]),
    ]


def _scale(name: str, level: bool) -> list[Item]:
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
