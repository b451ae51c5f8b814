"""Cut out the deck's photos in the background, a few at a time, and swap them in without disturbing the user."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.base.progress import Stage
from rondelle.deck import edits, photos
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task
from rondelle.symbols.model import Picture, PictureForm, Symbol
from rondelle.symbols.photos import service

# Cards are packed again after each batch. The next batch is chosen afresh, from the symbols that play by then.
PHOTOS_PER_BATCH = 6


class PhotoQueue(QObject):
    """Watches the session for photos that wait to be cut out, and works through them."""

    released = Signal()  # `is_held` has become False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._task: Task | None = None
        self.is_held = False
        self._reset()
        session.previewed.connect(self._advance)
        session.changed.connect(self.resume)
        session.tasks.changed.connect(self._pause_if_cancelled)
        session.closed.connect(self._reset)

    @property
    def is_busy(self) -> bool:
        """Whether photos of the included symbols are still to be cut out, or to be swapped in."""
        if self._is_paused:
            return False
        return any(picture not in self._failed for picture in photos.waiting(self._session.deck.included))

    def hold(self, is_held: bool) -> None:
        """Keep finished cut-outs out of the deck, or let them in again.

        While a card is arranged or played, its symbols must not change under the pointer.
        """
        self.is_held = is_held
        self._advance()
        if not is_held:
            self.released.emit()

    def resume(self) -> None:
        """Start again after the user has cancelled the work, or the models could not be fetched."""
        self._is_paused = False
        self.was_cancelled = False
        self._advance()

    def _reset(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
        self._is_paused = False
        self.was_cancelled = False  # by the user, which is why it is paused
        self._done_count = 0  # photos since the queue was last empty, for the progress bar
        self._cut_outs: dict[Picture, PictureForm] = {}  # kept, so that an undo or a redo finds them at once
        self._failed: set[Picture] = set()
        self._new_notes: list[Message] = []
        self._missing_models_note: Message | None = None

    def _pause_if_cancelled(self) -> None:
        if self._task and self._task.cancelled:
            self._task = None
            self._is_paused = True
            self.was_cancelled = True

    def _advance(self) -> None:
        """Start the next batch and swap in what is finished, once the cards are up to date."""
        self._pause_if_cancelled()
        if self._session.is_current:
            self._start_batch()
            self._swap_in()

    def _start_batch(self) -> None:
        if self._task or self._is_paused:
            return
        owners = self._waiting_photos()
        queue = [picture for picture in owners if picture not in self._cut_outs and picture not in self._failed]
        if not queue:
            self._done_count = 0
            return
        work = partial(_cut_out_batch, queue, self._done_count)
        done = partial(self._keep_results, owners)
        self._task = self._session.tasks.start(work, done, self._pause_on_error, has_cancel_button=True)

    def _waiting_photos(self) -> dict[Picture, Symbol]:
        """Return each waiting photo with its symbol: first those that play, and last those that are left out."""
        deck = self._session.deck
        playing = {symbol.id for symbol in deck.playing}
        by_urgency = sorted(deck.symbols, key=lambda symbol: (symbol.id not in playing, not symbol.included))
        return photos.waiting(by_urgency)

    def _keep_results(self, owners: dict[Picture, Symbol], results: dict[Picture, PictureForm | RondelleError]) -> None:
        for picture, result in results.items():
            if isinstance(result, RondelleError):
                self._failed.add(picture)
                self._new_notes.append(photos.not_cut_out_note(owners[picture], result))
            else:
                self._cut_outs[picture] = result
        self._task = None
        self._done_count += len(results)
        self._remove_missing_models_note()
        self._start_batch()
        self._advance()

    def _remove_missing_models_note(self) -> None:
        deck = self._session.deck
        if self._missing_models_note in deck.notes:
            notes = tuple(note for note in deck.notes if note != self._missing_models_note)
            self._session.update_without_undo(replace(deck, notes=notes))

    def _pause_on_error(self, error: Exception) -> None:
        """Pause the queue. A `RondelleError` here means that the models are missing, which is noted once."""
        self._task = None
        self._is_paused = True
        if not isinstance(error, RondelleError):
            self._session.tasks.failed.emit(error)
        elif not self._missing_models_note:
            self._missing_models_note = photos.no_models_note(error)
            self._new_notes.append(self._missing_models_note)
            self._advance()

    def _swap_in(self) -> None:
        """Put the finished cut-outs and any new notes into the deck."""
        deck = self._session.deck
        updated = deck if self.is_held else photos.with_cut_outs(deck, self._cut_outs)
        if self._new_notes:
            updated = edits.with_notes(updated, self._new_notes)
            self._new_notes = []
        elif updated.symbols == deck.symbols:
            return
        self._session.update_without_undo(updated)


def _cut_out_batch(queue: list[Picture], done_before: int, task: Task) -> dict[Picture, PictureForm | RondelleError]:
    """Cut out the first few photos of the queue, and report progress as a share of all the photos."""
    batch = queue[:PHOTOS_PER_BATCH]

    def report(stage: Stage, done: int, total: int) -> None:
        if stage == "cutting":
            task.progress(stage, done_before + done, done_before + len(queue))
        else:
            task.progress(stage, done, total)

    return {batch[index]: result for index, result in service.cut_out_each(batch, report)}
