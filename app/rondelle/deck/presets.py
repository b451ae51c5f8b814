"""The ready-made sets of options, and the sizes of deck that the window offers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rondelle.base.messages import Counted, Message
from rondelle.deck import edits
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import SETTINGS, Settings
from rondelle.designs import catalogue, plans

SHOP_COUNT = 55  # cards, as in the game that is sold in shops
SUITED_TO_SIZE = ("diameter", "rotation", "size_ratio")  # the settings that follow a choice of size


@dataclass(frozen=True)
class Preset:
    """A size of deck in the classic game, with any other settings that suit its players."""

    label: Message
    order: int
    cards: int | None = None  # None keeps them all
    suited: Mapping[str, Any] = field(default_factory=dict)
    remark: Message | None = None  # on what it does to the cards' size and the symbols' turn

    def apply_beside(self, deck: Deck, given: Mapping[str, Any]) -> Deck:
        """Return the deck with this preset, and with the given options, which win over it."""
        size: dict[str, Any] = {"game": "classic", "order": self.order, "cards": self.cards}
        asked = Settings(**size).changed(**given)
        most_cards = plans.full("classic", self.order, 0).cards
        if asked.game != "classic" or asked.order != self.order or (asked.cards or 0) > most_cards:
            size |= {"order": None, "cards": None}  # its trim belongs to its order, and both to the classic game
        deck = edits.with_settings(deck, **size)
        deck = edits.with_settings(deck, **given)

        values = _defaults_of(_free_settings(deck)) | dict(self.suited)
        return _with_preset_values(deck, {name: value for name, value in values.items() if name not in given})


# Small hands and new eyes get larger cards, with symbols that are more upright and more alike in size.
PRESETS = {
    "toddler": Preset(
        Message("Toddler 13"),
        3,
        suited={"diameter": 95.0, "rotation": 30.0, "size_ratio": 1.3},
        remark=Message("Larger cards, nearly upright"),
    ),
    "junior": Preset(
        Message("Junior 30"),
        5,
        30,
        suited={"diameter": 88.0, "rotation": 90.0, "size_ratio": 1.7},
        remark=Message("Nothing upside down"),
    ),
    "classic": Preset(Message("Classic 55"), 7, SHOP_COUNT, remark=Message("Like the game in shops")),
    "expert-73": Preset(Message("Expert 73"), 8),
    "expert-91": Preset(Message("Expert 91"), 9),
    "reader": Preset(
        Message("Early reader"),
        4,
        suited={"diameter": 95.0, "rotation": 0.0, "size_ratio": 1.3, "font": "Lexend", "gap": 3.5},
        remark=Message("Large, upright words in a plain font, and few on a card."),
    ),
}
READER = PRESETS["reader"]
LARGEST_ORDER_FOR_READERS = 5  # in the window, where a class's 31 words should all play
_SIZE_PRESETS = {preset.order: preset for name, preset in PRESETS.items() if name != "reader"}


@dataclass(frozen=True)
class DeckSize:
    """One entry in the list of a deck's sizes."""

    title: Message
    order: int | None  # None is the best fit for the symbols
    per_card: int | None  # None if no design fits
    description: Message
    remark: Message | None = None  # what it lacks, or else what more it does
    missing: int = 0  # symbols
    preset: Preset | None = None
    plan: plans.Plan | None = None

    def is_chosen_in(self, settings: Settings) -> bool:
        """Return whether these settings ask for this size, however far it is trimmed."""
        return settings.order == self.order

    def apply_to(self, deck: Deck) -> Deck:
        """Return the deck at this size. A card's size, turn or ratio that the user chose stays."""
        if self.preset:
            return _resize(deck, self.order, self.preset.cards, self.preset.suited)
        return use_order(deck, self.order)


def use_order(deck: Deck, order: int | None) -> Deck:
    """Return the deck with all the cards of this order, and with nothing left of an earlier preset's look."""
    return _resize(deck, order, None, {})


def size_in_use(deck: Deck, chosen: DeckSize) -> DeckSize:
    """Return the chosen size as the deck's trim makes it. A preset that is trimmed otherwise loses its name."""
    settings = deck.settings
    if not chosen.plan or (chosen.preset and chosen.preset.cards == settings.cards):
        return chosen
    title = _plain_title(chosen.plan) if chosen.order else chosen.title
    return replace(chosen, title=title, description=_describe(chosen.plan, settings.cards))


def deck_sizes(deck: Deck) -> list[DeckSize]:
    """Return the best fit, and then each order that is worth listing for the deck's game, or is the deck's own."""
    settings = deck.settings
    sizes = [_best_fit(deck)]
    for order in catalogue.orders(settings.game):
        if order <= plans.LARGEST_LISTED_ORDER or order == settings.order:
            sizes.append(_size_of(deck, plans.full(settings.game, order, len(deck.included))))
    return sizes


def shrink_to_fit(deck: Deck) -> Deck:
    """Return the deck set to the best fit, if it has too few symbols for its order."""
    settings = deck.settings
    if plans.choose_if_possible(settings.game, len(deck.included), settings.order):
        return deck
    return edits.with_settings(deck, order=None)


def is_for_readers(deck: Deck) -> bool:
    """Return whether the deck has the early reader's font, and keeps its words upright."""
    return deck.settings.font == READER.suited["font"] and deck.settings.rotation == READER.suited["rotation"]


def set_for_readers(deck: Deck, is_wanted: bool) -> Deck:
    """Return the deck with the early reader's settings, or without them. A card's size that the user chose stays.

    Unlike the preset of the command line, this leaves the deck's size to follow its words, up to a limit. The settings
    count as the user's own, so they outlast a change of size.
    """
    settings = deck.settings
    suited = {name: value for name, value in READER.suited.items() if SETTINGS[name].applies_to(settings)}
    is_classic = settings.game == "classic"
    best_fit = plans.choose_if_possible(settings.game, len(deck.included))
    is_long_list = is_classic and best_fit and best_fit.order > LARGEST_ORDER_FOR_READERS and not settings.cards
    if is_wanted:
        free = ["font", "rotation", *_free_settings(deck)]
        if settings.gap == SETTINGS["gap"].default:
            free.append("gap")
        changes = {name: value for name, value in suited.items() if name in free}
        if is_long_list and settings.order is None:
            changes["order"] = LARGEST_ORDER_FOR_READERS
    else:
        changes = _defaults_of([name for name, value in suited.items() if getattr(settings, name) == value])
        if is_long_list and settings.order == LARGEST_ORDER_FOR_READERS:
            changes["order"] = None
    from_presets = tuple((name, value) for name, value in deck.preset_values if name not in changes)
    return replace(edits.with_settings(deck, **changes), preset_values=from_presets)


def _best_fit(deck: Deck) -> DeckSize:
    title = Message("Best fit")
    game = deck.settings.game
    plan = plans.choose_if_possible(game, len(deck.included))
    if plan:
        return DeckSize(title, None, plan.per_card, _describe(plan), plan=plan)
    missing = plans.to_fill(game, len(deck.included)).missing
    description = Message("The most cards that your symbols allow.")
    return DeckSize(title, None, None, description, _ask_for(missing), missing)


def _size_of(deck: Deck, plan: plans.Plan) -> DeckSize:
    preset = _SIZE_PRESETS.get(plan.order) if plan.game == "classic" else None
    title = preset.label if preset else _plain_title(plan)
    remark = None
    if plan.missing:
        remark = _ask_for(plan.missing)
    elif preset and {"diameter", "rotation"}.issubset(_free_settings(deck)):
        remark = preset.remark
    description = _describe(plan, preset.cards if preset else None)
    return DeckSize(title, plan.order, plan.per_card, description, remark, plan.missing, preset, plan)


def _plain_title(plan: plans.Plan) -> Message:
    return Message("{per_card} symbols a card", per_card=plan.per_card)


def _resize(deck: Deck, order: int | None, cards: int | None, suited: Mapping[str, Any]) -> Deck:
    deck = edits.with_settings(deck, order=order, cards=cards)
    defaults = _defaults_of(_free_settings(deck))
    return _with_preset_values(deck, {name: suited.get(name, default) for name, default in defaults.items()})


def _describe(plan: plans.Plan, trimmed_to: int | None = None) -> Message:
    return Message(
        "{cards} cards with {per_card} on each, from {needed} symbols (order {order})",
        order=plan.order,
        per_card=plan.per_card,
        cards=min(trimmed_to or plan.cards, plan.cards),
        needed=plan.symbols,
    )


def _ask_for(missing: int) -> Message:
    return Counted("Add {count} more symbol", "Add {count} more symbols", missing)


def _free_settings(deck: Deck) -> list[str]:
    """Return the settings that a size may change: those that are still as a preset, or else the default, left them."""
    left_as = _defaults_of(list(SUITED_TO_SIZE)) | dict(deck.preset_values)
    unchanged = [name for name in SUITED_TO_SIZE if getattr(deck.settings, name) == left_as[name]]
    return [name for name in unchanged if SETTINGS[name].applies_to(deck.settings)]


def _defaults_of(names: list[str]) -> dict[str, Any]:
    return {name: SETTINGS[name].default for name in names}


def _with_preset_values(deck: Deck, values: Mapping[str, Any]) -> Deck:
    """Return the deck with those of these settings that apply to it, remembering that the user did not choose them."""
    values = {name: value for name, value in values.items() if SETTINGS[name].applies_to(deck.settings)}
    remembered = []
    for name, value in sorted((dict(deck.preset_values) | values).items()):
        if name in SUITED_TO_SIZE and value != SETTINGS[name].default:
            remembered.append((name, value))
    return replace(edits.with_settings(deck, **values), preset_values=tuple(remembered))
