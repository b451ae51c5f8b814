"""Measure a click in the symbol editor: how long its result takes to show, and how much it mends.

python tests/benchmarks/editor.py speed [FOLDER]   in the real editor, on the folder's first photos or on our own
python tests/benchmarks/editor.py mending FOLDER   against the masks: FOLDER/photos/x.jpg has FOLDER/masks/x.png
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from PIL import Image
from scipy import ndimage

sys.path.insert(0, str(Path(__file__).parent.parent))
if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from rondelle.deck.additions import new_symbols
from rondelle.deck.model import Deck
from rondelle.gui import application
from rondelle.gui.session import Session
from rondelle.gui.symbols.editor import SymbolEditor
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.symbols import importer
from rondelle.symbols.photos import service
from rondelle.symbols.pictures.clicks.things import find_thing
from rondelle.symbols.pictures.outlines import brushes
from rondelle.symbols.treatment import WHOLE, Treatment
from support import driver, pictures

CAMERA_SIDE = 4000  # pixels; photos are enlarged to this, as a phone's would be
TIMED_PHOTOS = 8
# A wrong region counts if it is so large, as a share of the true subject, and so thick, as a share of the photo's side.
LEAST_WRONG_AREA = 0.015
LEAST_HALF_THICKNESS = 0.008
MOST_CLICKS = 2  # of each kind on a photo, on its largest wrong regions
RESIZES = 2


def cpu_seconds():
    """Of this process and its workers."""
    return sum(sum(each.cpu_times()[:2]) for each in (psutil.Process(), *psutil.Process().children()))


def deepest_point(mask):
    depth = ndimage.distance_transform_edt(np.pad(mask, 1))[1:-1, 1:-1]
    row, column = np.unravel_index(depth.argmax(), depth.shape)
    return (column + 0.5) / mask.shape[1], (row + 0.5) / mask.shape[0]


def timed_click(page, renders, adds):
    """Seconds until the busy sign, and until the result, and the CPU seconds of that."""
    kept = np.asarray(page.canvas.cut.kept) > 127
    beside = ndimage.binary_dilation(kept, iterations=40) & ~kept
    page.canvas.show_all()
    position = page.canvas.view.to_widget(deepest_point(beside if adds else kept)).toPoint()
    cpu, started = cpu_seconds(), time.perf_counter()
    driver.click(page.canvas, position)
    page.grab()
    assert page.after.notice and page.canvas.open_clicks
    busy = time.perf_counter() - started
    driver.wait_for(lambda: not page.after.notice)
    page.grab()
    driver.wait_for(lambda: renders.is_idle)
    return busy, time.perf_counter() - started, cpu_seconds() - cpu


def speed(scratch, folder=None):
    if folder:
        photos = map(Image.open, sorted(Path(folder).rglob("*.jpg"))[:TIMED_PHOTOS])
    else:
        photos = map(pictures.real, ("astronaut", "coffee", "chelsea"))
    for number, photo in enumerate(photos):
        zoom = CAMERA_SIDE / max(photo.size)
        photo.resize([round(side * zoom) for side in photo.size]).save(scratch / f"{number}.jpg", quality=90)

    app = application.Application([])
    Session._settle = lambda self: None  # the editor needs no cards
    session = Session(app)
    renders = RenderCache(session)
    symbols = importer.read(sorted(scratch.glob("*.jpg")), Treatment("subject")).symbols
    session.reset(new_symbols.add_symbols(Deck(), symbols))
    times = {"adding": [], "removing": []}
    for id in session.deck.by_id:
        editor = SymbolEditor(None, session, renders, [id], id)
        editor.open()
        driver.pause(100)
        driver.wait_for(lambda: not session.tasks.running)
        if editor.page.canvas.cut:
            times["adding"].append(timed_click(editor.page, renders, adds=True))
            times["removing"].append(timed_click(editor.page, renders, adds=False))
        editor.done(0)
    for kind, clicks in times.items():
        for name, seconds in zip(("busy sign", "result", "CPU time"), zip(*clicks)):
            print(f"{kind}, {name}: median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s")
    session.stop()
    renders.stop()


def wrong_regions(wrong, true_area):
    """The largest ones, without their thin fringes."""
    radius = LEAST_HALF_THICKNESS * max(wrong.shape)
    cores = ndimage.distance_transform_edt(wrong) > radius
    if not cores.any():
        return []
    labels, count = ndimage.label(wrong & (ndimage.distance_transform_edt(~cores) <= radius))
    regions = sorted((labels == number for number in range(1, count + 1)), key=np.sum)
    return [region for region in regions[-MOST_CLICKS:] if region.sum() >= LEAST_WRONG_AREA * true_area]


def click_scores(photo, kept, wrong, region, adds):
    """The share of the region that is mended and the area spoilt, for one click and for the best size near it."""
    thing = find_thing(photo, kept, deepest_point(region), adds, True, service.segment_part)
    if not thing:
        return 0, 0, 0, 0

    def score(size):
        treatment = Treatment(strokes=(thing.sizes[size]._replace(made_on="subject"),))
        mended = brushes.draw_masks(treatment, photo, WHOLE, photo.size).apply_to(kept)
        changed = (np.asarray(mended) > 127) != (np.asarray(kept) > 127)
        return (changed & region).sum() / region.sum(), (changed & ~wrong).sum() / region.sum()

    near = [size for size in range(len(thing.sizes)) if abs(size - thing.best) <= RESIZES]
    return *score(thing.best), *max(map(score, near), key=lambda pair: pair[0] / (1 + pair[1]))


def mending(scratch, folder):
    scores = {True: [], False: []}
    for path in sorted(Path(folder, "photos").glob("*.jpg")):
        (symbol,) = importer.read([path], Treatment("subject")).symbols
        form = service.cut_out(symbol.recipes[0])
        if form.crop:
            continue
        photo, kept = importer.preview(form.recipe, path.name), importer.kept_part(form.recipe)
        truth = np.asarray(Image.open(Path(folder, "masks", f"{path.stem}.png")).convert("L").resize(kept.size)) > 127
        for adds in scores:
            wrong = (truth == adds) & ((np.asarray(kept) > 127) != adds)
            scores[adds] += [click_scores(photo, kept, wrong, each, adds) for each in wrong_regions(wrong, truth.sum())]
    for adds, rows in scores.items():
        columns = np.array(rows).T
        print(f"{'adding' if adds else 'removing'}: {len(rows)} clicks")
        for name, (mended, spoilt) in (("one click", columns[:2]), (f"with up to {RESIZES} resizes", columns[2:])):
            print(
                f"  {name}: median {np.median(mended):.0%} mended and {np.median(spoilt):.0%} spoilt;"
                f" more spoilt than mended in {(spoilt > mended).mean():.0%}"
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RONDELLE_CACHE"] = str(Path(scratch, "cache"))
        {"speed": speed, "mending": mending}[sys.argv[1]](Path(scratch), *sys.argv[2:])
