"""The window paints a drawing as the PDF does."""

import numpy as np
import pytest
from PIL import Image, ImageQt
from PySide6.QtGui import QImage

from rondelle.base import pdfium
from rondelle.base.geometry import polygon, polyline
from rondelle.deck import edits
from rondelle.export.drawing import Page, Shape, Text
from rondelle.export.formats.pdf import paint
from rondelle.gui.back import drawings
from rondelle.gui.widgets import painting
from support.measuring import pdf_of, texts_on

BLACK = "#000000"
PER_MM = 10


def shown(items, width, height):
    image = QImage(round(PER_MM * width), round(PER_MM * height), QImage.Format.Format_RGB32)
    image.fill("white")
    with painting.smooth_painter(image) as painter:
        painter.scale(PER_MM, PER_MM)
        painting.paint(painter, items, painting.render_art)
    return ImageQt.fromqimage(image).convert("L")


def share_that_differs(image, pdf, page=0):
    """Return the pixels that are far lighter or darker in print, as a share of the dark ones."""
    # pdfium darkens small letters, so it renders them larger.
    large = pdfium.render(pdf, page, size=(2 * image.width, 2 * image.height)).convert("L")
    printed = np.asarray(large.resize(image.size, Image.Resampling.BOX), int)
    return (abs(np.asarray(image, int) - printed) > 100).sum() / (printed < 128).sum()


@pytest.mark.parametrize(
    "item",
    [
        *(Text("WAVY Tot office é", 1, 10, 6, weight, BLACK) for weight in ("Regular", "Bold", "Black")),
        Shape(polyline(5 + 13j, 10 + 6j, 15 + 13j), stroke=BLACK, width=3),
        Shape(polyline(5 + 7j, 50 + 7j), stroke=BLACK, width=0.6, dashed=True),
        Shape(polygon(0, 9, 9 + 9j, 9j) + polygon(3 + 3j, 3 + 6j, 6 + 6j, 6 + 3j), BLACK),
    ],
    ids=["regular", "bold", "black", "ends and corners", "dashes", "a hole"],
)
def test_an_item_is_painted_as_it_prints(qapp, item):
    assert share_that_differs(shown([item], 60, 16), paint([Page(60, 16, (item,))])) < 0.02


@pytest.mark.parametrize("design", [{"back": "dots"}, {"look": "birthday"}], ids=["pattern", "look"])
def test_the_lid_and_its_title_are_shown_as_they_print(qapp, small, design):
    deck = edits.with_settings(small, title="WAVY Tot office", **design)
    lid = drawings.draw_extra(deck, "box").pages[0]
    pdf = pdf_of(deck, only=1, extras="box")
    page = next(index for index, text in enumerate(texts_on(pdf)) if "the lid" in text)
    without_edge = lid.items[:-1]
    assert share_that_differs(shown(without_edge, lid.view.width, lid.view.height), pdf, page) < 0.01
