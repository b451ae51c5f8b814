"""The catalogues, and the printed pages in each language."""

import re
import string
import subprocess
from pathlib import Path

import messages
import numpy as np
import polib
import pytest

import rondelle
from rondelle import RondelleError
from rondelle.base import languages
from rondelle.base.messages import Counted, Listed, Message, Wording, join_messages
from rondelle.export import text
from support import commands, needs, pseudo
from support.measuring import PER_MM, page_pixels, pdf_of, texts_on

pytestmark = needs.qt
TRANSLATED = ("fr", "de", "es", "it", "pt", "ja")
ALL_PAGES = {"extras": "key,rules,answers,box,calibration", "back": "rings", "sets": 2}


def faults_in(catalogue):
    def placeholders(template):
        return {(name, form) for _, name, form, _ in string.Formatter().parse(template) if name is not None}

    theirs = {(entry.msgid, entry.msgid_plural): entry for entry in catalogue}
    plurals = int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])
    for wanted in messages.template():
        entry = theirs.pop((wanted.msgid, wanted.msgid_plural), None)
        if not (entry and entry.translated()) or (entry.msgid_plural and len(entry.msgstr_plural) != plurals):
            yield "missing", wanted.msgid
        elif any(
            placeholders(form) != placeholders(wanted.msgid_plural or wanted.msgid)
            for form in entry.msgstr_plural.values() or [entry.msgstr]
        ):
            yield "placeholders", wanted.msgid
    yield from (("no longer used", template) for template, _ in theirs)


def catalogue_of(code):
    return polib.pofile(str(languages.TRANSLATIONS / f"{code}.po"))


def all_text(pdf):
    return "\n".join(texts_on(pdf))


@pytest.mark.parametrize("code", sorted({*TRANSLATED, *languages.translated()} - {"en"}))
def test_a_catalogue_has_every_message_with_its_placeholders(code):
    assert list(faults_in(catalogue_of(code))) == [], "run `python3 run.py messages`, and translate what is new"


def test_that_check_finds_faults():
    catalogue = catalogue_of("fr")
    catalogue.remove(catalogue.find("How to play"))
    catalogue.find("Card {number}").msgstr = "Carte {numéro}"
    assert sorted(faults_in(catalogue)) == [("missing", "How to play"), ("placeholders", "Card {number}")]


def test_plurals_decimals_and_lists_are_the_languages_own():
    cards = [Counted("{count} card", "{count} cards", count) for count in (0, 2)]
    assert list(map(Wording("fr").say, cards)) == ["0 carte", "2 cartes"]
    assert Wording("de").say(Message("{size:.1f}", size=2.5)) == "2,5"
    assert Wording("ja").say(join_messages(Message("{a}", a=Listed("ab")), Message("c"))) == "a、bc"


@pytest.mark.parametrize("options", [{}, {"paper": "card"}, {"game": "triple"}, {"game": "twin"}], ids=str)
def test_no_page_has_untranslated_text(options, monkeypatch):
    monkeypatch.setattr(languages, "catalogue", pseudo.catalogue)
    deck = rondelle.make_deck("set:nature", language="fr", effort="quick", cards=5, **ALL_PAGES, **options)
    printed = all_text(pdf_of(deck))
    assert "Ĥóŵ ţó þĺáý" in printed
    assert (
        pseudo.untranslated(
            printed, but=[*(s.name for s in deck.symbols), "--back-offset", "--back-scale", "--front-scale"]
        )
        == set()
    )


@pytest.mark.parametrize("code", [*TRANSLATED[:-1], pytest.param("ja", marks=needs.cjk)])
def test_the_longest_rules_stay_on_their_page_in_every_language(code):
    deck = rondelle.make_deck("set:nature", game="triple", order=6, effort="quick", language=code, names="faces")
    for paper in ("letter", "a5"):
        page, _ = page_pixels(pdf_of(deck, paper=paper, extras="rules", only=1), 1)
        inked, edge = page.min(2) < 200, 13 * PER_MM
        assert inked[edge:-edge, edge:-edge].sum() == inked.sum(), paper
        assert np.flatnonzero(inked.any(1))[-1] > 0.6 * len(page), paper


@needs.poppler
@needs.cjk
def test_japanese_pages_can_be_searched(small, tmp_path):
    rondelle.export_pdf(small, tmp_path / "a.pdf", language="ja", extras="rules")
    found = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], encoding="utf-8")
    assert Wording("ja").say(Message("How to play")) in found


def test_a_language_that_no_font_has_is_refused_with_a_remedy(small, monkeypatch):
    monkeypatch.setattr(text, "_can_draw", lambda letters: False)
    with pytest.raises(RondelleError, match="Noto Sans CJK"):
        pdf_of(small, language="ja")


def test_the_command_line_and_old_decks_stay_english(shapes, tmp_path):
    arguments = ["--effort", "quick", "--language", "fr", "--only", 99, "-o", tmp_path / "a.pdf"]
    french = {"LANG": "fr_FR.UTF-8", "LANGUAGE": "fr", "LC_ALL": "fr_FR.UTF-8"}
    failed = commands.launch("make", shapes, *arguments, status=1, env=french)
    assert "There is no card 99 to print." in failed.stderr
    old = Path(__file__).parent.parent / "deck" / "version-1.rondelle"
    commands.launch("make", old, "--extras", "rules", "-o", tmp_path / "a.pdf", env=french)
    assert "How to play" in all_text((tmp_path / "a.pdf").read_bytes())


def test_a_language_without_pages_says_so(shapes):
    deck = rondelle.make_deck(shapes, language="ko", extras="rules", effort="quick")
    assert any("in English" in each for each in deck.warnings)
    with pytest.raises(RondelleError, match="one of: en, fr"):
        rondelle.make_deck(shapes, language="xx")
