"""Pixel art stays whole and crisp, and nothing else is taken for it."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

import rondelle
from rondelle.base import pdfium
from rondelle.symbols.pictures import images, pixel_art
from rondelle.symbols.pictures.decode import raster
from rondelle.symbols.pictures.raster_pipeline import outline_raster
from rondelle.symbols.treatment import Treatment
from support import pictures
from support.art_cases import PIXEL_ART, recipe
from support.sketch import CLEAR, Sketch


def sprite(background=CLEAR, colour="red", corners=5):
    image = Image.new("RGBA", (24, 24), background)
    pen = ImageDraw.Draw(image)
    pen.regular_polygon((12, 12, 10), corners, 10, colour, "black")
    pen.point([(9, 10), (14, 10)], "white")
    return image


def tile():
    """Return a framed tile in which every cell has a shade of its own."""
    cells = np.full((8, 8, 3), (60, 60, 160))
    cells[1:-1, 1:-1] = (220, 130, 50)
    return Image.fromarray((cells + np.random.default_rng(0).integers(-30, 30, (8, 8, 1))).astype(np.uint8))


def saved(image, zoom=1, kind="PNG"):
    enlarged = image.resize((round(zoom * image.width), round(zoom * image.height)), Image.Resampling.NEAREST)
    if kind == "JPEG":
        enlarged = images.on_white(enlarged)
    return raster.decode(pictures.encoded(enlarged, kind, quality=85))


def cells_of(image, size):
    return np.asarray(image.convert("RGBA").convert("RGBa").resize(size, Image.Resampling.NEAREST), int)


@pytest.mark.parametrize(("zoom", "kind"), [(1, "PNG"), (2, "PNG"), (3.3, "PNG"), (120, "PNG"), (17.5, "JPEG")])
@pytest.mark.parametrize("draw", [sprite, tile])
def test_the_cells_come_back_as_squares(draw, zoom, kind):
    original = images.on_white(draw()) if kind == "JPEG" or zoom > 100 else draw()
    crisp = pixel_art.redraw(saved(original, zoom, kind))
    assert crisp.width > 900
    assert crisp.width % original.width == 0
    assert abs(cells_of(crisp, original.size) - cells_of(original, original.size)).max() < 16


@pytest.mark.parametrize("zoom", [1, 20])
def test_a_tile_stays_whole(zoom):
    outline = outline_raster(saved(tile(), zoom), recipe())
    assert (outline.guess, outline.cutout) == PIXEL_ART
    assert outline.image.mode == "RGB"


def test_a_plain_frame_is_part_of_its_tile():
    framed = Image.new("RGB", (10, 10), "#40a040")
    framed.paste(tile(), (1, 1))
    assert outline_raster(saved(framed, 20), recipe()).cutout == "none"


@pytest.mark.parametrize("background", ["white", "magenta"])
def test_a_sprite_loses_the_colour_around_it_and_keeps_its_white_eyes(background):
    outline = outline_raster(saved(sprite(background), 8), recipe())
    assert outline.cutout == "background"
    assert (cells_of(outline.image, (24, 24)) == cells_of(sprite(), (24, 24))).all()


@pytest.mark.parametrize(
    "treatment", [Treatment(turn=30), Treatment(border="#0000ff"), Treatment("none"), Treatment("circle")]
)
def test_it_is_large_whatever_is_done_to_it(treatment):
    assert outline_raster(saved(sprite()), recipe(treatment)).image.width > 500


NOT_PIXEL_ART = {
    "smooth icon": lambda: saved(Sketch(CLEAR).fruit().scaled(0.13).image),
    "smooth icon on white": lambda: saved(Sketch().fruit().scaled(0.2).image),
    "smooth shape as WebP": lambda: saved(
        Sketch(CLEAR).keep("circle", (120, 100), 80, "teal").scaled(0.9).image, kind="WEBP"
    ),
    "tiny photo": lambda: saved(pictures.real("chelsea").resize((32, 24))),
    "tiny photo with a palette": lambda: saved(pictures.real("chelsea").resize((16, 16)).quantize(32)),
    "tiny photo, enlarged": lambda: saved(pictures.real("coffee").resize((60, 40)), 8),
    "boxes as JPEG": lambda: saved(Sketch().keep("rectangle", (40, 80, 199, 159), "navy").fruit().image, kind="JPEG"),
}


@pytest.mark.parametrize("name", NOT_PIXEL_ART)
def test_other_pictures_are_left_alone(name):
    assert pixel_art.redraw(NOT_PIXEL_ART[name]()) is None


def test_sprites_print_sharply_and_only_a_smooth_icon_is_called_blurred(tmp_path):
    (folder := tmp_path / "art").mkdir()
    for number, colour in enumerate(["red", "lime", "blue", "yellow", "magenta", "cyan"]):
        sprite(colour=colour, corners=3 + number % 3).save(folder / f"{colour}.png")
    Sketch(CLEAR).fruit().scaled(0.13).image.save(folder / "icon.png")
    deck = rondelle.make_deck(folder, effort="quick")
    (blurred,) = [warning for warning in deck.warnings if "blurred" in warning]
    assert "blurred: icon." in blurred

    rondelle.export_pdf(deck, tmp_path / "deck.pdf")
    red, green, blue = np.asarray(pdfium.render((tmp_path / "deck.pdf").read_bytes(), dpi=150).convert("RGB")).T
    is_blue = (red < 8) & (green < 8) & (blue > 40)
    assert (blue[is_blue] > 240).mean() > 0.9  # a smoothed sprite would fade into its black outline
