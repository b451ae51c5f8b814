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


def upgrade(document: v2.Document, members: Members) -> v3.Document:
    """Return the version 3 document that holds the same deck."""
    stored = _with_new_keys(document.model_dump())
    stored["version"] = 3
    for symbol in stored["symbols"]:
        _move_credit_to_pictures(symbol)
    return v3.Document.model_validate(stored)


def _move_credit_to_pictures(symbol: dict[str, Any]) -> None:
    """Give a symbol's credit to those of its pictures that it may belong to, since version 2 did not say which."""
    credit = symbol.pop("credit")
    pictures = [recipe for recipe in symbol["recipes"] if recipe["kind"] == "picture"]
    from_library = [picture for picture in pictures if picture["key"]]
    if credit == _LIBRARY_CREDIT and from_library:
        pictures = from_library
    for picture in pictures:
        picture["credit"] = credit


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
