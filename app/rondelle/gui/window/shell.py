"""The main window: symbols on the left, the preview in the middle, settings on the right."""

import traceback
from pathlib import Path

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QColor, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QApplication,
    QColorDialog,
    QMainWindow,
    QMessageBox,
    QProgressBar,
    QSplitter,
    QStackedWidget,
    QTabWidget,
)

from rondelle.base.errors import RondelleError
from rondelle.base.version import VERSION
from rondelle.gui.cards.editor import CardEditor
from rondelle.gui.cards.overview import CardsView
from rondelle.gui.cards.play_view import PlayView
from rondelle.gui.cards.sheets_view import SheetsView
from rondelle.gui.session import Session
from rondelle.gui.settings.panel import SettingsPanel
from rondelle.gui.symbols.adding import LibraryDialog, WordsDialog
from rondelle.gui.symbols.panel import SymbolsPanel
from rondelle.gui.widgets import builders, theme
from rondelle.gui.widgets.builders import button, column, having, holding, label
from rondelle.gui.widgets.renders import Renders
from rondelle.gui.window.export_bar import ExportBar
from rondelle.gui.window.files import Files
from rondelle.gui.window.memory import Memory
from rondelle.gui.window.menus import Menus
from rondelle.gui.window.problem_list import ProblemList
from rondelle.gui.window.start_page import StartPage
from rondelle.symbols.model import LIBRARY_CREDIT

NOTICE_MS = 8000


class Window(QMainWindow):
    def __init__(self, memory: Memory) -> None:
        super().__init__()
        having(self, acceptDrops=True)
        self.memory = memory
        theme.apply(memory.get("theme", "system"))
        self.session = session = Session(self)
        self.renders = renders = Renders(self)
        self.files = Files(self, session, memory)
        self._may_close = self._is_reporting = False

        self.start = StartPage()
        self.symbols = SymbolsPanel(session, renders)
        self.cards, self.card = CardsView(session, renders), CardEditor(session, renders)
        self.sheets, self.play = SheetsView(session, renders), PlayView(session, renders)
        self.problems, self.settings, self.export_bar = (
            ProblemList(session),
            SettingsPanel(session),
            ExportBar(session),
        )
        self._lay_out()
        self._add_status_bar()
        self.menus = Menus(self)
        self._connect()
        self.use_units(memory.units, remember=False)
        self._refresh()
        if not self.restoreGeometry(memory.get("geometry", QByteArray())):
            room = self.screen().availableSize()
            self.resize(min(1400, room.width()), min(880, room.height() - 30))

    def _lay_out(self) -> None:
        self.tabs = having(QTabWidget(), documentMode=True, accessibleName=self.tr("Preview"))
        self.tabs.tabBar().setDrawBase(False)
        views = {
            self.tr("Cards"): self.cards,
            self.tr("One card"): self.card,
            self.tr("Sheets"): self.sheets,
            self.tr("Play"): self.play,
        }
        for name, view in views.items():
            self.tabs.addTab(view, name)
        right = holding(column(self.settings, self.export_bar, spacing=0))
        right.setMinimumWidth(self.settings.design.sizeHint().width() + 44)
        self.workspace = QSplitter(childrenCollapsible=False, handleWidth=1)
        for part in (self.symbols, holding(column(self.tabs, self.problems, spacing=0)), right):
            self.workspace.addWidget(part)
        self.workspace.setStretchFactor(1, 1)
        self.workspace.setSizes([280, 700, 340])
        self.workspace.restoreState(self.memory.get("panels", QByteArray()))
        self.pages = QStackedWidget()
        self.pages.addWidget(self.start)
        self.pages.addWidget(self.workspace)
        self.setCentralWidget(self.pages)

    def _add_status_bar(self) -> None:
        self.activity = label(role="quiet")
        self.progress = having(QProgressBar(), textVisible=False, maximumWidth=160, accessibleName=self.tr("Progress"))
        self.cancel = button(self.tr("Cancel"), self._cancel)
        for part in (self.activity, self.progress, self.cancel):
            self.statusBar().addPermanentWidget(part)
            part.hide()
        self.statusBar().setFixedHeight(self.fontMetrics().height() + 12)
        self._ticker = QTimer(self, interval=100)
        self._ticker.timeout.connect(self._show_progress)

    def _connect(self) -> None:
        session, files = self.session, self.files
        self.start.folder_asked.connect(files.add_folder)
        self.start.words_asked.connect(self.add_words)
        self.start.deck_asked.connect(files.open)
        self.start.source_chosen.connect(files.take)
        self.symbols.selected.connect(self.cards.light_up)
        self.cards.all_wanted.connect(self.symbols.tiles.clearSelection)
        self.cards.opened.connect(self._open_card)
        self.problems.blamed.connect(self.symbols.tiles.select_ids)
        self.settings.template_asked.connect(files.choose_template)
        self.settings.back_picture_asked.connect(files.choose_back)
        self.export_bar.export_asked.connect(lambda: files.export(".pdf"))
        files.writing.connect(self.settings.commit_typing)
        files.exported.connect(self._announce_export)
        files.saved.connect(self._refresh)
        files.saved.connect(lambda: self.statusBar().showMessage(self.tr("Saved."), NOTICE_MS))
        files.autosave.failed.connect(
            lambda why: self.statusBar().showMessage(self.tr("Autosave failed. {}").format(why))
        )
        session.changed.connect(self._refresh)
        session.arrived.connect(self._refresh)
        session.tasks.failed.connect(self.report)
        session.tasks.changed.connect(lambda: self._ticker.isActive() or self._ticker.start())
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)

    def report(self, error: BaseException) -> None:
        """Say what went wrong. The deck is a frozen value, so no failure can have harmed it."""
        if isinstance(error, RondelleError):
            builders.message(self, str(error)).open()
        elif not self._is_reporting:  # a fault in painting would otherwise open boxes without end
            self._is_reporting = True
            text = self.tr("Something unexpected went wrong. Your deck is unharmed; save it to be safe.")
            box = builders.message(self, text, QMessageBox.Icon.Critical)
            box.setDetailedText("".join(traceback.format_exception(error)))
            box.finished.connect(lambda: setattr(self, "_is_reporting", False))
            box.open()

    def add_from_library(self) -> None:
        self._add_with(LibraryDialog(self))

    def add_words(self) -> None:
        self._add_with(WordsDialog(self))

    def replace_symbol(self) -> None:
        if path := self.files.choose.picture():
            self.symbols.replace_with(path)

    def choose_border(self) -> None:
        if (colour := QColorDialog.getColor(QColor("#14707a"), self)).isValid():
            self.symbols.treat(border=colour.name())

    def use_theme(self, name: str) -> None:
        self.memory.set("theme", name)
        theme.apply(name)

    def use_units(self, name: str, remember: bool = True) -> None:
        if remember:
            self.memory.set("units", name)
        self.settings.use_units("in" if name == "in" else "mm")

    def show_about(self) -> None:
        fonts = self.tr("Type: Nunito and Source Sans Pro, under the SIL Open Font License.")
        text = self.tr("Rondelle {}, free software under the MIT licence.").format(VERSION)
        builders.message(self, f"{text}\n\n{LIBRARY_CREDIT}.\n{fonts}", QMessageBox.Icon.Information).open()

    def shut_down(self, keep_autosave: bool = False) -> None:
        self.session.stop()
        self.renders.stop()
        self.files.autosave.close(keep_autosave)

    def closeEvent(self, event: QCloseEvent) -> None:
        def close_soon() -> None:
            self._may_close = True
            QTimer.singleShot(0, self, self.close)

        if not self._may_close:
            self.files.if_safe(close_soon)
        event.setAccepted(self._may_close)
        self.memory.set("geometry", self.saveGeometry())
        if self.workspace.isVisible():
            self.memory.set("panels", self.workspace.saveState())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if data.hasUrls() or data.hasImage() or data.hasText():
            event.setDropAction(Qt.DropAction.CopyAction)  # never a move: the source would delete its files
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.files.take_dropped(event.mimeData())

    def _follow_system_theme(self) -> None:
        theme.apply(self.memory.get("theme", "system"))

    def _add_with(self, dialog: LibraryDialog | WordsDialog) -> None:
        dialog.chosen.connect(self.files.take)
        dialog.open()

    def _open_card(self, number: int) -> None:
        self.card.open(number)
        self.tabs.setCurrentWidget(self.card)
        self.card.setFocus()

    def _announce_export(self, path: Path) -> None:
        self.export_bar.offer(path)
        advice = self.tr(" Print it at actual size (100%).") * (path.suffix.lower() == ".pdf")
        self.statusBar().showMessage(self.tr("Exported {}.").format(path) + advice, 3 * NOTICE_MS)

    def _refresh(self) -> None:
        session = self.session
        has_deck = bool(session.deck.symbols or session.is_reading)
        if not has_deck:
            self.start.show_recent(self.memory.recent)
        self.pages.setCurrentWidget(self.workspace if has_deck else self.start)
        self.setWindowTitle(f"{self.files.name.replace('[*]', '')}[*] – Rondelle" if has_deck else "Rondelle[*]")
        self.setWindowModified(has_deck and session.is_modified)

    def _show_progress(self) -> None:
        states = [
            task.state for task in self.session.tasks.running if task.cancellable and task.state and not task.cancelled
        ]
        for part in (self.activity, self.progress, self.cancel):
            part.setVisible(bool(states))
        if states:
            stage, done, total = states[0]
            self.activity.setText(
                {
                    "reading": self.tr("Reading"),
                    "packing": self.tr("Arranging"),
                    "writing": self.tr("Writing"),
                }[stage]
            )
            self.progress.setRange(0, max(total, 1))
            self.progress.setValue(done)
        elif not self.session.tasks.running:
            self._ticker.stop()

    def _cancel(self) -> None:
        self.session.cancel()
        self.statusBar().showMessage(self.tr("Cancelled."), NOTICE_MS)
