"""Copy a page of a PDF into an SVG, object by object."""

import ctypes
import io
from collections.abc import Callable
from typing import Any

import pypdfium2
from PIL import Image
from pypdfium2 import raw

from rondelle.symbols.pictures.decode import svg_sanitise

_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")


class Copier:
    """Paths, letters as outlines, images and clips. It leaves out shadings, so such a copy fails its proof."""

    def __init__(self, page: Any) -> None:
        self._page, self._text = page, page.get_textpage()
        self._clips: dict[str, str] = {}
        self._letters: dict[int | None, list[int]] = {}
        for index in range(self._text.count_chars()):
            if not raw.FPDFText_IsGenerated(self._text, index):
                self._letters.setdefault(_address(raw.FPDFText_GetTextObject(self._text, index)), []).append(index)

    def svg(self) -> bytes:
        page = self._page
        (width, height), (left, bottom, right, top) = page.get_size(), page.get_bbox()
        placing = (
            f"translate({width / 2} {height / 2}) rotate({page.get_rotation()}) "
            f"scale(1 -1) translate({-(left + right) / 2} {-(top + bottom) / 2})"
        )
        body = "".join(self._placed(raw.FPDFPage_GetObject(page, n)) for n in range(raw.FPDFPage_CountObjects(page)))
        clips = "".join(f'<clipPath id="{name}"><path d="{path}"/></clipPath>' for path, name in self._clips.items())
        drawing = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
            f'<defs>{clips}</defs><g transform="{placing}">{body}</g></svg>'
        )
        return svg_sanitise.clean(drawing.encode(), lambda name: None, [])

    def _placed(self, part: Any) -> str:
        matrix = raw.FS_MATRIX()
        raw.FPDFPageObj_GetMatrix(part, matrix)
        numbers = " ".join(f"{getattr(matrix, name):.6g}" for name in "abcdef")
        drawn = f'<g transform="matrix({numbers})">{self._drawn(part, matrix)}</g>'
        clip = raw.FPDFPageObj_GetClipPath(part)
        for n in range(raw.FPDFClipPath_CountPaths(clip)):
            count = raw.FPDFClipPath_CountPathSegments(clip, n)
            path = _path([raw.FPDFClipPath_GetPathSegment(clip, n, k) for k in range(count)])
            drawn = f'<g clip-path="url(#{self._clips.setdefault(path, f"c{len(self._clips)}")})">{drawn}</g>'
        return drawn

    def _drawn(self, part: Any, matrix: Any) -> str:
        match raw.FPDFPageObj_GetType(part):
            case raw.FPDF_PAGEOBJ_PATH:
                return _shape(part)
            case raw.FPDF_PAGEOBJ_TEXT:
                return self._words(part, matrix)
            case raw.FPDF_PAGEOBJ_IMAGE:
                return self._image(part)
            case raw.FPDF_PAGEOBJ_FORM:
                inner = (raw.FPDFFormObj_GetObject(part, n) for n in range(raw.FPDFFormObj_CountObjects(part)))
                return "".join(map(self._placed, inner))
        return ""

    def _words(self, part: Any, matrix: Any) -> str:
        font, (size,) = raw.FPDFTextObj_GetFont(part), _got(raw.FPDFTextObj_GetFontSize, part, ctypes.c_float, 1)
        if raw.FPDFTextObj_GetTextRenderMode(part) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            return ""
        glyphs = ""
        for index in self._letters.get(_address(part), ()):
            raw.FPDFText_GetMatrix(self._text, index, matrix)  # to the page, through any forms
            x, y = ctypes.c_double(), ctypes.c_double()
            raw.FPDFText_GetCharOrigin(self._text, index, x, y)
            area, dx, dy = (matrix.a * matrix.d - matrix.b * matrix.c) or 1, x.value - matrix.e, y.value - matrix.f
            origin = f"{(dx * matrix.d - dy * matrix.c) / area:.6g} {(dy * matrix.a - dx * matrix.b) / area:.6g}"
            glyph = raw.FPDFFont_GetGlyphPath(font, raw.FPDFText_GetUnicode(self._text, index), size)
            count = raw.FPDFGlyphPath_CountGlyphSegments(glyph)
            path = _path([raw.FPDFGlyphPath_GetGlyphPathSegment(glyph, n) for n in range(count)])
            glyphs += f'<path transform="translate({origin}) scale({size})" d="{path}"/>'
        return f"<g {_paint('fill', raw.FPDFPageObj_GetFillColor, part)}>{glyphs}</g>"

    def _image(self, part: Any) -> str:
        image: Image.Image = pypdfium2.PdfObject(part, page=self._page, pdf=self._page.pdf).get_bitmap(True).to_pil()
        image.save(file := io.BytesIO(), "PNG", compress_level=1)
        place = 'width="1" height="1" transform="matrix(1 0 0 -1 0 1)" preserveAspectRatio="none"'
        return f'<image {place} href="{svg_sanitise.data_url(file.getvalue())}"/>'


def _shape(part: Any) -> str:
    filling, is_stroked = _got(raw.FPDFPath_GetDrawMode, part, ctypes.c_int, 2)
    style = _paint("fill", raw.FPDFPageObj_GetFillColor, part) if filling else 'fill="none"'
    if filling == raw.FPDF_FILLMODE_ALTERNATE:
        style += ' fill-rule="evenodd"'
    if is_stroked:
        (width,) = _got(raw.FPDFPageObj_GetStrokeWidth, part, ctypes.c_float, 1)
        dashes = (ctypes.c_float * raw.FPDFPageObj_GetDashCount(part))()
        raw.FPDFPageObj_GetDashArray(part, dashes, len(dashes))
        style += (
            f' {_paint("stroke", raw.FPDFPageObj_GetStrokeColor, part)} stroke-width="{width:.5g}"'
            f' stroke-linecap="{_CAPS[raw.FPDFPageObj_GetLineCap(part)]}" stroke-miterlimit="10"'
            f' stroke-linejoin="{_JOINS[raw.FPDFPageObj_GetLineJoin(part)]}"'
        )
        style += f' stroke-dasharray="{" ".join(map(str, dashes))}"' if dashes else ""
    segments = [raw.FPDFPath_GetPathSegment(part, n) for n in range(raw.FPDFPath_CountSegments(part))]
    return f'<path {style} d="{_path(segments)}"/>'


def _path(segments: list[Any]) -> str:
    steps, in_curve = [], 0
    for segment in segments:
        kind = raw.FPDFPathSegment_GetType(segment)
        in_curve = in_curve % 3 + 1 if kind == raw.FPDF_SEGMENT_BEZIERTO else 0
        letter = "M" if kind == raw.FPDF_SEGMENT_MOVETO else "LC  "[in_curve]
        x, y = _got(raw.FPDFPathSegment_GetPoint, segment, ctypes.c_float, 2)
        steps.append(f"{letter}{x:.6g} {y:.6g}{'Z' if raw.FPDFPathSegment_GetClose(segment) else ''}")
    return "".join(steps)


def _paint(name: str, getter: Callable[..., object], part: Any) -> str:
    red, green, blue, alpha = _got(getter, part, ctypes.c_uint, 4)
    return f'{name}="#{red:02x}{green:02x}{blue:02x}"' + (f' {name}-opacity="{alpha / 255:.3f}"' if alpha < 255 else "")


def _got(getter: Callable[..., object], owner: Any, kind: Any, count: int) -> list[Any]:
    """The values that a C function hands back through pointers."""
    values = [kind() for _ in range(count)]
    getter(owner, *values)
    return [value.value for value in values]


def _address(part: Any) -> int | None:
    return ctypes.cast(part, ctypes.c_void_p).value
