"""Colours, readings, maths, figures and letterforms, measured from their pixels."""

import numpy as np
import pytest
from scipy import ndimage

import rondelle
from rondelle.base import colours, scripts
from rondelle.base.messages import in_english
from rondelle.deck import build, settle
from rondelle.deck.checks import look_alikes
from rondelle.deck.settings.options import Intake
from rondelle.deck.words import article_colours
from rondelle.export.formats import images
from rondelle.symbols import importer
from rondelle.symbols.model import Word
from rondelle.symbols.sources.lists import cells
from rondelle.symbols.sources.lists.table import TypedList
from rondelle.symbols.words import maths, readings
from support import needs
from support.measuring import page_pixels, pdf_of

pytestmark = needs.qt


def gathered(text, **options):
    deck, skipped = build.gather([TypedList(text)], Intake(), **options)
    return settle.forms.with_forms(deck, deck.by_id), skipped


def pixels(text, **options):
    """Of the first face."""
    return np.asarray(images.render_form(gathered(text, **options)[0].symbols[0].forms[0]).convert("RGBA")).astype(int)


def blots(mask):
    """The box of each, as top, bottom, left and right; from the top down."""
    boxes = ndimage.find_objects(ndimage.label(mask)[0])
    return sorted((rows.start, rows.stop, columns.start, columns.stop) for rows, columns in boxes)


def ink(text, **options):
    return pixels(text, **options)[..., 3] > 127


def coloured(image, colour):
    return (abs(image[..., :3] - colour).max(-1) < 30) & (image[..., 3] > 200)


@pytest.mark.parametrize(
    ("text", "colours"),
    [
        ("Wort\tFarbe\nder Hund\tblau\ndie Kuh\tROT\ndas Haus\tgrün", ["#1565c0", "#d1262e", "#23803a"]),
        ("a\t#102030\nb\t#abc\nc\t#102031", ["#102030", "#aabbcc", "#102031"]),
        ("red\tla vache\nblue\tle chat\nblue\tle rat\nred\tla poule", ["#d1262e", "#1565c0", "#1565c0", "#d1262e"]),
        ("red\trouge\nblue\tbleu\ngreen\tvert", ["", "", ""]),
        ("banana\tyellow\nsky\tblue\ngrass\tgreen", ["", "", ""]),
    ],
)
def test_a_column_gives_colours_unless_they_are_what_is_to_be_learnt(text, colours):
    deck, _ = gathered(text)
    assert [symbol.colour for symbol in deck.symbols] == colours
    assert {len(symbol.recipes) for symbol in deck.symbols} == {1 if colours[0] else 2}


def test_a_words_colour_is_printed_and_saved(tmp_path):
    (tmp_path / "a.csv").write_text("Word,Colour\nder Hund,blue\nder Mond,blue\nder Ball,blue")
    rondelle.save(rondelle.make_deck(tmp_path / "a.csv", paper="card", cut="none"), tmp_path / "a.rondelle")
    page, _ = page_pixels(pdf_of(rondelle.load(tmp_path / "a.rondelle")))
    assert np.median(page[page[..., 0] < 60], 0) == pytest.approx((0x15, 0x65, 0xC0), abs=2)


@pytest.mark.parametrize(
    ("text", "reading", "pairs"),
    [
        ("苹果", "píngguǒ", [("苹", "píng"), ("果", "guǒ")]),
        ("西安", "Xī'ān", [("西", "Xī"), ("安", "ān")]),
        ("一点儿", "yìdiǎnr", [("一点儿", "yìdiǎnr")]),
        ("食べ物", "たべもの", [("食", "た"), ("べ", ""), ("物", "もの")]),
        ("学校", "がっこう", [("学校", "がっこう")]),
        ("物の怪", "もののけ", [("物の怪", "もののけ")]),
        ("食べる", "taberu", [("食べる", "taberu")]),
        (
            *readings.split_bracketed("日[に] 本[ほん]の山(やま)"),
            [("日", "に"), ("本", "ほん"), ("の", ""), ("山", "やま")],
        ),
    ],
)
def test_a_reading_goes_above_its_own_characters(text, reading, pairs):
    assert readings.align(text, reading) == pairs


@needs.cjk
@pytest.mark.parametrize("text", ["一[yī]", "Word\tReading\n一\tyī\n二\tèr"])
def test_a_reading_is_printed_small_above_and_is_no_form(text):
    (symbol, *_) = gathered(text)[0].symbols
    *letters, character = blots(ink(text))
    assert (symbol.name, len(symbol.forms)) == ("一", 1)
    assert len(letters) == 3 and max(bottom for _, bottom, _, _ in letters) < character[0]


@needs.cjk
@needs.font_collections
def test_the_decks_language_or_else_its_words_pick_the_letterforms():
    japanese, chinese = ink("直", language="ja"), ink("直", language="zh-CN")
    assert japanese.shape != chinese.shape or (japanese != chinese).mean() > 0.05
    assert np.array_equal(ink("直\n汉语\n苹果"), chinese)
    assert np.array_equal(ink("直\nねこ\nいぬ"), japanese)
    assert [scripts.glyph_language_of([text]) for text in ("蘋果們說", "山川", "山 shǔi", "漢字 한글")] == [
        "zh-hant",
        "",
        "zh",
        "ko",
    ]


def test_pinyins_accents_sit_on_the_fonts_own_letters():
    def letter(text):
        (form,) = importer.prepare_forms([Word(f"h{text}h")])
        mask = np.asarray(images.render_form(form))[..., 3] > 127
        first, middle, _ = sorted((box for box in blots(mask) if box[1] > 0.9 * len(mask)), key=lambda box: box[2])
        top, bottom, left, right = middle
        return np.array([bottom - top, right - left, mask[top:bottom, left:right].sum() ** 0.5]) / (first[1] - first[0])

    for plain, accented in ("oǒ", "uǚ", "ıǐ"):
        assert letter(accented) == pytest.approx(letter(plain), abs=0.008), accented


def test_the_font_for_early_readers_has_a_round_a_and_a_barred_i():
    capital, small = ink("I", font="Lexend"), ink("a", font="Lexend")
    assert capital[2].sum() > 2 * capital[len(capital) // 2].sum()
    ((top, bottom, _, _),) = blots(ndimage.binary_fill_holes(small) & ~small)
    assert top < 0.3 * len(small) and bottom > 0.7 * len(small)


def test_lines_without_spaces_break_between_phrases_and_never_before_a_stop():
    assert scripts.pieces("今日は天気がいいです。") == ["今日は", "天気が", "いいです。"]
    assert scripts.pieces("Règle : « vite » !") == ["Règle : ", "« vite » !"]
    assert not any(piece[0] in "、。ッー" for piece in scripts.pieces("ア" * 11 + "ッー、" + "ア" * 11 + "。"))


@pytest.mark.parametrize("options", [{"word_colours": "black"}, {"ink": "grey"}])
def test_in_one_colour_a_wrapped_phrase_has_a_line_around_it(options):
    def is_framed(mask):
        return (0, mask.shape[0], 0, mask.shape[1]) == pytest.approx(blots(mask)[0], abs=2)

    assert is_framed(ink("a phrase that must wrap", **options))
    assert not is_framed(ink("a phrase that must wrap"))
    assert not is_framed(ink("la pomme", **options))


def test_maths_stacks_raises_and_lowers():
    top, bar, bottom = blots(ink("3/4", maths=True))
    assert top[1] < bar[0] < bar[1] < bottom[0] and bar[3] - bar[2] > top[3] - top[2]
    power, base = blots(ink("x^2", maths=True))
    assert power[1] < (base[0] + base[1]) / 2 and power[2] > base[3] - 5
    *letters, index = blots(ink("H_2O", maths=True))
    assert len(letters) == 2 and index[1] > letters[0][1] + 20
    assert blots(ink("3/4"))[0][1] > 0.9 * len(ink("3/4"))


@pytest.mark.parametrize("text", ["km/h", "and/or", "1/2/2020", "snake_case", "12 / 4", "1/2x", "^_^"])
def test_what_is_no_maths_stays_as_typed(text):
    assert maths.terms(text) == [text]


@pytest.mark.parametrize(("time", "hours", "minutes"), [("3:30", 105, 180), ("15h45", 112.5, 270), ("1", 30, 0)])
def test_a_clocks_hands_point_at_its_time(time, hours, minutes):
    image = pixels(f"{{clock {time}}}")
    middle = complex(image.shape[1] / 2, image.shape[0] - image.shape[1] / 2)
    hands = [
        complex(*ndimage.center_of_mass(coloured(image, c))[::-1]) - middle for c in ((210, 47, 39), (30, 80, 160))
    ]
    assert [(np.angle(hand, deg=True) + 95) % 360 - 5 for hand in hands] == pytest.approx([hours, minutes], abs=3)
    assert abs(hands[0]) < abs(hands[1])


def test_pies_dice_and_frames_show_their_numbers():
    assert len(blots(coloured(pixels("{pie 3/8}"), (244, 170, 65)))) == 3
    assert len(blots(coloured(pixels("{pie 3/8}"), (255, 255, 255)))) == 5
    assert len(blots(coloured(pixels("{pie 7/4}"), (244, 170, 65)))) == 7
    assert [len(blots(coloured(pixels(f"{{dice {n}}}"), (0, 0, 0)))) - 1 for n in range(1, 7)] == [1, 2, 3, 4, 5, 6]
    assert [len(blots(coloured(pixels(f"{{Frame {n}}}"), (210, 47, 39)))) for n in (0, 7, 10, 20)] == [0, 7, 10, 20]


def test_a_figure_that_cannot_be_drawn_is_left_out_with_a_remedy():
    deck, skipped = gathered("{clock 3:75}\n{pie 1/0}\n{dice 0}\n{frame x}\nat {clock 3} sharp\n{other}")
    assert [symbol.name for symbol in deck.symbols] == ["{other}"]
    assert len(skipped) == 5 and "{clock 3:30}" in in_english(skipped[0].reason)


def test_figures_are_told_apart_by_what_they_mean():
    deck, _ = gathered("{clock 3:30}\n{clock 3:35}\n{clock 15:30}\n{pie 1/2}\n{pie 2/4}")
    assert [symbol.included for symbol in deck.symbols] == [True, True, False, True, True]
    (problem,) = look_alikes.check_included(deck)
    assert in_english(problem.message).startswith("“1/2” and “2/4” come to the same")


@pytest.mark.parametrize(("name", "cards"), [("clocks", 31), ("fractions", 21), ("counting", 21)])
def test_a_ready_set_is_a_full_deck_of_pairs_with_nothing_to_warn_of(name, cards):
    deck = rondelle.make_deck(f"set:{name}", language="de", effort="quick")
    assert (len(deck.cards), deck.warnings) == (cards, ())
    assert all(len(symbol.forms) == 2 and symbol.forms[0].is_vector for symbol in deck.symbols)
    assert name != "clocks" or {s.pictures[0].key: s.name for s in deck.symbols}["{clock 3:30}"] == "halb vier"


def test_an_emoji_in_a_list_is_its_library_picture():
    deck, skipped = gathered("🍎\n❤️\n👍🏽\n🐈 le chat\n🍐🍐🍐\n↔\nI ❤ you")
    assert not skipped
    assert [[picture.key for picture in symbol.pictures] for symbol in deck.symbols] == [
        ["🍎"], ["❤"], ["👍🏽"], ["🐈"], ["{emoji 🍐 🍐 🍐}"], [], [],
    ]  # fmt: skip
    assert deck.symbols[3].label == "le chat" and "OpenMoji" in deck.symbols[3].credit
    assert len(gathered("🍎🍌🍒🐶")[0].symbols) == 4


def test_a_root_and_thousands_stay_within_their_fraction():
    root, thousandth = (maths.terms(text) for text in ("√3/2", "1/1 000"))
    assert (len(root), len(thousandth)) == (1, 1) and "√3" in repr(root) and "1 000" in repr(thousandth)
    assert maths.terms("1 250/4") == ["1 250/4"]


@pytest.mark.parametrize(
    ("text", "colours"),
    [
        ("le chat\nla vache\nle pain", "blue red blue"),
        ("il gatto\nle mele\ngli occhi", "blue red blue"),
        ("a cat\tle chat\na cow\tla vache\na bird\tl'oiseau\na dog\tle chien", "blue red none blue"),
        ("a casa\no gato\na mesa", "red blue red"),
    ],
)
def test_articles_give_the_colours_of_their_own_language(text, colours):
    deck = article_colours.by_article(gathered(text)[0])
    assert [symbol.colour for symbol in deck.symbols] == [cells.colour_in(name) or "" for name in colours.split()]


def test_a_column_of_articles_joins_its_nouns():
    deck, _ = gathered("der\tHund\ndie\tKuh\ndas\tHaus\nder\tMond")
    assert [[word.text for word in s.recipes] for s in deck.symbols][:2] == [["der Hund"], ["die Kuh"]]


def test_the_names_of_colours_are_not_printed_in_other_colours():
    deck = settle.settle(gathered("rot\nblau\ngrün", paper="card", cut="none")[0])
    assert np.ptp(page_pixels(pdf_of(deck))[0], axis=2).max() < 20


def test_a_colour_may_be_light_or_dark_in_any_language():
    light, dark = ("hellblau", "bleu clair", "Light blue", "azul claro"), ("dunkelblau", "bleu foncé", "blu scuro")
    (lighter,), (darker,) = (set(map(cells.colour_in, names)) for names in (light, dark))
    assert (
        colours.relative_luminance(darker)
        < colours.relative_luminance(cells.colour_in("blue"))
        < colours.relative_luminance(lighter)
    )
    assert cells.colour_in("Hellebarde") is None
