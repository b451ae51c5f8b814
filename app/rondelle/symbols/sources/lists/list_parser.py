"""Turn a file or typed text into a `Table`, guessing at its title, its header, its cells and its columns' roles.

Every guess is added to a list of `guesses`, so that the user is told of it.
"""

import itertools
import re
from pathlib import Path

from rondelle.base.languages.table import ALL_ARTICLES
from rondelle.base.messages import Hint, Message, join_messages
from rondelle.base.text import shorten
from rondelle.symbols.sources.lists import anki, header_row, headings, roles, sections, separators, tables
from rondelle.symbols.sources.lists.nearby_pictures import NearbyPictures
from rondelle.symbols.sources.lists.table import (
    MOST_ENTRIES,
    Column,
    ListOptions,
    Table,
    TypedList,
    header_note,
    too_many_words,
)
from rondelle.symbols.sources.lists.tables.rows import (
    MOST_COLUMNS,
    UNREADABLE,
    Content,
    Rows,
    as_unreadable,
    filled,
    line_of,
    quoted,
    too_many_columns,
    transpose,
    without_empty_rows,
)

MOST_ROWS_WITHOUT_WORDS = 100  # such as a title, a header and comments
MOST_COLUMNS_GUESSED = 50  # a wider table is no word list, and is refused for its number of forms
MOST_QUOTED_LETTERS = 20
MOST_UNPAIRED_SHARE = 0.25  # of the rows; if more lack a partner, the list is a mixture by design

# Articles of one letter are left out, since a column of them is more likely a list of vowels.
_ARTICLES = {article for article in ALL_ARTICLES if len(article) > 1}
# A worksheet's line such as "Name: ______ Date: ______".
_LINE_TO_FILL_IN = re.compile(
    r"(?i)((name|date|class|nom|prénom|classe|datum|klasse|nombre|fecha|nome|data) ?(:? ?[_.…]{3,}|:) ?)+"
)


def parse_list(source: Path | TypedList, options: ListOptions = ListOptions()) -> Table:
    """Return the table for a file or for typed text."""
    guesses: list[Message] = []
    encoding_notes: list[Message] = []
    if isinstance(source, Path):
        path = source
        name = source.name
        read = tables.read_text_or_rows(source, encoding_notes, options.encoding, options.language, options.sheet)
    else:
        path = None
        name = ""
        read = source.text

    header: list[str] = []
    spaced_line = ""
    export = anki.parse_export(read, name or "…") if isinstance(read, str) and not options.literal else None
    content = Content(export.rows) if export else _content_of(read, name, options, guesses)
    _check_size(content.rows, name)
    if options.literal:
        body = without_empty_rows(content.rows)
        if options.header and body:
            header, *body = body
        columns = _make_columns(header, body)
    else:
        if export:
            header, body = _read_export(export, options, guesses)
        else:
            header, body = _guess_header_and_body(_without_markup_or_asides(content, guesses), options, guesses)
            spaced_line = separators.find_spaced_line(body)
        if spaced_line:
            body = _split_or_ask(body, spaced_line, options, guesses)
        if path:
            _name_unpaired_rows(body, guesses)
        columns = _guess_columns(header, body, content.dates, path, guesses)
    return Table(
        name,
        tuple(columns),
        path,
        tuple(guesses),
        tuple(encoding_notes),
        options.literal,
        notes=content.notes + _note_on_dates(columns, content.dates),
        sheet=content.sheet,
        sheets=content.sheets,
        has_header=bool(header),
        given_header=tuple(header) if options.header else (),
        spaced_line=spaced_line,
    )


def _content_of(read: str | Content, name: str, options: ListOptions, guesses: list[Message]) -> Content:
    """Split text into rows, unless it is rows already."""
    if isinstance(read, Content):
        return read
    if not options.literal and not name.lower().endswith((".csv", ".tsv")):
        read = separators.split_cards_on_one_line(read, guesses)
    return Content(tables.split_text(read, name, guesses))


def _check_size(rows: Rows, name: str) -> None:
    """Refuse early what is far too large to guess at. `Table.entries` counts the symbols exactly."""
    rows = without_empty_rows(rows)
    if len(rows) > MOST_ENTRIES + MOST_ROWS_WITHOUT_WORDS:
        raise too_many_words(name)
    is_one_line_of_words = len(rows) == 1
    if not is_one_line_of_words and any(any(row[MOST_COLUMNS:]) for row in rows):
        raise too_many_columns(name or "…")


def _read_export(export: anki.Export, options: ListOptions, guesses: list[Message]) -> tuple[list[str], Rows]:
    """Return the headings of an export from Anki, if it has any, and its notes without their markup."""
    guesses.append(Message("It was read as an export from Anki."))
    rows = without_empty_rows(anki.remove_markup(export.rows, export.is_html))
    has_header = export.has_header if options.header is None else options.header
    if has_header and rows:
        _note_header(rows[0], options, guesses)
        return rows[0], rows[1:]
    return [], rows


def _without_markup_or_asides(content: Content, guesses: list[Message]) -> Content:
    """Take out HTML, and empty the rows that are comments or are there to be filled in. All rows keep their places."""
    rows = content.rows
    if anki.has_markup(rows):
        guesses.append(Message("Its markup was taken out."))
        rows = anki.remove_markup(rows, is_html=True)

    comments = list(itertools.takewhile(lambda row: "".join(row).startswith("# "), rows))
    if comments:
        guesses.append(Message("The lines at its top that begin with # were skipped."))
        rows = [[] for _ in comments] + rows[len(comments) :]

    to_fill_in = [row for row in rows if _LINE_TO_FILL_IN.fullmatch(" ".join(filled(row)))]
    if to_fill_in:
        line = " ".join(filled(to_fill_in[0]))
        guesses.append(Message("“{line}” was skipped.", line=shorten(line, MOST_QUOTED_LETTERS)))
    return content._replace(rows=[[] if row in to_fill_in else row for row in rows])


def _guess_header_and_body(content: Content, options: ListOptions, guesses: list[Message]) -> tuple[list[str], Rows]:
    """Drop the titles, headings and totals, separate the lines' cells, and return the header and the other rows."""
    rows, ends_of_parts, has_marked_header, is_first_row_set_off = sections.without_headings(content, guesses)
    body = _without_empty_columns(rows)
    if not body:
        return [], []
    was_one_column = len(body[0]) == 1
    body = separators.split_emoji_line(body)
    body = separators.remove_bullets(body, guesses)
    body = separators.split_running_list(body, guesses)
    body = separators.split_pairs(body, guesses)
    has_marked_header = has_marked_header and len(body) == len(rows)

    keeps_first_word = options.header is False and len(body[-1]) == 1
    if not keeps_first_word and _starts_with_title(body, is_first_row_set_off):
        title = filled(body.pop(0))[0]
        guesses.append(Message("“{title}” was taken as its title.", title=title))
        has_marked_header = False

    has_header = options.header
    if has_header is None and len(body) > 1:
        has_header = has_marked_header or _starts_with_header(body, was_one_column, guesses)
    header = []
    if has_header and len(body) > 1:
        header = body.pop(0)
        if _is_second_header(body):
            guesses.append(Message("“{line}” was taken as part of its header.", line=line_of(header)))
            header = body.pop(0)
        _note_header(header, options, guesses)
        body = [row for row in body if row != header] or body  # repeated for each page

    body = header_row.without_units(header, body, guesses)
    body = header_row.without_totals(body, guesses, ends_of_parts)
    body = separators.remove_bullets(body, guesses)  # a title and a header may have kept them from being nearly all
    return header, _stack_side_by_side_tables(header, body, guesses)


def _note_header(header: list[str], options: ListOptions, guesses: list[Message]) -> None:
    """Say which row was taken for the header, unless the user asked for that."""
    if not options.header:
        guesses.append(header_note(header))


def _starts_with_header(body: Rows, was_one_column: bool, guesses: list[Message]) -> bool:
    """Return whether the first row is a header, by its words or by its shape. If it only may be, say so."""
    first, *rest = body
    if headings.is_header(first, rest[0], only_languages=was_one_column) or header_row.is_header(first, rest):
        return True
    if header_row.may_be_header(first, rest):
        doubt = Message("“{line}” may be a header, but it plays.", line=line_of(first))
        guesses.append(join_messages(doubt, Message("To leave it out, mark it as one{how}.", how=Hint("header"))))
    return False


def _is_second_header(body: Rows) -> bool:
    """Return whether the row below a header is one too. Both its words and its shape must say so."""
    if len(body) < 2:
        return False
    return headings.is_header(body[0], body[1]) and header_row.is_header(body[0], body[1:])


def _split_or_ask(body: Rows, spaced_line: str, options: ListOptions, guesses: list[Message]) -> Rows:
    """Split the lines at their spaces if the user has asked for that, and otherwise say that they were not."""
    if options.split_at_spaces:
        return separators.split_at_spaces(body, guesses)
    guesses.append(
        Message(
            "“{line}” has only spaces between its words, so it was kept whole. Commas or line breaks part words.",
            line=shorten(spaced_line, MOST_QUOTED_LETTERS),
        )
    )
    return body


def _name_unpaired_rows(body: Rows, guesses: list[Message]) -> None:
    """Name the few rows that have no partner where the others have, since they may be headings after all."""
    unpaired = [line_of(row) for row in body if len(filled(row)) == 1]
    if 0 < len(unpaired) <= MOST_UNPAIRED_SHARE * len(body):
        guesses.append(Message("These have no partner, and play alone: {texts}.", texts=quoted(unpaired)))


def _without_empty_columns(rows: Rows) -> Rows:
    """Return the rows without the columns that are empty throughout, and padded to one length."""
    return transpose(without_empty_rows(transpose(rows)))


def _starts_with_title(body: Rows, is_set_off: bool) -> bool:
    """Return whether the first row is a title.

    A title is a single cell that stands above a header or above wider rows, ends in a colon, or is a phrase that an
    empty line sets off.
    """
    if len(body) < sections.FEWEST_ROWS_WITH_A_TITLE or len(filled(body[0])) != 1:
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


def _guess_columns(
    header: list[str], body: Rows, dates: frozenset[str], path: Path | None, guesses: list[Message]
) -> list[Column]:
    """Return the columns of a list's rows, with their roles. `dates` are the cells that are stored as dates."""
    if len(body) == 1 and not header:  # a single row is the whole list, and not one symbol
        body = [[cell] for cell in filled(body[0])]
    columns = _make_columns(header, body)
    columns = [_set_dates_aside(column, dates, is_alone=len(columns) == 1) for column in columns]
    if path and path.name.lower().endswith(".csv"):
        columns = _join_decimal_commas(columns, guesses)
    columns = _join_articles(columns, guesses)
    if not 0 < len(columns) <= MOST_COLUMNS_GUESSED:
        return columns
    nearby = NearbyPictures(path)
    return roles.assign_roles(columns, lambda cell: nearby.find(cell) is not None, guesses)


def _set_dates_aside(column: Column, dates: frozenset[str], is_alone: bool) -> Column:
    """Skip a column of dates beside the words, and leave out a date among other cells: 1/2 may have become one."""
    cells = filled(column.cells)
    if not dates.issuperset(cells):
        return column._replace(cells=tuple(as_unreadable(cell) if cell in dates else cell for cell in column.cells))
    return column._replace(role="skip") if roles.are_diary_dates(cells) and not is_alone else column


def _note_on_dates(columns: list[Column], dates: frozenset[str]) -> tuple[Message, ...]:
    """Return a warning about the dates, unless they only stand in a column that is skipped beside a pair."""
    used = [column for column in columns if column.role != "skip"]
    cells = [cell.removeprefix(UNREADABLE) for column in (used if len(used) > 1 else columns) for cell in column.cells]
    found = [cell for cell in cells if cell in dates]
    if not found:
        return ()
    note = Message(
        "“{date}” is stored as a date. If something else was typed, format the column as text and type it again.",
        date=found[0],
    )
    return (note,)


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
