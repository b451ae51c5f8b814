"""Find the library's pictures that are known to be easily confused, such as the moon and the banana."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rondelle.base.messages import Message, Named
from rondelle.deck.alike.likeness import Likeness, Reason
from rondelle.deck.model import Deck
from rondelle.deck.words import typography
from rondelle.symbols.library import confusable
from rondelle.symbols.model import Symbol, word_in


def find(deck: Deck, symbols: Sequence[Symbol]) -> Iterator[Likeness]:
    """Find the library pictures that look alike in the deck's ink, and those that a child would call by one name."""
    for group in _confusable_groups(symbols, "look"):
        yield Likeness(tuple(symbol.id for symbol in group), Reason.LOOK)

    # Where the cards print a symbol's word, players call it by that.
    wordless = [symbol for symbol in symbols if not any(map(word_in, typography.wanted_recipes(deck, symbol)))]
    for group in _confusable_groups(wordless, "name"):
        names = Named(symbol.name for symbol in group)
        detail = Message("Players may call these by one name, and take them for a match: {names}.", names=names)
        yield Likeness(tuple(symbol.id for symbol in group), Reason.LOOK, detail=detail)

    # As for all pictures, the ink matters only among those that play.
    if deck.settings.ink != "colour":
        playing = {symbol.id for symbol in deck.playing}
        for group in _confusable_groups([symbol for symbol in symbols if symbol.id in playing], "without_colour"):
            yield Likeness(tuple(symbol.id for symbol in group), Reason.WITHOUT_COLOUR)


def _confusable_groups(symbols: Sequence[Symbol], kind: confusable.Kind) -> Iterator[list[Symbol]]:
    """Yield the symbols that show each group's pictures, in the order given, if they show two or more of those."""
    ids_by_key = defaultdict(set)
    for symbol in symbols:
        for picture in symbol.pictures:
            ids_by_key[picture.key].add(symbol.id)
    for keys in confusable.groups(kind):
        shown = keys & ids_by_key.keys()
        ids = {id for key in shown for id in ids_by_key[key]}
        if len(shown) > 1 and len(ids) > 1:
            yield [symbol for symbol in symbols if symbol.id in ids]
