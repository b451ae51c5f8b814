"""Results go to standard output; warnings, errors and progress to standard error."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rondelle.base.messages import Message, fewer, in_english, in_full
from rondelle.base.progress import Progress, Stage, silent

Skipped = tuple[str, Message]  # a file, and why


def tell(line: str) -> None:
    if sys.stderr:
        print(line, file=sys.stderr)


def inform(message: Message) -> None:
    tell(in_english(message))


def warn(warnings: Iterable[Message] = (), skipped: Iterable[Skipped] = ()) -> None:
    for message in fewer(Message("Left out {file}: {reason}", file=file, reason=reason) for file, reason in skipped):
        inform(message)
    for warning in fewer(warnings):
        tell(f"Warning: {in_english(warning)}")


def remarks(warnings: Iterable[Message], skipped: Iterable[Skipped]) -> dict[str, Any]:
    """The same, with nothing only counted, as keys of a JSON result."""
    return {
        "warnings": list(map(in_full, warnings)),
        "skipped": [{"file": file, "reason": in_english(reason)} for file, reason in skipped],
    }


def as_json(value: Any) -> None:
    print(json.dumps(value))


def table(rows: Sequence[Sequence[object]]) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows)]
    for row in rows:
        print("  ".join(str(cell).ljust(width) for cell, width in zip(row, widths)).rstrip())


@contextmanager
def progress() -> Iterator[Progress]:
    """A download is always announced."""
    is_announced = False

    with _bar() as show:

        def announcing(stage: Stage, done: int, total: int) -> None:
            nonlocal is_announced
            if stage == "fetching" and not is_announced:
                is_announced = True
                tell("Downloading the two models that cut out photos (5 MB, once). No photo leaves this machine.")
            show(stage, done, total)

        yield announcing


@contextmanager
def _bar() -> Iterator[Progress]:
    """On a terminal only."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield silent
        return
    from tqdm import tqdm

    with tqdm(total=1, leave=False, bar_format="{desc:9}{bar:30} {n}/{total}") as bar:

        def show(stage: Stage, done: int, total: int) -> None:
            bar.desc, bar.total, bar.n = stage.capitalize(), max(total, 1), done
            bar.refresh()

        yield show
