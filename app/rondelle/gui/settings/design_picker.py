"""The controls for the size of the deck: presets, the symbols on a card, and how many cards."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from rondelle.base.messages import Message
from rondelle.deck import edits, presets
from rondelle.deck.model import Card, Deck
from rondelle.deck.presets import SHOP_COUNT, DeckSize
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, button, column, label, row
from rondelle.gui.widgets.fields import CheckBox, ChoiceField, NumberField

PRESETS_A_ROW = 3
FEWEST_CARDS = 2
MOST_CARDS = 2000  # until a deck is dealt, which then sets the limit


class DesignPicker(QWidget):
    """Lets the user choose a design, by preset or by its symbols a card, and then trim or shuffle the deck."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._best_fit_per_card: int | None = None  # as last dealt; None if the user has chosen an order

        self.presets: dict[tuple[int | None, int | None], QPushButton] = {}  # by order and number of cards
        preset_grid = self._add_preset_buttons()
        self.order = ChoiceField()
        self.order.setAccessibleName(tr("Symbols a card"))
        self.cards = NumberField(FEWEST_CARDS, MOST_CARDS)
        self.cards.setAccessibleName(tr("Cards"))
        self.trim = CheckBox(tr("Trim to 55"))
        self.shuffle = button(tr("Shuffle"), lambda: session.edit(Message("Shuffle"), edits.shuffle_deck))
        self.shuffle.setToolTip(tr("Deal and arrange every card anew."))
        count_row = row(label(tr("Cards")), self.cards, self.trim, STRETCH, self.shuffle)
        self.setLayout(column(preset_grid, self.order, count_row))

        self.order.picked.connect(self._set_order)
        self.cards.picked.connect(self._set_count)
        self.trim.picked.connect(self._set_trimmed)
        session.changed.connect(self._refresh)
        session.previewed.connect(self._refresh)
        self._refresh()

    def _add_preset_buttons(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(6)
        sizes = [size for size in presets.deck_sizes(Deck()) if size.preset or not size.order]
        for index, preset in enumerate(sizes):
            preset_button = button(tr(preset.title), partial(self._apply_preset, preset))
            preset_button.setCheckable(True)
            preset_button.setToolTip(tr(preset.description))
            grid.addWidget(preset_button, index // PRESETS_A_ROW, index % PRESETS_A_ROW)
            self.presets[preset.order, preset.preset.cards if preset.preset else None] = preset_button
        return grid

    def _apply_preset(self, preset: DeckSize) -> None:
        self._session.edit(Message("Preset"), preset.apply_to)
        self._refresh()  # a click on the chosen preset changes nothing, but has unchecked its button

    def _set_order(self, order: int | None) -> None:
        self._session.edit(Message("Symbols a card"), partial(edits.use_design, order=order))

    def _set_count(self, count: int) -> None:
        is_trimmed = count < self.cards.maximum()
        self._session.change_settings(Message("Trim"), "cards", cards=count if is_trimmed else None)

    def _set_trimmed(self, is_trimmed: bool) -> None:
        self._session.change_settings(Message("Trim"), cards=SHOP_COUNT if is_trimmed else None)

    def _refresh(self) -> None:
        deck = self._session.deck
        for size, preset_button in self.presets.items():
            preset_button.setChecked(size == (deck.settings.order, deck.settings.cards))
        # Just after an edit, the deck still holds the cards from before it.
        is_dealt = self._session.preview.deck is deck and not deck.obstacle
        dealt = deck.dealt if is_dealt else ()
        self._refresh_order(deck, dealt)
        self._refresh_count(deck, dealt)

    def _refresh_order(self, deck: Deck, dealt: tuple[Card, ...]) -> None:
        if dealt and not deck.settings.order:
            self._best_fit_per_card = len(dealt[0].spots)
        elif dealt or self._session.is_current:
            self._best_fit_per_card = None

        choices: dict[int | None, str] = {None: tr("Best fit for your symbols")}
        if self._best_fit_per_card:
            choices[None] = tr("Best fit: {per_card} symbols a card", per_card=self._best_fit_per_card)
        for offered in presets.deck_sizes(deck)[1:]:
            choices[offered.order] = tr(offered.description)
        self.order.offer(choices)
        self.order.show_value(deck.settings.order)
        self.order.setToolTip(self.order.currentText())

    def _refresh_count(self, deck: Deck, dealt: tuple[Card, ...]) -> None:
        is_trimmed = deck.settings.cards == SHOP_COUNT
        self.trim.show_value(is_trimmed)
        if dealt:
            self.cards.blockSignals(True)  # a lower maximum may change the value, which is no edit of the user's
            self.cards.setMaximum(len(dealt))
            self.cards.blockSignals(False)
            self.trim.setEnabled(is_trimmed or len(dealt) > SHOP_COUNT)
        self.cards.setEnabled(not deck.obstacle)
        self.cards.show_value(deck.settings.cards or self.cards.maximum())
