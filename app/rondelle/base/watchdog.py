"""Kill a worker whose task uses too much CPU time, makes no progress, or has been cancelled.

The limit is on CPU time, and not on the clock, so a busy or suspended computer is never taken for a bad picture.
The parent measures it from outside, so it also holds while the worker is inside C code.
"""

import threading
from collections.abc import Callable
from typing import Self

from rondelle.base import log
from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.base.worker_errors import MachineError, TaskOverran, WorkerError, diagnose

# Most tasks end before the first check, and so are never measured. A cancelled task may run until the next check,
# because letting it finish is usually cheaper than starting a new worker.
CHECK_SECONDS = 1.0
# A worker that gets no CPU time at all for this long is taken to be blocked. Even a starved one gets a little.
STALL_SECONDS = 120


class Watchdog:
    """A context manager that watches one process, on a thread, for as long as its block runs."""

    def __init__(self, pid: int, kill: Callable[[], None], cpu_limit: float | None, cancelled: threading.Event) -> None:
        """Prepare to call `kill` after `cpu_limit` seconds of CPU time, after a stall, or once `cancelled` is set."""
        self.verdict: RondelleError | None = None  # why the process was killed, if it was
        self._pid = pid
        self._kill = kill
        self._cpu_limit = cpu_limit
        self._cancelled = cancelled
        self._finished = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._cpu_at_first_check: float | None = None
        self._cpu_at_last_check: float | None = None
        # Checks are counted in place of seconds, since none take place while the whole program is suspended.
        self._idle_checks = 0

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finished.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._finished.wait(CHECK_SECONDS):
            try:
                self.verdict = self._check()
            except ImportError as error:  # without psutil, no limit would hold
                self.verdict = diagnose(error)
            if self.verdict:
                self._kill()
                return

    def _check(self) -> RondelleError | None:
        """Return the reason to kill the process now, if there is one."""
        if self._cancelled.is_set():
            return WorkerError("cancelled")  # no caller is left to show this

        cpu = _cpu_seconds(self._pid)
        if cpu is None:
            return None
        if self._cpu_at_first_check is None:
            self._cpu_at_first_check = cpu
        if self._cpu_limit is not None and cpu - self._cpu_at_first_check > self._cpu_limit:
            return TaskOverran(Message("It took over {seconds} s.", seconds=self._cpu_limit), log.where_to_look())

        if cpu == self._cpu_at_last_check:
            self._idle_checks += 1
        else:
            self._idle_checks = 0
        self._cpu_at_last_check = cpu
        if self._idle_checks * CHECK_SECONDS >= STALL_SECONDS:
            return MachineError(
                Message("The work stood still for {seconds} s.", seconds=STALL_SECONDS),
                Message("Close other programs, check that the disk or network drive responds, and try again."),
            )
        return None


def _cpu_seconds(pid: int) -> float | None:
    """Return the CPU time that all threads of a process have used, or None if it has ended.

    Time in the kernel is left out, because swapping adds to it when memory is short.
    """
    import psutil

    try:
        return float(psutil.Process(pid).cpu_times().user)
    except psutil.Error:
        return None
