"""The deck being worked on: its undo history, and the background work that keeps its preview up to date.

Widgets change the deck only through `Session.edit` and its variants, and redraw when the session signals.
An edit is instant. The deck is then settled (prepared, dealt and packed) in the background.
"""

import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from rondelle.base import source_files
from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message, News, join_messages
from rondelle.base.progress import Progress
from rondelle.deck import edits, photos
from rondelle.deck.additions import school_sets
from rondelle.deck.destinations import with_bleed_for_colour
from rondelle.deck.filler import top_up
from rondelle.deck.model import Deck
from rondelle.deck.settle import settle
from rondelle.gui.preview import Preview, complete_preview, partial_preview
from rondelle.gui.saved_file import SavedFile
from rondelle.gui.tasks import Task, Tasks
from rondelle.gui.translation import users_language
from rondelle.symbols import importer
from rondelle.symbols.importer import Arrival
from rondelle.symbols.sources.collect import Source
from rondelle.symbols.sources.lists.table import ListOptions

MAX_UNDO_STEPS = 300
GESTURE_SECONDS = 1.0  # changes to one control that follow each other so quickly are one undo step
GESTURE_DELAY_MS = 120  # settling waits so long for the next change of a gesture
MAX_REFUSALS_SHOWN = 12
NEVER_SAVED = -1  # a revision that no deck has

Arrivals = dict[int, Arrival]  # the symbols that one edit is about to add, by their places


class Step(NamedTuple):
    """An entry in the history: the name of an edit, and the deck to return to."""

    name: Message
    deck: Deck
    revision: int


def new_deck() -> Deck:
    """Return an empty deck in the user's language."""
    return edits.with_settings(Deck(), language=users_language())


class Session(QObject):
    """Holds the current deck. Each edit gives it a new revision number, which undo and redo bring back."""

    changed = Signal()  # `deck` was edited or replaced
    closed = Signal()  # the previous deck is gone, with its history
    previewed = Signal()  # `preview` is new
    reading_changed = Signal()  # `is_reading` may have changed
    arrived = Signal()  # `arriving` has changed

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tasks = Tasks(self)
        self.deck = new_deck()
        self.preview = Preview(self.deck, complete=True)
        self.file: SavedFile | None = None
        self.undos: list[Step] = []
        self.redos: list[Step] = []
        self.revision = 0
        self._saved_revision = 0
        self._first_revision = 0  # any lower one belongs to a deck that has been closed
        self._last_revision = 0
        self._gesture = ""
        self._gesture_time = 0.0
        self._settling: Task | None = None
        self._is_settling_an_edit = True  # as opposed to an update that cannot be undone
        self._background_edits: dict[Task, Arrivals] = {}
        self._settle_timer = QTimer(self, singleShot=True)
        self._settle_timer.timeout.connect(self._settle)
        self.tasks.changed.connect(self._forget_ended_edits)
        self.reading_changed.connect(self.arrived)

    @property
    def is_modified(self) -> bool:
        """Return whether the deck differs from what was last opened or saved."""
        return self.revision != self._saved_revision

    @property
    def has_unsaved_work(self) -> bool:
        """Return whether closing the deck would lose anything. A deck without symbols is not worth keeping."""
        return self.is_modified and bool(self.deck.symbols)

    @property
    def is_current(self) -> bool:
        """Return whether the preview shows the deck, with all its cards."""
        return self.preview.complete and self.preview.deck is self.deck

    @property
    def is_reading(self) -> bool:
        """Return whether an edit is running in the background, as when symbols are being added."""
        return bool(self._background_edits)

    @property
    def arriving(self) -> list[Arrival]:
        """Return the symbols that are being added, in order. They are not in the deck until all their fellows are."""
        edits_under_way = [arrivals for task, arrivals in self._background_edits.items() if not task.cancelled]
        return [arrival for arrivals in edits_under_way for _, arrival in sorted(arrivals.items()) if arrival.symbol]

    def reset(self, deck: Deck, file: SavedFile | None = None, modified: bool = False) -> None:
        """Close the current deck, and start a new history with this one."""
        for task in self._background_edits:
            task.cancel()
        source_files.forget_all()
        self.undos = []
        self.redos = []
        self.file = file
        self.preview = Preview(Deck())
        self._first_revision = self._new_revision()
        self._saved_revision = NEVER_SAVED if modified else self._first_revision
        self.previewed.emit()
        self._set_deck(deck, self._first_revision)
        self.closed.emit()

    def continue_from(self, earlier: "Session") -> None:
        """Take over another session's deck, file and history. An empty deck starts afresh, in the user's language."""
        self.undos = earlier.undos
        self.redos = earlier.redos
        self.file = earlier.file
        self._saved_revision = earlier._saved_revision
        self._last_revision = earlier._last_revision
        deck = earlier.deck if earlier.deck.symbols else self.deck
        self._set_deck(deck, earlier.revision)

    def mark_saved(self, file: SavedFile, revision: int) -> None:
        """Record that this revision is now in the file, unless its deck was closed while it was being saved."""
        if revision >= self._first_revision:
            self.file = file
            self._saved_revision = revision

    def edit(self, name: Message, change: Callable[[Deck], Deck], gesture: str = "") -> None:
        """Apply `change` as an undo step called `name`. Quick edits with the same `gesture` share one step."""
        try:
            deck = change(self.deck)
        except RondelleError as error:
            self.tasks.failed.emit(error)
            self.changed.emit()  # so that the control shows the deck's value again
            return
        settings = with_bleed_for_colour(self.deck.settings, deck.settings)
        if settings != deck.settings:
            deck = replace(deck, settings=settings)
        if deck == self.deck and deck.notes == self.deck.notes:
            return
        if not self._continues_gesture(gesture):
            self.undos = [*self.undos[-MAX_UNDO_STEPS:], Step(name, self.deck, self.revision)]
        self.redos = []
        self._set_deck(deck, self._new_revision(), gesture)

    def change_settings(self, name: Message, gesture: str = "", **settings: Any) -> None:
        """Change some of the deck's settings, as one edit."""
        self.edit(name, lambda deck: edits.with_settings(deck, **settings), gesture)

    def edit_in_background(
        self,
        name: Message,
        fetch: Callable[[Task], Any],
        change: Callable[[Deck, Any, Progress], Deck],
        done: Callable[[], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Make a slow edit in two steps: `fetch` gets what it needs, and `change` applies that to the deck.

        If the user edits the deck while `change` runs, it is run again on the newer deck. `done` is called once the
        edit is made. An error goes to `failed`, or without that to the user.
        """

        def start(work: Callable[[Task], Any], then: Callable[[Any, Arrivals], None], arrivals: Arrivals) -> None:
            def go_on(result: Any) -> None:
                self._background_edits[task] = {}  # its arrivals pass to the next step, or into the deck
                then(result, arrivals)

            task = self.tasks.start(work, go_on, failed, has_cancel_button=True)
            self._background_edits[task] = arrivals
            self.reading_changed.emit()

        def apply(fetched: Any, arrivals: Arrivals) -> None:
            deck = self.deck
            revision = self.revision

            def adopt(changed: Deck, arrivals: Arrivals) -> None:
                if revision != self.revision:
                    apply(fetched, arrivals)
                    return
                self.edit(name, lambda _: changed)
                if done:
                    done()

            start(lambda task: change(deck, fetched, task.progress), adopt, arrivals)

        start(fetch, apply, {})

    def update_without_undo(self, deck: Deck) -> None:
        """Take the same deck with work done that earlier edits asked for. This is no step, and needs no saving."""
        if self.is_current:
            self._is_settling_an_edit = False
        self.deck = deck
        self._settle_after(0)

    def undo(self) -> None:
        """Take back the last edit, if there is one."""
        self._move_in_history(self.undos, self.redos)

    def redo(self) -> None:
        """Make the last undone edit again, if there is one."""
        self._move_in_history(self.redos, self.undos)

    def add(
        self, sources: Sequence[Source], subfolders: bool = False, done: Callable[[], object] | None = None
    ) -> None:
        """Read the sources in the background, and add their symbols as one edit. Then call `done`."""
        settings = self.deck.settings

        def read(task: Task) -> importer.ReadResult:
            found = importer.read(
                sources,
                font=settings.font,
                subfolders=subfolders,
                lists=ListOptions(language=settings.language),
                progress=task.progress,
                on_arrival=partial(task.post, partial(self._note_arrival, task)),
            )
            if not found.symbols:
                refusals = [skipped.message for skipped in found.skipped[:MAX_REFUSALS_SHOWN]]
                raise RondelleError(join_messages(*refusals, between="\n"))
            return found

        def add_to(deck: Deck, found: importer.ReadResult, progress: Progress) -> Deck:
            refusals = [skipped.message for skipped in found.skipped]
            still_to_read = tuple(note for note in deck.notes if not isinstance(note, News))
            noted = edits.with_notes(replace(deck, notes=still_to_read), [*refusals, *found.notes])
            added = photos.add_in_style(noted, found.symbols)
            if deck.symbols:
                return added
            return school_sets.set_up(added, sources, school_sets.chosen_settings(deck))

        self.edit_in_background(Message("Add symbols"), read, add_to, done)

    def top_up(self, theme: str | None = None) -> None:
        """Add as many symbols from the library as the deck lacks."""

        def fill(deck: Deck, _: None, progress: Progress) -> Deck:
            return top_up.fill(deck, progress, theme)

        self.edit_in_background(Message("Top up"), lambda task: None, fill)

    def cancel(self) -> None:
        """Stop all that the user may. An edit whose cards are not ready is undone, so that no preview goes stale."""
        must_undo = self._is_settling_an_edit and self._settling in self.tasks.running
        for task in self.tasks.running:
            if task.has_cancel_button and task is not self._settling:
                task.cancel()
        if must_undo:
            self.undo()

    def stop(self) -> None:
        """Stop all background work, and wait for it to end."""
        self._settle_timer.stop()
        self.tasks.stop_all()

    def _new_revision(self) -> int:
        self._last_revision += 1
        return self._last_revision

    def _continues_gesture(self, gesture: str) -> bool:
        is_same_control = bool(gesture) and gesture == self._gesture
        return is_same_control and time.monotonic() < self._gesture_time + GESTURE_SECONDS

    def _note_arrival(self, task: Task, arrival: Arrival) -> None:
        self._background_edits[task][arrival.place] = arrival
        self.arrived.emit()

    def _forget_ended_edits(self) -> None:
        for task in [task for task in self._background_edits if task not in self.tasks.running]:
            del self._background_edits[task]
            self.reading_changed.emit()

    def _move_in_history(self, source: list[Step], target: list[Step]) -> None:
        """Go to the last step of `source`, and leave the way back in `target`."""
        if source:
            step = source.pop()
            target.append(Step(step.name, self.deck, self.revision))
            self._set_deck(step.deck, step.revision)

    def _set_deck(self, deck: Deck, revision: int, gesture: str = "") -> None:
        self.deck = deck
        self.revision = revision
        self._gesture = gesture
        self._gesture_time = time.monotonic()
        self._is_settling_an_edit = True
        self._settle_after(GESTURE_DELAY_MS if gesture else 0)
        self.changed.emit()

    def _settle_after(self, milliseconds: int) -> None:
        if self._settling:
            self._settling.cancel()
        self._settle_timer.start(milliseconds)

    def _settle(self) -> None:
        """Settle the deck in the background, and show its cards as they become ready."""
        deck = self.deck

        def work(task: Task) -> Preview:
            newest: deque[Preview] = deque(maxlen=1)  # a window that lags behind skips the older previews

            def show_so_far(partly_packed: Deck) -> None:
                newest.append(partial_preview(partly_packed))
                task.post(self._show_newest, newest)

            settled = settle(deck, task.progress, show_so_far, with_dropped=True)
            return complete_preview(settled)

        self._settling = self.tasks.start(work, self._show, has_cancel_button=True)

    def _show_newest(self, previews: deque[Preview]) -> None:
        if previews:
            self._show(previews.pop())

    def _show(self, preview: Preview) -> None:
        self.deck = preview.deck
        self.preview = preview
        self.previewed.emit()
