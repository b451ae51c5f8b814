"""Export and print the deck, or only what has changed since it was printed."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from rondelle.base.files import portable_name
from rondelle.base.messages import Message
from rondelle.base.progress import Progress
from rondelle.deck import build, edits
from rondelle.deck.checks import preflight
from rondelle.deck.checks.problems import Problem
from rondelle.deck.destinations import Destination, destination_of
from rondelle.deck.model import Deck
from rondelle.export.formats import writer
from rondelle.export.formats.table import BACK_FILES, BACK_SHEETS, CARDS, PDF, FileFormat, FolderFormat, Format
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task
from rondelle.gui.translation import tr
from rondelle.gui.window.document import Document
from rondelle.gui.window.file_dialogs import FileDialogs
from rondelle.gui.window.preferences import Preferences
from rondelle.gui.window.print_history import PrintedCards, PrintHistory, list_printed


class Exported(NamedTuple):
    """The outcome of an export."""

    path: Path
    revision: int  # of the deck that it holds
    steps: Sequence[Message]  # how to make cards of it
    cards: PrintedCards | None  # None for a format that only lists the cards
    problems: Sequence[Problem] = ()  # that the deck has only in these files


class Exporter(QObject):
    """Writes the deck's outputs and sends it to printers, in the background."""

    exported = Signal(object)  # an `Exported`
    print_explained = Signal(object)  # the steps for a deck whose print dialog is open
    changes_known = Signal()  # `changed_cards` is up to date

    def __init__(
        self, window: QWidget, session: Session, document: Document, dialogs: FileDialogs, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._document = document
        self._dialogs = dialogs
        # The window replaces this, since the user may have chosen a destination that the settings leave open.
        self.get_destination: Callable[[], Destination] = lambda: destination_of(session.deck.settings)
        self.history = PrintHistory(self, session, preferences)
        self.history.changes_known.connect(self.changes_known)

    @property
    def changed_cards(self) -> list[int]:
        """Return the numbers of the cards that differ on either side from those that were printed."""
        return sorted([*self.history.new_fronts, *self.history.new_backs])

    def export(self, format: Format, only: Sequence[int] = ()) -> None:
        """Ask where to, and export the whole deck or `only` the cards with these numbers."""
        self._document.about_to_write.emit()
        # Backs alone leave the cards with new fronts still to be printed.
        leaving_out = self.history.new_fronts if format in (BACK_SHEETS, BACK_FILES) else ()
        path = self._ask_for_target(format, is_reprint=bool(only))
        if not path:
            return
        deck = self._session.deck
        revision = self._session.revision
        destination = self.get_destination()

        def work(task: Task) -> Exported:
            finished = _finish(deck, only, task.progress)
            files = writer.write(finished, path, format, task.progress)
            shows_cards = format in (PDF, CARDS, BACK_SHEETS) or isinstance(format, FolderFormat)
            if not shows_cards:
                return Exported(path, revision, (), None)
            steps = _list_steps(finished, format, files, destination)
            problems = writer.further_problems(finished, format, is_for_a_shop=destination is Destination.SHOP)
            return Exported(path, revision, steps, list_printed(finished, leaving_out), problems)

        self._session.tasks.start(work, self._finish_export, has_cancel_button=True)

    def reprint(self, numbers: Sequence[int]) -> None:
        """Export a PDF of only these cards, without the extra pages."""
        self.export(CARDS, numbers)

    def reprint_changed(self) -> None:
        """Export what has changed since the deck was printed: the backs alone, if no front has."""
        if self.history.new_fronts:
            self.reprint_whole_cards()
        else:
            self.reprint_backs()

    def reprint_whole_cards(self) -> None:
        """Export a PDF of the cards that have changed on either side."""
        self.reprint(self.changed_cards)

    def reprint_backs(self) -> None:
        """Export the backs alone: a PDF of their sheets, or for a shop a file of each different back."""
        self.export(BACK_SHEETS if self._session.deck.settings.paper.size else BACK_FILES)

    def print(self) -> None:
        """Show the system's print dialog, and print the deck."""
        self._print(is_test_sheet=False)

    def print_test_sheet(self) -> None:
        """Print the first sheet with its cut lines, to hold over a sheet of labels."""
        self._print(is_test_sheet=True)

    def _print(self, is_test_sheet: bool) -> None:
        from PySide6.QtPrintSupport import QPrintDialog

        from rondelle.export import reprints
        from rondelle.export.formats import pdf
        from rondelle.export.sheets import document
        from rondelle.gui.window import printing

        self._document.about_to_write.emit()
        deck = self._session.deck
        printer = printing.printer_for(deck)

        def work(task: Task) -> PrintedCards | None:
            finished = build.finish(deck, task.progress)
            in_rgb = edits.with_settings(finished, press=None)
            if is_test_sheet:
                in_rgb = reprints.as_test_sheet(in_rgb)
            preflight.require_printable(in_rgb)
            content = pdf.paint_deck(in_rgb, task.progress)
            pages = printing.render_pages(content, printer, task.progress, on_labels=bool(deck.settings.paper.labels))
            task.commit("sending")
            if is_test_sheet:
                printing.send(pages[:1], printer)
                return None
            printing.send(pages, printer, document.is_two_sided(deck))
            return list_printed(in_rgb) if printing.has_all_pages(printer) else None

        if deck.settings.paper.size and not is_test_sheet:
            # Whatever the deck was meant for, it is now going to the user's own printer.
            self.explain_printing(Destination.LABELS if deck.settings.paper.labels else Destination.HOME)
        if not QPrintDialog(printer, self._window).exec():
            return
        must_wait = printing.is_opened_at_once(printer)
        task = self._session.tasks.start(work, self.history.remember, has_cancel_button=True)
        if must_wait and task.thread:
            QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
            task.thread.join()
            QGuiApplication.restoreOverrideCursor()

    def explain_printing(self, destination: Destination | None = None) -> None:
        """Find the steps for printing the deck as it is now, by default where it is going."""
        deck = self._session.deck
        revision = self._session.revision
        target = destination or self.get_destination()

        def work(task: Task) -> list[Message]:
            return _list_steps(build.finish(deck, task.progress), PDF, (), target)

        def explain(steps: list[Message]) -> None:
            if revision == self._session.revision:
                self.print_explained.emit(steps)

        self._session.tasks.start(work, explain, failed=lambda _: None)  # printing reports the same error

    def _ask_for_target(self, format: Format, is_reprint: bool) -> Path | None:
        name = self._document.name
        if is_reprint:
            name = tr("{name} (reprint)", name=name)
        elif format is BACK_SHEETS:
            name = tr("{name} (backs)", name=name)
        if isinstance(format, FileFormat):
            return self._dialogs.save_target(tr("Export"), name, format.ending)
        parent = self._dialogs.folder(tr("Choose where to make a folder of files"))
        if not parent:
            return None
        return parent / portable_name(f"{name} ({format.name})")

    def _finish_export(self, exported: Exported) -> None:
        self.history.remember(exported.cards)
        self.exported.emit(exported)


def _finish(deck: Deck, only: Sequence[int], progress: Progress) -> Deck:
    from rondelle.export import reprints

    deck = build.finish(deck, progress)
    if only:
        deck = reprints.with_only_cards(deck, only)
    return deck


def _list_steps(deck: Deck, format: Format, files: Sequence[Path], destination: Destination) -> list[Message]:
    from rondelle.export.instructions import folders, new_backs, pages

    if format is BACK_SHEETS:
        return new_backs.list_steps(deck)
    if isinstance(format, FolderFormat):
        return folders.list_steps(deck, format, files)
    return pages.list_steps(deck, destination, with_extras=bool(format.extras))
