"""What the pages after the cards have in common."""

from rondelle.base.geometry import Placement, circle
from rondelle.base.messages import Message
from rondelle.deck import paper
from rondelle.deck.model import Deck
from rondelle.export.drawing import GREY, INK, WHITE, Item, Page, Shape
from rondelle.export.greying import in_ink
from rondelle.export.pages import cards
from rondelle.export.text import Setter
from rondelle.symbols.model import Symbol, WordFace

ACCENT = "#c8452c"
PALE = "#f1efe9"
HEADING_HEIGHT = 17.0
SMALLEST_PAPER = (140, 200)


class Leaflet:
    """Pages of the deck's paper, or of the usual paper where that is too small."""

    def __init__(self, deck: Deck) -> None:
        own = deck.settings.paper.size
        size = own if own and min(own) >= SMALLEST_PAPER[0] and max(own) >= SMALLEST_PAPER[1] else paper.usual().size
        assert size
        self.deck, (self.width, self.height) = deck, size
        self.text = Setter(deck)
        self.left = max(14.0, min(deck.settings.printer_margin + 2, self.width / 6))
        self.top = self.left + HEADING_HEIGHT
        self.room = self.width - 2 * self.left
        self.depth = self.height - self.top - self.left - 5

    def page(self, heading: Message, items: list[Item], footnote: Message | str = "") -> Page:
        text, title, right = self.text, self.deck.settings.title, self.left + self.room
        frame = [text.line(heading, self.left, self.left + 8, 8, "Black", room=0.6 * self.room)]
        if title:
            frame.append(text.line(title, right, self.left + 8, 4.5, "Bold", ACCENT, "right", 0.38 * self.room))
        lines = text.wrapped(footnote, 2.6, self.room)
        for n, words in enumerate(lines, 1 - len(lines)):
            frame.append(
                text.line(words, self.left, self.height - self.left + 3.2 * n, 2.6, colour=GREY, room=self.room)
            )
        return Page(self.width, self.height, in_ink(self.deck.settings, (*frame, *items)))


def faces_in_a_row(deck: Deck, symbol: Symbol, x: float, y: float, radius: float) -> list[Item]:
    """Every face of a symbol, side by side about (x, y), on the card's colour if that is dark."""
    items: list[Item] = []
    dark = cards.is_dark(deck.settings.card_colour)
    behind = deck.settings.card_colour if dark else WHITE
    colour = symbol.colour if symbol.colour and deck.settings.ink == "colour" and not dark else INK
    for n, face in enumerate(map(deck.as_printed, symbol.faces)):
        middle = x + (2 * n + 1 - len(symbol.faces)) * radius * 1.06
        if isinstance(face, WordFace):
            items.append(cards.face(face, Placement(middle, y, min(radius, _word_radius(face, radius))), colour))
            continue
        if dark:
            items.append(Shape(circle(complex(middle, y), radius * 1.05), deck.settings.card_colour))
        items.append(cards.face(face, Placement(middle, y, radius), WHITE if dark else INK, behind))
    return items


def _word_radius(face: WordFace, radius: float) -> float:
    """Short words would otherwise tower over long ones."""
    art, box = face.parts[-1]
    return 0.75 * radius / (getattr(art, "em", 1) * box.height)
