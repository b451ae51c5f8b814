"""Time what a user waits for in a window that has just opened, with an empty cache.

    python tests/benchmarks/waits.py launch
    python tests/benchmarks/waits.py FOLDER         # drops its many photos: the tiles, a sample, and the first card
    python tests/benchmarks/waits.py set:starter    # likewise, for a ready set

To time another checkout, even one from before the window had steps, put its `app` folder in PYTHONPATH.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

IDLE_SECONDS = 2  # on the start page, as a quick user would spend
LONGEST_SECONDS = 120
POLL_MS = 10
FEWEST_PICTURE_COLOURS = 3  # in the middle of a tile; an empty one has only its paper's


def cpu_seconds():
    """The CPU time so far of the window's process, and of its workers."""
    workers = 0
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            workers += sum(child.cpu_times()[:2])
    return time.process_time(), workers


def stopwatch():
    """Return a function that prints the time, and the CPU time, since now."""
    started, (own_before, workers_before) = time.perf_counter(), cpu_seconds()

    def report(event):
        seconds, (own, workers) = time.perf_counter() - started, cpu_seconds()
        cpu = f"CPU: window {own - own_before:.2f} s, workers {workers - workers_before:.2f} s"
        print(f"{event}: {seconds:.2f} s ({cpu})", flush=True)

    return report


def run_until(conditions, report):
    """Run the event loop, and report each named condition when it first holds."""
    from PySide6.QtCore import QEventLoop, QTimer

    loop, timer = QEventLoop(), QTimer(interval=POLL_MS)

    def poll():
        for event in [event for event, holds in conditions.items() if holds()]:
            report(event)
            del conditions[event]
        if not conditions:
            loop.quit()

    timer.timeout.connect(poll)
    timer.start()
    QTimer.singleShot(1000 * LONGEST_SECONDS, loop, loop.quit)
    loop.exec()
    timer.stop()
    assert not conditions, f"never seen: {', '.join(conditions)}"


def shows_every_tile(window, count):
    """Whether there are so many tiles, and each that is in view has a picture on the screen."""
    tiles = window.symbols.tiles
    if tiles.items.rowCount() < count:
        return False
    for row in reversed(range(tiles.items.rowCount())):
        place = tiles.visualRect(tiles.items.index(row, 0))
        is_tile = place.size() == tiles.tile_size if hasattr(tiles, "tile_size") else True
        if is_tile and tiles.viewport().rect().contains(place):
            middle = place.adjusted(place.width() // 4, place.height() // 4, -place.width() // 4, -place.height() // 3)
            corner = tiles.viewport().mapTo(window, middle.topLeft())
            shown = window.screen().grabWindow(window.winId(), corner.x(), corner.y(), middle.width(), middle.height())
            if len(set(shown.toImage().constBits().cast("I"))) < FEWEST_PICTURE_COLOURS:
                return False
    return True


def shows_a_sample(window):
    return window.symbols.card.sample and window.symbols.card.image


def shows_a_card(window, sample_images):
    """Whether one of the deck's own cards is on the screen. The images of a sample card are noted, and do not count."""
    if hasattr(window.symbols, "card"):
        card = window.symbols.card
        if getattr(card, "sample", None):
            sample_images.append(card.image)
        return card.image and not any(card.image is image for image in sample_images)
    ready = window.session.preview.ready  # the window without steps has all the cards beside the symbols
    return ready and window.cards.tiles.image(min(ready), 150)


def drop(window, folder):
    from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
    from PySide6.QtGui import QDropEvent

    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(os.path.abspath(folder))])
    mouse = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    window.dropEvent(QDropEvent(QPointF(9, 99), Qt.DropAction.CopyAction, data, *mouse))


def stay_idle():
    """Stay on the start page for a moment; and on a busy computer, until the workers have had their turn to start."""
    until = time.perf_counter() + IDLE_SECONDS

    def is_over():
        if time.perf_counter() < until:
            return False
        return all(worker.status() != psutil.STATUS_RUNNING for worker in psutil.Process().children())

    for _ in range(3):  # a worker also rests between two tasks
        run_until({"idle": is_over}, lambda _: None)


def in_this_process(launched, source):
    from rondelle.gui import application

    window = application.start([])
    run_until({"window": window.windowHandle().isExposed}, lambda _: None)
    if source == "launch":
        print(time.time() - float(launched), time.process_time(), flush=True)
        os._exit(0)  # without waiting for the workers to finish starting
    stay_idle()

    events = {"first card": partial(shows_a_card, window, [])}
    report = stopwatch()
    if source.startswith("set:"):
        events["all cards"] = lambda: window.session.is_current and window.session.deck.symbols
        window.files.take([source])
    else:
        count = len(os.listdir(source))
        events["tiles"] = lambda: shows_every_tile(window, count)
        if hasattr(getattr(window.symbols, "card", None), "sample"):
            events["sample card"] = partial(shows_a_sample, window)
        drop(window, source)
    run_until(events, lambda event: report(f"{Path(source).name}, {event}"))
    window.shut_down()


def in_a_new_window(source):
    """Return what a new process prints, which has a cache and preferences of its own."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"RONDELLE_CACHE": home, "XDG_DATA_HOME": home, "OPENBLAS_NUM_THREADS": "1"}
        if sys.platform == "linux" and not os.environ.get("DISPLAY"):
            environment.setdefault("QT_QPA_PLATFORM", "offscreen")
        command = [sys.executable, __file__, "--launched", str(time.time()), str(source)]
        return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout


def main(*sources):
    for source in sources:
        if source == "launch":
            runs = [map(float, in_a_new_window(source).split()) for _ in range(5)]
            seconds, cpu = map(statistics.median, zip(*runs))
            print(f"launch to the window, median of 5: {seconds:.2f} s (CPU: {cpu:.2f} s)", flush=True)
        else:
            print(in_a_new_window(source), end="", flush=True)


if __name__ == "__main__":
    if sys.argv[1] == "--launched":
        in_this_process(*sys.argv[2:])
    else:
        main(*sys.argv[1:])
