"""Make the pictures in docs/images/ from the real program."""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageOps, ImageQt
from skimage import data

import rondelle
from rondelle.base import pdfium
from rondelle.base.geometry import polyline, rectangle, rounded_rectangle
from rondelle.base.progress import silent
from rondelle.deck import edits
from rondelle.export.drawing import Group, Page, Shape, place_at
from rondelle.export.formats import pdf
from rondelle.export.pages import backs, closed_box
from rondelle.export.pages import cards as card_art
from rondelle.export.pages.leaflet import booklet
from rondelle.export.sheets import box
from rondelle.gui import application
from rondelle.gui.window.main_window import Window
from rondelle.gui.window.preferences import Preferences

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support import driver, pictures

IMAGES = Path(__file__).with_name("images")
PHOTO_SIDE, GAP = 300, 16
TABLE, SHADOW = "#efe6d8", "#d6c9b4"
LOOK_TITLES = {
    "birthday": "Mia is six",
    "christmas": "Christmas at the Millers",
    "wedding": "Léa & Noé",
    "baby": "Hello, Oscar",
    "classroom": "Class 2B",
    "elegant": "Fifty years",
    "space": "Sam’s mission",
    "holiday": "Our summer",
    "wreath": "Zoo crew",
    "scrapbook": "Ben’s animals",
}


def render(deck, items, width: float, height: float, pixels_wide: int) -> Image.Image:
    """Return a drawing of so many mm, by way of a real PDF."""
    painted = pdf.paint_pages_of(deck, [Page(width, height, tuple(items))], silent)
    return pdfium.render(painted, 0, size=(pixels_wide, round(pixels_wide * height / width)), clear=True)


def on_table(outline, items, x: float, y: float, angle: float, scale: float = 1.0) -> Group:
    """Return a card or a page that lies on the table, with a shadow."""
    shadow = place_at(0.7, 0.9, [Shape(outline, SHADOW)])
    return place_at(x, y, [shadow, Group((Shape(outline, "#ffffff"), *items), clip=outline)], scale, angle)


def gift(folder: Path) -> None:
    folder.mkdir()
    samples = {"Eileen": data.astronaut, "coffee": data.coffee, "Chelsea": data.chelsea, "lift-off": data.rocket}
    for name, sample in samples.items():
        Image.fromarray(sample()).save(folder / f"{name}.jpg", quality=95)
    words = {"title": "Eileen’s mission", "dedication": "For Eileen, with love from the whole crew"}
    options = {"look": "space", "back": "Eileen", "extras": "box,leaflet", "theme": "space", "paper": "a4"}
    deck = rondelle.make_deck(folder, per_card=4, rotation=40, thickness=1.5, **words, **options)

    card = deck.settings.card.outline()

    def photos_on(each) -> tuple[bool, int]:
        symbols = [deck.by_id[spot.symbol] for spot in each.spots]
        return any(symbol.name == "Eileen" for symbol in symbols), sum(symbol.origin == "own" for symbol in symbols)

    first, second = (card_art.draw_symbols(deck, each) for each in sorted(deck.kept, key=photos_on)[-2:])
    pages = booklet.draw_pages(deck)
    width, height = pages[0].width, pages[0].height
    spread = [
        *pages[1].items,
        place_at(width, 0, pages[2].items),
        Shape(polyline(width, width + height * 1j), stroke=SHADOW),
    ]
    closed = closed_box.draw(deck, *box.measure_halves(deck), shadow=SHADOW)
    scene = [
        Shape(rounded_rectangle(0, 0, 360, 180, 5), TABLE),
        on_table(rectangle(0, 0, 2 * width, height), spread, 212, 5, 3, 0.98),
        on_table(rectangle(0, 0, width, height), pages[0].items, 146, 14, -6, 0.94),
        place_at(74, 64, closed.items, 1.1),
        on_table(card, [backs.draw_back(deck)], 150, 136, -8, 0.94),
        on_table(card, first, 232, 135, 4, 0.94),
        on_table(card, second, 315, 135, -6, 0.94),
    ]
    render(deck, scene, 360, 180, 1500).save(IMAGES / "gift.png", optimize=True)


def looks() -> None:
    deck = rondelle.make_deck("set:animals", per_card=6, effort="quick")
    card = deck.settings.card.outline()
    items = []
    for index, (look, title) in enumerate(LOOK_TITLES.items()):
        row, column = divmod(index, 5)
        back = backs.draw_back(edits.with_settings(deck, look=look, title=title))
        items.append(place_at(45 + 90 * column, 45 + 90 * row, [Group((back,), clip=card)]))
    render(deck, items, 450, 180, 1500).save(IMAGES / "looks.png", optimize=True)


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
    shown.resize(1280, 720)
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
            shown.session.change_settings("", look="birthday", title="Mia is six", extras=["box", "leaflet"])
        for _ in range(2):
            driver.pause(300)
            driver.finish_painting(shown)
        screenshot = ImageQt.fromqpixmap(shown.grab()).convert("RGB")
        screenshot.save(IMAGES / name, optimize=True)
    shown.shut_down()
    with_qt.quit()


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    looks()
    with tempfile.TemporaryDirectory() as scratch:
        stickers(Path(scratch))
        gift(Path(scratch) / "crew")
        steps(Path(scratch))
