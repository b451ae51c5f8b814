"""Paint a page as an SVG that needs no other file and no font."""

import re
from collections.abc import Iterable
from functools import lru_cache
from xml.sax.saxutils import escape, quoteattr

from rondelle.base import units
from rondelle.base.geometry import Box, Curve
from rondelle.export import bitmaps
from rondelle.export.drawing import DASH, Artwork, Group, Item, Page, Shape, Text
from rondelle.export.outlines import to_outlines
from rondelle.symbols.art import Lettering, Raster, Vector
from rondelle.symbols.pictures.decode import raster, svg_sanitise

# What comes just before an id, where one is given or referred to.
_BEFORE_ID = re.compile(r'(\sid="|href="#|url\(\s*(?:\'|&quot;)?#)')


def paint(page: Page, title: str = "", credit: str = "") -> bytes:
    """Return the SVG file of a page, at its true size."""
    width = _numbers(page.width)
    height = _numbers(page.height)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">\n'
        f"<title>{escape(title)}</title><desc>{escape(credit)}</desc>\n"
        f"{_paint_items(page.items, 'n', 1.0)}</svg>\n"
    ).encode()


def _paint_items(items: Iterable[Item], parent_id: str, scale: float) -> str:
    """Return a line for each item. Each gets an id below its parent's; `scale` is the mm in one of their units."""
    return "".join(_paint_item(item, f"{parent_id}-{index}", scale) + "\n" for index, item in enumerate(items))


def _paint_item(item: Item, item_id: str, scale: float) -> str:
    match item:
        case Group():
            return _paint_group(item, item_id, scale)
        case Shape():
            return _paint_shape(item)
        case Text():
            return _paint_artwork(to_outlines(item), item_id, scale)
        case Artwork():
            return _paint_artwork(item, item_id, scale)


def _paint_group(group: Group, item_id: str, scale: float) -> str:
    placement = group.placement
    content = _paint_items(group.items, item_id, scale * placement.scale)
    if group.clip:
        clip_path = f'<clipPath id="{item_id}"><path d="{_path_data(group.clip)}"/></clipPath>'
        content = f'{clip_path}<g clip-path="url(#{item_id})">{content}</g>'
    across, down = group.stretch
    offset = _numbers(placement.x, placement.y)
    factors = _numbers(placement.scale * across, placement.scale * down)
    return f'<g transform="translate({offset}) rotate({_numbers(placement.angle)}) scale({factors})">{content}</g>'


def _paint_shape(shape: Shape) -> str:
    fill = shape.fill or "none"
    attributes = f'd="{_path_data(shape.path)}" fill="{fill}"'
    if shape.stroke:
        attributes += f' stroke="{shape.stroke}" stroke-width="{_numbers(shape.width)}"'
    if shape.dashed:
        attributes += f' stroke-dasharray="{_numbers(*DASH)}"'
    return f"<path {attributes}/>"


def _paint_artwork(artwork: Artwork, item_id: str, scale: float) -> str:
    """Return the art, which is painted in the unit square, stretched over its box."""
    art = artwork.art
    box = artwork.box
    if isinstance(art, Lettering):
        content = _paint_lettering(art, artwork.colour)
    elif isinstance(art, Raster):
        content = _paint_raster(art, round(box.width * scale / units.INCH * bitmaps.PRINT_DPI))
    else:
        content = _paint_vector(art, item_id)
    transform = f"translate({_numbers(box.left, box.top)}) scale({_numbers(box.width, box.height)})"
    return f'<g transform="{transform}">{content}</g>'


def _paint_lettering(art: Lettering, colour: str) -> str:
    """Return the outlines, labelled with their text for screen readers and for searching."""
    attributes = f'd="{_path_data(art.curve())}" fill="{colour}" aria-label={quoteattr(art.text)}'
    return f"<path {attributes}><title>{escape(art.text)}</title></path>"


@lru_cache(4)
def _paint_raster(art: Raster, pixels_wide: int) -> str:
    bitmap = bitmaps.make_bitmap(art, max(pixels_wide, 1))
    return _embed_image(raster.encode(bitmap.image, "PNG"), bitmap.box)


def _paint_vector(art: Vector, item_id: str) -> str:
    """Return the art inline, where editors and cutters can see it.

    Art with a style sheet is embedded as an image instead, since its rules could reach the other symbols.
    """
    source = svg_sanitise.clean_stored(art.svg.read())
    root = svg_sanitise.parse(source)
    width = float(root.get("width", 1))
    height = float(root.get("height", 1))
    if b"<style" in source:
        content = _embed_image(source, Box(0, 0, width, height))
    else:
        content = _BEFORE_ID.sub(rf"\g<1>{item_id}-", source.decode())  # so that no two symbols share an id
    return f'<g transform="scale({1 / width:.9f} {1 / height:.9f})">{content}</g>'


def _embed_image(content: bytes, box: Box) -> str:
    """Return an element that holds this image file, stretched over the box."""
    position = f'x="{_numbers(box.left)}" y="{_numbers(box.top)}"'
    size = f'width="{_numbers(box.width)}" height="{_numbers(box.height)}"'
    return f'<image {position} {size} preserveAspectRatio="none" xlink:href="{svg_sanitise.data_url(content)}"/>'


def _path_data(path: Curve) -> str:
    return "".join(kind + _numbers(*coordinates) for kind, *coordinates in path)


def _numbers(*values: float) -> str:
    """Return the values to five decimals, with spaces between them and no trailing zeros."""
    return " ".join(f"{value:.5f}".rstrip("0").rstrip(".") for value in values)
