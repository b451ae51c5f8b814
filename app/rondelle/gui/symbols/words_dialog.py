"""Type words, and their partners."""

import itertools

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, button, column, configure, label, row
from rondelle.gui.widgets.small_screens import resize_within_screen
from rondelle.symbols.sources.lists.table import TypedList

FIGURES = "{clock 3:30}, {pie 3/4}, {dice 5}, {frame 7}"


class WordsDialog(QDialog):
    chosen = Signal(list)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        configure(self, windowTitle=tr("Add words"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.words, self.partners = (
            configure(
                QPlainTextEdit(),
                placeholderText=example,
                accessibleName=name,
                tabChangesFocus=True,
                lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap,
            )
            for name, example in (
                (tr("Words"), tr("dog") + "\n7 × 8\n{clock 3:30}"),
                (tr("Their partners"), tr("chien") + "\n56\n3:30"),
            )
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
        pictures = tr("An emoji becomes its picture. These are drawn for you: {examples}", examples=FIGURES)
        bottom = row(self.count, STRETCH, button(tr("Cancel"), self.reject), self.add)
        self.setLayout(
            column(boxes, *(label(text, "quiet", wrap=True) for text in (about, pictures)), bottom, margin=14)
        )
        resize_within_screen(self, 620, 520)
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
