"""Merge overlapping likenesses into clusters of symbols, so that one question covers as much as it rightly can."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from rondelle.deck.alike.likeness import Likeness, Reason
from rondelle.deck.differences import Aspect

# The surest first. Those are merged first, and a cluster goes by the surest reason that it has.
SURENESS = (
    Reason.NAME,
    Reason.SPELLING,
    Reason.AMOUNT,
    Reason.PERSON,
    Reason.THING,
    Reason.COPY,
    Reason.MEANING,
    Reason.LOOK,
    Reason.TURNED,
    Reason.WITHOUT_COLOUR,
)
# For these, A like B and B like C says little about A and C.
WEAK = frozenset({Reason.MEANING, Reason.LOOK, Reason.TURNED, Reason.WITHOUT_COLOUR})
LEAST_LINKED = 0.5  # weak likenesses merge two clusters if they link more than this share of the pairs between them

AreDifferent = Callable[[int, int, Aspect], bool]


@dataclass(eq=False)
class Cluster:
    """Symbols that may all be one thing, and those that show that thing among others."""

    members: set[int]
    likenesses: list[Likeness] = field(default_factory=list)  # that hold it together
    containers: set[int] = field(default_factory=set)

    @property
    def has_name(self) -> bool:
        return any(likeness.reason is Reason.NAME for likeness in self.likenesses)


def find_clusters(likenesses: Iterable[Likeness], are_different: AreDifferent) -> list[Cluster]:
    """Return clusters that cover the likenesses. No cluster has two members that are different, so some may overlap."""
    likenesses = sorted(likenesses, key=lambda likeness: SURENESS.index(likeness.reason))
    links = _open_links(likenesses, are_different)
    cluster_of = {id: Cluster({id}) for likeness in likenesses for id in likeness.ids}
    for (one, other), likeness in links.items():
        first = cluster_of[one]
        second = cluster_of[other]
        if first is not second and _may_merge(first, second, likeness, links, are_different):
            first.members |= second.members
            first.likenesses += [*second.likenesses, likeness]
            cluster_of.update(dict.fromkeys(second.members, first))

    # What still links two clusters is a question of its own, and one is enough for now.
    bridges: dict[frozenset[Cluster], Cluster] = {}
    for (one, other), likeness in links.items():
        ends = frozenset({cluster_of[one], cluster_of[other]})
        if len(ends) == 2:
            bridges.setdefault(ends, Cluster({one, other}, [likeness]))

    without_members = _attach_containers(likenesses, cluster_of, are_different)
    merged = [cluster for cluster in dict.fromkeys(cluster_of.values()) if cluster.likenesses]
    return [*merged, *bridges.values(), *without_members]


def _open_links(likenesses: Sequence[Likeness], are_different: AreDifferent) -> dict[tuple[int, int], Likeness]:
    """Return the first likeness of each two symbols that could be joined, with the lower id first."""
    links: dict[tuple[int, int], Likeness] = {}
    for likeness in likenesses:
        members = sorted(set(likeness.ids) - likeness.containers)
        for one, other in itertools.combinations(members, 2):
            if not are_different(one, other, likeness.aspect):
                links.setdefault((one, other), likeness)
    return links


def _may_merge(
    first: Cluster, second: Cluster, likeness: Likeness, links: dict[tuple[int, int], Likeness], different: AreDifferent
) -> bool:
    pairs = [(min(pair), max(pair)) for pair in itertools.product(first.members, second.members)]
    unlinked = [pair for pair in pairs if pair not in links]
    if any(different(one, other, Aspect.IDENTITY) for one, other in unlinked):
        return False
    if likeness.reason is not Reason.NAME and first.has_name and second.has_name:  # two Annas and two Beas: sisters
        return False
    if likeness.reason not in WEAK:
        return True
    return len(pairs) - len(unlinked) > LEAST_LINKED * len(pairs)


def _attach_containers(
    likenesses: Sequence[Likeness], cluster_of: dict[int, Cluster], are_different: AreDifferent
) -> list[Cluster]:
    """Give each cluster the symbols that contain it. Return further clusters for those that only contain each other."""
    without_members = []
    for likeness in likenesses:
        if not likeness.containers:
            continue
        attached: dict[Cluster, set[int]] = defaultdict(set)
        for member, container in itertools.product(set(likeness.ids) - likeness.containers, likeness.containers):
            cluster = cluster_of[member]
            if not any(are_different(id, container, likeness.aspect) for id in cluster.members):
                attached[cluster].add(container)
        for cluster, containers in attached.items():
            cluster.containers |= containers
            cluster.members -= containers
            cluster.likenesses.append(likeness)

        unasked = set()
        for one, other in itertools.combinations(likeness.containers, 2):
            is_asked = any({one, other} <= containers for containers in attached.values())
            if not is_asked and not are_different(one, other, likeness.aspect):
                unasked |= {one, other}
        if unasked:
            without_members.append(Cluster(set(), [likeness], unasked))
    return without_members
