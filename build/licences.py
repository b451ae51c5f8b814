"""Write the licences of all that the bundle holds: licences.py TARGET PYINSTALLER_WORK_FOLDER"""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from rondelle.symbols.photos import models

BUILD_TOOLS = {
    "pip",
    "spdx",
    "setuptools",
    "altgraph",
    "macholib",
    "pefile",
    "pyinstaller-hooks-contrib",
    "pywin32-ctypes",
}
PREFACE = """\
Rondelle is under the MIT licence. This app also holds the software, fonts and art below.

- The built-in symbols are by OpenMoji (openmoji.org) or drawn for Rondelle, under CC BY-SA 4.0.
- The fonts (Source Sans Pro, and each package whose name starts with fontpkg-) are under the SIL Open Font License 1.1.
- Photos are cut out by {models}.
- They are compared by models that are not in this app, but downloaded when first needed: {others}.
- These are used unchanged under the LGPL 3. You may replace them: the shared libraries where they lie, and the two
  Python packages by building the app again from Rondelle's source, with “python3 run.py bundle”. Their source:
    Qt and PySide6 {pyside6_essentials}: https://download.qt.io/official_releases/ (under qt/ and QtForPython/)
    CairoSVG {cairosvg}: https://github.com/Kozea/CairoSVG
    svglib {svglib}: https://github.com/deeplook/svglib
    libheif and libde265: at the addresses under pillow_heif, below
- certifi, pikepdf and tqdm are used unchanged under the MPL 2.0. Their source:
    https://github.com/certifi/python-certifi, https://github.com/pikepdf/pikepdf and https://github.com/tqdm/tqdm
- pillow_heif's notice names x265, an encoder under the GPL. This app does not hold it: the file of that name is a
  few empty functions, which let libheif load.
"""
IN_FULL = ("LGPL-3.0", "LGPL-2.1", "GPL-3.0", "GPL-2.0", "MPL-2.0", "Apache-2.0", "CC-BY-SA-4.0")
NOT_TEXT = (".py", ".pyc", ".pyi", ".gz", ".zst")
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|ofl", re.IGNORECASE)


def as_text(content: bytes) -> str:
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")


def packages() -> Iterator[tuple[str, str]]:
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        if package.name.lower().replace("_", "-") not in BUILD_TOOLS:
            about = package.metadata
            stated = about.get("License-Expression") or about.get("License") or ""
            files = [file for file in package.files or () if LICENCE_FILE.search(str(file))]
            texts = dict.fromkeys(as_text(file.read_binary()) for file in files if file.suffix not in NOT_TEXT)
            yield f"{package.name} {package.version}", "\n\n".join([stated, *texts])


def python() -> Iterator[tuple[str, str]]:
    places = (
        path for folder in (sysconfig.get_path("stdlib"), sys.base_prefix) for path in Path(folder).glob("LICENSE*.txt")
    )
    text = next((path.read_text("utf-8") for path in places), "PSF-2.0")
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


def full_texts() -> Iterator[tuple[str, str]]:
    for name in IN_FULL:
        path = metadata.distribution("spdx").locate_file(f"spdx/data/{name}.txt")
        yield f"The text of {name}", path.read_text("utf-8")


if __name__ == "__main__":
    parts = [*python(), *packages(), *system_libraries(Path(sys.argv[2])), *full_texts()]
    versions = {name: metadata.version(name) for name in ("pyside6_essentials", "cairosvg", "svglib")}
    held = [file.credit for file in models.files_to_cut_out()]
    others = [file.credit for file in models.all_files() if file.credit not in held]
    preface = PREFACE.format(models=" and ".join(held), others="; ".join(others), **versions)
    sections = (f"{'=' * 79}\n{name}\n{'=' * 79}\n{text.strip()}\n" for name, text in parts)
    Path(sys.argv[1]).write_text("\n".join([preface, *(name for name, _ in parts), "", *sections]), "utf-8")
