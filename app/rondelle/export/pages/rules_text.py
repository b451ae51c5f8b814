"""The wording of the rules, for the page and for the card."""

from typing import NamedTuple

from rondelle.base.messages import Message, join_messages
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


class WayToPlay(NamedTuple):
    """One of the games that can be played with a deck."""

    name: Message
    in_full: Message  # for the page
    in_brief: Message  # for the card


_HARVEST = WayToPlay(
    Message("Harvest"),
    Message(
        "Deal one card to each player and lay the rest face up in a pile in the middle. Name the match between "
        "your top card and the middle card, and take a card from there onto your own. When the middle runs out, "
        "most cards wins."
    ),
    Message("One card each. Match the middle card to win a card. Most cards wins."),
)
_SPRING_CLEAN = WayToPlay(
    Message("Spring clean"),
    Message(
        "Lay one card face up in the middle and share out the rest. Name the match between your top card and "
        "the middle card, and lay yours down on top. The first with nothing left wins."
    ),
    Message("Share out the deck. Match the middle card to lay yours down. First out wins."),
)
_QUICK_DRAW = WayToPlay(
    Message("Quick draw"),
    Message(
        "One player turns up two cards at once. Whoever names the match keeps them, and turns up the next. "
        "When the deck is used up, most cards wins."
    ),
    Message("Turn up two cards. Name the match to keep them."),
)
_CATERPILLAR = WayToPlay(
    Message("Caterpillar"),
    Message(
        "A gentle game, with no race. Lay one card on the floor. Take turns to add a card to the line, naming "
        "what it shares with the last one. Help each other, and see how long the caterpillar grows."
    ),
    Message("No race: take turns to add a card to a line, naming each match."),
)
_BEAT_THE_CLOCK = WayToPlay(
    Message("Beat the clock"),
    Message(
        "Alone or as a team. Set a timer for two minutes and lay down one card. Turn up one card after another, "
        "naming each match with the last one. Count your cards, then try to beat your record."
    ),
    Message("How many matches can you name in two minutes?"),
)

_MATCHING_TWO_CARDS = (_HARVEST, _SPRING_CLEAN, _QUICK_DRAW, _CATERPILLAR, _BEAT_THE_CLOCK)
_MATCHING_THREE_CARDS = (
    _HARVEST._replace(
        in_full=Message(
            "Deal one card to each player and lay the rest face up in two piles. Name the match between your top card "
            "and both middle cards, and take a card from there onto your own. When the middle runs out, most cards "
            "wins."
        ),
        in_brief=Message("One card each. Match both middle cards to win a card. Most cards wins."),
    ),
    _SPRING_CLEAN._replace(
        in_full=Message(
            "Lay two cards face up in the middle and share out the rest. Name the match between your top card and "
            "both middle cards, and lay yours down on top. The first with nothing left wins."
        ),
        in_brief=Message("Share out the deck. Match both middle cards to lay yours down. First out wins."),
    ),
    _QUICK_DRAW._replace(
        in_full=Message(
            "One player turns up three cards at once. Whoever names the match keeps them, and turns up the next. "
            "When the deck is used up, most cards wins."
        ),
        in_brief=Message("Turn up three cards. Name the match to keep them."),
    ),
    _CATERPILLAR._replace(
        in_full=Message(
            "A gentle game, with no race. Lay two cards on the floor. Take turns to add a card to the line, naming "
            "what it shares with the last two. Help each other, and see how long the caterpillar grows."
        )
    ),
    _BEAT_THE_CLOCK._replace(
        in_full=Message(
            "Alone or as a team. Set a timer for two minutes and lay down two cards. Turn up one card after another, "
            "naming each match with the last two. Count your cards, then try to beat your record."
        )
    ),
)


def ways_to_play(deck: Deck) -> tuple[WayToPlay, ...]:
    """Return the five ways to play, worded for the number of cards that the deck's game compares."""
    return _MATCHING_THREE_CARDS if deck.settings.game == "triple" else _MATCHING_TWO_CARDS


def describe_game(deck: Deck) -> Message:
    """Return the idea of the deck's game, in a sentence or two."""
    idea = IDEAS[deck.settings.game]
    if any(len(symbol.forms) > 1 for symbol in deck.playing):
        return join_messages(idea, Message("The same thing may be shown in different ways."))
    return idea
