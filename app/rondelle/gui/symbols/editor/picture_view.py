"""A picture before its treatment, with its outline drawn on it. It can be zoomed and panned."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPolygonF, QWheelEvent
from PySide6.QtWidgets import QWidget

from rondelle.base.geometry import Box
from rondelle.gui.symbols.editor import canvas_marks
from rondelle.gui.symbols.editor.canvas_marks import Cut
from rondelle.gui.symbols.editor.form_preview import paint_notice
from rondelle.gui.symbols.editor.viewport import Viewport
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.navigation import wheel_notches
from rondelle.symbols.model import PictureForm
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.outlines import frame_shapes, targets
from rondelle.symbols.treatment import FRAMES, Crop, Point, Treatment

BEHIND_PICTURE_COLOUR = QColor("white")  # shows through its transparent parts
ZOOM_PER_NOTCH = 1.25


class PictureView(QWidget):
    """Shows a picture and its outline. `PictureCanvas` adds the tools."""

    view_changed = Signal()

    def __init__(self, paint_stand_in: Callable[[QPainter, QRectF], None]) -> None:
        """`paint_stand_in` fills the widget until the picture has been decoded."""
        super().__init__(
            accessibleName=tr("The picture before"), focusPolicy=Qt.FocusPolicy.StrongFocus, mouseTracking=True
        )
        self.setMinimumSize(200, 40)
        self._paint_stand_in = paint_stand_in
        self.view = Viewport(self)
        self.reset(Treatment(), None)

    def reset(self, treatment: Treatment, form: PictureForm | None) -> None:
        """Begin on another picture. Its image and its cut are shown once they have been made."""
        self.image = QImage()
        self.is_loading = True  # until decoding has failed
        self.treatment = treatment
        self.form = form  # as last prepared, so it can lag behind the treatment
        self.cut: Cut | None = None  # of that form
        self.is_following = True  # the view keeps to the subject, until the user moves it
        self.update()

    @property
    def is_in_use(self) -> bool:
        """Whether the user is in the middle of a drag, so that the view must hold still."""
        return False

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
        if self.is_following and not self.is_in_use and (is_other_subject or not self.view.shows(_subject_box(form))):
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

    def zoom_at(self, position: QPointF, factor: float) -> None:
        """Zoom the view, and keep what lies at `position` in place."""
        if not self.image.isNull():
            self.is_following = False
            self.view.zoom_at(position, factor)
            self._announce_view()

    def resizeEvent(self, event: object) -> None:
        if self.is_following:
            self.show_subject()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_at(event.position(), ZOOM_PER_NOTCH ** wheel_notches(event))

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

    def _paint_outline(self, painter: QPainter) -> None:
        area = self.area()
        if self.cut:
            painter.drawImage(area, self.cut.overlay)
        crop = self.crop
        if crop and self.form:
            middle = self.view.to_widget((crop.x, crop.y))
            side = crop.size * min(area.width(), area.height())
            corners = frame_shapes.polygon(self.form.cutout, turn=-self.treatment.turn)
            frame = QPolygonF([middle + QPointF(side * corner.real, side * corner.imag) for corner in corners])
            canvas_marks.paint_frame(painter, area, frame)
        elif self.cut:
            canvas_marks.paint_line(painter, self.view.transform().map(self.cut.edge))

    def pan(self, offset: QPointF) -> None:
        """Move the picture by so many pixels."""
        self.is_following = False
        self.view.pan(offset)
        self._announce_view()

    def _announce_view(self) -> None:
        self.view_changed.emit()
        self.update()


def _subject_box(form: PictureForm) -> Box:
    """Return where a form lies in its picture. A frame may reach past that, but a border is not shown there."""
    left, top, width, height = form.box
    return form.box if form.crop else targets.clip_box(left, top, left + width, top + height)


def _subject_of(form: PictureForm) -> tuple[object, ...]:
    """Return what decides which part of its picture a form shows, apart from mending."""
    return form.cutout, form.recipe.treatment.box, form.recipe.treatment.lassos
