"""Pictures made for tests and benchmarks."""

import io
import struct
import zlib
from importlib.metadata import distribution

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from rondelle.symbols.library import matching, sets
from support.judge import PALETTE

KINDS = ("blob", "star", "needle", "ring", "square", "parts")


def shape(kind, random, colour="black", side=400):
    image = Image.new("RGBA", (side, side))
    pen, middle = ImageDraw.Draw(image), side / 2

    def polar(radii):
        turns = np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
        pen.polygon(
            [(middle * (1 + r * np.cos(t)), middle * (1 + r * np.sin(t))) for r, t in zip(radii, turns)], colour
        )

    if kind == "blob":
        turns = np.linspace(0, 2 * np.pi, 90, endpoint=False)
        polar(0.62 + sum(random.uniform(0, 0.12) * np.sin(k * turns + random.uniform(0, 7)) for k in (2, 3, 5)))
    elif kind == "star":
        polar([0.95, random.uniform(0.25, 0.55)] * random.integers(3, 9))
    elif kind == "needle":
        pen.line((10, middle, side - 10, middle + random.uniform(-80, 80)), colour, int(random.integers(5, 40)))
    elif kind == "ring":
        pen.arc((10, 10, side - 10, side - 10), 0, random.uniform(200, 330), colour, int(random.integers(15, 70)))
    elif kind == "square":
        pen.rectangle((20, 20, side - 20, side * random.uniform(0.5, 0.95)), colour)
    else:
        for x, y in random.uniform(0.2, 0.8, (3, 2)) * side:
            pen.circle((x, y), side * random.uniform(0.07, 0.17), colour)
    return image


def write_shapes(folder, count, kinds=("blob", "star", "square")):
    folder.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(1)
    for n in range(count):
        shape(kinds[n % len(kinds)], random, PALETTE[n * 7 % len(PALETTE)]).save(folder / f"shape {n + 1}.png")
    return folder


def photo(seed, size=(800, 600)):
    """Colour and detail at every scale, with sensor noise, and no plain background."""
    random = np.random.default_rng(seed)
    image = Image.fromarray(random.integers(0, 256, (5, 6, 3), np.uint8))
    for cells, share in ((24, 0.35), (96, 0.2), (400, 0.14)):
        detail = Image.fromarray(random.integers(0, 256, (cells * 3 // 4, cells, 3), np.uint8))
        image = Image.blend(image.resize(detail.size, Image.Resampling.BICUBIC), detail, share)
    noise = Image.fromarray(np.resize(random.integers(0, 9, 100_003, np.uint8), (size[1], size[0], 3)))
    return Image.blend(image.resize(size, Image.Resampling.BICUBIC), noise.point(lambda v: 30 * v), 0.03)


def real(name):
    """From scikit-image: "astronaut" (NASA, public domain); "chelsea", a cat, and "coffee" (both CC0)."""
    return Image.open(distribution("scikit-image").locate_file(f"skimage/data/{name}.png")).convert("RGB")


def group():
    """The astronaut beside her mirror image."""
    bust, pair = real("astronaut").crop((100, 0, 350, 330)), Image.new("RGB", (500, 330))
    pair.paste(bust)
    pair.paste(ImageOps.mirror(bust).point(lambda level: 0.8 * level), (250, 0))
    return pair


def write_album(folder):
    """One woman twice and in a pair, one cat twice, and a cup. No two would pass for copies of one photo."""
    astronaut, cat = real("astronaut"), real("chelsea")
    pilot = photo(1, (400, 400))
    pilot.paste(ImageOps.mirror(astronaut.crop((165, 35, 290, 190))).point(lambda level: 0.85 * level), (130, 110))
    album = {
        "Eileen": astronaut,
        "pilot": pilot,
        "twins": group(),
        "Chelsea": cat,
        "cat": ImageOps.mirror(cat.crop((70, 10, 400, 300))).resize((300, 400)),
        "cup": real("coffee"),
    }
    for name, image in album.items():
        image.save(folder / f"{name}.jpg", quality=92)
    return folder


def photographed(page, shadow=0.2):
    """As if on warm paper, with a soft shadow across one corner."""
    pixels = np.asarray(page.convert("RGB"), np.float32)
    y, x = np.mgrid[: page.height, : page.width] / page.width
    light = 0.92 - 0.2 * (x - 0.3) ** 2 - shadow / (1 + np.exp(-20 * (x + y - 1.2)))
    noise = np.random.default_rng(0).normal(0, 2.5, pixels.shape)
    lit = (25 + 0.9 * pixels) * light[..., None] * (1, 0.96, 0.88) + noise
    return Image.fromarray(lit.clip(0, 255).astype(np.uint8)).filter(ImageFilter.GaussianBlur(0.8))


def encoded(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def raw_png(width, height, depth, colour_type, rows, **chunks):
    """For the kinds of PNG that Pillow cannot write."""

    def chunk(name, body):
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))

    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)
    between = b"".join(chunk(name.encode(), body) for name, body in chunks.items())
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + between + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def svg(body, root='viewBox="0 0 100 100"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>'.encode()


def write_broken(folder):
    """Returns each file's name, with a word that its refusal must have."""
    files = {
        "empty.png": (b"", "empty"),
        "text.jpg": (b"not a picture at all", "not a picture"),
        "cut.jpg": (encoded(photo(0), "JPEG")[:5000], "cut short"),
        "blank.png": (encoded(Image.new("RGB", (300, 300), "white"), "PNG"), "blank"),
        "huge.png": (raw_png(90_000, 90_000, 8, 2, [b"\0" * 100]), "megapixels"),
        "deep.svg": (svg("<g>" * 50_000 + '<circle r="9"/>' + "</g>" * 50_000), "nested"),
        "torn.svg": (svg('<circle r="9"/>')[:-9], "damaged"),
    }
    for name, (content, _) in files.items():
        (folder / name).write_bytes(content)
    return {name: word for name, (_, word) in files.items()}


def on_white(path):
    art = Image.open(path)
    page = Image.new("RGB", (art.width + 100, art.height + 100), "white")
    page.paste(art, (50, 50), art)
    return page


def searched(query):
    return [sets.entry(key, "en") for key in matching.search(query, ["en"])]
