"""Copy a page of a PDF into an SVG, object by object, through pdfium's C interface.

Paths, letters (as outlines), images and clips are copied. Shadings are not, so the caller must check the result.
"""

import ctypes
import io
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import pypdfium2
from pypdfium2 import raw

from rondelle.symbols.pictures.decode import svg_sanitise
from rondelle.symbols.pictures.decode.svg_styles import SVG_NAMESPACE

# SVG's names, in the order of PDF's numbers.
_LINE_CAPS = ("butt", "round", "square")
_LINE_JOINS = ("miter", "round", "bevel")
_POINTS_IN_A_CURVE = 3


def page_to_svg(page: Any) -> bytes:
    """Return a pypdfium2 page as a cleaned SVG."""
    drawing = _PageCopier(page).copy_page()
    return svg_sanitise.clean(drawing.encode(), svg_sanitise.no_neighbours, [])


class _PageCopier:
    """Writes the SVG for one page's objects, and collects their clip paths on the way."""

    def __init__(self, page: Any) -> None:
        self._page = page
        self._text_page = page.get_textpage()
        self._clip_ids: dict[str, str] = {}  # by their path data
        # pdfium numbers letters through the whole page. These are the indexes for each text object, by its address.
        self._letters: dict[int | None, list[int]] = defaultdict(list)
        for index in range(self._text_page.count_chars()):
            if not raw.FPDFText_IsGenerated(self._text_page, index):
                text_object = raw.FPDFText_GetTextObject(self._text_page, index)
                self._letters[_address(text_object)].append(index)

    def copy_page(self) -> str:
        """Return the whole drawing."""
        page = self._page
        width, height = page.get_size()
        left, bottom, right, top = page.get_bbox()
        # About the middle of the page, flip y to point down, and turn the page as it asks.
        transform = (
            f"translate({width / 2} {height / 2}) rotate({page.get_rotation()}) "
            f"scale(1 -1) translate({-(left + right) / 2} {-(top + bottom) / 2})"
        )
        objects = [raw.FPDFPage_GetObject(page, index) for index in range(raw.FPDFPage_CountObjects(page))]
        body = "".join(map(self._copy_object, objects))
        clips = [f'<clipPath id="{name}"><path d="{data}"/></clipPath>' for data, name in self._clip_ids.items()]
        return (
            f'<svg xmlns="{SVG_NAMESPACE}" viewBox="0 0 {width} {height}">'
            f'<defs>{"".join(clips)}</defs><g transform="{transform}">{body}</g></svg>'
        )

    def _copy_object(self, page_object: Any) -> str:
        """Return an object in its place, within its clips."""
        matrix = raw.FS_MATRIX()
        raw.FPDFPageObj_GetMatrix(page_object, matrix)
        numbers = " ".join(f"{getattr(matrix, name):.6g}" for name in "abcdef")
        svg = f'<g transform="matrix({numbers})">{self._copy_content(page_object)}</g>'
        for data in _clip_paths(page_object):
            clip_id = self._clip_ids.setdefault(data, f"c{len(self._clip_ids)}")
            svg = f'<g clip-path="url(#{clip_id})">{svg}</g>'
        return svg

    def _copy_content(self, page_object: Any) -> str:
        """Return an object in its own coordinates."""
        match raw.FPDFPageObj_GetType(page_object):
            case raw.FPDF_PAGEOBJ_PATH:
                return _copy_path(page_object)
            case raw.FPDF_PAGEOBJ_TEXT:
                return self._copy_text(page_object)
            case raw.FPDF_PAGEOBJ_IMAGE:
                return self._copy_image(page_object)
            case raw.FPDF_PAGEOBJ_FORM:  # PDF's name for a group
                count = raw.FPDFFormObj_CountObjects(page_object)
                members = [raw.FPDFFormObj_GetObject(page_object, index) for index in range(count)]
                return "".join(map(self._copy_object, members))
        return ""

    def _copy_text(self, text_object: Any) -> str:
        """Return a text object's letters as outlines."""
        if raw.FPDFTextObj_GetTextRenderMode(text_object) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            return ""
        font = raw.FPDFTextObj_GetFont(text_object)
        (size,) = _read_values(raw.FPDFTextObj_GetFontSize, text_object, ctypes.c_float, 1)
        glyphs = ""
        for index in self._letters[_address(text_object)]:
            x, y = self._letter_origin(index)
            glyph = raw.FPDFFont_GetGlyphPath(font, raw.FPDFText_GetUnicode(self._text_page, index), size)
            count = raw.FPDFGlyphPath_CountGlyphSegments(glyph)
            segments = [raw.FPDFGlyphPath_GetGlyphPathSegment(glyph, number) for number in range(count)]
            glyphs += f'<path transform="translate({x:.6g} {y:.6g}) scale({size})" d="{_path_data(segments)}"/>'
        fill = _paint_attributes("fill", raw.FPDFPageObj_GetFillColor, text_object)
        return f"<g {fill}>{glyphs}</g>"

    def _letter_origin(self, index: int) -> tuple[float, float]:
        """Return where a letter starts, in its text object's coordinates. pdfium gives it only in the page's."""
        page_x = ctypes.c_double()
        page_y = ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._text_page, index, page_x, page_y)
        to_page = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._text_page, index, to_page)

        # Apply the inverse of that matrix.
        x = page_x.value - to_page.e
        y = page_y.value - to_page.f
        determinant = (to_page.a * to_page.d - to_page.b * to_page.c) or 1
        return (x * to_page.d - y * to_page.c) / determinant, (y * to_page.a - x * to_page.b) / determinant

    def _copy_image(self, image_object: Any) -> str:
        """Return an image as an embedded PNG. In its own coordinates it fills the unit square, bottom row first."""
        wrapper = pypdfium2.PdfObject(image_object, page=self._page, pdf=self._page.pdf)
        file = io.BytesIO()
        wrapper.get_bitmap(render=True).to_pil().save(file, "PNG", compress_level=1)
        place = 'width="1" height="1" transform="matrix(1 0 0 -1 0 1)" preserveAspectRatio="none"'
        return f'<image {place} href="{svg_sanitise.data_url(file.getvalue())}"/>'


def _clip_paths(page_object: Any) -> list[str]:
    """Return the path data of each clip that applies to an object."""
    clip = raw.FPDFPageObj_GetClipPath(page_object)
    paths = []
    for path_index in range(raw.FPDFClipPath_CountPaths(clip)):
        count = raw.FPDFClipPath_CountPathSegments(clip, path_index)
        segments = [raw.FPDFClipPath_GetPathSegment(clip, path_index, index) for index in range(count)]
        paths.append(_path_data(segments))
    return paths


def _copy_path(path: Any) -> str:
    """Return a path object, with its fill and its stroke."""
    fill_mode, is_stroked = _read_values(raw.FPDFPath_GetDrawMode, path, ctypes.c_int, 2)
    attributes = []
    if fill_mode == raw.FPDF_FILLMODE_NONE:
        attributes.append('fill="none"')
    else:
        attributes.append(_paint_attributes("fill", raw.FPDFPageObj_GetFillColor, path))
    if fill_mode == raw.FPDF_FILLMODE_ALTERNATE:
        attributes.append('fill-rule="evenodd"')
    if is_stroked:
        attributes += _stroke_attributes(path)
    segments = [raw.FPDFPath_GetPathSegment(path, index) for index in range(raw.FPDFPath_CountSegments(path))]
    return f'<path {" ".join(attributes)} d="{_path_data(segments)}"/>'


def _stroke_attributes(path: Any) -> list[str]:
    (width,) = _read_values(raw.FPDFPageObj_GetStrokeWidth, path, ctypes.c_float, 1)
    attributes = [
        _paint_attributes("stroke", raw.FPDFPageObj_GetStrokeColor, path),
        f'stroke-width="{width:.5g}"',
        f'stroke-linecap="{_LINE_CAPS[raw.FPDFPageObj_GetLineCap(path)]}"',
        'stroke-miterlimit="10"',  # PDF's default; pdfium does not tell the real one
        f'stroke-linejoin="{_LINE_JOINS[raw.FPDFPageObj_GetLineJoin(path)]}"',
    ]
    dashes = (ctypes.c_float * raw.FPDFPageObj_GetDashCount(path))()
    raw.FPDFPageObj_GetDashArray(path, dashes, len(dashes))
    if dashes:
        attributes.append(f'stroke-dasharray="{" ".join(map(str, dashes))}"')
    return attributes


def _path_data(segments: list[Any]) -> str:
    """Return the `d` attribute for pdfium's segments. Each is one point, so that a curve takes three of them."""
    pieces = []
    curve_points = 0  # in an unbroken run of curves
    for segment in segments:
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_BEZIERTO:
            command = "C" if curve_points % _POINTS_IN_A_CURVE == 0 else " "
            curve_points += 1
        else:
            command = "M" if kind == raw.FPDF_SEGMENT_MOVETO else "L"
            curve_points = 0
        x, y = _read_values(raw.FPDFPathSegment_GetPoint, segment, ctypes.c_float, 2)
        pieces.append(f"{command}{x:.6g} {y:.6g}")
        if raw.FPDFPathSegment_GetClose(segment):
            pieces.append("Z")
    return "".join(pieces)


def _paint_attributes(name: str, get_colour: Callable[..., object], page_object: Any) -> str:
    """Return the attribute `name` ("fill" or "stroke") for an object, with its opacity if it has one."""
    red, green, blue, alpha = _read_values(get_colour, page_object, ctypes.c_uint, 4)
    attributes = f'{name}="#{red:02x}{green:02x}{blue:02x}"'
    if alpha < 255:
        attributes += f' {name}-opacity="{alpha / 255:.3f}"'
    return attributes


def _read_values(getter: Callable[..., object], owner: Any, c_type: Any, count: int) -> list[Any]:
    """Call a C function that hands back `count` values through pointers, and return them."""
    values = [c_type() for _ in range(count)]
    getter(owner, *values)
    return [value.value for value in values]


def _address(handle: Any) -> int | None:
    """Return a handle's address, by which two handles to one object can be told to be the same."""
    return ctypes.cast(handle, ctypes.c_void_p).value
