"""Inflate the symbols of many dishes at once.

The energy is half the squared shortfall from the gap and the margin, summed over outline points,
less pressure x growth. Its gradient is analytic, and Adam follows it.
"""

from typing import NamedTuple

import numpy as np

from rondelle.layout import tuning
from rondelle.layout.dishes import Bench, Dishes


class _Near(NamedTuple):
    """Outline points that may soon touch something. Symbols are numbered across all dishes."""

    owner: np.ndarray
    point: np.ndarray
    other: np.ndarray  # for the first len(other) points; the rest are near the rim
    other_shape: np.ndarray


def relax(
    dishes: Dishes,
    bench: Bench,
    phase: tuning.Phase,
    regrow: np.ndarray | None = None,
    most_growth: float = np.inf,
    padding: np.ndarray | None = None,
) -> np.ndarray:
    """Move the dishes in place, and return each one's energy per unit of pressure: lower is fuller.

    Symbols start smaller by `regrow` (a log of scale), so that they can slip into a new place.
    Each keeps `padding` more than the gap and the margin around it.
    """
    count = dishes.shape.shape[1]
    strides, pressures = (np.geomspace(*ends, phase.steps).tolist() for ends in (phase.stride, phase.pressure))
    mean = np.zeros((5, *dishes.shape.shape), np.float32)
    square, force = np.zeros_like(mean), np.zeros_like(mean)
    units = [1, 1, tuning.TURN_STRIDE, tuning.GROWTH_STRIDE, tuning.GROWTH_STRIDE]
    reach = np.array(units, np.float32)[:, None, None] * dishes.free
    reach[4] = tuning.GROWTH_STRIDE
    for step, (stride, pressure) in enumerate(zip(strides, pressures)):
        scale = dishes.scale
        if regrow is not None and step < phase.steps / 3:
            scale *= np.exp(regrow * np.float32(3 * step / phase.steps - 1))
        pose = (scale * _unit(dishes.angle)).ravel()
        if step % phase.refresh == 0:
            near = _find_near(dishes, pose, bench, phase)
        pushes, contacts = _forces(dishes.centre.ravel(), pose, near, bench, phase.cushion, padding)
        force[:4] = pushes.reshape(4, -1, count)

        # Each symbol feels the pressure in step with its scale, which favours neither large nor small.
        force[3] += scale * (pressure / scale.sum(1, keepdims=True))
        force[4] = (force[3] * dishes.free).sum(1, keepdims=True)
        force[3] -= pressure * tuning.GIVE_STIFFNESS * dishes.give
        mean += (1 - tuning.MOMENTUM) * (force - mean)
        square += (1 - tuning.STRIDE_MEMORY) * (force * force - square)
        spread = np.sqrt(square / (1 - tuning.STRIDE_MEMORY ** (step + 1))) + np.float32(pressure / 300)
        move = mean / spread * reach * stride

        dishes.centre.real += move[0]
        dishes.centre.imag += move[1]
        dishes.angle += move[2]
        if bench.turn_limit < np.inf:
            np.clip(dishes.angle, -bench.turn_limit, bench.turn_limit, out=dishes.angle, where=dishes.free > 0)
        (dishes.give + move[3]).clip(dishes.least, dishes.most, out=dishes.give)
        (dishes.growth + move[4, :, :1]).clip(-6, most_growth, out=dishes.growth)
    coverage = (scale * scale * bench.atlas.areas[dishes.shape]).sum(1)
    strain = tuning.GIVE_STIFFNESS / 2 * (dishes.give**2).sum(1)
    energy = np.bincount(contacts[0], contacts[1] ** 2 / 2, scale.size)
    return energy.reshape(-1, count).sum(1) / pressure + strain - np.log(coverage) / 2


def clearances(dishes: Dishes, bench: Bench, probes: np.ndarray) -> np.ndarray:
    """For each dish and probe, the radius of the empty circle there."""
    scale = dishes.scale[..., None]
    local = (probes - dishes.centre[..., None]) * (_unit(-dishes.angle)[..., None] / scale)
    distance = bench.atlas.rough_distance(dishes.shape[..., None], local) * scale
    return np.minimum(distance.min(1), bench.card.depth(probes))


def hollows(dishes: Dishes, bench: Bench) -> np.ndarray:
    """For each dish and symbol, about the radius of the empty circle in its hollow. Probes cannot see into those."""
    scale, turn = dishes.scale, _unit(dishes.angle)
    radius = bench.atlas.hollow_radii[dishes.shape] * scale
    centre = dishes.centre + bench.atlas.hollow_centres[dishes.shape] * scale * turn
    local = (centre[:, None] - dishes.centre[..., None]) * (turn.conj() / scale)[..., None]
    to_others = bench.atlas.rough_distance(dishes.shape[..., None], local) * scale[..., None]
    room = np.minimum(to_others.min(1, where=~np.eye(scale.shape[1], dtype=bool), initial=1), bench.card.depth(centre))
    return np.minimum(radius, (radius + room) / 2)  # the circle slides away from whatever pokes in


def _unit(angle: np.ndarray) -> np.ndarray:
    unit = np.empty(angle.shape, np.complex64)
    unit.real, unit.imag = np.cos(angle), np.sin(angle)
    return unit


def _places(truths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns of those that hold. Several times quicker than `nonzero` or `divmod`."""
    places = np.flatnonzero(truths)
    rows = places // truths.shape[-1]
    return rows, places - rows * truths.shape[-1]


def _find_near(dishes: Dishes, pose: np.ndarray, bench: Bench, phase: tuning.Phase) -> _Near:
    count, slack = dishes.shape.shape[1], phase.skin + phase.cushion
    shape, centre, scale = dishes.shape.ravel(), dishes.centre.ravel(), abs(pose)
    samples = bench.atlas.samples[:, : phase.points].take(shape, 0)
    world = samples * pose[:, None] + centre[:, None]

    radius = scale.reshape(-1, count)
    apart = abs(dishes.centre[:, :, None] - dishes.centre[:, None]) - radius[:, :, None] - radius[:, None]
    owner, slot = _places((apart < bench.gap + slack) & ~np.eye(count, dtype=bool))
    other = owner // count * count + slot
    local = world.take(owner, 0)
    local -= centre[other, None]
    local *= (1 / pose)[other, None]
    distance = bench.atlas.rough_distance(shape[other, None], local)
    pair, sample = _places(distance < ((bench.gap + slack) / scale)[other, None])

    at_rim = np.flatnonzero(bench.card.depth(world) < bench.margin + slack)
    points = np.concatenate([owner[pair] * phase.points + sample, at_rim])
    return _Near(points // phase.points, samples.take(points), other[pair], shape[other[pair]])


def _forces(
    centre: np.ndarray,
    pose: np.ndarray,
    near: _Near,
    bench: Bench,
    cushion: float,
    padding: np.ndarray | None,
) -> tuple[np.ndarray, tuple[np.ndarray, np.ndarray]]:
    """On each symbol: the push along x and y, the torque and the squeeze. Then who falls short, by what."""
    paired, scale, inverse = len(near.other), abs(pose), 1 / pose
    world = pose.take(near.owner, mode="clip") * near.point + centre.take(near.owner, mode="clip")
    local = (world[:paired] - centre.take(near.other, mode="clip")) * inverse.take(near.other, mode="clip")
    distance, facing = bench.atlas.distance(near.other_shape, local)
    distance *= scale.take(near.other, mode="clip")
    shortfall = np.concatenate([bench.gap - distance, bench.margin - bench.card.depth(world[paired:])])
    if padding is not None:
        shortfall += padding.take(near.owner)
        shortfall[:paired] += padding.take(near.other)

    touching = np.flatnonzero(shortfall > -cushion)
    split = np.searchsorted(touching, paired)
    owner, world, shortfall = near.owner.take(touching), world.take(touching), shortfall.take(touching)
    other = near.other.take(touching[:split])
    if cushion:
        shortfall = np.maximum(shortfall, 0) + tuning.CUSHION_STIFFNESS * (shortfall + cushion)
    away = facing[touching[:split]].conj() * (pose * (1 / scale)).take(other)
    push = np.concatenate([away, -bench.card.outward(world[split:]).astype(np.complex64)]) * shortfall
    moment = world.conj() * push

    total, turning = np.zeros((2, len(centre)), np.complex64)
    np.add.at(total, owner, push)
    np.add.at(total, other, -push[:split])
    np.add.at(turning, owner, moment)
    np.add.at(turning, other, (shortfall[:split] * distance.take(touching[:split])) - moment[:split])
    turning -= centre.conj() * total
    return np.array([total.real, total.imag, turning.imag, turning.real]), (owner, shortfall)
