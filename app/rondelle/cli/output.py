"""What the commands print. Results go to standard output; warnings, errors and progress to standard error."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rondelle.base.messages import Message, collapse_repeats, in_english, in_full
from rondelle.base.progress import Progress, Stage, fetching_message, silent

Skipped = tuple[str, Message]  # a file, and why it was left out


def print_to_stderr(line: str) -> None:
    """Print a line on standard error, if there is one: a program without a console has none."""
    if sys.stderr:
        print(line, file=sys.stderr)


def inform(message: Message) -> None:
    """Print a message that is no warning on standard error."""
    print_to_stderr(in_english(message))


def warn(warnings: Iterable[Message] = (), skipped: Iterable[Skipped] = ()) -> None:
    """Print the files that were left out, and then the warnings. Of many that are alike, the rest are only counted."""
    left_out = [Message("Left out {file}: {reason}", file=file, reason=reason) for file, reason in skipped]
    for message in collapse_repeats(left_out):
        inform(message)
    for warning in collapse_repeats(warnings):
        print_to_stderr(f"Warning: {in_english(warning)}")


def warnings_for_json(warnings: Iterable[Message], skipped: Iterable[Skipped]) -> dict[str, Any]:
    """Return the keys "warnings" and "skipped" of a JSON result, in which nothing is shortened."""
    return {
        "warnings": [in_full(warning) for warning in warnings],
        "skipped": [{"file": file, "reason": in_english(reason)} for file, reason in skipped],
    }


def print_json(value: Any) -> None:
    """Print a result as one line of JSON."""
    print(json.dumps(value))


def print_table(rows: Sequence[Sequence[object]]) -> None:
    """Print rows with their columns aligned."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows)]
    for row in rows:
        cells = [str(cell).ljust(width) for cell, width in zip(row, widths)]
        print("  ".join(cells).rstrip())


@contextmanager
def progress() -> Iterator[Progress]:
    """Give a progress callback that shows a bar on a terminal, and announces a download anywhere."""
    announced_sizes = set()

    with _progress_bar() as show_bar:

        def report(stage: Stage, done: int, total: int) -> None:
            if stage == "fetching" and total not in announced_sizes:
                announced_sizes.add(total)
                print_to_stderr(f"{in_english(fetching_message(total))}. No photo leaves this machine.")
            show_bar(stage, done, total)

        yield report


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    """Give a callback that draws a bar; or one that does nothing, if standard error is not a terminal."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield silent
        return
    from tqdm import tqdm

    with tqdm(total=1, leave=False, bar_format="{desc:10}{bar:30} {n}/{total}") as bar:

        def show(stage: Stage, done: int, total: int) -> None:
            bar.desc = stage.capitalize()
            bar.total = max(total, 1)
            bar.n = done
            bar.refresh()

        yield show
