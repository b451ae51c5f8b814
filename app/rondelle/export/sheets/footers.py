"""The small print at the edge of a sheet: a ruler, the sheet's label and the credits."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rondelle.base import units
from rondelle.base.geometry import Placement, polyline
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import Settings
from rondelle.export.drawing import Item, Shape, place_at
from rondelle.export.sheets import marks
from rondelle.export.sheets.sheet_grid import Sheet
from rondelle.export.text import PageText
from rondelle.symbols.library.entries import CREDIT

FOOTER_COLOUR = "#666666"

# In mm:
FOOTER_HEIGHT = 3.4
FOOTER_TYPE_SIZE = 2.3
FOOTER_BASELINE = -0.6  # from the foot of its strip
FOOTER_SPACING = 5


class _FooterEntry(NamedTuple):
    """The ruler, the label or the credit, drawn from the left end of its baseline."""

    items: list[Item]
    width: float


class _Strip(NamedTuple):
    """A strip along one edge of the printable area, `FOOTER_HEIGHT` high."""

    origin: complex  # the left end of its foot, as its text is read
    angle: float
    length: float
    kept_free: float  # at each end, for the strips that cross it


def draw_footers(
    deck: Deck, sheet: Sheet, slots: Sequence[Placement], labels: Sequence[str]
) -> tuple[list[list[Item]], list[str]]:
    """Return a footer for each label, clear of these slots, and the credits for which none of them had room.

    Each footer has as many credits as it can, and begins with those that no earlier one has.
    """
    text = PageText(deck)
    entries = {}
    for credit in deck.credits_of(deck.playing):
        entries[credit] = _draw_words(text, credit.replace(CREDIT.template, text.translate(CREDIT)))

    footers = []
    missing = list(entries)
    for label in labels:
        in_turn = sorted(entries, key=lambda credit: credit not in missing)
        ruler = _draw_ruler(text, in_inches=units.is_american(sheet.width))
        waiting = [ruler, _draw_words(text, label), *(entries[credit] for credit in in_turn)]
        items, left_over = _place_entries(deck.settings, sheet, slots, waiting)
        footers.append(items)
        missing = [credit for credit in missing if entries[credit] in left_over]
    return footers, missing


def _place_entries(
    settings: Settings, sheet: Sheet, slots: Sequence[Placement], entries: Sequence[_FooterEntry]
) -> tuple[list[Item], list[_FooterEntry]]:
    """Return each entry along the first edge of the sheet that has room for it, and those for which none has."""
    waiting = list(entries)
    items: list[Item] = []
    for strip in _list_strips(sheet):
        is_free = _find_free_millimetres(settings, slots, strip)
        for entry in list(waiting):
            length = int(entry.width) + 2
            start = _find_first_run(is_free, length)
            if start is None:
                continue
            is_free[: start + length + FOOTER_SPACING] = False
            on_strip = place_at(float(start), FOOTER_BASELINE, entry.items)
            items.append(place_at(strip.origin.real, strip.origin.imag, [on_strip], angle=strip.angle))
            waiting.remove(entry)
    return items, waiting


def _list_strips(sheet: Sheet) -> list[_Strip]:
    """Return the strips in the order in which they are used: bottom, top, left and right."""
    left, top, width, height = sheet.printable
    corner = FOOTER_HEIGHT + 2
    return [
        _Strip(complex(left, top + height), 0, width, kept_free=0),
        _Strip(complex(left, top + FOOTER_HEIGHT), 0, width, kept_free=0),
        _Strip(complex(left + FOOTER_HEIGHT, top + height), -90, height, kept_free=corner),
        _Strip(complex(left + width, top + height), -90, height, kept_free=corner),
    ]


def _find_free_millimetres(settings: Settings, slots: Sequence[Placement], strip: _Strip) -> np.ndarray:
    """Return, for each millimetre along the strip, whether it is clear of the cards and their bleed."""
    along = np.arange(0.0, strip.length)
    foot_and_head = along + np.array([[0], [-1j * FOOTER_HEIGHT]])
    points = strip.origin + Placement(angle=strip.angle).factor * foot_and_head
    clearance = max(settings.bleed, 1) + 0.3
    is_clear = marks.is_clear_of_cards(settings, slots, points, clearance).all(axis=0)
    return is_clear & (along > strip.kept_free) & (along < strip.length - strip.kept_free)


def _find_first_run(is_free: np.ndarray, length: int) -> int | None:
    """Return where the first run of so many free millimetres starts, or None if there is none."""
    free_counts = np.convolve(is_free, np.ones(length), "valid")
    starts = np.flatnonzero(free_counts == length)
    return int(starts[0]) if len(starts) else None


def _draw_words(text: PageText, words: str) -> _FooterEntry:
    line = text.draw_line(words, 0, 0, FOOTER_TYPE_SIZE, colour=FOOTER_COLOUR)
    return _FooterEntry([line], text.measure(words, FOOTER_TYPE_SIZE))


def _draw_ruler(text: PageText, in_inches: bool) -> _FooterEntry:
    """Return a ruler with its length written after it, by which to tell whether the printer scaled the page."""
    if in_inches:
        length, name = 2 * units.INCH, "2 in"
        divisions, divisions_per_unit = 16, 8
    else:
        length, name = 50.0, "5 cm"
        divisions, divisions_per_unit = 10, 2

    path = list(polyline(0, length))
    for division in range(divisions + 1):
        x = length * division / divisions
        tick_height = 1 if division % divisions_per_unit else 2
        path += polyline(x, x - 1j * tick_height)
    words = _draw_words(text, name)
    words_left = length + 1.2
    items: list[Item] = [Shape(tuple(path), stroke=FOOTER_COLOUR), place_at(words_left, 0, words.items)]
    return _FooterEntry(items, words_left + words.width)
