"""A drawing as a button with a caption, and a grid of such buttons."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from rondelle.gui.back.drawings import Drawing
from rondelle.gui.back.pages import CORNER_RADIUS, PADDING, DrawingPainter, arrange, paint_stand_in, square_in
from rondelle.gui.widgets import icons, painting
from rondelle.gui.widgets.builders import configure, plain_tooltip
from rondelle.gui.widgets.navigation import ARROW_KEYS
from rondelle.gui.widgets.render_cache import RenderCache

DIMMED_OPACITY = 0.6
MOST_ROWS = 3  # of tiles that must keep their names
LARGEST_BADGE_PIXELS = 36
CAPTION_GAP_PIXELS = 3
LEAST_NAMED_PIXELS = 64  # the width of a picture below which a gallery leaves the names to the tooltips

_CAPTION_FLAGS = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop


class Tile(QAbstractButton):
    """A drawing above its name. Without a drawing, it shows an icon."""

    def __init__(self, renders: RenderCache, name: str, icon: str) -> None:
        super().__init__()
        configure(self, text=name, accessibleName=name, cursor=Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.picture = DrawingPainter(renders)
        self.is_current = False
        self.is_offer = False  # it is dimmed, and has a plus
        self._icon_name = icon
        self.has_caption = True
        renders.ready.connect(self.update)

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

    def caption_size(self) -> QSize:
        """Return the room that the name needs."""
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.text()) + 2 * PADDING, metrics.lineSpacing() + CAPTION_GAP_PIXELS)

    def sizeHint(self) -> QSize:
        return self.caption_size() if self.has_caption else QSize(0, 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROW_KEYS:
            event.ignore()  # they are the grid's
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        inside = painting.inset(QRectF(self.rect()), PADDING if self.has_caption else PADDING / 2)
        caption_height = self.sizeHint().height()
        room = inside.adjusted(0, 0, 0, -caption_height)
        with painting.smooth_painter(self) as painter:
            self._paint_frame(painter)
            if self.picture.drawing:
                painter.setOpacity(DIMMED_OPACITY if self.is_offer and not self.underMouse() else 1)
                self.picture.paint(painter, room)
                painter.setOpacity(1)
                if self.is_offer:
                    self._paint_plus(painter, room)
            else:
                paint_stand_in(painter, room, self._icon_name)
            if not self.has_caption:
                return
            caption = QRectF(0, room.bottom() + CAPTION_GAP_PIXELS, self.width(), caption_height)
            self._paint_caption(painter, caption.adjusted(CAPTION_GAP_PIXELS, 0, -CAPTION_GAP_PIXELS, 0))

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
        badge = square_in(room, LARGEST_BADGE_PIXELS)
        side = min(room.width(), room.height())
        badge.moveBottomRight(room.center() + QPointF(side, side) / 2)
        palette = self.palette()
        painter.setPen(QPen(palette.placeholderText().color(), 1))
        painter.setBrush(palette.base())
        painter.drawEllipse(badge)
        icons.paint_icon(painter, "add", palette.text().color().name(), painting.inset(badge, badge.width() / 6))

    def _paint_caption(self, painter: QPainter, room: QRectF) -> None:
        palette = self.palette()
        painter.setPen(palette.placeholderText().color() if self.is_offer else palette.text().color())
        painter.drawText(room, _CAPTION_FLAGS, self.text())


class Tiles(QWidget):
    """Tiles that fill the widget. The Tab key stops at it once, the arrow keys move, and Space or Enter picks."""

    picked = Signal(str)

    def __init__(self, name: str, tiles: Mapping[str, Tile], is_gallery: bool = False) -> None:
        """Hold a tile for each value. A gallery's pictures matter more than their names."""
        super().__init__(accessibleName=name)
        self.tiles = tiles
        self._is_gallery = is_gallery
        for value, tile in tiles.items():
            tile.setParent(self)
            tile.clicked.connect(lambda _=False, value=value: self.picked.emit(value))
        self._move_tab_stop(self._shown()[0])

    def set_shown(self, value: str, is_shown: bool) -> None:
        """Show or hide one tile, and share the room out again."""
        tile = self.tiles[value]
        if tile.isHidden() == is_shown:
            tile.setVisible(is_shown)
            self.updateGeometry()
            self._arrange()
        if not is_shown and self.focusProxy() is tile:
            self._move_tab_stop(self._shown()[0])

    def minimumSizeHint(self) -> QSize:
        return QSize(0 if self._is_gallery else self._least_columns() * self._caption_size().width(), 0)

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

    def _least_columns(self) -> int:
        return math.ceil(len(self._shown()) / MOST_ROWS)

    def _caption_size(self) -> QSize:
        return max((tile.caption_size() for tile in self._shown()), key=QSize.width)

    def _shown(self) -> list[Tile]:
        return [tile for tile in self.tiles.values() if tile.isVisibleTo(self)]

    def _arrange(self) -> None:
        shown = self._shown()
        room = QRectF(self.rect())
        caption = QSizeF(self._caption_size())
        most_columns = max(1, int(room.width() // caption.width()))
        cells = arrange(room, len(shown), 1, caption, most_columns)
        has_captions = not self._is_gallery or cells[0].height() - caption.height() >= LEAST_NAMED_PIXELS
        if not has_captions:
            cells = arrange(room, len(shown), 1, QSizeF(0, 0), len(shown))
        for tile, cell in zip(shown, cells):
            tile.has_caption = has_captions
            tile.setGeometry(cell.toRect())

    def _move_tab_stop(self, stop: Tile) -> None:
        for tile in self.tiles.values():
            tile.setFocusPolicy(Qt.FocusPolicy.StrongFocus if tile is stop else Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(stop)
