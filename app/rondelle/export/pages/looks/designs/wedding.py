"""Wedding: roses and eucalyptus on two fine rings."""

import random

from rondelle.base.geometry import arc
from rondelle.export.drawing import Group, Item, Shape
from rondelle.export.pages.looks import banners, motifs
from rondelle.export.pages.looks.arrange import at_angle, corners, disc, mirrored, motif, path, put, ring
from rondelle.export.pages.looks.model import Look, Palette, Stage, TitleRoom
from rondelle.export.pages.looks.motifs import darker, lighter


def draw(stage: Stage) -> list[Item]:
    """Return the rings with a spray of flowers on two sides, and another in two corners."""
    palette = stage.palette
    spray = _spray(palette)
    items: list[Item] = [disc(0, 0.75, palette.plaque)]
    items += [ring(0.014 - 0.01j, 0.755, palette.trim, 0.008), ring(-0.02 + 0.014j, 0.765, palette.trim, 0.004)]
    for angle in (-56, 56) if stage.portrait else (-42, 138):
        items.append(put(spray, 0, 1, angle))
    if stage.portrait:
        items.append(put(put(spray, 0.76j), 0.77j, 0.7, 180))
    for corner, turn in corners(stage)[1::2]:
        items.append(put(_corner(palette), corner, 0.8 + 1.5 * (stage.bottom - stage.right), turn))
    return items


def list_motifs(palette: Palette) -> list[Item]:
    """Return roses between leaves, and small hearts."""
    sage, _, blush, _ = palette.motifs
    leaves = [put(motifs.leaf(sage), 0, 1.05, angle) for angle in (-115, -70, 65, 110)]
    return [motif(*leaves, put(_rose(blush), 0, 0.58)), put(motifs.heart(palette.trim), 0, 0.24)]


def _spray(palette: Palette) -> Group:
    """Return flowers at the top of the ring, with branches along it to both sides."""
    sage, deep_sage, blush, pale_blush = palette.motifs
    side = motif(
        put(_branch(lighter(sage, 0.3), 0.3, 7), at_angle(0.79, 6), 0.38, 70),
        put(_branch(deep_sage, 0.34, 9), at_angle(0.77, 8), 0.54, 89),
        put(_buds(palette.trim), at_angle(0.77, 10), 0.22, 66),
        put(_branch(sage, 0.8, 6), at_angle(0.77, 4), 0.28, 90),
    )
    return motif(
        side,
        mirrored(side),
        put(motifs.leaf(deep_sage), at_angle(0.78, -3), 0.17, -24),
        put(motifs.leaf(sage), at_angle(0.78, 3), 0.15, 28),
        put(_rose(pale_blush), at_angle(0.765, -12), 0.078, 80),
        put(_rose(darker(blush, 0.08)), at_angle(0.755, 11.5), 0.066, 200),
        put(_rose(blush), at_angle(0.76, 0), 0.11),
    )


def _corner(palette: Palette) -> Group:
    """Return branches that reach in from a top left corner."""
    sage, deep_sage, blush, pale_blush = palette.motifs
    return motif(
        put(_branch(lighter(sage, 0.3), 0.3, 7), 0.02j, 0.62, 84),
        put(_branch(deep_sage, 0.34, 9), 0.02, 0.6, 152),
        put(_buds(palette.trim), 0.1 + 0.1j, 0.3, 128),
        put(_branch(sage, 0.8, 6), 0.05j, 0.5, 104),
        put(_rose(pale_blush), 0.1 + 0.24j, 0.075, 40),
        put(_rose(blush), 0.17 + 0.12j, 0.1),
    )


def _branch(colour: str, leaf_width: float, count: int) -> Group:
    """Return a branch that grows up from the origin, and bends to the right."""

    def on_stem(share: float) -> complex:
        return complex(0.26 * share**2, -0.8 * share)

    leaf = motifs.leaf(colour, leaf_width)
    items: list[Item] = [path("M0 0C0 -.27 .087 -.53 .26 -.8", stroke=darker(colour, 0.2), width=0.012)]
    for index in range(count):
        share = (index + 1) / (count + 0.5)
        lean = 33 * share + (38 if index % 2 else -38)
        items.append(put(leaf, on_stem(share), 0.3 - 0.08 * share, lean))
    return motif(*items, put(leaf, on_stem(1), 0.22, 33))


def _buds(colour: str) -> Group:
    """Return a few berries on stalks that grow up from the origin."""
    items: list[Item] = []
    for x, y in ((-0.22, -0.72), (0, -1), (0.2, -0.8)):
        items.append(path(f"M0 0C0 -.3 0 -.5 {x} {y}", stroke=colour, width=0.02))
        items.append(disc(complex(x, y), 0.065, colour))
    return motif(*items)


def _rose(colour: str) -> Group:
    """Return a rose from above: rings of petals that deepen towards its heart."""
    rng = random.Random(0)
    items: list[Item] = []
    for radius, count, shade in ((1, 6, lighter(colour, 0.3)), (0.74, 5, colour), (0.48, 4, darker(colour, 0.07))):
        start = rng.uniform(0, 360)
        petals = [
            disc(at_angle(0.52 * radius, start + 360 * index / count), 0.48 * radius, shade) for index in range(count)
        ]
        items += [petal._replace(stroke=lighter(colour, 0.6), width=0.035) for petal in petals]
    curl = Shape(tuple(arc(0, 0.11, 0, 270)), stroke=lighter(colour, 0.6), width=0.035)
    return motif(*items, disc(0, 0.22, darker(colour, 0.2)), curl)


LOOK = Look(
    font="Great Vibes",
    palette=Palette("#f3e6df", "#b8934a", "#44503f", ("#93ab8f", "#5c7a63", "#dd8f94", "#f0b9ae"), plaque="#fffdfa"),
    title_room=TitleRoom(0, 0.6, 0.53, 0.42),
    draw=draw,
    draw_banner=banners.plate,
    motifs=list_motifs,
)
