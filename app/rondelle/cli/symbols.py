"""rondelle symbols"""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from rondelle.base.errors import RondelleError
from rondelle.base.files import path_of, portable_name
from rondelle.base.messages import Message
from rondelle.cli import output
from rondelle.deck import building, confusions, photos, preflight, settling
from rondelle.export.formats import folders
from rondelle.symbols.library import sets
from rondelle.symbols.model import WHOLE, Face, Symbol, WordFace, word_in
from rondelle.symbols.pictures import rasters


def run(sources: tuple[str, ...], folder: str | None, as_json: bool, **given: Any) -> None:
    with output.progress() as progress:
        intake, settings = building.intake_of(given)
        deck, skipped = building.gather(sources, intake, progress, output.inform, **settings)
        deck = settling.with_faces(photos.cut_out(deck, deck.by_id, progress), deck.by_id, progress)
        deck = settling.with_marks(deck, {symbol.id for symbol in deck.included}, progress)
    noted = [(symbol, note) for symbol in deck.symbols for face in symbol.faces for note in face.notes]
    warnings = [
        *deck.notes,
        *(Message("{file}: {note}", file=s.file, note=note.message) for s, note in noted),
        *(problem.message for problem in confusions.among(deck.included, deck.settings.rotation)),
        *(problem.message for problem in preflight.guesses(deck.included, deck.settings.language)),
    ]
    output.warn(warnings, skipped)
    if not deck.symbols and not as_json:
        raise RondelleError("Nothing there could be read.", "See the reasons above.")
    if folder and deck.symbols:
        folders.write_all(path_of(folder), _previews(deck.symbols))
    if as_json:
        output.as_json({"symbols": [_as_json(symbol) for symbol in deck.symbols]} | output.remarks(warnings, skipped))
    else:
        output.table(
            [
                ("File", "Name", "Read as"),
                *((s.file, s.label, " + ".join(map(_described, s.faces))) for s in deck.symbols),
            ]
        )
    click.get_current_context().exit(int(not deck.symbols))


def _as_json(symbol: Symbol) -> dict[str, Any]:
    first = symbol.faces[0]
    left, top, width, height = WHOLE if isinstance(first, WordFace) else first.box
    return {
        "file": symbol.file,
        "name": symbol.name,
        "vector": first.is_vector,
        "cutout": "none" if isinstance(first, WordFace) else first.cutout,
        "faces": [word.text if word else "" for word in map(word_in, symbol.recipes)],
        "box": [round(share, 5) for share in (left, top, left + width, top + height)],
        "doubtful": symbol.is_doubtful or symbol.is_guessed,
        "library": next((picture.key for picture in symbol.pictures if picture.key), None),
    }


def _described(face: Face) -> str:
    if isinstance(face, WordFace):
        return "word"
    if face.recipe.key:
        return face.recipe.key if face.recipe.is_figure else f"library, {sets.entry(face.recipe.key, None).name}"
    outline = {"none": "its own outline", "background": "background removed"}.get(face.cutout, face.cutout)
    if face.photo == "doubtful":
        outline += " (look at it)"
    return f"vector, {outline}" if face.is_vector else f"pixels, {outline}"


def _previews(symbols: Sequence[Symbol]) -> Iterator[tuple[str, bytes]]:
    from rondelle.export.formats import images

    taken: set[str] = set()
    for symbol in symbols:
        alone = symbol.file and sum(other.file == symbol.file for other in symbols) == 1
        for face in symbol.faces:
            if alone and not isinstance(face, WordFace) and not (face.recipe.key and symbol.origin == "own"):
                name = portable_name(symbol.file)
            else:
                name = portable_name(word.text if (word := word_in(face.recipe)) else symbol.name)
            while name.casefold() in taken:
                name += "_"
            taken.add(name.casefold())
            yield f"{name}.png", rasters.encode(images.of_face(face), "PNG")
