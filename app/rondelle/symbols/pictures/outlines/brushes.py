"""Work out what the user's lassos and brush strokes keep and erase."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from rondelle.base import masks
from rondelle.base.geometry import Box
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.outlines import islands
from rondelle.symbols.treatment import WHOLE, Point, Stroke, Treatment

# A brush that follows edges ends somewhere between these two, in brush radii from the middle of its stroke.
INNER_RADIUS = 0.25
OUTER_RADIUS = 1.75
BRUSH_CELLS = 9  # its radius, at most, on the reduced copy in which it looks for edges
SEARCH_RADII = 3  # the longest path that it follows there
# A step from one cell to the next costs this, and its squared change of colour (in levels of 255) over the divisor.
FLAT_COST = 2.5  # so that the brush is round where there is no edge
COLOUR_COST_DIVISOR = 100
UNREACHED = np.float32(1e6)
LEVELS_A_COST = 8  # when a difference of costs is stored as a grey image, around mid-grey
MID_GREY = 128
FRINGE_PIXELS = 4  # around a scrap, too faint to count as a part of it

Pixel = tuple[float, float]


class BrushMasks(NamedTuple):
    """The user's hand work, as grey images."""

    allowed: Image.Image  # what is inside the lassos, if there are any, and has not been erased
    kept: Image.Image  # what was painted in, even where the picture's outline would leave it out
    # Both as they would be without the erasures that leave no islands, if there are any.
    unerased: tuple[Image.Image, Image.Image] | None = None

    def apply_to(self, alpha: Image.Image) -> Image.Image:
        """Return an outline's alpha channel with the hand work done on it."""
        mended = ImageChops.multiply(ImageChops.lighter(alpha, self.kept), self.allowed)
        if not self.unerased:
            return mended
        allowed_before, kept_before = self.unerased
        before = ImageChops.multiply(ImageChops.lighter(alpha, kept_before), allowed_before)
        return self._without_scraps(before, mended)

    def erase_from(self, alpha: Image.Image) -> Image.Image:
        """Return a picture's own alpha channel less what was erased. Its holes cannot be painted in."""
        erased = ImageChops.multiply(alpha, self.allowed)
        if not self.unerased:
            return erased
        allowed_before, _ = self.unerased
        return self._without_scraps(ImageChops.multiply(alpha, allowed_before), erased)

    def _without_scraps(self, before: Image.Image, after: Image.Image) -> Image.Image:
        assert self.unerased
        _, kept_before = self.unerased
        # What is less than half opaque may be cut away yet, so it holds nothing together.
        solid = [np.asarray(image) > images.HALF_OPAQUE for image in (before, after, kept_before, self.kept)]
        scraps = islands.find_scraps(*solid)
        if not scraps.any():
            return after
        rest = solid[1] & ~scraps
        is_gone = masks.dilate(scraps, FRINGE_PIXELS) & ~masks.dilate(rest)
        return Image.fromarray(np.asarray(after) * ~is_gone)


def draw_masks(treatment: Treatment, image: Image.Image, part: Box, picture_size: tuple[int, int]) -> BrushMasks | None:
    """Return the hand work over `image`, which shows this part of the picture; or None if there is no hand work."""
    if not treatment.lassos and not treatment.strokes:
        return None
    # The size of the whole picture, at the scale of `image`:
    width = image.width / part.width
    height = image.height / part.height

    def to_pixels(points: tuple[Point, ...]) -> list[Pixel]:
        return [((x - part.left) * width, (y - part.top) * height) for x, y in points]

    lassos = [lasso for lasso in treatment.lassos if len(lasso) > 2]
    allowed = Image.new("L", image.size, 0 if lassos else 255)
    for lasso in lassos:
        ImageDraw.Draw(allowed).polygon(to_pixels(lasso), 255)

    kept = Image.new("L", image.size)
    allowed_before = allowed.copy()
    kept_before = kept.copy()
    for stroke in treatment.strokes:
        radius = stroke.radius * max(picture_size) * width / picture_size[0]
        points = to_pixels(stroke.points)
        if stroke.is_lasso:
            painted = _paint_loops(image.size, [to_pixels(loop) for loop in stroke.loops()])
        elif stroke.follows_edges:
            painted = _paint_up_to_edges(image, points, radius)
        else:
            painted = _paint_line(image.size, points, radius)
        level = 255 if stroke.keeps else 0
        allowed.paste(level, mask=painted)
        kept.paste(level, mask=painted)
        if not _leaves_no_islands(stroke):
            allowed_before.paste(level, mask=painted)
            kept_before.paste(level, mask=painted)

    antialias = ImageFilter.BoxBlur(1)
    unerased = None
    if any(map(_leaves_no_islands, treatment.strokes)):
        unerased = (allowed_before.filter(antialias), kept_before.filter(antialias))
    return BrushMasks(allowed.filter(antialias), kept.filter(antialias), unerased)


def erase(image: Image.Image, treatment: Treatment) -> Image.Image:
    """Return a whole picture less what the user has erased. Its own holes cannot be painted in."""
    brush_masks = draw_masks(treatment, image, WHOLE, image.size)
    if not brush_masks:
        return image
    erased = image.convert("RGBA")
    erased.putalpha(brush_masks.erase_from(erased.getchannel("A")))
    return erased


def keep_stroke_boxes(treatment: Treatment, picture_size: tuple[int, int]) -> list[Box]:
    """Return a box around each stroke that adds to the picture's outline. A box may reach past the picture."""
    return [_stroke_box(stroke, picture_size) for stroke in treatment.strokes if stroke.keeps]


def _leaves_no_islands(stroke: Stroke) -> bool:
    """Return whether it is an erasure that takes its scraps with it. Those of older decks must print as they did."""
    return not stroke.keeps and stroke.made_on is not None


def _stroke_box(stroke: Stroke, picture_size: tuple[int, int]) -> Box:
    """Return a box around all that a stroke could paint, in shares of the picture."""
    reach = OUTER_RADIUS * stroke.radius * max(picture_size) / np.array(picture_size)  # across, and down
    left, top = (np.min(stroke.points, axis=0) - reach).tolist()
    right, bottom = (np.max(stroke.points, axis=0) + reach).tolist()
    return Box(left, top, right - left, bottom - top)


def _paint_loops(size: tuple[int, int], loops: list[list[Pixel]]) -> Image.Image:
    """Return an image of what lies inside an odd number of these loops."""
    painted = Image.new("1", size)
    for loop in loops:
        inside = Image.new("1", size)
        ImageDraw.Draw(inside).polygon(loop, 1)
        painted = ImageChops.logical_xor(painted, inside)
    return painted


def _paint_line(size: tuple[int, int], points: list[Pixel], radius: float) -> Image.Image:
    """Return a grey image of a plain stroke, with round ends and joints."""
    mask = Image.new("L", size)
    pen = ImageDraw.Draw(mask)
    pen.line(points, 255, round(2 * radius))
    for point in points:
        pen.circle(point, radius, 255)
    return mask


def _paint_up_to_edges(image: Image.Image, points: list[Pixel], radius: float) -> Image.Image:
    """Return a grey image of a stroke that stops at the picture's edges.

    It paints what is nearer to the stroke's middle than to its surroundings, where a change of colour counts as
    distance (a geodesic distance).
    """
    painted = Image.new("L", image.size)
    reach = OUTER_RADIUS * radius + 2  # so that the patch has some of the surroundings on every side
    left, top = np.maximum(np.min(points, axis=0) - reach, 0).astype(int).tolist()
    right, bottom = np.minimum(np.max(points, axis=0) + reach, image.size).astype(int).tolist()
    if right <= left or bottom <= top:
        return painted

    zoom = min(BRUSH_CELLS / radius, 1.0)
    patch_size = (max(1, round((right - left) * zoom)), max(1, round((bottom - top) * zoom)))
    patch = image.resize(patch_size, Image.Resampling.BILINEAR, (left, top, right, bottom)).convert("RGB")
    patch_points = [((x - left) * zoom, (y - top) * zoom) for x, y in points]
    inner_radius = max(INNER_RADIUS * radius * zoom, 0.5)  # at least one cell wide
    middle = np.asarray(_paint_line(patch_size, patch_points, inner_radius)) > 0
    surroundings = np.asarray(_paint_line(patch_size, patch_points, OUTER_RADIUS * radius * zoom)) == 0

    steps = round(SEARCH_RADII * radius * zoom) + 2
    starts = np.stack([middle, surroundings])
    from_middle, from_surroundings = _geodesic_distances(np.asarray(patch, np.float32), starts, steps)

    # The difference is enlarged before it is compared with zero, so that the stroke's edge is not blocky.
    nearer_to_middle = MID_GREY + LEVELS_A_COST * (from_surroundings - from_middle)
    grey = Image.fromarray(nearer_to_middle.clip(0, 255).astype(np.uint8))
    grey = grey.resize((right - left, bottom - top), Image.Resampling.BILINEAR)
    painted.paste(grey.point(lambda level: 255 * (level > MID_GREY)), (left, top))
    return painted


def _geodesic_distances(colours: np.ndarray, starts: np.ndarray, steps: int) -> np.ndarray:
    """Return, for each boolean array in `starts`, the cost of the cheapest path from its cells to every cell."""

    def step_costs(axis: int) -> np.ndarray:
        # Squared, one real edge costs more than any stretch of grain.
        squared_change = (np.diff(colours, axis=axis) ** 2).sum(axis=2)
        return FLAT_COST + squared_change / COLOUR_COST_DIVISOR

    distances = np.where(starts, np.float32(0), UNREACHED)
    transposed = distances.swapaxes(1, 2)  # a view, so that a step down in this is a step across in `distances`
    costs_down = step_costs(axis=0)
    costs_across = step_costs(axis=1).T
    for _ in range(steps):
        _step_down_and_up(distances, costs_down)
        _step_down_and_up(transposed, costs_across)
    return distances


def _step_down_and_up(distances: np.ndarray, costs: np.ndarray) -> None:
    """Lower each distance, in place, if the cell is cheaper to reach from the one above it or below it."""
    upper = distances[:, :-1]
    lower = distances[:, 1:]
    np.minimum(lower, upper + costs, out=lower)
    np.minimum(upper, lower + costs, out=upper)
