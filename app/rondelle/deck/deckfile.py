"""The .rondelle file: a zip of deck.json and the art that it names."""

import json
import zipfile
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError, unreadable
from rondelle.base.files import MB, replacing
from rondelle.base.geometry import Box, Placement, Silhouette
from rondelle.base.progress import Progress, silent
from rondelle.deck import schema
from rondelle.deck.checked import first_fault
from rondelle.deck.model import Card, Deck, Spot
from rondelle.deck.settling import is_packed
from rondelle.symbols.model import Art, Crop, Face, Lettering, Part, Raster, Recipe, Stroke, Symbol, Treatment, Vector
from rondelle.symbols.pictures import likeness

ENDING = ".rondelle"
VERSION = 1
MOST_MEMBER_BYTES = 120 * MB
MOST_UNPACKED_BYTES = 12_000 * MB
_ENDINGS = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpg", b"%PDF": "pdf", b"<svg": "svg"}

Members = Callable[[str], Blob]


def save(deck: Deck, path: Path, progress: Progress = silent) -> None:
    blobs: dict[Blob, str] = {}

    def member(blob: Blob) -> str:
        if blob not in blobs:
            head = blob.read()[:4]
            ending = next((ending for start, ending in _ENDINGS.items() if head.startswith(start)), "bin")
            blobs[blob] = f"art/{blob.digest}.{ending}"
        return blobs[blob]

    def plain(value: Any) -> Any:
        if isinstance(value, Blob):
            return member(value)
        if isinstance(value, Face):
            bits, look = Blob(value.silhouette.bits), Blob(value.look) if value.look else None
            parts = [part._asdict() for part in value.parts]
            return _fields(value) | {
                "parts": parts,
                "silhouette": bits,
                "area": value.silhouette.area,
                "look": look,
            }
        return _fields(value)

    dealt = deck.deal == deck.wanted_deal()
    document = {
        "format": "rondelle",
        "version": VERSION,
        "settings": deck.settings.model_dump(mode="json"),
        "symbols": deck.symbols,
        "cards": [
            {"spots": [spot._asdict() for spot in card.spots], "packed": dealt and is_packed(deck, n)}
            | {"dropped": card.dropped, "edited": card.edited, "shuffles": card.shuffles}
            for n, card in enumerate(deck.dealt)
        ],
        "dealt": dealt,
        "back_picture": deck.back_picture,
    }
    text = "".join(json.JSONEncoder(default=plain, separators=(",", ":")).iterencode(document))
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo("deck.json"), text, zipfile.ZIP_DEFLATED)
        for done, (blob, name) in enumerate(blobs.items()):
            progress("writing", done, len(blobs))
            packing = zipfile.ZIP_STORED if name.endswith(("png", "jpg")) else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), blob.read(), packing)


def _fields(value: Any) -> dict[str, Any]:
    assert is_dataclass(value), value
    return {field.name: getattr(value, field.name) for field in fields(value)}


def load(path: Path) -> Deck:
    try:
        with path.open("rb") as file:
            try:
                return _read(zipfile.ZipFile(file), path.name)
            except RondelleError:
                raise
            except Exception as error:  # zipfile, zlib and json each have their own
                reason = ": ".join(first_fault(error)) if isinstance(error, ValidationError) else str(error)[:150]
                raise RondelleError(
                    f"{path.name} is damaged, or is not a Rondelle deck ({reason}).",
                    "Open another copy of it.",
                ) from error
    except OSError as error:
        raise unreadable(path, error) from error


def _read(archive: zipfile.ZipFile, name: str) -> Deck:
    sizes = [member.file_size for member in archive.infolist()]
    if max(sizes, default=0) > MOST_MEMBER_BYTES or sum(sizes) > MOST_UNPACKED_BYTES:
        raise ValueError("it unpacks to more than any deck can")

    def content(member: str) -> bytes:
        with archive.open(member) as file:
            return file.read(MOST_MEMBER_BYTES)

    stored = json.loads(content("deck.json"))
    if stored.get("format") == "rondelle" and stored["version"] > VERSION:
        raise RondelleError(
            f"{name} was saved by a newer Rondelle (format version {stored['version']}; this one reads {VERSION}).",
            "Update Rondelle to open it.",
        )
    document = schema.Document.model_validate(stored)
    blobs: dict[str, Blob] = {}

    def members(member: str) -> Blob:
        if member not in blobs:
            blobs[member] = Blob(content(member))
            if blobs[member].digest not in member:
                raise ValueError(f"{member} has been changed")
        return blobs[member]

    return _deck(document, members)


def _deck(document: schema.Document, members: Members) -> Deck:
    symbols = tuple(
        Symbol(
            recipes=tuple(_recipe(recipe, members) for recipe in stored.recipes),
            faces=tuple(_face(face, members) for face in stored.faces),
            **stored.model_dump(exclude={"recipes", "faces"}),
        )
        for stored in document.symbols
    )
    cards = tuple(
        Card(
            tuple(
                Spot(s.symbol, s.face, s.rank, s.placement and Placement(*s.placement), s.pinned) for s in card.spots
            ),
            card.dropped,
            card.edited,
            card.shuffles,
        )
        for card in document.cards
    )
    back = _face(document.back_picture, members) if document.back_picture else None
    deck = Deck(symbols, document.settings, cards, back)
    if len(deck.by_id) != len(symbols) or len({symbol.name for symbol in symbols}) != len(symbols):
        raise ValueError("two symbols have one id or name")
    if len({len(card.spots) for card in cards}) > 1 or any(s.rank >= len(c.spots) for c in cards for s in c.spots):
        raise ValueError("its cards differ in size")
    if not (document.dealt and cards):
        return replace(deck, deal=deck.wanted_deal()._replace(symbols=((-1, 0, False),)))
    if any(s.symbol not in deck.by_id or s.face >= len(deck.by_id[s.symbol].faces) for c in cards for s in c.spots):
        raise ValueError("a card shows a symbol that is not there")
    # What was packed stays as it is, whatever today's packer would do.
    packed = {
        n: replace(cards[n], packed_for=(deck.job(n), deck.settings.rules))
        for n, stored in enumerate(document.cards)
        if stored.packed
    }
    return replace(deck.with_cards(packed), deal=deck.wanted_deal())


def _recipe(stored: schema.Recipe, members: Members) -> Recipe:
    if not (stored.picture or stored.text):
        raise ValueError("a face has neither picture nor text")
    t = stored.treatment
    erased = tuple(Stroke(*stroke) for stroke in t.erased)
    treatment = Treatment(t.cutout, t.tolerance, t.crop and Crop(*t.crop), t.turn, t.border, t.lasso, erased)
    return Recipe(members(stored.picture) if stored.picture else None, treatment, stored.text, stored.font)


def _face(stored: schema.Face, members: Members) -> Face:
    silhouette = Silhouette(members(stored.silhouette).read(), stored.area)
    look = members(stored.look).read() if stored.look else b""
    if not silhouette.mask().any() or len(look) not in (0, likeness.LOOK_BYTES):
        raise ValueError("a symbol has no outline")
    parts = tuple(Part(_art(part.art, members), Box(*part.box)) for part in stored.parts)
    crop = stored.crop and Crop(*stored.crop)
    recipe = _recipe(stored.recipe, members)
    return Face(recipe, parts, silhouette, stored.raggedness, stored.colour, look, stored.cutout, crop, stored.notes)


def _art(stored: schema.Raster | schema.Vector | schema.Lettering, members: Members) -> Art:
    if isinstance(stored, schema.Raster):
        return Raster(members(stored.image), members(stored.mask) if stored.mask else None, stored.width)
    if isinstance(stored, schema.Vector):
        return Vector(members(stored.pdf), members(stored.svg))
    return Lettering(stored.path, stored.text, stored.em)
