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
    """Return whether a source is the path of a saved deck, going by its ending."""
    if not isinstance(source, str | os.PathLike):
        return False
    return str(source).lower().endswith(ENDING) and not os.path.isdir(source)


def load(path: Path) -> "Deck":
    """Open a saved deck. The import is late, since most runs open none, and the schemas take a while to define."""
    from rondelle.deck.file import reader

    return reader.load(path)
