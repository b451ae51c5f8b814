"""The wording of the ways to play, for the page of rules, the leaflet and the rules card."""

from typing import NamedTuple

from rondelle.base.messages import Message
from rondelle.deck import roles
from rondelle.deck.model import Deck


class WayToPlay(NamedTuple):
    """One of the games that can be played with a deck."""

    name: Message
    in_full: Message
    in_brief: Message  # for the card, and for a leaflet that is short of room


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
_SNOWBALL = WayToPlay(
    Message("Snowball"),
    Message(
        "Everyone turns up one card in their hand. Name the match with another player's top card, and put all "
        "your cards on it. Whoever is left with the snowball must keep it. Deal again while cards last. Fewest cards "
        "wins."
    ),
    Message("One card each. Match another's to pass yours on. Last with cards loses."),
)
_SPECIAL_DELIVERY = WayToPlay(
    Message("Special delivery"),
    Message(
        "Deal one card to each player and lay the rest face up in the middle. Name the match between the middle "
        "card and another player's top card, and deliver it onto theirs. When the middle runs out, fewest cards wins."
    ),
    Message("Match the middle card to another's, and give it to them. Fewest wins."),
)
_SNOWBALL_OF_TWO_KINDS = _SNOWBALL._replace(
    in_brief=Message("Hold one kind, lay out the other. Match another's to pass yours on. Last holder loses.")
)

_MATCHING_TWO_CARDS = (
    _HARVEST,
    _SPRING_CLEAN,
    _QUICK_DRAW,
    _CATERPILLAR,
    _BEAT_THE_CLOCK,
    _SNOWBALL,
    _SPECIAL_DELIVERY,
)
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
    _SNOWBALL._replace(
        in_full=Message(
            "Lay one card in the middle. Everyone turns up one in their hand. Name the match between your top card, "
            "the middle card and another player's, and put all your cards on theirs. Whoever is left with the "
            "snowball must keep it. Deal again while cards last. Fewest cards wins."
        ),
        in_brief=Message("One card each. Match the middle and another's to pass yours on. Last with cards loses."),
    ),
    _SPECIAL_DELIVERY._replace(
        in_full=Message(
            "Deal one card to each player and lay the rest face up in two piles. Name the match between both middle "
            "cards and another player's top card, and deliver one of the two onto theirs. When a pile runs out, "
            "fewest cards wins."
        ),
        in_brief=Message("Match both middle cards to another's, and give them one. Fewest wins."),
    ),
)


def ways_to_play(deck: Deck) -> tuple[WayToPlay, ...]:
    """Return the seven ways to play, worded for the cards that the deck's game compares."""
    if deck.settings.faces != "mixed":
        first, second = roles.role_names(deck).values()
        ways = _ways_with_piles if deck.settings.faces == "piles" else _ways_with_sides
        return ways(first=first, second=second)
    return _MATCHING_THREE_CARDS if deck.settings.game == "triple" else _MATCHING_TWO_CARDS


def _ways_with_piles(first: Message, second: Message) -> tuple[WayToPlay, ...]:
    """Return the ways to play with the piles named `first` and `second`. In none do two cards of one pile meet."""
    return (
        _HARVEST._replace(
            in_full=Message(
                "Give each player one “{first}” card, and lay the “{second}” pile face up in the middle. Name the "
                "match between your card and the middle card, and win that card. Lay it aside, face down. When the "
                "middle runs out, most cards wins.",
                first=first,
                second=second,
            ),
            in_brief=Message("One card each from one pile. Match the other pile's cards to win them."),
        ),
        _SPRING_CLEAN._replace(
            in_full=Message(
                "Share out the “{first}” pile, and lay the “{second}” pile face up in the middle. Name the match "
                "between your top card and the middle card, and put both away. The first with nothing left wins.",
                first=first,
                second=second,
            ),
            in_brief=Message("Share out one pile. Match the other to put both cards away. First out wins."),
        ),
        _QUICK_DRAW._replace(
            in_full=Message(
                "One player turns up a card from each pile at once. Whoever names the match keeps them, and turns "
                "up the next. When a pile is used up, most cards wins."
            ),
            in_brief=Message("Turn up a card from each pile. Name the match to keep them."),
        ),
        _CATERPILLAR._replace(
            in_full=Message(
                "A gentle game, with no race. Lay one card on the floor. Take turns to add a card to the line, "
                "always from the other pile, naming what it shares with the last one. See how long the caterpillar "
                "grows."
            ),
            in_brief=Message("No race: lay a line from each pile in turn, naming each match."),
        ),
        _BEAT_THE_CLOCK._replace(
            in_full=Message(
                "Alone or as a team. Set a timer for two minutes. Turn up a card from each pile in turn, naming "
                "each match with the last one. Count your cards, then try to beat your record."
            )
        ),
        _SNOWBALL_OF_TWO_KINDS._replace(
            in_full=Message(
                "Everyone lays out one “{second}” card, and holds one “{first}” card. Match your top card with the "
                "laid-out card of someone who still holds any, and pass them all you hold. Whoever is left with the "
                "snowball must keep it. Deal new hands while cards last. Fewest cards wins.",
                first=first,
                second=second,
            )
        ),
        _SPECIAL_DELIVERY._replace(
            in_full=Message(
                "Give each player one “{first}” card, and lay the “{second}” pile face up in the middle. Name the "
                "match between the middle card and another player's card, and deliver it to them, face down. When "
                "the middle runs out, fewest cards wins.",
                first=first,
                second=second,
            ),
            in_brief=Message("One card each from one pile. Match the other's cards to give them away. Fewest wins."),
        ),
    )


def _ways_with_sides(first: Message, second: Message) -> tuple[WayToPlay, ...]:
    """Return the ways to play with the sides named `first` and `second`. In none do two sides of one kind meet."""
    return (
        _HARVEST._replace(
            in_full=Message(
                "Deal one card to each player, with “{first}” up. Lay the rest in the middle, with “{second}” up. "
                "Name the match between your top card and the middle card. Take that card, and turn it over onto "
                "your own. When the middle runs out, most cards wins.",
                first=first,
                second=second,
            ),
            in_brief=Message("One card each. Match the middle card to win it, and turn it over."),
        ),
        _SPRING_CLEAN._replace(
            in_full=Message(
                "Lay one card in the middle, with “{second}” up. Share out the rest, with “{first}” up. Name the "
                "match between your top card and the middle card, and turn yours over onto it. The first with "
                "nothing left wins.",
                first=first,
                second=second,
            ),
            in_brief=Message("Share out the deck. Match the middle card to turn yours onto it. First out wins."),
        ),
        _QUICK_DRAW._replace(
            in_full=Message(
                "Stack the cards, all the same side up. Turn the top one over, and lay it beside the stack. Whoever "
                "names its match with the stack keeps it, and turns over the next. Most cards wins."
            ),
            in_brief=Message("Turn over the stack's top card. Match it with the next to keep it."),
        ),
        _CATERPILLAR._replace(
            in_full=Message(
                "A gentle game, with no race. Lay one card on the floor. Take turns to add a card to the line, "
                "always with the other side up, naming what it shares with the last one. See how long the "
                "caterpillar grows."
            ),
            in_brief=Message("No race: lay a line with each side up in turn, naming each match."),
        ),
        _BEAT_THE_CLOCK._replace(
            in_full=Message(
                "Alone or as a team. Stack the cards, all the same side up, and set a timer for two minutes. Turn "
                "over one card after another, naming its match with the stack. Count your cards, then try to beat "
                "your record."
            )
        ),
        _SNOWBALL_OF_TWO_KINDS._replace(
            in_full=Message(
                "Everyone lays out a card with “{second}” up, and holds one with “{first}” up. Match your top card "
                "with the laid-out card of someone who still holds any, and pass them all you hold. Whoever is left "
                "with the snowball must keep it. Deal new hands while cards last. Fewest cards wins.",
                first=first,
                second=second,
            )
        ),
        _SPECIAL_DELIVERY._replace(
            in_full=Message(
                "Deal one card to each player, with “{first}” up. Lay the rest in the middle, with “{second}” up. "
                "Name the match between the middle card and another player's top card, and turn it over onto theirs. "
                "When the middle runs out, fewest cards wins.",
                first=first,
                second=second,
            ),
            in_brief=Message("Match the middle card to another's, and turn it onto theirs. Fewest wins."),
        ),
    )
