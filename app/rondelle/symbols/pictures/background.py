"""Find a plain background or a sheet of paper behind a picture, and lift the picture off it."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from rondelle.base import filters, masks
from rondelle.base.geometry import Box
from rondelle.symbols.pictures.rasters import corners_of, fitted, in_pixels
from rondelle.symbols.silhouette import hull_of

SURVEY_SIDE = 200
# In levels of 255:
SAME_COLOUR = 10
SMOOTH_STEP = 9
LEAST_CONTRAST = 9
RINGING_SHARE = 0.22  # of a nearby edge's contrast, which JPEG smears around it
LEAST_COLOURED_SHARE = 0.25
SPECK_SHARE = 0.002  # of the largest part's area
# A flat background, which is one exact colour:
SAME_CORNER = 4
WHITE_FROM = 245
PURE_WHITE_FROM = 250
TIP_WHITE_FROM, TILE_BELOW = 235, 215  # the four corner pixels and the rim, of a rounded tile on white
FLAT_RIM_SHARE = 0.92  # of the rim, within half of SAME_COLOUR
TRIMMED_RIM_SHARE = 0.3  # of the rim, within two levels
NOISELESS_RIM_SHARE = 0.7  # of the rim, within one level: then it is no photo of paper
# A smooth background, which may be lit unevenly:
SMOOTH_RIM_SHARE = 0.88
ART_SHARES = (0.004, 0.85)  # the least and the most of the picture that is not background
MOST_HUE_SPREAD = 0.035
# Paper:
PAPER_LIGHT_FROM = 130
PAPER_MOST_TINT = 0.26  # of its lightest channel
PAPER_CONTRAST_FACTOR = 1.8
SHEET_LIGHT_FROM = 110
SHEET_LEAST_SHARE = 0.3  # of the picture
SHEET_DRAWN_ON = 1.01  # the whole sheet over its bare paper, at least
SHEET_LEAST_BARE = 0.45
SHEET_LEAST_CONVEX = 0.94
# Flat art has this share of its pixels in so many exact colours.
FLAT_ART_SHARE, FLAT_ART_COLOURS = 0.8, 8
ROUGHNESS = 9  # levels
GREY_WITHIN = 60  # levels between the channels of a background that stays inside an outline
SMALL_GAP = 0.04  # of the art's size: an outline with no wider a gap counts as closed
LEAST_BODY = 0.11  # of the art's hull
SHELTERED_BELOW = 0.1  # of the nearby contrast: such a pixel, behind the edge, is the art's own


class Ground(NamedTuple):
    """What lies behind the picture, on a small copy of it."""

    colours: Image.Image
    inside: np.ndarray  # where the picture can be: all but the table around a sheet
    is_paper: bool
    flat: tuple[int, ...] = ()  # its colour, if it is exactly one


def flat_colour(image: Image.Image) -> tuple[int, ...]:
    """That of a flat background, if it has one."""
    pixels = np.asarray(fitted(image, SURVEY_SIDE, quickly=True), np.float32)
    return _flat_colour(image, pixels, _rim_of(pixels))


def _rim_of(pixels: np.ndarray) -> np.ndarray:
    rim = np.ones(pixels.shape[:2], bool)
    rim[2:-2, 2:-2] = False
    return rim


def find(image: Image.Image, insist: bool = False) -> Ground | None:
    """The background of an opaque picture. Unless `insist`, None for what looks like a photo."""
    survey = fitted(image, SURVEY_SIDE)
    pixels = np.asarray(survey, np.float32)
    rim = _rim_of(pixels)
    everywhere = np.ones_like(rim)
    if flat := _flat_colour(image, pixels, rim):
        return Ground(Image.new("RGB", survey.size, flat), everywhere, False, flat)
    if not insist and is_flat_art(image):
        return None
    smooth = filters.blurred(pixels, 0.7)
    steps = (filters.greatest(smooth, 3) - filters.least(smooth, 3)).max(2)
    regions, _ = masks.labelled(steps < SMOOTH_STEP)
    shares = np.bincount(regions[rim], minlength=2)[1:] / rim.sum()
    plain = regions == shares.argmax() + 1
    if (
        shares.max() > SMOOTH_RIM_SHARE
        and _is_one_material(pixels[plain])
        and ART_SHARES[0] < 1 - plain.mean() < ART_SHARES[1]
    ):
        colour = np.median(pixels[plain], 0)
        sheet = _sheet(pixels, regions) if not _is_paper(colour) else None
        return sheet or Ground(_spread(pixels, plain), everywhere, _is_paper(colour))
    if sheet := _sheet(pixels, regions):
        return sheet
    if not insist:
        return None
    return Ground(_spread(pixels, plain if plain.any() else rim), everywhere, False)


def _flat_colour(image: Image.Image, pixels: np.ndarray, rim: np.ndarray) -> tuple[int, ...]:
    """The one colour of the rim, or failing that of the corners, if the picture lies on it."""
    tips = corners_of(image)
    if tips.min() > TIP_WHITE_FROM and np.median(pixels[rim].min(1)) < TILE_BELOW:
        return tuple(tips.max(0).tolist())
    corners = pixels[[0, 0, -1, -1], [0, -1, 0, -1]]
    agreeing = (abs(corners[:, None] - corners).max(2) <= SAME_CORNER).sum(1)
    for colour in (np.median(pixels[rim], 0), corners[agreeing.argmax()]):
        off = abs(pixels[rim] - colour).max(1)
        # Art trimmed tight touches its edges, but its background is flatter than any sky or wall.
        is_white = colour.min() > WHITE_FROM
        is_trimmed = is_white and (
            ((off <= 2).mean() > TRIMMED_RIM_SHARE and agreeing.max() >= 2)
            or (agreeing.max() == len(corners) and is_flat_art(image))
        )
        # A dark or coloured edge that is thin is the picture's own outline.
        is_ample = is_white or (abs(pixels - colour).max(2) <= SAME_COLOUR).mean() > LEAST_COLOURED_SHARE
        surrounds = (off <= SAME_COLOUR / 2).mean() > FLAT_RIM_SHARE and is_ample
        is_noiseless = colour.min() > PURE_WHITE_FROM or (off <= 1).mean() > NOISELESS_RIM_SHARE
        if (surrounds or is_trimmed) and (is_noiseless or not _is_paper(colour)):
            return tuple(round(level) for level in colour.tolist())
    return ()


def is_flat_art(image: Image.Image) -> bool:
    """A few exact colours make nearly all of it, as in a flag and in no photo."""
    sample = image.resize((64, 64), Image.Resampling.NEAREST).convert("RGB")
    counts = sorted(count for count, _ in sample.getcolors(64 * 64) or ())
    return sum(counts[-FLAT_ART_COLOURS:]) > FLAT_ART_SHARE * 64 * 64


def is_in_few_colours(image: Image.Image) -> bool:
    """Flat art, though JPEG has roughened it. A photo's colours shade into each other."""
    if is_flat_art(image):
        return True
    colours = np.asarray(image.resize((48, 48), Image.Resampling.NEAREST).convert("RGB"), np.int16).reshape(-1, 3)
    count = 0
    for _ in range(FLAT_ART_COLOURS):
        if len(colours):
            cells = (colours // ROUGHNESS) @ (1024, 32, 1)
            off = abs(colours - np.median(colours[cells == np.bincount(cells).argmax()], 0)).max(1)
            count, colours = count + (off <= ROUGHNESS).sum(), colours[off > 4 * ROUGHNESS]
    return bool(count > FLAT_ART_SHARE * 48 * 48)


def _is_paper(colour: np.ndarray) -> bool:
    return bool(colour.max() > PAPER_LIGHT_FROM and np.ptp(colour) < PAPER_MOST_TINT * colour.max())


def _is_one_material(colours: np.ndarray) -> bool:
    """Lighter or darker, but of one hue: unlike a blurred garden."""
    hues = colours / (colours.mean(1, keepdims=True) + 20)
    return bool(hues.std(0).max() < MOST_HUE_SPREAD)


def _sheet(pixels: np.ndarray, regions: np.ndarray) -> Ground | None:
    """A sheet of paper that lies on something else and fills much of the view."""
    light = np.bincount(regions.ravel(), (pixels.min(2) > SHEET_LIGHT_FROM).ravel(), minlength=2)[1:]
    paper = regions == light.argmax() + 1
    whole = masks.filled(paper)
    covers_middle = whole[len(whole) // 2, whole.shape[1] // 2]
    if whole.mean() < SHEET_LEAST_SHARE or not covers_middle or whole.sum() < SHEET_DRAWN_ON * paper.sum():
        return None
    convex = whole.sum() > SHEET_LEAST_CONVEX * hull_of(whole).sum()
    if not (convex and paper.sum() > SHEET_LEAST_BARE * whole.sum() and _is_paper(np.median(pixels[paper], 0))):
        return None
    inside = ~masks.dilated(~whole, 2)
    return Ground(_spread(pixels, paper), inside, True) if _is_one_material(pixels[paper]) else None


def _spread(pixels: np.ndarray, known: np.ndarray) -> Image.Image:
    """The known pixels' colours, carried smoothly under the rest."""
    weighted = np.dstack([pixels, np.ones(known.shape, np.float32)]) * known[..., None]
    total = np.zeros_like(weighted) + 1e-9 * weighted.mean((0, 1))
    for reach, trust in ((7, 1), (21, 1e-2), (61, 1e-4), (151, 1e-6)):
        total += trust * filters.averaged(weighted, reach)
    return Image.fromarray((total[..., :3] / total[..., 3:]).round().clip(0, 255).astype(np.uint8))


def lift(image: Image.Image, ground: Ground, window: Box, lossy: bool, tolerance: float) -> Image.Image:
    """RGBA of `image`, which shows the `window` of the ground."""

    def stretched(small: Image.Image) -> Image.Image:
        return small.resize(image.size, Image.Resampling.BILINEAR, in_pixels(window, small.size))

    behind = stretched(ground.colours)
    if ground.is_paper:
        gain = np.float32(258) / np.maximum(np.asarray(behind), 1)
        image = Image.fromarray(np.minimum(np.asarray(image) * gain, 255).astype(np.uint8))
        behind = Image.new("RGB", image.size, "white")
    unlike = Image.fromarray(contrast_between(image, behind))
    if not ground.inside.all():
        unlike = ImageChops.multiply(unlike, stretched(Image.fromarray(ground.inside.astype(np.uint8) * 255)))
    contrast = np.asarray(unlike)

    soft = np.asarray(unlike.filter(ImageFilter.BoxBlur(1))) if lossy or ground.is_paper else contrast
    least = tolerance * LEAST_CONTRAST * (PAPER_CONTRAST_FACTOR if ground.is_paper else 1)
    art = soft > least
    if lossy:
        art &= contrast > local_peak(contrast, 7) * np.float32(min(RINGING_SHARE * tolerance, 0.9))
    art = without_specks(art, contrast)
    colour = np.asarray(ground.colours)[0, 0]
    if ground.is_paper:  # a child's outline is seldom quite closed
        for reach in (1 + max(image.size) // 150, 1 + max(image.size) // 32):
            art = with_its_body(art, reach)
    elif np.ptp(colour) < GREY_WITHIN:  # white stays inside, and so does black; a green screen shows through holes
        art = with_any_large_body(art)
    return matted(image, behind, contrast, art)


def contrast_between(image: Image.Image, behind: Image.Image) -> np.ndarray:
    red, green, blue = ImageChops.difference(image, behind).split()
    return np.asarray(ImageChops.lighter(ImageChops.lighter(red, green), blue))


def gap_reach(size: tuple[int, ...]) -> int:
    return 1 + round(SMALL_GAP / 2 * max(size))


def with_any_large_body(art: np.ndarray) -> np.ndarray:
    """What an outline with a small gap holds; but not the pocket between a crab's claw and its shell."""
    art = masks.filled(art)
    pockets, count = masks.labelled(with_its_body(art, gap_reach(art.shape)) & ~art)
    if not count:
        return art
    return art | ((np.bincount(pockets.ravel()) > LEAST_BODY * hull_of(art).sum())[pockets] & (pockets > 0))


def with_its_body(art: np.ndarray, reach: int) -> np.ndarray:
    """With all that its lines enclose, though they have gaps of up to twice the reach."""
    swollen = local_peak(np.pad(art, reach + 1), reach)
    closed = masks.filled(swollen)
    if not (closed & ~swollen).any():
        return masks.filled(art)
    inner = local_peak(closed & ~swollen, 2 * reach) & ~local_peak(~closed, reach + 2)
    return masks.filled(art | inner[reach + 1 : -reach - 1, reach + 1 : -reach - 1])


def local_peak(values: np.ndarray, reach: int) -> np.ndarray:
    return filters.greatest(values, 2 * reach + 1)


def without_specks(art: np.ndarray, contrast: np.ndarray) -> np.ndarray:
    parts, count = masks.labelled(art, diagonally=True)
    ink = np.bincount(parts[art], contrast[art], count + 1)
    return (ink > SPECK_SHARE * ink.max())[parts]


def matted(image: Image.Image, behind: Image.Image, contrast: np.ndarray, art: np.ndarray) -> Image.Image:
    """Along the edge, work out how much of each pixel is background, and take that out of its colour."""
    result = np.array(image.convert("RGBA"))
    result[..., 3] = art * np.uint8(255)
    edge = np.nonzero(art & local_peak(~art, 2))
    share = contrast[edge] / np.maximum(local_peak(contrast, 2)[edge], 1).astype(np.float32)
    sheltered = ~local_peak(~art, 1)[edge] & (share < SHELTERED_BELOW)
    share = np.where(sheltered, 1, np.clip(share * 1.1, 0.01, 1))[:, None]
    backdrop = np.asarray(behind)[edge].astype(np.float32)
    colour = backdrop + (result[edge][:, :3] - backdrop) / share
    result[edge] = np.hstack([colour.clip(0, 255), share * 255]).round()
    return Image.fromarray(result)
