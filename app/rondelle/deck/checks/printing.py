"""Find settings that are allowed, but will not print as the user expects."""

import math
from collections.abc import Iterator

from rondelle.base import languages
from rondelle.base.messages import Counted, Hint, Listed, Message, Option
from rondelle.base.text import without_emoji
from rondelle.deck import roles
from rondelle.deck.checks import remedies
from rondelle.deck.checks.problems import Kind, Problem
from rondelle.deck.destinations import Destination, destination_of
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import SETTINGS
from rondelle.symbols.concerns import Concern, subject_of

LEAST_MARGIN_FOR_SETS_MM = 2


def check_card_selection(deck: Deck) -> Iterator[Problem]:
    """Remind the user that only some of the cards are chosen for printing."""
    if not deck.settings.only:
        return
    message = Counted(
        "Only {count} of the {cards} cards is printed. Choose all{how} to print the rest.",
        "Only {count} of the {cards} cards are printed. Choose all{how} to print the rest.",
        len(set(deck.settings.only)),
        cards=len(deck.kept),
        how=Hint("only", "all"),
    )
    print_all = remedies.change_settings(deck, Message("Print all the cards"), only="all")
    concern = Concern(Kind.ONLY_SOME_CARDS.value, frozenset({subject_of(*deck.settings.only)}))
    yield Problem(Kind.ONLY_SOME_CARDS, message, remedies=print_all, concern=concern)


def check_title_and_dedication(deck: Deck) -> Iterator[Problem]:
    """Find what would be left out of the title or the dedication."""
    settings = deck.settings
    # A sign such as a heart is printed, though not in colour as its variation selector asks.
    texts = [text.replace("\ufe0f", "") for text in (settings.title, settings.dedication)]
    if any(without_emoji(text) != text for text in texts):
        message = Message("Emoji cannot be printed in the title or the dedication, and are left out.")
        plain = {"title": without_emoji(settings.title), "dedication": without_emoji(settings.dedication)}
        remove = remedies.change_settings(deck, Message("Remove the emoji"), **plain)
        yield Problem(Kind.EMOJI_IN_TITLE, message, remedies=remove)


def check_page_language(deck: Deck) -> Iterator[Problem]:
    """Find wording of Rondelle's own that would be printed in English, for want of a translation."""
    settings = deck.settings
    back_shows_default_title = settings.back not in ("none", "picture") and not settings.title
    if not (settings.extras or back_shows_default_title or settings.faces == "piles"):
        return
    if settings.language and settings.language not in languages.translated():
        message = Message(
            "The pages are in English, since they have no translation into this language: {language}.",
            language=Message(languages.LANGUAGES[settings.language].name),
        )
        yield Problem(Kind.UNTRANSLATED_PAGES, message)


def check_class_sets(deck: Deck) -> Iterator[Problem]:
    """Find a margin that is too narrow for the letters that tell class sets apart."""
    if deck.settings.sets > 1 and deck.settings.margin < LEAST_MARGIN_FOR_SETS_MM:
        message = Message(
            "The letters of the class sets lie in the margin, and will be hard to read. Make it {margin} mm{how}.",
            margin=LEAST_MARGIN_FOR_SETS_MM,
            how=Hint("margin", LEAST_MARGIN_FOR_SETS_MM),
        )
        label = Message("Set the margin to {margin} mm", margin=LEAST_MARGIN_FOR_SETS_MM)
        widen = remedies.change_settings(deck, label, margin=LEAST_MARGIN_FOR_SETS_MM)
        yield Problem(Kind.NARROW_MARGIN_FOR_SETS, message, remedies=widen)


def check_line_on_labels(deck: Deck) -> Iterator[Problem]:
    """Find a cut line on labels, which are cut already."""
    if deck.settings.paper.labels and deck.settings.cut == "line":
        message = Message("The cut line will be printed on the labels. Leave it out{how}.", how=Hint("cut", "none"))
        yield Problem(Kind.PRINTED_CUT_LINE, message, remedies=remedies.leave_out_cut_line(deck))


def check_edge_of_labels(deck: Deck) -> Iterator[Problem]:
    """Find an empty edge of the paper that reaches into the labels. Unlike cards, they cannot move out of its way."""
    paper = deck.settings.paper
    grid = paper.labels
    if not grid or not paper.size:
        return
    width, height = paper.size
    right = width - grid.left - (grid.columns - 1) * grid.pitch_x - grid.diameter
    bottom = height - grid.top - (grid.rows - 1) * grid.pitch_y - grid.diameter
    room = max(round(min(grid.left, grid.top, right, bottom), 1), 0)
    if deck.settings.printer_margin > room:
        edge = math.floor(room)
        message = Message(
            "The paper's empty edge reaches into the outer labels. Make it {edge} mm{how}.",
            edge=edge,
            how=Hint("printer_margin", edge),
        )
        label = Message("Set the paper's edge to {edge} mm", edge=edge)
        yield Problem(Kind.LABELS_CUT_OFF, message, remedies=remedies.change_settings(deck, label, printer_margin=edge))


def check_alignment(deck: Deck) -> Iterator[Problem]:
    """Find corrections for the user's own printer where they would only do harm."""
    settings = deck.settings
    destination = destination_of(settings)
    names = []
    if destination in (Destination.SHOP, Destination.LABELS) and roles.has_backs(settings):
        names += ["back_offset", "back_scale"]  # a label's back is no second side
    if destination is Destination.SHOP and settings.paper.size:
        names.append("front_scale")
    needless = {name: SETTINGS[name].default for name in names if getattr(settings, name) != SETTINGS[name].default}
    if needless:
        message = Message(
            "Corrections for your own printer would put this print out of place. Reset {options}.",
            options=Listed(map(Option, needless)),
        )
        reset = remedies.change_settings(deck, Message("Reset the corrections"), **needless)
        yield Problem(Kind.NEEDLESS_ALIGNMENT, message, remedies=reset)


def check_ink(deck: Deck) -> Iterator[Problem]:
    """Find the user's choices that printing without colour would override."""
    if deck.settings.ink == "colour":
        return
    in_colour = remedies.change_settings(deck, Message("Print in colour"), ink="colour")
    if deck.settings.back == "picture" and deck.settings.faces != "sides":
        message = Message("To save ink, the backs have a line pattern in place of your picture.")
        yield Problem(Kind.BACK_PICTURE_UNUSED, message, remedies=in_colour)
    if any(symbol.colour for symbol in deck.playing):
        message = Message("In this ink the words are black, so their colours are lost.")
        yield Problem(Kind.WORD_COLOURS_LOST, message, remedies=in_colour)
