"""Say what a deck's symbols give now, and what the user could do next to get more from them."""

from collections import Counter
from typing import NamedTuple

from rondelle.base.messages import Counted, Message
from rondelle.deck import presets, roles
from rondelle.deck.filler import top_up
from rondelle.deck.model import Deck, once_per_deck
from rondelle.deck.settings.options import Faces
from rondelle.deck.words import word_pictures
from rondelle.deck.words.showing import SUGGESTED_FACES
from rondelle.designs import catalogue, piles, plans
from rondelle.designs.plans import Plan
from rondelle.symbols.model import Symbol

LARGEST_SUGGESTED_ORDER = 9
LEAST_CARDS_KEPT = 0.7  # another design is suggested only if it has this share of the present one's cards


class Advice(NamedTuple):
    """Where a settled deck stands, and the ways to a better one."""

    headline: Message  # "51 photos make 31 cards"
    detail: Message  # "Each card shows 6. That takes 31 of them, so 20 sit out."
    more: Message | None  # "With 6 more, all would play, on 57 cards of 8."
    to_fill: Plan | None  # the full deck that topping up would give
    other_design: Plan | None  # a design on which more of the present symbols would play


@once_per_deck
def advise(deck: Deck) -> Advice:
    """Return the advice for a settled deck."""
    to_fill = _plan_to_suggest(deck)
    goal = to_fill or _next_full_deck(deck)
    if _is_enough_for_a_class(deck, to_fill):
        to_fill = goal = None
    more = _what_more_would_give(deck, goal)
    return Advice(_headline(deck), _detail(deck), more, to_fill, _other_design(deck))


def next_step_for_words(deck: Deck) -> Message | None:
    """Return what is left to do about library pictures for the deck's words, if anything is."""
    if word_pictures.words_without_pictures(deck):
        return Message("Find pictures for the words")
    if deck.settings.names != "words" and any(symbol.is_guessed for symbol in deck.included):
        return Message("Check the pictures")
    return None


def wants_a_look(deck: Deck) -> bool:
    """Return whether to suggest a look: the cards show photos, as a gift's do, and the deck has no design yet."""
    settings = deck.settings
    has_design = settings.look != "none" or settings.back != "none"
    return not has_design and any(symbol.is_photo for symbol in deck.playing)


def suggested_faces(deck: Deck) -> Faces:
    """Return two piles, unless those would have no card for some form. Two-sided cards have twice the room."""
    settings = deck.settings
    plan = plans.choose_if_possible(settings.game, len(deck.included), settings.order, settings.cards)
    if not plan:
        return SUGGESTED_FACES
    design = plan.design()
    forms = [roles.forms_by_role(deck, symbol) for symbol in deck.by_precedence[: plan.symbols]]
    needs = [(len(each["word"]), len(each["picture"])) for each in forms]
    in_first_pile = piles.split(design, needs, seed=0)
    return "sides" if piles.shortfall(design, needs, in_first_pile) else SUGGESTED_FACES


def photos_to_review(deck: Deck) -> list[Symbol]:
    """Return the included photos in the order to look at them: players before the rest, and doubtful ones first."""
    playing = {symbol.id for symbol in deck.playing}
    photos = [symbol for symbol in deck.included if symbol.is_photo]
    return sorted(photos, key=lambda symbol: (symbol.id not in playing, not symbol.is_doubtful))


def _count_sitting_out(deck: Deck) -> int:
    if not deck.kept:
        return 0
    return len(deck.included) - len(deck.playing)


def _is_enough_for_a_class(deck: Deck, to_fill: Plan | None) -> bool:
    """Return whether the deck is for beginners, all of it plays, and more symbols would only crowd its cards."""
    is_letters_or_tables = all(symbol.origin != "own" and not symbol.pictures for symbol in deck.included)
    if not deck.kept or _count_sitting_out(deck) or not (is_letters_or_tables or presets.is_for_readers(deck)):
        return False
    return to_fill is None or to_fill.order > presets.LARGEST_ORDER_FOR_READERS


def _is_short_of_symbols(deck: Deck) -> bool:
    """Return whether the deck has no cards, and more symbols would give it some."""
    settings = deck.settings
    if plans.choose_if_possible(settings.game, len(deck.included), settings.order, settings.cards):
        return False
    if settings.order is not None and settings.order not in catalogue.orders(settings.game):
        return False
    return top_up.plan_to_fill(deck).cards >= (settings.cards or 0)


def _plan_to_suggest(deck: Deck) -> Plan | None:
    """Return the full deck to aim for, unless it is full already or the next one is too large to suggest."""
    if not deck.kept:
        return top_up.plan_to_fill(deck) if _is_short_of_symbols(deck) else None
    plan = top_up.plan_to_fill(deck)
    if not plan.missing:
        return None
    if deck.settings.order is not None:
        return plan
    # The usual deck is goal enough. A larger one is suggested only once the symbols are half way to it.
    is_usual = plan.order <= plans.USUAL_LARGEST_ORDER or plan.game != "classic"
    is_near = plan.missing <= _count_sitting_out(deck)
    if plan.order <= LARGEST_SUGGESTED_ORDER and (is_usual or is_near):
        return plan
    return None


def _next_full_deck(deck: Deck) -> Plan | None:
    """Return the next larger deck, if this is a small full one that would grow by itself with more symbols."""
    settings = deck.settings
    if not deck.kept or settings.order is not None or settings.cards:
        return None
    count = len(deck.included)
    order = plans.to_fill(settings.game, count + 1).order
    plan = plans.full(settings.game, order, count)
    return plan if plan.missing and order <= plans.USUAL_LARGEST_ORDER else None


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


def _count_symbols(deck: Deck) -> Message:
    """Return "51 photos", or as many pictures, words or symbols."""
    symbols = deck.included
    count = len(symbols)
    if not any(symbol.pictures for symbol in symbols):
        # A symbol of several words, such as "dog / chien", is not one word.
        if all(len(symbol.words) == 1 for symbol in symbols):
            return Counted("{count} word", "{count} words", count)
    elif all(len(symbol.recipes) == 1 and symbol.pictures for symbol in symbols):
        if all(symbol.is_photo for symbol in symbols):
            return Counted("{count} photo", "{count} photos", count)
        return Counted("{count} picture", "{count} pictures", count)
    return Counted("{count} symbol", "{count} symbols", count)


def _headline(deck: Deck) -> Message:
    symbols = _count_symbols(deck)
    if deck.kept:
        return Message("{symbols} make {cards} cards", symbols=symbols, cards=len(deck.kept))
    if not deck.included or not _is_short_of_symbols(deck):
        return Message("No cards yet")
    if len(deck.included) == 1:
        return Message("{symbols} is too few for a game", symbols=symbols)
    if plans.choose_if_possible(deck.settings.game, len(deck.included)):
        return Message("{symbols} are too few for this size of deck", symbols=symbols)
    return Message("{symbols} are too few for a game", symbols=symbols)


def _detail(deck: Deck) -> Message:
    if not deck.kept:
        return _why_no_cards(deck)
    per_card = len(deck.kept[0].spots)
    sitting_out = _count_sitting_out(deck)
    if not sitting_out:
        return Message("Each card shows {per_card}, and none sits out.", per_card=per_card)
    return Counted(
        "Each card shows {per_card}. That takes {playing} of them, so {count} sits out.",
        "Each card shows {per_card}. That takes {playing} of them, so {count} sit out.",
        sitting_out,
        per_card=per_card,
        playing=len(deck.playing),
    )


def _why_no_cards(deck: Deck) -> Message:
    if deck.symbols and not deck.included:
        return Message("All the symbols are left out.")
    if not deck.included or not _is_short_of_symbols(deck):
        obstacle = deck.obstacle if deck.included else None
        return obstacle or Message("Add some pictures or words.")
    plan = top_up.plan_to_fill(deck)
    return Message(
        "A full deck with {per_card} on each card takes {needed}.", per_card=plan.per_card, needed=plan.symbols
    )


def _what_more_would_give(deck: Deck, plan: Plan | None) -> Message | None:
    """Return what the deck would be with the symbols that this plan lacks. Any trim would stay."""
    if not plan or not deck.included:
        return None
    cards = deck.settings.cards or plan.cards
    if _count_sitting_out(deck) and plan.cards - cards < _fewest_uses(plan):
        return Message(
            "With {missing} more, all would play, on {cards} cards of {per_card}.",
            missing=plan.missing,
            cards=cards,
            per_card=plan.per_card,
        )
    is_as_now = cards == len(deck.kept) and plan.per_card == len(deck.kept[0].spots)
    if is_as_now:
        return None
    return Message(
        "With {missing} more, you would get {cards} cards of {per_card}.",
        missing=plan.missing,
        cards=cards,
        per_card=plan.per_card,
    )


def _fewest_uses(plan: Plan) -> int:
    """Return how many cards the plan's rarest symbol is on. Trimming fewer than that leaves all in play."""
    uses = Counter(symbol for card in catalogue.design(plan.game, plan.order) for symbol in card)
    return min(uses.values())
