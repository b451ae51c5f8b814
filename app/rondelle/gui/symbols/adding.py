"""Dialogs that add symbols: from the library, and as typed words."""

import itertools

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from rondelle.gui.widgets.builders import STRETCH, button, column, having, label, row, tooltip
from rondelle.gui.widgets.fields import Choice
from rondelle.gui.wording import tr
from rondelle.symbols.sources import library
from rondelle.symbols.sources.lists.table import TypedList

MOST_SHOWN = 300


def set_title(name: str) -> str:
    return name.replace("-", " ").capitalize()


class LibraryDialog(QDialog):
    chosen = Signal(list)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        having(self, windowTitle=tr("Library"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._entries: list[library.Entry] = []
        self.picks: dict[library.Entry, None] = {}  # kept from one search to the next
        self.query = having(
            QLineEdit(),
            placeholderText=tr("Search by English name"),
            accessibleName=tr("Search"),
            clearButtonEnabled=True,
        )
        self.theme = Choice({name: set_title(name) for name in library.sets()})
        self.theme.setAccessibleName(tr("Set"))
        self.found = having(
            QListWidget(), accessibleName=tr("Symbols found"), iconSize=QSize(64, 64), uniformItemSizes=True
        )
        self.found.setViewMode(QListWidget.ViewMode.IconMode)
        self.found.setMovement(QListWidget.Movement.Static)
        self.found.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.found.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.found.setStyleSheet("QListWidget { background: white; color: #23252b; }")  # the art has black lines
        self.add = button("", self._add, "primary")
        bottom = row(label(library.CREDIT, "quiet"), STRETCH, button(tr("Select all"), self.found.selectAll))
        bottom.addWidget(button(tr("Cancel"), self.reject))
        bottom.addWidget(self.add)
        self.setLayout(column(row(self.query, self.theme), self.found, bottom, margin=14))
        self.resize(800, 560)
        self.query.textChanged.connect(self._search)
        self.theme.picked.connect(lambda: self.query.clear() if self.query.text() else self._search())
        self.found.itemSelectionChanged.connect(self._pick)
        self._search()

    def _search(self) -> None:
        query = self.query.text().strip()
        self._entries = []
        self.found.clear()
        entries = (library.search(query) if query else library.named_set(self.theme.value()))[:MOST_SHOWN]
        for entry in entries:
            item = QListWidgetItem(QIcon(str(entry.path)), entry.name, self.found)
            item.setSizeHint(QSize(92, 92))
            item.setToolTip(tooltip(entry.name))
            item.setSelected(entry in self.picks)
        self._entries = list(entries)
        self._pick()

    def _pick(self) -> None:
        for n, entry in enumerate(self._entries):
            if self.found.item(n).isSelected():
                self.picks[entry] = None
            else:
                self.picks.pop(entry, None)
        self.add.setText(tr("Add {number}", number=len(self.picks)))
        self.add.setEnabled(bool(self.picks))

    def _add(self) -> None:
        self.chosen.emit(list(self.picks))
        self.accept()


class WordsDialog(QDialog):
    chosen = Signal(list)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        having(self, windowTitle=tr("Add words"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.words, self.partners = (
            having(
                QPlainTextEdit(),
                placeholderText=example,
                accessibleName=name,
                tabChangesFocus=True,
                lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap,
            )
            for name, example in ((tr("Words"), "dog\n7 × 8"), (tr("Their partners"), "chien\n56"))
        )
        self.count = label(role="quiet")
        self.add = button(tr("Add"), self._add, "primary")
        boxes = row(
            column(label(tr("Words, one on each line"), "heading"), self.words),
            column(label(tr("Their partners, if any"), "heading"), self.partners),
        )
        about = tr(
            "A word and the partner on the same line count as one symbol. Columns pasted from a spreadsheet work too."
        )
        bottom = row(self.count, STRETCH, button(tr("Cancel"), self.reject), self.add)
        self.setLayout(column(boxes, label(about, "quiet", wrap=True), bottom, margin=14))
        self.resize(560, 480)
        self.words.textChanged.connect(self._count)
        self.partners.textChanged.connect(self._count)
        self._count()

    def _count(self) -> None:
        words, partners = (
            sum(bool(line.strip()) for line in box.toPlainText().splitlines()) for box in (self.words, self.partners)
        )
        if partners:
            self.count.setText(tr("Words: {words}, partners: {partners}", words=words, partners=partners))
        else:
            self.count.setText(tr("Words: {words}", words=words))
        self.add.setEnabled(bool(words))

    def _add(self) -> None:
        pairs = itertools.zip_longest(
            *(box.toPlainText().splitlines() for box in (self.words, self.partners)), fillvalue=""
        )
        self.chosen.emit([TypedList("\n".join("\t".join(pair) for pair in pairs))])
        self.accept()
