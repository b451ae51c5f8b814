"""Choose the command or the window, and turn whatever goes wrong into a sentence and an exit status."""

import difflib
import io
import os
import signal
import sys
from collections.abc import Callable, Sequence

import click

from rondelle.base import log, source_files
from rondelle.base.errors import RondelleError
from rondelle.base.text import shorten
from rondelle.cli import output, wildcards
from rondelle.cli.commands import rondelle
from rondelle.symbols.library import sets

# Opens the window on these sources, and returns its exit status. It is passed in, since `cli` may not import `gui`.
OpenWindow = Callable[[Sequence[str]], int]


def run(arguments: Sequence[str], open_window: OpenWindow) -> int:
    """Run the command that the arguments name, or open the window if they name none, and return the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console may lack the letters of a file's name
    log.start()
    source_files.forget_all()
    try:
        if _names_a_command(arguments):
            # Being told to stop then tidies up as Ctrl-C does.
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            return rondelle.main(list(arguments), "rondelle", standalone_mode=False) or 0
        _check_are_sources(arguments)
        return open_window(wildcards.expand(arguments))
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
            detail=shorten(repr(error)),
            log=log.path(),
        )
        return _report(unexpected, arguments)


def _report(error: RondelleError, arguments: Sequence[str]) -> int:
    """Print the error, also as JSON if that was asked for, and return its exit status."""
    output.print_to_stderr(f"Error: {error}")
    if "--json" in arguments:
        output.print_json({"error": str(error)})
    return error.exit_status


def _names_a_command(arguments: Sequence[str]) -> bool:
    """Return whether the first argument is a command, or a flag such as --help."""
    if not arguments:
        return False
    return arguments[0] in rondelle.commands or arguments[0].startswith("-")


def _check_are_sources(arguments: Sequence[str]) -> None:
    """Raise unless every argument is something that the window can open. Most likely a command was mistyped."""
    for argument in wildcards.expand(arguments):
        if argument.startswith("-"):
            as_make = " ".join(["rondelle make", *arguments])
            raise click.UsageError(f"No such command “{arguments[0]}”. To make a deck: {as_make}")
        if os.path.exists(argument) or argument.lower().startswith(sets.PREFIX):
            continue
        similar = difflib.get_close_matches(argument, rondelle.commands, 1)
        hint = f"Did you mean “{similar[0]}”?" if similar else "Try rondelle --help."
        raise click.UsageError(f"“{argument}” is neither a command nor a file. {hint}")
