"""Run work on a background thread, deliver its result on the window's thread, and let it be cancelled."""

import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal

from rondelle.base.errors import Cancelled
from rondelle.base.progress import Stage


class TaskState(NamedTuple):
    """What a task last reported of its progress."""

    stage: Stage
    done: int
    total: int


class Task:
    """One piece of background work. The work receives it, to report progress and to learn that it was cancelled."""

    def __init__(self, tasks: "Tasks", has_cancel_button: bool) -> None:
        self._tasks = tasks
        self.has_cancel_button = has_cancel_button
        self.is_quiet = False  # it is housekeeping, which the status bar does not show
        self.cancelled = False
        self.is_committed = False
        self.state: TaskState | None = None
        self.thread: threading.Thread | None = None

    def cancel(self) -> None:
        """Stop the work at its next progress report and drop its result, unless it has committed."""
        if not self.is_committed:
            self.cancelled = True

    def commit(self, stage: Stage) -> None:
        """Enter a last stage that cannot be cancelled. Raise `Cancelled` if the task already was."""
        self.is_committed = True
        self.progress(stage, 0, 0)

    def progress(self, stage: Stage, done: int, total: int) -> None:
        """Record how far the work has come, or raise `Cancelled`. The lower layers take this as their callback."""
        if self.cancelled:
            raise Cancelled
        self.state = TaskState(stage, done, total)

    def post(self, receiver: Callable[[Any], object], value: Any) -> None:
        """Call `receiver(value)` on the window's thread, unless the task has been cancelled by then."""

        def deliver() -> None:
            if not self.cancelled:
                receiver(value)

        self._tasks.posted.emit(deliver)


class Tasks(QObject):
    """Starts tasks, and knows which are running."""

    posted = Signal(object)  # a function to call on the window's thread
    changed = Signal()  # a task has started or ended
    failed = Signal(object)  # an exception that should be shown to the user

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: list[Task] = []
        self.are_stopped = False  # for good, as the window closes
        self.posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        work: Callable[[Task], Any],
        done: Callable[[Any], object],
        failed: Callable[[Exception], object] | None = None,
        has_cancel_button: bool = False,
    ) -> Task:
        """Run `work` on a new thread, then pass its result to `done` or its exception to `failed`.

        Without `failed`, an exception is shown to the user. A cancelled task calls neither.
        The code that started a task can cancel it even if the user has no button for that.
        """
        task = Task(self, has_cancel_button)
        on_error = failed or self.failed.emit

        def run() -> None:
            try:
                task.post(done, work(task))
            except Cancelled:
                pass
            except Exception as error:
                task.post(on_error, error)
            self.posted.emit(lambda: self._end(task))

        task.thread = threading.Thread(target=run, daemon=True)
        self.running.append(task)
        task.thread.start()
        self.changed.emit()
        return task

    def start_quietly(self, work: Callable[[Task], Any], done: Callable[[Any], object] = lambda _: None) -> Task:
        """Start work that the user did not ask for. It is not shown, nor is its failure: real work meets that again."""
        task = self.start(work, done, failed=lambda _: None)
        task.is_quiet = True
        return task

    def stop_all(self) -> None:
        """Cancel every task that has not committed, and wait until all their threads have ended."""
        self.are_stopped = True
        for task in self.running:
            task.cancel()
        for task in self.running:
            if task.thread:
                task.thread.join()

    def _deliver(self, call: Callable[[], object]) -> None:
        call()

    def _end(self, task: Task) -> None:
        self.running.remove(task)
        self.changed.emit()
