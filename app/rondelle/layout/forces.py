"""How symbols push each other, and how the card's edge pushes them.

An outline point that is closer to another symbol than the gap, or to the edge than the margin, is pushed away as by
a spring. How much too close it is, is its *shortfall*.

The symbols of all candidates are numbered in one run here, row after row. A symbol's *pose* is the complex number
that scales and rotates its unit frame. `take` stands in for indexing, and `mode="clip"` skips the check of bounds,
because most of the packer's time is spent in this module.

Do not multiply a named complex array by a temporary one on its right. When they are large, NumPy reuses the temporary
and swaps the two. That rounds differently, so a card's layout would depend on how many are packed with it.
"""

from typing import NamedTuple

import numpy as np

from rondelle.layout.candidates import Candidates
from rondelle.layout.problem import PackingProblem
from rondelle.layout.tuning import Phase


class Neighbours(NamedTuple):
    """A neighbour list: the outline points that may touch something within the next few steps.

    Those near another symbol come first, once for each such symbol. The rest are near the card's edge.
    """

    owner: np.ndarray  # the symbol that each point belongs to
    point: np.ndarray  # in its owner's unit frame
    other: np.ndarray  # the symbol that each of the first points is near
    other_shape: np.ndarray


class Contacts(NamedTuple):
    """The outline points that are being pushed. As in `Neighbours`, those that touch another symbol come first."""

    owner: np.ndarray
    position: np.ndarray  # on the card
    shortfall: np.ndarray
    push: np.ndarray  # the force on the point, as a complex number
    other: np.ndarray  # the symbol that pushes each of the first points
    distance: np.ndarray  # from that symbol


def find_neighbours(candidates: Candidates, pose: np.ndarray, problem: PackingProblem, phase: Phase) -> Neighbours:
    """Return the outline points that are near another symbol of their layout, or near the card's edge."""
    count = candidates.symbol_count
    slack = phase.skin + phase.soft_range
    shape = candidates.shape.ravel()
    centre = candidates.centre.ravel()
    scale = abs(pose)
    samples = problem.atlas.samples[:, : phase.points].take(shape, 0)
    positions = samples * pose[:, None] + centre[:, None]

    # First find the pairs of symbols whose bounding circles are near each other.
    radius = scale.reshape(-1, count)
    between_centres = abs(candidates.centre[:, :, None] - candidates.centre[:, None])
    between_circles = between_centres - radius[:, :, None] - radius[:, None]
    are_near = (between_circles < problem.gap + slack) & ~np.eye(count, dtype=bool)
    owner, other_column = _true_indices(are_near)
    other = owner // count * count + other_column

    # Then look up each point of the one in the distance grid of the other.
    in_other_frame = positions.take(owner, 0)
    in_other_frame -= centre[other, None]
    in_other_frame *= (1 / pose)[other, None]
    distance = problem.atlas.rough_distance(shape[other, None], in_other_frame)
    reach = (problem.gap + slack) / scale
    pair, sample = _true_indices(distance < reach[other, None])

    near_symbol = owner[pair] * phase.points + sample
    near_edge = np.flatnonzero(problem.card.depth(positions) < problem.margin + slack)
    listed = np.concatenate([near_symbol, near_edge])
    return Neighbours(listed // phase.points, samples.take(listed), other[pair], shape[other[pair]])


def _true_indices(flags: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the rows and columns that are true, with all axes but the last counted as rows.

    This is several times quicker than `nonzero` or `divmod`.
    """
    width = flags.shape[-1]
    indices = np.flatnonzero(flags)
    rows = indices // width
    return rows, indices - rows * width


def find_contacts(
    centre: np.ndarray,
    pose: np.ndarray,
    neighbours: Neighbours,
    problem: PackingProblem,
    soft_range: float,
    padding: np.ndarray | None,
) -> Contacts:
    """Return the listed points that are too close to something, or within `soft_range` of being so.

    Each symbol wants its `padding` around it, on top of the gap and the margin.
    """
    owner = neighbours.owner
    other = neighbours.other
    edge_start = len(other)
    scale = abs(pose)

    position = pose.take(owner, mode="clip") * neighbours.point + centre.take(owner, mode="clip")
    in_other_frame = position[:edge_start] - centre.take(other, mode="clip")
    in_other_frame *= (1 / pose).take(other, mode="clip")
    distance, conjugate_gradient = problem.atlas.distance(neighbours.other_shape, in_other_frame)
    distance *= scale.take(other, mode="clip")
    to_edge = problem.card.depth(position[edge_start:])
    shortfall = np.concatenate([problem.gap - distance, problem.margin - to_edge])
    if padding is not None:
        shortfall += padding.take(owner)
        shortfall[:edge_start] += padding.take(other)

    # From here on the arrays hold only the points that are pushed.
    pushed = np.flatnonzero(shortfall > -soft_range)
    by_symbols = pushed[: np.searchsorted(pushed, edge_start)]
    other = other.take(by_symbols)
    position = position.take(pushed)
    shortfall = shortfall.take(pushed)
    if soft_range:
        shortfall = np.maximum(shortfall, 0) + problem.tuning.solver.soft_stiffness * (shortfall + soft_range)

    rotation = pose * (1 / scale)
    away_from_other = conjugate_gradient[by_symbols].conj() * rotation.take(other)
    away_from_edge = -problem.card.outward(position[len(other) :]).astype(np.complex64)
    push = np.concatenate([away_from_other, away_from_edge]) * shortfall
    return Contacts(owner.take(pushed), position, shortfall, push, other, distance.take(by_symbols))


def sum_forces(contacts: Contacts, centre: np.ndarray) -> np.ndarray:
    """Return four rows, with a column for each symbol: the force on its x, its y, its angle and its size."""
    paired = len(contacts.other)
    force, moment = np.zeros((2, len(centre)), np.complex64)
    np.add.at(force, contacts.owner, contacts.push)
    np.add.at(force, contacts.other, -contacts.push[:paired])

    # The imaginary part of this product is a push's torque about the card's centre, which turns a symbol.
    # Its real part is how far the push points outwards, which makes a symbol grow.
    point_moments = contacts.position.conj() * contacts.push
    # The other symbol's distance grid scales with it, which adds one more term to the force on its size.
    grid_terms = contacts.shortfall[:paired] * contacts.distance
    np.add.at(moment, contacts.owner, point_moments)
    np.add.at(moment, contacts.other, grid_terms - point_moments[:paired])
    moment -= centre.conj() * force  # now about each symbol's own centre
    return np.array([force.real, force.imag, moment.imag, moment.real])
