"""Ways to make different symbols that look alike easier to tell apart, as the photos of two sisters may need."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from rondelle.base.messages import Message
from rondelle.deck import differences, edits, symbol_forms
from rondelle.deck.model import Deck
from rondelle.deck.remedy import Remedy
from rondelle.deck.words import typography
from rondelle.symbols.model import Picture, PictureForm, Symbol, Word, word_in
from rondelle.symbols.treatment import FRAMES, STICKERS

# From Okabe and Ito's palette, which people who are colour-blind can tell apart too. The most different come first.
BORDER_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#000000", "#f0e442", "#56b4e9", "#d55e00")
WIDER = 1.6  # a frame then shows so many times as much across
ALL_OF_IT_FROM = 0.95  # of a photo's shorter side; a frame of this size has no more to show


def ways_to_set_apart(deck: Deck, ids: Collection[int]) -> list[Remedy]:
    """Return the ways that would work for these symbols. Each also remembers that they are different."""
    symbols = [symbol for symbol in deck.symbols if symbol.id in ids]
    if len(symbols) < 2 or not all(symbol.pictures for symbol in symbols):
        return []

    def way(label: Message, edit: Callable[[Deck, Sequence[Symbol]], Deck], explanation: Message) -> Remedy:
        return Remedy(label, partial(_set_apart, edit=edit, ids=tuple(ids)), explanation)

    ways = []
    if any(_showing_more(symbol) != symbol for symbol in symbols):
        explanation = Message("Clothes and surroundings help players to tell them apart.")
        ways.append(way(Message("Show more of each photo"), _show_more, explanation))
    if _can_show_names(deck, symbols):
        explanation = Message("Print its name under each of these pictures.")
        ways.append(way(Message("A name under each"), _add_captions, explanation))
    if deck.settings.ink == "colour" and len(symbols) <= len(BORDER_COLOURS):
        explanation = Message("Give each a border in a colour of its own.")
        ways.append(way(Message("Borders in different colours"), _add_borders, explanation))
    return ways


def _set_apart(deck: Deck, edit: Callable[[Deck, Sequence[Symbol]], Deck], ids: Collection[int]) -> Deck:
    symbols = [symbol for symbol in deck.symbols if symbol.id in ids]
    return differences.mark_different(edit(deck, symbols), ids)


def _show_more(deck: Deck, symbols: Sequence[Symbol]) -> Deck:
    return deck.with_symbols(map(_showing_more, symbols))


def _showing_more(symbol: Symbol) -> Symbol:
    """Return the symbol with the whole subject in place of each head, and a wider view in each frame."""
    recipes = list(symbol.recipes)
    for index, recipe in enumerate(symbol.recipes):
        form = symbol_forms.form_for(symbol, index)
        if not (isinstance(recipe, Picture) and isinstance(form, PictureForm) and form.photo):
            continue
        treatment = recipe.treatment
        if form.cutout in STICKERS and form.cutout != "subject":
            treatment = edits.with_own_outline(treatment, "subject")
        elif form.cutout in FRAMES and form.crop and form.crop.size < ALL_OF_IT_FROM:
            crop = form.crop._replace(size=min(WIDER * form.crop.size, 1.0))
            treatment = replace(treatment, cutout=form.cutout, crop=crop)
        recipes[index] = replace(recipe, treatment=treatment)
    return replace(symbol, recipes=tuple(recipes))


def _can_show_names(deck: Deck, symbols: Sequence[Symbol]) -> bool:
    """Return whether each symbol has a printable name of its own, and some do not show theirs yet."""
    names = {symbol.printed_name.casefold() for symbol in symbols if symbol.is_named}
    if len(names) < len(symbols):
        return False
    if deck.settings.names == "caption":
        return False
    return not all(word_in(picture) for symbol in symbols for picture in symbol.pictures)


def _add_captions(deck: Deck, symbols: Sequence[Symbol]) -> Deck:
    changed = []
    for symbol in symbols:
        name = Word(typography.name_to_print(symbol))
        recipes = []
        for recipe in symbol.recipes:
            if isinstance(recipe, Picture) and not recipe.caption:
                recipe = replace(recipe, caption=name)
            recipes.append(recipe)
        changed.append(replace(symbol, recipes=tuple(recipes)))
    return deck.with_symbols(changed)


def _add_borders(deck: Deck, symbols: Sequence[Symbol]) -> Deck:
    for symbol, colour in zip(symbols, BORDER_COLOURS):
        deck = edits.treat(deck, [symbol.id], border=colour)
    return deck
