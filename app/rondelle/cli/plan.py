"""rondelle plan"""

from collections.abc import Sequence
from typing import Any

import click

from rondelle.base.messages import Message, Named, in_english
from rondelle.cli import output
from rondelle.deck import build
from rondelle.designs import Game, plans


def run(sources: tuple[str, ...], pictures: int | None, as_json: bool, **given: Any) -> None:
    if bool(sources) == (pictures is not None):
        raise click.UsageError("Give either a SOURCE or --pictures N.")
    game: Game = given["game"] or "classic"
    names = []
    if pictures is None:
        with output.progress() as progress:
            intake, settings = build.intake_of(given)
            deck, skipped = build.gather(sources, intake, progress, output.inform, **settings)
        output.warn(deck.notes, skipped)
        game, pictures = deck.settings.game, len(deck.included)
        names = [symbol.name for symbol in deck.by_precedence]
    found = plans.options(game, pictures)
    if as_json:
        keys = ("cards", "per_card", "symbols", "missing", "order", "partial")
        listed = [{key: getattr(p, key) for key in keys} | {"sit_out": names[p.symbols :]} for p in found]
        output.as_json({"plans": listed})
        return
    usual = plans.choose(game, pictures) if any(not p.missing for p in found) else None
    rows: list[Sequence[object]] = [("Cards", "A card", "Symbols", "Order", "")]
    for p in found:
        mark = "  <- make" if p == usual else ""
        rows.append((p.cards, p.per_card, p.symbols, p.order, _standing(p, pictures) + mark))
    output.table(rows)
    if usual and names[usual.symbols :]:
        print(f"\n{in_english(Message('These would sit out: {names}.', names=Named(names[usual.symbols :])))}")


def _standing(plan: plans.Plan, pictures: int) -> str:
    if plan.missing:
        standing = f"add {plan.missing} more, or use --fill"
    elif spare := pictures - plan.symbols:
        standing = f"{spare} left over"
    else:
        standing = "uses all"
    return f"{standing}, partial" if plan.partial else standing
