#!/usr/bin/env python3
"""Run Rondelle from this folder, in a private environment that is set up on first use.

python3 run.py                    open the window
python3 run.py make -o deck.pdf   or any other command
python3 run.py models [FOLDER]    download all the photo models now (125 MB), as for use without the internet
python3 run.py test               run the tests; further arguments go to pytest
python3 run.py lint               run ruff, mypy and the import rules
python3 run.py keywords           write the API's keywords again, after a change to the settings
python3 run.py messages           bring the translations' files up to date, after a change to a message
python3 run.py bench              print the benchmarks
python3 run.py score              score the cut-outs, the copies or the look-alikes found on a folder of photos
python3 run.py bundle             build the desktop app and its installer in dist/
python3 run.py wine               test and bundle on Windows Python, under Wine
"""

from __future__ import annotations

import hashlib
import os
import re
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")
PINS = ROOT / "build" / "constraints.txt"
OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = (3, 14)  # for which onnxruntime has a wheel
MINIMUM = (
    "Rondelle needs a 64-bit Python from 3.11 to 3.14, and at least Windows 10, macOS 12, or Linux with glibc 2.28 "
    "(2.31 on Arm). On an Intel Mac, or before macOS 14, use Python 3.12."
)
LAST_LINES = 25
# In what pip prints:
WHEEL = re.compile(
    r"\s*(Downloading|Using cached) (\S*/)?(?P<name>[^-/]+)-(?P<version>[^-]+)-\S+\.whl \((?P<size>.+)\)"
)
OFFLINE = re.compile(r"Retrying \(|Could not fetch URL|ConnectionError|ProxyError|timed out|HTTP error")
UNAVAILABLE = re.compile(r"No matching distribution|ResolutionImpossible|requires a different Python")
# Compiling these too would take most of the time, and 100 MB.
NEVER_RUN = re.compile(
    r"site-packages[\\/](.*[\\/]tests[\\/]|onnxruntime[\\/](tools|transformers|quant)|(ziglang|networkx|mypyc?)[\\/])"
)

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
    "models": ("", [[PYTHON, "-P", "-m", "rondelle.symbols.photos", "all"]]),
    "keywords": ("", [[PYTHON, "build/keywords.py"]]),
    "messages": ("", [[PYTHON, "build/messages.py"]]),
    "bench": ("test", [[PYTHON, "tests/benchmarks/run.py"]]),
    "score": ("test", [[PYTHON, "tests/benchmarks/score.py"]]),
    "bundle": ("bundle,test", [[PYTHON, "build/bundle.py"]]),  # its smoke test needs a real photo
    "wine": ("bundle", [[PYTHON, "build/wine.py"]]),
}


def set_up(extra: str) -> None:
    """Install Rondelle and an extra in the private environment, unless that has been done for these versions."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + PINS.read_bytes() + os.fsencode(ROOT)
    stamp = ENVIRONMENT / f"ready-{extra}-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if stamp.exists() and Path(f"{PYTHON}.exe" if os.name == "nt" else PYTHON).exists():
        return
    say("Setting up Rondelle's private environment. This needs the internet, once.")
    install(environment_with_pip(), "-e", f".[{extra}]" if extra else ".")
    for pointer in ENVIRONMENT.rglob("site-packages/_*rondelle.pth"):
        # pip writes it in UTF-8, which Python 3.11 on Windows misreads if a folder's name has an accent.
        pointer.write_text(os.path.relpath(ROOT / "app", pointer.parent))
    say("Preparing them, so that Rondelle starts quickly.")
    compile_sources()
    stamp.touch()
    if extra != "lint":
        fetch_models()


def environment_with_pip() -> list[str]:
    """Create the private environment if need be, and return the command that runs pip for it."""
    pip = [PYTHON, "-m", "pip"]
    # One that another Python left behind, when its packages could not be installed, must not be used again.
    is_usable = succeeds([PYTHON, "-c", f"import sys, pip; sys.exit(sys.version_info[:2] != {sys.version_info[:2]})"])
    if is_usable or succeeds([sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT)]):
        return pip
    # Debian and Ubuntu leave pip's installer out of Python, but may have pip itself.
    pip = [sys.executable, "-m", "pip", "--python", PYTHON]
    if succeeds([sys.executable, "-m", "venv", "--without-pip", str(ENVIRONMENT)]) and succeeds([*pip, "--version"]):
        return pip
    sys.exit(
        f"Python could not create {ENVIRONMENT}. Check that this folder can be written to; "
        "on Debian or Ubuntu, run: sudo apt-get install python3-venv"
    )


def install(pip: list[str], *wanted: str) -> None:
    """Install the tested versions; or, on a system that is too old or too new for them, the newest that it takes."""
    command = [*pip, "install", "--disable-pip-version-check", "--only-binary=:all:", "--no-compile", *wanted]
    complaints = run_pip([*command, "-c", str(PINS)])
    if complaints and UNAVAILABLE.search(complaints) and not OFFLINE.search(complaints):
        say("Some of the tested versions are not made for this system. Taking the newest that are.")
        complaints = run_pip(command)
    if not complaints:
        return
    say(complaints)
    if OFFLINE.search(complaints):
        sys.exit("The packages could not be downloaded (see above). Check the connection, and run this again.")
    if UNAVAILABLE.search(complaints):
        sys.exit(f"A package is not made for this system, or for this Python (see above). {MINIMUM}")
    sys.exit("The packages could not be installed. Mend what is named above, and run this again.")


def run_pip(pip_install: list[str]) -> str:
    """Run pip and show its progress. Return its last lines if it fails, and else an empty string."""
    output, count = [], 0
    with subprocess.Popen(
        pip_install, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as process:
        for line in process.stdout or ():
            output.append(line)
            wheel = WHEEL.match(line)
            if wheel:
                count += 1
                say(f"  {count:2}. {wheel['name'].lower()} {wheel['version']}, {wheel['size']}")
            elif line.startswith("Installing collected packages"):
                say(f"Unpacking {line.count(',') + 1} packages.")
    if process.returncode == 0:
        return ""
    return "".join(output[-LAST_LINES:]).rstrip() or "pip failed."


def compile_sources() -> None:
    """Compile on every core, where pip would use one. If this fails, Python does it at the first import."""
    import compileall
    from concurrent.futures import ProcessPoolExecutor

    sources = [
        p for folder in (ENVIRONMENT, ROOT / "app") for p in folder.rglob("*.py") if not NEVER_RUN.search(str(p))
    ]
    with suppress(OSError, RuntimeError), ProcessPoolExecutor(min(os.cpu_count() or 1, 8)) as cores:
        list(cores.map(partial(compileall.compile_file, quiet=2), sources, chunksize=50))


def fetch_models() -> None:
    """Download the two small models that every photo needs. If this fails, Rondelle tries again at the first."""
    say("Fetching the two models that cut out photos (5 MB), unless they are here.")
    subprocess.call([PYTHON, "-P", "-m", "rondelle.symbols.photos", "cut-out"], stdout=subprocess.DEVNULL)


def find_older_python() -> list[str]:
    """Return the command for the newest installed Python that Rondelle can use, or an empty list."""
    for minor in range(NEWEST_PYTHON[1], OLDEST_PYTHON[1] - 1, -1):
        for command in ([f"python3.{minor}"], ["py", f"-3.{minor}"]):
            if succeeds([*command, "--version"]):
                return command
    return []


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def succeeds(command: list[str]) -> bool:
    try:
        return subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def main(arguments: list[str]) -> int:
    if sys.version_info[:2] < OLDEST_PYTHON:
        sys.exit("Rondelle needs Python 3.11 to 3.14. Install one of those, and run this with it.")
    if sys.version_info[:2] > NEWEST_PYTHON:
        older = find_older_python()
        if older:
            return subprocess.call([*older, __file__, *arguments])
        # Otherwise this one is tried, since the missing packages may have been made by now.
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
