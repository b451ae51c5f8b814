"""Upgrade deck.json from version 2 to version 3."""

from typing import Any

from rondelle.deck.file import v2, v3
from rondelle.deck.file.members import Members

_RENAMED_KEYS = {
    "faces": "forms",
    "face": "form",
    "forms": "glyph_language",
    "look": "thumbnail",
    "survey": "analysis",
    "ground": "background_colour",
}
_LIBRARY_CREDIT = "Symbols by OpenMoji (openmoji.org), CC BY-SA 4.0"  # as version 2 stored it
_SUBJECT_MODEL = "u2netp"  # which made every mask of version 2
# Versions 1 and 2 underlined words by what their characters read as upside down, and did not store that they had.
_UPSIDE_DOWN = {
    **dict(zip("69nubqdpMWmw<>()", "96unqbpdWMwm><)(")),
    **{same: same for same in "018oszxlHINOSXZ+-=×÷:/ "},
}


def upgrade(document: v2.Document, members: Members) -> v3.Document:
    """Return the version 3 document that holds the same deck."""
    stored = _with_new_keys(document.model_dump())
    stored["version"] = 3
    for symbol in stored["symbols"]:
        _move_credit_to_pictures(symbol)
        _name_guessed_picture(symbol)
        _record_photo_outlines(symbol)
        symbol["keeps_its_colours"] = True
        has_both = {recipe["kind"] for recipe in symbol["recipes"]} == {"word", "picture"}
        symbol["keeps_words_apart"] = has_both and stored["settings"].get("names") == "caption"
        for form in symbol["forms"]:
            if form["kind"] == "word" and _was_underlined(form):
                form["is_marked"] = True
    return v3.Document.model_validate(stored)


def _was_underlined(form: dict[str, Any]) -> bool:
    """Return whether a word's outline has a line that it got for its text alone."""
    text = form["recipe"]["text"]
    is_from_version_1 = form["thumbnail"] is None
    if text in ("N", "Z") or (text in ("+", "×") and not is_from_version_1):
        return True
    if form["recipe"]["is_maths"] or not all(character in _UPSIDE_DOWN for character in text):
        return False
    upside_down = "".join(_UPSIDE_DOWN[character] for character in reversed(text))
    if upside_down == text or upside_down.startswith("0"):
        return False
    has_letters = any(character.isalpha() for character in text)
    return is_from_version_1 or len(text) <= 2 or text == text[::-1] or not has_letters


def _move_credit_to_pictures(symbol: dict[str, Any]) -> None:
    """Give a symbol's credit to those of its pictures that it may belong to, since version 2 did not say which."""
    credit = symbol.pop("credit")
    pictures = [recipe for recipe in symbol["recipes"] if recipe["kind"] == "picture"]
    from_library = [picture for picture in pictures if picture["key"]]
    if credit == _LIBRARY_CREDIT and from_library:
        pictures = from_library
    for picture in pictures:
        picture["credit"] = credit


def _name_guessed_picture(symbol: dict[str, Any]) -> None:
    """Say which picture is a guess. Version 2 said only that one was, and meant the first from the library."""
    if symbol.pop("is_guessed"):
        keys = [recipe["key"] for recipe in symbol["recipes"] if recipe["kind"] == "picture" and recipe["key"]]
        symbol["guessed_keys"] = tuple(keys[:1])


def _record_photo_outlines(symbol: dict[str, Any]) -> None:
    """Say which mask each photo's outline came from, and that its strokes were made on that outline.

    Version 2 worked the first out from the faces each time, and applied strokes to any outline.
    """
    for form in symbol["forms"]:
        if form["kind"] != "picture" or not form["recipe"]["analysis"]:
            continue
        shown = form["recipe"]
        keys = ("original", "treatment", "analysis")  # a form's recipe may have gained a caption
        recipes = [recipe for recipe in symbol["recipes"] if all(recipe.get(key) == shown[key] for key in keys)]
        for recipe in (*recipes, shown):
            _mark_best_mask(recipe, form["cutout"])
            if form["cutout"] in ("head", "subject"):
                for stroke in recipe["treatment"]["strokes"]:
                    stroke["made_on"] = form["cutout"]


def _mark_best_mask(recipe: dict[str, Any], cutout: str) -> None:
    """Mark the mask that `auto` uses: that of the sticker which it gave, or else the first, which it had asked for."""
    masks = [mask for mask in recipe["analysis"]["masks"] if mask["box"] == recipe["treatment"]["box"]]
    targets = [mask["target"] for mask in masks]
    target = "group" if cutout == "subject" and "group" in targets else cutout
    if recipe["treatment"]["cutout"] == "auto" and target in targets:
        masks[targets.index(target)]["is_best"] = True
    elif masks:
        masks[0]["is_best"] = True


def _with_new_keys(value: Any) -> Any:
    """Return a copy of nested data with the keys of version 3. Settings keep their names."""
    if isinstance(value, tuple):
        return tuple(_with_new_keys(item) for item in value)
    if not isinstance(value, dict):
        return value
    renamed = {}
    for key, item in value.items():
        if key == "settings":
            renamed[key] = item
        else:
            renamed[_RENAMED_KEYS.get(key, key)] = _with_new_keys(item)
    if "doubt" in renamed:  # only a mask has one
        renamed["model"] = _SUBJECT_MODEL
    return renamed
