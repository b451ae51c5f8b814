import itertools
from collections import Counter

import pytest

import rondelle
from rondelle.base.languages import LANGUAGES
from rondelle.deck import build, symbol_forms
from rondelle.deck.alike import groups
from rondelle.deck.checks import preflight
from rondelle.deck.checks.problems import Severity
from rondelle.deck.settings.options import Intake
from rondelle.designs import plans
from rondelle.symbols.library import alphabets, first_letters, matching, sets, times_tables
from rondelle.symbols.words import arithmetic
from support import needs


def words_on_cards(deck):
    return {each.form.recipe for each in deck.appearances}


def gathered(*sources, **options):
    deck, _ = build.gather(sources, Intake(), **options)
    return deck


@pytest.fixture(scope="module")
def letters():
    return rondelle.make_deck("set:alphabet:capital,small,joined", effort="quick")


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_alphabet_fills_a_design_and_repeats_nothing(language):
    entries = sets.named("alphabet", language)
    texts = [word.text for entry in entries for word in entry.words]
    assert len(entries) in times_tables.CARDS_A_SYMBOL and len(set(texts)) == len(texts)


def test_the_designs_to_fill_are_real():
    for order, (size, fewest) in zip(range(3, 8), times_tables.CARDS_A_SYMBOL.items(), strict=True):
        appearances = Counter(point for card in plans.choose("classic", size, order).design() for point in card)
        assert (len(appearances), min(appearances.values())) == (size, fewest)


def test_every_choice_of_tables_has_all_its_facts_and_room_for_them():
    for count in times_tables.TABLES:
        for tables in itertools.combinations(times_tables.TABLES, count):
            entries = times_tables.entries("en", tables)
            answers = {word.text: entry.name for entry in entries for word in entry.words}
            assert all(answers[f"{n} × {table}"] == str(n * table) for table in tables for n in range(1, 11))
            assert max(len(entry.words) for entry in entries) <= times_tables.CARDS_A_SYMBOL[len(entries)]


def test_further_sums_continue_the_table_and_german_sums_have_a_dot():
    further = [[word.text for word in entry.words] for entry in sets.named("times-tables:7", "de") if entry.is_further]
    assert further == [["0 · 7", "0"], ["11 · 7", "77"], ["12 · 7", "84"]]
    assert arithmetic.answer_among(further[1]) == "77"


@pytest.mark.parametrize(
    "name", ["times-tables:13", "times-tables:9-6", "times-tables:six", "times-tables:2,", "alphabet:bold", "body:2"]
)
def test_a_bad_choice_is_named(name):
    with pytest.raises(rondelle.RondelleError, match=name.partition(":")[2]):
        sets.named(name)


@needs.qt
@pytest.mark.parametrize(("choice", "tables", "cards"), [("7", [7], 13), ("6-9,2", [2, 6, 7, 8, 9], 25)])
def test_every_fact_gets_onto_a_card(choice, tables, cards):
    deck = rondelle.make_deck(f"set:times-tables:{choice}", effort="quick")
    shown = {word.text for word in words_on_cards(deck)}
    assert len(deck.cards) == cards and any("added to fill" in warning for warning in deck.warnings)
    assert all({f"{n} × {table}", str(n * table)} <= shown for table in tables for n in range(1, 11))


@needs.qt
def test_each_letter_is_on_the_cards_in_print_and_joined_up_with_no_alarm(letters):
    shown = {(word.text, word.font) for word in words_on_cards(letters)}
    for letter in "abcdefghijklmnopqrstuvwxyz":
        assert {(letter.upper(), "Lexend"), (letter, "Lexend"), (letter, "Dancing Script")} <= shown
    assert [problem for problem in preflight.problems(letters) if problem.severity is not Severity.NEWS] == []


@needs.qt
def test_both_small_forms_are_marked_and_are_told_apart(letters):
    for symbol in letters.symbols:
        _, small, joined = symbol.forms
        assert small.parts != joined.parts and symbol_forms.form_for(symbol, 2) is joined
        assert len(set(symbol_forms.form_names(symbol))) == 3
        assert symbol.name not in "bdpqnu" or (small.is_marked and joined.is_marked)


@needs.qt
def test_capital_i_and_small_l_are_asked_about_in_a_font_without_bars():
    deck = rondelle.make_deck("set:alphabet", font="Nunito", effort="quick")
    assert [{deck.by_id[id].name for id in group.ids} for group in groups.find_groups(deck)] == [{"i", "l"}]


@needs.qt
def test_turkish_has_two_letters_i():
    assert groups.find_groups(gathered("set:alphabet", language="tr")) == []


def test_only_latin_letters_are_joined_up():
    assert [len(alphabets.forms_in(language)) for language in ("fr", "ru", "ar")] == [3, 2, 1]


def test_a_school_set_suits_a_beginner_unless_told_otherwise():
    def look(*sources, **options):
        settings = gathered(*sources, **options).settings
        return settings.font, settings.rotation, settings.diameter, settings.order

    usual = rondelle.Deck().settings
    assert look("set:alphabet") == look("set:alphabet", preset="reader") == ("Lexend", 0, 95, None)
    assert look(*sets.named("colours")[:7]) == ("Lexend", 0, 95, None)
    assert look("set:alphabet", rotation=usual.rotation, per_card=4) == ("Lexend", usual.rotation, 95, 3)
    assert look("set:alphabet", preset="toddler") == ("", 30, 95, 3)
    assert look(sets.entry("✏", None)) == look("set:counting") == ("", usual.rotation, usual.diameter, None)


@pytest.mark.parametrize("name", ["body", "clothes", "school", "colours"])
def test_a_picture_set_plays_whole_with_nothing_to_check(name):
    deck = rondelle.make_deck(f"set:{name}", effort="quick")
    assert len(deck.playing) == len(sets.named(name)) and deck.warnings == ()


def test_first_year_words_have_pictures_of_their_own():
    words = "knee neck shoulder back elbow jacket pocket button jump sit kick eat drink read under behind queen"
    assert [matching.matches(word, "en")[0].key for word in words.split()] == words.split()


def test_pictures_by_first_letter_follow_the_language_and_the_sound():
    def names(language, letter):
        return [entry.name for entry in first_letters.pictures_by_letter(language)[letter]]

    assert [names(*each)[0] for each in [("en", "a"), ("de", "b"), ("fr", "é"), ("es", "a"), ("ko", "ㄱ")]] == [
        "apple",
        "Baum",
        "étoile",
        "árbol",
        "개",
    ]
    assert "sheep" in names("en", "sh") and names("en", "s").index("sheep") > names("en", "s").index("sink")
    assert first_letters.pictures_by_letter("zh") == {}
