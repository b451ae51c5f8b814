"""Wreath: the deck's own stickers in a ring of leaves, around the title or around one of them."""

from rondelle.base.geometry import polygon
from rondelle.export.drawing import Item, Shape
from rondelle.export.pages.looks import banners, motifs
from rondelle.export.pages.looks.arrange import at_angle, corners, disc, motif, put, ring
from rondelle.export.pages.looks.model import Look, Palette, Stage, TitleRoom
from rondelle.export.pages.looks.motifs import lighter

RADIUS = 0.715
STICKER_RADIUS = 0.17
STICKERS = 12
STICKERS_IN_AN_ARCH = 9
RAYS = 18
# In degrees:
SPAN_ABOVE_BANNER = 190
SPAN_ABOVE_BADGE = 290
TILT = 9


def draw(stage: Stage) -> list[Item]:
    """Return rays, leaves, and the stickers on them."""
    palette = stage.palette
    leaf_colour, pale_leaf, _ = palette.motifs
    items: list[Item] = [_rays(stage)]
    if not stage.portrait:
        items += [disc(0, 0.53, palette.plaque), ring(0, 0.495, palette.trim, 0.01)]
    for index in range(36):
        for colour, lean in ((leaf_colour, -38), (pale_leaf, 34)):
            items.append(put(motifs.leaf(colour, 0.42), at_angle(RADIUS, 10 * index), 0.17, 10 * index + 90 + lean))

    is_open_below = stage.portrait or stage.has_badge
    stickers = stage.stickers(STICKERS_IN_AN_ARCH if is_open_below else STICKERS)
    if is_open_below:
        span = SPAN_ABOVE_BANNER if stage.portrait else SPAN_ABOVE_BADGE
        angles = [span * (index / max(len(stickers) - 1, 1) - 0.5) for index in range(len(stickers))]
        angles.sort(key=abs)  # the first ones get the top
    else:
        angles = [360 * index / len(stickers) for index in range(len(stickers))]
    for index, (sticker, angle) in enumerate(zip(stickers, angles)):
        items.append(put(sticker, at_angle(RADIUS, angle), STICKER_RADIUS, TILT * (-1) ** index))

    for corner, turn in corners(stage):
        items.append(put(_stars(palette), corner, 1.5 if stage.is_tall else 1, turn))
    return items


def list_motifs(palette: Palette) -> list[Item]:
    """Return stars, for beside the title."""
    return [put(motifs.star(palette.trim), 0, 0.6), put(motifs.sparkle(palette.motifs[2]), 0, 0.4)]


def _rays(stage: Stage) -> Shape:
    half_ray = 90 / RAYS
    reach = 1.1 * stage.reach
    rays: list[tuple] = []
    for index in range(RAYS):
        angle = 360 * index / RAYS
        rays += polygon(0, at_angle(reach, angle - half_ray), at_angle(reach, angle + half_ray))
    return Shape(tuple(rays), lighter(stage.palette.background, 0.1))


def _stars(palette: Palette) -> Item:
    """Return a few stars for a top left corner."""
    glint = motifs.sparkle(palette.motifs[2])
    return motif(
        put(motifs.star(palette.trim), 0.19 + 0.19j, 0.075, 12),
        put(glint, 0.36 + 0.12j, 0.035),
        put(glint, 0.12 + 0.36j, 0.035),
    )


LOOK = Look(
    font="Titan One",
    palette=Palette("#0f7c86", "#ffcf4a", "#0b4f57", ("#7fd6a4", "#c2efc0", "#ffffff"), plaque="#fffaf0"),
    title_room=TitleRoom(0, 0.45, 0.44, 0.28),
    draw=draw,
    draw_banner=banners.ribbon,
    motifs=list_motifs,
)
