"""Drawings as large as their room allows: one alone, one as a button with a caption, and a grid of such buttons."""

import math
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from rondelle.gui.back.drawings import Drawing
from rondelle.gui.widgets import icons, painting
from rondelle.gui.widgets.builders import configure, plain_tooltip
from rondelle.gui.widgets.navigation import ARROW_KEYS
from rondelle.gui.widgets.render_cache import RenderCache

PAGE_ASPECT = 1.41  # height over width
DIMMED_OPACITY = 0.5
WIDTH_STEP = 32  # images are made in steps of so many pixels, so that resizing the window reuses them

# In pixels.
PADDING = 7
CORNER_RADIUS = 10
LARGEST_BADGE = 36
LARGEST_ICON = 44

_CAPTION_FLAGS = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap


class DrawingPainter:
    """Paints a drawing from the render cache. Until a new one is rendered it paints the last, so nothing flickers."""

    def __init__(self, renders: RenderCache) -> None:
        self._renders = renders
        self.drawing: Drawing | None = None
        self._image: QImage | None = None

    def show(self, drawing: Drawing | None) -> None:
        """Paint this drawing from now on, or nothing."""
        if drawing != self.drawing:  # an equal one would cost a long comparison at each look into the cache
            self.drawing = drawing
        if not drawing:
            self._image = None

    def image(self, width: float) -> QImage | None:
        """Return the newest image that there is, and ask for one that is at least so many device pixels wide."""
        drawing = self.drawing
        if drawing:
            pixels = WIDTH_STEP * max(1, math.ceil(width / WIDTH_STEP))
            self._image = self._renders.drawing(drawing, lambda: drawing.items, drawing.view, pixels) or self._image
        return self._image

    def paint(self, painter: QPainter, room: QRectF) -> None:
        """Paint the drawing as large as fits, in the middle of the room."""
        if not self.drawing:
            return
        view = self.drawing.view
        place = fit_within(room, view.height / view.width)
        image = self.image(place.width() * painter.device().devicePixelRatioF())
        if image:
            painter.drawImage(place, image)


def fit_within(room: QRectF, aspect: float) -> QRectF:
    """Return the largest rectangle in the middle of the room whose height over its width is `aspect`."""
    width = max(1.0, min(room.width(), room.height() / aspect))
    place = QRectF(0, 0, width, width * aspect)
    place.moveCenter(room.center())
    return place


def arrange(room: QRectF, count: int, aspect: float, caption_height: float = 0) -> list[QRectF]:
    """Return so many cells, as large as can be, in a grid in the room's middle. Each holds a picture and a caption."""

    def cell_size(columns: int) -> QSizeF:
        rows = math.ceil(count / columns)
        width = min(room.width() / columns, (room.height() / rows - caption_height) / aspect)
        return QSizeF(width, width * aspect + caption_height)

    if not count:
        return []
    columns = max(range(1, count + 1), key=lambda columns: cell_size(columns).width())
    size = cell_size(columns)
    grid = QRectF(0, 0, columns * size.width(), math.ceil(count / columns) * size.height())
    grid.moveCenter(room.center())
    cells = []
    for index in range(count):
        row, column = divmod(index, columns)
        cells.append(QRectF(grid.topLeft(), size).translated(column * size.width(), row * size.height()))
    return cells


class Pages(QWidget):
    """Some pages side by side."""

    def __init__(self, renders: RenderCache) -> None:
        super().__init__()
        self._renders = renders
        self._painters: list[DrawingPainter] = []
        self._aspect = PAGE_ASPECT
        renders.ready.connect(self.update)

    def show_pages(self, pages: Sequence[Drawing]) -> None:
        """Show these pages, which are all of one size."""
        if len(pages) != len(self._painters):
            self._painters = [DrawingPainter(self._renders) for _ in pages]
        for page_painter, page in zip(self._painters, pages):
            page_painter.show(page)
            self._aspect = page.view.height / page.view.width
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        cells = arrange(QRectF(self.rect()), len(self._painters), self._aspect)
        with painting.smooth_painter(self) as painter:
            for page_painter, cell in zip(self._painters, cells):
                page_painter.paint(painter, painting.inset(cell, PADDING))


class Tile(QAbstractButton):
    """A drawing above its name. Without a drawing, it shows an icon."""

    def __init__(self, renders: RenderCache, name: str, icon: str, caption_lines: int) -> None:
        super().__init__()
        configure(self, text=name, accessibleName=name, cursor=Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.picture = DrawingPainter(renders)
        self.is_current = False
        self.is_offer = False  # it is dimmed, and has a plus
        self._icon_name = icon
        self._caption_lines = caption_lines
        renders.ready.connect(self.update)

    @property
    def caption_height(self) -> int:
        """Return the height of the room for the name, in pixels."""
        return self._caption_lines * self.fontMetrics().lineSpacing() + PADDING // 2

    def show_drawing(self, drawing: Drawing | None) -> None:
        """Show this drawing, or the icon."""
        self.picture.show(drawing)
        self.update()

    def show_state(self, tip: str, is_current: bool = False, is_offer: bool = False) -> None:
        """Mark the tile as the one that is shown large, or as one that a click would add. `tip` says so in words."""
        self.is_current = is_current
        self.is_offer = is_offer
        configure(self, toolTip=plain_tooltip(tip), accessibleDescription=tip)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(LARGEST_ICON, LARGEST_ICON)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROW_KEYS:
            event.ignore()  # they are the grid's
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        inside = painting.inset(QRectF(self.rect()), PADDING)
        room = inside.adjusted(0, 0, 0, -self.caption_height)
        with painting.smooth_painter(self) as painter:
            self._paint_frame(painter)
            if self.picture.drawing:
                painter.setOpacity(DIMMED_OPACITY if self.is_offer and not self.underMouse() else 1)
                self.picture.paint(painter, room)
                painter.setOpacity(1)
                if self.is_offer:
                    self._paint_plus(painter, room)
            else:
                self._paint_stand_in(painter, room)
            self._paint_caption(painter, QRectF(1, room.bottom() + PADDING // 2, self.width() - 2, self.caption_height))

    def _paint_frame(self, painter: QPainter) -> None:
        palette = self.palette()
        is_focused_by_key = self.hasFocus() and self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        if is_focused_by_key:
            painter.setPen(QPen(palette.text().color(), 1.5, Qt.PenStyle.DashLine))
        elif self.is_current:
            painter.setPen(QPen(palette.accent().color(), 1.5))
        elif self.underMouse():
            painter.setPen(QPen(palette.mid().color(), 1.5))
        else:
            return
        painter.setBrush(palette.window())
        painter.drawRoundedRect(painting.inset(QRectF(self.rect()), 1.5), CORNER_RADIUS, CORNER_RADIUS)

    def _paint_plus(self, painter: QPainter, room: QRectF) -> None:
        badge = _square_in(room, LARGEST_BADGE)
        palette = self.palette()
        painter.setPen(QPen(palette.placeholderText().color(), 1))
        painter.setBrush(palette.base())
        painter.drawEllipse(badge)
        icons.paint_icon(painter, "add", palette.text().color().name(), painting.inset(badge, badge.width() / 6))

    def _paint_stand_in(self, painter: QPainter, room: QRectF) -> None:
        painter.setPen(QPen(QColor(icons.GREY), 1, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(painting.inset(room, 1), CORNER_RADIUS, CORNER_RADIUS)
        icons.paint_icon(painter, self._icon_name, icons.GREY, _square_in(room, LARGEST_ICON))

    def _paint_caption(self, painter: QPainter, room: QRectF) -> None:
        text = self.text()
        if self._caption_lines == 1:
            text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(room.width()))
        palette = self.palette()
        painter.setPen(palette.placeholderText().color() if self.is_offer else palette.text().color())
        painter.drawText(room, _CAPTION_FLAGS, text)


def _square_in(room: QRectF, longest_side: float) -> QRectF:
    side = min(longest_side, room.width() / 2)
    square = QRectF(0, 0, side, side)
    square.moveCenter(room.center())
    return square


class Tiles(QWidget):
    """Tiles that fill the widget. The Tab key stops at it once, the arrow keys move, and Space or Enter picks."""

    picked = Signal(str)

    def __init__(self, name: str, tiles: Mapping[str, Tile], aspect: float) -> None:
        """Hold a tile for each value. `aspect` is the height over the width of their pictures."""
        super().__init__(accessibleName=name)
        self.tiles = tiles
        self._aspect = aspect
        for value, tile in tiles.items():
            tile.setParent(self)
            tile.clicked.connect(lambda _=False, value=value: self.picked.emit(value))
        self._move_tab_stop(self._shown()[0])

    def set_shown(self, value: str, is_shown: bool) -> None:
        """Show or hide one tile, and share the room out again."""
        tile = self.tiles[value]
        if tile.isHidden() == is_shown:
            tile.setVisible(is_shown)
            self._arrange()
        if not is_shown and self.focusProxy() is tile:
            self._move_tab_stop(self._shown()[0])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        direction = ARROW_KEYS.get(Qt.Key(event.key()))
        shown = self._shown()
        focused = self.focusWidget()
        if direction is None or not isinstance(focused, Tile):
            super().keyPressEvent(event)
            return
        columns = sum(tile.y() == shown[0].y() for tile in shown)
        index = shown.index(focused) + round(direction.real + columns * direction.imag)
        if 0 <= index < len(shown):
            self._move_tab_stop(shown[index])
            shown[index].setFocus(Qt.FocusReason.TabFocusReason)

    def _shown(self) -> list[Tile]:
        return [tile for tile in self.tiles.values() if tile.isVisibleTo(self)]

    def _arrange(self) -> None:
        shown = self._shown()
        cells = arrange(QRectF(self.rect()), len(shown), self._aspect, shown[0].caption_height)
        for tile, cell in zip(shown, cells):
            tile.setGeometry(cell.toRect())

    def _move_tab_stop(self, stop: Tile) -> None:
        for tile in self.tiles.values():
            tile.setFocusPolicy(Qt.FocusPolicy.StrongFocus if tile is stop else Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(stop)
