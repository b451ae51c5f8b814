"""The commands that act on symbols, for the Symbols menu, the tiles and the buttons beside them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject

from rondelle.base.messages import Message
from rondelle.deck import borders, edits, frames, substitutes
from rondelle.deck.alike import answers
from rondelle.deck.model import Deck
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.symbols.editor import SymbolEditor
from rondelle.gui.symbols.grid import SymbolGrid
from rondelle.gui.symbols.name_field import NameField
from rondelle.gui.symbols.review import PhotoReview
from rondelle.gui.symbols.split import split_symbols
from rondelle.gui.symbols.swap_banner import SwapBanner
from rondelle.gui.symbols.word_commands import WordCommands
from rondelle.gui.widgets.builders import ask_for_colour
from rondelle.symbols import Cutout
from rondelle.symbols.model import Symbol
from rondelle.symbols.treatment import FRAMES


class SymbolCommands(QObject):
    """Most of them act on the symbols that are selected in the grid."""

    def __init__(
        self, session: Session, tracker: ProblemTracker, grid: SymbolGrid, ask_for_picture: Callable[[], Path | None]
    ) -> None:
        super().__init__(grid)
        self._session = session
        self._tracker = tracker
        self._ask_for_picture = ask_for_picture
        self._review = PhotoReview(session)
        self.grid = grid
        self.words = WordCommands(session, grid, ask_for_picture)
        self.name_field = NameField(session, grid)
        self.swap_banner = SwapBanner(session, grid)
        grid.opened.connect(self.open_form)
        grid.rename_asked.connect(self.rename)
        grid.button_pressed.connect(self._press_button)

    def chosen(self) -> list[Symbol]:
        """Return the selected symbols, as they are in the deck now."""
        by_id = self._session.deck.by_id
        return [by_id[id] for id in self.grid.selected_ids() if id in by_id]

    def are_off_the_cards(self) -> bool:
        """Return whether every selected symbol sits out or is left out."""
        tiles = map(self.grid.tile_at, self.grid.selected_rows())
        return all(tile.is_off_the_cards for tile in tiles if tile)

    def edit(self) -> None:
        """Open the editor. It pages through the selected symbols, or from a single one through all."""
        ids = self.grid.selected_ids()
        if len(ids) > 1:
            self._open_editor(ids, ids[0])
        elif ids:
            self.open_form(ids[0], 0)

    def open_form(self, id: int, form: int) -> None:
        """Open the editor on one form of a symbol."""
        self._open_editor(self.grid.ids(), id, form)

    def review(self) -> None:
        """Open the editor on each selected symbol in turn, to approve it, mend it or leave it out."""
        ids = self.grid.selected_ids()
        if ids:
            self._open_editor(ids, ids[0], is_review=True)

    def look_over(self) -> None:
        """Open the editor on every photo in turn, from where the user last left off."""
        ids, first = self._review.next_photos()
        if ids:
            editor = self._open_editor(ids, first, is_review=True)
            editor.shown.connect(self._review.mark_shown)
            self._review.mark_shown(first)

    def rename(self) -> None:
        """Let the user type a new name on the tile of the first selected symbol."""
        chosen = self.chosen()
        if chosen:
            self.name_field.start(chosen[0].id)

    def replace_picture(self) -> None:
        """Ask for a file, and give its picture to the first selected symbol. A word keeps its word."""
        chosen = self.chosen()
        source = self._ask_for_picture() if chosen else None
        if source:
            self.words.give_picture(chosen[0].id, source)

    def give_picture(self) -> None:
        """Let the user choose a picture for the first selected word that has none."""
        self.words.choose_picture(self.chosen())

    def toggle_included(self) -> None:
        """Put the selected symbols on the cards if they are all off them, and otherwise leave them out."""
        if self.are_off_the_cards():
            self.bring_in()
        else:
            self.leave_out()

    def leave_out(self) -> None:
        """Keep the selected symbols off the cards."""
        self._change_selected(Message("Use or leave out"), included=False)

    def bring_in(self) -> None:
        """Put the selected symbols on the cards. For a single one, the user chooses which other makes room."""
        ids = self.grid.selected_ids()
        if len(ids) == 1:
            self.swap_banner.bring_in(ids[0])
        else:
            self._edit_selected(Message("Swap in"), substitutes.bring_in)

    def toggle_favourite(self) -> None:
        """Make the selected symbols favourites, or ordinary ones if they all are."""
        are_all_favourites = all(symbol.favourite for symbol in self.chosen())
        self._change_selected(Message("Favourite"), favourite=not are_all_favourites)

    def colour_words(self, colour: str) -> None:
        """Print the selected symbols' words in this colour, or with "" as in the rest of the deck."""
        self._change_selected(Message("Colour the words"), colour=colour)

    def choose_word_colour(self) -> None:
        """Ask for a colour for the selected symbols' words."""
        colour = ask_for_colour(self.grid, "black")
        if colour:
            self.colour_words(colour)

    def choose_border(self) -> None:
        """Ask for a colour, and give the selected symbols a border of it."""
        colour = ask_for_colour(self.grid, "teal")
        if colour:
            self.change_border(border=colour)

    def vary_borders(self) -> None:
        """Give each selected symbol a border in a colour of its own."""
        alike = [group.ids for group in self._tracker.look_alikes.groups]
        self._edit_selected(Message("Change border"), partial(borders.vary, alike=alike))

    def change_border(self, **changes: Any) -> None:
        """Change the `border` or the `border_width` of the selected symbols' pictures."""
        self._edit_selected(Message("Change border"), partial(edits.treat, **changes))

    def set_weight(self, weight: float) -> None:
        """Make the selected symbols so many times their usual size."""
        self._change_selected(Message("Change size"), weight=weight)

    def set_outline(self, cutout: Cutout) -> None:
        """Give the selected symbols' pictures an outline. A frame for several can be taken off them all again."""
        if cutout in FRAMES and len(self.chosen()) > 1:
            self._edit_selected(Message("Change outline"), partial(frames.put_in_frames, contents=None, frame=cutout))
        else:
            self._edit_selected(Message("Change outline"), partial(edits.treat, cutout=cutout))

    def remove(self) -> None:
        """Remove the selected symbols."""
        self._edit_selected(Message("Remove"), edits.remove_symbols)

    def join(self) -> None:
        """Make the selected symbols the forms of one symbol."""
        self._tracker.look_alikes.answer(
            Message("Join as forms"), partial(answers.join, group_ids=self.grid.selected_ids())
        )

    def split(self) -> None:
        """Replace each selected symbol with the people or the drawings in its picture."""
        split_symbols(self._session, self.chosen())

    def _press_button(self, id: int) -> None:
        """Act on a tile's button, and on the whole selection if the tile is part of that."""
        tile = self.grid.tile_at(self.grid.row_of(id))
        if id in self.grid.selected_ids():
            self.toggle_included()
        elif tile and tile.is_off_the_cards:
            self.swap_banner.bring_in(id)
        else:
            self._session.edit(Message("Use or leave out"), partial(edits.change_symbols, ids=[id], included=False))

    def _open_editor(self, ids: Sequence[int], first: int, form: int = 0, is_review: bool = False) -> SymbolEditor:
        grid = self.grid
        editor = SymbolEditor(grid, self._session, grid.renders, ids, first, form, self._ask_for_picture, is_review)
        editor.shown.connect(lambda id: grid.select_ids([id]))
        if is_review:
            editor.finished.connect(grid.clearSelection)  # which brings back the button that resumes the review
        editor.open()
        return editor

    def _edit_selected(self, name: Message, change: Callable[[Deck, list[int]], Deck]) -> None:
        self._session.edit(name, lambda deck: change(deck, self.grid.selected_ids()))

    def _change_selected(self, name: Message, **changes: Any) -> None:
        self._edit_selected(name, partial(edits.change_symbols, **changes))
