"""The outlines that a symbol's photo is offered in, and the edit that chooses one.

An `index` is a place in `Symbol.recipes`.
"""

from dataclasses import replace
from typing import NamedTuple

from rondelle.deck import edits, frames, symbol_forms
from rondelle.deck.checks import acceptance
from rondelle.deck.model import Deck
from rondelle.symbols import Cutout
from rondelle.symbols.analysis import PhotoAnalysis
from rondelle.symbols.model import Picture, PictureForm, Symbol
from rondelle.symbols.pictures.candidates import outlines_for
from rondelle.symbols.treatment import FRAMES


class Candidate(NamedTuple):
    """One outline that a photo could have."""

    recipe: Picture  # with that outline, and no caption
    is_present: bool  # the photo has it now

    @property
    def cutout(self) -> Cutout:
        return self.recipe.treatment.cutout

    @property
    def key(self) -> Picture:
        """What its form depends on. The analysis gains a mask with each choice, which changes no other candidate."""
        return replace(self.recipe, analysis=None)


def photo_indices(symbol: Symbol) -> list[int]:
    """Return the indices of the symbol's photos that have candidates: those that the models have looked at."""
    analysed = [photo for photo in frames.photos_in(symbol) if photo.analysis]
    return [index for index, recipe in enumerate(symbol.recipes) if recipe in analysed]


def doubtful_indices(symbol: Symbol) -> list[int]:
    """Return the indices of the symbol's photos whose cut-outs are doubtful, and have not been looked at."""
    doubtful = symbol.doubtful_forms
    if not doubtful:
        return []
    return [index for index in photo_indices(symbol) if symbol_forms.form_for(symbol, index) in doubtful]


def candidates_for(deck: Deck, symbol: Symbol, index: int) -> list[Candidate]:
    """Return the candidates of one photo, from the closest to the widest."""
    photo = _photo_at(symbol, index)
    form = present_form(symbol, index)
    present = form.cutout if form else photo.treatment.cutout
    frame = present if present in FRAMES else frames.usual_frame(deck)
    cutouts = [frame if cutout in FRAMES else cutout for cutout in outlines_for(photo)]
    if form and present not in cutouts:  # the user has asked for what would not be offered
        cutouts.insert(0, present)
    candidates = []
    for cutout in cutouts:
        recipe = replace(photo, caption=None, treatment=edits.with_own_outline(photo.treatment, cutout))
        candidates.append(Candidate(recipe, is_present=cutout == present))
    return candidates


def present_form(symbol: Symbol, index: int) -> PictureForm | None:
    """Return the form of one photo, unless that is waiting for the models or is behind a change of outline."""
    form = symbol_forms.form_for(symbol, index)
    if not isinstance(form, PictureForm) or form.photo == "waiting":
        return None
    return form if form.recipe.treatment.cutout == _photo_at(symbol, index).treatment.cutout else None


def choose(deck: Deck, id: int, index: int, cutout: Cutout, made: PictureForm | None = None) -> Deck:
    """Give one photo an outline. `made` is the form of that candidate, if the user has seen it: it is then accepted.

    To choose the outline that the photo has already is to accept it as it is.
    """
    symbol = deck.by_id[id]
    photo = _photo_at(symbol, index)
    present = present_form(symbol, index)
    if present and present.cutout == cutout:
        made = present if present.recipe.treatment == photo.treatment else None
        cutout = photo.treatment.cutout
    chosen = replace(photo, treatment=edits.with_own_outline(photo.treatment, cutout))

    forms = symbol.forms
    if made:
        chosen = replace(chosen, analysis=_merged(photo.analysis, made.recipe.analysis))
        # A form that lacks its caption shows until the deck has settled, which needs no model now.
        made = replace(made, recipe=replace(chosen, caption=made.recipe.caption))
        old = symbol_forms.form_for(symbol, index)
        forms = tuple(made if form is old else form for form in forms)
    recipes = (*symbol.recipes[:index], chosen, *symbol.recipes[index + 1 :])
    deck = deck.with_symbols([replace(symbol, recipes=recipes, forms=forms)])
    return acceptance.accept_cutout(deck, id, made) if made else deck


def _photo_at(symbol: Symbol, index: int) -> Picture:
    photo = symbol.recipes[index]
    assert isinstance(photo, Picture)
    return photo


def _merged(own: PhotoAnalysis | None, newer: PhotoAnalysis | None) -> PhotoAnalysis | None:
    """Return the newer analysis with the masks of both, so that going back to an earlier outline needs no model."""
    if not own or not newer or set(newer.masks) < set(own.masks):
        return own or newer
    only_own = [mask for mask in own.masks if mask not in newer.masks]
    return replace(newer, masks=(*only_own, *newer.masks))
