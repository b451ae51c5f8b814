"""Make a bare design, whose cards are numbers and not symbols, from options as a user gives them."""

from rondelle.deck.settings.options import METHOD, Settings
from rondelle.designs import Design, catalogue, plans


def blocks(order: int | None, per_card: int | None, cards: int | None, game: str, method: str) -> Design:
    """Return the design's blocks, trimmed to so many cards. Raise if the options are invalid or ask for too many."""
    settings = Settings().changed(order=order, per_card=per_card, cards=cards, game=game)
    order = settings.order or plans.usual_order(settings.game, settings.cards)
    design = catalogue.design(settings.game, order, METHOD.parse(method))
    if not settings.cards:
        return design
    if settings.cards > len(design):  # this raises the same error as a deck of symbols would get
        plans.choose(settings.game, catalogue.symbol_count(design), order, settings.cards)

    from rondelle.designs import trimming  # late, since it loads NumPy

    return trimming.trim(design, settings.cards)
