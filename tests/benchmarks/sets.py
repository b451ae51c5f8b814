"""The sets of pictures that are measured."""

import os
import shutil
from pathlib import Path

from PIL import Image, ImageOps

from rondelle.symbols.library import entries, sets
from support import pictures

# Code points in OpenMoji.
BENCHMARK = """
anchor=2693 apple=1F34E balloon=1F388 banana=1F34C bee=1F41D bicycle=1F6B2 bomb=1F4A3 butterfly=1F98B cactus=1F335
candle=1F56F car=1F697 carrot=1F955 cat=1F408 cheese=1F9C0 cherries=1F352 clock=23F0 clover=1F340 crab=1F980
crown=1F451 dinosaur=1F995 dog=1F415 dolphin=1F42C elephant=1F418 fire=1F525 fish=1F420 ghost=1F47B giraffe=1F992
glasses=1F453 guitar=1F3B8 hammer=1F528 heart=2764 house=1F3E0 icecream=1F366 key=1F511 ladybird=1F41E
lightbulb=1F4A1 lightning=26A1 lock=1F512 moon=1F319 mushroom=1F344 octopus=1F419 pencil=270F penguin=1F427
pizza=1F355 rainbow=1F308 rocket=1F680 sailboat=26F5 scissors=2702 snail=1F40C snowman=26C4 soccer=26BD spider=1F577
star=2B50 sun=2600 tree=1F333 turtle=1F422 umbrella=2602
"""
OTHERS = ("animals", "food", "shapes")


def real_photos(count, scratch):
    """Those in the folder that RONDELLE_PHOTOS names, enlarged to a phone's 4000 pixels."""
    if (path := scratch / f"{count} real photos").exists():
        return path
    path.mkdir()
    found = sorted(Path(os.environ["RONDELLE_PHOTOS"]).rglob("*.jpg"))
    for n in range(count):
        photo = Image.open(found[n * len(found) // count]).convert("RGB")
        ImageOps.contain(photo, (4000, 4000)).save(path / f"IMG_{n:04}.JPG", quality=92)
    return path


def library(count, scratch):
    """So many of OpenMoji's pictures, evenly spaced."""
    (path := scratch / f"{count} of the library").mkdir()
    found = [entries.openmoji_of(key) for key in entries.searchable() if not key.isascii()]
    for n in range(count):
        shutil.copy(found[n * len(found) // count], path)
    return path


def folder(name, scratch):
    if (path := scratch / name).exists():
        return path
    path.mkdir()
    if name == "shapes":
        pictures.write_shapes(path, 57, pictures.KINDS)
    elif name.endswith("photos"):
        for n in range(int(name.split()[0])):
            pictures.photo(n, (4000, 3000)).save(path / f"IMG_{n:04}.JPG", quality=92)
    else:
        pairs = (item.split("=") for item in BENCHMARK.split())
        own = [entries.Entry(word, chr(int(code, 16))) for word, code in pairs]
        for entry in own if name == "benchmark" else sets.named(name):
            shutil.copy(entries.openmoji_of(entry.key), path / f"{entry.name}.svg")
    return path
