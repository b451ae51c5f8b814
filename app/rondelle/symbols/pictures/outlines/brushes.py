"""What the user's lassos and brushes keep and erase."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from rondelle.base.geometry import Box
from rondelle.symbols.model import WHOLE, Point, Stroke, Treatment

# A brush that follows edges is sure of what lies within the first of these radii, and of what lies beyond the second.
SURE_WITHIN, SURE_BEYOND = 0.25, 1.75
BRUSH_CELLS = 9  # its radius on the grid where it looks for edges
FLAT_COST = 2.5  # of a step, beside its change of colour: where there is no edge, the brush is round
_FAR = np.float32(1e6)


class Marks(NamedTuple):
    allowed: Image.Image
    kept: Image.Image  # even where the picture's outline would leave it out

    def apply_to(self, alpha: Image.Image) -> Image.Image:
        return ImageChops.multiply(ImageChops.lighter(alpha, self.kept), self.allowed)


def draw_masks(treatment: Treatment, image: Image.Image, window: Box, whole: tuple[int, int]) -> Marks | None:
    """Over `image`, which shows that `window` of a picture of the size `whole`."""
    if not treatment.lassos and not treatment.strokes:
        return None
    width, height = image.width / window.width, image.height / window.height

    def pixels(points: tuple[Point, ...]) -> list[tuple[float, float]]:
        return [((x - window.left) * width, (y - window.top) * height) for x, y in points]

    lassos = [lasso for lasso in treatment.lassos if len(lasso) > 2]
    allowed, kept = Image.new("L", image.size, 0 if lassos else 255), Image.new("L", image.size)
    for lasso in lassos:
        ImageDraw.Draw(allowed).polygon(pixels(lasso), 255)
    for stroke in treatment.strokes:
        radius, points = stroke.radius * max(whole) * width / whole[0], pixels(stroke.points)
        painted = _to_edges(image, points, radius) if stroke.follows_edges else _line(image.size, points, radius)
        for mask in (allowed, kept):
            mask.paste(255 if stroke.keeps else 0, mask=painted)
    return Marks(*(mask.filter(ImageFilter.BoxBlur(1)) for mask in (allowed, kept)))


def erase(image: Image.Image, treatment: Treatment) -> Image.Image:
    """Return a whole picture less what the user has erased. Its own holes cannot be painted in."""
    marks = draw_masks(treatment, image, WHOLE, image.size)
    if not marks:
        return image
    erased = image.convert("RGBA")
    erased.putalpha(ImageChops.multiply(erased.getchannel("A"), marks.allowed))
    return erased


def keep_stroke_boxes(treatment: Treatment, whole: tuple[int, int]) -> list[Box]:
    """Where strokes may add to the picture's outline. They can reach past its sides."""
    return [_reach(stroke, whole) for stroke in treatment.strokes if stroke.keeps]


def _reach(stroke: Stroke, whole: tuple[int, int]) -> Box:
    reach = SURE_BEYOND * stroke.radius * max(whole) / np.array(whole)
    low, high = np.min(stroke.points, 0) - reach, np.max(stroke.points, 0) + reach
    return Box(*low.tolist(), *(high - low).tolist())


def _line(size: tuple[int, int], points: list[tuple[float, float]], radius: float) -> Image.Image:
    mask = Image.new("L", size)
    pen = ImageDraw.Draw(mask)
    pen.line(points, 255, round(2 * radius))
    for point in points:
        pen.circle(point, radius, 255)
    return mask


def _to_edges(image: Image.Image, points: list[tuple[float, float]], radius: float) -> Image.Image:
    """What is nearer to the stroke's middle than to its surroundings, where a change of colour counts as distance."""
    result, reach = Image.new("L", image.size), SURE_BEYOND * radius + 2
    left, top = np.maximum(np.min(points, 0) - reach, 0).astype(int).tolist()
    right, bottom = np.minimum(np.max(points, 0) + reach, image.size).astype(int).tolist()
    if right <= left or bottom <= top:
        return result
    zoom = min(BRUSH_CELLS / radius, 1.0)
    size = max(1, round((right - left) * zoom)), max(1, round((bottom - top) * zoom))
    patch = image.resize(size, Image.Resampling.BILINEAR, (left, top, right, bottom)).convert("RGB")
    local = [((x - left) * zoom, (y - top) * zoom) for x, y in points]
    inside = np.asarray(_line(size, local, max(SURE_WITHIN * radius * zoom, 0.5))) > 0
    outside = np.asarray(_line(size, local, SURE_BEYOND * radius * zoom)) == 0
    distances = _distances(np.asarray(patch, np.float32), np.stack([inside, outside]), round(3 * radius * zoom) + 2)
    lead = Image.fromarray((128 + 8 * (distances[1] - distances[0])).clip(0, 255).astype(np.uint8))
    chosen = lead.resize((right - left, bottom - top), Image.Resampling.BILINEAR).point(lambda v: 255 * (v > 128))
    result.paste(chosen, (left, top))
    return result


def _distances(colours: np.ndarray, starts: np.ndarray, steps: int) -> np.ndarray:
    """The cheapest way from each of several sets of cells to every cell."""
    distances = np.where(starts, np.float32(0), _FAR)
    # Squared, one real edge costs more than any stretch of grain.
    down, across = (FLAT_COST + (np.diff(colours, axis=axis) ** 2).sum(2) / 100 for axis in (0, 1))
    for _ in range(steps):
        for view, cost in ((distances, down), (distances.swapaxes(1, 2), across.T)):
            np.minimum(view[:, 1:], view[:, :-1] + cost, out=view[:, 1:])
            np.minimum(view[:, :-1], view[:, 1:] + cost, out=view[:, :-1])
    return distances
