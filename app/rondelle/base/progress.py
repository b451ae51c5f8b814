"""The callback through which long work reports its progress, and can be cancelled."""

from collections.abc import Callable
from typing import Literal

from rondelle.base.messages import Message

Stage = Literal["reading", "fetching", "cutting", "comparing", "packing", "drawing", "writing", "sending"]

# Called with (stage, done, total) several times a second; raising `Cancelled` stops the work.
Progress = Callable[[Stage, int, int], None]


def silent(stage: Stage, done: int, total: int) -> None:
    """Ignore the progress. This is the default callback."""


def fetching_message(kilobytes: int) -> Message:
    """Return what to say during the stage "fetching", whose progress is counted in kB."""
    return Message("Downloading photo models ({megabytes} MB, once)", megabytes=max(round(kilobytes / 1000), 1))
