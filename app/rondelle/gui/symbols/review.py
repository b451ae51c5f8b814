"""Remember how far the user has come in looking over a deck's photos."""

from rondelle.deck import advice
from rondelle.gui.session import Session


class PhotoReview:
    """The order in which the open deck's photos are looked over, and which of them have been shown."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._shown: list[int] = []  # ids, in the order in which they were last shown
        session.closed.connect(self._shown.clear)

    def next_photos(self) -> tuple[list[int], int]:
        """Return the ids of the photos in the order to look at them, and the id to start at. With none, that is 0.

        Those that are done come first, so that the review goes on where it was left, and can still go back.
        """
        photos = {symbol.id: symbol for symbol in advice.photos_to_review(self._session.deck)}
        shown = [id for id in self._shown if id in photos]
        unseen = [id for id in photos if id not in shown]
        still_doubtful = [id for id in shown if photos[id].is_doubtful]
        if not unseen and not still_doubtful:  # the review was finished, so this is a new one
            self._shown.clear()
            return list(photos), next(iter(photos), 0)

        left_at = [id for id in self._shown[-1:] if id in photos and unseen]
        to_do = list(dict.fromkeys([*left_at, *still_doubtful, *unseen]))
        done = [id for id in shown if id not in to_do]
        return [*done, *to_do], to_do[0]

    def mark_shown(self, id: int) -> None:
        """Record that the editor has shown this symbol."""
        if id in self._shown:
            self._shown.remove(id)
        self._shown.append(id)
