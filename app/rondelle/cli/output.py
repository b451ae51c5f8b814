"""Results go to standard output; warnings, errors and progress to standard error."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from rondelle.base.progress import Progress, Stage, silent

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value, and nothing else.")


def tell(message: str) -> None:
    if sys.stderr:
        print(message, file=sys.stderr)


def warn(warnings: Iterable[str] = (), skipped: Iterable[tuple[str, str]] = ()) -> None:
    for file, reason in skipped:
        tell(f"Left out {file}: {reason}")
    for warning in warnings:
        tell(f"Warning: {warning}")


def as_json(value: Any) -> None:
    print(json.dumps(value))


def table(rows: Sequence[Sequence[object]]) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows)]
    for row in rows:
        print("  ".join(str(cell).ljust(width) for cell, width in zip(row, widths)).rstrip())


@contextmanager
def progress() -> Iterator[Progress]:
    """A bar, on a terminal only."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield silent
        return
    from tqdm import tqdm

    with tqdm(total=1, leave=False, bar_format="{desc:8}{bar:30} {n}/{total}") as bar:

        def show(stage: Stage, done: int, total: int) -> None:
            bar.desc, bar.total, bar.n = stage.capitalize(), max(total, 1), done
            bar.refresh()

        yield show
