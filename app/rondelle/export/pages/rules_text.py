"""The idea of the game, in words. The ways to play it are in `rules_ways.py`."""

from rondelle.base.messages import Message, join_messages
from rondelle.deck import roles
from rondelle.deck.model import Deck

HEADING = Message("How to play")
IDEAS = {
    "classic": Message("Any two cards have exactly one symbol in common. Be the first to find it and say its name."),
    "twin": Message("Any two cards have exactly two symbols in common. Be the first to find and name both."),
    "triple": Message("Any three cards have exactly one symbol in common. Be the first to find it and say its name."),
}
SMALL_PRINT = Message(
    "Size and turn do not matter. If two players call at once, whoever touches the card first has it."
)


def describe_contents(deck: Deck) -> Message:
    """Return what the box holds."""
    return Message("{cards} cards of {symbols} symbols", cards=len(deck.kept), symbols=len(deck.kept[0].spots))


def describe_game(deck: Deck) -> Message:
    """Return the idea of the deck's game, in a sentence or two."""
    if deck.settings.faces != "mixed":
        return _describe_piles_or_sides(deck)
    idea = IDEAS[deck.settings.game]
    if any(len(symbol.forms) > 1 for symbol in deck.playing):
        return join_messages(idea, Message("The same thing may be shown in different ways."))
    return idea


def _describe_piles_or_sides(deck: Deck) -> Message:
    first, second = roles.role_names(deck).values()
    if deck.settings.faces == "piles":
        set_up = Message(
            "Sort the cards by their backs into two piles: “{first}” and “{second}”. Play one against the other.",
            first=first,
            second=second,
        )
    else:
        set_up = Message(
            "Each card has two sides: “{first}” and “{second}”. Play one against the other.",
            first=first,
            second=second,
        )
    if deck.settings.game == "twin":
        return join_messages(set_up, Message("Two such cards share exactly two things. Be the first to name both."))
    return join_messages(set_up, Message("Two such cards share exactly one thing. Be the first to name it."))
