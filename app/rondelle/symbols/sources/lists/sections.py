"""Find the lines that only head a list or its parts: titles, headings, and the headers of further tables."""

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from rondelle.base.messages import Message
from rondelle.symbols.sources.lists import header_row, headings, separators
from rondelle.symbols.sources.lists.tables.rows import MOST_QUOTED, Content, Rows, filled, line_of, quoted

FEWEST_ROWS_WITH_A_TITLE = 4
MOST_HEADINGS_SHARE = 0.5  # of the lines; what more of them share is the list's own style
MOST_EMPHASISED_SHARE = 0.4  # likewise; in a table with stripes, half of the rows are shaded

# Such as "Animals:", "## Animals", "*** Animals ***", and a line of dashes.
_DECORATED = re.compile(r".*[^\W\d].*[:：]|#+ .*\w.*|([*=_~#-])\1+ ?[^\W_].*\1\1|[*=_~—-]{3,}|【.+】")
_NUMBERED_PART = re.compile(
    r"(?i)(part|unit|lesson|chapter|section|week|teil|lektion|kapitel|woche|partie|unité|leçon|chapitre|semaine"
    r"|parte|unidade?|lección|semana|tema|unità|lezione|lição|урок) ?\d+\b|第.{1,3}[課课章]"
)


class Line(NamedTuple):
    """A row that has something in it, and how it stands on the page."""

    cells: list[str]
    starts_a_part: bool  # it is the first, or follows an empty line or a heading
    is_styled_as_heading: bool
    is_emphasised: bool

    @property
    def text(self) -> str:
        return line_of(self.cells)

    @property
    def is_in_capitals(self) -> bool:
        return self.text.isupper() and len(self.text) > header_row.LONGEST_ABBREVIATION


class Body(NamedTuple):
    """A list without its headings."""

    rows: Rows
    ends_of_parts: Rows  # those of the rows that an empty line or a heading follows
    has_marked_header: bool = False  # its first row is emphasised, or heads a further table too
    is_first_row_set_off: bool = False  # the list's only empty lines follow its first row


def without_headings(content: Content, guesses: list[Message]) -> Body:
    """Return the rows that are not empty, nor headings, nor the headers of any table but the first."""
    lines = _lines_of(content)
    is_first_row_set_off = [line.starts_a_part for line in lines[1:]] == [True] + [False] * (len(lines) - 2)
    if not lines:
        return Body([], [])

    found = _find_headings(lines, guesses)
    texts = [lines[index].text for index in sorted(found)]
    if found == {0}:
        guesses.append(Message("“{title}” was taken as its title.", title=texts[0]))
    elif found:
        guesses.append(Message("These were taken as headings: {texts}.", texts=quoted(texts)))
    lines = [
        line._replace(starts_a_part=line.starts_a_part or index - 1 in found)
        for index, line in enumerate(lines)
        if index not in found
    ]
    ends_of_parts = [line.cells for line, next_line in itertools.pairwise(lines) if next_line.starts_a_part]
    lines, has_marked_header = _without_further_headers(lines, guesses)
    return Body([line.cells for line in lines], ends_of_parts, has_marked_header, is_first_row_set_off and not found)


def _lines_of(content: Content) -> list[Line]:
    """Return the rows that are not empty. Spacing or formatting that much of the list has marks nothing."""
    indexes = [index for index, row in enumerate(content.rows) if any(row)]

    def if_rare(marked: frozenset[int], most_share: float) -> frozenset[int]:
        return marked if len(marked.intersection(indexes)) <= most_share * len(indexes) else frozenset()

    after_gaps = frozenset(later for earlier, later in itertools.pairwise(indexes) if later > earlier + 1)
    starts = if_rare(after_gaps, MOST_HEADINGS_SHARE).union(indexes[:1])
    styled = if_rare(content.headings, separators.NEARLY_ALL)
    emphasised = if_rare(content.emphasised - styled, MOST_EMPHASISED_SHARE)
    return [Line(content.rows[index], index in starts, index in styled, index in emphasised) for index in indexes]


def _find_headings(lines: list[Line], guesses: list[Message]) -> set[int]:
    """Return the indexes of the lines that are headings. Of those that only may be, say so."""
    single = {index for index, line in enumerate(lines) if len(filled(line.cells)) == 1}
    styled = {index for index in single if lines[index].is_styled_as_heading}
    if len(lines) < FEWEST_ROWS_WITH_A_TITLE:
        return styled
    decorated = {index for index in single if _DECORATED.fullmatch(lines[index].text)}
    numbered = {index for index in single if _NUMBERED_PART.match(lines[index].text)}
    found = set(styled)
    if len(styled | decorated | numbered) <= MOST_HEADINGS_SHARE * len(lines):
        found |= decorated | {index for index in numbered if lines[index].starts_a_part}

    rest = {index: line for index, line in enumerate(lines) if index not in found}
    are_pairs = separators.which_are_pairs([line.cells for line in rest.values()])
    unpaired = {index for index, is_pair in zip(rest, are_pairs) if not is_pair}
    if len(unpaired) < MOST_HEADINGS_SHARE * len(rest):
        return found | _headings_among_pairs(lines, unpaired, found, guesses)
    return found | _headings_among_words(rest, guesses)


def _headings_among_pairs(lines: list[Line], unpaired: set[int], known: set[int], guesses: list[Message]) -> set[int]:
    """Return which of the lines without a partner are headings. The others are words whose partner is missing."""
    pairs = [line for index, line in enumerate(lines) if index not in unpaired | known]
    first_column = min(_first_filled_column(line) for line in pairs)
    starts_with_heading = 0 in unpaired | known

    found: set[int] = set()
    capitalised: set[int] = set()
    for index in sorted(unpaired):
        line = lines[index]
        is_at_top = found.union(known).issuperset(range(index))
        is_set_apart = (line.starts_a_part or is_at_top) and (index > 0 or len(unpaired) == 1)
        if line.is_emphasised or (is_set_apart and (starts_with_heading or not line.text[0].islower())):
            found.add(index)
        elif _first_filled_column(line) == first_column and line.text[0].isalpha() and not line.text[0].islower():
            if index == 0 or (line.is_in_capitals and index + 1 < len(lines)):
                found.add(index)
            elif index + 1 < len(lines):
                capitalised.add(index)

    # A capital is all that "Paris" has too. It marks a heading only if the first pairs stand under one in the same way.
    first_pair = lines.index(pairs[0])
    gaps_below = {lines[index + 1].starts_a_part for index in capitalised}
    if first_pair > 0 and gaps_below == {lines[first_pair].starts_a_part}:
        return found | capitalised
    if _mostly_lower_case(pairs):
        _name_doubtful([lines[index] for index in sorted(capitalised)], guesses)
    return found


def _headings_among_words(lines: dict[int, Line], guesses: list[Message]) -> set[int]:
    """Return the lines that begin the parts of a list of single words, if all of those are bold or in capitals."""
    starts = {index: line for index, line in lines.items() if line.starts_a_part and len(filled(line.cells)) == 1}
    words = [line for index, line in lines.items() if index not in starts]
    if len(starts) < 2 or len(starts) >= len(words):
        return set()
    are_bold = all(line.is_emphasised for line in starts.values())
    are_in_capitals = all(line.is_in_capitals for line in starts.values())
    if are_bold or (are_in_capitals and _mostly_lower_case(words)):
        return set(starts)
    if all(line.text[0].isupper() for line in starts.values()) and _mostly_lower_case(words):
        _name_doubtful(list(starts.values()), guesses)  # "Pets" and "Food", or "Christmas" and "Mr"
    return set()


def _name_doubtful(lines: list[Line], guesses: list[Message]) -> None:
    for line in lines[:MOST_QUOTED]:
        guesses.append(Message("“{line}” may be a header, but it plays.", line=line.text))


def _without_further_headers(lines: list[Line], guesses: list[Message]) -> tuple[list[Line], bool]:
    """Drop the headers of the tables after the first. Also return whether the layout marks the first row as one."""
    first, *rest = lines
    if not rest:
        return lines, False
    rows = [line.cells for line in rest]
    # Emphasis in the midst of a table is for hard words, and so may that of the first row be.
    marks_headers = all(line.starts_a_part or line.text == first.text for line in rest if line.is_emphasised)
    has_known_header = headings.is_header(first.cells, rows[0])

    def is_marked(line: Line) -> bool:
        return line.is_emphasised and marks_headers and not header_row.continues_figures(line.cells, rows)

    kept = [first]
    dropped = []
    for line, next_line in itertools.pairwise(rest):
        is_known = has_known_header and headings.is_header(line.cells, next_line.cells)
        starts_a_table = line.starts_a_part and len(filled(line.cells)) > 1
        if starts_a_table and (line.text == first.text or is_known or is_marked(line)):
            dropped.append(line.text)
        else:
            kept.append(line)
    kept.append(rest[-1])
    if dropped:
        guesses.append(Message("These were taken as the headers of further tables: {texts}.", texts=quoted(dropped)))
    return kept, is_marked(first) or first.text in dropped


def _first_filled_column(line: Line) -> int:
    return line.cells.index(filled(line.cells)[0])


def _mostly_lower_case(lines: Sequence[Line]) -> bool:
    return sum(line.text[0].islower() for line in lines) >= separators.NEARLY_ALL * len(lines)
