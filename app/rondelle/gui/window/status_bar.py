"""The status bar: short notices, and the progress of background work with a button to cancel it."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from rondelle.base.messages import Message
from rondelle.base.progress import Stage, fetching_message
from rondelle.gui.session import Session
from rondelle.gui.tasks import TaskState
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import button, configure, label

NOTICE_MS = 8000
REFRESH_MS = 100

_ACTIVITIES: dict[Stage, Message] = {
    "reading": Message("Reading…"),
    "cutting": Message("Cutting out photos"),
    "comparing": Message("Comparing photos"),
    "packing": Message("Arranging"),
    "drawing": Message("Drawing the sheets…"),
    "writing": Message("Writing"),
    "sending": Message("Sending to the printer"),
}


class StatusBar(QStatusBar):
    """Looks at the session's tasks a few times a second, for as long as any are running."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setSizeGripEnabled(False)
        self.setContentsMargins(8, 0, 8, 0)
        self.activity = label(role="quiet")
        self.progress = configure(QProgressBar(), textVisible=False, maximumWidth=160, accessibleName=tr("Progress"))
        self.cancel = button(tr("Cancel"), self._cancel, tip=tr("Stop this work."))
        for part in (self.activity, self.progress, self.cancel):
            self.addPermanentWidget(part)
            part.hide()
        self._timer = QTimer(self, interval=REFRESH_MS)
        self._timer.timeout.connect(self._refresh)
        session.tasks.changed.connect(self._start_refreshing)

    def announce(self, text: str, milliseconds: int = NOTICE_MS) -> None:
        """Show a notice for a while."""
        self.showMessage(text, milliseconds)

    def _start_refreshing(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _refresh(self) -> None:
        running = self._session.tasks.running
        shown = [task for task in running if not task.cancelled and not task.is_quiet]
        reporting = [task.state for task in shown if task.state]
        self.activity.setVisible(bool(shown))
        self.progress.setVisible(bool(shown))
        self.cancel.setVisible(any(task.has_cancel_button and task.state and not task.is_committed for task in shown))
        if reporting:
            self._show_state(reporting[0])
        elif shown:
            self.activity.setText(tr("Working…"))
            self.progress.setRange(0, 0)
        elif not running:
            self._timer.stop()

    def _show_state(self, state: TaskState) -> None:
        if state.stage == "fetching":
            self.activity.setText(tr(fetching_message(state.total)))
        else:
            self.activity.setText(tr(_ACTIVITIES[state.stage]))
        if state.stage == "sending":
            self.progress.setRange(0, 0)  # a bar that only shows that something is going on
        else:
            self.progress.setRange(0, max(state.total, 1))
        self.progress.setValue(state.done)

    def _cancel(self) -> None:
        self._session.cancel()
        self.announce(tr("Cancelled."))
