"""Draw the app's icon in the forms that Windows and macOS ask for."""

import io
from pathlib import Path

import places
import resvg_py
from PIL import Image

LARGEST_SIDE = 1024  # pixels, as macOS wants it


def draw(side: int) -> Image.Image:
    """Return the icon, so many pixels wide and high."""
    png = resvg_py.svg_to_bytes(svg_path=str(places.ICON), width=side)
    return Image.open(io.BytesIO(png))


def write(target: Path) -> None:
    """Write the icon in all its sizes to a file that ends in .ico or .icns."""
    draw(LARGEST_SIDE).save(target)
