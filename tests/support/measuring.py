"""Measure output from its pixels."""

import numpy as np
import pypdfium2
from PIL import Image
from scipy import ndimage

from rondelle.base import pdfium
from rondelle.base.masks import erode, fill_holes
from rondelle.deck import build
from rondelle.export.formats import images, table, writer
from rondelle.export.formats.pdf import paint_deck
from rondelle.symbols import importer
from rondelle.symbols.sources.collect import Pasted
from rondelle.symbols.treatment import Treatment

PER_MM = 8


def pdf_of(deck, **options):
    return paint_deck(build.finish(build.with_options(deck, **options)))


def written(deck, target, folder_format=None):
    return writer.write(deck, target, writer.format_for(target, table.FOR_FOLDERS.get(folder_format)))


def page_pixels(pdf, page=0):
    """RGB, with the page's size in mm, since the pixel count is rounded."""
    width, height = (points * 25.4 / 72 for points in pdfium.page_sizes(pdf)[page])
    return by_planes(pdfium.render(pdf, page, dpi=PER_MM * 25.4)), (width, height)


def by_planes(image, dtype=np.uint8):
    """RGB pixels, stored a channel at a time. That makes `min(2)` and its like many times quicker."""
    planes = np.array([np.asarray(image.getchannel(name)) for name in "RGB"], dtype)
    return np.moveaxis(planes, 0, 2)


def texts_on(pdf):
    with pdfium._lock, pypdfium2.PdfDocument(pdf) as document:
        return [page.get_textpage().get_text_range().replace("\r\n", "\n") for page in document]


def patches(pixels, size, least_mm2=150):
    """Each inked patch, holes filled, as (x, y, area) in mm. Edge pixels count by how inked they are."""
    ink = 255 - pixels.min(2)
    labels, _ = ndimage.label(fill_holes(ink > 12))
    across, down = size[0] / ink.shape[1], size[1] / ink.shape[0]
    found = []
    for number, box in enumerate(ndimage.find_objects(labels), 1):
        mask = labels[box] == number
        if mask.sum() * across * down > least_mm2:
            weight = _weights(mask, ink[box])
            y, x = (np.average(np.arange(len(sums)), weights=sums) for sums in (weight.sum(1), weight.sum(0)))
            found.append(
                ((box[1].start + x + 0.5) * across, (box[0].start + y + 0.5) * down, weight.sum() * across * down)
            )
    return np.array(sorted(found, key=lambda patch: (round(patch[1]), patch[0])))


def _weights(mask, ink):
    """1 inside; on the edge, a pixel's ink against that of its darkest neighbour."""
    edge = np.nonzero(mask & ~erode(mask))
    neighbours = np.lib.stride_tricks.sliding_window_view(np.pad(ink, 1), (3, 3))[edge]
    weight = mask.astype(float)
    weight[edge] = ink[edge] / neighbours.max((1, 2)).clip(1)
    return weight


def farthest(points, others):
    """How far the worst of these points is from its nearest among the others."""
    assert len(points) == len(others)
    return np.linalg.norm(np.asarray(points)[:, None, :2] - np.asarray(others)[:, :2], axis=2).min(1).max()


def form_of(content, **treatment):
    found = importer.read([Pasted("picture", content)], Treatment(**treatment))
    assert not found.skipped
    return found.symbols[0].forms[0]


def prepared(content, **treatment):
    return np.asarray(images.render_form(form_of(content, **treatment)).convert("RGBA")).astype(int)


def on_grey(image, side=48):
    if image.has_transparency_data:
        image = image.convert("RGBA")
        image = Image.alpha_composite(Image.new("RGBA", image.size, "#707070"), image)
    return np.asarray(image.convert("RGB").resize((side, side), Image.Resampling.BOX), float)
