"""The field in which a symbol is renamed, on its own tile."""

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.gui.session import Session
from rondelle.gui.symbols.grid import SymbolGrid
from rondelle.gui.translation import tr
from rondelle.gui.widgets.fields import LineField
from rondelle.symbols.sources.lists.table import MOST_LETTERS

NARROWEST_PIXELS = 130
_TAB_STEPS = {Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}


class NameField(LineField):
    """Enter or a click elsewhere keeps the name, and Esc does not. Tab keeps it and goes on to the next symbol."""

    def __init__(self, session: Session, grid: SymbolGrid) -> None:
        super().__init__("", MOST_LETTERS)
        self.setParent(grid)  # and not its viewport, which would scroll it
        self.setAccessibleName(tr("Name"))
        self.setToolTip(tr("Tab goes on to the next name."))
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hide()
        self._session = session
        self._grid = grid
        self._id = 0
        self.picked.connect(self._rename)
        grid.laid_out.connect(self._follow_tile)
        session.closed.connect(self._abandon)

    def start(self, id: int) -> None:
        """Let the user type a new name for this symbol."""
        self.commit()
        self._id = id
        self._grid.select_ids([id])
        self._grid.scrollTo(self._grid.currentIndex())
        self.setText(self._session.deck.by_id[id].printed_name)
        self.selectAll()
        self.show()
        self._follow_tile()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in _TAB_STEPS:
            self._go_on(_TAB_STEPS[Qt.Key(event.key())])
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._abandon()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
        else:
            super().keyPressEvent(event)
        event.accept()  # or the grid would act on the same key

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:  # such as its own menu for pasting
            self.commit()
            self.hide()

    def _finish(self) -> None:
        self.commit()
        if self.hasFocus():
            self._grid.setFocus()
        self.hide()

    def _abandon(self) -> None:
        self.setModified(False)
        self._finish()

    def _go_on(self, by: int) -> None:
        ids = self._grid.ids()
        following = ids.index(self._id) + by
        if 0 <= following < len(ids):
            self.start(ids[following])
        else:
            self._finish()

    def _rename(self, name: str) -> None:
        id = self._id
        if id in self._session.deck.by_id:
            self._session.edit(Message("Rename"), lambda deck: edits.rename(deck, id, name))

    def _follow_tile(self) -> None:
        if self.isHidden():
            return
        row = self._grid.row_of(self._id)
        if row < 0:
            self._abandon()
            return
        name = self._grid.name_rect(row).toRect()
        place = QRect(0, 0, max(name.width(), NARROWEST_PIXELS), self.sizeHint().height())
        place.moveCenter(self._grid.viewport().mapToParent(name.center()))
        place.moveLeft(max(0, min(place.left(), self._grid.width() - place.width())))
        self.setGeometry(place)
