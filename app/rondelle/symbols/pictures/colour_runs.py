"""Keep flat art as runs of one colour, from which its pixels come back several times sooner than from a PNG.

The runs are made while the pixels are at hand, and spare the export from decoding the picture a second time.
"""

import numpy as np
from PIL import Image

from rondelle.base.blobs import Blob
from rondelle.symbols.art import ColourRuns
from rondelle.symbols.pictures.images import ensure_mode

LEAST_MEAN_RUN = 10  # pixels: shorter runs would take too much room


def encode(image: Image.Image) -> ColourRuns | None:
    """Return the runs of an RGB or RGBA image's visible part, or None if it is blank or is not flat enough."""
    image = ensure_mode(image, "RGBA")
    bounds = image.getbbox()
    if not bounds:
        return None
    pixels = np.frombuffer(image.crop(bounds).tobytes(), np.uint32)  # one number for each
    starts = np.flatnonzero(pixels[1:] != pixels[:-1]) + 1
    if len(starts) > len(pixels) / LEAST_MEAN_RUN:
        return None
    lengths = np.diff(starts, prepend=0, append=len(pixels)).astype(np.uint32)
    colours = pixels[np.append(0, starts)]
    return ColourRuns(image.size, bounds, Blob(colours.tobytes() + lengths.tobytes()))


def decode_premultiplied(runs: ColourRuns) -> Image.Image:
    """Return the visible part in the mode RGBa, in which colours are multiplied by their opacity."""
    colours, lengths = np.frombuffer(runs.content.read(), np.uint32).reshape(2, -1)
    premultiplied = Image.frombytes("RGBA", (len(colours), 1), colours.tobytes()).convert("RGBa")
    pixels = np.frombuffer(premultiplied.tobytes(), np.uint32).repeat(lengths)
    left, top, right, bottom = runs.bounds
    return Image.frombytes("RGBa", (right - left, bottom - top), pixels.data)
