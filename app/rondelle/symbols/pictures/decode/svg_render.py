"""Draw, crop and turn a cleaned SVG, and convert it to PDF.

resvg decides what a drawing looks like. A PDF from another converter is kept only if it looks the same.
"""

import io
import itertools
import logging
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import resvg_py
from lxml import etree
from PIL import Image

from rondelle.base import pdfium
from rondelle.base.errors import RondelleError
from rondelle.base.font_files import text_font
from rondelle.base.geometry import Box
from rondelle.base.text import shorten
from rondelle.symbols.pictures.decode.svg_sanitise import parse, remove, serialise, whole_size
from rondelle.symbols.pictures.decode.svg_styles import SVG, SVG_NAMESPACE

PROOF_SIDE = 264  # pixels, at which drawings are rendered to be compared or measured
CLOSER_LOOK = 4  # times as large, for a second comparison if the first fails
# Two renderings look alike if few of their inked pixels differ by more than a tolerance.
COMPARISON_REDUCTION = 3  # they are compared at a third of their size
GLANCE_REDUCTION = 3  # for a rough comparison, they are rendered so many times smaller first
MOST_DIFFERING_SHARE = 0.003
TOLERANCE = 12  # levels of 255
EDGE_LEVELS_A_LEVEL = 4  # on an edge, the tolerance grows by one level for so many of the edge's contrast

MEASURING_ZOOMS = (1e-8, 1e-6, 1e-4, 1e-2)
SMALLEST_MEASURED_SIDE = 40  # pixels; a smaller rendering gives too rough a size
SMALLEST_LASSO_SHARE = 0.01  # of the drawing's width and height
MOST_PAGE_SHAPES = 3  # how many of a drawing's first shapes may be its page
CORNER_INSET = 2  # pixels from the corners, where the page's colour is taken

_FONT_FAMILY_OPTIONS = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
_TIME_STAMP = re.compile(rb"/CreationDate \(D:[^)]*\)")
_PAGE_SHAPES = [SVG + name for name in ("rect", "path", "polygon")]
_UNDRAWN_CONTAINERS = [SVG + name for name in ("defs", "clipPath", "mask", "pattern", "symbol")]


class Proof(NamedTuple):
    """A drawing, its PDF, and what that looks like."""

    svg: bytes
    pdf: bytes
    rendering: Image.Image


def render(svg: bytes, side: int | None = PROOF_SIDE, zoom: float | None = None) -> Image.Image:
    """Return a drawing as an RGBA image that fits a square of `side` pixels; or at its own size times `zoom`."""
    has_text = b"<text" in svg  # loading fonts is slow
    font_files = [str(text_font("Regular")), str(text_font("Bold"))] if has_text else []
    default_fonts = {f"{family}_family": "Source Sans Pro" for family in _FONT_FAMILY_OPTIONS}
    try:
        png = resvg_py.svg_to_bytes(
            svg_string=svg.decode(),
            width=side,
            height=side,
            zoom=zoom,
            dpi=96,
            skip_system_fonts=not has_text,
            font_files=font_files,
            **default_fonts,  # type: ignore[arg-type]
        )
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in Rust is no Exception
        raise RondelleError("The SVG cannot be drawn: {detail}.", "Save it as PNG.", detail=shorten(error)) from error
    return Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA")


def ensure_size(svg: bytes) -> bytes:
    """Return a drawing that states its size. One that did not takes the size that resvg finds for it."""
    root = parse(svg)
    if "viewBox" in root.attrib:
        return svg
    width, height = _measure(svg)
    root.attrib.update({"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"})
    return serialise(root)


def _measure(svg: bytes) -> tuple[int, int]:
    """Return the size that resvg gives a drawing.

    resvg tells a size only by drawing at it, so this zooms in from far enough out that no drawing fills the memory.
    """
    if min(render(svg).size) == 1:
        raise RondelleError("The SVG states no size, and its parts lie very far apart.", "Save it as PNG.")
    for zoom in MEASURING_ZOOMS:
        try:
            width, height = render(svg, None, zoom).size
        except RondelleError:  # it is under a pixel
            continue
        if max(width, height) > SMALLEST_MEASURED_SIDE:
            return round((width + 0.5) / zoom), round((height + 0.5) / zoom)
    return render(svg, None).size


def size_of(svg: bytes) -> tuple[float, float]:
    """Return the width and height that a cleaned drawing states."""
    root = parse(svg)
    return float(root.get("width")), float(root.get("height"))


def crop(svg: bytes, shares: Box) -> bytes:
    """Return the part of a drawing within a box, which is given in shares of its width and height."""
    return _wrap(svg, _scale_box(shares, *size_of(svg)))


def clip_to_lassos(svg: bytes, lassos: Sequence[Sequence[tuple[float, float]]]) -> tuple[bytes, Box]:
    """Return only what lies inside some polygons, cropped to them; and the box of that crop.

    The polygons and the box are in shares of the drawing's width and height.
    """
    width, height = size_of(svg)
    corners = np.concatenate(lassos)
    top_left = corners.min(axis=0).clip(0, 1 - SMALLEST_LASSO_SHARE)
    bottom_right = corners.max(axis=0).clip(SMALLEST_LASSO_SHARE, 1)
    extent = np.maximum(bottom_right - top_left, SMALLEST_LASSO_SHARE)
    box = Box(*top_left.tolist(), *extent.tolist())

    polygons = ""
    for lasso in lassos:
        points = " ".join(f"{x * width:.6g},{y * height:.6g}" for x, y in lasso)
        polygons += f'<polygon points="{points}"/>'
    clipped = f'<clipPath id="lassos">{polygons}</clipPath><g clip-path="url(#lassos)">'.encode() + svg + b"</g>"
    return _wrap(clipped, _scale_box(box, width, height)), box


def rotate(svg: bytes, degrees: float) -> bytes:
    """Return a drawing turned clockwise about its middle, in a square that holds it at any angle."""
    width, height = size_of(svg)
    side = math.hypot(width, height)
    view = Box((width - side) / 2, (height - side) / 2, side, side)
    return _wrap(svg, view, f"rotate({degrees} {width / 2} {height / 2})")


def _scale_box(shares: Box, width: float, height: float) -> Box:
    return Box(shares.left * width, shares.top * height, shares.width * width, shares.height * height)


def _wrap(svg: bytes, view: Box, transform: str = "") -> bytes:
    """Return a new drawing that shows the part `view` of another, after a transform."""
    transform = f"translate({-view.left} {-view.top}) {transform}"
    width, height = whole_size(view.width, view.height)
    size = f'width="{width}" height="{height}" viewBox="0 0 {view.width} {view.height}"'
    return f'<svg xmlns="{SVG_NAMESPACE}" {size}><g transform="{transform}">'.encode() + svg + b"</g></svg>"


def remove_page_background(svg: bytes, picture: Image.Image) -> bytes | None:
    """Return a drawing without the background that paints its whole page in one colour; or None if it has none.

    `picture` is the drawing's rendering. What is taken out is a background only if painting the page gives that again.
    """
    page = Image.new("RGBA", picture.size, picture.getpixel((CORNER_INSET, CORNER_INSET)))
    for candidate in _without_first_shapes(svg):
        rendering = render(candidate)
        if _has_clear_corners(rendering) and rendering.getbbox():
            return candidate if look_alike(Image.alpha_composite(page, rendering), picture) else None
    return None


def _without_first_shapes(svg: bytes) -> Iterator[bytes]:
    """Yield a drawing without its CSS background, then without its first shape too, then its second, and so on."""
    root = parse(svg)
    root.set("style", root.get("style", "").replace("background", "no-background"))
    yield serialise(root)
    drawn_shapes = filter(_is_drawn, root.iter(*_PAGE_SHAPES))
    for shape in list(itertools.islice(drawn_shapes, MOST_PAGE_SHAPES)):
        remove(shape)
        yield serialise(root)


def _is_drawn(shape: etree._Element) -> bool:
    return next(shape.iterancestors(*_UNDRAWN_CONTAINERS), None) is None


def _has_clear_corners(image: Image.Image) -> bool:
    """Return whether an image is wholly transparent near its top left and bottom right corners."""
    alpha = np.asarray(image.getchannel("A"))
    near, far = CORNER_INSET, -1 - CORNER_INSET
    return bool(alpha[near, near] == 0 and alpha[far, far] == 0)


def proof_of_library_art(svg: bytes) -> Proof | None:
    """Return a plain, square drawing as a PDF, with pdfium's rendering of that; or None for any other drawing.

    A test holds the sets' pictures to the full comparison, so here a glance will do, in case another OpenMoji is
    installed. That saves resvg's rendering at full size, which is nearly half of the work on a drawing.
    """
    from rondelle.symbols.pictures.decode import plain_svg

    with suppress(Exception):  # it is not plain
        pdf = plain_svg.to_pdf(parse(svg))
        glance = render(svg, PROOF_SIDE // GLANCE_REDUCTION)
        rendering = pdfium.render(pdf, size=(PROOF_SIDE, PROOF_SIDE), clear=True)
        if glance.width == glance.height and look_alike(rendering.reduce(GLANCE_REDUCTION), glance):
            return Proof(svg, pdf, rendering)
    return None


def faithful_pdf(svg: bytes, picture: Image.Image) -> bytes | None:
    """Return the drawing as a vector PDF that looks like its rendering `picture`; or None if no converter gives one."""
    for pdf in _convert_to_pdfs(svg):
        with suppress(Exception):  # a converter's PDF may be unreadable
            if look_alike(pdfium.render(pdf, size=picture.size, clear=True), picture):
                return pdf
            # At this size pdfium rounds upright rectangles to whole pixels, and resvg leaves a seam where shapes abut.
            large_picture = render(svg, CLOSER_LOOK * max(picture.size))
            large_copy = pdfium.render(pdf, size=large_picture.size, clear=True)
            if look_alike(large_copy.reduce(CLOSER_LOOK), large_picture.reduce(CLOSER_LOOK)):
                return pdf
    return None


def look_alike(copy: Image.Image, picture: Image.Image) -> bool:
    """Return whether two renderings agree. Edges are judged leniently, since each renderer smooths them its own way."""
    actual = _levels_to_compare(copy)
    expected = _levels_to_compare(picture)
    neighbourhood = [expected]
    for axis in (0, 1):
        neighbourhood += [np.roll(expected, -1, axis), np.roll(expected, 1, axis)]
    edge_contrast = np.max(neighbourhood, axis=0) - np.min(neighbourhood, axis=0)
    differs = abs(actual - expected) > TOLERANCE + edge_contrast // EDGE_LEVELS_A_LEVEL
    differs_in_any_channel = differs[..., 0] | differs[..., 1] | differs[..., 2] | differs[..., 3]  # quicker than any()
    inked_count = np.count_nonzero(expected[..., 3])
    return bool(differs_in_any_channel.sum() <= MOST_DIFFERING_SHARE * inked_count)


def _levels_to_compare(image: Image.Image) -> np.ndarray:
    """Return an image reduced, with its colours multiplied by alpha, so that those of clear pixels do not count."""
    return np.asarray(image.convert("RGBa").reduce(COMPARISON_REDUCTION), np.int16)


def _convert_to_pdfs(svg: bytes) -> Iterator[bytes]:
    """Yield the drawing as each converter that can run makes it, the quickest first."""
    with suppress(Exception):  # it is not plain
        from rondelle.symbols.pictures.decode import plain_svg

        yield plain_svg.to_pdf(parse(svg))
    if b"<filter" in svg and b"filter=" in svg:  # neither draws filters
        return
    with suppress(Exception):  # OSError where the system has no libcairo; anything on odd drawings
        import cairosvg

        pdf = cairosvg.svg2pdf(bytestring=svg)
        # Blank out the time, so that the same drawing always gives the same bytes.
        yield _TIME_STAMP.sub(lambda stamp: b" " * len(stamp[0]), pdf)
    if b"<text" in svg:  # svglib would use fonts that it does not embed
        return
    with suppress(Exception):
        from reportlab.graphics import renderPDF
        from svglib.svglib import svg2rlg

        logging.getLogger("svglib").setLevel(logging.CRITICAL)
        yield renderPDF.drawToString(svg2rlg(io.BytesIO(svg)), showBoundary=0, invariant=1)  # no time here either
