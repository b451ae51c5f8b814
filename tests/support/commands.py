"""Run the real command line."""

import json
import os
import subprocess
import sys

from rondelle.base import log

COMMAND = [sys.executable, "-m", "rondelle"]


def run(*arguments, status=0, env=(), **options):
    result = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | dict(env),
        **options,
    )
    assert "Traceback" not in result.stderr, result.stderr
    assert "unexpected went wrong" not in result.stderr, log.read()
    assert result.returncode == status, result.stderr
    return result


def as_json(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)
