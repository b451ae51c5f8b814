"""Measure the empty places on a card. One large hole looks worse than the same room spread out."""

import numpy as np

from rondelle.layout.candidates import Candidates, rotation_factors
from rondelle.layout.problem import PackingProblem


def probe_points(problem: PackingProblem) -> np.ndarray:
    """Return the points of the card at which holes are looked for."""
    tuning = problem.tuning.search
    return problem.grid_points(tuning.probes, tuning.probe_inset)


def hole_radii(candidates: Candidates, problem: PackingProblem, probes: np.ndarray) -> np.ndarray:
    """Return for each candidate and each probe the radius of the empty circle around that probe."""
    scale = candidates.scale[..., None]
    to_unit_frame = rotation_factors(-candidates.angle)[..., None] / scale
    in_unit_frame = (probes - candidates.centre[..., None]) * to_unit_frame
    to_symbols = problem.atlas.rough_distance(candidates.shape[..., None], in_unit_frame) * scale
    return np.minimum(to_symbols.min(1), problem.card.depth(probes))


def largest_holes(candidates: Candidates, problem: PackingProblem, probes: np.ndarray) -> np.ndarray:
    """Return for each candidate the probe that lies in its largest hole."""
    return probes[hole_radii(candidates, problem, probes).argmax(1)]


def hollow_radii(candidates: Candidates, problem: PackingProblem) -> np.ndarray:
    """Return for each candidate and each symbol roughly the radius of the empty circle in that symbol's hollow.

    A hollow, such as the inside of a crescent, is part of the silhouette, so the probes do not find it.
    """
    atlas = problem.atlas
    scale = candidates.scale
    rotation = rotation_factors(candidates.angle)
    radius = atlas.hollow_radii[candidates.shape] * scale
    centre = candidates.centre + atlas.hollow_centres[candidates.shape] * scale * rotation

    # These have the axes (candidate, symbol, hollow).
    to_unit_frame = (rotation.conj() / scale)[..., None]
    in_unit_frame = (centre[:, None] - candidates.centre[..., None]) * to_unit_frame
    to_symbols = atlas.rough_distance(candidates.shape[..., None], in_unit_frame) * scale[..., None]

    is_other_symbol = ~np.eye(candidates.symbol_count, dtype=bool)
    to_nearest_other = to_symbols.min(1, where=is_other_symbol, initial=1)
    room = np.minimum(to_nearest_other, problem.card.depth(centre))
    # The circle slides away from whatever pokes in, so it loses only half of that.
    return np.minimum(radius, (radius + room) / 2)
