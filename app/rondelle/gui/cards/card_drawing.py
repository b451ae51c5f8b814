"""What the views of cards share: a card's drawing, and finding a symbol under the pointer."""

from collections.abc import Hashable, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from rondelle.base.geometry import Box, CardShape, Placement
from rondelle.deck.model import Card, Deck
from rondelle.deck.settings.declaration import Stale
from rondelle.export.drawing import Item, Shape
from rondelle.export.pages import cards
from rondelle.layout.shapes import contour_of

EDGE = "#b9b4a8"
WITHIN_REACH = 1.2  # of a unit frame's middle: a symbol further off is not looked at
NEAR_ENOUGH = 1.5  # mm from a symbol's outline


def blank(deck: Deck) -> list[Item]:
    return [
        cards.draw_blank(deck),
        Shape(deck.settings.card.outline(), stroke=EDGE, width=deck.settings.diameter / 280),
    ]


def items(deck: Deck, card: Card, number: int = 0) -> list[Item]:
    return [*blank(deck), *cards.draw_symbols(deck, card, number)]


def key(deck: Deck, card: Card, number: int) -> Hashable:
    """Equal for cards that look the same."""
    forms = tuple(
        (spot.symbol, spot.placement, deck.form(spot).recipe, deck.form(spot).is_marked, deck.by_id[spot.symbol].colour)
        for spot in card.spots
    )
    shown_number = number if "answers" in deck.settings.extras else None
    return forms, deck.settings.behind(Stale.ROOM, Stale.LOOK), deck.settings.seed, shown_number


def view(shape: CardShape) -> Box:
    width, height = 1.01 * shape.width, 1.01 * shape.height
    return Box(-width / 2, -height / 2, width, height)


def transform(shape: CardShape, rect: QRectF) -> QTransform:
    """From the card's mm to a widget's pixels, with the card as large as fits."""
    box = view(shape)
    zoom = max(min(rect.width() / box.width, rect.height() / box.height), 1e-3)
    return QTransform(zoom, 0, 0, zoom, rect.center().x(), rect.center().y())


def to_card(mapping: QTransform, position: QPointF) -> complex:
    point = mapping.inverted()[0].map(position)
    return complex(point.x(), point.y())


def slot_at(deck: Deck, card: Card, point: complex) -> int | None:
    distances = []
    for slot, spot in enumerate(card.spots):
        if spot.placement and abs(local := (point - spot.placement.centre) / spot.placement.factor) < WITHIN_REACH:
            silhouette = deck.form(spot).silhouette
            mask = silhouette.mask()
            x, y = (int((part + 1) / 2 * len(mask)) for part in (local.real, local.imag))
            inside = abs(local) < 1 and mask[y, x]
            distances.append(
                (
                    0 if inside else abs(contour_of(silhouette).samples - local).min() * spot.placement.scale,
                    slot,
                )
            )
    return min(distances)[1] if distances and min(distances)[0] < NEAR_ENOUGH else None


def ring(painter: QPainter, placements: Sequence[Placement | None], colour: QColor, width: float = 2.5) -> None:
    """The painter is in the card's mm; `width` is in pixels."""
    pen = QPen(colour, width)
    pen.setCosmetic(True)
    painter.setPen(pen)
    for placement in filter(None, placements):
        painter.drawEllipse(QPointF(placement.x, placement.y), placement.scale + 0.6, placement.scale + 0.6)
