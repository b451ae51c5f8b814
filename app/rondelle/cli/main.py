"""Choose the command, and turn whatever goes wrong into a sentence and an exit status."""

import difflib
import importlib
import io
import os
import signal
import sys
from collections.abc import Callable, Sequence

import click

from rondelle.base import log
from rondelle.base.errors import RondelleError
from rondelle.base.text import shortened
from rondelle.base.version import VERSION
from rondelle.cli import output
from rondelle.symbols.sources.gathering import SET_PREFIX

OpenWindow = Callable[[Sequence[str]], int]


# Each command, and the module that has it.
COMMANDS = {
    "blocks": "listing",
    "check": "checking",
    "make": "making",
    "plan": "listing",
    "symbols": "listing",
    "templates": "listing",
}


class _LateGroup(click.Group):
    """Imports only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return getattr(importlib.import_module(f"rondelle.cli.{COMMANDS[cmd_name]}"), cmd_name)


@click.group(
    cls=_LateGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    subcommand_metavar="[SOURCE... | COMMAND [ARGS]...]",
)
@click.version_option(VERSION, prog_name="Rondelle", message="%(prog)s %(version)s")
def rondelle() -> None:
    """Turn pictures and words into a printable find-the-one-match card game.

    With no command, open the window. A SOURCE is a folder, a picture, a zip of pictures, a word list,
    set:NAME (a built-in set) or one saved deck. Lengths are in mm unless they carry a unit (3.5in).
    """


def run(arguments: Sequence[str], open_window: OpenWindow) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    log.start()
    try:
        if _names_sources(arguments):
            return open_window(arguments)
        # Being told to stop then tidies up as Ctrl-C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        return rondelle.main(list(arguments), "rondelle", standalone_mode=False) or 0
    except click.Abort:
        raise KeyboardInterrupt from None
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except RondelleError as error:
        return _report(error, arguments)
    except Exception as error:
        log.logger.exception("The command failed.")
        unexpected = RondelleError(
            "Something unexpected went wrong ({detail}).",
            "The details are in {log}.",
            detail=shortened(repr(error)),
            log=log.path(),
        )
        return _report(unexpected, arguments)


def _report(error: RondelleError, arguments: Sequence[str]) -> int:
    output.tell(f"Error: {error}")
    if "--json" in arguments:
        output.as_json({"error": str(error)})
    return error.exit_status


def _names_sources(arguments: Sequence[str]) -> bool:
    if not arguments:
        return True
    first = arguments[0]
    if first in COMMANDS or first.startswith("-"):
        return False
    for argument in arguments:
        if argument.startswith("-"):
            raise click.UsageError(f"No such command “{first}”. To make a deck: rondelle make {' '.join(arguments)}")
        if not (os.path.exists(argument) or argument.lower().startswith(SET_PREFIX)):
            guess = "".join(f" Did you mean “{c}”?" for c in difflib.get_close_matches(argument, COMMANDS, 1))
            raise click.UsageError(f"“{argument}” is neither a command nor a file.{guess or ' Try rondelle --help.'}")
    return True
