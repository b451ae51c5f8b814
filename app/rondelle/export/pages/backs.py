"""The back of a card, about its own middle. No design has a border, so a slipped sheet does not show."""

import cmath
import math
from collections.abc import Callable

from PIL import ImageColor

from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box, Curve, circle, polygon, rectangle
from rondelle.base.messages import Message
from rondelle.base.text import without_emoji
from rondelle.deck.model import Deck
from rondelle.export.drawing import GREY, HAIRLINE, INK, WHITE, Artwork, Group, Item, Shape, at
from rondelle.export.pages import class_sets
from rondelle.export.pages.class_sets import ClassSet
from rondelle.export.text import Setter
from rondelle.symbols.art import Raster

DEFAULT_TITLE = Message("Find the match")
REACH = 3.0  # past the cut, where the sheet has room
MEDALLION = 0.56  # of the card's radius
BADGE = 0.13  # likewise; it holds the letter of a class set
TINT = 0.3  # of white, in a class set's pattern
FILLS_ITS_BOX = 0.95  # a picture that covers less of its box has an outline of its own
CREAM = "#fffaf0"
GOLDEN_TURN = math.pi * (3 - math.sqrt(5))

# A pattern reaches so many card radii from the middle. It returns its shapes, and the colour of the title.
Pattern = Callable[[float], tuple[list[Shape], str]]


def _ground(reach: float, colour: str) -> Shape:
    return Shape(rectangle(-reach, -reach, 2 * reach, 2 * reach), colour)


def _joined(paths: list[Curve]) -> Curve:
    return tuple(step for path in paths for step in path)


def _rays(reach: float) -> tuple[list[Shape], str]:
    tips = [cmath.rect(1.1 * reach, (k + 0.5) * math.pi / 16) for k in range(32)]
    rays = _joined([polygon(0, tips[k], tips[k + 1]) for k in range(0, 32, 2)])
    return [_ground(reach, "#f7b32b"), Shape(rays, "#f2872f")], "#b8381f"


def _dots(reach: float) -> tuple[list[Shape], str]:
    spots = [cmath.rect(0.088 * math.sqrt(n), n * GOLDEN_TURN) for n in range(40, int((reach / 0.088) ** 2))]
    dots = _joined([circle(spot, min(0.05 * abs(spot) ** 1.5, 0.058)) for spot in spots])
    return [_ground(reach, "#14707a"), Shape(dots, "#8fdccd")], "#0f5a62"


def _rings(reach: float) -> tuple[list[Shape], str]:
    rings = _joined([circle(cmath.rect(0.78, k * math.pi / 12), 0.78) for k in range(24)])
    return [_ground(reach, "#2b2d6e"), Shape(rings, stroke="#e9c46a", width=0.009)], "#2b2d6e"


def _confetti(reach: float) -> tuple[list[Shape], str]:
    colours = ("#ffd166", "#ffffff", "#5fe0c0", "#ff9ebb", "#8ecaff")
    pieces: list[list[Curve]] = [[] for _ in colours]
    for n in range(36, int((reach / 0.105) ** 2)):
        spot, turn = cmath.rect(0.105 * math.sqrt(n), n * GOLDEN_TURN), cmath.rect(0.05, n * n)
        corners = [(1 + 0.4j, -1 + 0.4j, -1 - 0.4j, 1 - 0.4j), (1, -0.5 + 0.87j, -0.5 - 0.87j), ()][n % 3]
        piece = polygon(*(spot + turn * corner for corner in corners)) if corners else circle(spot, 0.032)
        pieces[n * 7 // 3 % len(colours)].append(piece)
    return [
        _ground(reach, "#6a3d9a"),
        *(Shape(_joined(p), colour) for p, colour in zip(pieces, colours)),
    ], "#5a2f88"


PATTERNS: dict[str, Pattern] = {"rays": _rays, "dots": _dots, "rings": _rings, "confetti": _confetti}


def title_of(deck: Deck) -> str:
    return without_emoji(deck.settings.title) or Setter(deck).say(DEFAULT_TITLE)


def design(deck: Deck, its_set: ClassSet | None = None) -> Group:
    """Not yet clipped: it reaches past the cut by the bleed or by `REACH`."""
    settings, past = deck.settings, max(REACH, deck.settings.bleed)
    width, height = settings.card.width + 2 * past, settings.card.height + 2 * past
    is_round = settings.shape == "circle" and settings.paper.size
    radius, reach = settings.diameter / 2, (width if is_round else math.hypot(width, height)) / 2
    if settings.back != "picture" or settings.ink != "colour":
        return titled(deck, settings.back if settings.back in PATTERNS else "rings", radius, reach, its_set)
    picture = _picture(deck, width, height)
    if not its_set:
        return Group(tuple(picture))
    inset = Group((at(0, 0, picture, 0.72),), clip=circle(0, 0.7 * radius))
    ground = at(0, 0, _coloured(deck, "rays", reach / radius + 0.06, its_set)[0], radius)
    return Group((ground, inset, *class_sets.badge(deck, its_set, 0.7 * radius, BADGE * radius)))


def titled(deck: Deck, pattern: str, radius: float, reach: float, its_set: ClassSet | None = None) -> Group:
    shapes, colour = _coloured(deck, pattern, reach / radius + 0.06, its_set)
    medallion = [
        Shape(circle(0, MEDALLION), CREAM if deck.settings.ink == "colour" else WHITE),
        Shape(circle(0, MEDALLION - 0.035), stroke=colour, width=0.008),
    ]
    title = _title(Setter(deck), title_of(deck), MEDALLION * radius, colour)
    badge = class_sets.badge(deck, its_set, (MEDALLION + 0.03) * radius, BADGE * radius) if its_set else []
    return Group((at(0, 0, [*shapes, *medallion], radius), *title, *badge))


def _coloured(deck: Deck, pattern: str, reach: float, its_set: ClassSet | None) -> tuple[list[Shape], str]:
    (ground, *figures), title_colour = PATTERNS[pattern](reach)
    if deck.settings.ink != "colour":  # only the pattern's outlines, which take next to no ink
        line = 2 * HAIRLINE / deck.settings.diameter
        return [ground._replace(fill=WHITE), *(Shape(each.path, stroke=GREY, width=line) for each in figures)], INK
    if not its_set:
        return [ground, *figures], title_colour
    tint = "#" + "".join(f"{round(level + TINT * (255 - level)):02x}" for level in ImageColor.getrgb(its_set.colour))
    figures = [each._replace(fill=each.fill and tint, stroke=each.stroke and tint) for each in figures]
    return [ground._replace(fill=its_set.colour), *figures], its_set.colour


def _title(text: Setter, title: str, radius: float, colour: str) -> list[Item]:
    """On as many lines as let it be largest within the circle."""

    def size_for(lines: list[str]) -> float:
        heights = [1.08 * abs(n - (len(lines) - 1) / 2) + 0.4 for n in range(len(lines))]
        return 0.8 * radius / max(math.hypot(text.width(s, 1, "Black") / 2, y) for s, y in zip(lines, heights))

    whole = sum(width for _, width in text.pieces(title, "Black"))
    lines = max((text.wrapped(title, 1, whole * share / 10, "Black") for share in range(10, 1, -1)), key=size_for)
    size = min(size_for(lines), 0.55 * radius)
    first = 0.3 * size - 1.08 * size * (len(lines) - 1) / 2
    return [text.line(s, 0, first + 1.08 * size * n, size, "Black", colour, "centre") for n, s in enumerate(lines)]


def _picture(deck: Deck, width: float, height: float) -> list[Item]:
    """A photo covers the back; art with an outline of its own sits in the middle."""
    face = deck.back_picture
    if face is None:
        raise RondelleError("No picture has been chosen for the backs.", "Choose one, or a built-in design.")
    ground = Shape(rectangle(-width / 2, -height / 2, width, height), deck.settings.background)
    art, box = face.parts[-1]
    if face.silhouette.area < FILLS_ITS_BOX * box.width * box.height:
        inner = deck.settings.diameter / 2 - REACH - deck.settings.margin
        return [ground, at(0, 0, (Artwork(*part) for part in face.parts), inner)]
    original = face.recipe.original
    if isinstance(art, Raster) and original.format != "SVG":
        art = Raster(original.content, original.format, None, art.width)  # the original is sharper than the art
    zoom = 1.01 * max(width / box.width, height / box.height)
    return [
        ground,
        Artwork(art, Box(-box.width * zoom / 2, -box.height * zoom / 2, box.width * zoom, box.height * zoom)),
    ]
