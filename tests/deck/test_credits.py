"""A credit stays with its picture, and is printed for as long as that picture is in play."""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

import rondelle
from rondelle.deck import edits
from rondelle.deck.settle import settle
from rondelle.deck.words import word_pictures
from rondelle.symbols import importer
from rondelle.symbols.library.entries import CREDIT
from rondelle.symbols.model import Word
from rondelle.symbols.sources.collect import Pasted
from support import pictures
from support.measuring import pdf_of, texts_on

HILL = '<path d="M10 90L50 5L90 90z" fill="green"/>'
POND = '<ellipse cx="50" cy="60" rx="45" ry="25" fill="blue"/>'
TWO_THINGS = '<circle cx="18" cy="70" r="14" fill="red"/><rect x="66" y="56" width="28" height="28" fill="blue"/>'


def drawn_by(maker, art):
    line = f'<text y="114" font-size="5">Created by {maker}</text>'
    return importer.read([Pasted(maker, pictures.svg(art + line, 'viewBox="0 0 100 125"'))]).symbols[0]


def printed_makers(deck):
    text = " ".join(texts_on(pdf_of(settle(deck))))
    return {maker for maker in ("Ann", "Bob", "Cy", "OpenMoji") if f"by {maker}" in text}


@pytest.fixture(scope="module")
def joined(shapes):
    """A deck whose first symbol shows pictures by Ann and by Bob."""
    deck = rondelle.make_deck(shapes, order=2, effort="quick")
    deck = edits.replace_symbol(deck, 1, drawn_by("Ann", HILL))
    deck = edits.replace_symbol(deck, 2, drawn_by("Bob", POND))
    return settle(edits.join_symbols(deck, [1, 2]))


def test_joined_pictures_keep_their_credits_also_when_saved(joined, tmp_path):
    rondelle.save(joined, tmp_path / "a.rondelle")
    reopened = rondelle.load(tmp_path / "a.rondelle")
    assert [picture.credit for picture in reopened.by_id[1].pictures] == ["Created by Ann", "Created by Bob"]
    assert printed_makers(reopened) == {"Ann", "Bob"}


def test_a_picture_that_goes_takes_only_its_own_credit(joined):
    (sloth,) = importer.read(pictures.searched("sloth")[:1]).symbols
    assert printed_makers(edits.replace_symbol(joined, 1, sloth)) == {"OpenMoji", "Bob"}
    assert printed_makers(edits.change_symbols(joined, [1], recipes=joined.by_id[1].recipes[:1])) == {"Ann"}


def test_another_credit_on_the_same_art_is_a_change_but_needs_no_new_form(joined, monkeypatch):
    replaced = edits.change_symbols(joined, [1], recipes=(*drawn_by("Cy", HILL).recipes, joined.by_id[1].recipes[1]))
    monkeypatch.setattr(importer, "prepare_forms", None)
    assert replaced != joined and settle(replaced).dealt == joined.dealt
    assert printed_makers(replaced) == {"Cy", "Bob"}


def test_joining_two_copies_of_a_picture_keeps_both_credits():
    deck = rondelle.Deck((replace(drawn_by("Ann", HILL), id=1), replace(drawn_by("Cy", HILL), id=2)))
    (picture,) = edits.join_symbols(deck, [1, 2]).symbols[0].pictures
    assert picture.credit == "Created by Ann. Created by Cy"


def test_the_parts_of_a_page_have_only_the_pages_credit():
    page = drawn_by("Ann", TWO_THINGS)
    page = replace(page, recipes=(*page.recipes, *drawn_by("Bob", POND).recipes))
    assert [part.credit for part in importer.split_up(page)] == ["Created by Ann"] * 2


def test_a_words_library_picture_brings_its_credit_and_takes_it_away():
    deck = rondelle.Deck((replace(drawn_by("Ann", HILL), id=1, recipes=(Word("cat"),), forms=()),))
    deck = word_pictures.with_choices(deck, {1: word_pictures.Choice("🐈")})
    assert deck.by_id[1].credit == CREDIT.template
    assert word_pictures.with_choices(deck, {1: word_pictures.Choice()}).by_id[1].credit == ""


def test_an_old_deck_prints_the_credits_that_its_symbols_had(tmp_path):
    path = tmp_path / "old.rondelle"
    with zipfile.ZipFile(Path(__file__).with_name("version-1.rondelle")) as old, zipfile.ZipFile(path, "w") as copy:
        document = json.loads(old.read("deck.json"))
        document["symbols"][0]["credit"] = CREDIT.template
        document["symbols"][1]["credit"] = "Created by Ann"
        for name in old.namelist():
            copy.writestr(name, json.dumps(document) if name == "deck.json" else old.read(name))
    assert printed_makers(rondelle.load(path)) == {"OpenMoji", "Ann"}
