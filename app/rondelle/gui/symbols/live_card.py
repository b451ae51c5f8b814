"""One of the real cards, shown beside the symbols so that each change can be seen in print at once."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rondelle.deck import sample
from rondelle.deck.model import Card, Deck
from rondelle.gui.cards import card_drawing
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.render_cache import RenderCache

HEIGHT_PIXELS = 226
RING_ROOM_PIXELS = 8  # a ring can reach past the card


class LiveCard(QWidget):
    """Shows the first card that is ready, or the first that has the selected symbol. It hides while there are none.

    While a new deck's photos are being read, it shows a sample card of the first few.
    """

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__(accessibleName=tr("One of your cards"), toolTip=tr("One of your cards"))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._session = session
        self._renders = renders
        self._symbol = 0
        self.image: QImage | None = None  # shown until its successor is ready
        self.sample: Deck | None = None
        self._sampling: Task | None = None
        renders.ready.connect(self.update)
        session.previewed.connect(self._refresh)
        session.reading_changed.connect(self._refresh)
        session.closed.connect(self._drop_sample)
        self.hide()

    def show_symbol(self, id: int) -> None:
        """Prefer a card with this symbol, and ring it there. An id of 0 asks for any card."""
        self._symbol = id
        self.update()

    def follow_arrivals(self) -> None:
        """Have the sample made, once enough of a new deck's photos have been read."""
        session = self._session
        if self._sampling or session.deck.symbols:
            return
        photos = sample.choose_photos([arrival.symbol for arrival in session.arriving if arrival.symbol])
        if photos:
            self._sampling = session.tasks.start_quietly(
                lambda task: sample.make_deck(photos, task.progress), self._show_sample
            )

    def card(self) -> Card | None:
        """Return the card to show, if one has been packed."""
        if self.sample:
            return self.sample.dealt[0]
        preview = self._session.preview
        cards = [preview.deck.dealt[index] for index in sorted(preview.ready)]
        kept = [card for card in cards if not card.dropped]
        with_symbol = [card for card in kept if any(spot.symbol == self._symbol for spot in card.spots)]
        return next(iter(with_symbol or kept), None)

    def sizeHint(self) -> QSize:
        return QSize(HEIGHT_PIXELS, HEIGHT_PIXELS)

    def paintEvent(self, event: QPaintEvent) -> None:
        deck = self.sample or self._session.preview.deck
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

    def _show_sample(self, deck: Deck) -> None:
        self.sample = deck
        self._refresh()

    def _drop_sample(self) -> None:
        if self._sampling:
            self._sampling.cancel()
        self._sampling = None
        self.sample = None

    def _refresh(self) -> None:
        session = self._session
        is_at_rest = session.is_current and not session.is_reading
        if session.preview.ready or is_at_rest:
            self._drop_sample()
        has_cards = bool(self.sample) or session.preview.card_count > 0
        if not has_cards:
            self.image = None
        self.setVisible(has_cards)
        self.update()
