"""Give a deck a picture for its backs."""

import os
from dataclasses import replace
from pathlib import Path

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Listed, Message, Option
from rondelle.base.progress import Progress, silent
from rondelle.base.worker_errors import naming_failures
from rondelle.deck import edits
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import BACKS
from rondelle.symbols import importer
from rondelle.symbols.model import Picture, PictureForm, Symbol, join_credits
from rondelle.symbols.photos import service
from rondelle.symbols.treatment import Treatment


def with_picture(deck: Deck, path: Path, progress: Progress = silent) -> Deck:
    """Return the deck with this file as the picture on its backs, placed so that no face is cut off.

    Where there is no such file, the path may be the name of one of the deck's `candidates`.
    """
    if not os.path.isfile(path):
        for symbol in candidates(deck):
            if Path(symbol.name.casefold()) == Path(str(path).casefold()):
                return with_symbol(deck, symbol.id, progress)
        raise RondelleError(
            "{option} “{path}” is neither a picture file nor a built-in design.",
            "Give a picture, the name of one of your symbols, or one of: {designs}.",
            option=Option("back"),
            path=path,
            designs=Listed(BACKS.designs),
        )
    found = importer.read([path], Treatment("none"), progress=progress)
    if found.skipped or len(found.symbols) != 1 or not found.symbols[0].picture_forms:
        reason = found.skipped[0].reason if found.skipped else Message("Give one picture.")
        raise RondelleError("{file} cannot be the back.", reason, file=path.name)
    return _with_form(deck, found.symbols[0].picture_forms[0], found.symbols[0], path.name, progress)


def candidates(deck: Deck) -> list[Symbol]:
    """Return the symbols whose picture can go on the backs: the user's own, and of those the photos first."""
    own = [symbol for symbol in deck.symbols if symbol.origin == "own" and own_form(symbol)]
    return sorted(own, key=lambda symbol: not symbol.is_photo)


def with_symbol(deck: Deck, id: int, progress: Progress = silent) -> Deck:
    """Return the deck with the whole picture of one of its `candidates` on its backs, placed around that symbol."""
    symbol = deck.by_id[id]
    cut = own_form(symbol)
    assert cut
    treatment = cut.recipe.treatment
    whole = Picture(cut.recipe.original, Treatment("none", turn=treatment.turn))
    [form] = importer.prepare_forms([whole], progress)
    if isinstance(form, RondelleError):
        raise RondelleError("{file} cannot be the back.", form.message, file=symbol.name)
    assert isinstance(form, PictureForm)
    deck = _with_form(deck, form, symbol, symbol.name, progress)

    framing = deck.back_framing._replace(symbol=id)
    if framing.kind == "photo" and treatment.picks_a_part and not treatment.turn:  # such as one person of a group
        left, top, width, height = cut.box.within(form.parts[-1].box)
        inside = [(x, y, radius) for x, y, radius in framing.keep if 0 < x - left < width and 0 < y - top < height]
        framing = framing._replace(keep=tuple(inside) or framing.keep)
    return replace(deck, back_framing=framing)


def own_form(symbol: Symbol) -> PictureForm | None:
    """Return the symbol's first picture that is the user's own, and not from the library."""
    return next((form for form in symbol.picture_forms if not form.recipe.key), None)


def _with_form(deck: Deck, form: PictureForm, source: Symbol, name: str, progress: Progress) -> Deck:
    """Return the deck with this form on its backs, and with the credit that its source has for it."""
    with naming_failures(name):
        framing = importer.analyse_back(form, progress)
    try:
        if framing.kind == "photo":
            framing = framing._replace(keep=service.heads_on(form, progress) or service.subject_on(form, progress))
    except RondelleError as error:
        note = Message(
            "The photo on the backs is centred, since faces could not be looked for. {why}", why=error.message
        )
        deck = edits.with_notes(deck, [note])
    credit = join_credits(each for each in source.pictures if each.original == form.recipe.original)
    deck = replace(deck, back_picture=form, back_framing=framing._replace(credit=credit))
    look = deck.settings.look
    return edits.with_settings(deck, back="picture", look="photo" if look == "none" else look)
