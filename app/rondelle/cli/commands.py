"""Declare the commands and their flags. The docstrings of the commands are their help.

Each command is run by the module of its name, which is imported only then, so that `--help` is quick.
"""

import importlib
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


def _run(command: str, arguments: dict[str, Any]) -> None:
    """Import the command's module, and call its `run`."""
    module = importlib.import_module(f"rondelle.cli.{command}")
    module.run(**arguments)


def _add_sources_argument(required: bool = False) -> options.Decorator:
    """Return a decorator that adds the SOURCE arguments, with their wildcards expanded."""
    return click.argument(
        "sources",
        nargs=-1,
        required=required,
        metavar="SOURCE..." if required else "[SOURCE]...",
        callback=lambda context, parameter, sources: wildcards.expand(sources),
    )


_add_json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON value, and nothing else.")


@rondelle.command()
@_add_sources_argument()
@click.option(
    "-o",
    "--output",
    "outputs",
    multiple=True,
    required=True,
    metavar="OUT",
    help=f"A file that ends in {', '.join(table.BY_ENDING)}; with --format, a folder. May be repeated.",
)
@click.option(
    "--format",
    "folder_format",
    type=click.Choice(list(table.FOR_FOLDERS), case_sensitive=False),
    help="An image of each card, files for a cutting machine, or a shop's PDFs of fronts, back and extras.",
)
@options.add_flags_of("make")
@_add_json_flag
def make(**arguments: Any) -> None:
    """Make a deck. With no SOURCE, use the starter set."""
    _run("make", arguments)


@rondelle.command()
@_add_sources_argument()
@click.option("--pictures", type=click.IntRange(0), help="Plan for this many, in place of a SOURCE.")
@options.add_flags_of("plan")
@_add_json_flag
def plan(**arguments: Any) -> None:
    """List the decks that these pictures allow."""
    _run("plan", arguments)


@rondelle.command()
@_add_sources_argument(required=True)
@click.option("--to", "folder", metavar="DIR", help="Write each as DIR/<file name>.png.")
@options.add_flags_of("symbols")
@_add_json_flag
def symbols(**arguments: Any) -> None:
    """Show how each file was read."""
    _run("symbols", arguments)


@rondelle.command()
@options.add_flags_of("blocks")
@options.add_flag(METHOD)
@click.option("--matrix", is_flag=True, help="Print the incidence matrix: a row a card, a column a symbol.")
@_add_json_flag
def blocks(**arguments: Any) -> None:
    """Print a design: one card a line, symbols numbered from 0."""
    _run("blocks", arguments)


@rondelle.command()
@click.argument("file")
@options.add_flags_of("check")
@_add_json_flag
def check(**arguments: Any) -> None:
    """Verify a saved deck, or any card list (JSON, CSV, plain lines)."""
    _run("check", arguments)


@rondelle.command()
@_add_json_flag
def templates(**arguments: Any) -> None:
    """List papers, label sheets, print services and built-in sets."""
    _run("templates", arguments)
