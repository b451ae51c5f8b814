"""Keep a copy of unsaved work on disk, and find the copies that a crash left behind.

Each window writes a file with a random name, and holds a lock beside it. A file whose lock is free is an *orphan*.
An autosave is an ordinary deck file, whose zip comment records the file that the deck came from.
"""

import json
import secrets
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from rondelle.base.errors import RondelleError, unwritable
from rondelle.base.files import atomic_write
from rondelle.base.progress import Progress, silent
from rondelle.deck.file import ENDING, load
from rondelle.deck.model import Deck
from rondelle.gui.saved_file import SavedFile
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task

MIN_DELAY_MS = 1500
MAX_POSTPONEMENTS = 6
DELAY_PER_WRITING_TIME = 10  # a deck that is slow to write is saved less often


class Orphan(NamedTuple):
    """The autosave of a window that has stopped. No other window is offered it until `lock` is released."""

    path: Path
    saved_at: float  # in seconds since 1970
    lock: QLockFile

    def load(self) -> tuple[Deck, SavedFile | None]:
        """Return its deck, and the file that the deck came from if it had one."""
        return load(self.path), _read_origin(self.path)

    def discard(self) -> None:
        """Delete it."""
        with suppress(OSError):
            self.path.unlink()


class Autosave(QObject):
    """Writes the session's unsaved work every few seconds, and removes the copy once there is none."""

    failed = Signal(object)  # the exception

    def __init__(self, session: Session, folder: Path) -> None:
        super().__init__(session)
        self._session = session
        self._folder = folder
        self.path = folder / f"{secrets.token_hex(6)}{ENDING}"
        self._lock = _lock_for(self.path)
        self._task: Task | None = None
        self._postponements = 0
        self._timer = QTimer(self, singleShot=True, interval=MIN_DELAY_MS)
        self._timer.timeout.connect(self._save)
        session.changed.connect(self.schedule)
        session.previewed.connect(self.schedule)

    def schedule(self) -> None:
        """Bring the copy up to date soon."""
        if not self._timer.isActive():
            self._timer.start()

    def orphans(self) -> Iterator[Orphan]:
        """Yield the orphans, newest first. Each is locked just before it is yielded, and the caller unlocks it."""
        saved_at = {}
        for path in self._folder.glob(f"*{ENDING}"):
            with suppress(OSError):
                saved_at[path] = path.stat().st_mtime
        for path in sorted(saved_at, key=saved_at.__getitem__, reverse=True):
            lock = _lock_for(path)
            if path == self.path or not lock.tryLock(0):
                continue
            if path.exists():
                yield Orphan(path, saved_at[path], lock)
            else:  # another window has dealt with it meanwhile
                lock.unlock()

    def adopt(self, orphan: Orphan) -> None:
        """Make a recovered autosave this window's own, so that the work is never without a copy."""
        with suppress(OSError):
            self._lock.tryLock(0)
            orphan.path.replace(self.path)

    def close(self, keep: bool) -> None:
        """Remove the copy, or with `keep` leave unsaved work as an orphan. The session's tasks must have stopped."""
        self._timer.stop()
        with suppress(OSError, RondelleError):
            if keep and self._session.is_modified:
                self._claim_path()
                _write(self.path, self._session.deck, self._session.file, silent)
            else:
                self.path.unlink(missing_ok=True)
        self._lock.unlock()

    def _claim_path(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)

    def _save(self) -> None:
        session = self._session
        # While cards are being made, the window has little time to spare.
        is_busy = not session.is_current and self._postponements < MAX_POSTPONEMENTS
        if is_busy or self._task in session.tasks.running:
            self._postponements += 1
            self.schedule()
            return
        self._postponements = 0
        deck = session.deck
        origin = session.file
        has_unsaved_work = session.has_unsaved_work

        def work(task: Task) -> float:
            started = time.monotonic()
            try:
                self._claim_path()
                if has_unsaved_work:
                    _write(self.path, deck, origin, task.progress)
                else:
                    self.path.unlink(missing_ok=True)
            except OSError as error:
                raise unwritable(self._folder, error) from error
            return time.monotonic() - started

        self._task = session.tasks.start(work, self._adjust_delay, self.failed.emit)
        self._task.is_quiet = True  # or the user would think that the deck had been saved

    def _adjust_delay(self, writing_seconds: float) -> None:
        delay_ms = round(1000 * DELAY_PER_WRITING_TIME * writing_seconds)
        self._timer.setInterval(max(MIN_DELAY_MS, delay_ms))


def _write(path: Path, deck: Deck, origin: SavedFile | None, progress: Progress) -> None:
    """Write an autosave. The origin goes into the same file, so that a crash cannot pair it with another deck."""
    from rondelle.deck.file.writer import write_archive  # late, since it loads pydantic

    with atomic_write(path) as draft:
        write_archive(deck, draft, path, progress)
        if origin:
            with zipfile.ZipFile(draft, "a") as archive:
                archive.comment = json.dumps({"path": str(origin.path), "digest": origin.digest}).encode()


def _read_origin(path: Path) -> SavedFile | None:
    """Return the file that an autosave came from, or None if it names none or that file is gone."""
    with suppress(OSError, ValueError, KeyError, TypeError), zipfile.ZipFile(path) as archive:
        record = json.loads(archive.comment)
        origin = SavedFile(Path(record["path"]), record["digest"])
        if origin.path.is_file():
            return origin
    return None


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process is gone
    return lock
