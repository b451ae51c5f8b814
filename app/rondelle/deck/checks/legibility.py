"""Find the symbols that would print too small, blurred, or invisible against the card."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

import numpy as np

from rondelle.base import colours, units
from rondelle.base.messages import Message, join_messages
from rondelle.deck import edits
from rondelle.deck.checks import remedies
from rondelle.deck.checks.problems import Finding, Kind, Problem, Remedy, ids_of, list_problem, names_of
from rondelle.deck.model import Deck
from rondelle.symbols import edges
from rondelle.symbols.art import Lettering, Part, Raster
from rondelle.symbols.concerns import Concern
from rondelle.symbols.model import Form, PictureForm, Symbol, content_of
from rondelle.symbols.similarity import thumbnails

SMALLEST_SYMBOL_MM = 6.0  # the side of a square of the same area
SMALLEST_TYPE_POINTS = 8.0
LEAST_DPI = 150

# For suggesting a larger card. Gap and margin stay as they are, so a card need grow less than its symbols must.
CARD_GROWTH_EXPONENT = 0.85
MOST_SYMBOL_GROWTH = 6  # times
DIAMETER_STEP_MM = 5

LEAST_STANDING_OUT = 0.08  # the share of a picture that must contrast with the card
LEAST_WITHIN_A_HAIRLINE = 0.015  # the same where a hairline shows the picture's edge; the one pip of a die is enough
LEAST_LINE_CONTRAST = 2 * thumbnails.LEAST_CONTRAST  # of a word or a border, in levels of luma
LUMA_WEIGHTS = (0.3, 0.59, 0.11)  # of red, green and blue

MIDDLE_LUMA = 128
DARK_BORDER = "#333333"
LIGHT_BORDER = "#ffffff"

Measure = Callable[[Form, float], float]  # of a form that is printed at so many millimetres to its unit


def check_symbol_size(deck: Deck) -> Iterator[Problem]:
    """Find the pictures that would print too small to make out."""
    return _check_sizes(deck, Kind.SMALL_SYMBOL, _picture_millimetres, SMALLEST_SYMBOL_MM, _describe_small_symbols)


def check_type_size(deck: Deck) -> Iterator[Problem]:
    """Find the words and captions that would print too small to read."""
    return _check_sizes(deck, Kind.SMALL_TYPE, _type_points, SMALLEST_TYPE_POINTS, _describe_small_type)


def check_resolution(deck: Deck) -> Iterator[Problem]:
    """Find the pictures that have too few pixels for the size that they print at."""
    return _check_sizes(deck, Kind.BLURRED, _form_dpi, LEAST_DPI, _describe_blurred)


def check_contrast(deck: Deck) -> Iterator[Problem]:
    """Find the symbols whose colour is too near that of the card."""
    findings = []
    for symbol in deck.playing:
        faint = frozenset(content_of(form.recipe) for form in symbol.forms if _vanishes(deck, symbol, form))
        if faint:
            findings.append(Finding(symbol, Concern(Kind.LOW_CONTRAST.value, faint)))
    return list_problem(findings, partial(_describe_faint, deck))


def dpi_of(part: Part, scale: float) -> float:
    """Return the resolution of this part of a form, when printed at so many millimetres to its unit."""
    if not isinstance(part.art, Raster):
        return math.inf
    inches = part.box.width * scale / units.INCH
    return part.art.width / inches


def _check_sizes(
    deck: Deck, kind: Kind, measure: Measure, least: float, describe: Callable[[Deck, Sequence[Finding]], Problem]
) -> Iterator[Problem]:
    """Yield the problem of the symbols that measure less than `least` on some card."""
    findings = []
    for number, symbol, form, scale in deck.appearances:
        size = measure(form, scale)
        if size < least:
            concern = Concern(kind.value, _contents_shown(symbol, form), float(size))
            findings.append(Finding(symbol, concern, (number,)))
    if findings:
        # A shuffle may take any other symbol just below the limit. Who accepts the whole problem accepts that too.
        contents = frozenset(content for symbol in deck.included for content in symbol.contents)
        yield from list_problem(findings, partial(describe, deck), Concern(kind.value, contents, float(least)))


def _contents_shown(symbol: Symbol, form: Form) -> frozenset[str]:
    """Return the content of the form's recipe; or all of the symbol's, if the form is only its name."""
    return symbol.contents & {content_of(form.recipe)} or symbol.contents


def _picture_millimetres(form: Form, scale: float) -> float:
    if not isinstance(form, PictureForm):
        return math.inf
    return scale * math.sqrt(form.silhouette.area)


def _type_points(form: Form, scale: float) -> float:
    ems = [art.em * box.height for art, box in form.parts if isinstance(art, Lettering) and art.text]
    return min(ems, default=math.inf) * scale / units.POINT


def _form_dpi(form: Form, scale: float) -> float:
    if form.is_vector:
        return math.inf
    return min(dpi_of(part, scale) for part in form.parts)


def _describe_small_symbols(deck: Deck, findings: Sequence[Finding]) -> Problem:
    size = min(finding.concern.size for finding in findings)
    names = names_of(finding.symbol for finding in findings)
    message = Message("Some symbols would print as small as {size:.1f} mm: {names}.", size=size, names=names)
    return _ask_for_larger_cards(deck, Kind.SMALL_SYMBOL, message, SMALLEST_SYMBOL_MM / size)


def _describe_small_type(deck: Deck, findings: Sequence[Finding]) -> Problem:
    size = min(finding.concern.size for finding in findings)
    names = names_of(finding.symbol for finding in findings)
    message = Message("Some type would print as small as {size:.1f} pt: {names}.", size=size, names=names)
    return _ask_for_larger_cards(deck, Kind.SMALL_TYPE, message, SMALLEST_TYPE_POINTS / size)


def _ask_for_larger_cards(deck: Deck, kind: Kind, message: Message, growth: float) -> Problem:
    """Return the problem of small symbols, with the diameter at which they would be `growth` times as large."""
    needed = deck.settings.diameter * min(growth, MOST_SYMBOL_GROWTH) ** CARD_GROWTH_EXPONENT
    diameter = DIAMETER_STEP_MM * math.ceil(needed / DIAMETER_STEP_MM)
    advice = Message("Try a larger card, of {diameter} mm, or fewer symbols a card.", diameter=diameter)
    label = Message("Make the cards {diameter} mm", diameter=diameter)
    enlarge = remedies.change_settings(deck, label, diameter=diameter)
    return Problem(kind, join_messages(message, advice), remedies=enlarge)


def _describe_blurred(deck: Deck, findings: Sequence[Finding]) -> Problem:
    symbols = [finding.symbol for finding in findings]
    message = Message(
        "These would print under {dpi} dpi, and look blurred: {names}. Use larger pictures.",
        dpi=LEAST_DPI,
        names=names_of(symbols),
    )
    offered = (*remedies.widen_outlines(findings), *remedies.leave_out(deck, symbols))
    return Problem(Kind.BLURRED, message, remedies=offered)


def _describe_faint(deck: Deck, findings: Sequence[Finding]) -> Problem:
    symbols = [finding.symbol for finding in findings]
    message = Message(
        "These would vanish against the card: {names}. Change the card's colour, or give them a border.",
        names=names_of(symbols),
    )
    pictures = set()  # their contents
    words = []
    for symbol in symbols:
        for form in symbol.forms:
            if not _vanishes(deck, symbol, form):
                continue
            if isinstance(form, PictureForm):
                pictures.add(content_of(form.recipe))
            else:
                words.append(symbol)

    offered = []
    if pictures:
        is_card_light = _luma(deck.settings.card_colour) > MIDDLE_LUMA
        border = DARK_BORDER if is_card_light else LIGHT_BORDER
        add_border = partial(edits.treat, ids=ids_of(symbols), contents=pictures, border=border)
        offered.append(Remedy(Message("Add a border"), add_border))
    if words:
        offered.append(Remedy(Message("Use a colour that shows"), partial(_free_word_colours, ids=ids_of(words))))
    return Problem(Kind.LOW_CONTRAST, message, remedies=tuple(offered))


def _free_word_colours(deck: Deck, ids: Collection[int]) -> Deck:
    """Take their own colours from these symbols, and its one colour of words from the deck if that would vanish."""
    deck = edits.change_symbols(deck, ids, colour="")
    if _word_colour_vanishes(deck, deck.settings.word_colours):
        deck = edits.with_settings(deck, word_colours="mixed")
    return deck


def _vanishes(deck: Deck, symbol: Symbol, form: Form) -> bool:
    """Return whether too little of this form would stand out from the card."""
    settings = deck.settings
    card_levels = colours.hex_to_rgb(settings.card_colour)
    if isinstance(form, PictureForm):
        if settings.ink == "outline":
            return False
        border = form.recipe.treatment.border
        if border and _contrasts(border, settings.card_colour):  # a thumbnail leaves out a white one
            return False
        has_hairline = form.edge is not None and edges.blends(form.edge, tuple(card_levels))
        least = LEAST_WITHIN_A_HAIRLINE if has_hairline else LEAST_STANDING_OUT
        return thumbnails.share_standing_out(form.thumbnail, list(card_levels)) < least
    return _word_colour_vanishes(deck, symbol.colour or settings.word_colours)


def _word_colour_vanishes(deck: Deck, word_colour: str) -> bool:
    if not word_colour.startswith("#") or deck.settings.ink != "colour":  # Rondelle then chooses one that shows
        return False
    return not _contrasts(word_colour, deck.settings.card_colour)


def _contrasts(colour: str, card_colour: str) -> bool:
    """Return whether a line of this colour shows well on the card."""
    return abs(_luma(colour) - _luma(card_colour)) >= LEAST_LINE_CONTRAST


def _luma(colour: str) -> float:
    return float(np.dot(colours.hex_to_rgb(colour), LUMA_WEIGHTS))
