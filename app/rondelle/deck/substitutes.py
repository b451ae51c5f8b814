"""Let a symbol that does not play take the place of one that does."""

from collections.abc import Collection
from dataclasses import replace

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message, Named, join_messages
from rondelle.deck import edits
from rondelle.deck.checks import preflight
from rondelle.deck.checks.problems import Severity
from rondelle.deck.model import Deck
from rondelle.deck.settle import deal, pack
from rondelle.symbols.model import Symbol


def swap_in(deck: Deck, incoming: int, outgoing: int | None = None) -> Deck:
    """Return the deck with one symbol playing in place of another, or else of the one that would be missed least.

    The two change places. So if `incoming` was left out, `outgoing` now is, and the deck keeps its design.
    """
    players = _players(deck)
    player_ids = {symbol.id for symbol in players}
    if incoming in player_ids:
        return deck
    if not players:
        raise RondelleError("The deck has no cards yet. Add some pictures or words.")
    if outgoing is None:
        outgoing = _least_missed(deck, players).id
    if outgoing not in player_ids:
        name = deck.by_id[outgoing].name
        raise RondelleError("“{name}” is on no card.", "Choose a symbol that plays.", name=name)

    priorities = [0, *(symbol.priority for symbol in deck.symbols)]
    swapped = edits.change_symbols(deck, [incoming], included=True, priority=max(priorities) + 1)
    if deck.by_id[incoming].included:
        swapped = edits.change_symbols(swapped, [outgoing], priority=min(priorities) - 1)
    else:
        swapped = edits.change_symbols(swapped, [outgoing], included=False, priority=0)
    if not deal.is_dealt(deck):  # the coming deal goes by the priorities
        return swapped
    return deal.exchange(swapped, incoming, outgoing)


def bring_in(deck: Deck, ids: Collection[int]) -> Deck:
    """Return the deck with these symbols included, and ahead of all others for a place on the cards."""
    highest = max(symbol.priority for symbol in deck.symbols)
    deck = edits.change_symbols(deck, ids, included=True, priority=max(highest, 0) + 1)
    playing = {symbol.id for symbol in deck.playing}
    if deal.is_dealt(deck) and not playing.issuperset(ids):  # a priority alone does not make a deal stale
        return replace(deck, dealt_for=None)
    return deck


def describe_changes(before: Deck, after: Deck) -> Message | None:
    """Return the news of which symbols no longer sit out, or now do, between two dealt decks."""
    if not (before.kept and after.kept):
        return None
    played = {symbol.id for symbol in before.playing}
    plays = {symbol.id for symbol in after.playing}
    both = {symbol.id for symbol in before.included} & {symbol.id for symbol in after.included}
    came_in = Named(symbol.name for symbol in after.symbols if symbol.id in both & (plays - played))
    went_out = Named(symbol.name for symbol in after.symbols if symbol.id in both & (played - plays))
    sentences = []
    if came_in.entries:
        sentences.append(Message("Now on the cards: {names}.", names=came_in))
    if went_out.entries:
        sentences.append(Message("Now sitting out: {names}.", names=went_out))
    return join_messages(*sentences) if sentences else None


def _players(deck: Deck) -> list[Symbol]:
    """Return the symbols that play, or will once the deck is dealt, in order of precedence."""
    ids = {symbol.id for symbol in deck.playing} if deal.is_dealt(deck) else deal.players(deck)
    return [symbol for symbol in deck.by_precedence if symbol.id in ids]


def _least_missed(deck: Deck, players: list[Symbol]) -> Symbol:
    """Return filler, or else a symbol with a problem, or else the last. Those that the user asked for are spared."""
    troubled = _ids_with_problems(deck)
    newest = max(symbol.priority for symbol in players)

    def how_missed(symbol: Symbol) -> tuple[int, ...]:
        was_just_swapped_in = newest > 0 and symbol.priority == newest
        is_filler = symbol.origin == "filler"
        return was_just_swapped_in, symbol.favourite, max(symbol.priority, 0), not is_filler, symbol.id not in troubled

    return min(reversed(players), key=how_missed)


def _ids_with_problems(deck: Deck) -> set[int]:
    """Return the ids of the symbols with a warning or an error. Before the deck has settled, few of those are known."""
    if not deal.is_dealt(deck) or pack.stale_cards(deck, with_dropped=False):
        return {symbol.id for symbol in deck.included if symbol.is_doubtful or symbol.is_guessed}
    serious = [problem for problem in preflight.problems(deck) if problem.severity is not Severity.NEWS]
    return {id for problem in serious for id in problem.symbols}
