"""Time the real window. run.py starts this with the time of the launch and its folders.

What a user waits for in a new window is timed by waits.py, whose parts can also be run alone.
"""

import os
import statistics
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parent.parent))
if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import waits
from PySide6.QtCore import Qt, QTimer

from rondelle.base.messages import Message
from rondelle.deck import layout_policy
from rondelle.deck.model import Deck
from rondelle.gui import application
from rondelle.layout.drag import DragSolver
from support import driver


def first_cards(window, folder):
    dropped = time.perf_counter()
    driver.drop(window, folder)
    driver.wait_for(lambda: window.symbols.card.image)
    return time.perf_counter() - dropped


def real_photos(window, folder):
    seconds, memory = [], [0]

    def sample():
        with suppress(psutil.Error):
            memory.append(sum(each.memory_info().rss for each in (psutil.Process(), *psutil.Process().children())))

    def cut_all():
        seconds.append(first_cards(window, folder))
        driver.settle(window)

    sampler = QTimer(interval=500)
    sampler.timeout.connect(sample)
    sampler.start()
    stall = longest_stall(window, cut_all)
    sampler.stop()
    return f"first cards {seconds[0]:.1f} s, {stall}, all processes {max(memory) // 10**6} MB"


def visit_steps(window):
    for step in (2, 3, 0, 1):
        window.workspace.show_step(step)
        driver.pause(300)
        driver.settle(window)
        window.workspace.show_problems()
        driver.pause(100)


def longest_stall(window, action):
    ticks = [time.perf_counter()]
    timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    action()
    driver.wait_for(lambda: window.session.is_current and window.session.deck.cards, 600)
    driver.pause(500)
    timer.stop()
    return f"longest stall {1000 * max(b - a for a, b in zip(ticks, ticks[1:])):.0f} ms in {ticks[-1] - ticks[0]:.0f} s"  # noqa: RUF007


def main(launched, benchmark, photos, real=None):
    window = application.start([])
    driver.wait_for(window.windowHandle().isExposed)
    driver.pause(1)
    print(f"window shown: {time.time() - float(launched):.2f} s")

    print(f"first cards: {first_cards(window, benchmark):.2f} s")

    deck, frames = driver.settle(window), []
    layout = deck.dealt[0].layout
    flow = DragSolver(layout_policy.packer_job(deck, 0), layout, deck.settings.constraints, 0)
    for step in range(120):
        started = time.perf_counter()
        flow.move(layout[0]._replace(x=layout[0].x * (1 - step / 60), y=layout[0].y * (1 - step / 60)))
        frames.append(1000 * (time.perf_counter() - started))
    print(f"a frame of a drag: median {statistics.median(frames):.1f} ms, longest {max(frames):.1f} ms")

    if real:
        window.session.reset(Deck())
        print(f"57 real photos: {real_photos(window, real)}")
    window.session.reset(Deck())
    print(f"570 photos: {longest_stall(window, lambda: driver.drop(window, photos))}")
    window.session.reset(Deck())
    window.files.take(["set:everything"])
    driver.settle(window)
    window.workspace.show_step(1)
    print(f"183 cards: {longest_stall(window, lambda: window.session.change_settings(Message('Order'), order=13))}")
    print(f"every step: {longest_stall(window, lambda: visit_steps(window))}")
    window.shut_down()
    sys.stdout.flush()
    waits.main("launch", "set:starter", "set:animals", *([real] if real else []))


if __name__ == "__main__":
    main(*sys.argv[1:])
