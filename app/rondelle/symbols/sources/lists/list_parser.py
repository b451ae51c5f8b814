"""From a file, or from typed text, to its table."""

import itertools
import re
from pathlib import Path

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Listed, Message
from rondelle.base.text import shortened
from rondelle.symbols.sources.lists import anki, headings, roles, separators, tables
from rondelle.symbols.sources.lists.table import MOST_ENTRIES, Column, ListOptions, Table, TypedList, title_of
from rondelle.symbols.sources.lists.tables.rows import Rows, columns_of, filled
from rondelle.symbols.sources.picture_search import NearbyPictures

MOST_COLUMNS_GUESSED = 50

_ARTICLE = re.compile("der|die|das|eine?|l['’]|l[aeo]s?|un[aeo]?|el|il|gli|uma?")
_TO_FILL_IN = re.compile(
    r"(?i)((name|date|class|nom|prénom|classe|datum|klasse|nombre|fecha|nome|data) ?:? ?[_.…]{3,} ?)+"
)


def parse_list(source: Path | TypedList, options: ListOptions = ListOptions()) -> Table:
    """Literally, each line or row is a symbol and each cell a face."""
    guesses: list[Message] = []
    encoding_notes: list[Message] = []
    literal = options.literal
    path, name = (source, source.name) if isinstance(source, Path) else (None, "")
    content = (
        tables.read(source, encoding_notes, options.encoding, options.language)
        if isinstance(source, Path)
        else source.text
    )
    export = anki.export(content, name or "…") if isinstance(content, str) and not literal else None
    rows = export.rows if export else tables.rows_of(content, name, guesses) if isinstance(content, str) else content
    if sum(map(any, rows)) > MOST_ENTRIES + 2:
        raise RondelleError(
            "{file} is over the limit of {limit} words.", "Shorten the list.", file=title_of(name), limit=MOST_ENTRIES
        )
    if literal:
        return Table(
            name, tuple(_columns([row for row in rows if any(row)], [])), path, tuple(guesses), tuple(encoding_notes)
        )
    if export:
        guesses.append(Message("It was read as an export from Anki."))
        rows = anki.plain(rows, anki.has_markup(rows) if export.is_html is None else export.is_html)
        body = [row for row in rows if any(row)]
        header = body.pop(0) if export.has_header and body else []
    else:
        if anki.has_markup(rows):
            guesses.append(Message("Its markup was taken out."))
            rows = anki.plain(rows, is_html=True)
        header, body = _header_and_body(rows, guesses)
    if len(body) == 1 and not header:
        body = [[cell] for cell in filled(body[0])]
    columns = _with_their_articles(_with_decimal_commas(_columns(body, header), name, guesses), guesses)
    if 0 < len(columns) <= MOST_COLUMNS_GUESSED:
        beside = NearbyPictures(path)
        columns = roles.assigned(columns, lambda cell: bool(beside.picture(cell)), guesses)
    return Table(name, tuple(columns), path, tuple(guesses), tuple(encoding_notes))


def _header_and_body(rows: Rows, guesses: list[Message]) -> tuple[list[str], Rows]:
    comments = len(list(itertools.takewhile(lambda row: "".join(row).startswith("# "), rows)))
    if comments:
        guesses.append(Message("The lines at its top that begin with # were skipped."))
    if blanks := [row for row in rows if _TO_FILL_IN.fullmatch(" ".join(filled(row)))]:
        guesses.append(Message("“{line}” was skipped.", line=shortened(" ".join(filled(blanks[0])), 20)))
        rows = [row for row in rows if row not in blanks]
    used = [n for n, row in enumerate(rows) if any(row) and n >= comments]
    if not used:
        return [], []
    body = columns_of([column for column in columns_of([rows[n] for n in used]) if any(column)])
    is_set_off = len(used) > 1 and used[1] > used[0] + 1 and used[-1] - used[1] == len(used) - 2
    was_parted = len(body[0]) > 1
    body = separators.into_pairs(
        separators.at_commas(separators.without_bullets(separators.into_emoji(body), guesses), guesses), guesses
    )
    if _starts_with_title(body, is_set_off):
        guesses.append(Message("“{title}” was taken as its title.", title=filled(body.pop(0))[0]))
    header = body.pop(0) if len(body) > 1 and headings.is_header(body[0], body[1], not was_parted) else []
    if header:
        guesses.append(Message("“{header}” was taken as its header.", header=Listed(filled(header))))
    return header, _side_by_side_stacked(header, separators.without_bullets(body, guesses), guesses)


def _side_by_side_stacked(header: list[str], body: Rows, guesses: list[Message]) -> Rows:
    """Two tables beside each other, which repeat their headings, are one."""
    for width in range(1, len(header) // 2 + 1):
        if header == header[:width] * (len(header) // width):
            guesses.append(Message("Its tables lie side by side, and were read one after the other."))
            parts = (row[start : start + width] for start in range(0, len(header), width) for row in body)
            return [row for row in parts if any(row)]
    return body


def _starts_with_title(body: Rows, is_set_off: bool) -> bool:
    """One cell, above a header, or above wider rows, or a phrase set off by the list's only empty line."""
    if len(body) < 4 or len(first := filled(body[0])) != 1:
        return False
    if headings.is_header(body[1], body[2]):
        return True
    if headings.is_header(body[0], body[1]):
        return False
    wider_below = all(len(filled(row)) > 1 for row in body[1:])
    return first[0].endswith(":") or wider_below or (is_set_off and " " in first[0])


def _columns(body: Rows, header: list[str]) -> list[Column]:
    headed = itertools.zip_longest(columns_of(body), header, fillvalue="")
    return [Column(tuple(cells), heading=str(heading)) for cells, heading in headed if any(cells)]


def _with_their_articles(columns: list[Column], guesses: list[Message]) -> list[Column]:
    """A column of nothing but articles belongs to the nouns after it."""
    for n, (first, nouns) in enumerate(itertools.pairwise(columns)):
        articles = [cell.casefold() for cell in filled(first.cells)]
        if len(set(articles)) < len(articles) and all(map(_ARTICLE.fullmatch, articles)):
            guesses.append(Message("Its articles were joined to their nouns."))
            cells = (
                re.sub("(?<=['’]) ", "", f"{article} {noun}", count=1).strip() if noun else ""
                for article, noun in zip(first.cells, nouns.cells)
            )
            return [*columns[:n], nouns._replace(cells=tuple(cells)), *columns[n + 2 :]]
    return columns


def _with_decimal_commas(columns: list[Column], name: str, guesses: list[Message]) -> list[Column]:
    """A column of decimals that was saved as CSV without quotes looks like two of whole numbers."""
    if not name.lower().endswith(".csv") or len(columns) != 2 or len(columns[0].cells) < 3:
        return columns
    wholes, parts = (column.cells for column in columns)
    if not all(map(str.isdigit, wholes + parts)):
        return columns
    if roles.is_repetitive(list(wholes)):
        guesses.append(Message("Its commas were taken as decimal commas."))
        return [Column(tuple(map(",".join, zip(wholes, parts))))]
    guesses.append(Message("Each row was read as two numbers. If they are decimals, save it as .txt."))
    return columns
