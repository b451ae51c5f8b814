"""Paint a symbol on a square of its card's colour, with all its forms: pictures above, and words in lines below."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from rondelle.deck import symbol_forms
from rondelle.deck.model import Deck
from rondelle.deck.words import word_colours
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.form_images import form_image, paint_plain_word, text_colour_on
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.symbols.model import Symbol, Word

CORNER_SHARE = 0.1  # of the square's side
MARGIN_SHARE = 0.03
WORD_LINE_SHARE = 0.24  # of the square's height, for each word under pictures
MOST_FOR_WORDS = 0.5
PIXEL_STEP = 16  # images are drawn at multiples of this, so that resizing the window seldom needs new ones


def form_places(symbol: Symbol, square: QRectF, deck: Deck) -> dict[int, QRectF]:
    """Return where each form that the deck prints of the symbol lies in the square, by the index of its recipe."""
    room = painting.inset(square, MARGIN_SHARE * square.width())
    printed = symbol_forms.printed_indices(deck, symbol)
    words = [index for index in printed if isinstance(symbol.recipes[index], Word)]
    pictures = [index for index in printed if index not in words]
    word_share = min(WORD_LINE_SHARE * len(words), MOST_FOR_WORDS) if pictures else 1.0
    picture_height = room.height() * (1 - word_share)

    places: dict[int, QRectF] = {}
    if pictures:
        above = QRectF(room.left(), room.top(), room.width(), picture_height)
        places |= dict(zip(pictures, _cells(above, len(pictures))))
    for line, index in enumerate(words):
        height = room.height() * word_share / len(words)
        places[index] = QRectF(room.left(), room.top() + picture_height + line * height, room.width(), height)
    return places


def _cells(room: QRectF, count: int) -> list[QRectF]:
    """Return so many equal squares in rows, as large as fit, with each row centred."""
    columns = math.ceil(math.sqrt(count))
    rows = math.ceil(count / columns)
    side = min(room.width() / columns, room.height() / rows)
    top = room.center().y() - rows * side / 2
    cells = []
    for index in range(count):
        line, place = divmod(index, columns)
        in_this_line = min(columns, count - line * columns)
        left = room.center().x() - in_this_line * side / 2
        cells.append(QRectF(left + place * side, top + line * side, side, side))
    return cells


class SymbolPainter:
    """Paints symbols for one widget. An image that is not ready is left out, so the widget repaints on `ready`."""

    def __init__(self, renders: RenderCache, widget: QWidget) -> None:
        self._renders = renders
        self._widget = widget

    def paint(self, painter: QPainter, square: QRectF, deck: Deck, symbol: Symbol) -> bool:
        """Paint the symbol with all its forms, and return whether all their images were ready."""
        self.paint_paper(painter, square, deck)
        places = form_places(symbol, square, deck)
        were_ready = [self.paint_form(painter, place, deck, symbol, index) for index, place in places.items()]
        return all(were_ready)

    def paint_paper(self, painter: QPainter, square: QRectF, deck: Deck) -> None:
        """Paint the empty square."""
        painter.setPen(self._widget.palette().mid().color())
        painter.setBrush(QColor(deck.settings.card_colour))
        corner = CORNER_SHARE * square.width()
        painter.drawRoundedRect(square, corner, corner)
        painter.setBrush(Qt.BrushStyle.NoBrush)

    def paint_form(self, painter: QPainter, place: QRectF, deck: Deck, symbol: Symbol, index: int) -> bool:
        """Paint the form of one recipe, and return whether it was ready. A word in a whole square is in its type."""
        background = deck.settings.card_colour
        word_colour = symbol.colour if deck.settings.ink == "colour" and not word_colours.is_plain(deck, symbol) else ""
        recipe = symbol.recipes[index]
        form = symbol_forms.form_for(symbol, index)
        is_line = place.height() < place.width() - 1
        if isinstance(recipe, Word) and (is_line or not form):
            colour = word_colour or text_colour_on(background)
            family = recipe.own_font or deck.settings.font
            paint_plain_word(painter, place.adjusted(2, 0, -2, 0), recipe.spelling, colour, family)
        elif form:
            pixels = PIXEL_STEP * math.ceil(place.width() * self._widget.devicePixelRatioF() / PIXEL_STEP)
            image = form_image(self._renders, deck.as_printed(form), background, max(pixels, PIXEL_STEP), word_colour)
            if not image:
                return False
            painter.drawImage(place, image)
        return True
