"""The picture that each word would get, beside the others that it could. One click changes it."""

from typing import Any, NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QDialog, QHeaderView, QStyle, QStyledItemDelegate, QTableWidget, QTableWidgetItem, QWidget

from rondelle.base.messages import Counted, together
from rondelle.deck import word_pictures
from rondelle.deck.model import Deck
from rondelle.deck.word_pictures import Choice, Lookup
from rondelle.gui.symbols.library_dialog import ON_WHITE, LibraryDialog, icon_of
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting, theme
from rondelle.gui.widgets.builders import STRETCH, button, column, configure, label, plain_tooltip, row
from rondelle.gui.widgets.small_screens import resize_within_screen
from rondelle.symbols.library import sets

MOST_OFFERED = 6
CELL = 60
NONE, SEARCH = MOST_OFFERED + 1, MOST_OFFERED + 2  # columns; the word has the first
KEY = Qt.ItemDataRole.UserRole


class Offer(NamedTuple):
    id: int
    word: str
    choice: Choice
    keys: list[str]


def offers(deck: Deck) -> tuple[list[Offer], Lookup]:
    """Those that need a look come first."""
    lookup = Lookup(deck)
    proposed, found = word_pictures.choose_pictures(deck, lookup), []
    for symbol in filter(word_pictures.can_take_a_picture, deck.included):
        choice = Choice(symbol.pictures[0].key, symbol.is_guessed) if symbol.pictures else proposed[symbol.id]
        keys = list(dict.fromkeys(filter(None, [choice.key, *lookup.suggestions(symbol)])))
        found.append(Offer(symbol.id, symbol.label, choice, keys[:MOST_OFFERED]))
    return sorted(found, key=lambda offer: (not offer.choice.is_guessed, bool(offer.choice.key))), lookup


class _Cells(QStyledItemDelegate):
    def __init__(self, dialog: "PicturesDialog") -> None:
        super().__init__(dialog)
        self._dialog = dialog

    def paint(self, painter: QPainter, option: Any, index: Any) -> None:
        choice, key = self._dialog.choice_in(index.row()), index.data(KEY)
        rect, is_chosen = QRectF(option.rect).adjusted(3, 3, -3, -3), key == choice.key
        painter.save()
        painting.enable_smoothing(painter)
        if is_chosen or option.state & QStyle.StateFlag.State_HasFocus:
            colour = QColor(theme.LIGHT.accent if key and not choice.is_guessed else theme.LIGHT.quiet)
            painter.setPen(QPen(colour, 2, Qt.PenStyle.SolidLine if is_chosen else Qt.PenStyle.DotLine))
            painter.setBrush(QColor(theme.CAUTION) if is_chosen and choice.is_guessed else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(rect, 8, 8)
        if key:
            painter.setOpacity(1 if is_chosen else 0.6)
            icon_of(key).paint(painter, QRect(option.rect).adjusted(4, 4, -4, -4))
        elif index.column():
            painter.setPen(QColor(theme.LIGHT.quiet))
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, index.data() or "")
        else:
            self._paint_word(painter, rect.adjusted(8, 0, 0, 0), index.data(), choice)
        painter.restore()

    def _paint_word(self, painter: QPainter, rect: QRectF, word: str, choice: Choice) -> None:
        left, font = Qt.AlignmentFlag.AlignLeft, painter.font()
        if choice.is_guessed:
            painter.setPen(QColor("#8a5a00"))
            painter.drawText(rect.adjusted(0, 0, 0, -5), left | Qt.AlignmentFlag.AlignBottom, tr("Is this right?"))
            rect = rect.adjusted(0, 0, 0, -16)
        font.setPixelSize(16)
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(QColor(theme.LIGHT.text))
        shown = painter.fontMetrics().elidedText(word, Qt.TextElideMode.ElideRight, int(rect.width()))
        painter.drawText(rect, left | Qt.AlignmentFlag.AlignVCenter, shown)


class PicturesDialog(QDialog):
    chosen = Signal(object)  # a Choice for each symbol's id

    def __init__(self, parent: QWidget, offered: list[Offer], lookup: Lookup, language: str | None) -> None:
        super().__init__(parent)
        configure(self, windowTitle=tr("Pictures for the words"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.offers, self._lookup, self._language = offered, lookup, language
        self.choices = {offer.id: offer.choice for offer in offered}
        self.table = table = configure(
            QTableWidget(len(offered), SEARCH + 1),
            accessibleName=self.windowTitle(),
            showGrid=False,
            tabKeyNavigation=False,
        )
        table.setStyleSheet(f"QTableWidget {{ {ON_WHITE} }}")
        table.setItemDelegate(_Cells(self))
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        table.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        for header in (table.horizontalHeader(), table.verticalHeader()):
            configure(header, defaultSectionSize=CELL, visible=False)
        table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._labels = {NONE: tr("No picture"), SEARCH: tr("Search…")}
        for place, text in self._labels.items():
            table.setColumnWidth(place, self.fontMetrics().horizontalAdvance(text) + 28)
        for line in range(len(offered)):
            self._fill(line)
        table.cellClicked.connect(self._choose)
        self.account = label(wrap=True)
        self.use = configure(button(tr("Use these pictures"), self._use, "primary"), default=True)
        heading = label(tr("Click another picture to change it"), "heading")
        self.setLayout(
            column(heading, self.account, table, row(STRETCH, button(tr("Cancel"), self.reject), self.use), margin=14)
        )
        resize_within_screen(self, 820, 640)
        self._refresh()
        self.use.setFocus()

    def choice_in(self, line: int) -> Choice:
        return self.choices[self.offers[line].id]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.table.hasFocus():
            self._choose(self.table.currentRow(), self.table.currentColumn())
        else:
            super().keyPressEvent(event)

    def _fill(self, line: int) -> None:
        offer = self.offers[line]
        self.table.setItem(line, 0, QTableWidgetItem(offer.word))
        for place, key in enumerate(offer.keys, 1):
            item = QTableWidgetItem(sets.entry(key, self._language).name)
            item.setData(KEY, key)
            item.setToolTip(plain_tooltip(item.text()))
            self.table.setItem(line, place, item)
        for place, text in self._labels.items():
            item = QTableWidgetItem(text)
            item.setData(KEY, "" if place == NONE else None)
            self.table.setItem(line, place, item)

    def _choose(self, line: int, place: int) -> None:
        if place == SEARCH:
            dialog = LibraryDialog(self, self._language, self.offers[line].word)
            dialog.chosen.connect(lambda picks: self._take(line, picks[0].key))
            dialog.open()
        elif place > 0 and (item := self.table.item(line, place)):
            self._take(line, item.data(KEY))

    def _take(self, line: int, key: str) -> None:
        """From any other word that had it, since two cannot share one."""
        offer = self.offers[line]
        self.choices = {id: Choice() if choice.key == key else choice for id, choice in self.choices.items()}
        self.choices[offer.id] = Choice(key)
        if key and key not in offer.keys:
            self.offers[line] = offer._replace(keys=[key, *offer.keys][:MOST_OFFERED])
            self._fill(line)
        self._refresh()

    def _refresh(self) -> None:
        count = sum(choice.is_guessed for choice in self.choices.values())
        unsure = Counted("{count} is unsure, and marked in yellow.", "{count} are unsure, and marked in yellow.", count)
        self.account.setText(
            tr(together(word_pictures.summarise(self.choices.values(), self._lookup), unsure if count else None))
        )
        self.table.viewport().update()

    def _use(self) -> None:
        self.chosen.emit(self.choices)
        self.accept()
