"""A picture before its treatment, with what is cut away dimmed. The user zooms, pans and marks it.

A `Point` on the picture is a pair of shares of its width and height, so marks do not depend on the zoom.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Literal

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPolygonF,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from rondelle.base.geometry import clamp
from rondelle.gui.symbols.editor.form_preview import paint_notice
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.navigation import ARROW_KEYS, ZOOM_KEYS, wheel_notches
from rondelle.symbols.model import PictureForm
from rondelle.symbols.pictures.outlines import frame_shapes, targets
from rondelle.symbols.treatment import FRAMES, Crop, Point, Stroke, Treatment

Tool = Literal["move", "box", "lasso", "keep", "erase"]

OVERLAY_COLOUR = QColor(20, 20, 25, 165)
BEHIND_PICTURE_COLOUR = QColor("white")  # shows through its transparent parts
BRUSH_COLOURS = {"keep": QColor(60, 200, 110, 150), "erase": QColor(230, 70, 60, 150)}
MAX_ZOOM = 16.0
ZOOM_PER_NOTCH = 1.25
KEY_PAN_PIXELS = 40

# As shares of the picture's sides.
KEY_MOVE = 0.02
SMALLEST_BOX = 0.02  # a shorter drag is a click


class PictureCanvas(QWidget):
    """Shows a treatment and asks for changes to it. `OutlineControls` makes them, and so can undo them."""

    treatment_asked = Signal(object)

    def __init__(self, paint_stand_in: Callable[[QPainter, QRectF], None]) -> None:
        """`paint_stand_in` fills the widget until the picture has been decoded."""
        super().__init__(
            accessibleName=tr("The picture before"), focusPolicy=Qt.FocusPolicy.StrongFocus, mouseTracking=True
        )
        self.setMinimumSize(200, 40)
        self._paint_stand_in = paint_stand_in
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.tool: Tool = "move"
        self.brush_radius_pixels = 16  # on the screen, so that zooming in makes the brush finer
        self.follows_edges = True
        self._pointer: QPointF | None = None
        self.reset(Treatment(), None)

    def reset(self, treatment: Treatment, form: PictureForm | None) -> None:
        """Begin on another picture. Its `image` and `overlay` are set once they have been made."""
        self.image = QImage()
        self.is_loading = True  # until decoding has failed
        self.overlay = QImage()
        self.treatment = treatment
        self.form = form  # as last prepared, so it can lag behind the treatment
        self._zoom = 1.0
        self._pan = QPointF()  # from the widget's centre to the picture's, in pixels
        self._trail: list[Point] = []  # where the pointer has been in the current drag
        self._pan_anchor: QPointF | None = None
        self._crop_at_press: Crop | None = None
        self.update()

    @property
    def crop(self) -> Crop | None:
        """Return the part of the picture that its frame shows, or None if it has no frame."""
        if self.image.isNull() or not self.form or self.form.cutout not in FRAMES:
            return None
        return self.treatment.crop or self.form.crop

    def area(self) -> QRectF:
        """Return where the whole picture lies in the widget. When zoomed in, it reaches past the edges."""
        fitted = self.image.size().toSizeF().scaled(self.size().toSizeF(), Qt.AspectRatioMode.KeepAspectRatio)
        area = QRectF(QPointF(), fitted * self._zoom)
        area.moveCenter(self._centre() + self._pan)
        return area

    def set_crop(self, crop: Crop) -> None:
        """Place the frame. That also makes it the user's choice, so that it stays a frame."""
        if self.form:
            self._ask_for(crop=frame_shapes.clamp_crop(crop), cutout=self.form.cutout)

    def zoom_at(self, position: QPointF, factor: float) -> None:
        """Zoom the view, and keep what lies at `position` in place."""
        old_zoom = self._zoom
        self._zoom = clamp(old_zoom * factor, 1.0, MAX_ZOOM)
        if self._zoom > 1:
            anchor = position - self._centre()
            self._pan_to(anchor + (self._pan - anchor) * (self._zoom / old_zoom))
        else:
            self._pan_to(QPointF())

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.smooth_painter(self) as painter:
            rect = QRectF(self.rect())
            if self.image.isNull():
                self._paint_stand_in(painter, rect)
                if self.is_loading:
                    paint_notice(painter, rect, tr("Opening the picture…"))
                return
            painter.fillRect(rect, self.palette().alternateBase())
            area = self.area()
            painter.fillRect(area, BEHIND_PICTURE_COLOUR)
            painter.drawImage(area, self.image)
            if self.crop and self.form:
                self._paint_frame(painter, self.crop, self.form)
            else:
                painter.drawImage(area, self.overlay)
            self._paint_marks(painter)
            self._paint_tool(painter)
            if self.hasFocus() and self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
                painter.setPen(QPen(self.palette().accent().color(), 2, Qt.PenStyle.DashLine))
                painter.drawRect(painting.inset(rect, 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.image.isNull():
            return
        has_nothing_to_move = self.tool == "move" and not self.crop
        if event.button() != Qt.MouseButton.LeftButton or has_nothing_to_move:
            self._pan_anchor = event.position() - self._pan
        else:
            self._trail = [self._to_picture(event.position())]
            self._crop_at_press = self.crop
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if self._pan_anchor is not None:
            self._pan_to(event.position() - self._pan_anchor)
        elif self._trail:
            self._trail.append(self._to_picture(event.position()))
            if self.tool == "move" and self._crop_at_press:
                self._drag_frame(self._crop_at_press)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        trail = tuple(self._trail)
        self._trail = []
        self._pan_anchor = None
        if trail and self.tool == "box":
            self._add_box(trail[0], trail[-1])
        elif trail and self.tool == "lasso":
            self._add_lasso(trail)
        elif trail and self.tool in BRUSH_COLOURS:
            self._add_stroke(trail)
        self.update()

    def leaveEvent(self, event: object) -> None:
        self._pointer = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_at(event.position(), ZOOM_PER_NOTCH ** wheel_notches(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ZOOM_KEYS:
            self.zoom_at(self._centre(), ZOOM_PER_NOTCH ** ZOOM_KEYS[key])
        elif key in ARROW_KEYS:
            self._move_by_key(ARROW_KEYS[key])
        elif key == Qt.Key.Key_Escape and self._trail:
            self._trail = []
            self.update()
        else:
            super().keyPressEvent(event)

    def _paint_frame(self, painter: QPainter, crop: Crop, form: PictureForm) -> None:
        area = self.area()
        middle = self._to_widget((crop.x, crop.y))
        side = crop.size * min(area.width(), area.height())
        corners = frame_shapes.polygon(form.cutout, turn=-self.treatment.turn)
        frame = QPolygonF([middle + QPointF(side * corner.real, side * corner.imag) for corner in corners])
        whole = QPainterPath()
        whole.addRect(area)
        inside = QPainterPath()
        inside.addPolygon(frame)
        painter.fillPath(whole - inside, OVERLAY_COLOUR)
        painter.setPen(QPen(QColor("white"), 2))
        painter.drawPolygon(frame)

    def _paint_marks(self, painter: QPainter) -> None:
        """Paint the lassos and the box that the treatment already has."""
        marks = QPainterPath()
        for lasso in self.treatment.lassos:
            marks.addPolygon(self._to_polygon(lasso))
            marks.closeSubpath()
        box = self.treatment.box
        if box:
            top_left = self._to_widget((box.left, box.top))
            bottom_right = self._to_widget((box.left + box.width, box.top + box.height))
            marks.addRect(QRectF(top_left, bottom_right))
        _paint_outline(painter, marks)

    def _paint_tool(self, painter: QPainter) -> None:
        """Paint the mark that is being made."""
        trail = self._to_polygon(self._trail)
        painter.setPen(QPen(self.palette().accent().color(), 2.5))
        if self.tool == "box" and self._trail:
            painter.drawRect(QRectF(trail.first(), trail.last()))
        elif self.tool == "lasso":
            painter.drawPolyline(trail)
        elif self.tool in BRUSH_COLOURS:
            self._paint_brush(painter, trail)

    def _paint_brush(self, painter: QPainter, trail: QPolygonF) -> None:
        radius = self.brush_radius_pixels
        if self._trail:
            pen = QPen(BRUSH_COLOURS[self.tool], 2 * radius, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
            painter.setPen(pen)
            trail.append(trail.last() + QPointF(0.01, 0))  # so that a click shows too
            painter.drawPolyline(trail)
        if self._pointer:
            ring = QPainterPath()
            ring.addEllipse(self._pointer, radius, radius)
            _paint_outline(painter, ring)

    def _drag_frame(self, start: Crop) -> None:
        start_x, start_y = self._trail[0]
        x, y = self._trail[-1]
        self.set_crop(Crop(start.x + x - start_x, start.y + y - start_y, start.size))

    def _move_by_key(self, direction: complex) -> None:
        """Move the frame if there is one, and otherwise the view."""
        crop = self.crop
        if crop:
            self.set_crop(Crop(crop.x + KEY_MOVE * direction.real, crop.y + KEY_MOVE * direction.imag, crop.size))
        else:
            self._pan_to(self._pan - QPointF(direction.real, direction.imag) * KEY_PAN_PIXELS)

    def _add_box(self, start: Point, end: Point) -> None:
        start_x, start_y = start
        end_x, end_y = end
        left, right = sorted((start_x, end_x))
        top, bottom = sorted((start_y, end_y))
        if min(right - left, bottom - top) > SMALLEST_BOX:
            self._ask_for(box=targets.clip_box(left, top, right, bottom), crop=None)

    def _add_lasso(self, trail: tuple[Point, ...]) -> None:
        if len(set(trail)) < 3:
            return
        cutout = self.treatment.cutout
        if cutout in FRAMES:  # the lasso takes the frame's place
            cutout = "auto"
        self._ask_for(lassos=(*self.treatment.lassos, trail), cutout=cutout)

    def _add_stroke(self, trail: tuple[Point, ...]) -> None:
        area = self.area()
        radius = round(self.brush_radius_pixels / max(area.width(), area.height()), 5)
        keeps = self.tool == "keep"
        cutout = self.treatment.cutout
        is_framed_photo = self.crop and self.form and self.form.photo
        if keeps and is_framed_photo:  # a frame already keeps everything, so the user must want a cut-out
            cutout = "subject"
        stroke = Stroke(radius, trail, keeps, self.follows_edges)
        self._ask_for(strokes=(*self.treatment.strokes, stroke), cutout=cutout)

    def _ask_for(self, **changes: Any) -> None:
        self.treatment_asked.emit(replace(self.treatment, **changes))

    def _pan_to(self, pan: QPointF) -> None:
        """Pan the view, but never so far that the picture leaves its middle."""
        limit = self.area().size() / 2
        x = clamp(pan.x(), -limit.width(), limit.width())
        y = clamp(pan.y(), -limit.height(), limit.height())
        self._pan = QPointF(x, y)
        self.update()

    def _centre(self) -> QPointF:
        return QRectF(self.rect()).center()

    def _to_widget(self, point: Point) -> QPointF:
        return self._to_polygon([point]).first()

    def _to_polygon(self, points: Iterable[Point]) -> QPolygonF:
        area = self.area()
        return QPolygonF([area.topLeft() + QPointF(x * area.width(), y * area.height()) for x, y in points])

    def _to_picture(self, position: QPointF) -> Point:
        """Return the point of the picture that is nearest to a position in the widget."""
        area = self.area()
        offset = position - area.topLeft()
        x = clamp(offset.x() / area.width(), 0, 1)
        y = clamp(offset.y() / area.height(), 0, 1)
        return round(x, 4), round(y, 4)


def _paint_outline(painter: QPainter, path: QPainterPath) -> None:
    """Paint a line of dark and white dashes, which shows on any picture."""
    painter.strokePath(path, QPen(OVERLAY_COLOUR, 1.5))
    painter.strokePath(path, QPen(QColor("white"), 1.5, Qt.PenStyle.DashLine))
