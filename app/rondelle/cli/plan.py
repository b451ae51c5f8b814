"""`rondelle plan`: list the decks that some pictures, or a number of them, allow."""

from collections.abc import Sequence
from typing import Any

import click

from rondelle.base.messages import Message, Named, in_english
from rondelle.cli import output
from rondelle.deck import build
from rondelle.deck.alike import groups
from rondelle.deck.alike.likeness import Reason
from rondelle.deck.model import Deck
from rondelle.designs import Game, plans
from rondelle.designs.plans import Plan


def run(sources: tuple[str, ...], pictures: int | None, as_json: bool, **options: Any) -> None:
    """Print the plans for the symbols in the sources, or for so many `pictures`."""
    if bool(sources) == (pictures is not None):
        raise click.UsageError("Give either a SOURCE or --pictures N.")
    game: Game
    if pictures is None:
        deck = _read_sources(sources, options)
        game = deck.settings.game
        pictures = len(deck.included)
        names = [symbol.name for symbol in deck.by_precedence]
    else:
        game = options["game"] or "classic"
        names = []

    possible = plans.options(game, pictures)
    if as_json:
        output.print_json({"plans": [_for_json(plan, names) for plan in possible]})
    else:
        _print_plans(possible, game, pictures, names)


def _read_sources(sources: Sequence[str], options: dict[str, Any]) -> Deck:
    """Return a deck with the sources' symbols and no cards, and print what was wrong with them."""
    intake, settings = build.split_options(options)
    with output.progress() as progress:
        deck, skipped = build.gather(sources, intake, progress, output.inform, **settings)
        if intake.merges_look_alikes:
            deck = build.merge_look_alikes(deck, intake, progress)
    warnings = list(deck.notes)
    if intake.alike != "keep":
        # Planning is quick, so for `warn` it neither runs the models nor makes the marks that tell turned signs apart.
        warnings += [group.message for group in groups.find_groups(deck) if group.reason is not Reason.TURNED]
    output.warn(warnings, skipped)
    return deck


def _for_json(plan: Plan, names: list[str]) -> dict[str, Any]:
    """Return one plan of the JSON result. `names` are those of the symbols, in the order in which they get to play."""
    return {
        "cards": plan.cards,
        "per_card": plan.per_card,
        "symbols": plan.symbols,
        "missing": plan.missing,
        "order": plan.order,
        "partial": plan.partial,
        "sit_out": names[plan.symbols :],
    }


def _print_plans(possible: Sequence[Plan], game: Game, pictures: int, names: list[str]) -> None:
    """Print a table in which the plan that `make` would take is marked, and then who would sit out of that."""
    chosen = None
    if any(not plan.missing for plan in possible):
        chosen = plans.choose(game, pictures)

    rows: list[Sequence[object]] = [("Cards", "A card", "Symbols", "Order", "")]
    for plan in possible:
        remark = _describe_fit(plan, pictures)
        if plan == chosen:
            remark += "  <- make"
        rows.append((plan.cards, plan.per_card, plan.symbols, plan.order, remark))
    output.print_table(rows)

    sitting_out = names[chosen.symbols :] if chosen else []
    if sitting_out:
        print()
        print(in_english(Message("These would sit out: {names}.", names=Named(sitting_out))))


def _describe_fit(plan: Plan, pictures: int) -> str:
    """Return whether the plan needs more pictures than there are, or fewer."""
    left_over = pictures - plan.symbols
    if plan.missing:
        fit = f"add {plan.missing} more, or use --fill"
    elif left_over:
        fit = f"{left_over} left over"
    else:
        fit = "uses all"
    return f"{fit}, partial" if plan.partial else fit
