"""Keep the step's drawings up to date with the deck, in the background."""

import time
from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QObject, Signal

from rondelle.base.errors import Cancelled
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import Extra
from rondelle.gui.back import drawings
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task, Tasks

# The samples and the extras wait so long, so that the back is on the screen first, and a quick next edit spares them.
HEAD_START_SECONDS = 0.12


class _Job:
    """Draws one deck at a time. Of the decks that are asked for meanwhile, only the last is drawn."""

    def __init__(
        self, tasks: Tasks, draw: Callable[[Deck, Task], Any], done: Callable[[Any], object], gives_way: bool = False
    ) -> None:
        """With `gives_way`, a new request cancels what is being drawn."""
        self._gives_way = gives_way
        self._tasks = tasks
        self._draw = draw
        self._done = done
        self._task: Task | None = None
        self._inputs: object = None  # of the last request
        self._waiting: Deck | None = None

    def request(self, deck: Deck, inputs: object) -> None:
        """Have the deck drawn, unless all that the drawing depends on is as it was at the last request."""
        if inputs == self._inputs:
            return
        self._inputs = inputs
        self._waiting = deck
        if self._task and self._gives_way:
            self._task.cancel()
        if not self._task or self._task.cancelled:
            self._start()

    def cancel(self) -> None:
        """Drop what is being drawn, and forget what was."""
        if self._task:
            self._task.cancel()
        self._task = None
        self._inputs = None
        self._waiting = None

    def _start(self) -> None:
        deck = self._waiting
        self._waiting = None
        self._task = None
        if deck:
            self._task = self._tasks.start(lambda task: self._draw(deck, task), self._finish, self._fail)

    def _finish(self, result: Any) -> None:
        self._start()
        self._done(result)

    def _fail(self, error: Exception) -> None:
        self._start()
        self._tasks.failed.emit(error)


class Drafter(QObject):
    """Draws nothing unless it is active, which it is while the step is shown."""

    back_drawn = Signal(object)  # a `Back`
    designs_drawn = Signal(object)  # a `Drawing` for each design's name
    extras_drawn = Signal(object)  # a `Part` for each extra's name

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._is_active = False
        self._back = _Job(session.tasks, lambda deck, _: drawings.draw_back(deck), self.back_drawn.emit)
        self._designs = _Job(session.tasks, _draw_designs, self.designs_drawn.emit, gives_way=True)
        self._extras = _Job(session.tasks, _draw_extras, self.extras_drawn.emit, gives_way=True)
        session.changed.connect(self._refresh)
        session.previewed.connect(self._refresh)
        session.closed.connect(self._cancel)
        session.closed.connect(self._refresh)

    def set_active(self, is_active: bool) -> None:
        """Start following the deck, or stop."""
        self._is_active = is_active
        if is_active:
            self._refresh()
        else:
            self._cancel()

    def _refresh(self) -> None:
        if not self._is_active:
            return
        deck = self._session.deck
        self._back.request(deck, _inputs_of_back(deck))
        self._designs.request(deck, _inputs_of_back(deck))
        if self._session.is_current:
            self._extras.request(deck, (deck, deck.obstacle))

    def _cancel(self) -> None:
        for job in (self._back, self._designs, self._extras):
            job.cancel()


def _inputs_of_back(deck: Deck) -> object:
    """Return all that the back depends on. The cards' layouts are not among it, so packing redraws nothing.

    But a two-sided deck shows its first card there.
    """
    first_card = (deck.kept[0], deck.reverses[1]) if deck.reverses else None
    return deck.settings, deck.back_picture, deck.back_framing, deck.symbols, deck.playing, first_card


def _draw_designs(deck: Deck, task: Task) -> dict[str, drawings.Drawing | None]:
    return _draw_each(task, drawings.DESIGNS, lambda design: drawings.draw_sample(deck, design))


def _draw_extras(deck: Deck, task: Task) -> dict[Extra, drawings.Part]:
    """Draw the box and the leaflet, and those of the full pages that are printed."""
    full_pages = [name for name in ("rules", "key", "answers") if name in deck.settings.extras]
    return _draw_each(task, ["box", "leaflet", *full_pages], lambda name: drawings.draw_extra(deck, name))


def _draw_each(task: Task, names: Iterable[Any], draw: Callable[[Any], Any]) -> dict[Any, Any]:
    """Return what is drawn for each name, once the back has had its head start."""
    time.sleep(HEAD_START_SECONDS)
    drawn = {}
    for name in names:
        if task.cancelled:
            raise Cancelled
        drawn[name] = draw(name)
    return drawn
