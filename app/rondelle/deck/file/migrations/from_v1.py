"""Upgrade deck.json from version 1 to version 2. Both versions call a symbol's form a face."""

import itertools
import math
import re
from collections.abc import Sequence
from typing import Any, Literal

from rondelle.base import scripts
from rondelle.base.blobs import Blob
from rondelle.base.text import tidy
from rondelle.deck.file import v1, v2
from rondelle.deck.file.members import Members

_RESIZED_FROM = 1.25  # a layout that spans so much more or less than its card was made for another size

# Version 1 kept its notes as finished sentences.
_SENTENCES: dict[v2.NoteKind, str] = {
    "missing-letters": "No installed font can draw “(.*)” in outline.",
    "missing-font": "The font (.*) is not installed, so the default is used.",
    "outside-style": "A style that refers to another file was left out.()",
    "outside-link": "The link to (.*) was left out: only readable pictures in the drawing's own folder are used.",
    "broken-embedding": "An embedded picture was left out: .*()",
}


def upgrade(document: v1.Document, members: Members) -> v2.Document:
    """Return the version 2 document that holds the same deck."""
    back = _face(document.back_picture, members) if document.back_picture else None
    return v2.Document.model_validate(
        {
            "format": "rondelle",
            "version": 2,
            "settings": document.settings.model_dump(mode="json"),
            "symbols": [
                _symbol(symbol, name, document.settings, members)
                for symbol, name in zip(document.symbols, _unique_names(document.symbols))
            ],
            "cards": [_card(card, document) for card in document.cards],
            "dealt_for": v2.THIS_DECK if _is_dealt(document) else None,
            "back_picture": back,
            "back_framing": _framing(document.back_picture) if document.back_picture else v2.Framing(),
        }
    )


def _framing(back: v1.Face) -> v2.Framing:
    """Return a framing that prints as version 1 did: a picture fills the back, a logo is centred, with no title."""
    *_, width, height = back.parts[-1].box
    if back.area < 0.95 * width * height:
        return v2.Framing(kind="logo", keep=((0, 0, 1),), title="none")
    return v2.Framing(fit="fill", title="none")


def _is_dealt(document: v1.Document) -> bool:
    """Return whether the cards were dealt for these symbols. Version 1 also said so after one gained or lost a face."""

    def wanted_faces(symbol: v1.Symbol) -> int:
        gets_its_name = document.settings.names == "faces" and not any(recipe.text for recipe in symbol.recipes)
        return len(symbol.recipes) + gets_its_name

    in_step = all(len(symbol.faces) == wanted_faces(symbol) for symbol in document.symbols if symbol.included)
    return document.dealt and bool(document.cards) and in_step


def _unique_names(symbols: Sequence[v1.Symbol]) -> list[str]:
    """Return the symbols' tidied names, with a number after any repeat. Version 1 could hold "Anna" beside "Anna "."""
    tidied = [tidy(symbol.name) or "unnamed" for symbol in symbols]
    taken = set(tidied)
    names: list[str] = []
    for name in tidied:
        if name in names:
            numbered = (f"{name} ({number})" for number in itertools.count(2))
            name = next(each for each in numbered if each not in taken)
            taken.add(name)
        names.append(name)
    return names


def _symbol(symbol: v1.Symbol, name: str, settings: v1.Settings, members: Members) -> v2.Symbol:
    texts = "".join(face.recipe.text for face in symbol.faces)
    return v2.Symbol(
        name=name,
        keeps_its_type=bool(texts) and (settings.word_colours.startswith("#") or scripts.is_unspaced(texts)),
        # How it came from the library was not kept. So it is not removed as filler is, but gives way to new picks.
        origin="set" if symbol.credit else "own",
        recipes=tuple(_recipe(_with_found_outline(recipe, symbol.faces), font="") for recipe in symbol.recipes),
        faces=tuple(_face(face, members) for face in symbol.faces),
        **symbol.model_dump(exclude={"name", "recipes", "faces"}),
    )


def _with_found_outline(recipe: v1.Recipe, faces: Sequence[v1.Face]) -> v1.Recipe:
    """Return the recipe with the outline and the crop that were found for it, so that an edit finds no others."""
    if not recipe.picture:
        return recipe
    treatment = recipe.treatment
    for face in faces:
        made_with = face.recipe.treatment
        is_same_outline = made_with.cutout == treatment.cutout and made_with.lasso == treatment.lasso
        if face.recipe.picture != recipe.picture or not is_same_outline:
            continue
        found: dict[str, Any] = {}
        if treatment.cutout == "auto":
            found["cutout"] = face.cutout
        if not treatment.crop and not made_with.crop:
            found["crop"] = face.crop
        return recipe.model_copy(update={"treatment": treatment.model_copy(update=found)})
    return recipe


def _recipe(recipe: v1.Recipe, font: str) -> v2.Picture | v2.Word:
    if not recipe.picture:
        return v2.Word(text=recipe.text, font=font)
    old = recipe.treatment
    treatment = v2.Treatment(
        border=old.border or None,
        box=None,
        lassos=(old.lasso,) if old.lasso else (),
        strokes=tuple(v2.Stroke(radius=r, points=points, keeps=False, follows_edges=False) for r, points in old.erased),
        **old.model_dump(include={"cutout", "tolerance", "crop", "turn"}),
    )
    caption = v2.Word(text=recipe.text, font=font) if recipe.text else None
    return v2.Picture(original=recipe.picture, treatment=treatment, caption=caption)


def _face(face: v1.Face, members: Members) -> v2.PictureFace | v2.WordFace:
    shared: dict[str, Any] = face.model_dump(include={"silhouette", "area", "raggedness"}) | {
        "recipe": _recipe(_with_found_outline(face.recipe, [face]), face.recipe.font),
        "parts": [v2.Part(art=_art(part.art, members), box=part.box) for part in face.parts],
        "notes": [_note(sentence) for sentence in face.notes],
    }
    if face.recipe.picture:
        photo: Literal["sure"] | None = "sure" if face.crop and face.recipe.picture.endswith(".jpg") else None
        return v2.PictureFace(**shared, photo=photo, **face.model_dump(include={"look", "colour", "cutout", "crop"}))
    return v2.WordFace(**shared)


def _art(art: v1.Raster | v1.Vector | v1.Lettering, members: Members) -> v2.Raster | v2.Vector | v2.Lettering:
    if isinstance(art, v1.Lettering):
        return v2.Lettering(outline=members.add(Blob(art.path.encode()), "path"), text=art.text, em=art.em)
    if isinstance(art, v1.Raster):
        return v2.Raster(**art.model_dump())
    return v2.Vector(**art.model_dump())


def _note(sentence: str) -> v2.Note:
    for kind, pattern in _SENTENCES.items():
        found = re.fullmatch(pattern, sentence, re.DOTALL)
        if found:
            return v2.Note(kind=kind, subject=found[1])
    return v2.Note(kind="remark", subject=sentence)


def _card(card: v1.Card, document: v1.Document) -> v2.Card:
    """Return the card. An arrangement by hand is kept, even if the deck had changed since it was made."""
    layout = tuple(spot.placement for spot in card.spots if spot.placement)
    pins = tuple(slot for slot, spot in enumerate(card.spots) if spot.pinned)
    is_placed = len(layout) == len(card.spots)
    by_hand = None
    if is_placed and (card.edited or pins):
        # If the deal was what had changed, the layout probably still serves; settling sees whether it fits.
        is_stale = document.dealt and not card.packed
        made_for: v2.ThisDeck | v2.Brief = _earlier_brief(card, layout, document) if is_stale else v2.THIS_DECK
        by_hand = v2.Arrangement(layout=layout, made_for=made_for, pins=pins, is_whole=card.edited)
    return v2.Card(
        spots=tuple(v2.Spot(**spot.model_dump(exclude={"pinned"})) for spot in card.spots),
        dropped=card.dropped,
        shuffles=card.shuffles,
        packed_for=v2.THIS_DECK if card.packed and is_placed else None,
        by_hand=by_hand,
    )


def _earlier_brief(card: v1.Card, layout: Sequence[v1.Placement], document: v1.Document) -> v2.Brief:
    """Reconstruct what a stale layout was made for. It names no silhouettes, so the layout is fitted again."""
    diameter = document.settings.diameter
    spanned = 2 * max(math.hypot(x, y) + scale for x, y, scale, _ in layout)
    if not 1 / _RESIZED_FROM < spanned / diameter < _RESIZED_FROM:
        diameter = min(max(spanned, 20), 600)
    weights = {symbol.id: symbol.weight for symbol in document.symbols}
    return v2.Brief(
        settings=document.settings.model_dump(mode="json") | {"diameter": diameter},
        spots=tuple((None, spot.rank, weights.get(spot.symbol, 1.0)) for spot in card.spots),
        shuffles=card.shuffles,
    )
