"""Paint one tile of the grid of symbols: the symbol, its name, its badges and its button."""

from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from rondelle.deck.model import Deck
from rondelle.gui.translation import tr, tr_number
from rondelle.gui.widgets import icons, painting, theme
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.symbol_painter import SymbolPainter
from rondelle.symbols.model import Symbol

DIMMED_OPACITY = 0.6
BADGE_PIXELS = 22
BADGE_OVERHANG_PIXELS = 3
BADGE_PADDING_PIXELS = 4


class Standing(Enum):
    """Whether a symbol is on the cards."""

    PLAYS = auto()
    SITS_OUT = auto()  # there is no room for it
    LEFT_OUT = auto()  # by the user
    ARRIVING = auto()  # it has been read, but is not in the deck yet


class Tile(NamedTuple):
    """What a tile shows."""

    symbol: Symbol
    standing: Standing
    has_problem: bool = False

    @property
    def is_off_the_cards(self) -> bool:
        return self.standing in (Standing.SITS_OUT, Standing.LEFT_OUT)

    @property
    def is_being_cut_out(self) -> bool:
        return any(form.photo == "waiting" for form in self.symbol.picture_forms)

    def describe(self) -> str:
        """Return what a screen reader and the tooltip say."""
        states = []
        if self.standing is Standing.LEFT_OUT:
            states.append(tr("left out"))
        if self.standing is Standing.SITS_OUT:
            states.append(tr("sits out"))
        if self.symbol.favourite:
            states.append(tr("favourite"))
        if self.has_problem:
            states.append(tr("to check"))
        return self.symbol.label + "".join(f" ({state})" for state in states)


def button_rect(square: QRectF) -> QRectF:
    """Return where a tile has the button that leaves its symbol out, or brings it in."""
    overhang = QPointF(BADGE_OVERHANG_PIXELS, BADGE_OVERHANG_PIXELS)
    return QRectF(square.topLeft() - overhang, QRectF(0, 0, BADGE_PIXELS, BADGE_PIXELS).size())


class TilePainter:
    """Paints the tiles of one grid."""

    def __init__(self, renders: RenderCache, grid: QWidget) -> None:
        self._grid = grid
        self._symbols = SymbolPainter(renders, grid)

    def paint(self, painter: QPainter, square: QRectF, name_rect: QRectF, deck: Deck, tile: Tile) -> None:
        """Paint the symbol and its name."""
        painter.setOpacity(DIMMED_OPACITY if tile.is_off_the_cards else 1)
        self._symbols.paint(painter, square, deck, tile.symbol)
        painter.setOpacity(1)
        palette = self._grid.palette()
        painter.setPen((palette.text() if tile.symbol.is_named else palette.placeholderText()).color())
        name = painter.fontMetrics().elidedText(tile.symbol.name, Qt.TextElideMode.ElideRight, int(name_rect.width()))
        painter.drawText(name_rect, Qt.AlignmentFlag.AlignCenter, name)

    def paint_badges(self, painter: QPainter, square: QRectF, tile: Tile, is_busy: bool) -> None:
        """Paint the marks in the corners. `is_busy` says whether photos are being cut out."""
        corner = button_rect(square)
        across = square.width() - BADGE_PIXELS + 2 * BADGE_OVERHANG_PIXELS
        if tile.has_problem:
            _paint_badge(painter, corner.translated(across, 0), "warning", theme.CAUTION, theme.ON_CAUTION)
        elif is_busy and tile.is_being_cut_out:
            _paint_badge(painter, corner.translated(across, 0), "waiting", "white", icons.GREY)
        if tile.symbol.favourite:
            _paint_badge(painter, corner.translated(0, across), "star", "white", theme.LIGHT.accent)
        if tile.symbol.weight != 1:
            self._paint_weight(painter, square, tile.symbol.weight)

    def paint_button(self, painter: QPainter, square: QRectF, tile: Tile) -> None:
        """Paint a plus on a symbol that is off the cards, and a minus on one that is on them."""
        if tile.is_off_the_cards:
            _paint_badge(painter, button_rect(square), "add", "white", theme.LIGHT.text)
        else:
            _paint_badge(painter, button_rect(square), "minus", "white", theme.LIGHT.text)

    def _paint_weight(self, painter: QPainter, square: QRectF, weight: float) -> None:
        text = "×" + tr_number(weight)
        metrics = painter.fontMetrics()
        badge = QRectF(0, 0, metrics.horizontalAdvance(text) + 2 * BADGE_PADDING_PIXELS, metrics.height())
        badge.moveBottomRight(square.bottomRight())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.LIGHT.quiet))
        painter.drawRoundedRect(badge, 6, 6)
        painter.setPen(QColor("white"))
        painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, text)


def _paint_badge(painter: QPainter, rect: QRectF, icon: str, fill: str, ink: str) -> None:
    painter.setPen(QColor(fill).darker(130))
    painter.setBrush(QColor(fill))
    painter.drawEllipse(rect)
    icons.paint_icon(painter, icon, ink, painting.inset(rect, BADGE_PADDING_PIXELS))
