"""What the cards of a word deck show: words, pictures, pictures with their words, or words against pictures.

The answer is kept in the settings `names` and `faces`. The symbols keep all their words and pictures whatever it is,
and typography.py decides which of those are printed.
"""

from typing import Literal, NamedTuple

from rondelle.base.progress import Progress, silent
from rondelle.deck import edits, presets
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import Faces
from rondelle.deck.words import sums, typography, word_pictures
from rondelle.deck.words.meanings import Lookup
from rondelle.symbols.model import Symbol

Shown = Literal["words", "pictures", "caption", "faces"]  # these are values of the setting `names`
Subject = Literal["words", "letters", "sums"]

SUGGESTED_FACES: Faces = "piles"  # every match needs reading, and the fronts need no second side


class Answer(NamedTuple):
    """What the user wants of a word deck."""

    shown: Shown
    faces: Faces = SUGGESTED_FACES  # it counts only if the symbols then have two forms
    is_for_readers: bool = True


def is_word_deck(deck: Deck) -> bool:
    """Return whether most of the deck's symbols have words of their own. Those that only fill it up do not count."""
    chosen = [symbol for symbol in deck.included if symbol.origin != "filler"]
    return 2 * sum(bool(symbol.words) for symbol in chosen) > len(chosen)


def present_answer(deck: Deck) -> Answer:
    """Return the answer that the deck follows now."""
    faces = deck.settings.faces if has_two_forms(deck) else SUGGESTED_FACES
    return Answer(shown_in(deck), faces, presets.is_for_readers(deck))


def suggested_answer(deck: Deck) -> Answer:
    """Return the answer to offer for a new deck: all that the user gave, in a way that early readers can play."""
    return Answer(shown_in(deck))


def subject_of(deck: Deck) -> Subject:
    """Return what most of the deck's words are."""
    symbols = deck.included
    if 2 * sum(sums.answer_of(symbol) is not None for symbol in symbols) > len(symbols):
        return "sums"
    return "letters" if 2 * sum(map(_is_letter, symbols)) > len(symbols) else "words"


def has_capitals_and_small_letters(deck: Deck) -> bool:
    """Return whether most of the included symbols are a capital first, and a small letter last."""
    pairs = [symbol.words for symbol in deck.included if len(symbol.words) > 1]
    return 2 * sum(words[0].text.isupper() and words[-1].text.islower() for words in pairs) > len(deck.included)


def _is_letter(symbol: Symbol) -> bool:
    """Return whether the symbol is from a built-in alphabet, or is a typed letter. A Chinese character is a word."""
    if symbol.pictures:
        return False
    return symbol.origin != "own" or all(
        len(word.text) == 1 and word.text.swapcase() != word.text for word in symbol.words
    )


def shown_in(deck: Deck) -> Shown:
    """Return what the deck's cards show now."""
    names = deck.settings.names
    if names == "none":
        return "faces" if has_pictured_words(deck) else "words"
    return names


def apply_answer(deck: Deck, answer: Answer, progress: Progress = silent) -> Deck:
    """Return the deck as the answer wants it, with pictures for its words if it needs those. Nothing is removed."""
    if answer.shown != "words":
        deck = word_pictures.with_choices(deck, pictures_to_add(deck), progress)
    return with_settings_for(deck, answer)


def with_settings_for(deck: Deck, answer: Answer) -> Deck:
    """Return the deck with the settings of this answer. Unlike `apply_answer` it finds no pictures, and is instant."""
    has_nothing_to_hide = answer.shown == "words" and not has_pictured_words(deck)
    deck = edits.with_settings(deck, names="none" if has_nothing_to_hide else answer.shown)
    deck = edits.with_settings(deck, faces=answer.faces if has_two_forms(deck) else "mixed")
    if answer.is_for_readers == presets.is_for_readers(deck):
        return deck
    return presets.set_for_readers(deck, answer.is_for_readers)


def pictures_to_add(deck: Deck) -> dict[int, word_pictures.Choice]:
    """Return the library's pictures for the deck's words, unless it has some: the user may have declined the rest."""
    if has_found_pictures(deck):
        return {}
    chosen = word_pictures.choose_pictures(deck, Lookup(deck))
    return {id: choice for id, choice in chosen.items() if choice.key}


def with_pictures_for(deck: Deck, ids: set[int], progress: Progress = silent) -> Deck:
    """Return the deck with library pictures for just these words, such as those that were added later."""
    return word_pictures.with_choices(deck, word_pictures.choose_pictures(deck, Lookup(deck), ids), progress)


def has_pictured_words(deck: Deck) -> bool:
    """Return whether any included symbol has both a word and a picture."""
    return any(symbol.words and symbol.pictures for symbol in deck.included)


def has_found_pictures(deck: Deck) -> bool:
    """Return whether any of the included words has a picture from the library."""
    return any(symbol.pictures and word_pictures.can_take_a_picture(symbol) for symbol in deck.included)


def has_pairs(deck: Deck) -> bool:
    """Return whether most of the included symbols have several words, as a sum and its answer are."""
    return 2 * sum(len(symbol.words) > 1 for symbol in deck.included) > len(deck.included)


def has_two_forms(deck: Deck) -> bool:
    """Return whether the cards match across forms: a word with its picture or its partner, or a sum with its answer."""
    match shown_in(deck):
        case "faces":
            return any(len(typography.wanted_recipes(deck, symbol)) > 1 for symbol in deck.included)
        case "words":
            return has_pairs(deck)
        case _:
            return False
