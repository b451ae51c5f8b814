"""A photographed drawing is cut out whole and in one piece, on white paper."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from rondelle.base import masks
from rondelle.symbols import importer
from rondelle.symbols.pictures.page_split import split_page
from rondelle.symbols.pictures.raster_pipeline import outline_raster
from rondelle.symbols.treatment import Stroke, Treatment
from support import pictures
from support.art_cases import DRAWING, doubted, recipe
from support.sketch import Sketch, chequerboard, in_place

SIZE = (480, 600)
MIDDLE = (240, 300)
PEN = "#283282"
SHEET = [(75, 70), (425, 95), (405, 535), (50, 505)]
LAMP = (1, 0.85, 0.62)


def page(colour="white"):
    return Sketch(colour, SIZE)


def figure(on, pen=PEN, width=4, fill=None):
    """Add a round body with two legs."""
    on.keep("circle", MIDDLE, 100, fill, pen, width)
    for leg in [(170, 470), (205, 392)], [(310, 470), (275, 392)]:
        on.keep("line", leg, pen, width)
    return on.filled()


def on_a_table(table):
    return figure(Sketch(table, SIZE).drop("polygon", SHEET, "white"))


def ruled(squared=False):
    sketch = page()
    for position in range(10, 600, 24):
        sketch.drop("line", (0, position, 480, position), "#c0d4ec")
        if squared:
            sketch.drop("line", (position, 0, position, 600), "#c0d4ec")
    return sketch


def cropped_close(sketch):
    box = sketch.mask.getbbox()
    sketch.image, sketch.mask = sketch.image.crop(box), sketch.mask.crop(box)
    return sketch


def shot(sketch, softness=None, tint=(1, 0.96, 0.92)):
    """Photograph the sketch in dim light, with the phone's shadow across it if that is given a softness."""
    light = Image.new("L", sketch.image.size, 190)
    if softness:
        ImageDraw.Draw(light).rounded_rectangle((-60, 310, 260, 700), 40, 125)
        light = light.filter(ImageFilter.GaussianBlur(softness))
    lit = np.asarray(sketch.image.convert("RGB")) * (np.asarray(light)[..., None] / 255) * tint
    sketch.image = Image.fromarray(lit.astype(np.uint8)).filter(ImageFilter.GaussianBlur(0.6))
    return sketch.noisy(2.5).jpeg(90)


def cut(sketch, cutout="auto"):
    return outline_raster(sketch.decoded(), recipe(Treatment(cutout)))


def colour_at(sketch, point):
    return in_place(cut(sketch), sketch.image.size).getpixel(point)


def count_pieces(outline):
    return masks.label(np.asarray(outline.image)[..., 3] > 127)[1]


SCENES = {
    "cropped close": lambda: shot(cropped_close(figure(page()))),
    "coloured to all four edges": lambda: shot(cropped_close(page().keep("circle", MIDDLE, 200, "orange", PEN, 4))),
    "soft shadow": lambda: shot(figure(page()), softness=25),
    "hard shadow": lambda: shot(figure(page()), softness=4),
    "shadow in the sun": lambda: shot(figure(page()), softness=1),
    "lamplight": lambda: shot(figure(page()), tint=LAMP),
    "faint pencil": lambda: shot(figure(page(), "#d8d8d8", 2)),
    "coloured in": lambda: shot(figure(page(), fill="#f0c020"), softness=8),
    "lined paper": lambda: shot(figure(ruled().drop("line", (150, 0, 150, 600), "#f0a0a0", 2))),
    "squared paper": lambda: shot(figure(ruled(squared=True))),
    "strip of table": lambda: shot(figure(page().drop("polygon", [(0, 0), (480, 0), (480, 6), (0, 14)], "#463228"))),
    "pine table": lambda: shot(on_a_table("#e0bc8c"), softness=8),
    "grey table": lambda: shot(on_a_table("#98989c"), softness=4),
    "gingham": lambda: shot(on_a_table(chequerboard(14, (200, 60, 60), 255, SIZE))),
    "holes of a pad": lambda: shot(figure(page().drop("line", (18, 200, 18, 400), "#303030", 12))),
    "a stray mark": lambda: shot(figure(page().drop("line", (70, 80, 90, 85), PEN, 2))),
}


@pytest.mark.parametrize("cutout", ["auto", "background"])
@pytest.mark.parametrize("scene", SCENES)
def test_a_drawing_is_cut_out_cleanly(scene, cutout):
    sketch = SCENES[scene]()
    outline = cut(sketch, cutout)
    assert outline.guess == (DRAWING.guess if cutout == "auto" else None)
    extra, lost = sketch.count_wrong_pixels(outline, slack=6)
    assert lost == 0
    assert extra < 0.01 * np.count_nonzero(sketch.mask)
    assert count_pieces(outline) == 1


@pytest.mark.parametrize("scene", ["hard shadow", "shadow in the sun", "lamplight", "squared paper"])
def test_the_paper_inside_is_white(scene):
    inside = np.asarray(in_place(cut(SCENES[scene]()), SIZE))[250:350, 190:290]
    assert np.percentile(inside.min(2), 2) > 240


def test_faint_pencil_is_strengthened():
    sticker = np.asarray(in_place(cut(SCENES["faint pencil"]()), SIZE).convert("L"))
    assert sticker[MIDDLE[1], 139:146].min() < 120


def test_a_colour_is_the_same_in_the_light_and_in_the_shadow():
    sketch = SCENES["coloured in"]()
    for point in (280, 250), (200, 350):
        assert colour_at(sketch, point) == pytest.approx((240, 192, 32, 255), abs=22)


def test_a_grey_eye_in_a_coloured_face_is_no_shadow():
    sketch = shot(figure(page(), fill="#f0c020").keep("circle", MIDDLE, 30, "#707070"))
    assert max(colour_at(sketch, MIDDLE)[:3]) < 140


def test_separate_drawings_are_joined_and_doubted_and_can_be_split():
    sketch = page()
    for centre in (130, 150), (340, 440):
        sketch.keep("circle", centre, 70, outline=PEN, width=4)
    decoded = shot(sketch.filled(), softness=4).decoded()
    together = cut(sketch)
    assert together.guess == doubted("several drawings").guess
    assert count_pieces(together) == 1

    parts = [outline_raster(decoded, recipe(treatment)) for treatment in split_page(decoded, Treatment())]
    assert [part.box.width for part in parts] == pytest.approx([145 / 480] * 2, abs=0.02)


def test_a_drawing_that_runs_off_its_sheet_is_doubted():
    sketch = on_a_table("#604020").keep("polygon", [(300, 260), (470, 200), (470, 400), (300, 340)], "#e03020")
    assert cut(shot(sketch)).guess == doubted("runs off the paper").guess


def test_pencil_as_faint_as_the_ruling_is_doubted():
    assert cut(shot(figure(ruled(squared=True), "#d8d8d8", 1))).guess == doubted("faint drawing").guess


def test_the_user_is_asked_to_look_only_at_a_doubted_drawing(tmp_path):
    shot(figure(page())).image.save(tmp_path / "clear.png")
    shot(figure(ruled(squared=True), "#d8d8d8", 1)).image.save(tmp_path / "faint.png")
    assert [symbol.is_doubtful for symbol in importer.read([tmp_path]).symbols] == [False, True]


def test_a_stroke_on_a_drawing_that_is_shown_whole_does_not_cut_it_down_to_a_scrap():
    sketch = page()
    sketch.keep("circle", MIDDLE, 10, None, PEN, 2)
    decoded = shot(sketch, 20).decoded()
    dab = Stroke(0.02, ((0.05, 0.05),), made_on="none")
    for treatment in (Treatment(), Treatment(strokes=(dab,))):
        outline = outline_raster(decoded, recipe(treatment))
        assert (outline.cutout, outline.guess) == ("none", doubted("faint drawing").guess)


def test_a_product_on_off_white_is_no_drawing_when_its_background_is_asked_for():
    product = Sketch((238, 236, 232), (700, 600))
    oval = Image.new("L", (600, 400))
    ImageDraw.Draw(oval).ellipse((90, 20, 470, 380), 255)
    product.image.paste(Image.merge("RGB", pictures.real("coffee").split()[::-1]), (60, 100), oval)
    decoded = product.noisy(2).jpeg(92).decoded()
    guessed, asked = (outline_raster(decoded, recipe(Treatment(cutout))) for cutout in ("auto", "background"))
    assert guessed.guess.kind == "art on a background"
    assert np.array_equal(guessed.image, asked.image)
