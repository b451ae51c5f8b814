"""Which symbol goes on which card. This package deals in numbers only.

A *design*, as in combinatorics, is a tuple of cards, each a tuple of symbol numbers. Where those numbers must be told
from the deck's real symbols, they are called *points*. A design's *order* is one less than the symbols on a card.

- `planes.py`, `nets.py` and `games.py` construct designs, and `catalogue.py` picks the construction.
- `plans.py` chooses a design for the symbols at hand, and `trimming.py` drops cards from it.
- `assignment.py` puts a symbol on each point, `ranks.py` gives it its sizes, and `form_choice.py` its forms.
- `verify.py` checks any list of cards against a game's rule.
"""

from typing import Literal

Design = tuple[tuple[int, ...], ...]
Game = Literal["classic", "twin", "triple"]
Method = Literal["grid", "singer"]  # of constructing a projective plane
