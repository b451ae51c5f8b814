"""What players would take for a match."""

from collections.abc import Iterable, Iterator, Sequence

from rondelle.base.messages import Message, together
from rondelle.deck import marks, twins
from rondelle.deck.model import Deck
from rondelle.deck.problems import Problem, about
from rondelle.symbols.model import PictureFace, Symbol
from rondelle.symbols.telling_apart import likeness, turning


def among(symbols: Sequence[Symbol], rotation: float) -> Iterator[Problem]:
    pairs = sorted(twins.among(symbols), key=lambda pair: not pair.exact)
    for pair in (pair for pair in pairs if pair.same):
        yield Problem(together(pair.message, Message("Leave one out.")), (pair.first.id, pair.second.id), pair.exact)
    copies = {(pair.first.id, pair.second.id) for pair in pairs if pair.same}
    alike, marked = [(pair.first, pair.second) for pair in pairs if not pair.same], []
    for (first, second), faces, how in marks.confusable(symbols, rotation):
        if (first.id, second.id) in copies:
            continue
        if how != "turned" or not all(face.is_marked for face in faces):
            alike.append((first, second))
        elif isinstance(faces[0], PictureFace):  # a marked word needs no telling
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
    by_word = {text.casefold(): symbol for symbol in symbols for text in twins.words_of(symbol)}
    for symbol in symbols:
        word = by_word.get(symbol.name.casefold().removesuffix(" (2)"), symbol)
        if word is not symbol and isinstance(symbol.faces[0], PictureFace):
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
        (symbol, face)
        for symbol in deck.playing
        for face in symbol.picture_faces
        if not (face.photo or face.recipe.caption or face.recipe.is_figure)
    ]
    in_colour = {pair[:2] for pair in likeness.alike_pairs([face.look for _, face in plain])}
    looks = [deck.as_printed(face).look for _, face in plain]
    in_ink = {pair[:2] for pair in likeness.alike_pairs(looks)}
    in_ink |= {(i, j) for i, j, _ in turning.of_pictures(looks, deck.settings.rotation) if not plain[i][1].is_marked}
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
