"""Show one form, large, on the colour of the cards."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rondelle.base.colours import WHITE
from rondelle.base.geometry import Placement
from rondelle.export.drawing import INK, Item
from rondelle.export.pages import cards
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.form_images import FORM_VIEW, paint_plain_word
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.symbols.model import Form

CORNER_PIXELS = 12
MARGIN_PIXELS = 10
HAIRLINE = 0.006  # in a form's unit frame: about a pixel at the usual size
NOTICE_COLOUR = QColor(35, 37, 43, 215)


def paint_notice(painter: QPainter, rect: QRectF, text: str) -> None:
    """Paint a few words about work in progress, in a pill at the foot of a rectangle."""
    metrics = painter.fontMetrics()
    height = metrics.height() + 10
    pill = QRectF(0, 0, metrics.horizontalAdvance(text) + height, height)
    pill.moveCenter(rect.center())
    pill.moveBottom(rect.bottom() - MARGIN_PIXELS)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(NOTICE_COLOUR)
    painter.drawRoundedRect(pill, height / 2, height / 2)
    painter.setPen(QColor(WHITE))
    painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)


class FormPreview(QWidget):
    """Shows one form as it will print. It never waits: art is painted from whatever size of it the cache has."""

    def __init__(self, renders: RenderCache, card_colour: str) -> None:
        super().__init__(accessibleName=tr("The symbol as it will print"), toolTip=tr("The symbol as it will print"))
        self.setMinimumSize(150, 120)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._renders = renders
        self._card_colour = card_colour
        self.form: Form | None = None
        self.notice = ""
        self._word = ""
        self._word_colour = INK
        self._drawing: list[Item] = []
        renders.ready.connect(self.update)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def show_form(self, form: Form | None, word: str, word_colour: str) -> None:
        """Show a form, or without one this word in the window's font."""
        self.form = form
        self._word = word
        self._word_colour = word_colour
        self._drawing = []
        if form:
            self._drawing = [cards.draw_form(form, Placement(), word_colour, self._card_colour, HAIRLINE)]
        self.update()

    def show_notice(self, text: str) -> None:
        """Say what work is going on, or with "" that none is."""
        self.notice = text
        self.setAccessibleDescription(text)
        self.update()

    def paint_form(self, painter: QPainter, rect: QRectF) -> None:
        """Paint the form on its card, so that it fills a rectangle."""
        painter.save()
        painter.setPen(self.palette().mid().color())
        painter.setBrush(QColor(self._card_colour))
        painter.drawRoundedRect(painting.inset(rect, 0.5), CORNER_PIXELS, CORNER_PIXELS)
        room = painting.inset(rect, MARGIN_PIXELS)
        if self.form:
            zoom = min(room.width(), room.height()) / FORM_VIEW.width
            painter.translate(room.center())
            painter.scale(zoom, zoom)
            painting.paint(painter, self._drawing, self._renders.art)
        else:
            paint_plain_word(painter, room, self._word, self._word_colour)
        painter.restore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.smooth_painter(self) as painter:
            self.paint_form(painter, QRectF(self.rect()))
            if self.notice:
                paint_notice(painter, QRectF(self.rect()), self.notice)
