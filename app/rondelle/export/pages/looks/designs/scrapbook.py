"""Scrapbook: the deck's own stickers on checked paper, around a label that is held by tape."""

import math

import numpy as np

from rondelle.base.geometry import rectangle
from rondelle.deck.back.portrait import SAFE_RADIUS
from rondelle.export.drawing import Item, Shape
from rondelle.export.pages.looks import banners, motifs
from rondelle.export.pages.looks.arrange import motif, path, put
from rondelle.export.pages.looks.model import BADGE, Banner, Look, Palette, Stage, TitleRoom
from rondelle.export.pages.looks.motifs import darker, lighter

TITLE = TitleRoom(0, 0.66, 0.2, 0.26, is_round=False)
TAPE = 0.1  # half the length of a piece
CHECK = 0.125
LARGEST_STICKER = 0.28
SMALLEST_STICKER = 0.125
SMALLEST_DOODLE = 0.045
MOST_STICKERS = 14
OVERLAP = 0.88  # stickers do not fill their circles, so those may come closer than their radii
SAMPLES = 81  # across the card, among which the free circles are looked for


def draw(stage: Stage) -> list[Item]:
    """Return the paper, a sticker in each large free circle, and a doodle in each small one."""
    circles = _free_circles(stage)
    large = [circle for circle in circles if circle[1] >= SMALLEST_STICKER]
    stickers = stage.stickers(min(len(large), MOST_STICKERS))
    doodles = list_motifs(stage.palette)
    items = _checks(stage)
    for index, (centre, radius) in enumerate(circles):
        tilt = 10 * math.sin(2.4 * index + 1)
        if index < len(stickers):
            items.append(put(stickers[index], centre, radius, tilt))
        else:
            items.append(put(doodles[index % len(doodles)], centre, min(radius, 0.1), 2 * tilt))
    if not stage.portrait:
        items += draw_banner(TITLE, stage.palette).items
    return items


def draw_banner(room: TitleRoom, palette: Palette) -> Banner:
    """Return a paper label with tape over two corners."""
    x, y = room.half_width + banners.END_PADDING, room.half_height + banners.PADDING
    tape = path("M-1 -.3L1 -.3L.92 -.15L1 0L.92 .15L1 .3L-1 .3L-.92 .15L-1 0L-.92 -.15Z", palette.trim)
    label = motif(
        Shape(rectangle(-x + 0.012, -y + 0.015, 2 * x, 2 * y), darker(palette.background, 0.18)),
        Shape(rectangle(-x, -y, 2 * x, 2 * y), palette.plaque),
        put(tape, complex(0.02 - x, 0.02 - y), TAPE, -42),
        put(tape, complex(x - 0.02, y - 0.02), TAPE, -42),
    )
    return Banner([put(label, room.centre)], palette.plaque)


def list_motifs(palette: Palette) -> list[Item]:
    """Return a heart, a star and a glint."""
    red, yellow, white = palette.motifs
    return [put(motifs.heart(red), 0, 0.62), put(motifs.star(yellow), 0, 0.7), put(motifs.sparkle(white), 0, 0.7)]


def _checks(stage: Stage) -> list[Item]:
    """Return gingham: pale stripes each way, which are paler where they cross."""
    count = math.ceil(stage.reach / (2 * CHECK))
    starts = [(2 * index - 0.5) * CHECK for index in range(-count, count + 1)]
    length = starts[-1] + CHECK - starts[0]
    stripes: list[tuple] = []
    crossings: list[tuple] = []
    for start in starts:
        stripes += rectangle(start, starts[0], CHECK, length) + rectangle(starts[0], start, length, CHECK)
        for other in starts:
            crossings += rectangle(start, other, CHECK, CHECK)
    background = stage.palette.background
    return [Shape(tuple(stripes), lighter(background, 0.16)), Shape(tuple(crossings), lighter(background, 0.32))]


def _free_circles(stage: Stage) -> list[tuple[complex, float]]:
    """Return circles that fill the safe zone around the label and the portrait, the largest first."""
    steps = np.linspace(-1, 1, SAMPLES)
    points = (steps * stage.right + 1j * steps[:, None] * stage.bottom).ravel()
    label = stage.banner if stage.portrait else TITLE
    offsets = points - label.centre
    beyond_x = np.maximum(abs(offsets.real) - label.half_width - banners.END_PADDING, 0)
    beyond_y = np.maximum(abs(offsets.imag) - label.half_height - banners.PADDING, 0)
    margin = min(stage.right, stage.bottom) - SAFE_RADIUS
    free = np.minimum(stage.card.depth(points) - margin, np.hypot(beyond_x, beyond_y))
    corner = complex(label.half_width + banners.END_PADDING, label.half_height + banners.PADDING)
    for tape in (-corner, corner):
        free = np.minimum(free, abs(offsets - tape) - TAPE)
    if stage.portrait:
        free = np.minimum(free, abs(points) - stage.portrait - 0.03)
    if stage.has_badge:
        free = np.minimum(free, abs(points - BADGE.centre) - BADGE.scale)

    circles = []
    while free.max() >= SMALLEST_DOODLE:
        radius = min(float(free.max()), LARGEST_STICKER)
        # Of the places that are large enough, the tightest leaves most room for the rest.
        centre = complex(points[np.where(free >= radius, free, np.inf).argmin()])
        circles.append((centre, radius))
        free = np.minimum(free, abs(points - centre) - OVERLAP * radius)
    return circles


LOOK = Look(
    font="Alfa Slab One",
    palette=Palette("#f2836b", "#2a9d8f", "#2b3a4a", ("#c1272d", "#ffd75e", "#ffffff"), plaque="#fffdf6"),
    title_room=TITLE,
    draw=draw,
    draw_banner=draw_banner,
    motifs=list_motifs,
)
