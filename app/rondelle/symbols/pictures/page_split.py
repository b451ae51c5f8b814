"""Find the separate drawings or stickers on a page."""

import math
from dataclasses import replace

import numpy as np

from rondelle.base import filters, masks
from rondelle.symbols import Cutout
from rondelle.symbols.model import WHOLE, Treatment
from rondelle.symbols.pictures import background, images
from rondelle.symbols.pictures.clutter import declutter
from rondelle.symbols.pictures.decode.raster import Decoded
from rondelle.symbols.pictures.outlines import drawing, plain_background

SURVEY_SIDE = 500
INK_FROM = 40  # opacity, of 255
REACH = 0.012  # parts nearer than twice this share of the page belong to one drawing
COUNTED_FROM = 0.1  # of the largest drawing's area, to count towards the typical one
LEAST_DRAWING = 0.12  # of the typical drawing's area
CRUMB_REACH = 0.4  # of the typical drawing's size: smaller parts this near join a drawing


def split_page(decoded: Decoded, treatment: Treatment) -> list[Treatment]:
    """The page's treatment with a lasso around each drawing, in reading order."""
    cutout: Cutout = "none" if images.has_transparency(decoded.image) else "background"
    cleared = declutter.remove_clutter(decoded)
    page = images.fit_within(cleared.image if cleared else decoded.image, 2 * SURVEY_SIDE)
    if not images.has_transparency(page):
        if not (ground := background.find(images.on_white(page))):
            return []
        remove = drawing.remove_paper if ground.is_paper else plain_background.remove_background
        page = remove(images.on_white(page), ground, WHOLE, decoded.lossy, treatment.tolerance)
    ink = np.asarray(images.fit_within(page.getchannel("A"), SURVEY_SIDE)) > INK_FROM
    if not ink.any():
        return []
    outlines = _in_reading_order([_outline(mask) for mask in _groups(ink)])
    return [
        replace(treatment, cutout=cutout, crop=None, lassos=(tuple(map(tuple, each.tolist())),)) for each in outlines
    ]


def _groups(ink: np.ndarray) -> list[np.ndarray]:
    near = masks.dilate_by_disc(ink, REACH * max(ink.shape))
    groups, _ = masks.label(near)
    areas = np.bincount(groups.ravel())[1:]
    typical = np.median(areas[areas > COUNTED_FROM * areas.max()])
    large = np.isin(groups, np.flatnonzero(areas >= LEAST_DRAWING * typical) + 1)
    groups, reach = groups * large, CRUMB_REACH * math.sqrt(typical)
    for _ in range(math.ceil(reach)):  # a crumb goes to the drawing that reaches it first
        groups = np.where(groups, groups, filters.maximum_filter(groups, 3))
    groups *= near & masks.dilate_by_disc(large, reach)
    return [groups == number for number in np.unique(groups[large])]


def _outline(mask: np.ndarray) -> np.ndarray:
    """Down its left side and up its right, as shares of the page."""
    rows = np.flatnonzero(mask.any(1))
    rows = np.unique([*rows[::3], rows[-1]])
    left, right = mask[rows].argmax(1), mask.shape[1] - mask[rows, ::-1].argmax(1)
    return (np.array([*zip(left, rows), *zip(right[::-1], rows[::-1])]) / mask.shape[::-1]).round(4)


def _in_reading_order(outlines: list[np.ndarray]) -> list[np.ndarray]:
    lines: list[list[np.ndarray]] = []
    for outline in sorted(outlines, key=lambda outline: outline[:, 1].mean()):
        if not lines or outline[:, 1].mean() > lines[-1][0][:, 1].max():
            lines.append([])
        lines[-1].append(outline)
    return [outline for line in lines for outline in sorted(line, key=lambda outline: outline[:, 0].mean())]
