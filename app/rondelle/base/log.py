"""The log: what went wrong, in more detail than a message gives. It never leaves the machine."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

import platformdirs

MOST_BYTES = 1_000_000

logger = logging.getLogger("rondelle")
logger.addHandler(logging.NullHandler())


class _LogFile(RotatingFileHandler):
    """Made at the first entry. A log that cannot be written stops nothing."""

    def _open(self) -> Any:
        Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
        return super()._open()

    def handleError(self, record: logging.LogRecord) -> None:
        pass


def path() -> Path:
    return Path(platformdirs.user_log_dir("rondelle", False), "rondelle.log")


def start() -> None:
    """For the window and the command line. A program that uses the API sets up `logging` as it likes."""
    for earlier in [handler for handler in logger.handlers if isinstance(handler, _LogFile)]:
        logger.removeHandler(earlier)
        earlier.close()
    file = _LogFile(path(), "a", MOST_BYTES, 1, encoding="utf-8", delay=True, errors="backslashreplace")
    file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logger.addHandler(file)


def read() -> str:
    with suppress(OSError):
        return path().read_text("utf-8", "replace")
    return ""
