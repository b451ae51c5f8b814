"""The dialog that shows the picture each word would get, beside the others that it could. One click changes it."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QTableWidget, QTableWidgetItem, QWidget

from rondelle.base.colours import WHITE
from rondelle.base.messages import Counted, Message, Named, join_messages
from rondelle.deck.model import Deck
from rondelle.deck.words import word_pictures
from rondelle.deck.words.meanings import Lookup
from rondelle.deck.words.word_pictures import Choice
from rondelle.gui.symbols.library_dialog import ON_WHITE_STYLE, LibraryDialog, icon_of
from rondelle.gui.tasks import Task
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting, theme
from rondelle.gui.widgets.builders import STRETCH, Dialog, button, column, configure, label, plain_tooltip, row
from rondelle.gui.widgets.form_images import form_image
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.small_screens import resize_within_screen
from rondelle.symbols.library import sets
from rondelle.symbols.model import Symbol

MAX_OFFERED = 6
CELL_PIXELS = 60
UNCHOSEN_OPACITY = 0.6
QUESTION_COLOUR = "#8a5a00"

# The pictures stand between the word and these last three columns.
WORD_COLUMN = 0
NO_PICTURE_COLUMN = MAX_OFFERED + 1
SEARCH_COLUMN = MAX_OFFERED + 2
OWN_COLUMN = MAX_OFFERED + 3
KEY_ROLE = Qt.ItemDataRole.UserRole  # the key that a cell chooses: "" for no picture, None if it chooses nothing
REMARK_ROLE = Qt.ItemDataRole.UserRole + 1  # what is written under a word


# Asks for a file, and returns the task that will pass its picture to the given function, unless none was chosen.
AskForOwn = Callable[[Callable[[Symbol], None]], Task | None]


class Offer(NamedTuple):
    """One line of the table: a symbol's word, the picture proposed for it, and the keys of all that are offered."""

    id: int
    word: str
    choice: Choice
    keys: list[str]


def find_offers(deck: Deck) -> tuple[list[Offer], Lookup]:
    """Return an offer for each word that can take a picture: first those to check, and then those that got none."""
    lookup = Lookup(deck)
    proposed = word_pictures.choose_pictures(deck, lookup)
    offers = []
    for symbol in filter(word_pictures.can_take_a_picture, deck.included):
        if symbol.pictures:
            first = symbol.pictures[0].key
            choice = Choice(first, is_guessed=symbol.is_guessed and first in symbol.guessed_keys)
        else:
            choice = proposed[symbol.id]
        candidates = dict.fromkeys([choice.key, *lookup.suggestions(symbol)])
        keys = [key for key in candidates if key]
        offers.append(Offer(symbol.id, symbol.label, choice, keys[:MAX_OFFERED]))
    remarks = _remarks_on(offers, {offer.id: offer.choice for offer in offers}, lookup)
    offers.sort(key=lambda offer: (offer.id not in remarks, bool(offer.choice.key)))
    return offers, lookup


def _remarks_on(offers: list[Offer], choices: dict[int, Choice], lookup: Lookup) -> dict[int, Message]:
    """Return a few words for each line that the user should check, by its symbol's id."""
    remarks = {id: Message("Is this right?") for id, choice in choices.items() if choice.is_guessed}
    word_by_id = {offer.id: offer.word for offer in offers}
    rivals: dict[int, list[str]] = {}
    for clash in word_pictures.find_clashes(choices, lookup):
        rivals.setdefault(clash.picture_id, []).append(clash.naming.word)
        rivals.setdefault(clash.naming.id, []).append(word_by_id[clash.picture_id])
    for id, words in rivals.items():
        remarks[id] = Message("Also matches: {words}", words=Named(dict.fromkeys(words)))
    for id, winner in word_pictures.find_losers(choices, lookup).items():
        remarks[id] = Message("Its picture went to “{other}”", other=winner.name)
    return remarks


class PicturesDialog(Dialog):
    """A table with a line for each word."""

    chosen = Signal(object)  # a `Choice` for each symbol's id

    def __init__(
        self,
        parent: QWidget,
        offers: list[Offer],
        lookup: Lookup,
        renders: RenderCache,
        ask_for_own: AskForOwn,
    ) -> None:
        super().__init__(parent, tr("Pictures for the words"))
        self.offers = offers
        self.choices = {offer.id: offer.choice for offer in offers}
        self._lookup = lookup
        self._language = lookup.deck.settings.language
        self._renders = renders
        self._ask_for_own = ask_for_own

        self.table = self._create_table()
        for line in range(len(offers)):
            self._fill_line(line)
        renders.ready.connect(self.table.viewport().update)
        self.table.cellClicked.connect(self._activate_cell)
        self.summary = label(wrap=True)
        use_tip = tr("Each word keeps its place on the cards.")
        self.use = configure(button(tr("Use these pictures"), self._use, "primary", tip=use_tip), default=True)

        heading = label(tr("Click another picture to change it"), "heading")
        buttons = row(
            STRETCH, button(tr("Cancel"), self.reject, tip=tr("Close, and leave the deck as it is.")), self.use
        )
        self.setLayout(column(heading, self.summary, self.table, buttons, margin=14))
        resize_within_screen(self, 900, 640)
        self._refresh()
        self.use.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.table.hasFocus():
            self._activate_cell(self.table.currentRow(), self.table.currentColumn())
        else:
            super().keyPressEvent(event)

    def _create_table(self) -> QTableWidget:
        table = configure(
            QTableWidget(len(self.offers), OWN_COLUMN + 1),
            accessibleName=self.windowTitle(),
            toolTip=tr("Click a picture, or press Space, to choose it."),
            showGrid=False,
            tabKeyNavigation=False,
            styleSheet=f"QTableWidget {{ {ON_WHITE_STYLE} }}",
            itemDelegate=_CellDelegate(self, self._choice_in, self._renders),
            editTriggers=QTableWidget.EditTrigger.NoEditTriggers,
            selectionMode=QTableWidget.SelectionMode.NoSelection,
            verticalScrollMode=QTableWidget.ScrollMode.ScrollPerPixel,
        )
        for header in (table.horizontalHeader(), table.verticalHeader()):
            configure(header, defaultSectionSize=CELL_PIXELS, visible=False)
        table.horizontalHeader().setSectionResizeMode(WORD_COLUMN, QHeaderView.ResizeMode.Stretch)
        texts = {NO_PICTURE_COLUMN: tr("No picture"), SEARCH_COLUMN: tr("Search…"), OWN_COLUMN: tr("Your own…")}
        for place, text in texts.items():
            table.setColumnWidth(place, self.fontMetrics().horizontalAdvance(text) + 28)
        return table

    def _fill_line(self, line: int) -> None:
        offer = self.offers[line]
        self.table.setItem(line, WORD_COLUMN, QTableWidgetItem(offer.word))
        for place, key in enumerate(offer.keys, WORD_COLUMN + 1):
            item = QTableWidgetItem(sets.entry(key, self._language).name)
            item.setData(KEY_ROLE, key)
            item.setToolTip(plain_tooltip(item.text()))
            self.table.setItem(line, place, item)
        no_picture = QTableWidgetItem(tr("No picture"))
        no_picture.setData(KEY_ROLE, "")
        self.table.setItem(line, NO_PICTURE_COLUMN, no_picture)
        self.table.setItem(line, SEARCH_COLUMN, QTableWidgetItem(tr("Search…")))
        self.table.setItem(line, OWN_COLUMN, QTableWidgetItem(tr("Your own…")))

    def _choice_in(self, line: int) -> Choice:
        return self.choices[self.offers[line].id]

    def _activate_cell(self, line: int, place: int) -> None:
        item = self.table.item(line, place)
        if place == SEARCH_COLUMN:
            word = self._lookup.deck.by_id[self.offers[line].id].words[0].spelling
            dialog = LibraryDialog(self, self._language, for_word=self.offers[line].word, query=word)
            dialog.chosen.connect(lambda picks: self._choose(line, picks[0].key))
            dialog.open()
        elif place == OWN_COLUMN:
            reading = self._ask_for_own(partial(self._choose_own, line))
            if reading:
                self.finished.connect(lambda: reading.cancel())
        elif item and place != WORD_COLUMN:
            self._choose(line, item.data(KEY_ROLE))

    def _choose(self, line: int, key: str) -> None:
        """Give a word this picture, and take it from any other word, since two symbols cannot share one."""
        offer = self.offers[line]
        for id, choice in self.choices.items():
            if key and choice.key == key:
                self.choices[id] = Choice()
        self.choices[offer.id] = Choice(key)
        if key and key not in offer.keys:
            self.offers[line] = offer._replace(keys=[key, *offer.keys][:MAX_OFFERED])
            self._fill_line(line)
        self._refresh()

    def _choose_own(self, line: int, picture: Symbol) -> None:
        self.choices[self.offers[line].id] = Choice(own=picture)
        self._refresh()

    def _refresh(self) -> None:
        summary = word_pictures.summarise(self.choices, self._lookup)
        count = sum(choice.is_guessed for choice in self.choices.values())
        unsure = Counted("{count} is unsure, and marked in yellow.", "{count} are unsure, and marked in yellow.", count)
        self.summary.setText(tr(join_messages(summary, unsure if count else None)))
        self._show_remarks()
        self.table.viewport().update()

    def _show_remarks(self) -> None:
        remarks = _remarks_on(self.offers, self.choices, self._lookup)
        for line, offer in enumerate(self.offers):
            remark = tr(remarks[offer.id]) if offer.id in remarks else ""
            item = self.table.item(line, WORD_COLUMN)
            assert item
            item.setData(REMARK_ROLE, remark)
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, remark)
            item.setToolTip(plain_tooltip(remark or offer.word))

    def _use(self) -> None:
        self.chosen.emit(self.choices)
        self.accept()


class _CellDelegate(QStyledItemDelegate):
    """Paints the table's cells. The table is always white, so the colours are those of the light theme."""

    def __init__(self, parent: QObject, choice_in: Callable[[int], Choice], renders: RenderCache) -> None:
        super().__init__(parent)
        self._renders = renders
        self._choice_in = choice_in

    def paint(self, painter: QPainter, option: Any, index: Any) -> None:
        choice = self._choice_in(index.row())
        key = index.data(KEY_ROLE)
        own = choice.own if index.column() == OWN_COLUMN else None
        is_chosen = bool(own) if choice.own else key == choice.key
        rect = painting.inset(QRectF(option.rect), 3)
        painter.save()
        painting.enable_smoothing(painter)
        if is_chosen or option.state & QStyle.StateFlag.State_HasFocus:
            _paint_highlight(painter, rect, bool(key or own), is_chosen, choice.is_guessed)
        if own:
            self._paint_own(painter, rect, own)
        elif key:
            painter.setOpacity(1 if is_chosen else UNCHOSEN_OPACITY)
            icon_of(key).paint(painter, QRect(option.rect).adjusted(4, 4, -4, -4))
        elif index.column() == WORD_COLUMN:
            _paint_word(painter, rect.adjusted(8, 0, 0, 0), index.data(), index.data(REMARK_ROLE))
        else:
            painter.setPen(QColor(theme.LIGHT.quiet))
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, index.data() or "")
        painter.restore()

    def _paint_own(self, painter: QPainter, rect: QRectF, own: Symbol) -> None:
        image = form_image(self._renders, own.forms[0], WHITE, 2 * CELL_PIXELS)
        square = painting.inset(QRectF(0, 0, rect.height(), rect.height()), 3)
        square.moveCenter(rect.center())
        if image:
            painter.drawImage(square, image)


def _paint_highlight(painter: QPainter, rect: QRectF, is_picture: bool, is_chosen: bool, is_guessed: bool) -> None:
    """Paint the frame of a chosen cell, or the dotted one of the cell that has the focus."""
    colour = theme.LIGHT.accent if is_picture and not is_guessed else theme.LIGHT.quiet
    style = Qt.PenStyle.SolidLine if is_chosen else Qt.PenStyle.DotLine
    painter.setPen(QPen(QColor(colour), 2, style))
    painter.setBrush(QColor(theme.CAUTION) if is_chosen and is_guessed else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect, 8, 8)


def _paint_word(painter: QPainter, rect: QRectF, word: str, remark: str) -> None:
    if remark:
        painter.setPen(QColor(QUESTION_COLOUR))
        metrics = painter.fontMetrics()
        is_one_line = metrics.horizontalAdvance(remark) <= rect.width()
        height = metrics.height() + 4 if is_one_line else 2 * metrics.height()
        remark_rect = QRectF(rect.left(), rect.bottom() - height, rect.width(), height)
        painter.drawText(remark_rect, Qt.TextFlag.TextWordWrap, remark)
        rect.setBottom(remark_rect.top())
        if is_one_line:
            rect.setTop(rect.top() + 8)  # keeps the word close to its remark
    font = painter.font()
    font.setPixelSize(16)
    font.setBold(True)
    painter.setFont(font)
    painter.setPen(QColor(theme.LIGHT.text))
    shortened = painter.fontMetrics().elidedText(word, Qt.TextElideMode.ElideRight, int(rect.width()))
    painter.drawText(rect, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter, shortened)
