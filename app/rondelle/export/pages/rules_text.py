"""The wording of the rules."""

from typing import NamedTuple

from rondelle.base.messages import Message, together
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


class Way(NamedTuple):
    name: Message
    in_full: Message
    in_brief: Message  # for a card


_WITH_TWO = (
    Way(
        Message("Harvest"),
        Message(
            "Deal one card to each player and lay the rest face up in a pile in the middle. Name the match between "
            "your top card and the middle card, and take a card from there onto your own. When the middle runs out, "
            "most cards wins."
        ),
        Message("One card each. Match the middle card to win a card. Most cards wins."),
    ),
    Way(
        Message("Spring clean"),
        Message(
            "Lay one card face up in the middle and share out the rest. Name the match between your top card and "
            "the middle card, and lay yours down on top. The first with nothing left wins."
        ),
        Message("Share out the deck. Match the middle card to lay yours down. First out wins."),
    ),
    Way(
        Message("Quick draw"),
        Message(
            "One player turns up two cards at once. Whoever names the match keeps them, and turns up the next. "
            "When the deck is used up, most cards wins."
        ),
        Message("Turn up two cards. Name the match to keep them."),
    ),
    Way(
        Message("Caterpillar"),
        Message(
            "A gentle game, with no race. Lay one card on the floor. Take turns to add a card to the line, naming "
            "what it shares with the last one. Help each other, and see how long the caterpillar grows."
        ),
        Message("No race: take turns to add a card to a line, naming each match."),
    ),
    Way(
        Message("Beat the clock"),
        Message(
            "Alone or as a team. Set a timer for two minutes and lay down one card. Turn up one card after another, "
            "naming each match with the last one. Count your cards, then try to beat your record."
        ),
        Message("How many matches can you name in two minutes?"),
    ),
)
_WITH_THREE = (
    _WITH_TWO[0]._replace(
        in_full=Message(
            "Deal one card to each player and lay the rest face up in two piles. Name the match between your top card "
            "and both middle cards, and take a card from there onto your own. When the middle runs out, most cards "
            "wins."
        ),
        in_brief=Message("One card each. Match both middle cards to win a card. Most cards wins."),
    ),
    _WITH_TWO[1]._replace(
        in_full=Message(
            "Lay two cards face up in the middle and share out the rest. Name the match between your top card and "
            "both middle cards, and lay yours down on top. The first with nothing left wins."
        ),
        in_brief=Message("Share out the deck. Match both middle cards to lay yours down. First out wins."),
    ),
    _WITH_TWO[2]._replace(
        in_full=Message(
            "One player turns up three cards at once. Whoever names the match keeps them, and turns up the next. "
            "When the deck is used up, most cards wins."
        ),
        in_brief=Message("Turn up three cards. Name the match to keep them."),
    ),
    _WITH_TWO[3]._replace(
        in_full=Message(
            "A gentle game, with no race. Lay two cards on the floor. Take turns to add a card to the line, naming "
            "what it shares with the last two. Help each other, and see how long the caterpillar grows."
        )
    ),
    _WITH_TWO[4]._replace(
        in_full=Message(
            "Alone or as a team. Set a timer for two minutes and lay down two cards. Turn up one card after another, "
            "naming each match with the last two. Count your cards, then try to beat your record."
        )
    ),
)


def ways(deck: Deck) -> tuple[Way, ...]:
    return _WITH_THREE if deck.settings.game == "triple" else _WITH_TWO


def idea(deck: Deck) -> Message:
    has_forms = any(len(symbol.forms) > 1 for symbol in deck.playing)
    return together(
        IDEAS[deck.settings.game], Message("The same thing may be shown in different ways.") if has_forms else None
    )
