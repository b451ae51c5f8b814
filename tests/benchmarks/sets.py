"""The sets of pictures that are measured."""

import os
import shutil
from pathlib import Path

from PIL import Image, ImageEnhance, ImageOps

from rondelle.symbols.library import entries
from support import pictures

# Code points in OpenMoji. These are not the built-in sets, so that figures stay comparable when those change.
BENCHMARK = """
anchor=2693 apple=1F34E balloon=1F388 banana=1F34C bee=1F41D bicycle=1F6B2 bomb=1F4A3 butterfly=1F98B cactus=1F335
candle=1F56F car=1F697 carrot=1F955 cat=1F408 cheese=1F9C0 cherries=1F352 clock=23F0 clover=1F340 crab=1F980
crown=1F451 dinosaur=1F995 dog=1F415 dolphin=1F42C elephant=1F418 fire=1F525 fish=1F420 ghost=1F47B giraffe=1F992
glasses=1F453 guitar=1F3B8 hammer=1F528 heart=2764 house=1F3E0 icecream=1F366 key=1F511 ladybird=1F41E
lightbulb=1F4A1 lightning=26A1 lock=1F512 moon=1F319 mushroom=1F344 octopus=1F419 pencil=270F penguin=1F427
pizza=1F355 rainbow=1F308 rocket=1F680 sailboat=26F5 scissors=2702 snail=1F40C snowman=26C4 soccer=26BD spider=1F577
star=2B50 sun=2600 tree=1F333 turtle=1F422 umbrella=2602
"""
ANIMALS = """
ant=1F41C bat=1F987 bear=1F43B bee=1F41D butterfly=1F98B camel=1F42A cat=1F408 caterpillar=1F41B chick=1F424
cockerel=1F413 cow=1F404 crab=1F980 crocodile=1F40A deer=1F98C dinosaur=1F995 dog=1F415 dolphin=1F42C duck=1F986
eagle=1F985 elephant=1F418 fish=1F420 flamingo=1F9A9 fox=1F98A frog=1F438 giraffe=1F992 gorilla=1F98D hedgehog=1F994
horse=1F40E jellyfish=1FABC kangaroo=1F998 koala=1F428 ladybird=1F41E lion=1F981 lizard=1F98E lobster=1F99E
monkey=1F412 mouse=1F401 octopus=1F419 owl=1F989 panda=1F43C parrot=1F99C peacock=1F99A penguin=1F427 pig=1F437
rabbit=1F430 shark=1F988 sheep=1F411 snail=1F40C snake=1F40D spider=1F577 squirrel=1F43F swan=1F9A2 tiger=1F42F
tortoise=1F422 unicorn=1F984 whale=1F433 zebra=1F993
"""
FOOD = """
apple=1F34E aubergine=1F346 avocado=1F951 bacon=1F953 banana=1F34C biscuit=1F36A blueberries=1FAD0 bread=1F35E
broccoli=1F966 burger=1F354 cake=1F382 carrot=1F955 cheese=1F9C0 cherries=1F352 chilli=1F336 chips=1F35F
chocolate=1F36B coconut=1F965 coffee=2615 croissant=1F950 cucumber=1F952 cupcake=1F9C1 doughnut=1F369 drumstick=1F357
fried_egg=1F373 garlic=1F9C4 grapes=1F347 honey=1F36F hot_dog=1F32D ice_cream=1F366 juice=1F9C3 kiwi=1F95D lemon=1F34B
lollipop=1F36D mushroom=1F344 noodles=1F35C onion=1F9C5 orange=1F34A pancakes=1F95E peach=1F351 peanuts=1F95C
pear=1F350 pie=1F967 pineapple=1F34D pizza=1F355 popcorn=1F37F prawn=1F990 pretzel=1F968 sandwich=1F96A
spaghetti=1F35D steak=1F969 strawberry=1F353 sushi=1F363 sweet=1F36C sweetcorn=1F33D taco=1F32E watermelon=1F349
"""
FROM_OPENMOJI = {"benchmark": BENCHMARK, "animals": ANIMALS, "food": FOOD}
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


def varied_photos(count, scratch):
    """The 57 real photos, as often as need be, each time with another crop and exposure, so that no work is shared."""
    real = sorted(real_photos(57, scratch).iterdir())
    (path := scratch / f"{count} varied photos").mkdir()
    for n in range(count):
        variant, index = divmod(n, len(real))
        photo = Image.open(real[index])
        left = photo.width * variant // 100
        photo = photo.crop((left, 0, photo.width, photo.height))
        photo = ImageEnhance.Brightness(photo).enhance(1 - variant / 50)
        photo.save(path / f"IMG_{n:04}.JPG", quality=92)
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
        for item in FROM_OPENMOJI[name].split():
            word, code = item.split("=")
            shutil.copy(entries.openmoji_of(chr(int(code, 16))), path / f"{word.replace('_', ' ')}.svg")
    return path
