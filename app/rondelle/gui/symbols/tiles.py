"""The grid of symbols as they will print, each with a check box for whether it is used."""

import math
from collections.abc import Collection
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from rondelle.base.geometry import Box
from rondelle.export.drawing import INK
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting, theme
from rondelle.gui.widgets.form_images import first_form, form_image, text_colour_on
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.tiles import CORNER_RADIUS, TileGrid
from rondelle.symbols.model import Symbol

TICK_PIXELS = 15
DIMMED_OPACITY = 0.35
MAX_WORD_ZOOM = 2.0
FORM_VIEW = Box(-1.04, -1.04, 2.08, 2.08)  # a little more than a form's circle, whose radius is 1
_CHECK_MARK = (QPointF(3.5, 8), QPointF(6.5, 11), QPointF(11.5, 4.5))  # in pixels, from the check box's corner


class _Description(NamedTuple):
    """What a screen reader says of a tile, with what it was made from."""

    symbol: Symbol
    sits_out: bool
    text: str


class SymbolTiles(TileGrid):
    """The deck's symbols, with those to check first, and after them any that are still being added."""

    ticked = Signal(list, bool)  # some symbols' ids, and whether to use them

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__(renders, tr("Symbols"), width=84)
        self.setObjectName("symbols")
        self._session = session
        self.symbols: list[Symbol] = []
        self._count_in_deck = 0  # the symbols after these are still arriving
        self._playing: set[int] = set()  # ids, as of the last time that the deck was settled
        self._descriptions: dict[int, _Description] = {}
        session.closed.connect(self._descriptions.clear)

    def refresh(self) -> None:
        """Follow the session. The same symbols stay selected, even if they move."""
        deck = self._session.deck
        selected = self.selected_ids()
        to_check_first = sorted(deck.symbols, key=_needs_checking, reverse=True)
        self.symbols = [*to_check_first, *self._session.arriving]
        self._count_in_deck = len(deck.symbols)
        if self._session.is_current:
            self._playing = {symbol.id for symbol in deck.playing}
        self.set_names([self._description(row) for row in range(len(self.symbols))])
        if self.selected_ids() != selected:
            self.select_ids(selected)

    def selected_ids(self) -> list[int]:
        """Return the ids of the selected symbols."""
        return [self.symbols[row].id for row in self.selected_rows() if self._is_in_deck(row)]

    def select_ids(self, ids: Collection[int]) -> None:
        """Select the symbols with these ids, and no others."""
        self.select_rows([row for row in range(self._count_in_deck) if self.symbols[row].id in ids])

    def tick_rect(self, row: int) -> QRectF:
        """Return where a tile's check box lies in the viewport."""
        tile = self.tile_rect(row)
        return QRectF(tile.left() + 4, tile.top() + 4, TICK_PIXELS, TICK_PIXELS)

    def paint_tile(self, painter: QPainter, row: int, rect: QRectF) -> None:
        symbol = self.symbols[row]
        sits_out = self._sits_out(row)
        painter.setOpacity(DIMMED_OPACITY if sits_out or not symbol.included else 1)
        self._paint_symbol(painter, symbol, rect)
        painter.setOpacity(1)
        if self._is_in_deck(row):
            self._paint_tick(painter, self.tick_rect(row), symbol.included)
            self._paint_badge(painter, self.picture_rect(rect), _badge_text(symbol, sits_out))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self._row_of_tick_at(event.position())
        if row is not None and event.button() == Qt.MouseButton.LeftButton:
            self._toggle(row)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        row = self._row_of_tick_at(event.position())
        if row is not None:
            self._toggle(row)
        else:
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        rows = self.selected_rows()
        if event.key() == Qt.Key.Key_Space and rows:
            self.ticked.emit(self.selected_ids(), not self.symbols[rows[0]].included)
        elif event.key() == Qt.Key.Key_Escape:
            self.clearSelection()
        else:
            super().keyPressEvent(event)

    def _is_in_deck(self, row: int) -> bool:
        return 0 <= row < self._count_in_deck

    def _sits_out(self, row: int) -> bool:
        """Return whether a symbol is ticked, but has no place on the cards. None sits out while there are no cards."""
        if not self._playing or not self._is_in_deck(row):
            return False
        symbol = self.symbols[row]
        return symbol.included and symbol.id not in self._playing

    def _description(self, row: int) -> str:
        """Return a tile's description. It is kept, since a large deck is refreshed for every few cards packed."""
        symbol = self.symbols[row]
        sits_out = self._sits_out(row)
        known = self._descriptions.get(row)
        if not known or known.symbol is not symbol or known.sits_out != sits_out:
            known = _Description(symbol, sits_out, _describe(symbol, sits_out))
            self._descriptions[row] = known
        return known.text

    def _row_of_tick_at(self, position: QPointF) -> int | None:
        row = self.indexAt(position.toPoint()).row()
        if not self._is_in_deck(row):
            return None
        with_leeway = self.tick_rect(row).adjusted(-4, -4, 5, 5)
        return row if with_leeway.contains(position) else None

    def _toggle(self, row: int) -> None:
        """Tick or untick a symbol, and with it the whole selection if it is part of that."""
        symbol = self.symbols[row]
        selected = self.selected_ids()
        ids = selected if symbol.id in selected else [symbol.id]
        self.ticked.emit(ids, not symbol.included)

    def _paint_symbol(self, painter: QPainter, symbol: Symbol, rect: QRectF) -> None:
        deck = self._session.deck
        background = deck.settings.card_colour
        word_colour = symbol.colour if deck.settings.ink == "colour" else ""
        picture = self.picture_rect(rect)
        painter.setPen(self.palette().mid().color())
        painter.setBrush(QColor(background))
        painter.drawRoundedRect(picture, CORNER_RADIUS, CORNER_RADIUS)

        form = first_form(symbol)
        image = None
        if form:
            image = form_image(self.renders, deck.as_printed(form), background, self.device_width(rect), word_colour)
        else:
            colour = word_colour or text_colour_on(background)
            self._paint_plain_word(painter, painting.inset(picture, 4), symbol.name, colour)
        self.paint_captioned(painter, rect, image, symbol.label)

        if word_colour and symbol.pictures:  # the tile does not show the word, so its edge shows the word's colour
            painter.setPen(QPen(QColor(word_colour), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(picture, CORNER_RADIUS, CORNER_RADIUS)

    def _paint_plain_word(self, painter: QPainter, rect: QRectF, word: str, colour: str) -> None:
        """Paint a word in the window's font. It is not set in the deck's font until it plays."""
        painter.save()
        font = self.font()
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        # Wrap the text into a block that is roughly square, and then scale that to fit.
        metrics = painter.fontMetrics()
        side = max(rect.width(), math.sqrt(metrics.horizontalAdvance(word) * metrics.height()))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        block = painter.boundingRect(QRectF(-side / 2, -side / 2, side, side), flags, word)
        zoom = min(rect.width() / max(block.width(), block.height(), 1), MAX_WORD_ZOOM)
        painter.translate(rect.center())
        painter.scale(zoom, zoom)
        painter.drawText(block, flags, word)
        painter.restore()

    def _paint_tick(self, painter: QPainter, rect: QRectF, is_ticked: bool) -> None:
        palette = self.palette()
        painter.setPen((palette.accent() if is_ticked else palette.placeholderText()).color())
        painter.setBrush(palette.accent() if is_ticked else palette.base())
        painter.drawRoundedRect(rect, 4, 4)
        if is_ticked:
            painter.setPen(QPen(QColor("white"), 2))
            painter.drawPolyline([rect.topLeft() + point for point in _CHECK_MARK])

    def _paint_badge(self, painter: QPainter, picture: QRectF, text: str) -> None:
        if not text:
            return
        badge = QRectF(0, 0, self.fontMetrics().horizontalAdvance(text) + 8, self.fontMetrics().height())
        badge.moveBottomRight(picture.bottomRight())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.CAUTION))
        painter.drawRoundedRect(badge, 6, 6)
        painter.setPen(QColor(INK))
        painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, text)


def _needs_checking(symbol: Symbol) -> bool:
    return symbol.is_doubtful or symbol.is_guessed


def _describe(symbol: Symbol, sits_out: bool) -> str:
    states = []
    if not symbol.included:
        states.append(tr("left out"))
    if sits_out:
        states.append(tr("sits out"))
    if symbol.favourite:
        states.append(tr("favourite"))
    if symbol.is_doubtful:
        states.append(tr("check its outline"))
    if symbol.is_guessed:
        states.append(tr("check its picture"))
    return symbol.label + "".join(f" ({state})" for state in states)


def _badge_text(symbol: Symbol, sits_out: bool) -> str:
    badges = []
    if _needs_checking(symbol) and not sits_out:
        badges.append(tr("check"))
    if symbol.favourite:
        badges.append("★")
    if symbol.weight != 1:
        badges.append(f"×{symbol.weight:g}")
    if sits_out:
        badges.append(tr("sits out"))
    return " ".join(badges)
