"""Guess what each column of a list is for."""

import re
from collections.abc import Callable

from rondelle.base.messages import Message
from rondelle.base.scripts import has_han
from rondelle.symbols.sources.lists import headings
from rondelle.symbols.sources.lists.cells import colour_in
from rondelle.symbols.sources.lists.table import Column, Role, words_a_symbol
from rondelle.symbols.sources.lists.tables.rows import filled
from rondelle.symbols.sources.picture_search import names_a_picture
from rondelle.symbols.words import arithmetic

PICTURED_SHARE = 0.6  # of a column's cells, that must name a picture for it to be a column of pictures
COLOURED_SHARE = 0.75  # likewise for colours
ANSWERED_SHARE = 0.5  # likewise for the answers to sums
FEWEST_CELLS_FOR_A_PATTERN = 3
MOST_YEARS_IN_A_DIARY = 3  # dates that lie further apart are there to be learnt
USES_OF_A_CATEGORY = 3  # a column whose values occur this often on average only sorts the rows into kinds

# Such as "Unit 3", Anki's "Spanish::Animals", "B2" and "N5".
_LEVEL_OR_TAG = re.compile(
    r"(?i)(level|lvl|hsk|jlpt|unit|lesson|chapter|ch|week|set|grade|year|stage)[ _-]?n?\d+(\s.*)?"
    r"|\S+::\S.*|[abc][12]\+?|n[1-5]"
)
_ID = re.compile(r"(?=.*\d)(?=.*[a-zA-Z])[!-~]{8,}|\d{9,}")  # a long mixture of letters and digits, or a long number
_SERIAL_NUMBER = re.compile(r"[1-9][0-9]{2,8}")
_DATE = re.compile(r"(\d{4}|\d\d?)([-/.])\d\d?\2(\d{4}|\d\d?)( \d\d?:[\d:]+)?")
_WORD_FOR_ONE = re.compile(
    r"(?i)\b(one|first|une?|eins|un[oa]|um|een|jeden|один|i|a|ichi|y[iī])\b|[一하\d]|いち|واحد|एक"
)


def assign_roles(columns: list[Column], has_picture: Callable[[str], bool], guesses: list[Message]) -> list[Column]:
    """Return the columns with their roles. `has_picture` says whether there is a picture by a cell's name."""
    roles = [_styling_role(columns, index) or column.role for index, column in enumerate(columns)]
    forms = [index for index, role in enumerate(roles) if role == "word"]

    skipped = _find_metadata(columns, forms)
    forms = [index for index in forms if index not in skipped]
    if len(forms) > 1 and _counts_up(columns[forms[0]]):
        numbers, *others = (columns[index] for index in forms)
        if _are_row_numbers(others):
            skipped.append(forms.pop(0))
        else:
            guesses.append(Message("The numbers 1 to {last} are used as forms.", last=len(numbers.cells)))

    for index in _find_pictures(columns, forms, has_picture):
        roles[index] = "picture"
    if any(column.heading for column in columns):  # without headings, such wide rows may not be symbols at all
        words = [index for index in forms if roles[index] == "word"]
        skipped += words[words_a_symbol(len(columns[0].cells)) :]
    for index in skipped:
        roles[index] = "skip"
    return [column._replace(role=role) for column, role in zip(columns, roles)]


def is_repetitive(cells: list[str]) -> bool:
    """Return whether the cells only repeat a few values."""
    return len(cells) >= FEWEST_CELLS_FOR_A_PATTERN and len(set(cells)) <= len(cells) / USES_OF_A_CATEGORY


def are_diary_dates(cells: list[str]) -> bool:
    """Return whether dates lie as close together as those on which words were set or learnt."""
    years = []
    for cell in cells:
        year = re.search(r"\d{4}|\d\d$", cell) if len(re.findall(r"\d+", cell)) > 1 else None
        years.append(int(year[0]) if year else 0)
    return max(years) - min(years) < MOST_YEARS_IN_A_DIARY


def _styling_role(columns: list[Column], index: int) -> Role | None:
    """Return "reading" or "colour" if a column holds no forms, but says how the other columns' words are printed."""
    column = columns[index]
    others = columns[:index] + columns[index + 1 :]
    if headings.heads_readings(column.heading) and any(_has_han(other) for other in others):
        return None if _has_han(column) else "reading"
    if not _holds_colours(column) or all(_holds_colours(other) for other in others):
        return None

    # Where the colours' names are themselves the words to learn, each comes once, and they come first.
    cells = filled(column.cells)
    distinct_count = len(set(cells))
    if distinct_count <= len(cells) / 2 or all(cell.startswith("#") for cell in cells):
        return "colour"
    if headings.heads_colours(column.heading) and (distinct_count < len(cells) or index > 0):
        return "colour"
    return None


def _has_han(column: Column) -> bool:
    return has_han("".join(column.cells))


def _holds_colours(column: Column) -> bool:
    cells = filled(column.cells)
    colours = [cell for cell in cells if colour_in(cell)]
    return len(colours) / max(len(cells), 1) >= COLOURED_SHARE


def _find_metadata(columns: list[Column], candidates: list[int]) -> list[int]:
    """Return the indexes, among the candidates, of columns that only number, sort or remark on the rows."""
    # Two columns are most likely a pair, so it takes more to skip one of them.
    leaves_a_pair = len(candidates) > 2
    heads_metadata = headings.heads_metadata if leaves_a_pair else headings.certainly_heads_metadata
    worded = [index for index in candidates if not any(map(str.isdigit, "".join(columns[index].cells)))]
    has_worded_pair = len(worded) >= 2
    found = [
        index
        for index in candidates
        if heads_metadata(columns[index].heading) or _holds_metadata(columns[index], leaves_a_pair, has_worded_pair)
    ]
    found = [index for index in found if not _holds_answers(columns[index], columns)]
    if found == candidates:  # nothing would be left, so keep the first, and go only by the headings
        return [index for index in candidates[1:] if headings.heads_metadata(columns[index].heading)]
    return found


def _holds_answers(column: Column, columns: list[Column]) -> bool:
    """Return whether a column holds the answers to another's sums. Those repeat, as a category does."""
    for other in columns:
        if other is not column:
            rows = zip(other.cells, column.cells)
            answered = sum(arithmetic.answer_among(row) is not None for row in rows)
            if answered >= ANSWERED_SHARE * len(column.cells):
                return True
    return False


def _holds_metadata(column: Column, leaves_a_pair: bool, is_beside_words: bool) -> bool:
    """Return whether a column's cells are categories, serial numbers, dates, levels, tags or ids.

    `is_beside_words` says that other columns make a pair without any figures.
    """
    cells = filled(column.cells)
    if is_repetitive(cells):
        return True
    if len(cells) < FEWEST_CELLS_FOR_A_PATTERN or any(names_a_picture(cell) for cell in cells):
        return False
    if leaves_a_pair and _SERIAL_NUMBER.fullmatch(cells[0]) and _counts_up(column, start=int(cells[0])):
        return True
    if leaves_a_pair and all(_DATE.fullmatch(cell) for cell in cells):
        return are_diary_dates(cells)
    has_repeated_numbers = all(cell.isdigit() for cell in cells) and len(set(cells)) < len(cells)
    if column.heading and has_repeated_numbers and is_beside_words:
        return True  # such as lessons or pages; no two symbols can share a form
    if all(_LEVEL_OR_TAG.fullmatch(cell) for cell in cells):
        return True
    lengths = {len(cell) for cell in cells}
    return len(lengths) <= 2 and all(_ID.fullmatch(cell) for cell in cells)


def _counts_up(column: Column, start: int = 1) -> bool:
    """Return whether a column holds nothing but consecutive numbers from `start`."""
    numbers = range(start, start + len(column.cells))
    return len(numbers) >= FEWEST_CELLS_FOR_A_PATTERN and column.cells == tuple(map(str, numbers))


def _are_row_numbers(other_columns: list[Column]) -> bool:
    """Return whether 1, 2, 3 beside these columns only number the rows, and are not to be learnt as in "1, uno"."""
    first_row = [column.cells[0] for column in other_columns]
    return len(first_row) > 1 and not any(_WORD_FOR_ONE.search(cell) for cell in first_row)


def _find_pictures(columns: list[Column], forms: list[int], has_picture: Callable[[str], bool]) -> list[int]:
    """Return the indexes, among the forms, of columns that name pictures. A repeat of such a column gives the words."""
    found: list[int] = []
    for index in forms:
        column = columns[index]
        is_repeat = any(columns[earlier].cells == column.cells for earlier in found)
        if not is_repeat and _holds_pictures(column, has_picture, is_alone=len(forms) == 1):
            found.append(index)
    return found


def _holds_pictures(column: Column, has_picture: Callable[[str], bool], is_alone: bool) -> bool:
    """Return whether a column names pictures. A lone column of words stays one, even among pictures of those names."""
    cells = filled(column.cells)
    if all(names_a_picture(cell) for cell in cells):
        return True
    if headings.heads_pictures(column.heading):
        return any(has_picture(cell) for cell in cells)
    if is_alone or column.heading:
        return False
    return sum(has_picture(cell) for cell in cells) >= PICTURED_SHARE * len(cells)
