"""The ready-made looks, on rendered pages."""

import itertools
import os
import sys
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage

import rondelle
from rondelle.base import colours, font_files
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Panel
from rondelle.base.progress import silent
from rondelle.deck import build, edits
from rondelle.deck.back import picture, placement, portrait
from rondelle.deck.settings.options import LOOKS, Settings
from rondelle.export.drawing import Artwork, Group, Page, find_words, place_at
from rondelle.export.formats import pdf
from rondelle.export.pages import backs, box_art, class_sets
from rondelle.export.pages.looks import table
from rondelle.export.pages.looks.lettering import DisplayText
from rondelle.export.sheets import box
from rondelle.symbols.art import Lettering
from support import needs, pictures
from support.commands import launch
from support.measuring import PER_MM, by_planes, page_pixels, pdf_of, texts_on

pytestmark = needs.qt

ALL = [name for name in LOOKS.labels if name != "none"]
LONG = "Joyeux quatre-vingtième anniversaire, chère Mamie Éloïse !"
PINK = "#f7a8c4"
MARKS = "#ff00ff", "#00ffff"
HEADS = (230, 420), (1010, 380)  # in pixels of a photo of 1200 by 900
HEAD_RADIUS = 90
ZOOM = 4  # pixels to the mm


def render(deck, drawings, card):
    """Each drawing as a page of a real PDF, in pixels."""
    pages = [Page(card.width, card.height, (place_at(card.width / 2, card.height / 2, items),)) for items in drawings]
    document = pypdfium2.PdfDocument(pdf.paint_pages_of(deck, pages, silent))
    return [by_planes(page.render(ZOOM * 25.4 / 72).to_pil().convert("RGB"), np.int16) for page in document]


def keeping(items, is_kept):
    """The items without some. A group that was shared stays so, or its edges would be rounded differently."""
    done = {}

    def thin(items):
        for item in items:
            if isinstance(item, Group) and id(item) not in done:
                done[id(item)] = item._replace(items=tuple(thin(item.items)))
            if isinstance(item, Group) or is_kept(item):
                yield done.get(id(item), item)

    return list(thin(items))


def is_lettering(item):
    return isinstance(item, Artwork) and isinstance(item.art, Lettering)


def near(pixels, colour, within=10):
    return abs(pixels - colours.hex_to_rgb(colour)).max(2) <= within


def least_depth(mask, card):
    rows, columns = np.nonzero(mask)
    points = (columns + 0.5 + 1j * (rows + 0.5)) / ZOOM - complex(card.width, card.height) / 2
    return card.depth(points).min()


def check_words(deck, items, card, margin):
    """The words are legible against every pixel behind them, and keep the margin."""
    items = keeping(items, bool)
    words = keeping(items, is_lettering)
    whole, behind, alone = render(deck, [items, keeping(items, lambda item: not is_lettering(item)), words], card)
    inked = (whole != behind).any(2)
    assert inked.sum() > 15 * ZOOM**2
    assert least_depth(inked, card) >= margin

    def colours_of(items):
        for item in items:
            yield from colours_of(item.items) if isinstance(item, Group) else [item.colour]

    [ink] = set(colours_of(words))
    around = ndimage.binary_dilation(inked)
    grounds = {colours.rgb_to_hex(*colour) for colour in set(map(tuple, behind[around].tolist()))}
    assert min(colours.contrast(ink, ground) for ground in grounds) >= 4.45, (deck.settings.title, ink)
    assert ink == colours.WHITE or (alone < 250).any(2)[~around].sum() == 0  # none is hidden


@pytest.fixture(scope="module")
def with_photo(small, tmp_path_factory):
    """A wide photo, whose two heads are discs near its ends."""
    photo = pictures.photo(3, (1200, 900))
    for (x, y), colour in zip(HEADS, MARKS):
        ImageDraw.Draw(photo).circle((x, y), HEAD_RADIUS, colour)
    photo.save(path := tmp_path_factory.mktemp("back") / "both.png")
    deck = build.with_options(small, back=path)
    area = deck.back_picture.parts[-1].box
    zoom = area.width / 1200
    keep = tuple((area.left + x * zoom, area.top + y * zoom, HEAD_RADIUS * zoom) for x, y in HEADS)
    return replace(deck, back_framing=deck.back_framing._replace(kind="photo", keep=keep))


@pytest.mark.parametrize("look", ALL)
def test_the_title_is_legible_and_in_the_safe_zone(small, with_photo, look):
    cases = [
        (small, {"title": LONG}),
        (small, {"title": "Mia", "shape": "rectangle", "back_colours": PINK}),
        (small, {"title": "Ggjy 6", "diameter": 60, "margin": 5, "back_colours": "#777777,#808080"}),
        (with_photo, {"title": LONG, "back_colours": "#14213d,#777777"}),
        (with_photo, {"title": "Léa & Noé", "shape": "hexagon"}),
    ]
    for deck, options in cases:
        deck = edits.with_settings(deck, look=look, **options)
        check_words(deck, [backs.draw_back(deck)], deck.settings.card, deck.settings.margin + 1)


@pytest.mark.parametrize("look", ALL)
def test_the_title_is_legible_on_the_lid_its_wall_and_a_cover(with_photo, look):
    deck = edits.with_settings(with_photo, look=look, title=LONG, thickness=1.2)
    lid, _ = box.measure_halves(deck)
    check_words(deck, [box_art.draw_floor(deck, lid)], Panel.of(2 * lid.x, 2 * lid.y), 3)
    check_words(deck, box_art.draw_wall(deck, lid, is_side=False), Panel.of(2 * lid.x, lid.wall), 1.5)
    deck = edits.with_settings(deck, back="look")
    check_words(deck, [backs.draw_cover(deck, 68, 84)], Panel.of(68, 84), 3)


@pytest.mark.parametrize("look", ALL)
def test_faces_show_whole_and_in_the_safe_zone(with_photo, look):
    for shape in ("circle", "rectangle"):
        deck = edits.with_settings(with_photo, look=look, title="Us", shape=shape)
        card = deck.settings.card
        [pixels] = render(deck, [[backs.draw_back(deck)]], card)
        scale = placement.place_picture(deck).place.scale * placement.window(deck.settings).scale
        radius = deck.back_framing.keep[0][2] * scale * ZOOM
        for colour in MARKS:
            head = ndimage.binary_opening(near(pixels, colour, 30))
            assert radius > 2.5 * ZOOM and head.sum() > np.pi * (radius - 1.2) ** 2
            assert least_depth(head, card) >= deck.settings.margin + 1
        assert placement.is_safe(deck)


@pytest.mark.parametrize(("look", "shape"), list(itertools.product(portrait.STICKER_LOOKS, ("circle", "rectangle"))))
def test_stickers_are_different_uncovered_and_in_the_safe_zone(small, look, shape):
    star = small.playing[3]
    for deck, sets in ((small, 1), (small, 2), (picture.with_symbol(small, star.id), 1)):
        deck = edits.with_settings(deck, look=look, shape=shape, sets=sets)
        card = deck.settings.card
        items = [backs.draw_back(deck, class_sets.list_sets(deck.settings)[0])]
        art = keeping(items, lambda item: isinstance(item, Artwork) and not is_lettering(item))
        whole, alone = render(deck, [items, art], card)
        shown = ndimage.binary_erosion((alone < 245).any(2))
        assert (abs(whole - alone).max(2)[shown] > 40).mean() < 0.01
        assert least_depth(shown, card) >= deck.settings.margin + 1

        def parts(items):
            for item in items:
                yield from parts(item.items) if isinstance(item, Group) else [item.art]

        assert len(list(parts(art))) == len(set(parts(art))) >= 5
    assert portrait.sticker(deck) == star.forms[0]
    assert near(whole, colours.rgb_to_hex(*star.forms[0].colour), 25)[len(whole) // 2 - 8, whole.shape[1] // 2]


def test_a_photo_that_cannot_cover_the_back_does_not_end_in_an_edge(with_photo):
    deck = edits.with_settings(with_photo, shape="rectangle")
    deck = replace(deck, back_framing=deck.back_framing._replace(fit="whole"))
    place, _ = placement.place_picture(deck)
    top = place.y + place.scale * deck.back_picture.parts[-1].box.top + deck.settings.card.height / 2
    assert top > 10
    [pixels] = render(deck, [[backs.draw_back(deck)]], deck.settings.card)
    row = round(top * ZOOM)
    assert abs(np.diff(pixels[row - 4 : row + 4], axis=0)).mean(axis=(1, 2)).max() < 5


def test_a_portrait_closes_in_on_a_small_head_as_far_as_the_photo_is_sharp(with_photo):
    framing = with_photo.back_framing
    deck = edits.with_settings(replace(with_photo, back_framing=framing._replace(keep=framing.keep[:1])), look="baby")
    filled = replace(deck, back_framing=deck.back_framing._replace(fit="fill"))
    assert placement.place_picture(deck).place.scale > 2 * placement.place_picture(filled).place.scale
    assert [warning for warning in deck.warnings if "picture on the backs" in warning] == []


@pytest.mark.parametrize("look", ["photo", "birthday", "elegant"])
def test_the_colour_that_was_picked_prints_on_every_part(with_photo, look):
    options = {"title": "Mia", "back_colours": PINK, "only": 1, "duplex": "manual", "extras": "key,rules,box"}
    written = pdf_of(with_photo, look=look, **options)
    mauve = colours.darken_until_legible(PINK, colours.CREAM)
    for page in range(1, 6):  # the back, the key, the rules, the lid and the tray
        pixels = page_pixels(written, page)[0].astype(int)
        assert near(pixels, PINK, 1).sum() > 400 * PER_MM**2, page
        assert not ndimage.binary_erosion(near(pixels, mauve, 2), iterations=3).any(), page


def test_each_look_has_a_font_and_colours_of_its_own_and_every_font_is_there(small):
    assert sorted(table.BY_NAME) == sorted(ALL) and len(ALL) >= 8
    assert len({look.font for look in table.BY_NAME.values()}) == len(ALL)
    assert len({look.palette.background for look in table.BY_NAME.values()}) == len(ALL)
    for font in font_files.BUILT_IN:
        deck = edits.with_settings(small, look="baby", title_font=font.family)
        assert DisplayText(deck, "Joyeux Noël, Größte\u202f!").family == font.family


@pytest.mark.parametrize(
    ("look", "title", "family"),
    [
        ("christmas", "С Новым годом", "Lobster"),
        ("space", "С Новым годом", "Nunito"),
        ("wedding", "Emma ♥\ufe0f", "Great Vibes"),
        ("photo", "Việt", "Playfair Display"),
    ],
)
def test_a_title_that_its_font_cannot_spell_is_set_whole_in_one_of_its_sort(small, look, title, family):
    deck = edits.with_settings(small, look=look, title=title)
    assert DisplayText(deck, title).family == family
    assert not any("title" in warning for warning in deck.warnings)


@needs.cjk
@pytest.mark.parametrize("look", ["wedding", "birthday"])
def test_a_japanese_title_is_legible_and_breaks_at_its_comma(with_photo, look):
    deck = edits.with_settings(with_photo, look=look, title="お誕生日おめでとう、美咲ちゃん", language="ja")
    back = backs.draw_back(deck)
    assert [words for words, _ in find_words([back])] == ["お誕生日おめでとう、", "美咲ちゃん"]
    check_words(deck, [back], deck.settings.card, 4)


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ({"look": "wreath", "title": LONG, "diameter": 50}, "pt on the backs"),
        ({"back": "dots", "title": "Donaudampfschifffahrtsgesellschaftskapitänsfeier"}, "pt on the backs"),
        (
            {"look": "baby", "title": LONG + " Bisous de nous tous", "extras": "box", "back": "none", "diameter": 55},
            "pt on the box",
        ),
        ({"look": "wreath", "title": LONG, "extras": "leaflet", "back": "none", "diameter": 60}, "pt on the leaflet"),
        ({"look": "baby", "title": "Mia", "title_font": "No Such Font"}, "“No Such Font” is not installed"),
        ({"back": "dots", "title_font": "Lobster"}, "used only in a look"),
        ({"look": "baby", "title": "Mia \U0003134a"}, "No installed font has these letters"),
        ({"look": "wedding", "title": LONG}, None),
    ],
)
def test_a_title_that_will_not_print_as_meant_is_warned_of(small, options, warning):
    about_title = [text for text in edits.with_settings(small, **options).warnings if "title" in text]
    assert len(about_title) == bool(warning)
    assert all(warning in text for text in about_title)


@pytest.mark.parametrize("look", ["baby", "christmas", "scrapbook"])
def test_without_colour_a_look_is_outlines_that_keep_off_the_title(with_photo, look):
    deck = edits.with_settings(with_photo, look=look, title="Mia is 6", ink="outline")
    items = keeping([backs.draw_back(deck)], lambda item: not isinstance(item, Artwork) or is_lettering(item))
    check_words(deck, items, deck.settings.card, 4)
    assert render(deck, [items], deck.settings.card)[0].mean() > 200


@pytest.mark.parametrize("look", ALL)
def test_the_two_piles_differ_in_lightness_and_are_named(small, look):
    deck = edits.with_settings(small, look=look, faces="piles", title="Farm")
    drawn = [backs.draw_back(deck, pile=pile) for pile in ("word", "picture")]
    assert [[words for words, _ in find_words([back])][-2:] for back in drawn] == [["Farm", f"Pile {n}"] for n in "12"]
    first, second = render(deck, [[back] for back in drawn], deck.settings.card)
    assert abs(first.mean() - second.mean()) > 20


@pytest.mark.parametrize(
    ("before", "given", "after"),
    [
        (("none", "none"), {"look": "baby"}, ("baby", "look")),
        (("none", "dots"), {"look": "baby"}, ("baby", "look")),
        (("photo", "picture"), {"look": "baby"}, ("baby", "picture")),
        (("baby", "look"), {"back": "none"}, ("baby", "none")),
        (("baby", "look"), {"back": "dots"}, ("none", "dots")),
        (("baby", "look"), {"look": "none"}, ("none", "none")),
        (("none", "none"), {"back": "look"}, ("elegant", "look")),
        (("baby", "none"), {"look": "space"}, ("space", "none")),
        (("none", "none"), {"look": "baby", "faces": "sides"}, ("baby", "none")),
        (("none", "none"), {"back": "picture"}, ("none", "picture")),
        (("none", "picture"), {"back_colours": ()}, ("none", "picture")),
        (("none", "picture"), {"title": "New"}, ("none", "picture")),
        (("none", "picture"), {"back_colours": "pink"}, ("photo", "picture")),
    ],
)
def test_the_look_and_the_back_follow_each_other(before, given, after):
    settings = Settings(look=before[0], back=before[1]).changed(**given)
    assert (settings.look, settings.back) == after


@pytest.mark.parametrize("given", [{"look": "baby", "back": "dots"}, {"look": "none", "back": "look"}])
def test_a_look_and_a_back_that_disagree_are_refused(given):
    with pytest.raises(RondelleError, match="disagree"):
        Settings().changed(**given)


def test_a_symbol_goes_on_the_back_by_its_name_and_is_saved_there(shapes, small, tmp_path):
    star = small.symbols[5]
    deck = rondelle.make_deck(shapes, effort="quick", look="wreath", back=star.name.upper(), title_font="Lobster")
    rondelle.save(deck, tmp_path / "gift.rondelle")
    again = rondelle.load(tmp_path / "gift.rondelle")
    assert again == deck and again.settings.look == "wreath"
    assert portrait.sticker(again).recipe == star.forms[0].recipe
    with pytest.raises(RondelleError, match="the name of one of your symbols"):
        build.with_options(deck, back="nobody")


@needs.networks
def test_one_person_of_a_group_gets_the_portrait_and_the_sticker(with_models, tmp_path):
    pictures.group().save(tmp_path / "group.jpg")
    deck = rondelle.make_deck(tmp_path / "group.jpg", split=True, fill=True, order=2, look="wreath", alike="keep")
    people = picture.candidates(deck)
    assert len(people) > 1
    chosen = [picture.with_symbol(deck, person.id) for person in people]
    assert [len(each.back_framing.keep) for each in chosen] == [2] * len(people)  # a face and its head
    assert len({each.back_framing.keep for each in chosen}) == len(people)
    assert [portrait.forms_in_deck(each) for each in chosen] == [person.picture_forms for person in people]
    assert portrait.sticker(build.with_options(deck, back=tmp_path / "group.jpg")) is None


def test_the_box_is_deeper_by_the_spares_and_the_leaflet(starter):
    def depth(**options):
        return box.measure_halves(edits.with_settings(starter, paper="a4", **options))[1].wall

    assert depth(spares=True) - depth() == pytest.approx(3 * 0.36)  # 57 cards, six to a sheet
    assert depth(extras="leaflet") - depth() == pytest.approx(8 * 0.36)


@pytest.mark.parametrize(("bleed", "printed"), [(0, 1), (3, 3), (6, 6)])
def test_the_box_has_the_decks_bleed_and_its_marks_beyond_that(small, bleed, printed):
    options = {"look": "elegant", "back": "none", "extras": "box", "only": 1, "bleed": bleed, "paper": "a4"}
    pixels = page_pixels(pdf_of(small, **options), 2)[0].astype(int)
    _, columns = np.nonzero(near(pixels, "#14213d", 3))
    assert np.ptp(columns) / PER_MM == pytest.approx(88 + 2 * 10 + 2 * printed, abs=0.3)
    marks = (pixels[100 * PER_MM : 250 * PER_MM] < 200).any(2)
    assert np.nonzero(marks)[1].min() / PER_MM == pytest.approx(105 - 54 - printed - 3.4, abs=0.3)


def test_a_trays_walls_stand_upright_and_its_underside_has_the_credit(starter):
    deck = edits.with_settings(starter, look="birthday", back="none", extras="box", only=1, paper="a4")
    written = pdf_of(deck)
    assert "OpenMoji" in texts_on(written)[2]
    pixels = page_pixels(written, 2)[0].astype(int)
    rows, _ = np.nonzero(ndimage.binary_opening(near(pixels, "#ffdf6b", 3), iterations=4))
    wall = pixels[rows.min() : rows.min() + 24 * PER_MM]
    balloons, _ = np.nonzero(ndimage.binary_opening(near(wall, "#7a54c7"), iterations=4))
    assert balloons.mean() < 11 * PER_MM  # nearer the free edge than their strings


def test_a_photo_back_and_a_credit_are_printed_where_qt_cannot_load(tmp_path):
    (tmp_path / "PySide6").mkdir()
    (tmp_path / "PySide6" / "__init__.py").write_text("raise ImportError('libEGL.so.1')")
    pictures.photo(3).save(tmp_path / "back.jpg")
    env = {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    options = "--per-card", 3, "--paper", "card", "--title", "Mia is six", "--back", tmp_path / "back.jpg"
    assert "The title is in a plain font" in launch("make", *options, "-o", tmp_path / "a.pdf", env=env).stderr
    written = (tmp_path / "a.pdf").read_bytes()
    assert "Mia is six" in texts_on(written)[1] and "OpenMoji" in "".join(texts_on(written))


def test_the_look_photo_without_one_is_warned_of(small, with_photo):
    assert any("made for a photo" in text for text in edits.with_settings(small, look="photo").warnings)
    assert not any("made for a photo" in text for text in with_photo.warnings)


def test_a_box_that_the_paper_limits_still_holds_the_cards_and_says_so(starter):
    deck = edits.with_settings(starter, paper="a4", extras="box", thickness=0.85)
    assert not any("too shallow" in text for text in deck.warnings)
    deck = edits.with_settings(deck, extras="box,leaflet")
    assert 57 * 0.85 + 2 < box.measure_halves(deck)[1].wall < 65 * 0.85
    assert any("too shallow" in text for text in deck.warnings)


def test_the_backs_picture_keeps_its_credit_when_its_symbol_is_deleted(small):
    star = small.symbols[0]
    credited = replace(star, recipes=(replace(star.recipes[0], credit="By Ada Example"),))
    deck = picture.with_symbol(small.with_symbols([credited]), star.id)
    deck = replace(deck, symbols=deck.symbols[1:])
    assert "By Ada Example" in texts_on(pdf_of(deck, order=2, effort="quick", paper="a4"))[0]
    assert edits.with_settings(deck, back="dots").credit == ""


def test_the_leaflet_of_an_earlier_releases_photo_back_has_its_colour(with_photo):
    deck = replace(with_photo, settings=replace(with_photo.settings, look="none", title="Us"))
    [cover] = render(deck, [[backs.draw_cover(deck, 70, 84)]], Panel.of(70, 84))
    assert near(cover, deck.back_framing.colour, 1).mean() > 0.1


@needs.networks
def test_a_subject_without_a_human_face_is_kept_on_the_back(small, with_models, tmp_path):
    photo = pictures.real("grass").convert("L").resize((1400, 800))
    photo = ImageOps.colorize(photo, "#1d4a14", "#8fc860")
    cup = pictures.real("coffee").crop((170, 10, 420, 260))
    mask = Image.new("L", cup.size)
    ImageDraw.Draw(mask).circle((125, 125), 124, 255)
    ImageDraw.Draw(cup).circle((125, 80), 14, MARKS[0])
    photo.paste(cup, (1020, 300), mask)
    photo.save(tmp_path / "lawn.jpg")
    deck = build.with_options(small, back=tmp_path / "lawn.jpg", title="Rex", shape="rectangle")
    [pixels] = render(deck, [[backs.draw_back(deck)]], deck.settings.card)
    assert least_depth(near(pixels, MARKS[0], 50), deck.settings.card) > 10


def test_a_blurred_sticker_in_the_middle_of_the_back_is_warned_of(small):
    deck = edits.with_settings(picture.with_symbol(small, small.playing[0].id), look="wreath")
    for diameter, is_blurred in ((60, False), (200, True)):
        warnings = edits.with_settings(deck, diameter=diameter).warnings
        assert any("backs would print under" in text for text in warnings) == is_blurred
