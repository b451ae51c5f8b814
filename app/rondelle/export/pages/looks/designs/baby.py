"""Baby: a soft rainbow over a cloud, with a sleeping moon and stars."""

from rondelle.base.geometry import arc, rounded_rectangle
from rondelle.export.drawing import Group, Item, Shape
from rondelle.export.pages.looks import banners, motifs
from rondelle.export.pages.looks.arrange import corners, disc, motif, path, put, scatter
from rondelle.export.pages.looks.model import Banner, Look, Palette, Stage, TitleRoom

TITLE = TitleRoom(0.24j, 0.66, 0.37, 0.32)


def draw(stage: Stage) -> list[Item]:
    """Return the sky, the rainbow, and the cloud that holds the title."""
    palette = stage.palette
    yellow = palette.motifs[1]
    centre, inner, band = -0.1j, 0.3, 0.085
    if stage.portrait:
        centre, inner, band = stage.portrait.centre, stage.portrait.scale + 0.05, 0.052

    def is_sky(point: complex) -> bool:
        return abs(point - centre) > inner + 4 * band + 0.05

    items: list[Item] = []
    for point, rng in scatter(stage, 0.2, is_sky):
        twinkle = rng.choice((_soft_star(yellow), motifs.dot(palette.plaque, 0.35), motifs.sparkle(palette.plaque)))
        items.append(put(twinkle, point, 0.036, rng.uniform(-20, 20)))
    for corner, _ in corners(stage)[1::2]:
        items.append(put(motifs.cloud(palette.plaque), 0.8 * corner.real + 0.86j * corner.imag, 0.25))
    if stage.has_corners:
        items.append(put(_moon(yellow, palette.ink), complex(-0.72 * stage.right, -0.8 * stage.bottom), 0.19, -15))
    items.append(put(_rainbow(palette, inner, band), centre))
    if not stage.portrait:
        items += _puffs(TITLE.centre, 0.6, 0.24, 0.2, palette.plaque)
    if not stage.portrait and not stage.has_corners:
        items.append(put(_moon(yellow, palette.ink), -0.64 - 0.5j, 0.14, -15))
    return items


def draw_banner(room: TitleRoom, palette: Palette) -> Banner:
    """Return a long cloud."""
    reach = room.half_height + banners.PADDING
    puffs = _puffs(room.centre + 0.04j, room.half_width + 0.06, 0.05, reach - 0.005, palette.plaque)
    left, top = room.centre.real - room.half_width - 0.06, room.centre.imag - reach
    body = Shape(rounded_rectangle(left, top, -2 * left, 2 * reach, 0.08), palette.plaque)
    return Banner([*puffs, body], palette.plaque)


def list_motifs(palette: Palette) -> list[Item]:
    """Return clouds, stars and the moon."""
    star = put(_soft_star(palette.motifs[1]), 0, 0.42)
    return [
        put(_moon(palette.motifs[1], palette.ink), 0, 0.8, -15),
        motifs.cloud(palette.plaque),
        star,
        motifs.cloud(palette.plaque),
    ]


def _rainbow(palette: Palette, inner: float, band: float) -> Group:
    """Return arches from the radius `inner` outwards, with legs that reach down behind the cloud."""
    pink, yellow, mint = palette.motifs
    arches = []
    for index, colour in enumerate((palette.trim, mint, yellow, pink)):
        radius = inner + band * (index + 0.5)
        line = (("M", -radius, 0.02), *arc(0, radius, 180, 180, "L"), *arc(0, radius, 0, 48, "L"))
        line += tuple(arc(0, radius, 132, 49))
        arches.append(Shape(line, stroke=colour, width=0.86 * band))
    return motif(*arches)


def _puffs(centre: complex, half_width: float, half_height: float, radius: float, colour: str) -> list[Item]:
    """Return a cloud made of discs around an oval."""
    places = ((-1, 0.2, 1), (-0.78, -0.62, 0.9), (-0.3, -0.9, 1.1), (0.28, -0.86, 1.2), (0.76, -0.55, 0.95))
    places += ((1, 0.22, 1), (0.66, 0.8, 0.95), (0.22, 0.92, 1.05), (-0.24, 0.92, 1.05), (-0.68, 0.78, 0.95))  # type: ignore[assignment]
    puffs: list[Item] = [
        disc(centre + complex(x * half_width, y * half_height), size * radius, colour) for x, y, size in places
    ]
    body = rounded_rectangle(
        centre.real - half_width, centre.imag - half_height, 2 * half_width, 2 * half_height, half_height
    )
    return [*puffs, Shape(body, colour)]


def _soft_star(colour: str) -> Shape:
    return motifs.star(colour, waist=0.56)


def _moon(colour: str, ink: str) -> Group:
    return motif(
        path("M.1 -1C-.6 -1 -1 -.5 -1 0C-1 .6 -.5 1 0 1C.45 1 .8 .75 .95 .35C.1 .7 -.5 -.3 .1 -1Z", colour),
        path("M-.68 .05C-.62 .2 -.45 .22 -.35 .12", stroke=ink, width=0.055),
        disc(-0.45 + 0.45j, 0.12, "#f4a6b0"),
    )


LOOK = Look(
    font="Comfortaa",
    palette=Palette("#c9e4f5", "#b3a0e0", "#3d4f7c", ("#f4a6b0", "#ffd873", "#8fd6bd"), plaque="#ffffff"),
    title_room=TITLE,
    draw=draw,
    draw_banner=draw_banner,
    motifs=list_motifs,
)
