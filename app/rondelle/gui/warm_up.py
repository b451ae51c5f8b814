"""Load what the first deck will need, once the window is open and while the user reads the start page."""

import importlib

from rondelle.base import cache
from rondelle.base.pool import pool
from rondelle.gui.tasks import Task, Tasks
from rondelle.symbols import jobs

# Each is imported by the code that uses it, when it is first needed. NumPy does so for a median.
LATE_MODULES = (
    "numpy.ma",
    "pypdfium2",
    "rondelle.export.checks.report",
    "rondelle.export.checks.sheets",
    "rondelle.export.pages.backs",
)


def start(tasks: Tasks) -> None:
    """Warm up the workers, and this process in the background."""
    pool.warm_up(*jobs.MODULES, "rondelle.layout.packer", rehearsal=jobs.rehearse)
    task = tasks.start(_load_late_parts, lambda _: None, failed=lambda _: None)  # real work meets a failure again
    task.is_quiet = True


def _load_late_parts(task: Task) -> None:
    cache.code_digest()
    for module in LATE_MODULES:
        if not task.cancelled:
            importlib.import_module(module)
