"""rondelle symbols"""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from rondelle.base.errors import RondelleError
from rondelle.base.files import path_of, portable_name
from rondelle.base.messages import Message
from rondelle.cli import output
from rondelle.deck import build, photos, settle
from rondelle.deck.checks import look_alikes, preflight
from rondelle.export.formats import folders
from rondelle.symbols.library import sets
from rondelle.symbols.model import WHOLE, Form, Symbol, WordForm, word_in
from rondelle.symbols.pictures.decode import raster


def run(sources: tuple[str, ...], folder: str | None, as_json: bool, **given: Any) -> None:
    with output.progress() as progress:
        intake, settings = build.intake_of(given)
        deck, skipped = build.gather(sources, intake, progress, output.inform, **settings)
        deck = settle.with_forms(photos.cut_out(deck, deck.by_id, progress), deck.by_id, progress)
        deck = settle.with_marks(deck, {symbol.id for symbol in deck.included}, progress)
    noted = [(symbol, note) for symbol in deck.symbols for form in symbol.forms for note in form.notes]
    warnings = [
        *deck.notes,
        *(Message("{file}: {note}", file=s.file, note=note.message) for s, note in noted),
        *(problem.message for problem in look_alikes.among(deck.included, deck.settings.rotation)),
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
                *((s.file, s.label, " + ".join(map(_described, s.forms))) for s in deck.symbols),
            ]
        )
    click.get_current_context().exit(int(not deck.symbols))


def _as_json(symbol: Symbol) -> dict[str, Any]:
    first = symbol.forms[0]
    left, top, width, height = WHOLE if isinstance(first, WordForm) else first.box
    return {
        "file": symbol.file,
        "name": symbol.name,
        "vector": first.is_vector,
        "cutout": "none" if isinstance(first, WordForm) else first.cutout,
        "faces": [word.text if word else "" for word in map(word_in, symbol.recipes)],
        "box": [round(share, 5) for share in (left, top, left + width, top + height)],
        "doubtful": symbol.is_doubtful or symbol.is_guessed,
        "library": next((picture.key for picture in symbol.pictures if picture.key), None),
    }


def _described(form: Form) -> str:
    if isinstance(form, WordForm):
        return "word"
    if form.recipe.key:
        return form.recipe.key if form.recipe.is_figure else f"library, {sets.entry(form.recipe.key, None).name}"
    outline = {"none": "its own outline", "background": "background removed"}.get(form.cutout, form.cutout)
    if form.photo == "doubtful":
        outline += " (look at it)"
    return f"vector, {outline}" if form.is_vector else f"pixels, {outline}"


def _previews(symbols: Sequence[Symbol]) -> Iterator[tuple[str, bytes]]:
    from rondelle.export.formats import images

    taken: set[str] = set()
    for symbol in symbols:
        alone = symbol.file and sum(other.file == symbol.file for other in symbols) == 1
        for form in symbol.forms:
            if alone and not isinstance(form, WordForm) and not (form.recipe.key and symbol.origin == "own"):
                name = portable_name(symbol.file)
            else:
                name = portable_name(word.text if (word := word_in(form.recipe)) else symbol.name)
            while name.casefold() in taken:
                name += "_"
            taken.add(name.casefold())
            yield f"{name}.png", raster.encode(images.render_form(form), "PNG")
