"""The Export button with what it will make."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from rondelle.gui import system
from rondelle.gui.session import Session
from rondelle.gui.widgets.builders import button, column, having, label, literal, row


class ExportBar(QWidget):
    export_asked = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.written: Path | None = None
        self.summary = label(role="quiet")
        self.export = button(self.tr("Export PDF…"), self.export_asked.emit, "primary")
        self.menu = QMenu(self)
        self.more = having(QPushButton(self.tr("More") + "   "), accessibleName=self.tr("Other formats, and printing"))
        self.more.setMenu(self.menu)
        self.more.setMinimumHeight(self.export.sizeHint().height())
        self.open = button(self.tr("Open"), self._open)
        self.open.hide()
        buttons = row(self.export, self.more)
        buttons.setStretch(0, 1)
        self.setLayout(column(self.open, self.summary, buttons, margin=12, spacing=6))
        session.previewed.connect(self._refresh)
        session.changed.connect(self.open.hide)
        self._refresh()

    def offer(self, path: Path) -> None:
        self.written = path
        name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, 200)
        self.open.setText(self.tr("Open {}").format(literal(name)))
        self.open.show()

    def _open(self) -> None:
        with system.own_libraries_hidden():
            QDesktopServices.openUrl(QUrl.fromLocalFile(str(self.written)))

    def _refresh(self) -> None:
        preview = self._session.preview
        if not preview.complete:
            return
        settings = preview.deck.settings
        is_blocked = not preview.deck.kept or any(problem.is_error for problem in preview.problems)
        cards = len(settings.only or preview.deck.kept) * settings.copies
        words = self.tr("{} cards on one sheet") if preview.sheets == 1 else self.tr("{} cards on {} sheets")
        text = words.format(cards, preview.sheets) + self.tr(", with backs") * (settings.back != "none")
        self.summary.setText(self.tr("Not ready to export") if is_blocked else text)
        self.export.setEnabled(not is_blocked)
        self.more.setEnabled(not is_blocked)
