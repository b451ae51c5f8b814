"""The box that says how to print what was just exported."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from rondelle.base.messages import Counted, Message
from rondelle.deck.checks.problems import Problem
from rondelle.export.formats.table import PDF
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import (
    STRETCH,
    button,
    column,
    container,
    empty_layout,
    icon_button,
    label,
    open_externally,
    plain_tooltip,
    row,
)
from rondelle.gui.widgets.flow import Flow

NAME_PIXELS = 190  # a longer name of a file is shortened


class Instructions(QFrame):
    """Numbered steps, and buttons that lead to the file. It hides when the deck changes, since it is then untrue."""

    problems_asked = Signal()

    def __init__(self, session: Session, tracker: ProblemTracker) -> None:
        super().__init__()
        self.setProperty("role", "box")
        self.setAccessibleName(tr("How to print it"))
        self._session = session
        self._tracker = tracker
        self._revision = session.revision
        self.path: Path | None = None
        self.steps: list[str] = []

        self.heading = label(role="heading", wrap=True)
        self.dismiss = icon_button("close", tr("Close"), self.hide)
        self.saved_as = label(role="quiet")
        self.caution = label(role="warning", wrap=True)
        self.check = button(tr("Show"), self.problems_asked.emit, tip=tr("Open the list of things to check."))
        self._to_check = container(row(self.caution, self.check, grow=self.caution))
        self._of_these_files = column(spacing=6)
        self._list = column(spacing=6)
        self.open = button(tr("Open"), self._open, "primary")
        self.open.setToolTip(tr("Open it in the program that your computer has for it."))
        self.show_in_folder = button(
            tr("Show in folder"), self._open_folder, tip=tr("Open the folder in which it was saved.")
        )
        self._buttons = container(Flow(self.open, self.show_in_folder))
        top = row(self.heading, self.dismiss, grow=self.heading)
        parts = (top, self.saved_as, self._of_these_files, self._to_check, self._buttons, self._list)
        self.setLayout(column(*parts, margin=12))
        self.hide()

        session.changed.connect(self._hide_if_stale)
        tracker.changed.connect(self._show_caution)

    def present(self, steps: Sequence[Message], path: Path | None, problems: Sequence[Problem] = ()) -> None:
        """Show the steps for the deck as it is now, after any problems that it has only in these files.

        Without a path, the steps are for printing it directly.
        """
        self._revision = self._session.revision
        self.path = path
        self.steps = [tr(step) for step in steps]
        self.heading.setText(tr("How to print it") if steps else tr("Exported"))
        empty_layout(self._list)
        for number, text in enumerate(self.steps, 1):
            self._list.addWidget(_numbered(number, text))
        self._show_problems(problems)
        self._show_path(path)
        self._show_caution()
        self.show()
        if path:
            self.open.setFocus()

    def _show_problems(self, problems: Sequence[Problem]) -> None:
        empty_layout(self._of_these_files)
        for problem in problems:
            self._of_these_files.addWidget(label(tr(problem.message), "warning", wrap=True))
            for remedy in problem.remedies:
                mend = partial(self._tracker.mend, problem, remedy)
                self._of_these_files.addWidget(button(tr(remedy.label), mend, tip=tr("Then export again.")))

    def _show_path(self, path: Path | None) -> None:
        self.saved_as.setVisible(path is not None)
        self._buttons.setVisible(path is not None)
        if path is None:
            return
        self.saved_as.setText(self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, NAME_PIXELS))
        self.saved_as.setToolTip(plain_tooltip(str(path)))
        self.show_in_folder.setVisible(not path.is_dir())
        if path.is_dir():
            self.open.setText(tr("Open the folder"))
        elif path.suffix.lower() == PDF.ending:
            self.open.setText(tr("Open the PDF"))
        else:
            self.open.setText(tr("Open"))

    def _show_caution(self) -> None:
        count = len(self._tracker.to_check)
        text = Counted("{count} thing to check before you print.", "{count} things to check before you print.", count)
        is_known = self._tracker.is_known
        self.caution.setText(tr(text) if is_known else tr("The deck is still being checked. Wait before you print."))
        self._to_check.setVisible(count > 0 or not is_known)

    def _hide_if_stale(self) -> None:
        if self._session.revision != self._revision:
            self.hide()

    def _open(self) -> None:
        if self.path:
            open_externally(self.path)

    def _open_folder(self) -> None:
        if self.path:
            open_externally(self.path.parent)


def _numbered(number: int, text: str) -> QWidget:
    sentence = label(text, wrap=True)
    sentence.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)  # to paste into an order
    # A long word, such as a profile's name, must not widen the panel.
    sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return container(row(column(label(f"{number}.", "strong"), STRETCH), sentence, spacing=6, grow=sentence))
