"""Text whose cells are parted by tabs, commas or semicolons."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.base.text import tidy_lines
from rondelle.base.text_files import strip_code_fence
from rondelle.symbols.sources.lists.tables.rows import Rows

DELIMITED_SHARE = 0.5  # of the lines, that must have a mark for it to part the cells

# How a spreadsheet copies a cell with a line break in it.
_QUOTED_LINES = re.compile(r'(?m)(?:^|(?<=\t))"((?:[^"\t]|"")*+(?<!"))"(?=\t|\r?$)')
_FORMULA = r"[=+\-@\t\r].*"
# Such as 007, 1/2 and 1.50. A short whole number is shown as it was typed.
_NUMBER_OR_DATE = r"(?!0$|[1-9]\d{,10}$)[(.$£€ ]*\d[\d .,:/%$£€)eE+-]*"
_AT_RISK = re.compile(f"'*({_FORMULA}|{_NUMBER_OR_DATE})", re.ASCII | re.DOTALL)


def lines(text: str) -> Rows:
    """A row for each line. Tabs part cells, as in text copied from a spreadsheet."""

    def on_one_line(quoted: re.Match[str]) -> str:
        inner = quoted[1].splitlines()
        return "\0".join(inner).replace('""', '"') if len(inner) > 1 else quoted[0]

    text = _QUOTED_LINES.sub(on_one_line, strip_code_fence(text).replace("\0", ""))
    return [[tidy_lines(cell.replace("\0", "\n")) for cell in line.split("\t")] for line in text.splitlines()]


def parted(text: str, delimiter: str, name: str) -> Rows:
    try:
        found = list(csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise RondelleError(
            "{file} is not valid CSV ({detail}).", "Check its quotes.", file=name, detail=str(error)
        ) from error
    return [[tidy_lines(remove_guard(cell)) for cell in row] for row in found]


def split_csv(text: str, name: str, notes: list[Message]) -> Rows:
    if declared := re.match(r"sep=([,;\t|])\r?\n", text):
        return parted(text, declared[1], name)[1:]
    unquoted = [line for line in re.sub(r'"[^"]*"', "x", text).splitlines() if line.strip()]
    if any(re.search(r'(^|[,;\t])\s*"', line) for line in unquoted):
        raise RondelleError("{file} has a quotation mark that is never closed.", "Remove it, or close it.", file=name)
    shares = {mark: sum(mark in line for line in unquoted) / max(len(unquoted), 1) for mark in "\t;,"}
    for mark, share in shares.items():
        if share > DELIMITED_SHARE:
            return parted(text, mark, name)
    if shares["\t"] or shares[";"] or shares[","]:
        notes.append(
            Message("Few lines of {file} have a comma, semicolon or tab, so each line was read whole.", file=name)
        )
    return parted(text, "\x1f", name)


def remove_guard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _AT_RISK.fullmatch(cell) else cell


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """For spreadsheets: marked as UTF-8, and with an apostrophe before whatever they would run or rewrite."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(
        [f"'{cell}" if _AT_RISK.fullmatch(cell) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")
