"""Which deck to make: presets, the symbols on a card, and how many cards."""

import random
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from rondelle.base.messages import Message
from rondelle.deck.settings.options import SETTINGS
from rondelle.designs import catalogue, plans
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, button, column, label, row
from rondelle.gui.widgets.fields import CheckBox, ChoiceField, NumberField

SHOP_COUNT = 55
# For small hands and new eyes: larger cards, and symbols that are more upright and more alike in size.
SUITED = {
    3: {"diameter": 95.0, "rotation": 30.0, "size_ratio": 1.3},
    5: {"diameter": 88.0, "rotation": 90.0, "size_ratio": 1.7},
}


class DesignPicker(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        grid = QGridLayout()
        grid.setSpacing(6)
        self._automatic = ""
        self.presets = {}
        for n, (name, order, cards) in enumerate([
            (tr("Best fit"), None, None),
            (tr("Classic 55"), 7, SHOP_COUNT),
            (tr("Junior 30"), 5, 30),
            (tr("Toddler 13"), 3, None),
            (tr("Expert 73"), 8, None),
            (tr("Expert 91"), 9, None),
        ]):  # fmt: skip
            preset = self.presets[order, cards] = button(name, partial(self._choose, order, cards))
            preset.setCheckable(True)
            preset.setToolTip(
                self._in_words(plans.full("classic", order, 0))
                if order
                else tr("The most cards that your symbols allow.")
            )
            grid.addWidget(preset, n // 3, n % 3)
        self.order = ChoiceField()
        self.order.setAccessibleName(tr("Symbols a card"))
        self.cards = NumberField(2, 2000)
        self.cards.setAccessibleName(tr("Cards"))
        self.trim = CheckBox(tr("Trim to 55"))
        self.shuffle = button(tr("Shuffle"), self._shuffle)
        self.shuffle.setToolTip(tr("Deal and arrange every card anew."))
        self.setLayout(column(grid, self.order, row(label(tr("Cards")), self.cards, self.trim, STRETCH, self.shuffle)))

        self.order.picked.connect(
            lambda order: session.change_settings(Message("Symbols a card"), order=order, cards=None)
        )
        self.cards.picked.connect(self._set_count)
        self.trim.picked.connect(lambda on: session.change_settings(Message("Trim"), cards=SHOP_COUNT if on else None))
        session.changed.connect(self._refresh)
        session.previewed.connect(self._refresh)
        self._refresh()

    def _in_words(self, plan: plans.Plan) -> str:
        return tr(
            "{per_card} symbols a card: {cards} cards, needs {needed} pictures",
            per_card=plan.per_card,
            cards=plan.cards,
            needed=plan.symbols,
        )

    def _choose(self, order: int | None, cards: int | None) -> None:
        """The others take back what Toddler or Junior set, and leave the user's own values alone."""
        settings = self._session.deck.settings
        undone = {
            name: SETTINGS[name].default
            for name, value in SUITED.get(settings.order or 0, {}).items()
            if getattr(settings, name) == value
        }
        suited: dict[str, Any] = {
            name: value for name, value in SUITED.get(order or 0, undone).items() if SETTINGS[name].applies_to(settings)
        }
        self._session.change_settings(
            Message("Preset"), game="classic" if order else settings.game, order=order, cards=cards, **suited
        )
        self._refresh()

    def _shuffle(self) -> None:
        self._session.change_settings(Message("Shuffle"), seed=random.randrange(1_000_000))

    def _set_count(self, count: int) -> None:
        self._session.change_settings(Message("Trim"), "cards", cards=count if count < self.cards.maximum() else None)

    def _refresh(self) -> None:
        deck = self._session.deck
        settings, available = deck.settings, len(deck.included)
        for (order, cards), preset in self.presets.items():
            preset.setChecked(
                (order, cards) == (settings.order, settings.cards) and (not order or settings.game == "classic")
            )
        offered = [
            order
            for order in catalogue.orders(settings.game)
            if order <= plans.LARGEST_LISTED_ORDER or order == settings.order
        ]
        choices = {order: self._in_words(plans.full(settings.game, order, available)) for order in offered}
        dealt = deck.dealt if self._session.preview.deck is deck and not deck.obstacle else ()
        if dealt or self._session.is_current:
            self._automatic = (
                tr("Best fit: {per_card} symbols a card", per_card=len(dealt[0].spots))
                if dealt and not settings.order
                else ""
            )
        self.order.offer({None: self._automatic or tr("Best fit for your symbols")} | choices)
        self.order.show_value(settings.order)
        self.order.setToolTip(self.order.currentText())
        self.trim.show_value(settings.cards == SHOP_COUNT)
        if dealt:
            self.cards.blockSignals(True)
            self.cards.setMaximum(len(dealt))
            self.cards.blockSignals(False)
            self.trim.setEnabled(len(dealt) > SHOP_COUNT or settings.cards == SHOP_COUNT)
        self.cards.setEnabled(not deck.obstacle)
        self.cards.show_value(settings.cards or self.cards.maximum())
