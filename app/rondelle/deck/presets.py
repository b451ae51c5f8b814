"""The ready-made sizes of deck, and the designs that a user can choose from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import SETTINGS, Settings
from rondelle.designs import catalogue, plans

SHOP_COUNT = 55  # cards, as in the game that is sold in shops


@dataclass(frozen=True)
class Preset:
    """A size of deck in the classic game, with any other settings that suit its players."""

    label: Message
    order: int | None = None  # None is the best fit for the symbols, in any game
    cards: int | None = None  # None keeps them all
    suited: Mapping[str, Any] = field(default_factory=dict)

    @property
    def description(self) -> Message:
        if self.order is None:
            return Message("The most cards that your symbols allow.")
        return describe_design(plans.full("classic", self.order, 0))

    def is_chosen_in(self, settings: Settings) -> bool:
        """Return whether these settings ask for this size of deck."""
        if self.order is not None and settings.game != "classic":
            return False
        return settings.order == self.order and settings.cards == self.cards

    def apply_to(self, deck: Deck) -> Deck:
        """Return the deck at this size."""
        settings = deck.settings
        wanted = self.suited or _defaults_to_restore(settings)
        changes = {name: value for name, value in wanted.items() if SETTINGS[name].applies_to(settings)}
        game = settings.game if self.order is None else "classic"
        return edits.with_settings(deck, game=game, order=self.order, cards=self.cards, **changes)


# Small hands and new eyes get larger cards, with symbols that are more upright and more alike in size.
PRESETS = {
    "best-fit": Preset(Message("Best fit")),
    "classic": Preset(Message("Classic 55"), 7, SHOP_COUNT),
    "junior": Preset(Message("Junior 30"), 5, 30, {"diameter": 88.0, "rotation": 90.0, "size_ratio": 1.7}),
    "toddler": Preset(Message("Toddler 13"), 3, None, {"diameter": 95.0, "rotation": 30.0, "size_ratio": 1.3}),
    "expert-73": Preset(Message("Expert 73"), 8),
    "expert-91": Preset(Message("Expert 91"), 9),
}


def designs_on_offer(deck: Deck) -> list[plans.Plan]:
    """Return the full design of each order that is worth listing for the deck's game, and of the deck's own order."""
    settings = deck.settings
    offered = []
    for order in catalogue.orders(settings.game):
        if order <= plans.LARGEST_LISTED_ORDER or order == settings.order:
            offered.append(plans.full(settings.game, order, len(deck.included)))
    return offered


def describe_design(plan: plans.Plan) -> Message:
    """Return the line that stands for a design in a list of them."""
    return Message(
        "{per_card} symbols a card: {cards} cards, needs {needed} pictures",
        per_card=plan.per_card,
        cards=plan.cards,
        needed=plan.symbols,
    )


def _defaults_to_restore(settings: Settings) -> dict[str, Any]:
    """Return the default of each setting that is still as the present preset set it. The user's own values stay."""
    defaults = {}
    for preset in PRESETS.values():
        if preset.order == settings.order:
            for name, value in preset.suited.items():
                if getattr(settings, name) == value:
                    defaults[name] = SETTINGS[name].default
    return defaults
