"""The back of a card, large. Its picture is dragged to move it, and scrolled to zoom it."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPaintEvent, QPen, QTransform, QWheelEvent

from rondelle.base.geometry import Placement
from rondelle.deck.back import placement
from rondelle.deck.model import Deck
from rondelle.export.drawing import Item, Shape
from rondelle.gui.cards import card_drawing
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import Tabletop, configure
from rondelle.gui.widgets.render_cache import RenderCache

ZOOM_A_NOTCH = 1.08
SCALES = 0.3, 8.0  # of the picture's unit frame, in card radii
_ARROWS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1j, Qt.Key.Key_Down: 1j}
_ZOOM_KEYS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


class BackCanvas(Tabletop):
    placed = Signal(object)  # as `Framing.fit` has it

    def __init__(self, renders: RenderCache, deck: Deck) -> None:
        super().__init__()
        configure(self, accessibleName=tr("The back"), focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 200)
        self._renders, self.deck = renders, deck
        self.items: list[Item] = []
        self._grab: tuple[complex, Placement] | None = None
        renders.ready.connect(self.update)

    @property
    def place(self) -> Placement | None:
        return placement.place_picture(self.deck).place if self.deck.settings.back == "picture" else None

    def mapping(self) -> QTransform:
        return card_drawing.fit_transform(self.deck.settings.card, QRectF(self.rect()).adjusted(14, 14, -14, -14))

    def zoom_to(self, scale: float) -> None:
        """About the card's middle."""
        if place := self.place:
            radius = self.deck.settings.diameter / 2
            zoom = min(max(scale, SCALES[0]), SCALES[1]) * radius / place.scale
            self._move(place.centre * zoom, place.scale * zoom)

    def paintEvent(self, event: QPaintEvent) -> None:
        settings = self.deck.settings
        with painting.smooth_painter(self) as painter:
            painter.setTransform(self.mapping())
            painter.save()
            painter.setClipPath(painting.qt_path(settings.card.outline()))
            painting.paint(painter, self.items or [Shape(settings.card.outline(), "#ffffff")], self._renders.art)
            painter.restore()
            painter.strokePath(
                painting.qt_path(settings.card.outline()),
                QPen(QColor(card_drawing.EDGE_COLOUR), settings.diameter / 250),
            )
            if self.place:  # the safe zone, in two tones that show on any picture
                for colour, style in (("#80000000", Qt.PenStyle.SolidLine), ("#ffffff", Qt.PenStyle.DashLine)):
                    painter.strokePath(
                        painting.qt_path(settings.card.outline(-settings.margin)),
                        QPen(QColor(colour), settings.diameter / 400, style),
                    )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if place := self.place:
            self._grab = card_drawing.to_card(self.mapping(), event.position()), place

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grab:
            start, place = self._grab
            self._move(place.centre + card_drawing.to_card(self.mapping(), event.position()) - start, place.scale)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grab = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom_by(event.angleDelta().y() / 120)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, place = Qt.Key(event.key()), self.place
        if place and key in _ARROWS:
            self._move(place.centre + _ARROWS[key], place.scale)
        elif key in _ZOOM_KEYS:
            self._zoom_by(_ZOOM_KEYS[key])
        else:
            super().keyPressEvent(event)

    def _zoom_by(self, notches: float) -> None:
        if place := self.place:
            self.zoom_to(place.scale * ZOOM_A_NOTCH**notches / (self.deck.settings.diameter / 2))

    def _move(self, centre: complex, scale: float) -> None:
        """Never quite off the card."""
        radius = self.deck.settings.diameter / 2
        centre *= min(1, max(scale, radius) / max(abs(centre), 1e-9))
        self.placed.emit(tuple(round(value / radius, 4) for value in (centre.real, centre.imag, scale)))
