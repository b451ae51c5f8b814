"""The commands and their flags. Each is run by the module of its name, which loads only then, so `--help` is quick."""

import importlib
from collections.abc import Callable
from typing import Any

import click

from rondelle.base.version import VERSION
from rondelle.cli import options, wildcards
from rondelle.deck.settings.options import METHOD
from rondelle.export.formats import table


@click.group(
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    subcommand_metavar="[SOURCE... | COMMAND [ARGS]...]",
)
@click.version_option(VERSION, prog_name="Rondelle", message="%(prog)s %(version)s")
def rondelle() -> None:
    """Turn pictures and words into a printable find-the-one-match card game.

    With no command, open the window. A SOURCE is a folder, a picture, a zip of pictures, a word list,
    set:NAME (a built-in set) or one saved deck. Lengths are in mm unless they carry a unit (3.5in).
    """


def _run(command: str, given: dict[str, Any]) -> None:
    importlib.import_module(f"rondelle.cli.{command}").run(**given)


def _sources(required: bool = False) -> Callable[[Any], Any]:
    return click.argument(
        "sources",
        nargs=-1,
        required=required,
        metavar="SOURCE..." if required else "[SOURCE]...",
        callback=lambda context, parameter, sources: wildcards.expanded(sources),
    )


_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON value, and nothing else.")


@rondelle.command()
@_sources()
@click.option(
    "-o", "--output", "outs", multiple=True, required=True, metavar="OUT",
    help=f"A file that ends in {', '.join(table.BY_ENDING)}; with --format, a folder. May be repeated.",
)  # fmt: skip
@click.option(
    "--format", "folder_format", type=click.Choice(list(table.FOR_FOLDERS), case_sensitive=False),
    help="An image of each card, files for a cutting machine, or a shop's PDFs of fronts, back and extras.",
)  # fmt: skip
@options.of("make")
@_json
def make(**given: Any) -> None:
    """Make a deck. With no SOURCE, use the starter set."""
    _run("make", given)


@rondelle.command()
@_sources()
@click.option("--pictures", type=click.IntRange(0), help="Plan for this many, in place of a SOURCE.")
@options.of("plan")
@_json
def plan(**given: Any) -> None:
    """List the decks that these pictures allow."""
    _run("plan", given)


@rondelle.command()
@_sources(required=True)
@click.option("--to", "folder", metavar="DIR", help="Write each as DIR/<file name>.png.")
@options.of("symbols")
@_json
def symbols(**given: Any) -> None:
    """Show how each file was read."""
    _run("symbols", given)


@rondelle.command()
@options.of("blocks")
@options.single(METHOD)
@click.option("--matrix", is_flag=True, help="Print the incidence matrix: a row a card, a column a symbol.")
@_json
def blocks(**given: Any) -> None:
    """Print a design: one card a line, symbols numbered from 0."""
    _run("blocks", given)


@rondelle.command()
@click.argument("file")
@options.of("check")
@_json
def check(**given: Any) -> None:
    """Verify a saved deck, or any card list (JSON, CSV, plain lines)."""
    _run("check", given)


@rondelle.command()
@_json
def templates(**given: Any) -> None:
    """List papers, label sheets, print services and built-in sets."""
    _run("templates", given)
