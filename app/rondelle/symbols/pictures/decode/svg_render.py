"""Draw a cleaned SVG. resvg says what it looks like; a vector copy is kept only if it looks the same."""

import io
import logging
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np
import resvg_py
from lxml import etree
from PIL import Image

from rondelle.base import pdfium
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box
from rondelle.base.resources import text_font
from rondelle.base.text import shortened
from rondelle.symbols.pictures.decode.svg_sanitise import SVG, parse, remove, whole_size

PROOF_SIDE = 264
CLOSER_LOOK = 4
# A copy is faithful if under this share of its inked pixels differ by more than so many levels of 255.
MOST_UNLIKE_SHARE = 0.003
LEVELS_UNLIKE = 12
_TIME_STAMP = re.compile(rb"/CreationDate \(D:[^)]*\)")
_SHAPES = [SVG + name for name in ("rect", "path", "polygon")]


def render(svg: bytes, side: int | None = PROOF_SIDE, zoom: float | None = None) -> Image.Image:
    """As RGBA that fits a square of `side` pixels."""
    has_text = b"<text" in svg
    families = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
    try:
        png = resvg_py.svg_to_bytes(
            svg_string=svg.decode(),
            width=side,
            height=side,
            zoom=zoom,
            dpi=96,
            skip_system_fonts=not has_text,
            font_files=[str(text_font(weight)) for weight in ("Regular", "Bold") if has_text],
            **{f"{family}_family": "Source Sans Pro" for family in families},  # type: ignore[arg-type]
        )
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in Rust is no Exception
        raise RondelleError("The SVG cannot be drawn: {detail}.", "Save it as PNG.", detail=shortened(error)) from error
    return Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA")


def ensure_size(svg: bytes) -> bytes:
    """A drawing that states no size takes the one that resvg finds for it."""
    root = parse(svg)
    if "viewBox" in root.attrib:
        return svg
    width, height = _found_size(svg)
    root.attrib.update({"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"})
    return etree.tostring(root, encoding="utf-8")


def _found_size(svg: bytes) -> tuple[int, ...]:
    """resvg tells a size only by drawing at it, so zoom in from far enough out that no drawing fills the memory."""
    if min(render(svg).size) == 1:
        raise RondelleError("The SVG states no size, and its parts lie very far apart.", "Save it as PNG.")
    for zoom in (1e-8, 1e-6, 1e-4, 1e-2):
        with suppress(RondelleError):  # under a pixel
            if max(size := render(svg, None, zoom).size) > 40:
                return tuple(round((side + 0.5) / zoom) for side in size)
    return render(svg, None).size


def size_of(svg: bytes) -> tuple[float, float]:
    root = parse(svg)
    return float(root.get("width")), float(root.get("height"))


def crop(svg: bytes, shares: Box) -> bytes:
    width, height = size_of(svg)
    return _wrapped(svg, Box(*(share * side for share, side in zip(shares, (width, height) * 2))), "")


def clip_to_lassos(svg: bytes, lassos: Sequence[Sequence[tuple[float, float]]]) -> tuple[bytes, Box]:
    """Only what lies inside them; and the part of the drawing that this shows."""
    size, corners = size_of(svg), np.concatenate(lassos)
    low, high = corners.min(0).clip(0, 0.99), corners.max(0).clip(0.01, 1)
    window = Box(*low.tolist(), *np.maximum(high - low, 0.01).tolist())
    loops = (" ".join(f"{x * size[0]:.6g},{y * size[1]:.6g}" for x, y in lasso) for lasso in lassos)
    clip = "".join(f'<polygon points="{loop}"/>' for loop in loops)
    inner = f'<clipPath id="lassos">{clip}</clipPath><g clip-path="url(#lassos)">'.encode() + svg + b"</g>"
    return _wrapped(inner, Box(*(share * side for share, side in zip(window, size * 2))), ""), window


def rotate(svg: bytes, degrees: float) -> bytes:
    width, height = size_of(svg)
    side = math.hypot(width, height)
    view = Box((width - side) / 2, (height - side) / 2, side, side)
    return _wrapped(svg, view, f"rotate({degrees} {width / 2} {height / 2})")


def _wrapped(svg: bytes, view: Box, transform: str) -> bytes:
    transform = f"translate({-view.left} {-view.top}) {transform}"
    width, height = whole_size(view.width, view.height)
    size = f'width="{width}" height="{height}" viewBox="0 0 {view.width} {view.height}"'
    return f'<svg xmlns="{SVG[1:-1]}" {size}><g transform="{transform}">'.encode() + svg + b"</g></svg>"


def remove_page_background(svg: bytes, picture: Image.Image) -> bytes | None:
    """The drawing without its first shapes, if they only paint the page in one colour."""
    root = parse(svg)
    root.set("style", root.get("style", "").replace("background", "no-background"))
    page = Image.new("RGBA", picture.size, picture.getpixel((2, 2)))
    undrawn = [SVG + name for name in ("defs", "clipPath", "mask", "pattern", "symbol")]
    shapes = (shape for shape in root.iter(*_SHAPES) if next(shape.iterancestors(*undrawn), None) is None)
    for shape in [None, *(shape for shape, _ in zip(shapes, range(3)))]:
        if shape is not None:
            remove(shape)
        bare = etree.tostring(root, encoding="utf-8")
        drawn = render(bare)
        if np.asarray(drawn)[[2, -3], [2, -3], 3].max(initial=0) == 0 and drawn.getbbox():
            return bare if look_alike(Image.alpha_composite(page, drawn), picture) else None
    return None


def faithful_pdf(svg: bytes, picture: Image.Image) -> bytes | None:
    for pdf in _conversions(svg):
        with suppress(Exception):
            if look_alike(pdfium.render(pdf, size=picture.size, clear=True), picture):
                return pdf
            # pdfium rounds upright rectangles to whole pixels, and resvg leaves a seam where shapes abut.
            fine = render(svg, CLOSER_LOOK * max(picture.size))
            if look_alike(pdfium.render(pdf, size=fine.size, clear=True).reduce(CLOSER_LOOK), fine.reduce(CLOSER_LOOK)):
                return pdf
    return None


def look_alike(copy: Image.Image, picture: Image.Image) -> bool:
    """Compared at a third of the size, and leniently on edges, which each renderer smooths its own way."""
    a, b = (np.asarray(image.convert("RGBa").reduce(3), np.int16) for image in (copy, picture))
    around = [np.roll(b, shift, axis) for shift in (-1, 1) for axis in (0, 1)]
    edges = np.max([b, *around], 0) - np.min([b, *around], 0)
    unlike = abs(a - b) > LEVELS_UNLIKE + edges // 4
    unlike = unlike[..., 0] | unlike[..., 1] | unlike[..., 2] | unlike[..., 3]
    return bool(unlike.sum() <= MOST_UNLIKE_SHARE * np.count_nonzero(b[..., 3]))


def _conversions(svg: bytes) -> Iterator[bytes]:
    if b"<filter" in svg and b"filter=" in svg:
        return
    with suppress(Exception):  # OSError where the system has no libcairo; anything on odd drawings
        import cairosvg

        # Without the time, so that the same drawing always gives the same bytes.
        yield _TIME_STAMP.sub(lambda stamp: b" " * len(stamp[0]), cairosvg.svg2pdf(bytestring=svg))
    if b"<text" in svg:  # svglib would use fonts that it does not embed
        return
    with suppress(Exception):
        from reportlab.graphics import renderPDF
        from svglib.svglib import svg2rlg

        logging.getLogger("svglib").setLevel(logging.CRITICAL)
        yield renderPDF.drawToString(svg2rlg(io.BytesIO(svg)), showBoundary=0)
