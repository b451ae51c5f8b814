"""The dialog that browses the built-in sets, or searches the whole library."""

import threading
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QIcon, QKeyEvent, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QPushButton, QWidget

from rondelle.base.font_files import READERS_FONT
from rondelle.base.messages import Named
from rondelle.gui.symbols.set_choices import LetterChoices, TableChoices
from rondelle.gui.translation import tr, users_language
from rondelle.gui.widgets.builders import Dialog, button, centred_label, column, configure, label, plain_tooltip, row
from rondelle.gui.widgets.fields import ChoiceField
from rondelle.gui.widgets.fonts import load_built_in
from rondelle.gui.widgets.icons import icon
from rondelle.gui.widgets.small_screens import resize_within_screen
from rondelle.symbols.library import entries, figures, first_letters, matching, sets
from rondelle.symbols.library.entries import Entry, EntryWord

MAX_SHOWN = 300
FIGURE_PIXELS = 192
FIGURE_MARGIN_PIXELS = 12
WORD_PIXELS = 80  # the type size in an icon
WORD_GAP_PIXELS = 18
ON_WHITE_STYLE = "background: white; color: #23252b;"  # in the dark theme too, since the art has black lines
PICKED_STYLE = "background: #fdeee9; color: #23252b; border: 2px solid #c8452c; border-radius: 8px;"


@lru_cache(MAX_SHOWN)
def icon_of(key: str) -> QIcon:
    """Return an icon of the library picture, or the figure, with this key."""
    if not figures.PATTERN.fullmatch(key):
        return QIcon(str(entries.path_of(key)))
    renderer = QSvgRenderer(figures.drawn(key).svg)
    renderer.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
    image = QPixmap(FIGURE_PIXELS, FIGURE_PIXELS)
    image.fill(Qt.GlobalColor.transparent)
    margin = FIGURE_MARGIN_PIXELS
    with QPainter(image) as painter:
        renderer.render(painter, image.rect().adjusted(margin, margin, -margin, -margin))
    return QIcon(image)


def _icon_of_words(words: Sequence[EntryWord]) -> QIcon:
    """Return an icon that shows these words side by side, each in its own font or else in the early reader's."""
    load_built_in()
    fonts = [QFont(word.own_font or READERS_FONT, weight=QFont.Weight.DemiBold) for word in words]
    for font in fonts:
        font.setPixelSize(WORD_PIXELS)
    widths = [QFontMetrics(font).horizontalAdvance(word.text) + WORD_GAP_PIXELS for word, font in zip(words, fonts)]
    side = max(sum(widths) + WORD_GAP_PIXELS, 2 * WORD_PIXELS)
    image = QPixmap(side, side)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setPen(Qt.GlobalColor.black)
        x = (side - sum(widths) + WORD_GAP_PIXELS) // 2
        for word, font, width in zip(words, fonts, widths):
            painter.setFont(font)
            painter.drawText(x, side // 2 + WORD_PIXELS // 3, word.text)
            x += width
    return QIcon(image)


def _icon_and_text(entry: Entry) -> tuple[QIcon, str]:
    """Return how to show an entry: a picture over its name, a letter's forms, or an answer over its sums."""
    if not entry.words:
        return icon_of(entry.key), entry.name
    if entry.name.isdigit():
        *sums, answer = entry.words
        return _icon_of_words([answer]), ", ".join(word.text for word in sums)
    return _icon_of_words(entry.words), entry.name


def search_library(query: str, language: str | None) -> list[str]:
    """Return the keys of the pictures for a query in the user's language, the deck's `language`, or English."""
    return matching.search(query, [users_language(), language or "en", "en"])


class LibraryDialog(Dialog):
    """Collects picks over any number of searches. When it is opened for one word, the first click decides.

    The alphabet and the times tables come with everything picked. Those picks last only while their set is shown.
    """

    chosen = Signal(list)  # the picked entries

    def __init__(self, parent: QWidget, language: str | None, for_word: str = "", query: str = "") -> None:
        """Name the pictures in `language`, which is the deck's. Start with a search for `query`, if there is one."""
        title = tr("A picture for “{word}”", word=for_word) if for_word else tr("Library")
        super().__init__(parent, title)
        self._language = language
        self._is_for_one_word = bool(for_word)
        self._shown: list[Entry] = []
        self.picks: list[Entry] = []

        self.query = configure(
            QLineEdit(query),
            toolTip=tr("Search for a thing, or a theme such as Christmas"),
            placeholderText=tr("Search for a thing, or a theme such as Christmas"),
            accessibleName=tr("Search"),
            clearButtonEnabled=True,
        )
        self.query.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.query.selectAll()
        set_names = sets.pictured() if for_word else sets.every()
        self.theme = configure(
            ChoiceField({name: tr(sets.TITLES[name]) for name in set_names}),
            accessibleName=tr("Built-in set"),
            toolTip=tr("Browse a ready set."),
            sizeAdjustPolicy=ChoiceField.SizeAdjustPolicy.AdjustToContents,
        )
        self.first_letter = configure(
            ChoiceField(self._first_letter_options()),
            accessibleName=tr("First letter"),
            toolTip=tr("Show the pictures whose names begin with one letter."),
            sizeAdjustPolicy=ChoiceField.SizeAdjustPolicy.AdjustToContents,
        )
        self.letters = LetterChoices(language or "en")
        self.tables = TableChoices(language or "en")
        self.further = label("", "quiet", wrap=True)
        self.found = configure(
            QListWidget(),
            accessibleName=tr("Symbols found"),
            toolTip=tr("Click a picture, or press Space, to choose it."),
            iconSize=QSize(64, 64),
            uniformItemSizes=True,
            viewMode=QListWidget.ViewMode.IconMode,
            movement=QListWidget.Movement.Static,
            resizeMode=QListWidget.ResizeMode.Adjust,
            selectionMode=QListWidget.SelectionMode.MultiSelection,
            styleSheet=f"QListWidget, QLabel {{ {ON_WHITE_STYLE} }} QListWidget::item:selected {{ {PICKED_STYLE} }}",
            spacing=2,
        )
        self.nothing = centred_label(wrap=True)
        self.add = button("", self._add, "primary", tip=tr("Add these symbols to the deck."))
        self.own = configure(QPushButton(tr("Your own…")), autoDefault=False, toolTip=tr("From a file…"))
        self.own.setIcon(icon("folder"))
        self._lay_out()
        self.own.hide()  # it is for whoever opens the dialog to show and to connect

        self.query.textChanged.connect(self._show_search)
        self.theme.picked.connect(self.show_set)
        self.first_letter.picked.connect(self._show_letter)
        self.letters.changed.connect(self._refresh)
        self.tables.changed.connect(self._refresh)
        self.found.itemSelectionChanged.connect(self._follow_selection)
        self._refresh()
        # The first search reads the vocabularies, which would stall the typing.
        threading.Thread(target=search_library, args=("a", language), daemon=True).start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let Enter, or Down, go from the search to what it found. There, Enter finishes."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if self.query.hasFocus() and (is_enter or event.key() == Qt.Key.Key_Down):
            self.found.setFocus()
        elif self.found.hasFocus() and is_enter and self.picks:
            self._add()
        elif self.found.hasFocus() and is_enter and self.found.currentItem():
            self.found.currentItem().setSelected(True)
        else:
            super().keyPressEvent(event)

    def show_set(self, name: str) -> None:
        """Show a built-in set, in place of any search or first letter."""
        self.theme.show_value(name)
        self.first_letter.show_value("")
        self._clear_search()

    def picked_set(self) -> str:
        """Return the name of the set that is shown, if all the picks are from it, or else nothing."""
        is_set_shown = not (self.query.text().strip() or self.first_letter.value())
        return self.theme.value() if is_set_shown and set(self.picks) <= set(self._shown) else ""

    def _first_letter_options(self) -> dict[str, str]:
        options = {"": tr("First letter")}
        for letter, pictures in first_letters.pictures_by_letter(self._language or "en").items():
            options[letter] = f"{letter} – {pictures[0].name}"
        return options

    def _lay_out(self) -> None:
        self.found.setLayout(column(self.nothing, margin=30))
        credit = label(tr(entries.CREDIT), "quiet", wrap=True)
        select_all = button(tr("Select all"), self.found.selectAll, tip=tr("Choose all that are shown."))
        bottom = row(
            credit,
            select_all,
            self.own,
            button(tr("Cancel"), self.reject, tip=tr("Close, and leave the deck as it is.")),
            self.add,
            grow=credit,
        )
        top = row(self.query, self.first_letter, self.theme)
        parts = (top, self.letters, self.tables, self.found, self.further, bottom)
        self.setLayout(column(*parts, margin=14, grow=self.found))
        if self._is_for_one_word:
            select_all.hide()
            self.add.hide()
        resize_within_screen(self, 800, 560)

    def _show_search(self, query: str) -> None:
        if query:
            self.first_letter.show_value("")
        self._refresh()

    def _show_letter(self, letter: str) -> None:
        self.first_letter.show_value(letter)
        self._clear_search()

    def _clear_search(self) -> None:
        if self.query.text():
            self.query.clear()  # which refreshes
        else:
            self._refresh()

    def _find(self, query: str) -> list[Entry]:
        """Return the pictures that match the query, or else those for the first letter, or else those of the set."""
        if query:
            keys = search_library(query, self._language)
            return [sets.entry(key, self._language) for key in keys[:MAX_SHOWN]]
        if self.first_letter.value():
            return first_letters.pictures_by_letter(self._language or "en")[self.first_letter.value()]
        return list(sets.named(self.theme.value(), self._language))

    def _choices_in_use(self, query: str) -> LetterChoices | TableChoices | None:
        """Return the row of choices of the set that is shown, if it has one."""
        if query or self.first_letter.value():
            return None
        if self.theme.value() == sets.ALPHABET:
            return self.letters
        return self.tables if self.theme.value() == sets.TIMES_TABLES else None

    def _refresh(self) -> None:
        query = self.query.text().strip()
        choices = self._choices_in_use(query)
        self.letters.setVisible(choices is self.letters and len(self.letters.boxes) > 1)
        self.tables.setVisible(choices is self.tables)
        self.first_letter.setVisible(self.first_letter.count() > 1 and choices is not self.tables)
        found = list(choices.entries()) if choices else self._find(query)
        self.picks = [entry for entry in self.picks if not entry.words] + [entry for entry in found if entry.words]
        self._shown = []  # so that the selection's changes while the list is refilled drop no picks
        self.found.clear()
        for entry in found:
            picture, text = _icon_and_text(entry)
            item = QListWidgetItem(picture, text, self.found)
            item.setSizeHint(QSize(118, 94))
            item.setToolTip(plain_tooltip(text))
            item.setSelected(entry in self.picks)
        self._shown = found
        not_found = tr("The library has nothing for “{query}”. Try a simpler word.", query=query)
        self.nothing.setText(choices.prompt if choices else not_found)
        further = Named(entry.words[0].text for entry in found if entry.is_further)
        self.further.setText(tr("These are added to fill the cards: {names}.", names=further))
        self.further.setVisible(bool(further.entries))
        self.nothing.setVisible(not found)
        self._follow_selection()

    def _follow_selection(self) -> None:
        for index, entry in enumerate(self._shown):
            is_selected = self.found.item(index).isSelected()
            if is_selected and entry not in self.picks:
                self.picks.append(entry)
            elif not is_selected and entry in self.picks:
                self.picks.remove(entry)
        self.add.setText(tr("Add {number}", number=len(self.picks)))
        self.add.setEnabled(bool(self.picks))
        if self._is_for_one_word and self.picks:
            self._add()

    def _add(self) -> None:
        self.chosen.emit(list(self.picks))
        self.accept()
