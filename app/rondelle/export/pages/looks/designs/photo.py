"""Photo: the user's picture fills the back (see `full_picture.py`). This quiet design stands in where it cannot."""

from rondelle.export.drawing import Item
from rondelle.export.pages.looks import banners, motifs
from rondelle.export.pages.looks.arrange import at_angle, corners, disc, put, ring
from rondelle.export.pages.looks.model import Look, Palette, Stage, TitleRoom

RAYS = 48


def draw(stage: Stage) -> list[Item]:
    """Return rings of dots around the title or the portrait."""
    colour = stage.palette.trim
    items: list[Item] = []
    if not stage.portrait:
        items.append(ring(0, 0.66, colour, 0.012))
    for row, (radius, size) in enumerate(((0.72, 0.018), (0.78, 0.013), (0.84, 0.008))):
        items += [disc(at_angle(radius, 360 * (index + row / 2) / RAYS), size, colour) for index in range(RAYS)]
    for corner, turn in corners(stage):
        items.append(put(put(motifs.sparkle(colour), 0.2 + 0.2j, 0.06), corner, 1, turn))
    return items


def list_motifs(palette: Palette) -> list[Item]:
    """Return a glint and a dot."""
    return [put(motifs.sparkle(palette.trim), 0, 0.5), motifs.dot(palette.trim, 0.12)]


LOOK = Look(
    font="DM Serif Display",
    palette=Palette("#fbf6ec", "#c79a3e", "#27303f"),
    title_room=TitleRoom(0, 0.58, 0.56, 0.32),
    draw=draw,
    draw_banner=banners.pill,
    motifs=list_motifs,
    has_fine_lines=True,
)
