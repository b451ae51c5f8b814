"""Grow a symbol's silhouette, for a glow behind it or a white edge around it."""

import math

import contourpy
import numpy as np

from rondelle.base import filters, masks
from rondelle.base.geometry import MASK_SIDE, Curve, Placement, Silhouette, polygon, transform_curve
from rondelle.export.drawing import Shape
from rondelle.symbols.model import Form

GLOW_REACH = 2.0  # mm on the card
STEP = 4  # pixels of a silhouette, between the samples from which it is traced


def draw_glow(form: Form, placement: Placement, colour: str) -> Shape:
    """Return the form's silhouette, grown by `GLOW_REACH`. Unlike a disc, it lights up no neighbour."""
    outline = grow(form.silhouette, GLOW_REACH / placement.scale)
    return Shape(transform_curve(outline, placement), colour)


def grow(silhouette: Silhouette, reach: float) -> Curve:
    """Return the line around a silhouette at this distance, both in its unit frame."""
    sample_size = 2 * STEP / MASK_SIDE  # the unit frame spans -1 to 1
    padding = math.ceil(reach / sample_size) + 2
    samples = np.pad(silhouette.mask()[::STEP, ::STEP], padding)
    distances = filters.gaussian_filter(masks.distance_to(samples), 1) * sample_size

    contours = contourpy.contour_generator(z=distances, line_type="Separate").lines(reach)
    longest = max(map(np.asarray, contours), key=np.size)
    in_samples = longest[:, 0] + 1j * longest[:, 1] - padding * (1 + 1j)
    in_frame = in_samples * sample_size - (1 + 1j)
    return polygon(*in_frame.tolist())
