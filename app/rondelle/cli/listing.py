"""rondelle plan, symbols, blocks and templates"""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from rondelle.base.errors import RondelleError
from rondelle.base.files import path_of, portable_name
from rondelle.base.messages import Message, Named, in_english
from rondelle.cli import options, output
from rondelle.deck import building, confusions, paper, photos, preflight, settling
from rondelle.deck.settings import BACKS, METHOD
from rondelle.designs import Game, catalogue, plans
from rondelle.export.formats import folders
from rondelle.symbols.library import sets
from rondelle.symbols.model import WHOLE, Face, Symbol, WordFace, word_in
from rondelle.symbols.pictures import rasters


@click.command()
@click.argument("sources", nargs=-1, metavar="[SOURCE]...")
@click.option("--pictures", type=click.IntRange(0), help="Plan for this many, in place of a SOURCE.")
@options.of("plan")
@output.json_option
def plan(sources: tuple[str, ...], pictures: int | None, as_json: bool, **given: Any) -> None:
    """List the decks that these pictures allow."""
    if bool(sources) == (pictures is not None):
        raise click.UsageError("Give either a SOURCE or --pictures N.")
    game: Game = given["game"] or "classic"
    names = []
    if pictures is None:
        with output.progress() as progress:
            intake, settings = building.intake_of(given)
            deck, skipped = building.gather(sources, intake, progress, output.inform, **settings)
        output.warn(deck.notes, skipped)
        game, pictures = deck.settings.game, len(deck.included)
        names = [symbol.name for symbol in deck.by_precedence]
    found = plans.options(game, pictures)
    if as_json:
        keys = ("cards", "per_card", "symbols", "missing", "order", "partial")
        listed = [{key: getattr(p, key) for key in keys} | {"sit_out": names[p.symbols :]} for p in found]
        output.as_json({"plans": listed})
        return
    usual = plans.choose(game, pictures) if any(not p.missing for p in found) else None
    rows: list[Sequence[object]] = [("Cards", "A card", "Symbols", "Order", "")]
    for p in found:
        mark = "  <- make" if p == usual else ""
        rows.append((p.cards, p.per_card, p.symbols, p.order, _standing(p, pictures) + mark))
    output.table(rows)
    if usual and names[usual.symbols :]:
        print(f"\n{in_english(Message('These would sit out: {names}.', names=Named(names[usual.symbols :])))}")


def _standing(plan: plans.Plan, pictures: int) -> str:
    if plan.missing:
        standing = f"add {plan.missing} more, or use --fill"
    elif spare := pictures - plan.symbols:
        standing = f"{spare} left over"
    else:
        standing = "uses all"
    return f"{standing}, partial" if plan.partial else standing


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option("--to", "folder", metavar="DIR", help="Write each as DIR/<file name>.png.")
@options.of("symbols")
@output.json_option
def symbols(sources: tuple[str, ...], folder: str | None, as_json: bool, **given: Any) -> None:
    """Show how each file was read."""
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


@click.command()
@options.of("blocks")
@options.single(METHOD)
@click.option("--matrix", is_flag=True, help="Print the incidence matrix: a row a card, a column a symbol.")
@output.json_option
def blocks(matrix: bool, as_json: bool, game: Game | None, method: str | None, **given: Any) -> None:
    """Print a design: one card a line, symbols numbered from 0."""
    from rondelle import api

    game = game or "classic"
    cards = api.blocks(game=game, method=method or METHOD.default, **given)
    order = len(cards[0]) - 1
    output.warn(filter(None, [catalogue.caveat(game, order)]))
    width = catalogue.symbol_count(catalogue.design(game, order))
    rows = [[int(symbol in card) for symbol in range(width)] for card in cards] if matrix else None
    if as_json:
        output.as_json({"cards": cards} | ({"matrix": rows} if matrix else {}))
    else:
        print("\n".join(" ".join(map(str, row)) for row in rows or cards))


@click.command()
@output.json_option
def templates(as_json: bool) -> None:
    """List papers, label sheets, print services and built-in sets."""
    papers = paper.built_in().values()
    sizes = {name: len(entries) for name, entries in sets.every().items()}
    backs = [name for name in BACKS.designs if name != "none"]
    if as_json:
        listed = [{"kind": p.kind} | p.model_dump(exclude_none=True) for p in papers]
        output.as_json(
            {"papers": listed, "sets": [{"name": n, "symbols": c} for n, c in sizes.items()], "backs": backs}
        )
        return
    headings = {
        "paper": "Papers",
        "labels": "Label sheets",
        "cutter": "Cutting machines",
        "service": "Print services",
    }
    for kind, heading in headings.items():
        print(f"{heading} (--paper NAME)")
        output.table([("", p.name.ljust(18), p.title) for p in papers if p.kind == kind])
        print("".join(f"  {note}\n" for note in dict.fromkeys(p.note for p in papers if p.kind == kind) if note))
    print("Built-in sets (as a SOURCE)")
    output.table([("", f"set:{name}".ljust(18), f"{count} symbols") for name, count in sizes.items()])
    print(f"\nBacks (--back NAME)\n  {', '.join(backs)}")
