"""The commands of a word deck: to ask what its cards should show, and to give its words pictures."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from rondelle.base.messages import Message
from rondelle.base.progress import Progress
from rondelle.deck import edits
from rondelle.deck.model import Deck
from rondelle.deck.words import showing, word_pictures
from rondelle.deck.words.meanings import Lookup
from rondelle.deck.words.showing import Answer
from rondelle.gui.session import Session
from rondelle.gui.symbols.editor.picture_chooser import read_picture
from rondelle.gui.symbols.grid import SymbolGrid
from rondelle.gui.symbols.pictures_dialog import Offer, PicturesDialog, find_offers
from rondelle.gui.symbols.showing_dialog import Question, ShowingDialog, prepare_question
from rondelle.gui.tasks import Task
from rondelle.symbols.model import Symbol
from rondelle.symbols.sources.collect import Source


class WordCommands(QObject):
    """Each works out what it needs in the background, and then opens its dialog or makes its edit."""

    def __init__(self, session: Session, grid: SymbolGrid, ask_for_picture: Callable[[], Path | None]) -> None:
        super().__init__(grid)
        self._session = session
        self._grid = grid
        self._ask_for_picture = ask_for_picture
        self._preparing: Task | None = None  # a dialog
        session.closed.connect(self._forget_deck)

    def follow_added_words(self, before: Deck) -> None:
        """Ask what the cards should show, if these were the deck's first words. Later ones follow that answer."""
        deck = self._session.deck
        if not showing.is_word_deck(deck):
            return
        if not before.symbols:
            self._ask(showing.suggested_answer(deck))
        elif before.settings.names != "none" and showing.has_found_pictures(before):
            new_ids = deck.by_id.keys() - before.by_id.keys()
            self._session.edit_in_background(Message("Find pictures"), lambda task: new_ids, showing.with_pictures_for)

    def ask_what_to_show(self) -> None:
        """Let the user change what the cards show."""
        self._ask(showing.present_answer(self._session.deck))

    def find_pictures(self) -> None:
        """Look in the library for pictures of the deck's words, and let the user choose among them."""
        deck = self._session.deck
        shows_only_words = showing.is_word_deck(deck) and showing.shown_in(deck) == "words"

        def show(found: tuple[list[Offer], Lookup]) -> None:
            offers, lookup = found
            dialog = PicturesDialog(self._grid, offers, lookup, self._grid.renders, self._read_own_picture)
            dialog.chosen.connect(use)
            dialog.open()

        def use(choices: dict[int, word_pictures.Choice]) -> None:
            done = self._ask_how_to_show_pictures if shows_only_words else None
            name = Message("Find pictures")
            self._session.edit_in_background(name, lambda task: choices, word_pictures.with_choices, done)

        if self._preparing not in self._session.tasks.running:
            self._preparing = self._session.tasks.start(lambda task: find_offers(deck), show)

    def give_picture(self, id: int, source: Source) -> None:
        """Give a symbol this picture, in place of any that it has. It keeps its words."""

        def give(deck: Deck, picture: Symbol, progress: Progress) -> Deck:
            if id not in deck.by_id:  # removed while the file was being read
                return deck
            return edits.replace_symbol(deck, id, picture)

        def ask_if_hidden() -> None:
            if self._session.deck.settings.names == "words":
                self._ask_how_to_show_pictures()

        self._session.edit_in_background(Message("Replace"), partial(read_picture, source), give, ask_if_hidden)

    def _ask_how_to_show_pictures(self) -> None:
        deck = self._session.deck
        if showing.has_pictured_words(deck):
            self._ask(showing.present_answer(deck)._replace(shown="faces", faces=showing.SUGGESTED_FACES))

    def _ask(self, start: Answer) -> None:
        deck = self._session.deck

        def show(question: Question) -> None:
            dialog = ShowingDialog(self._grid, self._grid.renders, question, start)
            dialog.chosen.connect(use)
            dialog.open()

        def use(answer: Answer) -> None:
            self._session.edit_in_background(Message("What the cards show"), lambda task: answer, showing.apply_answer)

        if deck.included:
            self._forget_deck()
            self._preparing = self._session.tasks.start(lambda task: prepare_question(deck, task.progress), show)

    def _read_own_picture(self, then: Callable[[Symbol], None]) -> Task | None:
        path = self._ask_for_picture()
        if not path:
            return None
        return self._session.tasks.start(partial(read_picture, path), then)

    def _forget_deck(self) -> None:
        """Drop any dialog that is still being prepared."""
        if self._preparing:
            self._preparing.cancel()
