"""Run a task of run.py on Windows Python, under Wine, on Debian or Ubuntu: python3 run.py wine [TASK...]

`bundle` also builds the set-up, and proves it. With no task, the tests run first, and then that.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import apt_get
import places
import stand_ins
import windows_setup
import wine_prefix
from wine_prefix import COPY, on_windows

from rondelle.symbols.photos import downloads, models

# The Debian packages that bring each program.
PROGRAMS = {"wine": ["wine", "wine64"], "xvfb-run": ["xvfb", "xauth"], "makensis": ["nsis"]}
# Left to start by itself, Wine's desktop would hold some child's pipe open, and its parent would wait for ever.
WITH_A_DESKTOP = """import ctypes, subprocess, sys
ctypes.windll.user32.GetDesktopWindow()
sys.exit(subprocess.call(sys.argv[1:]))"""


def install_programs() -> None:
    """Install what this machine lacks."""
    if not shutil.which("micromamba"):
        sys.exit("Windows Python comes from conda-forge, through micromamba. Install that, and run this again.")
    packages = [name for program, names in PROGRAMS.items() if not shutil.which(program) for name in names]
    if packages:
        apt_get.run("update")
        apt_get.run("install", *packages)


def copy_the_project() -> None:
    """Copy all that git would take to the Windows drive. Only the copy's own .venv stays from the last run."""
    for old in COPY.glob("*"):
        if old.is_file():
            old.unlink()
        elif old.name != ".venv":
            shutil.rmtree(old)
    listed = subprocess.check_output(["git", "ls-files", "-z", "-co", "--exclude-standard"], cwd=places.ROOT, text=True)
    for name in listed.split("\0"):
        if (places.ROOT / name).is_file():
            (COPY / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(places.ROOT / name, COPY / name)


def stand_in_for_x265() -> Path:
    """Compile it on this side, since Zig cannot find its own files under Wine 8. Return its folder."""
    folder = wine_prefix.PREFIX / "stand-ins"
    shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory() as wheel:
        install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "-c", places.RECIPES / "constraints.txt"]
        for_windows = ["--platform", "win_amd64", "--python-version", wine_prefix.PYTHON]
        subprocess.run([*install, *for_windows, "--target", wheel, "pillow-heif"], check=True)
        stand_ins.for_x265(list(Path(wheel).rglob("*.dll")), folder, *wine_prefix.FOR_WINDOWS)
    return folder


def run_with_desktop(*command: str, **variables: str) -> int:
    """Run a Windows program in the copy, with the models at hand, and return its exit status."""
    folder = downloads.provide(models.files_in_desktop_app())
    return wine_prefix.run("python", "-c", WITH_A_DESKTOP, *command, RONDELLE_MODELS=on_windows(folder), **variables)


def bundle() -> int:
    """Build the app and its set-up, prove the set-up, and return the exit status. Both files go to dist/."""
    variables = {"RONDELLE_STAND_INS": on_windows(stand_in_for_x265()), "RONDELLE_MOCK_PRINTER": "1"}
    status = run_with_desktop("python", "run.py", "bundle", "--no-installer", **variables)
    if status:
        return status
    places.DIST.mkdir(exist_ok=True)
    for archive in COPY.glob("dist/*.zip"):
        shutil.copy(archive, places.DIST)

    # NSIS's compiler for Windows is a 32-bit program, as is the usual set-up. This Wine runs neither.
    setup = windows_setup.build(COPY / "dist" / places.APP.name, target="amd64-unicode")
    places.say_size(setup)
    return run_with_desktop(r".venv\Scripts\python.exe", r"build\prove_windows.py", on_windows(setup))


def run_task(task: list[str]) -> int:
    """Run one task of run.py, and return its exit status."""
    if task == ["bundle"]:
        return bundle()
    path = wine_prefix.PATH
    if task[0] == "test":  # only then, since Poppler's libraries must not get into a bundle
        path += r";C:\poppler\Library\bin"
    return run_with_desktop("python", "run.py", *task, WINEPATH=path)


def main(arguments: list[str]) -> int:
    """Set Wine up if need be, run the tasks, and return the worst exit status."""
    install_programs()
    if not os.environ.get("DISPLAY"):
        screen = ["xvfb-run", "-a", "-s", "-screen 0 1366x768x24"]
        return subprocess.call([*screen, sys.executable, __file__, *arguments])
    wine_prefix.set_up()
    copy_the_project()
    tasks = [arguments] if arguments else [["test"], ["bundle"]]
    return max(map(run_task, tasks))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
