"""From the rows of a list to its entries: each a symbol's faces."""

import itertools
import re

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Listed, Message
from rondelle.base.tables import ASIDES, Rows, filled, without_columns

ENDINGS = (".txt", ".csv", ".tsv", ".xlsx")
MOST_ENTRIES = 2000
MOST_FACES = 4
MOST_LETTERS = 100
BULLETED_SHARE = 0.8  # of the rows, for their bullets to be taken off

# These head a column by themselves...
_HEADERS = re.compile(
    r"(.+ (words|vocabulary|word list)|words?|word ?list|terms?|phrases?|vocab(ulary)?|symbols?"
    r"|mots?|vocabulaire|wort|wörter|vokabeln?"
    r"|palabras?|vocabulario|parol[ae]|palavras?|woord(en)?|слов[оа]|単語|单词|كلمة|शब्द)",
    re.IGNORECASE,
)
# ...and these only if the whole row is made of them, for any one may be a word to learn.
_WEAKER_HEADERS = re.compile(
    r"(names?|text|pictures?|images?|photos?|files?|translations?|meanings?|definitions?|questions?|answers?"
    r"|sums?|problems?|results?|products?|front|back|faces?|english|french|german|spanish|italian|welsh|arabic"
    r"|japanese|chinese|hindi|anglais|français|traduction|deutsch|englisch|bild|español|inglés|imagen)",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^([•·▪◦‣*–\uf0b7-]|[0-9]+[.)])( |$)")
_ASIDE = re.compile(ASIDES, re.IGNORECASE)


def entries(rows: Rows, name: str, notes: list[Message]) -> Rows:
    comments = len(list(itertools.takewhile(lambda row: "".join(row).startswith("# "), rows)))
    if comments:
        notes.append(Message("The lines at the top of {file} that begin with # were skipped.", file=name))
    used = [n for n, row in enumerate(rows) if any(row) and n >= comments]
    if len(used) > MOST_ENTRIES + 2:
        raise RondelleError(
            "{file} is over the limit of {limit} words.", "Shorten the list.", file=name, limit=MOST_ENTRIES
        )
    body = [rows[n] for n in used]
    if _starts_with_title(body, used):
        (title,) = filled(body.pop(0))
        notes.append(Message("“{title}” was taken as the title of {file}, and skipped.", title=title, file=name))
    if len(body) > 1 and _is_header(body[0]):
        header = body.pop(0)
        notes.append(
            Message(
                "“{header}” was taken as the header of {file}, and skipped.", header=Listed(filled(header)), file=name
            )
        )
        body = without_columns(body, [n for n, cell in enumerate(header) if _ASIDE.fullmatch(cell)])
    body = [cells for row in _without_clutter(body, name, notes) if (cells := filled(row))]
    if len(body) == 1:
        body = [[cell] for cell in body[0]]
    if not body:
        raise RondelleError("{file} has no words in it.", "Put one word or phrase on each line.", file=name)
    if (columns := max(map(len, body))) > MOST_FACES or len(body) > MOST_ENTRIES:
        raise RondelleError(
            "{file} has {rows} rows of up to {cells} cells, so a row cannot be told to be one symbol.",
            "Give each symbol a row of its own, with at most {most_faces} faces, in at most {most_rows} rows.",
            file=name,
            rows=len(body),
            cells=columns,
            most_faces=MOST_FACES,
            most_rows=MOST_ENTRIES,
        )
    return body


def _without_clutter(rows: Rows, name: str, notes: list[Message]) -> Rows:
    """Without bullets, list numbers, and columns that only sort the words into kinds."""
    if len(rows) < 3 or max(map(len, rows)) > 50:
        return rows
    columns = [list(column) for column in itertools.zip_longest(*rows, fillvalue="") if any(column)]
    if name.lower().endswith(".csv") and len(columns) == 2 and all(map(str.isdigit, columns[0] + columns[1])):
        if _is_repetitive(columns[0]):
            notes.append(Message("The commas in {file} were taken as decimal commas.", file=name))
            return [[",".join(pair)] for pair in zip(*columns)]
        notes.append(
            Message("Each row of {file} was read as two numbers. If they are decimals, save it as .txt.", file=name)
        )
    if columns and sum(bool(_BULLET.match(cell)) for cell in columns[0]) > BULLETED_SHARE * len(rows):
        bare = [_BULLET.sub("", cell) for cell in columns[0]]
        if any(bare) or len(columns) > 1:
            notes.append(Message("The bullets or numbers in {file} were taken off.", file=name))
            columns[0] = bare
    for column in list(columns):
        if len(columns) > 1 and _is_repetitive(column) and not all(map(_is_repetitive, columns)):
            notes.append(
                Message("The column of {file} that repeats “{cell}” was skipped.", file=name, cell=filled(column)[0])
            )
            columns.remove(column)
    if len(columns) > 1 and columns[0] == [str(n) for n in range(1, len(rows) + 1)]:
        notes.append(
            Message(
                "The numbers 1 to {last} in {file} are used as faces. If they only count, remove them.",
                last=len(rows),
                file=name,
            )
        )
    return [list(row) for row in zip(*columns)]


def _is_repetitive(column: list[str]) -> bool:
    cells = filled(column)
    return len(cells) > 2 and len(set(cells)) <= len(cells) / 3


def _is_header(row: list[str]) -> bool:
    cells = [cell.rstrip(": ") for cell in filled(row)]
    if len(cells) > 1:  # "Word 1", "Word 2"
        cells = [re.sub(rf" ?{n}$", "", cell) for n, cell in enumerate(cells, 1)]
    if any(map(_HEADERS.fullmatch, cells)):
        return True
    return len(cells) > 1 and all(_WEAKER_HEADERS.fullmatch(cell) or _ASIDE.fullmatch(cell) for cell in cells)


def _starts_with_title(body: Rows, line_numbers: list[int]) -> bool:
    """One cell, above a header, or above wider rows, or a phrase set off by the list's only empty line."""
    if len(body) < 4 or len(first := filled(body[0])) != 1:
        return False
    if _is_header(body[1]):
        return True
    if _is_header(body[0]):
        return False
    set_off = line_numbers[1] > line_numbers[0] + 1 and line_numbers[-1] - line_numbers[1] == len(body) - 2
    wider_below = all(len(filled(row)) > 1 for row in body[1:])
    return first[0].endswith(":") or wider_below or (set_off and " " in first[0])
