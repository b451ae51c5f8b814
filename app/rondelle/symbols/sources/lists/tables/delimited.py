"""Read and write text whose cells are separated by tabs, commas or semicolons."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.base.text import tidy_lines
from rondelle.base.text_files import strip_code_fence
from rondelle.symbols.sources.lists.tables.rows import Rows

DELIMITERS = "\t;,"  # in order of preference: a file that uses semicolons may well have commas in its cells
DELIMITED_SHARE = 0.5  # more than this share of the lines must have a delimiter, for it to separate the cells

_NO_DELIMITER = "\x1f"  # occurs in no text, so that the csv module only takes the quotes off each line
_BREAK_IN_CELL = "\0"  # stands for a line break within a cell while the text is split into lines

# A cell in quotes between tabs or the ends of lines. A spreadsheet copies a cell with a line break like this.
_QUOTED_CELL = re.compile(r'(?m)(?:^|(?<=\t))"((?:[^"\t]|"")*+(?<!"))"(?=\t|\r?$)')
_OPENING_QUOTE = re.compile(r'(^|[,;\t])\s*"')
_EXCELS_DECLARATION = re.compile(r"sep=([,;\t|])\r?\n")

# A spreadsheet runs or rewrites these cells, unless they are guarded by an apostrophe.
_FORMULA = r"[=+\-@\t\r].*"
_NUMBER_OR_DATE = r"(?!0$|[1-9]\d{,10}$)[(.$£€ ]*\d[\d .,:/%$£€)eE+-]*"  # such as 007, 1/2 and 1.50, but not 6
_NEEDS_GUARD = re.compile(f"'*({_FORMULA}|{_NUMBER_OR_DATE})", re.ASCII | re.DOTALL)


def split_lines(text: str) -> Rows:
    """Return a row for each line. Tabs separate cells, as in text that was copied from a spreadsheet."""
    text = strip_code_fence(text).replace(_BREAK_IN_CELL, "")
    text = _QUOTED_CELL.sub(_put_on_one_line, text)
    rows = []
    for line in text.splitlines():
        cells = line.replace(_BREAK_IN_CELL, "\n").split("\t")
        rows.append([tidy_lines(cell) for cell in cells])
    return rows


def _put_on_one_line(quoted_cell: re.Match[str]) -> str:
    """Unquote a cell that has several lines. On a single line, the quotes are the user's own, and stay."""
    lines = quoted_cell[1].splitlines()
    if len(lines) <= 1:
        return quoted_cell[0]
    return _BREAK_IN_CELL.join(lines).replace('""', '"')


def split_csv(text: str, name: str, notes: list[Message]) -> Rows:
    """Return the rows of a CSV file, split at the delimiter that most of its lines have."""
    declaration = _EXCELS_DECLARATION.match(text)
    if declaration:
        return split_at(text, declaration[1], name)[1:]

    text_outside_quotes = re.sub(r'"[^"]*"', "x", text)
    lines = [line for line in text_outside_quotes.splitlines() if line.strip()]
    if any(_OPENING_QUOTE.search(line) for line in lines):
        raise RondelleError("{file} has a quotation mark that is never closed.", "Remove it, or close it.", file=name)

    line_counts = {delimiter: sum(delimiter in line for line in lines) for delimiter in DELIMITERS}
    for delimiter, count in line_counts.items():
        if count > DELIMITED_SHARE * len(lines):
            return split_at(text, delimiter, name)
    if any(line_counts.values()):
        notes.append(
            Message("Few lines of {file} have a comma, semicolon or tab, so each line was read whole.", file=name)
        )
    return split_at(text, _NO_DELIMITER, name)


def split_at(text: str, delimiter: str, name: str) -> Rows:
    """Return the rows of CSV text whose delimiter is known."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = list(reader)
    except csv.Error as error:
        raise RondelleError(
            "{file} is not valid CSV ({detail}).", "Check its quotes.", file=name, detail=str(error)
        ) from error
    return [[tidy_lines(remove_guard(cell)) for cell in row] for row in rows]


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """Return a CSV file that spreadsheets show as it is: marked as UTF-8, and with its cells guarded."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    for row in rows:
        writer.writerow([_add_guard(cell) for cell in row])
    return text.getvalue().encode("utf-8-sig")


def _add_guard(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would run as a formula, or rewrite as a number or a date."""
    return f"'{cell}" if _NEEDS_GUARD.fullmatch(cell) else cell


def remove_guard(cell: str) -> str:
    """Take off the apostrophe that `as_csv` put before a cell. Any other apostrophe stays."""
    is_guarded = cell.startswith("'") and _NEEDS_GUARD.fullmatch(cell)
    return cell[1:] if is_guarded else cell
