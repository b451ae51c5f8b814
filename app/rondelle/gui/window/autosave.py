"""Keep unsaved work on disk, and find what a crash left behind."""

import secrets
import time
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from rondelle.base.errors import RondelleError, unwritable
from rondelle.base.progress import silent
from rondelle.deck.file import ENDING
from rondelle.export.formats.table import DECK
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task

LEAST_DELAY_MS = 1500
MOST_POSTPONEMENTS = 6
REST_FACTOR = 10  # a large deck is saved less often


class Autosave(QObject):
    failed = Signal(object)

    def __init__(self, session: Session, folder: Path) -> None:
        super().__init__(session)
        self._session, self._folder = session, folder
        self.path = folder / f"{secrets.token_hex(6)}{ENDING}"
        self._lock = _lock_of(self.path)
        self._task: Task | None = None
        self._postponed = 0
        self._timer = QTimer(self, singleShot=True, interval=LEAST_DELAY_MS)
        self._timer.timeout.connect(self._save)
        session.changed.connect(self.schedule)
        session.previewed.connect(self.schedule)

    def schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def orphans(self) -> list[Path]:
        """Newest first. A running window holds the lock of its own."""
        found = []
        for path in self._folder.glob(f"*{ENDING}"):
            if path != self.path and (lock := _lock_of(path)).tryLock(0):
                with suppress(OSError):
                    found.append((path.stat().st_mtime, path))
                lock.unlock()
        return [path for _, path in sorted(found, reverse=True)]

    def adopt(self, orphan: Path) -> None:
        with suppress(OSError):
            self._lock.tryLock(0)
            orphan.replace(self.path)

    def close(self, keep: bool) -> None:
        """Call once the session's tasks have stopped."""
        self._timer.stop()
        with suppress(OSError, RondelleError):
            if keep and self._session.is_modified:
                self._folder.mkdir(parents=True, exist_ok=True)
                DECK.write(self._session.deck, self.path, silent)
            else:
                self.path.unlink(missing_ok=True)
        self._lock.unlock()

    def _save(self) -> None:
        # While cards are being made, the window has little time to spare.
        is_busy = not self._session.is_current and self._postponed < MOST_POSTPONEMENTS
        if is_busy or self._task in self._session.tasks.running:
            self._postponed += 1
            self.schedule()
            return
        self._postponed = 0
        deck, wanted = self._session.deck, self._session.is_modified and self._session.deck.symbols

        def work(task: Task) -> float:
            started = time.monotonic()
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                if not self._lock.isLocked():
                    self._lock.tryLock(0)
                if wanted:
                    DECK.write(deck, self.path, task.progress)
                else:
                    self.path.unlink(missing_ok=True)
            except OSError as error:
                raise unwritable(self._folder, error) from error
            return time.monotonic() - started

        def rest(seconds: float) -> None:
            self._timer.setInterval(max(LEAST_DELAY_MS, round(1000 * REST_FACTOR * seconds)))

        self._task = self._session.tasks.start(work, rest, self.failed.emit)


def _lock_of(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process is gone
    return lock
