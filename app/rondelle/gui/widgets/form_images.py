"""Images of single forms, as they print, for tiles and previews."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from rondelle.base.colours import WHITE
from rondelle.base.geometry import Box, Placement
from rondelle.export.drawing import INK, Item
from rondelle.export.pages import cards
from rondelle.gui.widgets import fonts
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.symbols.model import Form, Symbol

MAX_WORD_ZOOM = 2.0
VIEW_MARGIN = 0.05  # around a form, as a share of its longer side
FORM_VIEW = Box(-1.04, -1.04, 2.08, 2.08)  # a little more than a form's circle, whose radius is 1


def first_form(symbol: Symbol) -> Form | None:
    """Return the form that stands for a symbol: its first picture, or else its first word if that has been set."""
    return next(iter(symbol.picture_forms or symbol.forms), None)


def form_image(renders: RenderCache, form: Form, background: str, pixels: int, colour: str = "") -> QImage | None:
    """Return a square image of a form as it prints on this background, or None until that has been drawn."""
    colour = colour or text_colour_on(background)
    view = _square_around(form)

    def draw() -> list[Item]:
        one_pixel = view.width / pixels
        return [cards.draw_form(form, Placement(), colour, background, one_pixel)]

    return renders.drawing((form.parts, background, colour), draw, view, pixels)


def _square_around(form: Form) -> Box:
    """Return the square, in the form's unit frame, that just holds all its parts."""
    boxes = [part.box for part in form.parts]
    left = max(min(box.left for box in boxes), -1)
    top = max(min(box.top for box in boxes), -1)
    right = min(max(box.left + box.width for box in boxes), 1)
    bottom = min(max(box.top + box.height for box in boxes), 1)
    side = max(right - left, bottom - top) * (1 + 2 * VIEW_MARGIN)
    return Box((left + right - side) / 2, (top + bottom - side) / 2, side, side)


def text_colour_on(background: str) -> str:
    """Return black or white, whichever shows on this colour."""
    return WHITE if cards.is_dark(background) else INK


def paint_plain_word(painter: QPainter, rect: QRectF, word: str, colour: str, family: str = "") -> None:
    """Paint a word as large as fits, in a font family or else in the window's. It is not typeset until it plays."""
    painter.save()
    font = painter.font()
    font.setBold(True)
    if family:
        fonts.load_built_in()
        font.setFamilies([family, *font.families()])
    painter.setFont(font)
    painter.setPen(QColor(colour))
    # Wrap the text into a block of roughly the rectangle's shape, and then scale that to fit.
    metrics = painter.fontMetrics()
    text_area = metrics.horizontalAdvance(word) * metrics.height()
    width = max(rect.width(), math.sqrt(text_area * rect.width() / max(rect.height(), 1)))
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    block = painter.boundingRect(QRectF(-width / 2, -width / 2, width, width), flags, word)
    zoom = min(rect.width() / max(block.width(), 1), rect.height() / max(block.height(), 1), MAX_WORD_ZOOM)
    painter.translate(rect.center())
    painter.scale(zoom, zoom)
    painter.drawText(block, flags, word)
    painter.restore()
