"""Open the strip of candidates on the photo that is selected, or that the pointer rests on, and act on its clicks."""

import itertools
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.deck import candidates
from rondelle.deck.candidates import Candidate
from rondelle.gui.session import Session
from rondelle.gui.symbols.candidate_queue import CandidateQueue
from rondelle.gui.symbols.candidate_strip import CandidateStrip, Offer
from rondelle.gui.symbols.grid import SymbolGrid
from rondelle.gui.translation import tr
from rondelle.symbols import Cutout
from rondelle.symbols.model import PictureForm, Symbol

REST_MS = 600  # for so long the pointer must be still on a tile
LEAVE_MS = 300  # for so long it may stray on its way from the tile to the strip

_SELECTING_KEYS = (Qt.Key.Key_Control, Qt.Key.Key_Shift)
_SELECTING_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class _Photo(NamedTuple):
    """One photo in the deck."""

    id: int  # of its symbol
    recipe: int  # its index there


class OutlineChooser(QObject):
    """The strip lies over other tiles and moves none. It gives way to a dialog, and to selecting several."""

    def __init__(self, session: Session, grid: SymbolGrid) -> None:
        super().__init__(grid)
        self._session = session
        self._grid = grid
        self._photo: _Photo | None = None  # that the strip is open on
        self._selected: list[int] = []
        self._pointer: QPoint | None = None  # in the viewport, while it is over that
        self._is_blocked = False  # by a dialog
        self.queue = CandidateQueue(session)
        self.strip = CandidateStrip(grid.renders, grid.viewport())
        for earlier, later in itertools.pairwise([grid, *self.strip.controls]):
            QWidget.setTabOrder(earlier, later)
        self._resting = self._timer(REST_MS, self._open_under_pointer)
        self._leaving = self._timer(LEAVE_MS, self._close_if_left)

        self.strip.chosen.connect(self._choose)
        self.strip.paged.connect(self._page)
        self.strip.next_asked.connect(self._open_next_doubtful)
        self.strip.dismissed.connect(self.close)
        self.strip.pointer_crossed.connect(self._forget_pointer)
        self.queue.changed.connect(self._refresh)
        grid.laid_out.connect(self._refresh)
        grid.escaped.connect(self.close)
        session.closed.connect(self.close)
        grid.installEventFilter(self)
        grid.viewport().installEventFilter(self)

    def follow_grid(self) -> None:
        """Follow the deck, and open on a photo that has just become the only selected symbol."""
        selected = self._grid.selected_ids()
        if selected != self._selected:
            self._selected = selected
            self._open(self._photo_to_show(selected[0]) if len(selected) == 1 else None)
        else:
            self._refresh()

    def start(self) -> None:
        """Open on the first of the selected photos, and give the strip the keyboard."""
        photos = filter(None, map(self._photo_to_show, self._grid.selected_ids()))
        self._go_to(next(photos, None))

    def close(self) -> None:
        """Close the strip, until another photo is selected or rested on."""
        self._resting.stop()
        self._open(None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            self._follow_pointer(event)
        elif kind == QEvent.Type.ToolTip:  # it would cover the strip, which gives the name too
            return self._photo is not None and self._photo == self._photo_under_pointer()
        elif kind == QEvent.Type.Leave:
            self._forget_pointer()
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if event.key() in _SELECTING_KEYS and self._grid.hasFocus():
                self.close()
        elif kind in (QEvent.Type.WindowBlocked, QEvent.Type.WindowUnblocked):
            self._is_blocked = kind == QEvent.Type.WindowBlocked
            self._follow_window()
        elif kind in (QEvent.Type.Show, QEvent.Type.Hide):
            self._follow_window()
        return False

    def _follow_window(self) -> None:
        """Close, and work ahead only while the tiles can be used: the editor and the cards need the workers more."""
        self.close()
        self.queue.allow_working_ahead(self._grid.isVisible() and not self._is_blocked)

    def _timer(self, milliseconds: int, action: Callable[[], None]) -> QTimer:
        timer = QTimer(self, singleShot=True, interval=milliseconds)
        timer.timeout.connect(action)
        return timer

    def _follow_pointer(self, event: QMouseEvent) -> None:
        self._pointer = event.position().toPoint()
        self._resting.stop()
        if event.type() == QEvent.Type.MouseMove and not (event.buttons() or event.modifiers()):
            self._resting.start()
        if not self._leaving.isActive():
            self._leaving.start()

    def _forget_pointer(self) -> None:
        self._pointer = None
        self._resting.stop()
        self._leaving.start()

    def _photo_under_pointer(self) -> _Photo | None:
        found = self._grid.form_at(self._pointer) if self._pointer else None
        return self._photo_to_show(*found) if found else None

    def _open_under_pointer(self) -> None:
        is_busy_elsewhere = len(self._selected) > 1 or QApplication.activePopupWidget()
        photo = self._photo_under_pointer()
        if photo and not is_busy_elsewhere and not self.strip.has_focus_within():
            self._open(photo)

    def _close_if_left(self) -> None:
        """Close a strip that only the pointer had opened, if that has left both it and its tile."""
        if not self._photo or self._selected == [self._photo.id] or self.strip.underMouse():
            return
        under_pointer = self._photo_under_pointer()
        if not under_pointer or under_pointer.id != self._photo.id:
            self._open(None)

    def _photo_to_show(self, id: int, preferred: int | None = None) -> _Photo | None:
        """Return the preferred one of a symbol's photos, or else a doubtful one, or else its first, if it has any."""
        symbol = self._session.deck.by_id.get(id)
        indices = candidates.photo_indices(symbol) if symbol else []
        if not symbol or not indices:
            return None
        if preferred is not None and preferred in indices:
            return _Photo(id, preferred)
        return _Photo(id, (candidates.doubtful_indices(symbol) or indices)[0])

    def _open(self, photo: _Photo | None) -> None:
        self._photo = photo
        self._refresh()

    def _go_to(self, photo: _Photo | None) -> None:
        if not photo:
            return
        self._grid.select_ids([photo.id])
        self._grid.scrollTo(self._grid.currentIndex())
        self._open(photo)
        if self.strip.isVisible():
            self.strip.focus_present()

    def _open_symbol(self) -> Symbol | None:
        """Return the symbol that the strip is open on, unless it should close, as when an edit has taken its photo."""
        if not self._photo or self._is_blocked or self._grid.is_pointing or not self._grid.isVisible():
            return None
        symbol = self._session.deck.by_id.get(self._photo.id)
        return symbol if symbol and self._photo.recipe in candidates.photo_indices(symbol) else None

    def _refresh(self) -> None:
        symbol = self._open_symbol()
        if not symbol or not self._photo:
            self._photo = None
            self.queue.ask_for(())
            self._hide_strip()
            return
        deck = self._session.deck
        index = self._photo.recipe
        offered = candidates.candidates_for(deck, symbol, index)
        self.queue.ask_for(offered)
        present = candidates.present_form(symbol, index)
        offers = [self._offer(candidate, present) for candidate in offered]
        indices = candidates.photo_indices(symbol)
        name = symbol.name
        if len(indices) > 1:
            name = tr("{number} of {count}: {name}", number=indices.index(index) + 1, count=len(indices), name=name)
        self.strip.show_offers(name, offers, deck.settings.card_colour)
        self.strip.earlier.setVisible(len(indices) > 1)
        self.strip.later.setVisible(len(indices) > 1)
        self.strip.next.setVisible(self._selected == [symbol.id] and self._next_doubtful() is not None)
        self._place_strip(symbol.id)

    def _offer(self, candidate: Candidate, present: PictureForm | None) -> Offer:
        if candidate.is_present and present:
            return Offer(candidate.cutout, is_present=True, form=present)
        outcome = self.queue.outcome(candidate)
        if isinstance(outcome, RondelleError):
            return Offer(candidate.cutout, candidate.is_present, form=None, obstacle=outcome.message)
        return Offer(candidate.cutout, candidate.is_present, outcome)

    def _place_strip(self, id: int) -> None:
        grid = self._grid
        rows = grid.rows_of([id])  # a symbol may be in two groups of look-alikes
        pointed = grid.indexAt(self._pointer).row() if self._pointer else -1
        likeliest = [row for row in (pointed, grid.currentIndex().row()) if row in rows]
        places = [grid.tile_rect(row) for row in (*likeliest, *rows)]
        room = grid.viewport().rect()
        if places and places[0].intersects(room):
            self.strip.hang_from(places[0], room)
            self.strip.show()
        else:
            self._hide_strip()

    def _hide_strip(self) -> None:
        if self.strip.has_focus_within():
            self._grid.setFocus()
        self.strip.hide()

    def _choose(self, cutout: Cutout) -> None:
        symbol = self._open_symbol()
        is_selecting = bool(QApplication.keyboardModifiers() & _SELECTING_MODIFIERS)  # a tile beneath the strip
        if not symbol or not self._photo or is_selecting:
            self.close()
            return
        index = self._photo.recipe
        offered = candidates.candidates_for(self._session.deck, symbol, index)
        outcomes = [self.queue.outcome(candidate) for candidate in offered if candidate.cutout == cutout]
        made = next((outcome for outcome in outcomes if isinstance(outcome, PictureForm)), None)
        edit = partial(candidates.choose, id=symbol.id, index=index, cutout=cutout, made=made)
        self._session.edit(Message("Change outline"), edit)

    def _page(self, step: int) -> None:
        symbol = self._open_symbol()
        if symbol and self._photo:
            indices = candidates.photo_indices(symbol)
            place = indices.index(self._photo.recipe) + step
            self._open(_Photo(symbol.id, indices[place % len(indices)]))

    def _next_doubtful(self) -> _Photo | None:
        """Return the first other doubtful photo in play after the open one, going round the grid."""
        by_id = {symbol.id: symbol for symbol in self._session.deck.playing}
        ids = self._grid.ids()
        start = ids.index(self._photo.id) if self._photo and self._photo.id in ids else 0
        for id in (*ids[start:], *ids[:start]):
            for index in candidates.doubtful_indices(by_id[id]) if id in by_id else ():
                if _Photo(id, index) != self._photo:
                    return _Photo(id, index)
        return None

    def _open_next_doubtful(self) -> None:
        self._go_to(self._next_doubtful())
