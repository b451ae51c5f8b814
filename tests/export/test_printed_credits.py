"""Each way of exporting prints the credits of its pictures, and never among the symbols.

What a credit adds to a file is found by comparing that with the same deck's, whose pictures have no credit.
"""

import io
import re
from dataclasses import replace

import numpy as np
import pytest
import resvg_py
from PIL import Image
from scipy import ndimage

import rondelle
from rondelle.base import colours, pdfium
from rondelle.deck import build
from rondelle.export import reprints
from rondelle.export.formats import table, writer
from rondelle.export.sheets import credits
from rondelle.symbols.library.entries import CREDIT
from support import commands, needs
from support.measuring import pdf_of, texts_on

pytestmark = needs.qt

DPI = 120
PER_MM = DPI / 25.4
PDF, CARDS, BACKS = table.PDF, table.CARDS, table.BACK_SHEETS
PNG, SVG, CUT, SHOP = (table.FOR_FOLDERS[name] for name in ("png", "svg", "cut", "shop"))
NO_ROOM_FOR_A_FOOTER = {"paper": "97x97"}


@pytest.fixture(scope="module")
def animals():
    return rondelle.make_deck("set:animals", order=2, effort="quick", dpi=DPI)


def credited(deck, credit_for):
    def recipes(symbol):
        return tuple(replace(recipe, credit=credit_for(symbol)) for recipe in symbol.recipes)

    return deck.with_symbols(replace(symbol, recipes=recipes(symbol)) for symbol in deck.symbols)


def by_makers(deck):
    return credited(deck, lambda symbol: f"Created by Maker{symbol.id}x from the Icon Club")


def pages_of(deck, format, folder):
    """The text and the pixels of each page or image that is written, by name. A PNG has no text."""
    folder.mkdir()
    pages = {}
    for file in writer.write(deck, folder / "deck.pdf" if format.name == "pdf" else folder, format):
        content = file.read_bytes()
        if file.suffix == ".pdf":
            for index, text in enumerate(texts_on(content)):
                pages[f"{file.stem} {index + 1}"] = text, pdfium.render(content, index, dpi=DPI)
        elif file.suffix == ".png":
            pages[file.stem] = "", Image.open(file)
        elif format is SVG:
            text = " ".join(re.findall('aria-label="([^"]*)"', content.decode()))
            png = resvg_py.svg_to_bytes(svg_string=content.decode(), dpi=DPI)
            pages[file.stem] = text, Image.open(io.BytesIO(bytes(png)))
    return {name: (" ".join(text.split()), np.asarray(image.convert("RGBA"))) for name, (text, image) in pages.items()}


def added_by_credits(deck, format, tmp_path):
    """For each page that differs: its text, its pixels, those that it has with no credit, and where they differ."""
    with_credit = pages_of(deck, format, tmp_path / "with")
    without = pages_of(credited(deck, lambda _: ""), format, tmp_path / "without")
    found = {}
    for name, (text, pixels) in with_credit.items():
        plain = without[name][1]
        if (differs := (pixels.view(np.uint32) != plain.view(np.uint32))[..., 0]).any():
            found[name] = text, pixels, plain, differs
    return found


def assert_touches_nothing(plain, differs):
    """What lies under and around the credit is of one colour, and not transparent."""
    around = plain[ndimage.binary_dilation(differs, iterations=1)]
    assert (around == around[0]).all() and around[0, 3] == 255


def depths_on_card(deck, differs):
    rows, columns = np.nonzero(differs)
    middle = complex(*differs.shape[::-1]) / 2
    return deck.settings.card.depth((columns + 0.5 + 1j * (rows + 0.5) - middle) / PER_MM)


# The format, the options, what carries the credit, and on which of the pages.
WAYS = [
    (PDF, {}, "footer", "deck [12]"),
    (PDF, {"paper": "avery-l7670", "only": "1"}, "footer", "deck 1"),
    (PDF, {**NO_ROOM_FOR_A_FOOTER, "only": "1,2"}, "rim", "deck"),
    (PDF, {"paper": "card", "look": "wreath", "only": "1,2"}, "rim", "deck [13]"),
    (PDF, {"paper": "card", "extras": "rules", "only": "1"}, "rules", "deck 2"),
    pytest.param(PDF, {"paper": "card", "press": needs.PRESS_PROFILE, "only": "1"}, "rim", "", marks=needs.ghostscript),
    (CARDS, {"only": "3"}, "footer", "deck 1"),
    (CARDS, {"paper": "card", "only": "3", "extras": "box,rules", "look": "wreath"}, "rim", "deck 1"),
    (BACKS, {"look": "scrapbook", "only": "1"}, "footer", "deck 1"),
    (SHOP, {"only": "1,2"}, "rim", "fronts"),
    (SHOP, {"extras": "rules", "only": "1"}, "rules", "fronts 2"),
    (SHOP, {"extras": "box", "look": "wreath", "only": "1"}, "extra", "extras 2"),
    (SHOP, {"extras": "box", "back": "symbols", "only": "1"}, "rim", "fronts 1"),
    (SHOP, {"extras": "leaflet", "only": "1"}, "extra", "extras"),
    (PNG, {"extras": "box,leaflet", "look": "wreath", "only": "1,2"}, "rim", "card"),
    (PNG, {"extras": "rules", "only": "1"}, "rules", "rules"),
    (SVG, {"extras": "leaflet", "only": "1,2"}, "rim", "card"),
    (CUT, {"extras": "rules,leaflet", "only": "1,2", "paper": "a5"}, "rim", "sheet"),
    (CUT, {"spares": True, "only": "1", "paper": "a5"}, "rules", "sheet-01"),
    (CUT, {"extras": "box", "look": "wreath", "only": "1"}, "extra", "box-tray"),
]


@pytest.mark.parametrize(("format", "options", "carrier", "where"), WAYS)
def test_each_way_of_exporting_library_art_prints_its_credit(animals, tmp_path, format, options, carrier, where):
    deck = build.finish(build.with_options(animals, **options))
    if format is CARDS:
        deck = reprints.with_only_cards(deck, deck.settings.only)
    found = added_by_credits(deck, format, tmp_path)
    assert len(found) == 1 or (found and carrier == "footer")
    for name, (text, _, plain, differs) in found.items():
        assert re.match(where, name) and differs.sum() > 100
        assert format in (PNG, CUT) or ("OpenMoji" in text and "CC BY-SA 4.0" in text)
        if carrier in ("rim", "footer"):  # on the others, it moves the text around it
            assert_touches_nothing(plain, differs)
        if carrier == "rim" and format is not CUT:
            assert depths_on_card(deck, differs).min() > 0.3 and depths_on_card(deck, differs).max() < 5


@pytest.mark.parametrize(
    ("options", "least_depth"),
    [
        ({"paper": "makeplayingcards-circle", "background": "#808080"}, 3),
        ({"shape": "square", "sets": 2, "extras": "answers", "background": "navy"}, 3),
        ({"shape": "hexagon", "sets": 2, "margin": 9, "extras": "answers"}, 3),
        ({"shape": "rectangle", "margin": 0, "diameter": 50, "background": "red"}, 0.3),
        ({"diameter": 30, "margin": 0}, 0.3),
    ],
)
def test_the_rim_is_legible_and_clear_of_all_else_on_any_card(animals, tmp_path, options, least_depth):
    deck = build.finish(build.with_options(animals, only="1-3", **options))
    found = added_by_credits(deck, PNG, tmp_path)
    assert len(found) == deck.settings.sets
    for _, pixels, plain, differs in found.values():
        assert_touches_nothing(plain, differs)
        depths = depths_on_card(deck, differs)
        assert least_depth < depths.min() and depths.max() < 5 and np.ptp(depths) < 2
        inks = {colours.rgb_to_hex(*pixel[:3]) for pixel in pixels[differs]}
        assert max(colours.contrast(ink, deck.settings.background) for ink in inks) > 3


@pytest.mark.parametrize("options", [{}, {"paper": "a5"}, {"paper": "card"}, {"paper": "card", "extras": "leaflet"}])
def test_a_long_list_of_makers_is_printed_whole(animals, options):
    deck = by_makers(animals)
    text = " ".join(texts_on(pdf_of(deck, **options)))
    assert all(f"Maker{symbol.id}x" in text for symbol in deck.playing)


def test_makers_go_on_the_card_of_rules_unless_they_would_crowd_it(animals):
    few = credited(animals, lambda symbol: f"By Maker{symbol.id}")
    many = credited(animals, lambda symbol: f"By Maker{symbol.id}, who drew it for the Icon Club one summer")
    for deck, counts in ((few, [0, 7]), (many, [3, 0])):
        assert [
            text.count("Maker") for text in texts_on(pdf_of(deck, paper="card", extras="rules", only="1"))
        ] == counts


def test_a_box_that_would_cut_the_credits_short_is_not_relied_on(animals):
    deck = build.with_options(credited(animals, lambda symbol: f"By {symbol.id} " * 12), look="elegant", extras="box")
    assert len(credits.list_missing(deck, ["box"])) == 7


def test_credits_for_which_no_card_has_room_stop_the_export(animals):
    with pytest.raises(rondelle.RondelleError, match="no room along their rims"):
        pdf_of(credited(animals, lambda symbol: f"Maker{symbol.id} " * 60), paper="card", only="1")


def test_files_that_have_no_place_to_print_the_credit_come_with_it(animals, tmp_path):
    commands.run("symbols", "set:body", "--to", tmp_path / "symbols")
    backs = build.with_options(animals, paper="makeplayingcards-circle", look="wreath")
    writer.write(build.finish(backs), tmp_path / "backs", table.BACK_FILES)
    for folder in ("symbols", "backs"):
        assert (tmp_path / folder / "CREDITS.txt").read_text() == f"{CREDIT.template}\n"
        assert CREDIT.template in [Image.open(file).info.get("Copyright") for file in (tmp_path / folder).glob("*.png")]
