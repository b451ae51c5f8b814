"""The one control for the size of the deck, and beside it the trim."""

from typing import Any

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QStyle, QStyledItemDelegate, QWidget

from rondelle.base.messages import Message
from rondelle.deck import presets
from rondelle.deck.presets import SHOP_COUNT, DeckSize
from rondelle.deck.words import showing
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets import icons, painting
from rondelle.gui.widgets.builders import STRETCH, column, configure, label, row
from rondelle.gui.widgets.dotted_card import paint_dotted_card
from rondelle.gui.widgets.fields import CheckBox, NumberField

FEWEST_CARDS = 2

# In pixels.
PADDING = 8
GLYPH_SIDE = 36
ARROW_SIDE = 18
NARROWEST = 200

_WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap


class TrimBox(CheckBox):
    """The switch that trims a deck to the 55 cards of the game in shops."""

    def __init__(self, session: Session) -> None:
        super().__init__(tr("Trim to 55"))
        self._session = session
        self.setToolTip(tr("Print 55 cards, as in the game that shops sell. Any two still share exactly one symbol."))
        self.picked.connect(self._set_trimmed)
        session.changed.connect(self._refresh)
        session.previewed.connect(self._refresh)
        self._refresh()

    def _set_trimmed(self, is_trimmed: bool) -> None:
        self._session.change_settings(Message("Trim"), cards=SHOP_COUNT if is_trimmed else None)

    def _refresh(self) -> None:
        is_trimmed = self._session.deck.settings.cards == SHOP_COUNT
        self.show_value(is_trimmed)
        self.setEnabled(is_trimmed or self._session.preview.card_count > SHOP_COUNT)


class SizeChoice(QComboBox):
    """A drop-down list of deck sizes. Open or closed, it shows a size as a small card with its figures."""

    picked = Signal(object)  # a `DeckSize`

    def __init__(self) -> None:
        super().__init__()
        configure(self, accessibleName=tr("Deck size"), focusPolicy=Qt.FocusPolicy.StrongFocus, maxVisibleItems=12)
        self.setToolTip(tr("More symbols on a card make a harder game with more cards."))
        self.setStyleSheet("QComboBox { combobox-popup: 0; }")  # a list below the control, and not a menu over it
        self.setItemDelegate(_SizeDelegate(self))
        self.sizes: list[DeckSize] = []
        self.in_use: DeckSize | None = None
        self.activated.connect(lambda index: self.picked.emit(self.sizes[index]))

    def offer(self, sizes: list[DeckSize], chosen: int, in_use: DeckSize) -> None:
        """List these sizes. Closed, it shows `in_use`, which is the one with the index `chosen` as it is trimmed."""
        self.sizes = sizes
        self.in_use = in_use
        texts = [" ".join(filter(None, _texts_of(size))) for size in sizes]  # for a screen reader
        if texts != [self.itemText(index) for index in range(self.count())]:
            self.clear()
            self.addItems(texts)
        if not self.view().isVisible():  # or a deck that settles meanwhile would move the user's highlight
            self.setCurrentIndex(chosen)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        """Ask for a line for the name, and as many as the figures need at the present width."""
        metrics = self.fontMetrics()
        room = QRect(0, 0, max(self.width(), NARROWEST) - GLYPH_SIDE - ARROW_SIDE - 3 * PADDING, 0)
        description = tr(self.in_use.description) if self.in_use else ""
        figures = max(metrics.boundingRect(room, _WRAPPED, description).height(), 2 * metrics.lineSpacing())
        return QSize(NARROWEST, metrics.lineSpacing() + figures + 2 * PADDING)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 2 * PADDING)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the panel

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        rect = painting.inset(QRectF(self.rect()), 0.5)
        with painting.smooth_painter(self) as painter:
            if self.hasFocus() and self.property("byKeyboard"):
                painter.setPen(QPen(palette.text().color(), 1, Qt.PenStyle.DashLine))
            else:
                painter.setPen(palette.mid().color())
            painter.setBrush(palette.base())
            painter.drawRoundedRect(rect, 7, 7)
            arrow = QRectF(0, 0, ARROW_SIDE, ARROW_SIDE)
            arrow.moveCenter(QPointF(rect.right() - ARROW_SIDE * 0.8, rect.center().y()))
            icons.paint_icon(painter, "down", icons.GREY, arrow)
            if self.in_use:
                room = self.rect().adjusted(0, 0, -ARROW_SIDE, 0)
                _paint_size(painter, room, self.in_use, palette, with_remark=False)


class _SizeDelegate(QStyledItemDelegate):
    """Paints the rows of the open list."""

    def __init__(self, choice: SizeChoice) -> None:
        super().__init__(choice)
        self._choice = choice

    def sizeHint(self, option: Any, index: Any) -> QSize:
        metrics = self._choice.fontMetrics()
        title, description, remark = _texts_of(self._choice.sizes[index.row()])
        width = max(metrics.horizontalAdvance(description), metrics.horizontalAdvance(f"{title}MMM{remark}"))
        return QSize(width + GLYPH_SIDE + 4 * PADDING, 2 * metrics.lineSpacing() + 2 * PADDING)

    def paint(self, painter: QPainter, option: Any, index: Any) -> None:
        painter.save()
        painting.enable_smoothing(painter)
        palette = self._choice.palette()
        painter.fillRect(option.rect, palette.base())
        if option.state & QStyle.StateFlag.State_Selected:
            tint = QColor(palette.accent().color())
            tint.setAlpha(40)
            painter.fillRect(option.rect, tint)
        _paint_size(painter, option.rect, self._choice.sizes[index.row()], palette, with_remark=True)
        painter.restore()


def _texts_of(size: DeckSize) -> tuple[str, str, str]:
    return tr(size.title), tr(size.description), tr(size.remark or "")


def _paint_size(painter: QPainter, rect: QRect, size: DeckSize, palette: QPalette, with_remark: bool) -> None:
    """Paint a card with a dot for each symbol, and beside it the size's name above its figures."""
    title, description, remark = _texts_of(size)
    glyph = QRectF(rect.left() + PADDING, rect.center().y() - GLYPH_SIDE / 2, GLYPH_SIDE, GLYPH_SIDE)
    paint_dotted_card(painter, glyph, size.per_card or 0)

    room = rect.adjusted(GLYPH_SIDE + 2 * PADDING, 0, -PADDING, 0)
    line_height = painter.fontMetrics().lineSpacing()
    description_height = painter.boundingRect(room, _WRAPPED, description).height()
    room.setTop(room.top() + (room.height() - line_height - description_height) // 2)
    painter.setPen(palette.placeholderText().color())
    painter.drawText(room.adjusted(0, line_height, 0, 0), _WRAPPED, description)
    if with_remark:
        painter.drawText(room, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop, remark)
    font = painter.font()
    font.setBold(True)
    painter.setFont(font)
    painter.setPen(palette.text().color())
    painter.drawText(room, _WRAPPED, title)


class SizePicker(QWidget):
    """Lets the user choose a size, and then trim the deck to 55 cards or to any other count."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.sizes = SizeChoice()
        self.remark = label(role="quiet", wrap=True)
        self.trim = TrimBox(session)
        self.count = NumberField(FEWEST_CARDS, FEWEST_CARDS)
        configure(self.count, accessibleName=tr("Cards"), toolTip=tr("Trim to this many cards."), minimumWidth=60)
        self._count_label = label(tr("Cards"))
        trim_row = row(self.trim, STRETCH, self._count_label, self.count)
        trim_row.addStrut(self.count.sizeHint().height())
        self.readers = configure(CheckBox(tr("For early readers")), toolTip=tr(presets.READER.remark or ""))
        self.setLayout(column(self.sizes, self.remark, trim_row, self.readers))

        self.sizes.picked.connect(lambda size: session.edit(Message("Deck size"), size.apply_to))
        self.count.picked.connect(self._set_count)
        self.readers.picked.connect(self._set_for_readers)
        session.changed.connect(self._refresh)
        session.previewed.connect(self._refresh)
        self._refresh()

    def _set_count(self, count: int) -> None:
        is_trimmed = count < self.count.maximum()
        self._session.change_settings(Message("Trim"), "cards", cards=count if is_trimmed else None)

    def _set_for_readers(self, is_wanted: bool) -> None:
        self._session.edit(presets.READER.label, lambda deck: presets.set_for_readers(deck, is_wanted))

    def _refresh(self) -> None:
        deck = self._session.deck
        sizes = presets.deck_sizes(deck)
        chosen = next(index for index, size in enumerate(sizes) if size.is_chosen_in(deck.settings))
        self.sizes.offer(sizes, chosen, presets.size_in_use(deck, sizes[chosen]))
        has_remark = bool(deck.symbols and deck.settings.order and sizes[chosen].missing)
        self.remark.setText(tr(sizes[chosen].remark or ""))
        self.remark.setVisible(has_remark)
        self.readers.setVisible(showing.is_word_deck(deck))
        self.readers.show_value(presets.is_for_readers(deck))
        self._refresh_count()

    def _refresh_count(self) -> None:
        """Show the number of cards, or no number at all while there are no cards to count."""
        most = self._session.preview.card_count
        self._count_label.setVisible(most > 0)
        self.count.setVisible(most > 0)
        if most and self._session.preview.deck is self._session.deck:
            self.count.set_most(most)
        self.count.show_value(self._session.deck.settings.cards or self.count.maximum())
