"""The fonts that come with Rondelle. Each is a package of its own, under the SIL Open Font License."""

import importlib
from pathlib import Path
from typing import NamedTuple

USUAL_FONT = "Nunito"
READERS_FONT = "Lexend"  # for early readers
JOINED_FONT = "Dancing Script"
SERIF_FONT = "Playfair Display"


class BuiltInFont(NamedTuple):
    """A font for words or for titles."""

    family: str
    weights: tuple[int, int] | None = None  # of a variable font: what counts as regular, and as bold
    has_serifs: bool = False  # or is a formal script, which goes with those

    @property
    def package(self) -> str:
        return "fontpkg_" + self.family.lower().replace(" ", "_")

    @property
    def path(self) -> Path:
        ending = "[wght].ttf" if self.weights else "-Regular.ttf"
        return _folder_of(self.package) / "files" / (self.family.replace(" ", "") + ending)


BUILT_IN = (
    BuiltInFont(USUAL_FONT, (500, 800)),
    BuiltInFont(READERS_FONT, (400, 600)),
    BuiltInFont(JOINED_FONT, (500, 700)),
    BuiltInFont(SERIF_FONT, (400, 700), has_serifs=True),
    BuiltInFont("Alfa Slab One"),
    BuiltInFont("Baloo 2", (500, 800)),
    BuiltInFont("Caveat", (500, 700)),
    BuiltInFont("Comfortaa", (500, 700)),
    BuiltInFont("DM Serif Display", has_serifs=True),
    BuiltInFont("Great Vibes", has_serifs=True),
    BuiltInFont("Lobster"),
    BuiltInFont("Pacifico"),
    BuiltInFont("Righteous"),
    BuiltInFont("Titan One"),
)


def find(family: str) -> BuiltInFont | None:
    """Return the built-in font of this name, in any letter case."""
    for font in BUILT_IN:
        if font.family.casefold() == family.casefold():
            return font
    return None


def text_font(weight: str) -> Path:
    """Return the font file for the text of the printed pages, in a weight such as "Regular" or "Bold"."""
    return _folder_of("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"


def _folder_of(package: str) -> Path:
    return Path(importlib.import_module(package).__path__[0])
