"""Find the symbols that look alike: copies, near twins, and those that only colour or a turn tells apart."""

from collections.abc import Iterator, Sequence

from rondelle.deck.additions import duplicates
from rondelle.deck.alike.likeness import Likeness, Reason
from rondelle.deck.comparer import Comparer
from rondelle.deck.model import Deck
from rondelle.deck.settle import marks
from rondelle.symbols.model import PictureForm, Symbol
from rondelle.symbols.similarity import rotations, thumbnails


def find(deck: Deck, symbols: Sequence[Symbol]) -> Iterator[Likeness]:
    """Find the symbols that look alike. If one comparison fails, raise only after the others have had their say."""
    comparer = Comparer()
    yield from _copies_and_twins(symbols, comparer)
    yield from _when_turned(deck, comparer)
    yield from _without_colour(deck, comparer)
    comparer.raise_if_failed()


def with_marks_settled(deck: Deck) -> Sequence[Symbol]:
    """Return the symbols that have their marks, if they need any. Others get theirs once they play."""
    return deck.playing or deck.included


def _copies_and_twins(symbols: Sequence[Symbol], comparer: Comparer) -> Iterator[Likeness]:
    for pair in duplicates.find_picture_pairs(symbols, comparer):
        ids = (pair.first.id, pair.second.id)
        if pair.is_copy:
            yield Likeness(ids, Reason.COPY, pair.is_identical, detail=pair.message)
        else:
            yield Likeness(ids, Reason.LOOK)


def _when_turned(deck: Deck, comparer: Comparer) -> Iterator[Likeness]:
    """Find the forms that could be confused on a turned card, and that no mark tells apart.

    Two words that only lack their marks are plainly not the same, so checks/unmarked.py reports those.
    """
    for confusable in marks.find_confusable(with_marks_settled(deck), deck.settings.rotation, comparer):
        first, second = confusable.symbols
        if confusable.likeness != "turned":
            yield Likeness((first.id, second.id), Reason.LOOK)
        elif any(isinstance(form, PictureForm) and not form.is_marked for form in confusable.forms):
            yield Likeness((first.id, second.id), Reason.TURNED)


def _without_colour(deck: Deck, comparer: Comparer) -> Iterator[Likeness]:
    """Find the pictures that only their colours told apart, in a deck that is printed without colour."""
    if deck.settings.ink == "colour":
        return
    owners: list[Symbol] = []
    forms: list[PictureForm] = []
    for symbol in deck.playing:
        for form in filter(marks.is_plain_art, symbol.picture_forms):
            owners.append(symbol)
            forms.append(form)

    coloured = [form.thumbnail for form in forms]
    printed = [deck.as_printed(form).thumbnail for form in forms]
    alike_in_colour = {(i, j) for i, j, _ in comparer.run(thumbnails.alike_pairs, coloured)}
    alike_in_print = {(i, j) for i, j, _ in comparer.run(thumbnails.alike_pairs, printed)}
    for i, j, _ in comparer.run(rotations.compare_pictures, printed, deck.settings.rotation):
        if not forms[i].is_marked:
            alike_in_print.add((i, j))

    for i, j in sorted(alike_in_print - alike_in_colour):
        if owners[i] is not owners[j]:
            yield Likeness((owners[i].id, owners[j].id), Reason.WITHOUT_COLOUR)
