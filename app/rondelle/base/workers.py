"""Worker processes, for work that is heavy, holds the GIL, or may hang or crash on a bad file.

Each worker is a fresh interpreter that runs `serve`. Unlike multiprocessing, that never imports the
caller's script, behaves alike on every platform and in a frozen app, and lets one worker be killed
at the cost of one task.
"""

import atexit
import gc
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, TypeVar

from rondelle.base import blobs
from rondelle.base.errors import RondelleError
from rondelle.base.progress import Progress, Stage, silent

Result = TypeVar("Result")

FROZEN_FLAG = "--serve-as-worker"
MOST_WORKERS = 8
POLL_SECONDS = 0.05
# A cancelled task gets this long to end by itself, which is cheaper than starting a new worker.
GRACE_SECONDS = 1.0
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    # glibc would hand each image's memory back to the system, and fault it in again for the next.
    "MALLOC_MMAP_THRESHOLD_": str(2**25),
    "MALLOC_TRIM_THRESHOLD_": str(2**26),
}


class WorkerLost(RondelleError):
    """The task took too long, or its process died."""


class _Worker:
    def __init__(self) -> None:
        start = "import os, sys; sys.path[:] = sys.argv[1:]; from rondelle.base.workers import serve; serve()"
        arguments = [FROZEN_FLAG] if getattr(sys, "frozen", False) else ["-c", start, *sys.path]
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def ask(self, request: bytes) -> Any:
        assert self.process.stdin and self.process.stdout
        pickle.dump(request, self.process.stdin)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)

    def stop(self) -> None:
        self.process.kill()
        with suppress(OSError, ValueError):
            self.process.communicate()


class _Task:
    def __init__(self, function: Callable[..., Any], arguments: tuple, seconds: float | None) -> None:
        self.call, self.seconds = (function, arguments), seconds
        self.worker: _Worker | None = None
        self.started = 0.0
        self.aborted = False

    def run(self) -> Any:
        request = pickle.dumps(self.call)
        worker = _take_worker()
        self.started, self.worker = time.monotonic(), worker
        try:
            answer = worker.ask(request)
        except (EOFError, OSError, pickle.UnpicklingError):
            cause = f"It took over {self.seconds} s." if self.aborted else "It crashed a worker process."
            answer = WorkerLost(cause, "Save it again in a simpler form, such as PNG.")
            worker.stop()
        self.worker = None
        _idle.put(worker)
        return answer

    def abort(self) -> None:
        if worker := self.worker:
            self.aborted = True
            worker.process.kill()

    def abort_if_overdue(self) -> None:
        if self.worker and self.seconds and time.monotonic() - self.started > self.seconds:
            self.abort()


def count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_WORKERS)


_idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
_threads = ThreadPoolExecutor(count(), "rondelle-worker")


def _take_worker() -> _Worker:
    with suppress(queue.Empty):
        while (worker := _idle.get_nowait()).process.poll() is not None:
            worker.stop()
        return worker
    return _Worker()


def warm_up(*modules: str) -> None:
    """Start every worker now, and have it import what it will need."""
    for _ in range(count()):
        _threads.submit(_Task(_import, modules, None).run)


def _import(*modules: str) -> None:
    for module in modules:
        __import__(module)


def each(
    function: Callable[..., Result],
    jobs: Sequence[tuple],
    stage: Stage,
    progress: Progress = silent,
    seconds: int | None = None,
) -> Iterator[tuple[int, Result | RondelleError]]:
    """Run `function(*job)` for every job, and yield (job's index, result or refusal) as they finish."""
    waiting = list(enumerate(jobs))[::-1]
    running: dict[Future, tuple[int, _Task]] = {}
    try:
        while waiting or running:
            progress(stage, len(jobs) - len(waiting) - len(running), len(jobs))
            # Queueing only a few at a time lets other callers' tasks take their turn.
            while waiting and len(running) <= count():
                index, job = waiting.pop()
                task = _Task(function, job, seconds)
                running[_threads.submit(task.run)] = index, task
            for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                answer = future.result()
                if isinstance(answer, Exception) and not isinstance(answer, RondelleError):
                    raise answer
                yield running.pop(future)[0], answer
            for _, task in running.values():
                task.abort_if_overdue()
        progress(stage, len(jobs), len(jobs))
    finally:
        for future, (_, task) in running.items():
            if not future.cancel():
                threading.Thread(target=_abort_unless_done, args=(future, task), daemon=True).start()


def _abort_unless_done(future: Future, task: _Task) -> None:
    while wait([future], GRACE_SECONDS).not_done:
        task.abort()


def results(
    function: Callable[..., Result], jobs: Sequence[tuple], stage: Stage, progress: Progress = silent
) -> list[Result]:
    """Like `each`, but in order, and a refusal is raised."""
    answers = {}
    for index, answer in each(function, jobs, stage, progress):
        if isinstance(answer, RondelleError):
            raise answer
        answers[index] = answer
    return [answers[index] for index in range(len(jobs))]


@atexit.register
def stop_idle() -> None:
    with suppress(queue.Empty):
        while True:
            _idle.get_nowait().stop()


def serve() -> None:
    """Answer requests until the parent goes away."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    gc.set_threshold(20_000)
    blobs.spool.enabled = False
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # whatever a library prints must not reach the pipe
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    while True:
        try:
            function, arguments = pickle.loads(requests.get())
            answer = pickle.dumps(function(*arguments))
        except RondelleError as error:
            answer = pickle.dumps(error)
        except Exception:
            answer = pickle.dumps(RuntimeError(f"in a worker:\n{traceback.format_exc()}"))
        answers.write(answer)
        answers.flush()


def _listen(requests: "queue.SimpleQueue[bytes]") -> None:
    """Read on a thread of its own, so that a busy worker too ends with its parent."""
    # Not standard input itself: on Windows a pending read on that blocks the loading of DLLs.
    with os.fdopen(os.dup(0), "rb") as pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        while True:
            requests.put(pickle.load(pipe))
    os._exit(0)
