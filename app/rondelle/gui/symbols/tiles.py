"""The symbols as they will print, each with a tick for whether it is used."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPen

from rondelle.base.colours import WHITE
from rondelle.base.geometry import Box, Placement
from rondelle.export.drawing import INK
from rondelle.export.pages import cards
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets import theme
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.tiles import TileGrid
from rondelle.symbols.model import Form, Symbol

TICK = 15
DIMMED = 0.35
LARGEST_TYPE_ZOOM = 2.0


def form_image(renders: RenderCache, form: Form, background: str, pixels: int, colour: str = "") -> QImage | None:
    colour = colour or _plain_on(background)
    view = Box(-1.04, -1.04, 2.08, 2.08)
    key, hairline = (form.parts, background, colour), view.width / pixels
    return renders.drawing(
        key, lambda: [cards.draw_form(form, Placement(), colour, background, hairline)], view, pixels
    )


def _plain_on(background: str) -> str:
    return WHITE if cards.is_dark(background) else INK


def _described(symbol: Symbol, sits_out: bool) -> str:
    states = [
        not symbol.included and tr("left out"),
        sits_out and tr("sits out"),
        symbol.favourite and tr("favourite"),
        symbol.is_doubtful and tr("check its outline"),
        symbol.is_guessed and tr("check its picture"),
    ]
    return symbol.label + "".join(f" ({state})" for state in states if state)


class SymbolTiles(TileGrid):
    ticked = Signal(list, bool)

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__(renders, tr("Symbols"), 84)
        self.setObjectName("symbols")
        self._session = session
        self.symbols: list[Symbol] = []
        self._in_deck = 0  # the symbols after these are still arriving
        self._playing: set[int] | None = None
        self._worded: dict[int, tuple[Symbol, bool, str]] = {}
        session.closed.connect(self._worded.clear)

    def refresh(self) -> None:
        deck, chosen = self._session.deck, self.selected_ids()
        doubtful_first = sorted(deck.symbols, key=lambda symbol: not (symbol.is_doubtful or symbol.is_guessed))
        self.symbols, self._in_deck = [*doubtful_first, *self._session.arriving], len(deck.symbols)
        if self._session.is_current:
            self._playing = {symbol.id for symbol in deck.playing} or None
        self.set_names([self._name(row) for row in range(len(self.symbols))])
        if self.selected_ids() != chosen:
            self.select_ids(chosen)

    def selected_ids(self) -> list[int]:
        return [self.symbols[row].id for row in self.selected_rows() if row < self._in_deck]

    def select_ids(self, ids: list[int] | tuple[int, ...]) -> None:
        self.select_rows([row for row, symbol in enumerate(self.symbols[: self._in_deck]) if symbol.id in ids])

    def tick_rect(self, row: int) -> QRectF:
        corner = self.visualRect(self.items.index(row, 0)).topLeft()
        return QRectF(corner.x() + 4, corner.y() + 4, TICK, TICK)

    def _sits_out(self, row: int) -> bool:
        symbol = self.symbols[row]
        return bool(symbol.included and row < self._in_deck and self._playing and symbol.id not in self._playing)

    def _name(self, row: int) -> str:
        """Worded again only if it has changed, since a large deck is refreshed for every few cards."""
        symbol, sits_out = self.symbols[row], self._sits_out(row)
        known = self._worded.get(row)
        if not known or known[0] is not symbol or known[1] != sits_out:
            known = self._worded[row] = symbol, sits_out, _described(symbol, sits_out)
        return known[2]

    def paint_tile(self, painter: QPainter, row: int, rect: QRectF) -> None:
        symbol, deck = self.symbols[row], self._session.deck
        background, colour = deck.settings.card_colour, symbol.colour if deck.settings.ink == "colour" else ""
        form = next(iter(symbol.picture_forms or symbol.forms), None)
        picture, accent = self.picture_rect(rect), self.palette().accent().color()
        painter.setOpacity(DIMMED if not symbol.included or self._sits_out(row) else 1)
        painter.setPen(self.palette().mid().color())
        painter.setBrush(QColor(background))
        painter.drawRoundedRect(picture, 8, 8)
        image = (
            form_image(self.renders, deck.as_printed(form), background, self.device_width(rect), colour)
            if form
            else None
        )
        if not form:
            self._paint_word(painter, picture.adjusted(4, 4, -4, -4), symbol.name, colour or _plain_on(background))
        self.paint_captioned(painter, rect, image, symbol.label)
        if colour and symbol.pictures:  # its word is not shown
            painter.setPen(QPen(QColor(colour), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(picture, 8, 8)
        painter.setOpacity(1)
        if row >= self._in_deck:
            return
        tick = self.tick_rect(row)
        painter.setPen(accent if symbol.included else self.palette().placeholderText().color())
        painter.setBrush(accent if symbol.included else self.palette().base())
        painter.drawRoundedRect(tick, 4, 4)
        if symbol.included:
            painter.setPen(QPen(QColor("white"), 2))
            painter.drawPolyline([tick.topLeft() + QPointF(x, y) for x, y in ((3.5, 8), (6.5, 11), (11.5, 4.5))])
        badges = {
            tr("check"): (symbol.is_doubtful or symbol.is_guessed) and not self._sits_out(row),
            "★": symbol.favourite,
            f"×{symbol.weight:g}": symbol.weight != 1,
            tr("sits out"): self._sits_out(row),
        }
        if text := " ".join(badge for badge, is_shown in badges.items() if is_shown):
            badge = QRectF(0, 0, self.fontMetrics().horizontalAdvance(text) + 8, self.fontMetrics().height())
            badge.moveBottomRight(picture.bottomRight())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.CAUTION))
            painter.drawRoundedRect(badge, 6, 6)
            painter.setPen(QColor(INK))
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, text)

    def _paint_word(self, painter: QPainter, rect: QRectF, word: str, colour: str) -> None:
        """In plain type: a word is not set until it plays."""
        painter.save()
        font = self.font()
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        side = max(
            rect.width(), (painter.fontMetrics().horizontalAdvance(word) * painter.fontMetrics().height()) ** 0.5
        )
        block = painter.boundingRect(QRectF(-side / 2, -side / 2, side, side), flags, word)
        zoom = min(rect.width() / max(block.width(), block.height(), 1), LARGEST_TYPE_ZOOM)
        painter.translate(rect.center())
        painter.scale(zoom, zoom)
        painter.drawText(block, flags, word)
        painter.restore()

    def _toggles(self, event: QMouseEvent) -> bool:
        row = self.indexAt(event.position().toPoint()).row()
        if row not in range(self._in_deck) or not self.tick_rect(row).adjusted(-4, -4, 5, 5).contains(event.position()):
            return False
        symbol, chosen = self.symbols[row], self.selected_ids()
        self.ticked.emit(chosen if symbol.id in chosen else [symbol.id], not symbol.included)
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not self._toggles(event):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._toggles(event):
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and (rows := self.selected_rows()):
            self.ticked.emit(self.selected_ids(), not self.symbols[rows[0]].included)
        elif event.key() == Qt.Key.Key_Escape:
            self.clearSelection()
        else:
            super().keyPressEvent(event)
