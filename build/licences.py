"""Write the licences of all that the bundle holds: licences.py TARGET PYINSTALLER_WORK_FOLDER"""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

BUILD_TOOLS = {"pip", "setuptools", "altgraph", "macholib", "pefile", "pyinstaller-hooks-contrib", "pywin32-ctypes"}
PREFACE = """\
Rondelle is under the MIT licence. This app also holds the software, fonts and art below.

- The built-in symbols are by OpenMoji (openmoji.org) or drawn for Rondelle, under CC BY-SA 4.0.
- The fonts Nunito, Lexend and Source Sans Pro are under the SIL Open Font License 1.1.
- Photos are cut out by U²-Net-p (Xuebin Qin and others, Apache 2.0) and YuNet (Wei Wu, Hanyang Peng and Shiqi Yu, MIT).
- Qt and PySide6 are used under the LGPL 3, as shared libraries that you may replace.
- pillow-heif's wheels hold x265, under the GPL 2. Whoever passes this app on must keep to that too.
"""
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|ofl", re.IGNORECASE)


def packages() -> Iterator[tuple[str, str]]:
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        if package.name.lower().replace("_", "-") not in BUILD_TOOLS:
            about = package.metadata
            stated = about.get("License-Expression") or about.get("License") or ""
            files = [file for file in package.files or () if LICENCE_FILE.search(str(file)) and ".py" not in file.name]
            texts = [file.read_binary().decode(errors="replace") for file in files]
            yield f"{package.name} {package.version}", "\n\n".join([stated, *texts])


def python() -> Iterator[tuple[str, str]]:
    places = (Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix))
    text = next((path.read_text("utf-8") for path in places if path.exists()), "PSF-2.0")
    yield f"Python {sys.version.split()[0]}", text


def system_libraries(work: Path) -> Iterator[tuple[str, str]]:
    """Those that PyInstaller took from a Debian or Ubuntu machine."""
    if not shutil.which("dpkg"):
        return
    names = set(re.findall(r"'(?:/usr)?/lib/[^']*/([^'/]+\.so[^'/]*)'", next(work.rglob("COLLECT-00.toc")).read_text()))
    owners = subprocess.run(["dpkg", "-S", *(f"*/{name}" for name in names)], capture_output=True, text=True).stdout
    for owner in sorted({line.split(":")[0] for line in owners.splitlines()}):
        notice = Path("/usr/share/doc", owner, "copyright")
        yield owner, notice.read_text("utf-8", "replace") if notice.exists() else "See the Debian package."
    for name in ("GPL-2", "GPL-3", "LGPL-2.1", "LGPL-3", "Apache-2.0"):
        yield f"The text of {name}", Path("/usr/share/common-licenses", name).read_text()


if __name__ == "__main__":
    parts = [*python(), *packages(), *system_libraries(Path(sys.argv[2]))]
    sections = (f"{'=' * 79}\n{name}\n{'=' * 79}\n{text.strip()}\n" for name, text in parts)
    Path(sys.argv[1]).write_text("\n".join([PREFACE, *(name for name, _ in parts), "", *sections]), "utf-8")
