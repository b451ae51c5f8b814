"""Cut out the deck's photos in the background, a few at a time, and swap them in without disturbing the user."""

from dataclasses import replace

from PySide6.QtCore import QObject

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.base.progress import Stage
from rondelle.deck import edits, photos
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task
from rondelle.symbols.model import Picture, PictureForm, Symbol
from rondelle.symbols.photos import service

# Each batch makes cards be packed again, and the next is chosen afresh, by who plays then.
BATCH = 6


class PhotoQueue(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._task: Task | None = None
        self._is_held = False
        self._forget()
        session.previewed.connect(self._go_on)
        session.changed.connect(self.resume)
        session.closed.connect(self._forget)

    def hold(self, is_held: bool) -> None:
        """While a card is arranged or played, its symbols must not change under the pointer."""
        self._is_held = is_held
        self._go_on()

    def resume(self) -> None:
        """After the user has cancelled it, or the models could not be had."""
        self._is_paused = False
        self._go_on()

    def _forget(self) -> None:
        if self._task:
            self._task.cancel()
        self._task, self._is_paused, self._done = None, False, 0
        # Kept, so that an undo or a redo finds them at once.
        self._made: dict[Picture, PictureForm] = {}
        self._refused: set[Picture] = set()
        self._untold: list[Message] = []
        self._lack_of_models: Message | None = None

    def _go_on(self) -> None:
        if self._task and self._task.cancelled:
            self._task, self._is_paused = None, True
        if self._session.is_current:
            self._start()
            self._swap_in()

    def _start(self) -> None:
        if self._task or self._is_paused:
            return
        deck = self._session.deck
        playing = {symbol.id for symbol in deck.playing}
        waiting = photos.waiting(sorted(deck.symbols, key=lambda s: (s.id not in playing, not s.included)))
        queue = [picture for picture in waiting if picture not in self._made and picture not in self._refused]
        if not queue:
            self._done = 0
            return
        batch, before = queue[:BATCH], self._done

        def work(task: Task) -> dict[Picture, PictureForm | RondelleError]:
            def counting_all(stage: Stage, done: int, total: int) -> None:
                task.progress(stage, *((before + done, before + len(queue)) if stage == "cutting" else (done, total)))

            return {batch[index]: form for index, form in service.cut_out_each(batch, counting_all)}

        self._task = self._session.tasks.start(
            work, lambda forms: self._keep(forms, waiting), self._give_up, cancellable=True
        )

    def _keep(self, forms: dict[Picture, PictureForm | RondelleError], owners: dict[Picture, Symbol]) -> None:
        for picture, form in forms.items():
            if isinstance(form, RondelleError):
                self._refused.add(picture)
                self._untold.append(photos.not_cut_out(owners[picture], form))
            else:
                self._made[picture] = form
        self._task, self._done = None, self._done + len(forms)
        if self._lack_of_models in (deck := self._session.deck).notes:
            self._session.refine(replace(deck, notes=tuple(n for n in deck.notes if n != self._lack_of_models)))
        self._start()
        self._go_on()

    def _give_up(self, error: Exception) -> None:
        self._task, self._is_paused = None, True
        if not isinstance(error, RondelleError):
            self._session.tasks.failed.emit(error)
        elif not self._lack_of_models:
            self._lack_of_models = photos.without_models(error)
            self._untold.append(self._lack_of_models)
            self._go_on()

    def _swap_in(self) -> None:
        deck = self._session.deck
        refined = deck if self._is_held else photos.with_cut_outs(deck, self._made)
        if self._untold or refined.symbols != deck.symbols:
            refined, self._untold = edits.with_notes(refined, self._untold) if self._untold else refined, []
            self._session.refine(refined)
