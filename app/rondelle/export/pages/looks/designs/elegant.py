"""Elegant: fine lines of one colour, woven as on a banknote."""

import math

from rondelle.base.geometry import arc, polygon
from rondelle.export.drawing import Item, Shape
from rondelle.export.pages.looks import banners, motifs
from rondelle.export.pages.looks.arrange import at_angle, corners, disc, motif, put, ring
from rondelle.export.pages.looks.model import Look, Palette, Stage, TitleRoom

STRANDS = 5
WAVES = 16
POINTS_PER_WAVE = 20
LINE = 0.0045


def draw(stage: Stage) -> list[Item]:
    """Return the woven ring, and a fan in each corner."""
    colour = stage.palette.trim
    strand = motif(Shape(_strand(0.745, 0.085), stroke=colour, width=LINE))
    items: list[Item] = [put(strand, 0, 1, 360 * index / (WAVES * STRANDS)) for index in range(STRANDS)]
    items += [disc(at_angle(0.868, 360 * index / 80), 0.007, colour) for index in range(80)]
    items += [ring(0, 0.635, colour, 2 * LINE), ring(0, 0.615, colour, LINE / 1.5)]
    for corner, turn in corners(stage):
        items.append(put(_fan(colour), corner, 1.5 if stage.is_tall else 1, turn))
    if stage.is_tall:
        y = (stage.bottom + 0.9) / 2
        items += [put(motifs.sparkle(colour), 1j * side * y, 0.07) for side in (-1, 1)]
    return items


def list_motifs(palette: Palette) -> list[Item]:
    """Return a rosette and a glint."""
    petals = [ring(at_angle(0.38, angle), 0.38, palette.trim, 0.03) for angle in range(0, 360, 30)]
    return [put(motifs.sparkle(palette.trim), 0, 0.36), motif(*petals)]


def _strand(radius: float, swing: float) -> tuple:
    """Return a circle that waves in and out."""
    points = []
    for index in range(WAVES * POINTS_PER_WAVE):
        wave = math.cos(2 * math.pi * index / POINTS_PER_WAVE)
        points.append(at_angle(radius + swing * wave, 360 * index / (WAVES * POINTS_PER_WAVE)))
    return polygon(*points)


def _fan(colour: str) -> Item:
    """Return arcs and rays around a top left corner. They run off the edge."""
    lines: list[tuple] = []
    for radius in (0.12, 0.14, 0.34, 0.36):
        lines += arc(0, radius, -45, 180)
    for angle in range(45, 226, 9):
        start, end = at_angle(0.14, angle), at_angle(0.34, angle)
        lines += [("M", start.real, start.imag), ("L", end.real, end.imag)]
    return motif(Shape(tuple(lines), stroke=colour, width=LINE / 1.2))


LOOK = Look(
    font="Playfair Display",
    palette=Palette("#14213d", "#d9b86c", "#f3e2b3"),
    title_room=TitleRoom(0, 0.55, 0.53, 0.3),
    draw=draw,
    draw_banner=banners.plate,
    motifs=list_motifs,
    has_fine_lines=True,
)
