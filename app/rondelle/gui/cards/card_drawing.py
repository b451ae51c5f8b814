"""What the views of cards share: a card's drawing, where it lies in a widget, and the symbol under the pointer.

A point on a card is a complex number, x + iy, in mm from the card's centre.
"""

import math
from collections.abc import Hashable, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from rondelle.base.geometry import Box, CardShape, Placement, Silhouette
from rondelle.deck import roles
from rondelle.deck.model import Card, Deck
from rondelle.deck.settings.declaration import Stale
from rondelle.deck.words import word_colours
from rondelle.export.drawing import Item, Shape
from rondelle.export.pages import cards
from rondelle.gui.translation import tr
from rondelle.layout.shapes import contour_of

EDGE_COLOUR = "#b9b4a8"
EDGES_PER_DIAMETER = 280  # the card's diameter over the width of its edge line
VIEW_SCALE = 1.01  # a view is a little larger than the card, so that its edge line shows whole
SMALLEST_ZOOM = 1e-3  # pixels for each mm; a transform of zero could not be inverted
SEARCH_RADII = 1.2  # a symbol whose centre is further from the pointer, in its own radii, is not considered
CLICK_TOLERANCE_MM = 1.5  # from a symbol's outline
RING_GAP_MM = 0.6  # between a symbol's own circle and the ring that marks it


def draw_blank(deck: Deck) -> list[Item]:
    """Return an empty card, with a thin edge that sets it off from the table."""
    settings = deck.settings
    edge = Shape(settings.card.outline(), stroke=EDGE_COLOUR, width=settings.diameter / EDGES_PER_DIAMETER)
    return [cards.draw_blank(deck), edge]


def draw_card(deck: Deck, card: Card, number: int = 0) -> list[Item]:
    """Return a card with its symbols, and with its number if the deck prints those."""
    return [*draw_blank(deck), *cards.draw_symbols(deck, card, number)]


def with_role(deck: Deck, card: Card, title: str) -> str:
    """Return a card's title, followed by the name of its pile or side if it has one."""
    if not card.role:
        return title
    return f"{title} · {tr(roles.role_names(deck)[card.role])}"


def cache_key(deck: Deck, card: Card, number: int) -> Hashable:
    """Return a value that is equal for cards that look the same."""
    symbols = []
    for spot in card.spots:
        form = deck.form(spot)
        symbols.append((spot.symbol, spot.placement, form.recipe, form.is_marked, deck.by_id[spot.symbol].colour))
    settings = deck.settings
    is_plain = word_colours.teaches_colours(deck)
    shown_number = number if "answers" in settings.extras else None
    return tuple(symbols), settings.affecting(Stale.ROOM, Stale.DRAWING), settings.seed, shown_number, is_plain


def view_box(shape: CardShape) -> Box:
    """Return the area, in mm, that an image of a card shows."""
    width = VIEW_SCALE * shape.width
    height = VIEW_SCALE * shape.height
    return Box(-width / 2, -height / 2, width, height)


def fit_transform(shape: CardShape, rect: QRectF) -> QTransform:
    """Return the transform from a card's mm to a widget's pixels that shows the card as large as fits in `rect`."""
    box = view_box(shape)
    zoom = min(rect.width() / box.width, rect.height() / box.height)
    zoom = max(zoom, SMALLEST_ZOOM)
    return QTransform(zoom, 0, 0, zoom, rect.center().x(), rect.center().y())


def to_card(mapping: QTransform, position: QPointF) -> complex:
    """Return the point on the card that lies at this position in the widget."""
    inverse, _ = mapping.inverted()
    point = inverse.map(position)
    return complex(point.x(), point.y())


def slot_at(deck: Deck, card: Card, point: complex) -> int | None:
    """Return the index in `card.spots` of the symbol at or nearest this point, or None if none is near."""
    nearest_slot = None
    nearest_mm = CLICK_TOLERANCE_MM
    for slot, spot in enumerate(card.spots):
        if not spot.placement:
            continue
        distance_mm = _distance_to_symbol(point, deck.form(spot).silhouette, spot.placement)
        if distance_mm < nearest_mm:
            nearest_slot = slot
            nearest_mm = distance_mm
    return nearest_slot


def _distance_to_symbol(point: complex, silhouette: Silhouette, placement: Placement) -> float:
    """Return the mm from a point to a placed symbol: 0 inside it, and infinity if it is far off."""
    local = (point - placement.centre) / placement.factor  # in the symbol's frame, where its radius is 1
    if abs(local) >= SEARCH_RADII:
        return math.inf
    if abs(local) < 1:
        mask = silhouette.mask()
        x = int((local.real + 1) / 2 * len(mask))
        y = int((local.imag + 1) / 2 * len(mask))
        if mask[y, x]:
            return 0
    outline = contour_of(silhouette).samples
    return abs(outline - local).min() * placement.scale


def paint_rings(
    painter: QPainter, placements: Sequence[Placement | None], colour: QColor, width_pixels: float = 2.5
) -> None:
    """Paint a ring around each placed symbol, with a painter whose units are the card's mm."""
    pen = QPen(colour, width_pixels)
    pen.setCosmetic(True)
    painter.setPen(pen)
    for placement in placements:
        if placement:
            radius = placement.scale + RING_GAP_MM
            painter.drawEllipse(QPointF(placement.x, placement.y), radius, radius)


def shared_symbols(compared: Sequence[Card]) -> set[int]:
    """Return the ids of the symbols that are on all of these cards."""
    symbols_of_each = [{spot.symbol for spot in card.spots} for card in compared]
    return set.intersection(*symbols_of_each)
