"""The long versions of the shake tests.

python tests/shake/run.py fuzz SECONDS [FROM TO]     so long for each reader, or for that slice of them
python tests/shake/run.py walk ACTIONS [SEED]
"""

import faulthandler
import itertools
import os
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parent.parent))
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

HANG_SECONDS = 60


def fuzz(folder, seconds, first=0, last=None):
    from support import fuzzing

    crashes = {}
    for reader in fuzzing.READERS[first:last]:
        outcomes, end = Counter(), time.monotonic() + seconds
        for seed in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count()):  # noqa: B023
            faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
            try:
                outcomes["read" if fuzzing.survives(reader, folder, seed) else "refused"] += 1
            except Exception as error:
                outcomes["crashed"] += 1
                crashes.setdefault(tuple(traceback.extract_tb(error.__traceback__)[-1])[:2], error)
        print(reader.__name__, dict(outcomes), flush=True)
    for error in crashes.values():
        traceback.print_exception(error, limit=-4, chain=False)
    return bool(crashes)


def walk(folder, actions, seed=0):
    from PySide6.QtCore import QEvent
    from PySide6.QtWidgets import QApplication

    from rondelle.gui.window.main_window import Window
    from rondelle.gui.window.preferences import Preferences
    from support import pictures, random_walk

    application, crashes = QApplication([]), []
    sys.excepthook = lambda kind, error, trace: (crashes.append(error), traceback.print_exception(error))
    window = Window(Preferences(folder))
    window.resize(1280, 720)
    window.show()
    window.files.take([pictures.write_shapes(folder / "shapes", 16)])
    walker = random_walk.Walk(window, folder, seed)
    for step in range(1, actions + 1):
        faulthandler.dump_traceback_later(3 * HANG_SECONDS, exit=True)
        walker.step()
        application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if step % 250 == 0:
            print(
                f"{step} actions, {psutil.Process().memory_info().rss // 10**6} MB, {window.session.deck!r}", flush=True
            )
    window.shut_down()
    return bool(crashes)


if __name__ == "__main__":
    if sys.argv[1:2] not in (["fuzz"], ["walk"]) or len(sys.argv) < 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RONDELLE_CACHE"] = scratch
        sys.exit({"fuzz": fuzz, "walk": walk}[sys.argv[1]](Path(scratch), *map(int, sys.argv[2:])))
