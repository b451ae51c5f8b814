"""Holiday: the sun over the sea, with a palm, a sail and gulls."""

import math

from rondelle.base.colours import WHITE
from rondelle.export.drawing import Group, Item, Shape
from rondelle.export.pages.looks import banners, motifs
from rondelle.export.pages.looks.arrange import at_angle, disc, motif, path, put
from rondelle.export.pages.looks.model import Look, Palette, Stage, TitleRoom
from rondelle.export.pages.looks.motifs import darker, lighter

TITLE = TitleRoom(-0.09j, 0.52, 0.5, 0.33)
WAVELENGTH = 0.3
TRUNK = "#9a6238"


def draw(stage: Stage) -> list[Item]:
    """Return the sun that holds the title or the portrait, and the sea in front of it."""
    palette = stage.palette
    sea, green, orange = palette.motifs
    centre, radius = (0j, stage.portrait + 0.07) if stage.portrait else (TITLE.centre, 0.6)
    items: list[Item] = [put(_sun(palette.plaque, orange), centre, radius)]
    if stage.has_corners:
        top = -stage.bottom
        items.append(put(motifs.cloud(WHITE), complex(-0.72, top + 0.24), 0.26))
        items.append(put(motifs.cloud(WHITE), complex(0.86, top + (0.5 if stage.is_tall else 0.4)), 0.19))
        items += [
            put(_gull(palette.ink), complex(x, top + y), size) for x, y, size in ((0.5, 0.2, 0.08), (0.68, 0.14, 0.06))
        ]

    horizon = 0.46
    items.append(put(_palm(green), complex(-0.84, horizon + 0.08), 0.62, -5))
    items.append(_waves(stage, horizon, 0, lighter(sea, 0.3)))
    if not stage.portrait:
        items.append(put(_boat(palette.trim, palette.ink), complex(0.74, horizon - 0.13), 0.19, 4))
    step = 0.2 if stage.is_tall else 0.14
    for row, colour in enumerate((sea, darker(sea, 0.16), darker(sea, 0.32)), 1):
        items.append(_waves(stage, horizon + step * row - 0.03, row % 2 / 2, colour))
    for x, y in ((-0.3, 0.845), (0.28, 0.835)) if not stage.is_tall else ((-0.55, 1.22), (-0.3, 1.15), (0.5, 1.2)):
        items.append(put(_fish(orange), complex(x, min(y, stage.bottom - 0.12)), 0.065))
    return items


def list_motifs(palette: Palette) -> list[Item]:
    """Return a boat, the sun and a fish."""
    _, _, orange = palette.motifs
    return [_boat(palette.trim, palette.ink), put(_sun(palette.plaque, orange), 0, 0.56), put(_fish(orange), 0, 0.7)]


def _sun(colour: str, ray_colour: str) -> Group:
    long_ray = path("M-.075 0L0 -.3L.075 0Z", ray_colour)
    short_ray = path("M-.06 0L0 -.18L.06 0Z", lighter(colour, 0.3))
    rays = [
        put(short_ray if index % 2 else long_ray, at_angle(1.06, 11.25 * index), 1, 11.25 * index)
        for index in range(32)
    ]
    return motif(*rays, disc(0, 1, colour))


def _waves(stage: Stage, top: float, phase: float, colour: str) -> Shape:
    """Return the sea from a line of crests down to the end of the bleed."""
    count = math.ceil((stage.right + stage.bleed) / WAVELENGTH) + 1
    left = (phase - count) * WAVELENGTH
    floor = stage.bottom + stage.bleed + 0.1
    steps: list[tuple] = [("M", left, floor), ("L", left, top)]
    for index in range(2 * count):
        x = left + index * WAVELENGTH
        steps.append(("C", x + 0.25 * WAVELENGTH, top + 0.09, x + 0.75 * WAVELENGTH, top + 0.09, x + WAVELENGTH, top))
    return Shape((*steps, ("L", left + 2 * count * WAVELENGTH, floor), ("Z",)), colour)


def _palm(colour: str) -> Group:
    """Return a palm that grows up from the origin."""
    crown = 0.1 - 0.72j
    fronds = []
    for index, angle in enumerate((-125, 120, -85, 80, -45, 40, -5)):
        fronds.append(put(motifs.leaf(colour if index % 2 else darker(colour, 0.15), 0.3), crown, 0.33, angle))
    trunk = path("M-.05 0C-.05 -.3 0 -.55 .08 -.73L.12 -.71C.06 -.5 .04 -.3 .06 0Z", TRUNK)
    return motif(trunk, *fronds, disc(crown + 0.04j, 0.04, darker(TRUNK, 0.25)))


def _boat(colour: str, hull: str) -> Group:
    return motif(
        path("M.03 -.95C.45 -.5 .62 -.05 .66 .42L.03 .42Z", WHITE),
        path("M-.07 -.7L-.07 .42L-.62 .42Z", colour),
        path("M-.74 .52L.76 .52L.5 .84L-.5 .84Z", hull),
    )


def _gull(colour: str) -> Shape:
    return path("M-1 0C-.6 -.45 -.2 -.3 0 .1C.2 -.3 .6 -.45 1 0C.6 -.2 .2 -.05 0 .35C-.2 -.05 -.6 -.2 -1 0Z", colour)


def _fish(colour: str) -> Group:
    body = path("M1 0C.6 -.65 -.15 -.6 -.5 -.1L-1 -.45L-.88 0L-1 .45L-.5 .1C-.15 .6 .6 .65 1 0Z", colour)
    return motif(body, disc(0.55 - 0.08j, 0.1, WHITE))


LOOK = Look(
    font="Pacifico",
    palette=Palette("#aee6f2", "#d6403a", "#123f66", ("#1596c4", "#2a9d5c", "#ff9f3d"), plaque="#ffe07a"),
    title_room=TITLE,
    draw=draw,
    draw_banner=banners.ribbon,
    motifs=list_motifs,
)
