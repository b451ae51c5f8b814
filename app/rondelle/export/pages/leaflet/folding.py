"""The steps from the sheet to the booklet, each with a diagram. They are printed outside the cut."""

from rondelle.base.colours import WHITE
from rondelle.base.geometry import Box, Curve, polygon, polyline, rectangle
from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.export.drawing import GREY, INK, Item, Shape, place_at
from rondelle.export.pages.leaflet import typography
from rondelle.export.pages.leaflet.typography import Paragraph
from rondelle.export.text import PageText

HEADING = Message("Leaflet: print on plain paper, one-sided, at actual size")
STEPS = (
    Message("Cut along the outline. Fold in half three times to crease the eight pages, and open out."),
    Message("Fold the short ends together, print outside. Cut the slit along its line, from the fold."),
    Message("Open out, and fold the long edges together, print outside. Push the ends in to make a cross."),
    Message("Fold the pages round into a booklet, with the cover in front. Press it flat."),
)

# In mm:
HEADING_SIZE = 3.2
HEADING_HEIGHT = 5.5
LARGEST_TYPE = 2.6
WIDEST_STEP = 72.0
DIAGRAM_WIDTH = 20.0  # each is drawn about the origin, and is up to 14 mm high
GAP = 2.0
THIN_LINE = 0.2
CUT_LINE = 0.55

DIAGRAM_SHARE = 0.29  # of a step's width
COVER_SHADE = "#c9c9c9"
INSIDE_SHADE = "#ececec"


def draw(deck: Deck, room: Box) -> list[Item]:
    """Return the heading, and below it the steps side by side."""
    text = PageText(deck)
    items = [text.draw_line(HEADING, room.left, room.top + HEADING_SIZE, HEADING_SIZE, "Black", room=room.width)]
    step_width = min(room.width / len(STEPS), WIDEST_STEP)
    diagram_width = DIAGRAM_SHARE * step_width
    top, height = room.top + HEADING_HEIGHT, room.height - HEADING_HEIGHT - GAP

    paragraphs = []
    for number, step in enumerate(STEPS, 1):
        paragraphs.append(Paragraph(text, f"{number}. {text.translate(step)}", step_width - diagram_width - 2 * GAP))
    sizes = typography.type_sizes(LARGEST_TYPE)
    size = next(each for each in sizes if all(paragraph.height(each) <= height for paragraph in paragraphs))

    diagrams = (_creased_sheet(), _slit(), _cross(), _booklet())
    for index, (diagram, paragraph) in enumerate(zip(diagrams, paragraphs)):
        left = room.left + index * step_width
        items.append(place_at(left + diagram_width / 2, top + height / 2, diagram, diagram_width / DIAGRAM_WIDTH))
        items += paragraph.draw(left + diagram_width + GAP, top + (height - paragraph.height(size)) / 2, size)
    return items


def _creased_sheet() -> list[Item]:
    creases = polyline(-9, 9) + sum((polyline(x - 5.5j, x + 5.5j) for x in (-4.5, 0, 4.5)), ())
    return [Shape(rectangle(4.5, 0, 4.5, 5.5), COVER_SHADE), _crease(creases), _cut(rectangle(-9, -5.5, 18, 11))]


def _slit() -> list[Item]:
    """Return the sheet folded in half, with the fold on the left, and the slit from there to its middle."""
    behind = _paper(polygon(-3 - 5.5j, 6.6 - 6.7j, 6.6 + 4.3j, -3 + 5.5j), INSIDE_SHADE)
    creases = polyline(1.5 - 5.5j, 1.5 + 5.5j) + polyline(1.5, 6)
    cover = Shape(rectangle(1.5, 0, 4.5, 5.5), COVER_SHADE)
    front = rectangle(-3, -5.5, 9, 11)
    return [
        behind,
        Shape(front, WHITE),
        cover,
        _paper(front, ""),
        _crease(creases),
        _cut(polyline(-3, 1.5)),
        _arrow(-8, -4),
    ]


def _cross() -> list[Item]:
    """Return the long strip, standing, as its slit opens between the two ends."""
    left, near, far, right = -3 - 3j, -0.6 - 0.8j, 0.6 - 5.2j, 3 - 3j
    walls = [(left, far, INSIDE_SHADE), (far, right, INSIDE_SHADE), (left - 4, left, WHITE)]
    walls += [(right, right + 4, COVER_SHADE), (left, near, WHITE), (near, right, WHITE)]
    shapes = [_paper(polygon(start, end, end + 6j, start + 6j), fill) for start, end, fill in walls]
    return [*shapes, _arrow(-10, -7.6), _arrow(10, 7.6)]


def _booklet() -> list[Item]:
    """Return the booklet, slightly open."""
    fore_edges = ((4.6 - 6.6j, WHITE), (4.9 - 5.5j, WHITE), (4.6 - 4.4j, WHITE), (3.6 - 3.2j, COVER_SHADE))
    return [_paper(polygon(-4 - 5j, edge, edge + 10j, -4 + 5j), fill) for edge, fill in fore_edges]


def _paper(path: Curve, fill: str) -> Shape:
    return Shape(path, fill, INK, THIN_LINE)


def _crease(path: Curve) -> Shape:
    return Shape(path, stroke=GREY, width=THIN_LINE)


def _cut(path: Curve) -> Shape:
    return Shape(path, stroke=INK, width=CUT_LINE)


def _arrow(tail: float, tip: float) -> Shape:
    """Return an arrow along the x axis."""
    neck = tip + (1.3 if tail > tip else -1.3)
    shaft, head = 0.2j, 0.9j
    return Shape(polygon(tail - shaft, neck - shaft, neck - head, tip, neck + head, neck + shaft, tail + shaft), INK)
