"""The text fields of the symbol editor, and the recipes that they spell.

A figure such as {clock 3:30} is a picture in the deck, but here it is edited as its text, like a word.
"""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit

from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError
from rondelle.base.font_files import JOINED_FONT
from rondelle.base.messages import Message
from rondelle.base.scripts import has_han
from rondelle.base.text import tidy
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import configure, label
from rondelle.gui.widgets.fonts import FontChoice
from rondelle.gui.widgets.swatches import NO_COLOUR, STRONG_COLOURS, Swatches
from rondelle.symbols.library import figures, matching
from rondelle.symbols.model import Original, Picture, Recipe, Symbol, Word
from rondelle.symbols.sources.lists import cells
from rondelle.symbols.sources.lists.table import MOST_LETTERS
from rondelle.symbols.treatment import Treatment

WORD_COLOURS = {NO_COLOUR: Message("Like the other words"), **STRONG_COLOURS}


def text_of(recipe: Recipe) -> str:
    """Return the text by which a word or a figure is edited, or "" for any other picture."""
    if isinstance(recipe, Word):
        return recipe.spelling
    if figures.PATTERN.fullmatch(recipe.key):
        return recipe.key
    return ""


class WordFields(QObject):
    """The first field holds the open word, or for an open picture the symbol's name. The next holds another word."""

    changed = Signal()

    def __init__(self, parent: QObject, rows: QFormLayout, folded_rows: QFormLayout) -> None:
        """Add the usual fields to `rows`, and the rare one to `folded_rows`."""
        super().__init__(parent)
        self._rows = rows
        self._folded_rows = folded_rows
        partner_tip = tr("Some cards show this word instead. It counts as the same symbol.")
        self.name = _text_field(tr("Name"), "", "")
        self.caption = configure(
            QCheckBox(tr("Show the name under it")), toolTip=tr("Print the name under the picture.")
        )
        self.partner = _text_field(tr("Partner"), tr("a word, on other cards"), partner_tip)
        self.another_word = _text_field(tr("Also shown as"), tr("a word, on other cards"), partner_tip)
        self.reading = _text_field(tr("Reading above it"), "", tr("pinyin or furigana, printed above"))
        self.colour = Swatches(tr("Colour"), WORD_COLOURS)
        self.font = FontChoice(tr("Like the other words"))
        configure(self.font, accessibleName=tr("Font"), toolTip=tr("The font of this form alone."))
        self.joined = configure(
            QCheckBox(tr("Also show it joined up")),
            toolTip=tr("Some cards show it in a joined-up script. It counts as the same symbol."),
        )

        self._name_label = configure(label(), buddy=self.name)
        self._partner_label = configure(label(), buddy=self.partner)
        rows.addRow(self._name_label, self.name)
        rows.addRow("", self.caption)
        rows.addRow(self._partner_label, self.partner)
        rows.addRow(tr("Reading above it"), self.reading)
        rows.addRow(tr("Font"), self.font)
        rows.addRow("", self.joined)
        rows.addRow(tr("Colour"), self.colour)
        folded_rows.addRow(tr("Also shown as"), self.another_word)

        self.name.textEdited.connect(self._let_partner_follow_name)
        for field in (self.name, self.partner, self.another_word, self.reading):
            field.textEdited.connect(self._announce)
        self.caption.clicked.connect(self.changed)
        self.font.picked.connect(self._announce)
        self.joined.clicked.connect(self.changed)
        self.colour.picked.connect(self.changed)

    def show_symbol(self, symbol: Symbol, index: int, invites_a_word: bool) -> None:
        """Fill the fields for the recipe at this index. Unless it `invites_a_word`, an empty partner is folded away."""
        self._symbol = symbol
        self._index = index
        recipe = symbol.recipes[index]
        self._open_text = text_of(recipe)
        others = [place for place, other in enumerate(symbol.recipes) if place != index and text_of(other)]
        self._partner_index = others[0] if others else None
        self._partner_text = text_of(symbol.recipes[others[0]]) if others else ""

        self.name.setText(self._open_text or self._own_name())
        self.name.setPlaceholderText(self._open_text or symbol.name)
        self.caption.setChecked(isinstance(recipe, Picture) and bool(recipe.caption))
        self.partner.setText(self._partner_text)
        self.another_word.setText("")
        self.colour.show_value(symbol.colour)
        self._show_font()
        self._show_reading()
        self._label_fields()

        has_empty_partner = invites_a_word and not others
        self._rows.setRowVisible(self.caption, not self._open_text)
        self._rows.setRowVisible(self.partner, bool(others) or has_empty_partner)
        self._rows.setRowVisible(self.colour, isinstance(recipe, Word))
        self._folded_rows.setRowVisible(self.another_word, not has_empty_partner)

    def new_name(self) -> str:
        """Return the name that the user has typed, or "" if the symbol keeps its own."""
        typed = tidy(self.name.text())
        if not self._open_text:
            return typed if typed != self._own_name() else ""
        is_first_of_words_only = self._index == 0 and all(map(text_of, self._symbol.recipes))
        gives_the_name = is_first_of_words_only or self._open_text == self._symbol.printed_name
        return typed if gives_the_name and typed != self._open_text else ""

    def open_recipe(self) -> Recipe:
        """Return the open recipe with what the fields say: its text, or a picture's caption."""
        recipe = self._symbol.recipes[self._index]
        if isinstance(recipe, Picture) and not self._open_text:
            return replace(recipe, caption=self._caption_for(recipe))
        spelt = self._spell(self.name, recipe) or recipe
        if isinstance(spelt, Word) and isinstance(recipe, Word):
            return replace(spelt, own_font=self.font.value())
        return spelt

    def recipes_around(self, open_recipe: Recipe) -> tuple[Recipe, ...]:
        """Return all the symbol's recipes, with this one in the open one's place and the other words as typed."""
        recipes: list[Recipe | None] = list(self._symbol.recipes)
        recipes[self._index] = open_recipe
        if self._partner_index is None:
            recipes.append(self._spell(self.partner, None))
        else:
            recipes[self._partner_index] = self._spell(self.partner, recipes[self._partner_index])
        recipes.append(self._spell(self.another_word, None))
        if isinstance(open_recipe, Word) and self.joined.isChecked():
            recipes.append(replace(open_recipe, own_font=JOINED_FONT))
        return tuple(dict.fromkeys(recipe for recipe in recipes if recipe))

    def _own_name(self) -> str:
        return self._symbol.printed_name if self._symbol.is_named else ""

    def _label_fields(self) -> None:
        if self._open_text:
            self._name_label.setText(tr("Word"))
            self.name.setAccessibleName(tr("Word"))
            self._partner_label.setText(tr("Partner"))
            self.name.setToolTip(tr("The text that is printed."))
        else:
            self._name_label.setText(tr("&Name"))
            self.name.setAccessibleName(tr("Name"))
            self._partner_label.setText(tr("Word"))
            self.name.setToolTip(tr("What this symbol is called."))
        self.partner.setAccessibleName(self._partner_label.text())

    def _show_font(self) -> None:
        """Show the open word's font, and offer a joined-up form of it unless the symbol has that."""
        recipe = self._symbol.recipes[self._index]
        own_font = recipe.own_font if isinstance(recipe, Word) else ""
        self.font.show_value(own_font)
        self.joined.setChecked(False)
        is_word = isinstance(recipe, Word)
        has_own_font = any(word.own_font and word.spelling == self._open_text for word in self._symbol.words)
        is_latin = matching.script_of(self._open_text) == "LATIN"  # the font has no other letters
        self._rows.setRowVisible(self.font, is_word)
        self._rows.setRowVisible(self.joined, is_word and is_latin and not has_own_font)

    def _show_reading(self) -> None:
        """Give the reading to the word that has one, or else to the first in Chinese characters."""
        indices = {self.name: self._index, self.partner: self._partner_index}
        self._read_field: QLineEdit | None = None
        self.reading.setText("")
        for field, index in indices.items():
            word = None if index is None else self._symbol.recipes[index]
            if isinstance(word, Word) and word.reading and not self._read_field:
                self._read_field = field
                self.reading.setText(word.reading)
        self._offer_reading()

    def _offer_reading(self) -> None:
        fields = [self.name, self.partner] if self._open_text else [self.partner]
        if not self._read_field:
            self._read_field = next((field for field in fields if has_han(field.text())), None)
        self._rows.setRowVisible(self.reading, self._read_field is not None)

    def _let_partner_follow_name(self) -> None:
        """Keep a picture's word in step with the name, if it spelled that, as any renaming does."""
        if not self._open_text and self._partner_text == self._symbol.printed_name and not self.partner.isModified():
            self.partner.setText(self.new_name() or self._partner_text)

    def _announce(self) -> None:
        self._offer_reading()
        self.changed.emit()

    def _caption_for(self, picture: Picture) -> Word | None:
        """Return the word to print under the picture, if one is wanted. A camera's file name is never printed."""
        if not self.caption.isChecked():
            return None
        if picture.caption and not self.new_name():
            return picture.caption
        name = self.new_name() or self._own_name()
        return cells.word_of(name) if name else None

    def _spell(self, field: QLineEdit, old: Recipe | None) -> Recipe | None:
        """Return the word or figure that a field spells in place of the `old` one, or None if it is empty."""
        text = tidy(field.text())
        if not text:
            return None
        # A field has only one line. Reusing a word that was left alone keeps its line breaks.
        recipe = old if old and text_of(old) == text else _recipe_for(text)
        if isinstance(recipe, Word) and isinstance(old, Word):
            recipe = replace(recipe, own_font=old.own_font)
        has_reading = self.reading.isModified() or self.reading.text()
        if isinstance(recipe, Word) and field is self._read_field and has_reading:
            return replace(recipe, reading=self.reading.text())
        return recipe


def _text_field(name: str, placeholder: str, tip: str) -> QLineEdit:
    return configure(QLineEdit(), maxLength=MOST_LETTERS, accessibleName=name, placeholderText=placeholder, toolTip=tip)


def _recipe_for(text: str) -> Recipe:
    """Return a figure if the text is a whole and valid one, and otherwise a word."""
    if not figures.PATTERN.fullmatch(text):
        return cells.word_of(text)
    try:
        figure = figures.drawn(text)
    except RondelleError:
        return cells.word_of(text)
    return Picture(Original(Blob(figure.svg), "SVG"), Treatment("none"), key=figure.key, credit=figure.credit)
