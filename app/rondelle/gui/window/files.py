"""Bring the user's material into the deck: from file dialogs, a drop, the clipboard, the library or typed words."""

import os
import time
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QObject, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from rondelle.base.messages import Message
from rondelle.base.progress import Progress
from rondelle.deck import edits
from rondelle.deck.back import picture
from rondelle.deck.file import is_deck_file
from rondelle.deck.model import Deck
from rondelle.gui.session import Session
from rondelle.gui.symbols.library_dialog import LibraryDialog
from rondelle.gui.symbols.list_dialog import ListDialog, ListPreview, read_preview
from rondelle.gui.symbols.words_dialog import WordsDialog
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import message_box, question_box
from rondelle.gui.window.document import Document
from rondelle.gui.window.file_dialogs import FileDialogs
from rondelle.symbols.library import sets
from rondelle.symbols.library.entries import Entry
from rondelle.symbols.photos import service
from rondelle.symbols.sources import collect, picture_search
from rondelle.symbols.sources.collect import Pasted, Source
from rondelle.symbols.sources.lists.table import TypedList

Button = QMessageBox.StandardButton


class Files(QObject):
    """Decides what each source is, asks what must be asked about it, and hands it to the session."""

    models_adopted = Signal()
    words_added = Signal(object)  # the deck as it was before a list was added

    def __init__(self, window: QWidget, session: Session, document: Document, dialogs: FileDialogs) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._document = document
        self._dialogs = dialogs

    def welcome(self, sources: Sequence[str]) -> None:
        """Offer any work that a crash left. If none is taken, take the sources from the command line."""
        is_recovering = self._document.offer_recovery()
        if sources and not is_recovering:
            self.take(sources, show_lists=False)  # a script may have started the window

    def take(self, sources: Sequence[Source], show_lists: bool = True) -> None:
        """Open the first deck among the sources, or else add them all. Word lists are first shown as tables."""
        decks = [source for source in sources if is_deck_file(source)]
        if decks:
            self._document.open(Path(str(decks[0])))
            return
        if not self._session.deck.symbols:
            self._document.source_name = _name_of(sources)
        word_lists = []
        others = []
        for source in sources:
            word_list = collect.as_list(source) if show_lists else None
            if word_list:
                word_lists.append(word_list)
            else:
                others.append(source)
        if others:
            self._session.add(others, self._ask_about_subfolders(others))
        self._add_lists(word_lists)

    def take_dropped(self, data: QMimeData) -> None:
        """Take what was dropped or pasted: files, a picture, the text of an SVG, or words."""
        paths = [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
        if paths:
            self.take(paths)
        elif data.hasImage():
            self.take([Pasted(_name_for_pasted(), _as_png(QImage(data.imageData())))])
        elif data.text().lstrip().startswith(("<svg", "<?xml")):
            self.take([Pasted(_name_for_pasted(), data.text().encode())])
        elif data.hasUrls():
            message_box(self._window, tr("That is a link. Save the picture first, or copy the picture itself.")).open()
        elif data.text().strip():
            self.take([TypedList(data.text())])

    def paste(self) -> None:
        """Take what is on the clipboard."""
        self.take_dropped(QApplication.clipboard().mimeData())

    def add_folder(self) -> None:
        """Ask for a folder, and add its pictures."""
        folder = self._dialogs.folder(tr("Choose a folder of pictures"))
        if folder:
            self.take([folder])

    def add_files(self) -> None:
        """Ask for pictures, zips or word lists, and add them."""
        self.take(self._dialogs.sources())

    def add_from_library(self, set_name: str = "") -> None:
        """Open the library, at a set if one is named, and add what is picked there."""
        dialog = LibraryDialog(self._window, self._session.deck.settings.language)
        if set_name:
            dialog.show_set(set_name)
        dialog.chosen.connect(lambda picks: self._add_picks(picks, dialog.picked_set()))
        dialog.open()

    def add_words(self) -> None:
        """Let the user type words, and add them."""
        if not self._session.deck.symbols:
            self._document.source_name = ""
        dialog = WordsDialog(self._window)
        dialog.chosen.connect(lambda typed: self._add_lists(typed, has_known_columns=True))
        dialog.open()

    def choose_profile(self) -> None:
        """Ask for a press's colour profile, and print for that."""
        path = self._dialogs.existing_file(tr("Colour profiles"), (".icc", ".icm"))
        if path:
            self._session.change_settings(Message("Press profile"), press=path)

    def choose_models(self) -> None:
        """Ask for a folder that holds the photo models, and take them from there."""
        folder = self._dialogs.folder(tr("Choose the folder that holds the photo models"))
        if folder:
            self._session.tasks.start(lambda _: service.adopt_models(folder), lambda _: self.models_adopted.emit())

    def choose_back(self, look: str | None = None) -> None:
        """Ask for a picture, and put it on the cards' backs, in this look if one is given."""
        path = self._dialogs.picture()
        changes = {"look": look} if look else {}

        def put_on_backs(deck: Deck, file: Path, progress: Progress) -> Deck:
            return edits.with_settings(picture.with_picture(deck, file, progress), **changes)

        if path:
            self._session.edit_in_background(Message("Photo"), lambda task: path, put_on_backs)

    def _add_lists(self, word_lists: Sequence[Path | TypedList], has_known_columns: bool = False) -> None:
        """Add the lists one after another. Each is first shown as a table, unless there is nothing to decide."""
        if not word_lists:
            return
        language = self._session.deck.settings.language

        def add_the_rest() -> None:
            self._add_lists(word_lists[1:])

        def show(preview: ListPreview) -> None:
            if not _needs_review(preview, has_known_columns):
                self._add_words_from([preview.guessed])
                add_the_rest()
                return
            dialog = ListDialog(self._window, preview, language)
            dialog.chosen.connect(lambda table: self._add_words_from([table]))
            dialog.finished.connect(add_the_rest)
            dialog.open()

        def report(error: Exception) -> None:
            self._session.tasks.failed.emit(error)
            add_the_rest()

        self._session.tasks.start(lambda task: read_preview(word_lists[0], language), show, report)

    def _add_picks(self, picks: Sequence[Entry], set_name: str) -> None:
        """Add what was picked in the library. A new deck is named after the set, if it is all from one."""
        if not self._session.deck.symbols:
            self._document.source_name = tr(sets.TITLES[set_name]) if set_name else ""
        if all(entry.words for entry in picks) and not self._session.deck.symbols:
            self._add_words_from(picks)
        else:
            self._session.add(picks)

    def _add_words_from(self, sources: Sequence[Source]) -> None:
        before = self._session.deck
        self._session.add(sources, done=lambda: self.words_added.emit(before))

    def _ask_about_subfolders(self, sources: Sequence[Source]) -> bool:
        """Return whether to add subfolders too. The user is asked only if some hold pictures."""
        folders = [Path(source) for source in sources if isinstance(source, str | Path) and os.path.isdir(source)]
        if not any(map(picture_search.has_pictures_below, folders)):
            return False
        question = tr("Its subfolders have pictures. Add those too?")
        return question_box(self._window, question, {Button.Yes: "", Button.No: ""}).exec() == Button.Yes


def one_picture_in(data: QMimeData) -> Source | None:
    """Return what is being dropped, if that is a single picture."""
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    if len(paths) == 1 and picture_search.names_a_picture(paths[0].name) and paths[0].is_file():
        return paths[0]
    if not paths and data.hasImage():
        return Pasted(_name_for_pasted(), _as_png(QImage(data.imageData())))
    return None


def _name_for_pasted() -> str:
    """Return a name like a camera's, which in every language is never printed and makes no two pictures alike."""
    return time.strftime("IMG_%H%M%S")


def _name_of(sources: Sequence[Source]) -> str:
    """Return the name of the one folder, list or set that these sources are, or else ""."""
    if len(sources) != 1 or not isinstance(sources[0], str | Path):
        return ""
    set_name = sets.name_in(str(sources[0]))
    if set_name in sets.TITLES:
        return tr(sets.TITLES[set_name])
    path = Path(sources[0])
    if os.path.isdir(path):
        return path.name
    return path.stem if collect.as_list(path) else ""


def _needs_review(preview: ListPreview, has_known_columns: bool) -> bool:
    """Return whether the user should see how a list was understood before it is added."""
    table = preview.guessed
    if preview.error:
        return True
    if not table.columns:
        return False
    if table.is_guessed:
        return True
    is_one_typed_column = not table.path and len(table.columns) == 1
    return not (has_known_columns or is_one_typed_column)


def _as_png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
