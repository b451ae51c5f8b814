"""Check that the cards obey the rule of their game, and that every symbol gets to play."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from rondelle.base.messages import Counted, Hint, Message, join_messages
from rondelle.deck import edits, presets
from rondelle.deck.checks import remedies
from rondelle.deck.checks.problems import Finding, Kind, Problem, Remedy, Severity, list_problem, names_of
from rondelle.deck.model import Deck
from rondelle.deck.settle import deal
from rondelle.designs import catalogue, plans, verify
from rondelle.symbols.concerns import Concern


def no_cards_problem(deck: Deck) -> Problem:
    """Return why the deck has no cards. If the chosen size is at fault, its remedy is the best fit."""
    why = deck.obstacle or Message("The deck has no cards yet. Add some pictures or words.")
    settings = deck.settings
    count = len(deck.included)
    offered: tuple[Remedy, ...] = ()
    best_fit = plans.choose_if_possible(settings.game, count)
    if best_fit and not plans.choose_if_possible(settings.game, count, settings.order, settings.cards):
        offered = remedies.change_settings(deck, _label_for(best_fit), order=None, cards=None)
    return Problem(Kind.NO_CARDS, why, Severity.ERROR, remedies=offered)


def check_rule(deck: Deck) -> Iterator[Problem]:
    """Find cards that do not match as the game says they must. Only a damaged deck file has any."""
    shuffle = Remedy(Message("Shuffle"), edits.shuffle_deck)
    for fault in verify.faults(deck.cards, deck.settings.game):
        message = join_messages(fault.message, Message("Shuffle the deck to deal it again."))
        yield Problem(Kind.BROKEN_RULE, message, Severity.ERROR, cards=fault.cards, remedies=(shuffle,))
    order = len(deck.kept[0].spots) - 1
    caveat = catalogue.caveat(deck.settings.game, order)
    if caveat:
        yield Problem(Kind.DESIGN_CAVEAT, caveat, Severity.NEWS)


def check_sitting_out(deck: Deck) -> Iterator[Problem]:
    """Find the included symbols that are on no card."""
    playing = {symbol.id for symbol in deck.playing}
    out = [symbol for symbol in deck.included if symbol.id not in playing]
    findings = [Finding(symbol, Concern(Kind.SITTING_OUT.value)) for symbol in out]
    return list_problem(findings, partial(_describe_sitting_out, deck))


def check_forms_shown(deck: Deck) -> Iterator[Problem]:
    """Find the symbols that have more forms than they have cards to be on. Piles and sides have their own check."""
    if deck.settings.faces != "mixed":
        return
    appearances = Counter(spot.symbol for card in deck.kept for spot in card.spots)
    for symbol in deck.playing:
        count = appearances[symbol.id]
        if len(symbol.forms) > max(count, deal.FORMS_TAKEN_AS_THEY_COME):
            message = Message(
                "“{name}” has {forms} forms, but its cards have room for only {count}, so the best are shown. "
                "The others are kept for a larger deck.",
                name=symbol.name,
                forms=len(symbol.forms),
                count=count,
            )
            yield Problem(Kind.FORMS_NOT_SHOWN, message, Severity.NEWS, symbols=(symbol.id,))


def _describe_sitting_out(deck: Deck, findings: Sequence[Finding]) -> Problem:
    names = names_of(finding.symbol for finding in findings)
    who = Counted("{count} sits out: {names}.", "{count} sit out: {names}.", len(findings), names=names)
    advice, offered = _how_all_could_play(deck)
    return Problem(Kind.SITTING_OUT, join_messages(who, advice), Severity.NEWS, remedies=offered)


def _label_for(plan: plans.Plan) -> Message:
    """Return the label of a remedy that moves to this plan. It gives the count, which must never change silently."""
    return Message("Make {cards} cards of {per_card} instead", cards=plan.cards, per_card=plan.per_card)


def _how_all_could_play(deck: Deck) -> tuple[Message, tuple[Remedy, ...]]:
    """Return advice on getting every included symbol onto the cards, and the remedies that follow it."""
    count = len(deck.included)
    game = deck.settings.game

    dealt_ids = {spot.symbol for card in deck.dealt for spot in card.spots}
    if len(dealt_ids) == count:  # they are on the trimmed cards
        keep_all = remedies.change_settings(deck, Message("Keep all the cards"), cards=None)
        return Message("Keep more cards to include them."), keep_all

    full = plans.to_fill(game, count)
    if full.symbols < count:  # no design is large enough
        return Message("Mark favourites, or leave others out, to choose who plays."), ()

    plan = plans.reachable(game, full.order, count)
    if plan:
        advice = Message(
            "With {per_card} symbols a card{how} all play, on {cards} cards.",
            per_card=plan.per_card,
            how=Hint("order", plan.order),
            cards=plan.cards,
        )
        return advice, (Remedy(_label_for(plan), partial(presets.use_order, order=plan.order)),)

    advice = Message(
        "Add {missing} more, or top up from the library{how}, and all play on {cards} cards of {per_card}.",
        missing=full.missing,
        how=Hint("fill"),
        cards=full.cards,
        per_card=full.per_card,
    )
    return advice, ()  # topping up is no instant edit; see advice.py
