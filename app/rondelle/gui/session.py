"""The deck being worked on: its history, and the background work that keeps its preview current."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from rondelle.base import source_files
from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message, together
from rondelle.base.progress import Progress
from rondelle.deck import edits, layout_policy, photos, top_up
from rondelle.deck.checks import preflight
from rondelle.deck.checks.problems import Problem
from rondelle.deck.model import Deck
from rondelle.deck.settle import settle
from rondelle.gui.tasks import Task, Tasks
from rondelle.gui.translation import users_language
from rondelle.symbols import importer
from rondelle.symbols.model import Symbol
from rondelle.symbols.sources.collect import Source

MOST_STEPS = 300
GESTURE_SECONDS = 1.0  # changes to one control that follow so quickly are one step
GESTURE_DELAY_MS = 120
MOST_REFUSALS_SHOWN = 12


class Step(NamedTuple):
    name: Message
    deck: Deck
    revision: int


class Preview(NamedTuple):
    deck: Deck
    ready: frozenset[int] = frozenset()  # which of its dealt cards can be drawn
    problems: Sequence[Problem] = ()
    sheets: int = 0
    complete: bool = False
    is_one_alone: bool = False  # on the last sheet


def new_deck() -> Deck:
    return edits.with_settings(Deck(), language=users_language())


class Session(QObject):
    changed = Signal()  # `deck` was edited or replaced
    closed = Signal()  # the deck before it, with its history, is gone
    previewed = Signal()
    arrived = Signal()  # more symbols are in `arriving`

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tasks = Tasks(self)
        self.deck = new_deck()
        self.preview = Preview(self.deck, complete=True)
        self.path: Path | None = None
        self.arriving: list[Symbol] = []
        self.undos: list[Step] = []
        self.redos: list[Step] = []
        self.revision = self.saved_revision = self._last_revision = 0
        self._gesture, self._gesture_time = "", 0.0
        self._settling: Task | None = None
        self._is_refining = False  # what is being settled is no edit of the user's
        self._adding: list[Task] = []
        self._delay = QTimer(self, singleShot=True)
        self._delay.timeout.connect(self._settle)
        self.tasks.changed.connect(self._forget_ended)

    @property
    def is_modified(self) -> bool:
        return self.revision != self.saved_revision

    @property
    def is_current(self) -> bool:
        """Whether the preview shows the deck, with all its cards."""
        return self.preview.complete and self.preview.deck is self.deck

    @property
    def is_reading(self) -> bool:
        return bool(self._adding)

    def reset(self, deck: Deck, path: Path | None = None, modified: bool = False) -> None:
        for task in self._adding:
            task.cancel()
        self.undos, self.redos, self.path = [], [], path
        self.preview = Preview(Deck())
        source_files.forget_all()
        self._last_revision += 1
        self.saved_revision = -1 if modified else self._last_revision
        self.previewed.emit()
        self._become(deck, self._last_revision)
        self.closed.emit()

    def carry_on(self, earlier: "Session") -> None:
        """With its deck and its history. An empty deck starts afresh, in the user's language."""
        self.undos, self.redos, self.path = earlier.undos, earlier.redos, earlier.path
        self.saved_revision, self._last_revision = earlier.saved_revision, earlier._last_revision
        self._become(earlier.deck if earlier.deck.symbols else self.deck, earlier.revision)

    def edit(self, name: Message, change: Callable[[Deck], Deck], gesture: str = "") -> None:
        try:
            deck = change(self.deck)
        except RondelleError as error:
            self.tasks.failed.emit(error)
            self.changed.emit()
            return
        if deck == self.deck and deck.notes == self.deck.notes:
            return
        if not (gesture and gesture == self._gesture and time.monotonic() < self._gesture_time + GESTURE_SECONDS):
            self.undos = [*self.undos[-MOST_STEPS:], Step(name, self.deck, self.revision)]
        self.redos = []
        self._last_revision += 1
        self._become(deck, self._last_revision, gesture)

    def refine(self, deck: Deck) -> None:
        """The same deck, with work done that its edits asked for. It is no step, and no change to be saved."""
        self._is_refining = self._is_refining or self.is_current
        self.deck = deck
        self._settle_soon(0)

    def change_settings(self, name: Message, gesture: str = "", **settings: Any) -> None:
        self.edit(name, lambda deck: edits.with_settings(deck, **settings), gesture)

    def undo(self) -> None:
        self._travel(self.undos, self.redos)

    def redo(self) -> None:
        self._travel(self.redos, self.undos)

    def add(self, sources: Sequence[Source], subfolders: bool = False) -> None:
        font, language = self.deck.settings.font, self.deck.settings.language

        def read(task: Task) -> importer.ReadResult:
            found = importer.read(
                sources, font=font, subfolders=subfolders, language=language, progress=task.progress,
                on_symbol=lambda symbol: task.post(self._arrive, symbol),
            )  # fmt: skip
            if not found.symbols:
                raise RondelleError(
                    together(*(each.message for each in found.skipped[:MOST_REFUSALS_SHOWN]), between="\n")
                )
            return found

        def add(deck: Deck, found: importer.ReadResult, progress: Progress) -> Deck:
            notes = (*(each.message for each in found.skipped), *found.notes)
            return photos.add_in_style(replace(deck, notes=notes), found.symbols)

        self.edit_in_background(Message("Add symbols"), read, add)

    def top_up(self, theme: str | None = None) -> None:
        self.edit_in_background(
            Message("Top up"), lambda task: None, lambda deck, _, progress: top_up.fill(deck, progress, theme)
        )

    def edit_in_background(
        self, name: Message, fetch: Callable[[Task], Any], change: Callable[[Deck, Any, Progress], Deck]
    ) -> None:
        """Both steps run in the background. The second is repeated if the user edits the deck meanwhile."""

        def start(work: Callable[[Task], Any], done: Callable[[Any], None]) -> None:
            task = self.tasks.start(work, done, cancellable=True)
            self._adding.append(task)
            self.arrived.emit()

        def apply(fetched: Any) -> None:
            deck, revision = self.deck, self.revision

            def adopt(changed: Deck) -> None:
                if revision != self.revision:
                    apply(fetched)
                    return
                self.arriving = []
                self.edit(name, lambda _: changed)

            start(lambda task: change(deck, fetched, task.progress), adopt)

        start(fetch, apply)

    def cancel(self) -> None:
        """Stop all that the user can. An edit whose cards are not ready is undone, so no preview goes stale."""
        is_settling = self._settling in self.tasks.running and not self._is_refining
        for task in self.tasks.running:
            if task.cancellable and task is not self._settling:
                task.cancel()
        if is_settling:
            self.undo()

    def stop(self) -> None:
        self._delay.stop()
        self.tasks.stop_all()

    def _arrive(self, symbol: Symbol) -> None:
        self.arriving.append(symbol)
        self.arrived.emit()

    def _forget_ended(self) -> None:
        before, self._adding = self._adding, [task for task in self._adding if task in self.tasks.running]
        if before and not self._adding:
            self.arriving = []
            self.arrived.emit()

    def _travel(self, source: list[Step], target: list[Step]) -> None:
        if source:
            step = source.pop()
            target.append(Step(step.name, self.deck, self.revision))
            self._become(step.deck, step.revision)

    def _become(self, deck: Deck, revision: int, gesture: str = "") -> None:
        self.deck, self.revision = deck, revision
        self._gesture, self._gesture_time = gesture, time.monotonic()
        self._is_refining = False
        self._settle_soon(GESTURE_DELAY_MS if gesture else 0)
        self.changed.emit()

    def _settle_soon(self, milliseconds: int) -> None:
        if self._settling:
            self._settling.cancel()
        self._delay.start(milliseconds)

    def _settle(self) -> None:
        deck = self.deck

        def work(task: Task) -> Preview:
            newest: deque[Preview] = deque(maxlen=1)  # a window that lags behind skips the older ones

            def partly(deck: Deck) -> None:
                newest.append(Preview(deck, _ready(deck)))
                task.post(self._show_waiting, newest)

            return _completed(settle(deck, task.progress, partly, with_dropped=True))

        self._settling = self.tasks.start(work, self._show, cancellable=True)

    def _show_waiting(self, previews: deque[Preview]) -> None:
        if previews:
            self._show(previews.pop())

    def _show(self, preview: Preview) -> None:
        self.deck, self.preview = preview.deck, preview
        self.previewed.emit()


def _ready(deck: Deck) -> frozenset[int]:
    return frozenset(n for n in range(len(deck.dealt)) if not deck.obstacle and layout_policy.is_packed(deck, n))


def _completed(deck: Deck) -> Preview:
    from rondelle.export.sheets import document, imposition

    problems, count = preflight.problems(deck), 0
    if deck.kept:
        try:
            count = imposition.count_sheets(deck)
            document.check(deck)
        except RondelleError as error:
            problems.insert(0, Problem(error.message, is_error=True))
    return Preview(deck, _ready(deck), problems, count, True, bool(count) and imposition.has_lone_last_card(deck))
