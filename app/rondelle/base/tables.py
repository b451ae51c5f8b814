"""Text files and workbooks as people really save them, read into rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from fractions import Fraction
from pathlib import Path

from rondelle.base.decoding import decode, unfenced
from rondelle.base.errors import RondelleError
from rondelle.base.files import MB, read_limited
from rondelle.base.messages import Message
from rondelle.base.text import tidy

MOST_BYTES = 5 * MB
MOST_UNPACKED_BYTES = 40 * MB
MOST_ROWS = 20_000
MOST_COLUMNS = 1100
DELIMITED_SHARE = 0.5  # of the lines, that must have a mark for it to part the cells

Rows = list[list[str]]

# Headings of columns that only number the rows, or remark on them.
ASIDES = r"#|no\.?|nr\.?|n°|id|notes?|remarks?|comments?"

_FORMULA = r"[=+\-@\t\r].*"
# Such as 007, 1/2 and 1.50. A short whole number is shown as it was typed.
_NUMBER_OR_DATE = r"(?!0$|[1-9]\d{,10}$)[(.$£€ ]*\d[\d .,:/%$£€)eE+-]*"
_AT_RISK = re.compile(f"'*({_FORMULA}|{_NUMBER_OR_DATE})", re.ASCII | re.DOTALL)


def filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell]


def without_columns(rows: Rows, unwanted: Sequence[int]) -> Rows:
    return [[cell for n, cell in enumerate(row) if n not in unwanted] for row in rows]


def read_rows(path: Path, notes: list[Message]) -> Rows:
    """Every row, empty ones too. Guesses that the user should know of are added to `notes`."""
    content = read_limited(path, MOST_BYTES)
    if content.startswith(b"PK\x03\x04"):
        return _workbook_rows(content, path.name)
    text = decode(content, path.name, notes)
    if path.suffix.lower() in (".csv", ".tsv"):
        return delimited_rows(text, path.name, notes)
    return lines(text)


def lines(text: str) -> Rows:
    """A row for each line. Tabs part cells, as in text copied from a spreadsheet."""
    return [[tidy(cell) for cell in line.split("\t")] for line in unfenced(text).splitlines()]


def delimited_rows(text: str, name: str, notes: list[Message]) -> Rows:
    def split(delimiter: str) -> Rows:
        try:
            source = io.StringIO(text, newline=None)
            rows = list(csv.reader(source, delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise RondelleError(
                "{file} is not valid CSV ({detail}).", "Check its quotes.", file=name, detail=str(error)
            ) from error
        return [[tidy(unguarded(cell)) for cell in row] for row in rows]

    if declared := re.match(r"sep=([,;\t|])\r?\n", text):
        return split(declared[1])[1:]
    unquoted = [line for line in re.sub(r'"[^"]*"', "x", text).splitlines() if line.strip()]
    if any(re.search(r'(^|[,;\t])\s*"', line) for line in unquoted):
        raise RondelleError("{file} has a quotation mark that is never closed.", "Remove it, or close it.", file=name)
    shares = {mark: sum(mark in line for line in unquoted) / max(len(unquoted), 1) for mark in "\t;,"}
    for mark, share in shares.items():
        if share > DELIMITED_SHARE:
            return split(mark)
    if shares["\t"] or shares[";"] or shares[","]:
        notes.append(
            Message("Few lines of {file} have a comma, semicolon or tab, so each line was read whole.", file=name)
        )
    return split("\x1f")


def _workbook_rows(content: bytes, name: str) -> Rows:
    import openpyxl

    def cells(computed: bool) -> list[Rows]:
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=computed)
        sheets = []
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()
            rows: Rows = []
            for row in sheet.iter_rows():
                if len(rows) >= MOST_ROWS:
                    if any(cell.value is not None for cell in row):
                        raise RondelleError(
                            "{file} is over the limit of {limit} rows.", "Shorten it.", file=name, limit=MOST_ROWS
                        )
                    break
                rows.append([_as_shown(cell, name) for cell in row[:MOST_COLUMNS]])
            sheets.append(rows)
            if any(map(any, rows)):
                break
        return sheets

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, _quiet():
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise RondelleError(
                    "{file} unpacks to more than the limit of {limit} MB.",
                    "Save it as CSV.",
                    file=name,
                    limit=MOST_UNPACKED_BYTES // MB,
                )
            typed = cells(computed=False)
            shown = cells(computed=True)[len(typed) - 1]
    except RondelleError:
        raise
    except Exception as error:  # openpyxl has no error class of its own for damaged files
        raise RondelleError(
            "{file} is not a readable workbook.", "Save it again as .xlsx or CSV.", file=name
        ) from error
    # A formula that no spreadsheet has computed counts as the text that was typed.
    return [[a or b for a, b in zip(*rows)] for rows in zip(shown, typed[-1])]


@contextmanager
def _quiet() -> Iterator[None]:
    """openpyxl warns of harmless things, and prints about damage."""
    with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
        yield


def _as_shown(cell: object, name: str) -> str:
    value, style = getattr(cell, "value", None), getattr(cell, "number_format", None) or ""
    if hasattr(value, "year"):
        raise RondelleError(
            "Cell {cell} of {file} holds a date, which may not be what was typed.",
            "Format the column as text and type it again, or save the list as CSV.",
            cell=getattr(cell, "coordinate", ""),
            file=name,
        )
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _formatted(value, style)
    if hasattr(value, "minute"):
        return str(value).removesuffix(":00")
    return "" if value is None else tidy(str(value))


def _formatted(number: float, style: str) -> str:
    """As the common cell formats show it: fractions, money, per cent, fixed decimals, leading zeros."""
    style = re.sub(r"\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].|[\"\\]", lambda found: found[1] or "", style.split(";")[0])
    if fraction := re.search(r"\?/(\?+|[1-9][0-9]*)", style):
        exact = Fraction(abs(number)).limit_denominator(int(fraction[1].replace("?", "9")))
        whole, part = divmod(exact, 1) if " " in style else (0, exact)
        unsigned = " ".join(str(each) for each in (whole, part) if each) or "0"
        return f"-{unsigned}" if number < 0 else unsigned
    if not (digits := re.fullmatch(r"([^0#]*)([#,]*0+)(?:\.(0+))?([^0#]*)", style)):
        return f"{number:.15g}"
    before, whole_digits, decimals, after = digits.groups("")
    width = whole_digits.count("0") + len(decimals) + bool(decimals)
    grouping = "," if "," in whole_digits else ""
    shown = f"{number * (100 if '%' in after else 1):0{width}{grouping}.{len(decimals)}f}"
    return tidy(before + shown + after)


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _AT_RISK.fullmatch(cell) else cell


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """For spreadsheets: marked as UTF-8, and with an apostrophe before whatever they would run or rewrite."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(
        [f"'{cell}" if _AT_RISK.fullmatch(cell) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")
