from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from rondelle.export import bitmaps
from rondelle.symbols.pictures import colour_runs
from rondelle.symbols.pictures.decode import raster
from support.measuring import form_of
from support.pictures import encoded


def flat_art(mode):
    image = Image.new("RGBA", (600, 400), (9, 99, 199, 0))
    draw = ImageDraw.Draw(image)
    draw.ellipse((90, 50, 400, 330), fill="red", outline="black", width=9)
    draw.rectangle((350, 120, 540, 200), fill=(0, 200, 0, 130))
    return image.reduce(2).convert(mode)


@pytest.mark.parametrize("mode", ["RGBA", "RGB"])
def test_flat_art_prints_the_same_from_its_runs_without_being_decoded(mode, monkeypatch):
    art = form_of(encoded(flat_art(mode), "PNG")).parts[0].art
    as_saved = replace(art, runs=None)
    assert as_saved == art and hash(as_saved) == hash(art)
    expected = bitmaps.make_bitmap(as_saved, 170)
    monkeypatch.delattr(raster, "pixels_of")
    assert bitmaps.make_bitmap(art, 170) == expected


def test_blank_or_detailed_art_has_no_runs():
    noise = np.random.default_rng(1).integers(256, size=(40, 40, 3), dtype=np.uint8)
    assert colour_runs.encode(Image.fromarray(noise)) is None
    assert colour_runs.encode(Image.new("RGBA", (40, 40))) is None
