"""Check that two piles, or two sides, do what they are for: that each match is between two different forms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from rondelle.base.messages import Counted, Hint, Message, Named, join_messages
from rondelle.deck import edits, roles
from rondelle.deck.checks import remedies
from rondelle.deck.checks.problems import Finding, Kind, Problem, Remedy, Severity, list_problem, names_of
from rondelle.deck.model import Deck, Role
from rondelle.deck.words import typography
from rondelle.symbols.concerns import Concern
from rondelle.symbols.model import PictureForm, Symbol, WordForm, content_of


def check_possible(deck: Deck) -> Iterator[Problem]:
    """Find a game or symbols with which piles and sides make no sense."""
    if deck.settings.faces == "mixed":
        return
    mix = remedies.change_settings(deck, Message("Make ordinary cards"), faces="mixed")
    or_mix = Message("Or make ordinary cards{how}.", how=Hint("faces", "mixed"))
    if deck.settings.game == "triple":
        message = Message(
            "Piles and sides set two cards against each other, but the triple game takes three. "
            "Choose the classic game{how}.",
            how=Hint("game", "classic"),
        )
        classic = remedies.change_settings(deck, Message("Choose the classic game"), game="classic")
        yield Problem(Kind.ROLES_IMPOSSIBLE, join_messages(message, or_mix), Severity.ERROR, remedies=classic + mix)
    if not _has_two_forms(deck):
        why = Message("Piles and sides need symbols with two forms, such as a word and its picture, and none has two.")
        advice, offered = _how_to_add_forms(deck, deck.playing)
        yield Problem(Kind.ROLES_IMPOSSIBLE, join_messages(why, advice, or_mix), Severity.ERROR, remedies=offered + mix)


def check_single_forms(deck: Deck) -> Iterator[Problem]:
    """Find the symbols that look the same on word cards and on picture cards."""
    has_pictures = any(symbol.picture_forms for symbol in deck.playing)
    unpictured = []
    others = []
    for symbol in with_one_form(deck):
        finding = Finding(symbol, Concern(Kind.ONE_FORM.value, symbol.contents))
        if has_pictures and not symbol.pictures:
            unpictured.append(finding)
        else:
            others.append(finding)
    yield from list_problem(unpictured, partial(_describe_unpictured, deck))
    yield from list_problem(others, partial(_describe_single_forms, deck))


def with_one_form(deck: Deck) -> list[Symbol]:
    """Return the symbols in play that lack the second form which the deck's piles or sides have for others."""
    if deck.settings.faces == "mixed" or not _has_two_forms(deck):
        return []
    return [symbol for symbol in deck.playing if len(symbol.forms) == 1]


def check_same_pictures(deck: Deck) -> Iterator[Problem]:
    """Find the symbols that have one picture in both piles, with only its caption to make a difference."""
    if deck.settings.faces == "mixed":
        return
    findings = []
    for symbol in deck.playing:
        forms = roles.forms_by_role(deck, symbol)
        shared = _pictures_among(symbol, forms["word"]) & _pictures_among(symbol, forms["picture"])
        if shared and len(symbol.forms) > 1:
            findings.append(Finding(symbol, Concern(Kind.SAME_PICTURE.value, frozenset(shared))))
    yield from list_problem(findings, partial(_describe_same_pictures, deck))


def check_forms_shown(deck: Deck) -> Iterator[Problem]:
    """Find the symbols that are in one pile only, and the other forms for which there is no card."""
    if deck.settings.faces == "mixed":
        return
    forms_shown: dict[int, set[int]] = defaultdict(set)  # by the symbol's id
    roles_shown: dict[int, set[Role | None]] = defaultdict(set)
    for _, card in deck.printed:
        for spot in card.spots:
            forms_shown[spot.symbol].add(spot.form)
            roles_shown[spot.symbol].add(card.role)

    in_one_pile = []
    short_of_room = []
    for symbol in deck.playing:
        if len(roles_shown[symbol.id]) == 1:
            in_one_pile.append(Finding(symbol, Concern(Kind.NEVER_A_MATCH.value)))
        elif len(forms_shown[symbol.id]) < len(symbol.forms):
            short_of_room.append(Finding(symbol, Concern(Kind.FORMS_NOT_SHOWN.value, symbol.contents)))
    yield from list_problem(in_one_pile, partial(_describe_in_one_pile, deck))
    yield from list_problem(short_of_room, partial(_describe_forms_not_shown, deck, forms_shown))


def check_back(deck: Deck) -> Iterator[Problem]:
    """Find a back that was chosen for cards that have no room for one."""
    settings = deck.settings
    if settings.faces != "sides" or settings.back == "none":
        return
    message = Message(
        "Two-sided cards have no back, so its design shows only on the box and the extra pages. "
        "For cards with backs, make two piles{how}.",
        how=Hint("faces", "piles"),
    )
    offered = remedies.change_settings(deck, Message("Make two piles"), faces="piles")
    severity = Severity.NEWS if {"box", "leaflet"}.intersection(settings.extras) else Severity.WARNING
    yield Problem(Kind.BACK_UNUSED, message, severity, remedies=offered)


def _has_two_forms(deck: Deck) -> bool:
    return any(len(symbol.forms) > 1 for symbol in deck.playing)


def _pictures_among(symbol: Symbol, indices: Sequence[int]) -> set[str]:
    """Return a digest of each picture that these forms of the symbol show, whatever its caption."""
    forms = [symbol.forms[index] for index in indices]
    return {content_of(form.recipe) for form in forms if isinstance(form, PictureForm)}


def _how_to_add_forms(deck: Deck, symbols: Sequence[Symbol]) -> tuple[Message, tuple[Remedy, ...]]:
    """Return advice on giving these symbols a second form, and any remedy that follows it."""
    with_names = edits.with_settings(deck, names="faces")
    if any(len(typography.wanted_recipes(with_names, symbol)) > 1 for symbol in symbols):
        advice = Message("Match the pictures to their names{how}.", how=Hint("names", "faces"))
        return advice, remedies.change_settings(deck, Message("Match picture to word"), names="faces")
    if any(len(symbol.forms) == 1 and symbol.words for symbol in symbols) and not _has_two_forms(deck):
        return Message(
            "Find pictures for the words{how}, or give the list a second column.", how=Hint("illustrate")
        ), ()
    return Message("Give each a second form, such as a picture or a word."), ()


def _describe_unpictured(deck: Deck, findings: Sequence[Finding]) -> Problem:
    symbols = [finding.symbol for finding in findings]
    message = Counted(
        "This word has no picture, so it would be a word on both cards of a match: {names}.",
        "These words have no picture, so they would be words on both cards of a match: {names}.",
        len(symbols),
        names=names_of(symbols),
    )
    return Problem(Kind.ONE_FORM, message, remedies=remedies.leave_out(deck, symbols))


def _describe_single_forms(deck: Deck, findings: Sequence[Finding]) -> Problem:
    symbols = [finding.symbol for finding in findings]
    what = Counted(
        "This has no word or picture to go with it, so it would look the same on both cards of a match: {names}.",
        "These have no word or picture to go with them, so they would look the same on both cards of a match: {names}.",
        len(symbols),
        names=names_of(symbols),
    )
    advice, offered = _how_to_add_forms(deck, symbols)
    message = join_messages(what, advice if offered else None)
    return Problem(Kind.ONE_FORM, message, remedies=offered + remedies.leave_out(deck, symbols))


def _describe_same_pictures(deck: Deck, findings: Sequence[Finding]) -> Problem:
    symbols = [finding.symbol for finding in findings]
    what = Message(
        "Both cards of a match show the same picture, so nobody needs to read: {names}.", names=names_of(symbols)
    )
    if not all(len(symbol.words) > 1 for symbol in symbols):
        return Problem(Kind.SAME_PICTURE, what)
    advice = Message("Show only the words{how}.", how=Hint("names", "words"))
    offered = remedies.change_settings(deck, Message("Show only the words"), names="words")
    return Problem(Kind.SAME_PICTURE, join_messages(what, advice), remedies=offered)


def _describe_in_one_pile(deck: Deck, findings: Sequence[Finding]) -> Problem:
    names = names_of(finding.symbol for finding in findings)
    what = Message("With so few cards, these are in one pile only, and so are never the match: {names}.", names=names)
    advice, offered = _how_to_make_room(deck)
    return Problem(Kind.NEVER_A_MATCH, join_messages(what, advice), remedies=offered)


def _describe_forms_not_shown(deck: Deck, shown: dict[int, set[int]], findings: Sequence[Finding]) -> Problem:
    names = []
    for symbol, _, _ in findings:
        for index, form in enumerate(symbol.forms):
            if index not in shown[symbol.id]:
                names.append(form.recipe.spelling if isinstance(form, WordForm) else symbol.name)
    what = Message("The cards have no room for these forms: {names}.", names=Named(dict.fromkeys(names)))
    advice, offered = _how_to_make_room(deck)
    return Problem(Kind.FORMS_NOT_SHOWN, join_messages(what, advice), remedies=offered)


def _how_to_make_room(deck: Deck) -> tuple[Message, tuple[Remedy, ...]]:
    if deck.settings.faces == "sides":
        return Message("A larger deck has more room."), ()
    advice = Message("Two-sided cards have twice the room{how}.", how=Hint("faces", "sides"))
    return advice, remedies.change_settings(deck, Message("Make two-sided cards"), faces="sides")
