"""Sheets and cut files for a cutting machine."""

import io
from collections.abc import Iterator, Sequence

from rondelle.base.geometry import Curve, flattened, moved
from rondelle.base.progress import Progress
from rondelle.deck.model import Deck
from rondelle.export.drawing import Page, Shape
from rondelle.export.formats import images, svg
from rondelle.export.sheets import imposing
from rondelle.export.sheets.fitting import Sheet, sheet_for


def sheets(deck: Deck, progress: Progress) -> Iterator[tuple[str, bytes]]:
    """For each sheet: its art on nothing, and its cuts as SVG and DXF, all the size of the paper."""
    sheet = sheet_for(deck.settings)
    batches = imposing.batches(deck, sheet)
    pages = [imposing.page(deck.settings, sheet, imposing.front_items(deck, sheet, batch)) for batch in batches]
    if designs := imposing.back_designs(deck):
        behind = [
            imposing.backs_behind(deck.settings, sheet, sheet.slots[: len(batch.cards)], designs[batch.class_set])
            for batch in batches
        ]
        back_pages = [imposing.page(deck.settings, sheet, [group]) for group in behind]
        for number, image in enumerate(images.pngs(deck, back_pages, progress), 1):
            yield f"sheet-{number:02}-backs.png", image
    for number, (batch, image) in enumerate(zip(batches, images.pngs(deck, pages, progress)), 1):
        outlines = [moved(deck.settings.card.outline(), slot) for slot in sheet.slots[: len(batch.cards)]]
        cuts = Page(sheet.width, sheet.height, tuple(Shape(path, stroke="#ff0000", width=0.1) for path in outlines))
        yield f"sheet-{number:02}.png", image
        yield f"sheet-{number:02}-cut.svg", svg.paint(cuts, f"Cuts of sheet {number}")
        yield f"sheet-{number:02}-cut.dxf", _dxf(deck, sheet, outlines)


def _dxf(deck: Deck, sheet: Sheet, outlines: Sequence[Curve]) -> bytes:
    """In mm, from the paper's bottom left corner. Release 2000 is the oldest that states its units."""
    import ezdxf

    ezdxf.options.write_fixed_meta_data_for_testing = True  # no dates or random ids: same deck, same bytes
    drawing = ezdxf.new("R2000", units=ezdxf.units.MM)
    drawing.header["$LIMMAX"] = sheet.width, sheet.height
    space = drawing.modelspace()
    for slot, outline in zip(sheet.slots, outlines):
        if deck.settings.shape == "circle":
            space.add_circle((slot.x, sheet.height - slot.y), deck.settings.diameter / 2)
        else:
            space.add_lwpolyline([(p.real, sheet.height - p.imag) for p in flattened(outline, 8)[0]], close=True)
    file = io.StringIO()
    drawing.write(file)
    return file.getvalue().encode("ascii", "replace")
