"""Run the real command line."""

import io
import json
import os
import signal
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout

from rondelle.base import log
from rondelle.cli import main

COMMAND = [sys.executable, "-m", "rondelle"]


def run(*arguments, status=0):
    """In this process, whose workers are running already. Starting them would take most of the time."""
    on_terminate = signal.getsignal(signal.SIGTERM)
    try:
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as said:
            code = main.run(list(map(str, arguments)), None)
    finally:
        signal.signal(signal.SIGTERM, on_terminate)
    return _checked(subprocess.CompletedProcess(arguments, code, out.getvalue(), said.getvalue()), status)


def launch(*arguments, status=0, env=(), **options):
    """In a process of its own."""
    result = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | dict(env),
        **options,
    )
    return _checked(result, status)


def as_json(*arguments, by=run, **options):
    return json.loads(by(*arguments, "--json", **options).stdout)


def _checked(result, status):
    assert "Traceback" not in result.stderr, result.stderr
    assert "unexpected went wrong" not in result.stderr, log.read()
    assert result.returncode == status, result.stderr
    return result
