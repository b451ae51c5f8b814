"""A column of problems that follows the deck."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from rondelle.deck.checks.problems import Problem
from rondelle.gui.problems.entry import ProblemEntry
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.widgets.builders import column
from rondelle.gui.widgets.render_cache import RenderCache


class ProblemEntries(QWidget):
    """An entry stays for as long as its problem does, so that a button is not replaced under the pointer."""

    def __init__(
        self, session: Session, renders: RenderCache, tracker: ProblemTracker, fewest_pictures: int = 1
    ) -> None:
        super().__init__()
        self._session = session
        self._renders = renders
        self._tracker = tracker
        self._fewest_pictures = fewest_pictures
        self.entries: list[ProblemEntry] = []
        self._column = column()
        self.setLayout(self._column)
        self.hide()

    def show_problems(self, problems: Sequence[Problem]) -> None:
        """Show these problems, or hide if there are none."""
        spare = self.entries
        self.entries = []
        for index, problem in enumerate(problems):
            entry = next((entry for entry in spare if entry.problem == problem), None)
            if entry:
                spare.remove(entry)
                entry.problem = problem  # it reads the same, but its remedies were made for the deck as it is now
            else:
                entry = ProblemEntry(self._session, self._renders, self._tracker, problem, self._fewest_pictures)
            if self._column.indexOf(entry) != index:
                self._column.removeWidget(entry)
                self._column.insertWidget(index, entry)
            self.entries.append(entry)
        for entry in spare:
            entry.hide()
            entry.deleteLater()
        self.setVisible(bool(problems))
