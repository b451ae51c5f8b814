"""The deck as a file: New, Open and Save, recovery after a crash, and the questions that keep work from being lost."""

import os
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QDateTime, QLocale, QObject, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from rondelle.deck.file import ENDING
from rondelle.deck.model import Deck
from rondelle.deck.settle import settle
from rondelle.gui.saved_file import ChangedOnDisk, SavedFile, open_deck, save_deck
from rondelle.gui.session import Session, new_deck
from rondelle.gui.tasks import Task
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import question_box
from rondelle.gui.window.autosave import Autosave, Orphan
from rondelle.gui.window.file_dialogs import FileDialogs
from rondelle.gui.window.preferences import Preferences

Button = QMessageBox.StandardButton


class _SaveRequest(NamedTuple):
    """The deck as it was when the user asked to save it, and what to do once it is saved."""

    deck: Deck
    revision: int
    then: Callable[[], object] | None


class Document(QObject):
    """Opens and saves the session's deck. Every save goes through `save`."""

    saved = Signal()
    about_to_write = Signal()  # fields should now hand over what is half typed

    def __init__(self, window: QWidget, session: Session, preferences: Preferences, dialogs: FileDialogs) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._preferences = preferences
        self._dialogs = dialogs
        self.source_name = ""  # of the folder, list or set that a new deck began with
        self._saving: Task | None = None
        self._queued_save: Callable[[], None] | None = None
        self.autosave = Autosave(session, preferences.folder / "autosave")
        session.closed.connect(self._drop_queued_save)

    @property
    def name(self) -> str:
        """Return the deck's name, for the title bar and for the files that are made from it."""
        if self._session.file:
            return self._session.file.path.stem
        return self._session.deck.settings.title or self.source_name or tr("My deck")

    @property
    def is_saving(self) -> bool:
        """Return whether a save is under way."""
        return self._saving in self._session.tasks.running

    def new(self) -> None:
        """Start an empty deck."""
        self.close_deck(then=lambda: self._session.reset(new_deck()))

    def choose_and_open(self) -> None:
        """Ask for a deck's file, and open it."""
        path = self._dialogs.existing_file(tr("Decks"), (ENDING,))
        if path:
            self.open(path)

    def open(self, path: Path) -> None:
        """Open a deck in place of the current one."""

        def show(opened: tuple[Deck, SavedFile]) -> None:
            deck, file = opened
            self._preferences.add_recent(path)
            self._session.reset(deck, file)

        self.close_deck(then=lambda: self._session.tasks.start(lambda task: open_deck(path), show))

    def close_deck(self, then: Callable[[], object]) -> None:
        """Call `then` once any unsaved work has been saved or given up, and never if the user cancels."""
        self.about_to_write.emit()
        if not self._session.has_unsaved_work:
            then()
            return
        question = tr("Save the changes to “{name}”?", name=self.name)
        buttons = dict.fromkeys([Button.Save, Button.Discard, Button.Cancel], "")
        answer = question_box(self._window, question, buttons, default=Button.Save).exec()
        if answer == Button.Save:
            self.save(then=then)
        elif answer == Button.Discard:
            then()

    def save(self, ask_for_name: bool = False, then: Callable[[], object] | None = None) -> None:
        """Save in the background. Call `then` afterwards, if the save worked and the deck was not edited meanwhile."""
        if self.is_saving:  # two saves at once would each take the other for a stranger's
            self._queued_save = partial(self.save, ask_for_name, then)
            return
        self.about_to_write.emit()
        session = self._session
        if session.file and not ask_for_name:
            path: Path | None = session.file.path
        else:
            path = self._dialogs.save_target(tr("Save the deck"), self.name, ENDING)
        if path:
            self._start_save(_SaveRequest(session.deck, session.revision, then), path, session.file)

    def offer_recovery(self) -> bool:
        """Offer the work of windows that crashed, one after another. Return whether the user took any."""
        for orphan in self.autosave.orphans():
            answer = self._ask_to_recover(orphan)
            if answer == Button.Yes:
                self._recover(orphan)
                return True
            if answer == Button.Discard:
                orphan.discard()
            orphan.lock.unlock()
        return False

    def _start_save(self, request: _SaveRequest, path: Path, known: SavedFile | None) -> None:
        def work(task: Task) -> SavedFile:
            settled = settle(request.deck, task.progress)
            return save_deck(settled, path, known, task)

        self._drop_queued_save()
        done = partial(self._finish_save, request)
        failed = partial(self._handle_failed_save, request, known)
        self._saving = self._session.tasks.start(work, done, failed, has_cancel_button=True)

    def _finish_save(self, request: _SaveRequest, file: SavedFile) -> None:
        self._saving = None
        self._preferences.add_recent(file.path)
        self._session.mark_saved(file, request.revision)
        self.autosave.schedule()
        self.saved.emit()
        if request.then and request.revision == self._session.revision:
            request.then()
        if self._queued_save:
            queued_save = self._queued_save
            self._drop_queued_save()
            queued_save()

    def _drop_queued_save(self) -> None:
        self._queued_save = None

    def _handle_failed_save(self, request: _SaveRequest, known: SavedFile | None, error: Exception) -> None:
        """Report the failure; or, if the file was changed by something else, let the user decide and try again."""
        self._saving = None
        if not isinstance(error, ChangedOnDisk):
            self._session.tasks.failed.emit(error)
            return
        path = error.found.path
        answer = self._ask_about_changed_file(path)
        if answer == Button.Discard:
            # The user has given up the version that was found. If the file changes yet again, we ask again.
            self._start_save(request, path, error.found)
        elif answer == Button.Save:
            other_path = self._dialogs.save_target(tr("Save the deck"), _unused_name(path), ENDING, path.parent)
            if other_path:
                self._start_save(request, other_path, known)

    def _ask_about_changed_file(self, path: Path) -> int:
        question = tr(
            "{file} has been changed by another window or program since it was opened or saved here. "
            "If you replace it, those changes are lost.",
            file=path.name,
        )
        buttons = {Button.Save: tr("Save under another name…"), Button.Discard: tr("Replace"), Button.Cancel: ""}
        return question_box(self._window, question, buttons, default=Button.Save).exec()

    def _ask_to_recover(self, orphan: Orphan) -> int:
        saved_at = QDateTime.fromSecsSinceEpoch(int(orphan.saved_at))
        when = QLocale().toString(saved_at, QLocale.FormatType.ShortFormat)
        question = tr("Rondelle stopped with unsaved work, from {when}. Bring it back?", when=when)
        buttons = {Button.Yes: tr("Bring it back"), Button.Discard: tr("Discard it"), Button.Cancel: tr("Not now")}
        return question_box(self._window, question, buttons, default=Button.Yes).exec()

    def _recover(self, orphan: Orphan) -> None:
        def show(recovered: tuple[Deck, SavedFile | None]) -> None:
            deck, origin = recovered
            self.autosave.adopt(orphan)
            orphan.lock.unlock()
            self._session.reset(deck, origin, modified=True)

        def report(error: Exception) -> None:
            orphan.lock.unlock()
            self._session.tasks.failed.emit(error)

        self._session.tasks.start(lambda task: orphan.load(), show, report)


def _unused_name(path: Path) -> str:
    """Return a name such as "party (2)" that no deck in the same folder has."""
    names = (f"{path.stem} ({number})" for number in count(2))
    return next(name for name in names if not os.path.exists(path.with_name(name + ENDING)))
