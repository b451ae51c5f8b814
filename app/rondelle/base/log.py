"""The log: what went wrong, in more detail than a message gives. It never leaves the machine."""

import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

import platformdirs

from rondelle.base.messages import Message

MOST_BYTES = 1_000_000  # in the log, and as many again in the one older file that is kept

logger = logging.getLogger("rondelle")
logger.addHandler(logging.NullHandler())


class _LogFile(RotatingFileHandler):
    """A handler that makes its folder at the first entry, and keeps quiet if it cannot write."""

    def _open(self) -> Any:
        Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
        return super()._open()

    def handleError(self, record: logging.LogRecord) -> None:
        pass


def path() -> Path:
    """Return where the log file is, or will be."""
    return Path(platformdirs.user_log_dir("rondelle", appauthor=False), "rondelle.log")


def start() -> None:
    """Send the log to its file. The window and the command line do; a user of the API sets up `logging` itself."""
    for earlier in _log_files():
        logger.removeHandler(earlier)
        earlier.close()
    file = _LogFile(path(), maxBytes=MOST_BYTES, backupCount=1, encoding="utf-8", delay=True, errors="backslashreplace")
    file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logger.addHandler(file)


def read() -> str:
    """Return the text of the log file, or nothing if there is none."""
    try:
        return path().read_text("utf-8", errors="replace")
    except OSError:
        return ""


def where_to_look() -> Message:
    """Return the sentence that points the user to the details of a failure."""
    if _log_files():
        return Message("The details are in {log}.", log=path())
    return Message("The details went to the Python logger “rondelle”.")


def _log_files() -> list[_LogFile]:
    return [handler for handler in logger.handlers if isinstance(handler, _LogFile)]
