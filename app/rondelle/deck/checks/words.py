"""Say where the cards do not show a word as the settings ask: without its picture, or without its colour."""

from collections.abc import Iterator, Sequence
from functools import partial

from rondelle.base.messages import Counted, Message, Named, Option
from rondelle.deck import edits
from rondelle.deck.checks import piles_and_sides
from rondelle.deck.checks.problems import Finding, Kind, Problem, Remedy, Severity, ids_of, list_problem, names_of
from rondelle.deck.model import Deck
from rondelle.deck.words import showing, word_colours, word_pictures
from rondelle.symbols.concerns import Concern


def check_names_apply(deck: Deck) -> Iterator[Problem]:
    """Find the symbols in play that lack the picture or the word that the setting `names` asks for."""
    names = deck.settings.names
    if names == "words":
        lacking = [symbol for symbol in deck.playing if not symbol.words]
        describe = _describe_wordless
    elif names != "none":
        lacking = [symbol for symbol in deck.playing if not symbol.pictures]
        if names == "faces" and showing.has_two_forms(deck):
            lacking = [symbol for symbol in lacking if len(symbol.words) == 1]  # a pair has its two forms
        describe = _describe_unpictured
    else:
        return
    told_of = ids_of(piles_and_sides.with_one_form(deck))
    findings = [
        Finding(symbol, Concern(Kind.NOT_AS_NAMES_ASKS.value)) for symbol in lacking if symbol.id not in told_of
    ]
    yield from list_problem(findings, partial(describe, deck))


def check_colours(deck: Deck) -> Iterator[Problem]:
    """Say why words have lost their colours, if any have; and offer that for those of an old deck file."""
    message = why_colours_changed(deck)
    if message:
        yield Problem(Kind.COLOUR_NAMES, message, Severity.NEWS)
    misleading = word_colours.misleading_from_old_file(deck)
    if misleading and deck.settings.ink == "colour":
        message = Message(
            "These name a colour, but are printed in another, as when this deck was saved: {names}.",
            names=names_of(misleading),
        )
        make_plain = partial(edits.change_symbols, ids=ids_of(misleading), keeps_its_colours=False)
        remedy = Remedy(Message("Print them without colour"), make_plain)
        title = Message("Colours may mislead")
        yield Problem(Kind.COLOUR_NAMES, message, Severity.NEWS, own_title=title, remedies=(remedy,))


def why_colours_changed(deck: Deck) -> Message | None:
    """Return why some words in play are printed plain, or None if none is."""
    plain = [symbol for symbol in deck.playing if word_colours.is_plain(deck, symbol)]
    if not plain or deck.settings.ink != "colour":
        return None
    if all(map(word_colours.texts_with_colours, plain)):
        texts = [text for symbol in plain for text in word_colours.texts_with_colours(symbol)]
        return Message(
            "A colour’s name in another colour would mislead, so these are not coloured: {names}.",
            names=Named(dict.fromkeys(texts)),
        )
    colour_words = word_colours.colour_words(deck)
    return Counted(
        "The words are not coloured, since one of them names a colour: {names}.",
        "The words are not coloured, since several of them name colours: {names}.",
        len(colour_words),
        names=names_of(colour_words),
    )


def _describe_unpictured(deck: Deck, findings: Sequence[Finding]) -> Problem:
    if not any(symbol.pictures for symbol in deck.playing):
        message = Message("{option} changes nothing, since no word has a picture.", option=Option("names"))
    else:
        message = word_pictures.say_they_stay_words([finding.symbol for finding in findings])
    return Problem(Kind.NOT_AS_NAMES_ASKS, message, Severity.NEWS)


def _describe_wordless(deck: Deck, findings: Sequence[Finding]) -> Problem:
    message = Counted(
        "{count} has no word, and stays a picture: {names}.",
        "{count} have no word, and stay pictures: {names}.",
        len(findings),
        names=names_of(finding.symbol for finding in findings),
    )
    return Problem(Kind.NOT_AS_NAMES_ASKS, message, Severity.NEWS)
