"""A pool of worker processes, for work that is heavy, holds the GIL, or may hang or crash on a bad file.

Each running task has a thread here, which borrows a `Worker` and waits for its answer. worker_errors.py lists the
ways in which a task can fail.
"""

import atexit
import os
import queue
import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, TypeVar

from rondelle.base.errors import RondelleError
from rondelle.base.progress import Progress, Stage, silent
from rondelle.base.worker import Task, Worker
from rondelle.base.worker_errors import BrokenInstallation, MachineError, WorkerCrashed

Result = TypeVar("Result")

MOST_WORKERS = 4  # each holds over 100 MB, beside those that cut out photos
PROGRESS_SECONDS = 0.05  # between calls of the progress callback, which is the caller's chance to cancel


def cores() -> int:
    """Return the number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool:
    """Runs functions in up to `size` worker processes, which start only when there is work for them.

    A function takes no arguments and must be fit to pickle, so it is usually a `partial`.
    """

    def __init__(self, size: int, niceness: int = 0) -> None:
        self.size = size
        self.niceness = niceness  # up to 19: how much lower the priority is of workers that start from now on
        self._workers: weakref.WeakSet[Worker] = weakref.WeakSet()
        self._parents_workers: list[Worker] = []
        self._reset()
        atexit.register(self.stop_idle)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._reset_after_fork)

    def warm_up(self, *modules: str, rehearsal: Callable[[], object] = os.getpid) -> None:
        """Start every worker now, and have it import and rehearse what it will need.

        A failure here shows again in real work.
        """
        for _ in range(self.size):
            self._threads.submit(self._run, Task(rehearsal, modules))

    def each(
        self,
        functions: Sequence[Callable[[], Result]],
        stage: Stage,
        progress: Progress = silent,
        *,
        cpu_seconds: float | None = None,
        needs: Sequence[str] = (),
    ) -> Iterator[tuple[int, Result | RondelleError]]:
        """Call the functions in workers, and yield each one's index with its result or its error, as they finish.

        Each may use `cpu_seconds` of CPU time, apart from importing the modules that it `needs`. Only
        `BrokenInstallation` is raised, because it concerns them all. Leaving the loop early cancels the rest.
        """
        waiting = deque(enumerate(functions))
        running: dict[Future, int] = {}
        cancelled = threading.Event()
        total = len(functions)
        try:
            while waiting or running:
                progress(stage, total - len(waiting) - len(running), total)
                # Queueing only a few at a time lets other callers' work take its turn.
                while waiting and len(running) <= self.size:
                    index, function = waiting.popleft()
                    future = self._threads.submit(self._run, Task(function, needs, cpu_seconds, cancelled))
                    running[future] = index
                for future in wait(running, PROGRESS_SECONDS, FIRST_COMPLETED).done:
                    yield running.pop(future), _result_or_error(future)
            progress(stage, total, total)
        finally:
            cancelled.set()
            for future in running:
                future.cancel()

    def result(self, function: Callable[[], Result], stage: Stage, progress: Progress = silent) -> Result:
        """Call one function in a worker, and return its result or raise its error."""
        [(_, outcome)] = self.each([function], stage, progress)
        if isinstance(outcome, RondelleError):
            raise outcome
        return outcome

    def stop_idle(self) -> None:
        """End the workers that have no task. Others will start when they are needed."""
        with suppress(queue.Empty):
            while True:
                self._idle.get_nowait().stop()

    def _run(self, task: Task) -> Any:
        """Return the task's result. If the failure may have been bad luck, try once more, in a new worker."""
        try:
            return self._run_in(self._idle_worker() or self._new_worker(), task)
        except (MachineError, WorkerCrashed):
            if task.cancelled.is_set():
                raise
        return self._run_in(self._new_worker(), task)

    def _run_in(self, worker: Worker, task: Task) -> Any:
        """Return the task's result, and keep the worker for the next task if it is still sound."""
        try:
            return worker.run(task)
        except (MachineError, BrokenInstallation):
            worker.stop()  # it may hold much memory, or half an imported library
            raise
        finally:
            if worker.is_alive:
                self._idle.put(worker)

    def _idle_worker(self) -> Worker | None:
        """Take a worker that has no task, passing over any that has died meanwhile."""
        with suppress(queue.Empty):
            while True:
                worker = self._idle.get_nowait()
                if worker.is_alive:
                    return worker
                worker.stop()
        return None

    def _new_worker(self) -> Worker:
        worker = Worker(self.niceness)
        self._workers.add(worker)
        return worker

    def _reset(self) -> None:
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()
        self._threads = ThreadPoolExecutor(self.size, "rondelle-worker")

    def _reset_after_fork(self) -> None:
        """Start afresh in a forked child, which has none of the threads and must leave its parent's workers alone."""
        for worker in self._workers:
            worker.disown()
        # They are kept from being collected: closing a pipe needs a lock that one of the lost threads may hold.
        self._parents_workers += self._workers
        self._workers.clear()
        self._reset()


def _result_or_error(future: Future) -> Any:
    """Return a finished task's result, or its error if that concerns only this task."""
    try:
        return future.result()
    except BrokenInstallation:
        raise
    except RondelleError as error:
        return error.with_traceback(None)  # its frames would keep the task's input alive


pool = Pool(min(cores(), MOST_WORKERS))
