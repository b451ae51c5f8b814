"""Browse the built-in sets, or search the whole library."""

from functools import lru_cache

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from rondelle.gui.translation import tr, users_language
from rondelle.gui.widgets.builders import button, column, configure, label, plain_tooltip, row
from rondelle.gui.widgets.fields import ChoiceField
from rondelle.gui.widgets.small_screens import resize_within_screen
from rondelle.symbols.library import entries, figures, matching, sets
from rondelle.symbols.library.entries import Entry

MOST_SHOWN = 300
FIGURE_PIXELS = 192
ON_WHITE = "background: white; color: #23252b;"  # the art has black lines


@lru_cache(MOST_SHOWN)
def icon_of(key: str) -> QIcon:
    if not figures.PATTERN.fullmatch(key):
        return QIcon(str(entries.path_of(key)))
    renderer, image = QSvgRenderer(figures.drawn(key).svg), QPixmap(FIGURE_PIXELS, FIGURE_PIXELS)
    renderer.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        renderer.render(painter, image.rect().adjusted(12, 12, -12, -12))
    return QIcon(image)


class LibraryDialog(QDialog):
    chosen = Signal(list)

    def __init__(self, parent: QWidget, language: str | None, for_word: str = "") -> None:
        """The symbols are named in `language`. For a word, one click chooses its picture."""
        super().__init__(parent)
        configure(self, windowTitle=tr("A picture for “{word}”", word=for_word) if for_word else tr("Library"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._language = language
        self._entries: list[Entry] = []
        self.picks: dict[Entry, None] = {}  # kept from one search to the next
        self.query = configure(
            QLineEdit(),
            placeholderText=tr("Search for a thing, or a theme such as Christmas"),
            accessibleName=tr("Search"),
            clearButtonEnabled=True,
        )
        self.theme = ChoiceField(
            {name: tr(sets.TITLES[name]) for name in (sets.pictured() if for_word else sets.every())}
        )
        configure(
            self.theme,
            accessibleName=tr("Built-in set"),
            sizeAdjustPolicy=ChoiceField.SizeAdjustPolicy.AdjustToContents,
        )
        self.found = configure(
            QListWidget(), accessibleName=tr("Symbols found"), iconSize=QSize(64, 64), uniformItemSizes=True
        )
        self.found.setViewMode(QListWidget.ViewMode.IconMode)
        self.found.setMovement(QListWidget.Movement.Static)
        self.found.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.found.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.found.setStyleSheet(f"QListWidget, QLabel {{ {ON_WHITE} }}")
        self.nothing = configure(label(wrap=True), alignment=Qt.AlignmentFlag.AlignCenter)
        self.found.setLayout(column(self.nothing, margin=30))
        self.add, every = button("", self._add, "primary"), button(tr("Select all"), self.found.selectAll)
        bottom = row(label(tr(entries.CREDIT), "quiet", wrap=True), every, button(tr("Cancel"), self.reject), self.add)
        bottom.setStretch(0, 1)
        self.setLayout(column(row(self.query, self.theme), self.found, bottom, margin=14))
        resize_within_screen(self, 800, 560)
        self.query.textChanged.connect(self._search)
        self.theme.picked.connect(lambda: self.query.clear() if self.query.text() else self._search())
        self.found.itemSelectionChanged.connect(self._pick)
        if for_word:
            for each in (self.add, every):
                each.hide()
            self.found.itemSelectionChanged.connect(lambda: self._add() if self.picks else None)
        self._search()

    def _search(self) -> None:
        self._entries = []
        self.found.clear()
        if query := self.query.text().strip():
            keys = matching.search(query, [users_language(), self._language or "en", "en"])[:MOST_SHOWN]
            found = [sets.entry(key, self._language) for key in keys]
        else:
            found = list(sets.named(self.theme.value(), self._language))
        for entry in found:
            item = QListWidgetItem(icon_of(entry.key), entry.name, self.found)
            item.setSizeHint(QSize(122, 92))
            item.setToolTip(plain_tooltip(entry.name))
            item.setSelected(entry in self.picks)
        self._entries = found
        self.nothing.setText(tr("The library has nothing for “{query}”. Try a simpler word.", query=query))
        self.nothing.setVisible(not found)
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
