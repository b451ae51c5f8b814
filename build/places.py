"""Where the build finds its recipes, and where it puts what it makes."""

import sys
from pathlib import Path

from rondelle.base.version import VERSION

RECIPES = Path(__file__).resolve().parent
ROOT = RECIPES.parent
DIST = ROOT / "dist"
APP = DIST / "Rondelle"  # the folder that the archives and the installers hold
ICON = ROOT / "assets/icon.svg"
LICENCES = "LICENCES.txt"  # in the app's folder


def program_in(folder: Path) -> Path:
    """Return the command-line program in a copy of the app's folder."""
    names = {"darwin": "Rondelle.app/Contents/MacOS/rondelle", "win32": "rondelle.exe"}
    return folder / names.get(sys.platform, "rondelle")


def release_file(system: str, machine: str, ending: str) -> Path:
    """Return the path of a file that is attached to a release."""
    return DIST / f"Rondelle-{VERSION}-{system}-{machine}{ending}"


def size_of(path: Path) -> int:
    """Return the bytes in a file, or in all the files of a folder."""
    if path.is_file():
        return path.stat().st_size
    return sum(each.lstat().st_size for each in path.rglob("*") if not each.is_dir())


def say_size(path: Path) -> None:
    """Print the name of a file or a folder, with its size."""
    print(f"{path.name}: {size_of(path) / 1e6:.0f} MB", flush=True)
