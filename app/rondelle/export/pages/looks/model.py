"""What a look is made of. Its lengths are in units of about a card's radius, from the middle of the card."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rondelle.base.geometry import CardShape, Placement
from rondelle.export.drawing import Item

BADGE = Placement(0, 0.77, 0.11)


class Palette(NamedTuple):
    """A look's colours."""

    background: str
    trim: str  # the second colour, of banners and lines
    ink: str  # of the title
    motifs: tuple[str, ...] = ()
    plaque: str = ""  # behind the title, if that is not the background


class TitleRoom(NamedTuple):
    """The ellipse or the rectangle that a title must stay in."""

    centre: complex
    half_width: float
    half_height: float
    largest_type: float
    is_round: bool = True


class Stage(NamedTuple):
    """What a look is drawn on: a card's back, a lid or a leaflet's cover."""

    card: CardShape  # in the look's units, as all of these are
    bleed: float
    has_corners: bool
    palette: Palette
    portrait: float  # the radius of the user's picture, or 0 if there is none. With one, the title is on a banner.
    banner: TitleRoom
    has_badge: bool  # the letter of a class set covers the circle `BADGE`
    stickers: Callable[[int], Sequence[Item]]  # gives up to so many of the deck's, each within a circle of radius 1

    @property
    def right(self) -> float:
        return self.card.width / 2

    @property
    def bottom(self) -> float:
        return self.card.height / 2

    @property
    def reach(self) -> float:
        """How far the furthest corner of the bleed is from the middle."""
        return abs(complex(self.right + self.bleed, self.bottom + self.bleed))

    @property
    def is_tall(self) -> bool:
        """Whether there is room for a row of ornaments above and below the circle."""
        return self.has_corners and self.bottom > 1.15 * self.right


class Banner(NamedTuple):
    """What the title lies on, below a portrait."""

    items: list[Item]
    colour: str  # right behind the words


class Look(NamedTuple):
    """One ready-made design."""

    font: str
    palette: Palette
    title_room: TitleRoom  # where there is no portrait
    draw: Callable[[Stage], list[Item]]  # all that lies between the background and the portrait or the title
    draw_banner: Callable[[TitleRoom, Palette], Banner]
    motifs: Callable[[Palette], Sequence[Item]]  # a few, each within a circle of radius 1, for the walls of the box
    has_fine_lines: bool = False  # its ornament is no more than that, in its second colour
