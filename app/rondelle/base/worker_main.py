"""The program that a worker process runs: it reads pickled tasks from its parent, and answers each in turn."""

import faulthandler
import gc
import importlib
import os
import pickle
import queue
import signal
import threading
import traceback
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rondelle.base import blobs
from rondelle.base.worker_errors import diagnose

# The desktop app has no separate Python, so it starts itself with this flag to get a worker.
FROZEN_FLAG = "--serve-as-worker"
# What reading or writing a pipe raises once the process at its other end has gone.
BROKEN_PIPE = (EOFError, OSError, pickle.UnpicklingError)

_STDIN, _STDOUT, _STDERR = 0, 1, 2


class Answer(NamedTuple):
    """A worker's reply to one task."""

    outcome: Any  # the task's result, or a RondelleError
    trace: str = ""  # the traceback of any failure that belongs in the log


def serve() -> None:
    """Answer requests until the parent goes away."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    faulthandler.enable(_STDERR)
    gc.set_threshold(20_000)  # collect less often than Python would: tasks make few cycles
    blobs.store.enabled = False  # a worker's blobs last for only one task

    answers = os.fdopen(os.dup(_STDOUT), "wb")
    os.dup2(_STDERR, _STDOUT)  # whatever a library prints belongs in the log, and not among the answers

    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read_requests, args=(requests,), daemon=True).start()
    while True:
        answers.write(_answer(requests.get()))
        answers.flush()


def import_modules(modules: Sequence[str]) -> None:
    """Import these modules. The parent sends this as a task, ahead of the tasks that need them."""
    gc.collect()  # or the garbage of earlier tasks would be frozen too
    gc.disable()  # importing makes many objects and no garbage
    try:
        for module in modules:
            importlib.import_module(module)
    finally:
        gc.freeze()  # so that no later collection looks at them either
        gc.enable()


def _answer(request: bytes) -> bytes:
    """Run a pickled task, and return its pickled `Answer`."""
    try:
        task = pickle.loads(request)
        return pickle.dumps(Answer(task()))
    except Exception as error:
        diagnosis = diagnose(error)
        is_plain_refusal = diagnosis is error and error.__cause__ is None
        trace = "" if is_plain_refusal else traceback.format_exc()
        return pickle.dumps(Answer(diagnosis, trace))


def _read_requests(requests: "queue.SimpleQueue[bytes]") -> None:
    """Queue the parent's requests, and end the process when the parent does, even in the middle of a task."""
    # Read a copy of standard input: on Windows, a pending read on the original blocks the loading of DLLs.
    with os.fdopen(os.dup(_STDIN), "rb") as pipe, suppress(*BROKEN_PIPE):
        os.dup2(os.open(os.devnull, os.O_RDONLY), _STDIN)
        while True:
            requests.put(pickle.load(pipe))
    os._exit(0)
