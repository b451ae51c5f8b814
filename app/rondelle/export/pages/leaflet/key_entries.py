"""One symbol in the leaflet's key: its pictures side by side, and below them its words or its name."""

from typing import NamedTuple

from rondelle.base.geometry import rounded_rectangle
from rondelle.deck.model import Deck
from rondelle.export.drawing import GREY, HAIRLINE, Item, Shape
from rondelle.export.pages import form_rows, key, key_lettering
from rondelle.export.pages.key_lettering import Line
from rondelle.export.text import PageText
from rondelle.symbols.model import Form, PictureForm, Symbol, Word, WordForm

# In ems:
LINE_WIDTHS = (6.0, 9.0, 14.0)  # a name or a phrase is broken at the first of these that gives two lines
PITCH = 1.1
ASCENT = 0.85
DESCENT = PITCH - ASCENT

MOST_NAME_LINES = 3
FRAME_CORNER = 0.4  # in radii of a picture


class Label(NamedTuple):
    """One line below a symbol's pictures, with its measurements in ems."""

    words: str | Line  # in the page font, or else set as on the cards
    width: float
    ascent: float = ASCENT
    descent: float = DESCENT


class Entry(NamedTuple):
    """What the key shows of one symbol."""

    symbol: Symbol
    pictures: list[Form]
    words: list[Label]  # that are on the cards
    name: list[Label]

    @property
    def labels(self) -> list[Label]:
        return self.words + self.name

    def width(self, radius: float, type_size: float) -> float:
        """Return its width, with pictures of this radius."""
        widest_label = max((label.width for label in self.labels), default=0)
        return max(2 * form_rows.HALF_PITCH * radius * len(self.pictures), widest_label * type_size)

    def height(self, radius: float, type_size: float) -> float:
        """Return its height, with pictures of this radius."""
        of_labels = type_size * sum(label.ascent + label.descent for label in self.labels)
        return of_labels + (2 * radius if self.pictures else 0)


def list_entries(deck: Deck) -> list[Entry]:
    """Return an entry for each playing symbol."""
    entries = []
    for symbol, forms in zip(deck.playing, key.forms_on_cards(deck)):
        pictures: list[Form] = [form for form in forms if isinstance(form, PictureForm)]
        words = _set_words(deck, symbol, [form.recipe for form in forms if isinstance(form, WordForm)])
        name = _set_plainly(deck, key.name_below(symbol, forms), MOST_NAME_LINES)
        entries.append(Entry(symbol, pictures, words, name))
    return entries


def draw(deck: Deck, entry: Entry, x: float, top: float, radius: float, type_size: float) -> list[Item]:
    """Return the entry, centred on `x`. A frame holds several pictures together."""
    text = PageText(deck)
    items = form_rows.draw_forms(deck, entry.symbol, entry.pictures, x, top + radius, radius, for_key=True)
    if len(entry.pictures) > 1:
        width = entry.width(radius, 0)
        frame = rounded_rectangle(x - width / 2, top, width, 2 * radius, FRAME_CORNER * radius)
        items.insert(0, Shape(frame, stroke=GREY, width=HAIRLINE))

    y = top + 2 * radius if entry.pictures else top
    for label in entry.labels:
        y += label.ascent * type_size
        if isinstance(label.words, str):
            items.append(text.draw_line(label.words, x, y, type_size, align="centre"))
        else:
            items += key_lettering.draw_line(text, label.words, x - label.width * type_size / 2, y, type_size)
        y += label.descent * type_size
    return items


def _set_words(deck: Deck, symbol: Symbol, words: list[Word]) -> list[Label]:
    """Return a symbol's words: on one line if they are a short sum or letters, and otherwise one below the other."""
    if not words:
        return []
    together = key_lettering.measure_line(deck, symbol, words)
    are_letters = all(len(word.text) <= key_lettering.MOST_LETTERS for word in words)
    if (together.is_equation or are_letters) and together.width <= LINE_WIDTHS[1]:
        return [_label_of(together)]

    labels = []
    for word in words:
        line = key_lettering.measure_line(deck, symbol, [word])
        if line.width <= LINE_WIDTHS[1] or (" " not in word.spelling and line.width <= LINE_WIDTHS[-1]):
            labels.append(_label_of(line))
        else:
            labels += _set_plainly(deck, word.spelling, most_lines=len(word.spelling))
    return labels


def _set_plainly(deck: Deck, words: str, most_lines: int) -> list[Label]:
    """Return a name or a phrase in a few short lines, in the deck's font if it has one."""
    text = PageText(deck)
    longest_word = max((segment.ems for segment in text.split(words)), default=0)
    for room in LINE_WIDTHS:
        lines = text.wrap(words, 1, room)
        if len(lines) <= 2 and longest_word <= LINE_WIDTHS[-1]:
            break
    else:
        lines = text.wrap_within(words, most_lines, 1, LINE_WIDTHS[-1])
    if deck.settings.font:  # a beginner must meet the same a and g as on the cards
        return [_label_of(key_lettering.measure_name(deck, line)) for line in lines]
    return [Label(line, text.measure(line, 1)) for line in lines]


def _label_of(line: Line) -> Label:
    """Return a label for the line, which is taller than usual if it holds a stacked fraction."""
    ascent = max(ASCENT, *(piece.ascent for piece in line.pieces))
    descent = max(DESCENT, *(piece.height - piece.ascent for piece in line.pieces))
    return Label(line, line.width, ascent, descent)
