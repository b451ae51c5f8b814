"""The files for a cutting machine: a PNG of each sheet to print, and its cuts as SVG and DXF."""

from collections.abc import Iterator, Sequence

from rondelle.base import units
from rondelle.base.geometry import Curve, flatten_curve, transform_curve
from rondelle.base.messages import Message, Wording, join_messages
from rondelle.base.progress import Progress
from rondelle.deck import roles
from rondelle.deck.model import Deck
from rondelle.export.drawing import Page, Shape
from rondelle.export.formats import dxf, images, svg
from rondelle.export.sheets import box, credits, imposition
from rondelle.export.sheets.imposition import Batch
from rondelle.export.sheets.sheet_grid import CUTTER_GAP, Sheet, shares_cuts, sheet_for

CUT_COLOUR = "#ff0000"
SCORE_COLOUR = "#0000ff"
LINE_WIDTH = 0.1  # mm

NamedContents = Iterator[tuple[str, bytes]]


def make_files(deck: Deck, progress: Progress) -> NamedContents:
    """Yield the name and the content of each file. All the drawings have the size of the paper."""
    sheet = _sheet_with_gaps(deck)
    # A sheet has no footer, since the machine would cut around its letters.
    missing = credits.list_missing(deck, extras=["box"])
    batches = imposition.add_credits(deck, imposition.make_batches(deck, sheet), missing)
    yield from _make_back_files(deck, sheet, batches, progress)
    yield from _make_front_files(deck, sheet, batches, progress)
    if "box" in deck.settings.extras:
        yield from _make_box_files(deck, progress)
    sizes = Wording(deck.settings.language).say(describe_sizes(deck))
    yield "sizes.txt", f"{sizes}\n".encode()


def describe_sizes(deck: Deck) -> Message:
    """Return the width to give each PNG, since a cutter's program trims it to what is drawn and forgets its size."""
    sheet = _sheet_with_gaps(deck)
    batches = imposition.make_batches(deck, sheet)
    lines = [
        Message("After uploading, set each picture to this width, from the edge of its first card to that of its last:")
    ]
    lines += _describe_sheets(deck, sheet, batches, "", imposition.bleed_on(deck.settings, sheet))
    if roles.has_backs(deck.settings):
        stretch = deck.settings.back_scale[0] / 100
        lines += _describe_sheets(deck, sheet, batches, "-backs", imposition.reach_on(deck.settings, sheet), stretch)
    if "box" in deck.settings.extras:
        for net in box.draw_nets(deck):
            lines.append(_describe_width(f"{net.name}.png", _printed_width(deck, [net.cut])))
    lines.append(
        Message(
            "If your program keeps the clear margin, it is {mm:.1f} mm ({inches:.3f} in) wide.",
            mm=sheet.width,
            inches=sheet.width / units.INCH,
        )
    )
    return join_messages(*lines, between="\n")


def _describe_sheets(
    deck: Deck, sheet: Sheet, batches: list[Batch], ending: str, past_cut: float, stretch: float = 1.0
) -> Iterator[Message]:
    """Yield the widths of one side of the sheets, on which colour reaches so far past the cuts."""
    outline = deck.settings.card.outline(past_cut)
    names_by_width: dict[float, list[str]] = {}
    for number, batch in enumerate(batches, 1):
        width = stretch * _printed_width(deck, [transform_curve(outline, slot) for slot in batch.slots_on(sheet)])
        names_by_width.setdefault(round(width, 2), []).append(f"sheet-{number:02}{ending}.png")
    for width, names in names_by_width.items():
        is_long_run = len(names) > 2 and deck.settings.sets == 1
        yield _describe_width(f"{names[0]} … {names[-1]}" if is_long_run else ", ".join(names), width)


def _describe_width(files: str, width: float) -> Message:
    return Message("{files}: {mm:.1f} mm ({inches:.3f} in)", files=files, mm=width, inches=width / units.INCH)


def _printed_width(deck: Deck, outlines: Sequence[Curve]) -> float:
    """Return how wide these outlines are together, once the front scale has stretched them."""
    xs = [point.real for outline in outlines for point in flatten_curve(outline)[0]]
    per_cent, _ = deck.settings.front_scale
    return float(max(xs) - min(xs)) * per_cent / 100


def _sheet_with_gaps(deck: Deck) -> Sheet:
    """Return the PDF's sheet with less room for bleed, since a cutter would trace two cards that touch as one."""
    sheet = sheet_for(deck.settings)
    if shares_cuts(deck.settings) or len(sheet.slots) == 1:
        return sheet
    return sheet._replace(bleed_room=max(sheet.bleed_room - CUTTER_GAP / 2, 0))


def _make_back_files(deck: Deck, sheet: Sheet, batches: list[Batch], progress: Progress) -> NamedContents:
    """Yield a PNG of each sheet's backs, if the deck has any."""
    if not roles.has_backs(deck.settings):
        return
    pages = []
    for batch, behind in zip(batches, imposition.draw_behind(deck, batches)):
        placed_backs = imposition.place_backs_behind(deck.settings, sheet, batch.slots_on(sheet), behind)
        pages.append(imposition.make_page(deck.settings, sheet, [placed_backs]))
    for number, png in enumerate(images.render_pngs(deck, pages, progress), 1):
        yield f"sheet-{number:02}-backs.png", png


def _make_front_files(deck: Deck, sheet: Sheet, batches: list[Batch], progress: Progress) -> NamedContents:
    """Yield a PNG of each sheet's fronts, transparent between the cards, and its cuts."""
    settings = deck.settings
    size = (sheet.width, sheet.height)
    pages = [imposition.make_page(settings, sheet, imposition.draw_fronts(deck, sheet, batch)) for batch in batches]
    pngs = images.render_pngs(deck, pages, progress)
    for number, (batch, png) in enumerate(zip(batches, pngs), 1):
        slots = batch.slots_on(sheet)
        outlines = [transform_curve(settings.card.outline(), slot) for slot in slots]
        if settings.shape == "circle":  # which DXF can hold exactly
            cuts = dxf.encode(size, circles=[(slot.centre, settings.diameter / 2) for slot in slots])
        else:
            cuts = dxf.encode(size, outlines)
        yield f"sheet-{number:02}.png", png
        yield f"sheet-{number:02}-cut.svg", _paint_lines(size, outlines, CUT_COLOUR, f"Cuts of sheet {number}")
        yield f"sheet-{number:02}-cut.dxf", cuts


def _make_box_files(deck: Deck, progress: Progress) -> NamedContents:
    """Yield a PNG of each half of the box, its cut and its folds."""
    nets = box.draw_nets(deck)
    pngs = images.render_pngs(deck, [net.art for net in nets], progress)
    for net, png in zip(nets, pngs):
        size = (net.art.width, net.art.height)
        yield f"{net.name}.png", png
        for kind, path, colour in (("cut", net.cut, CUT_COLOUR), ("score", net.score, SCORE_COLOUR)):
            name = f"{net.name}-{kind}"
            yield f"{name}.svg", _paint_lines(size, [path], colour, name)
            yield f"{name}.dxf", dxf.encode(size, [path])


def _paint_lines(size: tuple[float, float], paths: Sequence[Curve], colour: str, title: str) -> bytes:
    """Return an SVG of this size that holds only these lines."""
    lines = tuple(Shape(path, stroke=colour, width=LINE_WIDTH) for path in paths)
    return svg.paint(Page(*size, lines), title)
