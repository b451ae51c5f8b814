"""rondelle blocks"""

from typing import Any

from rondelle.cli import output
from rondelle.deck import bare_design
from rondelle.deck.settings.options import METHOD
from rondelle.designs import Game, catalogue


def run(matrix: bool, as_json: bool, game: Game | None, method: str | None, **given: Any) -> None:
    game = game or "classic"
    cards = bare_design.blocks(game=game, method=method or METHOD.default, **given)
    order = len(cards[0]) - 1
    output.warn(filter(None, [catalogue.caveat(game, order)]))
    width = catalogue.symbol_count(catalogue.design(game, order))
    rows = [[int(symbol in card) for symbol in range(width)] for card in cards] if matrix else None
    if as_json:
        output.as_json({"cards": cards} | ({"matrix": rows} if matrix else {}))
    else:
        print("\n".join(" ".join(map(str, row)) for row in rows or cards))
