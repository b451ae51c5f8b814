"""Tools that every layer may use. Nothing here knows of decks."""

from typing import Literal

ShapeName = Literal["circle", "hexagon", "square", "rectangle"]
