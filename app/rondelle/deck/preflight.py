"""What to know before printing. Errors stop an export; warnings do not."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import ImageColor

from rondelle.base import units
from rondelle.base.errors import RondelleError
from rondelle.base.messages import Counted, Hint, Listed, Message, Named, together
from rondelle.base.text import without_emoji
from rondelle.deck import marks, twins
from rondelle.deck.model import Deck
from rondelle.designs import catalogue, plans, verify
from rondelle.symbols import edges, naming
from rondelle.symbols.art import Lettering, Raster
from rondelle.symbols.model import Face, PictureFace, Symbol
from rondelle.symbols.notes import Note
from rondelle.symbols.telling_apart import likeness

SMALLEST_SYMBOL_MM = 6.0
SMALLEST_RULES_CARD_MM = 65
SMALLEST_TYPE_POINTS = 8.0
LEAST_DPI = 150
LEAST_CONTRAST = 26  # levels of 255
LEAST_STANDING_OUT = 0.08  # of a picture, that must have that contrast
LEAST_WITHIN_A_HAIRLINE = 0.015  # such as the one pip of a die
ADVISED_BLEED_MM = 3
LUMA = (0.3, 0.59, 0.11)
MOST_OF_A_KIND = 200


class Problem(NamedTuple):
    message: Message
    symbols: tuple[int, ...] = ()
    is_error: bool = False


def problems(deck: Deck) -> list[Problem]:
    if deck.obstacle or not deck.kept:
        why = deck.obstacle or Message("The deck has no cards yet. Add some pictures or words.")
        return [Problem(why, is_error=True)]
    checks = (_broken_rule, _twins, _sitting_out, _photos, _too_small, _blurred, _vanishing, _noted, _settings)
    found = [problem for check in checks for problem in itertools.islice(check(deck), MOST_OF_A_KIND)]
    return sorted(found, key=lambda problem: not problem.is_error)


def warnings(deck: Deck) -> list[Message]:
    """What was left out, and what may not print well."""
    return [*deck.notes, *(problem.message for problem in problems(deck))]


def require_printable(deck: Deck) -> None:
    for problem in problems(deck):
        if problem.is_error:
            raise RondelleError(problem.message)


def _about(symbols: Iterable[Symbol], message: Callable[[Listed], Message]) -> Iterator[Problem]:
    """One problem for them all, if there are any. `message` is given their names."""
    if names := {symbol.id: symbol.name for symbol in symbols}:
        yield Problem(message(Named(names.values())), tuple(names))


def _broken_rule(deck: Deck) -> Iterator[Problem]:
    for fault in verify.faults(deck.cards, deck.settings.game):
        yield Problem(together(fault.message, Message("Shuffle the deck to deal it again.")), is_error=True)
    if caveat := catalogue.caveat(deck.settings.game, len(deck.kept[0].spots) - 1):
        yield Problem(caveat)


def _twins(deck: Deck) -> Iterator[Problem]:
    return confusions(deck.playing, deck.settings.rotation)


def confusions(symbols: Sequence[Symbol], rotation: float) -> Iterator[Problem]:
    """What players would take for a match."""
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
        yield from _about(
            group,
            lambda names: Message("These look alike, so players may take them for a match: {names}.", names=names),
        )
    for group in _joined(marked):
        yield from _about(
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


def _joined(pairs: Iterable[tuple[Symbol, Symbol]]) -> list[list[Symbol]]:
    """Into groups, by the symbols that they share."""
    groups: list[dict[int, Symbol]] = []
    for both in ({symbol.id: symbol for symbol in pair} for pair in pairs):
        joined = [group for group in groups if group.keys() & both.keys()]
        merged = {id: symbol for group in (*joined, both) for id, symbol in group.items()}
        groups = [group for group in groups if not group.keys() & both.keys()] + [merged]
    return [list(group.values()) for group in groups]


def _sitting_out(deck: Deck) -> Iterator[Problem]:
    playing = {symbol.id for symbol in deck.playing}
    if out := {symbol.id: symbol.name for symbol in deck.included if symbol.id not in playing}:
        who = Counted("{count} sits out: {names}.", "{count} sit out: {names}.", len(out), names=Named(out.values()))
        yield Problem(together(who, _how_all_could_play(deck)), tuple(out))


def _how_all_could_play(deck: Deck) -> Message:
    count, game = len(deck.included), deck.settings.game
    roomy = plans.to_fill(game, count)
    if len({spot.symbol for card in deck.dealt for spot in card.spots}) == count:
        return Message("Keep more cards to include them.")
    if roomy.symbols < count:
        return Message("Mark favourites, or leave others out, to choose who plays.")
    if plan := plans.reachable(game, roomy.order, count):
        return Message(
            "With {per_card} symbols a card{how} all play, on {cards} cards.",
            per_card=plan.per_card,
            how=Hint("order", plan.order),
            cards=plan.cards,
        )
    return Message(
        "Add {missing} more, or top up from the library{how}, and all play on {cards} cards of {per_card}.",
        missing=roomy.missing,
        how=Hint("fill"),
        cards=roomy.cards,
        per_card=roomy.per_card,
    )


def _photos(deck: Deck) -> Iterator[Problem]:
    yield from _about(
        (symbol for symbol in deck.playing if symbol.is_doubtful),
        lambda names: Message("These photos were hard to cut out, so look at them: {names}.", names=names),
    )
    if deck.settings.names != "none":
        unnamed = [symbol for symbol in deck.playing if not symbol.printed_label]
        yield from _about(
            (symbol for symbol in unnamed if naming.is_made_up(symbol.name)),
            lambda names: Message(
                "These have only a camera's name, which is not printed: {names}. Rename them.", names=names
            ),
        )
        yield from _about(
            (symbol for symbol in unnamed if not naming.is_made_up(symbol.name)),
            lambda names: Message("These have no name that can be printed: {names}. Rename them.", names=names),
        )


def _appearances(deck: Deck) -> Iterator[tuple[Symbol, Face, float]]:
    """Each symbol, the face that it shows, and its scale there."""
    for card in deck.kept:
        for spot in card.spots:
            if spot.placement:
                yield deck.by_id[spot.symbol], deck.face(spot), spot.placement.scale


def _too_small(deck: Deck) -> Iterator[Problem]:
    sizes, points = [], []
    for symbol, face, scale in _appearances(deck):
        if isinstance(face, PictureFace):
            sizes.append((scale * face.silhouette.area**0.5, symbol))
        points += [
            (a.em * box.height * scale / units.POINT, symbol)
            for a, box in face.parts
            if isinstance(a, Lettering) and a.text
        ]
    yield from _under(
        SMALLEST_SYMBOL_MM,
        sizes,
        deck,
        lambda size, names: Message(
            "Some symbols would print as small as {size:.1f} mm: {names}.", size=size, names=names
        ),
    )
    yield from _under(
        SMALLEST_TYPE_POINTS,
        points,
        deck,
        lambda size, names: Message(
            "Some type would print as small as {size:.1f} pt: {names}.", size=size, names=names
        ),
    )


def _under(
    least: float, measured: list[tuple[float, Symbol]], deck: Deck, message: Callable[[float, Listed], Message]
) -> Iterator[Problem]:
    smallest = min((size for size, _ in measured), default=least)
    # Gap and margin stay as they are, so symbols grow a little faster than their card.
    larger = 5 * math.ceil(deck.settings.diameter * min(least / smallest, 6) ** 0.85 / 5)
    remedy = Message("Try a larger card, of {diameter} mm, or fewer symbols a card.", diameter=larger)
    small = (symbol for size, symbol in measured if size < least)
    return _about(small, lambda names: together(message(smallest, names), remedy))


def _blurred(deck: Deck) -> Iterator[Problem]:
    coarse = (
        symbol
        for symbol, face, scale in _appearances(deck)
        if not face.is_vector
        for art, box in face.parts
        if isinstance(art, Raster) and art.width / (box.width * scale / units.INCH) < LEAST_DPI
    )
    return _about(
        coarse,
        lambda names: Message(
            "These would print under {dpi} dpi, and look blurred: {names}. Use larger pictures.",
            dpi=LEAST_DPI,
            names=names,
        ),
    )


def _vanishing(deck: Deck) -> Iterator[Problem]:
    card, words = np.array(ImageColor.getrgb(deck.settings.background)), deck.settings.word_colours
    words_vanish = words.startswith("#") and abs((card - ImageColor.getrgb(words)) @ LUMA) < 2 * LEAST_CONTRAST

    def vanishes(face: Face) -> bool:
        if not isinstance(face, PictureFace):
            return words_vanish
        pixels = likeness.pixels(face.look)
        cover = pixels[:, 3:] / 255
        standing_out = abs(pixels[:, :3] - (255 - card) * cover).max(1) > LEAST_CONTRAST
        has_hairline = face.edge and edges.blends(face.edge, tuple(card.tolist()))
        return bool(
            standing_out.sum() < (LEAST_WITHIN_A_HAIRLINE if has_hairline else LEAST_STANDING_OUT) * cover.sum()
        )

    return _about(
        (symbol for symbol in deck.playing if any(map(vanishes, symbol.faces))),
        lambda names: Message(
            "These would vanish against the card: {names}. Change the card's colour, or give them a border.",
            names=names,
        ),
    )


def _noted(deck: Deck) -> Iterator[Problem]:
    by_note: dict[Note, dict[int, str]] = {}
    for symbol in deck.playing:
        for note in (note for face in symbol.faces for note in face.notes):
            by_note.setdefault(note, {})[symbol.id] = symbol.name
    for note, names in by_note.items():
        message = Message("{names}: {note}", names=Named(names.values()), note=note.message)
        yield Problem(message, tuple(names))


def _settings(deck: Deck) -> Iterator[Problem]:
    settings = deck.settings
    if settings.only:
        only = Counted(
            "Only {count} of the {cards} cards is printed. Choose all{how} to print the rest.",
            "Only {count} of the {cards} cards are printed. Choose all{how} to print the rest.",
            len(set(settings.only)),
            cards=len(deck.kept),
            how=Hint("only", "all"),
        )
        yield Problem(only)
    if without_emoji(settings.title) != settings.title:
        yield Problem(Message("Emoji cannot be printed in the title, and are left out."))
    is_coloured = settings.back != "none" or settings.background != "#ffffff"
    if is_coloured and not settings.paper.size and not settings.bleed:
        slivers = Message(
            "With no bleed, a print shop's cut may leave white slivers. Set the bleed to {bleed} mm{how}.",
            bleed=ADVISED_BLEED_MM,
            how=Hint("bleed", ADVISED_BLEED_MM),
        )
        yield Problem(slivers)
    if "rules" in settings.extras and not settings.paper.size and settings.diameter < SMALLEST_RULES_CARD_MM:
        yield Problem(Message("The rules will be hard to read on so small a card. Print them on paper instead."))
