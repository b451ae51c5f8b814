"""Tell a header, a row of units and a total by their shape: each differs from the column that it belongs to."""

import itertools
import math
import re
import unicodedata
from collections.abc import Sequence

from rondelle.base.messages import Message
from rondelle.symbols.sources.lists import headings
from rondelle.symbols.sources.lists.separators import NEARLY_ALL
from rondelle.symbols.sources.lists.tables.rows import Rows, filled, is_unreadable, line_of, quoted, transpose
from rondelle.symbols.sources.picture_search import names_a_picture
from rondelle.symbols.words import arithmetic

LONGEST_ABBREVIATION = 3  # letters; a longer text in capitals stands out
FEWEST_CELLS_FOR_A_SHAPE = 3
FEWEST_CELLS_FOR_LETTER_CASE = 4  # it is weaker evidence
FEWEST_CELLS_FOR_AN_UNNAMED_TOTAL = 4  # 1, 2, 3, 6 is chance

# A number, a sum, a date or an amount, such as 7 x 8, 2026-03-01, $5 and 12 cm.
_FIGURES = re.compile(r"[\W_]*[\d¼-¾⅐-⅞][\d\W_x¼-¾⅐-⅞²³]*([eE][+-]?\d+)?([^\W\d]{1,3}[²³]?)?")
# Among figures, these are one more value and no heading: "circle, no sides" or "noon, midday".
_AMOUNT_IN_WORDS = re.compile(
    r"(?i)(no (?!of\b)\w+|none|nothing|nil|nought|z[eé]ro|one|two|three|four|five|six|seven|eight|nine|ten|eleven"
    r"|twelve|twenty|(an? )?(half|dozen|hundred|thousand|million|few|lot)|many|lots|infinit[ey]|unknown|free"
    r"|noon|midday|midnight|null|eins|kein\w*|viele|mittag|mitternacht|aucune?|pas de|beaucoup|midi|minuit"
    r"|cero|uno|ning[uú]n[oa]?|mediodía|medianoche|nessun[oa]?|mezzogiorno|mezzanotte|nenhuma?|meio-dia|なし)\b"
)
_IN_BRACKETS = re.compile(r"[(\[（].*[)\]）]")
_SUM = re.compile(r"\d ?[-+−×x*÷] ?\d")
_UNIT = re.compile(r"(in |en )?\D{1,5}|units?|years?|euros?|dollars?|(mill|cent|kil)\w+|(met|lit)(re|er)s?|grams?")
_TOTAL = re.compile(
    r"(?i)((grand |sub-? ?|sous-)?tota(l[es]?|ux|al)|sum(me|a)?|somm[ae]|soma|(ins)?gesamt(summe)?|zwischensumme"
    r"|average|mean|durchschnitt|mittelwert|moyenne|promedio|m[eé]dia|итого|всего|razem|合計|合计|总计|小計|平均)\W*"
)


def is_header(row: list[str], body: Rows) -> bool:
    """Return whether a row differs from those below it as a header does."""
    if continues_figures(row, body):
        return False
    columns = _columns_below(row, [cells for cells in body if not _is_called_total(cells)])
    if len(columns) > 1 and all("_" in cell and "_" not in "".join(below) for cell, below in columns):
        return True  # a program's names, such as word_en
    if any(character.isdecimal() for cell in row for character in cell):
        return False
    for cell, below in columns:
        if _differs_in_kind(cell, below) and not _is_explained(cell, below, row):
            return True
    # Capitals alone prove little, since "Germany, Deutschland" has them too.
    differences = _case_differences(columns)
    is_in_capitals = all(differences) and all(cell.isupper() for cell, _ in columns)
    return any(differences) and (is_in_capitals or any(map(headings.is_known, row)))


def _differs_in_kind(cell: str, below: list[str]) -> bool:
    """Return whether a cell is text above numbers, above pictures, or above another script."""
    kind = _kind_of(cell)
    return kind not in ("figures", "picture", "") and _usual_kind(below) not in (kind, "")


def _is_explained(cell: str, below: list[str], row: list[str]) -> bool:
    """Return whether a cell that differs in kind from its column has a reason to, other than being its heading."""
    usual = _usual_kind(below)
    if len(row) == 1 and set(map(_kind_of, below)) != {"figures"}:  # a list of single words may mix anything
        return True
    if usual == "figures":
        return _AMOUNT_IN_WORDS.match(cell) is not None
    # An abbreviation such as DVD, or a loan such as "wifi, Wi-Fi", is the same in any script.
    spellings = [_words_of([other]).replace(" ", "") for other in row]
    is_loan = spellings.count(spellings[row.index(cell)]) > 1
    return usual != "picture" and (cell.isupper() or is_loan)


def continues_figures(row: list[str], body: Rows) -> bool:
    """Return whether a row has figures above a column of figures, and so is no header however it is formatted."""
    return any(_kind_of(cell) == _usual_kind(below) == "figures" for cell, below in _columns_below(row, body))


def may_be_header(row: list[str], body: Rows) -> bool:
    """Return whether a row has some of a header's shape, as both "Monday, Montag" and "Ours, Theirs" may have."""
    columns = _columns_below(row, body)
    has_a_heading = any(cell[0].isupper() and headings.is_known(cell) for cell, _ in columns)
    has_another_kind = len(row) > 1 and any(_differs_in_kind(cell, below) for cell, below in columns)
    return has_a_heading or any(_case_differences(columns)) or (has_another_kind and not continues_figures(row, body))


def without_units(header: list[str], body: Rows, guesses: list[Message]) -> Rows:
    """Return the rows below a header without the first, if that gives units or explains the headings."""
    if not header or len(body) <= FEWEST_CELLS_FOR_A_SHAPE:
        return body
    row = [cell if cell != heading else "" for cell, heading in zip(body[0], header)]
    columns = _columns_below(row, body[1:])
    above_figures = [cell for cell, below in columns if _usual_kind(below) == "figures"]
    are_units = all(_kind_of(cell) != "figures" and _UNIT.fullmatch(cell.strip("()[]")) for cell in above_figures)
    are_asides = all(_IN_BRACKETS.fullmatch(cell) and not _IN_BRACKETS.fullmatch(below[0]) for cell, below in columns)
    if not (above_figures and are_units) and not (columns and are_asides):
        return body
    others = [cell for cell, _ in columns if cell not in above_figures]
    if not all(_IN_BRACKETS.fullmatch(cell) or cell == "-" or headings.is_known(cell) for cell in others):
        guesses.append(Message("“{line}” may be a header, but it plays.", line=line_of(body[0])))  # or "bread, n/a"
        return body
    guesses.append(Message("“{line}” was taken as part of its header.", line=line_of(body[0])))
    return body[1:]


def without_totals(body: Rows, guesses: list[Message], ends_of_parts: Sequence[list[str]] = ()) -> Rows:
    """Return the rows without any such as "Total, 28". If the last only happens to add up the others, say so."""
    if len(body) <= FEWEST_CELLS_FOR_A_SHAPE:
        return body
    totals = _named_totals(body, ends_of_parts)
    last = body[-1]
    if not totals and _adds_up(last, body[:-1], FEWEST_CELLS_FOR_AN_UNNAMED_TOTAL):
        if len(filled(last)) < len(filled(body[-2])):  # it has no label
            totals.append(last)
        else:
            guesses.append(Message("“{line}” may be a total, but it plays.", line=line_of(last)))
    if totals:
        guesses.append(Message("These were taken as totals: {texts}.", texts=quoted(map(line_of, totals))))
    return [row for row in body if row not in totals]


def _named_totals(body: Rows, ends_of_parts: Sequence[list[str]]) -> Rows:
    """Return the rows that are called a total, and either end a part or add up. Others are words, as "mean, 5" is."""
    ends = {_words_of(row) for row in (*ends_of_parts, body[-1])}  # their cells may have been split since
    totals = []
    part: Rows = []
    for index, row in enumerate(body):
        if index > 0 and _is_called_total(row):
            closing_rows = itertools.takewhile(_is_called_total, body[index:])  # an average may follow a total
            is_last = any(_words_of(closing) in ends for closing in closing_rows)
            if is_last or _adds_up(row, part, fewest_cells=2):
                totals.append(row)
                part = []
                continue
        part = [] if _words_of(row) in ends else [*part, row]
    return totals


def _words_of(row: list[str]) -> str:
    """Return a row's words and numbers in small letters, without any punctuation."""
    return " ".join(re.findall(r"\w+", line_of(row).casefold()))


def _is_called_total(row: list[str]) -> bool:
    """Return whether a row has a word such as "Total" and figures. With a word beside it, it is one to learn."""
    cells = filled(row)
    if len(cells) == 1:
        cells = cells[0].split(maxsplit=1)
    others = [cell for cell in cells if not _TOTAL.fullmatch(cell)]
    if any(_SUM.search(cell) for cell in others):
        return False
    return 0 < len(others) < len(cells) and all(_kind_of(cell) == "figures" or is_unreadable(cell) for cell in others)


def _adds_up(row: list[str], above: Rows, fewest_cells: int) -> bool:
    """Return whether a number in the row is the sum of the column above it."""
    for cell, column in _columns_below(row, above):
        total = arithmetic.value_of(cell)
        if total and len(column) >= fewest_cells:
            values = [arithmetic.value_of(text) for text in column]
            if None not in values and sum(filter(None, values)) == total:
                return True
    return False


def _columns_below(row: list[str], body: Rows) -> list[tuple[str, list[str]]]:
    """Return each filled cell of a row with the rest of its column, where that has anything readable."""
    columns = [[cell for cell in filled(column) if not is_unreadable(cell)] for column in transpose(body)]
    return [(cell, below) for cell, below in zip(row, columns) if cell and below]


def _case_differences(columns: list[tuple[str, list[str]]]) -> list[bool]:
    """If several cells are all capitalised, return for each whether none below it is so."""
    cells = {cell for cell, _ in columns}  # a name or an abbreviation may be its own translation
    if len(cells) < 2 or not all(cell[0].isupper() for cell in cells):
        return []
    differences = []
    for cell, below in columns:
        if cell.isupper() and len(cell) > LONGEST_ABBREVIATION:
            differs = not any(text.isupper() for text in below)
        else:
            differs = all(text[0].islower() for text in below)
        differences.append(differs and len(below) >= FEWEST_CELLS_FOR_LETTER_CASE)
    return differences


def _usual_kind(cells: list[str]) -> str:
    """Return the kind that nearly all of the cells are of, or "" if there is none."""
    kinds = [_kind_of(cell) for cell in cells]
    commonest = max(set(kinds), key=kinds.count)
    fewest = max(FEWEST_CELLS_FOR_A_SHAPE, math.ceil(NEARLY_ALL * len(kinds)))
    if commonest in ("figures", "picture"):
        return commonest if kinds.count(commonest) >= fewest else ""
    return commonest if len(kinds) >= FEWEST_CELLS_FOR_A_SHAPE and len(set(kinds)) == 1 else ""


def _kind_of(cell: str) -> str:
    """Return "figures", "picture", the script of a cell's letters, or "" if it is none of these."""
    if names_a_picture(cell):
        return "picture"
    if _FIGURES.fullmatch(cell):
        return "figures"
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in cell if letter.isalpha()}
    if scripts & {"CJK", "HIRAGANA", "KATAKANA", "HANGUL"}:
        return "CJK"
    is_word = sum(letter.isalpha() for letter in cell) > 1  # unlike π or x
    return scripts.pop() if len(scripts) == 1 and is_word else ""
