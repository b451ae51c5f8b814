"""The forms of one symbol, a line each, with the buttons that open one, split it off or remove it."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from rondelle.base.messages import Message
from rondelle.deck import symbol_forms
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import column, empty_layout, icon_button, plain_tooltip, row
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.symbol_painter import SymbolPainter
from rondelle.symbols.model import Symbol

LINE_PIXELS = 46
PADDING_PIXELS = 3


class _FormButton(QPushButton):
    """Shows a form, with its name beside it."""

    def __init__(self, session: Session, renders: RenderCache, symbol: Symbol, index: int, name: str) -> None:
        super().__init__()
        self._session = session
        self._painter = SymbolPainter(renders, self)
        self._symbol = symbol
        self._index = index
        self.setProperty("role", "link")
        self.setAccessibleName(name)
        self.setToolTip(plain_tooltip(tr("Edit “{name}”", name=name)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(LINE_PIXELS)
        renders.ready.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        deck = self._session.deck
        square = painting.inset(QRectF(0, 0, LINE_PIXELS, LINE_PIXELS), PADDING_PIXELS)
        beside = self.rect().adjusted(LINE_PIXELS + PADDING_PIXELS, 0, 0, 0)
        with painting.smooth_painter(self) as painter:
            self._painter.paint_paper(painter, square, deck)
            self._painter.paint_form(painter, square, deck, self._symbol, self._index)
            name = self.fontMetrics().elidedText(self.accessibleName(), Qt.TextElideMode.ElideRight, beside.width())
            painter.setPen(self.palette().text().color())
            painter.drawText(beside, Qt.AlignmentFlag.AlignVCenter, name)


class FormLine(QWidget):
    """One form, with its three buttons."""

    def __init__(self, session: Session, renders: RenderCache, symbol: Symbol, index: int, name: str) -> None:
        super().__init__()
        split_off = partial(symbol_forms.split_off_form, id=symbol.id, index=index)
        remove = partial(symbol_forms.remove_form, id=symbol.id, index=index)
        self.open = _FormButton(session, renders, symbol, index, name)
        self.split_off = icon_button(
            "split", tr("Make it a symbol of its own"), partial(session.edit, Message("Split off"), split_off)
        )
        self.remove = icon_button(
            "remove", tr("Remove it from this symbol"), partial(session.edit, Message("Remove"), remove)
        )
        self.setLayout(row(self.open, self.split_off, self.remove, spacing=0, grow=self.open))


class FormList(QWidget):
    """Hidden unless the symbol prints several forms."""

    opened = Signal(int, int)  # a symbol's id, and the index of one of its recipes

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__()
        self._session = session
        self._renders = renders
        self._symbol: Symbol | None = None
        self.lines: list[FormLine] = []
        self._column = column(spacing=0)
        self.setLayout(self._column)
        self.hide()

    def show_symbol(self, symbol: Symbol | None) -> None:
        """List this symbol's forms."""
        if symbol is self._symbol:
            return
        self._symbol = symbol
        empty_layout(self._column)
        self.lines = []
        printed = symbol_forms.printed_indices(self._session.deck, symbol) if symbol else []
        if symbol and len(printed) > 1:
            names = symbol_forms.form_names(symbol)
            for index in printed:
                line = FormLine(self._session, self._renders, symbol, index, names[index])
                line.open.clicked.connect(partial(self._open, symbol.id, index))
                self.lines.append(line)
                self._column.addWidget(line)
        self.setVisible(bool(self.lines))

    def _open(self, id: int, index: int) -> None:
        self.opened.emit(id, index)
