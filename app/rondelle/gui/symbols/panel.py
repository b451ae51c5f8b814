"""The left of the window: the symbols, where things stand, and what can be done to them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QInputDialog, QMenu, QWidget

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.deck import advice, edits, new_symbols, word_pictures
from rondelle.deck.model import Deck
from rondelle.deck.word_pictures import Lookup
from rondelle.gui.session import Session
from rondelle.gui.symbols.editor import SymbolEditor
from rondelle.gui.symbols.library_dialog import icon_of
from rondelle.gui.symbols.outline_controls import USUAL_BORDER
from rondelle.gui.symbols.photo_bar import PhotoBar
from rondelle.gui.symbols.pictures_dialog import Offer, PicturesDialog, offers
from rondelle.gui.symbols.tiles import SymbolTiles
from rondelle.gui.tasks import Task
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, button, column, label, menu_button, row
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.symbols import importer
from rondelle.symbols.library import sets
from rondelle.symbols.model import Picture, Symbol

NARROWEST = 210


class SymbolsPanel(QWidget):
    selected = Signal(list)

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__()
        self._session, self._renders = session, renders
        self.tiles = SymbolTiles(session, renders)
        self.add_menu, self.edit_menu = QMenu(self), QMenu(self)
        self.add, self.change = menu_button(tr("Add"), self.add_menu), menu_button(tr("Change"), self.edit_menu)
        self.standing = label(wrap=True)
        self.themes = QMenu(self)
        self.themes.addAction(tr("A bit of everything"), lambda: session.top_up())
        self.themes.addSeparator()
        for name in sets.THEMES:
            self.themes.addAction(icon_of(sets.ICONS[name]), tr(sets.TITLES[name]), partial(session.top_up, name))
        self.top_up = menu_button(tr("Top up"), self.themes)
        self.other_way = button(
            tr("Use more"),
            lambda: session.edit(Message("Change the deck"), partial(edits.use_design, order=self._other_order)),
        )
        self._other_order: int | None = None
        self._finding: Task | None = None
        self.illustrate = button(tr("Find pictures for the words"), self.find_pictures)
        top = row(label(tr("Symbols"), "heading"), STRETCH, self.change, self.add, spacing=6)
        self.photos = PhotoBar(session)
        self.photos.look_over_asked.connect(self.look_over)
        head = column(
            top, self.standing, self.illustrate, self.top_up, self.other_way, self.photos, margin=10, spacing=6
        )
        head.addStrut(NARROWEST)
        self.setLayout(column(head, self.tiles, spacing=0))
        self.setFocusProxy(self.tiles)

        self._soon = QTimer(self, singleShot=True, interval=80)
        self._soon.timeout.connect(self._refresh)
        session.changed.connect(self._refresh)
        session.previewed.connect(self._refresh)
        session.arrived.connect(lambda: self._soon.isActive() or self._soon.start())
        self.tiles.ticked.connect(lambda ids, included: self._set(Message("Use or leave out"), ids, included=included))
        self.tiles.activated.connect(self.edit)
        self.tiles.selectionModel().selectionChanged.connect(self._announce)
        self._refresh()

    def chosen(self) -> list[Symbol]:
        return [self._session.deck.by_id[id] for id in self.tiles.selected_ids() if id in self._session.deck.by_id]

    def edit(self) -> None:
        for symbol in self.chosen()[:1]:
            self._open_editor(
                [each.id for each in self.tiles.symbols if each.id in self._session.deck.by_id], symbol.id
            )

    def look_over(self) -> None:
        """Every photo: the doubtful first, and those that do not play last."""
        photos = advice.photos_to_review(self._session.deck)
        if photos:
            self._open_editor([symbol.id for symbol in photos], photos[0].id)

    def find_pictures(self) -> None:
        def show(found: tuple[list[Offer], Lookup]) -> None:
            dialog = PicturesDialog(self, *found, deck.settings.language)
            dialog.chosen.connect(use)
            dialog.open()

        def use(choices: dict[int, word_pictures.Choice]) -> None:
            self._session.edit_in_background(Message("Find pictures"), lambda task: choices, word_pictures.with_choices)

        deck = self._session.deck
        if self._finding not in self._session.tasks.running:
            self._finding = self._session.tasks.start(lambda task: offers(deck), show)

    def colour_words(self, colour: str) -> None:
        self._set(Message("Colour the words"), self.tiles.selected_ids(), colour=colour)

    def choose_word_colour(self) -> None:
        if (colour := QColorDialog.getColor(QColor("black"), self)).isValid():
            self.colour_words(colour.name())

    def rename(self) -> None:
        for symbol in self.chosen()[:1]:
            name, agreed = QInputDialog.getText(self, tr("Rename"), tr("Name"), text=symbol.name)
            if agreed and symbol.id in self._session.deck.by_id:
                self._session.edit(Message("Rename"), partial(edits.rename, id=symbol.id, name=name))

    def replace_with(self, source: Path | None) -> None:
        def swap(id: int, deck: Deck, found: importer.ReadResult, _: Any) -> Deck:
            if not found.symbols:
                raise RondelleError(found.skipped[0].message)
            return edits.replace_symbol(deck, id, found.symbols[0]) if id in deck.by_id else deck

        if source and (chosen := self.chosen()):
            self._session.edit_in_background(
                Message("Replace"),
                lambda task: importer.read([source], progress=task.progress),
                partial(swap, chosen[0].id),
            )

    def toggle_included(self) -> None:
        self._set(
            Message("Use or leave out"), self.tiles.selected_ids(), included=not all(s.included for s in self.chosen())
        )

    def toggle_favourite(self) -> None:
        self._set(
            Message("Favourite"), self.tiles.selected_ids(), favourite=not all(s.favourite for s in self.chosen())
        )

    def choose_border(self) -> None:
        if (colour := QColorDialog.getColor(QColor(USUAL_BORDER), self)).isValid():
            self.treat(border=colour.name())

    def set_weight(self, weight: float) -> None:
        self._set(Message("Change size"), self.tiles.selected_ids(), weight=weight)

    def treat(self, **changes: Any) -> None:
        self._on_chosen(Message("Change outline"), partial(edits.treat, **changes))

    def remove(self) -> None:
        self._on_chosen(Message("Remove"), edits.remove_symbols)

    def join(self) -> None:
        self._on_chosen(Message("Join as forms"), edits.join_symbols)

    def split(self) -> None:
        for symbol in self.chosen():
            self._split(symbol.id)

    def _open_editor(self, order: list[int], first: int) -> None:
        editor = SymbolEditor(self, self._session, self._renders, order, first)
        editor.split_asked.connect(self._split)
        editor.shown.connect(lambda id: self.tiles.select_ids([id]))
        editor.open()

    def _split(self, id: int, recipes: list[Picture] | None = None) -> None:
        def find(task: Task) -> list[Symbol]:
            if recipes:
                return importer.split_into(symbol, recipes, task.progress)
            return importer.split_up(symbol, task.progress)

        def put(deck: Deck, parts: list[Symbol], _: Any) -> Deck:
            if not parts:
                raise RondelleError(
                    "No group of people, and no separate drawings, were found in “{name}”.",
                    "Faces must show clearly. Drawings need a plain background, and a finger's width between them.",
                    name=symbol.name,
                )
            return new_symbols.add_symbols(
                edits.remove_symbols(deck, [id]), [replace(part, included=True) for part in parts]
            )

        symbol = self._session.deck.by_id[id]
        self._session.edit_in_background(Message("Split"), find, put)

    def _on_chosen(self, name: Message, change: Callable[[Deck, list[int]], Deck]) -> None:
        self._session.edit(name, lambda deck: change(deck, self.tiles.selected_ids()))

    def _set(self, name: Message, ids: list[int], **changes: Any) -> None:
        self._session.edit(name, lambda deck: edits.change_symbols(deck, ids, **changes))

    def _announce(self) -> None:
        ids = self.tiles.selected_ids()
        self.change.setEnabled(bool(ids))
        self.selected.emit(ids)

    def _refresh(self) -> None:
        self.tiles.refresh()
        self._announce()
        session = self._session
        if session.is_reading:
            self.standing.setText(tr("Reading… {number} so far.", number=len(session.arriving)))
            self.illustrate.hide()
            self.top_up.hide()
            self.other_way.hide()
        elif session.preview.deck is session.deck:
            self._say_where_things_stand(session.deck)

    def _say_where_things_stand(self, deck: Deck) -> None:
        summary, to_fill, other_design = advice.advise(deck)
        self.standing.setText(tr(summary))
        step_for_words = advice.next_step_for_words(deck)
        self.illustrate.setVisible(step_for_words is not None)
        if step_for_words:
            self.illustrate.setText(tr(step_for_words))
        self.top_up.setVisible(to_fill is not None)
        if to_fill:
            self.top_up.setText(tr("Add {missing} from the library", missing=to_fill.missing) + "   ")
        self.other_way.setVisible(other_design is not None)
        if other_design:
            self._other_order = other_design.order
            self.other_way.setText(
                tr("Make {cards} cards of {per_card} instead", cards=other_design.cards, per_card=other_design.per_card)
            )
