"""Decide which words a deck prints, and how they are set in type."""

import itertools
from collections import Counter
from dataclasses import replace

from rondelle.base import scripts
from rondelle.deck.model import Deck, once_per_deck
from rondelle.symbols.model import Picture, Recipe, Symbol, Word, word_in
from rondelle.symbols.words import maths

LONGEST_UNWRAPPED = 5  # letters; a text of no more than this always stays on one line


def wanted_recipes(deck: Deck, symbol: Symbol) -> list[Recipe]:
    """Return the recipes that the symbol's forms should be made from.

    They are those of its own that the deck shows, with its name added if it shows names, and in the deck's typography.
    """
    recipes = list(without_hidden(deck, symbol).recipes)
    if has_words_as_captions(deck, symbol):
        recipes = _with_words_as_captions(symbol)
    elif _shows_name(deck, symbol):
        name = Word(name_to_print(symbol))
        if deck.settings.names == "caption":
            recipes = [replace(picture, caption=name) for picture in symbol.pictures]
        else:
            recipes.append(name)
    return [with_typography(deck, recipe, symbol) for recipe in recipes]


def has_words_as_captions(deck: Deck, symbol: Symbol) -> bool:
    """Return whether the symbol's own words are printed under its pictures."""
    has_both = bool(symbol.words and symbol.pictures)
    return deck.settings.names == "caption" and has_both and not symbol.keeps_words_apart


def without_hidden(deck: Deck, symbol: Symbol) -> Symbol:
    """Return the symbol as players meet it: without its words if the deck shows pictures alone, and the reverse."""
    names = deck.settings.names
    if names not in ("words", "pictures") or not (symbol.words and symbol.pictures):
        return symbol
    return replace(symbol, recipes=tuple(symbol.words if names == "words" else symbol.pictures))


def name_to_print(symbol: Symbol) -> str:
    """Return the symbol's name as it goes on the cards."""
    return symbol.printed_name.replace("_", " ").strip() or symbol.printed_name


def with_typography(deck: Deck, recipe: Recipe, symbol: Symbol) -> Recipe:
    """Return the recipe with the deck's font and other choices filled in on its word or caption."""
    word = word_in(recipe)
    if not word:
        return recipe
    settings = deck.settings
    is_maths = word.is_maths or (settings.maths and maths.has_maths(word.text))
    language = ""
    is_framed = False
    if not _keeps_old_typography(deck, symbol):
        if scripts.needs_glyph_language(word.text):
            language = glyph_language(deck)
        # Without a colour of its own to hold them together, a phrase's lines would read as separate symbols.
        is_framed = isinstance(recipe, Word) and _words_share_colours(deck) and _may_wrap(word)

    font = word.own_font or settings.font
    wanted = (is_maths, font, language, is_framed)
    present = (word.is_maths, word.font, word.glyph_language, word.is_framed)
    if wanted == present:  # the usual case, and making a new Word is slow
        return recipe
    word = replace(word, is_maths=is_maths, font=font, glyph_language=language, is_framed=is_framed)
    if isinstance(recipe, Picture):
        return replace(recipe, caption=word)
    return word


@once_per_deck
def glyph_language(deck: Deck) -> str:
    """Return the language whose way of drawing Chinese characters the deck follows."""
    language = deck.settings.language
    if language and language in scripts.GLYPH_LANGUAGES:
        return language
    texts = [deck.settings.title]
    texts += [symbol.name for symbol in deck.symbols]
    for symbol in deck.symbols:
        words = filter(None, map(word_in, symbol.recipes))
        texts += [word.text + word.reading for word in words]
    return scripts.glyph_language_of(texts)


def _with_words_as_captions(symbol: Symbol) -> list[Recipe]:
    """Return the symbol's pictures with its words under them, in turn. A picture keeps a caption of its own."""
    captioned = [picture for picture in symbol.pictures if picture.caption]
    bare = [picture for picture in symbol.pictures if not picture.caption]
    if not bare:
        captions = {picture.caption.text for picture in captioned if picture.caption}
        return [*captioned, *(word for word in symbol.words if word.text not in captions)]
    count = max(len(bare), len(symbol.words))
    pairs = itertools.islice(zip(itertools.cycle(bare), itertools.cycle(symbol.words)), count)
    return [*(replace(picture, caption=word) for picture, word in pairs), *captioned]


def _shows_name(deck: Deck, symbol: Symbol) -> bool:
    """Return whether the symbol's name is printed. It never is where the symbol has a word of its own."""
    if deck.settings.names not in ("caption", "faces") or not symbol.is_named:
        return False
    if deck.settings.names != "caption" and symbol.printed_name in _shared_names(deck):
        return False  # as a word of its own, it would match two symbols
    return not any(map(word_in, symbol.recipes))


@once_per_deck
def _shared_names(deck: Deck) -> set[str]:
    """Return the names that several of the included symbols were given. A deck from before version 3 has none."""
    counts = Counter(symbol.printed_name for symbol in deck.included if symbol.is_named)
    return {name for name, count in counts.items() if count > 1}


def _keeps_old_typography(deck: Deck, symbol: Symbol) -> bool:
    """Return whether a symbol from an old deck file stays as it was set, as it does until a newer setting is used."""
    return symbol.keeps_its_type and not deck.settings.language and deck.settings.ink == "colour"


@once_per_deck
def _words_share_colours(deck: Deck) -> bool:
    """Return whether two words on one card may be printed in the same colour."""
    if deck.settings.ink != "colour" or deck.settings.word_colours.startswith("#"):
        return True
    return any(symbol.colour for symbol in deck.included)


def _may_wrap(word: Word) -> bool:
    """Return whether the word could be set on more than one line."""
    is_phrase = len(word.text) > LONGEST_UNWRAPPED and not word.text.isalpha()
    return "\n" in word.text or is_phrase or scripts.is_unspaced(word.text)
