"""Problems carry remedies that mend them, and a comparison that fails stops nothing."""

import shutil
from dataclasses import replace

import pytest

import rondelle
from rondelle.base.messages import in_english
from rondelle.deck import edits, readiness, symbol_forms
from rondelle.deck.additions import edited_copies, new_symbols
from rondelle.deck.checks import preflight, printing
from rondelle.deck.checks.problems import TITLES, Kind, Severity
from rondelle.deck.settle import marks, settle
from rondelle.deck.words import word_pictures
from rondelle.export.checks import sheets as sheet_checks
from rondelle.symbols import importer
from rondelle.symbols.model import BackFraming, Symbol, Word
from rondelle.symbols.similarity import icons, rotations, thumbnails
from support import commands, needs, nouns, pictures
from support.measuring import pdf_of


@pytest.fixture(scope="module")
def seven(shapes):
    deck = rondelle.make_deck(shapes, order=2, effort="quick")
    return settle(edits.remove_symbols(deck, deck.by_id.keys() - {symbol.id for symbol in deck.playing}))


def of_kind(deck, kind):
    return [problem for problem in preflight.problems(deck) if problem.kind is kind]


def assert_each_remedy_mends(deck, kind):
    problem, *_ = of_kind(deck := settle(deck), kind)
    assert 1 <= len(problem.remedies) <= 3
    for remedy in problem.remedies:
        mended = settle(remedy.edit(deck))
        assert mended.kept and not of_kind(mended, kind), in_english(remedy.label)
    return problem


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        (Kind.SITTING_OUT, {"cards": 2}),
        (Kind.SMALL_SYMBOL, {"diameter": 20}),
        (Kind.ONLY_SOME_CARDS, {"only": "1,2"}),
        (Kind.DEDICATION_WITHOUT_RULES, {"dedication": "For Anna"}),
        (Kind.NO_BLEED, {"paper": "card", "back": "dots", "bleed": 0}),
        (Kind.PRINTED_CUT_LINE, {"paper": "lp6-85r"}),
        (Kind.LABELS_CUT_OFF, {"paper": "avery-l7670", "printer_margin": 6}),
        (Kind.NEEDLESS_ALIGNMENT, {"paper": "lp6-85r", "back": "dots", "back_offset": (2, 0)}),
        (Kind.NEEDLESS_ALIGNMENT, {"paper": "card", "back": "dots", "back_scale": (100, 101)}),
        (Kind.NEEDLESS_ALIGNMENT, {"cut": "spot", "front_scale": (100, 101)}),
        (Kind.NARROW_MARGIN_FOR_SETS, {"sets": 2, "margin": 1}),
        (Kind.NO_CARDS, {"order": 7, "cards": 55}),
        (Kind.EMOJI_IN_TITLE, {"title": "Party 🎉"}),
        (Kind.SMALL_RULES_CARD, {"spares": True, "diameter": 60}),
        (Kind.SMALL_RULES_CARD, {"paper": "card", "extras": "rules", "diameter": 60}),
    ],
)
def test_a_remedy_changes_the_setting_at_fault(seven, kind, settings):
    assert_each_remedy_mends(edits.with_settings(seven, **settings), kind)


def test_every_kind_has_a_short_title():
    assert set(TITLES) == set(Kind)
    assert all(len(in_english(title).split()) <= 7 and not title.values for title in TITLES.values())


def test_the_usual_deck_raises_no_complaint(starter):
    classic = settle(edits.with_settings(starter, order=7, cards=55, paper="a4"))
    assert preflight.problems(classic) == [] and sheet_checks.check_sheets(classic) == (10, [])


def test_a_border_shows_a_picture_in_the_cards_own_colour(seven):
    colour = "#{:02x}{:02x}{:02x}".format(*seven.symbols[0].forms[0].colour)
    assert_each_remedy_mends(edits.with_settings(seven, background=colour), Kind.LOW_CONTRAST)


@pytest.mark.parametrize("paper", ["a4", "cricut-a4", "avery-5294", "avery-5295", "avery-l7670", "lp6-85r"])
def test_the_usual_edge_and_a_printers_own_corrections_are_no_problem(seven, paper):
    deck = edits.with_settings(seven, paper=paper, back="dots", front_scale=(100, 101))
    if not deck.settings.paper.labels:
        deck = edits.with_settings(deck, back_offset=(2, 0))
    assert not [*printing.check_edge_of_labels(deck), *printing.check_alignment(deck)]


@needs.qt
def test_words_are_mended(seven):
    deck = edits.remove_symbols(seven, [seven.symbols[0].id])
    deck = new_symbols.add_symbols(deck, [Symbol("snow", (Word("snow"),), colour="#ffffff")])
    assert_each_remedy_mends(edits.with_settings(deck, word_colours="#fefefe"), Kind.LOW_CONTRAST)
    assert_each_remedy_mends(edits.with_settings(deck, ink="grey"), Kind.WORD_COLOURS_LOST)
    assert_each_remedy_mends(edits.with_settings(deck, font="No Such Font"), Kind.FORM_NOTE)
    guessed = word_pictures.with_choices(deck, {deck.symbols[-1].id: word_pictures.Choice("⛄", is_guessed=True)})
    assert_each_remedy_mends(guessed, Kind.GUESSED_PICTURE)


def test_a_back_is_fitted_or_recoloured(seven):
    logo = BackFraming("logo", keep=((0.0, 0.0, 1.0),), fit=(0.0, 0.0, 3.0))
    deck = edits.with_settings(
        replace(seven, back_picture=seven.symbols[0].forms[0], back_framing=logo), back="picture"
    )
    assert_each_remedy_mends(deck, Kind.BACK_CUT_OFF)
    colour = "#{:02x}{:02x}{:02x}".format(*deck.back_picture.colour)
    assert_each_remedy_mends(edits.with_settings(deck, back_colours=colour), Kind.BACK_LOW_CONTRAST)


def test_a_larger_design_lets_all_play(small):
    problem = assert_each_remedy_mends(edits.with_settings(small, order=2), Kind.SITTING_OUT)
    assert len(problem.symbols) == 6 and problem.severity is Severity.NEWS


def test_either_of_two_copies_can_be_left_out(seven):
    spare = replace(seven.symbols[1], name="spare")
    deck = edits.replace_symbol(seven, seven.symbols[1].id, seven.symbols[0])
    deck = settle(new_symbols.add_symbols(deck, [spare]))
    assert not readiness.can_export(deck, preflight.problems(deck))
    problem = assert_each_remedy_mends(deck, Kind.LOOK_ALIKE)
    assert problem.is_error and problem.symbols == (seven.symbols[0].id, seven.symbols[1].id)


@needs.qt
def test_a_word_can_be_joined_to_the_picture_that_it_names(seven):
    name = seven.symbols[0].name
    deck = new_symbols.add_symbols(seven, [Symbol(name, (Word(name),), favourite=True)])
    problem = assert_each_remedy_mends(deck, Kind.LOOK_ALIKE)
    assert in_english(problem.remedies[0].label) == "Join them"


def test_a_broken_rule_names_its_cards_and_is_mended_by_a_shuffle(seven):
    broken = seven.with_cards({1: replace(seven.dealt[1], spots=seven.dealt[0].spots)})
    assert assert_each_remedy_mends(broken, Kind.BROKEN_RULE).cards == (1, 2)


def break_comparison(monkeypatch, module, name):
    def fail(*_):
        raise ZeroDivisionError("in a comparison")

    monkeypatch.setattr(module, name, fail)
    edited_copies.forget()
    for cached in (marks._compare_pictures, marks._compare_words):
        cached.cache_clear()


@pytest.mark.parametrize(
    ("module", "name"),
    [
        (edited_copies, "find"),
        (icons, "find_originals"),
        (thumbnails, "alike_pairs"),
        (rotations, "compare_pictures"),
        (rotations, "compare_words"),
    ],
)
def test_a_failed_comparison_is_logged_and_told_once_and_the_deck_is_made(shapes, monkeypatch, caplog, module, name):
    break_comparison(monkeypatch, module, name)
    deck = rondelle.make_deck(shapes, order=2, effort="quick", ink="grey")
    assert len(deck.cards) == 7 and pdf_of(deck)
    assert sum("could not be looked for" in warning for warning in deck.warnings) == 1
    assert "ZeroDivisionError: in a comparison" in caplog.text


def test_the_other_comparisons_still_find_a_copy(tmp_path, monkeypatch):
    pictures.write_shapes(tmp_path, 7)
    shutil.copy(tmp_path / "shape 1.png", tmp_path / "the same.png")
    break_comparison(monkeypatch, edited_copies, "find")
    assert "a duplicate" in " ".join(rondelle.make_deck(tmp_path, effort="quick").warnings)


def test_checking_a_saved_deck_says_that_a_comparison_failed(seven, tmp_path, monkeypatch):
    rondelle.save(seven, tmp_path / "a.rondelle")
    break_comparison(monkeypatch, edited_copies, "find")
    result = commands.run("check", tmp_path / "a.rondelle")
    assert "could not be looked for" in result.stdout + result.stderr


@needs.qt
def test_marks_stay_when_a_comparison_fails(seven, monkeypatch):
    arrows = [Symbol(arrow, (Word(arrow),), favourite=True) for arrow in "←→"]
    deck = settle(new_symbols.add_symbols(seven, arrows))
    assert deck.symbols[-1].forms[0].is_marked
    break_comparison(monkeypatch, rotations, "compare_words")
    deck = settle(edits.with_settings(deck, gap=1))
    assert [symbol.forms[0].is_marked for symbol in deck.symbols[-2:]] == [True, True]


@needs.qt
def test_only_the_guessed_picture_of_a_joined_symbol_is_doubted_and_removed(seven):
    deck = new_symbols.add_symbols(seven, [Symbol("bedroom", (Word("bedroom"),))])
    own, word = deck.symbols[0], deck.symbols[-1]
    deck = word_pictures.with_choices(deck, {word.id: word_pictures.Choice("🛌", is_guessed=True)})
    deck = settle(edits.with_settings(edits.join_symbols(deck, [own.id, word.id]), order=2))
    (problem,) = of_kind(deck, Kind.GUESSED_PICTURE)
    assert problem.remedies[0].edit(deck).by_id[own.id].recipes == (*own.recipes, Word("bedroom"))
    assert not symbol_forms.remove_form(deck, own.id, 2).by_id[own.id].is_guessed


@needs.qt
def test_choosing_a_picture_for_joined_words_exchanges_only_the_first():
    deck = nouns.deck_of(["dog", "cat"])
    deck = word_pictures.with_choices(deck, {0: word_pictures.Choice("🐕"), 1: word_pictures.Choice("🐈")})
    deck = edits.join_symbols(deck, [0, 1])
    for key in "🐕🐩":
        chosen = word_pictures.with_choices(deck, {0: word_pictures.Choice(key)})
        assert [picture.key for picture in chosen.symbols[0].pictures] == [key, "🐈"]


def test_a_border_goes_only_on_the_picture_that_would_vanish(seven, tmp_path):
    (tmp_path / "night.svg").write_bytes(pictures.svg('<circle cx="50" cy="50" r="40" fill="#101010"/>'))
    (tmp_path / "day.svg").write_bytes(pictures.svg('<path d="M5 90L50 10L95 90Z" fill="yellow"/>'))
    deck = edits.remove_symbols(seven, [seven.symbols[0].id])
    deck = new_symbols.add_symbols(deck, importer.read([tmp_path]).symbols)
    id = deck.symbols[-2].id
    deck = edits.join_symbols(deck, [id, deck.symbols[-1].id])
    deck = settle(edits.with_settings(deck, background="#101010"))
    (problem,) = of_kind(deck, Kind.LOW_CONTRAST)
    day, night = problem.remedies[0].edit(deck).by_id[id].pictures
    assert night.treatment.border and not day.treatment.border


@needs.qt
def test_a_sum_with_a_wrong_answer_is_named_and_can_be_left_out(seven):
    wrong = Symbol("7 × 8", (Word("7 × 8"), Word("54")), favourite=True)
    deck = new_symbols.add_symbols(seven, [wrong])
    assert "7 × 8 ≠ 54" in in_english(assert_each_remedy_mends(deck, Kind.WRONG_ANSWER).message)


def test_a_remedy_for_one_symbol_leaves_another_of_the_same_picture_alone(seven, tmp_path):
    (tmp_path / "night.svg").write_bytes(pictures.svg('<circle cx="50" cy="50" r="40" fill="#101010"/>'))
    (night,) = importer.read([tmp_path]).symbols
    deck = new_symbols.add_beside(seven, replace(night, favourite=True))
    deck = new_symbols.add_beside(deck, replace(night, included=False))
    (problem,) = of_kind(settle(edits.with_settings(deck, background="#101010")), Kind.LOW_CONTRAST)
    *_, playing, left_out = problem.remedies[0].edit(deck).symbols
    assert playing.pictures[0].treatment.border and not left_out.pictures[0].treatment.border
