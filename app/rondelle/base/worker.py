"""The parent's handle on one worker process.

A worker is a fresh interpreter that runs `worker_main.serve`. Unlike multiprocessing, that never imports the caller's
script, behaves alike on every platform and in the desktop app, and lets one worker be killed at the cost of one task.
"""

import os
import pickle
import reprlib
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from rondelle.base import log
from rondelle.base.errors import RondelleError
from rondelle.base.log import logger
from rondelle.base.messages import Message
from rondelle.base.watchdog import Watchdog
from rondelle.base.worker_errors import BrokenInstallation, InternalError, MachineError, WorkerCrashed, out_of_memory
from rondelle.base.worker_main import BROKEN_PIPE, FROZEN_FLAG, Answer, import_modules

_START_SCRIPT = "import sys; sys.path[:] = sys.argv[1:]; from rondelle.base.worker_main import serve; serve()"
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "ORT_DISABLE_TELEMETRY": "1",
    # glibc would hand each image's memory back to the system, and fault it in again for the next.
    "MALLOC_MMAP_THRESHOLD_": str(2**25),
    "MALLOC_TRIM_THRESHOLD_": str(2**26),
}
# The exit statuses of a process that the system has ended, as it does when memory runs out. Windows has no SIGKILL.
_KILLED_STATUSES = {-signal.SIGTERM, -getattr(signal, "SIGKILL", signal.SIGTERM)}
_LONGEST_EXIT_SECONDS = 10


@dataclass(frozen=True)
class Task:
    """A function for a worker to call, and the terms on which it runs."""

    function: Callable[[], Any]  # it must be fit to pickle, as a `partial` of a module's function is
    modules: Sequence[str] = ()  # imported beforehand, so that loading them is not charged to the task
    cpu_seconds: float | None = None
    cancelled: threading.Event = field(default_factory=threading.Event)

    def __str__(self) -> str:
        """Return a short description for the log."""
        if not isinstance(self.function, partial):
            return repr(self.function)
        brief = reprlib.Repr()
        brief.maxother = 200
        return f"{self.function.func.__name__}{brief.repr(self.function.args)}"


class Worker:
    """One worker process, which runs one task at a time."""

    def __init__(self, niceness: int) -> None:
        """Start the process, without waiting until it is ready."""
        self._process = _start_process(niceness)
        # The interpreter tells its own id: in a virtual environment on Windows, our process is only its launcher.
        self._interpreter_pid: int | None = None
        self._imported: set[str] = set()
        threading.Thread(target=self._log_output, daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def run(self, task: Task) -> Any:
        """Return the task's result, or raise a `RondelleError` that says why there is none."""
        self._get_ready(task)
        if task.cancelled.is_set():
            return None
        return self._call(task)

    def stop(self) -> None:
        """Kill the process, and close its pipes."""
        self._process.kill()
        self._process.wait()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()

    def disown(self) -> None:
        """Let go of the pipes in a forked child, whose copies of them would keep the parent's worker alive."""
        null_device = os.open(os.devnull, os.O_RDWR)
        for pipe in filter(None, (self._process.stdin, self._process.stdout, self._process.stderr)):
            if not pipe.closed:
                os.dup2(null_device, pipe.fileno(), inheritable=False)
        os.close(null_device)

    def _get_ready(self, task: Task) -> None:
        """Wait until the process has started and imported the task's modules. No CPU limit applies to that."""
        try:
            if self._interpreter_pid is None:
                self._interpreter_pid = self._call(Task(os.getpid, cancelled=task.cancelled))
            if not self._imported.issuperset(task.modules):
                self._call(Task(partial(import_modules, task.modules), cancelled=task.cancelled))
                self._imported.update(task.modules)
        except (WorkerCrashed, InternalError) as error:
            # The worker has not seen the task's input yet, so any other task would fail too.
            cause = Message("A worker process cannot start. Install Rondelle again.")
            raise BrokenInstallation(cause, log.where_to_look()) from error

    def _call(self, task: Task) -> Any:
        """Run the task's function in the process, under a watchdog, and return its result or raise its error."""
        request = pickle.dumps(task.function)
        pid = self._interpreter_pid or self._process.pid
        with Watchdog(pid, self._process.kill, task.cpu_seconds, task.cancelled) as watchdog:
            answer = self._exchange(request)
        if watchdog.verdict:  # it may have answered just as it was killed
            self.stop()

        if answer is None:
            error = watchdog.verdict or self._cause_of_death()
            if not task.cancelled.is_set():
                logger.error("%s ended its worker with status %s. %s", task, self._process.returncode, error.cause)
            raise error

        outcome = answer.outcome
        if answer.trace:
            logger.error("%s failed:\n%s", task, answer.trace.rstrip())
        if isinstance(outcome, InternalError):  # only the parent knows where the log goes
            outcome = InternalError(outcome.cause_message, log.where_to_look())
            outcome.add_note(answer.trace)
        if isinstance(outcome, RondelleError):
            raise outcome
        return outcome

    def _exchange(self, request: bytes) -> Answer | None:
        """Send a request and wait for its answer. Return None if the process dies first."""
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except BROKEN_PIPE:
            # A dying interpreter closes its pipes first. Killing it now would hide its own exit status.
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_LONGEST_EXIT_SECONDS)
            self.stop()
            return None
        except BaseException:  # half an answer may be left in the pipe
            self.stop()
            raise

    def _cause_of_death(self) -> MachineError | WorkerCrashed:
        if self._process.returncode in _KILLED_STATUSES:
            return out_of_memory(Message("The system stopped a worker process, probably for lack of memory."))
        return WorkerCrashed(Message("It crashed a worker process."), log.where_to_look())

    def _log_output(self) -> None:
        """Copy whatever the process prints to the log, until it ends."""
        assert self._process.stderr
        with self._process.stderr as pipe, suppress(OSError):
            while output := os.read(pipe.fileno(), 65536):
                logger.warning("Worker %d: %s", self._process.pid, output.decode(errors="replace").rstrip())


def _start_process(niceness: int) -> "subprocess.Popen[bytes]":
    """Start a Python that runs `worker_main.serve`, at a lower priority if there is a `niceness`."""
    if getattr(sys, "frozen", False):
        command = [sys.executable, FROZEN_FLAG]
    else:
        command = [sys.executable, "-c", _START_SCRIPT, *sys.path]

    windows_flags = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    if niceness:
        windows_flags |= getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)

    try:
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT,
            creationflags=windows_flags,
        )
    except OSError as error:
        cause = Message("The system could not start a worker process ({detail}).", detail=str(error))
        raise MachineError(cause, Message("Close other programs, and try again.")) from error

    if niceness and hasattr(os, "setpriority"):
        with suppress(OSError):
            own_niceness = os.getpriority(os.PRIO_PROCESS, 0)
            os.setpriority(os.PRIO_PROCESS, process.pid, own_niceness + niceness)
    return process
