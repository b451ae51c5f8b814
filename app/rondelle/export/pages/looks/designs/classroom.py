"""Classroom: coloured pencils that point at a blackboard."""

from rondelle.base.geometry import rectangle
from rondelle.export.drawing import Group, Item, Shape
from rondelle.export.pages.looks import banners, motifs
from rondelle.export.pages.looks.arrange import at_angle, motif, path, put
from rondelle.export.pages.looks.model import Look, Palette, Stage, TitleRoom
from rondelle.export.pages.looks.motifs import darker, lighter

PENCILS = 30
HALF_WIDTH = 0.058
WOOD = "#f3d9b1"


def draw(stage: Stage) -> list[Item]:
    """Return the ring of pencils."""
    palette = stage.palette
    pencils = [_pencil(colour, stage.reach / HALF_WIDTH) for colour in palette.motifs]
    tips_at = 0.68 if stage.has_corners else 0.64
    items: list[Item] = []
    for index in range(PENCILS):
        angle = 360 * index / PENCILS
        tip = at_angle(tips_at + 0.05 * (index % 2), angle)
        items.append(put(pencils[index % len(pencils)], tip, HALF_WIDTH, angle + 180))
    return items


def list_motifs(palette: Palette) -> list[Item]:
    """Return short pencils that lean, and stars."""
    star = put(motifs.star(palette.trim), 0, 0.4)
    items: list[Item] = []
    for colour in palette.motifs[::3]:
        items += [put(_pencil(colour, 9), 0.68 - 0.68j, 0.21, 45), star]
    return items


def _pencil(colour: str, length: float) -> Group:
    """Return a pencil of width 2 that points up at the origin."""
    return motif(
        Shape(rectangle(-1, 2.6, 2, length - 2.6), colour),
        Shape(rectangle(-1, 2.6, 0.6, length - 2.6), lighter(colour, 0.22)),
        Shape(rectangle(0.4, 2.6, 0.6, length - 2.6), darker(colour, 0.14)),
        path("M0 0L1 2.9C.85 2.55 .55 2.55 .4 2.9C.2 2.5 -.2 2.5 -.4 2.9C-.55 2.55 -.85 2.55 -1 2.9Z", WOOD),
        path("M0 0L.38 1.1C.15 1.22 -.15 1.22 -.38 1.1Z", colour),
    )


LOOK = Look(
    font="Caveat",
    palette=Palette(
        "#21453b",
        "#ffd447",
        "#ffffff",
        ("#e63946", "#f77f2f", "#ffd447", "#a5d33f", "#35b36b", "#2ec4d6", "#3a86ff", "#8a63e0", "#d65bd0", "#ff8fb1"),
    ),
    title_room=TitleRoom(0, 0.6, 0.58, 0.46),
    draw=draw,
    draw_banner=banners.ribbon,
    motifs=list_motifs,
)
