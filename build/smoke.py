"""Prove a built app, with no Python on its path: smoke.py PROGRAM"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.metadata import distribution
from pathlib import Path

import mock_printer
import pillow_heif
import platformdirs
from PIL import Image

import rondelle

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3" fill="teal"/></svg>'


def main(program: Path, folder: Path) -> None:
    keep = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "TEMP", "TMP", "USERPROFILE", "LOCALAPPDATA")
    environment = {name: os.environ[name] for name in keep if name in os.environ}
    environment |= {"PATH": "", "LANG": "C.UTF-8", "HOME": str(folder), "RONDELLE_CACHE": str(folder / "cache")}
    environment["https_proxy"] = "http://127.0.0.1:9"  # nothing listens there
    if sys.platform == "linux" and "DISPLAY" not in environment:
        environment["QT_QPA_PLATFORM"] = "offscreen"

    def run(*arguments: str) -> dict:
        started = time.perf_counter()
        printed = subprocess.check_output([program, *arguments, "--json"], cwd=folder, env=environment)
        print(f"{time.perf_counter() - started:.1f} s  rondelle {' '.join(arguments)}")
        return json.loads(printed)

    assert run("templates")["papers"]
    assert len(run("make", "--cards", "55", "-o", "starter.pdf")["cards"]) == 55

    pillow_heif.register_heif_opener()
    Image.effect_mandelbrot((900, 900), (-1, 0, -0.5, 0.5), 60).convert("RGB").save(folder / "photo.heic")
    (folder / "drawing.svg").write_text(SVG)
    (folder / "words.txt").write_text("crème\nœuf\n6\nsix\nsept", "utf-8")
    sources = ("photo.heic", "drawing.svg", "words.txt")
    assert [symbol["vector"] for symbol in run("symbols", *sources)["symbols"][:3]] == [False, True, True]
    made = run("make", *sources, "--back", "rays", "--extras", "key", "-o", "a.pdf", "-o", "a.rondelle")
    assert (len(made["cards"]), made["skipped"]) == (7, [])
    run("make", "a.rondelle", "--format", "cut", "-o", "cut")
    assert len(list((folder / "cut").glob("*.dxf"))) == 2

    (folder / "mots.txt").write_text("la pomme\nla gomme\nle chat", "utf-8")
    found = run("symbols", "mots.txt", "--illustrate")["symbols"]
    assert [symbol["library"] for symbol in found] == ["🍎", "eraser", "🐈"]
    made = run("make", "mots.txt", "--language", "fr", "--font", "Lexend", "--extras", "rules,box", "-o", "mots.pdf")
    assert made["warnings"] == []  # there would be one if the font or the translation were missing

    (folder / "modern.svg").write_text(SVG.replace("teal", "var(--a, oklch(50% 0.1 200))"))
    Image.radial_gradient("L").save(folder / "scan.pdf")
    read = run("symbols", "modern.svg", "scan.pdf")
    assert (len(read["symbols"]), read["warnings"]) == (2, [])

    # It has no RONDELLE_MODELS, an empty home and no way out, so these can only be the models inside it.
    shutil.copy(distribution("scikit-image").locate_file("skimage/data/astronaut.png"), folder)
    assert run("symbols", "astronaut.png")["symbols"][0]["cutout"] == "head"
    assert not list(folder.rglob("*.onnx"))

    if (trial := program.with_name("print-trial.exe")).exists():
        # The printer holds Letter, upright.
        for paper, orientation in (("a4", "Portrait"), ("297x210", "Landscape")):
            run(*f"make a.rondelle --paper {paper} --only 1-4 --back none --extras none -o p.rondelle".split())
            (printed := Path(mock_printer.OUTPUT)).unlink(missing_ok=True)
            subprocess.run([trial, "p.rondelle"], cwd=folder, env=environment, check=True)
            job = printed.read_bytes()
            assert b"[595 842]" in job and f"Orientation: {orientation}".encode() in job
            assert job.count(b"%%Page:") == 1 and b"image" in job
            print(f"The mock printer got one page of A4, {orientation.lower()}.")

    # The window has opened, and its workers have read the sources, once it autosaves them.
    os.environ.pop("XDG_DATA_HOME", None)
    os.environ["HOME"] = str(folder)
    autosaves = Path(platformdirs.user_data_dir("rondelle", False), "autosave")
    earlier, deadline = set(autosaves.glob("*.rondelle")), time.monotonic() + 60
    with subprocess.Popen([program, *sources], cwd=folder, env=environment) as window:
        try:
            while not (saved := set(autosaves.glob("*.rondelle")) - earlier):
                assert window.poll() is None and time.monotonic() < deadline, "the window did not open"
                time.sleep(0.2)
        finally:
            window.kill()
    (autosave,) = saved
    assert len(rondelle.load(autosave).cards) == 7
    autosave.unlink()
    print("The window opened and read its sources.")


def check_licences(folder: Path) -> None:
    text = (folder / "LICENCES.txt").read_text("utf-8")
    # Not by U+FFFD: Debian's own notice for util-linux holds one.
    assert not re.search(r"[\0-\x08\x0e-\x1f]", text), "a file that is not text was pasted in"
    assert all(words in text for words in ("GNU LESSER GENERAL PUBLIC LICENSE", "GNU GENERAL PUBLIC LICENSE", "svglib"))
    assert max(path.stat().st_size for path in folder.rglob("libx265*")) < 100_000, "the real x265 is in the app"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="été 1 ", ignore_cleanup_errors=True) as scratch:
        main(program := Path(sys.argv[1]).resolve(), Path(scratch))
    check_licences(program.parents[3 if sys.platform == "darwin" else 0])
