"""Bring a deck.json of any released version up to the newest, one version at a time."""

from collections.abc import Callable
from typing import Any

from rondelle.deck.file import v1, v2, v3
from rondelle.deck.file.members import Members
from rondelle.deck.file.migrations import from_v1, from_v2

NEWEST = 3

_SCHEMAS: dict[int, type[v1.Frozen]] = {1: v1.Document, 2: v2.Document, 3: v3.Document}
_UPGRADES: dict[int, Callable[[Any, Members], v1.Frozen]] = {1: from_v1.upgrade, 2: from_v2.upgrade}


def newest(stored: Any, members: Members) -> v3.Document:
    """Check parsed JSON against the schema of its own version, and return it in the newest."""
    version = stored["version"]
    if version not in _SCHEMAS:
        version = NEWEST  # whose schema then says what is wrong
    document = _SCHEMAS[version].model_validate(stored)
    for step in range(version, NEWEST):
        document = _UPGRADES[step](document, members)
    assert isinstance(document, v3.Document)
    return document
