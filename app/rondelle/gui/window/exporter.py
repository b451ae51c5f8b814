"""Export and print, and remember which cards have been printed, so that only those that change need printing again."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from rondelle.base.files import portable_name
from rondelle.base.messages import Message
from rondelle.base.progress import Progress
from rondelle.deck import build, edits
from rondelle.deck.checks import preflight
from rondelle.deck.destinations import Destination, destination_of
from rondelle.deck.model import Deck
from rondelle.export.formats import writer
from rondelle.export.formats.table import CARDS, PDF, FileFormat, FolderFormat, Format
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task
from rondelle.gui.translation import tr
from rondelle.gui.window.document import Document
from rondelle.gui.window.file_dialogs import FileDialogs
from rondelle.gui.window.preferences import Preferences


class PrintedCards(NamedTuple):
    """The digests of the cards that were printed, and of all the cards of their deck."""

    printed: Sequence[str]
    whole_deck: Sequence[str]


class Exported(NamedTuple):
    """The outcome of an export."""

    path: Path
    revision: int  # of the deck that it holds
    steps: Sequence[Message]  # how to make cards of it
    cards: PrintedCards | None  # None for a format that only lists the cards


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
        self._preferences = preferences
        # The window replaces this, since the user may have chosen a destination that the settings leave open.
        self.get_destination: Callable[[], Destination] = lambda: destination_of(session.deck.settings)
        # The numbers of the cards that differ from the printed deck. Empty if no card of this deck was printed.
        self.changed_cards: list[int] = []
        self._comparing: Task | None = None
        session.changed.connect(self._find_changed_cards)
        session.previewed.connect(self._find_changed_cards)

    def export(self, format: Format, only: Sequence[int] = ()) -> None:
        """Ask where to, and export the whole deck or `only` the cards with these numbers."""
        self._document.about_to_write.emit()
        path = self._ask_for_target(format, is_reprint=bool(only))
        if not path:
            return
        deck = self._session.deck
        revision = self._session.revision
        destination = self.get_destination()

        def work(task: Task) -> Exported:
            finished = _finish(deck, only, task.progress)
            files = writer.write(finished, path, format, task.progress)
            shows_cards = format in (PDF, CARDS) or isinstance(format, FolderFormat)
            if not shows_cards:
                return Exported(path, revision, (), None)
            return Exported(path, revision, _list_steps(finished, format, files, destination), _printed_cards(finished))

        self._session.tasks.start(work, self._finish_export, has_cancel_button=True)

    def reprint(self, numbers: Sequence[int]) -> None:
        """Export a PDF of only these cards, without the extra pages."""
        self.export(CARDS, numbers)

    def reprint_changed(self) -> None:
        """Export a PDF of the cards that have changed since the deck was printed."""
        self.reprint(self.changed_cards)

    def print(self) -> None:
        """Show the system's print dialog, and print the deck."""
        from PySide6.QtPrintSupport import QPrintDialog

        from rondelle.export.formats import pdf
        from rondelle.gui.window import printing

        self._document.about_to_write.emit()
        deck = self._session.deck
        printer = printing.printer_for(deck)

        def work(task: Task) -> PrintedCards | None:
            finished = build.finish(deck, task.progress)
            in_rgb = edits.with_settings(finished, press=None)
            preflight.require_printable(in_rgb)
            content = pdf.paint_deck(in_rgb, task.progress)
            pages = printing.render_pages(content, printer, task.progress, on_labels=bool(deck.settings.paper.labels))
            task.commit("sending")
            printing.send(pages, printer)
            is_page_range = bool(printer.fromPage())
            return None if is_page_range else _printed_cards(in_rgb)

        if deck.settings.paper.size:
            # Whatever the deck was meant for, it is now going to the user's own printer.
            self.explain_printing(Destination.LABELS if deck.settings.paper.labels else Destination.HOME)
        if QPrintDialog(printer, self._window).exec():
            self._session.tasks.start(work, self._remember_printed, has_cancel_button=True)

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
        if isinstance(format, FileFormat):
            return self._dialogs.save_target(tr("Export"), name, format.ending)
        parent = self._dialogs.folder(tr("Choose where to make a folder of files"))
        if not parent:
            return None
        return parent / portable_name(f"{name} ({format.name})")

    def _finish_export(self, exported: Exported) -> None:
        self._remember_printed(exported.cards)
        self.exported.emit(exported)

    def _remember_printed(self, cards: PrintedCards | None) -> None:
        if cards and cards.printed:
            self._preferences.add_printed(cards.printed, cards.whole_deck)
        self._find_changed_cards()

    def _find_changed_cards(self) -> None:
        """Compare the deck's cards with those that were printed, in the background."""
        if self._comparing:
            self._comparing.cancel()
        session = self._session
        deck = session.deck
        if session.is_current and session.preview.has_pages and self._preferences.has_printed:
            self._comparing = session.tasks.start(lambda _: _card_digests(deck), self._set_changed_cards)
        else:
            self._set_changed_cards(())

    def _set_changed_cards(self, digests: Sequence[str]) -> None:
        self.changed_cards = []
        printed = self._preferences.find_printed_deck(digests) if digests else None
        if printed:
            self.changed_cards = [number for number, digest in enumerate(digests, 1) if digest not in printed]
        self.changes_known.emit()


def _finish(deck: Deck, only: Sequence[int], progress: Progress) -> Deck:
    from rondelle.export import reprints

    deck = build.finish(deck, progress)
    if only:
        deck = reprints.with_only_cards(deck, only)
    return deck


def _list_steps(deck: Deck, format: Format, files: Sequence[Path], destination: Destination) -> list[Message]:
    from rondelle.export.instructions import folders, pages

    if isinstance(format, FolderFormat):
        return folders.list_steps(deck, format, files)
    return pages.list_steps(deck, destination, with_extras=bool(format.extras))


def _printed_cards(deck: Deck) -> PrintedCards:
    digests = _card_digests(deck)
    only = deck.settings.only
    printed = [digest for number, digest in enumerate(digests, 1) if not only or number in only]
    return PrintedCards(printed, digests)


def _card_digests(deck: Deck) -> list[str]:
    from rondelle.export import reprints

    return reprints.card_digests(deck)
