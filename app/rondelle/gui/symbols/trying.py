"""Show what a recipe would come to, without touching the deck."""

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
from rondelle.gui.symbols.picture_canvas import VEIL
from rondelle.gui.symbols.tiles import form_image
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.symbols import importer
from rondelle.symbols.model import FRAMES, Form, PictureForm, Recipe
from rondelle.symbols.photos import service

BACKDROP = "#e3e6ea"  # not white, so that what is cut away shows


class Trial(NamedTuple):
    form: Form | None  # None if nothing is left
    veil: QImage  # over what is cut away
    trouble: Message | None = None


def trial(recipe: Recipe, known: Form | None, name: str, progress: Progress) -> Trial:
    form = known if known and known.recipe == recipe else importer.prepare_forms([recipe], progress)[0]
    trouble = None
    if isinstance(form, PictureForm) and form.photo == "waiting":
        try:
            cut = service.cut_out(replace(form.recipe, caption=None), progress)
            surveyed = replace(form.recipe, analysis=cut.recipe.analysis)
            form = cut if cut.recipe == surveyed else importer.prepare_forms([surveyed], progress)[0]
        except RondelleError as error:
            trouble = photos.no_models_note(error)
    if isinstance(form, WorkerError):
        return Trial(None, QImage(), form.with_name(name).message)
    if isinstance(form, RondelleError):
        return Trial(None, QImage(), Message("Nothing is left like this. {why}", why=form.message))
    if not isinstance(form, PictureForm) or form.cutout in FRAMES:
        return Trial(form, QImage(), trouble)
    with naming_failures(name):
        kept = importer.kept_part(form.recipe, progress)
    veil = Image.new("RGBA", kept.size, (VEIL.red(), VEIL.green(), VEIL.blue()))
    veil.putalpha(kept.point(lambda level: (255 - level) * VEIL.alpha() // 255))
    return Trial(form, painting.to_qt(veil), trouble)


class FormPreview(QWidget):
    def __init__(self, renders: RenderCache) -> None:
        super().__init__(accessibleName=tr("The symbol after"))
        self.setMinimumWidth(300)
        self.setFixedHeight(220)
        self._renders = renders
        self.form: Form | None = None
        self._image: QImage | None = None
        renders.ready.connect(self.update)

    def show_form(self, form: Form | None, is_another: bool = False) -> None:
        """The old image stays until the new is drawn, unless that is of another symbol."""
        self.form, self._image = form, None if is_another else self._image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = self.height()
        if self.form:
            pixels = round(side * self.devicePixelRatioF())
            self._image = form_image(self._renders, self.form, BACKDROP, pixels) or self._image
        with painting.smooth_painter(self) as painter:
            painter.fillRect(self.rect(), QColor(BACKDROP))
            if self._image:
                painter.drawImage(QRectF((self.width() - side) / 2, 0, side, side), self._image)
