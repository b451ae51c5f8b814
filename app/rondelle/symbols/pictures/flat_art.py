"""Recognise flat art, such as a flag or a pattern, by how few colours it has."""

import numpy as np
from PIL import Image

# Flat art has this share of its pixels in so many colours.
FLAT_SHARE = 0.8
MOST_COLOURS = 8
EXACT_BACKGROUND_SHARE = 0.35  # of the picture
# The sides of the samples in which colours are counted, in pixels:
EXACT_SAMPLE_SIDE = 64
ROUGH_SAMPLE_SIDE = 48
# In levels of 255:
JPEG_ROUGHNESS = 9  # how far compression moves a flat colour
DISTINCT_FROM = 36  # a colour nearer than this to another is a shade of it


def is_flat_art(image: Image.Image) -> bool:
    """Return whether a few exact colours make up nearly all of the picture, as in a flag and in no photo."""
    return bool(_colour_shares(image)[-MOST_COLOURS:].sum() > FLAT_SHARE)


def has_exact_background(image: Image.Image) -> bool:
    """Return whether one exact colour fills much of the picture. Photographed paper always has some grain."""
    return bool(_colour_shares(image)[-1] > EXACT_BACKGROUND_SHARE)


def has_few_colours(image: Image.Image) -> bool:
    """Return whether the picture is flat art, even if JPEG has roughened it.

    The commonest colour is counted, and then set aside together with its shades. A photo's colours shade into each
    other, so most of its pixels are set aside without being counted.
    """
    if is_flat_art(image):
        return True
    remaining = np.asarray(_sample(image, ROUGH_SAMPLE_SIDE), np.int16).reshape(-1, 3)
    needed_count = FLAT_SHARE * len(remaining)
    flat_count = 0
    for _ in range(MOST_COLOURS):
        is_settled = flat_count > needed_count or flat_count + len(remaining) <= needed_count
        if is_settled:
            break
        distance = abs(remaining - _commonest_colour(remaining)).max(1)
        flat_count += int((distance <= JPEG_ROUGHNESS).sum())
        remaining = remaining[distance > DISTINCT_FROM]
    return flat_count > needed_count


def _colour_shares(image: Image.Image) -> np.ndarray:
    """Return the share of the picture that each exact colour fills, from the rarest to the commonest."""
    colours = np.frombuffer(_sample(image, EXACT_SAMPLE_SIDE).convert("RGBA").tobytes(), np.uint32)
    _, counts = np.unique(colours, return_counts=True)
    return np.sort(counts) / len(colours)


def _sample(image: Image.Image, side: int) -> Image.Image:
    """Return a square grid of the picture's own pixels. Averaging would add colours."""
    return image.resize((side, side), Image.Resampling.NEAREST).convert("RGB")


def _commonest_colour(colours: np.ndarray) -> np.ndarray:
    """Return the median colour of the fullest bin in a histogram of these RGB colours."""
    bins_per_channel = 255 // JPEG_ROUGHNESS + 1
    bins = (colours // JPEG_ROUGHNESS) @ (bins_per_channel**2, bins_per_channel, 1)
    fullest = np.bincount(bins).argmax()
    return np.median(colours[bins == fullest], 0)
