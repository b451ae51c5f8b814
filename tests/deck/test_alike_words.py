"""Words, names and sums that a player would take for another symbol, and how the picture finder avoids them."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from rondelle.base.blobs import Blob
from rondelle.base.languages import LANGUAGES
from rondelle.base.messages import News, in_english
from rondelle.deck import build, edits
from rondelle.deck.additions import new_symbols
from rondelle.deck.alike import words
from rondelle.deck.alike.likeness import Reason
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import Intake
from rondelle.deck.settle import deal, forms
from rondelle.deck.words import sums, word_pictures
from rondelle.deck.words.meanings import Lookup
from rondelle.symbols import importer
from rondelle.symbols.library import sets
from rondelle.symbols.model import Original, Picture, Symbol, Word
from rondelle.symbols.sources.lists.table import TypedList
from rondelle.symbols.words import arithmetic
from support import needs, nouns


def picture(key="", file="", caption=None):
    """Return a recipe for a library picture or for the user's own. The finder never looks at its pixels."""
    return Picture(Original(Blob((key + file).encode()), "SVG"), key=key, caption=caption and Word(caption))


def symbol(*shown, name=None, **fields):
    recipes = tuple(Word(form) if isinstance(form, str) else form for form in shown)
    return Symbol(name or shown[0], recipes, **fields)


def own(name, **fields):
    return symbol(picture(file=name, **fields), name=name)


def found(*symbols, **settings):
    symbols = [symbol(each) if isinstance(each, str) else each for each in symbols]
    deck = edits.with_settings(Deck(), **settings)
    deck = replace(deck, symbols=tuple(replace(each, id=id) for id, each in enumerate(symbols)))
    return list(words.find(deck, deck.symbols))


def reasons(*symbols, **settings):
    return {likeness.reason for likeness in found(*symbols, **settings)}


def gathered(text, **intake):
    deck, _ = build.gather([TypedList(text)], Intake(**intake))
    return deck


def table(sign, numbers, work_out):
    return "\n".join(f"{a} {sign} {b}\t{work_out(a, b)}" for a in numbers for b in numbers)


@pytest.mark.parametrize(
    "pair",
    [
        "l'eau|l’eau",
        "l´eau|lʼeau",
        "l' eau|l'eau",
        "le pain|le\u202fpain",
        "quoi\u00a0?|quoi?",
        "chat|ch\u2060at",
        "arc-en-ciel|arc\u2011en\u2013ciel",
        "x-y|x − y",
        "été|e\u0301te\u0301",
        "ＡＢＣ|abc",
        "ｶﾞﾑ|ガム",
        "ﬁn|Fin.",
    ],
)
def test_words_that_differ_only_in_their_kind_of_apostrophe_hyphen_or_space_are_alike(pair):
    assert reasons(*pair.split("|")) == {Reason.SPELLING}


@pytest.mark.parametrize("pair", ["dog|the dog", "das Auto|Auto", "eau|l’eau"])
def test_a_word_is_alike_with_and_without_its_article(pair):
    assert reasons(*pair.split("|")) == {Reason.SPELLING}


def test_two_articles_make_two_words():
    assert found("le tour", "la tour") == []


def test_a_number_is_alike_with_its_word():
    assert [likeness.ids for likeness in found("7", "seven", "eight", symbol("3", "three"))] == [(0, 1)]


@pytest.mark.parametrize(
    ("row", "wrong"),
    [("7 × 8|54", ("7 × 8", "54")), ("7 × 8|56", ()), ("3|9", ()), ("1,250 + 1|2,25", ()), ("half of 8|5", ())],
)
def test_a_sum_is_wrong_only_if_it_surely_does_not_come_to_its_answer(row, wrong):
    assert arithmetic.wrong_pair_among(row.split("|")) == wrong


def test_a_difference_that_is_the_lesson_raises_no_alarm():
    lessons = "its|it's|ou|où|3-4|34|a part|apart|peut-être|peut être|Maße|Masse|2³|23|1½|11/2|ねこ|ネコ"
    assert found(*lessons.split("|")) == []


def test_only_symbols_with_nothing_to_tell_them_apart_are_identical():
    assert [likeness.is_identical for likeness in found("grand", "grand")] == [True]
    assert not any(likeness.is_identical for likeness in found(own("Mum"), own("Mum"), names="caption"))
    deck = gathered("big\tgrand\ntall\tgrand\nsmall\tpetit\nbig\tgrand")
    assert [each.label for each in deck.included] == ["big / grand", "tall / grand", "small / petit"]
    (likeness,) = words.find(deck, deck.included)
    assert not likeness.is_identical and "both show “grand”" in in_english(likeness.detail)


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        (42, "6 × 7|6x7|7·6 = ?|84 : 2|84 ÷ 2|50-8|50 − 8|(3 + 3) * 7|6² + √36|４２|٤٢"),
        (Fraction(3, 2), "1½|1 1/2|1,5|1.50|150 %|3/4 ÷ 1/2|15 × 10^-1"),
        (1250, "1,250|1 250|1250"),
        (None, "12/05/2020|2020-05-12|12-5-2|1914-1918|3-4|9876-5432|+44 20-7946|(30) 123-456|007|3:30|1, 2"),
        (None, "1/0|√2|9^9^9^9|(9^64)^64|2(3)|x + 3|H2O|__import__('os')|1 2|..."),
    ],
)
def test_sums_are_worked_out_and_other_figures_are_not(value, texts):
    assert {text: arithmetic.value_of(text) for text in texts.split("|")} == dict.fromkeys(texts.split("|"), value)


def test_equal_amounts_raise_the_question():
    apples = symbol(picture("{emoji 🍎 🍎 🍎}"), name="apples")
    fish = symbol(picture("{emoji 🐠 🐠 🐠}"), name="fish")
    dice = symbol(picture("{dice 5}"), name="dice")
    three = symbol("three", picture("3⃣"))
    for pair in [("6 × 7", "7 × 6"), ("2 + 3", "5"), ("1/2", "0.5"), (dice, "4 + 1"), (apples, "3"), (three, "3")]:
        assert [(each.reason, each.is_identical) for each in found(*pair)] == [(Reason.AMOUNT, False)]
    assert reasons("1.250", "1250", language="de") == {Reason.AMOUNT}
    assert found("1.250", "1250", "6 × 7", "6 + 7", apples, fish, symbol("2 + 3", "5")) == []


@pytest.mark.parametrize(
    ("word", "pictured", "language"),
    [
        ("trousers", symbol("jeans", picture("👖")), None),
        ("read", symbol(picture("📖"), name="book", origin="picked"), None),
        ("dog", symbol("puppy", picture("🐶")), None),
        ("le pantalon", symbol("le jean", picture("👖")), "fr"),
        (symbol("lesen", "to peruse"), symbol("das Buch", picture("📖")), "de"),
        (symbol("el pantalón", "trousers"), own("jeans"), None),
        (own("reader", caption="read"), symbol("book", picture("📖")), None),
        ("der Hund", own("dog"), None),
        ("the Eiffel Tower", own("eiffel_tower"), None),
        ("mice", symbol("mouse", picture("🐭")), None),
        ("thumb", symbol(picture("👍🏽"), name="good", origin="picked"), None),
    ],
)
def test_a_word_that_names_anothers_picture_is_found(word, pictured, language):
    assert reasons(word, pictured, language=language) == {Reason.MEANING}


def test_a_name_counts_only_where_it_is_printed_and_surely_fits():
    assert found(own("jeans"), own("trousers")) == []
    assert reasons(own("jeans"), own("trousers"), names="faces") == {Reason.MEANING}
    assert found(own("tree"), own("fir tree"), names="faces") == []
    assert found("apple juice", "pineapple", symbol("apple", picture("🍎"))) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_set_has_an_alarm_with_its_names_shown(language):
    for name in sets.pictured():
        symbols = [symbol(picture(entry.key), name=entry.name, origin="set") for entry in sets.named(name, language)]
        assert [in_english(each.detail) for each in found(*symbols, names="faces", language=language)] == [], name


def test_the_picture_finder_avoids_a_picture_that_another_word_names_or_says_so():
    assert nouns.chosen_for(["winter", "dog"])[0].key == "❄"
    assert nouns.chosen_for(["pet", "puppy"])[0].key == "🐈"
    deck = nouns.deck_of(["winter", "snow", "football", "ball", "jeans", "trousers"])
    lookup = Lookup(deck)
    chosen = word_pictures.choose_pictures(deck, lookup)
    assert [choice.key for choice in chosen.values()] == ["☃", "🌨", "⚽", "ball", "👖", ""]
    assert "2 words also fit another’s picture: ball, trousers." in in_english(word_pictures.summarise(chosen, lookup))


@pytest.mark.parametrize(
    ("text", "symbols", "most_forms"),
    [(table("×", range(1, 13), int.__mul__), 59, 7), (table("+", range(10), int.__add__), 19, 11)],
    ids=["times", "plus"],
)
def test_no_fact_of_a_table_is_lost(text, symbols, most_forms):
    deck = gathered(text)
    assert len(deck.included) == len(deck.symbols) == symbols
    assert max(len(each.recipes) for each in deck.symbols) == most_forms
    assert Counter(word.text for each in deck.symbols for word in each.words) == Counter(
        set(text.replace("\n", "\t").split("\t"))
    )
    assert all(isinstance(note, News) for note in deck.notes) and list(words.find(deck, deck.symbols)) == []
    assert f"gives {symbols} symbols" in in_english(importer.read([TypedList(text)]).summaries[0])


def test_a_sum_that_is_added_later_joins_too_unless_it_is_wrong_or_read_literally():
    deck = gathered("6 × 7\t42\n1/4 + 1/4\t1/2")
    later = importer.read([TypedList("42\t7 × 6\n1 - 1/2\t1/2\n6 × 8\t42")]).symbols
    deck = new_symbols.add_symbols(deck, later)
    assert [each.label for each in deck.included] == ["6 × 7 / 42 / 7 × 6", "1/4 + 1/4 / 1/2 / 1 - 1/2", "6 × 8 / 42"]
    assert "6 × 7 = 7 × 6 = 42" in in_english(deck.notes[-1])
    assert len(gathered("6 × 7\t42\n7 × 6\t42", literal=True).included) == 2


@needs.qt
def test_an_answer_shows_as_often_as_its_sums_together():
    facts = "\n".join(f"{n} + 1\t{n + 1}\n1 + {n}\t{n + 1}" for n in range(10, 23))
    deck = deal.deal(forms.with_forms(gathered(facts), range(100)))
    shown = Counter(deck.form(spot).recipe.text for card in deck.kept for spot in card.spots)
    assert [shown[word.text] for each in deck.playing for word in each.words] == [1, 2, 1] * 13
    assert sums.answer_of(deck.symbols[0]) == "11"


def test_a_verb_is_alike_with_and_without_its_to():
    assert reasons("run", "to run") == {Reason.SPELLING} and found("to run", "to jump") == []


@pytest.mark.parametrize(("word", "language"), [("fruit", "en"), ("das Obst", "de"), ("les fruits", "fr")])
def test_the_word_for_a_kind_fits_every_picture_of_that_kind(word, language):
    def fits(key):
        return bool(found(word, symbol(picture(key), name="x", origin="picked"), language=language))

    assert all(map(fits, ["🍎", "🍏", "🍐", "🍌", "🥝", "🍉", "plum"])) and not fits("🥕")


def test_a_word_that_is_a_pictures_own_name_is_not_said_to_fit_itself():
    (likeness,) = found("Mum", own("Mum"))
    assert in_english(likeness.detail).startswith("“Mum” is a word on the cards, and also the name of")
