"""Paint one tile of the grid of symbols: the symbol, its name, its badges and its button."""

from enum import Enum, auto
from typing import NamedTuple

from PIL import Image
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from rondelle.deck.model import Deck
from rondelle.gui.translation import tr, tr_number
from rondelle.gui.widgets import icons, painting, theme
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.symbol_painter import SymbolPainter
from rondelle.gui.widgets.tiles import CONTENT_INSET
from rondelle.symbols.model import Symbol

DIMMED_OPACITY = 0.6
SKETCH_OPACITY = 0.7
SKETCH_MARGIN = 0.073  # of the square's side: the room that a round form has around it
MOST_IMAGES = 200
MOST_MADE_A_ROUND = 20  # then the window answers the user, before it makes more
NAME_HEIGHT = 17  # pixels
BADGE_PIXELS = 22
BADGE_OVERHANG_PIXELS = 3
BADGE_PADDING_PIXELS = 4


class Standing(Enum):
    """Whether a symbol is on the cards."""

    PLAYS = auto()
    SITS_OUT = auto()  # there is no room for it
    LEFT_OUT = auto()  # by the user
    ARRIVING = auto()  # it is being added, and is not in the deck yet


class Tile(NamedTuple):
    """What a tile shows."""

    symbol: Symbol
    standing: Standing
    has_problem: bool = False
    sketch: Image.Image | None = None  # of a photo that is being read

    @property
    def is_being_read(self) -> bool:
        return not self.symbol.recipes

    @property
    def is_off_the_cards(self) -> bool:
        return self.standing in (Standing.SITS_OUT, Standing.LEFT_OUT)

    @property
    def is_being_cut_out(self) -> bool:
        return any(form.photo == "waiting" for form in self.symbol.picture_forms)

    def describe(self) -> str:
        """Return what a screen reader and the tooltip say."""
        states = []
        if self.is_being_read:
            states.append(tr("being read"))
        if self.standing is Standing.LEFT_OUT:
            states.append(tr("left out"))
        if self.standing is Standing.SITS_OUT:
            states.append(tr("sits out"))
        if self.symbol.favourite:
            states.append(tr("favourite"))
        if self.has_problem:
            states.append(tr("to check"))
        label = self.symbol.name if self.is_being_read else self.symbol.label
        return label + "".join(f" ({state})" for state in states)


def button_rect(square: QRectF) -> QRectF:
    """Return where a tile has the button that leaves its symbol out, or brings it in."""
    overhang = QPointF(BADGE_OVERHANG_PIXELS, BADGE_OVERHANG_PIXELS)
    return QRectF(square.topLeft() - overhang, QRectF(0, 0, BADGE_PIXELS, BADGE_PIXELS).size())


class TileState(NamedTuple):
    """What a tile shows only for a while."""

    has_button: bool
    is_busy: bool  # it is being read, or its photo cut out


class _Finished(NamedTuple):
    """A tile's image, with what it was made from."""

    tile: Tile
    looks: tuple
    image: QPixmap


def square_in(size: QSize) -> QRectF:
    """Return where a tile of this size has its picture."""
    return painting.inset(QRectF(0, 0, size.width(), size.height() - NAME_HEIGHT), CONTENT_INSET)


def name_rect(square: QRectF) -> QRectF:
    """Return where a tile has its name."""
    return QRectF(square.left() - 3, square.bottom() + 1, square.width() + 6, NAME_HEIGHT + 1)


class TilePainter:
    """Keeps an image of each finished tile, since painting a whole grid of them afresh would stall the window."""

    def __init__(self, renders: RenderCache, grid: QWidget) -> None:
        self._grid = grid
        self._symbols = SymbolPainter(renders, grid)
        self._finished: dict[int, _Finished] = {}  # by row
        self._wanted_count = 0  # of the images that this round had to make

    @property
    def is_behind(self) -> bool:
        """Return whether this round has left tiles for the next."""
        return self._wanted_count > MOST_MADE_A_ROUND

    def start_round(self) -> None:
        """Begin on one painting of the grid."""
        self._wanted_count = 0

    def forget(self) -> None:
        """Drop the images, and with them their hold on the symbols."""
        self._finished = {}

    def has_image(self, row: int, size: QSize, deck: Deck, tile: Tile, state: TileState) -> bool:
        """Return whether the image that was last made for this row is finished, and still shows the tile as it is."""
        known = self._finished.get(row)
        if not known or known.tile.symbol is not tile.symbol or known.tile.sketch is not tile.sketch:
            return False
        return known.looks == self._looks(size, deck, tile, state)

    def image(self, row: int, size: QSize, deck: Deck, tile: Tile, state: TileState) -> QPixmap | None:
        """Return an image of the whole tile. Once this round has made its share, return an older one or None."""
        known = self._finished.get(row)
        if known and self.has_image(row, size, deck, tile, state):
            return known.image
        self._wanted_count += 1
        if self.is_behind:
            return known.image if known else None

        ratio = self._grid.devicePixelRatioF()
        image = QPixmap(size * ratio)
        image.setDevicePixelRatio(ratio)
        image.fill(Qt.GlobalColor.transparent)
        square = square_in(size)
        with painting.smooth_painter(image) as painter:
            painter.setFont(self._grid.font())
            painter.setOpacity(DIMMED_OPACITY if tile.is_off_the_cards else 1)
            is_finished = self._symbols.paint(painter, square, deck, tile.symbol)
            sketch = tile.sketch or (None if is_finished else _earlier_sketch(known, tile))
            if sketch:
                painter.setOpacity(SKETCH_OPACITY)
                painter.drawImage(painting.inset(square, SKETCH_MARGIN * square.width()), painting.to_qt(sketch))
            painter.setOpacity(1)
            self._paint_name(painter, name_rect(square), tile)
            self._paint_badges(painter, square, tile, state.is_busy)
            if state.has_button:
                self._paint_button(painter, square, tile)
        if len(self._finished) > MOST_IMAGES:
            self.forget()
        if is_finished:
            self._finished[row] = _Finished(tile, self._looks(size, deck, tile, state), image)
        return image

    def _looks(self, size: QSize, deck: Deck, tile: Tile, state: TileState) -> tuple:
        """Return all that a tile's image depends on, but for its symbol and its sketch."""
        settings = deck.settings
        deck_looks = (settings.card_colour, settings.ink, settings.names, len(deck.inked))
        screen_looks = (size, self._grid.devicePixelRatioF(), self._grid.palette().cacheKey())
        return tile.standing, tile.has_problem, state, deck_looks, screen_looks

    def _paint_name(self, painter: QPainter, rect: QRectF, tile: Tile) -> None:
        palette = self._grid.palette()
        painter.setPen((palette.text() if tile.symbol.is_named else palette.placeholderText()).color())
        name = painter.fontMetrics().elidedText(tile.symbol.name, Qt.TextElideMode.ElideRight, int(rect.width()))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, name)

    def _paint_badges(self, painter: QPainter, square: QRectF, tile: Tile, is_busy: bool) -> None:
        """Paint the marks in the corners."""
        corner = button_rect(square)
        across = square.width() - BADGE_PIXELS + 2 * BADGE_OVERHANG_PIXELS
        if tile.has_problem:
            _paint_badge(painter, corner.translated(across, 0), "warning", theme.CAUTION, theme.ON_CAUTION)
        elif is_busy:
            _paint_badge(painter, corner.translated(across, 0), "waiting", "white", icons.GREY)
        if tile.symbol.favourite:
            _paint_badge(painter, corner.translated(0, across), "star", "white", theme.LIGHT.accent)
        if tile.symbol.weight != 1:
            self._paint_weight(painter, square, tile.symbol.weight)

    def _paint_button(self, painter: QPainter, square: QRectF, tile: Tile) -> None:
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


def _earlier_sketch(earlier: _Finished | None, tile: Tile) -> Image.Image | None:
    """Return the sketch that was in a tile's place, if it is of the same file. It stays until the form is drawn."""
    return earlier.tile.sketch if earlier and earlier.tile.symbol.file == tile.symbol.file else None


def _paint_badge(painter: QPainter, rect: QRectF, icon: str, fill: str, ink: str) -> None:
    painter.setPen(QColor(fill).darker(130))
    painter.setBrush(QColor(fill))
    painter.drawEllipse(rect)
    icons.paint_icon(painter, icon, ink, painting.inset(rect, BADGE_PADDING_PIXELS))
