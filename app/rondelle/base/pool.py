"""A pool of worker processes, for work that is heavy, holds the GIL, or may hang or crash on a bad file."""

import atexit
import os
import pickle
import queue
import reprlib
import threading
import time
import weakref
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from rondelle.base.errors import RondelleError
from rondelle.base.log import logger
from rondelle.base.progress import Progress, Stage, silent
from rondelle.base.worker import BROKEN_PIPE, Worker

Result = TypeVar("Result")

MOST_WORKERS = 4  # each holds over 100 MB, beside those that cut out photos
POLL_SECONDS = 0.05
# A longer wait between two polls means that the program was suspended, and is not charged to the work.
LONGEST_POLL_SECONDS = 0.25
# Cancelled work gets this long to end by itself, which is cheaper than starting a new worker.
GRACE_SECONDS = 1.0


class WorkerLost(RondelleError):
    """The work took too long, or its process died."""


class _Call:
    """One piece of work, on its way through a worker."""

    def __init__(self, work: Callable[[], Any], needs: Sequence[str], seconds: int | None) -> None:
        self._work, self._needs, self._seconds = work, needs, seconds
        self._worker: Worker | None = None
        self._spent: float | None = None  # once the worker has started and loaded what it needs
        self._aborted = False

    def run(self, worker: Worker) -> Any:
        request = pickle.dumps(self._work)
        self._worker = worker
        try:
            worker.load(self._needs)
            self._spent = 0.0
            outcome, trace = worker.ask(request)
        except BROKEN_PIPE:
            worker.stop()
            return self._lost(worker.process.returncode)
        finally:
            self._worker = None
        if self._aborted:  # just as it answered
            worker.stop()
        if trace:
            logger.error("%s failed:\n%s", self, trace.rstrip())
        return outcome

    def abort(self) -> None:
        if worker := self._worker:
            self._aborted = True
            worker.process.kill()

    def charge(self, seconds: float) -> None:
        if self._spent is not None:
            self._spent += seconds
        if self._is_overdue:
            self.abort()

    @property
    def _is_overdue(self) -> bool:
        return self._seconds is not None and (self._spent or 0) > self._seconds

    def _lost(self, status: int) -> WorkerLost:
        if self._is_overdue:
            logger.error("%s took over %s s.", self, self._seconds)
            return WorkerLost(
                "It took over {seconds} s.", "Save it again in a simpler form, such as PNG.", seconds=self._seconds or 0
            )
        if not self._aborted:
            logger.error("%s ended its worker with status %s.", self, status)
        return WorkerLost("It crashed a worker process.", "Save it again in a simpler form, such as PNG.")

    def __str__(self) -> str:
        if not isinstance(self._work, partial):
            return repr(self._work)
        brief = reprlib.Repr()
        brief.maxother = 200
        return f"{self._work.func.__name__}{brief.repr(self._work.args)}"


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """It starts workers only when there is work. Work is anything that can be pickled and called, like a `partial`."""

    def __init__(self, size: int, niceness: int = 0) -> None:
        """With a `niceness`, up to 19, workers that start from then on run at a lower priority."""
        self.size, self.niceness = size, niceness
        self._workers: weakref.WeakSet[Worker] = weakref.WeakSet()
        self._parents_workers: list[Worker] = []
        self._start_afresh()
        atexit.register(self.stop_idle)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._start_afresh)

    def warm_up(self, *modules: str) -> None:
        """Start every worker now, and have it import what it will need."""
        for _ in range(self.size):
            self._threads.submit(self._run, _Call(tuple, modules, None))

    def each(
        self,
        works: Sequence[Callable[[], Result]],
        stage: Stage,
        progress: Progress = silent,
        *,
        seconds: int | None = None,
        needs: Sequence[str] = (),
    ) -> Iterator[tuple[int, Result | RondelleError]]:
        """Yield (index, result or refusal) as each finishes. Importing what it `needs` is not part of its `seconds`."""
        waiting = list(enumerate(works))[::-1]
        running: dict[Future, tuple[int, _Call]] = {}
        polled = time.monotonic()
        try:
            while waiting or running:
                progress(stage, len(works) - len(waiting) - len(running), len(works))
                # Queueing only a few at a time lets other callers' work take its turn.
                while waiting and len(running) <= self.size:
                    index, work = waiting.pop()
                    call = _Call(work, needs, seconds)
                    running[self._threads.submit(self._run, call)] = index, call
                for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                    outcome = future.result()
                    if isinstance(outcome, Exception) and not isinstance(outcome, RondelleError):
                        raise outcome
                    yield running.pop(future)[0], outcome
                before, polled = polled, time.monotonic()
                for _, call in running.values():
                    call.charge(min(polled - before, LONGEST_POLL_SECONDS))
            progress(stage, len(works), len(works))
        finally:
            for future, (_, call) in running.items():
                if not future.cancel():
                    threading.Thread(target=_abort_unless_done, args=(future, call), daemon=True).start()

    def result(self, work: Callable[[], Result], stage: Stage, progress: Progress = silent) -> Result:
        """Of one piece of work. A refusal is raised."""
        ((_, outcome),) = self.each([work], stage, progress)
        if isinstance(outcome, RondelleError):
            raise outcome
        return outcome

    def stop_idle(self) -> None:
        with suppress(queue.Empty):
            while True:
                self._idle.get_nowait().stop()

    def _start_afresh(self) -> None:
        """A forked child has none of the threads, and must leave its parent's workers alone."""
        for worker in self._workers:
            worker.disown()
        self._parents_workers += self._workers  # kept, for closing a pipe needs a lock that a lost thread may hold
        self._workers.clear()
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()
        self._threads = ThreadPoolExecutor(self.size, "rondelle-worker")

    def _run(self, call: _Call) -> Any:
        worker = self._take_worker()
        try:
            return call.run(worker)
        finally:
            self._idle.put(worker)

    def _take_worker(self) -> Worker:
        with suppress(queue.Empty):
            while (worker := self._idle.get_nowait()).process.poll() is not None:
                worker.stop()
            return worker
        self._workers.add(worker := Worker(self.niceness))
        return worker


def _abort_unless_done(future: Future, call: _Call) -> None:
    while wait([future], GRACE_SECONDS).not_done:
        call.abort()


pool = Pool(min(cores(), MOST_WORKERS))
