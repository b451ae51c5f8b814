"""Cut out a deck's photos. Until then each waits in a frame, so a deck is always fit to show."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.base.progress import Progress, silent
from rondelle.deck import edits, top_up
from rondelle.deck.model import Deck
from rondelle.deck.settle import deal, with_forms
from rondelle.symbols import Cutout
from rondelle.symbols.model import FRAMES, Picture, PictureForm, Symbol
from rondelle.symbols.photos import service


def cut_out(deck: Deck, ids: Collection[int] | None = None, progress: Progress = silent) -> Deck:
    """Those of these symbols, or else of the players. What cannot be cut stays in its frame, with a note."""
    ids = deal.players(deck) if ids is None else ids
    try:
        deck = with_forms(deck, (), progress)
    except RondelleError:  # settling says why
        return deck
    pictures = waiting(symbol for symbol in deck.symbols if symbol.id in ids)
    queue, made, notes = list(pictures), {}, []
    try:
        for index, form in service.cut_out_each(queue, progress):
            picture = queue[index]
            if isinstance(form, RondelleError):
                notes.append(not_cut_out(pictures[picture], form))
            else:
                made[picture] = form
    except RondelleError as error:
        notes.append(without_models(error))
    return edits.with_notes(with_cut_outs(deck, made), notes)


def waiting(symbols: Iterable[Symbol]) -> dict[Picture, Symbol]:
    """The recipes, without their captions, whose surveys lack something."""
    return {
        _uncaptioned(form.recipe): symbol
        for symbol in symbols
        for form in symbol.picture_forms
        if form.photo == "waiting"
    }


def with_cut_outs(deck: Deck, made: dict[Picture, PictureForm]) -> Deck:
    """Each recipe in `made` gets its survey. One that has been edited meanwhile is no longer in it, and stays."""

    def surveyed(symbol: Symbol) -> Symbol:
        recipes, forms = list(symbol.recipes), list(symbol.forms)
        for n, recipe in enumerate(recipes):
            if isinstance(recipe, Picture) and (form := made.get(_uncaptioned(recipe))):
                recipes[n] = replace(recipe, analysis=form.recipe.analysis)
                forms = [form if each.recipe == recipe and not recipe.caption else each for each in forms]
        return (
            symbol if recipes == list(symbol.recipes) else replace(symbol, recipes=tuple(recipes), forms=tuple(forms))
        )

    return replace(deck, symbols=tuple(map(surveyed, deck.symbols))) if made else deck


def _uncaptioned(picture: Picture) -> Picture:
    return replace(picture, caption=None) if picture.caption else picture


def style_of(symbols: Iterable[Symbol]) -> Cutout | None:
    """The frame that all these photos have been given; `auto` if none has; None if they differ, or there are none."""
    asked = {picture.treatment.cutout for symbol in symbols if symbol.is_photo for picture in symbol.pictures}
    styles: set[Cutout] = {cutout if cutout in FRAMES else "auto" for cutout in asked}
    return styles.pop() if len(styles) == 1 else None


def restyle(deck: Deck, ids: Collection[int] | None = None, **changes: Any) -> Deck:
    """Treat every photo, or those among these symbols, and leave art as it is."""
    return edits.treat(deck, {s.id for s in deck.symbols if s.is_photo and (ids is None or s.id in ids)}, **changes)


def add_in_style(deck: Deck, symbols: Sequence[Symbol]) -> Deck:
    """New photos get the frame and the border that all the deck's photos have."""
    added = top_up.add_before_filler(deck, symbols)
    borders = {picture.treatment.border for symbol in deck.symbols if symbol.is_photo for picture in symbol.pictures}
    border = borders.pop() if len(borders) == 1 else None
    return restyle(
        added, added.by_id.keys() - deck.by_id.keys(), cutout=style_of(deck.symbols) or "auto", border=border
    )


def without_models(error: RondelleError) -> Message:
    return Message("Photos are framed, and not cut out. {why}", why=error.message)


def not_cut_out(symbol: Symbol, error: RondelleError) -> Message:
    return Message("“{name}” is framed, since it could not be cut out. {why}", name=symbol.name, why=error.message)
