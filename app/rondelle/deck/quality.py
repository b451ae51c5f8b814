"""Rank forms and symbols by how well they will print, for when only some of them can."""

import math

from rondelle.deck.model import ORIGINS
from rondelle.symbols.art import Raster
from rondelle.symbols.model import Form, PictureForm, Symbol

JPEG_BYTES_A_PIXEL = 0.25  # of a photo that is in focus


def best_first(symbols: list[Symbol]) -> list[Symbol]:
    """Return the symbols with favourites first, then the user's own, the undoubted and the sharpest."""

    def rank(symbol: Symbol) -> tuple[float, ...]:
        sharpest = max(map(sharpness, symbol.picture_forms), default=math.inf)
        is_doubted = symbol.is_doubtful or symbol.is_guessed
        return not symbol.favourite, ORIGINS.index(symbol.origin), is_doubted, -len(symbol.recipes), -sharpest

    return sorted(symbols, key=rank)


def best_forms(symbol: Symbol, count: int) -> list[int]:
    """Return the indices of so many of the symbol's forms, in their order: its best word and picture, then the rest."""
    doubtful = symbol.doubtful_forms
    words = []
    pictures = []
    for index, form in enumerate(symbol.forms):
        if isinstance(form, PictureForm):
            pictures.append((form in doubtful, -sharpness(form), index))
        else:
            words.append(index)
    ranked = [index for _, _, index in sorted(pictures)]
    return sorted([*ranked[:1], *words, *ranked[1:]][:count])


def sharpness(form: Form) -> float:
    """Return about how many pixels of real detail span the form."""
    art = form.main_art
    if isinstance(art, Raster) and art.format == "JPEG":
        # Of two shots of one size, the blurred one takes fewer bytes. Unlike decoding them, this costs no time.
        return math.sqrt(art.image.size / JPEG_BYTES_A_PIXEL)
    return pixels_across(form)


def pixels_across(form: Form) -> float:
    """Return how many pixels span the form's unit circle. Vector art has infinitely many."""
    art = form.main_art
    if not isinstance(art, Raster):
        return math.inf
    return 2 * art.width / form.parts[0].box.width
