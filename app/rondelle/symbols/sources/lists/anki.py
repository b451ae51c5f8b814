"""Read Anki's text exports: the directives at their top, and the markup in their cells."""

import html
import re
from typing import NamedTuple
from urllib.parse import unquote

from rondelle.base.text import tidy_lines
from rondelle.symbols.sources.lists.tables import delimited
from rondelle.symbols.sources.lists.tables.rows import UNREADABLE, RichCell, Rows, flatten_rich_cells, without_columns
from rondelle.symbols.sources.lists.tables.runs import close_edges, shifted_run

_DIRECTIVE = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|if matches|(?:tags|guid|notetype|deck) column):(.*)(?:\n|$)",
    re.IGNORECASE,
)
_SEPARATORS_BY_NAME = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_SIGN_OF_MARKUP = re.compile(
    r"</(b|i|u|div|span|font|strong|em|p|su[pb])>|<(br|img)\b[^<>]*>|&(nbsp|amp|quot|#\d+);|\[sound:", re.IGNORECASE
)
_ANKIS_OWN_MARKUP = re.compile(r"\{\{c\d[\d, ]*::|\[anki:")
_SOUND = re.compile(r"\[(sound:|/?anki:)[^\]]*\]")
_SPOKEN_TEXT = re.compile(r"\[anki:tts\b.*?\[/anki:tts\]", re.DOTALL)
# {{c1::answer::hint}} or {{c1,2::answer}}, with no other cloze inside it.
_INNERMOST_CLOZE = re.compile(r"\{\{c\d[\d, ]*::((?:(?!\{\{c\d).)*?)(::(?:(?!\{\{c\d).)*?)?\}\}", re.DOTALL)
_LATEX = re.compile(r"\\\(.*?\\\)|\\\[.*?\\\]|\[(latex|\$\$?)\].*?\[/\1\]", re.DOTALL)
_HIDDEN_HTML = re.compile(r"<(style|script|rt|rp)\b.*?</\1>|<!--.*?-->", re.IGNORECASE | re.DOTALL)
_LINE_BREAKING_TAG = re.compile(r"</?(br|div|p|li|tr|hr)\b[^<>]*>", re.IGNORECASE)
_IMAGE_SOURCE = re.compile(r"""<img\b[^<>]*?\bsrc\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)
_SUPER_OR_SUBSCRIPT = re.compile(r"<(?P<tag>su[pb])\b[^<>]*>(?P<text>[^<]*)</\1>", re.IGNORECASE)
_ANY_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


class Export(NamedTuple):
    """The notes of an export, with their markup still in them."""

    rows: Rows  # without the columns that Anki keeps for itself
    has_header: bool
    is_html: bool


def parse_export(text: str, name: str) -> Export | None:
    """Return the export in a text, or None if the text does not begin with Anki's directives."""
    directives, body = _split_off_directives(re.sub(r"\r\n?", "\n", text))
    if not directives:
        return None
    separator = _separator(directives, body)
    has_header = "columns" in directives
    if has_header:
        body = f"{directives['columns']}\n{body}"
    rows = without_columns(delimited.split_at(body, separator, name), _ankis_own_columns(directives))
    if "html" in directives:
        return Export(rows, has_header, is_html=directives["html"].strip().lower() == "true")
    return Export(rows, has_header, is_html=has_markup(rows))


def _split_off_directives(text: str) -> tuple[dict[str, str], str]:
    """Return the lines at the top such as "#separator:tab", by their keys; and the rest of the text."""
    directives = {}
    position = 0
    while directive := _DIRECTIVE.match(text, position):
        key, value = directive.groups()
        directives[key.lower()] = value
        position = directive.end()
    return directives, text[position:]


def _separator(directives: dict[str, str], body: str) -> str:
    """Return the separator that the directives name or give, or else the likeliest that occurs in the notes."""
    stated = directives.get("separator")
    if stated:
        return _SEPARATORS_BY_NAME.get(stated.strip().lower(), stated[0])
    for separator in "\t|;,":
        if separator in body:
            return separator
    return "\t"


def _ankis_own_columns(directives: dict[str, str]) -> list[int]:
    """Return the indexes of the columns that directives such as "#tags column:3" reserve."""
    numbers = [value for key, value in directives.items() if key.endswith(" column")]
    return [int(number) - 1 for number in numbers if number.strip().isdecimal()]


def has_markup(rows: Rows) -> bool:
    """Return whether the cells hold HTML, which older exports and other programs' do not declare.

    A single cell that looks so is more likely a word to learn.
    """
    marked_up = [cell for row in rows for cell in row if _SIGN_OF_MARKUP.search(cell)]
    return len(marked_up) > 1 or any(_ANKIS_OWN_MARKUP.search(cell) for row in rows for cell in row)


def remove_markup(rows: Rows, is_html: bool) -> Rows:
    """Return the rows as plain text, with each <img> as its file's name."""
    cells = [[_read_cell(cell, is_html) for cell in row] for row in rows]
    return flatten_rich_cells(cells)


def _read_cell(cell: str, is_html: bool) -> RichCell:
    unspoken = _SPOKEN_TEXT.sub("", cell)
    if _html_to_text(_SOUND.sub("", unspoken)):  # Anki shows no spoken text, but it may be all that there is
        cell = unspoken
    cell = _SOUND.sub("", cell)
    count = 1
    while count:
        cell, count = _INNERMOST_CLOZE.subn(r"\1", cell)
    cell = _LATEX.sub(UNREADABLE, cell)
    if not is_html:
        return RichCell(tidy_lines(cell))
    if cell.startswith('"') and cell.endswith('"') and '=""' in cell:  # quoted because of its attributes
        cell = cell[1:-1].replace('""', '"')
    return RichCell(_html_to_text(cell), _first_image(cell))


def _html_to_text(markup: str) -> str:
    markup = _HIDDEN_HTML.sub("", markup)
    markup = _LINE_BREAKING_TAG.sub("\n", markup)
    markup = _SUPER_OR_SUBSCRIPT.sub(_raise_or_lower, markup)
    markup = _ANY_TAG.sub("", markup)
    return tidy_lines(close_edges(html.unescape(markup)))


def _raise_or_lower(element: re.Match[str]) -> str:
    before = element.string[: element.start()]
    return shifted_run(html.unescape(element["text"]), "down" if element["tag"].lower() == "sub" else "up", before)


def _first_image(markup: str) -> str:
    """Return the name of the file in the first <img>, or "" if there is none."""
    image = _IMAGE_SOURCE.search(markup)
    if not image:
        return ""
    source = "".join(image.groups(""))  # there is a group for each way of quoting it
    return unquote(html.unescape(source))
