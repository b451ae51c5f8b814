"""The main window: it creates the session and all the parts, and connects their signals."""

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenuBar, QMessageBox, QStackedWidget, QTabWidget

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
from rondelle.gui.widgets.builders import column, configure, container, message_box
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
from rondelle.gui.window.status_bar import StatusBar
from rondelle.gui.window.workspace import Workspace

EXPORT_NOTICE_MS = 24_000
REBUILD_RETRY_MS = 200
RELEASE_MEMORY_MS = 5000
SETTINGS_PADDING_PIXELS = 44  # the margins and scroll bar of the settings panel


class Window(QMainWindow):
    """Shows the start page while there is no deck, and otherwise the workspace."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        system.use_one_heap()
        self.preferences = preferences
        self.setAcceptDrops(True)
        theme.apply(preferences.theme)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)
        self._build()
        memory_timer = QTimer(self, interval=RELEASE_MEMORY_MS)
        memory_timer.timeout.connect(system.release_free_memory)
        memory_timer.start()
        if not self.restoreGeometry(preferences.get("geometry", QByteArray())):
            resize_within_screen(self, 1400, 880)

    def show_view(self, index: int) -> None:
        """Go to one of the tabs in the middle, and give it the focus."""
        self.tabs.setCurrentIndex(index)
        self.tabs.currentWidget().setFocus()

    def zoom_by(self, steps: int) -> None:
        """Zoom the sheets if they are shown, and otherwise the cards."""
        view = self.sheets if self.tabs.currentWidget() is self.sheets else self.cards
        view.zoom.step(steps)

    def edit_back(self) -> None:
        """Open the editor of the back and the box."""
        from rondelle.gui.settings.back_editor import BackEditor  # late, since it loads reportlab

        self.settings.commit_typing()
        BackEditor(self, self.session, self.renders, self.dialogs.picture).open()

    def use_theme(self, name: str) -> None:
        """Switch to a theme, and remember it."""
        self.preferences.set("theme", name)
        theme.apply(name)

    def use_units(self, name: str) -> None:
        """Show lengths in "mm" or "in", and remember that."""
        self.preferences.set("units", name)
        self.settings.use_units(name)

    def use_language(self, choice: str) -> None:
        """Switch to a language, and remember it."""
        self.preferences.set("language", choice)
        QTimer.singleShot(0, self, self._rebuild)  # not from within the menu, which is about to be deleted

    def shut_down(self, keep_autosave: bool = False) -> None:
        """Stop all background work, and remove the autosave unless it is to be kept."""
        self.session.stop()
        self.renders.stop()
        self.document.autosave.close(keep_autosave)

    def closeEvent(self, event: QCloseEvent) -> None:
        """Close only once the work is safe. If it must be saved first, refuse now and close again afterwards."""

        def allow_closing() -> None:
            self._may_close = True
            QTimer.singleShot(0, self, self.close)

        if not self._may_close:
            self.document.close_deck(then=allow_closing)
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

    def _build(self) -> None:
        translation.use_language(self.preferences.language)
        self._may_close = False
        self._create_services()
        self._create_widgets()
        self._lay_out()
        self.menus = Menus(self.menuBar(), self)
        self._connect_session()
        self._connect_panels()
        self._connect_files()
        self.settings.use_units(self.preferences.units)
        self._refresh()

    def _create_services(self) -> None:
        self.session = Session(self)
        self.renders = RenderCache(self)
        self.dialogs = FileDialogs(self, self.preferences)
        self.document = Document(self, self.session, self.preferences, self.dialogs)
        self.files = Files(self, self.session, self.document, self.dialogs)
        self.exporter = Exporter(self, self.session, self.document, self.dialogs, self.preferences)
        self.help = Help(self)
        self.photo_queue = PhotoQueue(self.session)

    def _create_widgets(self) -> None:
        self.start = StartPage()
        self.symbols = SymbolsPanel(self.session, self.renders)
        self.cards = CardsView(self.session, self.renders)
        self.card = CardEditor(self.session, self.renders)
        self.sheets = SheetsView(self.session, self.renders)
        self.play = PlayView(self.session, self.renders)
        self.problems = ProblemList(self.session)
        self.settings = SettingsPanel(self.session)
        self.export_bar = ExportBar(self.session)
        self.status = StatusBar(self.session)

    def _lay_out(self) -> None:
        self.tabs = configure(QTabWidget(), documentMode=True, accessibleName=tr("Preview"))
        self.tabs.tabBar().setDrawBase(False)
        for name, view in zip(VIEWS, (self.cards, self.card, self.sheets, self.play)):
            self.tabs.addTab(view, tr(name))
        right = container(column(self.settings, self.export_bar, spacing=0))
        right.setMinimumWidth(self.settings.design.sizeHint().width() + SETTINGS_PADDING_PIXELS)
        self.workspace = Workspace(self.symbols, self.tabs, self.problems, right)
        self.workspace.restoreState(self.preferences.get("panels", QByteArray()))

        self.pages = QStackedWidget()
        self.pages.addWidget(self.start)
        self.pages.addWidget(self.workspace)
        self.setCentralWidget(self.pages)
        self.setStatusBar(self.status)
        self.status.setFixedHeight(self.fontMetrics().height() + 12)

    def _connect_session(self) -> None:
        self.session.closed.connect(self.renders.clear)
        self.session.changed.connect(self._refresh)
        self.session.arrived.connect(self._refresh)
        self.session.tasks.failed.connect(self.help.report)

    def _connect_panels(self) -> None:
        self.symbols.selected.connect(self.cards.highlight)
        self.cards.all_wanted.connect(self.symbols.tiles.clearSelection)
        self.cards.opened.connect(self._open_card)
        self.problems.symbols_blamed.connect(self.symbols.tiles.select_ids)
        self.problems.option_blamed.connect(self.settings.reveal)
        self.help.option_blamed.connect(self.settings.reveal)
        self.settings.back_design_asked.connect(self.edit_back)
        self.tabs.currentChanged.connect(self._hold_photos_if_needed)

    def _connect_files(self) -> None:
        self.start.folder_asked.connect(self.files.add_folder)
        self.start.words_asked.connect(self.files.add_words)
        self.start.deck_asked.connect(self.document.choose_and_open)
        self.start.source_chosen.connect(self.files.take)
        self.settings.fields["paper"].template_asked.connect(self.files.choose_template)
        self.settings.fields["back"].picture_asked.connect(self.files.choose_back)
        self.settings.fields["press"].profile_asked.connect(self.files.choose_profile)
        self.files.models_adopted.connect(self.photo_queue.resume)
        self.files.models_adopted.connect(lambda: self.status.announce(tr("The models are in place.")))

        self.document.about_to_write.connect(self.settings.commit_typing)
        self.document.saved.connect(self._refresh)
        self.document.saved.connect(lambda: self.status.announce(tr("Saved.")))
        self.document.autosave.failed.connect(self._announce_failed_autosave)

        self.export_bar.export_asked.connect(lambda: self.exporter.export(PDF))
        self.export_bar.reprint_asked.connect(self.exporter.reprint_changed)
        self.cards.reprint_asked.connect(self.exporter.reprint)
        self.exporter.changes_known.connect(lambda: self.export_bar.offer_reprint(len(self.exporter.changed_cards)))
        self.exporter.exported.connect(self._announce_export)

    def _rebuild(self) -> None:
        """Make every part anew in the chosen language, once no file is being read or written."""
        if self._is_using_files():
            QTimer.singleShot(REBUILD_RETRY_MS, self, self._rebuild)
            return
        earlier_session = self.session
        tab = self.tabs.currentIndex()
        self.shut_down()
        for service in (self.session, self.renders, self.dialogs, self.document, self.files, self.exporter, self.help):
            service.deleteLater()
        self.setMenuBar(QMenuBar())  # Qt deletes the old one, as it does the widgets that `_build` replaces
        self._build()
        self.session.continue_from(earlier_session)
        self.tabs.setCurrentIndex(tab)

    def _is_using_files(self) -> bool:
        stages = [task.state.stage for task in self.session.tasks.running if task.state]
        return self.session.is_reading or self.document.is_saving or "writing" in stages

    def _refresh(self) -> None:
        """Show the page and the title that suit the session."""
        if self.session.deck.symbols or self.session.is_reading:
            self.pages.setCurrentWidget(self.workspace)
            name = self.document.name.replace("[*]", "")  # Qt shows its mark for "modified" in place of [*]
            self.setWindowTitle(f"{name}[*] – Rondelle")
            self.setWindowModified(self.session.is_modified)
        else:
            self.start.show_recent(self.preferences.recent)
            self.pages.setCurrentWidget(self.start)
            self.setWindowTitle("Rondelle[*]")
            self.setWindowModified(False)

    def _follow_system_theme(self) -> None:
        theme.apply(self.preferences.theme)

    def _hold_photos_if_needed(self) -> None:
        self.photo_queue.hold(self.tabs.currentWidget() in (self.card, self.play))

    def _open_card(self, index: int) -> None:
        self.card.open(index)
        self.show_view(self.tabs.indexOf(self.card))

    def _announce_export(self, exported: Exported) -> None:
        path = exported.path
        self.export_bar.offer(path)
        if exported.advice:
            message_box(self, tr(exported.advice), QMessageBox.Icon.Information).open()
        if path.suffix.lower() == PDF.ending:
            notice = tr("Exported {path}. Print it at actual size (100%).", path=path)
        else:
            notice = tr("Exported {path}.", path=path)
        self.status.announce(notice, EXPORT_NOTICE_MS)

    def _announce_failed_autosave(self, error: Exception) -> None:
        why = error.message if isinstance(error, RondelleError) else repr(error)
        self.status.showMessage(tr("Autosave failed. {why}", why=why))
