"""Make sums that have one answer into forms of one symbol, so that 42 matches both 6 × 7 and 7 × 6."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rondelle.base.messages import Message, Named, News
from rondelle.deck.model import ORIGINS, Deck
from rondelle.symbols.model import Symbol, WordForm, content_of
from rondelle.symbols.words import arithmetic


class Joined(NamedTuple):
    """What came of joining new sums to others."""

    deck: Deck  # with further forms on any of its symbols
    new: list[Symbol]  # those that are still to be added


def answer_of(symbol: Symbol) -> str | None:
    """Return the answer, if the symbol shows one or more sums and what they come to."""
    return arithmetic.answer_among([word.spelling for word in symbol.words])


def equation_of(symbol: Symbol) -> str:
    """Return the symbol's sums and then their answer, as "6 × 7 = 7 × 6 = 42"; or "" if it has no answer."""
    answer = answer_of(symbol)
    if answer is None:
        return ""
    return " = ".join(sorted((word.spelling for word in symbol.words), key=lambda text: text == answer))


def join_by_answer(deck: Deck, new: Sequence[Symbol]) -> Joined:
    """Give each new sum to the first symbol, old or new, that has its answer, with a note. The symbols have their ids.

    A symbol stays apart if its list was read literally, or if it brings nothing new and so is a copy.
    """
    first_by_answer: dict[str | None, Symbol] = {}
    for symbol in deck.included:
        first_by_answer.setdefault(answer_of(symbol), symbol)
    grown: dict[int, Symbol] = {}
    apart = []
    for symbol in new:
        answer = None if symbol.is_literal else answer_of(symbol)
        first = first_by_answer.setdefault(answer, symbol)
        if answer is None or symbol.contents <= first.contents:
            apart.append(symbol)
            continue
        grown[first.id] = _with_forms_of(first, symbol)
        first_by_answer[answer] = grown[first.id]
    if grown:
        deck = replace(deck.with_symbols(grown.values()), notes=(*deck.notes, _tell_of(list(grown.values()))))
    return Joined(deck, [grown.get(symbol.id, symbol) for symbol in apart])


def turns_of_forms(symbol: Symbol, appearances: int) -> list[int]:
    """Return the indices of the forms that the symbol shows in turn.

    Each comes once. But an answer comes as often as all its sums together, as far as there is room for that, since
    that makes the most matches be between a sum and its answer.
    """
    turns = list(range(len(symbol.forms)))
    answer = answer_of(symbol)
    texts = [form.recipe.spelling if isinstance(form, WordForm) else "" for form in symbol.forms]
    if answer not in texts:
        return turns
    sum_count = len(turns) - 1
    length = min(2 * sum_count, appearances)
    return turns + [texts.index(answer)] * (length - len(turns))


def _with_forms_of(first: Symbol, second: Symbol) -> Symbol:
    """Return the first symbol with those forms of the second that it lacks."""
    lacking = tuple(recipe for recipe in second.recipes if content_of(recipe) not in first.contents)
    origin = min(first.origin, second.origin, key=ORIGINS.index)
    return replace(first, recipes=first.recipes + lacking, forms=first.forms + second.forms, origin=origin)


def _tell_of(symbols: Sequence[Symbol]) -> Message:
    equations = map(equation_of, symbols)
    message = Message(
        "Sums with one answer became one symbol, which shows each in turn: {sums}.", sums=Named(equations)
    )
    return News(Message("Sums were joined"), message)
