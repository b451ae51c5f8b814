"""Trace a picture's edge, and note the colours just inside it.

Where those are the card's own colour, as with a white sheep on a white card, a hairline is drawn along the edge.
Points are complex numbers, x + iy.
"""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageFilter

from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box, Curve, polygon
from rondelle.symbols.art import Edge

# Tracing
TRACED_SIDE = 280  # pixels: about the size at which a picture is traced
TRACED_BLUR = 0.7  # pixels
TRACED_LEVEL = 185  # of 255, on the blurred opacity: so the line lies inside the art, and keeps the gaps
PAD = 2  # clear pixels around the picture, so that every loop closes
SHORTEST_LOOP = 0.15  # of the picture's longer side
STRAIGHT_WITHIN = 0.0012  # of its longer side

# Colours
SAMPLES = 64  # places along the edge
DEPTH = 0.05  # of the longer side, that must blend in: a black outline on a dark card has colour behind it
FINE_LINE_PIXELS = 2  # a line of the art's own that is no wider than this is too fine to print
BLENDS_WITHIN = 24  # levels of 255
BLENDING_SHARE = 0.07  # of the edge, that must blend in for a hairline to be drawn

# How an outline is stored
UNITS = 30_000  # along each side of the picture
_STORED_TYPE = "<i2"
_END_OF_LOOP = (-1, -1)

# Three rings of eight points in the unit circle. The colours around a place on the edge are sampled at these.
_RINGS = np.array([radius * np.exp(2j * np.pi * n / 8) for radius in (0.25, 0.6, 1) for n in range(8)])


def find_edge(image: Image.Image) -> Edge | None:
    """Return the edge of an RGBA picture, or None if it would blend into no colour at all, as with outlined art."""
    small = _scale_for_tracing(image)
    padded = small.crop((-PAD, -PAD, small.width + PAD, small.height + PAD))

    least, most = _colours_inside(np.asarray(padded))
    spread = abs(most.astype(int) - least).max(axis=1)
    is_one_colour = spread <= 2 * BLENDS_WITHIN
    if is_one_colour.sum() < BLENDING_SHARE * SAMPLES:
        return None

    rows = []
    for loop in _trace(padded):
        shares = ((loop + 0.5 - PAD) / small.size).clip(0, 1)
        rows.append(np.vstack([shares * UNITS, _END_OF_LOOP]))
    if not rows:
        return None
    outline = np.concatenate(rows).round().astype(_STORED_TYPE)
    return Edge(Blob(outline.tobytes()), np.hstack([least, most]).tobytes())


@lru_cache(1024)
def blends(edge: Edge, card: tuple[int, ...]) -> bool:
    """Return whether enough of the edge is lost against a card of this red, green and blue to need a hairline."""
    ranges = np.frombuffer(edge.colours, np.uint8).reshape(-1, 2, 3).astype(int)
    difference = abs(ranges - card).max(axis=(1, 2))
    return bool((difference <= BLENDS_WITHIN).mean() >= BLENDING_SHARE)


@lru_cache(256)
def hairline_curve(edge: Edge, box: Box) -> Curve:
    """Return the hairline for a picture that is stretched over this box."""
    stored = np.frombuffer(edge.outline.read(), _STORED_TYPE).reshape(-1, 2)
    loop_starts = np.flatnonzero(stored[:, 0] < 0) + 1
    tolerance = STRAIGHT_WITHIN * max(box.width, box.height)
    steps: list[tuple] = []
    for rows in np.split(stored, loop_starts):
        loop = rows[:-1]  # without `_END_OF_LOOP`
        if len(loop) < 3:
            continue
        in_box = loop / UNITS * (box.width, box.height) + (box.left, box.top)
        points = in_box[:, 0] + 1j * in_box[:, 1]
        corners = _simplify(points, tolerance).round(4).tolist()
        steps += polygon(*corners)
    return tuple(steps)


def _scale_for_tracing(image: Image.Image) -> Image.Image:
    """Return the picture at roughly `TRACED_SIDE`. Reducing by a whole factor is quickest."""
    small = image.reduce(max(1, round(max(image.size) / TRACED_SIDE)))
    longer_side = max(small.size)
    if longer_side >= TRACED_SIDE / 2:
        return small
    size = [side * TRACED_SIDE // longer_side for side in small.size]
    return small.resize(size, Image.Resampling.BILINEAR)


def _colours_inside(pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the least and the most red, green and blue in the art around each of `SAMPLES` places on its edge."""
    solid = pixels[..., 3] > TRACED_LEVEL
    probes = _places_on_edge(solid)[:, None] + _RINGS * DEPTH * max(solid.shape)

    # Look past any fine line of the art's own. A thin part is all edge, though, and there every probe counts.
    cross = np.array([0, 1, -1, 1j, -1j]) * FINE_LINE_PIXELS
    is_deep: np.ndarray = np.all(_values_at(solid, probes[..., None] + cross), axis=2)
    has_depth = is_deep.any(axis=1, keepdims=True)
    counts = np.where(has_depth, is_deep, _values_at(solid, probes))[..., None]

    colours = _values_at(pixels, probes)[..., :3]
    least = colours.min(axis=1, where=counts, initial=255)
    most = colours.max(axis=1, where=counts, initial=0)
    return least, most


def _places_on_edge(solid: np.ndarray) -> np.ndarray:
    """Return `SAMPLES` points that are spread over the mask's edge. An empty mask gives its corner each time."""
    is_surrounded = solid[2:, 1:-1] & solid[:-2, 1:-1] & solid[1:-1, 2:] & solid[1:-1, :-2]
    rows, columns = np.nonzero(solid[1:-1, 1:-1] & ~is_surrounded)
    if not len(rows):
        return np.zeros(SAMPLES, complex)
    points = (columns + 1) + 1j * (rows + 1)
    chosen = np.linspace(0, len(points), SAMPLES, endpoint=False).astype(int)
    return points[chosen]


def _values_at(image: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Return the pixel that is nearest to each point."""
    rows = points.imag.round().astype(int).clip(0, image.shape[0] - 1)
    columns = points.real.round().astype(int).clip(0, image.shape[1] - 1)
    return image[rows, columns]


def _trace(image: Image.Image) -> list[np.ndarray]:
    """Return the loops around the opaque areas, without the tiny ones. Each has a row of x and y for each point."""
    import contourpy

    opacity = np.asarray(image.getchannel("A").filter(ImageFilter.BoxBlur(TRACED_BLUR)))
    loops = contourpy.contour_generator(z=opacity, line_type="Separate").lines(TRACED_LEVEL + 0.5)
    return [np.asarray(loop) for loop in loops if len(loop) > SHORTEST_LOOP * max(image.size)]


def _simplify(points: np.ndarray, tolerance: float) -> np.ndarray:
    """Return the corners of a closed loop, by the method of Douglas and Peucker."""
    # The loop's two ends are the same point, so it is taken in halves.
    middle = len(points) // 2
    spans = [(middle, len(points) - 1), (0, middle)]
    kept = [0]
    while spans:
        start, end = spans.pop()
        chord = points[end] - points[start]
        # Each point's distance from the chord, times the chord's length.
        deviations = abs(((points[start:end] - points[start]) * chord.conjugate()).imag)
        if deviations.max(initial=0) > tolerance * abs(chord):
            farthest = start + int(deviations.argmax())
            spans += [(farthest, end), (start, farthest)]
        else:
            kept.append(end)
    return points[kept[:-1]]
