"""Lay out the leaflet's pages on one side of a sheet, so that one slit and a few folds make a booklet of them."""

from rondelle.base.colours import WHITE
from rondelle.base.geometry import Box, Placement, polyline, rectangle
from rondelle.deck.model import Deck
from rondelle.export.drawing import INK, SPOT_ON_SCREEN, Group, Item, Page, Shape, place_at
from rondelle.export.greyscale import apply_ink
from rondelle.export.pages import class_sets
from rondelle.export.pages.leaflet import booklet, folding
from rondelle.export.pages.leaflet.plan import make_plan
from rondelle.export.pages.leaflet.size import COLUMNS, INSTRUCTIONS_HEIGHT, MARK_GAP, MARK_LENGTH, ROWS, Size
from rondelle.export.pages.page_frame import paper_size

# The pages' numbers, as the sheet lies with its long side across. Those of the upper row stand on their heads.
UPPER_ROW = (5, 4, 3, 2)
LOWER_ROW = (6, 7, 8, 1)

# In mm:
OVERLAP = 0.05  # of neighbouring pages, so that no seam shows between two colours
MARK_LINE = 0.3
CUT_HALO = 0.4


def draw_pages(deck: Deck) -> list[Page]:
    """Return the sheet, once for each class set, since each has a box of its own."""
    plan = make_plan(deck)
    size = plan.size
    left, top, room_across, room_down = size.printable
    instructions = folding.draw(deck, Box(left, top, room_across, INSTRUCTIONS_HEIGHT))
    middle = complex(left + room_across / 2, top + (room_down + INSTRUCTIONS_HEIGHT) / 2)

    width, height = paper_size(deck)
    onto_paper = Placement(0, height, angle=-90) if height > width else Placement()
    pages = []
    for class_set in class_sets.list_sets(deck.settings):
        imposed = _impose(size, booklet.draw_with_bleed(deck, plan, class_set))
        leaflet = place_at(middle.real, middle.imag, [*imposed, *_draw_guides(deck, size)])
        pages.append(Page(width, height, apply_ink(deck.settings, [Group((*instructions, leaflet), onto_paper)])))
    return pages


def _impose(size: Size, pages: list[list[Item]]) -> list[Item]:
    """Return the pages in their two rows, about the origin. Each keeps its bleed only where it lies at the cut."""
    rows: list[Item] = []
    for numbers, angle in ((UPPER_ROW[::-1], 180), (LOWER_ROW, 0)):
        row: list[Item] = []
        for column, number in enumerate(numbers):
            past_left = size.bleed if column == 0 else OVERLAP
            past_right = size.bleed if column == COLUMNS - 1 else OVERLAP
            width, height = past_left + size.width + past_right, OVERLAP + size.height + size.bleed
            place = Placement((column - COLUMNS / 2) * size.width, 0)
            row.append(Group(tuple(pages[number - 1]), place, clip=rectangle(-past_left, -OVERLAP, width, height)))
        rows.append(place_at(0, 0, row, angle=angle))
    return rows


def _draw_guides(deck: Deck, size: Size) -> list[Item]:
    """Return the cut, the slit, and a mark beyond each end of each fold, where it leaves no trace on the pages."""
    x, y = COLUMNS * size.width / 2, ROWS * size.height / 2
    gap = size.bleed + MARK_GAP
    ends: list[tuple[complex, complex]] = [(-x, -1), (x, 1)]  # of the folds, each with the way outwards
    for fold in (-size.width, 0, size.width):
        ends += [(complex(fold, -y), -1j), (complex(fold, y), 1j)]
    marks: list[tuple] = []
    for end, outwards in ends:
        marks += polyline(end + outwards * gap, end + outwards * (gap + MARK_LENGTH))

    path = rectangle(-x, -y, 2 * x, 2 * y) + polyline(-size.width, size.width)
    if deck.settings.cut == "spot":
        cut = [Shape(path, stroke=SPOT_ON_SCREEN, spot=deck.settings.spot_name)]
    else:  # a dark line on a wider white one shows on any colour
        cut = [Shape(path, stroke=WHITE, width=CUT_HALO), Shape(path, stroke=INK)]
    return [*cut, Shape(tuple(marks), stroke=INK, width=MARK_LINE)]
