"""The button that gets a picture from the library or from a file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.gui.session import Session
from rondelle.gui.symbols.library_dialog import LibraryDialog, search_library
from rondelle.gui.tasks import Task
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import column, menu_button
from rondelle.gui.widgets.icons import icon
from rondelle.symbols import importer
from rondelle.symbols.model import Picture, Symbol
from rondelle.symbols.sources.collect import Source


class PictureChooser(QWidget):
    """Asks for one picture, and reads it in the background."""

    busy = Signal(str)  # what work has begun, or "" once it has ended
    chosen = Signal(object)  # a `Symbol` whose first recipe is the picture
    failed = Signal(object)  # an exception

    def __init__(self, session: Session, ask_for_picture: Callable[[], Path | None], name: Callable[[], str]) -> None:
        """`name` returns what to search the library for."""
        super().__init__()
        self._session = session
        self._ask_for_picture = ask_for_picture
        self._name = name
        self._task: Task | None = None
        menu = QMenu(self)
        self.from_library = menu.addAction(icon("library"), tr("From the library…"), self._search)
        self.from_file = menu.addAction(icon("folder"), tr("From a file…"), self._choose_file)
        self.button = menu_button("", menu, "photo")
        self.setLayout(column(self.button))

    def show_purpose(self, is_adding: bool) -> None:
        """Say whether the picture is to join a word, or to replace another."""
        if is_adding:
            self.button.setText(tr("Add a picture…"))
            self.button.setToolTip(tr("Some cards then show the picture, and some the word."))
        else:
            self.button.setText(tr("Choose another picture…"))
            self.button.setToolTip(tr("The symbol keeps its place on the cards."))

    def stop(self) -> None:
        """Drop any work."""
        if self._task:
            self._task.cancel()

    def _search(self) -> None:
        """Open the library on the symbol's name. The first search is slow."""
        name = self._name()
        language = self._session.deck.settings.language

        def open_library(keys: list[str]) -> None:
            dialog = LibraryDialog(self.window(), language, for_word=name, query=name)
            dialog.chosen.connect(lambda picks: self._read(picks[0]))
            dialog.open()

        self._start(tr("Searching the library…"), lambda task: search_library(name, language), open_library)

    def _choose_file(self) -> None:
        path = self._ask_for_picture()
        if path:
            self._read(path)

    def _read(self, source: Source) -> None:
        self._start(tr("Opening the picture…"), lambda task: read_picture(source, task), self.chosen.emit)

    def _start(self, notice: str, work: Callable[[Task], Any], then: Callable[[Any], object]) -> None:
        def finish(result: Any) -> None:
            self.busy.emit("")
            then(result)

        self.busy.emit(notice)
        self._task = self._session.tasks.start(work, finish, self.failed.emit)


def read_picture(source: Source, task: Task) -> Symbol:
    """Return the first symbol of the source that is a picture, or raise."""
    found = importer.read([source], progress=task.progress)
    for symbol in found.symbols:
        if isinstance(symbol.recipes[0], Picture):
            return symbol
    if found.skipped:
        raise RondelleError(found.skipped[0].message)
    raise RondelleError("That file is not a picture.", Message("Choose another."))
