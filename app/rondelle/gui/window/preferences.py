"""What the window remembers between runs, in `window.ini`. The keys and what they mean must never change."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLocale, QSettings

from rondelle.gui.translation import SYSTEM

MAX_RECENT_DECKS = 6
MAX_PRINTED_DECKS = 30


class Preferences:
    """The stored settings of the window, which all its running copies share."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._stored = QSettings(str(folder / "window.ini"), QSettings.Format.IniFormat)

    def get(self, key: str, default: Any) -> Any:
        """Return the stored value, or the default if none of that type is stored."""
        value = self._stored.value(key, default)
        return value if isinstance(value, type(default)) else default

    def set(self, key: str, value: Any) -> None:
        """Store a value. Qt writes only the keys that were set, so those of other windows are kept."""
        self._stored.setValue(key, value)

    @property
    def theme(self) -> str:
        """Return "light", "dark" or "system"."""
        return str(self.get("theme", "system"))

    @property
    def language(self) -> str:
        """Return a language's code, or `SYSTEM`."""
        return str(self.get("language", SYSTEM))

    @property
    def units(self) -> str:
        """Return "mm" or "in". Until the user chooses, the locale decides."""
        uses_inches = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        return str(self.get("units", "in" if uses_inches else "mm"))

    @property
    def recent(self) -> list[Path]:
        """Return the recently used decks that still exist, newest first."""
        paths = map(Path, self._read_lines("recent"))
        return [path for path in paths if path.is_file()]

    def add_recent(self, path: Path) -> None:
        """Put a deck first among the recent ones."""
        paths = list(dict.fromkeys([path.absolute(), *self.recent]))
        self._write_lines("recent", map(str, paths[:MAX_RECENT_DECKS]))

    @property
    def has_printed(self) -> bool:
        """Return whether any deck is remembered as printed."""
        return bool(self._printed_decks() or self.printed_earlier)

    @property
    def printed_earlier(self) -> frozenset[str]:
        """Return the cards that an earlier release stored as printed, each as one digest of both its sides."""
        return frozenset(digest for line in self._read_lines("printed") for digest in line.split())

    def find_printed_deck(self, cards: Collection[str]) -> frozenset[str]:
        """Return the printed deck that shares the most fronts with these cards, or an empty set.

        A card is "FRONT:BACK", the digests of its sides.
        """
        fronts = set(map(_front_of, cards))

        def count_shared(printed: frozenset[str]) -> int:
            return len(fronts.intersection(map(_front_of, printed)))

        return max(filter(count_shared, self._printed_decks()), key=count_shared, default=frozenset())

    def add_printed(self, printed_cards: Sequence[str], all_cards: Sequence[str]) -> None:
        """Remember that some cards of a deck have been printed.

        A card that is no longer in the deck is forgotten, since its successor has taken its place in the box.
        """
        before = self.find_printed_deck(all_cards)
        not_printed_now = set(map(_front_of, all_cards)) - set(map(_front_of, printed_cards))
        now = frozenset({card for card in before if _front_of(card) in not_printed_now}.union(printed_cards))
        others = [printed for printed in self._printed_decks() if printed != before]
        decks = [now, *others][:MAX_PRINTED_DECKS]
        self._write_lines("printed_sides", (" ".join(sorted(deck)) for deck in decks))

    def _printed_decks(self) -> list[frozenset[str]]:
        return [frozenset(line.split()) for line in self._read_lines("printed_sides")]

    def _read_lines(self, key: str) -> list[str]:
        """Return a stored list as it is on disk now, since another window may have added to it."""
        self._stored.sync()
        return str(self.get(key, "")).splitlines()

    def _write_lines(self, key: str, lines: Iterable[str]) -> None:
        self.set(key, "\n".join(lines))
        self._stored.sync()


def _front_of(card: str) -> str:
    return card.partition(":")[0]
