"""A bare design, from options as a user gives them."""

from rondelle.deck.settings.options import METHOD, Settings
from rondelle.designs import Design, catalogue, plans


def blocks(order: int | None, per_card: int | None, cards: int | None, game: str, method: str) -> Design:
    settings = Settings().changed(order=order, per_card=per_card, cards=cards, game=game)
    order = settings.order or plans.usual_order(settings.game, settings.cards)
    design = catalogue.design(settings.game, order, METHOD.parse(method))
    if not settings.cards:
        return design
    from rondelle.designs import trimming  # which needs NumPy

    if settings.cards > len(design):
        plans.choose(settings.game, catalogue.symbol_count(design), order, settings.cards)
    return trimming.trim(design, settings.cards)
