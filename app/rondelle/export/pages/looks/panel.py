"""Put a look together with the title and the user's picture, for a card's back, a lid or a leaflet's cover."""

import math
from functools import partial

from rondelle.base.geometry import CardShape, Panel, rectangle
from rondelle.base.text import without_emoji
from rondelle.deck import roles
from rondelle.deck.back import placement, portrait
from rondelle.deck.model import Deck, Role
from rondelle.export.drawing import Group, Item, Shape, place_at
from rondelle.export.pages import class_sets, titles
from rondelle.export.pages.class_sets import ClassSet
from rondelle.export.pages.looks import banners, full_picture, picture, stickers
from rondelle.export.pages.looks.lettering import DisplayText
from rondelle.export.pages.looks.model import BADGE, Stage, TitleRoom
from rondelle.export.pages.looks.outlines import printed_ground, save_ink
from rondelle.export.pages.looks.palette import ink_on, palette_for
from rondelle.export.pages.looks.table import look_of

# In a look's units:
BANNER_HALF_WIDTH = 0.59
BANNER_HALF_WIDTH_WITH_CORNERS = 0.7
BANNER_HALF_HEIGHT = 0.118
BANNER_GROWTH = 0.14  # of that, for each unit by which half the card's height exceeds its half width
LARGEST_TYPE_ON_BANNER = 0.29

# Of the sticker that stands in place of the portrait, in the portrait's radii:
STICKER_REACH = 1.1  # from the middle
STICKER_SINK = 0.06  # behind the banner

# Of the room's height, where it holds both the title and the name of a pile:
TITLE_SHARE = 0.52
NAME_SHARE = 0.4


def draw_panel(
    deck: Deck, card: CardShape, bleed: float, class_set: ClassSet | None = None, pile: Role | None = None
) -> Group:
    """Return the deck's look on a card of this shape, with the origin at its middle. It is not yet clipped."""
    settings = deck.settings
    has_picture = settings.back == "picture" and settings.ink == "colour" and pile != "word"
    if has_picture and placement.fills_the_back(settings):
        return full_picture.draw(deck, card, bleed)

    look = look_of(deck)
    unit = portrait.unit_of(card, settings.margin)
    stage = _set_stage(deck, card, bleed / unit, unit, has_picture, class_set, pile)
    palette = stage.palette
    x, y = stage.right + stage.bleed, stage.bottom + stage.bleed
    items: list[Item] = [Shape(rectangle(-x, -y, 2 * x, 2 * y), printed_ground(settings, palette.background))]
    items += save_ink(settings, look.draw(stage), unit)
    if stage.portrait:
        banner = look.draw_banner(stage.banner, palette)
        items += _draw_portrait(deck, stage)
        items += banner.items
        items += _draw_words(deck, pile, stage.banner, ink_on(banner.colour, palette))
    else:
        items += _draw_words(deck, pile, look.title_room, palette.ink)

    badge = class_sets.draw_badge(deck, class_set, BADGE.y * unit, BADGE.scale * unit) if class_set else []
    return Group((place_at(0, 0, items, unit), *badge))


def _set_stage(
    deck: Deck,
    card: CardShape,
    bleed: float,
    unit: float,
    has_picture: bool,
    class_set: ClassSet | None,
    pile: Role | None,
) -> Stage:
    """Return what the look needs to know, in its own units."""
    has_corners = portrait.has_corners(card)
    if has_corners:
        in_units: CardShape = Panel.of(card.width / unit, card.height / unit)
    else:
        in_units = CardShape(card.name, card.diameter / unit)
    radius = portrait.radius_on(deck.settings, card)
    spare = (in_units.height - in_units.width) / 2 if has_corners else 0
    half_height = BANNER_HALF_HEIGHT + BANNER_GROWTH * spare
    banner_middle = portrait.BANNER_FROM * radius + banners.PADDING + half_height
    half_width = BANNER_HALF_WIDTH_WITH_CORNERS if has_corners else BANNER_HALF_WIDTH
    return Stage(
        card=in_units,
        bleed=bleed,
        has_corners=has_corners,
        palette=palette_for(deck, class_set, pile),
        portrait=radius if has_picture else 0,
        banner=TitleRoom(1j * banner_middle, half_width, half_height, LARGEST_TYPE_ON_BANNER, is_round=False),
        has_badge=class_set is not None,
        stickers=partial(stickers.draw_best, deck),
    )


def _draw_portrait(deck: Deck, stage: Stage) -> list[Item]:
    """Return the picture in its mount, or else its sticker, which stands on the banner."""
    form = portrait.sticker(deck)
    if not form:
        return picture.draw_portrait(deck, stage.portrait, stage.palette)
    floor = (portrait.BANNER_FROM + STICKER_SINK) * stage.portrait
    return [stickers.draw_standing(deck, form, STICKER_REACH * stage.portrait, floor)]


def _draw_words(deck: Deck, pile: Role | None, room: TitleRoom, colour: str) -> list[Item]:
    """Return the title, or the name of the pile below any title of the user's."""
    if not pile:
        return DisplayText(deck, titles.title_of(deck)).draw_in(room, colour)
    name = DisplayText(deck, roles.role_names(deck)[pile])
    if not without_emoji(deck.settings.title):
        return name.draw_in(room, colour)
    upper, lower = _split(room)
    return [*DisplayText(deck, deck.settings.title).draw_in(upper, colour), *name.draw_in(lower, colour)]


def _split(room: TitleRoom) -> tuple[TitleRoom, TitleRoom]:
    """Return two rectangles, one above the other, within the room."""
    share = math.sqrt(0.5) if room.is_round else 1.0
    half_width, half_height = share * room.half_width, share * room.half_height
    upper_half = TITLE_SHARE * half_height
    lower_half = NAME_SHARE * half_height
    upper = TitleRoom(room.centre - 1j * (half_height - upper_half), half_width, upper_half, room.largest_type, False)
    lower = TitleRoom(room.centre + 1j * (half_height - lower_half), half_width, lower_half, room.largest_type, False)
    return upper, lower
