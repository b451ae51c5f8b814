"""What to know before printing. Errors stop an export; warnings do not."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import ImageColor

from rondelle.base import units
from rondelle.base.errors import RondelleError
from rondelle.base.tables import without_emoji
from rondelle.deck import twins
from rondelle.deck.model import Deck
from rondelle.designs import catalogue, plans, verify
from rondelle.symbols.model import Lettering, Raster, Symbol
from rondelle.symbols.pictures import likeness

SMALLEST_SYMBOL_MM = 6.0
SMALLEST_RULES_CARD_MM = 65
SMALLEST_TYPE_POINTS = 8.0
LEAST_DPI = 150
LEAST_CONTRAST = 26  # levels of 255
MOST_NAMED = 12
MOST_OF_A_KIND = 20


class Problem(NamedTuple):
    text: str
    symbols: tuple[int, ...] = ()
    is_error: bool = False


def problems(deck: Deck) -> list[Problem]:
    if deck.obstacle or not deck.kept:
        return [Problem(deck.obstacle or "The deck has no cards yet. Add some pictures or words.", is_error=True)]
    checks = (_broken_rule, _twins, _sitting_out, _too_small, _blurred, _vanishing, _noted, _settings)
    found = [problem for check in checks for problem in itertools.islice(check(deck), MOST_OF_A_KIND)]
    return sorted(found, key=lambda problem: not problem.is_error)


def require_printable(deck: Deck) -> None:
    for problem in problems(deck):
        if problem.is_error:
            raise RondelleError(problem.text)


def _about(symbols: Iterable[Symbol], text: str) -> Iterator[Problem]:
    """One problem for them all, if there are any. Their names take the place of {}."""
    unique = list({symbol.id: symbol for symbol in symbols}.values())
    if unique:
        yield Problem(text.replace("{}", _names(unique, MOST_NAMED)), tuple(symbol.id for symbol in unique))


def _names(symbols: Sequence[Symbol], most: int) -> str:
    more = f" and {len(symbols) - most} more" * (len(symbols) > most)
    return ", ".join(symbol.name for symbol in symbols[:most]) + more


def _broken_rule(deck: Deck) -> Iterator[Problem]:
    for fault in verify.faults(deck.cards, deck.settings.game):
        yield Problem(f"{fault} Shuffle the deck to deal it again.", is_error=True)
    if caveat := catalogue.caveat(deck.settings.game, len(deck.kept[0].spots) - 1):
        yield Problem(caveat)


def _twins(deck: Deck) -> Iterator[Problem]:
    groups: list[dict[int, Symbol]] = []
    for pair in sorted(twins.among(deck.playing), key=lambda pair: not pair.exact):
        both = {symbol.id: symbol for symbol in pair[:2]}
        if pair.same:
            yield Problem(f"{pair}, so some cards would match twice. Leave one out.", tuple(both), pair.exact)
            continue
        joined = [group for group in groups if group.keys() & both.keys()]
        merged = {id: symbol for group in (*joined, both) for id, symbol in group.items()}
        groups = [group for group in groups if not group.keys() & both.keys()] + [merged]
    for group in groups:
        yield from _about(group.values(), "These look alike, so players may take them for a match: {}.")
    words = {face.recipe.text.casefold(): s for s in deck.playing for face in s.faces if not face.look}
    for symbol in deck.playing:
        word = words.get(symbol.name.casefold().removesuffix(" (2)"), symbol)
        if word is not symbol and symbol.faces[0].look:
            text = f"The picture “{symbol.name}” and the word “{word.name}” are two symbols, but will seem to match."
            yield Problem(f"{text} Make them faces of one, or leave one out.", (symbol.id, word.id))


def _sitting_out(deck: Deck) -> Iterator[Problem]:
    playing = {symbol.id for symbol in deck.playing}
    if not (out := [symbol for symbol in deck.included if symbol.id not in playing]):
        return
    count, settings = len(deck.included), deck.settings
    roomy = plans.to_fill(settings.game, count)
    if len({spot.symbol for card in deck.dealt for spot in card.spots}) == count:
        remedy = "Keep more cards to include them."
    elif roomy.symbols < count:
        remedy = "Mark favourites, or leave others out, to choose who plays."
    elif plan := plans.reachable(settings.game, roomy.order, count):
        remedy = f"With {plan.per_card} symbols a card (--order {plan.order}) all play, on {plan.cards} cards."
    else:
        remedy = (
            f"Add {roomy.missing} more, or top up from the library (--fill), "
            f"and all play on {roomy.cards} cards of {roomy.per_card}."
        )
    verb = "sit" if len(out) > 1 else "sits"
    yield Problem(f"{len(out)} {verb} out: {_names(out, len(out))}. {remedy}", tuple(symbol.id for symbol in out))


def _appearances(deck: Deck) -> Iterator[tuple[Symbol, int, float]]:
    """Each symbol, the face that it shows, and its scale there."""
    for card in deck.kept:
        for spot in card.spots:
            if spot.placement:
                yield deck.by_id[spot.symbol], spot.face, spot.placement.scale


def _too_small(deck: Deck) -> Iterator[Problem]:
    sizes, points = [], []
    for symbol, number, scale in _appearances(deck):
        face = symbol.faces[number]
        if face.look:
            sizes.append((scale * face.silhouette.area**0.5, symbol))
        points += [
            (a.em * box.height * scale / units.POINT, symbol) for a, box in face.parts if isinstance(a, Lettering)
        ]
    for measured, least, what in (
        (sizes, SMALLEST_SYMBOL_MM, "Some symbols would print as small as %.1f mm"),
        (points, SMALLEST_TYPE_POINTS, "Some type would print as small as %.1f pt"),
    ):
        smallest = min((size for size, _ in measured), default=least)
        larger = 5 * math.ceil(deck.settings.diameter * min(least / smallest, 6) ** 0.85 / 5)
        remedy = f"Try a larger card, of {larger} mm, or fewer symbols a card."
        yield from _about((s for size, s in measured if size < least), f"{what % smallest}: {{}}. {remedy}")


def _blurred(deck: Deck) -> Iterator[Problem]:
    coarse = (
        symbol
        for symbol, number, scale in _appearances(deck)
        if not (face := symbol.faces[number]).is_vector
        for art, box in face.parts
        if isinstance(art, Raster) and art.width / (box.width * scale / units.INCH) < LEAST_DPI
    )
    return _about(coarse, f"These would print under {LEAST_DPI} dpi, and look blurred: {{}}. Use larger pictures.")


def _vanishing(deck: Deck) -> Iterator[Problem]:
    card = 255 - np.array(ImageColor.getrgb(deck.settings.background))
    words = deck.settings.word_colours
    words_vanish = (
        words.startswith("#") and abs((255 - card - ImageColor.getrgb(words)) @ (0.3, 0.59, 0.11)) < 2 * LEAST_CONTRAST
    )

    def vanishes(look: bytes) -> bool:
        pixels = likeness.pixels(look)
        cover = pixels[:, 3:] / 255
        standing_out = abs(pixels[:, :3] - card * cover).max(1) > LEAST_CONTRAST
        return bool(standing_out.sum() < 0.08 * cover.sum())

    faint = (s for s in deck.playing for face in s.faces if (vanishes(face.look) if face.look else words_vanish))
    return _about(faint, "These would vanish against the card: {}. Change the card's colour, or give them a border.")


def _noted(deck: Deck) -> Iterator[Problem]:
    by_note: dict[str, list[Symbol]] = {}
    for symbol in deck.playing:
        for note in (note for face in symbol.faces for note in face.notes):
            by_note.setdefault(note, []).append(symbol)
    for note, symbols in by_note.items():
        yield Problem(f"{_names(symbols, MOST_NAMED)}: {note}", tuple(symbol.id for symbol in symbols))


def _settings(deck: Deck) -> Iterator[Problem]:
    settings = deck.settings
    if settings.only:
        yield Problem(f"Only {len(settings.only)} of the {len(deck.kept)} cards are printed (--only all prints all).")
    if without_emoji(settings.title) != settings.title:
        yield Problem("Emoji cannot be printed in the title, and are left out.")
    is_coloured = settings.back != "none" or settings.background != "#ffffff"
    if is_coloured and not settings.paper.size and not settings.bleed:
        yield Problem("With no bleed, a print shop's cut may leave white slivers. Set the bleed to 3 mm (--bleed 3).")
    if "rules" in settings.extras and not settings.paper.size and settings.diameter < SMALLEST_RULES_CARD_MM:
        yield Problem("The rules will be hard to read on so small a card. Print them on paper instead.")
