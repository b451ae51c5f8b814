"""Paint a page as an SVG that needs no other file and no font."""

import re
from collections.abc import Iterable
from functools import lru_cache
from xml.sax.saxutils import escape, quoteattr

from rondelle.base import units
from rondelle.base.geometry import Box, Curve
from rondelle.export import bitmaps, text
from rondelle.export.drawing import DASH, Artwork, Group, Item, Page, Shape, Text
from rondelle.symbols.art import Lettering, Raster, Vector
from rondelle.symbols.pictures.decode import raster, svg_sanitise


def paint(page: Page, title: str = "", credit: str = "") -> bytes:
    width, height = _numbers(page.width), _numbers(page.height)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">\n'
        f"<title>{escape(title)}</title><desc>{escape(credit)}</desc>\n{_items(page.items, 'n', 1.0)}</svg>\n"
    ).encode()


def _numbers(*values: float) -> str:
    return " ".join(f"{value:.5f}".rstrip("0").rstrip(".") for value in values)


def _data(path: Curve) -> str:
    return "".join(step[0] + _numbers(*step[1:]) for step in path)


def _items(items: Iterable[Item], prefix: str, scale: float) -> str:
    """`prefix` keeps ids apart."""
    return "".join(_item(item, f"{prefix}-{n}", scale) + "\n" for n, item in enumerate(items))


def _item(item: Item, name: str, scale: float) -> str:
    match item:
        case Group(items, (x, y, zoom, angle), clip, (across, down)):
            inner = _items(items, name, scale * zoom)
            if clip:
                inner = (
                    f'<clipPath id="{name}"><path d="{_data(clip)}"/></clipPath><g clip-path="url(#{name})">{inner}</g>'
                )
            moves = (
                f"translate({_numbers(x, y)}) rotate({_numbers(angle)}) scale({_numbers(zoom * across, zoom * down)})"
            )
            return f'<g transform="{moves}">{inner}</g>'
        case Shape():
            stroke = f' stroke="{item.stroke}" stroke-width="{_numbers(item.width)}"' if item.stroke else ""
            dash = f' stroke-dasharray="{_numbers(*DASH)}"' if item.dashed else ""
            return f'<path d="{_data(item.path)}" fill="{item.fill or "none"}"{stroke}{dash}/>'
        case Text():
            return _item(text.outlined(item), name, scale)
        case Artwork(art, box, colour):
            if isinstance(art, Lettering):
                label = f"aria-label={quoteattr(art.text)}"
                inner = (
                    f'<path d="{_data(art.curve())}" fill="{colour}" {label}><title>{escape(art.text)}</title></path>'
                )
            elif isinstance(art, Raster):
                inner = _image(art, round(box.width * scale / units.INCH * bitmaps.PRINT_DPI))
            else:
                inner = _vector(art, name)
            return f'<g transform="translate({_numbers(*box[:2])}) scale({_numbers(*box[2:])})">{inner}</g>'
    raise TypeError(item)


def _linked(content: bytes, box: Box) -> str:
    place = " ".join(f'{key}="{_numbers(value)}"' for key, value in zip(("x", "y", "width", "height"), box))
    return f'<image {place} preserveAspectRatio="none" xlink:href="{svg_sanitise.data_url(content)}"/>'


@lru_cache(4)
def _image(art: Raster, pixels_wide: int) -> str:
    image, box, _ = bitmaps.make_bitmap(art, max(pixels_wide, 1))
    return _linked(raster.encode(image, "PNG"), box)


def _vector(art: Vector, prefix: str) -> str:
    """Inline, where editors and cutters can see it; as an image if its style sheet could reach the others."""
    drawing = svg_sanitise.clean(art.svg.read(), lambda name: None, [])
    root = svg_sanitise.parse(drawing)
    width, height = float(root.get("width", 1)), float(root.get("height", 1))
    if b"<style" in drawing:
        inner = _linked(drawing, Box(0, 0, width, height))
    else:
        inner = re.sub(r'(\sid="|href="#|url\(\s*(?:\'|&quot;)?#)', rf"\g<1>{prefix}-", drawing.decode())
    return f'<g transform="scale({1 / width:.9f} {1 / height:.9f})">{inner}</g>'
