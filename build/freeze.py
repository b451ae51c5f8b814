"""Make the app's folder: Rondelle, a Python and the libraries, frozen by PyInstaller, with models and licences."""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from importlib import metadata
from pathlib import Path

import icons
import places
import stand_ins

from rondelle.symbols.photos import downloads, models


def freeze() -> None:
    """Make the app's folder afresh."""
    shutil.rmtree(places.APP, ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        icons.write(work / "rondelle.ico")
        icons.write(work / "rondelle.icns")
        _copy_models(work / "models")
        _write_stand_ins(work / "stand-ins")
        python = _install_cleanly(work)
        _run_pyinstaller(python, work)
        subprocess.run([python, places.RECIPES / "licences.py", work / "build"], check=True)


def _copy_models(target: Path) -> None:
    """Copy the models that the app holds into a new folder. Download those that are not at hand."""
    files = models.files_in_desktop_app()
    source = downloads.provide(files)
    target.mkdir()
    for file in files:
        shutil.copyfile(source / file.name, target / file.name)


def _write_stand_ins(target: Path) -> None:
    """Put the library that stands in for x265 in a new folder."""
    compiled_already = os.environ.get("RONDELLE_STAND_INS")  # by wine.py
    if compiled_already:
        shutil.copytree(compiled_already, target)
        return
    pillow_heif = [Path(str(file.locate())) for file in metadata.files("pillow-heif") or ()]
    stand_ins.for_x265(pillow_heif, target, *stand_ins.flags_for_this_system())


def _install_cleanly(work: Path) -> Path:
    """Return a new Python that has Rondelle from its wheel, and nothing that only developers need."""
    venv.create(work / "venv", with_pip=True)
    python = work / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    # The versions of this environment: the pinned ones, unless this system is too old for those.
    pins = work / "pins.txt"
    pins.write_text("\n".join(f"{package.name}=={package.version}" for package in metadata.distributions()))
    install = [python, "-m", "pip", "install", "--quiet", "--only-binary=:all:", "--no-compile", "-c", pins]
    subprocess.run([*install, places.ROOT, "pyinstaller", "spdx"], check=True)
    return python


def _run_pyinstaller(python: Path, work: Path) -> None:
    """Follow rondelle.spec, and move its result to the app's folder."""
    folders = ["--workpath", work / "build", "--distpath", work / "dist"]
    command = [python, "-m", "PyInstaller", "--log-level=WARN", *folders, places.RECIPES / "rondelle.spec"]
    subprocess.run(command, check=True, cwd=work, env=os.environ | {"RONDELLE_BUNDLE_WORK": str(work)})
    if sys.platform == "darwin":
        places.APP.mkdir(parents=True)
        shutil.move(work / "dist/Rondelle.app", places.APP)
    else:
        places.DIST.mkdir(exist_ok=True)
        shutil.move(work / "dist/Rondelle", places.APP)
