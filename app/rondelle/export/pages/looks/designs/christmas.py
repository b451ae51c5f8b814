"""Christmas: a wreath of fir, holly and baubles, in falling snow."""

import random

from rondelle.base.geometry import polygon, rectangle
from rondelle.export.drawing import Group, Item, Shape
from rondelle.export.pages.looks import banners, motifs
from rondelle.export.pages.looks.arrange import at_angle, corners, disc, mirrored, motif, path, put, ring, scatter
from rondelle.export.pages.looks.model import Look, Palette, Stage, TitleRoom
from rondelle.export.pages.looks.motifs import darker, lighter

BERRY = "#e5383b"


def draw(stage: Stage) -> list[Item]:
    """Return the snow, and the wreath around the title or the portrait."""
    palette = stage.palette
    snow = palette.motifs[-1]
    flake = _snowflake(snow)
    items: list[Item] = []
    for point, rng in scatter(stage, 0.13, lambda point: abs(point) > 0.86):
        items.append(disc(point, rng.uniform(0.005, 0.013), snow))
    for corner, turn in corners(stage):
        items.append(put(motif(put(flake, 0.2 + 0.2j, 0.1, 10)), corner, 1, turn))
    if stage.is_tall:
        y = (stage.bottom + 0.92) / 2
        for x, size in ((-0.42, 0.055), (0, 0.11), (0.42, 0.055)):
            ornament = motifs.sparkle(palette.trim) if x else flake
            items += [put(ornament, complex(x, -y), size), put(ornament, complex(x, y), size)]
    return [*items, _wreath(palette)]


def list_motifs(palette: Palette) -> list[Item]:
    """Return holly, snowflakes and stars."""
    star = put(motifs.star(palette.trim), 0, 0.4)
    return [_holly(palette.motifs[2]), star, put(_snowflake(palette.motifs[-1]), 0, 0.8), star]


def _wreath(palette: Palette) -> Group:
    deep, middle, bright, _ = palette.motifs
    rng = random.Random(0)
    items: list[Item] = [disc(0, 0.78, darker(deep, 0.25)), disc(0, 0.62, palette.plaque)]
    for colour, radius, outwards, count in ((deep, 0.73, -32, 26), (middle, 0.69, -16, 22), (bright, 0.675, 2, 19)):
        sprig = _fir(colour)
        for index in range(count):
            angle = 360 * (index + rng.uniform(-0.2, 0.2)) / count
            items.append(put(sprig, at_angle(radius, angle), 0.27, angle + 90 + outwards + rng.uniform(-6, 6)))
    items.append(ring(0, 0.565, palette.trim, 0.007))

    bauble = motif(disc(0, 1, palette.trim), disc(-0.3 - 0.3j, 0.28, lighter(palette.trim, 0.65)))
    berries = motif(*(_berry(at_angle(0.62, angle), 0.56) for angle in (0, 120, 240)))
    for index in range(1, 16):
        angle = 22.5 * index
        ornament, size = ((berries, 0.04), (bauble, 0.036))[index % 2]
        items.append(
            put(ornament, at_angle(0.735 + 0.035 * (-1) ** (index // 2), angle), size, 0 if index % 2 else angle)
        )
    return motif(*items, put(_bow(palette.trim), -0.76j, 0.22))


def _fir(colour: str) -> Group:
    """Return a sprig of fir that grows up from the origin."""
    needles: list[tuple] = [*rectangle(-0.012, -0.85, 0.024, 0.85)]
    for index in range(9):
        base = -0.095j * index
        length = 0.36 - 0.014 * index
        for lean in (-1, 1):
            tip = base + at_angle(length, lean * (44 - 3.6 * index))
            needles += polygon(*(base + 0.03j, base - 0.05j, tip)[::lean])
    return motif(Shape(tuple(needles), colour))


def _berry(centre: complex, radius: float) -> Group:
    return motif(disc(centre, radius, BERRY), disc(centre - radius * (0.3 + 0.3j), 0.25 * radius, lighter(BERRY, 0.7)))


def _holly(colour: str) -> Group:
    half = "M0 0C.1 -.1 .2 -.14 .32 -.16C.22 -.28 .24 -.4 .36 -.48C.2 -.54 .18 -.66 .25 -.78C.1 -.78 .04 -.86 0 -1Z"
    leaf = motif(path(half, colour), mirrored(path(half, darker(colour, 0.18))))
    berries = [_berry(centre, 0.19) for centre in (0.05j, -0.2 + 0.36j, 0.2 + 0.36j)]
    return motif(put(leaf, 0.2j, 1.05, -58), put(leaf, 0.2j, 1.05, 58), *berries)


def _bow(colour: str) -> Group:
    half = motif(
        path("M0 0C.25 .2 .5 .4 .68 .62L.44 .6L.36 .82C.2 .55 .08 .3 -.04 .1Z", darker(colour, 0.16)),
        path("M0 0C.25 -.45 .8 -.72 .95 -.45C1.05 -.2 1 .2 .82 .3C.6 .38 .25 .2 0 0Z", colour),
        path("M0 0C.2 -.16 .45 -.24 .6 -.18C.5 -.04 .25 .02 0 0Z", darker(colour, 0.28)),
    )
    return motif(half, mirrored(half), disc(0, 0.19, lighter(colour, 0.2)))


def _snowflake(colour: str) -> Group:
    arm = path("M0 0L0 -1M-.24 -.86L0 -.64L.24 -.86M-.26 -.58L0 -.36L.26 -.58", stroke=colour, width=0.07)
    return motif(*(put(arm, 0, 1, angle) for angle in range(0, 360, 60)))


LOOK = Look(
    font="Lobster",
    palette=Palette("#a3141f", "#f0c457", "#a3141f", ("#14532d", "#1f7a43", "#4fa860", "#ffffff"), plaque="#fffaf0"),
    title_room=TitleRoom(0.01j, 0.51, 0.48, 0.34),
    draw=draw,
    draw_banner=banners.ribbon,
    motifs=list_motifs,
)
