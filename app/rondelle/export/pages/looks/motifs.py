"""The small drawings that several looks share. Each lies within a circle of radius 1 about the origin, top up."""

from rondelle.base import colours
from rondelle.base.colours import BLACK, WHITE
from rondelle.base.geometry import polygon
from rondelle.export.drawing import Group, Shape
from rondelle.export.pages.looks.arrange import at_angle, disc, motif, path


def lighter(colour: str, share: float) -> str:
    """Return the colour with this share of white in it."""
    return colours.mix_colours(colour, WHITE, share)


def darker(colour: str, share: float) -> str:
    """Return the colour with this share of black in it."""
    return colours.mix_colours(colour, BLACK, share)


def star(colour: str, points: int = 5, waist: float = 0.5) -> Shape:
    """Return a star whose inner corners lie at the radius `waist`."""
    corners = [at_angle(waist if index % 2 else 1, 180 * index / points) for index in range(2 * points)]
    return Shape(polygon(*corners), colour)


def sparkle(colour: str) -> Shape:
    """Return a glint with four thin points."""
    return path("M0 -1C.1 -.3 .3 -.1 1 0C.3 .1 .1 .3 0 1C-.1 .3 -.3 .1 -1 0C-.3 -.1 -.1 -.3 0 -1Z", colour)


def heart(colour: str) -> Shape:
    """Return a heart."""
    return path(
        "M0 -.4C.25 -1 .95 -.85 .92 -.2C.88 .25 .35 .55 0 .9C-.35 .55 -.88 .25 -.92 -.2C-.95 -.85 -.25 -1 0 -.4Z",
        colour,
    )


def leaf(colour: str, width: float = 0.5) -> Group:
    """Return a pointed leaf with one half in shade. Unlike the others, it grows up from the origin."""
    return motif(
        path(f"M0 0C{-width} -.25 {-0.7 * width} -.75 0 -1C{0.7 * width} -.75 {width} -.25 0 0Z", colour),
        path(f"M0 0L0 -1C{0.7 * width} -.75 {width} -.25 0 0Z", darker(colour, 0.12)),
    )


def cloud(colour: str) -> Shape:
    """Return a cloud with a flat base."""
    return path(
        "M-.68 .4C-1.05 .4 -1.08 -.1 -.68 -.13C-.68 -.36 -.45 -.44 -.32 -.34C-.2 -.75 .42 -.7 .46 -.22"
        "C1.08 -.32 1.12 .4 .62 .4Z",
        colour,
    )


def dot(colour: str, radius: float = 0.25) -> Shape:
    """Return a small disc, to stand between larger motifs."""
    return disc(0, radius, colour)
