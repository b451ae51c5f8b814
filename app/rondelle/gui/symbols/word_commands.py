"""The commands of a word deck: to ask what its cards should show, and to give its words pictures."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from rondelle.base.messages import Message
from rondelle.base.progress import Progress
from rondelle.deck import edits, presets
from rondelle.deck.model import Deck
from rondelle.deck.words import showing, word_pictures
from rondelle.deck.words.meanings import Lookup
from rondelle.deck.words.showing import Answer
from rondelle.gui.session import Session
from rondelle.gui.symbols.editor.picture_chooser import read_picture
from rondelle.gui.symbols.grid import SymbolGrid
from rondelle.gui.symbols.library_dialog import LibraryDialog, search_library
from rondelle.gui.symbols.pictures_dialog import Offer, PicturesDialog, find_offers
from rondelle.gui.symbols.showing_dialog import Question, ShowingDialog, prepare_question
from rondelle.gui.tasks import Task
from rondelle.symbols.model import Symbol
from rondelle.symbols.sources.collect import Source


class WordCommands(QObject):
    """Each works out what it needs in the background, and then opens its dialog or makes its edit."""

    waiting_changed = Signal()  # `is_waiting` has changed

    def __init__(self, session: Session, grid: SymbolGrid, ask_for_picture: Callable[[], Path | None]) -> None:
        super().__init__(grid)
        self._session = session
        self._grid = grid
        self._ask_for_picture = ask_for_picture
        self._preparing: Task | None = None  # a dialog
        self._is_asking = False
        self.is_waiting = False  # for the answer to a new deck's question; until then its cards would mislead
        session.closed.connect(self._forget_deck)
        session.tasks.changed.connect(self._end_waiting)

    def follow_added_words(self, before: Deck) -> None:
        """Ask what the cards should show, if these were the deck's first words. Later ones follow that answer."""
        deck = self._session.deck
        if not showing.is_word_deck(deck):
            return
        if not before.symbols:
            if showing.subject_of(deck) == "letters" and not showing.has_pairs(deck) and presets.is_for_readers(deck):
                return  # there is nothing left to choose
            self._ask(showing.suggested_answer(deck))
            self.is_waiting = True
            self.waiting_changed.emit()
        elif before.settings.names != "none" and showing.has_found_pictures(before):
            new_ids = deck.by_id.keys() - before.by_id.keys()
            self._session.edit_in_background(Message("Find pictures"), lambda task: new_ids, showing.with_pictures_for)

    def ask_what_to_show(self) -> None:
        """Let the user change what the cards show."""
        deck = self._session.deck
        self._ask(showing.present_answer(deck), keeps_faces=showing.has_two_forms(deck))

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

    def choose_picture(self, symbols: Sequence[Symbol]) -> None:
        """Open the library's search on the first of these words that has no picture. It offers a file too."""
        symbol = next((symbol for symbol in symbols if not symbol.pictures), None)
        if not symbol:
            return
        word = symbol.words[0].spelling
        language = self._session.deck.settings.language

        def show(keys: list[str]) -> None:
            dialog = LibraryDialog(self._grid, language, for_word=word, query=word)
            dialog.chosen.connect(lambda picks: self.give_picture(symbol.id, picks[0]))
            dialog.own.clicked.connect(partial(take_own, dialog))
            dialog.own.show()
            dialog.open()

        def take_own(dialog: LibraryDialog) -> None:
            path = self._ask_for_picture()
            if path:
                dialog.accept()
                self.give_picture(symbol.id, path)

        if self._preparing not in self._session.tasks.running:  # the first search is slow
            self._preparing = self._session.tasks.start(lambda task: search_library(word, language), show)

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
            self._ask(showing.present_answer(deck)._replace(shown="faces"))

    def _ask(self, start: Answer, keeps_faces: bool = False) -> None:
        """Open the question on this answer. Unless it `keeps_faces`, offer the way to deal that suits the deck."""
        deck = self._session.deck

        def show(question: Question) -> None:
            offered = start if keeps_faces else start._replace(faces=question.suggested_faces)
            dialog = ShowingDialog(self._grid, self._grid.renders, question, offered)
            dialog.chosen.connect(use)
            dialog.finished.connect(finish)
            self._is_asking = True
            dialog.open()

        def finish() -> None:
            self._is_asking = False
            self._end_waiting()

        def use(answer: Answer) -> None:
            self._session.edit_in_background(Message("What the cards show"), lambda task: answer, showing.apply_answer)

        if deck.included:
            self._forget_deck()
            self._preparing = self._session.tasks.start(lambda task: prepare_question(deck, task.progress), show)

    def _end_waiting(self) -> None:
        """Stop waiting once the answer is applied, or the question was cancelled or has failed."""
        is_busy = self._is_asking or self._session.is_reading or self._preparing in self._session.tasks.running
        if self.is_waiting and not is_busy:
            self.is_waiting = False
            self.waiting_changed.emit()

    def _read_own_picture(self, then: Callable[[Symbol], None]) -> Task | None:
        path = self._ask_for_picture()
        if not path:
            return None
        return self._session.tasks.start(partial(read_picture, path), then)

    def _forget_deck(self) -> None:
        """Drop any dialog that is still being prepared."""
        if self._preparing:
            self._preparing.cancel()
