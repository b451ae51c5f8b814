#!/usr/bin/env python3
"""Run Rondelle from this folder, in a private environment that is set up on first use.

python3 run.py                    open the window
python3 run.py make -o deck.pdf   or any other command
python3 run.py test               run the tests; further arguments go to pytest
python3 run.py lint               run ruff, mypy and the import rules
python3 run.py keywords           write the API's keywords again, after a change to the settings
python3 run.py messages           bring the translations' files up to date, after a change to a message
python3 run.py bench              print the benchmarks
python3 run.py bundle             build the desktop app in dist/
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")
PINS = ROOT / "build" / "constraints.txt"

# Each developer's task: the extra that it needs, and its commands.
TASKS = {
    "test": ("test", [[PYTHON, "-m", "pytest", "-n", "auto", "--maxprocesses", "4"]]),
    "lint": (
        "lint",
        [
            [PYTHON, "-m", "ruff", "check"],
            [PYTHON, "-m", "ruff", "format", "--check"],
            [PYTHON, "-m", "mypy"],
            [str(SCRIPTS / "lint-imports"), "--no-cache", "--no-logo"],
        ],
    ),
    "keywords": ("", [[PYTHON, "build/keywords.py"]]),
    "messages": ("", [[PYTHON, "build/messages.py"]]),
    "bench": ("test", [[PYTHON, "tests/benchmarks/run.py"]]),
    "bundle": ("bundle,test", [[PYTHON, "build/bundle.py"]]),  # its smoke test needs a real photo
}


def set_up(extra: str) -> None:
    recipe = (ROOT / "pyproject.toml").read_bytes() + PINS.read_bytes() + os.fsencode(ROOT)
    stamp = ENVIRONMENT / f"ready-{extra}-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if stamp.exists() and Path(f"{PYTHON}.exe" if os.name == "nt" else PYTHON).exists():
        return
    print("Setting up Rondelle's private environment. This needs the internet, once.", file=sys.stderr)
    pip = [PYTHON, "-m", "pip"]
    if not succeeds([*pip, "--version"]) and not succeeds([sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT)]):
        # Debian and Ubuntu leave pip's installer out of Python, but may have pip itself.
        pip = [sys.executable, "-m", "pip", "--python", PYTHON]
        bare = [sys.executable, "-m", "venv", "--without-pip", str(ENVIRONMENT)]
        if not (succeeds(bare) and succeeds([*pip, "--version"])):
            sys.exit(
                f"Python could not create {ENVIRONMENT}. Check that this folder can be written to; "
                "on Debian or Ubuntu, run: sudo apt-get install python3-venv"
            )
    target = f".[{extra}]" if extra else "."
    install = [
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--only-binary=:all:",
        "-c",
        str(PINS),
        "-e",
        target,
    ]
    if subprocess.call([*pip, *install], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The packages could not be installed (see above). Check the connection, and run this again.")
    stamp.touch()
    if extra != "lint":
        fetch_models()


def fetch_models() -> None:
    """If this fails, Rondelle tries again at the first photo."""
    print("Fetching the two models that cut out photos (5 MB), unless they are here.", file=sys.stderr)
    subprocess.call([PYTHON, "-P", "-m", "rondelle.symbols.pictures.photos.models"], stdout=subprocess.DEVNULL)


def succeeds(command: list[str]) -> bool:
    try:
        return subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Rondelle needs Python 3.11 or newer. Install that, and run this with it.")
    if arguments and arguments[0] in TASKS:
        extra, commands = TASKS[arguments[0]]
        set_up(extra)
        return max(abs(subprocess.call([*command, *arguments[1:]], cwd=ROOT)) for command in commands)
    set_up("")
    command = [PYTHON, "-P", "-m", "rondelle", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
