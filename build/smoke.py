"""Test a built or installed app as a user would run it, with no Python and no internet: smoke.py PROGRAM"""

import json
import os
import re
import shlex
import socketserver
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import metadata
from pathlib import Path

import mock_printer
import pillow_heif
import places
import psutil
import pypdfium2
from PIL import Image, ImageOps

import rondelle
from rondelle.base import font_files, resources
from rondelle.symbols.photos import models

PRINT_TRIAL = "print-trial.exe"  # beside the program, under Wine
KEPT_VARIABLES = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "TEMP", "TMP", "USERPROFILE", "LOCALAPPDATA")
WINDOW_SECONDS = 120
MOST_STAND_IN_BYTES = 100_000
ASTRONAUTS_HEAD = (165, 35, 290, 190)  # left, top, right and bottom, in pixels
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3" fill="teal"/></svg>'


class DeadEnd(socketserver.TCPServer):
    """A proxy that counts its callers, and hangs up on each."""

    calls = 0

    def verify_request(self, *_: object) -> bool:
        self.calls += 1
        return False


class Trial:
    """A program, with an empty folder for its work and its home, and no way to download."""

    def __init__(self, program: Path, folder: Path, proxy: DeadEnd) -> None:
        self.program = program
        self.folder = folder
        self.proxy = proxy
        address = f"http://127.0.0.1:{proxy.server_address[1]}"
        self.environment = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        self.environment |= {"PATH": "", "LANG": "C.UTF-8", "http_proxy": address, "https_proxy": address}
        self.environment |= {"HOME": str(folder), "RONDELLE_CACHE": str(folder / "cache")}
        if sys.platform == "linux" and "DISPLAY" not in self.environment:
            self.environment["QT_QPA_PLATFORM"] = "offscreen"

    @property
    def data_folder(self) -> Path:
        """The folder in which the program keeps things between runs. Windows does not let a trial move it."""
        within_home = {"linux": ".local/share/rondelle", "darwin": "Library/Application Support/rondelle"}
        if sys.platform in within_home:
            return self.folder / within_home[sys.platform]
        return resources.data_folder()

    def run(self, arguments: str) -> dict:
        """Run a command, and return the JSON that it prints."""
        started = time.perf_counter()
        command = [self.program, *shlex.split(arguments), "--json"]
        result = subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True)
        assert result.returncode == 0, f"“rondelle {arguments}” failed: {result.stdout + result.stderr!r}"
        print(f"{time.perf_counter() - started:.1f} s  rondelle {arguments}", flush=True)
        return json.loads(result.stdout)

    @contextmanager
    def window(self, *sources: str) -> Iterator[Path]:
        """Keep the window open on these sources, and yield its autosave, which shows that it has read them."""
        program = self.program.with_name("rondelle-app.exe") if sys.platform == "win32" else self.program
        autosaves = self.data_folder / "autosave"
        earlier = set(autosaves.glob("*.rondelle"))
        deadline = time.monotonic() + WINDOW_SECONDS
        window = psutil.Popen([program, *sources], cwd=self.folder, env=self.environment)
        try:
            while set(autosaves.glob("*.rondelle")) <= earlier:
                assert window.poll() is None and time.monotonic() < deadline, "the window did not open"
                time.sleep(0.2)
            (autosave,) = set(autosaves.glob("*.rondelle")) - earlier
            yield autosave
        finally:
            _end_with_workers(window)
        autosave.unlink()


@contextmanager
def trial_of(program: Path) -> Iterator[Trial]:
    """Yield a trial of the program, in a folder with a space and accents in its name."""
    with (
        tempfile.TemporaryDirectory(prefix="été 1 ", ignore_cleanup_errors=True) as scratch,
        DeadEnd(("127.0.0.1", 0), socketserver.BaseRequestHandler) as proxy,
    ):
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield Trial(program, Path(scratch), proxy)
        finally:
            proxy.shutdown()


def test(program: Path) -> None:
    """Raise unless the app does all that it should. Later checks use the files of earlier ones."""
    check_contents(program.resolve().parents[3 if sys.platform == "darwin" else 0])
    with trial_of(program) as trial:
        check_starter_deck(trial)
        check_reading_and_writing(trial)
        check_words(trial)
        check_gift(trial)
        check_rim_credit(trial)
        check_people(trial)
        check_things(trial)
        if program.with_name(PRINT_TRIAL).exists():
            check_printing(trial)
        check_window(trial)
    print(f"The smoke test has passed on {program.name}.", flush=True)


def check_contents(folder: Path) -> None:
    """The app's folder has its licences, its fonts and its models, and not the real x265."""
    licences = (folder / places.LICENCES).read_text("utf-8")
    # Not by U+FFFD: Debian's own notice for util-linux holds one.
    assert not re.search(r"[\0-\x08\x0e-\x1f]", licences), "a file that is not text was pasted in"
    for words in ("GNU LESSER GENERAL PUBLIC LICENSE", "GNU GENERAL PUBLIC LICENSE", "svglib", "2020 Shiqi Yu"):
        assert words in licences, f"the licences lack “{words}”"

    sizes = {path.name: path.stat().st_size for path in folder.rglob("*")}
    fonts = {font.path.name for font in font_files.BUILT_IN}
    assert fonts <= sizes.keys(), f"the app lacks {fonts - sizes.keys()}"
    assert [file for file in models.all_files() if file.name in sizes] == models.files_in_desktop_app()
    x265_bytes = max(size for name, size in sizes.items() if name.startswith("libx265"))
    assert x265_bytes < MOST_STAND_IN_BYTES, "the real x265 is in the app"


def check_starter_deck(trial: Trial) -> None:
    """The templates and the library's pictures are there."""
    assert trial.run("templates")["papers"]
    assert len(trial.run("make --cards 55 -o starter.pdf")["cards"]) == 55


def check_reading_and_writing(trial: Trial) -> None:
    """It reads HEIC, SVG, PDF and words, and writes a PDF, a deck file and a cutter's files."""
    pillow_heif.register_heif_opener()
    Image.effect_mandelbrot((900, 900), (-1, 0, -0.5, 0.5), 60).convert("RGB").save(trial.folder / "photo.heic")
    (trial.folder / "drawing.svg").write_text(SVG)
    (trial.folder / "words.txt").write_text("crème\nœuf\n6\nsix\nsept", "utf-8")
    symbols = trial.run("symbols photo.heic drawing.svg words.txt")["symbols"]
    assert [symbol["vector"] for symbol in symbols[:3]] == [False, True, True]

    made = trial.run("make photo.heic drawing.svg words.txt --back rays --extras key -o a.pdf -o a.rondelle")
    assert (len(made["cards"]), made["skipped"]) == (7, [])
    trial.run("make a.rondelle --format cut -o cut")
    assert len(list(trial.folder.glob("cut/*.dxf"))) == 2

    (trial.folder / "modern.svg").write_text(SVG.replace("teal", "var(--a, oklch(50% 0.1 200))"))
    Image.radial_gradient("L").save(trial.folder / "scan.pdf")
    read = trial.run("symbols modern.svg scan.pdf")
    assert (len(read["symbols"]), read["warnings"]) == (2, [])


def check_words(trial: Trial) -> None:
    """It finds pictures for French words, and prints French rules."""
    (trial.folder / "mots.txt").write_text("la pomme\nla gomme\nle chat", "utf-8")
    symbols = trial.run("symbols mots.txt --illustrate")["symbols"]
    assert [symbol["library"] for symbol in symbols] == ["🍎", "eraser", "🐈"]
    made = trial.run("make mots.txt --language fr --font Lexend --extras rules,box -o mots.pdf")
    assert made["warnings"] == []  # there would be one if the font or the translation were missing


def check_gift(trial: Trial) -> None:
    """A look is drawn, with its title in a font of its own, and so are the leaflet and the box."""
    look = "--look wedding --back look --title 'Zoé & Léo' --dedication Bravo"
    made = trial.run(f"make a.rondelle {look} --extras leaflet,box -o gift.pdf")
    assert made["skipped"] == []
    text = _text_of(trial.folder / "gift.pdf")
    assert "Bravo" in text and "Zoé" in text, text


def check_rim_credit(trial: Trial) -> None:
    """With no other place for it, the credit goes along the rim of one card. fontTools outlines its letters."""
    trial.run("make --per-card 3 --paper card --extras none --back none -o rim.pdf")
    assert "OpenMoji" in _text_of(trial.folder / "rim.pdf")


def check_people(trial: Trial) -> None:
    """The models inside the app cut out two photos of one person, and see that she is one."""
    astronaut = _sample("astronaut.png")
    elsewhere = _sample("rocket.jpg").resize((400, 400))
    elsewhere.paste(ImageOps.mirror(astronaut.crop(ASTRONAUTS_HEAD)), (130, 110))
    astronaut.save(trial.folder / "Eileen.jpg", quality=92)
    elsewhere.save(trial.folder / "pilot.jpg", quality=92)

    read = trial.run("symbols Eileen.jpg pilot.jpg")
    assert read["symbols"][0]["cutout"] == "head", read
    assert "the same person" in " ".join(read["warnings"]), read
    assert trial.proxy.calls == 0, "the app tried to download something"


def check_things(trial: Trial) -> None:
    """Two photos of things send for the large model, which is to be kept among the user's own files."""
    place = trial.data_folder / "models"
    if (place / models.THING_DESCRIBER.file.name).exists():
        print("This user has the large model, so the app is not seen to send for it.")
        return
    _sample("chelsea.png").save(trial.folder / "cat.jpg", quality=92)
    _sample("coffee.png").save(trial.folder / "cup.jpg", quality=92)
    warnings = " ".join(trial.run("symbols cat.jpg cup.jpg")["warnings"])
    assert trial.proxy.calls > 0 and str(place) in warnings, warnings


def check_printing(trial: Trial) -> None:
    """A4 arrives at the mock printer, though it holds Letter, upright."""
    printed = Path(mock_printer.OUTPUT)
    for paper, orientation in (("a4", "Portrait"), ("297x210", "Landscape")):
        trial.run(f"make a.rondelle --paper {paper} --only 1-4 --back none --extras none -o p.rondelle")
        printed.unlink(missing_ok=True)
        command = [trial.program.with_name(PRINT_TRIAL), "p.rondelle"]
        subprocess.run(command, cwd=trial.folder, env=trial.environment, check=True)
        job = printed.read_bytes()
        assert b"[595 842]" in job and f"Orientation: {orientation}".encode() in job
        assert job.count(b"%%Page:") == 1 and b"image" in job
        print(f"The mock printer got one page of A4, {orientation.lower()}.")


def check_window(trial: Trial) -> None:
    """The window opens, and its workers read its sources."""
    with trial.window("photo.heic", "drawing.svg", "words.txt") as autosave:
        assert len(rondelle.load(autosave).cards) == 7
    print("The window opened and read its sources.")


def _sample(name: str) -> Image.Image:
    """Return one of scikit-image's photos."""
    path = metadata.distribution("scikit-image").locate_file(f"skimage/data/{name}")
    return Image.open(str(path)).convert("RGB")


def _text_of(pdf: Path) -> str:
    pages = pypdfium2.PdfDocument(pdf.read_bytes())
    return " ".join(page.get_textpage().get_text_bounded() for page in pages)


def _end_with_workers(window: psutil.Popen) -> None:
    """End the window, and wait until its workers have followed it."""
    with suppress(psutil.NoSuchProcess):
        workers = window.children()
        window.kill()
        psutil.wait_procs([window, *workers], timeout=10)


if __name__ == "__main__":
    test(Path(sys.argv[1]).absolute())
