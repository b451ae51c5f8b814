"""Follow the session's problems, so that the tiles, the list and its button all tell the same."""

from PySide6.QtCore import QObject, Signal

from rondelle.base.messages import Message
from rondelle.deck import substitutes
from rondelle.deck.checks import acceptance, preflight
from rondelle.deck.checks.problems import Kind, Problem, Remedy, Severity
from rondelle.deck.model import Deck
from rondelle.gui.comparison_queue import ComparisonQueue
from rondelle.gui.problems.look_alikes import LookAlikes
from rondelle.gui.session import Session


class ProblemTracker(QObject):
    """While the deck settles, the warnings stay so that nothing flickers. Errors go, since they may be mended."""

    changed = Signal()
    news_arrived = Signal(object)  # a `Message` about what has just been done
    command_asked = Signal(str, object)  # the id of a menu entry, and the `Problem` to use it on
    setting_asked = Signal(str)  # its name

    def __init__(self, session: Session, comparisons: ComparisonQueue) -> None:
        super().__init__(session)
        self._session = session
        self._comparisons = comparisons
        self.to_check: list[Problem] = []  # errors first
        self.news: list[Problem] = []
        self.marked_ids: set[int] = set()  # of the symbols that have something to check
        self._was_checked = False  # this deck, at any time
        self._announced: set[Message] = set()
        self._last_checked = Deck()
        self.look_alikes = LookAlikes(session)
        self.look_alikes.changed.connect(self.changed)
        session.changed.connect(self._refresh)
        session.previewed.connect(self._refresh)
        session.closed.connect(self._forget)
        comparisons.changed.connect(self._refresh)

    @property
    def is_known(self) -> bool:
        """Return whether the deck has been checked, and no photo is still to be cut out or compared."""
        return self._was_checked and not self._comparisons.is_checking

    @property
    def has_errors(self) -> bool:
        """Return whether something is known to stop an export."""
        return any(problem.is_error for problem in self.to_check)

    def problems_of(self, id: int) -> list[Problem]:
        """Return what there is to check about one symbol."""
        return preflight.problems_of(self._session.preview.deck, self.to_check, id)

    def mend(self, problem: Problem, remedy: Remedy) -> None:
        """Make the edit of one of a problem's remedies."""
        name = remedy.undo_label or remedy.label
        if problem.kind is Kind.LOOK_ALIKE:
            answered = [group for group in self.look_alikes.groups if group.ids == problem.symbols]
            self.look_alikes.answer(name, remedy.edit, answered)
        else:
            self._session.edit(name, remedy.edit)

    def accept(self, problem: Problem) -> None:
        """Record that the user can live with a problem."""
        if problem.kind in (Kind.PHOTOS_NOT_COMPARED, Kind.MODEL_OFFERED):  # these are no part of the deck
            self._comparisons.dismiss()
            return
        name = Message("Different") if problem.kind is Kind.LOOK_ALIKE else Message("Accept a problem")
        self._session.edit(name, lambda deck: acceptance.accept(deck, problem))

    def reopen_accepted(self) -> None:
        """Bring back the problems that were accepted."""
        self._session.edit(Message("Check again"), acceptance.reopen_all)

    def _forget(self) -> None:
        self._was_checked = False
        self._announced = set()
        self._last_checked = Deck()
        self._show([])

    def _refresh(self) -> None:
        self.look_alikes.refresh()
        session = self._session
        if not session.deck.symbols:
            self._forget()
        elif session.is_current:
            self._was_checked = True
            notes = preflight.notes(session.deck)
            unchecked = [self._comparisons.problem] if self._comparisons.problem else []
            self._show([*unchecked, *session.preview.problems, *notes])
            self._announce(notes)
            self._announce_substitutes()
        else:
            known_ids = session.deck.by_id.keys()
            kept = [problem for problem in (*self.to_check, *self.news) if not problem.is_error]
            self._show([problem for problem in kept if known_ids >= set(problem.symbols)])

    def _show(self, problems: list[Problem]) -> None:
        self.news = [problem for problem in problems if problem.severity is Severity.NEWS]
        to_check = [problem for problem in problems if problem.severity is not Severity.NEWS]
        self.to_check = sorted(to_check, key=lambda problem: not problem.is_error)
        # Look-alikes need no mark, since they sit together.
        marked = [problem for problem in self.to_check if problem.kind is not Kind.LOOK_ALIKE]
        self.marked_ids = {id for problem in marked for id in problem.symbols}
        self.changed.emit()

    def _announce_substitutes(self) -> None:
        news = substitutes.describe_changes(self._last_checked, self._session.deck)
        self._last_checked = self._session.deck
        if news:
            self.news_arrived.emit(news)

    def _announce(self, notes: list[Problem]) -> None:
        for note in notes:
            if note.severity is Severity.NEWS and note.message not in self._announced:
                self._announced.add(note.message)
                self.news_arrived.emit(note.message)
