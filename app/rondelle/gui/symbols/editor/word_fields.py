"""The text fields of the symbol editor, and the recipes that they spell.

A figure such as {clock 3:30} is a picture in the deck, but here it is edited as its text, like a word.
"""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit

from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError
from rondelle.base.scripts import has_han
from rondelle.base.text import tidy
from rondelle.gui.translation import tr
from rondelle.symbols.library import figures
from rondelle.symbols.model import Original, Picture, Recipe, Symbol, Treatment, Word
from rondelle.symbols.sources.lists import cells
from rondelle.symbols.sources.lists.table import MOST_FORMS, MOST_LETTERS


def real_pictures(symbol: Symbol) -> list[Picture]:
    """Return the symbol's pictures, without its figures."""
    return [picture for picture in symbol.pictures if not _is_figure(picture.key)]


class WordFields(QObject):
    """A symbol's name, its other words and its reading. If it has no picture, the name is also its first form."""

    changed = Signal()  # the first form may look different now

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.name = QLineEdit(maxLength=MOST_LETTERS)
        self.caption = QCheckBox(tr("Show the name under it"))
        self.other_forms = [
            QLineEdit(maxLength=MOST_LETTERS, placeholderText=tr("a word, on other cards"))
            for _ in range(MOST_FORMS - 1)
        ]
        self.reading = QLineEdit(maxLength=MOST_LETTERS, placeholderText=tr("pinyin or furigana, printed above"))

        self.rows = QFormLayout()
        self.rows.addRow(tr("&Name"), self.name)
        self.rows.addRow("", self.caption)
        for field in self.other_forms:
            self.rows.addRow(tr("Also shown as"), field)
        self.rows.addRow(tr("Reading above it"), self.reading)

        self.name.textEdited.connect(self.changed)
        self.caption.clicked.connect(self.changed)
        self.reading.textEdited.connect(self.changed)

    def show_symbol(self, symbol: Symbol) -> None:
        """Fill the fields from a symbol, and show only those that apply to it."""
        self._symbol = symbol
        pictures = real_pictures(symbol)
        self._has_picture = bool(pictures)
        texts = [word.text for word in symbol.words]
        texts += [picture.key for picture in symbol.pictures if _is_figure(picture.key)]

        if texts and not pictures:
            self.name.setText(texts.pop(0))
        else:
            self.name.setText(self._original_name())
        self.name.setPlaceholderText(symbol.name)
        self.caption.setChecked(bool(pictures and pictures[0].caption))
        self.rows.setRowVisible(self.caption, self._has_picture)

        spare_fields = 1 if len(symbol.recipes) < MOST_FORMS else 0
        for index, field in enumerate(self.other_forms):
            field.setText(texts[index] if index < len(texts) else "")
            self.rows.setRowVisible(field, index < len(texts) + spare_fields)

        reading = next((word.reading for word in symbol.words if word.reading), "")
        self.reading.setText(reading)
        self.rows.setRowVisible(self.reading, bool(reading) or any(has_han(word.text) for word in symbol.words))

    def symbol_name(self) -> str:
        """Return the typed name, or the symbol's own if the field is empty."""
        return tidy(self.name.text()) or self._symbol.name

    def is_renamed(self) -> bool:
        """Return whether the user has typed a new name."""
        return self.name.isModified() and tidy(self.name.text()) not in ("", self._original_name())

    def caption_word(self) -> Word | None:
        """Return the word to print under the picture, if one is wanted. A camera's file name is never printed."""
        has_name = self._symbol.is_named or bool(tidy(self.name.text()))
        if self.caption.isChecked() and has_name:
            return self._word_for(self.symbol_name())
        return None

    def name_recipe(self) -> Recipe:
        """Return the first recipe of a symbol that has no picture."""
        return self._recipe_for(self.symbol_name())

    def other_recipes(self) -> list[Recipe]:
        """Return the recipes of the further forms that are filled in."""
        return [self._recipe_for(text) for text in self._other_texts() if text]

    def _original_name(self) -> str:
        return self._symbol.name if self._symbol.is_named else ""

    def _other_texts(self) -> list[str]:
        return [tidy(field.text()) for field in self.other_forms]

    def _recipe_for(self, text: str) -> Recipe:
        """Return a figure if the text is a whole and valid one, and otherwise a word."""
        if not _is_figure(text):
            return self._word_for(text)
        try:
            figure = figures.drawn(text)
        except RondelleError:
            return self._word_for(text)
        for picture in self._symbol.pictures:
            if picture.key == figure.key:
                return picture
        return Picture(Original(Blob(figure.svg), "SVG"), Treatment("none"), key=figure.key, credit=figure.credit)

    def _word_for(self, text: str) -> Word:
        # A field has only one line. Reusing a word that was left alone keeps its line breaks.
        unchanged = [word for word in self._symbol.words if word.spelling == text]
        word = unchanged[0] if unchanged else cells.word_of(text)
        if self.reading.isModified() and text == self._text_with_reading():
            return replace(word, reading=self.reading.text())
        return word

    def _text_with_reading(self) -> str:
        """Return the word that the reading belongs to: the first in Chinese characters, or else the first."""
        texts = self._other_texts()
        if not self._has_picture:
            texts.insert(0, self.symbol_name())
        return next(filter(has_han, texts), texts[0])


def _is_figure(text: str) -> bool:
    return bool(figures.PATTERN.fullmatch(text))
