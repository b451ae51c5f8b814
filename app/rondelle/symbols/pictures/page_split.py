"""Find the separate drawings or stickers on a page, and the separate pieces of a photo's sticker."""

import math
from dataclasses import replace

import numpy as np
from PIL import Image

from rondelle.base import filters, masks
from rondelle.symbols import Cutout
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.classify import classify
from rondelle.symbols.pictures.clutter import declutter
from rondelle.symbols.pictures.decode.raster import Decoded
from rondelle.symbols.pictures.drawings.paper import Sheet
from rondelle.symbols.pictures.outlines import drawing, plain_background, sticker_shapes
from rondelle.symbols.treatment import WHOLE, Treatment

KEYED_SIDE = 1000  # pixels, at which the page's background is removed
SURVEY_SIDE = 500  # and at which its parts are grouped
INK_FROM = 40  # opacity, of 255
REACH = 0.012  # parts nearer than twice this share of the page belong to one drawing
COUNTED_FROM = 0.1  # of the largest drawing's area, to count towards the typical one
LEAST_DRAWING = 0.12  # of the typical drawing's area; a smaller part is a crumb
CRUMB_REACH = 0.4  # of the typical drawing's size: a crumb this near joins a drawing
LASSO_ROW_STEP = 3  # pixels between a lasso's points
LASSO_DECIMALS = 4


def split_page(decoded: Decoded, treatment: Treatment) -> list[Treatment]:
    """Return a copy of the page's treatment for each drawing, with a lasso around it, in reading order."""
    opacity = _find_art(decoded, treatment.tolerance)
    if not opacity:
        return []
    ink = np.asarray(images.fit_within(opacity, SURVEY_SIDE)) > INK_FROM
    if not ink.any():
        return []

    lassos = [_lasso_around(mask) for mask in _group_into_drawings(ink)]
    cutout: Cutout = "none" if images.has_transparency(decoded.image) else "background"
    treatments = []
    for lasso in _sort_in_reading_order(lassos):
        points = tuple((x, y) for x, y in lasso.tolist())
        treatments.append(replace(treatment, cutout=cutout, crop=None, lassos=(points,)))
    return treatments


def split_sticker(kept: Image.Image, treatment: Treatment) -> list[Treatment]:
    """Return a copy of a sticker's treatment for each of its pieces, from left to right, with a box around that.

    `kept` is the opacity that the sticker gives each part of its photo.
    """
    opaque = np.asarray(images.fit_within(kept, SURVEY_SIDE)) > INK_FROM
    labels, count = masks.label(opaque)
    if count < 2:
        return []
    areas = np.bincount(labels.ravel())[1:]
    numbers = np.flatnonzero(areas > COUNTED_FROM * areas.max()) + 1
    boxes = sorted(sticker_shapes.bounding_box(labels == number) for number in numbers)
    return [replace(treatment, cutout="subject", box=box, strokes=()) for box in boxes]


def _find_art(decoded: Decoded, tolerance: float) -> Image.Image | None:
    """Return the opacity of a page with only its drawings left; or None if it has no background."""
    cleared = declutter.remove_clutter(decoded)
    page = cleared.image if cleared else decoded.image
    page = images.fit_within(page, KEYED_SIDE)
    if images.has_transparency(page):
        return page.getchannel("A")
    page = images.on_white(page)
    found = classify(page).background
    if not found:
        return None
    if isinstance(found, Sheet):
        return Image.fromarray(drawing.find_drawings(page, found, tolerance)).convert("L")
    return plain_background.remove_background(found, decoded.lossy, tolerance, page, WHOLE).getchannel("A")


def _group_into_drawings(ink: np.ndarray) -> list[np.ndarray]:
    """Return a mask for each drawing, a little larger than its ink, and with the crumbs that lie near it."""
    near_ink = masks.dilate_by_disc(ink, REACH * max(ink.shape))
    groups, _ = masks.label(near_ink)
    areas = np.bincount(groups.ravel())[1:]
    typical_area = np.median(areas[areas > COUNTED_FROM * areas.max()])
    drawing_numbers = np.flatnonzero(areas >= LEAST_DRAWING * typical_area) + 1
    in_a_drawing = np.isin(groups, drawing_numbers)

    crumb_reach = CRUMB_REACH * math.sqrt(typical_area)
    nearest = _grow_labels(groups * in_a_drawing, math.ceil(crumb_reach))
    is_kept = near_ink & masks.dilate_by_disc(in_a_drawing, crumb_reach)
    return [is_kept & (nearest == number) for number in drawing_numbers]


def _grow_labels(labels: np.ndarray, steps: int) -> np.ndarray:
    """Return the labels, spread so many pixels over what has none. A pixel goes to the one that reaches it first."""
    for _ in range(steps):
        labels = np.where(labels > 0, labels, filters.maximum_filter(labels, 3))
    return labels


def _lasso_around(mask: np.ndarray) -> np.ndarray:
    """Return points down the mask's left side and up its right, as shares of the page's width and height."""
    height, width = mask.shape
    filled_rows = np.flatnonzero(mask.any(1))
    rows = np.union1d(filled_rows[::LASSO_ROW_STEP], filled_rows[-1:])
    left_side = np.column_stack([mask[rows].argmax(1), rows])
    right_side = np.column_stack([width - mask[rows, ::-1].argmax(1), rows])
    points = np.concatenate([left_side, right_side[::-1]])
    return (points / (width, height)).round(LASSO_DECIMALS)


def _sort_in_reading_order(lassos: list[np.ndarray]) -> list[np.ndarray]:
    """Return the lassos row by row. A row ends where a lasso's middle is below the bottom of the row's first."""
    rows: list[list[np.ndarray]] = []
    row_bottom = -math.inf
    for lasso in sorted(lassos, key=_middle_y):
        if _middle_y(lasso) > row_bottom:
            rows.append([])
            row_bottom = lasso[:, 1].max()
        rows[-1].append(lasso)
    ordered = []
    for row in rows:
        ordered += sorted(row, key=_middle_x)
    return ordered


def _middle_x(lasso: np.ndarray) -> float:
    return lasso[:, 0].mean()


def _middle_y(lasso: np.ndarray) -> float:
    return lasso[:, 1].mean()
