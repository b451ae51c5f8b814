"""Give all questions about look-alikes one answer, as the option `alike` does for the command line and the API."""

from collections.abc import Collection, Iterable

from rondelle.base.messages import Message, Named, News
from rondelle.base.progress import Progress, silent
from rondelle.deck import edits
from rondelle.deck.alike import answers, clusters, groups
from rondelle.deck.alike.groups import Group
from rondelle.deck.model import Deck
from rondelle.deck.settle import deal, forms


def ready_to_compare(deck: Deck, progress: Progress = silent) -> Deck:
    """Return the deck with all that the finders need, without the slow work of dealing and packing it."""
    players = deal.players(deck)
    deck = forms.with_forms(deck, players, progress)
    compared = {symbol.id for symbol in deck.playing or deck.included}
    if not deal.is_dealt(deck):  # or else it has its marks
        deck = forms.with_marks(deck, compared, progress)
    return forms.with_ink(deck, compared, progress)


def keep_all(deck: Deck) -> Deck:
    """Return the deck with all its look-alikes called different. Identical symbols stay an error."""
    # An answer may uncover a further question, as between two groups that had only one link in view.
    while True:
        answered = deck
        for group in groups.find_groups(deck):
            if not group.is_identical:
                answered = answers.mark_different(answered, group.ids)
        if answered.accepted == deck.accepted:
            return deck
        deck = answered


def join_all(deck: Deck) -> Deck:
    """Return the deck with each group as one symbol, and a note of each. A picture that contains others stays apart."""
    for group in groups.find_groups(deck):
        if group.is_identical:
            deck = _join(deck, group.joinable)
    for ids in sets_to_join(groups.find_groups(deck)):
        deck = _join(deck, ids)
    return deck


def sets_to_join(found: Iterable[Group]) -> list[list[int]]:
    """Return the ids to join, if all these groups are the same.

    A symbol that is in several groups follows only the surest, or a chain of them would become one symbol.
    """
    sets = []
    taken: set[int] = set()
    for group in _surest_first(found):
        ids = [id for id in group.joinable if id not in taken]
        if len(ids) > 1:
            sets.append(ids)
            taken.update(ids)
    return sets


def keep_each_best(deck: Deck) -> Deck:
    """Return the deck with only the best of each group included, and a note of each."""
    for group in groups.find_groups(deck):
        if group.is_identical:
            deck = _keep_best(deck, group)
    for group in _surest_first(groups.find_groups(deck)):
        deck = _keep_best(deck, group)
    return deck


def _surest_first(found: Iterable[Group]) -> list[Group]:
    def doubt(group: Group) -> tuple[int, int]:
        return clusters.SURENESS.index(group.reason), -len(group.joinable)

    return sorted(found, key=doubt)


def _join(deck: Deck, ids: Collection[int]) -> Deck:
    names = Named(deck.by_id[id].name for id in ids)
    deck = answers.join(deck, ids)
    joined = next(deck.by_id[id] for id in ids if id in deck.by_id)
    message = Message("These are now one symbol, called “{name}”: {names}.", name=joined.name, names=names)
    return edits.with_notes(deck, [News(Message("Joined"), message)])


def _keep_best(deck: Deck, group: Group) -> Deck:
    """Leave out all of a group but the best. A picture that shows it among others stays only if none shows it alone."""
    joinable = [id for id in group.joinable if deck.by_id[id].included]
    containers = [id for id in group.containers if deck.by_id[id].included]
    ids = joinable + containers
    if len(ids) < 2:
        return deck
    names = {id: deck.by_id[id].name for id in ids}  # as the user knows them, since the best may take another's
    if joinable:
        deck = edits.change_symbols(deck, containers, included=False)
    deck = answers.keep_best(deck, joinable or containers)
    best = next(id for id in ids if deck.by_id[id].included)
    others = Named(names[id] for id in ids if id != best)
    message = Message("“{name}” plays, and its look-alikes are left out: {names}.", name=names[best], names=others)
    return edits.with_notes(deck, [News(Message("Kept the best"), message)])
