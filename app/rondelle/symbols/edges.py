"""A picture's edge, and the colours just inside it. Where those are the card's own, a hairline is drawn along it."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageFilter

from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box, Curve
from rondelle.symbols.art import Edge

TRACED_SIDE = 280
TRACED_LEVEL = 185  # of 255, on a slightly blurred opacity: so the line lies inside the art, and keeps the gaps
PAD = 2  # clear pixels around it, so that every loop closes
UNITS = 30_000  # along each side of the picture
SHORTEST_LOOP = 0.15  # of its longer side
SAMPLES = 64
DEPTH = 0.05  # of its longer side, that must blend in: a black outline on a dark card has colour behind it
BLENDS_WITHIN = 24  # levels of 255
BLENDING_SHARE = 0.07  # of the edge
STRAIGHT_WITHIN = 0.0012  # of the picture

_AROUND = np.array([reach * np.exp(2j * np.pi * n / 8) for reach in (0.25, 0.6, 1) for n in range(8)])


def of(image: Image.Image) -> Edge | None:
    """Of an RGBA picture. None if it would blend into no colour at all, as outlined art does not."""
    small = image.reduce(max(1, round(max(image.size) / TRACED_SIDE)))
    if max(small.size) < TRACED_SIDE / 2:
        small = small.resize([side * TRACED_SIDE // max(small.size) for side in small.size], Image.Resampling.BILINEAR)
    padded = small.crop((-PAD, -PAD, small.width + PAD, small.height + PAD))
    least, most = _colours_inside(np.asarray(padded))
    if (abs(most.astype(int) - least).max(1) <= 2 * BLENDS_WITHIN).sum() < BLENDING_SHARE * SAMPLES:
        return None
    shares = [np.vstack([((loop + 0.5 - PAD) / small.size).clip(0, 1) * UNITS, (-1, -1)]) for loop in _traced(padded)]
    if not shares:
        return None
    return Edge(Blob(np.concatenate(shares).round().astype("<i2").tobytes()), np.hstack([least, most]).tobytes())


def _colours_inside(pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The least and the most of each channel, around points along the edge."""
    solid = pixels[..., 3] > TRACED_LEVEL

    def around(points: np.ndarray) -> tuple[np.ndarray, ...]:
        places = points.imag.round().astype(int), points.real.round().astype(int)
        return tuple(each.clip(0, side - 1) for each, side in zip(places, solid.shape))

    inner = solid[1:-1, 1:-1]
    rows, columns = np.nonzero(inner & ~(solid[2:, 1:-1] & solid[:-2, 1:-1] & solid[1:-1, 2:] & solid[1:-1, :-2]))
    points = np.append(columns + 1 + 1j * (rows + 1), 0)
    near = points[np.linspace(0, len(rows), SAMPLES, endpoint=False).astype(int), None] + _AROUND * DEPTH * max(
        solid.shape
    )
    # Past any line of its own that is too fine to print; but a thin part is all edge.
    is_deep = solid[around(near[..., None] + (0, 2, -2, 2j, -2j))].all(2)
    is_inside = np.where(is_deep.any(1, keepdims=True), is_deep, solid[around(near)])[..., None]
    colours = pixels[around(near)][..., :3]
    return colours.min(1, where=is_inside, initial=255), colours.max(1, where=is_inside, initial=0)


def _traced(image: Image.Image) -> list[np.ndarray]:
    import contourpy

    opacity = np.asarray(image.getchannel("A").filter(ImageFilter.BoxBlur(0.7)))
    loops = contourpy.contour_generator(z=opacity, line_type="Separate").lines(TRACED_LEVEL + 0.5)
    return [np.asarray(loop) for loop in loops if len(loop) > SHORTEST_LOOP * max(image.size)]


@lru_cache(1024)
def blends(edge: Edge, card: tuple[int, ...]) -> bool:
    ranges = np.frombuffer(edge.colours, np.uint8).reshape(-1, 2, 3).astype(int)
    return bool((abs(ranges - card).max((1, 2)) <= BLENDS_WITHIN).mean() >= BLENDING_SHARE)


@lru_cache(256)
def curve(edge: Edge, box: Box) -> Curve:
    """With the picture stretched over this box."""
    stored = np.frombuffer(edge.outline.read(), "<i2").reshape(-1, 2)
    steps: list[tuple] = []
    for loop in np.split(stored, np.flatnonzero(stored[:, 0] < 0) + 1):
        if len(loop) > 3:
            points = (loop[:-1] / UNITS * (box.width, box.height) + (box.left, box.top)) @ (1, 1j)
            corners = _corners(points, STRAIGHT_WITHIN * max(box.width, box.height)).round(4).tolist()
            steps += [*(("L" if n else "M", point.real, point.imag) for n, point in enumerate(corners)), ("Z",)]
    return tuple(steps)


def _corners(points: np.ndarray, tolerance: float) -> np.ndarray:
    """Of a closed loop, by the method of Douglas and Peucker."""
    kept, spans = [0], [(len(points) // 2, len(points) - 1), (0, len(points) // 2)]
    while spans:
        start, end = spans.pop()
        chord = points[end] - points[start]
        off = abs(((points[start:end] - points[start]) * chord.conjugate()).imag)
        if off.max(initial=0) > tolerance * abs(chord):
            spans += [(start + int(off.argmax()), end), (start, start + int(off.argmax()))]
        else:
            kept.append(end)
    return points[kept[:-1]]
