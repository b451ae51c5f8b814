"""What stays of a photo when it is resized, cropped, turned, mirrored or brightened: its spots, and a thumbnail."""

import io
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base import filters

SIDE = 160  # the longer one
WIDTHS = 1.5 * 2 ** (np.arange(10) / 3)  # of the blurs between which spots are looked for
MOST_SPOTS = 64
FAINTEST = 0.8  # levels of 255
PATCH, PATCH_REACH = 8, 5.0  # its samples across, and how many of the spot's widths they reach each way
TRAITS = 32
QUALITY = 88

SPOT = np.dtype([("x", "<f2"), ("y", "<f2"), ("width", "<f2"), ("pose", "u1"), ("traits", "i1", TRAITS)])


class Fingerprint(NamedTuple):
    spots: np.ndarray
    thumbnail: bytes  # JPEG
    is_photo: bool

    def as_bytes(self) -> bytes:
        return bytes([self.is_photo, len(self.spots)]) + self.spots.tobytes() + self.thumbnail


def parse(stored: bytes) -> Fingerprint:
    spots = np.frombuffer(stored, SPOT, stored[1], 2)
    return Fingerprint(spots, stored[2 + spots.nbytes :], bool(stored[0]))


def is_valid(stored: bytes) -> bool:
    """For one from a deck file."""
    with suppress(OSError, ValueError, IndexError):
        spots, thumbnail, _ = parse(stored)
        with Image.open(io.BytesIO(thumbnail), formats=["JPEG"]) as image:
            return max(image.size) <= SIDE and bool(image.load()) and bool((spots["pose"] < 8).all())
    return False


def fingerprint_of(image: Image.Image, is_photo: bool) -> Fingerprint:
    """Of an RGB picture."""

    width, height = (max(16, round(side * SIDE / max(image.size))) for side in image.size)
    small = image.resize((width, height), Image.Resampling.BICUBIC, reducing_gap=2)
    small.save(file := io.BytesIO(), "JPEG", quality=QUALITY, icc_profile=None)
    blurs = [np.asarray(small.convert("L"), np.float32)]
    for step in np.sqrt(np.diff(WIDTHS**2, prepend=0)):
        blurs.append(filters.gaussian_filter(blurs[-1], step, reach=3))
    stack = np.array(blurs[1:])
    return Fingerprint(_described(stack, *_spots(np.diff(stack, axis=0))), file.getvalue(), is_photo)


def _spots(layers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The strongest peaks and pits between one blur and the next: their layers, and exactly where each is."""
    strength = abs(layers)
    inner = strength[1:-1, 1:-1, 1:-1]
    is_peak = (inner > FAINTEST) & (inner > strength[:-2, 1:-1, 1:-1]) & (inner > strength[2:, 1:-1, 1:-1])
    for y, x in np.ndindex(3, 3):
        is_peak &= inner >= strength[1:-1, y : y + inner.shape[1], x : x + inner.shape[2]]
    places = np.argwhere(is_peak) + 1
    reach = PATCH_REACH * WIDTHS[places[:, 0]]
    room = np.minimum(places[:, 1:], layers.shape[1:] - places[:, 1:]).min(1)
    order = np.argsort(-strength[tuple(places.T)] * reach**0.3 * (room > 0.6 * reach), kind="stable")
    places = places[order[: min(MOST_SPOTS, (room > 0.6 * reach).sum())]]
    before, after = (
        np.array([strength[tuple((places + way * step).T)] for step in np.eye(3, dtype=int)]) for way in (-1, 1)
    )
    shifts = (after - before) / (2 * (2 * strength[tuple(places.T)] - before - after) + 1e-6)
    return places[:, 0], places + shifts.T


def _described(stack: np.ndarray, layers: np.ndarray, places: np.ndarray) -> np.ndarray:
    """By the patch around each, laid in that one of its eight poses in which it brightens most to the right."""

    spots = np.zeros(len(layers), SPOT)
    widths = WIDTHS[0] * 2 ** (places[:, 0] / 3)
    steps = np.linspace(-PATCH_REACH, PATCH_REACH, PATCH)
    ys, xs = places[:, 1, None] + widths[:, None] * steps, places[:, 2, None] + widths[:, None] * steps
    where = np.broadcast_arrays(np.maximum(layers - 1, 0)[:, None, None], ys[:, :, None], xs[:, None, :])
    patches = filters.map_coordinates(stack, where)
    poses = np.array([np.rot90(each, turns, (1, 2)) for each in (patches, patches[..., ::-1]) for turns in range(4)])
    pose = (poses * (steps + 0.4 * steps[:, None])).sum((2, 3)).argmax(0)
    waves = np.cos(np.pi * np.arange(PATCH)[:, None] * (np.arange(PATCH) + 0.5) / PATCH)
    fineness = np.hypot(*np.ogrid[:PATCH, :PATCH]).ravel()
    coarsest = np.argsort(fineness, kind="stable")[1 : TRAITS + 1]
    # Weighted, since all spots are much alike in their coarsest waves.
    traits = ((waves @ poses[pose, range(len(pose))] @ waves.T).reshape(-1, PATCH**2) * fineness**1.3)[:, coarsest]
    spots["traits"] = (127 * traits / (np.linalg.norm(traits, axis=1, keepdims=True) + 1e-6)).round()
    spots["x"], spots["y"], spots["width"], spots["pose"] = places[:, 2] + 0.5, places[:, 1] + 0.5, widths, pose
    return spots
