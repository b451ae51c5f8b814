"""The left of the window: the symbols, advice on what they give, and the commands that act on the selected ones."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.base.progress import Progress
from rondelle.deck import advice, edits, word_pictures
from rondelle.deck.model import Deck
from rondelle.deck.word_pictures import Lookup
from rondelle.gui.session import Session
from rondelle.gui.symbols.editor import SymbolEditor
from rondelle.gui.symbols.editor.outline_controls import USUAL_BORDER
from rondelle.gui.symbols.library_dialog import icon_of
from rondelle.gui.symbols.photo_bar import PhotoBar
from rondelle.gui.symbols.pictures_dialog import Offer, PicturesDialog, find_offers
from rondelle.gui.symbols.review import PhotoReview
from rondelle.gui.symbols.split import split_symbol
from rondelle.gui.symbols.tiles import SymbolTiles
from rondelle.gui.tasks import Task
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import (
    ROOM_FOR_ARROW,
    STRETCH,
    ask_for_colour,
    button,
    column,
    label,
    menu_button,
    row,
)
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.symbols import importer
from rondelle.symbols.library import sets
from rondelle.symbols.model import Symbol

NARROWEST_PIXELS = 210
ARRIVALS_REFRESH_MS = 80


class SymbolsPanel(QWidget):
    """Its public methods are the commands of the Symbols menu. `Menus` fills `add_menu` and `edit_menu`."""

    selected = Signal(list)  # the ids of the selected symbols

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__()
        self._session = session
        self._renders = renders
        self._review = PhotoReview(session)
        self._other_order: int | None = None  # the design that the `other_way` button offers
        self._finding_pictures: Task | None = None

        self.tiles = SymbolTiles(session, renders)
        self.add_menu = QMenu(self)
        self.edit_menu = QMenu(self)
        self.add = menu_button(tr("Add"), self.add_menu)
        self.change = menu_button(tr("Change"), self.edit_menu)
        self.standing = label(wrap=True)
        self.top_up = menu_button(tr("Top up"), self._make_themes_menu())
        self.other_way = button(tr("Use more"), self._use_other_design)
        self.illustrate = button(tr("Find pictures for the words"), self.find_pictures)
        self.photos = PhotoBar(session)
        self._lay_out()

        self._arrivals_timer = QTimer(self, singleShot=True, interval=ARRIVALS_REFRESH_MS)
        self._arrivals_timer.timeout.connect(self._refresh)
        session.changed.connect(self._refresh)
        session.previewed.connect(self._refresh)
        session.arrived.connect(self._refresh_soon)
        self.photos.look_over_asked.connect(self.look_over)
        self.tiles.ticked.connect(self._set_included)
        self.tiles.activated.connect(self.edit)
        self.tiles.selectionModel().selectionChanged.connect(self._announce_selection)
        self._refresh()

    def chosen(self) -> list[Symbol]:
        """Return the selected symbols, as they are in the deck now."""
        by_id = self._session.deck.by_id
        return [by_id[id] for id in self.tiles.selected_ids() if id in by_id]

    def edit(self) -> None:
        """Open the editor on the first selected symbol. It pages through the others in the order of the tiles."""
        chosen = self.chosen()
        if chosen:
            ids = [symbol.id for symbol in self.tiles.symbols if symbol.id in self._session.deck.by_id]
            self._open_editor(ids, chosen[0].id)

    def look_over(self) -> None:
        """Open the editor on every photo in turn, the doubtful ones first."""
        ids, first = self._review.next_photos()
        if ids:
            editor = self._open_editor(ids, first, is_review=True)
            editor.shown.connect(self._review.mark_shown)
            self._review.mark_shown(first)

    def find_pictures(self) -> None:
        """Look in the library for pictures of the deck's words, and let the user choose among them."""
        tasks = self._session.tasks
        deck = self._session.deck

        def show(found: tuple[list[Offer], Lookup]) -> None:
            offers, lookup = found
            dialog = PicturesDialog(self, offers, lookup, deck.settings.language)
            dialog.chosen.connect(use)
            dialog.open()

        def use(choices: dict[int, word_pictures.Choice]) -> None:
            self._session.edit_in_background(Message("Find pictures"), lambda task: choices, word_pictures.with_choices)

        if self._finding_pictures not in tasks.running:
            self._finding_pictures = tasks.start(lambda task: find_offers(deck), show)

    def rename(self) -> None:
        """Ask for a new name for the first selected symbol."""
        chosen = self.chosen()
        if not chosen:
            return
        symbol = chosen[0]
        name, is_accepted = QInputDialog.getText(self, tr("Rename"), tr("Name"), text=symbol.name)
        if is_accepted and symbol.id in self._session.deck.by_id:
            self._session.edit(Message("Rename"), lambda deck: edits.rename(deck, symbol.id, name))

    def replace_with(self, source: Path) -> None:
        """Give the first selected symbol the picture in this file."""
        chosen = self.chosen()
        if not chosen:
            return
        id = chosen[0].id

        def read(task: Task) -> importer.ReadResult:
            return importer.read([source], progress=task.progress)

        def swap(deck: Deck, found: importer.ReadResult, progress: Progress) -> Deck:
            if not found.symbols:
                raise RondelleError(found.skipped[0].message)
            if id not in deck.by_id:  # removed while the file was being read
                return deck
            return edits.replace_symbol(deck, id, found.symbols[0])

        self._session.edit_in_background(Message("Replace"), read, swap)

    def toggle_included(self) -> None:
        """Leave out the selected symbols if all are used, and otherwise use them all."""
        are_all_included = all(symbol.included for symbol in self.chosen())
        self._set_included(self.tiles.selected_ids(), not are_all_included)

    def toggle_favourite(self) -> None:
        """Make the selected symbols favourites, or ordinary ones if they all are."""
        are_all_favourites = all(symbol.favourite for symbol in self.chosen())
        self._change_selected(Message("Favourite"), favourite=not are_all_favourites)

    def colour_words(self, colour: str) -> None:
        """Print the selected symbols' words in this colour, or with "" as in the rest of the deck."""
        self._change_selected(Message("Colour the words"), colour=colour)

    def choose_word_colour(self) -> None:
        """Ask for a colour for the selected symbols' words."""
        colour = ask_for_colour(self, "black")
        if colour:
            self.colour_words(colour)

    def choose_border(self) -> None:
        """Ask for a colour, and give the selected symbols a border of it."""
        colour = ask_for_colour(self, USUAL_BORDER)
        if colour:
            self.treat(border=colour)

    def set_weight(self, weight: float) -> None:
        """Make the selected symbols so many times their usual size."""
        self._change_selected(Message("Change size"), weight=weight)

    def treat(self, **changes: Any) -> None:
        """Change fields of the treatment of the selected symbols' pictures."""
        self._edit_selected(Message("Change outline"), partial(edits.treat, **changes))

    def remove(self) -> None:
        """Remove the selected symbols."""
        self._edit_selected(Message("Remove"), edits.remove_symbols)

    def join(self) -> None:
        """Make the selected symbols the forms of one symbol."""
        self._edit_selected(Message("Join as forms"), edits.join_symbols)

    def split(self) -> None:
        """Replace each selected symbol with the people or the drawings in its picture."""
        for symbol in self.chosen():
            split_symbol(self._session, symbol.id)

    def _make_themes_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.addAction(tr("A bit of everything"), lambda: self._session.top_up())
        menu.addSeparator()
        for name in sets.THEMES:
            menu.addAction(icon_of(sets.ICONS[name]), tr(sets.TITLES[name]), partial(self._session.top_up, name))
        return menu

    def _lay_out(self) -> None:
        title = row(label(tr("Symbols"), "heading"), STRETCH, self.change, self.add, spacing=6)
        suggestions = (self.illustrate, self.top_up, self.other_way)
        head = column(title, self.standing, *suggestions, self.photos, margin=10, spacing=6)
        head.addStrut(NARROWEST_PIXELS)
        self.setLayout(column(head, self.tiles, spacing=0))
        self.setFocusProxy(self.tiles)

    def _open_editor(self, ids: Sequence[int], first: int, is_review: bool = False) -> SymbolEditor:
        editor = SymbolEditor(self, self._session, self._renders, ids, first, is_review=is_review)
        editor.shown.connect(lambda id: self.tiles.select_ids([id]))
        editor.open()
        return editor

    def _use_other_design(self) -> None:
        self._session.edit(Message("Change the deck"), partial(edits.use_design, order=self._other_order))

    def _set_included(self, ids: list[int], included: bool) -> None:
        self._session.edit(Message("Use or leave out"), lambda deck: edits.change_symbols(deck, ids, included=included))

    def _edit_selected(self, name: Message, change: Callable[[Deck, list[int]], Deck]) -> None:
        self._session.edit(name, lambda deck: change(deck, self.tiles.selected_ids()))

    def _change_selected(self, name: Message, **changes: Any) -> None:
        self._edit_selected(name, partial(edits.change_symbols, **changes))

    def _announce_selection(self) -> None:
        ids = self.tiles.selected_ids()
        self.change.setEnabled(bool(ids))
        self.selected.emit(ids)

    def _refresh_soon(self) -> None:
        if not self._arrivals_timer.isActive():
            self._arrivals_timer.start()

    def _refresh(self) -> None:
        self.tiles.refresh()
        self._announce_selection()
        session = self._session
        if session.is_reading:
            self.standing.setText(tr("Reading… {number} so far.", number=len(session.arriving)))
            self.illustrate.hide()
            self.top_up.hide()
            self.other_way.hide()
        elif session.preview.deck is session.deck:
            self._show_advice(session.deck)

    def _show_advice(self, deck: Deck) -> None:
        advised = advice.advise(deck)
        self.standing.setText(tr(advised.headline))

        step_for_words = advice.next_step_for_words(deck)
        self.illustrate.setVisible(step_for_words is not None)
        if step_for_words:
            self.illustrate.setText(tr(step_for_words))

        self.top_up.setVisible(advised.to_fill is not None)
        if advised.to_fill:
            self.top_up.setText(tr("Add {missing} from the library", missing=advised.to_fill.missing) + ROOM_FOR_ARROW)

        other = advised.other_design
        self.other_way.setVisible(other is not None)
        if other:
            self._other_order = other.order
            text = tr("Make {cards} cards of {per_card} instead", cards=other.cards, per_card=other.per_card)
            self.other_way.setText(text)
