"""The editor's picture, which the user marks with the mouse or the keys."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QApplication

from rondelle.base.geometry import clamp
from rondelle.gui.symbols.editor import canvas_marks, hand_work
from rondelle.gui.symbols.editor.form_preview import paint_notice
from rondelle.gui.symbols.editor.picture_view import ZOOM_PER_NOTCH, PictureView
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.navigation import ARROW_KEYS, ZOOM_KEYS
from rondelle.symbols.model import PictureForm
from rondelle.symbols.pictures.outlines import frame_shapes, targets
from rondelle.symbols.treatment import FRAMES, Crop, Point, Stroke, Treatment

Tool = Literal["click", "move", "lasso", "keep", "erase", "box"]
LassoMode = Literal["add", "remove", "only"]

BRUSHES = ("keep", "erase")
KEY_STEP_PIXELS = 16
FINE_KEY_STEP_PIXELS = 2

# As shares of the picture's sides.
KEY_MOVE = 0.02
SMALLEST_BOX = 0.02  # a shorter drag is a click


class Click(NamedTuple):
    """A request to add the thing at a point, or to remove it."""

    point: Point
    adds: bool


class PictureCanvas(PictureView):
    """Shows a treatment and asks for changes to it. `OutlineControls` makes them, and so can undo them."""

    treatment_asked = Signal(object)
    clicked = Signal(object)  # a `Click`

    def __init__(self, paint_stand_in: Callable[[QPainter, QRectF], None]) -> None:
        super().__init__(paint_stand_in)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.tool: Tool = "click"
        self.lasso_mode: LassoMode = "add"
        self.brush_radius_pixels = 16  # on the screen, so that zooming in makes the brush finer
        self.follows_edges = True
        self._pointer: QPointF | None = None
        self._is_pointing_by_key = False

    def reset(self, treatment: Treatment, form: PictureForm | None) -> None:
        super().reset(treatment, form)
        self.open_clicks: list[Click] = []  # whose results do not show yet
        self._trail: list[Point] = []  # where the pointer has been in the current drag
        self._pan_anchor: QPointF | None = None
        self._crop_at_press: Crop | None = None

    @property
    def is_in_use(self) -> bool:
        return bool(self._trail)

    def set_crop(self, crop: Crop) -> None:
        """Place the frame. That also makes it the user's choice, so that it stays a frame."""
        if self.form:
            placed = replace(self.treatment, crop=frame_shapes.clamp_crop(crop), cutout=self.form.cutout)
            self.treatment_asked.emit(placed)

    # The mouse and the keys

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self._is_pointing_by_key = False
        if self.image.isNull():
            return
        has_nothing_to_move = self.tool == "move" and not self.crop
        if event.button() != Qt.MouseButton.LeftButton or has_nothing_to_move:
            self._pan_anchor = event.position()
        else:
            self._begin_mark(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position()
        self._is_pointing_by_key = False
        if self.tool == "click" and self._trail:
            start = self.view.to_widget(self._trail[0])
            if (position - start).manhattanLength() >= QApplication.startDragDistance():  # it is no click after all
                self._trail = []
                self._pan_anchor = start
        if self._pan_anchor is not None:
            self.pan(position - self._pan_anchor)
            self._pan_anchor = position
        self._point_at(position)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pan_anchor = None
        self._finish_mark()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.tool != "click":  # where the second click would take back the first
            self.mousePressEvent(event)

    def leaveEvent(self, event: object) -> None:
        self._pointer = None
        self.update()

    def focusOutEvent(self, event: object) -> None:
        if self._is_pointing_by_key:
            self._trail = []
            self._pointer = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key == Qt.Key.Key_Escape and self._trail:
            self._trail = []
            self.update()
        elif self.image.isNull():
            super().keyPressEvent(event)
        elif key in ZOOM_KEYS:
            self.zoom_at(self._pointer_or_middle(), ZOOM_PER_NOTCH ** ZOOM_KEYS[key])
        elif key in ARROW_KEYS:
            self._move_by_key(ARROW_KEYS[key], bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif key == Qt.Key.Key_Space and self.tool != "move" and not event.isAutoRepeat():
            self._press_by_key()
        else:
            super().keyPressEvent(event)

    def _move_by_key(self, direction: complex, is_fine: bool) -> None:
        """Move the frame, or else the pointer. At the widget's edge, that pushes the picture along."""
        crop = self.crop
        if crop and self.tool == "move":
            self.set_crop(Crop(crop.x + KEY_MOVE * direction.real, crop.y + KEY_MOVE * direction.imag, crop.size))
            return
        step = direction * (FINE_KEY_STEP_PIXELS if is_fine else KEY_STEP_PIXELS)
        wanted = self._pointer_or_middle() + QPointF(step.real, step.imag)
        position = QPointF(clamp(wanted.x(), 0, self.width()), clamp(wanted.y(), 0, self.height()))
        if position != wanted:
            self.pan(position - wanted)
        self._is_pointing_by_key = True
        self._point_at(position)

    def _press_by_key(self) -> None:
        """Click, or else begin a drag or end it."""
        self._is_pointing_by_key = True
        self._pointer = self._pointer_or_middle()
        is_dragging = bool(self._trail)
        if not is_dragging:
            self._begin_mark(self._pointer)
        if is_dragging or self.tool == "click":
            self._finish_mark()

    def _pointer_or_middle(self) -> QPointF:
        return QRectF(self.rect()).center() if self._pointer is None else self._pointer

    # Marking

    def _begin_mark(self, position: QPointF) -> None:
        if self.tool != "click" or self.area().contains(position):
            self._trail = [self.view.to_picture(position)]
        self._crop_at_press = self.crop
        self.update()

    def _point_at(self, position: QPointF) -> None:
        self._pointer = position
        if self._trail:
            self._trail.append(self.view.to_picture(position))
        if self._trail and self.tool == "move" and self._crop_at_press:
            (start_x, start_y), (x, y) = self._trail[0], self._trail[-1]
            start = self._crop_at_press
            self.set_crop(Crop(start.x + x - start_x, start.y + y - start_y, start.size))
        self.update()

    def _finish_mark(self) -> None:
        trail = tuple(self._trail)
        self._trail = []
        self.update()
        if not trail or not self.form:
            return
        if self.tool == "click":
            self.clicked.emit(Click(trail[0], adds=not self.is_kept(trail[0])))
        elif self.tool == "box":
            self._add_box(trail[0], trail[-1], self.form)
        elif self.tool == "lasso":
            self._add_lasso(tuple(dict.fromkeys(trail)), self.form)
        elif self.tool in BRUSHES:
            area = self.area()
            radius = round(self.brush_radius_pixels / max(area.width(), area.height()), 5)
            stroke = Stroke(radius, trail, self.tool == "keep", self.follows_edges)
            self.treatment_asked.emit(hand_work.with_stroke(self.treatment, self.form, stroke))

    def _add_box(self, start: Point, end: Point, form: PictureForm) -> None:
        left, right = sorted((start[0], end[0]))
        top, bottom = sorted((start[1], end[1]))
        if min(right - left, bottom - top) <= SMALLEST_BOX:
            return
        self.is_following = True
        if form.cutout in FRAMES or form.photo:
            box = targets.clip_box(left, top, right, bottom)
            self.treatment_asked.emit(hand_work.with_box(self.treatment, form, box))
        else:  # there is no subject to look for
            corners = ((left, top), (right, top), (right, bottom), (left, bottom))
            self.treatment_asked.emit(hand_work.with_only(self.treatment, form, corners))

    def _add_lasso(self, loop: tuple[Point, ...], form: PictureForm) -> None:
        if len(loop) < 3:
            return
        if self.lasso_mode == "only":
            self.treatment_asked.emit(hand_work.with_only(self.treatment, form, loop))
        else:
            stroke = Stroke.lasso(loop, keeps=self.lasso_mode == "add")
            self.treatment_asked.emit(hand_work.with_stroke(self.treatment, form, stroke))

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.image.isNull():
            return
        with painting.smooth_painter(self) as painter:
            rect = QRectF(self.rect())
            self._paint_trail(painter)
            self._paint_pointer(painter)
            if self.hasFocus() and self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
                painter.setPen(QPen(self.palette().accent().color(), 2, Qt.PenStyle.DashLine))
                painter.drawRect(painting.inset(rect, 1))
                paint_notice(painter, rect, tr("The arrow keys move. Space clicks, or begins and ends a drag."))

    def _paint_trail(self, painter: QPainter) -> None:
        """Paint the mark that is being made. With the box in hand, that is at first the box that was drawn before."""
        trail = self.view.to_polygon(self._trail)
        if self.tool == "box" and self._trail:
            trail = QPolygonF(QRectF(trail.first(), trail.last()))
        elif self.tool == "box" and self.treatment.box:
            trail = QPolygonF(self.view.transform().mapRect(QRectF(*self.treatment.box)))
        if trail.isEmpty():
            return
        if self.tool in BRUSHES:
            canvas_marks.paint_brush_trail(painter, trail, self.brush_radius_pixels, self.tool == "keep")
        elif self.tool in ("box", "lasso"):
            path = canvas_marks.path_around(trail)
            if self.tool == "lasso":
                painter.fillPath(path, canvas_marks.trail_colour(self.lasso_mode != "remove"))
            canvas_marks.paint_line(painter, path, Qt.PenStyle.DashLine)

    def _paint_pointer(self, painter: QPainter) -> None:
        """Paint what tells beforehand what the tool will do, and a clock where a click is being worked on."""
        for click in self.open_clicks:
            canvas_marks.paint_sign(painter, self.view.to_widget(click.point), click.adds, is_waiting=True)
        if self._pointer is None or self._pan_anchor is not None:
            return
        beside = canvas_marks.beside(self._pointer, QRectF(self.rect()))
        if self._is_pointing_by_key:
            canvas_marks.paint_cross(painter, self._pointer)
        if self.tool in BRUSHES:
            canvas_marks.paint_ring(painter, self._pointer, self.brush_radius_pixels)
        elif self.tool == "lasso" and self.lasso_mode != "only":
            canvas_marks.paint_sign(painter, beside, self.lasso_mode == "add")
        elif self.tool == "click" and self.cut and self.area().contains(self._pointer):
            canvas_marks.paint_sign(painter, beside, not self.is_kept(self.view.to_picture(self._pointer)))
