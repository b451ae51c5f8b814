"""Baby: a soft rainbow over a cloud, with a sleeping moon and stars."""

from rondelle.base.geometry import arc, circle, rectangle, rounded_rectangle
from rondelle.export.drawing import Group, Item, Shape
from rondelle.export.pages.looks import banners, motifs
from rondelle.export.pages.looks.arrange import corners, disc, motif, path, put, scatter
from rondelle.export.pages.looks.model import Banner, Look, Palette, Stage, TitleRoom

TITLE = TitleRoom(0.24j, 0.66, 0.35, 0.32)
# The discs of the cloud, each as x, y and radius.
PUFFS = (
    (-0.6, 0.05, 0.2), (-0.47, -0.16, 0.19), (-0.18, -0.22, 0.23), (0.17, -0.21, 0.25), (0.47, -0.14, 0.2),
    (0.6, 0.05, 0.2), (0.4, 0.19, 0.2), (0.13, 0.22, 0.22), (-0.15, 0.22, 0.22), (-0.41, 0.19, 0.2),
)  # fmt: skip


def draw(stage: Stage) -> list[Item]:
    """Return the sky, the rainbow, and the cloud that holds the title."""
    palette = stage.palette
    yellow = palette.motifs[1]
    centre, inner, band = -0.1j, 0.3, 0.085
    if stage.portrait:
        centre, inner, band = 0, stage.portrait + 0.05, 0.06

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
        items.append(_cloud(TITLE.centre, palette.plaque))
    if not stage.portrait and not stage.has_corners:
        items.append(put(_moon(yellow, palette.ink), -0.66 - 0.56j, 0.1, -15))
    return items


def draw_banner(room: TitleRoom, palette: Palette) -> Banner:
    """Return a long cloud."""
    x, y = room.half_width, room.half_height + banners.PADDING
    items: list[Item] = [Shape(rectangle(-x, -y, 2 * x, 2 * y), palette.plaque)]
    for side in (-1, 1):
        for across, down, radius in ((x + 0.13, 0.1, 0.65), (x - 0.01, -0.45, 0.9), (x - 0.02, 0.35, 0.9)):
            items.append(disc(complex(side * across, down * y), radius * y, palette.plaque))
        for share, radius in ((0.56, 0.95), (0.19, 1.05)):
            items.append(disc(complex(side * share * x, 0.52 * y), radius * y, palette.plaque))
    return Banner([put(motif(*items), room.centre)], palette.plaque)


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
        line = tuple(arc(0, radius, 135, 270))
        arches.append(Shape(line, stroke=colour, width=0.86 * band))
    return motif(*arches)


def _cloud(centre: complex, colour: str) -> Shape:
    """Return the cloud behind the title, made of discs along its edge."""
    outline = rounded_rectangle(centre.real - 0.68, centre.imag - 0.27, 1.36, 0.54, 0.27)
    for x, y, radius in PUFFS:
        outline += circle(centre + complex(x, y), radius)
    return Shape(outline, colour)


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
