"""Draw a test picture together with the outline that it should get."""

import io

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from rondelle.base import masks
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.decode.raster import Decoded
from support import pictures

CLEAR = (0, 0, 0, 0)


class Sketch:
    """A picture, and the mask of what should be left of it. Each method returns the sketch, so that calls chain.

    `keep` and `drop` take the name of an `ImageDraw` method, and then its arguments.
    """

    def __init__(self, background="white", size=(240, 200)):
        if not isinstance(background, Image.Image):
            background = Image.new("RGBA", size, background)
        self.image = background.convert("RGBA")
        self.mask = Image.new("L", background.size)
        self.lossy = False

    def keep(self, shape, *arguments, **options):
        """Draw something that is part of the art."""
        return self._draw(255, shape, arguments, options)

    def drop(self, shape, *arguments, **options):
        """Draw something that should be cut away."""
        return self._draw(0, shape, arguments, options)

    def _draw(self, opacity, shape, arguments, options):
        layer = Image.new("RGBA", self.image.size)
        getattr(ImageDraw.Draw(layer), shape)(*arguments, **options)
        self.image.alpha_composite(layer)
        self.mask.paste(opacity, mask=layer.getchannel("A"))
        return self

    def paste(self, image, corner=(0, 0), shape="rectangle"):
        """Add an image to the art, as a rectangle or an ellipse."""
        stencil = Image.new("L", image.size)
        getattr(ImageDraw.Draw(stencil), shape)((0, 0, image.width - 1, image.height - 1), 255)
        self.image.paste(image, corner, stencil)
        self.mask.paste(255, corner, stencil)
        return self

    def fruit(self, x=None, y=None):
        """Add ordinary clip art, about 100 pixels across, around this point or else the middle."""
        x = x or self.image.width // 2
        y = y or self.image.height // 2
        self.keep("ellipse", (x - 50, y - 30, x + 45, y + 50), "#d04020")
        return self.keep("polygon", [(x - 10, y - 20), (x + 5, y - 55), (x + 50, y - 50), (x + 30, y - 15)], "#206090")

    def expect(self, shape, *arguments, kept=True):
        """Expect this shape to be kept, or to go, without drawing it."""
        getattr(ImageDraw.Draw(self.mask), shape)(*arguments, fill=255 if kept else 0)
        return self

    def whole(self):
        """Expect the whole rectangle to be kept."""
        return self.expect("rectangle", (0, 0, *self.image.size))

    def filled(self):
        """Expect all that the art encloses to be kept."""
        self.mask = Image.fromarray(masks.fill_holes(np.asarray(self.mask) > 127).astype(np.uint8) * 255)
        return self

    def turned(self):
        """Turn it a quarter, anticlockwise."""
        self.image = self.image.rotate(90, expand=True)
        self.mask = self.mask.rotate(90, expand=True)
        return self

    def scaled(self, zoom):
        size = (round(zoom * self.image.width), round(zoom * self.image.height))
        self.image = self.image.resize(size, Image.Resampling.LANCZOS)
        self.mask = self.mask.resize(size)
        return self

    def noisy(self, deviation):
        pixels = np.asarray(self.image.convert("RGB"))
        noise = np.random.default_rng(0).normal(0, deviation, pixels.shape)
        self.image = Image.fromarray((pixels + noise).round().clip(0, 255).astype(np.uint8))
        return self

    def photographed(self, shadow=0.1):
        self.image = pictures.photographed(self.image, shadow)
        return self

    def jpeg(self, quality=80):
        self.image = Image.open(io.BytesIO(pictures.encoded(self.image.convert("RGB"), "JPEG", quality=quality)))
        self.lossy = True
        return self

    def decoded(self):
        """Return the picture as it would come from its file."""
        image = self.image.convert("RGBA")
        if image.getchannel("A").getextrema() == (255, 255):
            image = image.convert("RGB")
        return Decoded(image, self.lossy)

    def count_wrong_pixels(self, outline, slack=2):
        """Return how many pixels the outline wrongly keeps, and wrongly loses. Its edge may be `slack` pixels out."""
        expected = np.asarray(self.mask) > 127
        kept = np.asarray(in_place(outline, self.image.size))[..., 3] > 127
        extra = kept & ~masks.dilate(expected, slack)
        lost = (masks.erode(expected, slack) & ~kept) | (expected & ~masks.dilate(kept, slack))
        return int(extra.sum()), int(lost.sum())


def in_place(outline, size):
    """Return an outline's art as RGBA, where it lay in a picture of this size."""
    art = outline.image.convert("RGBA")
    left, top, right, bottom = map(round, images.to_pixels(outline.box, size))
    result = Image.new("RGBA", size)
    result.paste(art.crop(art.getbbox()).resize((right - left, bottom - top)), (left, top))
    return result


def gradient(top, bottom, size=(240, 200)):
    """Return an image that shades from one colour down to another."""
    width, height = size
    column = np.linspace(ImageColor.getrgb(top), ImageColor.getrgb(bottom), height)
    return Image.fromarray(column[:, None].repeat(width, 1).round().astype(np.uint8))


def chequerboard(cell=10, dark=204, light=255, size=(240, 200), cell_height=None):
    """Return a chequerboard. Its two colours are levels of grey, or RGB."""
    y, x = np.mgrid[: size[1], : size[0]]
    is_dark = (x // cell + y // (cell_height or cell)) % 2 == 1
    return Image.fromarray(np.where(is_dark[..., None], np.full(3, dark), np.full(3, light)).astype(np.uint8))
