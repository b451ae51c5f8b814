"""Work that runs off the window's thread, reports back on it, and can be cancelled."""

import threading
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from rondelle.base.errors import Cancelled
from rondelle.base.progress import Stage


class Task:
    def __init__(self, tasks: "Tasks", cancellable: bool) -> None:
        self._tasks = tasks
        self.cancellable = cancellable
        self.cancelled = False
        self.is_committed = False
        self.state: tuple[Stage, int, int] | None = None
        self.thread: threading.Thread | None = None

    def cancel(self) -> None:
        self.cancelled = not self.is_committed

    def commit(self, stage: Stage) -> None:
        """From here on it cannot be cancelled."""
        self.is_committed = True
        self.progress(stage, 0, 0)

    def progress(self, stage: Stage, done: int, total: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.state = stage, done, total

    def post(self, receiver: Callable[[Any], object], value: Any) -> None:
        """Call `receiver(value)` on the window's thread, unless the task has been cancelled by then."""
        self._tasks.posted.emit(lambda: self.cancelled or receiver(value))


class Tasks(QObject):
    posted = Signal(object)
    changed = Signal()
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: list[Task] = []
        self.posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        work: Callable[[Task], Any],
        done: Callable[[Any], object],
        failed: Callable[[Exception], object] | None = None,
        cancellable: bool = False,
    ) -> Task:
        """The user is offered to cancel only `cancellable` tasks; their owners may cancel any."""
        task = Task(self, cancellable)

        def run() -> None:
            try:
                task.post(done, work(task))
            except Cancelled:
                pass
            except Exception as error:
                task.post(failed or self.failed.emit, error)
            self.posted.emit(lambda: self._end(task))

        task.thread = threading.Thread(target=run, daemon=True)
        self.running.append(task)
        task.thread.start()
        self.changed.emit()
        return task

    def stop_all(self) -> None:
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
