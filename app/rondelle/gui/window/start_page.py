"""What the window shows before there is a deck: the three kinds of deck that can be made, and the recent ones."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QSizePolicy

from rondelle.gui.symbols.library_dialog import icon_of
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import (
    STRETCH,
    TableBackdrop,
    button,
    centred_label,
    column,
    container,
    empty_layout,
    escape_ampersands,
    label,
    menu_button,
    row,
)
from rondelle.gui.widgets.flow import Flow
from rondelle.gui.widgets.small_screens import scroll_area
from rondelle.gui.window.example_cards import Example, ExampleCards, examples
from rondelle.symbols.library import sets

# In pixels.
EXAMPLES_FROM_HEIGHT = 500  # a lower window has no room for the examples
WIDEST_CONTENT = 1020
WIDEST_RECENT_NAME = 160


class _Offer(QFrame):
    """One kind of deck: what it looks like, what it is, and two ways to begin."""

    def __init__(self, example: Example, title: str, about: str, *buttons: QPushButton) -> None:
        super().__init__()
        self.setProperty("role", "box")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)  # so that all are equally wide
        self.example = ExampleCards(example)
        texts = (centred_label(title, "heading", wrap=True), centred_label(about, "quiet", wrap=True))
        self.setLayout(column(self.example, *texts, STRETCH, *buttons, margin=12))


class WaitingPage(TableBackdrop):
    """Stands in for a new word deck until the user has said what its cards should show."""

    def __init__(self) -> None:
        super().__init__()
        heading = centred_label(tr("One question, and then your cards"), "title", wrap=True)
        question = centred_label(tr("What should the cards show?"), wrap=True)
        self.setLayout(column(STRETCH, heading, question, STRETCH, margin=12))


class StartPage(TableBackdrop):
    """Only signals what the user chose; the main window acts on it."""

    command_asked = Signal(str)  # the id of a menu entry
    source_chosen = Signal(list)  # a recent deck or a built-in set, as a list of one source
    choices_asked = Signal(str)  # the name of a set in which the user must first tick something

    def __init__(self) -> None:
        super().__init__()
        self._create_buttons()
        pictures = examples()
        about_photos = tr("Family, pets, toys and drawings, cut out as stickers.")
        about_words = tr("Vocabulary, letters or sums, with or without pictures.")
        about_sets = tr("Animals, food, Christmas and more, ready to print.")
        self._offers = (
            _Offer(pictures["photos"], tr("A photo deck"), about_photos, self.choose, self.photos),
            _Offer(pictures["words"], tr("A word deck"), about_words, self.words, self.word_list),
            _Offer(pictures["set"], tr("A ready set"), about_sets, self.starter, self.sets),
        )
        self._recent = Flow()
        self._recent_label = label(tr("Recent:"), "quiet")
        recent = container(self._recent)
        about_game = tr("Any two cards share exactly one symbol. Whoever finds it first wins the card.")
        self._title = centred_label(tr("Make your own card game"), "title", wrap=True)
        content = container(
            column(
                STRETCH,
                self._title,
                centred_label(about_game, wrap=True),
                row(*self._offers, spacing=12),
                row(self.open, self._recent_label, recent, grow=recent),
                STRETCH,
                margin=12,
                spacing=14,
            )
        )
        content.setMaximumWidth(WIDEST_CONTENT)
        centred = row(STRETCH, content, STRETCH, spacing=0)
        centred.setStretchFactor(content, 1000)
        self.setLayout(column(scroll_area(centred)))

    def show_recent(self, paths: Sequence[Path]) -> None:
        """Show a button for each recent deck."""
        empty_layout(self._recent)
        self._recent_label.setVisible(bool(paths))
        for path in paths:
            name = self.fontMetrics().elidedText(path.stem, Qt.TextElideMode.ElideRight, WIDEST_RECENT_NAME)
            opening = partial(self.source_chosen.emit, [path])
            self._recent.addWidget(button(escape_ampersands(name), opening, icon="cards", tip=str(path)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        has_room = self.height() >= EXAMPLES_FROM_HEIGHT
        self._title.setVisible(has_room)
        for offer in self._offers:
            offer.example.setVisible(has_room)

    def _create_buttons(self) -> None:
        drop_tip = tr("You can also drop files on the window, or paste them.")
        self.choose = self._command_button(tr("Choose a folder…"), "folder", "primary", "folder", drop_tip)
        self.photos = self._command_button(tr("Choose photos…"), "files", "", "photo", drop_tip)
        self.words = self._command_button(tr("Type words…"), "words", "primary", "words", tr("Words, one on each line"))
        list_tip = tr("From Word, Excel or a text file.")
        self.word_list = self._command_button(tr("Open a list…"), "files", "", "list", list_tip)
        self.open = self._command_button(tr("Open a deck…"), "open", "", "folder", tr("Go on with a saved deck."))
        self.starter = button(tr("Try one now"), partial(self._choose_set, "starter"), "primary", "play")
        self.starter.setToolTip(tr("A full deck of everyday things."))
        self.sets = menu_button(tr("Choose a set"), self._make_menu(), "library", tr("The built-in sets of pictures."))

    def _make_menu(self) -> QMenu:
        """Return the menu of sets, with those for school first."""
        for_school = (*sets.FOR_SCHOOL, *sets.OF_FIGURES)
        others = tuple(name for name in sets.ICONS if name not in for_school)
        menu = QMenu(self)
        for heading, names in ((tr("For school"), for_school), (tr("For play"), others)):
            menu.addSection(heading)
            for name in names:
                menu.addAction(icon_of(sets.ICONS[name]), tr(sets.TITLES[name]), partial(self._choose_set, name))
        return menu

    def _command_button(self, text: str, id: str, role: str, icon: str, tip: str) -> QPushButton:
        return button(text, partial(self.command_asked.emit, id), role, icon, tip)

    def _choose_set(self, name: str) -> None:
        if name in sets.WITH_CHOICES:
            self.choices_asked.emit(name)
        else:
            self.source_chosen.emit([f"set:{name}"])
