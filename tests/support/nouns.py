"""How many school nouns get a right picture, of the model-labelled lists in tests/library. Run it for the figures."""

from pathlib import Path
from typing import NamedTuple

from rondelle.deck import edits
from rondelle.deck.model import Deck
from rondelle.deck.words import word_pictures
from rondelle.symbols.model import Symbol, Word

FOLDER = Path(__file__).parent.parent / "library"
LANGUAGES = ("fr", "de", "es")
A_LESSON = 25  # words that are looked up together


class Outcome(NamedTuple):
    word: str
    is_concrete: bool
    verdict: str  # right, bare or wrong
    choice: word_pictures.Choice


def deck_of(words, language=None):
    symbols = [Symbol(word, (Word(word),), id=n) for n, word in enumerate(words)]
    return edits.with_settings(Deck(tuple(symbols)), language=language)


def chosen_for(words, language=None):
    deck = deck_of(words, language)
    return list(word_pictures.choose_pictures(deck, word_pictures.Lookup(deck)).values())


def outcomes(language, is_told=False):
    """Every seventh word goes into one list, so that each has some that no picture shows."""
    rows = [line.split("\t") for line in (FOLDER / f"nouns-{language}.tsv").read_text("utf-8").splitlines()]
    lessons = len(rows) // A_LESSON
    for lesson in (rows[n::lessons] for n in range(lessons)):
        chosen = chosen_for([row[0] for row in lesson], language if is_told else None)
        for (word, kind, right), choice in zip(lesson, chosen, strict=True):
            verdict = "right" if choice.key in right.split() else "wrong" if choice.key else "bare"
            yield Outcome(word, kind == "concrete", verdict, choice)


if __name__ == "__main__":
    print("| | Nouns | Right | Right, but marked | Bare | Wrong, and marked | Wrong, not marked |\n" + "|---" * 7 + "|")
    for language in LANGUAGES:
        for kind, is_concrete in (("concrete", True), ("abstract", False)):
            got = [
                (each.verdict, each.choice.is_guessed) for each in outcomes(language) if each.is_concrete == is_concrete
            ]
            kinds = [("right", False), ("right", True), ("bare", False), ("wrong", True), ("wrong", False)]
            print(f"| {language}, {kind} | {len(got)} | {' | '.join(str(got.count(each)) for each in kinds)} |")
