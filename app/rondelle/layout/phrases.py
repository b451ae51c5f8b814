"""Keep upright words from lining up into phrases, as "eat" would beside "sad".

Each word has a *strip*: a rectangle that is wider than its ink, and a little lower. Two words read as one phrase if
their strips overlap. So strips push each other apart, the shortest way, which is mostly onto different lines. Other
symbols ignore them, and so fill the room beside a word.
"""

import math
from typing import NamedTuple

import numpy as np

from rondelle.layout.candidates import Candidates, rotation_factors
from rondelle.layout.problem import PackingProblem


class Overlaps(NamedTuple):
    """How the strips of some candidates overlap. The axes are the candidate, a symbol, and each other symbol."""

    depth: np.ndarray  # 0 where they do not
    direction: np.ndarray  # in which the symbol gets clear soonest, as a complex number of length 1
    reach: np.ndarray  # how far the symbol's strip reaches against that direction, from the symbol's centre


def find_overlaps(candidates: Candidates, scale: np.ndarray, problem: PackingProblem) -> Overlaps:
    """Return how deep each word's strip lies in each other's. The problem must have strips."""
    assert problem.strips
    tuning = problem.tuning.phrases
    offset = problem.strips.centres[candidates.shape] * scale
    offset *= rotation_factors(candidates.angle)
    half_width = problem.strips.half_widths[candidates.shape] * scale
    half_height = problem.strips.half_heights[candidates.shape] * scale

    # Each pair is measured along the line that lies halfway between their two turns.
    angle = candidates.angle[:, :, None]
    other_angle = candidates.angle[:, None]
    along = rotation_factors((angle + other_angle) / 2)
    centre = candidates.centre + offset
    apart = centre[:, :, None] - centre[:, None]
    apart *= along.conj()

    # Words that are turned against each other make no line. This fades, so that a small turn makes no sudden change.
    turn_to_spare = math.radians(tuning.unrelated_from) - abs(angle - other_angle)
    strength = (turn_to_spare / math.radians(tuning.fade)).clip(0, 1)
    sideways = _for_pairs(half_width) - abs(apart.real)
    upwards = strength * _for_pairs(half_height) - abs(apart.imag)
    is_word = half_width > 0
    are_two_words = is_word[:, :, None] & is_word[:, None] & ~np.eye(candidates.symbol_count, dtype=bool)
    depth = np.minimum(sideways, upwards).clip(0) * are_two_words

    goes_sideways = sideways < upwards
    direction = np.where(goes_sideways, np.sign(apart.real), 1j * np.sign(apart.imag))
    direction *= along
    half_side = np.where(goes_sideways, half_width[:, :, None], half_height[:, :, None])
    offset_along_direction = direction.real * offset.real[:, :, None] + direction.imag * offset.imag[:, :, None]
    return Overlaps(depth, direction, half_side - offset_along_direction)


def push_apart(
    candidates: Candidates, scale: np.ndarray, problem: PackingProblem
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the force on each symbol's place, as a complex number; that on its size; and each candidate's energy."""
    tuning = problem.tuning.phrases
    overlaps = find_overlaps(candidates, scale * np.float32(tuning.oversize), problem)
    push = tuning.stiffness * overlaps.depth
    energy = (push * overlaps.depth).sum((1, 2)) / 4  # each pair is there twice
    return (push * overlaps.direction).sum(2), -(push * overlaps.reach).sum(2), energy


def _for_pairs(values: np.ndarray) -> np.ndarray:
    """Return the sum of each two symbols' values."""
    return values[:, :, None] + values[:, None]
