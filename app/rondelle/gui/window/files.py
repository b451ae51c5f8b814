"""What comes from or goes to the user's files: adding, opening and saving."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QBuffer, QDateTime, QLocale, QMimeData, QObject, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from rondelle.base.messages import Message
from rondelle.deck.back import picture
from rondelle.deck.file import ENDING, is_deck_file, load
from rondelle.deck.model import Deck
from rondelle.deck.settle import settle
from rondelle.export.formats import writer
from rondelle.export.formats.table import DECK
from rondelle.gui.session import Session, new_deck
from rondelle.gui.symbols.library_dialog import LibraryDialog
from rondelle.gui.symbols.list_dialog import ListDialog, ListPreview, read_preview
from rondelle.gui.symbols.words_dialog import WordsDialog
from rondelle.gui.tasks import Task
from rondelle.gui.translation import tr
from rondelle.gui.widgets import builders
from rondelle.gui.window.autosave import Autosave
from rondelle.gui.window.file_dialogs import FileDialogs
from rondelle.gui.window.preferences import Preferences
from rondelle.symbols.photos import service
from rondelle.symbols.sources import collect, picture_search
from rondelle.symbols.sources.collect import Pasted, Source
from rondelle.symbols.sources.lists.table import TypedList

Button = QMessageBox.StandardButton


class Files(QObject):
    saved = Signal()
    models_adopted = Signal()
    about_to_write = Signal()

    def __init__(self, window: QWidget, session: Session, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._session, self._preferences = window, session, preferences
        self.choose = FileDialogs(window, preferences)
        self.autosave = Autosave(session, preferences.folder / "autosave")

    @property
    def name(self) -> str:
        session = self._session
        return session.path.stem if session.path else session.deck.settings.title or tr("My deck")

    def welcome(self, sources: Sequence[str]) -> None:
        if not any(self._offer_to_restore(orphan) for orphan in self.autosave.orphans()) and sources:
            self.take(sources, show_lists=False)  # a script may have started it

    def take(self, sources: Sequence[Source], show_lists: bool = True) -> None:
        """Open a deck, or add anything else."""
        if decks := [Path(str(source)) for source in sources if is_deck_file(source)]:
            self.if_safe(lambda: self._open(decks[0]))
            return
        if others := [source for source in sources if not (show_lists and collect.as_list(source))]:
            self._session.add(others, self._wants_subfolders(others))
        if show_lists:
            self._offer([listing for source in sources if (listing := collect.as_list(source))])

    def take_dropped(self, data: QMimeData) -> None:
        if paths := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
            self.take(paths)
        elif data.hasImage():
            buffer = QBuffer()
            QImage(data.imageData()).save(buffer, "PNG")  # type: ignore[call-overload]
            self.take([Pasted(tr("pasted picture"), bytes(buffer.data().data()))])
        elif data.text().lstrip().startswith(("<svg", "<?xml")):
            self.take([Pasted(tr("pasted drawing"), data.text().encode())])
        elif data.hasUrls():
            builders.message_box(
                self._window, tr("That is a link. Save the picture first, or copy the picture itself.")
            ).open()
        elif data.text().strip():
            self.take([TypedList(data.text())])

    def add_folder(self) -> None:
        if folder := self.choose.folder(tr("Choose a folder of pictures")):
            self.take([folder])

    def add_files(self) -> None:
        self.take(self.choose.sources())

    def add_from_library(self) -> None:
        dialog = LibraryDialog(self._window, self._session.deck.settings.language)
        dialog.chosen.connect(self.take)
        dialog.open()

    def add_words(self) -> None:
        dialog = WordsDialog(self._window)
        dialog.chosen.connect(lambda typed: self._offer(typed, only_if_guessed=True))
        dialog.open()

    def paste(self) -> None:
        self.take_dropped(QApplication.clipboard().mimeData())

    def new(self) -> None:
        self.if_safe(lambda: self._session.reset(new_deck()))

    def open(self) -> None:
        if path := self.choose.existing(tr("Decks"), (ENDING,)):
            self.if_safe(lambda: self._open(path))

    def choose_template(self) -> None:
        if path := self.choose.existing(tr("Templates"), (".toml",)):
            self._session.change_settings(Message("Paper"), paper=path)

    def choose_profile(self) -> None:
        if path := self.choose.existing(tr("Colour profiles"), (".icc", ".icm")):
            self._session.change_settings(Message("Press profile"), press=path)

    def choose_models(self) -> None:
        if folder := self.choose.folder(tr("Choose the folder that holds the photo models")):
            self._session.tasks.start(lambda _: service.adopt_models(folder), lambda _: self.models_adopted.emit())

    def choose_back(self) -> None:
        if path := self.choose.picture():
            self._session.edit_in_background(
                Message("Backs"),
                lambda task: None,
                lambda deck, _, progress: picture.with_picture(deck, path, progress),
            )

    def save(self, ask: bool = False, then: Callable[[], object] = lambda: None) -> None:
        self.about_to_write.emit()
        session = self._session
        path = session.path if session.path and not ask else self.choose.target(tr("Save the deck"), self.name, ENDING)
        if not path:
            return
        deck, revision = session.deck, session.revision

        def done(_: object) -> None:
            self._preferences.add_recent(path)
            if revision == session.revision or any(
                step.revision == revision for step in (*session.undos, *session.redos)
            ):
                session.path, session.saved_revision = path, revision
            self.autosave.schedule()
            self.saved.emit()
            if revision == session.revision:
                then()

        session.tasks.start(
            lambda task: writer.write(settle(deck, task.progress), path, DECK, task.progress),
            done,
            cancellable=True,
        )

    def if_safe(self, then: Callable[[], object]) -> None:
        """Go on at once, or after saving, or not at all."""
        self.about_to_write.emit()
        if not (self._session.is_modified and self._session.deck.symbols):
            then()
            return
        box = builders.message_box(
            self._window, tr("Save the changes to “{name}”?", name=self.name), QMessageBox.Icon.Question
        )
        box.setStandardButtons(Button.Save | Button.Discard | Button.Cancel)
        box.setDefaultButton(Button.Save)
        answer = box.exec()
        if answer == Button.Save:
            self.save(then=then)
        elif answer == Button.Discard:
            then()

    def _offer(self, listings: Sequence[Path | TypedList], only_if_guessed: bool = False) -> None:
        """Show each list as a table, one after the other. Typed words that leave nothing to decide go straight in."""
        language = self._session.deck.settings.language

        def read(task: Task) -> ListPreview:
            return read_preview(listings[0], language)

        def show(preview: ListPreview) -> None:
            table = preview.guessed
            is_plain = only_if_guessed or (not table.path and len(table.columns) == 1)
            if not preview.error and (not table.columns or (is_plain and not table.is_guessed)):
                self._session.add([table])
                self._offer(listings[1:])
                return
            dialog = ListDialog(self._window, preview, language)
            dialog.chosen.connect(lambda table: self._session.add([table]))
            dialog.finished.connect(lambda: self._offer(listings[1:]))
            dialog.open()

        def refuse(error: Exception) -> None:
            self._session.tasks.failed.emit(error)
            self._offer(listings[1:])

        if listings:
            self._session.tasks.start(read, show, refuse)

    def _open(self, path: Path) -> None:
        def done(deck: Deck) -> None:
            self._preferences.add_recent(path)
            self._session.reset(deck, path)

        self._session.tasks.start(lambda task: load(path), done)

    def _wants_subfolders(self, sources: Sequence[Source]) -> bool:
        folders = [Path(source) for source in sources if isinstance(source, str | Path) and os.path.isdir(source)]
        if not any(map(picture_search.has_pictures_below, folders)):
            return False
        box = builders.message_box(
            self._window, tr("Its subfolders have pictures. Add those too?"), QMessageBox.Icon.Question
        )
        box.setStandardButtons(Button.Yes | Button.No)
        return box.exec() == Button.Yes

    def _offer_to_restore(self, orphan: Path) -> bool:
        def restored(deck: Deck) -> None:
            self.autosave.adopt(orphan)
            self._session.reset(deck, modified=True)

        when = QLocale().toString(
            QDateTime.fromSecsSinceEpoch(int(orphan.stat().st_mtime)), QLocale.FormatType.ShortFormat
        )
        box = builders.message_box(
            self._window,
            tr("Rondelle stopped with unsaved work, from {when}. Bring it back?", when=when),
            QMessageBox.Icon.Question,
        )
        box.setStandardButtons(Button.Yes | Button.Discard | Button.Cancel)
        box.button(Button.Yes).setText(tr("Bring it back"))
        box.button(Button.Discard).setText(tr("Discard it"))
        box.button(Button.Cancel).setText(tr("Not now"))
        box.setDefaultButton(Button.Yes)
        answer = box.exec()
        if answer == Button.Yes:
            self._session.tasks.start(lambda task: load(orphan), restored)
        elif answer == Button.Discard:
            with suppress(OSError):
                orphan.unlink()
        return answer == Button.Yes
