"""The list of problems and notes, under the preview."""

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle

from rondelle.base.messages import Message
from rondelle.deck.checks import preflight
from rondelle.deck.checks.problems import Problem
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, button, column, configure, row

LONGEST_PROBLEM = 3000  # characters
MOST_OF_A_SEVERITY = 200  # rows
MOST_OF_THE_HEIGHT = 0.36  # of the window; past that the list scrolls

# In pixels.
BESIDE_THE_TEXT = 58  # a row's icon, its padding and the scroll bar
NARROWEST_TEXT = 80
ROW_PADDING = 4
LIST_PADDING = 14
ABOVE_THE_BUTTON = 6
RIGHT_OF_THE_BUTTON = 24  # which keeps it clear of the scroll bar
LEFT_OF_THE_BUTTON = 2


class ProblemList(QListWidget):
    """Shows the errors, then the notes, then the warnings. Choosing one points to its symbols or its setting."""

    symbols_blamed = Signal(tuple)  # their ids
    option_blamed = Signal(str)  # its name

    def __init__(self, session: Session) -> None:
        super().__init__()
        configure(
            self,
            objectName="problems",
            accessibleName=tr("Problems"),
            wordWrap=True,
            spacing=2,
            textElideMode=Qt.TextElideMode.ElideNone,
            horizontalScrollBarPolicy=Qt.ScrollBarPolicy.ScrollBarAlwaysOff,
            verticalScrollMode=QListWidget.ScrollMode.ScrollPerPixel,
        )
        self._session = session
        self.problems: list[Problem] = []  # one for each row
        self._dismissed_notes: tuple[Message, ...] = ()

        self.dismiss = button(tr("Clear notes"), self._dismiss_notes)
        corner = column(row(STRETCH, self.dismiss), STRETCH)
        corner.setContentsMargins(0, ABOVE_THE_BUTTON, RIGHT_OF_THE_BUTTON, 0)
        self.setLayout(corner)
        self.hide()

        session.previewed.connect(self._refresh)
        session.changed.connect(self._refresh)
        self.itemClicked.connect(self._point_to_cause)
        self.itemActivated.connect(self._point_to_cause)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        QTimer.singleShot(0, self, self._fit_to_text)

    def _point_to_cause(self, item: QListWidgetItem) -> None:
        problem = self.problems[self.row(item)]
        self.symbols_blamed.emit(problem.symbols)
        if problem.setting:
            self.option_blamed.emit(problem.setting)

    def _dismiss_notes(self) -> None:
        self._dismissed_notes = self._session.preview.deck.notes
        self._refresh()

    def _refresh(self) -> None:
        if not self._session.is_current:
            # While the deck settles, warnings stay so that the list does not flicker. Errors may have been mended.
            self._show([problem for problem in self.problems if not problem.is_error])
            return
        preview = self._session.preview
        errors = [problem for problem in preview.problems if problem.is_error]
        warnings = [problem for problem in preview.problems if not problem.is_error]
        notes = []
        if preview.deck.notes is not self._dismissed_notes:  # the same notes from a new reading are shown again
            notes = preflight.notes(preview.deck)
        self._show_dismiss_button(bool(notes))
        self._show(errors[:MOST_OF_A_SEVERITY] + notes[:MOST_OF_A_SEVERITY] + warnings[:MOST_OF_A_SEVERITY])

    def _show_dismiss_button(self, is_shown: bool) -> None:
        self.dismiss.setVisible(is_shown)
        room = LEFT_OF_THE_BUTTON + self.dismiss.sizeHint().width() + RIGHT_OF_THE_BUTTON
        self.setViewportMargins(0, 0, room if is_shown else 0, 0)

    def _show(self, problems: list[Problem]) -> None:
        is_unchanged = problems == self.problems
        self.problems = problems
        if is_unchanged:
            return
        self.clear()
        for problem in problems:
            QListWidgetItem(self._icon_for(problem), tr(problem.message)[:LONGEST_PROBLEM], self)
        self.setVisible(bool(problems))
        self._fit_to_text()

    def _icon_for(self, problem: Problem) -> QIcon:
        if problem.is_error:
            return self.style().standardIcon(QStyle.StandardPixmap.SP_MessageBoxCritical)
        return self.style().standardIcon(QStyle.StandardPixmap.SP_MessageBoxWarning)

    def _fit_to_text(self) -> None:
        """Make each row as tall as its wrapped text, and the list as tall as its rows."""
        text_width = max(self.width() - self.viewportMargins().right() - BESIDE_THE_TEXT, NARROWEST_TEXT)
        total_height = LIST_PADDING
        for index in range(self.count()):
            item = self.item(index)
            text_box = self.fontMetrics().boundingRect(0, 0, text_width, 0, Qt.TextFlag.TextWordWrap, item.text())
            row_height = text_box.height() + ROW_PADDING
            item.setSizeHint(QSize(text_width, row_height))
            total_height += row_height + 2 * self.spacing()
        least = self.dismiss.sizeHint().height() + 2 * ABOVE_THE_BUTTON
        most = round(MOST_OF_THE_HEIGHT * self.window().height())
        self.setFixedHeight(max(min(total_height, most), least))
