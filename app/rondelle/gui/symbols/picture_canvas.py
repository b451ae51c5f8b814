"""A picture before its treatment, with what is cut away dimmed. The user zooms, pans and marks it."""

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

from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.symbols.model import FRAMES, Crop, PictureForm, Point, Stroke, Treatment
from rondelle.symbols.pictures.outlines import frame_shapes, targets

Tool = Literal["move", "box", "lasso", "keep", "erase"]

VEIL = QColor(20, 20, 25, 165)
PAINTS = {"keep": QColor(60, 200, 110, 150), "erase": QColor(230, 70, 60, 150)}
MOST_ZOOM = 16.0
ZOOM_A_NOTCH = 1.25
SMALLEST_BOX = 0.02  # of the picture's sides: a smaller drag is a click
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_ZOOM_KEYS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


class PictureCanvas(QWidget):
    treated = Signal(object)

    def __init__(self) -> None:
        super().__init__(
            accessibleName=tr("The picture before"), focusPolicy=Qt.FocusPolicy.StrongFocus, mouseTracking=True
        )
        self.setMinimumSize(380, 260)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.tool: Tool = "move"
        self.brush_pixels = 16  # its radius on the screen, so that zooming in makes it finer
        self.follows_edges = True
        self._pointer: QPointF | None = None
        self.reset(Treatment(), None)

    def reset(self, treatment: Treatment, form: PictureForm | None) -> None:
        self.image, self.veil = QImage(), QImage()
        self.treatment, self.form = treatment, form  # the face is as last prepared
        self._zoom, self._pan = 1.0, QPointF()
        self._trail: list[Point] = []
        self._panned_from: QPointF | None = None
        self._crop_at_press: Crop | None = None
        self.update()

    @property
    def crop(self) -> Crop | None:
        if self.image.isNull() or not self.form or self.form.cutout not in FRAMES:
            return None
        return self.treatment.crop or self.form.crop

    def area(self) -> QRectF:
        """Where the whole picture lies."""
        fitted = self.image.size().toSizeF().scaled(self.size().toSizeF(), Qt.AspectRatioMode.KeepAspectRatio)
        area = QRectF(QPointF(), fitted * self._zoom)
        area.moveCenter(QRectF(self.rect()).center() + self._pan)
        return area

    def set_crop(self, crop: Crop) -> None:
        """A frame that the user has placed stays a frame."""
        if self.form:
            self._change(crop=frame_shapes.clamp_crop(crop), cutout=self.form.cutout)

    def zoom_at(self, position: QPointF, factor: float) -> None:
        zoom = min(max(self._zoom * factor, 1.0), MOST_ZOOM)
        anchor = position - QRectF(self.rect()).center()
        self._zoom, pan = zoom, anchor + (self._pan - anchor) * (zoom / self._zoom)
        self._pan_to(pan if zoom > 1 else QPointF())

    def paintEvent(self, event: QPaintEvent) -> None:
        area, accent = self.area(), self.palette().accent().color()
        with painting.smooth_painter(self) as painter:
            painter.fillRect(self.rect(), self.palette().alternateBase())
            if self.image.isNull():
                return
            painter.fillRect(area, QColor("#d8d8d8"))
            painter.drawImage(area, self.image)
            if (crop := self.crop) and self.form:
                self._paint_frame(painter, crop, self.form)
            else:
                painter.drawImage(area, self.veil)
            painter.setPen(QPen(QColor("white"), 1.5, Qt.PenStyle.DashLine))
            for lasso in self.treatment.lassos:
                painter.drawPolygon(self._on_screen(lasso))
            if box := self.treatment.box:
                painter.drawRect(
                    self._on_screen((box[:2], (box.left + box.width, box.top + box.height))).boundingRect()
                )
            trail = self._on_screen(self._trail)
            painter.setPen(QPen(accent, 2.5))
            if self._trail and self.tool == "box":
                painter.drawRect(QRectF(trail.first(), trail.last()))
            elif self.tool == "lasso":
                painter.drawPolyline(trail)
            elif self.tool in PAINTS:
                self._paint_brush(painter, trail)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.image.isNull():
            return
        if event.button() != Qt.MouseButton.LeftButton or (self.tool == "move" and not self.crop):
            self._panned_from = event.position() - self._pan
        else:
            self._trail, self._crop_at_press = [self._point(event)], self.crop
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if self._panned_from is not None:
            self._pan_to(event.position() - self._panned_from)
        elif self._trail:
            self._trail.append(self._point(event))
            if self.tool == "move" and (crop := self._crop_at_press):
                (x0, y0), (x1, y1) = self._trail[0], self._trail[-1]
                self.set_crop(Crop(crop.x + x1 - x0, crop.y + y1 - y0, crop.size))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        trail, self._trail, self._panned_from = tuple(self._trail), [], None
        if trail and self.tool == "box":
            self._take_box(trail[0], trail[-1])
        elif self.tool == "lasso" and len(set(trail)) > 2:
            cutout = "auto" if self.treatment.cutout in FRAMES else self.treatment.cutout
            self._change(lassos=(*self.treatment.lassos, trail), cutout=cutout)
        elif trail and self.tool in PAINTS:
            self._take_stroke(trail)
        self.update()

    def leaveEvent(self, event: object) -> None:
        self._pointer = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_at(event.position(), ZOOM_A_NOTCH ** (event.angleDelta().y() / 120))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _ZOOM_KEYS:
            self.zoom_at(QRectF(self.rect()).center(), ZOOM_A_NOTCH ** _ZOOM_KEYS[key])
        elif (step := _ARROWS.get(key)) and (crop := self.crop):
            self.set_crop(Crop(crop.x + step[0] / 50, crop.y + step[1] / 50, crop.size))
        elif step:
            self._pan_to(self._pan - QPointF(*step) * 40)
        elif key == Qt.Key.Key_Escape and self._trail:
            self._trail = []
            self.update()
        else:
            super().keyPressEvent(event)

    def _paint_frame(self, painter: QPainter, crop: Crop, form: PictureForm) -> None:
        area = self.area()
        middle, side = self._on_screen([crop[:2]]).first(), crop.size * min(area.width(), area.height())
        corners = frame_shapes.polygon(form.cutout, turn=-self.treatment.turn)
        polygon = QPolygonF([middle + QPointF(side * p.real, side * p.imag) for p in corners])
        whole, inside = QPainterPath(), QPainterPath()
        whole.addRect(area)
        inside.addPolygon(polygon)
        painter.fillPath(whole - inside, VEIL)
        painter.setPen(QPen(QColor("white"), 2))
        painter.drawPolygon(polygon)

    def _paint_brush(self, painter: QPainter, trail: QPolygonF) -> None:
        if self._trail:
            cap, join = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
            painter.setPen(QPen(PAINTS[self.tool], 2 * self.brush_pixels, c=cap, j=join))
            trail.append(trail.last() + QPointF(0.01, 0))  # so that a click shows too
            painter.drawPolyline(trail)
        if self._pointer:
            painter.setPen(QPen(QColor("white"), 1.5))
            painter.drawEllipse(self._pointer, self.brush_pixels, self.brush_pixels)

    def _take_box(self, start: Point, end: Point) -> None:
        (left, right), (top, bottom) = map(sorted, zip(start, end))
        if min(right - left, bottom - top) > SMALLEST_BOX:
            self._change(box=targets.clip_box(left, top, right, bottom), crop=None)

    def _take_stroke(self, trail: tuple[Point, ...]) -> None:
        area, cutout = self.area(), self.treatment.cutout
        radius = round(self.brush_pixels / max(area.width(), area.height()), 5)
        if self.tool == "keep" and self.crop and self.form and self.form.photo:  # a frame already keeps it all
            cutout = "subject"
        stroke = Stroke(radius, trail, self.tool == "keep", self.follows_edges)
        self._change(strokes=(*self.treatment.strokes, stroke), cutout=cutout)

    def _pan_to(self, pan: QPointF) -> None:
        """Never so far that the picture leaves the middle of the view."""
        half = self.area().size() / 2
        self._pan = QPointF(
            min(max(pan.x(), -half.width()), half.width()), min(max(pan.y(), -half.height()), half.height())
        )
        self.update()

    def _on_screen(self, points: Any) -> QPolygonF:
        area = self.area()
        return QPolygonF([area.topLeft() + QPointF(x * area.width(), y * area.height()) for x, y in points])

    def _point(self, event: QMouseEvent) -> Point:
        area = self.area()
        offset = event.position() - area.topLeft()
        x, y = (round(min(max(share, 0), 1), 4) for share in (offset.x() / area.width(), offset.y() / area.height()))
        return x, y

    def _change(self, **changes: Any) -> None:
        self.treated.emit(replace(self.treatment, **changes))
