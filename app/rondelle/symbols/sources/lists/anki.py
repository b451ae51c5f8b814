"""Anki's text exports: the lines at their top, and the markup in their cells."""

import html
import re
from typing import NamedTuple
from urllib.parse import unquote

from rondelle.base.text import raised, tidy_lines
from rondelle.symbols.sources.lists.tables import delimited
from rondelle.symbols.sources.lists.tables.rows import Rows, with_pictures_apart, without_columns

_DIRECTIVE = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|if matches|(?:tags|guid|notetype|deck) column):(.*)(?:\n|$)", re.I
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_MARKUP = re.compile(
    r"</(b|i|u|div|span|font|strong|em|p|su[pb])>|<(br|img)\b[^<>]*>|&(nbsp|amp|quot|#\d+);|\[sound:", re.I
)
_MEDIA = re.compile(r"\[(sound|anki):[^\]]*\]")
_CLOZE = re.compile(r"\{\{c\d+::(.*?)(::.*?)?\}\}")
_HIDDEN = re.compile(r"<(style|script|rt|rp)\b.*?</\1>|<!--.*?-->", re.I | re.S)
_BREAK = re.compile(r"</?(br|div|p|li|tr|hr)\b[^<>]*>", re.I)
_IMAGE = re.compile(r"""<img\b[^<>]*?\bsrc\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.I)
_RAISED = re.compile(r"<(su[pb])\b[^<>]*>([^<]*)</\1>", re.I)


class Export(NamedTuple):
    rows: Rows  # without the columns that Anki keeps for itself
    has_header: bool
    is_html: bool | None  # None if it does not say


def export(text: str, name: str) -> Export | None:
    """None unless it begins as Anki's do."""
    text, said = re.sub(r"\r\n?", "\n", text), {}
    while found := _DIRECTIVE.match(text):
        said[found[1].lower()], text = found[2], text[found.end() :]
    if not said:
        return None
    given = said.get("separator", "")
    separator = _SEPARATORS.get(given.strip().lower(), given[:1]) or next((m for m in "\t|;," if m in text), "\t")
    header = f"{said['columns']}\n" if "columns" in said else ""
    own = [int(value) - 1 for key, value in said.items() if key.endswith(" column") and value.strip().isdecimal()]
    is_html = said["html"].strip().lower() == "true" if "html" in said else None
    return Export(without_columns(delimited.parted(header + text, separator, name), own), bool(header), is_html)


def has_markup(rows: Rows) -> bool:
    """Older exports, and other programs', do not say so. One cell of it is more likely a word to learn."""
    return sum(bool(_MARKUP.search(cell)) for row in rows for cell in row) > 1


def plain(rows: Rows, is_html: bool) -> Rows:
    return with_pictures_apart([[_words_and_picture(cell, is_html) for cell in row] for row in rows])


def _words_and_picture(cell: str, is_html: bool) -> tuple[str, str]:
    cell = _CLOZE.sub(r"\1", _MEDIA.sub("", cell))
    if not is_html:
        return tidy_lines(cell), ""
    if cell.startswith('"') and cell.endswith('"') and '=""' in cell:  # quoted because of its attributes
        cell = cell[1:-1].replace('""', '"')
    picture = unquote(html.unescape("".join(found.groups("")))) if (found := _IMAGE.search(cell)) else ""
    cell = _BREAK.sub("\n", _HIDDEN.sub("", cell))
    cell = _RAISED.sub(lambda found: raised(html.unescape(found[2]), found[1].lower() == "sub"), cell)
    return tidy_lines(html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", cell))), picture
