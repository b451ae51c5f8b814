"""What the window shows once there is a deck: the bar of steps, the current step, and on request the problems."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from rondelle.gui.problems.panel import ProblemPanel
from rondelle.gui.widgets.builders import column, row
from rondelle.gui.widgets.step import Step
from rondelle.gui.window.step_bar import StepBar


class Workspace(QWidget):
    """The list of problems takes the place of the step's own panel, so that it never covers a card."""

    def __init__(self, parent: QWidget, bar: StepBar, steps: Sequence[Step], problems: ProblemPanel) -> None:
        super().__init__(parent)
        self._bar = bar
        self._problems = problems
        self.steps = steps
        self.stack = QStackedWidget()
        body = row(self.stack, spacing=0, grow=self.stack)
        self.setLayout(column(bar, body, spacing=0, grow=body))
        for index, step in enumerate(steps):
            self.stack.addWidget(step)
            step.next_asked.connect(partial(self.show_step, index + 1))
        body.addWidget(problems)
        problems.hide()

        bar.tabs.currentChanged.connect(self.stack.setCurrentIndex)
        self.stack.currentChanged.connect(bar.tabs.setCurrentIndex)
        self.stack.currentChanged.connect(self.hide_problems)
        bar.problems_asked.connect(self.toggle_problems)
        problems.close_asked.connect(self.hide_problems)

    @property
    def step(self) -> Step:
        """Return the step that is shown."""
        return self.steps[self.stack.currentIndex()]

    def show_step(self, index: int) -> None:
        """Go to a step, and give the focus to its middle."""
        self.stack.setCurrentIndex(index)
        self.step.focus_middle()

    def start_afresh(self) -> None:
        """Go back to the first step, for another deck."""
        self.hide_problems()
        self.stack.setCurrentIndex(0)
        for step in self.steps:
            step.side.verticalScrollBar().setValue(0)

    def toggle_problems(self) -> None:
        """Open the list of problems, or close it if it is open."""
        if self._problems.isHidden():
            self.show_problems()
        else:
            self.hide_problems()

    def show_problems(self) -> None:
        """Open the list of problems, and give it the focus."""
        self._set_problems_shown(True)
        self._problems.setFocus()

    def hide_problems(self) -> None:
        """Close the list of problems."""
        if self._problems.isAncestorOf(self.window().focusWidget() or self):
            self._bar.problems.setFocus()
        self._set_problems_shown(False)

    def _set_problems_shown(self, are_shown: bool) -> None:
        for step in self.steps:
            step.side.setVisible(not are_shown)
        self._problems.setVisible(are_shown)
        self._bar.problems.setChecked(are_shown)
