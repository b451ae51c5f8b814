"""The Export button, with what it will make."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from rondelle.base.messages import Counted
from rondelle.deck import readiness
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import (
    button,
    column,
    configure,
    escape_ampersands,
    label,
    menu_button,
    open_externally,
    row,
)

WIDEST_FILE_NAME = 200  # pixels


class ExportBar(QWidget):
    """The foot of the settings: what an export would make, and the buttons that make it and open it."""

    export_asked = Signal()
    reprint_asked = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.written: Path | None = None

        self.open = button(tr("Open"), self._open_written)
        self.open.hide()
        self.reprint = button("", self.reprint_asked.emit)
        self.reprint.setToolTip(tr("A PDF of only these cards, without the extra pages."))
        self.reprint.hide()
        self.summary = label(role="quiet")
        self.export = button(tr("Export PDF…"), self.export_asked.emit, "primary")
        self.menu = QMenu(self)
        self.more = configure(menu_button(tr("More"), self.menu), accessibleName=tr("Other formats, and printing"))
        self.more.setMinimumHeight(self.export.sizeHint().height())

        buttons = row(self.export, self.more)
        buttons.setStretch(0, 1)
        self.setLayout(column(self.open, self.reprint, self.summary, buttons, margin=12, spacing=6))
        session.previewed.connect(self._refresh)
        session.changed.connect(self.open.hide)
        self._refresh()

    def offer(self, path: Path) -> None:
        """Show a button that opens this newly written file, until the deck next changes."""
        self.written = path
        name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, WIDEST_FILE_NAME)
        self.open.setText(tr("Open {file}", file=escape_ampersands(name)))
        self.open.show()

    def offer_reprint(self, count: int) -> None:
        """Show a button that prints just the cards that changed since the last print, if there are any."""
        text = Counted("Print what changed ({count} card)…", "Print what changed ({count} cards)…", count)
        self.reprint.setText(tr(text))
        self.reprint.setVisible(count > 0)

    def _open_written(self) -> None:
        if self.written:
            open_externally(self.written)

    def _refresh(self) -> None:
        preview = self._session.preview
        if not preview.complete:
            return
        can_export = readiness.can_export(preview.deck, preview.problems)
        self.summary.setText(tr(readiness.describe_export(preview.deck, preview.problems, preview.sheet_count)))
        self.export.setEnabled(can_export)
        self.more.setEnabled(can_export)
