"""Set a word in type, as outlines. This runs in worker processes only, since it starts Qt.

A *line* here is a QPainterPath that holds one line of text, already in its place.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PIL import Image

from rondelle.base import font_files
from rondelle.base.errors import RondelleError
from rondelle.base.font_files import READERS_FONT, SERIF_FONT, USUAL_FONT
from rondelle.base.geometry import Box, Curve
from rondelle.symbols.art import Lettering
from rondelle.symbols.model import Word
from rondelle.symbols.words import fonts, shaping, underline, wrapping
from rondelle.symbols.words.fonts import EM

# In ems:
FRAME_ROOM = 0.26  # between the text and its frame
FRAME_THICKNESS = 0.045
FRAME_CORNER = 0.45  # the radius on its inside
# In pixels:
INK_SIDE = 160
INK_BORDER = 2
DECIMALS = 4  # of the outline's coordinates, which are shares of its width and height


class Typeset(NamedTuple):
    """A word's outlines, and their measurements."""

    lettering: Lettering
    aspect: float  # width over height
    baseline: float  # of the first line, as a share of the height
    lines: tuple[Box, ...]  # the box of each line's ink, as shares of the whole
    missing: str  # characters that no font has
    ink: Image.Image | None  # a symbol's opacity, for its thumbnail. It has no frame, and no mark.


def can_draw(text: str, family: str = "") -> bool:
    """Return whether anything in a text has an outline."""
    runs = shaping.shape_lines(text, fonts.make_font(family))
    return any(not run.path.isEmpty() for run in runs)


def has_letters(text: str) -> bool:
    """Return whether the fonts at hand have every character of a text."""
    return not shaping.missing_characters(text, fonts.make_font())


def font_for_title(title: str, family: str) -> str:
    """Return this family if it has all the title's letters, or else a plainer one of its sort.

    Qt would borrow single letters from other fonts, which stand out in a display font.
    """
    if fonts.has_font(family) and shaping.is_in_one_font(title, fonts.make_font(family)):
        return family
    built_in = font_files.find(family)
    if built_in and built_in.has_serifs:
        return SERIF_FONT
    return USUAL_FONT


def advances(texts: Sequence[str], bold: bool, glyph_language: str, family: str = "") -> list[float]:
    """Return how much of a line each text takes up, in ems."""
    font = fonts.make_font(family, bold, glyph_language)
    return [shaping.advance(text, font) / EM for text in texts]


def undrawable(text: str) -> RondelleError:
    """Return the error for a text in which nothing has an outline, such as an emoji alone."""
    return RondelleError("“{text}” has nothing that can be drawn in outline.", "Use a picture for it.", text=text)


def typeset(word: Word, as_symbol: bool = True, bold: bool = True, marked: bool = False) -> Typeset:
    """Return a word as outlines. Raise if it has none.

    Set `as_symbol`, it wraps. If it is `marked`, it shows which way is up.
    """
    font = fonts.make_font(word.font, bold, word.glyph_language)
    if word.font.title() == READERS_FONT:
        font.setFeature(fonts.tag("liga"), 0)  # a child who sounds out "fish" must see an f and an i
    lines = wrapping.break_into_lines(word, font, may_wrap=as_symbol)
    if not lines:
        raise undrawable(word.text)

    # Thumbnails decide which words are to be `marked`, so they must not show that mark.
    ink = _render_ink(lines) if as_symbol else None
    if marked:
        underline.add_mark(lines[-1], word)
    if word.is_framed and len(lines) > 1:
        lines = [_join_in_frame(lines)]

    bounds = _bounds(lines)
    whole = Box(bounds.left(), bounds.top(), max(bounds.width(), 1), max(bounds.height(), 1))
    return Typeset(
        lettering=Lettering.of(_as_curve(lines, whole), word.spelling, em=round(EM / whole.height, DECIMALS)),
        aspect=whole.width / whole.height,
        baseline=-whole.top / whole.height,
        lines=tuple(_as_shares(line.boundingRect(), whole) for line in lines),
        missing=shaping.missing_characters(word.text + word.reading, font),
        ink=ink,
    )


def _bounds(lines: list[Any]) -> Any:
    """Return the QRectF around all the lines."""
    bounds = lines[0].boundingRect()
    for line in lines:
        bounds = bounds.united(line.boundingRect())
    return bounds


def _join_in_frame(lines: list[Any]) -> Any:
    """Return one path with the lines inside a frame. It shows that they belong together, where colour cannot."""

    def add_rectangle(path: Any, room: float) -> None:
        rectangle = _bounds(lines).adjusted(-room * EM, -room * EM, room * EM, room * EM)
        corner = (FRAME_CORNER + room - FRAME_ROOM) * EM
        path.addRoundedRect(rectangle, corner, corner)

    inside = fonts.qt().QPainterPath()
    add_rectangle(inside, FRAME_ROOM)
    framed = inside.toReversed()  # which makes it a hole in the next
    add_rectangle(framed, FRAME_ROOM + FRAME_THICKNESS)
    for line in lines:
        framed.addPath(line)
    return framed


def _render_ink(lines: list[Any]) -> Image.Image:
    """Return a small image of the lines' opacity."""
    qt = fonts.qt()
    bounds = _bounds(lines)
    zoom = INK_SIDE / max(bounds.width(), bounds.height(), 1)
    width = round(bounds.width() * zoom) + 2 * INK_BORDER
    height = round(bounds.height() * zoom) + 2 * INK_BORDER
    to_pixels = qt.QTransform(zoom, 0, 0, zoom, INK_BORDER - bounds.left() * zoom, INK_BORDER - bounds.top() * zoom)

    image = qt.QImage(width, height, qt.QImage.Format.Format_Alpha8)
    image.fill(0)
    with qt.QPainter(image) as painter:
        painter.setRenderHint(qt.QPainter.RenderHint.Antialiasing)
        painter.setTransform(to_pixels)
        for line in lines:
            copy = qt.QPainterPath(line)
            fill_rules = type(copy.fillRule())  # the enum is in QtCore, which is not at hand
            copy.setFillRule(fill_rules.WindingFill)  # a variable font's strokes overlap
            painter.fillPath(copy, qt.QColor("black"))
    return Image.frombytes("L", (width, height), bytes(image.constBits()), "raw", "L", image.bytesPerLine())


def _as_curve(lines: list[Any], whole: Box) -> Curve:
    """Return the lines' outlines as one curve, in shares of `whole`."""
    steps: list[tuple] = []
    for line in lines:
        for index in range(line.elementCount()):
            element = line.elementAt(index)
            x = round((element.x - whole.left) / whole.width, DECIMALS)
            y = round((element.y - whole.top) / whole.height, DECIMALS)
            if element.isMoveTo():
                steps.append(("M", x, y))
            elif element.isLineTo():
                steps.append(("L", x, y))
            elif element.isCurveTo():
                steps.append(("C", x, y))
            else:  # Qt gives a curve's second and third points as elements of their own
                steps[-1] += (x, y)
    return tuple(steps)


def _as_shares(rectangle: Any, whole: Box) -> Box:
    """Return a QRectF in shares of `whole`."""
    left = (rectangle.left() - whole.left) / whole.width
    top = (rectangle.top() - whole.top) / whole.height
    return Box(left, top, rectangle.width() / whole.width, rectangle.height() / whole.height)
