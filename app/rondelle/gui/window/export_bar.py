"""The Export button, with what it will make."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from rondelle.base.messages import Counted
from rondelle.deck import readiness
from rondelle.deck.checks.problems import Problem, Remedy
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


class ProblemPrompt(QWidget):
    """One problem, with a button for each of its remedies."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._remedies: tuple[Remedy, ...] = ()
        self.message = label(wrap=True)
        self.buttons: list[QPushButton] = []
        self._button_row = row()
        self.setLayout(column(self.message, self._button_row, spacing=4))

    def show_problem(self, problem: Problem | None) -> None:
        """Show this problem, or hide if there is none. The buttons are reused, so that one keeps the focus."""
        self.setVisible(problem is not None)
        if problem is None:
            return
        self.message.setText(tr(problem.message))
        self._remedies = problem.remedies
        for index in range(len(self.buttons), len(self._remedies)):
            self.buttons.append(button("", partial(self._apply, index)))
            self._button_row.addWidget(self.buttons[index])
        for remedy_button, remedy in zip(self.buttons, self._remedies):
            remedy_button.setText(escape_ampersands(tr(remedy.label)))
            remedy_button.setToolTip(tr(remedy.explanation or ""))
            remedy_button.show()
        for spare_button in self.buttons[len(self._remedies) :]:
            spare_button.hide()

    def _apply(self, index: int) -> None:
        remedy = self._remedies[index]
        self._session.edit(remedy.undo_label or remedy.label, remedy.edit)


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
        self.lone_card = ProblemPrompt(session)
        self.summary = label(role="quiet")
        self.export = button(tr("Export PDF…"), self.export_asked.emit, "primary")
        self.menu = QMenu(self)
        self.more = configure(menu_button(tr("More"), self.menu), accessibleName=tr("Other formats, and printing"))
        self.more.setMinimumHeight(self.export.sizeHint().height())

        buttons = row(self.export, self.more)
        buttons.setStretch(0, 1)
        self.setLayout(column(self.open, self.reprint, self.lone_card, self.summary, buttons, margin=12, spacing=6))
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
        self.lone_card.show_problem(preview.lone_card if can_export else None)
        self.export.setEnabled(can_export)
        self.more.setEnabled(can_export)
