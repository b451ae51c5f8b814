"""`rondelle blocks`: print a design, as numbers."""

from typing import Any

from rondelle.cli import output
from rondelle.deck import bare_design
from rondelle.deck.settings.options import METHOD
from rondelle.designs import Design, Game, catalogue


def run(matrix: bool, as_json: bool, game: Game | None, method: str | None, **size_options: Any) -> None:
    """Print a line for each card: its symbols, or with `matrix` a 0 or a 1 for every symbol."""
    game = game or "classic"
    cards = bare_design.blocks(game=game, method=method or METHOD.default, **size_options)
    order = len(cards[0]) - 1
    caveat = catalogue.caveat(game, order)
    if caveat:
        output.warn([caveat])

    if as_json:
        result: dict[str, Any] = {"cards": cards}
        if matrix:
            result["matrix"] = _incidence_matrix(cards, game, order)
        output.print_json(result)
        return
    rows = _incidence_matrix(cards, game, order) if matrix else cards
    for row in rows:
        print(*row)


def _incidence_matrix(cards: Design, game: Game, order: int) -> list[list[int]]:
    """Return a row for each card, with a column for each symbol of the full design."""
    symbols = range(catalogue.symbol_count(catalogue.design(game, order)))
    return [[int(symbol in card) for symbol in symbols] for card in cards]
