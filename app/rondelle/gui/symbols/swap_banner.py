"""Bring a symbol onto the cards. If they are full, ask which other should make room."""

from functools import partial

from PySide6.QtWidgets import QFrame

from rondelle.base.messages import Message
from rondelle.deck import edits, substitutes
from rondelle.deck.settle import deal
from rondelle.gui.session import Session
from rondelle.gui.symbols.grid import SymbolGrid
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import button, label, row


class SwapBanner(QFrame):
    """Shown above the grid while the question is open."""

    def __init__(self, session: Session, grid: SymbolGrid) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self._session = session
        self._grid = grid
        self._incoming = 0
        self.question = label(role="strong", wrap=True)
        self.any = button(
            tr("Choose for me"), partial(self._swap, None), tip=tr("Rondelle picks the one least missed.")
        )
        self.cancel = button(tr("Cancel"), self._end, tip=tr("Swap nothing."))
        self.setLayout(row(self.question, self.any, self.cancel, margin=6, grow=self.question))
        self.hide()
        grid.pointed_at.connect(self._swap)
        grid.escaped.connect(self._end)
        session.changed.connect(self._end)

    def bring_in(self, id: int) -> None:
        """Put a symbol on the cards at once if there is room for it, and otherwise ask."""
        deck = self._session.deck
        with_it = edits.change_symbols(deck, [id], included=True)
        players = deal.players(with_it)
        if not deck.by_id[id].included and (id in players or not players):
            self._session.edit(Message("Use or leave out"), lambda _: with_it)
            return
        self._incoming = id
        self.question.setText(tr("Click the one that should make room for “{name}”.", name=deck.by_id[id].name))
        self._grid.select_ids([id])
        self._grid.is_pointing = True
        self._grid.scrollToTop()
        self._grid.repaint_soon()
        self._grid.setFocus()
        self.show()

    def _swap(self, outgoing: int | None) -> None:
        incoming = self._incoming
        self._end()
        self._session.edit(Message("Swap in"), lambda deck: substitutes.swap_in(deck, incoming, outgoing))
        self._grid.select_ids([incoming])

    def _end(self) -> None:
        if self._grid.is_pointing:
            self._grid.is_pointing = False
            self._grid.repaint_soon()
            self._grid.setFocus()
            self.hide()
