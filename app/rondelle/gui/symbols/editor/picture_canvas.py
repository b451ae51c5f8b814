"""A picture before its treatment, with its outline drawn on it. The user zooms, pans and marks it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from rondelle.base.geometry import Box, clamp
from rondelle.gui.symbols.editor import canvas_marks, hand_work
from rondelle.gui.symbols.editor.canvas_marks import Cut
from rondelle.gui.symbols.editor.form_preview import paint_notice
from rondelle.gui.symbols.editor.viewport import Viewport
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.navigation import ARROW_KEYS, ZOOM_KEYS, wheel_notches
from rondelle.symbols.model import PictureForm
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.outlines import frame_shapes, targets
from rondelle.symbols.treatment import FRAMES, Crop, Point, Stroke, Treatment

Tool = Literal["click", "move", "lasso", "keep", "erase", "box"]
LassoMode = Literal["add", "remove", "only"]

BRUSHES = ("keep", "erase")
BEHIND_PICTURE_COLOUR = QColor("white")  # shows through its transparent parts
ZOOM_PER_NOTCH = 1.25
KEY_STEP_PIXELS = 16
FINE_KEY_STEP_PIXELS = 2

# As shares of the picture's sides.
KEY_MOVE = 0.02
SMALLEST_BOX = 0.02  # a shorter drag is a click


class Click(NamedTuple):
    """A request to add the thing at a point, or to remove it."""

    point: Point
    adds: bool


class PictureCanvas(QWidget):
    """Shows a treatment and asks for changes to it. `OutlineControls` makes them, and so can undo them."""

    treatment_asked = Signal(object)
    clicked = Signal(object)  # a `Click`
    view_changed = Signal()

    def __init__(self, paint_stand_in: Callable[[QPainter, QRectF], None]) -> None:
        """`paint_stand_in` fills the widget until the picture has been decoded."""
        super().__init__(
            accessibleName=tr("The picture before"), focusPolicy=Qt.FocusPolicy.StrongFocus, mouseTracking=True
        )
        self.setMinimumSize(200, 40)
        self._paint_stand_in = paint_stand_in
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.view = Viewport(self)
        self.tool: Tool = "click"
        self.lasso_mode: LassoMode = "add"
        self.brush_radius_pixels = 16  # on the screen, so that zooming in makes the brush finer
        self.follows_edges = True
        self._pointer: QPointF | None = None
        self._is_pointing_by_key = False
        self.reset(Treatment(), None)

    def reset(self, treatment: Treatment, form: PictureForm | None) -> None:
        """Begin on another picture. Its image and its cut are shown once they have been made."""
        self.image = QImage()
        self.is_loading = True  # until decoding has failed
        self.treatment = treatment
        self.form = form  # as last prepared, so it can lag behind the treatment
        self.cut: Cut | None = None  # of that form
        self.open_clicks: list[Click] = []  # whose results do not show yet
        self.is_following = True  # the view keeps to the subject, until the user moves it
        self._trail: list[Point] = []  # where the pointer has been in the current drag
        self._pan_anchor: QPointF | None = None
        self._crop_at_press: Crop | None = None
        self.update()

    @property
    def overlay(self) -> QImage:
        """The image that greys out what is cut away."""
        return self.cut.overlay if self.cut else QImage()

    @property
    def crop(self) -> Crop | None:
        """Return the part of the picture that its frame shows, or None if it has no frame."""
        if self.image.isNull() or not self.form or self.form.cutout not in FRAMES:
            return None
        return self.treatment.crop or self.form.crop

    def area(self) -> QRectF:
        """Return where the whole picture lies in the widget. When zoomed in, it reaches past the edges."""
        return self.view.area()

    def show_image(self, image: QImage) -> None:
        """Show the decoded picture, zoomed to its subject."""
        self.image = image
        self.view.show_all(image.size().toSizeF())
        if self.is_following:
            self.show_subject()

    def show_form(self, form: PictureForm, cut: Cut | None) -> None:
        """Show a new result. The view stays put while the user works, unless that is another subject or out of view."""
        old = self.form
        self.form = form
        self.cut = cut
        is_other_subject = not old or _subject_of(old) != _subject_of(form)
        if self.is_following and not self._trail and (is_other_subject or not self.view.shows(_subject_box(form))):
            self.show_subject()
        self.update()

    def show_subject(self) -> None:
        """Zoom to the cut-out, and keep to it."""
        self.is_following = True
        if self.form and not self.image.isNull():
            self.view.show_part(_subject_box(self.form))
        self._announce_view()

    def show_all(self) -> None:
        """Show the whole picture."""
        self.is_following = False
        if not self.image.isNull():
            self.view.show_all(self.image.size().toSizeF())
        self._announce_view()

    def is_kept(self, point: Point) -> bool:
        """Return whether a point lies inside the cut-out that is shown."""
        if not self.cut:
            return False
        width, height = self.cut.kept.size
        level = self.cut.kept.getpixel((min(int(point[0] * width), width - 1), min(int(point[1] * height), height - 1)))
        return isinstance(level, int) and level > images.HALF_OPAQUE

    def set_crop(self, crop: Crop) -> None:
        """Place the frame. That also makes it the user's choice, so that it stays a frame."""
        if self.form:
            placed = replace(self.treatment, crop=frame_shapes.clamp_crop(crop), cutout=self.form.cutout)
            self.treatment_asked.emit(placed)

    def zoom_at(self, position: QPointF, factor: float) -> None:
        """Zoom the view, and keep what lies at `position` in place."""
        if not self.image.isNull():
            self.is_following = False
            self.view.zoom_at(position, factor)
            self._announce_view()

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
            start = self.view.to_polygon(self._trail).first()
            if (position - start).manhattanLength() >= QApplication.startDragDistance():  # it is no click after all
                self._trail = []
                self._pan_anchor = start
        if self._pan_anchor is not None:
            self._pan(position - self._pan_anchor)
            self._pan_anchor = position
        self._point_at(position)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pan_anchor = None
        self._finish_mark()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.tool != "click":  # where the second click would take back the first
            self.mousePressEvent(event)

    def resizeEvent(self, event: object) -> None:
        if self.is_following:
            self.show_subject()

    def leaveEvent(self, event: object) -> None:
        self._pointer = None
        self.update()

    def focusOutEvent(self, event: object) -> None:
        if self._is_pointing_by_key:
            self._trail = []
            self._pointer = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_at(event.position(), ZOOM_PER_NOTCH ** wheel_notches(event))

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
            self._pan(position - wanted)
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

    def _pan(self, offset: QPointF) -> None:
        self.is_following = False
        self.view.pan(offset)
        self._announce_view()

    def _announce_view(self) -> None:
        self.view_changed.emit()
        self.update()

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
        with painting.smooth_painter(self) as painter:
            rect = QRectF(self.rect())
            if self.image.isNull():
                self._paint_stand_in(painter, rect)
                if self.is_loading:
                    paint_notice(painter, rect, tr("Opening the picture…"))
                return
            painter.fillRect(rect, self.palette().alternateBase())
            painter.fillRect(self.area(), BEHIND_PICTURE_COLOUR)
            painter.drawImage(self.area(), self.image)
            self._paint_outline(painter)
            self._paint_trail(painter)
            self._paint_pointer(painter)
            if self.hasFocus() and self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
                painter.setPen(QPen(self.palette().accent().color(), 2, Qt.PenStyle.DashLine))
                painter.drawRect(painting.inset(rect, 1))
                paint_notice(painter, rect, tr("The arrow keys move. Space clicks, or begins and ends a drag."))

    def _paint_outline(self, painter: QPainter) -> None:
        area = self.area()
        if self.cut:
            painter.drawImage(area, self.cut.overlay)
        crop = self.crop
        if crop and self.form:
            middle = self.view.to_polygon([(crop.x, crop.y)]).first()
            side = crop.size * min(area.width(), area.height())
            corners = frame_shapes.polygon(self.form.cutout, turn=-self.treatment.turn)
            frame = QPolygonF([middle + QPointF(side * corner.real, side * corner.imag) for corner in corners])
            canvas_marks.paint_frame(painter, area, frame)
        elif self.cut:
            canvas_marks.paint_line(painter, self.view.transform().map(self.cut.edge))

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
            canvas_marks.paint_sign(painter, self.view.to_polygon([click.point]).first(), click.adds, is_waiting=True)
        if self._pointer is None or self._pan_anchor is not None:
            return
        beside = self._pointer + canvas_marks.SIGN_OFFSET
        if self._is_pointing_by_key:
            canvas_marks.paint_cross(painter, self._pointer)
        if self.tool in BRUSHES:
            canvas_marks.paint_ring(painter, self._pointer, self.brush_radius_pixels)
        elif self.tool == "lasso" and self.lasso_mode != "only":
            canvas_marks.paint_sign(painter, beside, self.lasso_mode == "add")
        elif self.tool == "click" and self.cut and self.area().contains(self._pointer):
            canvas_marks.paint_sign(painter, beside, not self.is_kept(self.view.to_picture(self._pointer)))


def _subject_box(form: PictureForm) -> Box:
    """Return where a form lies in its picture. A frame may reach past that, but a border is not shown there."""
    left, top, width, height = form.box
    return form.box if form.crop else targets.clip_box(left, top, left + width, top + height)


def _subject_of(form: PictureForm) -> tuple[object, ...]:
    """Return what decides which part of its picture a form shows, apart from mending."""
    return form.cutout, form.recipe.treatment.box, form.recipe.treatment.lassos
