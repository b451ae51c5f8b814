"""Describe a deck's piles or sides for JSON."""

from typing import Any

from rondelle.deck import roles
from rondelle.deck.model import ROLES, Card, Deck
from rondelle.symbols.model import WordForm


def describe_roles(deck: Deck) -> dict[str, Any]:
    """Return the keys that list the word cards and the picture cards. A deck whose forms are mixed has none."""
    if deck.settings.faces == "mixed":
        return {}
    described: dict[str, Any] = {"faces": deck.settings.faces}
    for role in ROLES:
        cards = roles.cards_with_role(deck, role)
        described[f"{role}_cards"] = [_describe_card(deck, number, card) for number, card in cards.items()]
    return described


def _describe_card(deck: Deck, number: int, card: Card) -> dict[str, Any]:
    forms = map(deck.form, card.spots)
    return {
        "number": number,
        "symbols": [deck.by_id[spot.symbol].name for spot in card.spots],
        "texts": [form.recipe.spelling if isinstance(form, WordForm) else None for form in forms],
    }
