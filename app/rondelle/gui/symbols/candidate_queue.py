"""Make the forms of photos' candidates in the background, and keep the latest. None of this touches the deck."""

from collections import OrderedDict
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.base.progress import Stage
from rondelle.deck import candidates, photos
from rondelle.deck.candidates import Candidate
from rondelle.deck.model import Deck, once_per_deck
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task
from rondelle.symbols import importer
from rondelle.symbols.model import Picture, PictureForm
from rondelle.symbols.photos import service

MOST_KEPT = 160  # candidates. Each takes about 20 kB of memory, and its pixels wait on disk.
MOST_DOUBTFUL_PREPARED = 24  # photos; the next ones follow as these are dealt with

Outcome = PictureForm | RondelleError


class CandidateQueue(QObject):
    """Makes the candidates that are on show first, and those of doubtful photos when there is nothing else to do.

    Each task makes one candidate. So the pointer can move on without cancelling any, which would cost a worker.
    """

    changed = Signal()  # another outcome is known

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._outcomes: OrderedDict[Picture, Outcome] = OrderedDict()  # by key, with the least recently used first
        self._running: dict[Picture, Task] = {}  # by key
        self._asked_for: Sequence[Candidate] = ()
        self._is_paused = False  # by the user's Cancel, or by a fault
        self._may_work_ahead = False
        # The other queues answer the same signals, and have first claim on the workers.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._advance)
        session.previewed.connect(self._soon.start)
        session.tasks.changed.connect(self._soon.start)
        session.closed.connect(self._reset)

    def outcome(self, candidate: Candidate) -> Outcome | None:
        """Return the candidate's form, or why it has none; or None until that is known."""
        if candidate.key in self._outcomes:
            self._outcomes.move_to_end(candidate.key)
        return self._outcomes.get(candidate.key)

    def ask_for(self, wanted: Sequence[Candidate]) -> None:
        """Make these next, in place of those that were asked for before. Any that failed gets another try."""
        known = {candidate.key for candidate in self._asked_for}
        for candidate in wanted:
            if candidate.key not in known and isinstance(self.outcome(candidate), RondelleError):
                del self._outcomes[candidate.key]
        self._asked_for = sorted(wanted, key=lambda candidate: candidate.is_present)  # that one shows already
        self._soon.start()

    def allow_working_ahead(self, is_allowed: bool) -> None:
        """Say whether the tiles are in use, so that the candidates of doubtful photos are worth making."""
        self._may_work_ahead = is_allowed
        self._soon.start()

    def _reset(self) -> None:
        for task in self._running.values():
            task.cancel()
        self._running = {}
        self._outcomes.clear()
        self._asked_for = ()
        self._is_paused = False

    def _advance(self) -> None:
        for key, task in list(self._running.items()):
            if task.cancelled:
                del self._running[key]
                self._is_paused = True
        if self._session.tasks.are_stopped:
            return
        for candidate in self._missing(self._asked_for):
            if len(self._running) < service.pool.size:
                self._start(candidate, done=0, total=1).is_quiet = True
        if self._is_time_to_work_ahead():
            needed = _doubtful_candidates(self._session.deck)
            missing = self._missing(needed)
            if missing:
                self._start(missing[0], done=len(needed) - len(missing), total=len(needed))

    def _is_time_to_work_ahead(self) -> bool:
        session = self._session
        if self._is_paused or not self._may_work_ahead or session.tasks.running:
            return False
        return session.is_current and not photos.waiting(session.deck.playing)

    def _missing(self, wanted: Sequence[Candidate]) -> list[Candidate]:
        unknown = [candidate for candidate in wanted if self.outcome(candidate) is None]
        return [candidate for candidate in unknown if candidate.key not in self._running]

    def _start(self, candidate: Candidate, done: int, total: int) -> Task:
        key = candidate.key
        work = partial(_make, candidate.recipe, done, total)
        keep = partial(self._keep, key)
        is_ahead = candidate not in self._asked_for
        task = self._session.tasks.start(work, keep, partial(self._fail, key), has_cancel_button=is_ahead)
        self._running[key] = task
        return task

    def _keep(self, key: Picture, outcome: Outcome) -> None:
        del self._running[key]
        self._outcomes[key] = outcome
        while len(self._outcomes) > MOST_KEPT:
            self._outcomes.popitem(last=False)
        self.changed.emit()

    def _fail(self, key: Picture, error: Exception) -> None:
        if isinstance(error, RondelleError):
            self._keep(key, error.with_traceback(None))
            return
        self._is_paused = True
        self._keep(key, RondelleError(Message("Nothing could be cut out like this.")))
        self._session.tasks.failed.emit(error)


@once_per_deck
def _doubtful_candidates(deck: Deck) -> list[Candidate]:
    """Return the other candidates of the first few doubtful photos in play."""
    doubtful = [(symbol, index) for symbol in deck.playing for index in candidates.doubtful_indices(symbol)]
    found = []
    for symbol, index in doubtful[:MOST_DOUBTFUL_PREPARED]:
        found += candidates.candidates_for(deck, symbol, index)
    return [candidate for candidate in found if not candidate.is_present]


def _make(recipe: Picture, done: int, total: int, task: Task) -> PictureForm:
    """Return the form of a recipe, and report progress as a share of all that are to be made."""

    def report(stage: Stage, own_done: int, own_total: int) -> None:
        if stage == "fetching":
            task.progress(stage, own_done, own_total)
        else:
            task.progress("cutting", done, total)

    try:
        form = service.cut_out(recipe, report)
    except RondelleError:  # the models may be missing, and a mask that is stored needs none
        [stored] = importer.prepare_forms([recipe], report)
        if not isinstance(stored, PictureForm) or stored.photo == "waiting":
            raise
        form = stored
    if form.cutout != recipe.treatment.cutout:
        raise RondelleError("Nothing could be cut out like this.")
    return form
