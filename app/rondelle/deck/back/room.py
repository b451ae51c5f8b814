"""The room that a back has for the parts of its picture that must show, and how to fit them into it.

Points are complex numbers, x + iy, in mm from the middle of the card, with y pointing down.
"""

from typing import NamedTuple

import numpy as np

from rondelle.base.geometry import CardShape, Placement

# A whole picture is tried at so many distances from the title, and its size is found in so many bisections.
RISES = 20
BISECTIONS = 40


class Circles(NamedTuple):
    """The parts of the picture that must show, in its unit frame."""

    centres: np.ndarray
    radii: np.ndarray

    @property
    def middle(self) -> complex:
        """The middle of the box around them all."""
        centres, radii = self
        left, right = (centres.real - radii).min(), (centres.real + radii).max()
        top, bottom = (centres.imag - radii).min(), (centres.imag + radii).max()
        return complex(left + right, top + bottom) / 2


class Room(NamedTuple):
    """The part of the back in which they may lie. A title's side is 1 below, -1 above, and 0 if there is none."""

    card: CardShape
    canvas: tuple[float, float]
    margin: float
    title_from: float

    def clearance(self, centres: np.ndarray, radii: np.ndarray, title_side: int) -> np.ndarray:
        """Return by how much the tightest of these circles, along the last axis, clears the margin and the title."""
        clear = self.card.depth(centres) - self.margin
        if title_side:
            clear = np.minimum(clear, self.title_from - title_side * centres.imag)
        return np.min(clear - radii, axis=-1, initial=np.inf)

    def clearance_at(self, place: Placement, circles: Circles, title_side: int) -> float:
        """Return the `clearance` of a picture's circles when it has this place."""
        centres = place.centre + place.scale * circles.centres
        return float(self.clearance(centres, place.scale * circles.radii, title_side))

    def fit_whole(self, circles: Circles, title_side: int, largest_scale: float) -> Placement:
        """Return the place at which the circles are largest, in the middle of what the title leaves."""
        centres, radii = circles
        middle = circles.middle

        # For each distance from the title, all at once, bisect for the largest scale that fits.
        rises = -1j * title_side * np.linspace(0, self.card.height / 4, RISES if title_side else 1)
        fitting = np.zeros(len(rises))
        too_large = np.full(len(rises), min(largest_scale, 1e3 * self.card.height))
        for _ in range(BISECTIONS):
            scales = (fitting + too_large) / 2
            placed = rises[:, None] + scales[:, None] * (centres - middle)
            fits = self.clearance(placed, scales[:, None] * radii, title_side) >= 0
            fitting = np.where(fits, scales, fitting)
            too_large = np.where(fits, too_large, scales)

        best = int(fitting.round(3).argmax())
        centre = complex(rises[best] - fitting[best] * middle)
        return Placement(centre.real, centre.imag, max(float(fitting[best]), 1.0))
