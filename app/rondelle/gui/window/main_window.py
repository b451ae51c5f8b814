"""The main window: it creates the session and all the parts, and connects their signals."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QMainWindow, QMenuBar, QStackedWidget

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.deck.checks.problems import Problem
from rondelle.export.formats.table import PDF
from rondelle.gui import system, translation
from rondelle.gui.back.step import BackStep
from rondelle.gui.cards.step import CardsStep
from rondelle.gui.comparison_queue import ComparisonQueue
from rondelle.gui.photo_queue import PhotoQueue
from rondelle.gui.printing.step import PrintStep
from rondelle.gui.problems.panel import ProblemPanel
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.settings.fields import SettingFields
from rondelle.gui.symbols.step import SymbolsStep
from rondelle.gui.translation import tr, tr_briefly
from rondelle.gui.widgets import theme
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.small_screens import resize_within_screen
from rondelle.gui.window.actions import OTHER_OUTPUTS
from rondelle.gui.window.document import Document
from rondelle.gui.window.exporter import Exported, Exporter
from rondelle.gui.window.file_dialogs import FileDialogs
from rondelle.gui.window.files import Files, one_picture_in
from rondelle.gui.window.help import Help
from rondelle.gui.window.menus import Menus
from rondelle.gui.window.preferences import Preferences
from rondelle.gui.window.start_page import StartPage, WaitingPage
from rondelle.gui.window.status_bar import StatusBar
from rondelle.gui.window.step_bar import StepBar
from rondelle.gui.window.workspace import Workspace
from rondelle.symbols.sources.collect import Source

EXPORT_NOTICE_MS = 24_000
REBUILD_RETRY_MS = 200
RELEASE_MEMORY_MS = 5000


class Window(QMainWindow):
    """Shows the start page while there is no deck, and otherwise the workspace."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        system.use_one_heap()
        self.preferences = preferences
        self.setAcceptDrops(True)
        self._dragged_picture: Source | None = None
        theme.apply(preferences.theme)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)
        self._build()
        memory_timer = QTimer(self, interval=RELEASE_MEMORY_MS)
        memory_timer.timeout.connect(system.release_free_memory)
        memory_timer.start()
        if not self.restoreGeometry(preferences.get("geometry", QByteArray())):
            resize_within_screen(self, 1400, 880)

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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let Enter press the button that has the focus, as it does in a dialog."""
        focused = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focused, QAbstractButton):
            focused.animateClick()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if data.hasUrls() or data.hasImage() or data.hasText():
            event.setDropAction(Qt.DropAction.CopyAction)  # never a move: the source would delete its files
            event.accept()
        self._dragged_picture = one_picture_in(data)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self.symbols.tiles.mark_drop_target(self._word_under(event))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.symbols.tiles.mark_drop_target(None)

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.symbols.tiles.mark_drop_target(None)
        self._dragged_picture = one_picture_in(event.mimeData())  # some programs hand it over only now
        word_id = self._word_under(event)
        if self._dragged_picture and word_id is not None:
            self.symbols.commands.words.give_picture(word_id, self._dragged_picture)
        else:
            self.files.take_dropped(event.mimeData())

    def _word_under(self, event: QDropEvent) -> int | None:
        """Return the id of the word that would take the picture that is being dragged, if it is over one."""
        viewport = self.symbols.tiles.viewport()
        position = viewport.mapFrom(self, event.position().toPoint())
        if self._dragged_picture and viewport.isVisible() and viewport.rect().contains(position):
            return self.symbols.tiles.word_at(position)
        return None

    def _build(self) -> None:
        translation.use_language(self.preferences.language)
        self._may_close = False
        self._create_services()
        self._create_widgets()
        self._lay_out()
        self.menus = Menus(self.menuBar(), self)
        self._connect_session()
        self._connect_steps()
        self._connect_files()
        self._connect_printing()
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
        self.comparisons = ComparisonQueue(self.session, self.photo_queue)
        self.tracker = ProblemTracker(self.session, self.comparisons)
        self.settings = SettingFields(self, self.session)

    def _create_widgets(self) -> None:
        session = self.session
        self.start = StartPage()
        self.waiting = WaitingPage()
        self.bar = StepBar(session, self.tracker)
        self.symbols = SymbolsStep(session, self.renders, self.tracker, self.dialogs.picture)
        self.cards = CardsStep(session, self.renders, self.settings)
        self.back = BackStep(session, self.renders, self.settings, self.tracker)
        self.printing = PrintStep(session, self.renders, self.settings, self.tracker, self.dialogs.existing_file)
        self.problems = ProblemPanel(session, self.renders, self.tracker)
        self.status = StatusBar(session)

    def _lay_out(self) -> None:
        # From the outside in, since Qt styles all that is within a widget again each time that it gets a parent.
        self.pages = QStackedWidget()
        self.setCentralWidget(self.pages)
        steps = (self.symbols, self.cards, self.back, self.printing)
        self.workspace = Workspace(self.pages, self.bar, steps, self.problems)
        self.pages.addWidget(self.start)
        self.pages.addWidget(self.workspace)
        self.pages.addWidget(self.waiting)
        self.setStatusBar(self.status)
        self.status.setFixedHeight(self.fontMetrics().height() + 10)

    def _connect_session(self) -> None:
        self.session.closed.connect(self.renders.clear)
        self.session.closed.connect(self.workspace.start_afresh)
        self.session.changed.connect(self._refresh)
        self.session.reading_changed.connect(self._refresh)
        self.symbols.commands.words.waiting_changed.connect(self._refresh)
        self.session.tasks.failed.connect(self.help.report)

    def _connect_steps(self) -> None:
        self.tracker.command_asked.connect(self._run_command)
        self.tracker.setting_asked.connect(self._reveal_setting)
        self.tracker.news_arrived.connect(lambda news: self.status.announce(tr_briefly(news)))
        self.help.option_blamed.connect(self._reveal_setting)
        self.cards.view_changed.connect(self._hold_photos_if_needed)
        self.workspace.stack.currentChanged.connect(self._hold_photos_if_needed)
        self.symbols.advice.look_asked.connect(lambda: self.menus.actions["tab_2"].trigger())
        self.back.picture_asked.connect(self.files.choose_back)

    def _connect_files(self) -> None:
        self.start.command_asked.connect(lambda id: self.menus.actions[id].trigger())
        self.start.source_chosen.connect(self.files.take)
        self.files.words_added.connect(self.symbols.commands.words.follow_added_words)
        self.start.choices_asked.connect(self.files.add_from_library)
        self.files.models_adopted.connect(self.comparisons.retry)
        self.files.models_adopted.connect(lambda: self.status.announce(tr("The models are in place.")))
        self.document.about_to_write.connect(self.settings.commit_typing)
        self.document.saved.connect(self._refresh)
        self.document.saved.connect(lambda: self.status.announce(tr("Saved.")))
        self.document.autosave.failed.connect(self._announce_failed_autosave)

    def _connect_printing(self) -> None:
        self.bar.export_asked.connect(self._export)
        self.cards.overview.reprint_asked.connect(self.exporter.reprint)
        self.settings.fields["press"].profile_asked.connect(self.files.choose_profile)
        self.printing.formats_menu.addActions([self.menus.actions[entry.id] for entry in OTHER_OUTPUTS if entry])
        self.printing.command_asked.connect(lambda id: self.menus.actions[id].trigger())
        self.printing.problems_asked.connect(self.workspace.show_problems)
        self.exporter.get_destination = lambda: self.printing.destination
        self.printing.test_sheet_asked.connect(self.exporter.print_test_sheet)
        self.printing.backs_asked.connect(self.exporter.reprint_backs)
        self.printing.whole_cards_asked.connect(self.exporter.reprint_whole_cards)
        self.exporter.changes_known.connect(self._offer_reprint)
        self.exporter.exported.connect(self._announce_export)
        self.exporter.print_explained.connect(self._show_instructions)

    def _rebuild(self) -> None:
        """Make every part anew in the chosen language, once no file is being read or written."""
        if self._is_using_files():
            QTimer.singleShot(REBUILD_RETRY_MS, self, self._rebuild)
            return
        earlier_session = self.session
        step = self.workspace.stack.currentIndex()
        destinations = self.printing.options.history
        source_name = self.document.source_name
        self.shut_down()
        for service in (self.session, self.renders, self.dialogs, self.document, self.files, self.exporter, self.help):
            service.deleteLater()
        self.settings.deleteLater()
        self.setMenuBar(QMenuBar())  # Qt deletes the old one, as it does the widgets that `_build` replaces
        self._build()
        self.document.source_name = source_name
        self.printing.options.history = destinations
        self.session.continue_from(earlier_session)
        self.workspace.show_step(step)

    def _is_using_files(self) -> bool:
        stages = [task.state.stage for task in self.session.tasks.running if task.state]
        return self.session.is_reading or self.document.is_saving or "writing" in stages

    def _refresh(self) -> None:
        """Show the page and the title that suit the session."""
        if self.session.deck.symbols or self.session.is_reading:
            self.pages.setCurrentWidget(self.waiting if self.symbols.commands.words.is_waiting else self.workspace)
            name = self.document.name.replace("[*]", "")  # Qt shows its mark for "modified" in place of [*]
            self.setWindowTitle(f"{name}[*] – Rondelle")
            self.setWindowModified(self.session.is_modified)
        else:
            self.workspace.start_afresh()
            self.start.show_recent(self.preferences.recent)
            self.pages.setCurrentWidget(self.start)
            self.start.choose.setFocus()
            self.setWindowTitle("Rondelle[*]")
            self.setWindowModified(False)

    def _follow_system_theme(self) -> None:
        theme.apply(self.preferences.theme)

    def _hold_photos_if_needed(self) -> None:
        self.photo_queue.hold(self.workspace.step is self.cards and self.cards.needs_steady_cards)

    def _run_command(self, id: str, problem: Problem) -> None:
        """Use a menu entry on the symbols of a problem."""
        if problem.symbols:
            self.symbols.tiles.select_ids(problem.symbols)
        self.menus.actions[id].trigger()

    def _reveal_setting(self, name: str) -> None:
        self.workspace.hide_problems()
        self.settings.reveal(name)

    def _export(self) -> None:
        """Export the PDF, or show why that cannot be done."""
        if self.tracker.has_errors:
            self.workspace.show_problems()
        else:
            self.exporter.export(PDF)

    def _offer_reprint(self) -> None:
        history = self.exporter.history
        self.printing.offer_reprint(len(history.new_fronts), len(history.new_backs))

    def _announce_export(self, exported: Exported) -> None:
        if exported.revision == self.session.revision:
            notice = tr("Exported {path}.", path=exported.path)
            if self.comparisons.is_checking:
                notice = tr("Exported {path}. The photos are still being checked.", path=exported.path)
            self._show_instructions(exported.steps, exported.path, exported.problems)
        else:
            notice = tr("Exported {path}, without the changes that you have made since.", path=exported.path)
        self.status.announce(notice, EXPORT_NOTICE_MS)

    def _show_instructions(
        self, steps: Sequence[Message], path: Path | None = None, problems: Sequence[Problem] = ()
    ) -> None:
        self.workspace.hide_problems()
        self.workspace.show_step(self.workspace.steps.index(self.printing))
        self.printing.instructions.present(steps, path, problems)
        self.printing.side.verticalScrollBar().setValue(0)

    def _announce_failed_autosave(self, error: Exception) -> None:
        why = error.message if isinstance(error, RondelleError) else repr(error)
        self.status.showMessage(tr("Autosave failed. {why}", why=why))
