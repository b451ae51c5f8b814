"""Measure output from its pixels."""

import io

import numpy as np
import pypdf
from PIL import Image
from scipy import ndimage

from rondelle.base import pdfium
from rondelle.base.masks import filled
from rondelle.deck import building
from rondelle.export.formats import images, table, writing
from rondelle.export.formats.pdf import of_deck
from rondelle.symbols import reading
from rondelle.symbols.model import Treatment
from rondelle.symbols.sources.gathering import Pasted

PER_MM = 8


def pdf_of(deck, **options):
    return of_deck(building.finish(building.with_options(deck, **options)))


def written(deck, target, folder_format=None):
    return writing.write(deck, target, writing.format_for(target, table.FOR_FOLDERS.get(folder_format)))


def page_pixels(pdf, page=0):
    """RGB, with the page's size in mm, since the pixel count is rounded."""
    width, height = (points * 25.4 / 72 for points in pdfium.page_sizes(pdf)[page])
    planes = pdfium.render(pdf, page, dpi=PER_MM * 25.4).convert("RGB").split()
    return np.moveaxis(np.stack(planes), 0, 2), (width, height)  # stored so, `min(2)` is many times quicker


def texts_on(pdf):
    return [page.extract_text() for page in pypdf.PdfReader(io.BytesIO(pdf)).pages]


def patches(pixels, size, least_mm2=150):
    """Each inked patch, holes filled, as (x, y, area) in mm. Edge pixels count by how inked they are."""
    ink = 255 - pixels.min(2)
    labels, _ = ndimage.label(filled(ink > 12))
    across, down = size[0] / ink.shape[1], size[1] / ink.shape[0]
    found = []
    for number, box in enumerate(ndimage.find_objects(labels), 1):
        mask = labels[box] == number
        if mask.sum() * across * down > least_mm2:
            edge = mask & ~ndimage.binary_erosion(mask)
            weight = np.where(edge, ink[box] / ndimage.maximum_filter(ink[box], 3).clip(1), mask)
            y, x = ndimage.center_of_mass(weight)
            found.append(
                ((box[1].start + x + 0.5) * across, (box[0].start + y + 0.5) * down, weight.sum() * across * down)
            )
    return np.array(sorted(found, key=lambda patch: (round(patch[1]), patch[0])))


def farthest(points, others):
    """How far the worst of these points is from its nearest among the others."""
    assert len(points) == len(others)
    return np.linalg.norm(np.asarray(points)[:, None, :2] - np.asarray(others)[:, :2], axis=2).min(1).max()


def face_of(content, **treatment):
    found = reading.read([Pasted("picture", content)], Treatment(**treatment))
    assert not found.skipped
    return found.symbols[0].faces[0]


def prepared(content, **treatment):
    return np.asarray(images.of_face(face_of(content, **treatment)).convert("RGBA")).astype(int)


def on_grey(image, side=48):
    image = image.convert("RGBA")
    backed = Image.alpha_composite(Image.new("RGBA", image.size, "#707070"), image)
    return np.asarray(backed.convert("RGB").resize((side, side), Image.Resampling.BOX), float)
