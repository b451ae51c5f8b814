"""Choose the command, and turn whatever goes wrong into a sentence and an exit status."""

import difflib
import io
import os
import signal
import sys
from collections.abc import Callable, Sequence

import click

from rondelle.base import log, source_files
from rondelle.base.errors import RondelleError
from rondelle.base.text import shortened
from rondelle.cli import output, wildcards
from rondelle.cli.commands import rondelle
from rondelle.symbols.library import sets

OpenWindow = Callable[[Sequence[str]], int]


def run(arguments: Sequence[str], open_window: OpenWindow) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    log.start()
    source_files.forget_all()
    try:
        if _names_sources(arguments):
            return open_window(wildcards.expanded(arguments))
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
    if first in rondelle.commands or first.startswith("-"):
        return False
    for argument in wildcards.expanded(arguments):
        if argument.startswith("-"):
            raise click.UsageError(f"No such command “{first}”. To make a deck: rondelle make {' '.join(arguments)}")
        if not (os.path.exists(argument) or argument.lower().startswith(sets.PREFIX)):
            guess = "".join(f" Did you mean “{c}”?" for c in difflib.get_close_matches(argument, rondelle.commands, 1))
            raise click.UsageError(f"“{argument}” is neither a command nor a file.{guess or ' Try rondelle --help.'}")
    return True
