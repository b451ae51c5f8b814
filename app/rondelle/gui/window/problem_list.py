"""The list of problems and notes, under the preview."""

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle

from rondelle.base.messages import Message, fewer
from rondelle.deck.checks.problems import Problem
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, button, column, configure, row

LONGEST_PROBLEM = 3000
MOST_NOTES = 200
MOST_OF_THE_HEIGHT = 0.36  # of the window; past that it scrolls
BESIDE_THE_TEXT = 58  # its icon, its padding and the scroll bar


class ProblemList(QListWidget):
    symbols_blamed = Signal(tuple)
    option_blamed = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        configure(self, objectName="problems", accessibleName=tr("Problems"), wordWrap=True, spacing=2)
        configure(
            self,
            textElideMode=Qt.TextElideMode.ElideNone,
            horizontalScrollBarPolicy=Qt.ScrollBarPolicy.ScrollBarAlwaysOff,
        )
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self._session = session
        self.problems: list[Problem] = []
        self._dismissed: tuple[Message, ...] = ()
        self.dismiss = button(tr("Clear notes"), self._dismiss)
        corner = column(row(STRETCH, self.dismiss), STRETCH)
        corner.setContentsMargins(0, 6, 24, 0)  # clear of the scroll bar
        self.setLayout(corner)
        self.hide()
        session.previewed.connect(self._refresh)
        session.changed.connect(self._refresh)
        self.itemClicked.connect(self._blame)
        self.itemActivated.connect(self._blame)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        QTimer.singleShot(0, self, self._fit)

    def _blame(self, item: QListWidgetItem) -> None:
        problem = self.problems[self.row(item)]
        self.symbols_blamed.emit(problem.symbols)
        if not problem.symbols and (option := problem.message.option):
            self.option_blamed.emit(option)

    def _dismiss(self) -> None:
        self._dismissed = self._session.preview.deck.notes
        self._refresh()

    def _refresh(self) -> None:
        """While cards are arranged, warnings stay, lest the list flicker. Errors go, since they may be mended."""
        preview = self._session.preview
        errors, warnings = ([p for p in preview.problems if p.is_error == kind] for kind in (True, False))
        notes = [Problem(note) for note in fewer(preview.deck.notes) if preview.deck.notes is not self._dismissed]
        problems = [*errors[:MOST_NOTES], *notes[:MOST_NOTES], *warnings[:MOST_NOTES]]
        if not self._session.is_current:
            problems = [problem for problem in self.problems if not problem.is_error]
        else:
            self.dismiss.setVisible(bool(notes))
            self.setViewportMargins(0, 0, self.dismiss.sizeHint().width() + 26 if notes else 0, 0)
        if problems == self.problems:
            return
        self.problems = problems
        self.clear()
        icons = QStyle.StandardPixmap
        for problem in problems:
            icon = self.style().standardIcon(
                icons.SP_MessageBoxCritical if problem.is_error else icons.SP_MessageBoxWarning
            )
            QListWidgetItem(icon, tr(problem.message)[:LONGEST_PROBLEM], self)
        self.setVisible(bool(problems))
        self._fit()

    def _fit(self) -> None:
        """Each as tall as its wrapped text, and the list as tall as they are."""
        room, total = max(self.width() - self.viewportMargins().right() - BESIDE_THE_TEXT, 80), 14
        for item in map(self.item, range(self.count())):
            height = self.fontMetrics().boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, item.text()).height() + 4
            item.setSizeHint(QSize(room, height))
            total += height + 2 * self.spacing()
        least = self.dismiss.sizeHint().height() + 12
        self.setFixedHeight(max(min(total, round(MOST_OF_THE_HEIGHT * self.window().height())), least))
