"""The thumbnails of all of a symbol's forms, of which one is open in the editor."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QWidget

from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import button, configure, plain_tooltip, row
from rondelle.gui.widgets.form_images import form_image, paint_plain_word, text_colour_on
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.symbols.model import Form

CELL_PIXELS = 62
CORNER_PIXELS = 8


class Thumbnail(NamedTuple):
    """What the strip shows of one recipe."""

    name: str
    form: Form | None  # without one, the name is shown


class FormStrip(QWidget):
    """Shown only for a symbol with several forms. It scrolls sideways if they do not fit."""

    opened = Signal(int)  # an index in the symbol's recipes
    remove_asked = Signal()
    split_off_asked = Signal()

    def __init__(self, renders: RenderCache, card_colour: str) -> None:
        super().__init__()
        self._delegate = _ThumbnailDelegate(self, renders, card_colour)
        self.thumbnails = configure(
            QListWidget(),
            accessibleName=tr("The forms of this symbol"),
            toolTip=tr("Each card shows one of these. They all count as the same symbol."),
            flow=QListWidget.Flow.LeftToRight,
            itemDelegate=self._delegate,
            horizontalScrollMode=QListWidget.ScrollMode.ScrollPerPixel,
            verticalScrollBarPolicy=Qt.ScrollBarPolicy.ScrollBarAlwaysOff,
            styleSheet="QListWidget { background: transparent; border: none; }",
        )
        self.thumbnails.setFixedHeight(CELL_PIXELS + self.thumbnails.horizontalScrollBar().sizeHint().height())
        self.split_off = button(
            tr("Split off"), self.split_off_asked.emit, "link", "split", tr("Make the open form a symbol of its own.")
        )
        self.remove = button(
            tr("Remove"), self.remove_asked.emit, "link", "remove", tr("Remove the open form, and keep the others.")
        )
        self.setLayout(row(self.thumbnails, self.split_off, self.remove, spacing=4, grow=self.thumbnails))
        self.thumbnails.currentRowChanged.connect(self.opened)
        renders.ready.connect(self.thumbnails.viewport().update)

    def show_forms(self, thumbnails: Sequence[Thumbnail], open_index: int) -> None:
        """Show these forms, and mark the open one."""
        self._delegate.thumbnails = thumbnails
        with QSignalBlocker(self.thumbnails):
            # Items are kept where they can be, since this is also called in the middle of a click on one.
            while self.thumbnails.count() > len(thumbnails):
                self.thumbnails.takeItem(self.thumbnails.count() - 1)
            for index, thumbnail in enumerate(thumbnails):
                item = self.thumbnails.item(index) or QListWidgetItem(self.thumbnails)
                item.setText(thumbnail.name)
                item.setToolTip(plain_tooltip(thumbnail.name))
            self.thumbnails.setCurrentRow(open_index)
        self.thumbnails.viewport().update()
        self.setVisible(len(thumbnails) > 1)


class _ThumbnailDelegate(QStyledItemDelegate):
    """Paints each form on a small card."""

    def __init__(self, parent: QWidget, renders: RenderCache, card_colour: str) -> None:
        super().__init__(parent)
        self._renders = renders
        self._card_colour = card_colour
        self.thumbnails: Sequence[Thumbnail] = ()

    def sizeHint(self, option: Any, index: Any) -> QSize:
        return QSize(CELL_PIXELS, CELL_PIXELS)

    def paint(self, painter: QPainter, option: Any, index: Any) -> None:
        thumbnail = self.thumbnails[index.row()]
        card = painting.inset(QRectF(option.rect.x(), option.rect.y(), CELL_PIXELS, CELL_PIXELS), 3)
        room = painting.inset(card, 3)
        painter.save()
        painting.enable_smoothing(painter)
        painter.setPen(_outline_pen(option))
        painter.setBrush(QColor(self._card_colour))
        painter.drawRoundedRect(card, CORNER_PIXELS, CORNER_PIXELS)
        if thumbnail.form:
            pixels = round(room.width() * painter.device().devicePixelRatioF())
            image = form_image(self._renders, thumbnail.form, self._card_colour, pixels)
            if image:
                painter.drawImage(room, image)
        else:
            paint_plain_word(painter, room, thumbnail.name, text_colour_on(self._card_colour))
        painter.restore()


def _outline_pen(option: Any) -> QPen:
    if not option.state & QStyle.StateFlag.State_Selected:
        return QPen(option.palette.mid().color(), 1)
    if option.state & QStyle.StateFlag.State_HasFocus:
        return QPen(option.palette.accent().color(), 4)
    return QPen(option.palette.accent().color(), 2.5)
