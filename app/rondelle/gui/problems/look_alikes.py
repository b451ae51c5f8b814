"""The open questions about look-alikes, and the edits that answer them."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from rondelle.base.messages import Message
from rondelle.base.progress import Progress
from rondelle.deck.alike import answers, policy
from rondelle.deck.alike.groups import Group
from rondelle.deck.model import Deck
from rondelle.gui.session import Session

MOST_ASKED = 40  # at once; the others come up as these are answered


class _Answer(NamedTuple):
    name: Message
    edit: Callable[[Deck], Deck]


class LookAlikes(QObject):
    """A question goes as soon as it is answered, so that the user need not wait for the cards before the next."""

    changed = Signal()  # `groups` is new, though the session has not signalled
    marked_different = Signal(object)  # a `Group`

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.groups: list[Group] = []
        self._waiting: deque[_Answer] = deque()  # the first is being made
        session.closed.connect(self._waiting.clear)
        session.reading_changed.connect(self._notice_cancelling)

    def refresh(self) -> None:
        """Follow the session. While the deck settles, those questions stay whose symbols all still play or wait to."""
        session = self._session
        if session.is_current and not self._waiting:
            self.groups = list(session.preview.groups[:MOST_ASKED])
        else:
            included = {symbol.id for symbol in session.deck.included}
            self.groups = [group for group in self.groups if included.issuperset(group.ids)]

    def join(self, groups: Sequence[Group]) -> None:
        """Make one symbol of each of these groups."""

        def join_each(deck: Deck) -> Deck:
            for ids in policy.sets_to_join(groups):
                deck = answers.join(deck, ids)
            return deck

        self.answer(Message("Join as forms"), join_each, groups)

    def mark_different(self, group: Group) -> None:
        """Remember that players can tell these apart."""
        self._drop([group])
        self._session.edit(Message("Different"), partial(answers.mark_different, ids=group.ids))
        self.marked_different.emit(group)

    def answer(self, name: Message, edit: Callable[[Deck], Deck], groups: Sequence[Group] = ()) -> None:
        """Make an edit that settles these groups, and in the same undo step top up any places that it frees."""
        self._waiting.append(_Answer(name, edit))
        self._drop(groups)
        if len(self._waiting) == 1:
            self._make_first()

    def _drop(self, groups: Sequence[Group]) -> None:
        self.groups = [group for group in self.groups if group not in groups]
        self.changed.emit()

    def _make_first(self) -> None:
        first = self._waiting[0]

        def change(deck: Deck, _: None, progress: Progress) -> Deck:
            return answers.refill(deck, first.edit(deck), progress)

        def report(error: Exception) -> None:
            self._session.tasks.failed.emit(error)
            self._go_on()

        self._session.edit_in_background(first.name, lambda task: None, change, self._go_on, report)

    def _go_on(self) -> None:
        self._waiting.popleft()
        if self._waiting:
            self._make_first()

    def _notice_cancelling(self) -> None:
        """Ask again what was not answered after all, since its edit was cancelled or has failed."""
        if not self._session.is_reading:
            self._waiting.clear()
            self.refresh()
            self.changed.emit()
