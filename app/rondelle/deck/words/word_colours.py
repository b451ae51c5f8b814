"""Decide where the colours of words give way to plain black, or to white on a dark card."""

from dataclasses import replace

from rondelle.deck import presets
from rondelle.deck.model import Deck, once_per_deck
from rondelle.deck.words import colour_names
from rondelle.symbols.model import Symbol, WordForm, word_in
from rondelle.symbols.sources.lists.cells import names_a_plain_colour

FEWEST_COLOUR_WORDS = 3  # in a deck that teaches colours


def chosen_colour(deck: Deck, symbol: Symbol) -> str:
    """Return the one colour that the user chose for the symbol's words, or "" if none, or if it would belie them."""
    colour = _colour_asked_for(deck, symbol)
    if colour and not symbol.keeps_its_colours and _is_belied_by(colour, symbol):
        return ""
    return colour


def is_plain(deck: Deck, symbol: Symbol) -> bool:
    """Return whether the symbol's words go without the colours that they would otherwise have."""
    if _colour_asked_for(deck, symbol):
        return not chosen_colour(deck, symbol)
    has_coloured_words = any(isinstance(form, WordForm) for form in symbol.forms)  # captions are always plain
    must_be_plain = bool(texts_with_colours(symbol)) and not symbol.keeps_its_colours
    return has_coloured_words and (must_be_plain or teaches_colours(deck))


def misleading_from_old_file(deck: Deck) -> list[Symbol]:
    """Return the symbols in play that are printed as an old file had them, with a colour's name in another colour."""
    old = [symbol for symbol in deck.playing if symbol.keeps_its_colours and not is_plain(deck, symbol)]
    return [symbol for symbol in old if is_plain(deck, replace(symbol, keeps_its_colours=False))]


def texts_with_colours(symbol: Symbol) -> list[str]:
    """Return the words and captions that the symbol prints, and that have a colour's name in them."""
    return list(filter(colour_names.shades_named, _texts_of(symbol)))


def colour_words(deck: Deck) -> list[Symbol]:
    """Return the symbols in play that print a colour's name by itself."""
    return list(filter(_is_a_colour_word, deck.playing))


@once_per_deck
def teaches_colours(deck: Deck) -> bool:
    """Return whether any coloured word would seem to match one of the colours in play.

    That takes several colours' names; or only one, if it is matched with its picture or the players are early readers.
    """
    symbols = colour_words(deck)
    if len(symbols) >= FEWEST_COLOUR_WORDS:
        return True
    is_for_readers = presets.is_for_readers(deck)
    return any(is_for_readers or symbol.picture_forms for symbol in symbols if not symbol.keeps_its_colours)


def _is_a_colour_word(symbol: Symbol) -> bool:
    if symbol.keeps_its_colours:  # its release knew fewer names
        return any(names_a_plain_colour(form.recipe.text) for form in symbol.forms if isinstance(form, WordForm))
    return any(map(colour_names.is_only_a_name, _texts_of(symbol)))


def _is_belied_by(colour: str, symbol: Symbol) -> bool:
    return any(colour_names.would_mislead(text, colour) for text in _texts_of(symbol))


def _colour_asked_for(deck: Deck, symbol: Symbol) -> str:
    for_all = deck.settings.word_colours
    return symbol.colour or (for_all if for_all.startswith("#") else "")


def _texts_of(symbol: Symbol) -> list[str]:
    words = (word_in(form.recipe) for form in symbol.forms)
    return [word.spelling for word in words if word]
