"""Everything that comes from or goes to the user's files: adding, opening, saving, exporting, printing."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QDateTime, QLocale, QMimeData, QObject, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QMessageBox, QWidget

from rondelle.base.files import portable_name
from rondelle.deck import building, deckfile, preflight
from rondelle.deck.model import Deck
from rondelle.deck.settling import settle
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task
from rondelle.gui.widgets import builders
from rondelle.gui.window.autosave import Autosave
from rondelle.gui.window.choosers import Choosers
from rondelle.gui.window.memory import Memory
from rondelle.symbols import reading
from rondelle.symbols.sources import finding

Button = QMessageBox.StandardButton


class Files(QObject):
    exported = Signal(object)
    saved = Signal()
    writing = Signal()  # about to read the deck

    def __init__(self, window: QWidget, session: Session, memory: Memory) -> None:
        super().__init__(window)
        self._window, self._session, self._memory = window, session, memory
        self.choose = Choosers(window, memory)
        self.autosave = Autosave(session, memory.folder / "autosave")

    @property
    def name(self) -> str:
        session = self._session
        return session.path.stem if session.path else session.deck.settings.title or self.tr("My deck")

    def welcome(self, sources: Sequence[str]) -> None:
        if not any(self._offer_to_restore(orphan) for orphan in self.autosave.orphans()) and sources:
            self.take(sources)

    def take(self, sources: Sequence[reading.Source]) -> None:
        """Open a deck, or add anything else."""
        if decks := [Path(str(source)) for source in sources if building.is_deck_file(source)]:
            self.if_safe(lambda: self._open(decks[0]))
        elif sources:
            self._session.add(sources, self._wants_subfolders(sources))

    def take_dropped(self, data: QMimeData) -> None:
        if paths := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
            self.take(paths)
        elif data.hasImage():
            buffer = QBuffer()
            QImage(data.imageData()).save(buffer, "PNG")  # type: ignore[call-overload]
            self.take([reading.Pasted(self.tr("pasted picture"), bytes(buffer.data().data()))])
        elif data.text().lstrip().startswith(("<svg", "<?xml")):
            self.take([reading.Pasted(self.tr("pasted drawing"), data.text().encode())])
        elif data.hasUrls():
            builders.message(
                self._window, self.tr("That is a link. Save the picture first, or copy the picture itself.")
            ).open()
        elif data.text().strip():
            self.take([reading.Words(data.text())])

    def add_folder(self) -> None:
        if folder := self.choose.folder(self.tr("Choose a folder of pictures")):
            self.take([folder])

    def add_files(self) -> None:
        self.take(self.choose.sources())

    def new(self) -> None:
        self.if_safe(lambda: self._session.reset(Deck()))

    def open(self) -> None:
        if path := self.choose.existing(self.tr("Decks"), (deckfile.ENDING,)):
            self.if_safe(lambda: self._open(path))

    def choose_template(self) -> None:
        if path := self.choose.existing(self.tr("Templates"), (".toml",)):
            self._session.set(self.tr("Paper"), paper=path)

    def choose_back(self) -> None:
        if path := self.choose.picture():
            self._session.edit_slowly(
                self.tr("Backs"), lambda task: None, lambda deck, *_: building.with_back_picture(deck, path)
            )

    def save(self, ask: bool = False, then: Callable[[], object] = lambda: None) -> None:
        self.writing.emit()
        session = self._session
        path = (
            session.path
            if session.path and not ask
            else self.choose.target(self.tr("Save the deck"), self.name, deckfile.ENDING)
        )
        if not path:
            return
        deck, revision = session.deck, session.revision

        def done(_: None) -> None:
            self._memory.add_recent(path)
            if revision == session.revision or any(
                step.revision == revision for step in (*session.undos, *session.redos)
            ):
                session.path, session.saved_revision = path, revision
            self.autosave.schedule()
            self.saved.emit()
            if revision == session.revision:
                then()

        session.tasks.start(
            lambda task: deckfile.save(settle(deck, task.progress), path, task.progress),
            done,
            cancellable=True,
        )

    def export(self, kind: Any) -> None:
        """`kind` is a file's ending, or a folder's format."""
        self.writing.emit()
        if kind.startswith("."):
            target, kind = self.choose.target(self.tr("Export"), self.name, kind), None
        elif target := self.choose.folder(self.tr("Choose where to make a folder of files")):
            target /= portable_name(f"{self.name} ({kind})")
        if not target:
            return
        deck, path = self._session.deck, target

        def work(task: Task) -> Path:
            from rondelle.export.formats import writing

            writing.write(settle(deck, task.progress), path, kind, task.progress)
            return path

        self._session.tasks.start(work, self.exported.emit, cancellable=True)

    def print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog

        from rondelle.export.formats import writing
        from rondelle.gui.window import printing

        def work(task: Task) -> None:
            settled = settle(deck, task.progress)
            preflight.require_printable(settled)
            printing.print_pdf(writing.as_pdf(settled, task.progress), printer, task.progress)

        self.writing.emit()
        deck = self._session.deck
        printer = printing.printer_for(deck)
        if QPrintDialog(printer, self._window).exec():
            self._session.tasks.start(work, lambda _: None, cancellable=True)

    def if_safe(self, then: Callable[[], object]) -> None:
        """Go on at once, or after saving, or not at all."""
        self.writing.emit()
        if not (self._session.is_modified and self._session.deck.symbols):
            then()
            return
        box = builders.message(
            self._window, self.tr("Save the changes to “{}”?").format(self.name), QMessageBox.Icon.Question
        )
        box.setStandardButtons(Button.Save | Button.Discard | Button.Cancel)
        box.setDefaultButton(Button.Save)
        answer = box.exec()
        if answer == Button.Save:
            self.save(then=then)
        elif answer == Button.Discard:
            then()

    def _open(self, path: Path) -> None:
        def done(deck: Deck) -> None:
            self._memory.add_recent(path)
            self._session.reset(deck, path)

        self._session.tasks.start(lambda task: deckfile.load(path), done)

    def _wants_subfolders(self, sources: Sequence[reading.Source]) -> bool:
        folders = [Path(source) for source in sources if isinstance(source, str | Path) and Path(source).is_dir()]
        if not any(map(finding.has_pictures_below, folders)):
            return False
        box = builders.message(
            self._window, self.tr("Its subfolders have pictures. Add those too?"), QMessageBox.Icon.Question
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
        box = builders.message(
            self._window,
            self.tr("Rondelle stopped with unsaved work, from {}. Bring it back?").format(when),
            QMessageBox.Icon.Question,
        )
        box.setStandardButtons(Button.Yes | Button.Discard | Button.Cancel)
        box.button(Button.Yes).setText(self.tr("Bring it back"))
        box.button(Button.Discard).setText(self.tr("Discard it"))
        box.button(Button.Cancel).setText(self.tr("Not now"))
        box.setDefaultButton(Button.Yes)
        answer = box.exec()
        if answer == Button.Yes:
            self._session.tasks.start(lambda task: deckfile.load(orphan), restored)
        elif answer == Button.Discard:
            with suppress(OSError):
                orphan.unlink()
        return answer == Button.Yes
