"""The outline of a drawing on paper that was photographed or scanned."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from rondelle.base import filters, masks
from rondelle.base.geometry import Box
from rondelle.symbols.pictures import images, keying
from rondelle.symbols.pictures.decode.raster import Decoded
from rondelle.symbols.pictures.drawings import ink, paper
from rondelle.symbols.pictures.drawings.paper import Sheet, odd
from rondelle.symbols.pictures.outlines import brushes, keyed
from rondelle.symbols.pictures.outlines.finish import Outline
from rondelle.symbols.silhouette import convex_hull
from rondelle.symbols.treatment import Treatment

LEAST_WINDOW = 0.5  # of each side of the picture: enough paper to measure its grain on
INKED_FROM = 60  # levels of 255 below white, once the drawing has been strengthened
WHITE_FROM = 0.985  # of the paper's typical brightness

# Parts that are not the drawing:
SPECK_BELOW = 0.008  # of the picture's longer side
SHEET_MARGIN = 0.07  # likewise: the holes of a pad and the thumb that holds it lie within this of the sheet's edge
STRAY_BELOW = 0.04  # of all the ink
NEAR_WITHIN = 0.06  # of the drawing's size

# As shares of the drawing's size:
SMALL_GAP = 0.008  # a child's outline is seldom quite closed, so a gap of twice this is always bridged
WIDE_GAPS = (0.022, 0.05)  # and of twice these, if they are at most `MOST_OPEN` of the outline
MOST_OPEN = 0.04
LONGEST_STUB = 0.02  # the side of a square of its area
THINNEST_BODY = 0.03
WHITE_MARGIN = 0.007
THINNEST_LINE = 0.007
JOINING_RADII = (0.03, 0.07, 0.15, 0.3)
NEARLY_ALL = 0.998  # of the joined shape; the rest is crumbs
JOINING_SIDE = 300  # pixels, at which separate parts are joined


class _Page(NamedTuple):
    """A part of a picture, and what has been drawn on it."""

    marks: ink.Marks
    inside: np.ndarray  # the mask of the sheet
    scale: float  # the whole picture's longer side, in the part's pixels


def outline(decoded: Decoded, sheet: Sheet, treatment: Treatment) -> Outline | None:
    """Return the drawing in one piece, on white and without the paper around it; or None if nothing would be left."""
    box = keyed.box_of_lassos(treatment) or keyed.box_of(sheet.inside)
    across = max(LEAST_WINDOW - box.width, 0) / 2
    down = max(LEAST_WINDOW - box.height, 0) / 2
    widened = Box(box.left - across, box.top - down, box.width + 2 * across, box.height + 2 * down)
    return keyed.key_out(decoded, widened, treatment, partial(_cut_out, sheet, treatment, decoded.image.size))


def find_drawings(page: Image.Image, sheet: Sheet, tolerance: float) -> np.ndarray:
    """Return the mask of all that is drawn on a whole RGB page, and of what that encloses."""
    read = _read_page(page, sheet, Box(0, 0, 1, 1), tolerance)
    drawn = _without_specks(read.marks.mask, read.scale)
    return _with_insides(_without_margin(drawn, read), round(read.scale))


def _cut_out(sheet: Sheet, treatment: Treatment, size: tuple[int, int], part: Image.Image, window: Box) -> Image.Image:
    """Return an RGB image, which shows this `window` of a picture of this `size`, as RGBA with only its drawing."""
    page = _read_page(part, sheet, window, treatment.tolerance)
    drawn = _without_specks(page.marks.mask, page.scale)
    lassos = brushes.draw_masks(replace(treatment, strokes=()), part, window, size)
    if lassos:
        drawn &= np.asarray(lassos.allowed) > images.HALF_OPAQUE
    else:
        drawn = _without_margin(drawn, page)
    if not drawn.any():
        return _on_white(page.marks.darkness, drawn)

    drawn = _without_strays(drawn, page.marks.darkness)
    extent = _extent(drawn)
    darkness = ink.strengthen(page.marks, drawn, THINNEST_LINE * extent)
    shape = masks.close_by_disc(_with_insides(drawn, extent), SMALL_GAP * extent)
    shape = _with_paper_along_lines(shape, darkness, extent)
    return _on_white(darkness, _in_one_piece(masks.fill_holes(shape)))


def _read_page(part: Image.Image, sheet: Sheet, window: Box, tolerance: float) -> _Page:
    """Even out the light on this window of a picture, and find the marks on it."""

    def enlarge(mask: np.ndarray) -> np.ndarray:
        small = Image.fromarray(mask.astype(np.uint8) * 255)
        return np.asarray(keying.stretch(small, window, part.size)) > images.HALF_OPAQUE

    scale = max(part.width / window.width, part.height / window.height)
    inside, blank = enlarge(sheet.inside), enlarge(sheet.blank)
    # The survey is too coarse for the edge of a hard shadow, so blank paper is measured again.
    softened = np.asarray(part.filter(ImageFilter.BoxBlur(2)))
    measured = paper.wipe_lines(softened, odd(paper.WIDEST_LINE * scale))
    guessed = np.asarray(keying.stretch(sheet.colours, window, part.size))
    light = np.where(enlarge(masks.erode(sheet.blank))[..., None], measured, guessed)

    levels = np.asarray(part, np.float32) / np.maximum(light, 1)
    if blank.any():  # a closing gives the paper's lightest grain, and not its mean
        levels /= WHITE_FROM * np.maximum(np.median(levels[blank][::7], 0), 0.8)
    darkness = (255 - 255 * levels).clip(0, 255).astype(np.uint8) * inside[..., None]
    return _Page(ink.find_marks(darkness, inside, inside & ~blank, scale, tolerance), inside, scale)


def _extent(mask: np.ndarray) -> int:
    """Return the longer side of the box around a mask that is not empty."""
    return 1 + int(max(np.ptp(np.flatnonzero(mask.any(axis))) for axis in (0, 1)))


def _without_specks(drawn: np.ndarray, scale: float) -> np.ndarray:
    """Return the marks without the tiny ones that lie alone. The crumbs of a crayon's stroke lie close together."""
    groups, _ = masks.label(filters.maximum_filter(drawn, odd(SPECK_BELOW * scale)))
    areas = np.bincount(groups[drawn], minlength=groups.max() + 1)
    return drawn & (areas > (SPECK_BELOW * scale) ** 2 / 2)[groups]


def _without_margin(drawn: np.ndarray, page: _Page) -> np.ndarray:
    """Return the marks without those that lie apart, and wholly along the edge of the sheet."""
    middle = filters.minimum_filter(np.pad(page.inside, 1), odd(2 * SHEET_MARGIN * page.scale))[1:-1, 1:-1]
    near_ink = filters.maximum_filter(drawn, odd(2 * SMALL_GAP * page.scale))
    kept = drawn & masks.parts_touching(near_ink, drawn & middle)
    return kept if kept.any() else drawn


def _without_strays(drawn: np.ndarray, darkness: np.ndarray) -> np.ndarray:
    """Return the marks without the slight ones that lie far from the drawing, and outside it."""
    near_ink = filters.maximum_filter(drawn, odd(NEAR_WITHIN * _extent(drawn)))
    groups, _ = masks.label(masks.fill_holes(near_ink))
    weights = np.bincount(groups[drawn], paper.brightest(darkness)[drawn], groups.max() + 1)
    return drawn & (weights >= min(STRAY_BELOW * weights.sum(), weights.max()))[groups]


def _with_insides(drawn: np.ndarray, extent: int) -> np.ndarray:
    """Return the marks with each space that they all but enclose. That under a raised arm is more open."""
    shape = keying.fill_outline(drawn, 1 + round(SMALL_GAP * extent))
    for gap in WIDE_GAPS:
        pockets, count = masks.label(keying.fill_outline(shape, 1 + round(gap * extent)) & ~shape)
        beside_the_outside = masks.dilate(~shape & (pockets == 0))
        beside_ink = masks.dilate(shape)
        openings = np.bincount(pockets[beside_the_outside], minlength=count + 1)
        walls = np.bincount(pockets[beside_ink], minlength=count + 1)
        is_enclosed = openings < MOST_OPEN * walls
        shape = shape | (is_enclosed[pockets] & (pockets > 0))
    return shape


def _with_paper_along_lines(shape: np.ndarray, darkness: np.ndarray, extent: int) -> np.ndarray:
    """Return the shape with a strip of paper along each lone line, for a dark card, and without faint stubs."""
    thin = shape & ~filters.maximum_filter(filters.grey_opening(shape, odd(THINNEST_BODY * extent)), 3)
    is_inked = paper.brightest(darkness) > INKED_FROM
    parts, count = masks.label(thin, diagonally=True)
    inked_areas = np.bincount(parts[is_inked], minlength=count + 1)
    lines = thin & (np.bincount(parts.ravel()) > (LONGEST_STUB * extent) ** 2)[parts]
    stubs = thin & ~lines & (inked_areas == 0)[parts]
    return (shape & ~stubs) | masks.dilate_by_disc(lines, max(WHITE_MARGIN * extent, 1))


def _in_one_piece(shape: np.ndarray) -> np.ndarray:
    """Return the shape with as much paper between its pieces as it takes to join them."""
    if masks.label(shape)[1] < 2:
        return shape
    step = max(1, _extent(shape) // JOINING_SIDE)
    shape = masks.close_by_disc(shape, 2 * step + 1)  # across gaps that the small copy would not show
    if masks.label(shape)[1] < 2:
        return shape
    small = filters.maximum_filter(shape, 2 * (step // 2) + 1)[::step, ::step]
    for radius in JOINING_RADII:
        closed = masks.close_by_disc(small, radius * _extent(small))
        if masks.label(closed)[1] == 1:
            break
    else:
        return shape | convex_hull(shape)
    # Only the paper between two pieces is wanted, and not that in the inlets of one.
    pieces, _ = masks.label(small)
    added, count = masks.label(closed & ~small)
    highest = np.zeros(count + 1, int)
    lowest = np.full(count + 1, pieces.max() + 1)
    np.maximum.at(highest, added, filters.maximum_filter(pieces, 3))
    np.minimum.at(lowest, added, filters.minimum_filter(np.where(small, pieces, pieces.max() + 1), 3))
    bridges = masks.dilate((lowest < highest)[added] & (added > 0), 2)
    enlarged = Image.fromarray(bridges.astype(np.uint8) * 255).resize(shape.shape[::-1], Image.Resampling.BICUBIC)
    joined = masks.fill_holes(shape | (np.asarray(enlarged) > images.HALF_OPAQUE))
    joined_pieces, _ = masks.label(joined)
    areas = np.bincount(joined_pieces[joined])
    if areas.max() > NEARLY_ALL * areas.sum():
        return joined_pieces == areas.argmax()
    return joined | convex_hull(joined)


def _on_white(darkness: np.ndarray, shape: np.ndarray) -> Image.Image:
    """Return the marks on white paper of this shape, as RGBA."""
    sticker = Image.fromarray(255 - darkness)
    sticker.putalpha(Image.fromarray(shape.astype(np.uint8) * 255).filter(ImageFilter.GaussianBlur(0.6)))
    return sticker
