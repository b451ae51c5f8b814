"""Build the desktop app for this platform in dist/, smoke-test it, and pack it. Run: python3 run.py bundle"""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
import venv
from importlib import metadata
from pathlib import Path

import resvg_py
import stand_ins
from PIL import Image

from rondelle.base.version import VERSION
from rondelle.symbols.photos import downloads, models

RECIPES = Path(__file__).resolve().parent
ROOT = RECIPES.parent
DIST = ROOT / "dist"


def write_icons(work: Path) -> None:
    (png := work / "rondelle.png").write_bytes(
        resvg_py.svg_to_bytes(svg_path=str(ROOT / "assets/icon.svg"), width=1024)
    )
    for ending in (".ico", ".icns"):
        Image.open(png).save(png.with_suffix(ending))


def copy_models(target: Path) -> None:
    source = downloads.provide(models.files_to_cut_out())
    target.mkdir()
    for file in models.files_to_cut_out():
        shutil.copyfile(source / file.name, target / file.name)


def write_x265(target: Path) -> None:
    if ready := os.environ.get("RONDELLE_STAND_INS"):  # from wine.py
        shutil.copytree(ready, target)
    else:
        stand_ins.for_x265([Path(str(file.locate())) for file in metadata.files("pillow-heif") or ()], target)


def clean_python(work: Path) -> Path:
    """With Rondelle installed from its wheel, and nothing that only developers need."""
    venv.create(work / "venv", with_pip=True)
    python = work / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    # The versions of this environment: the pinned ones, unless this system is too old for those.
    (pins := work / "pins.txt").write_text("\n".join(f"{p.name}=={p.version}" for p in metadata.distributions()))
    install = ["install", "--quiet", "--only-binary=:all:", "--no-compile", "-c", pins]
    subprocess.run([python, "-m", "pip", *install, ROOT, "pyinstaller", "spdx"], check=True)
    return python


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        write_icons(work)
        copy_models(work / "models")
        write_x265(work / "stand-ins")
        python = clean_python(work)
        places = ["--workpath", work / "build", "--distpath", DIST]
        command = [python, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *places, RECIPES / "rondelle.spec"]
        subprocess.run(command, check=True, cwd=work, env=os.environ | {"RONDELLE_BUNDLE_WORK": scratch})

        folder = DIST / "Rondelle"
        if sys.platform == "darwin":
            shutil.rmtree(folder)
            folder.mkdir()
            shutil.move(DIST / "Rondelle.app", folder)
        subprocess.run([python, RECIPES / "licences.py", folder / "LICENCES.txt", work / "build"], check=True)
    if sys.platform == "linux":
        shutil.copy(ROOT / "assets/icon.svg", folder / "rondelle.svg")
        shutil.copy(RECIPES / "add-to-menu.sh", folder)
    elif sys.platform == "win32":
        shutil.copy(RECIPES / "open-decks-with-rondelle.cmd", folder)

    program = folder / ("Rondelle.app/Contents/MacOS/rondelle" if sys.platform == "darwin" else "rondelle")
    subprocess.run([sys.executable, RECIPES / "smoke.py", program], check=True)
    (folder / "print-trial.exe").unlink(missing_ok=True)
    name = DIST / f"Rondelle-{VERSION}-{platform.system()}-{platform.machine()}"
    packed = Path(shutil.make_archive(str(name), "zip" if os.name == "nt" else "gztar", DIST, folder.name))
    unpacked = sum(path.lstat().st_size for path in folder.rglob("*"))
    print(f"{packed.name}: {packed.stat().st_size // 10**6} MB, {unpacked // 10**6} MB unpacked")


if __name__ == "__main__":
    main()
