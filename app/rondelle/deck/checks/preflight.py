"""What to know before printing. Errors stop an export; warnings do not."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from rondelle.base import colours, languages, units
from rondelle.base.errors import RondelleError
from rondelle.base.messages import Counted, Hint, Listed, Message, Named, together
from rondelle.base.text import without_emoji
from rondelle.deck.back import placement
from rondelle.deck.checks import look_alikes
from rondelle.deck.checks.problems import Problem, about
from rondelle.deck.model import Deck
from rondelle.designs import catalogue, plans, verify
from rondelle.symbols import camera_names, edges
from rondelle.symbols.art import Lettering, Raster
from rondelle.symbols.library import sets
from rondelle.symbols.model import Form, PictureForm, Symbol
from rondelle.symbols.notes import Note
from rondelle.symbols.similarity import thumbnails

SMALLEST_SYMBOL_MM = 6.0
SMALLEST_RULES_CARD_MM = 65
SMALLEST_TYPE_POINTS = 8.0
LEAST_MARGIN_FOR_SETS_MM = 2
LEAST_DPI = 150
LEAST_STANDING_OUT = 0.08  # of a picture, that must contrast with the card
LEAST_OF_A_LOGO = 0.25
LEAST_WITHIN_A_HAIRLINE = 0.015  # such as the one pip of a die
ADVISED_BLEED_MM = 3
LUMA = (0.3, 0.59, 0.11)
MOST_OF_A_KIND = 200


def problems(deck: Deck) -> list[Problem]:
    if deck.obstacle or not deck.kept:
        why = deck.obstacle or Message("The deck has no cards yet. Add some pictures or words.")
        return [Problem(why, is_error=True)]
    checks = (
        _broken_rule,
        _twins,
        _sitting_out,
        _photos,
        _guesses,
        _too_small,
        _blurred,
        _vanishing,
        _noted,
        _settings,
        _for_a_class,
    )
    found = [problem for check in checks for problem in itertools.islice(check(deck), MOST_OF_A_KIND)]
    return sorted(found, key=lambda problem: not problem.is_error)


def warnings(deck: Deck) -> list[Message]:
    """What was left out, and what may not print well."""
    return [*deck.notes, *(problem.message for problem in problems(deck))]


def require_printable(deck: Deck) -> None:
    for problem in problems(deck):
        if problem.is_error:
            raise RondelleError(problem.message)


def _broken_rule(deck: Deck) -> Iterator[Problem]:
    for fault in verify.faults(deck.cards, deck.settings.game):
        yield Problem(together(fault.message, Message("Shuffle the deck to deal it again.")), is_error=True)
    if caveat := catalogue.caveat(deck.settings.game, len(deck.kept[0].spots) - 1):
        yield Problem(caveat)


def _twins(deck: Deck) -> Iterator[Problem]:
    yield from look_alikes.among(deck.playing, deck.settings.rotation)
    yield from look_alikes.in_its_ink(deck)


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
    yield from about(
        (symbol for symbol in deck.playing if symbol.is_doubtful),
        lambda names: Message("These photos were hard to cut out, so look at them: {names}.", names=names),
    )
    if deck.settings.names != "none":
        unnamed = [symbol for symbol in deck.playing if not symbol.printed_label]
        yield from about(
            (symbol for symbol in unnamed if camera_names.is_made_up(symbol.name)),
            lambda names: Message(
                "These have only a camera's name, which is not printed: {names}. Rename them.", names=names
            ),
        )
        yield from about(
            (symbol for symbol in unnamed if not camera_names.is_made_up(symbol.name)),
            lambda names: Message("These have no name that can be printed: {names}. Rename them.", names=names),
        )


def _guesses(deck: Deck) -> Iterator[Problem]:
    return guesses(deck.playing, deck.settings.language)


def guesses(symbols: Sequence[Symbol], language: str | None) -> Iterator[Problem]:
    if guessed := [symbol for symbol in symbols if symbol.is_guessed and symbol.pictures]:
        pairs = Named(f"{s.name} ({sets.entry(s.pictures[0].key, language).name})" for s in guessed)
        message = Message("These pictures may not show their words, so check them: {names}.", names=pairs)
        yield Problem(message, tuple(symbol.id for symbol in guessed))


def _appearances(deck: Deck) -> Iterator[tuple[Symbol, Form, float]]:
    """Each symbol, the face that it shows, and its scale there."""
    for card in deck.kept:
        for spot in card.spots:
            if spot.placement:
                yield deck.by_id[spot.symbol], deck.form(spot), spot.placement.scale


def _too_small(deck: Deck) -> Iterator[Problem]:
    sizes, points = [], []
    for symbol, form, scale in _appearances(deck):
        if isinstance(form, PictureForm):
            sizes.append((scale * form.silhouette.area**0.5, symbol))
        points += [
            (a.em * box.height * scale / units.POINT, symbol)
            for a, box in form.parts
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
    return about(small, lambda names: together(message(smallest, names), remedy))


def _blurred(deck: Deck) -> Iterator[Problem]:
    coarse = (
        symbol
        for symbol, form, scale in _appearances(deck)
        if not form.is_vector
        for art, box in form.parts
        if isinstance(art, Raster) and art.width / (box.width * scale / units.INCH) < LEAST_DPI
    )
    return about(
        coarse,
        lambda names: Message(
            "These would print under {dpi} dpi, and look blurred: {names}. Use larger pictures.",
            dpi=LEAST_DPI,
            names=names,
        ),
    )


def _vanishing(deck: Deck) -> Iterator[Problem]:
    card = np.array(colours.levels(deck.settings.card_colour))

    def vanishes(form: Form, words: str) -> bool:
        if not isinstance(form, PictureForm):
            is_chosen = words.startswith("#") and deck.settings.ink == "colour"
            return is_chosen and abs((card - colours.levels(words)) @ LUMA) < 2 * thumbnails.LEAST_CONTRAST
        if deck.settings.ink == "outline":
            return False
        has_hairline = form.edge and edges.blends(form.edge, tuple(card.tolist()))
        least = LEAST_WITHIN_A_HAIRLINE if has_hairline else LEAST_STANDING_OUT
        return thumbnails.share_standing_out(form.thumbnail, card.tolist()) < least

    return about(
        (s for s in deck.playing if any(vanishes(form, s.colour or deck.settings.word_colours) for form in s.forms)),
        lambda names: Message(
            "These would vanish against the card: {names}. Change the card's colour, or give them a border.",
            names=names,
        ),
    )


def _noted(deck: Deck) -> Iterator[Problem]:
    by_note: dict[Note, dict[int, str]] = {}
    for symbol in deck.playing:
        for note in (note for form in symbol.forms for note in form.notes):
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
    if any(without_emoji(words) != words for words in (settings.title, settings.dedication)):
        yield Problem(Message("Emoji cannot be printed in the title or the dedication, and are left out."))
    if settings.dedication and "rules" not in settings.extras:
        yield Problem(Message("The dedication goes on the rules, so add those{how}.", how=Hint("extras", "rules")))
    yield from map(Problem, of_the_back(deck))
    if settings.press and not settings.paper.size and settings.cut in ("line", "guide"):
        yield Problem(
            Message("The press will print the cut line on the cards. Leave it out{how}.", how=Hint("cut", "none"))
        )
    is_coloured = settings.ink == "colour" and (settings.back != "none" or settings.background != "#ffffff")
    if is_coloured and not settings.paper.size and not settings.bleed:
        slivers = Message(
            "With no bleed, a print shop's cut may leave white slivers. Set the bleed to {bleed} mm{how}.",
            bleed=ADVISED_BLEED_MM,
            how=Hint("bleed", ADVISED_BLEED_MM),
        )
        yield Problem(slivers)
    has_rules_card = settings.spares if settings.paper.size else "rules" in settings.extras
    if has_rules_card and settings.diameter < SMALLEST_RULES_CARD_MM:
        yield Problem(Message("The rules will be hard to read on so small a card. Print them on paper instead."))


def of_the_back(deck: Deck) -> Iterator[Message]:
    if deck.settings.back != "picture" or not deck.back_picture or deck.settings.ink != "colour":
        return
    if not placement.is_safe(deck):
        yield Message("On the backs, a face or the logo is too near the cut, or under the title.")
    is_see_through = deck.back_framing.kind == "logo" and not deck.back_framing.background_colour
    if (
        is_see_through
        and (ground := placement.background_colour(deck))
        and placement.share_standing_out(deck, ground) < LEAST_OF_A_LOGO
    ):
        yield Message("The picture on the backs would vanish against their colour. Choose another colour.")
    (art, box), scale = placement.sharpest_part(deck.back_picture), placement.place_picture(deck).place.scale
    if isinstance(art, Raster) and art.width / (box.width * scale / units.INCH) < LEAST_DPI:
        yield Message("The picture on the backs would print under {dpi} dpi, and look blurred.", dpi=LEAST_DPI)


def _for_a_class(deck: Deck) -> Iterator[Problem]:
    settings = deck.settings
    has_wording = settings.extras or (settings.back not in ("none", "picture") and not settings.title)
    if has_wording and settings.language and settings.language not in languages.translated():
        name = Message(languages.LANGUAGES[settings.language].name)
        yield Problem(
            Message(
                "The pages are in English, since they have no translation into this language: {language}.",
                language=name,
            )
        )
    if settings.sets > 1 and settings.margin < LEAST_MARGIN_FOR_SETS_MM:
        tight = Message(
            "The letters of the class sets lie in the margin, and will be hard to read. Make it {margin} mm{how}.",
            margin=LEAST_MARGIN_FOR_SETS_MM,
            how=Hint("margin", LEAST_MARGIN_FOR_SETS_MM),
        )
        yield Problem(tight)
    if settings.ink != "colour" and settings.back == "picture":
        yield Problem(Message("To save ink, the backs have a line pattern in place of your picture."))
    if settings.ink != "colour" and any(symbol.colour for symbol in deck.playing):
        yield Problem(Message("In this ink the words are black, so their colours are lost."))
