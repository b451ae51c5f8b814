"""Run the finders on a deck, and make one question of each group of symbols that a player would take for one."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from rondelle.base.messages import Message, Named, join_messages
from rondelle.deck import differences
from rondelle.deck.alike import clusters, library, looks, names, photos, words
from rondelle.deck.alike.clusters import Cluster
from rondelle.deck.alike.likeness import Likeness, Reason
from rondelle.deck.comparer import Comparer
from rondelle.deck.model import Deck, once_per_deck
from rondelle.deck.words import typography
from rondelle.symbols.model import Symbol

FINDERS: tuple[Callable[[Deck, Sequence[Symbol]], Iterable[Likeness]], ...] = (
    looks.find,
    library.find,
    names.find,
    photos.find,
    words.find,
)

TITLES = {
    Reason.COPY: Message("There twice"),
    Reason.LOOK: Message("Easy to mix up"),
    Reason.WITHOUT_COLOUR: Message("Alike without colour"),
    Reason.TURNED: Message("Alike when turned"),
    Reason.PERSON: Message("The same person?"),
    Reason.THING: Message("The same thing?"),
    Reason.NAME: Message("The same name"),
    Reason.SPELLING: Message("The same word"),
    Reason.MEANING: Message("A word for this picture"),
    Reason.AMOUNT: Message("The same amount"),
}


class Group(NamedTuple):
    """Symbols that a player would take for one. A symbol may be in several groups, as a group sticker is."""

    ids: tuple[int, ...]  # the joinable ones first, each kind in the deck's order
    reason: Reason
    title: Message  # a few words, with no names in them
    message: Message
    joinable: tuple[int, ...]  # all but the containers
    is_identical: bool = False  # they would print exactly the same, so they cannot be called different

    @property
    def containers(self) -> tuple[int, ...]:
        """Those that show this among other things."""
        return self.ids[len(self.joinable) :]

    @property
    def surplus_containers(self) -> tuple[int, ...]:
        """The containers to leave out, so that this is shown only once. Where all are containers, the first stays."""
        return self.containers if self.joinable else self.containers[1:]


def find_groups(deck: Deck) -> list[Group]:
    """Return the open questions about a settled deck's included symbols, in the deck's order.

    Symbols that sit out count too, since they come in when places free up.
    """
    groups, _ = _compare(deck)
    return groups


def groups_in_play(deck: Deck) -> list[Group]:
    """Return the groups that would show on the cards, since two or more of their symbols play."""
    playing = {symbol.id for symbol in deck.playing}
    return [group for group in find_groups(deck) if len(playing.intersection(group.ids)) > 1]


def names_in(deck: Deck, groups: Iterable[Group]) -> list[list[str]]:
    """Return the names of the symbols in each of these groups."""
    return [[deck.by_id[id].name for id in group.ids] for group in groups]


def has_failed(deck: Deck) -> bool:
    """Return whether a finder failed on this deck, so that groups may be missing."""
    _, failed = _compare(deck)
    return failed


@once_per_deck
def _compare(deck: Deck) -> tuple[list[Group], bool]:
    comparer = Comparer()
    likenesses = []
    printed = [typography.without_hidden(deck, symbol) for symbol in deck.included]
    for find in FINDERS:
        likenesses += comparer.run(find, deck, printed)

    # Identical symbols are an error, and no question. In all other groups, one of them stands for the rest.
    identical = _identical_clusters(deck, likenesses)
    others = _through_stand_ins(deck, [likeness for likeness in likenesses if not likeness.is_identical], identical)
    alike = clusters.find_clusters(others, partial(differences.are_different, deck))

    position = {id: index for index, id in enumerate(deck.by_id)}
    groups: dict[frozenset[int], Group] = {}
    for cluster in [*identical, *alike]:
        group = _describe(deck, cluster, position)
        groups.setdefault(frozenset(group.ids), group)
    ordered = sorted(groups.values(), key=lambda group: [position[id] for id in group.ids])
    return ordered, comparer.has_failed


def _identical_clusters(deck: Deck, likenesses: Sequence[Likeness]) -> list[Cluster]:
    identical = [likeness for likeness in likenesses if likeness.is_identical]
    return clusters.find_clusters(identical, are_different=lambda one, other, aspect: False)


def _through_stand_ins(deck: Deck, likenesses: Sequence[Likeness], identical: Sequence[Cluster]) -> list[Likeness]:
    """Return the likenesses with one symbol of each identical cluster, a player if possible, in place of the others."""
    playing = {symbol.id for symbol in deck.playing}
    stand_ins = {}
    for cluster in identical:
        stand_in = min(cluster.members & playing or cluster.members)
        stand_ins.update(dict.fromkeys(cluster.members, stand_in))
    changed = []
    for likeness in likenesses:
        ids = tuple(dict.fromkeys(stand_ins.get(id, id) for id in likeness.ids))
        containers = frozenset(stand_ins.get(id, id) for id in likeness.containers)
        if len(ids) > 1:
            changed.append(likeness._replace(ids=ids, containers=containers))
    return changed


def _describe(deck: Deck, cluster: Cluster, position: dict[int, int]) -> Group:
    """Return the cluster as a group, in the words of its surest likeness."""
    joinable = tuple(sorted(cluster.members, key=position.__getitem__))
    containers = tuple(sorted(cluster.containers, key=position.__getitem__))
    ids = joinable + containers
    surest = min(cluster.likenesses, key=lambda likeness: clusters.SURENESS.index(likeness.reason))

    if surest.detail and set(surest.ids) == set(ids):
        message = surest.detail
    else:
        message = _explain(surest.reason, Named(deck.by_id[id].name for id in ids))
        if containers and joinable:
            pictures = Named(deck.by_id[id].name for id in containers)
            message = join_messages(message, Message("Other people are in these too: {names}.", names=pictures))
    title = TITLES[Reason.COPY if surest.is_identical else surest.reason]
    return Group(ids, surest.reason, title, message, joinable, surest.is_identical)


def _explain(reason: Reason, names: Named) -> Message:
    """Return a sentence that says why the symbols of these names would seem to match."""
    match reason:
        case Reason.COPY:
            return Message("These are the same picture, so some cards would match twice: {names}.", names=names)
        case Reason.WITHOUT_COLOUR:
            return Message(
                "Only colour tells these apart, so in this ink they will seem to match: {names}.", names=names
            )
        case Reason.PERSON:
            return Message("These seem to show the same person, so some cards may match twice: {names}.", names=names)
        case Reason.THING:
            return Message("These seem to show the same thing, so some cards may match twice: {names}.", names=names)
        case Reason.NAME:
            return Message("These have the same name, so some cards may match twice: {names}.", names=names)
        case Reason.SPELLING:
            return Message("These share a word, so some cards may match twice: {names}.", names=names)
        case Reason.MEANING | Reason.AMOUNT:
            return Message("These mean the same, so players may take them for a match: {names}.", names=names)
        case _:
            return Message("These look alike, so players may take them for a match: {names}.", names=names)
