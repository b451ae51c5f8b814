"""The banners that hold the title below a portrait. Each is drawn around the room for the words."""

from rondelle.base.colours import WHITE
from rondelle.base.geometry import polygon, rectangle, rounded_rectangle
from rondelle.export.drawing import Item, Shape
from rondelle.export.pages.looks.arrange import mirrored, motif, put
from rondelle.export.pages.looks.model import Banner, Palette, TitleRoom
from rondelle.export.pages.looks.motifs import darker

# In a look's units:
PADDING = 0.036  # above and below the words
END_PADDING = 0.06
TAIL = 0.13  # how far a ribbon's ends stick out
TAIL_RISE = 0.07
LINE = 0.007


def ribbon(room: TitleRoom, palette: Palette) -> Banner:
    """Return a ribbon in the second colour, whose forked ends are folded behind it."""
    x, y = room.half_width + END_PADDING, room.half_height + PADDING
    top, bottom = -y - TAIL_RISE, y - TAIL_RISE
    fork = complex(x + TAIL / 2, -TAIL_RISE)
    tail = polygon(
        complex(x - 0.1, top), complex(x + TAIL, top), fork, complex(x + TAIL, bottom), complex(x - 0.1, bottom)
    )
    fold = polygon(complex(x - 0.1, top), complex(x, -y), complex(x - 0.1, -y))
    end = motif(Shape(tail, darker(palette.trim, 0.14)), Shape(fold, darker(palette.trim, 0.38)))
    middle = Shape(rectangle(-x, -y, 2 * x, 2 * y), palette.trim)
    return _about(room, palette.trim, end, mirrored(end), middle)


def pill(room: TitleRoom, palette: Palette) -> Banner:
    """Return a white label with round ends, edged in the second colour."""
    x, y = room.half_width + 1.7 * END_PADDING, room.half_height + PADDING
    return _about(room, WHITE, Shape(rounded_rectangle(-x, -y, 2 * x, 2 * y, y), WHITE, palette.trim, 2 * LINE))


def plate(room: TitleRoom, palette: Palette) -> Banner:
    """Return a plate with pointed ends and a double line, as on an invitation."""

    def outline(grown: float) -> tuple:
        x, y = room.half_width + END_PADDING / 2 + grown / 2, room.half_height + PADDING / 2 + grown
        tip = x + 0.6 * y
        return polygon(complex(-x, -y), complex(x, -y), tip, complex(x, y), complex(-x, y), -tip)

    colour = palette.plaque or palette.background
    outer = Shape(outline(0.022), colour, palette.trim, 1.4 * LINE)
    return _about(room, colour, outer, Shape(outline(0), stroke=palette.trim, width=LINE / 2))


def _about(room: TitleRoom, colour: str, *items: Item) -> Banner:
    return Banner([put(motif(*items), room.centre)], colour)
