"""Paint drawings as large as their room allows, alone or several in a grid."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from rondelle.gui.back.drawings import Drawing
from rondelle.gui.widgets import icons, painting
from rondelle.gui.widgets.render_cache import RenderCache

PAGE_ASPECT = 1.41  # height over width
ICON_SHARE = 0.4  # of the shorter side of its room, at most

# In pixels.
PADDING = 7
CORNER_RADIUS = 10
LARGEST_ICON = 44
WIDTH_STEP = 32  # images are made in steps of this, so that resizing the window reuses them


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


def square_in(room: QRectF, longest_side: float) -> QRectF:
    """Return a small square in the middle of the room, as for an icon."""
    side = min(longest_side, ICON_SHARE * min(room.width(), room.height()))
    square = QRectF(0, 0, side, side)
    square.moveCenter(room.center())
    return square


def paint_stand_in(painter: QPainter, room: QRectF, icon: str) -> None:
    """Paint a dashed frame around an icon, in place of a drawing that there is not."""
    painter.setPen(QPen(QColor(icons.GREY), 1, Qt.PenStyle.DashLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(painting.inset(room, 1), CORNER_RADIUS, CORNER_RADIUS)
    icons.paint_icon(painter, icon, icons.GREY, square_in(room, LARGEST_ICON))


def arrange(room: QRectF, count: int, aspect: float, caption: QSizeF, most_columns: int) -> list[QRectF]:
    """Return a grid of so many cells in the room's middle. Each holds a picture, as large as can be, and a caption."""

    def picture_width(columns: int) -> float:
        rows = math.ceil(count / columns)
        return min(room.width() / columns, (room.height() / rows - caption.height()) / aspect)

    columns = max(range(1, min(count, most_columns) + 1), key=picture_width)
    width = max(picture_width(columns), min(caption.width(), room.width() / columns))
    height = picture_width(columns) * aspect + caption.height()
    grid = QRectF(0, 0, columns * width, math.ceil(count / columns) * height)
    grid.moveCenter(room.center())
    cells = []
    for index in range(count):
        row, column = divmod(index, columns)
        cells.append(QRectF(grid.left() + column * width, grid.top() + row * height, width, height))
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
        room = QRectF(self.rect())
        count = len(self._painters)
        with painting.smooth_painter(self) as painter:
            if not count:
                paint_stand_in(painter, fit_within(painting.inset(room, PADDING), PAGE_ASPECT), "waiting")
                return
            cells = arrange(room, count, self._aspect, caption=QSizeF(0, 0), most_columns=count)
            for page_painter, cell in zip(self._painters, cells):
                page_painter.paint(painter, painting.inset(cell, PADDING))
