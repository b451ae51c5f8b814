"""Edits: instant functions from Deck to Deck. `settle` does the slow work that follows from them.

Symbols are named by their ids, and cards by their `numbers`, which are indices in `Deck.dealt`.
"""

import itertools
import random
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.base.text import tidy
from rondelle.deck import layout_policy
from rondelle.deck.model import ORIGINS, Arrangement, Deck
from rondelle.designs import verify
from rondelle.layout.job import Layout
from rondelle.symbols import Cutout
from rondelle.symbols.library import sets
from rondelle.symbols.model import Picture, Recipe, Symbol, Word, content_of, join_credits, word_in
from rondelle.symbols.sources.lists.table import MOST_LETTERS
from rondelle.symbols.treatment import FRAMES, Treatment

SHUFFLE_SEEDS = 1_000_000  # a shuffle draws its seed from so many, which keeps it short enough to type


# The whole deck


def with_settings(deck: Deck, **changes: Any) -> Deck:
    """Return the deck with these settings changed. The names of library pictures follow a change of language."""
    language_before = deck.settings.language
    deck = replace(deck, settings=deck.settings.changed(**changes))
    if "names" in changes:  # a deck from an earlier release follows this setting in full once it is chosen anew
        kept_apart = [symbol for symbol in deck.symbols if symbol.keeps_words_apart]
        deck = deck.with_symbols(replace(symbol, keeps_words_apart=False) for symbol in kept_apart)
    if deck.symbols and deck.settings.language != language_before:
        deck = _translate_library_names(deck, language_before)
    return deck


def shuffle_deck(deck: Deck) -> Deck:
    """Return the deck with a new random seed, so that every card is dealt and packed anew."""
    return with_settings(deck, seed=random.randrange(SHUFFLE_SEEDS))


def with_notes(deck: Deck, notes: Iterable[Message]) -> Deck:
    """Return the deck with those of these notes added that it does not have yet."""
    return replace(deck, notes=tuple(dict.fromkeys([*deck.notes, *notes])))


# Symbols


def remove_symbols(deck: Deck, ids: Collection[int]) -> Deck:
    """Return the deck without these symbols."""
    return replace(deck, symbols=tuple(symbol for symbol in deck.symbols if symbol.id not in ids))


def change_symbols(deck: Deck, ids: Collection[int], **changes: Any) -> Deck:
    """Return the deck with these fields changed on each of these symbols."""
    if changes.get("favourite"):  # a new favourite plays, even if it was swapped out before
        swapped_out = [symbol for symbol in deck.symbols if symbol.id in ids and symbol.priority < 0]
        deck = deck.with_symbols(replace(symbol, priority=0) for symbol in swapped_out)
    return deck.with_symbols(replace(symbol, **changes) for symbol in deck.symbols if symbol.id in ids)


def rename(deck: Deck, id: int, name: str) -> Deck:
    """Give a symbol a new name, unless that is blank. A word or caption that spelled the old name follows it."""
    symbol = deck.by_id[id]
    name = tidy(tidy(name)[:MOST_LETTERS])  # again, since the cut may leave a space at the end
    if not name:
        return deck
    recipes = tuple(_respell(recipe, symbol.printed_name, name) for recipe in symbol.recipes)
    other_names = {other.name for other in deck.symbols if other.id != id}
    return deck.with_symbols([with_name(replace(symbol, recipes=recipes, is_named=True), name, other_names)])


def claim_name(deck: Deck, id: int, name: str) -> Deck:
    """Give a symbol this name with no number, if it is free or only a left-out symbol has it. Its words stay."""
    holders = [symbol for symbol in deck.symbols if symbol.name == name and not symbol.included and symbol.id != id]
    taken = {symbol.name for symbol in deck.symbols if symbol.id != id and symbol not in holders}
    named = with_name(replace(deck.by_id[id], is_named=True), name, taken)
    taken.add(named.name)
    return deck.with_symbols([named, *(with_name(holder, holder.printed_name, taken) for holder in holders)])


def replace_symbol(deck: Deck, id: int, new: Symbol, index: int | None = None) -> Deck:
    """Put the first form of `new` in place of a symbol's recipe at `index`, or else its picture, or its first form.

    The symbol keeps its place on the cards, its caption, its border, its other forms and any name of its own. Without
    an `index`, a picture never takes the place of a word, but joins it.
    """
    old = deck.by_id[id]
    incoming = new.recipes[0]
    if index is None and isinstance(incoming, Picture) and not old.pictures:
        picture = replace(incoming, treatment=replace(incoming.treatment, enhance=deck.settings.enhance))
        origin = min(old.origin, new.origin, key=ORIGINS.index)
        forms = (*old.forms, *new.forms[:1])
        return change_symbols(deck, [id], recipes=(*old.recipes, picture), forms=forms, origin=origin)
    main_index = 0
    if isinstance(incoming, Picture) and old.pictures:
        main_index = old.recipes.index(old.pictures[0])
    if index is None:
        index = main_index
    outgoing = old.recipes[index]
    if isinstance(incoming, Picture) and isinstance(outgoing, Picture):
        treatment = replace(
            incoming.treatment,
            border=outgoing.treatment.border,
            border_width=outgoing.treatment.border_width,
            enhance=deck.settings.enhance,
        )
        joined_as = new.identity if outgoing.joined_as else None
        incoming = replace(incoming, treatment=treatment, caption=outgoing.caption, joined_as=joined_as)

    if index == main_index:
        if not old.is_named:
            deck = rename(deck, id, new.printed_name)
            deck = change_symbols(deck, [id], is_named=new.is_named)
        deck = change_symbols(deck, [id], file=new.file, origin=new.origin)
    else:  # filler that now has a picture of the user's must not make way for others
        deck = change_symbols(deck, [id], origin=min(old.origin, new.origin, key=ORIGINS.index))
    chosen_by_hand = {picture.key for picture in new.pictures}
    return change_symbols(
        deck,
        [id],
        recipes=_without_repeats([*old.recipes[:index], incoming, *old.recipes[index + 1 :]]),
        forms=(*new.forms[:1], *old.forms),  # settling keeps those that are still wanted
        guessed_keys=old.guessed_keys - chosen_by_hand,
    )


def join_symbols(deck: Deck, ids: Collection[int]) -> Deck:
    """Make these symbols one, with the best of their names. The first in the deck takes the others as further forms."""
    chosen = [symbol for symbol in deck.symbols if symbol.id in ids]
    if len(chosen) < 2:
        return deck
    first, *others = chosen
    namesake = best_named(chosen)
    joined = replace(
        first,
        recipes=_without_repeats([recipe for symbol in chosen for recipe in _recipes_to_join(symbol)]),
        forms=tuple(form for symbol in chosen for form in symbol.forms),
        file=namesake.file,
        origin=min((symbol.origin for symbol in chosen), key=ORIGINS.index),
        included=any(symbol.included for symbol in chosen),
        favourite=any(symbol.favourite for symbol in chosen),
        priority=max(symbol.priority for symbol in chosen),
        guessed_keys=frozenset(key for symbol in chosen for key in symbol.guessed_keys),
        accepted=frozenset(concern for symbol in chosen for concern in symbol.accepted),
    )
    deck = remove_symbols(deck.with_symbols([joined]), [symbol.id for symbol in others])
    if not namesake.is_named:
        return deck
    return claim_name(deck, first.id, namesake.printed_name)


def treat(deck: Deck, ids: Collection[int], contents: Collection[str] | None = None, **changes: Any) -> Deck:
    """Change these fields of the `Treatment` of these symbols' pictures: of all, or of those with these contents.

    A `cutout` becomes each picture's own choice. frames.py has the edits that frame pictures for a while.
    """
    if not changes:
        return deck

    def change(treatment: Treatment) -> Treatment:
        if "cutout" in changes:
            treatment = with_own_outline(treatment, changes["cutout"])
        return replace(treatment, **changes)

    return change_treatments(deck, ids, contents, change)


def with_own_outline(treatment: Treatment, cutout: Cutout) -> Treatment:
    """Return the treatment with an outline that was chosen for this picture, and so outlasts framing all photos."""
    return replace(treatment, cutout=cutout, cutout_before_frame=cutout if cutout in FRAMES else "auto")


def change_treatments(
    deck: Deck, ids: Collection[int], contents: Collection[str] | None, change: Callable[[Treatment], Treatment]
) -> Deck:
    """Apply a function to the `Treatment` of these symbols' pictures: of all, or of those with these contents."""

    def treated(recipe: Recipe) -> Recipe:
        if isinstance(recipe, Picture) and (contents is None or content_of(recipe) in contents):
            return replace(recipe, treatment=change(recipe.treatment))
        return recipe

    symbols = [symbol for symbol in deck.symbols if symbol.id in ids]
    return deck.with_symbols(replace(symbol, recipes=tuple(map(treated, symbol.recipes))) for symbol in symbols)


def with_name(symbol: Symbol, name: str, taken: Collection[str]) -> Symbol:
    """Return the symbol with this name. If that is taken it gets a number, which is never printed."""
    return replace(symbol, name=unused_name(name, taken), is_numbered=name in taken)


def best_named(symbols: Sequence[Symbol]) -> Symbol:
    """Return the symbol whose name they should share: a typed name before a file's, and a file's before a camera's.

    Among equals it is the plainest, so "Dad" wins over "Christmas 2023" and "Dad at the beach".
    """
    names = [symbol.printed_name.casefold() for symbol in symbols]

    def rank(symbol: Symbol) -> tuple[int, ...]:
        name = symbol.printed_name.casefold()
        stem = name.rstrip(" 0123456789") or name  # the people of "Party" are split off as "Party 1" and so on
        is_from_file = stem.replace("_", " ") in symbol.file.replace("_", " ").casefold()
        has_digits = any(map(str.isdigit, name))
        extends_another = any(name != other and name.startswith(other) for other in names)  # as "mum (1)" does
        word_count = len(name.split())
        return not symbol.is_named, is_from_file, extends_another, -names.count(name), has_digits, word_count

    return min(symbols, key=rank)


def unused_name(name: str, taken: Collection[str]) -> str:
    """Return the name itself if it is free, and else the first free one of "name (2)", "name (3)" and so on."""
    numbered = (f"{name} ({number})" for number in itertools.count(2))
    return next(candidate for candidate in itertools.chain([name], numbered) if candidate not in taken)


def _respell(recipe: Recipe, old_name: str, new_name: str) -> Recipe:
    """Return the recipe with its word or caption changed to the new name, if that spelled the old one."""
    word = word_in(recipe)
    if not word or word.spelling != old_name or old_name == new_name:
        return recipe
    new_word = Word(new_name, is_maths=word.is_maths, own_font=word.own_font)
    if isinstance(recipe, Picture):
        return replace(recipe, caption=new_word)
    return new_word


def _recipes_to_join(symbol: Symbol) -> list[Recipe]:
    """Return the symbol's recipes, with each picture knowing what it was called, so that it can be split off again."""
    recipes = []
    for recipe in symbol.recipes:
        is_alone = len(symbol.recipes) == 1
        if isinstance(recipe, Picture) and (is_alone or not recipe.joined_as):
            recipe = replace(recipe, joined_as=symbol.identity)
        recipes.append(recipe)
    return recipes


def _without_repeats(recipes: Sequence[Recipe]) -> tuple[Recipe, ...]:
    """Return each recipe once. A picture that came twice keeps the credits of both copies."""
    distinct: list[Recipe] = []
    for recipe in dict.fromkeys(recipes):
        if isinstance(recipe, Picture):
            copies = [other for other in recipes if isinstance(other, Picture) and other == recipe]
            recipe = replace(recipe, credit=join_credits(copies))
        distinct.append(recipe)
    return tuple(distinct)


def _translate_library_names(deck: Deck, language_before: str | None) -> Deck:
    """Rename the library's pictures in the deck's language, except those that the user has renamed."""
    key_by_file = {f"{name}.svg": key for name, key in sets.keys_by_english_name().items()}
    new_names = {}
    for symbol in deck.symbols:
        key = _library_key(symbol, key_by_file)
        if key and symbol.printed_name == sets.entry(key, language_before).name:
            new_names[symbol.id] = sets.entry(key, deck.settings.language).name
    # One symbol's new name may be another's old one, so they all give up their old names first.
    for id in new_names:
        deck = rename(deck, id, f"#{id}")
    for id, name in new_names.items():
        deck = rename(deck, id, name)
    return deck


def _library_key(symbol: Symbol, key_by_file: dict[str, str]) -> str | None:
    """Return the key of the library picture that the symbol is named after, if there is one."""
    is_own_word = symbol.origin == "own" and bool(symbol.words)
    if is_own_word or not symbol.pictures:
        return None
    if symbol.pictures[0].key:
        return symbol.pictures[0].key
    if symbol.origin != "own":  # deck files of version 1 kept no keys
        return key_by_file.get(symbol.file)
    return None


# Cards


def set_dropped(deck: Deck, numbers: Collection[int], dropped: bool) -> Deck:
    """Trim these cards from the deck, or bring them back. Raise if too few would be left to play."""
    sides = [side for number in numbers for side in deck.sides_of(number)]
    deck = deck.with_cards({side: replace(deck.dealt[side], dropped=dropped) for side in sides})
    least, _ = verify.RULES[deck.settings.game]
    if len(deck.kept) < least:
        raise RondelleError("This game needs at least {least} cards.", "Keep some more.", least=least)
    is_trimmed = len(deck.kept) < len(deck.fronts)
    return with_settings(deck, cards=len(deck.kept) if is_trimmed else None)


def shuffle_cards(deck: Deck, numbers: Collection[int]) -> Deck:
    """Have these cards packed anew. Their pinned symbols stay, but any other arranging by hand is lost."""
    shuffled = {}
    for number in numbers:
        card = deck.dealt[number]
        only_pins = None
        if card.by_hand and card.pins:
            only_pins = replace(card.by_hand, is_whole=False)
        shuffled[number] = replace(card, shuffles=card.shuffles + 1, by_hand=only_pins)
    return deck.with_cards(shuffled)


def arrange(deck: Deck, number: int, layout: Layout) -> Deck:
    """Give a card the layout that the user made by hand."""
    card = deck.dealt[number]
    made_for = layout_policy.layout_inputs(deck, number)
    by_hand = Arrangement(layout, made_for, card.pins, is_whole=True)
    arranged = replace(card.with_layout(layout, made_for), by_hand=by_hand)
    return deck.with_cards({number: arranged})


def set_pinned(deck: Deck, number: int, slot: int, pinned: bool) -> Deck:
    """Pin one of a card's symbols where it is now, or unpin it."""
    card = deck.dealt[number]
    if not card.packed_for:
        return deck
    pins = card.pins | {slot} if pinned else card.pins - {slot}
    by_hand = None
    if pins or card.is_arranged:
        by_hand = Arrangement(card.layout, card.packed_for, pins, card.is_arranged)
    return deck.with_cards({number: replace(card, by_hand=by_hand)})
