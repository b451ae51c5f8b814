"""Turn a file or typed text into a `Table`, guessing at its title, its header, its cells and its columns' roles.

Every guess is added to a list of `guesses`, so that the user is told of it.
"""

import itertools
import re
from pathlib import Path

from rondelle.base.languages.table import ALL_ARTICLES
from rondelle.base.messages import Listed, Message
from rondelle.base.text import shorten
from rondelle.symbols.sources.lists import anki, headings, roles, separators, tables
from rondelle.symbols.sources.lists.nearby_pictures import NearbyPictures
from rondelle.symbols.sources.lists.table import MOST_ENTRIES, Column, ListOptions, Table, TypedList, too_many_words
from rondelle.symbols.sources.lists.tables.rows import (
    MOST_COLUMNS,
    Rows,
    filled,
    too_many_columns,
    transpose,
    without_empty_rows,
)

MOST_ROWS_WITHOUT_WORDS = 100  # such as a title, a header and comments
MOST_COLUMNS_GUESSED = 50  # a wider table is no word list, and is refused for its number of forms
FEWEST_ROWS_WITH_A_TITLE = 4
MOST_QUOTED_LETTERS = 20

# Articles of one letter are left out, since a column of them is more likely a list of vowels.
_ARTICLES = {article for article in ALL_ARTICLES if len(article) > 1}
# A worksheet's line such as "Name: ______ Date: ______".
_LINE_TO_FILL_IN = re.compile(
    r"(?i)((name|date|class|nom|prénom|classe|datum|klasse|nombre|fecha|nome|data) ?:? ?[_.…]{3,} ?)+"
)


def parse_list(source: Path | TypedList, options: ListOptions = ListOptions()) -> Table:
    """Return the table for a file or for typed text."""
    guesses: list[Message] = []
    encoding_notes: list[Message] = []
    if isinstance(source, Path):
        path = source
        name = source.name
        content = tables.read_text_or_rows(source, encoding_notes, options.encoding, options.language)
    else:
        path = None
        name = ""
        content = source.text

    if options.literal:
        rows = _rows_of(content, name, guesses)
        columns = _make_columns([], without_empty_rows(rows))
    else:
        header, body = _read_header_and_body(content, name, guesses)
        columns = _guess_columns(header, body, path, guesses)
    return Table(name, tuple(columns), path, tuple(guesses), tuple(encoding_notes), options.literal)


def _rows_of(content: str | Rows, name: str, guesses: list[Message]) -> Rows:
    """Split text into rows, unless the content is rows already, and check their size."""
    rows = tables.split_text(content, name, guesses) if isinstance(content, str) else content
    _check_size(rows, name)
    return rows


def _check_size(rows: Rows, name: str) -> None:
    """Refuse early what is far too large to guess at. `Table.entries` counts the symbols exactly."""
    rows = without_empty_rows(rows)
    if len(rows) > MOST_ENTRIES + MOST_ROWS_WITHOUT_WORDS:
        raise too_many_words(name)
    is_one_line_of_words = len(rows) == 1
    if not is_one_line_of_words and any(any(row[MOST_COLUMNS:]) for row in rows):
        raise too_many_columns(name or "…")


def _read_header_and_body(content: str | Rows, name: str, guesses: list[Message]) -> tuple[list[str], Rows]:
    """Return the headings, if there are any, and the rows that hold the words, without any markup."""
    export = anki.parse_export(content, name or "…") if isinstance(content, str) else None
    if export:
        _check_size(export.rows, name)
        guesses.append(Message("It was read as an export from Anki."))
        rows = without_empty_rows(anki.remove_markup(export.rows, export.is_html))
        if export.has_header and rows:
            return rows[0], rows[1:]
        return [], rows

    rows = _rows_of(content, name, guesses)
    if anki.has_markup(rows):
        guesses.append(Message("Its markup was taken out."))
        rows = anki.remove_markup(rows, is_html=True)
    rows = _skip_comments(rows, guesses)
    rows = _skip_lines_to_fill_in(rows, guesses)
    return _guess_header_and_body(rows, guesses)


def _skip_comments(rows: Rows, guesses: list[Message]) -> Rows:
    rest = list(itertools.dropwhile(lambda row: "".join(row).startswith("# "), rows))
    if len(rest) < len(rows):
        guesses.append(Message("The lines at its top that begin with # were skipped."))
    return rest


def _skip_lines_to_fill_in(rows: Rows, guesses: list[Message]) -> Rows:
    kept_rows = []
    skipped_lines = []
    for row in rows:
        line = " ".join(filled(row))
        if _LINE_TO_FILL_IN.fullmatch(line):
            skipped_lines.append(line)
        else:
            kept_rows.append(row)
    if skipped_lines:
        guesses.append(Message("“{line}” was skipped.", line=shorten(skipped_lines[0], MOST_QUOTED_LETTERS)))
    return kept_rows


def _guess_header_and_body(rows: Rows, guesses: list[Message]) -> tuple[list[str], Rows]:
    """Separate the lines' cells, drop any title, and return the headings and the other rows."""
    body = _without_empty_columns(without_empty_rows(rows))
    if not body:
        return [], []
    was_one_column = len(body[0]) == 1
    body = separators.split_emoji_line(body)
    body = separators.remove_bullets(body, guesses)
    body = separators.split_running_list(body, guesses)
    body = separators.split_pairs(body, guesses)

    if _starts_with_title(body, _is_first_row_set_off(rows)):
        title = filled(body.pop(0))[0]
        guesses.append(Message("“{title}” was taken as its title.", title=title))
    header = []
    if len(body) > 1 and headings.is_header(body[0], body[1], only_languages=was_one_column):
        header = body.pop(0)
        guesses.append(Message("“{header}” was taken as its header.", header=Listed(filled(header))))

    body = separators.remove_bullets(body, guesses)  # a title and a header may have kept them from being nearly all
    return header, _stack_side_by_side_tables(header, body, guesses)


def _without_empty_columns(rows: Rows) -> Rows:
    """Return the rows without the columns that are empty throughout, and padded to one length."""
    return transpose(without_empty_rows(transpose(rows)))


def _is_first_row_set_off(rows: Rows) -> bool:
    """Return whether the only empty lines within the list are those after its first row."""
    indexes = [index for index, row in enumerate(rows) if any(row)]
    has_gap = [later > earlier + 1 for earlier, later in itertools.pairwise(indexes)]
    return bool(has_gap) and has_gap[0] and not any(has_gap[1:])


def _starts_with_title(body: Rows, is_set_off: bool) -> bool:
    """Return whether the first row is a title.

    A title is a single cell that stands above a header or above wider rows, ends in a colon, or is a phrase that an
    empty line sets off.
    """
    if len(body) < FEWEST_ROWS_WITH_A_TITLE or len(filled(body[0])) != 1:
        return False
    if headings.is_header(body[1], body[2]):
        return True
    if headings.is_header(body[0], body[1]):
        return False
    text = filled(body[0])[0]
    is_above_wider_rows = all(len(filled(row)) > 1 for row in body[1:])
    return text.endswith(":") or is_above_wider_rows or (is_set_off and " " in text)


def _stack_side_by_side_tables(header: list[str], body: Rows, guesses: list[Message]) -> Rows:
    """Put tables that lie beside each other, and so repeat their headings, one below the other."""
    for width in range(1, len(header) // 2 + 1):
        if header == header[:width] * (len(header) // width):
            guesses.append(Message("Its tables lie side by side, and were read one after the other."))
            stacked = []
            for start in range(0, len(header), width):
                stacked += [row[start : start + width] for row in body]
            return without_empty_rows(stacked)
    return body


def _guess_columns(header: list[str], body: Rows, path: Path | None, guesses: list[Message]) -> list[Column]:
    """Return the columns of a list's rows, with their roles."""
    if len(body) == 1 and not header:  # a single row is the whole list, and not one symbol
        body = [[cell] for cell in filled(body[0])]
    columns = _make_columns(header, body)
    if path and path.name.lower().endswith(".csv"):
        columns = _join_decimal_commas(columns, guesses)
    columns = _join_articles(columns, guesses)
    if not 0 < len(columns) <= MOST_COLUMNS_GUESSED:
        return columns
    nearby = NearbyPictures(path)
    return roles.assign_roles(columns, lambda cell: nearby.find(cell) is not None, guesses)


def _make_columns(header: list[str], body: Rows) -> list[Column]:
    """Return the columns that have anything in them, each with its heading."""
    columns = []
    for index, cells in enumerate(transpose(body)):
        heading = header[index] if index < len(header) else ""
        if any(cells):
            columns.append(Column(tuple(cells), heading=heading))
    return columns


def _join_decimal_commas(columns: list[Column], guesses: list[Message]) -> list[Column]:
    """Mend a column of decimals such as 0,25 that was saved as CSV without quotes, and so looks like two."""
    if len(columns) != 2 or len(columns[0].cells) < roles.FEWEST_CELLS_FOR_A_PATTERN:
        return columns
    wholes = columns[0].cells
    decimals = columns[1].cells
    if not all(cell.isdigit() for cell in wholes + decimals):
        return columns
    if not roles.is_repetitive(list(wholes)):
        guesses.append(Message("Each row was read as two numbers. If they are decimals, save it as .txt."))
        return columns
    guesses.append(Message("Its commas were taken as decimal commas."))
    return [Column(tuple(f"{whole},{decimal}" for whole, decimal in zip(wholes, decimals)))]


def _join_articles(columns: list[Column], guesses: list[Message]) -> list[Column]:
    """Join the first column that holds nothing but articles to the nouns in the column after it."""
    for index, (articles, nouns) in enumerate(itertools.pairwise(columns)):
        if _holds_articles(articles):
            guesses.append(Message("Its articles were joined to their nouns."))
            cells = tuple(_join_article(article, noun) for article, noun in zip(articles.cells, nouns.cells))
            return [*columns[:index], nouns._replace(cells=cells), *columns[index + 2 :]]
    return columns


def _holds_articles(column: Column) -> bool:
    """Return whether a column holds only articles, some repeated. If each comes once, they are the words to learn."""
    cells = [cell.casefold().replace("’", "'") for cell in filled(column.cells)]
    return len(set(cells)) < len(cells) and _ARTICLES.issuperset(cells)


def _join_article(article: str, noun: str) -> str:
    if not article or not noun:
        return noun
    if article.endswith(("'", "’")):
        return article + noun
    return f"{article} {noun}"
