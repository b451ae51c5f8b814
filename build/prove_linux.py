"""Install the package on this computer, test the installed app, and remove it: prove_linux.py PACKAGE"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import apt_get
import linux_package
import smoke

COMMAND = Path("/usr/bin/rondelle")
DECK_TYPE = "application/x-rondelle"
# What the desktop has learnt from all the packages. A computer without a desktop has neither.
DESKTOP_INDEXES = (Path("/usr/share/mime/globs2"), Path("/usr/share/applications/mimeinfo.cache"))


def prove(package: Path) -> None:
    """Raise unless the package installs, works, and leaves nothing behind."""
    if COMMAND.exists():
        sys.exit("Rondelle is installed here, and the proof would remove it. Remove it first, or use another computer.")
    apt_get.run("install", str(package.absolute()))
    try:
        installed = subprocess.check_output(["dpkg", "--listfiles", "rondelle"], text=True).splitlines()
        _check_desktop()
        smoke.test(COMMAND)
    finally:
        apt_get.run("remove", "rondelle")

    left = [path for path in installed if "rondelle" in path and os.path.lexists(path)]
    assert not left, f"these were left behind: {left}"
    assert not any(_knows_decks())
    print(f"{package.name} installed, passed the smoke test, and left nothing behind.")


def _check_desktop() -> None:
    """The menu entry is sound, and the desktop opens decks with it."""
    for name in linux_package.SHARED_FILES:
        assert Path("/usr/share", name).is_file(), f"{name} was not installed"
    if shutil.which("desktop-file-validate"):
        subprocess.run(["desktop-file-validate", "/usr/share/applications/rondelle.desktop"], check=True)
    assert all(_knows_decks())


def _knows_decks() -> list[bool]:
    """Return, for each of the desktop's indexes, whether it names the type of a deck file."""
    return [DECK_TYPE in index.read_text("utf-8") for index in DESKTOP_INDEXES if index.exists()]


if __name__ == "__main__":
    prove(Path(sys.argv[1]))
