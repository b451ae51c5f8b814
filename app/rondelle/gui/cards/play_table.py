"""The cards that are being played, and the picking of a symbol on them."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from rondelle.base import colours
from rondelle.deck.model import Card, Deck, Spot
from rondelle.export.drawing import Group, Item
from rondelle.export.pages import cards
from rondelle.gui.cards import card_drawing
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.render_cache import RenderCache

CARD_MARGIN_PIXELS = 6
LEAST_RING_PIXELS = 4
RING_WIDTH_SHARE = 0.01  # of the table's height, so that a ring shows across a room
FADED_OPACITY = 0.22  # of the other symbols, while a match is shown
GLOW_SHARE = 0.35  # of the colour for what is right, mixed into that of the card
RIGHT_COLOUR = "#23a04a"
CURSOR_COLOUR = "#1565c0"

_CURSOR_STEPS = {Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1}
_PICK_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class TurnedCard(NamedTuple):
    """A card as it lies on the table."""

    card: Card
    degrees: float


class PlayTable(QWidget):
    """Shows two or three cards, and tells which symbol the player picks by mouse or keyboard."""

    picked = Signal(int)  # a symbol's id

    def __init__(self, renders: RenderCache) -> None:
        super().__init__(accessibleName=tr("Cards to match"), focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription(tr("The arrow keys choose a symbol, and Enter picks it."))
        self._renders = renders
        self.deck = Deck()
        self.cards: list[TurnedCard] = []
        self.ring_colours: dict[int, str] = {}  # by symbol id
        self.spotlit: Collection[int] = ()  # the ids of the symbols that stay clear, while the others fade
        self._cursor: int | None = None  # counts through the first card's symbols, once an arrow key is used
        renders.ready.connect(self.update)

    def mapping(self, index: int) -> QTransform:
        """Return the transform from a card's mm to the widget's pixels. Without room for a row, a third lies below."""
        count = len(self.cards)
        is_wide = self.width() > 2 * self.height()
        columns = count if is_wide else 2
        cell_width = self.width() / columns
        cell_height = self.height() / math.ceil(count / columns)
        line, place = divmod(index, columns)
        cell = QRectF(place * cell_width, line * cell_height, cell_width, cell_height)
        if line > 0:
            cell.translate(cell_width / 2, 0)
        upright = card_drawing.fit_transform(self.deck.settings.card, painting.inset(cell, CARD_MARGIN_PIXELS))
        return upright.rotate(self.cards[index].degrees)

    def paintEvent(self, event: QPaintEvent) -> None:
        at_cursor = self._spot_at_cursor()
        ring_pixels = max(LEAST_RING_PIXELS, RING_WIDTH_SHARE * self.height())
        with painting.smooth_painter(self) as painter:
            for index, (card, _) in enumerate(self.cards):
                painter.setTransform(self.mapping(index))
                self._paint_card(painter, card)
                for spot in card.spots:
                    if spot.symbol in self.ring_colours:
                        colour = QColor(self.ring_colours[spot.symbol])
                        card_drawing.paint_rings(painter, [spot.placement], colour, ring_pixels)
                if index == 0 and at_cursor:
                    card_drawing.paint_rings(painter, [at_cursor.placement], QColor(CURSOR_COLOUR))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._cursor = None
        for index, (card, _) in enumerate(self.cards):
            point = card_drawing.to_card(self.mapping(index), event.position())
            slot = card_drawing.slot_at(self.deck, card, point)
            if slot is not None:
                self.picked.emit(card.spots[slot].symbol)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        at_cursor = self._spot_at_cursor()
        if key in _CURSOR_STEPS:
            self._cursor = (self._cursor or 0) + _CURSOR_STEPS[key]
            self.update()
        elif key in _PICK_KEYS and at_cursor:
            self.picked.emit(at_cursor.symbol)
        else:
            super().keyPressEvent(event)

    def _paint_card(self, painter: QPainter, card: Card) -> None:
        """Paint a card. Symbols that are not spotlit are veiled in the card's own colour."""
        painting.paint(painter, card_drawing.draw_card(self.deck, card), self._renders.art)
        if not self.spotlit:
            return
        painter.setOpacity(1 - FADED_OPACITY)
        painting.paint(painter, card_drawing.draw_blank(self.deck), self._renders.art)
        painter.setOpacity(1)
        painting.paint(painter, self._draw_spotlit(card), self._renders.art)

    def _draw_spotlit(self, card: Card) -> list[Item]:
        """Return the card's spotlit symbols, each on a glow that follows its shape."""
        from rondelle.export.pages import glow  # late, so that the window opens sooner

        settings = self.deck.settings
        colour = colours.mix_colours(settings.card_colour, RIGHT_COLOUR, GLOW_SHARE)
        glows = []
        spots = []
        for spot in card.spots:
            if spot.symbol in self.spotlit and spot.placement:
                glows.append(glow.draw_glow(self.deck.form(spot), spot.placement, colour))
                spots.append(spot)
            else:  # without a place it is not drawn, and the others keep their colours
                spots.append(spot._replace(placement=None))
        symbols = cards.draw_symbols(self.deck, replace(card, spots=tuple(spots)))
        return [Group(tuple(glows), clip=settings.card.outline()), *symbols]

    def _spot_at_cursor(self) -> Spot | None:
        if self._cursor is None or not self.cards or self.spotlit:
            return None
        spots = self.cards[0].card.spots
        return spots[self._cursor % len(spots)]
