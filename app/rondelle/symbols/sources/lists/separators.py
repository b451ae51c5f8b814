"""Find the cells in lines that no tab or spreadsheet has parted."""

import re

from rondelle.base.messages import Message
from rondelle.symbols.library import entries
from rondelle.symbols.sources.lists.cells import emoji_in
from rondelle.symbols.sources.lists.tables.rows import Rows, filled

NEARLY_ALL = 0.8
FEWEST_IN_A_LINE = 3  # words between commas, for the one line to be a list
FEWEST_IN_EACH_LINE = 5  # likewise for several lines, which could be phrases

_BULLET = re.compile(r"([•·▪◦‣*–\uf0b7☐□-]|\(?([0-9]+|[a-zA-Z]|[ivx]+|[IVX]+)[.)])( |$)|•|([0-9]+|[a-z])\)(?=\w)")
_COMMA = re.compile(r"[;，、；،]|(?<!\d),|,(?!\d)")  # not that of 1,000 or 0,5
_PAIR_MARKS = (r"\s*(?:→|->|=>)\s*", r"\s*=\s*", r"\s+(?:--?|–|—)\s+", r"\s+:\s+|(?<!\d):\s+|\s*：\s*", r"\s*[;|]\s*")
_NUMBER = re.compile(r"[\d¼-¾⅐-⅞]")
_ALGEBRA = re.compile(r"(?:[\d\W_²³]|(?<![a-z])[a-z](?![a-z]))+")
_BLANK = re.compile(r"[?_□☐…]|\.\.\.")
_UNKNOWN = re.compile(r"(?<!\d )[a-wyz]|(?<!\d )(?<!\d)x|x(?! ?\d)")  # not a unit, nor the x of 7 x 8


def without_bullets(rows: Rows, guesses: list[Message]) -> Rows:
    firsts = [row[0] for row in rows]
    marks = [found[0] for cell in firsts if (found := _BULLET.match(cell))]
    letters = [mark.strip("(). ").lower() for mark in marks if re.search("[a-zA-Z]", mark)]
    if (
        len(rows) < 3
        or len(marks) <= NEARLY_ALL * len(rows)
        or (letters and letters[:2] not in (["a", "b"], ["i", "ii"]))
    ):
        return rows  # such as initials: A. Lincoln, J. Adams
    bare = [[cell[found.end() :] if (found := _BULLET.match(cell)) else cell, *rest] for cell, *rest in rows]
    if not any(map(any, bare)):
        return rows
    guesses.append(Message("Its bullets or numbers were taken off."))
    return [row for row in bare if any(row)]  # a worksheet may have numbers to spare


def into_emoji(rows: Rows) -> Rows:
    """A row for each, if the whole list is one line of them."""
    line = rows[0][0] if len(rows) == len(rows[0]) == 1 else ""
    start, end, keys = emoji_in(line, most=len(line))
    return (
        [[entries.qualified()[key]] for key in keys if key in entries.qualified()]
        if end - start == len(line) and len(set(keys)) > 1
        else rows
    )


def at_commas(rows: Rows, guesses: list[Message]) -> Rows:
    """A row for each word of a running list."""
    if any(len(filled(row)) > 1 for row in rows):
        return rows
    texts = [filled(row)[0] for row in rows]
    mark = _COMMA if any(map(_COMMA.search, texts)) else re.compile(",")
    lines = [filled([word.strip() for word in mark.split(text)]) for text in texts]
    title = lines.pop(0) if len(lines) > 1 and len(lines[0]) == 1 else []
    if min(map(len, lines[:-1] or lines)) < (FEWEST_IN_A_LINE if len(lines) == 1 else FEWEST_IN_EACH_LINE):
        return rows
    guesses.append(Message("It was parted at its commas."))
    if title:
        guesses.append(Message("“{title}” was taken as its title.", title=title[0]))
    words = [word for line in lines for word in line]
    if not words[0].endswith("."):
        words[-1] = words[-1].removesuffix(".")
    return [[word] for word in filled(words)]


def into_pairs(rows: Rows, guesses: list[Message]) -> Rows:
    """At a dash, an equals sign or a colon that nearly every line has."""
    if len(rows) < 2 or any(len(filled(row)) > 1 for row in rows):
        return rows
    lines = [filled(row)[0] for row in rows]
    for mark in map(re.compile, _PAIR_MARKS):
        parted = [_parted(line, mark) for line in lines]
        pairs = [line for line, cells in zip(lines, parted) if len(cells) > 1]
        if len(pairs) >= max(2, min(NEARLY_ALL * len(lines), len(lines) - 1)):
            guesses.append(Message("Its lines were parted at “{mark}”.", mark=mark.findall(pairs[0])[0].strip()))
            fewest = min(len(cells) for cells in parted if len(cells) > 1)
            return [mark.split(line, fewest - 1) if len(cells) > 1 else cells for line, cells in zip(lines, parted)]
    return rows


def _parted(line: str, mark: re.Pattern[str]) -> list[str]:
    cells = mark.split(line)
    if len(cells) == 1 or not all(cells):
        return [line]
    if not _NUMBER.search(line):
        return cells
    # 7 + 8 = 15 is a sum and its answer; 9 - 4 and x + 3 = 7 are each one question.
    sign, is_algebra = mark.findall(line)[0].strip(), all(map(_ALGEBRA.fullmatch, cells))
    if sign in "--–—:：" and (is_algebra or all(map(_NUMBER.search, cells))):
        return [line]
    return [line] if sign == "=" and (_BLANK.search(line) or (is_algebra and _UNKNOWN.search(line))) else cells
