"""Birthday: bunting, balloons, presents and confetti."""

import math

from rondelle.base.colours import WHITE
from rondelle.base.geometry import polyline, rectangle, rounded_rectangle
from rondelle.export.drawing import Group, Item, Shape
from rondelle.export.pages.looks import banners, motifs
from rondelle.export.pages.looks.arrange import disc, is_clear, mirrored, motif, path, put, scatter
from rondelle.export.pages.looks.model import Look, Palette, Stage, TitleRoom
from rondelle.export.pages.looks.motifs import darker, lighter

TITLE = TitleRoom(0, 0.58, 0.5, 0.42)


def draw(stage: Stage) -> list[Item]:
    """Return the party around the title."""
    trim = stage.palette.trim
    teal, purple, orange, white = stage.palette.motifs
    top, bottom = -stage.bottom, stage.bottom
    items = _confetti(stage)
    if stage.is_tall:
        items += _bunting(stage, top + 0.42, 0.16, (purple, white, trim, teal, orange))
    items += _bunting(stage, top + (0.14 if stage.has_corners else 0.2), 0.16, (trim, teal, orange, purple, white))

    x = stage.right - (0.2 if stage.has_corners else 0.235)
    items += [_pair_of_balloons(trim, purple, x), mirrored(_pair_of_balloons(teal, orange, x))]

    size = 0.14 if stage.portrait else 0.2
    if stage.is_tall:
        size += (0.22 if stage.portrait else 0.4) * (stage.bottom - stage.right)
    floor = bottom - (0.1 if stage.has_corners else 0.07)
    if stage.has_corners and size < 0.26:
        items.append(put(_present(orange, white), complex(-0.78, floor - 0.1), 0.14))
        items.append(put(_present(trim, white), complex(0.78, floor - 0.1), 0.14))
    lift = 0 if stage.has_corners else 0.05
    items.append(put(_present(teal, white), complex(-1.75 * size, floor - 0.5 * size - lift), 0.7 * size, -lift * 160))
    items.append(put(_present(purple, white), complex(1.75 * size, floor - 0.5 * size - lift), 0.7 * size, lift * 160))
    items.append(put(_cake(stage.palette), 1j * (floor - 0.8 * size), size))
    return items


def list_motifs(palette: Palette) -> list[Item]:
    """Return balloons and presents."""
    teal, purple, orange, white = palette.motifs
    first, second = (
        Group((put(_balloon(colour), 0.5j, 1.35),), clip=rectangle(-1, -1, 2, 2)) for colour in (palette.trim, purple)
    )
    return [first, put(_present(teal, white), 0.1j, 0.8), second, put(_present(orange, white), 0.1j, 0.8)]


def _confetti(stage: Stage) -> list[Item]:
    def is_free(point: complex) -> bool:
        is_on_the_table = abs(point.real) < 0.5 and point.imag > stage.bottom - 0.45
        return is_clear(stage, TITLE, point, 0.05) and not is_on_the_table

    items: list[Item] = []
    for point, rng in scatter(stage, 0.15, is_free):
        colour = rng.choice((stage.palette.trim, *stage.palette.motifs))
        piece = rng.choice((motifs.star(colour), disc(0, 0.55, colour), Shape(rectangle(-0.9, -0.3, 1.8, 0.6), colour)))
        items.append(put(piece, point, 0.025, rng.uniform(0, 360)))
    return items


def _bunting(stage: Stage, lowest: float, sag: float, flag_colours: tuple[str, ...]) -> list[Item]:
    """Return a string of flags that hangs down to `lowest` in the middle."""

    def on_string(x: float) -> complex:
        return complex(x, lowest - sag * x * x)

    count = math.ceil((stage.right + stage.bleed) / 0.19)
    items: list[Item] = []
    for index in range(-count, count + 1):
        x = 0.19 * index
        flag = path("M-.5 0L.5 0L0 1.15Z", flag_colours[index % len(flag_colours)])
        items.append(put(flag, on_string(x), 0.165, math.degrees(math.atan(-2 * sag * x))))
    string = polyline(*(on_string(0.095 * index) for index in range(-2 * count, 2 * count + 1)))
    return [*items, Shape(string, stroke=stage.palette.ink, width=0.008)]


def _pair_of_balloons(upper: str, lower: str, x: float) -> Group:
    """Return two balloons at this distance to the left of the middle."""
    return motif(
        put(_balloon(upper), complex(-x, -0.06), 0.44, 2), put(_balloon(lower), complex(-x - 0.04, 0.25), 0.4, -6)
    )


def _balloon(colour: str) -> Group:
    return motif(
        path("M0 -.25C-.12 .1 .14 .4 .02 .7C-.04 .85 .02 .95 .06 1.05", stroke=darker(colour, 0.35), width=0.018),
        path("M0 -.3L.06 -.2L-.06 -.2Z", darker(colour, 0.15)),
        path("M0 -1.05C.45 -1.05 .42 -.42 0 -.27C-.42 -.42 -.45 -1.05 0 -1.05Z", colour),
        path("M-.08 -.95C-.2 -.92 -.25 -.8 -.23 -.7C-.19 -.7 -.17 -.83 -.06 -.9Z", lighter(colour, 0.65)),
    )


def _present(colour: str, ribbon: str) -> Group:
    loop = path("M0 -.45C.15 -1 .65 -1 .55 -.62C.5 -.48 .2 -.45 0 -.45Z", darker(colour, 0.2))
    return motif(
        loop,
        mirrored(loop),
        Shape(rounded_rectangle(-0.66, -0.3, 1.32, 1.02, 0.06), colour),
        Shape(rounded_rectangle(-0.76, -0.48, 1.52, 0.32, 0.06), lighter(colour, 0.2)),
        Shape(rectangle(-0.12, -0.48, 0.24, 1.2), ribbon),
    )


def _cake(palette: Palette) -> Group:
    teal, purple, orange, _ = palette.motifs
    flame = path("M0 -1C.7 -.1 .6 .6 0 .6C-.6 .6 -.7 -.1 0 -1Z", orange)
    candles: list[Item] = []
    for x, colour in ((-0.42, teal), (0, purple), (0.42, teal)):
        candles += [Shape(rectangle(x - 0.06, -0.6, 0.12, 0.45), colour), put(flame, complex(x, -0.76), 0.2)]
    icing = (
        "M-.82 -.05C-.82 -.2 -.75 -.24 -.65 -.24L.65 -.24C.75 -.24 .82 -.2 .82 -.05L.82 .1C.82 .34 .49 .34 .49 .1"
        "C.49 .34 .16 .34 .16 .1C.16 .34 -.16 .34 -.16 .1C-.16 .34 -.49 .34 -.49 .1C-.49 .34 -.82 .34 -.82 .1Z"
    )
    return motif(
        *candles,
        Shape(rectangle(-0.78, -0.1, 1.56, 0.8), palette.trim),
        Shape(rectangle(-0.78, 0.43, 1.56, 0.08), lighter(palette.trim, 0.6)),
        path(icing, WHITE),
        Shape(rounded_rectangle(-0.98, 0.68, 1.96, 0.12, 0.06), purple),
    )


LOOK = Look(
    font="Baloo 2",
    palette=Palette("#ffdf6b", "#d92f54", "#3d2470", ("#12aaa6", "#7a54c7", "#ff8a2a", "#ffffff")),
    title_room=TITLE,
    draw=draw,
    draw_banner=banners.ribbon,
    motifs=list_motifs,
)
