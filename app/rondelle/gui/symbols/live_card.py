"""One of the real cards, shown beside the symbols so that each change can be seen in print at once."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rondelle.deck.model import Card
from rondelle.gui.cards import card_drawing
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.render_cache import RenderCache

HEIGHT_PIXELS = 226
RING_ROOM_PIXELS = 8  # a ring can reach past the card


class LiveCard(QWidget):
    """Shows the first card that is ready, or the first that has the selected symbol. It hides while there are none."""

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__(accessibleName=tr("One of your cards"), toolTip=tr("One of your cards"))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._session = session
        self._renders = renders
        self._symbol = 0
        self.image: QImage | None = None  # shown until its successor is ready
        renders.ready.connect(self.update)
        session.previewed.connect(self._refresh)
        self.hide()

    def show_symbol(self, id: int) -> None:
        """Prefer a card with this symbol, and ring it there. An id of 0 asks for any card."""
        self._symbol = id
        self.update()

    def card(self) -> Card | None:
        """Return the card to show, if one has been packed."""
        preview = self._session.preview
        cards = [preview.deck.dealt[index] for index in sorted(preview.ready)]
        kept = [card for card in cards if not card.dropped]
        with_symbol = [card for card in kept if any(spot.symbol == self._symbol for spot in card.spots)]
        return next(iter(with_symbol or kept), None)

    def sizeHint(self) -> QSize:
        return QSize(HEIGHT_PIXELS, HEIGHT_PIXELS)

    def paintEvent(self, event: QPaintEvent) -> None:
        deck = self._session.preview.deck
        shape = deck.settings.card
        view = card_drawing.view_box(shape)
        mapping = card_drawing.fit_transform(shape, painting.inset(QRectF(self.rect()), RING_ROOM_PIXELS))
        card = self.card()
        image = None
        if card:
            pixels = max(1, round(mapping.m11() * view.width * self.devicePixelRatioF()))
            key = card_drawing.cache_key(deck, card, 0)
            image = self._renders.drawing(key, lambda: card_drawing.draw_card(deck, card), view, pixels)
        self.image = image or self.image
        with painting.smooth_painter(self) as painter:
            painter.setTransform(mapping)
            if self.image:
                painter.drawImage(QRectF(*view), self.image)
            else:
                painter.fillPath(painting.qt_path(shape.outline()), self.palette().alternateBase())
            if card and image:
                ringed = [spot.placement for spot in card.spots if spot.symbol == self._symbol]
                card_drawing.paint_rings(painter, ringed, self.palette().accent().color(), width_pixels=2)

    def _refresh(self) -> None:
        has_cards = self._session.preview.card_count > 0
        if not has_cards:
            self.image = None
        self.setVisible(has_cards)
        self.update()
