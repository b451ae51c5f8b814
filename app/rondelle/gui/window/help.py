"""What the Help menu shows, and how the window reports a failure."""

import traceback

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QFontDatabase, QTextCursor
from PySide6.QtWidgets import QMessageBox, QPlainTextEdit, QWidget

from rondelle.base import font_files, log
from rondelle.base.errors import RondelleError
from rondelle.base.version import VERSION
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import (
    STRETCH,
    Dialog,
    button,
    column,
    configure,
    label,
    message_box,
    open_externally,
    row,
)
from rondelle.gui.widgets.small_screens import resize_within_screen
from rondelle.gui.window.manual import Manual
from rondelle.symbols.library.entries import CREDIT


class LogDialog(Dialog):
    """Shows the log, scrolled to its end."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Log"))
        self.text = configure(
            QPlainTextEdit(),
            readOnly=True,
            accessibleName=tr("Log"),
            placeholderText=tr("Nothing has gone wrong."),
            font=QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont),
            plainText=log.read(),
        )
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        about = tr("It is kept as {path}, and sent nowhere. It may hold the names of your files.", path=log.path())
        folder = log.path().parent
        open_folder = button(tr("Open its folder"), lambda: open_externally(folder))
        open_folder.setEnabled(folder.is_dir())
        buttons = row(STRETCH, open_folder, button(tr("Close"), self.accept))
        self.setLayout(column(self.text, label(about, "quiet", wrap=True), buttons, margin=14))
        resize_within_screen(self, 820, 480)


class Help(QObject):
    """Opens the manual, the log and the About box, and shows errors."""

    option_blamed = Signal(str)  # the name of a setting that an error was about

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._is_reporting_a_bug = False

    def show_manual(self) -> None:
        """Open the manual, or bring it to the front if it is open."""
        manual = self._window.findChild(Manual) or Manual(self._window)
        manual.raise_()
        manual.activateWindow()

    def show_log(self) -> None:
        """Open the log."""
        LogDialog(self._window).open()

    def show_about(self) -> None:
        """Show the version, the licence and the credits."""
        program = tr("Rondelle {version}, free software under the MIT licence.", version=VERSION)
        families = sorted(["Source Sans Pro", *(font.family for font in font_files.BUILT_IN)])
        fonts = tr("Type: {fonts}, under the SIL Open Font License.", fonts=", ".join(families))
        message_box(self._window, f"{program}\n\n{tr(CREDIT)}.\n{fonts}", QMessageBox.Icon.Information).open()

    def report(self, error: BaseException) -> None:
        """Say what went wrong. The deck is a frozen value, so no failure can have harmed it."""
        if isinstance(error, RondelleError):
            self._report_refusal(error)
        elif not self._is_reporting_a_bug:  # a fault in painting would otherwise open boxes without end
            self._report_bug(error)

    def _report_refusal(self, error: RondelleError) -> None:
        box = message_box(self._window, tr(error.message))
        option = error.message.option
        if option:
            box.finished.connect(lambda: self.option_blamed.emit(option))
        box.open()

    def _report_bug(self, error: BaseException) -> None:
        def finish() -> None:
            self._is_reporting_a_bug = False

        self._is_reporting_a_bug = True
        log.logger.error("The window failed.", exc_info=error)
        text = tr("Something unexpected went wrong. Your deck is unharmed; save it to be safe.")
        box = message_box(self._window, text, QMessageBox.Icon.Critical)
        box.setDetailedText("".join(traceback.format_exception(error)))
        box.finished.connect(finish)
        box.open()
