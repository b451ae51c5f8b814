"""Make the pictures in docs/images/ from the real program."""

import sys
import tempfile
from pathlib import Path

from PIL import Image

import rondelle
from rondelle.base import pdfium
from rondelle.gui import application
from rondelle.gui.window.memory import Memory
from rondelle.gui.window.shell import Window

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support import driving, measuring

IMAGES = Path(__file__).with_name("images")
SIDE, GAP = 380, 16


def save(image: Image.Image, name: str) -> None:
    image.quantize(255, Image.Quantize.FASTOCTREE).save(IMAGES / name, optimize=True)


def cards() -> None:
    deck = rondelle.make_deck(cards=55, paper="card", back="dots", title="Mia is six")
    pdf, row = measuring.pdf_of(deck), Image.new("RGBA", (4 * SIDE + 3 * GAP, SIDE))
    for place, page in enumerate((0, 2, 4, 1)):
        row.paste(pdfium.render(pdf, page, size=(SIDE, SIDE), clear=True), (place * (SIDE + GAP), 0))
    save(row, "cards.png")


def window(folder: Path) -> None:
    with_qt = application.Application([])
    shown = Window(Memory(folder))
    shown.resize(1280, 720)
    shown.show()
    shown.files.take(["set:starter"])
    driving.settle(shown)
    shown.session.set("", order=7, cards=55, paper="a4")
    driving.settle(shown)
    shown.use_units("mm")
    shown.cards.tiles.select_rows([1, 6])
    driving.pause(300)
    driving.finish_painting(shown)
    shown.grab().save(str(folder / "window.png"))
    Image.open(folder / "window.png").convert("RGB").save(IMAGES / "window.png", optimize=True)
    shown.shut_down()
    with_qt.quit()


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    cards()
    with tempfile.TemporaryDirectory() as scratch:
        window(Path(scratch))
