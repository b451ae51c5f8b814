"""The steps for printing name the pages that the PDF really has."""

import re

import pytest

from rondelle.base.messages import in_english
from rondelle.deck import build
from rondelle.deck.destinations import destination_of
from rondelle.export import reprints
from rondelle.export.formats import writer
from rondelle.export.formats.table import CARDS, FOR_FOLDERS, PDF
from rondelle.export.instructions import folders, pages
from support.measuring import texts_on

PAGES = r"pages? ((?:\d+(?:–\d+)?(?:, (?=\d))?)+)"
# What only that kind of page has printed on it.
SIGNS = {"front": r"Sheet \d+ of", "box": "Box: the", "calibration": "Calibration:", "back": "^(Hello|[AB]|\\s)+$"}


def kind_of(text):
    if not text.strip():
        return "blank"
    return next((kind for kind, sign in SIGNS.items() if re.search(sign, text)), "reading")


def said_and_printed(deck, tmp_path, format=PDF):
    """The steps as one text, and the kind of each page as told by the text in the written file."""
    writer.write(deck, tmp_path / "deck.pdf", format)
    steps = pages.list_steps(deck, destination_of(deck.settings), with_extras=format is PDF)
    return " ".join(map(in_english, steps)), [kind_of(text) for text in texts_on((tmp_path / "deck.pdf").read_bytes())]


def named(said, lead):
    """The page numbers that follow these words."""
    found = re.search(lead + PAGES, said)
    runs = [run.split("–") for run in found[1].split(", ")] if found else []
    return [number for run in runs for number in range(int(run[0]), int(run[-1]) + 1)]


def numbers(kinds, *wanted):
    return [number for number, kind in enumerate(kinds, 1) if kind in wanted]


def ready(small, **options):
    return build.finish(build.with_options(small, **{"title": "Hello", "back": "rings"} | options))


@pytest.mark.parametrize("duplex", ["long", "short", "manual", "fold"])
@pytest.mark.parametrize(
    "options",
    [
        {"back": "none", "extras": "calibration,box"},
        {"extras": "key,box", "sets": 2, "only": "1-7"},
        {"extras": "calibration,rules,answers", "copies": 2, "only": "1-4", "spares": True},
    ],
)
def test_at_home_each_page_is_named_once_with_the_right_sides(small, tmp_path, duplex, options):
    said, kinds = said_and_printed(ready(small, duplex=duplex, **options), tmp_path)
    fronts, backs = numbers(kinds, "front"), numbers(kinds, "back")
    assert bool(backs) == ("back" not in options and duplex != "fold")
    assert f"Load {len(fronts)} sheets of thick paper or card (A4)." in said and "actual size" in said
    if backs and duplex == "manual":
        assert (named(said, "the fronts, "), named(said, "the backs, ")) == (fronts, backs)
        assert f"page 1, with page {backs[0]} behind it" in said and "like a book" in said
    else:
        assert named(said, "the cards, ") == sorted(fronts + backs)
    is_flipped = bool(backs) and duplex != "manual"
    assert (f"on both sides. Flip on the {duplex} edge. Odd pages are fronts" in said) == is_flipped
    assert not is_flipped or backs == [front + 1 for front in fronts]
    assert ("Fold each sheet" in said) == (duplex == "fold" and "back" not in options)
    assert named(said, "the box, ") == numbers(kinds, "box")
    assert named(said, "the calibration, ") == numbers(kinds, "calibration")
    assert named(said, "Print (?=[^.]*one-sided, on plain)") == numbers(kinds, "reading")


def test_a_reprint_has_only_its_cards_and_a_wide_sheet_turns_like_a_calendar(small, tmp_path):
    deck = reprints.with_only_cards(ready(small, duplex="manual", paper="297x210", extras="answers,box"), [2, 9])
    said, kinds = said_and_printed(deck, tmp_path, CARDS)
    assert kinds == ["front", "back"] and "the backs, page 2," in said and "Answers" not in said
    assert "like a calendar" in said


@pytest.mark.parametrize("duplex", ["long", "manual"])
def test_labels_are_tried_first_and_their_backs_take_sheets_of_their_own(small, tmp_path, duplex):
    said, kinds = said_and_printed(ready(small, paper="lp6-85r", duplex=duplex, only="1-7"), tmp_path)
    assert "test sheet on plain paper" in said and "both sides" not in said
    assert len(kinds) == 4 and "Load 4 sheets of LP6/85R" in said and "pages 1–4, one-sided" in said
    if duplex == "manual":
        assert named(said, "the backs on ") == numbers(kinds, "back") == [3, 4]
    else:
        assert "even pages are backs" in said and numbers(kinds, "back") == [2, 4]


def test_a_shop_is_told_the_pages_the_size_and_the_inks(small, tmp_path):
    deck = ready(small, paper="card", bleed=3, cut="spot", only="1-2", extras="rules,key")
    said, kinds = said_and_printed(deck, tmp_path)
    assert numbers(kinds, "back") == [2, 4, 6] and len(kinds) == 7  # the rules are a card
    for words in ("pages 1–6, one to a page", "page 7 (Key)", "85 mm across", "3 mm of bleed", "RGB", "“CutContour”"):
        assert words in said


def test_a_shop_is_sent_the_new_files_of_a_folder_that_has_older_ones(small, tmp_path):
    (tmp_path / "fronts.pdf").write_bytes(b"older")
    deck = ready(small, only="1-2", copies=3, extras="key")
    files = writer.write(deck, tmp_path, FOR_FOLDERS["shop"])
    said = " ".join(map(in_english, folders.list_steps(deck, FOR_FOLDERS["shop"], files)))
    assert len(files) == 3 and all(file.name in said for file in files)
    assert "with (2) in their names" in said and "order 3 copies" in said
