"""The .rondelle file: a zip of deck.json and the art that it names.

Reading goes schema, migrations, model. Writing goes through the newest schema, and is read back before it replaces
anything.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rondelle.deck.model import Deck

ENDING = ".rondelle"
DOCUMENT = "deck.json"


def is_deck_file(source: object) -> bool:
    is_named_so = isinstance(source, str | os.PathLike) and str(source).lower().endswith(ENDING)
    return is_named_so and not os.path.isdir(str(source))


def load(path: Path) -> "Deck":
    """Imports late, since most runs open no deck, and the schemas take a while to define."""
    from rondelle.deck.file import reader

    return reader.load(path)
