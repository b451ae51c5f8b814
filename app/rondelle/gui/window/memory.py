"""What the window remembers between runs."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QLocale, QSettings

from rondelle.gui.wording import SYSTEM

MOST_RECENT = 6


class Memory:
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
