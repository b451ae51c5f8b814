"""What players would take for a match."""

from collections.abc import Iterable, Iterator, Sequence

from rondelle.base.messages import Message, together
from rondelle.deck.checks import duplicates, marks
from rondelle.deck.checks.problems import Problem, about
from rondelle.deck.model import Deck
from rondelle.symbols.model import PictureForm, Symbol
from rondelle.symbols.similarity import rotations, thumbnails


def among(symbols: Sequence[Symbol], rotation: float) -> Iterator[Problem]:
    pairs = sorted(duplicates.among(symbols), key=lambda pair: not pair.exact)
    for pair in (pair for pair in pairs if pair.same):
        yield Problem(together(pair.message, Message("Leave one out.")), (pair.first.id, pair.second.id), pair.exact)
    copies = {(pair.first.id, pair.second.id) for pair in pairs if pair.same}
    alike, marked = [(pair.first, pair.second) for pair in pairs if not pair.same], []
    for (first, second), forms, how in marks.confusable(symbols, rotation):
        if (first.id, second.id) in copies:
            continue
        if how != "turned" or not all(form.is_marked for form in forms):
            alike.append((first, second))
        elif isinstance(forms[0], PictureForm):  # a marked word needs no telling
            marked.append((first, second))
    for group in _joined(alike):
        yield from about(
            group,
            lambda names: Message("These look alike, so players may take them for a match: {names}.", names=names),
        )
    for group in _joined(marked):
        yield from about(
            group,
            lambda names: Message(
                "These match when turned, so a bar under each shows which way is up: {names}.", names=names
            ),
        )
    by_word = {text.casefold(): symbol for symbol in symbols for text in duplicates.words_of(symbol)}
    for symbol in symbols:
        word = by_word.get(symbol.name.casefold().removesuffix(" (2)"), symbol)
        if word is not symbol and isinstance(symbol.forms[0], PictureForm):
            message = Message(
                "The picture “{picture}” and the word “{word}” are two symbols, but will seem to match. "
                "Make them faces of one, or leave one out.",
                picture=symbol.name,
                word=word.name,
            )
            yield Problem(message, (symbol.id, word.id))


def in_its_ink(deck: Deck) -> Iterator[Problem]:
    """The pictures that only their colours told apart."""
    if deck.settings.ink == "colour":
        return
    plain = [
        (symbol, form)
        for symbol in deck.playing
        for form in symbol.picture_forms
        if not (form.photo or form.recipe.caption or form.recipe.is_figure)
    ]
    in_colour = {pair[:2] for pair in thumbnails.alike_pairs([form.thumbnail for _, form in plain])}
    looks = [deck.as_printed(form).thumbnail for _, form in plain]
    in_ink = {pair[:2] for pair in thumbnails.alike_pairs(looks)}
    in_ink |= {
        (i, j) for i, j, _ in rotations.compare_pictures(looks, deck.settings.rotation) if not plain[i][1].is_marked
    }
    pairs = [(plain[i][0], plain[j][0]) for i, j in sorted(in_ink - in_colour) if plain[i][0] is not plain[j][0]]
    for group in _joined(pairs):
        yield from about(
            group,
            lambda names: Message(
                "Only colour tells these apart, so in this ink they will seem to match: {names}. Keep one of them.",
                names=names,
            ),
        )


def _joined(pairs: Iterable[tuple[Symbol, Symbol]]) -> list[list[Symbol]]:
    """Into groups, by the symbols that they share."""
    groups: list[dict[int, Symbol]] = []
    for both in ({symbol.id: symbol for symbol in pair} for pair in pairs):
        joined = [group for group in groups if group.keys() & both.keys()]
        merged = {id: symbol for group in (*joined, both) for id, symbol in group.items()}
        groups = [group for group in groups if not group.keys() & both.keys()] + [merged]
    return [list(group.values()) for group in groups]
