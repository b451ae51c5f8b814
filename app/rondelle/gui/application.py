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
from rondelle.gui.window.main_window import Window
from rondelle.gui.window.preferences import Preferences
from rondelle.symbols import jobs

ECHOES_MS = 5000


class Application(QApplication):
    window: Window | None = None

    def __init__(self, sources: Sequence[str]) -> None:
        # At the start macOS sends each argument again as an event. Qt drops only those spelt as it was given them.
        self._echoes = {os.path.realpath(source) for source in sources}
        super().__init__(["rondelle", *sources])

    def forget_arguments(self) -> None:
        self._echoes.clear()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and self.window:  # how macOS opens a double-clicked deck
            if os.path.realpath(event.file()) not in self._echoes:
                self.window.files.take([event.file()])
            return True
        return super().event(event)


def start(sources: Sequence[str]) -> Window:
    # Background threads must hand the interpreter back quickly, or the window stutters.
    sys.setswitchinterval(0.0005)
    pool.niceness = 8  # likewise the cores
    application = Application(sources)
    application.setApplicationName("Rondelle")
    application.setDesktopFileName("rondelle")
    application.setWindowIcon(QIcon(str(ASSETS / "icon.svg")))
    window = application.window = Window(Preferences(data_folder()))
    sys.excepthook = lambda kind, error, trace: window.help.report(error)
    gc.freeze()  # a full collection stops every thread, and most of what it would visit is there for good
    window.show()
    QTimer.singleShot(0, lambda: pool.warm_up(*jobs.MODULES, "rondelle.layout.packer"))
    QTimer.singleShot(0, lambda: window.files.welcome(sources))
    QTimer.singleShot(ECHOES_MS, application.forget_arguments)
    return window


def run(sources: Sequence[str]) -> int:
    window = start(sources)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: QApplication.exit(INTERRUPTED))
    heartbeat = QTimer(window, interval=200)  # Python sees signals only while it runs
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    status = QApplication.exec()
    window.shut_down(keep_autosave=status == INTERRUPTED)
    return status
