"""The one list of all problems, which opens on request."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent

from rondelle.base.messages import Counted
from rondelle.deck.checks import acceptance
from rondelle.deck.checks.problems import Kind, Problem
from rondelle.gui.problems.entries import ProblemEntries
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, button, column, container, icon_button, label, row
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.step import SidePanel

MOST_SHOWN = 10  # of the problems, and likewise of the news; the others move up as these are dealt with
MOST_LOOK_ALIKES_SHOWN = 3  # so that they crowd out no other problem; the grid shows them all


class ProblemPanel(SidePanel):
    """What there is to check, and below it the news."""

    close_asked = Signal()

    def __init__(self, session: Session, renders: RenderCache, tracker: ProblemTracker) -> None:
        super().__init__()
        self._session = session
        self._tracker = tracker
        self.close_button = icon_button("close", tr("Close"), self.close_asked.emit)
        self.nothing = label(role="quiet", wrap=True)
        self.to_check = ProblemEntries(session, renders, tracker)
        self.rest = label(role="quiet", wrap=True)
        self.news = ProblemEntries(session, renders, tracker)
        self._news_section = container(column(label(tr("Good to know"), "heading"), self.news))
        self.reopen = button(tr("Check again"), tracker.reopen_accepted, tip=tr("Bring back what you said was fine."))
        self._accepted = label(role="quiet", wrap=True)
        self._accepted_section = container(column(self._accepted, row(self.reopen, STRETCH)))

        heading = row(label(tr("Before you print"), "heading"), STRETCH, self.close_button)
        self.fill(heading, self.nothing, self.to_check, self.rest, self._news_section, self._accepted_section, STRETCH)
        self.setFocusProxy(self.close_button)
        tracker.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close_asked.emit()
        else:
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        if self.isHidden():
            return
        tracker = self._tracker
        listed = _with_few_look_alikes(tracker.to_check)[:MOST_SHOWN]
        self.to_check.show_problems(listed)
        self.nothing.setText(tr("Nothing needs your attention.") if tracker.is_known else tr("Checking…"))
        self.nothing.setVisible(not (tracker.to_check and tracker.is_known))
        unlisted = len(tracker.to_check) - len(listed)
        self.rest.setText(tr(Counted("{count} more will follow.", "{count} more will follow.", unlisted)))
        self.rest.setVisible(unlisted > 0)

        self.news.show_problems(tracker.news[-MOST_SHOWN:])
        self._news_section.setVisible(bool(tracker.news))
        self._accepted.setText(tr("What you said was fine is not listed."))
        self._accepted_section.setVisible(acceptance.count_accepted(self._session.deck) > 0)


def _with_few_look_alikes(problems: list[Problem]) -> list[Problem]:
    look_alikes = [problem for problem in problems if problem.kind is Kind.LOOK_ALIKE]
    shown = look_alikes[:MOST_LOOK_ALIKES_SHOWN]
    return [problem for problem in problems if problem.kind is not Kind.LOOK_ALIKE or problem in shown]
