"""Make the app's folder into a set-up program for Windows, with NSIS. That runs on Linux too, as wine.py needs."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import icons
import places
from PIL import Image

from rondelle.base.version import VERSION

FILE_LIST = "installed-files.txt"  # in the installed folder: what an upgrade or the uninstaller may remove
FILE_LIST_ENCODING = "utf-16-le"
# In pixels:
PANEL_SIZE = (164, 314)  # beside the first and the last page
PANEL_ICON_SIDE = 128
PANEL_ICON_TOP = 20


def check_tools() -> None:
    """Stop if the program that builds the set-up is missing."""
    if not _makensis():
        sys.exit("The set-up is built with NSIS 3 (https://nsis.sourceforge.io). Install that, or add --no-installer.")


def add_files(app: Path) -> None:
    """Add the script with which those who unpack the archive can open decks by a double click."""
    shutil.copy(places.RECIPES / "windows/open-decks-with-rondelle.cmd", app)


def build(app: Path, target: str = "x86-unicode") -> Path:
    """Build the set-up from the app's folder, and return it. The target is NSIS's name for a kind of program."""
    setup = places.release_file("Windows", "AMD64", "-setup.exe")
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        icons.write(work / "rondelle.ico")
        _draw_panel().save(work / "panel.bmp")
        lines = [f"{name}\r\n" for name in list_files(app)]
        (work / FILE_LIST).write_bytes("".join(lines).encode(FILE_LIST_ENCODING))
        values = {
            "APP": app,
            "WORK": work,
            "SETUP": setup,
            "TARGET": target,
            "VERSION": VERSION,
            "FILE_LIST": FILE_LIST,
            "KIBIBYTES": places.size_of(app) // 1024,
        }
        definitions = [f"-D{name}={value}" for name, value in values.items()]
        script = places.RECIPES / "windows/setup.nsi"
        subprocess.run([_makensis(), "-V2", "-WX", "-INPUTCHARSET", "UTF8", *definitions, script], check=True)
    return setup


def list_files(app: Path) -> list[str]:
    """Return the names of the app's files and folders as Windows writes them, each folder after what it holds."""
    paths = sorted(app.rglob("*"), reverse=True)
    return ["\\".join(path.relative_to(app).parts) for path in paths]


def _makensis() -> str | None:
    """Return NSIS's compiler. Its own installer does not put it on the PATH."""
    usual_folder = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    return shutil.which("makensis") or shutil.which("makensis", path=usual_folder)


def _draw_panel() -> Image.Image:
    """Return the icon on the pages' own white, so that the panel need not be stretched to fit them."""
    panel = Image.new("RGB", PANEL_SIZE, "white")
    icon = icons.draw(PANEL_ICON_SIDE)
    left = (panel.width - icon.width) // 2
    panel.paste(icon, (left, PANEL_ICON_TOP), mask=icon)
    return panel
