"""Five ways to play, as a page or as a card."""

from rondelle.base.geometry import circle
from rondelle.deck.model import Deck
from rondelle.export import text
from rondelle.export.drawing import GREY, INK, Group, Item, Page, Shape, at
from rondelle.export.pages import cards
from rondelle.export.pages.leaflet import ACCENT, Leaflet

GLOW = "#ffd9cf"
IDEAS = {
    "classic": "Any two cards have exactly one symbol in common. Be the first to find it and say its name.",
    "twin": "Any two cards have exactly two symbols in common. Be the first to find and name both.",
    "triple": "Any three cards have exactly one symbol in common. Be the first to find it and say its name.",
}
SMALL_PRINT = "Size and turn do not matter. If two players call at once, whoever touches the card first has it."

# Name, the way in full, and the way in brief. {middle} is what a player's card is compared with.
WAYS = (
    (
        "Harvest",
        "Deal one card to each player and lay the rest face up in {piles}. Name the match between your top card "
        "and {middle}, and take a card from there onto your own. When the middle runs out, most cards wins.",
        "One card each. Match {middle} to win a card. Most cards wins.",
    ),
    (
        "Spring clean",
        "Lay {cards} face up in the middle and share out the rest. Name the match between your top card and "
        "{middle}, and lay yours down on top. The first with nothing left wins.",
        "Share out the deck. Match {middle} to lay yours down. First out wins.",
    ),
    (
        "Quick draw",
        "One player turns up {group} cards at once. Whoever names the match keeps them, and turns up the next. "
        "When the deck is used up, most cards wins.",
        "Turn up {group} cards. Name the match to keep them.",
    ),
    (
        "Caterpillar",
        "A gentle game, with no race. Lay {cards} on the floor. Take turns to add a card to the line, naming "
        "what it shares with the last {last}. Help each other, and see how long the caterpillar grows.",
        "No race: take turns to add a card to a line, naming each match.",
    ),
    (
        "Beat the clock",
        "Alone or as a team. Set a timer for two minutes and lay down {cards}. Turn up one card after another, "
        "naming each match with the last {last}. Count your cards, then try to beat your record.",
        "How many matches can you name in two minutes?",
    ),
)
_TWO = {
    "piles": "a pile in the middle",
    "middle": "the middle card",
    "cards": "one card",
    "group": "two",
    "last": "one",
}
_THREE = {
    "piles": "two piles",
    "middle": "both middle cards",
    "cards": "two cards",
    "group": "three",
    "last": "two",
}


def _worded(deck: Deck, words: str) -> str:
    return words.format_map(_THREE if deck.settings.game == "triple" else _TWO)


def _idea(deck: Deck) -> str:
    idea = IDEAS[deck.settings.game]
    if any(len(symbol.faces) > 1 for symbol in deck.playing):
        return f"{idea} The same thing may be shown in different ways."
    return idea


def pages(deck: Deck) -> list[Page]:
    leaflet = Leaflet(deck)
    zoom = min(leaflet.room / 182, leaflet.depth / 245)
    room = leaflet.room / zoom
    items, y = text.paragraph(f"{_idea(deck)} {SMALL_PRINT}", 0, 3, 4.6, room)
    items += _example(deck, room / 2, y + 28)
    y += 69
    for number, (name, way, _) in enumerate(WAYS, 1):
        items += [
            Shape(circle(complex(4.5, y - 1.6), 4.5), ACCENT),
            text.line(str(number), 4.5, y + 0.2, 5.4, "Black", cards.WHITE, "centre"),
            text.line(name, 13, y, 5.6, "Black"),
        ]
        lines, y = text.paragraph(_worded(deck, way), 13, y + 6.2, 4.1, room - 13)
        items += lines
        y += 8
    return [leaflet.page("How to play", [at(leaflet.left, leaflet.top, items, zoom)])]


def _example(deck: Deck, x: float, y: float) -> list[Item]:
    """The first cards, with a glow behind their match."""
    shown, shape = deck.kept[: 3 if deck.settings.game == "triple" else 2], deck.settings.card
    match = set.intersection(*({spot.symbol for spot in card.spots} for card in shown))
    zoom, items = 54 / shape.height, []
    for n, card in enumerate(shown):
        glows = [
            Shape(circle(spot.placement.centre, spot.placement.scale + 1), GLOW)
            for spot in card.spots
            if spot.symbol in match and spot.placement
        ]
        drawn = [
            Shape(shape.outline(), stroke=GREY, width=0.25 / zoom),
            *cards.symbols(deck, card),
        ]
        items.append(
            at(
                x + (n - (len(shown) - 1) / 2) * 60,
                y,
                [cards.blank(deck), Group(tuple(glows), clip=shape.outline()), *drawn],
                zoom,
            )
        )
    return list(items)


def card(deck: Deck) -> list[Item]:
    """Laid out for a circle of 85 mm, which fits within every shape."""
    dark = cards.is_dark(deck.settings.background)
    ink, accent = (cards.WHITE, cards.WHITE) if dark else (INK, ACCENT)
    items = [text.line("How to play", 0, -28.5, 5.5, "Black", accent, "centre")]
    y = -23.0
    for words in text.wrapped(_idea(deck), 2.8, 56):
        items.append(text.line(words, 0, y, 2.8, "Regular", ink, "centre"))
        y += 3.4
    y = max(y + 2.5, -12.5)
    for name, _, brief in WAYS:
        items.append(text.line(name, 0, y, 3.3, "Black", accent, "centre"))
        items.append(
            text.line(
                _worded(deck, brief),
                0,
                y + 3.3,
                2.6,
                "Regular",
                ink,
                "centre",
                2 * (38**2 - (y + 4) ** 2) ** 0.5,
            )
        )
        y += 8.3
    inner: Group = at(0, 0, items, (deck.settings.diameter / 2 - max(deck.settings.margin, 2)) / 39.5)
    return [inner]
