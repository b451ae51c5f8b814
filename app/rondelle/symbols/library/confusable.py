"""Which of the library's pictures a player would take for each other, as assets/confusable.toml lists them."""

import tomllib
from functools import cache
from typing import Literal

from rondelle.base.resources import ASSETS

Kind = Literal["look", "name"]  # they look alike, or a child would call them by one name


@cache
def groups(kind: Kind) -> tuple[frozenset[str], ...]:
    """Return the groups of keys of one kind. Any two pictures of a group are confusable."""
    table = tomllib.loads((ASSETS / "confusable.toml").read_text("utf-8"))
    return tuple(frozenset(group.split()) for group in table[kind])


@cache
def with_key(key: str) -> frozenset[str]:
    """Return the keys of the other pictures that this one is confusable with, by look or by name."""
    others: set[str] = set()
    for group in (*groups("look"), *groups("name")):
        if key in group:
            others |= group
    return frozenset(others - {key})
