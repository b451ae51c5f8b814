"""What the window remembers between runs."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLocale, QSettings

from rondelle.gui.translation import SYSTEM

MOST_RECENT = 6
MOST_PRINTED = 30  # decks


class Preferences:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._stored = QSettings(str(folder / "window.ini"), QSettings.Format.IniFormat)

    def get(self, key: str, default: Any) -> Any:
        value = self._stored.value(key, default)
        return value if isinstance(value, type(default)) else default

    def set(self, key: str, value: Any) -> None:
        self._stored.setValue(key, value)

    @property
    def theme(self) -> str:
        return str(self.get("theme", "system"))

    @property
    def language(self) -> str:
        return str(self.get("language", SYSTEM))

    @property
    def units(self) -> str:
        by_locale = "in" if QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem else "mm"
        return str(self.get("units", by_locale))

    @property
    def recent(self) -> list[Path]:
        return [Path(line) for line in self.get("recent", "").splitlines() if Path(line).is_file()]

    def add_recent(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.absolute(), *self.recent]))[:MOST_RECENT]
        self.set("recent", "\n".join(map(str, paths)))

    @property
    def has_printed(self) -> bool:
        return bool(self._printed())

    def printed_of(self, cards: Collection[str]) -> frozenset[str]:
        """The digests of the printed deck that has the most of these cards, if any has one."""
        best = max(self._printed(), key=lambda printed: len(printed.intersection(cards)), default=frozenset())
        return best if best.intersection(cards) else frozenset()

    def add_printed(self, cards: Sequence[str], whole: Sequence[str]) -> None:
        """A card that is no longer in the deck is forgotten, since its successor has taken its place in the box."""
        before = self.printed_of(whole)
        others = [printed for printed in self._printed() if printed != before]
        decks = [before.intersection(whole).union(cards), *others][:MOST_PRINTED]
        self.set("printed", "\n".join(" ".join(sorted(deck)) for deck in decks))

    def _printed(self) -> list[frozenset[str]]:
        return [frozenset(line.split()) for line in self.get("printed", "").splitlines()]
