"""One worker process, from both ends of its pipes.

A worker is a fresh interpreter that runs `serve`. Unlike multiprocessing, that never imports the caller's script,
behaves alike on every platform and in a frozen app, and lets one worker be killed at the cost of one piece of work.
"""

import faulthandler
import gc
import importlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from rondelle.base import blobs
from rondelle.base.errors import RondelleError
from rondelle.base.log import logger

FROZEN_FLAG = "--serve-as-worker"
BROKEN_PIPE = (EOFError, OSError, pickle.UnpicklingError)

_START = "import sys; sys.path[:] = sys.argv[1:]; from rondelle.base.worker import serve; serve()"
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "ORT_DISABLE_TELEMETRY": "1",
    # glibc would hand each image's memory back to the system, and fault it in again for the next.
    "MALLOC_MMAP_THRESHOLD_": str(2**25),
    "MALLOC_TRIM_THRESHOLD_": str(2**26),
}


class Answer(NamedTuple):
    outcome: Any  # the result, or an exception
    trace: str = ""  # of whatever went wrong on the way


class Worker:
    def __init__(self, niceness: int) -> None:
        windows_flags = ["CREATE_NO_WINDOW", "BELOW_NORMAL_PRIORITY_CLASS"] if niceness else ["CREATE_NO_WINDOW"]
        arguments = [FROZEN_FLAG] if getattr(sys, "frozen", False) else ["-c", _START, *sys.path]
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT,
            creationflags=sum(getattr(subprocess, name, 0) for name in windows_flags),
        )
        if niceness and hasattr(os, "setpriority"):
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.process.pid, os.getpriority(os.PRIO_PROCESS, 0) + niceness)
        self._imported: set[str] = set()
        self._has_started = False
        threading.Thread(target=self._log_complaints, daemon=True).start()

    def ask(self, request: bytes) -> Answer:
        assert self.process.stdin and self.process.stdout
        pickle.dump(request, self.process.stdin)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)

    def load(self, modules: Sequence[str]) -> None:
        """Returns only once the process is ready for work, which can take seconds on Windows."""
        if not (self._has_started and self._imported.issuperset(modules)):
            self.ask(pickle.dumps(partial(_import, modules)))  # a failure shows again in the work that needs them
            self._imported.update(modules)
            self._has_started = True

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            with suppress(OSError):
                pipe.close()

    def disown(self) -> None:
        """In a forked child, whose copies of the pipes would keep the parent's worker alive."""
        nothing = os.open(os.devnull, os.O_RDWR)
        for pipe in filter(None, (self.process.stdin, self.process.stdout, self.process.stderr)):
            if not pipe.closed:
                os.dup2(nothing, pipe.fileno(), inheritable=False)
        os.close(nothing)

    def _log_complaints(self) -> None:
        assert self.process.stderr
        with self.process.stderr as pipe, suppress(OSError):
            while said := os.read(pipe.fileno(), 65536):
                logger.warning("Worker %d: %s", self.process.pid, said.decode(errors="replace").rstrip())


def _import(modules: Sequence[str]) -> None:
    for module in modules:
        importlib.import_module(module)


def serve() -> None:
    """Answer requests until the parent goes away."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    faulthandler.enable(2)
    gc.set_threshold(20_000)
    blobs.store.enabled = False
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints belongs in the log, and not among the answers
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    while True:
        answers.write(_answer(requests.get()))
        answers.flush()


def _answer(request: bytes) -> bytes:
    try:
        return pickle.dumps(Answer(pickle.loads(request)()))
    except RondelleError as error:
        return pickle.dumps(Answer(error, traceback.format_exc() if error.__cause__ else ""))
    except Exception:
        trace = traceback.format_exc()
        return pickle.dumps(Answer(RuntimeError(f"in a worker:\n{trace}"), trace))


def _listen(requests: "queue.SimpleQueue[bytes]") -> None:
    """Read on a thread of its own, so that a busy worker too ends with its parent."""
    # Not standard input itself: on Windows a pending read on that blocks the loading of DLLs.
    with os.fdopen(os.dup(0), "rb") as pipe, suppress(*BROKEN_PIPE):
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        while True:
            requests.put(pickle.load(pipe))
    os._exit(0)
