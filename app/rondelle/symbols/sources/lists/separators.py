"""Find the cells in lines that no tab or spreadsheet has separated.

Each function returns its rows unchanged if its pattern does not fit, and says in `guesses` what it did if it does.
"""

import re

from rondelle.base.messages import Message
from rondelle.symbols.library import entries
from rondelle.symbols.sources.lists.cells import find_emoji
from rondelle.symbols.sources.lists.tables.rows import Rows, filled, without_empty_rows

NEARLY_ALL = 0.8  # the share of the lines that must have a bullet or a pair's mark
FEWEST_BULLETED_ROWS = 3
# How many words must stand between commas, for a text to be a running list. Several short lines could be phrases.
FEWEST_WORDS_IN_ONE_LINE = 3
FEWEST_WORDS_IN_EACH_LINE = 5
# How many words make a line without punctuation more likely a list than a phrase: in a list of few lines, and in any.
FEWEST_SPACED_WORDS_ALONE = 5
FEWEST_SPACED_WORDS = 10
FEW_LINES = 3

# A bullet, or a number or letter as in "1." and "(a)". Some need no space after them.
_BULLET = re.compile(r"([•·▪◦‣*–\uf0b7☐□-]|\(?([0-9]+|[a-zA-Z]|[ivx]+|[IVX]+)[.)])( |$)|•|([0-9]+|[a-z])\)(?=\w)")
_COMMA_BETWEEN_WORDS = re.compile(r"[;，、；،]|(?<!\d),|,(?!\d)")  # not that of 1,000 or 0,5
_COMMA_WITHIN_CARD = r"(?<!\d),(?! )|,(?![\d ])"
_ANY_COMMA = re.compile(",")
# What may stand between the two halves of a pair, in order of preference.
_PAIR_MARKS = (
    re.compile(r"\s*(?:→|->|=>)\s*"),
    re.compile(r"\s*=\s*"),
    re.compile(r"\s+(?:--?|–|—)\s+"),
    re.compile(r"\s+:\s+|(?<!\d):\s+|\s*：\s*"),
    re.compile(r"\s*[;|]\s*"),
)
_MINUS_AND_DIVISION_SIGNS = ("-", "--", "–", "—", ":", "：")
_NUMBER = re.compile(r"[\d¼-¾⅐-⅞]")
_ALGEBRA = re.compile(r"(?:[\d\W_²³]|(?<![a-z])[a-z](?![a-z]))+")  # figures, signs and single letters
_GAP_TO_FILL = re.compile(r"[?_□☐…]|\.\.\.")
_UNKNOWN = re.compile(r"(?<!\d )[a-wyz]|(?<!\d )(?<!\d)x|x(?! ?\d)")  # a letter that is not a unit, nor the x of 7 x 8


def remove_bullets(rows: Rows, guesses: list[Message]) -> Rows:
    """Take the bullets, numbers or letters off the starts of the rows, if nearly all have them."""
    matches = [_BULLET.match(row[0]) for row in rows]
    bullets = [match[0] for match in matches if match]
    if len(rows) < FEWEST_BULLETED_ROWS or len(bullets) <= NEARLY_ALL * len(rows) or _are_initials(bullets):
        return rows
    bare_rows = []
    for (first_cell, *other_cells), match in zip(rows, matches):
        bullet = match[0] if match else ""
        bare_rows.append([first_cell.removeprefix(bullet), *other_cells])
    bare_rows = without_empty_rows(bare_rows)  # a worksheet may have numbers to spare
    if not bare_rows:
        return rows
    guesses.append(Message("Its bullets or numbers were taken off."))
    return bare_rows


def _are_initials(bullets: list[str]) -> bool:
    """Return whether what look like bullets are letters that do not count up, as in "A. Lincoln" and "J. Adams"."""
    letters = [bullet.strip("(). ").lower() for bullet in bullets if re.search("[a-zA-Z]", bullet)]
    return bool(letters) and letters[:2] not in (["a", "b"], ["i", "ii"])


def split_emoji_line(rows: Rows) -> Rows:
    """Return a row for each emoji, if the whole list is one line of different ones."""
    if len(rows) != 1 or len(rows[0]) != 1:
        return rows
    line = rows[0][0]
    run = find_emoji(line, most=len(line))
    if run is None or run.end - run.start < len(line) or len(set(run.keys)) == 1:
        return rows
    emoji_by_key = entries.qualified()
    return [[emoji_by_key[key]] for key in run.keys if key in emoji_by_key]


def split_running_list(rows: Rows, guesses: list[Message]) -> Rows:
    """Return a row for each word of a list such as "cat, dog, sun", which may wrap and may have a title."""
    texts = _single_cells(rows)
    if not texts:
        return rows
    comma = _ANY_COMMA  # as in "100,200,300"
    if any(_COMMA_BETWEEN_WORDS.search(text) for text in texts):
        comma = _COMMA_BETWEEN_WORDS
    lines = [filled([word.strip() for word in comma.split(text)]) for text in texts]
    title = None
    if len(lines) > 1 and len(lines[0]) == 1:
        title = lines.pop(0)[0]
    if not _is_running_list(lines):
        return rows

    guesses.append(Message("It was parted at its commas."))
    if title:
        guesses.append(Message("“{title}” was taken as its title.", title=title))
    words = [word for line in lines for word in line]
    if not words[0].endswith("."):  # so a full stop at the end is the sentence's, and no abbreviation's
        words[-1] = words[-1].removesuffix(".")
    return [[word] for word in filled(words)]


def _is_running_list(lines: list[list[str]]) -> bool:
    """Return whether the lines have enough words each. The last of several may be short."""
    if len(lines) == 1:
        return len(lines[0]) >= FEWEST_WORDS_IN_ONE_LINE
    return all(len(line) >= FEWEST_WORDS_IN_EACH_LINE for line in lines[:-1])


def find_spaced_line(rows: Rows) -> str:
    """Return the first line that may be a list of words with only spaces between them, or "" if there is none."""
    lines = _single_cells(rows)
    fewest = FEWEST_SPACED_WORDS_ALONE if len(lines) <= FEW_LINES else FEWEST_SPACED_WORDS
    for line in lines:
        is_sentence_or_sum = re.search(r"[.?!,;:=+×÷{]| [-–x] ", line)
        if len(line.split()) >= fewest and not is_sentence_or_sum:
            return line
    return ""


def split_at_spaces(rows: Rows, guesses: list[Message]) -> Rows:
    """Return a row for each word."""
    guesses.append(Message("It was parted at its spaces."))
    return [[word] for row in rows for cell in row for word in cell.split()]


def split_cards_on_one_line(text: str, guesses: list[Message]) -> str:
    """Give each card its own line, in text such as "dog,chien;cat,chat;", as Quizlet can export it."""
    cards = filled(text.strip().split(";"))
    if len(cards) < FEWEST_WORDS_IN_ONE_LINE or "\n" in text.strip():
        return text
    for separator in ("\t", _COMMA_WITHIN_CARD):
        sides = [re.split(separator, card) for card in cards]
        if all(len(pair) == 2 for pair in sides):
            guesses.append(Message("Its lines were parted at “{mark}”.", mark=";"))
            return "\n".join("\t".join(pair) for pair in sides)
    return text


def which_are_pairs(rows: Rows) -> list[bool]:
    """Return for each row whether it has several cells, or else the mark at which most of the lines can be split."""
    lines = _single_cells(rows)
    if not lines:
        return [len(filled(row)) > 1 for row in rows]
    mark = max(_PAIR_MARKS, key=lambda mark: sum(_is_pair(line, mark) for line in lines))
    if sum(_is_pair(line, mark) for line in lines) <= len(lines) / 2:
        return [False] * len(lines)
    return [mark.search(line) is not None for line in lines]


def split_pairs(rows: Rows, guesses: list[Message]) -> Rows:
    """Split lines such as "perro - dog" at the arrow, equals sign, dash or colon that nearly all of them have."""
    lines = _single_cells(rows)
    if len(lines) < 2:
        return rows
    all_but_one = len(lines) - 1
    fewest_pairs = max(2, min(NEARLY_ALL * len(lines), all_but_one))
    for mark in _PAIR_MARKS:
        pairs = [line for line in lines if _is_pair(line, mark)]
        if len(pairs) < fewest_pairs:
            continue
        guesses.append(Message("Its lines were parted at “{mark}”.", mark=_first_mark(pairs[0], mark)))
        # A line that has more marks than the others keeps the extra ones in its last cell.
        split_count = min(len(mark.findall(line)) for line in pairs)
        to_split = set(pairs)
        return [mark.split(line, split_count) if line in to_split else [line] for line in lines]
    return rows


def _is_pair(line: str, mark: re.Pattern[str]) -> bool:
    """Return whether a line is to be split at this mark.

    "7 + 8 = 15" is a sum and its answer; but "9 - 4", "3 + ? = 7" and "x + 3 = 7" are each one question.
    """
    cells = mark.split(line)
    if len(cells) == 1 or not all(cells):
        return False
    if not _NUMBER.search(line):
        return True
    sign = _first_mark(line, mark)
    is_algebra = all(_ALGEBRA.fullmatch(cell) for cell in cells)
    if sign in _MINUS_AND_DIVISION_SIGNS:
        is_calculation = is_algebra or all(_NUMBER.search(cell) for cell in cells)
        return not is_calculation
    if sign == "=":
        is_to_be_solved = _GAP_TO_FILL.search(line) or (is_algebra and _UNKNOWN.search(line))
        return not is_to_be_solved
    return True


def _first_mark(line: str, mark: re.Pattern[str]) -> str:
    marks: list[str] = mark.findall(line)
    return marks[0].strip()


def _single_cells(rows: Rows) -> list[str]:
    """Return the one filled cell of each row; or nothing if any row has several, and so is separated already."""
    if any(len(filled(row)) > 1 for row in rows):
        return []
    return [filled(row)[0] for row in rows]
