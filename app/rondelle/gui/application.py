"""Start Qt and open the window."""

import gc
import os
import signal
import sys
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from rondelle.base.errors import INTERRUPTED
from rondelle.base.pool import pool
from rondelle.base.resources import ASSETS, data_folder
from rondelle.gui import warm_up
from rondelle.gui.window.main_window import Window
from rondelle.gui.window.preferences import Preferences

REPEATED_ARGUMENTS_MS = 5000  # for so long after the start, an event that repeats an argument is ignored
SIGNAL_CHECK_MS = 200
THREAD_SWITCH_SECONDS = 0.0005
WARM_UP_AFTER_MS = 50  # the window is painted first
WORKER_NICENESS = 8


class Application(QApplication):
    """Passes the window the files that macOS sends as events, such as a double-clicked deck."""

    window: Window | None = None

    def __init__(self, sources: Sequence[str]) -> None:
        # At the start macOS sends each argument again as an event. Qt drops only those spelt as it was given them.
        self._arguments = {os.path.realpath(source) for source in sources}
        super().__init__(["rondelle", *sources])

    def forget_arguments(self) -> None:
        """Stop ignoring events for the files that were given on the command line."""
        self._arguments.clear()

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent) or not self.window:
            return super().event(event)
        if os.path.realpath(event.file()) not in self._arguments:
            self.window.files.take([event.file()])
        return True


def start(sources: Sequence[str]) -> Window:
    """Create the application and show its window, which reads the sources once the event loop runs."""
    # Background work must hand back the interpreter and the cores quickly, or the window stutters.
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    pool.niceness = WORKER_NICENESS

    application = Application(sources)
    application.setApplicationName("Rondelle")
    application.setDesktopFileName("rondelle")
    application.setWindowIcon(QIcon(str(ASSETS / "icon.svg")))
    window = Window(Preferences(data_folder()))
    application.window = window
    sys.excepthook = lambda kind, error, trace: window.help.report(error)
    gc.freeze()  # a full collection stops every thread, and most of what it would visit is there for good

    window.show()
    QTimer.singleShot(WARM_UP_AFTER_MS, lambda: warm_up.start(window.session))
    QTimer.singleShot(0, lambda: window.files.welcome(sources))
    QTimer.singleShot(REPEATED_ARGUMENTS_MS, application.forget_arguments)
    return window


def run(sources: Sequence[str]) -> int:
    """Run the window until it is closed or interrupted, and return the exit status."""
    window = start(sources)
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, lambda *_: QApplication.exit(INTERRUPTED))
    # Python handles signals only while Python code runs, so this timer runs a little now and then.
    heartbeat = QTimer(window, interval=SIGNAL_CHECK_MS)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    status = QApplication.exec()
    window.shut_down(keep_autosave=status == INTERRUPTED)
    return status
