"""Paint drawings as large as their room allows, alone or several in a grid."""

import math

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from rondelle.gui.back.drawings import Drawing, Part
from rondelle.gui.translation import tr
from rondelle.gui.widgets import icons, painting
from rondelle.gui.widgets.navigation import ARROW_KEYS
from rondelle.gui.widgets.render_cache import RenderCache

PAGE_ASPECT = 1.41  # height over width
ICON_SHARE = 0.4  # of the shorter side of its room, at most
MADE_SHARE = 0.72  # of the room, for the thing that is made from the pages beside it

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
    """A part's pages in reading order, beside what is made from them. A click shows one alone, or all again."""

    def __init__(self, renders: RenderCache) -> None:
        super().__init__(accessibleName=tr("Pages"))
        self._renders = renders
        self._made = DrawingPainter(renders)
        self._pages: list[DrawingPainter] = []
        self._aspect = PAGE_ASPECT
        self.alone: int | None = None  # the index of the page that is shown alone
        renders.ready.connect(self.update)

    def show_part(self, part: Part) -> None:
        """Show this part, whose pages are all of one size."""
        if len(part.pages) != len(self._pages):
            self._pages = [DrawingPainter(self._renders) for _ in part.pages]
            self.alone = None
        for page_painter, page in zip(self._pages, part.pages):
            page_painter.show(page)
            self._aspect = page.view.height / page.view.width
        self._made.show(part.made)
        has_several = len(part.pages) > 1
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if has_several else Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor if has_several else Qt.CursorShape.ArrowCursor)
        self.update()

    def cells(self) -> list[QRectF]:
        """Return where each page lies while all are shown."""
        _, room = self._rooms()
        count = len(self._pages)
        return arrange(room, count, self._aspect, caption=QSizeF(0, 0), most_columns=count) if count else []

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = painting.inset(QRectF(self.rect()), PADDING)
        with painting.smooth_painter(self) as painter:
            if not self._pages:
                paint_stand_in(painter, fit_within(whole, PAGE_ASPECT), "waiting")
            elif self.alone is not None:
                self._pages[self.alone].paint(painter, whole)
            else:
                for page_painter, cell in reversed(list(zip(self._pages, self.cells()))):  # the last is rendered first
                    page_painter.paint(painter, painting.inset(cell, min(PADDING, cell.width() / 30)))
                self._made.paint(painter, painting.inset(self._rooms()[0], PADDING))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        under_pointer = (index for index, cell in enumerate(self.cells()) if cell.contains(event.position()))
        self._show_alone(next(under_pointer, None) if self.alone is None else None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrow keys turn the pages. Space and Enter go between one page and all, and Escape to all."""
        key = Qt.Key(event.key())
        if key in ARROW_KEYS:
            step = round(ARROW_KEYS[key].real + ARROW_KEYS[key].imag)
            self._show_alone(0 if self.alone is None else (self.alone + step) % len(self._pages))
        elif key in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._show_alone(0 if self.alone is None else None)
        elif key == Qt.Key.Key_Escape and self.alone is not None:
            self._show_alone(None)
        else:
            super().keyPressEvent(event)

    def _show_alone(self, index: int | None) -> None:
        self.alone = index if len(self._pages) > 1 else None
        self.update()

    def _rooms(self) -> tuple[QRectF, QRectF]:
        """Return the room for what is made, and that for the pages. They divide the widget's longer side."""
        width, height = self.width(), self.height()
        share = MADE_SHARE if self._made.drawing else 0
        if width > height:
            return QRectF(0, 0, share * width, height), QRectF(share * width, 0, (1 - share) * width, height)
        return QRectF(0, 0, width, share * height), QRectF(0, share * height, width, (1 - share) * height)
