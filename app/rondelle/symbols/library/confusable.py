"""Which of the library's pictures a player would take for each other, as assets/confusable.toml lists them."""

import tomllib
from functools import cache
from typing import Literal

from rondelle.base.resources import ASSETS

# They look alike, a child would call them by one name, or they look alike in greys and as line art.
Kind = Literal["look", "name", "without_colour"]


@cache
def groups(kind: Kind) -> tuple[frozenset[str], ...]:
    """Return the groups of keys of one kind. Any two pictures of a group are confusable."""
    table = tomllib.loads((ASSETS / "confusable.toml").read_text("utf-8"))
    return tuple(frozenset(group.split()) for group in table[kind])


@cache
def with_key(key: str, in_colour: bool = True) -> frozenset[str]:
    """Return the keys of the other pictures that this one is confusable with, by look or by name."""
    relevant = groups("look") + groups("name")
    if not in_colour:
        relevant += groups("without_colour")
    others: set[str] = set()
    for group in relevant:
        if key in group:
            others |= group
    return frozenset(others - {key})
