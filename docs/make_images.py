"""Make the pictures in docs/images/ from the real program."""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageOps, ImageQt

import rondelle
from rondelle.base import pdfium
from rondelle.gui import application
from rondelle.gui.window.main_window import Window
from rondelle.gui.window.preferences import Preferences

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support import driver, measuring, pictures

IMAGES = Path(__file__).with_name("images")
SIDE, PHOTO_SIDE, GAP = 380, 300, 16


def save(image: Image.Image, name: str) -> None:
    image.quantize(255, Image.Quantize.FASTOCTREE).save(IMAGES / name, optimize=True)


def cards() -> None:
    deck = rondelle.make_deck(cards=55, paper="card", back="dots", title="Mia is six")
    pdf, row = measuring.pdf_of(deck), Image.new("RGBA", (4 * SIDE + 3 * GAP, SIDE))
    for place, page in enumerate((0, 2, 4, 1)):
        row.paste(pdfium.render(pdf, page, size=(SIDE, SIDE), clear=True), (place * (SIDE + GAP), 0))
    save(row, "cards.png")


def gift() -> None:
    deck = rondelle.make_deck("set:christmas", title="Christmas at the Millers", cut="none")
    looks = {"symbols": "#1b5e3b", "rays": "#a4161a,#f2c14e", "confetti": "#14213d,#fca311"}
    row = Image.new("RGBA", (4 * SIDE + 3 * GAP, SIDE))
    for place, (back, colours) in enumerate(looks.items()):
        pdf = measuring.pdf_of(deck, paper="card", only=1, back=back, back_colours=colours)
        row.paste(pdfium.render(pdf, 1, size=(SIDE, SIDE), clear=True), (place * (SIDE + GAP), 0))
    pdf = measuring.pdf_of(deck, paper="a4", only=1, back="symbols", back_colours=looks["symbols"], extras="box")
    lid = pdfium.render(pdf, 2, size=(1050, 1485), clear=True).crop((0, 260, 1050, 1350))
    row.paste(ImageOps.contain(lid.crop(lid.getbbox()), (SIDE, SIDE), Image.Resampling.LANCZOS), (3 * (SIDE + GAP), 0))
    save(row, "gift.png")


def stickers(folder: Path) -> None:
    names = ("astronaut", "coffee")
    for name in names:
        pictures.real(name).save(folder / f"{name}.jpg", quality=95)
    command = "symbols", str(folder), "--border", "white", "--to", str(folder / "cut")
    subprocess.run([sys.executable, "-m", "rondelle", *command], check=True)
    row = Image.new("RGB", (2 * len(names) * PHOTO_SIDE, PHOTO_SIDE), "#bfe0ee")
    shown = (path for name in names for path in (folder / f"{name}.jpg", folder / "cut" / f"{name}.jpg.png"))
    for place, path in enumerate(shown):
        image = ImageOps.contain(Image.open(path).convert("RGBA"), (PHOTO_SIDE - GAP,) * 2, Image.Resampling.LANCZOS)
        row.paste(
            image, (place * PHOTO_SIDE + (PHOTO_SIDE - image.width) // 2, (PHOTO_SIDE - image.height) // 2), image
        )
    row.save(IMAGES / "stickers.png", optimize=True)


def steps(folder: Path) -> None:
    with_qt = application.Application([])
    shown = Window(Preferences(folder))
    shown.resize(1280, 700)
    shown.show()
    shown.files.take(["set:starter"])
    driver.settle(shown)
    shown.session.change_settings("", order=7, cards=55, paper="a4")
    driver.settle(shown)
    shown.use_units("mm")
    shown.cards.overview.tiles.select_rows([1, 6])
    for step, name in enumerate(("window.png", "step-cards.png", "step-back.png", "step-print.png")):
        shown.workspace.show_step(step)
        if name == "step-back.png":
            shown.session.change_settings("", back="confetti", title="Mia is six", extras=["box", "rules"])
        for _ in range(2):
            driver.pause(300)
            driver.finish_painting(shown)
        screenshot = ImageQt.fromqpixmap(shown.grab()).convert("RGB")
        screenshot.save(IMAGES / name, optimize=True)
    shown.shut_down()
    with_qt.quit()


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    cards()
    gift()
    with tempfile.TemporaryDirectory() as scratch:
        stickers(Path(scratch))
        steps(Path(scratch))
