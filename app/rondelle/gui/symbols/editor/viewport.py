"""Which part of a picture the canvas shows.

A `Point` on the picture is a pair of shares of its width and height, so marks do not depend on the zoom.
"""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPolygonF, QTransform
from PySide6.QtWidgets import QWidget

from rondelle.base.geometry import Box, clamp
from rondelle.symbols.treatment import Point

MAX_ZOOM = 16.0
SUBJECT_MARGIN = 0.14  # on each side, as a share of its longer side: room to see what the cut-out has missed
DECIMALS = 4


class Viewport:
    """Keeps a part of the picture in the middle of a widget, as large as fits, whatever size the widget gets."""

    def __init__(self, widget: QWidget) -> None:
        self._widget = widget
        self._size = QSizeF(1, 1)  # of the picture, in its pixels
        self._window = QRectF(0, 0, 1, 1)  # the part that must show, likewise

    @property
    def shows_all(self) -> bool:
        """Whether the whole picture is in view."""
        return self.shows(Box(0, 0, 1, 1))

    def shows(self, box: Box) -> bool:
        """Return whether this part of the picture is in view."""
        room = QRectF(self._widget.rect()).adjusted(-1, -1, 1, 1)
        return room.contains(self.transform().mapRect(QRectF(*box)))

    def area(self) -> QRectF:
        """Return where the whole picture lies in the widget. When zoomed in, it reaches past the edges."""
        scale = self._scale_to_fit(self._window.size())
        top_left = QRectF(self._widget.rect()).center() - self._window.center() * scale
        return QRectF(top_left, self._size * scale)

    def transform(self) -> QTransform:
        """Return the mapping from points of the picture to positions in the widget."""
        area = self.area()
        return QTransform(area.width(), 0, 0, area.height(), area.left(), area.top())

    def show_all(self, size: QSizeF) -> None:
        """Show the whole of a picture of this size."""
        self._size = size
        self._window = QRectF(QPointF(), size)

    def show_part(self, box: Box) -> None:
        """Show this part of the picture, and a little around it. Only a frame can lead past the picture's edge."""
        part = QTransform.fromScale(self._size.width(), self._size.height()).mapRect(QRectF(*box))
        longer_side = max(part.width(), part.height())
        smallest_side = max(self._size.width(), self._size.height()) / MAX_ZOOM
        margin = max(SUBJECT_MARGIN * longer_side, (smallest_side - longer_side) / 2)
        limits = QRectF(QPointF(), self._size).united(part)
        self._window = part.adjusted(-margin, -margin, margin, margin).intersected(limits)
        self._fill_widget(limits)

    def zoom_at(self, position: QPointF, factor: float) -> None:
        """Zoom, and keep what lies at `position` in place."""
        scale = self._scale_to_fit(self._window.size())
        least = self._scale_to_fit(self._size)
        if scale * factor <= least:
            self.show_all(self._size)
            return
        factor = min(factor, MAX_ZOOM * least / scale)
        anchor = (position - self.area().topLeft()) / scale
        self._window = QRectF(anchor + (self._window.topLeft() - anchor) / factor, self._window.size() / factor)

    def pan(self, offset: QPointF) -> None:
        """Move the picture by so many pixels of the screen, but never so far that it leaves the widget's middle."""
        middle = self._window.center() - offset / self._scale_to_fit(self._window.size())
        x = clamp(middle.x(), 0, self._size.width())
        y = clamp(middle.y(), 0, self._size.height())
        self._window.moveCenter(QPointF(x, y))

    def to_widget(self, point: Point) -> QPointF:
        """Return the position in the widget of a point of the picture."""
        return self.transform().map(QPointF(*point))

    def to_polygon(self, points: Iterable[Point]) -> QPolygonF:
        """Return the positions in the widget of these points of the picture."""
        return self.transform().map(QPolygonF([QPointF(x, y) for x, y in points]))

    def to_picture(self, position: QPointF) -> Point:
        """Return the point of the picture that is nearest to a position in the widget."""
        area = self.area()
        offset = position - area.topLeft()
        x = clamp(offset.x() / area.width(), 0, 1)
        y = clamp(offset.y() / area.height(), 0, 1)
        return round(x, DECIMALS), round(y, DECIMALS)

    def _fill_widget(self, limits: QRectF) -> None:
        """Shift the view so that it has no empty strip on one side, while the picture is cut off on the other."""
        seen = self._widget.size().toSizeF() / self._scale_to_fit(self._window.size())
        spare = (limits.size() - seen).expandedTo(QSizeF(0, 0)) / 2
        shift = self._window.center() - limits.center()
        x = clamp(shift.x(), -spare.width(), spare.width())
        y = clamp(shift.y(), -spare.height(), spare.height())
        # The window grows to one side, and so still holds all that it did.
        step = QPointF(x, y) - shift
        self._window = self._window.united(self._window.translated(step * 2))

    def _scale_to_fit(self, size: QSizeF) -> float:
        return min(self._widget.width() / size.width(), self._widget.height() / size.height())
