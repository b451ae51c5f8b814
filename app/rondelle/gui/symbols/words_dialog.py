"""The dialog in which words are typed, each with a partner if it has one."""

import itertools

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, Dialog, button, column, configure, label, row
from rondelle.gui.widgets.small_screens import resize_within_screen
from rondelle.symbols.sources.lists.table import TypedList

FIGURE_EXAMPLES = "{clock 3:30}, {pie 3/4}, {dice 5}, {frame 7}"


class WordsDialog(Dialog):
    """Two boxes side by side, whose lines become the two columns of a list."""

    chosen = Signal(list)  # one `TypedList`

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Add words"))
        self.words = _text_box(tr("Words"), example=tr("dog") + "\n7 × 8\n{clock 3:30}")
        self.partners = _text_box(tr("Their partners"), example="")
        self.words.setToolTip(tr("Words, one on each line"))
        self.partners.setToolTip(tr("Some cards show this word instead. It counts as the same symbol."))
        self.count = label(role="quiet")
        self.add = button(tr("Add"), self._add, "primary", tip=tr("Add these symbols to the deck."))
        self.add.setShortcut("Ctrl+Return")  # Enter alone starts a new line
        self._lay_out()
        self.words.textChanged.connect(self._refresh_count)
        self.partners.textChanged.connect(self._refresh_count)
        self._refresh_count()

    def _lay_out(self) -> None:
        boxes = row(
            column(label(tr("Words, one on each line"), "heading"), self.words),
            column(label(tr("Their partners, if any"), "heading"), self.partners),
        )
        about_partners = tr(
            "A word and the partner on the same line count as one symbol. Columns pasted from a spreadsheet work too."
        )
        about_pictures = tr(
            "An emoji becomes its picture. These are drawn for you: {examples}", examples=FIGURE_EXAMPLES
        )
        hints = [label(text, "quiet", wrap=True) for text in (about_partners, about_pictures)]
        bottom = row(
            self.count,
            STRETCH,
            button(tr("Cancel"), self.reject, tip=tr("Close, and leave the deck as it is.")),
            self.add,
        )
        self.setLayout(column(boxes, *hints, bottom, margin=14))
        resize_within_screen(self, 620, 520)

    def _refresh_count(self) -> None:
        words = _count_filled_lines(self.words)
        partners = _count_filled_lines(self.partners)
        if partners:
            self.count.setText(tr("Words: {words}, partners: {partners}", words=words, partners=partners))
        else:
            self.count.setText(tr("Words: {words}", words=words))
        self.add.setEnabled(words > 0)
        # Beside the user's own words, the examples would read as their partners.
        self.partners.setPlaceholderText("" if self.words.toPlainText() else tr("chien") + "\n56\n3:30")

    def _add(self) -> None:
        pairs = itertools.zip_longest(_lines_of(self.words), _lines_of(self.partners), fillvalue="")
        text = "\n".join(f"{word}\t{partner}" for word, partner in pairs)
        self.chosen.emit([TypedList(text)])
        self.accept()


def _text_box(name: str, example: str) -> QPlainTextEdit:
    return configure(
        QPlainTextEdit(),
        placeholderText=example,
        accessibleName=name,
        tabChangesFocus=True,
        lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap,
    )


def _lines_of(box: QPlainTextEdit) -> list[str]:
    return box.toPlainText().splitlines()


def _count_filled_lines(box: QPlainTextEdit) -> int:
    return sum(1 for line in _lines_of(box) if line.strip())
