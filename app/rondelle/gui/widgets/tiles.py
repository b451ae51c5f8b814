"""A grid of tiles that a subclass paints, with Qt's own selection, keyboard and accessibility."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter, QPen, QResizeEvent, QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import QListView, QSlider, QStyle, QStyledItemDelegate

from rondelle.gui.translation import tr
from rondelle.gui.widgets import builders, painting
from rondelle.gui.widgets.builders import configure
from rondelle.gui.widgets.render_cache import RenderCache

REPAINT_MS = 40
TILES_AT_ONCE = 4  # then the window answers the user, before it paints more


class _Delegate(QStyledItemDelegate):
    def __init__(self, tiles: "TileGrid") -> None:
        super().__init__(tiles)
        self._tiles = tiles

    def sizeHint(self, option: Any, index: Any) -> QSize:
        return self._tiles.gridSize()

    def paint(self, painter: QPainter, option: Any, index: Any) -> None:
        painter.save()
        painting.smooth(painter)
        rect = QRectF(option.rect).adjusted(2, 2, -2, -2)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        if selected or option.state & QStyle.StateFlag.State_HasFocus:
            colour = option.palette.accent().color()
            painter.setPen(QPen(colour, 1.5, Qt.PenStyle.SolidLine if selected else Qt.PenStyle.DotLine))
            colour.setAlpha(30 if selected else 0)
            painter.setBrush(colour)
            painter.drawRoundedRect(rect, 8, 8)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        self._tiles.paint_tile(painter, index.row(), rect.adjusted(4, 4, -4, -4))
        painter.restore()


class ZoomSlider(QSlider):
    """Of the tiles. Ctrl and the wheel move it too."""

    def __init__(self, tiles: "TileGrid", least: int, most: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        configure(self, minimum=least, maximum=most, value=tiles.tile_width, pageStep=3 * least // 4, singleStep=20)
        configure(self, accessibleName=tr("Zoom"), fixedWidth=110)
        self.valueChanged.connect(lambda width: tiles.set_tile(width))
        tiles.zoomed.connect(lambda change: self.setValue(self.value() + change))

    def step(self, by: int) -> None:
        self.setValue(self.value() + by * self.pageStep())


class TileGrid(QListView):
    zoomed = Signal(int)

    def __init__(self, renders: RenderCache, name: str, width: int, caption: int = 16) -> None:
        super().__init__()
        configure(self, objectName="tiles", accessibleName=name)
        self.renders = renders
        self.items = QStandardItemModel(self)
        self.tile_width, self._aspect, self.caption = width, 1.0, caption
        self._names: list[str] = []
        self.setModel(self.items)
        self.setItemDelegate(_Delegate(self))
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._is_stale = False
        self._unpainted: list[int] = []
        self._repaint = QTimer(self, singleShot=True)
        self._repaint.timeout.connect(self._repaint_some)
        renders.ready.connect(self.repaint_soon)

    def paint_tile(self, painter: QPainter, row: int, rect: QRectF) -> None:
        """Subclasses paint the picture and its caption."""

    def repaint_soon(self) -> None:
        self._is_stale = True
        if not self._repaint.isActive():
            self._repaint.start(REPAINT_MS)

    def _repaint_some(self) -> None:
        if not self._unpainted:
            self._is_stale, self._unpainted = False, self._rows_in_view()
        for row in self._unpainted[:TILES_AT_ONCE]:
            self.update(self.items.index(row, 0))
        del self._unpainted[:TILES_AT_ONCE]
        if self._unpainted or self._is_stale:
            self._repaint.start(1 if self._unpainted else REPAINT_MS)

    def _rows_in_view(self) -> list[int]:
        def rect(row: int) -> QRect:
            return self.visualRect(self.items.index(row, 0))

        rows = range(self.items.rowCount())
        first = bisect_left(rows, 0, key=lambda row: rect(row).bottom())
        return list(rows[first : bisect_left(rows, self.viewport().height(), key=lambda row: rect(row).top())])

    def set_names(self, names: Sequence[str]) -> None:
        """One tile for each. Screen readers and tooltips say the name."""
        self.items.setRowCount(len(names))
        self.items.setColumnCount(1)
        for row, name in enumerate(names):
            if row >= len(self._names) or self._names[row] != name:
                # Not setItem: PySide keeps the Python half of every item that it is given.
                self.items.setData(index := self.items.index(row, 0), name)
                self.items.setData(index, builders.plain_tooltip(name), Qt.ItemDataRole.ToolTipRole)
        self._names = list(names)
        self.repaint_soon()

    def selected_rows(self) -> list[int]:
        return sorted(index.row() for index in self.selectedIndexes())

    def select_rows(self, rows: Sequence[int]) -> None:
        selection = QItemSelection()
        for index in (self.items.index(row, 0) for row in rows):
            selection.select(index, index)
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if rows:
            self.selectionModel().setCurrentIndex(
                self.items.index(rows[0], 0), QItemSelectionModel.SelectionFlag.NoUpdate
            )

    def set_tile(self, width: int | None = None, aspect: float | None = None) -> None:
        """Tiles are about `width` wide, stretched to fill each row."""
        self.tile_width, self._aspect = width or self.tile_width, aspect or self._aspect
        room = max(self.viewport().width() - 2, 40)
        side = room // max(1, round(room / self.tile_width))
        if (size := QSize(side, round((side - 12) * self._aspect) + 12 + self.caption)) != self.gridSize():
            self.setGridSize(size)
            self.verticalScrollBar().setSingleStep(24)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_tile()
        super().resizeEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoomed.emit(event.angleDelta().y() // 6)
        else:
            super().wheelEvent(event)

    def picture_rect(self, rect: QRectF) -> QRectF:
        return rect.adjusted(0, 0, 0, -self.caption)

    def pixels(self, rect: QRectF) -> int:
        return max(1, round(rect.width() * self.devicePixelRatioF()))

    def paint_captioned(self, painter: QPainter, rect: QRectF, image: QImage | None, caption: str) -> None:
        if image:
            painter.drawImage(self.picture_rect(rect), image)
        painter.setPen(self.palette().placeholderText().color())
        words = self.fontMetrics().elidedText(caption, Qt.TextElideMode.ElideRight, int(rect.width()) + 6)
        painter.drawText(
            rect.adjusted(-3, 0, 3, 2), Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, words
        )
