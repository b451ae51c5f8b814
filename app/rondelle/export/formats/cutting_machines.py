"""Sheets and cut files for a cutting machine."""

from collections.abc import Iterator, Sequence

import numpy as np

from rondelle.base import units
from rondelle.base.geometry import Curve, flattened, moved
from rondelle.base.messages import Message, Wording, together
from rondelle.base.progress import Progress
from rondelle.deck.model import Deck
from rondelle.export.drawing import Page, Shape
from rondelle.export.formats import dxf, images, svg
from rondelle.export.pages import box
from rondelle.export.sheets import imposition
from rondelle.export.sheets.sheet_grid import APART, Sheet, shares_cuts, sheet_for

CUT, SCORE = "#ff0000", "#0000ff"
Files = Iterator[tuple[str, bytes]]


def files(deck: Deck, progress: Progress) -> Files:
    yield from _sheets(deck, progress)
    if "box" in deck.settings.extras:
        yield from _boxes(deck, progress)
    yield "sizes.txt", f"{Wording(deck.settings.language).say(sizes(deck))}\n".encode()


def sizes(deck: Deck) -> Message:
    """A cutter's program trims a PNG to what is drawn on it, and forgets its size."""
    sheet, by_width = _sheet_of(deck), dict[float, list[str]]()
    boxes = []
    outline = deck.settings.card.outline(imposition.bleed_on(deck.settings, sheet))
    for number, batch in enumerate(imposition.batches(deck, sheet), 1):
        across = [
            point.real for slot in sheet.slots[: len(batch.cards)] for point in flattened(moved(outline, slot))[0]
        ]
        width = float(np.ptp(across)) * deck.settings.front_scale[0] / 100
        by_width.setdefault(round(width, 2), []).append(f"sheet-{number:02}.png")
    for net in box.nets(deck) if "box" in deck.settings.extras else ():
        width = float(np.ptp([point.real for point in flattened(net.cut)[0]])) * deck.settings.front_scale[0] / 100
        boxes.append(([f"{net.name}.png"], width))
    widths = (
        Message(
            "{files}: {mm:.1f} mm ({inches:.3f} in)",
            files=f"{names[0]} … {names[-1]}" if len(names) > 2 and deck.settings.sets == 1 else ", ".join(names),
            mm=width,
            inches=width / units.INCH,
        )
        for names, width in (*((names, width) for width, names in by_width.items()), *boxes)
    )
    return together(
        Message(
            "After uploading, set each picture to this width, from the edge of its first card to that of its last:"
        ),
        *widths,
        Message(
            "If your program keeps the clear margin, it is {mm:.1f} mm ({inches:.3f} in) wide.",
            mm=sheet.width,
            inches=sheet.width / units.INCH,
        ),
        between="\n",
    )


def _sheet_of(deck: Deck) -> Sheet:
    """The cards lie as in the PDF, but no bleed reaches its neighbour's, or a cutter would trace the two as one."""
    sheet = sheet_for(deck.settings)
    return (
        sheet
        if shares_cuts(deck.settings) or len(sheet.slots) == 1
        else sheet._replace(room=max(sheet.room - APART / 2, 0))
    )


def _sheets(deck: Deck, progress: Progress) -> Files:
    """For each sheet: its art on nothing, and its cuts as SVG and DXF, all the size of the paper."""
    settings, sheet = deck.settings, _sheet_of(deck)
    batches = imposition.batches(deck, sheet)
    if designs := imposition.back_designs(deck):
        behind = (
            imposition.backs_behind(settings, sheet, sheet.slots[: len(b.cards)], designs[b.class_set]) for b in batches
        )
        pages = [imposition.page(settings, sheet, [group]) for group in behind]
        for number, image in enumerate(images.pngs(deck, pages, progress), 1):
            yield f"sheet-{number:02}-backs.png", image
    pages = [imposition.page(settings, sheet, imposition.front_items(deck, sheet, batch)) for batch in batches]
    for number, (batch, image) in enumerate(zip(batches, images.pngs(deck, pages, progress)), 1):
        slots, size = sheet.slots[: len(batch.cards)], (sheet.width, sheet.height)
        outlines = [moved(settings.card.outline(), slot) for slot in slots]
        circles = [(slot.centre, settings.diameter / 2) for slot in slots if settings.shape == "circle"]
        yield f"sheet-{number:02}.png", image
        yield f"sheet-{number:02}-cut.svg", _svg(size, outlines, CUT, f"Cuts of sheet {number}")
        yield f"sheet-{number:02}-cut.dxf", dxf.drawing(size, [] if circles else outlines, circles)


def _boxes(deck: Deck, progress: Progress) -> Files:
    nets = box.nets(deck)
    for net, image in zip(nets, images.pngs(deck, [net.art for net in nets], progress)):
        yield f"{net.name}.png", image
        for kind, path, colour in (("cut", net.cut, CUT), ("score", net.score, SCORE)):
            yield f"{net.name}-{kind}.svg", _svg(net.art[:2], [path], colour, f"{net.name}-{kind}")
            yield f"{net.name}-{kind}.dxf", dxf.drawing(net.art[:2], [path])


def _svg(size: tuple[float, float], paths: Sequence[Curve], colour: str, title: str) -> bytes:
    return svg.paint(Page(*size, tuple(Shape(path, stroke=colour, width=0.1) for path in paths)), title)
