"""Work out and show the form that a recipe would give, without touching the deck."""

from dataclasses import replace
from typing import NamedTuple

from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPaintEvent
from PySide6.QtWidgets import QWidget

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.base.progress import Progress
from rondelle.base.worker_errors import WorkerError, naming_failures
from rondelle.deck import photos
from rondelle.gui.symbols.editor.picture_canvas import OVERLAY_COLOUR
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.form_images import form_image
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.symbols import importer
from rondelle.symbols.model import FRAMES, Form, Picture, PictureForm, Recipe
from rondelle.symbols.photos import service

BACKGROUND = "#e3e6ea"  # not white, so that what is cut away shows


class PreviewResult(NamedTuple):
    """What a recipe gives."""

    form: Form | None  # None if the recipe gives no usable symbol
    overlay: QImage  # darkens the parts of the original that are cut away; null for a frame or a word
    warning: Message | None = None


def prepare_preview(recipe: Recipe, known: Form | None, name: str, progress: Progress) -> PreviewResult:
    """Prepare a recipe of the symbol called `name`, and cut it out if it is a photo. `known` is reused if it fits."""
    form = known if known and known.recipe == recipe else _prepare(recipe, progress)
    warning = None
    if isinstance(form, PictureForm) and form.photo == "waiting":
        try:
            form = _cut_out(form.recipe, progress)
        except RondelleError as error:
            warning = photos.no_models_note(error)

    if isinstance(form, WorkerError):
        return PreviewResult(None, QImage(), form.with_name(name).message)
    if isinstance(form, RondelleError):
        return PreviewResult(None, QImage(), Message("Nothing is left like this. {why}", why=form.message))
    if not isinstance(form, PictureForm) or form.cutout in FRAMES:
        return PreviewResult(form, QImage(), warning)
    with naming_failures(name):
        kept = importer.kept_part(form.recipe, progress)
    return PreviewResult(form, _make_overlay(kept), warning)


def _prepare(recipe: Recipe, progress: Progress) -> Form | RondelleError:
    (form,) = importer.prepare_forms([recipe], progress)
    return form


def _cut_out(photo: Picture, progress: Progress) -> Form | RondelleError:
    """Cut out a photo. The photo service sets no words, so a caption is added in a second step."""
    uncaptioned = service.cut_out(replace(photo, caption=None), progress)
    analysed = replace(photo, analysis=uncaptioned.recipe.analysis)
    if uncaptioned.recipe == analysed:
        return uncaptioned
    return _prepare(analysed, progress)


def _make_overlay(kept: Image.Image) -> QImage:
    """Return an image that is clear where the grey mask `kept` is white, and dark where it is black."""
    colour = OVERLAY_COLOUR
    overlay = Image.new("RGBA", kept.size, (colour.red(), colour.green(), colour.blue()))
    overlay.putalpha(kept.point(lambda level: (255 - level) * colour.alpha() // 255))
    return painting.to_qt(overlay)


class FormPreview(QWidget):
    """Shows one form as it will print."""

    def __init__(self, renders: RenderCache) -> None:
        super().__init__(accessibleName=tr("The symbol after"))
        self.setMinimumWidth(300)
        self.setFixedHeight(220)
        self._renders = renders
        self.form: Form | None = None
        self._image: QImage | None = None
        renders.ready.connect(self.update)

    def show_form(self, form: Form | None, is_another_symbol: bool = False) -> None:
        """Show a form. The old image stays until the new one is drawn, unless it is of another symbol."""
        self.form = form
        if is_another_symbol:
            self._image = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = self.height()
        if self.form:
            image = form_image(self._renders, self.form, BACKGROUND, round(side * self.devicePixelRatioF()))
            if image:
                self._image = image
        with painting.smooth_painter(self) as painter:
            painter.fillRect(self.rect(), QColor(BACKGROUND))
            if self._image:
                painter.drawImage(QRectF((self.width() - side) / 2, 0, side, side), self._image)
