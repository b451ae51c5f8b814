"""Compare the deck's photos in the background, once they are cut out, and tell what is left unchecked."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from rondelle.base.messages import Message
from rondelle.deck import photos
from rondelle.deck.alike import photo_descriptions
from rondelle.deck.alike.photo_descriptions import Outcome, Photo
from rondelle.deck.checks.problems import Kind, Problem, Severity
from rondelle.deck.model import Deck, once_per_deck
from rondelle.gui.photo_queue import PhotoQueue
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task
from rondelle.symbols.model import Picture
from rondelle.symbols.photos import service
from rondelle.symbols.similarity.descriptions import Description


class ComparisonQueue(QObject):
    """Has the photos described, and puts the descriptions into the deck, where the checks find them.

    So that the grid seldom moves, there are at most two batches: the photos that play, and then all the others.
    """

    changed = Signal()  # `is_checking` or `problem` has

    def __init__(self, session: Session, photo_queue: PhotoQueue) -> None:
        super().__init__(session)
        self._session = session
        self._photo_queue = photo_queue
        self._task: Task | None = None
        self._batch: frozenset[Photo] = frozenset()  # the latest that was started
        self._ended_batch: frozenset[Photo] = frozenset()  # the latest that was done or cancelled
        self._may_fetch_large = False
        self.is_checking = False  # photos are still to be cut out or compared
        self.problem: Problem | None = None  # says what was not checked
        self._reset()
        session.changed.connect(self._advance)
        session.previewed.connect(self._advance)
        session.tasks.changed.connect(self._advance)
        session.closed.connect(self._reset)
        photo_queue.released.connect(self._advance)

    def has_problem(self, kind: Kind) -> bool:
        """Return whether `problem` is of this kind."""
        return self.problem is not None and self.problem.kind is kind

    def download(self) -> None:
        """Fetch the model that compares pets and things, and use it."""
        self._may_fetch_large = True
        self.retry()

    def retry(self) -> None:
        """Do again whatever failed or was cancelled."""
        if self._task:
            self._task.cancel()
        self._task = None
        service.forget_failed_downloads()
        self._is_dismissed = False
        self._batch = self._ended_batch = frozenset()
        self._photo_queue.resume()
        self._advance()

    def dismiss(self) -> None:
        """Turn the problem into a quiet note."""
        self._is_dismissed = True
        self._advance()

    def _reset(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
        self._batch = self._ended_batch = frozenset()
        self._outcome = Outcome({})  # its descriptions are kept here, so that an undo does not lose them
        self._is_landing = False  # the checks have not yet seen the latest descriptions
        self._was_stopped = False
        self._is_dismissed = False

    def _advance(self) -> None:
        """Put what is finished into the deck, and start the next batch once the cards are up to date."""
        if self._task and self._task.cancelled:
            self._stop()
        self._put_into_deck()
        is_cutting = self._photo_queue.is_busy
        if self._session.is_current and not self._task:
            self._start_batch(is_cutting)

        deck = self._session.deck
        is_due = is_cutting or _included_photos(deck) != self._ended_batch
        if self._session.is_current:
            self._is_landing = self._lacks_descriptions(deck)
        is_checking = is_due or self._task is not None or self._is_landing
        problem = None if is_checking else self._find_problem()
        if (is_checking, problem) != (self.is_checking, self.problem):
            self.is_checking = is_checking
            self.problem = problem
            self.changed.emit()

    def _start_batch(self, is_cutting: bool) -> None:
        deck = self._session.deck
        if not is_cutting:
            batch = _included_photos(deck)
        elif photos.waiting(deck.playing):
            return
        else:
            batch = _playing_photos(deck)
        if batch == self._batch:
            return
        self._batch = batch
        self._was_stopped = False
        if not batch:
            self._ended_batch = batch
            self._outcome = Outcome(self._outcome.descriptions)
            return
        known = self._outcome.descriptions or dict(deck.descriptions)
        work = partial(_describe, batch, known, self._may_fetch_large)
        self._task = self._session.tasks.start(work, self._keep, self._fail, has_cancel_button=True)

    def _keep(self, outcome: Outcome) -> None:
        self._task = None
        self._ended_batch = self._batch
        self._outcome = outcome
        self._advance()

    def _fail(self, error: Exception) -> None:
        self._stop()
        self._session.tasks.failed.emit(error)

    def _stop(self) -> None:
        self._task = None
        self._ended_batch = self._batch
        self._was_stopped = True
        self._may_fetch_large = False

    def _lacks_descriptions(self, deck: Deck) -> bool:
        descriptions = self._outcome.descriptions
        return bool(descriptions) and deck.descriptions is not descriptions

    def _put_into_deck(self) -> None:
        deck = self._session.deck
        if not self._lacks_descriptions(deck):
            return
        self._is_landing = True
        if not self._photo_queue.is_held:
            self._session.update_without_undo(replace(deck, descriptions=self._outcome.descriptions))

    def _find_problem(self) -> Problem | None:
        """Return the one problem that says what was not checked, unless the deck has a note that says so."""
        deck = self._session.deck
        if photos.has_no_models_note(deck):
            return None
        severity = Severity.NEWS if self._is_dismissed else Severity.NOTE
        if self._was_stopped or (self._photo_queue.was_cancelled and photos.waiting(deck.included)):
            message = Message("The photos were not all checked for the same person, pet or thing.")
            return Problem(Kind.PHOTOS_NOT_COMPARED, message, severity)
        if self._outcome.note:
            return Problem(Kind.PHOTOS_NOT_COMPARED, self._outcome.note, severity)
        if not self._outcome.awaits_download:
            return None
        if self._is_dismissed:
            message = Message("The photos were not checked for the same pet or thing.")
            return Problem(Kind.MODEL_OFFERED, message, severity, own_title=photo_descriptions.NOT_CHECKED)
        message = Message(
            "Two photos of one pet or toy would seem to match. Finding them takes one download. "
            "Your photos stay on this computer."
        )
        return Problem(Kind.MODEL_OFFERED, message, severity)


@once_per_deck
def _included_photos(deck: Deck) -> frozenset[Photo]:
    return frozenset(photo_descriptions.photos_of(deck.included))


@once_per_deck
def _playing_photos(deck: Deck) -> frozenset[Photo]:
    return frozenset(photo_descriptions.photos_of(deck.playing))


def _describe(batch: frozenset[Photo], known: dict[Picture, Description], may_fetch_large: bool, task: Task) -> Outcome:
    """Describe a batch. If that adds nothing, the outcome has `known` itself, so that the deck need not change."""
    outcome = photo_descriptions.describe_all(list(batch), known, task.progress, may_fetch_large)
    if outcome.descriptions == known:
        return outcome._replace(descriptions=known)
    return outcome
