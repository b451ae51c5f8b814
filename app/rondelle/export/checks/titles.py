"""Check how the title will print on the backs, the box and the leaflet."""

from collections.abc import Iterator, Sequence

from rondelle.base import units
from rondelle.base.messages import Hint, Message
from rondelle.base.text import without_emoji
from rondelle.deck import roles
from rondelle.deck.checks import remedies
from rondelle.deck.checks.problems import Kind, Problem
from rondelle.deck.model import ROLES, Deck
from rondelle.deck.settings.options import USUAL_LOOK
from rondelle.export.drawing import Item, find_words
from rondelle.export.pages import backs, box_art
from rondelle.export.pages.leaflet import size as leaflet_size
from rondelle.export.pages.looks.lettering import DisplayText
from rondelle.export.pages.titles import DEFAULT_TITLE
from rondelle.export.sheets import box
from rondelle.symbols.concerns import Concern, subject_of

SMALLEST_TITLE = 8.0  # points


def check_size(deck: Deck) -> Iterator[Problem]:
    """Find a title that would print tiny somewhere."""
    title = without_emoji(deck.settings.title)
    if not title:
        return
    sizes = [(_size_of(title, items), message) for message, items in _places(deck)]
    too_small = [(size, message) for size, message in sizes if 0 < size < SMALLEST_TITLE]
    if too_small:
        size, place = min(too_small, key=lambda found: found[0])
        message = Message(
            "The title would print at only {size:.0f} pt {place}. Shorten it{how}, and say the rest in the dedication.",
            size=int(size),
            place=place,
            how=Hint("title"),
        )
        concern = Concern(Kind.SMALL_TITLE.value, frozenset({subject_of(title)}), size)
        yield Problem(Kind.SMALL_TITLE, message, concern=concern)


def check_font(deck: Deck) -> Iterator[Problem]:
    """Find a title that would not print in the font that was chosen for it, or not in full."""
    settings = deck.settings
    if settings.look == "none":
        if settings.title_font:
            message = Message("The font for the title is used only in a look. Choose one{how}.", how=Hint("look"))
            choose = remedies.change_settings(deck, Message("Choose a plain look"), look=USUAL_LOOK)
            yield Problem(Kind.TITLE_FONT, message, remedies=choose)
        return
    if not without_emoji(settings.title) and not settings.title_font:
        return

    text = DisplayText(deck, without_emoji(settings.title) or DEFAULT_TITLE)
    concern = Concern(Kind.TITLE_FONT.value, frozenset({subject_of(text.words, settings.title_font)}))
    if not text.family:
        message = Message("The title is in a plain font, because Qt lacks a system library. Install what is missing.")
        yield Problem(Kind.TITLE_FONT, message, concern=concern)
    elif text.missing_letters:
        message = Message(
            "No installed font has these letters of the title: {letters}. Install one that has, or change it{how}.",
            letters=text.missing_letters,
            how=Hint("title"),
        )
        yield Problem(Kind.TITLE_FONT, message, concern=concern)
    elif settings.title_font and text.family != settings.title_font:
        message = Message(
            "The font “{font}” is not installed, or lacks some letters of the title. Another stands in for it.",
            font=settings.title_font,
        )
        use_own = remedies.change_settings(deck, Message("Use the look's own font"), title_font="")
        yield Problem(Kind.TITLE_FONT, message, remedies=use_own, concern=concern)


def _places(deck: Deck) -> Iterator[tuple[Message, Sequence[Item]]]:
    """Yield each printed place that has the title, in words and as it is drawn."""
    settings = deck.settings
    if roles.has_backs(settings) and settings.faces != "sides":
        pile = ROLES[-1] if settings.faces == "piles" else None
        yield Message("on the backs"), [backs.draw_back(deck, pile=pile)]
    if "box" in settings.extras:
        lid, _ = box.measure_halves(deck)
        yield Message("on the box"), [box_art.draw_floor(deck, lid)]
        yield Message("on the box"), box_art.draw_wall(deck, lid, is_side=False)
    if "leaflet" in settings.extras:
        page = leaflet_size.measure(deck)
        yield Message("on the leaflet"), [backs.draw_cover(deck, page.width, page.height)]


def _size_of(title: str, items: Sequence[Item]) -> float:
    """Return the type size of the title among these items, in points, or 0 if it is not there."""
    sizes = [size for words, size in find_words(items) if words and words in title]
    return max(sizes, default=0) / units.POINT
