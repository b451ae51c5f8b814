"""Cut out a deck's photos, and style them all alike.

Until the models have analysed a photo it waits in a frame, so a deck is always fit to show.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message, Titled
from rondelle.base.progress import Progress, silent
from rondelle.deck import borders, edits, frames
from rondelle.deck.filler import top_up
from rondelle.deck.model import Deck
from rondelle.deck.settle import deal, forms
from rondelle.symbols import Cutout
from rondelle.symbols.model import Picture, PictureForm, Symbol, content_of
from rondelle.symbols.photos import service
from rondelle.symbols.treatment import FRAMES, USUAL_BORDER_WIDTH

NO_MODELS = Message("Not cut out or compared")

Value = TypeVar("Value")


class Style(NamedTuple):
    """What all of a deck's photos have in common. A field is None where they differ."""

    cutout: Cutout | None  # a frame, or `auto` while each has its own outline
    border: str | None  # a colour, `borders.VARIED`, or "" for none
    border_width: float | None
    enhance: bool | None


def cut_out(deck: Deck, ids: Collection[int] | None = None, progress: Progress = silent) -> Deck:
    """Cut out the waiting photos of these symbols, or else of the players. Any that fails stays framed, with a note."""
    if ids is None:
        ids = deal.players(deck)
    try:
        deck = forms.with_forms(deck, (), progress)
    except RondelleError:  # settling will meet this again, and tell the user
        return deck
    owners = waiting(symbol for symbol in deck.symbols if symbol.id in ids)
    pictures = list(owners)
    made = {}
    notes = []
    try:
        for index, outcome in service.cut_out_each(pictures, progress):
            picture = pictures[index]
            if isinstance(outcome, RondelleError):
                notes.append(not_cut_out_note(owners[picture], outcome))
            else:
                made[picture] = outcome
    except RondelleError as error:
        notes.append(no_models_note(error))
    return edits.with_notes(with_cut_outs(deck, made), notes)


def waiting(symbols: Iterable[Symbol]) -> dict[Picture, Symbol]:
    """Return the recipes, without their captions, of the photos that wait for the models, and the symbol of each."""
    owners = {}
    for symbol in symbols:
        for form in symbol.picture_forms:
            if form.photo == "waiting":
                owners[_without_caption(form.recipe)] = symbol
    return owners


def with_cut_outs(deck: Deck, made: Mapping[Picture, PictureForm]) -> Deck:
    """Return the deck with the forms that the models made from recipes of `waiting`.

    A picture that the user has edited meanwhile no longer matches its recipe, and so stays as it is.
    """
    if not made:
        return deck
    return deck.with_symbols(_with_analyses(symbol, made) for symbol in deck.symbols)


def no_models_note(error: RondelleError) -> Message:
    """Return the note that says that no photo could be cut out."""
    message = Message(
        "Photos are framed, and not cut out. Nor were they checked for the same person, pet or thing. {why}",
        why=error.message,
    )
    return Titled(NO_MODELS, message)


def has_no_models_note(deck: Deck) -> bool:
    """Return whether the deck has the note of `no_models_note`, after which no other on the models is needed."""
    return any(isinstance(note, Titled) and note.title == NO_MODELS for note in deck.notes)


def not_cut_out_note(symbol: Symbol, error: RondelleError) -> Message:
    """Return the note that says that this one photo could not be cut out."""
    message = Message("“{name}” is framed, since it could not be cut out. {why}", name=symbol.name, why=error.message)
    return Titled(Message("Not cut out"), message)


def style_of(deck: Deck) -> Style:
    """Return what all the deck's photos have in common."""
    symbols = [symbol for symbol in deck.symbols if symbol.is_photo]
    treatments = frames.photo_treatments(symbols)
    colours = {treatment.border or "" for treatment in treatments}
    return Style(
        cutout=frames.style_of(symbols),
        border=borders.VARIED if borders.are_varied(colours, len(symbols)) else _only(colours),
        border_width=_only({treatment.border_width for treatment in treatments}),
        enhance=_only({treatment.enhance for treatment in treatments}),
    )


def restyle(
    deck: Deck, ids: Collection[int] | None = None, alike: Iterable[Collection[int]] = (), **changes: Any
) -> Deck:
    """Change the treatment of every photo, or of those among these symbols, and leave art as it is.

    The `cutout` `auto` takes photos out of their frames. The `border` may be `borders.VARIED`, and then differs most
    within each group of ids in `alike`.
    """
    symbols = [symbol for symbol in deck.symbols if symbol.is_photo and (ids is None or symbol.id in ids)]
    photo_ids = {symbol.id for symbol in symbols}
    contents = {content_of(photo) for symbol in symbols for photo in frames.photos_in(symbol)}
    if changes.get("cutout") in FRAMES:
        deck = frames.put_in_frames(deck, photo_ids, contents, changes.pop("cutout"))
    elif changes.get("cutout") == "auto":
        del changes["cutout"]
        deck = frames.take_out_of_frames(deck, photo_ids, contents)
    if changes.get("border") == borders.VARIED:
        del changes["border"]
        deck = borders.vary(deck, photo_ids, contents, alike)
    return edits.treat(deck, photo_ids, contents, **changes)


def switch_light(deck: Deck, enhance: bool) -> Deck:
    """Turn the mending of dark or tinted photos on or off: for all that the deck has, and for any that it gets."""
    # Art is left as it is, but not a photo that is kept whole, whose form does not say that it is one.
    pictures = [picture for symbol in deck.symbols for picture in symbol.pictures]
    whole = {content_of(picture) for picture in pictures if picture.analysis}
    deck = edits.treat(restyle(deck, enhance=enhance), deck.by_id, whole, enhance=enhance)
    return edits.with_settings(deck, enhance=enhance)


def add_in_style(deck: Deck, symbols: Sequence[Symbol]) -> Deck:
    """Add symbols, and give the photos among them the frame, border and light that all the deck's photos have."""
    style = style_of(deck)
    changes: dict[str, Any] = {
        "border": style.border or None,
        "border_width": style.border_width or USUAL_BORDER_WIDTH,
        # The photos of an older file are not mended, though nobody chose that. Only the setting tells.
        "enhance": style.enhance or deck.settings.enhance,
    }
    if style.cutout in FRAMES:
        changes["cutout"] = style.cutout
    extended = top_up.add_before_filler(deck, symbols)
    new_ids = extended.by_id.keys() - deck.by_id.keys()
    return restyle(extended, new_ids, **changes)


def _only(values: set[Value]) -> Value | None:
    """Return the one value in a set, or None if it has several or none."""
    return next(iter(values)) if len(values) == 1 else None


def _with_analyses(symbol: Symbol, made: Mapping[Picture, PictureForm]) -> Symbol:
    """Return the symbol with the analysis of each of its pictures that is in `made`."""
    recipes = list(symbol.recipes)
    symbol_forms = list(symbol.forms)
    for index, recipe in enumerate(symbol.recipes):
        if not isinstance(recipe, Picture):
            continue
        cut_form = made.get(_without_caption(recipe))
        if not cut_form:
            continue
        recipes[index] = replace(recipe, analysis=cut_form.recipe.analysis)
        if not recipe.caption:  # or else settling makes the form, with its caption, from the analysis
            symbol_forms = [cut_form if form.recipe == recipe else form for form in symbol_forms]
    if tuple(recipes) == symbol.recipes:
        return symbol
    return replace(symbol, recipes=tuple(recipes), forms=tuple(symbol_forms))


def _without_caption(picture: Picture) -> Picture:
    return replace(picture, caption=None) if picture.caption else picture
