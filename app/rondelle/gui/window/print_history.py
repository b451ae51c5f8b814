"""Remember which cards have been printed, so that only what changes needs printing again."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from rondelle.deck.model import Deck
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task
from rondelle.gui.window.preferences import Preferences


class PrintedCards(NamedTuple):
    """The digests of the cards that were printed, and of all the cards of their deck."""

    printed: Sequence[str]
    whole_deck: Sequence[str]


class PrintHistory(QObject):
    """Compares the session's deck with what was printed, in the background, whenever either changes."""

    changes_known = Signal()

    def __init__(self, parent: QObject, session: Session, preferences: Preferences) -> None:
        super().__init__(parent)
        self._session = session
        self._preferences = preferences
        # The numbers of the cards that differ from the printed deck. Both are empty if none of its cards was printed.
        self.new_fronts: Sequence[int] = ()
        self.new_backs: Sequence[int] = ()  # on cards whose fronts are as they were printed
        self._comparing: Task | None = None
        session.changed.connect(self._compare)
        session.previewed.connect(self._compare)

    def remember(self, cards: PrintedCards | None) -> None:
        """Take note of what has been printed."""
        if cards and cards.printed:
            self._preferences.add_printed(cards.printed, cards.whole_deck)
        self._compare()

    def _compare(self) -> None:
        if self._comparing:
            self._comparing.cancel()
        session = self._session
        deck = session.deck
        if session.is_current and session.preview.has_pages and self._preferences.has_printed:
            stored = self._preferences.printed_earlier
            self._comparing = session.tasks.start(lambda _: _find_printed_earlier(deck, stored), self._set_changes)
        else:
            self.new_fronts = self.new_backs = ()
            self.changes_known.emit()

    def _set_changes(self, earlier: PrintedCards) -> None:
        from rondelle.export import reprints

        digests = earlier.whole_deck
        if earlier.printed and not self._preferences.find_printed_deck(digests):
            # It is stored anew now, while it can be recognised: with a new back, it no longer could.
            self._preferences.add_printed(earlier.printed, digests)
        self.new_fronts, self.new_backs = reprints.find_changes(digests, self._preferences.find_printed_deck(digests))
        self.changes_known.emit()


def list_printed(deck: Deck, leaving_out: Collection[int] = ()) -> PrintedCards:
    """Return the cards that printing the deck gives, without those that have these numbers."""
    from rondelle.export import reprints

    digests = reprints.card_digests(deck)
    chosen = deck.settings.only or range(1, len(digests) + 1)
    return PrintedCards([digests[number - 1] for number in chosen if number not in leaving_out], digests)


def _find_printed_earlier(deck: Deck, stored: Collection[str]) -> PrintedCards:
    """Return the deck's cards, and those of them that an earlier release stored as printed."""
    from rondelle.export import reprints

    digests = reprints.card_digests(deck)
    return PrintedCards(reprints.find_in_earlier_record(deck, digests, stored) if stored else (), digests)
