"""The "One card" view: a card to arrange by hand, with buttons to page through the deck, pin and shuffle."""

from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.gui.cards import card_drawing
from rondelle.gui.cards.card_canvas import CardCanvas
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import (
    STRETCH,
    TableBackdrop,
    button,
    centred_label,
    column,
    icon_button,
    label,
    row,
    toggle_button,
)
from rondelle.gui.widgets.render_cache import RenderCache


class CardEditor(TableBackdrop):
    """A `CardCanvas` with its title and buttons."""

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__()
        self._session = session
        self.canvas = CardCanvas(session, renders)
        self.title = label(role="heading")
        self.previous = icon_button("previous", tr("Previous"), lambda: self._turn_page(-1))
        self.next = icon_button("next", tr("Next"), lambda: self._turn_page(1))
        self.pin = toggle_button(tr("Pin"), self._toggle_pin, "pin")
        self.pin.setToolTip(tr("A pinned symbol stays put when others move, and when the card is shuffled."))
        self.shuffle = button(tr("Shuffle"), self._shuffle, icon="shuffle", tip=tr("Shuffle this card"))
        hint = centred_label(tr("Drag a symbol to move it, and its handle to turn and resize it."), "quiet", wrap=True)
        hint.setToolTip(self.canvas.accessibleDescription())

        bar = row(self.previous, self.next, self.title, STRETCH, self.pin, self.shuffle)
        self.setLayout(column(bar, self.canvas, hint, margin=8, spacing=0, grow=self.canvas))

        session.previewed.connect(self._refresh)
        session.changed.connect(self._refresh_buttons)
        self.canvas.selection_changed.connect(self._refresh_buttons)
        self._refresh()

    def open(self, index: int) -> None:
        """Show the dealt card with this index. Past either end of the deck, it wraps round."""
        card_count = len(self._session.preview.deck.dealt)
        self.canvas.index = index % max(card_count, 1)
        self.canvas.slot = None
        self._refresh()

    def _turn_page(self, steps: int) -> None:
        """Show the next or the previous card in the order of printing, in which a reverse follows its front."""
        indices = list(self._session.preview.deck.printed_numbers)
        if self.canvas.index in indices:
            self.open(indices[(indices.index(self.canvas.index) + steps) % len(indices)])

    def _refresh(self) -> None:
        if self.canvas.index >= len(self._session.preview.deck.dealt):
            self.canvas.index = 0
        self.canvas.refresh()
        self.title.setText(self._card_name() if self.canvas.shown else "")
        self._refresh_buttons()

    def _card_name(self) -> str:
        """Return the card's name by its printed number, which does not count trimmed cards."""
        deck = self._session.preview.deck
        number = deck.printed_numbers.get(self.canvas.index)
        if not number:
            return tr("Trimmed card")
        return card_drawing.with_role(deck, deck.dealt[self.canvas.index], tr("Card {number}", number=number))

    def _refresh_buttons(self) -> None:
        canvas = self.canvas
        self.shuffle.setEnabled(canvas.is_editable)
        self.pin.setEnabled(canvas.is_editable and canvas.slot is not None)
        self.pin.setChecked(canvas.shown is not None and canvas.slot in canvas.shown.card.pins)

    def _toggle_pin(self) -> None:
        index = self.canvas.index
        slot = self.canvas.slot or 0
        is_pinned = self.pin.isChecked()
        self._session.edit(Message("Pin"), lambda deck: edits.set_pinned(deck, index, slot, is_pinned))
        self.canvas.setFocus()

    def _shuffle(self) -> None:
        self._session.edit(Message("Shuffle a card"), lambda deck: edits.shuffle_cards(deck, [self.canvas.index]))
        self.canvas.setFocus()
