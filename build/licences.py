"""Write the licences of all that the app's folder holds: licences.py PYINSTALLER_WORK_FOLDER

It runs on the Python that was frozen, whose packages are the app's. It stops if a font or a model has no notice.
"""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import places

from rondelle.symbols.photos import models

NOTICES = places.RECIPES / "notices"  # those that no wheel brings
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
Rondelle is under the MIT licence. This app also holds the software, fonts, models and art below.

- The built-in symbols are by OpenMoji (openmoji.org) or drawn for Rondelle, under CC BY-SA 4.0.
- The fonts (Source Sans Pro, and each package whose name starts with fontpkg-) are under the SIL Open Font License 1.1.
- These models cut out and compare photos:
    {held}
- This one is not in the app, but is downloaded when it is asked for:
    {fetched}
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
IN_FULL = ("LGPL-3.0", "LGPL-2.1", "GPL-3.0", "GPL-2.0", "MPL-2.0", "Apache-2.0", "CC-BY-SA-4.0", "CC0-1.0")
NOT_TEXT = (".py", ".pyc", ".pyi", ".gz", ".zst")
FONT_ENDINGS = (".ttf", ".otf", ".ttc", ".pfb", ".woff", ".woff2")
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|ofl", re.IGNORECASE)
COPYRIGHT_LINE = re.compile(r"Copyright\W+(c\W+)?\d{4}")
RULE = "=" * 79


class Section(NamedTuple):
    """What the file says of one thing."""

    title: str
    text: str


def licence_of(package: metadata.Distribution) -> str:
    """Return the licence that a package states, and the text of each licence file in it."""
    stated = package.metadata.get("License-Expression") or package.metadata.get("License") or ""
    files = [file for file in package.files or () if LICENCE_FILE.search(str(file)) and file.suffix not in NOT_TEXT]
    texts = dict.fromkeys(_as_text(file.read_binary()) for file in files)  # a wheel may have one text twice
    return "\n\n".join([stated, *texts])


def notice(name: str) -> str:
    """Return the notice that is kept under this name. Stop if there is none."""
    path = NOTICES / f"{name}.txt"
    if not path.is_file():
        sys.exit(f"{name} has no notice. Put its copyright notice and its licence in {path}.")
    return path.read_text("utf-8")


def check_fonts(files: Iterable[Path]) -> None:
    """Stop unless each font among these files comes from a package that has its copyright notice and licence."""
    owners = {file.name: package for package in _held_packages() for file in package.files or ()}
    for font in files:
        if font.suffix.lower() not in FONT_ENDINGS:
            continue
        licence = licence_of(owners[font.name]) if font.name in owners else ""
        if not (COPYRIGHT_LINE.search(licence) and "SIL Open Font License" in licence):
            sys.exit(f"The font {font.name} has no notice. Take it from a package that has one, or leave it out.")


def model_sections() -> Iterator[Section]:
    """Yield the notice of every model, be it in the app or fetched later."""
    for file in models.all_files():
        yield Section(f"The model {file.name}", notice(file.name))


def library_sections(files: Iterable[Path]) -> Iterator[Section]:
    """Yield the notices of those libraries among these files whose wheels do not bring one."""
    yield Section("dlib", notice("dlib"))
    names = {file.name for file in files}
    for name in sorted(names):
        icu = re.fullmatch(r"libicuuc\.so\.(\d+)", name)  # Qt brings it on Linux
        if icu:
            yield Section(f"ICU {icu[1]}", notice(f"ICU-{icu[1]}"))
    if "msvcp140.dll" in names:
        yield Section("The Visual C++ runtime", notice("Visual-C++"))


def _as_text(content: bytes) -> str:
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")


def _held_packages() -> list[metadata.Distribution]:
    """Return the packages that are in the app, in the order of their names."""
    packages = sorted(metadata.distributions(), key=lambda package: package.name.lower())
    return [package for package in packages if package.name.lower().replace("_", "-") not in BUILD_TOOLS]


def _python_section() -> Section:
    title = f"Python {sys.version.split()[0]}"
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE*.txt"):
            return Section(title, path.read_text("utf-8"))
    return Section(title, "PSF-2.0")


def _system_sections(work: Path) -> Iterator[Section]:
    """Yield the notices of the libraries that PyInstaller took from a Debian or Ubuntu machine."""
    if not shutil.which("dpkg"):
        return
    collected = next(work.rglob("COLLECT-00.toc")).read_text()
    libraries = set(re.findall(r"'(?:/usr)?/lib/[^']*/([^'/]+\.so[^'/]*)'", collected))
    search = subprocess.run(["dpkg", "-S", *(f"*/{name}" for name in libraries)], capture_output=True, text=True)
    owners = {line.split(":")[0] for line in search.stdout.splitlines()}
    for owner in sorted(owners):
        path = Path("/usr/share/doc", owner, "copyright")
        yield Section(owner, path.read_text("utf-8", "replace") if path.exists() else "See the Debian package.")


def _full_texts() -> Iterator[Section]:
    """Yield the licences that other sections only name."""
    for name in IN_FULL:
        path = metadata.distribution("spdx").locate_file(f"spdx/data/{name}.txt")
        yield Section(f"The text of {name}", path.read_text("utf-8"))


def _preface() -> str:
    held = [file.credit for file in models.files_in_desktop_app()]
    fetched = [file.credit for file in models.all_files() if file.credit not in held]
    versions = {name: metadata.version(name) for name in ("pyside6_essentials", "cairosvg", "svglib")}
    return PREFACE.format(held="\n    ".join(held), fetched="\n    ".join(fetched), **versions)


def main(work: Path) -> None:
    """Write the file: a preface, a list of its sections, and those."""
    files = list(places.APP.rglob("*"))
    check_fonts(files)
    sections = [
        _python_section(),
        *model_sections(),
        *library_sections(files),
        *(Section(f"{package.name} {package.version}", licence_of(package)) for package in _held_packages()),
        *_system_sections(work),
        *_full_texts(),
    ]
    titles = [section.title for section in sections]
    bodies = [f"{RULE}\n{section.title}\n{RULE}\n{section.text.strip()}\n" for section in sections]
    (places.APP / places.LICENCES).write_text("\n".join([_preface(), *titles, "", *bodies]), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
