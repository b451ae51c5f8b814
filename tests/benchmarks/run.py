"""Print the tables in docs/benchmarks.md.

python3 run.py bench [layout] [seeds] [speed] [light] [orders] [photos] [stickers] [alike] [window]

`stickers` and `alike` need real photos: RONDELLE_PHOTOS names a folder with at least 57 .jpg files, at any depth.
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
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parent.parent))

from unittest import mock

import sets

import rondelle
from rondelle.base.pool import cores
from rondelle.symbols.photos import downloads, models
from support import judge, pictures

HERE = Path(__file__).parent
REPEATS = 7
SEEDS = range(2, 12)
ORDERS = (7, 13, 17, 23, 31)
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
pool.warm_up("rondelle.symbols.picture_files", "rondelle.layout.packer")
from rondelle.cli import output
output.progress = lambda: contextlib.nullcontext(lambda stage, *_: print("stage", stage, flush=True))
sys.exit(__main__.main())
"""


# The subject network as it was published, with nothing around it, on one core.
BARE_RUNS = """
import os, sys, time
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import numpy, onnxruntime
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(sys.argv[1], options)
given = {session.get_inputs()[0].name: numpy.random.rand(1, 3, 320, 320).astype("float32")}
session.run(None, given), session.run(None, given)
started = time.perf_counter()
for _ in range(int(sys.argv[2])):
    session.run(None, given)
print(time.perf_counter() - started)
"""
# The real command line, on a machine that seems to have 32 cores.
MANY_CORES = "import os, sys; os.sched_getaffinity = lambda _: range(32); from rondelle.__main__ import main; main()"


def timed(command, scratch):
    """Seconds, with an empty cache."""
    with tempfile.TemporaryDirectory(dir=scratch) as cache:
        started = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True, env=os.environ | {"RONDELLE_CACHE": cache})
        return time.perf_counter() - started


def warm(command):
    """Seconds, once it has filled the cache."""
    runs = []
    for _ in range(4):
        started = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        runs.append(time.perf_counter() - started)
    return statistics.median(runs[1:])


def make(source, scratch, *options):
    return timed([sys.executable, "-m", "rondelle", "make", source, "-o", scratch / "deck.pdf", *options], scratch)


def stages(source, scratch, *asked):
    """Each stage's seconds and the most memory of any one process, sampled every 20 ms."""
    with tempfile.TemporaryDirectory(dir=scratch) as cache:
        command = [sys.executable, "-c", TELLING, "make", source, "-o", scratch / "deck.pdf", *asked]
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
    assert not process.returncode, command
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


def seeds(scratch):
    judge.tint(sets.folder("benchmark", scratch), tinted := scratch / "benchmark tinted")
    pdfs = [scratch / f"seed {seed}.pdf" for seed in SEEDS]
    for seed, pdf in zip(SEEDS, pdfs):
        rondelle.export_pdf(rondelle.make_deck(tinted, seed=seed), pdf, paper="a4")
    with ProcessPoolExecutor(cores()) as judges:
        measured = list(judges.map(judge.measure, pdfs, [85] * len(pdfs)))
    for key in measured[0]:
        print(f"{key:28}", *(json.dumps(figures[key]) for figures in measured))


def light(scratch):
    commands = {"Python alone": ["-c", ""]} | {
        name: ["-m", "rondelle", name] for name in ("--help", "blocks", "templates")
    }
    runs = [[timed([sys.executable, *command], scratch) for command in commands.values()] for _ in range(3 * REPEATS)]
    for name, seconds in zip(commands, zip(*runs)):
        print(f"{name}: {statistics.median(seconds):.3f} s")


def orders(scratch):
    """Whole decks, of the library's pictures."""
    for order in ORDERS:
        count = order**2 + order + 1
        folder = sets.library(count + count // 5, scratch)  # some are left out as copies
        print(f"order {order}, {count} cards: {stages(folder, scratch, '--order', str(order))}", flush=True)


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
    command = [sys.executable, "-m", "rondelle", "make", svgs, "-o", scratch / "deck.pdf"]
    print(f"SVGs again: {(seconds := warm(command)):.2f} s, {seconds / yardstick:.2f} yardsticks")
    make(svgs, scratch, "--cards", "55")
    print(f"55 vector cards: {(scratch / 'deck.pdf').stat().st_size // 1000} kB")


def photos(scratch):
    """Reading and framing alone: these are no real photos, so there is nothing in them to cut out."""
    with mock.patch.dict(os.environ, RONDELLE_MODELS=str(scratch)):
        _photos(scratch)


def stickers(scratch):
    if "RONDELLE_PHOTOS" not in os.environ:
        print("Left out, since RONDELLE_PHOTOS is not set.")
        return
    svgs, real = sets.folder("benchmark", scratch), sets.real_photos(57, scratch)
    runs = [(bare_runs(57), make(svgs, scratch), make(real, scratch)) for _ in range(3)]
    bare, vector, cold = map(statistics.median, zip(*runs))
    print(f"57 bare runs: {bare:.1f} s; the vector deck: {vector:.1f} s")
    print(f"cold: {cold:.1f} s, {(cold - vector) / bare:.2f} times the bare runs beyond the vector deck")
    command = [sys.executable, "-m", "rondelle", "make", real, "-o", scratch / "deck.pdf"]
    seconds, size = warm(command), (scratch / "deck.pdf").stat().st_size / 1e6
    print(f"warm: {seconds:.1f} s, {seconds / vector:.2f} times the vector deck; {size:.1f} MB")
    for cores_named, start in (("these cores", command[:3]), ("32 cores", [sys.executable, "-c", MANY_CORES])):
        print(f"all processes together, with {cores_named}: {most_memory([*start, *command[3:]], scratch)} MB")


def alike(scratch):
    if "RONDELLE_PHOTOS" not in os.environ:
        print("Left out, since RONDELLE_PHOTOS is not set.")
        return
    downloads.provide(models.all_files())
    seconds = {}
    for count in (57, 570):
        command = [sys.executable, HERE / "alike.py", sets.varied_photos(count, scratch), scratch / "alike.json"]
        megabytes = most_memory(command, scratch)
        figures = json.loads((scratch / "alike.json").read_text())
        seconds[count] = figures["describing"] + figures["finding"]
        print(f"{count} photos: {figures}; all processes together {megabytes} MB")
        print(f"comparing adds {seconds[count] / figures['photos']:.2f} CPU s a photo", flush=True)
    print(f"570 photos take {seconds[570] / seconds[57]:.1f} times as long as 57")


def bare_runs(count):
    """Seconds for so many, spread over the cores."""
    command = [
        sys.executable,
        "-c",
        BARE_RUNS,
        downloads.provide([models.SEGMENTER.file]) / models.SEGMENTER.file.name,
        "10",
    ]
    running = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(cores())]
    return statistics.mean(float(process.communicate()[0]) for process in running) / 10 * count / cores()


def most_memory(command, scratch):
    """The sum of the resident sizes, in which shared libraries count once for each process."""
    with tempfile.TemporaryDirectory(dir=scratch) as cache:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process, most = psutil.Popen(command, env=os.environ | {"RONDELLE_CACHE": cache}, **quiet), 0
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                most = max(most, sum(each.memory_info().rss for each in (process, *process.children())))
            time.sleep(0.02)
    return most // 10**6


def _photos(scratch):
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
    if "RONDELLE_PHOTOS" in os.environ:
        folders.append(sets.real_photos(57, scratch))
    home = {name: str(scratch / "home") for name in ("RONDELLE_CACHE", "XDG_DATA_HOME")}
    home["RONDELLE_MODELS"] = str(downloads.provide(models.all_files()))
    subprocess.run([sys.executable, HERE / "window.py", str(time.time()), *folders], check=True, env=os.environ | home)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (layout, seeds, speed, light, orders, photos, stickers, alike, window)}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RONDELLE_CACHE"] = str(Path(scratch, "cache"))
        for name in sys.argv[1:] or parts:
            print(f"\n== {name}", flush=True)
            parts[name](Path(scratch))
