"""What the pages after the cards have in common."""

from dataclasses import replace

from rondelle.base import units
from rondelle.base.colours import WHITE
from rondelle.base.geometry import Placement, circle, rounded
from rondelle.base.messages import Message
from rondelle.deck import papers
from rondelle.deck.model import Deck
from rondelle.export.drawing import GREY, INK, Group, Item, Page, Shape, at
from rondelle.export.greyscale import in_ink
from rondelle.export.pages import back_style, cards, patterns
from rondelle.export.text import PageText
from rondelle.symbols.art import Lettering
from rondelle.symbols.model import Form, PictureForm, Symbol, WordForm

BAND_HEIGHT, BAND_ROOM = 8.0, 10.0
FOOTNOTE_SIZE, FOOTNOTE_PITCH = 2.6, 3.2
PALE = "#f1efe9"
HEADING_HEIGHT = 17.0
LARGEST_WORD = 8.0  # short words would otherwise tower over long ones
BARE_PICTURE = 1.7  # its longer side, in radii
SMALLEST_TYPE = 2.5
SMALLEST_PAPER = (140, 200)


class Leaflet:
    """Pages of the deck's paper, or of the usual paper where that is too small."""

    def __init__(self, deck: Deck, is_decorated: bool = False) -> None:
        """A decorated one has a band in the pattern of the backs, if there are any."""
        own = deck.settings.paper.size
        size = own if own and min(own) >= SMALLEST_PAPER[0] and max(own) >= SMALLEST_PAPER[1] else papers.usual().size
        assert size
        self.deck, (self.width, self.height) = deck, size
        self.text, self.look, self.is_american = (
            PageText(deck),
            back_style.style_for(deck),
            units.is_american(self.width),
        )
        self._has_band = is_decorated and (deck.settings.back != "none" or bool(deck.settings.back_colours))
        self.left = max(14.0, min(deck.settings.printer_margin + 2, self.width / 6))
        self.top = self.left + HEADING_HEIGHT + BAND_ROOM * self._has_band
        self.room = self.width - 2 * self.left
        self.depth = self.height - self.top - self.left - 5

    def further_room_for(self, footnote: str) -> float:
        """That its lines take from `depth`."""
        return min(
            FOOTNOTE_PITCH * max(len(self.text.wrapped(footnote, FOOTNOTE_SIZE, self.room)) - 1, 0), self.depth / 2
        )

    def page(self, heading: Message, items: list[Item], footnote: Message | str = "") -> Page:
        text, right, baseline = self.text, self.left + self.room, self.top - HEADING_HEIGHT + 8
        frame = [
            text.line(
                heading,
                self.left,
                baseline,
                8,
                "Black",
                self.look.accent if self._has_band else INK,
                room=0.6 * self.room,
            )
        ]
        if self._has_band:
            outline = rounded(-self.room / 2, -BAND_HEIGHT / 2, self.room, BAND_HEIGHT, 2)
            band = Group((patterns.band(self.look, self.room, BAND_HEIGHT),), clip=outline)
            frame.append(at(self.width / 2, self.left + BAND_HEIGHT / 2 - 2, [band]))
        title = text.at_most(self.deck.settings.title, 2, 4.2, 0.38 * self.room, "Bold")
        for n, words in enumerate(title, 1 - len(title)):
            frame.append(text.line(words, right, baseline + 4.6 * n, 4.2, "Bold", self.look.accent, "right"))
        lines = text.wrapped(footnote, FOOTNOTE_SIZE, self.room)
        for n, words in enumerate(lines, 1 - len(lines)):
            y = self.height - self.left + FOOTNOTE_PITCH * n
            frame.append(text.line(words, self.left, y, FOOTNOTE_SIZE, colour=GREY, room=self.room))
        return Page(self.width, self.height, in_ink(self.deck.settings, (*frame, *items)))


def forms_in_a_row(
    deck: Deck, symbol: Symbol, x: float, y: float, radius: float, text: PageText | None = None
) -> list[Item]:
    """Every face of a symbol, side by side about (x, y), on the card's colour if that is dark.

    Given `text`, captions are left to the caller, and words that would be too small to read are set anew.
    """
    items: list[Item] = []
    dark = cards.is_dark(deck.settings.card_colour)
    behind = deck.settings.card_colour if dark else WHITE
    colour = symbol.colour if symbol.colour and deck.settings.ink == "colour" and not dark else INK
    for n, form in enumerate(map(deck.as_printed, symbol.forms)):
        middle = x + (2 * n + 1 - len(symbol.forms)) * radius * 1.06
        if text and isinstance(form, WordForm) and radius_for(form, SMALLEST_TYPE) > 1.01 * radius:
            lines = text.at_most(form.recipe.spelling, int(radius / 1.6), SMALLEST_TYPE, 2 * radius, "Bold")
            for k, words in enumerate(lines):
                baseline = y + 1.15 * SMALLEST_TYPE * (k + 0.8 - len(lines) / 2)
                items.append(text.line(words, middle, baseline, SMALLEST_TYPE, "Bold", colour, "centre"))
            continue
        if isinstance(form, WordForm):
            items.append(
                cards.draw_form(
                    form, Placement(middle, y, min(radius, radius_for(form, min(0.75 * radius, LARGEST_WORD)))), colour
                )
            )
            continue
        if dark:
            items.append(Shape(circle(complex(middle, y), radius * 1.05), deck.settings.card_colour))
        place = Placement(middle, y, radius)
        if text and form.recipe.caption:
            form, place = _without_caption(form, place)
        items.append(cards.draw_form(form, place, WHITE if dark else INK, behind))
    return items


def _without_caption(form: PictureForm, place: Placement) -> tuple[PictureForm, Placement]:
    parts = tuple(part for part in form.parts if not isinstance(part.art, Lettering))
    left, top, width, height = parts[-1].box
    scale = BARE_PICTURE * place.scale / max(width, height)
    centre = place.centre - scale * complex(left + width / 2, top + height / 2)
    return replace(form, parts=parts), Placement(centre.real, centre.imag, scale)


def radius_for(form: Form, type_size: float) -> float:
    """At which its words have that size; 0 if it has none."""
    art, box = form.parts[-1]
    return type_size / (art.em * box.height) if isinstance(art, Lettering) and art.text else 0.0
