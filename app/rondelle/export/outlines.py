"""Turn a line of the page font into outlines, for an SVG or to be bent. Unlike shaping, this needs no Qt."""

from functools import cache

import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from rondelle.base.font_files import text_font
from rondelle.base.geometry import Box, Curve
from rondelle.export.drawing import Artwork, Text
from rondelle.export.text import font_lock
from rondelle.symbols.art import Lettering

Point = tuple[float, float]


class _CurvePen(BasePen):
    """Collects what glyphs draw, as the steps of a `Curve`."""

    def __init__(self, glyphs: object) -> None:
        super().__init__(glyphs)
        self.steps: list[tuple] = []

    def _moveTo(self, point: Point) -> None:
        self.steps.append(("M", *point))

    def _lineTo(self, point: Point) -> None:
        self.steps.append(("L", *point))

    def _curveToOne(self, first: Point, second: Point, end: Point) -> None:
        self.steps.append(("C", *first, *second, *end))

    def _closePath(self) -> None:
        self.steps.append(("Z",))


def to_outlines(line: Text) -> Artwork:
    """Return the line as outlines that need no font, just where the PDF sets its letters."""
    with font_lock:
        font = _open(line.weight)
        glyphs = font.getGlyphSet()
        names = font.getBestCmap()
        mm_per_unit = line.size / font["head"].unitsPerEm
        pen = _CurvePen(glyphs)
        x = line.x
        for letter in line.text:
            glyph = glyphs[names.get(ord(letter), "space")]
            glyph.draw(TransformPen(pen, (mm_per_unit, 0, 0, -mm_per_unit, x, line.y)))
            x += glyph.width * mm_per_unit
    return as_lettering(tuple(pen.steps), line.text, line.size, line.colour)


def as_lettering(curve: Curve, words: str, size: float, colour: str) -> Artwork:
    """Return the outlines of some words in this type size, within the box around them."""
    points = np.reshape([number for step in curve for number in step[1:]] or [0, 0], (-1, 2))
    corner = points.min(axis=0)
    extent = np.maximum(np.ptp(points, axis=0), 1e-6)
    shares = iter(((points - corner) / extent).ravel().tolist())
    in_box = tuple((step[0], *(next(shares) for _ in step[1:])) for step in curve)
    box = Box(*corner.tolist(), *extent.tolist())
    return Artwork(Lettering.of(in_box, words, size / box.height), box, colour)


@cache
def _open(weight: str) -> TTFont:
    return TTFont(text_font(weight), lazy=True)
