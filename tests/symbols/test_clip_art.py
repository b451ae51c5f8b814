"""What surrounds downloaded art goes; what is part of a picture stays."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import rondelle
from rondelle.base import pdfium
from rondelle.export.drawing import Shape
from rondelle.export.formats import images
from rondelle.export.pages import cards
from rondelle.symbols import importer
from rondelle.symbols.sources.collect import Pasted
from support import pictures
from support.measuring import form_of, pdf_of, prepared
from support.pictures import encoded


def mug(ground):
    """340 by 300 pixels, with a white label, and a handle to look through."""
    pen = ImageDraw.Draw(ground)
    pen.ellipse((290, 170, 450, 330), outline="#a02040", width=25)
    pen.rounded_rectangle((110, 100, 340, 400), 30, "#a02040")
    pen.rectangle((150, 200, 290, 300), "white")
    return ground


def white(width=560, height=500):
    return Image.new("RGB", (width, height), "white")


def board(cell, dark, light=255, height=500):
    y, x = np.mgrid[:height, :560]
    return Image.fromarray(np.where(((x + 3) // cell + y // cell) % 2, dark, light).astype("u1")).convert("RGB")


def with_words(image, bar, ink, top=450, words="picture 20481 from a site of pictures"):
    ImageDraw.Draw(image).rectangle((0, top, image.width, top + 50), bar)
    ImageDraw.Draw(image).text((60, top + 12), words, ink, font_size=20)
    return image


def framed(image, inset=0):
    ImageDraw.Draw(image).rectangle((inset, inset, image.width - 1 - inset, image.height - 1 - inset), outline="#777")
    return image


def screenshot(bars):
    screen = Image.new("RGB", (560, 1200), bars)
    screen.paste(mug(white()), (0, 350))
    return with_words(screen, bars, "#808080", 0, "9:41            LTE")


DOWNLOADS = {
    "fine board": lambda: mug(board(5, 204)),
    "pale board": lambda: mug(board(20, 240)),
    "odd cells": lambda: mug(board(12.5, 225)),
    "dark board": lambda: mug(board(32, 60, 90)),
    "board and footer": lambda: with_words(mug(board(16, 225)), "#222", "white"),
    "board with a margin": lambda: ImageOps.expand(mug(board(16, 225)), 12, "white"),
    "frame": lambda: framed(mug(white())),
    "inset frame": lambda: framed(mug(white()), 6),
    "blue footer": lambda: with_words(mug(white()), "#1070c0", "white"),
    "credit line": lambda: with_words(mug(white()), "white", "#555"),
    "black screenshot": lambda: screenshot("black"),
    "white screenshot": lambda: screenshot("white"),
}


@pytest.mark.parametrize(("kind", "zoom"), [("PNG", 1), ("JPEG", 0.8)])
@pytest.mark.parametrize("name", DOWNLOADS)
def test_only_the_art_stays(name, kind, zoom):
    image = DOWNLOADS[name]()
    image = image.resize((round(zoom * image.width), round(zoom * image.height)), Image.Resampling.LANCZOS)
    pixels = prepared(encoded(image, kind, quality=80))
    assert pixels.shape[:2] == pytest.approx((300 * zoom, 340 * zoom), abs=6)
    label, corner, handle = (pixels[round(y * zoom), round(x * zoom)] for x, y in ((110, 150), (320, 20), (270, 150)))
    assert label.min() > 240
    assert corner[3] == 0
    assert (handle[3] == 0) == ("board" in name or "cells" in name)  # on white, a hole cannot be told from white


def test_drawings_on_a_chequerboard_split():
    pen = ImageDraw.Draw(page := board(16, 225))
    for n, colour in enumerate(["red", "blue"]):
        pen.circle((150 + 260 * n, 250), 80, colour)
    parts = importer.read([Pasted("page", encoded(page, "PNG"))], split=True).symbols
    assert [images.render_form(part.forms[0]).size for part in parts] == [pytest.approx((161, 161), abs=4)] * 2


def test_small_print_is_reported_and_a_label_stays():
    assert [note.kind for note in form_of(encoded(DOWNLOADS["credit line"](), "PNG")).notes] == ["small-print"]
    ImageDraw.Draw(labelled := mug(white())).text((200, 420), "mug", "black", font_size=50)
    assert prepared(encoded(labelled, "PNG")).shape[0] > 360
    assert prepared(encoded(DOWNLOADS["blue footer"](), "PNG"), cutout="none").shape[:2] == (500, 560)


def test_parts_of_a_picture_are_not_taken_for_clutter():
    flashcard, fraction, mark = mug(white(560, 620)), white(600, 200), white(200, 420)
    ImageDraw.Draw(flashcard).rectangle((0, 500, 560, 620), "navy")
    ImageDraw.Draw(flashcard).text((140, 525), "die Tasse", "white", font_size=64)
    for part in range(4):
        ImageDraw.Draw(fraction).rectangle((150 * part, 0, 150 * part + 149, 199), "white" if part else "grey", "black")
    ImageDraw.Draw(mark).line((100, 20, 100, 300), "black", 24)
    ImageDraw.Draw(mark).circle((100, 395), 12, "black")
    for image, height in ((flashcard, 520), (fraction, 200), (mark, 388)):
        assert prepared(encoded(image, "PNG")).shape[0] == pytest.approx(height, abs=4)


def test_clip_art_on_a_colour_and_counters_are_no_flags_or_dice():
    wide, counters = Image.new("RGB", (750, 500), "#80c8f0"), white(400, 400)
    ImageDraw.Draw(wide).regular_polygon((375, 250, 150), 5, fill="orange", outline="black", width=12)
    for x in (100, 200, 300):
        ImageDraw.Draw(counters).circle((x, 200), 30, "red")
    assert [form_of(encoded(image, "PNG")).cutout for image in (wide, counters)] == ["background"] * 2


def test_an_svgs_credit_line_goes_to_the_credits():
    art = '<path d="M10 90L50 5L90 90z"/><text y="114" font-size="{size}">{words}</text>'
    credited, labelled = (
        importer.read([Pasted("hill", pictures.svg(art.format(**line), 'viewBox="0 0 100 125"'))]).symbols[0]
        for line in ({"size": 5, "words": "Created by <tspan>its maker</tspan>"}, {"size": 6, "words": "a = 5 cm"})
    )
    assert (credited.credit, labelled.credit) == ("Created by its maker", "")
    assert credited.forms[0].box.height == pytest.approx(85 / 125, abs=0.02)
    assert labelled.forms[0].box.height > 0.85


def test_an_outline_with_a_small_gap_keeps_its_body_and_a_wide_one_does_not():
    for end, opacity in ((358, 255), (300, 0)):
        ImageDraw.Draw(image := white()).arc((60, 40, 500, 460), 2, end, "black", 8)
        assert prepared(encoded(image, "PNG"))[200, 200, 3] == opacity


FIELD = '<path d="M0 0h90v60H0z" fill="{}"/>'
FLAGS = {
    "halves": FIELD.format("#fff") + '<path d="M0 30h90v30H0z" fill="#d12"/>',
    "cross": FIELD.format("#fff") + '<path d="M25 0h15v22h50v16H40v22H25V38H0V22h25z" fill="#138"/>',
    "thin stripes": FIELD.format("#fff") + '<path d="M0 6h90v9H0zM0 45h90v9H0zM45 20l10 18H35z" fill="#14b"/>',
    "disc": FIELD.format("#fff") + '<circle cx="45" cy="30" r="18" fill="#b02"/>',
    "star": FIELD.format("#d21") + '<path d="M45 12l11 34-29-21h36L34 46z" fill="#ff0"/>',
    "emblem": FIELD.format("#093") + '<path d="M45 6l38 24-38 24L7 30z" fill="#fd0"/><circle cx="45" cy="30" r="14"/>',
    "white band": FIELD.format("#fff") + '<path d="M0 0h90v30H0z" fill="#e23"/><path d="M9 8l14 7-14 7z" fill="#fff"/>',
    "side bars": FIELD.format("#d00")
    + '<path d="M22 0h46v60H22z" fill="#fff"/><path d="M45 12l14 30H31z" fill="#d00"/>',
}


def flag(name):
    return pictures.svg(FLAGS[name], 'viewBox="0 0 90 60"')


@pytest.mark.parametrize("name", FLAGS)
def test_a_flag_stays_whole(name):
    image = images.render_form(vector := form_of(flag(name))).convert("RGB")
    image = image.crop((8, 8, image.width - 8, image.height - 8)).resize((450, 300))
    for form in (vector, form_of(encoded(image, "PNG")), form_of(encoded(image, "JPEG", quality=80))):
        assert form.cutout == "none"
        assert form.box == pytest.approx((0, 0, 1, 1), abs=0.01)


@pytest.mark.parametrize("pips", [[4], [0, 8], [0, 2, 4, 6, 8]])
def test_a_die_stays_whole(pips):
    image = white(400, 400)
    for pip in pips:
        ImageDraw.Draw(image).circle((100 + pip % 3 * 100, 100 + pip // 3 * 100), 36, "black")
    for each in (image, framed(image.copy())):
        assert prepared(encoded(each, "PNG"))[..., 3].mean() == 255


@pytest.mark.parametrize("ground", [(0, 0, 0, 0), "white"])
def test_a_rounded_tile_loses_only_its_corners(ground):
    pen = ImageDraw.Draw(image := Image.new("RGBA", (500, 500), ground))
    pen.rounded_rectangle((0, 0, 499, 499), 20, "royalblue")
    pen.regular_polygon((250, 250, 140), 3, fill="white")
    opacity = prepared(encoded(image, "PNG"))[..., 3]
    assert (opacity[0, 0], opacity.shape) == (0, (500, 500))
    assert opacity.mean() > 253


def test_art_keeps_its_tile_if_only_that_tells_it_apart(tmp_path):
    mug(Image.new("RGB", (560, 560), "#40c070")).save(tmp_path / "green.png")
    assert importer.read([tmp_path]).symbols[0].forms[0].cutout == "background"
    for colour in ("gold", "skyblue"):
        mug(Image.new("RGB", (560, 560), colour)).save(tmp_path / f"{colour}.png")
    deck = rondelle.make_deck(tmp_path, effort="quick")
    assert [symbol.forms[0].cutout for symbol in deck.playing] == ["none"] * 3


def test_an_emblem_on_white_is_a_flag_among_flags(tmp_path):
    mug(white(750, 500)).save(tmp_path / "mug.png")
    for name in ("halves", "cross", "star", "emblem", "disc", "side bars"):
        (tmp_path / f"{name}.svg").write_bytes(flag(name))
    assert importer.read([tmp_path / "mug.png"]).symbols[0].forms[0].cutout == "background"
    assert {symbol.forms[0].cutout for symbol in rondelle.make_deck(tmp_path, effort="quick").playing} == {"none"}


def test_what_blends_into_the_card_gets_a_hairline():
    def has_hairline(name, card):
        return isinstance(cards.draw_form(form_of(flag(name)), cards.Placement(), behind=card).items[-1], Shape)

    assert [has_hairline("halves", card) for card in ("#ffffff", "#ffd75e", "#dd1122")] == [True, False, True]
    assert not has_hairline("star", "#ffffff")


def test_the_hairline_prints(tmp_path):
    for name in ("disc", "star", "emblem"):
        (tmp_path / f"{name}.svg").write_bytes(flag(name))
    deck = rondelle.make_deck(tmp_path, effort="quick", rotation=0, paper="card", cut="none")
    number, spot = next(
        (n, s) for n, card in enumerate(deck.kept) for s in card.spots if deck.by_id[s.symbol].name == "disc"
    )
    page = pdfium.render(pdf_of(deck), number, dpi=254).convert("L")
    x, y, scale, _ = spot.placement
    top = round(page.height / 2 + 10 * (y + scale * deck.form(spot).parts[0].box.top))
    column = np.asarray(page)[top - 10 : top + 15, round(page.width / 2 + 10 * x)]
    assert 1 <= (column < 200).sum() <= 3
