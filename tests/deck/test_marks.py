"""Words get a mark for which way is up where they would be misread, and nowhere else."""

from dataclasses import replace

import pytest

import rondelle
from rondelle.deck import edits
from rondelle.deck.checks import preflight
from rondelle.deck.checks.problems import Kind
from rondelle.deck.comparer import Comparer
from rondelle.deck.file.migrations import from_v2
from rondelle.deck.settle import marks, settle
from rondelle.symbols.model import Symbol, Word, WordForm
from rondelle.symbols.similarity import rotations
from support import needs


def symbols_of(rows):
    """Symbols such as "6 × 2,12", parted by bars. Their forms have no shapes, so only their texts count."""
    symbols = []
    for row in rows.split("|"):
        words = tuple(map(Word, row.split(",")))
        forms = tuple(WordForm(recipe=word, parts=(), silhouette=None, raggedness=0, thumbnail=b"-") for word in words)
        symbols.append(Symbol(row, words, forms))
    return symbols


@pytest.fixture
def by_text_alone(monkeypatch):
    monkeypatch.setattr(rotations, "compare_words", lambda *_: [])
    yield
    marks._compare_words.cache_clear()


@pytest.mark.parametrize(
    ("rows", "rotation", "marked"),
    [
        ("6|9|n|u|b|N|8|o|7", 30, "6|9|n|u|b|N"),
        ("6|9|n|u|b|q|N|Z|m|8|o|7", 0, "6|9|n|u|b|q"),
        ("3 × 6,18|9 × 9,81|3 × 9,27|10 × 6,60|10 × 9,90|16|7 × 13|sun|uns", 15, "18|81"),
        ("68|MOM|no|sun|69|SOS|pod|cat|16", 180, ""),
        ("68|89|MOM|wow|sun|uns|он|но|pod", 30, "68|89|MOM|wow|sun|uns|он|но"),
        ("26|92|12|21|10|01|60", 180, "26|92|01"),
        ("6 × 2|9 × 2|3 × 4|8 × 1|1 × 8|6 × 9", 180, "6 × 2|9 × 2"),
        ("6 × 7,42|63|6 × 5,30", 180, "6 × 7"),
        ("16|7 × 13", 180, "16"),
        ("18,81", 180, ""),
        ("54 ÷ 6|2 × 3|6:00|9:00", 180, "54 ÷ 6"),
        ("6 + ?|9 + ?|6 ÷ 18|81 ÷ 9", 180, "6 + ?|9 + ?|6 ÷ 18|81 ÷ 9"),
        ("く|へ|シ|ツ|あ", 180, "く|へ|シ|ツ"),
        ("く|へ|シ|ツ|あ", 30, "シ|ツ"),
        ("く|へ|シ|ツ|U|n", 0, "U|n"),
        ("U|A|く", 180, ""),
    ],
)
def test_what_would_be_misread_is_marked(by_text_alone, rows, rotation, marked):
    found = {form.recipe.text for form in marks.forms_to_mark(symbols_of(rows), rotation)}
    assert found == set(filter(None, marked.split("|")))


def test_no_mark_tells_twins_apart(by_text_alone):
    found = marks.find_confusable(symbols_of("O|0|l|I|A"), 0, Comparer())
    assert [(pair.likeness, *(symbol.name for symbol in pair.symbols)) for pair in found] == [
        ("same", "O", "0"),
        ("same", "l", "I"),
    ]


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    path = tmp_path_factory.mktemp("marks") / "words.txt"
    path.write_text("6 × 2\n9 × 2\n8 × 1\nS\ns\n+\n÷", "utf-8")
    return rondelle.make_deck(path, effort="quick", font="Lexend")


def marked_in(deck):
    return {symbol.name for symbol in deck.playing if symbol.forms[0].is_marked}


@needs.qt
def test_a_deck_gets_its_marks_and_only_real_twins_look_the_same(deck):
    assert marked_in(deck) == {"6 × 2", "9 × 2", "+"}
    same = [pair for pair in marks.find_confusable(deck.playing, 180, Comparer()) if pair.likeness == "same"]
    assert [[symbol.name for symbol in pair.symbols] for pair in same] == [["S", "s"]]


@needs.qt
def test_an_older_deck_keeps_its_cards_until_the_user_asks_for_the_marks(deck):
    def missing(deck):
        return [problem for problem in preflight.problems(deck) if problem.kind is Kind.MISSING_MARK]

    first = deck.symbols[0]
    older = edits.change_symbols(deck, [first.id], forms=(replace(first.forms[0], is_marked=False),))
    assert settle(older) == older
    (problem,) = missing(older)
    assert problem.symbols == (first.id,)
    mended = settle(problem.remedies[0].edit(older))
    assert marked_in(mended) == marked_in(deck) and not missing(mended)


@pytest.mark.parametrize(("thumbnail", "underlined"), [("a.bin", "6 16 no MOM N +"), (None, "6 16 no MOM N sun")])
def test_the_lines_that_older_versions_drew_count_as_marks(thumbnail, underlined):
    def was_underlined(text):
        return from_v2._was_underlined({"recipe": {"text": text, "is_maths": False}, "thumbnail": thumbnail})

    assert (
        list(filter(was_underlined, ["6", "16", "no", "MOM", "N", "+", "sun", "8", "69", "60", "cat"]))
        == underlined.split()
    )
