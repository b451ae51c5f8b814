"""Find the ever larger regions of like colour around a point, by merging neighbours, the most alike first.

Every pixel starts as a region. In each round, each region joins its most similar neighbour if the cost of that is
below a limit (as in Borůvka's algorithm), and the limit rises from round to round.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base import filters

# Colours are in CIELAB units.
LIGHTNESS_WEIGHT = 0.4  # shade changes a thing's lightness far more than its hue
EDGE_BLUR_PIXELS = 1.0

# To join two regions costs the difference of their colours and the steepness of their border, times a size factor.
STEEPNESS_WEIGHT = 1.0
SIZE_POWER = 0.25  # so that specks and texture go first
FIRST_LIMIT = 3.0  # a region that is cheaper to join to another is only a patch of one flat colour
LIMIT_GROWTH = 1.15  # a round


class Region(NamedTuple):
    """Some connected pixels, and how clearly they stand apart from the rest."""

    mask: np.ndarray
    steepness: float  # the mean change of colour across its border with other regions, a pixel
    border_length: int  # in pixels


class _Borders(NamedTuple):
    """The pairs of regions that touch. Each array has an entry for each pair."""

    these: np.ndarray
    those: np.ndarray
    lengths: np.ndarray
    steepness_sums: np.ndarray

    def renumbered(self, numbers: np.ndarray) -> "_Borders":
        """Return the borders that are left once each region has been given its new number, with one for each pair."""
        these = numbers[self.these]
        those = numbers[self.those]
        is_left = these != those
        pairs = np.minimum(these, those) * len(numbers) + np.maximum(these, those)
        pairs, index = np.unique(pairs[is_left], return_inverse=True)
        lengths = np.bincount(index, self.lengths[is_left])
        steepness_sums = np.bincount(index, self.steepness_sums[is_left])
        return _Borders(*np.divmod(pairs, len(numbers)), lengths, steepness_sums)


def regions_around(image: Image.Image, within: np.ndarray, row: int, column: int) -> Iterator[Region]:
    """Yield ever larger regions of an RGB image that hold this pixel. The last is all of `within` that it touches."""
    colours = _to_lab(image)
    labels = np.arange(within.size)  # each pixel's region
    borders = _pixel_borders(colours, within)
    areas: np.ndarray = np.ones(within.size)
    colour_sums = colours.reshape(-1, 3).T
    pixel = row * within.shape[1] + column
    limit = FIRST_LIMIT
    last_area = 0.0
    while True:
        own = labels[pixel]
        is_own_border = (borders.these == own) | (borders.those == own)
        length = int(borders.lengths[is_own_border].sum())
        costs = _joining_costs(borders, areas, colour_sums)
        if areas[own] > last_area and costs[is_own_border].min(initial=np.inf) >= FIRST_LIMIT:
            last_area = areas[own]
            steepness = borders.steepness_sums[is_own_border].sum() / max(length, 1)
            yield Region((labels == own).reshape(within.shape), float(steepness), length)
        if not length:
            return

        numbers = _join_cheapest(borders, costs, limit, len(areas))
        labels = numbers[labels]
        borders = borders.renumbered(numbers)
        areas = np.bincount(numbers, areas)
        colour_sums = np.array([np.bincount(numbers, channel) for channel in colour_sums])
        limit *= LIMIT_GROWTH


def _to_lab(image: Image.Image) -> np.ndarray:
    lightness, green_to_red, blue_to_yellow = (np.asarray(band, np.float32) for band in image.convert("LAB").split())
    return np.dstack([lightness * (LIGHTNESS_WEIGHT * 100 / 255), green_to_red, blue_to_yellow])


def _pixel_borders(colours: np.ndarray, within: np.ndarray) -> _Borders:
    """Return the border of each pixel in the mask with the one below it, and with the one to its right."""
    slopes = [filters.gaussian_filter(colours, EDGE_BLUR_PIXELS, slope_along=axis) for axis in (0, 1)]
    steepness = np.linalg.norm(np.dstack(slopes), axis=2).ravel()
    pixels = np.arange(within.size).reshape(within.shape)
    uppers = pixels[:-1][within[:-1] & within[1:]]
    lefts = pixels[:, :-1][within[:, :-1] & within[:, 1:]]
    these = np.concatenate([uppers, lefts])
    those = np.concatenate([uppers + within.shape[1], lefts + 1])
    return _Borders(these, those, np.ones(len(these)), np.maximum(steepness[these], steepness[those]))


def _joining_costs(borders: _Borders, areas: np.ndarray, colour_sums: np.ndarray) -> np.ndarray:
    colours = colour_sums / areas
    difference = np.linalg.norm(colours[:, borders.these] - colours[:, borders.those], axis=0)
    steepness = borders.steepness_sums / borders.lengths
    size = 1 / (1 / areas[borders.these] + 1 / areas[borders.those])  # close to the smaller area
    return (difference + STEEPNESS_WEIGHT * steepness) * size**SIZE_POWER


def _join_cheapest(borders: _Borders, costs: np.ndarray, limit: float, count: int) -> np.ndarray:
    """Join each of `count` regions to its cheapest neighbour under the limit, and return their new numbers."""
    cheap = np.flatnonzero(costs < limit)
    cheap = cheap[np.argsort(costs[cheap])]
    # Places in that order have no ties, so no more than two regions can point at each other in a circle.
    best_places = np.full(count, len(cheap))
    for ends in (borders.these, borders.those):
        np.minimum.at(best_places, ends[cheap], np.arange(len(cheap)))
    joining = np.flatnonzero(best_places < len(cheap))
    crossed = cheap[best_places[joining]]

    regions = np.arange(count)
    parents = regions.copy()
    parents[joining] = borders.these[crossed] + borders.those[crossed] - joining  # the border's other side
    is_root = (parents[parents] == regions) & (regions <= parents)
    parents[is_root] = regions[is_root]
    while not is_root[parents].all():
        parents = parents[parents]
    return np.asarray(is_root.cumsum() - 1)[parents]
