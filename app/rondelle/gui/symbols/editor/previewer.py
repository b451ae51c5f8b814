"""Work out in the background the form that a recipe would give, without touching the deck."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.base.progress import Progress
from rondelle.base.worker_errors import WorkerError, naming_failures
from rondelle.deck import photos
from rondelle.gui.symbols.editor.canvas_marks import Cut, make_cut
from rondelle.gui.tasks import Task, Tasks
from rondelle.symbols import importer
from rondelle.symbols.model import Form, Picture, PictureForm, Recipe
from rondelle.symbols.photos import service
from rondelle.symbols.treatment import FRAMES

PREVIEW_DELAY_MS = 60


class PreviewResult(NamedTuple):
    """What a recipe gives."""

    form: Form | None  # None if the recipe gives no usable symbol
    cut: Cut | None  # None for a frame or a word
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
        return PreviewResult(None, None, form.with_name(name).message)
    if isinstance(form, RondelleError):
        return PreviewResult(None, None, Message("Nothing is left like this. {why}", why=form.message))
    if not isinstance(form, PictureForm) or form.cutout in FRAMES:
        return PreviewResult(form, None, warning)
    with naming_failures(name):
        kept = importer.kept_part(form.recipe, progress)
    return PreviewResult(form, make_cut(kept), warning)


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


class Previewer(QObject):
    """Makes one preview at a time, and always ends with that of the latest request."""

    decoded = Signal(object)  # an original's Pillow image, as it is before its treatment
    prepared = Signal(object)  # the `PreviewResult` of a request, which need not be the latest
    failed = Signal(object)  # an exception

    def __init__(self, parent: QObject, tasks: Tasks) -> None:
        super().__init__(parent)
        self._tasks = tasks
        self._decoding: Task | None = None
        self._preparing: Task | None = None
        self._waiting: Callable[[Task], PreviewResult] | None = None
        self._timer = QTimer(self, singleShot=True, interval=PREVIEW_DELAY_MS)
        self._timer.timeout.connect(self._start_waiting)

    @property
    def is_behind(self) -> bool:
        """Whether a request has yet to start."""
        return self._waiting is not None

    def decode(self, picture: Picture, name: str) -> None:
        """Start to decode a picture of the symbol called `name`."""
        self._decoding = self._tasks.start(
            lambda task: importer.preview(picture, name), self.decoded.emit, self.failed.emit
        )

    def request(self, recipe: Recipe, known: Form | None, name: str) -> None:
        """Ask for a preview. Unless it is the first since `stop`, it waits a moment for further changes."""
        self._waiting = lambda task: prepare_preview(recipe, known, name, task.progress)
        if self._preparing:
            self._timer.start()
        else:
            self._start_waiting()

    def stop(self) -> None:
        """Drop all work."""
        self._timer.stop()
        for task in (self._decoding, self._preparing):
            if task:
                task.cancel()
        self._preparing = None
        self._waiting = None

    def _start_waiting(self) -> None:
        if self._preparing in self._tasks.running:
            self._timer.start()
        elif self._waiting:
            self._preparing = self._tasks.start(self._waiting, self.prepared.emit, self.failed.emit)
            self._waiting = None
