"""The strip that hangs from a photo's tile: a picture of each outline that the photo could have."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from rondelle.base.geometry import clamp
from rondelle.base.messages import Message
from rondelle.deck.settings.options import CUTOUTS
from rondelle.gui.translation import tr
from rondelle.gui.widgets import icons, painting
from rondelle.gui.widgets.builders import button, column, configure, icon_button, label, plain_tooltip, row
from rondelle.gui.widgets.form_images import form_image
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.symbols import Cutout
from rondelle.symbols.model import PictureForm

MOST_CANDIDATES = 4
CAPTION_LINES = 2

# In pixels.
LARGEST_PICTURE = 112
SMALLEST_PICTURE = 64
PICTURE_INSET = 3
PADDING = 8
SPACING = 2
CORNER_RADIUS = 8
POINTER_HEIGHT = 8  # of the arrow towards the tile
ICON_SIDE = 20

_ARROW_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


class Offer(NamedTuple):
    """What one of the strip's pictures shows."""

    cutout: Cutout
    is_present: bool
    form: PictureForm | None  # None while it is being made, or if it cannot be
    obstacle: Message | None = None  # why it cannot be made


class CandidateButton(QAbstractButton):
    """One candidate on the card's colour, with its name below. The present one is checked."""

    def __init__(self, renders: RenderCache) -> None:
        super().__init__()
        configure(self, checkable=True, focusPolicy=Qt.FocusPolicy.TabFocus, cursor=Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._renders = renders
        self._card_colour = "#ffffff"
        self.offer = Offer("circle", is_present=False, form=None)
        self.show_offer(self.offer, self._card_colour)
        renders.ready.connect(self.update)

    def show_offer(self, offer: Offer, card_colour: str) -> None:
        """Show this candidate."""
        self.offer = offer
        self._card_colour = card_colour
        if offer.obstacle:
            state = tr(offer.obstacle)
        elif not offer.form:
            state = tr("Cutting it out…")
        elif offer.is_present:
            state = tr("The photo has this outline. Click to say that it is fine.")
        else:
            state = tr("Click to use this outline.")
        name = tr(CUTOUTS.labels[offer.cutout])
        configure(self, text=name, accessibleName=name, accessibleDescription=state, toolTip=plain_tooltip(state))
        configure(self, checked=offer.is_present, enabled=not offer.obstacle)
        self.update()

    def set_side(self, side: int) -> None:
        """Make the picture so many pixels wide and high."""
        self.setFixedSize(side, side + CAPTION_LINES * self.fontMetrics().lineSpacing())

    def nextCheckState(self) -> None:
        """Leave the mark where it is. It follows the deck, and not the click."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Choose nothing. The first click has done so, or else it was on a tile, and brought up the strip."""

    def paintEvent(self, event: QPaintEvent) -> None:
        square = painting.inset(QRectF(0, 0, self.width(), self.width()), PICTURE_INSET)
        with painting.smooth_painter(self) as painter:
            painter.setPen(self._edge_pen())
            painter.setBrush(QColor(self._card_colour) if self.offer.form else self.palette().alternateBase())
            painter.drawRoundedRect(square, CORNER_RADIUS, CORNER_RADIUS)
            self._paint_picture(painter, painting.inset(square, PICTURE_INSET))
            if self.isChecked():
                self._paint_tick(painter, square)
            self._paint_caption(painter)

    def _edge_pen(self) -> QPen:
        palette = self.palette()
        if self.hasFocus() and self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
            return QPen(palette.text(), 3, Qt.PenStyle.DotLine)
        if self.isChecked():
            return QPen(palette.accent(), 3)
        if self.underMouse() and self.isEnabled():
            return QPen(palette.placeholderText(), 2)
        return QPen(palette.mid(), 1)

    def _paint_picture(self, painter: QPainter, square: QRectF) -> None:
        if not self.offer.form:
            middle = painting.inset(square, (square.width() - ICON_SIDE) / 2)
            icons.paint_icon(painter, "close" if self.offer.obstacle else "waiting", icons.GREY, middle)
            return
        pixels = round(square.width() * self.devicePixelRatioF())
        image = form_image(self._renders, self.offer.form, self._card_colour, pixels)
        if image:
            painter.drawImage(square, image)

    def _paint_tick(self, painter: QPainter, square: QRectF) -> None:
        badge = QRectF(0, 0, ICON_SIDE, ICON_SIDE)
        badge.moveTopRight(square.topRight() + QPointF(PICTURE_INSET, -PICTURE_INSET))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self.palette().accent())
        painter.drawEllipse(badge)
        icons.paint_icon(painter, "done", "white", painting.inset(badge, PICTURE_INSET))

    def _paint_caption(self, painter: QPainter) -> None:
        palette = self.palette()
        painter.setPen((palette.text() if self.isChecked() else palette.placeholderText()).color())
        below = self.rect().adjusted(0, self.width(), 0, 0)
        painter.drawText(below, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, self.text())


class CandidateStrip(QWidget):
    """The arrow keys move along its pictures, Space or Enter chooses one, and Esc closes it."""

    chosen = Signal(str)  # a `Cutout`
    paged = Signal(int)  # by 1 or -1, among the photos of one symbol
    next_asked = Signal()
    dismissed = Signal()
    pointer_crossed = Signal()  # into the strip, or out of it

    def __init__(self, renders: RenderCache, parent: QWidget) -> None:
        super().__init__(parent)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._tile = QRect()
        self._name = ""
        self.title = label(role="strong")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.title.setMinimumWidth(SMALLEST_PICTURE)
        self.buttons = [CandidateButton(renders) for _ in range(MOST_CANDIDATES)]
        for candidate in self.buttons:
            candidate.clicked.connect(partial(self._choose, candidate))
        self.earlier = icon_button("previous", tr("Its previous photo"), partial(self.paged.emit, -1))
        self.later = icon_button("next", tr("Its next photo"), partial(self.paged.emit, 1))
        self.next = button(tr("Next to check"), self.next_asked.emit, "link")
        self.next.setToolTip(tr("Go to the next photo that was hard to cut out."))
        self.close_button = icon_button("close", tr("Close"), self.dismissed.emit)
        self.controls = [*self.buttons, self.earlier, self.later, self.next, self.close_button]
        for control in self.controls:
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that a click leaves the keyboard with the grid
            control.installEventFilter(self)

        top = row(self.title, self.earlier, self.later, self.next, self.close_button, spacing=0, grow=self.title)
        top.setContentsMargins(PICTURE_INSET, 0, 0, 0)
        self._column = column(top, row(*self.buttons, spacing=SPACING), spacing=0)
        self._column.setContentsMargins(PADDING, POINTER_HEIGHT + SPACING, PADDING, POINTER_HEIGHT + SPACING)
        self.setLayout(self._column)
        self.hide()

    def show_offers(self, name: str, offers: Sequence[Offer], card_colour: str) -> None:
        """Show the candidates of the photo that has this name."""
        self._name = name
        self.title.setToolTip(plain_tooltip(name))
        self.setAccessibleName(tr("Outlines for “{name}”", name=name))
        for index, candidate in enumerate(self.buttons):
            if index < len(offers):
                candidate.show_offer(offers[index], card_colour)
            candidate.setVisible(index < len(offers))

    def hang_from(self, tile: QRect, room: QRect) -> None:
        """Go below a tile, or above it if there is more room there, and stay within the room."""
        side = (room.width() - 2 * PADDING) // MOST_CANDIDATES - SPACING
        for candidate in self.buttons:
            candidate.set_side(round(clamp(side, SMALLEST_PICTURE, LARGEST_PICTURE)))
        size = self.sizeHint()
        room_below = room.bottom() - tile.bottom()
        is_below = room_below >= min(size.height(), tile.top() - room.top())
        top = tile.bottom() if is_below else tile.top() - size.height()
        left = tile.center().x() - size.width() // 2
        left = max(room.left(), min(left, room.right() - size.width()))
        top = max(room.top(), min(top, room.bottom() - size.height()))
        self._tile = tile
        self.setGeometry(left, top, size.width(), size.height())
        self._column.activate()  # so that the title knows its width
        shortened = self.title.fontMetrics().elidedText(self._name, Qt.TextElideMode.ElideRight, self.title.width())
        self.title.setText(shortened)
        self.raise_()
        self.update()

    def has_focus_within(self) -> bool:
        """Return whether the keyboard is on one of its controls."""
        return self.window().focusWidget() in self.controls

    def focus_present(self) -> None:
        """Give the keyboard to the outline that the photo has."""
        present = [candidate for candidate in self.buttons if candidate.isChecked() and candidate.isVisible()]
        (present or self.buttons)[0].setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        body = QRectF(self.rect()).adjusted(1, POINTER_HEIGHT, -1, -POINTER_HEIGHT)
        shape = QPainterPath()
        shape.addRoundedRect(body, CORNER_RADIUS, CORNER_RADIUS)
        with painting.smooth_painter(self) as painter:
            painter.setPen(QPen(self.palette().placeholderText(), 1))
            painter.setBrush(self.palette().window())
            painter.drawPath(shape.united(self._arrow(body)))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            self.pointer_crossed.emit()
        if isinstance(event, QMouseEvent | QHelpEvent):  # or the tile that lies beneath would get it
            event.accept()
            return True
        return super().event(event)

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        """Take the keys of the strip's controls, which the grid would otherwise act on."""
        if not (isinstance(event, QKeyEvent) and isinstance(watched, QAbstractButton)):
            return False
        if event.type() != QEvent.Type.KeyPress:
            return False
        key = Qt.Key(event.key())
        if key in _ARROW_STEPS:
            usable = [control for control in self.controls if control.isVisible() and control.isEnabled()]
            place = usable.index(watched) + _ARROW_STEPS[key]
            self.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
            usable[place % len(usable)].setFocus(Qt.FocusReason.TabFocusReason)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            watched.click()
        elif key == Qt.Key.Key_Escape:
            self.dismissed.emit()
        else:
            return False
        return True

    def _choose(self, candidate: CandidateButton) -> None:
        self.chosen.emit(candidate.offer.cutout)

    def _arrow(self, body: QRectF) -> QPainterPath:
        """Return the triangle that points from the strip's body to its tile."""
        reach = CORNER_RADIUS + POINTER_HEIGHT
        x = clamp(self._tile.center().x() - self.x(), body.left() + reach, body.right() - reach)
        is_tile_above = self._tile.center().y() < self.geometry().center().y()
        base, tip = (body.top() + 1, 1) if is_tile_above else (body.bottom() - 1, self.height() - 1)
        arrow = QPainterPath(QPointF(x - POINTER_HEIGHT, base))
        arrow.lineTo(x, tip)
        arrow.lineTo(x + POINTER_HEIGHT, base)
        arrow.closeSubpath()
        return arrow
