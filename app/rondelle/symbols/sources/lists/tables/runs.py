"""Join runs of formatted text into the plain text that a reader sees in them."""

import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from reportlab.pdfbase.rl_codecs import RL_Codecs

from rondelle.base.text import as_superscript_or_subscript, tidy, tidy_lines
from rondelle.symbols.sources.lists.tables.rows import UNREADABLE, RichCell

# Marks the edge of a fraction, a root or a power. It becomes a space where one is needed: 1½ must not become 11/2.
EDGE = "\N{INVISIBLE SEPARATOR}"
_EDGE_BETWEEN_TERMS = re.compile(rf"(?<=[^\W_]){EDGE}+(?=[^\W_]|[(√])|(?<=\)){EDGE}+(?=[^\W_])")
_ONE_TERM = re.compile(r"[-+−]?(\d+([.,]\d+)?|[^\W\d_])|\([^()]*\)")

SMALLEST_SHIFT_POINTS = 1.5  # text that is moved by less is only nudged, and is no power or index
_ORDINAL_SIGNS = {"e": "ᵉ", "o": "º", "a": "ª"}
_BEFORE_AN_ORDINAL_SIGN = re.compile(r"(\d\.?|\b[IVXLCDM]+|\b[Nn]\.?)$")  # as in 2ᵉ, 1.º, XXᵉ and nº

SYMBOL_FONT_OFFSET = 0xF000  # a symbol font's characters are stored at their own codes, or this much higher
_PICTURE_FONT = re.compile("wingdings|webdings|mt extra|marlett|bookshelf symbol|zapf ?dingbats")
# Those that Word's AutoCorrect and its bullets put into a text.
_WINGDINGS = {
    **dict.fromkeys((0xE0, 0xE8, 0xF0), "→"),
    **dict.fromkeys((0xDF, 0xE7, 0xEF), "←"),
    **dict.fromkeys((0x6C, 0x9F, 0xA7, 0xD8), "•"),
    **dict.fromkeys((0x6F, 0x71, 0xA8), "□"),
    0x20: " ",
    0x4A: "☺",
    0x4C: "☹",
    0xF3: "↔",
    0xFB: "✗",
    0xFC: "✓",
}

RL_Codecs.register()  # among them "symbol"

Shift = Literal["up", "down", None]
SHIFT_BY_ALIGNMENT: dict[str, Shift] = {"superscript": "up", "subscript": "down"}  # by Word's and Excel's vertAlign


class Format(NamedTuple):
    """As much of a text's formatting as bears on what it says."""

    shift: Shift = None  # set as a superscript or a subscript
    rise: float = 0  # in points, by which it is moved up the line
    font: str = ""
    is_bold: bool = False
    is_capitals: bool = False
    is_hidden: bool = False
    is_struck_out: bool = False
    is_heading: bool = False


class Run(NamedTuple):
    """A stretch of text in one format, or a picture."""

    text: str
    format: Format = Format()
    picture: str = ""  # its name in the archive


def cell_of(runs: Sequence[Run]) -> RichCell:
    """Return the cell that the runs make. Its picture is the first among them."""
    shown = [run for run in runs if is_shown(run.format)]
    hidden_text = "".join(run.text for run in runs if not is_shown(run.format))
    formats = [run.format for run in shown if run.text.strip()]
    pictures = [run.picture for run in shown if run.picture]
    return RichCell(
        text=tidy_lines(_text_of(shown)),
        picture=pictures[0] if pictures else "",
        has_more_pictures=len(set(pictures)) > 1,
        is_emphasised=bool(formats) and all(format.is_bold for format in formats),
        is_heading=bool(formats) and all(format.is_heading for format in formats),
        hidden_text=tidy(close_edges(hidden_text)),
    )


def is_shown(format: Format) -> bool:
    """Return whether text in this format is there to be read."""
    return not (format.is_hidden or format.is_struck_out)


def _text_of(runs: Sequence[Run]) -> str:
    text = ""
    # A word processor may split one power into several runs.
    for shift, neighbours in itertools.groupby(_with_seen_shifts(runs), key=lambda run: run.format.shift):
        characters = "".join(_characters_of(run) for run in neighbours)
        text += shifted_run(characters, shift, before=text)
    return close_edges(text)


def _with_seen_shifts(runs: Sequence[Run]) -> Iterator[Run]:
    """Yield the runs, shifted only where they stand clearly above or below the rest of their cell."""
    formats = [run.format for run in runs if run.text.strip()]
    baseline = min((format.rise for format in formats), key=abs, default=0)
    are_shifted_alike = len({format.shift for format in formats}) == 1
    for run in runs:
        shift = None if are_shifted_alike else run.format.shift
        rise = run.format.rise - baseline
        if shift is None and abs(rise) >= SMALLEST_SHIFT_POINTS and run.text.strip():
            shift = "up" if rise > 0 else "down"
        yield run._replace(format=run.format._replace(shift=shift))


def close_edges(text: str) -> str:
    """Return the text without its `EDGE` marks, but with a space where two terms would run together."""
    return _EDGE_BETWEEN_TERMS.sub(" ", text).replace(EDGE, "")


def shifted_run(text: str, shift: Shift, before: str) -> str:
    """Return raised or lowered text as a power or an index, unless it is the ending of 1st, 2ème or 2ª."""
    letters = text.strip()
    if shift == "up" and letters in _ORDINAL_SIGNS and _BEFORE_AN_ORDINAL_SIGN.search(before):
        return text.replace(letters, _ORDINAL_SIGNS[letters])
    is_ending = shift == "up" and letters.isalpha() and len(letters) > 1
    return text if shift is None or is_ending else shifted(text, shift)


def shifted(text: str, shift: Shift) -> str:
    """Return a power or an index in Unicode's small figures, as 2³; or else as it would be typed, as x^(n+1)."""
    script = close_edges(text).strip()
    if not script:
        return text
    if shift == "up" and script in ("∘", "°"):
        return text.replace("∘", "°")
    if not any(character.isalnum() or character in "+-−?□" for character in script):  # such as a star or a prime
        return text
    written = as_superscript_or_subscript(script, is_lowered=shift == "down")
    if written.endswith(script):
        sign = "_" if shift == "down" else "^"
        written = sign + (script if _ONE_TERM.fullmatch(script) else f"({script})") + EDGE
    return written + text[len(text.rstrip()) :]


def _characters_of(run: Run) -> str:
    """Return a run's text in Unicode, whatever its font."""
    font = run.format.font.lower()
    if font == "symbol" or _PICTURE_FONT.match(font):
        return "".join(_from_symbol_font(character, font) for character in run.text)
    text = re.sub("[\uf020-\uf0b6\uf0b8-\uf0ff]", UNREADABLE, run.text)  # of some other such font; F0B7 is a bullet
    return text.upper() if run.format.is_capitals else text


def _from_symbol_font(character: str, font: str) -> str:
    """Return what a character shows in the Symbol font or in a font of pictures."""
    code = ord(character)
    if code >= SYMBOL_FONT_OFFSET:
        code -= SYMBOL_FONT_OFFSET
    if character.isspace() or code > 0xFF:  # the font has no such character, so another font shows it
        return character
    if font != "symbol":
        return _WINGDINGS.get(code, UNREADABLE) if font == "wingdings" else UNREADABLE
    sign = bytes([code]).decode("symbol", errors="replace")
    if unicodedata.category(sign) == "Co":  # a piece of a tall bracket
        return UNREADABLE
    return unicodedata.normalize("NFKC", sign) if sign.isalpha() else sign
