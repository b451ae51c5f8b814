"""Say what a deck's symbols give now, and what the user could do next to get more from them."""

from typing import NamedTuple

from rondelle.base.messages import Counted, Message, join_messages
from rondelle.deck import top_up, word_pictures
from rondelle.deck.model import Deck
from rondelle.designs import plans
from rondelle.designs.plans import Plan
from rondelle.symbols.model import Symbol

LARGEST_SUGGESTED_ORDER = 9
LEAST_CARDS_KEPT = 0.7  # another design is suggested only if it has this share of the present one's cards


class Advice(NamedTuple):
    """Where a settled deck stands, and the ways to a better one."""

    summary: Message
    to_fill: Plan | None  # the full deck that adding symbols would give
    other_design: Plan | None  # a design on which more of the present symbols would play


def advise(deck: Deck) -> Advice:
    """Return the advice for a settled deck."""
    to_fill = _plan_to_suggest(deck)
    summary = _summary(deck, to_fill)
    sitting_out = _count_sitting_out(deck)
    if sitting_out:
        summary = join_messages(summary, Message("Sitting out: {number}.", number=sitting_out))
    return Advice(summary, to_fill, _other_design(deck))


def next_step_for_words(deck: Deck) -> Message | None:
    """Return what is left to do about library pictures for the deck's words, if anything is."""
    if word_pictures.words_without_pictures(deck):
        return Message("Find pictures for the words")
    if any(symbol.is_guessed for symbol in deck.included):
        return Message("Check the pictures")
    return None


def photos_to_review(deck: Deck) -> list[Symbol]:
    """Return the included photos in the order to look at them: players before the rest, and doubtful ones first."""
    playing = {symbol.id for symbol in deck.playing}
    photos = [symbol for symbol in deck.included if symbol.is_photo]
    return sorted(photos, key=lambda symbol: (symbol.id not in playing, not symbol.is_doubtful))


def count_doubtful_photos(deck: Deck) -> int:
    """Return how many of the photos in play were hard to cut out, and have not been looked at since."""
    return sum(symbol.is_doubtful for symbol in deck.playing)


def _count_sitting_out(deck: Deck) -> int:
    if not deck.kept:
        return 0
    return len(deck.included) - len(deck.playing)


def _plan_to_suggest(deck: Deck) -> Plan | None:
    """Return the full deck to aim for, unless it is full already or the next one is too large to suggest."""
    plan = top_up.plan_to_fill(deck)
    is_chosen = deck.settings.order is not None
    if plan.missing and (is_chosen or plan.order <= LARGEST_SUGGESTED_ORDER):
        return plan
    return None


def _other_design(deck: Deck) -> Plan | None:
    """Return the design with the most cards among those that need no new symbols and would let more play."""
    if deck.kept and not _count_sitting_out(deck):
        return None
    present_per_card = len(deck.kept[0].spots) if deck.kept else None
    better = []
    for plan in plans.options(deck.settings.game, len(deck.included)):
        is_possible = not plan.missing and plan.order <= LARGEST_SUGGESTED_ORDER
        uses_more = plan.symbols > len(deck.playing) and plan.per_card != present_per_card
        has_enough_cards = plan.cards >= LEAST_CARDS_KEPT * len(deck.kept)
        if is_possible and uses_more and has_enough_cards:
            better.append(plan)
    return max(better, key=lambda plan: (plan.cards, plan.symbols), default=None)


def _summary(deck: Deck, to_fill: Plan | None) -> Message:
    """Return a sentence such as "40 pictures: 31 cards now, or add 17 for the full 57."."""
    count = len(deck.included)
    if all(symbol.pictures and not symbol.words for symbol in deck.included):
        there = Counted("{count} picture", "{count} pictures", count)
    else:
        there = Counted("{count} symbol", "{count} symbols", count)
    cards = len(deck.kept)
    if to_fill and cards:
        return Message(
            "{there}: {cards} cards now, or add {missing} for the full {full}.",
            there=there,
            cards=cards,
            missing=to_fill.missing,
            full=to_fill.cards,
        )
    if to_fill:
        return Message(
            "{there}: no cards yet; add {missing} for the full {full}.",
            there=there,
            missing=to_fill.missing,
            full=to_fill.cards,
        )
    if cards:
        return Message("{there}: {cards} cards now.", there=there, cards=cards)
    return Message("{there}: no cards yet.", there=there)
