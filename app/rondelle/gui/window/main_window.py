"""The main window, and how its parts are wired."""

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QApplication,
    QMainWindow,
    QMenuBar,
    QMessageBox,
    QProgressBar,
    QStackedWidget,
    QStatusBar,
    QTabWidget,
)

from rondelle.base.errors import RondelleError
from rondelle.export.formats.table import PDF
from rondelle.gui import system, translation
from rondelle.gui.cards.editor import CardEditor
from rondelle.gui.cards.overview import CardsView
from rondelle.gui.cards.play_view import PlayView
from rondelle.gui.cards.sheets_view import SheetsView
from rondelle.gui.photo_queue import PhotoQueue
from rondelle.gui.session import Session
from rondelle.gui.settings.panel import SettingsPanel
from rondelle.gui.symbols.panel import SymbolsPanel
from rondelle.gui.translation import tr
from rondelle.gui.widgets import theme
from rondelle.gui.widgets.builders import button, column, configure, container, label, message_box
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.small_screens import resize_within_screen
from rondelle.gui.window.actions import VIEWS
from rondelle.gui.window.document import Document
from rondelle.gui.window.export_bar import ExportBar
from rondelle.gui.window.exporter import Exported, Exporter
from rondelle.gui.window.file_dialogs import FileDialogs
from rondelle.gui.window.files import Files
from rondelle.gui.window.help import Help
from rondelle.gui.window.menus import Menus
from rondelle.gui.window.preferences import Preferences
from rondelle.gui.window.problem_list import ProblemList
from rondelle.gui.window.start_page import StartPage
from rondelle.gui.window.workspace import Workspace

NOTICE_MS = 8000
BUSY_MS = 200
TIDY_MS = 5000


class Window(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        system.use_one_heap()
        configure(self, acceptDrops=True)
        self.preferences = preferences
        theme.apply(preferences.theme)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)
        self._build()
        (tidying := QTimer(self, interval=TIDY_MS)).timeout.connect(system.release_free_memory)
        tidying.start()
        if not self.restoreGeometry(preferences.get("geometry", QByteArray())):
            resize_within_screen(self, 1400, 880)

    def _build(self) -> None:
        preferences = self.preferences
        translation.use_language(preferences.language)
        self.session = session = Session(self)
        self.renders = renders = RenderCache(self)
        self.dialogs = FileDialogs(self, preferences)
        self.document = Document(self, session, preferences, self.dialogs)
        self.files = Files(self, session, self.document, self.dialogs)
        self.exporter = Exporter(self, session, self.document, self.dialogs, preferences)
        self.help = Help(self)
        self.photo_queue = PhotoQueue(session)
        self._may_close = False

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
        self.menus = Menus(self.menuBar(), self)
        self._connect()
        self.settings.use_units(preferences.units)
        self._refresh()

    def _lay_out(self) -> None:
        self.tabs = configure(QTabWidget(), documentMode=True, accessibleName=tr("Preview"))
        self.tabs.tabBar().setDrawBase(False)
        for name, view in zip(VIEWS, (self.cards, self.card, self.sheets, self.play)):
            self.tabs.addTab(view, tr(name))
        right = container(column(self.settings, self.export_bar, spacing=0))
        right.setMinimumWidth(self.settings.design.sizeHint().width() + 44)
        self.workspace = Workspace(self.symbols, self.tabs, self.problems, right)
        self.workspace.restoreState(self.preferences.get("panels", QByteArray()))
        self.pages = QStackedWidget()
        self.pages.addWidget(self.start)
        self.pages.addWidget(self.workspace)
        self.setCentralWidget(self.pages)

    def _add_status_bar(self) -> None:
        self.activity = label(role="quiet")
        self.progress = configure(QProgressBar(), textVisible=False, maximumWidth=160, accessibleName=tr("Progress"))
        self.cancel = button(tr("Cancel"), self._cancel)
        for part in (self.activity, self.progress, self.cancel):
            self.statusBar().addPermanentWidget(part)
            part.hide()
        self.statusBar().setFixedHeight(self.fontMetrics().height() + 12)
        self._ticker = QTimer(self, interval=100)
        self._ticker.timeout.connect(self._show_progress)

    def _connect(self) -> None:
        session, files, exporter = self.session, self.files, self.exporter
        self.start.folder_asked.connect(files.add_folder)
        self.start.words_asked.connect(files.add_words)
        self.start.deck_asked.connect(self.document.choose_and_open)
        self.start.source_chosen.connect(files.take)
        self.symbols.selected.connect(self.cards.light_up)
        self.cards.all_wanted.connect(self.symbols.tiles.clearSelection)
        self.cards.opened.connect(self._open_card)
        self.problems.symbols_blamed.connect(self.symbols.tiles.select_ids)
        self.problems.option_blamed.connect(self.settings.reveal)
        self.help.option_blamed.connect(self.settings.reveal)
        self.settings.fields["paper"].template_asked.connect(files.choose_template)
        self.settings.fields["back"].picture_asked.connect(files.choose_back)
        self.settings.fields["press"].profile_asked.connect(files.choose_profile)
        self.settings.back_design_asked.connect(self.edit_back)
        self.export_bar.export_asked.connect(lambda: exporter.export(PDF))
        self.export_bar.reprint_asked.connect(lambda: exporter.reprint(exporter.changed_cards))
        self.cards.reprint_asked.connect(exporter.reprint)
        exporter.changes_known.connect(lambda: self.export_bar.offer_reprint(len(exporter.changed_cards)))
        self.document.about_to_write.connect(self.settings.commit_typing)
        exporter.exported.connect(self._announce_export)
        self.document.saved.connect(self._refresh)
        self.document.saved.connect(lambda: self.statusBar().showMessage(tr("Saved."), NOTICE_MS))
        self.document.autosave.failed.connect(self._announce_failed_autosave)
        files.models_adopted.connect(self.photo_queue.resume)
        files.models_adopted.connect(lambda: self.statusBar().showMessage(tr("The models are in place."), NOTICE_MS))
        self.tabs.currentChanged.connect(
            lambda: self.photo_queue.hold(self.tabs.currentWidget() in (self.card, self.play))
        )
        session.closed.connect(self.renders.forget)
        session.changed.connect(self._refresh)
        session.arrived.connect(self._refresh)
        session.tasks.failed.connect(self.help.report)
        session.tasks.changed.connect(lambda: self._ticker.isActive() or self._ticker.start())

    def show_view(self, number: int) -> None:
        self.tabs.setCurrentIndex(number)
        self.tabs.currentWidget().setFocus()

    def zoom_by(self, steps: int) -> None:
        (self.sheets if self.tabs.currentWidget() is self.sheets else self.cards).zoom.step(steps)

    def edit_back(self) -> None:
        from rondelle.gui.settings.back_editor import BackEditor  # and with it reportlab

        self.settings.commit_typing()
        BackEditor(self, self.session, self.renders, self.dialogs.picture).open()

    def use_theme(self, name: str) -> None:
        self.preferences.set("theme", name)
        theme.apply(name)

    def use_units(self, name: str) -> None:
        self.preferences.set("units", name)
        self.settings.use_units(name)

    def use_language(self, choice: str) -> None:
        self.preferences.set("language", choice)
        QTimer.singleShot(0, self, self._build_again)  # not from within the menu that is to go

    def shut_down(self, keep_autosave: bool = False) -> None:
        self.session.stop()
        self.renders.stop()
        self.document.autosave.close(keep_autosave)

    def closeEvent(self, event: QCloseEvent) -> None:
        def close_soon() -> None:
            self._may_close = True
            QTimer.singleShot(0, self, self.close)

        if not self._may_close:
            self.document.close_deck(close_soon)
        event.setAccepted(self._may_close)
        self.preferences.set("geometry", self.saveGeometry())
        if self.workspace.isVisible() and not self.workspace.is_narrow:
            self.preferences.set("panels", self.workspace.saveState())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if data.hasUrls() or data.hasImage() or data.hasText():
            event.setDropAction(Qt.DropAction.CopyAction)  # never a move: the source would delete its files
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.files.take_dropped(event.mimeData())

    def _build_again(self) -> None:
        """Every part is made anew, in the chosen language, once no file is being read or written."""
        earlier, tab = self.session, self.tabs.currentIndex()
        if (
            earlier.is_reading
            or self.document.is_saving
            or any(task.state and task.state[0] == "writing" for task in earlier.tasks.running)
        ):
            QTimer.singleShot(BUSY_MS, self, self._build_again)
            return
        self.shut_down()
        for part in (
            earlier,
            self.renders,
            self.files,
            self.document,
            self.dialogs,
            self.exporter,
            self.help,
            self._ticker,
        ):
            part.deleteLater()
        self.setMenuBar(QMenuBar())
        self.setStatusBar(QStatusBar())
        self._build()
        self.session.continue_from(earlier)
        self.tabs.setCurrentIndex(tab)

    def _follow_system_theme(self) -> None:
        theme.apply(self.preferences.theme)

    def _open_card(self, number: int) -> None:
        self.card.open(number)
        self.show_view(self.tabs.indexOf(self.card))

    def _announce_export(self, done: Exported) -> None:
        path = done.path
        assert path
        self.export_bar.offer(path)
        if done.advice:
            message_box(self, tr(done.advice), QMessageBox.Icon.Information).open()
        if path.suffix.lower() == PDF.ending:
            notice = tr("Exported {path}. Print it at actual size (100%).", path=path)
        else:
            notice = tr("Exported {path}.", path=path)
        self.statusBar().showMessage(notice, 3 * NOTICE_MS)

    def _announce_failed_autosave(self, error: Exception) -> None:
        why = error.message if isinstance(error, RondelleError) else repr(error)
        self.statusBar().showMessage(tr("Autosave failed. {why}", why=why))

    def _refresh(self) -> None:
        session = self.session
        has_deck = bool(session.deck.symbols or session.is_reading)
        if not has_deck:
            self.start.show_recent(self.preferences.recent)
        self.pages.setCurrentWidget(self.workspace if has_deck else self.start)
        self.setWindowTitle(f"{self.document.name.replace('[*]', '')}[*] – Rondelle" if has_deck else "Rondelle[*]")
        self.setWindowModified(has_deck and session.is_modified)

    def _show_progress(self) -> None:
        shown = [task for task in self.session.tasks.running if task.cancellable and task.state and not task.cancelled]
        states = [task.state for task in shown if task.state]
        for part in (self.activity, self.progress):
            part.setVisible(bool(shown))
        self.cancel.setVisible(not all(task.is_committed for task in shown))
        if states:
            stage, done, total = states[0]
            self.activity.setText(
                {
                    "reading": tr("Reading…"),
                    "fetching": tr("Downloading the models that cut out photos (5 MB, once)"),
                    "cutting": tr("Cutting out photos"),
                    "packing": tr("Arranging"),
                    "writing": tr("Writing"),
                    "sending": tr("Sending to the printer"),
                }[stage]
            )
            self.progress.setRange(0, 0 if stage == "sending" else max(total, 1))
            self.progress.setValue(done)
        elif not self.session.tasks.running:
            self._ticker.stop()

    def _cancel(self) -> None:
        self.session.cancel()
        self.statusBar().showMessage(tr("Cancelled."), NOTICE_MS)
