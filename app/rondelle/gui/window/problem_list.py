"""The list of problems and notes, under the preview."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle

from rondelle.base.messages import Message, fewer
from rondelle.deck.problems import Problem
from rondelle.gui.session import Session
from rondelle.gui.widgets.builders import STRETCH, button, column, having, row, tooltip
from rondelle.gui.wording import tr

LONGEST_PROBLEM = 260
MOST_LINES = 5
MOST_NOTES = 200


class ProblemList(QListWidget):
    symbols_blamed = Signal(tuple)
    option_blamed = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        having(self, objectName="problems", accessibleName=tr("Problems"), wordWrap=True, spacing=2)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self._session = session
        self.problems: list[Problem] = []
        self._dismissed: tuple[Message, ...] = ()
        self.dismiss = button(tr("Clear notes"), self._dismiss)
        corner = column(row(STRETCH, self.dismiss), STRETCH)
        corner.setContentsMargins(0, 6, 24, 0)  # clear of the scroll bar
        self.setLayout(corner)
        self.hide()
        session.previewed.connect(self._refresh)
        self.itemClicked.connect(self._blame)
        self.itemActivated.connect(self._blame)

    def _blame(self, item: QListWidgetItem) -> None:
        problem = self.problems[self.row(item)]
        self.symbols_blamed.emit(problem.symbols)
        if not problem.symbols and (option := problem.message.option):
            self.option_blamed.emit(option)

    def _dismiss(self) -> None:
        self._dismissed = self._session.preview.deck.notes
        self._refresh()

    def _refresh(self) -> None:
        preview = self._session.preview
        errors, warnings = ([p for p in preview.problems if p.is_error == kind] for kind in (True, False))
        notes = [Problem(note) for note in fewer(preview.deck.notes) if preview.deck.notes is not self._dismissed]
        problems = [*errors[:MOST_NOTES], *notes[:MOST_NOTES], *warnings[:MOST_NOTES]]
        if not preview.complete or problems == self.problems:
            return
        self.problems = problems
        self.clear()
        self.dismiss.setVisible(bool(notes))
        self.setViewportMargins(0, 0, self.dismiss.sizeHint().width() + 26 if notes else 0, 0)
        icons = QStyle.StandardPixmap
        for problem in problems:
            text = tr(problem.message)
            short = text if len(text) < LONGEST_PROBLEM else f"{text[:120]}… {text[-130:]}"
            icon = self.style().standardIcon(
                icons.SP_MessageBoxCritical if problem.is_error else icons.SP_MessageBoxWarning
            )
            QListWidgetItem(icon, short, self).setToolTip(tooltip(text[:3000]))
        self.setVisible(bool(problems))
        room = max(self.window().width() - 700, 300)  # about what the side panels leave
        lines = sum(1 + self.fontMetrics().horizontalAdvance(self.item(n).text()) // room for n in range(self.count()))
        self.setFixedHeight(min(lines, MOST_LINES) * (self.fontMetrics().height() + 4) + 18)
