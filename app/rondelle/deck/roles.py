"""With piles or sides, decide which forms of a symbol go on word cards and which on picture cards.

These two *roles* are named after the usual case. A sum is a "word", and its answer a "picture". Of two languages, the
first is the "word".
"""

import re
from collections import Counter
from collections.abc import Sequence

from rondelle.base.messages import Message
from rondelle.deck.model import Card, Deck, Role, once_per_deck
from rondelle.deck.settings.options import Settings
from rondelle.deck.words import sums, typography
from rondelle.symbols.model import Recipe, Symbol, Word

_WORDS_AND_PICTURES = (Message("Words"), Message("Pictures"))
_SUMS_AND_ANSWERS = (Message("Sums"), Message("Answers"))
_NUMBERED_PILES = (Message("Pile 1"), Message("Pile 2"))
_NUMBERED_SIDES = (Message("Side 1"), Message("Side 2"))
_OPERATION = re.compile(r"\S *[-+−–×x*·÷:] *\S")  # which a fraction or a percentage lacks


def has_backs(settings: Settings) -> bool:
    """Return whether anything is printed behind the fronts. Piles need backs to tell them apart, chosen or not."""
    return settings.back != "none" or settings.faces != "mixed"


def forms_by_role(deck: Deck, symbol: Symbol) -> dict[Role, tuple[int, ...]]:
    """Return the indices of the symbol's forms that have each role. A lone form has both."""
    recipes = typography.wanted_recipes(deck, symbol)
    if len(recipes) == 1:
        return {"word": (0,), "picture": (0,)}
    words = _word_forms(deck, symbol, recipes)
    return {"word": words, "picture": tuple(index for index in range(len(recipes)) if index not in words)}


@once_per_deck
def role_names(deck: Deck) -> dict[Role, Message]:
    """Return what the two piles or sides are called, after what most of the symbols show on them."""
    numbered = _NUMBERED_SIDES if deck.settings.faces == "sides" else _NUMBERED_PILES
    votes: Counter[tuple[Message, Message]] = Counter()
    for symbol in deck.playing:
        recipes = typography.wanted_recipes(deck, symbol)
        if _has_words_and_pictures(recipes):
            votes[_WORDS_AND_PICTURES] += 1
        elif sums.answer_of(symbol) is not None:
            votes[_SUMS_AND_ANSWERS] += 1
        elif len(recipes) > 1:
            votes[numbered] += 1
    word, picture = max(votes, key=lambda names: votes[names], default=numbered)
    return {"word": word, "picture": picture}


def cards_with_role(deck: Deck, role: Role | None) -> dict[int, Card]:
    """Return the printed cards or sides that have this role, by their numbers."""
    return {number: card for number, card in deck.printed if card.role == role}


def opposing_cards(deck: Deck) -> tuple[dict[int, Card], dict[int, Card]]:
    """Return two lots of cards by their numbers. In play, a card of one meets any of the other with another number."""
    if deck.kept and deck.kept[0].role:
        return cards_with_role(deck, "word"), cards_with_role(deck, "picture")
    return cards_with_role(deck, None), cards_with_role(deck, None)


def describe_match(deck: Deck, symbol: Symbol, cards: Sequence[Card]) -> str:
    """Return the symbol in words, as it is on these cards: "6 × 7 = 42", or "dog / chien"."""
    recipes = [deck.form(spot).recipe for card in cards for spot in card.spots if spot.symbol == symbol.id]
    texts = [recipe.spelling for recipe in recipes if isinstance(recipe, Word)]
    answer = sums.answer_of(symbol)
    if answer is None:
        return " / ".join(dict.fromkeys(texts)) or symbol.printed_label
    shown_sums = [text for text in dict.fromkeys(texts) if text != answer]
    return " = ".join([*shown_sums, answer]) if shown_sums else sums.equation_of(symbol)


def _word_forms(deck: Deck, symbol: Symbol, recipes: Sequence[Recipe]) -> tuple[int, ...]:
    """Return the indices of the words among pictures, or of the sums beside their answer, or else of the first form."""
    texts = {index: recipe.spelling for index, recipe in enumerate(recipes) if isinstance(recipe, Word)}
    if _has_words_and_pictures(recipes):
        return tuple(texts)
    # A row that is plainly sums and their answer may be the other way round from the rest.
    plain_sums = tuple(index for index, text in texts.items() if _OPERATION.search(text))
    if len(plain_sums) == len(texts) - 1 and sums.answer_of(symbol) is not None:
        return plain_sums
    place = _place_of_answers(deck)
    has_a_number = any(character.isnumeric() for text in texts.values() for character in text)
    if place is None or not has_a_number:
        return (0,)
    return tuple(index for index in texts if index != min(place, len(texts) - 1))


@once_per_deck
def _place_of_answers(deck: Deck) -> int | None:
    """Return the index among their words at which most symbols have their answer, or None if none has one.

    One row cannot tell: "half of 8" is no sum that Rondelle can work out, and either of 1 and 100% could be the answer.
    """
    votes: Counter[int] = Counter()
    for symbol in deck.included:
        answer = sums.answer_of(symbol)
        if answer is not None:
            votes[[word.spelling for word in symbol.words].index(answer)] += 1
    return max(votes, key=lambda place: votes[place], default=None)


def _has_words_and_pictures(recipes: Sequence[Recipe]) -> bool:
    return 0 < sum(isinstance(recipe, Word) for recipe in recipes) < len(recipes)
