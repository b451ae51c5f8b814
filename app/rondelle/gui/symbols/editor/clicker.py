"""Turn the user's clicks on the canvas into strokes, one after another, in the background."""

from dataclasses import replace
from functools import partial

from PIL import Image
from PySide6.QtCore import QObject, Signal

from rondelle.gui.symbols.editor import hand_work
from rondelle.gui.symbols.editor.picture_canvas import Click, PictureCanvas
from rondelle.gui.tasks import Task, Tasks
from rondelle.symbols.photos import service
from rondelle.symbols.pictures.clicks.things import Thing, find_thing
from rondelle.symbols.treatment import Treatment


class Clicker(QObject):
    """Each click waits for the result of the one before, since what it finds depends on the cut-out."""

    changed = Signal()  # `is_busy` or `can_resize` may have changed
    resized = Signal(object)  # the treatment with another size of the last thing, which is no further undo step
    found_nothing = Signal()
    failed = Signal(object)  # an exception

    def __init__(self, canvas: PictureCanvas, tasks: Tasks) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._tasks = tasks
        self._task: Task | None = None
        self._waiting: list[Click] = []  # the first may be in work
        self._thing: Thing | None = None  # the last one, with `best` as the size in use
        self.picture: Image.Image | None = None  # as the canvas shows it
        canvas.clicked.connect(self._add)

    @property
    def is_busy(self) -> bool:
        """Whether a click has yet to become a stroke."""
        return bool(self._waiting)

    def can_resize(self, by: int) -> bool:
        """Return whether the last hand work was a click, and its thing comes in a size so many steps larger."""
        canvas = self._canvas
        if not self._thing or not canvas.treatment.strokes or self.is_busy:
            return False
        last = canvas.treatment.strokes[-1]
        is_shown = last.applies_to(hand_work.shown_outline(canvas.treatment, canvas.form))
        is_last = last.points == self._thing.sizes[self._thing.best].points
        return is_shown and is_last and 0 <= self._thing.best + by < len(self._thing.sizes)

    def resize(self, by: int) -> None:
        """Let the last click take more, or with a negative number less."""
        if not self._thing or not self.can_resize(by):
            return
        self._thing = self._thing._replace(best=self._thing.best + by)
        treatment = self._canvas.treatment
        *earlier, last = treatment.strokes
        resized = last._replace(points=self._thing.sizes[self._thing.best].points)
        self.resized.emit(replace(treatment, strokes=(*earlier, resized)))

    def go_on(self) -> None:
        """Start on the next click, if the canvas is up to date."""
        canvas = self._canvas
        if self._task or not (canvas.form and self.picture) or canvas.form.recipe.treatment != canvas.treatment:
            return
        if canvas.crop:
            self._waiting = []
        # An earlier click may have done what a later one asked for.
        self._waiting = [click for click in self._waiting if click.adds != canvas.is_kept(click.point)]
        canvas.open_clicks = list(self._waiting)
        if self._waiting and canvas.cut:
            is_photo = canvas.form.cutout != "background" and bool(canvas.form.recipe.analysis)
            work = partial(_find, self.picture, canvas.cut.kept, self._waiting[0], is_photo)
            self._task = self._tasks.start(work, partial(self._use, canvas.treatment), self._fail)
        self._announce()

    def stop(self) -> None:
        """Drop the clicks that have no result yet."""
        if self._task:
            self._task.cancel()
        self._task = None
        self._waiting = []
        self._canvas.open_clicks = []
        self._announce()

    def start(self) -> None:
        """Begin on another picture."""
        self.picture = None
        self._thing = None
        self.stop()

    def _add(self, click: Click) -> None:
        form = self._canvas.form
        is_shown = form and form.cutout == hand_work.shown_outline(self._canvas.treatment, form)
        if not (is_shown and self._canvas.cut):  # so the user cannot have aimed at it
            return
        self._waiting.append(click)
        self._canvas.open_clicks.append(click)
        self._announce()
        self.go_on()

    def _use(self, searched: Treatment, thing: Thing | None) -> None:
        canvas = self._canvas
        if (canvas.treatment.cutout, canvas.treatment.box) != (searched.cutout, searched.box):
            self.stop()  # the clicks were made on another outline
            return
        self._task = None
        del self._waiting[0]
        if thing and canvas.form:
            self._thing = thing
            canvas.treatment_asked.emit(hand_work.with_stroke(canvas.treatment, canvas.form, thing.sizes[thing.best]))
        else:
            self.found_nothing.emit()
        self._announce()
        self.go_on()

    def _fail(self, error: Exception) -> None:
        self.stop()
        self.failed.emit(error)

    def _announce(self) -> None:
        self._canvas.update()
        self.changed.emit()


def _find(picture: Image.Image, kept: Image.Image, click: Click, is_photo: bool, task: Task) -> Thing | None:
    segment = partial(service.segment_part, progress=task.progress) if is_photo else None
    return find_thing(picture, kept.resize(picture.size), click.point, click.adds, is_photo, segment)
