"""Load what the first deck will need, once the window is open and while the user reads the start page."""

import importlib

from rondelle.base import cache
from rondelle.base.pool import pool
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task
from rondelle.symbols import importer, jobs

# Each is imported by the code that uses it, when it is first needed. NumPy does so for a median.
LATE_MODULES = (
    "numpy.ma",
    "pypdfium2",
    "rondelle.export.checks.report",
    "rondelle.export.checks.sheets",
    "rondelle.export.pages.backs",
)


def start(session: Session) -> None:
    """Warm up the workers and this process. Unless the user has begun, prepare the pictures of "Try one now" too."""
    pool.warm_up(*jobs.MODULES, "rondelle.layout.packer", rehearsal=jobs.rehearse)
    session.tasks.start_quietly(_load_late_parts)
    if not (session.deck.symbols or session.is_reading):
        task = session.tasks.start_quietly(_cache_starter_set)
        session.reading_changed.connect(lambda: task.cancel())
        session.changed.connect(lambda: task.cancel())


def _cache_starter_set(task: Task) -> None:
    importer.read(["set:starter"], progress=task.progress)


def _load_late_parts(task: Task) -> None:
    cache.code_digest()
    for module in LATE_MODULES:
        if not task.cancelled:
            importlib.import_module(module)
