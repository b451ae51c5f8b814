"""A grid of tiles that a subclass paints, with Qt's own selection, keyboard and accessibility.

As in every Qt list, a tile's index is called its `row`, wherever it stands in the grid.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QKeyEvent, QPainter, QPen, QResizeEvent, QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import QListView, QSlider, QStyle, QStyledItemDelegate

from rondelle.base.geometry import clamp
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import configure, plain_tooltip
from rondelle.gui.widgets.render_cache import RenderCache

REPAINT_MS = 40
TILES_PER_REPAINT = 4  # then the window answers the user, before it paints more
ZOOM_STEP = 1.4  # times as wide
WHEEL_ANGLE_PER_PIXEL = 6  # of a tile's width, when zooming

# In pixels.
HIGHLIGHT_INSET = 1
CONTENT_INSET = 5
CORNER_RADIUS = 8
MARGIN = 6
NARROWEST_GRID = 40
SCROLL_STEP = 24


class TileGrid(QListView):
    """Tiles of one size that fill the width. A subclass sets their names, and implements `paint_tile`."""

    zoomed = Signal(int)  # the width that the user has now given the tiles
    laid_out = Signal()  # the tiles may have moved

    def __init__(
        self, renders: RenderCache, name: str, width: int, zoom_range: tuple[int, int], caption_height: int = 16
    ) -> None:
        """Make the tiles about `width` pixels wide, until the user zooms them to another width within the range."""
        super().__init__()
        self.renders = renders
        self.items = QStandardItemModel(self)
        self.usual_width = width
        self.zoomed_width = 0  # until the user zooms
        self.zoom_range = zoom_range
        self.tile_size = QSize(width, width)
        self._headings: Sequence[int] = ()
        self._aspect = 1.0
        self._has_had_a_key = False
        self._caption_height = caption_height
        self.names: list[str] = []
        configure(
            self,
            objectName="tiles",
            accessibleName=name,
            model=self.items,
            itemDelegate=_TileDelegate(self),
            viewMode=QListView.ViewMode.IconMode,
            movement=QListView.Movement.Static,
            resizeMode=QListView.ResizeMode.Adjust,
            uniformItemSizes=True,
            selectionMode=QListView.SelectionMode.ExtendedSelection,
            editTriggers=QListView.EditTrigger.NoEditTriggers,
            verticalScrollBarPolicy=Qt.ScrollBarPolicy.ScrollBarAlwaysOn,
            horizontalScrollBarPolicy=Qt.ScrollBarPolicy.ScrollBarAlwaysOff,
            contextMenuPolicy=Qt.ContextMenuPolicy.ActionsContextMenu,
        )
        self.setViewportMargins(MARGIN, MARGIN, 0, 0)
        self.verticalScrollBar().valueChanged.connect(self.laid_out)
        self._needs_another_round = False
        self._rows_to_repaint: list[int] = []
        self._repaint_timer = QTimer(self, singleShot=True)
        self._repaint_timer.timeout.connect(self._repaint_some)
        renders.ready.connect(self.repaint_soon)

    @property
    def shows_focus(self) -> bool:
        """Return whether to mark the current tile, which matters once the keyboard is in use."""
        return self._has_had_a_key or bool(self.property("byKeyboard"))

    def paint_tile(self, painter: QPainter, row: int, rect: QRectF) -> None:
        """Paint a tile's picture and caption within `rect`. Subclasses implement this."""

    def may_have_changed(self, row: int) -> bool:
        """Return whether `repaint_soon` must paint a tile again. A subclass that can tell saves that work."""
        return True

    def set_names(self, names: Sequence[str]) -> None:
        """Make one tile for each name, which screen readers and tooltips say."""
        self.items.setRowCount(len(names))
        self.items.setColumnCount(1)
        for row, name in enumerate(names):
            if row < len(self.names) and self.names[row] == name:
                continue
            # Not setItem: PySide keeps the Python half of every item that it is given.
            index = self.items.index(row, 0)
            self.items.setData(index, name)
            self.items.setData(index, plain_tooltip(name), Qt.ItemDataRole.ToolTipRole)
        self.names = list(names)
        self.repaint_soon()

    def set_headings(self, rows: Sequence[int]) -> None:
        """Make these rows headings, which cannot be selected, and lay the tiles out anew."""
        for row in {*self._headings, *rows}:
            if row < self.items.rowCount():
                self.items.itemFromIndex(self.items.index(row, 0)).setEnabled(row not in rows)
        self._headings = rows
        self._fit_tiles()
        self.doItemsLayout()

    def size_of(self, row: int) -> QSize:
        """Return the size of a tile. A subclass with headings makes those a line wide."""
        return self.tile_size

    def line_width(self) -> int:
        """Return the room for one line of tiles."""
        return max(self.viewport().width() - 2, NARROWEST_GRID)  # Qt wraps a line that fits exactly

    def wanted_width(self) -> int:
        """Return about how wide the tiles should be. They are stretched to fill each line."""
        return self.zoomed_width or self.usual_width

    def zoom_to(self, width: int) -> None:
        """Make the tiles about this wide."""
        self.zoomed_width = round(clamp(width, *self.zoom_range))
        self._fit_tiles()
        self.zoomed.emit(self.zoomed_width)

    def zoom_by(self, steps: int) -> None:
        """Zoom in by so many large steps, or out if that is negative."""
        self.zoom_to(round(self.wanted_width() * ZOOM_STEP**steps))

    def doItemsLayout(self) -> None:
        super().doItemsLayout()
        self.verticalScrollBar().setSingleStep(SCROLL_STEP)
        self.laid_out.emit()

    def set_aspect(self, aspect: float) -> None:
        """Set the height of the tiles' pictures, as a multiple of their width."""
        self._aspect = aspect
        self._fit_tiles()

    def selected_rows(self) -> list[int]:
        """Return the selected tiles, in order."""
        return sorted(index.row() for index in self.selectedIndexes())

    def select_rows(self, rows: Sequence[int]) -> None:
        """Select these tiles and no others, and make the first the current one."""
        indexes = [self.items.index(row, 0) for row in rows]
        selection = QItemSelection()
        for index in indexes:
            selection.select(index, index)
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if indexes:
            self.selectionModel().setCurrentIndex(indexes[0], QItemSelectionModel.SelectionFlag.NoUpdate)

    def tile_rect(self, row: int) -> QRect:
        """Return where a tile lies in the viewport."""
        return self.visualRect(self.items.index(row, 0))

    def content_rect(self, row: int) -> QRectF:
        """Return the part of the viewport that `paint_tile` is given."""
        return painting.inset(QRectF(self.tile_rect(row)), CONTENT_INSET)

    def picture_rect(self, rect: QRectF) -> QRectF:
        """Return the part of a tile's content that lies above its caption."""
        return rect.adjusted(0, 0, 0, -self._caption_height)

    def device_width(self, rect: QRectF) -> int:
        """Return the width of a rectangle in the screen's real pixels."""
        return max(1, round(rect.width() * self.devicePixelRatioF()))

    def paint_captioned(self, painter: QPainter, rect: QRectF, image: QImage | None, caption: str) -> None:
        """Paint an image, if there is one, with a caption below it that is shortened to fit."""
        if image:
            painter.drawImage(self.picture_rect(rect), image)
        caption_rect = rect.adjusted(-3, 0, 3, 2)
        shortened = self.fontMetrics().elidedText(caption, Qt.TextElideMode.ElideRight, int(caption_rect.width()))
        painter.setPen(self.palette().placeholderText().color())
        painter.drawText(caption_rect, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, shortened)

    def repaint_soon(self) -> None:
        """Repaint the visible tiles shortly, a few at a time."""
        self._needs_another_round = True
        if not self._repaint_timer.isActive():
            self._repaint_timer.start(REPAINT_MS)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_tiles()
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._has_had_a_key = True
        super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_to(self.wanted_width() + event.angleDelta().y() // WHEEL_ANGLE_PER_PIXEL)
        else:
            super().wheelEvent(event)

    def _fit_tiles(self) -> None:
        columns = max(1, round(self.line_width() / self.wanted_width()))
        width = self.line_width() // columns
        picture_height = round((width - 2 * CONTENT_INSET) * self._aspect)
        size = QSize(width, picture_height + 2 * CONTENT_INSET + self._caption_height)
        if size != self.tile_size:
            self.tile_size = size
            self.scheduleDelayedItemsLayout()

    def _repaint_some(self) -> None:
        if not self._rows_to_repaint:
            self._needs_another_round = False
            self._rows_to_repaint = list(filter(self.may_have_changed, self._visible_rows()))
        for row in self._rows_to_repaint[:TILES_PER_REPAINT]:
            self.update(self.items.index(row, 0))
        del self._rows_to_repaint[:TILES_PER_REPAINT]
        if self._rows_to_repaint:
            self._repaint_timer.start(1)
        elif self._needs_another_round:
            self._repaint_timer.start(REPAINT_MS)

    def _visible_rows(self) -> list[int]:
        rows = range(self.items.rowCount())
        first = bisect_left(rows, 0, key=lambda row: self.tile_rect(row).bottom())
        end = bisect_left(rows, self.viewport().height(), key=lambda row: self.tile_rect(row).top())
        return list(range(first, end))


class _TileDelegate(QStyledItemDelegate):
    """Paints the highlight of a selected or focused tile, and has the grid paint the rest."""

    def __init__(self, grid: TileGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: Any, index: Any) -> QSize:
        return self._grid.size_of(index.row())

    def paint(self, painter: QPainter, option: Any, index: Any) -> None:
        painter.save()
        painting.enable_smoothing(painter)
        rect = QRectF(option.rect)
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        shows_focus = option.state & QStyle.StateFlag.State_HasFocus and self._grid.shows_focus
        if is_selected or shows_focus:
            colour = option.palette.accent().color()
            painter.setPen(QPen(colour, 1.5, Qt.PenStyle.SolidLine if is_selected else Qt.PenStyle.DotLine))
            colour.setAlpha(30 if is_selected else 0)
            painter.setBrush(colour)
            painter.drawRoundedRect(painting.inset(rect, HIGHLIGHT_INSET), CORNER_RADIUS, CORNER_RADIUS)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        self._grid.paint_tile(painter, index.row(), painting.inset(rect, CONTENT_INSET))
        painter.restore()


class ZoomSlider(QSlider):
    """Sets the width of a grid's tiles. Ctrl and the wheel move it too."""

    def __init__(self, grid: TileGrid) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        least, most = grid.zoom_range
        configure(self, minimum=least, maximum=most, value=grid.usual_width, pageStep=3 * least // 4, singleStep=20)
        configure(self, accessibleName=tr("Zoom"), toolTip=tr("Zoom"), fixedWidth=100)
        self.valueChanged.connect(grid.zoom_to)
        grid.zoomed.connect(self.setValue)
