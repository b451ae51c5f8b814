"""The callback through which long work reports its progress, and can be cancelled."""

from collections.abc import Callable
from typing import Literal

Stage = Literal["reading", "fetching", "cutting", "packing", "drawing", "writing", "sending"]

# Called with (stage, done, total) several times a second; raising `Cancelled` stops the work.
Progress = Callable[[Stage, int, int], None]


def silent(stage: Stage, done: int, total: int) -> None:
    """Ignore the progress. This is the default callback."""
