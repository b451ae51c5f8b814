"""Export and print, and remember which cards have been, so that only those that change need printing again."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from rondelle.base.files import portable_name
from rondelle.base.messages import Message
from rondelle.deck import build, edits
from rondelle.deck.checks import preflight
from rondelle.deck.model import Deck
from rondelle.export.formats import writer
from rondelle.export.formats.table import CARDS, PDF, FileFormat, FolderFormat, Format
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task
from rondelle.gui.translation import tr
from rondelle.gui.window.files import Files
from rondelle.gui.window.preferences import Preferences


class Exported(NamedTuple):
    path: Path | None  # None if it went to a printer
    advice: Message | None
    printed: Sequence[str]  # the digests of its cards
    whole: Sequence[str]  # and of the deck's


class Exporter(QObject):
    exported = Signal(object)
    changes_known = Signal()

    def __init__(self, window: QWidget, session: Session, files: Files, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._session, self._files, self._preferences = window, session, files, preferences
        self.changed_cards: list[int] = []  # since the deck was printed; none if it was not, or if all are
        self._comparing: Task | None = None
        session.changed.connect(self._compare)
        session.previewed.connect(self._compare)

    def export(self, format: Format, only: Sequence[int] = ()) -> None:
        self._files.about_to_write.emit()
        name, choose = tr("{name} (reprint)", name=self._files.name) if only else self._files.name, self._files.choose
        if isinstance(format, FileFormat):
            target = choose.target(tr("Export"), name, format.ending)
        elif target := choose.folder(tr("Choose where to make a folder of files")):
            target /= portable_name(f"{name} ({format.name})")
        if not target:
            return
        deck, path = self._session.deck, target

        def work(task: Task) -> Exported:
            from rondelle.export import reprints

            finished = build.finish(deck, task.progress)
            writer.write(
                wanted := reprints.with_only_cards(finished, only) if only else finished, path, format, task.progress
            )
            advice = format.advice(wanted) if isinstance(format, FolderFormat) and format.advice else None
            return Exported(
                path,
                advice,
                *(_digests(wanted) if format in (PDF, CARDS) or isinstance(format, FolderFormat) else ((), ())),
            )

        self._session.tasks.start(work, self._remember, cancellable=True)

    def reprint(self, numbers: Sequence[int]) -> None:
        """Only these cards, without the extra pages."""
        self.export(CARDS, numbers)

    def print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog

        from rondelle.export.formats import pdf
        from rondelle.gui.window import printing

        def work(task: Task) -> Exported:
            finished = edits.with_settings(build.finish(deck, task.progress), press=None)
            preflight.require_printable(finished)
            on_labels = bool(deck.settings.paper.labels)
            pages = printing.drawn(pdf.paint_deck(finished, task.progress), printer, task.progress, on_labels)
            task.commit("sending")
            printing.send(pages, printer)
            return Exported(None, None, *(_digests(finished) if not printer.fromPage() else ((), ())))

        self._files.about_to_write.emit()
        deck = self._session.deck
        printer = printing.printer_for(deck)
        if QPrintDialog(printer, self._window).exec():
            self._session.tasks.start(work, self._remember, cancellable=True)

    def _remember(self, done: Exported) -> None:
        if done.printed:
            self._preferences.add_printed(done.printed, done.whole)
        self._compare()
        if done.path:
            self.exported.emit(done)

    def _compare(self) -> None:
        def show(digests: Sequence[str]) -> None:
            printed = self._preferences.printed_of(digests)
            self.changed_cards = [n for n, digest in enumerate(digests, 1) if printed and digest not in printed]
            self.changes_known.emit()

        if self._comparing:
            self._comparing.cancel()
        session, deck = self._session, self._session.deck
        is_fit = session.is_current and session.preview.sheets and not any(p.is_error for p in session.preview.problems)
        if is_fit and self._preferences.has_printed:
            self._comparing = session.tasks.start(lambda _: _digests(deck)[1], show)
        else:
            show(())


def _digests(deck: Deck) -> tuple[list[str], list[str]]:
    from rondelle.export import reprints

    whole, only = reprints.card_digests(deck), deck.settings.only
    return [digest for number, digest in enumerate(whole, 1) if not only or number in only], whole
