"""How long work reports, and is stopped."""

from collections.abc import Callable
from typing import Literal

Stage = Literal["reading", "fetching", "cutting", "packing", "writing", "sending"]

# Called with (stage, done, total) several times a second; raising `Cancelled` stops the work.
Progress = Callable[[Stage, int, int], None]


def silent(stage: Stage, done: int, total: int) -> None:
    """The callback of a caller who does not want to know."""
