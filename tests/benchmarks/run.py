"""Print the tables in docs/benchmarks.md.

python3 run.py bench [layout] [speed] [photos] [window]
"""

import contextlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parent.parent))

import sets

import rondelle
from support import judge, pictures

HERE = Path(__file__).parent
REPEATS = 5
YARDSTICK = """
import pathlib, sys, cairosvg
for svg in pathlib.Path(sys.argv[1]).iterdir():
    cairosvg.svg2png(url=str(svg), output_width=1000, output_height=1000, write_to=f"{sys.argv[2]}/{svg.stem}.png")
"""
# The real command line, saying when each stage begins.
TELLING = """
import contextlib, sys
from rondelle import __main__
from rondelle.base.pool import pool
pool.warm_up("rondelle.symbols.importing")
from rondelle.cli import output
output.progress = lambda: contextlib.nullcontext(lambda stage, *_: print("stage", stage, flush=True))
sys.exit(__main__.main())
"""


def timed(command, scratch):
    """Seconds, with an empty cache."""
    with tempfile.TemporaryDirectory(dir=scratch) as cache:
        started = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True, env=os.environ | {"RONDELLE_CACHE": cache})
        return time.perf_counter() - started


def make(source, scratch, *options):
    return timed([sys.executable, "-m", "rondelle", "make", source, "-o", scratch / "deck.pdf", *options], scratch)


def stages(source, scratch):
    """Each stage's seconds and the most memory of any one process, sampled every 20 ms."""
    with tempfile.TemporaryDirectory(dir=scratch) as cache:
        command = [sys.executable, "-c", TELLING, "make", source, "-o", scratch / "deck.pdf"]
        begun, peaks = {"starting": time.perf_counter()}, {}
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        process = psutil.Popen(command, env=os.environ | {"RONDELLE_CACHE": cache}, **options)

        def listen():
            for words in map(str.split, process.stdout):
                if words[0] == "stage":
                    begun.setdefault(words[1], time.perf_counter())

        threading.Thread(target=listen).start()
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                stage, most = list(begun)[-1], max(p.memory_info().rss for p in (process, *process.children()))
                peaks[stage] = max(peaks.get(stage, 0), most // 10**6)
            time.sleep(0.02)
    ends = [*list(begun.values())[1:], time.perf_counter()]
    return ", ".join(f"{stage} {end - begun[stage]:.2f} s {peaks.get(stage)} MB" for stage, end in zip(begun, ends))


def layout(scratch):
    columns = {}
    for name, effort in (("benchmark", "normal"), ("benchmark", "best"), *((name, "normal") for name in sets.OTHERS)):
        folder, tinted = sets.folder(name, scratch), scratch / f"{name} tinted"
        judge.tint(folder, tinted)
        rondelle.export_pdf(rondelle.make_deck(tinted, effort=effort), scratch / "deck.pdf", paper="a4")
        columns[f"{name}, {effort}"] = judge.measure(scratch / "deck.pdf", 85)
        if effort == "normal":
            print(f"{name}: {stages(folder, scratch)}", flush=True)
    print(f"{'':28}", *(f"{heading:>18}" for heading in columns))
    for key in next(iter(columns.values())):
        print(f"{key:28}", *(f"{json.dumps(column[key]):>18}" for column in columns.values()))


def speed(scratch):
    svgs, pngs = sets.folder("benchmark", scratch), scratch / "png"
    pngs.mkdir()
    runs = [
        (timed([sys.executable, "-c", YARDSTICK, svgs, pngs], scratch), make(svgs, scratch), make(pngs, scratch))
        for _ in range(REPEATS)
    ]
    yardstick, *others = map(statistics.median, zip(*runs))
    print(f"yardstick: {yardstick:.2f} s")
    for name, seconds in zip(("SVGs", "PNGs", "best effort"), (*others, make(svgs, scratch, "--effort", "best"))):
        print(f"{name}: {seconds:.2f} s, {seconds / yardstick:.2f} yardsticks")
    print(f"PNGs: {stages(pngs, scratch)}")
    make(svgs, scratch, "--cards", "55")
    print(f"55 vector cards: {(scratch / 'deck.pdf').stat().st_size // 1000} kB")


def photos(scratch):
    svgs, few, many = (sets.folder(name, scratch) for name in ("benchmark", "57 photos", "570 photos"))
    runs = [(make(svgs, scratch), make(few, scratch)) for _ in range(3)]
    vector, seconds = map(statistics.median, zip(*runs))
    size = (scratch / "deck.pdf").stat().st_size / 1e6
    print(
        f"57 photos: {seconds:.1f} s, {seconds / vector:.1f} times the SVG deck, {size:.1f} MB; {stages(few, scratch)}"
    )
    print(f"570 photos: {make(many, scratch) / seconds:.1f} times as long; {stages(many, scratch)}")
    broken = pictures.write_shapes(scratch / "broken", 13)
    pictures.write_broken(broken)
    shutil.copy(broken / "shape 1.png", broken / "copy.png")
    print(f"13 good, 7 broken and a copy: {stages(broken, scratch)}")


def window(scratch):
    folders = [sets.folder(name, scratch) for name in ("benchmark", "570 photos")]
    home = {name: str(scratch / "home") for name in ("RONDELLE_CACHE", "XDG_DATA_HOME")}
    subprocess.run([sys.executable, HERE / "window.py", str(time.time()), *folders], check=True, env=os.environ | home)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (layout, speed, photos, window)}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RONDELLE_CACHE"] = str(Path(scratch, "cache"))
        for name in sys.argv[1:] or parts:
            print(f"\n== {name}", flush=True)
            parts[name](Path(scratch))
