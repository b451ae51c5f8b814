"""The portrait: the round window in which a look shows the user's picture, above the title's banner.

The picture is placed as if on a round card of the deck's diameter, which `window` then shrinks into the look. So a
picture that was placed by hand keeps its crop from one look to the next.
"""

import numpy as np

from rondelle.base.geometry import Box, CardShape, Placement, clamp
from rondelle.deck.back.room import Circles, Room
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import Settings
from rondelle.symbols.model import PictureForm

STICKER_LOOKS = ("wreath", "scrapbook")  # those that are made of the deck's own symbols
SLIP = 1.5  # mm that faces and titles keep beyond the margin, since no printer lines its two sides up exactly
SMALLEST_UNIT = 0.5  # in card radii, however wide the margin

# In a look's units:
SAFE_RADIUS = 0.89  # all faces and words lie within it, on a round card
RADIUS = 0.54
RADIUS_WITH_CORNERS = 0.58
RADIUS_AMONG_STICKERS = 0.5

# In radii of the window:
BANNER_FROM = 0.68  # below its middle
COVERED_TO = 0.8  # the banner hides the rest, so the photo need not reach further down
RIM = 0.05  # that heads keep clear
HEADS_REACH = 0.58  # where the photo is sharp enough to come so close
HEADS_RISE = 0.14

CLOSEST = 3.0  # times the size at which the photo just covers the window
ZOOMS_TRIED = 24


def is_shown(settings: Settings) -> bool:
    """Return whether a picture on the back is a portrait. The look Photo fills the card, unless backs must differ."""
    if settings.look == "photo":
        return settings.sets > 1 or settings.faces == "piles"
    return settings.look != "none"


def has_corners(card: CardShape) -> bool:
    """Return whether a look has room for ornaments outside the card's circle."""
    return card.name in ("square", "rectangle")


def unit_of(card: CardShape, margin: float) -> float:
    """Return the mm in one of a look's units: the card's radius, or less where the margin needs that."""
    radius = min(card.width, card.height) / 2
    within_margin = (radius - margin - SLIP) / SAFE_RADIUS
    return clamp(within_margin, SMALLEST_UNIT * radius, radius)


def radius_on(settings: Settings, card: CardShape) -> float:
    """Return the window's radius on a card, a lid or a cover, in a look's units. It lies in the middle."""
    if settings.look in STICKER_LOOKS:
        return RADIUS_AMONG_STICKERS
    return RADIUS_WITH_CORNERS if has_corners(card) else RADIUS


def window(settings: Settings) -> Placement:
    """Return how the round card on which the picture is placed lands on the back, in mm."""
    radius = radius_on(settings, settings.card) * unit_of(settings.card, settings.margin)
    return Placement(scale=radius / (settings.diameter / 2))


def room_in(diameter: float) -> Room:
    """Return the room for heads in a window of this diameter."""
    radius = diameter / 2
    return Room(CardShape("circle", diameter), (diameter, diameter), RIM * radius, (BANNER_FROM - RIM) * radius)


def fit_heads(heads: Circles, box: Box, room: Room, covering_scale: float, sharpest_scale: float) -> Placement | None:
    """Return the place that covers the window, with the heads large and in the middle, if they all fit then."""
    radius = room.card.diameter / 2
    reach = (abs(heads.centres - heads.middle) + heads.radii).max()
    closest = min(HEADS_REACH * radius / reach, CLOSEST * covering_scale, sharpest_scale)
    for scale in np.geomspace(max(closest, covering_scale), covering_scale, ZOOMS_TRIED).tolist():
        wanted = -scale * heads.middle - 1j * HEADS_RISE * radius
        x = clamp(wanted.real, radius - scale * (box.left + box.width), -radius - scale * box.left)
        y = clamp(wanted.imag, COVERED_TO * radius - scale * (box.top + box.height), -radius - scale * box.top)
        place = Placement(x, y, scale)
        if room.clearance_at(place, heads, 1) >= 0:
            return place
    return None


def forms_in_deck(deck: Deck) -> list[PictureForm]:
    """Return the forms that were cut from the back's picture: that of the chosen symbol, or else all of them."""
    if deck.settings.back != "picture" or not deck.back_picture:
        return []
    original = deck.back_picture.recipe.original

    def cut_from_it(forms: list[PictureForm]) -> list[PictureForm]:
        return [form for form in forms if form.recipe.original == original]

    chosen = deck.by_id.get(deck.back_framing.symbol)
    of_chosen = cut_from_it(chosen.picture_forms) if chosen else []
    return of_chosen or cut_from_it([form for symbol in deck.symbols for form in symbol.picture_forms])


def sticker(deck: Deck) -> PictureForm | None:
    """Return the sticker that stands in place of the portrait, in a look of stickers, unless it was placed by hand."""
    if deck.settings.look not in STICKER_LOOKS or deck.back_framing.fit != "auto":
        return None
    forms = forms_in_deck(deck)
    if len(forms) != 1 or forms[0].is_doubtful or forms[0].photo == "waiting":
        return None
    return forms[0]
