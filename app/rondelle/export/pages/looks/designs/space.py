"""Space: planets on their orbits, and a rocket among the stars."""

from rondelle.base.colours import WHITE
from rondelle.base.geometry import arc, circle, rectangle
from rondelle.export.drawing import Group, Item, Shape
from rondelle.export.pages.looks import banners, motifs
from rondelle.export.pages.looks.arrange import at_angle, disc, is_clear, mirrored, motif, path, put, ring, scatter
from rondelle.export.pages.looks.model import Look, Palette, Stage, TitleRoom
from rondelle.export.pages.looks.motifs import darker, lighter

TITLE = TitleRoom(0, 0.56, 0.5, 0.34)


def draw(stage: Stage) -> list[Item]:
    """Return the night sky around the title."""
    palette = stage.palette
    coral, teal, lilac, white = palette.motifs
    glow = [disc(0, radius, lighter(palette.background, share)) for radius, share in ((1.16, 0.03), (0.9, 0.06))]
    items: list[Item] = [
        *glow,
        disc(0, 0.64, palette.background),
        ring(0, 0.76, lighter(palette.background, 0.35), 0.005),
    ]
    for point, rng in scatter(stage, 0.125, lambda point: is_clear(stage, TITLE, point, 0.04)):
        if rng.random() < 0.16:
            items.append(put(motifs.sparkle(rng.choice((white, palette.trim))), point, rng.uniform(0.022, 0.04)))
        else:
            items.append(disc(point, rng.uniform(0.003, 0.008), white))

    items.append(put(_ringed_planet(coral, palette.trim), at_angle(0.76, -44), 0.22, -28))
    items.append(put(_rocket(coral, teal, palette.trim), at_angle(0.77, 50), 0.23, -12))
    items.append(put(_moon(lighter(lilac, 0.6)), at_angle(0.8, 4), 0.055))
    items.append(put(_striped_planet(palette.trim), at_angle(0.77, -96), 0.06, 20))
    items.append(put(_earth(teal), at_angle(0.8, 182 if stage.portrait else 214), 0.09 if stage.portrait else 0.12))
    items.append(put(_striped_planet(lilac), at_angle(0.78, 100 if stage.portrait else 136), 0.085, -20))
    if stage.has_corners:
        size = 0.52 if stage.is_tall else 0.3
        items.append(put(_moon(lighter(lilac, 0.6)), complex(stage.right - 0.1, stage.bottom - 0.02), size))
    if stage.is_tall:
        items.append(put(_striped_planet(teal), complex(0.2 - stage.right, 0.1 - stage.bottom), 0.26, -25))
    return items


def list_motifs(palette: Palette) -> list[Item]:
    """Return a rocket, planets and glints."""
    coral, teal, _, white = palette.motifs
    glint = put(motifs.sparkle(white), 0, 0.35)
    rocket = put(_rocket(coral, teal, palette.trim), 0, 1.05, 40)
    return [rocket, glint, put(_ringed_planet(coral, palette.trim), 0, 1.05, -22), put(_earth(teal), 0, 0.5)]


def _ball(colour: str, *markings: Item) -> Group:
    return Group((disc(0, 1, colour), *markings), clip=circle(0, 1))


def _striped_planet(colour: str) -> Group:
    stripes = (
        (-0.62, 0.2, darker(colour, 0.16)),
        (-0.16, 0.3, lighter(colour, 0.35)),
        (0.4, 0.24, darker(colour, 0.16)),
    )
    return _ball(colour, *(Shape(rectangle(-1, top, 2, height), shade) for top, height, shade in stripes))


def _moon(colour: str) -> Group:
    craters = (
        (-0.45 - 0.42j, 0.2),
        (0.1 - 0.66j, 0.11),
        (-0.68 + 0.08j, 0.1),
        (0.3 + 0.25j, 0.26),
        (-0.05 - 0.2j, 0.08),
    )
    return _ball(colour, *(disc(centre, radius, darker(colour, 0.14)) for centre, radius in craters))


def _earth(land: str) -> Group:
    return _ball(
        "#3a86ff",
        path(
            "M-1 -.6C-.5 -1.1 .1 -.7 -.15 -.4C-.4 -.15 -.05 .05 -.15 .4C-.25 .8 -.6 .7 -.55 .25C-.6 0 -1 0 -1 -.6Z",
            land,
        ),
        path("M1 -.6C.5 -.7 .2 -.3 .35 -.05C.6 .1 .35 .6 .7 .6C1.1 .4 1.1 0 1 -.6Z", land),
    )


def _ringed_planet(colour: str, ring_colour: str) -> Group:
    def half_ring(start: float) -> Group:
        return Group((Shape(tuple(arc(0, 0.88, start, 181)), stroke=ring_colour, width=0.22),), stretch=(1, 0.3))

    return motif(half_ring(180), put(_striped_planet(colour), 0, 0.54), half_ring(0))


def _rocket(colour: str, window: str, flame: str) -> Group:
    body = path("M0 -1C.38 -.62 .38 0 .2 .42L-.2 .42C-.38 0 -.38 -.62 0 -1Z", WHITE)
    fin = path("M.24 -.05C.5 .1 .54 .38 .48 .62L.18 .36Z", colour)
    nose = Group((Shape(rectangle(-1, -1, 2, 0.38), colour),), clip=body.path)
    return motif(
        path("M-.15 .42C-.22 .65 -.08 .85 0 1.02C.08 .85 .22 .65 .15 .42Z", flame),
        fin,
        mirrored(fin),
        body,
        nose,
        disc(-0.26j, 0.17, darker(window, 0.4)),
        disc(-0.26j, 0.12, window),
    )


LOOK = Look(
    font="Righteous",
    palette=Palette("#17184a", "#ffd35c", "#ffd35c", ("#ff6f61", "#3fd6b4", "#a58bf2", "#ffffff")),
    title_room=TITLE,
    draw=draw,
    draw_banner=banners.ribbon,
    motifs=list_motifs,
)
