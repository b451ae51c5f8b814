"""Silhouettes and a card's shape in, placements out: shapes inflated in a dish until they jam."""

from typing import Literal

Effort = Literal["quick", "normal", "best"]
