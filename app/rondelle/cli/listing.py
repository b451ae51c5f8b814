"""rondelle plan, symbols, blocks and templates"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from rondelle import api
from rondelle.base.errors import RondelleError
from rondelle.base.files import portable_name
from rondelle.cli import options, output
from rondelle.deck import building, paper
from rondelle.deck.settling import settle
from rondelle.designs import Game, Method, catalogue, plans
from rondelle.symbols.model import Symbol
from rondelle.symbols.pictures import rasters
from rondelle.symbols.sources import library


@click.command()
@click.argument("sources", nargs=-1, metavar="[SOURCE]...")
@click.option("--pictures", type=click.IntRange(0), help="Plan for this many, in place of a SOURCE.")
@options.game
@options.reading
@output.json_option
def plan(sources: tuple[str, ...], pictures: int | None, as_json: bool, **given: Any) -> None:
    """List the decks that these pictures allow."""
    if bool(sources) == (pictures is not None):
        raise click.UsageError("Give either a SOURCE or --pictures N.")
    game: Game = given["game"] or "classic"
    names = []
    if pictures is None:
        with output.progress() as progress:
            deck, skipped = building.gather(sources, progress, **given)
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
        spare = pictures - p.symbols
        state = f"add {p.missing} more, or use --fill" if p.missing else f"{spare} left over" if spare else "uses all"
        rows.append(
            (
                p.cards,
                p.per_card,
                p.symbols,
                p.order,
                state + ", partial" * p.partial + "  <- make" * (p == usual),
            )
        )
    output.table(rows)
    if usual and names[usual.symbols :]:
        print(f"\nThese would sit out: {', '.join(names[usual.symbols :])}.")


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option("--to", "folder", metavar="DIR", help="Write each as DIR/<file name>.png.")
@options.reading
@output.json_option
def symbols(sources: tuple[str, ...], folder: str | None, as_json: bool, **given: Any) -> None:
    """Show how each file was read."""
    with output.progress() as progress:
        deck, skipped = building.gather(sources, progress, **given)
        if building.is_deck_file(sources[0]):
            deck = settle(deck, progress)
    warnings = [
        *deck.notes,
        *(f"{s.file}: {note}" for s in deck.symbols for face in s.faces for note in face.notes),
    ]
    output.warn(warnings, skipped)
    if not deck.symbols and not as_json:
        raise RondelleError("Nothing there could be read.", "See the reasons above.")
    if folder and deck.symbols:
        from rondelle.export.formats import folders

        folders.write_all(Path(folder), _previews(deck.symbols))
    if as_json:
        listed = [
            {"file": s.file, "name": s.name, "vector": s.faces[0].is_vector, "cutout": s.faces[0].cutout}
            | {"faces": [recipe.text for recipe in s.recipes]}
            for s in deck.symbols
        ]
        output.as_json({"symbols": listed, "warnings": warnings, "skipped": [s._asdict() for s in skipped]})
    else:
        output.table([("File", "Name", "Read as"), *((s.file, s.label, _described(s)) for s in deck.symbols)])
    click.get_current_context().exit(int(not deck.symbols))


def _described(symbol: Symbol) -> str:
    outlines = {"none": "its own outline", "background": "background removed"}
    return " + ".join(
        f"{'vector' if face.is_vector else 'pixels'}, {outlines.get(face.cutout, face.cutout)}" if face.look else "word"
        for face in symbol.faces
    )


def _previews(symbols: Sequence[Symbol]) -> Iterator[tuple[str, bytes]]:
    from rondelle.export.formats import images

    taken: set[str] = set()
    for symbol in symbols:
        alone = symbol.file and sum(other.file == symbol.file for other in symbols) == 1
        for face in symbol.faces:
            name = portable_name(symbol.file if alone and face.look else face.recipe.text or symbol.name)
            while name.casefold() in taken:
                name += "_"
            taken.add(name.casefold())
            yield f"{name}.png", rasters.encode(images.of_face(face), "PNG")


@click.command()
@options.design
@options.game
@click.option("--method", type=options.one_of(Method), default="grid", help="Which construction.  [grid]")
@click.option("--matrix", is_flag=True, help="Print the incidence matrix: a row a card, a column a symbol.")
@output.json_option
def blocks(matrix: bool, as_json: bool, game: Any, **given: Any) -> None:
    """Print a design: one card a line, symbols numbered from 0."""
    game = game or "classic"
    cards = api.blocks(game=game, **given)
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
    sets = {name: len(entries) for name, entries in library.sets().items()}
    backs = building.BACK_DESIGNS[1:]
    if as_json:
        listed = [{"kind": p.kind} | p.model_dump(exclude_none=True) for p in papers]
        output.as_json({"papers": listed, "sets": [{"name": n, "symbols": c} for n, c in sets.items()], "backs": backs})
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
    output.table([("", f"set:{name}".ljust(18), f"{count} symbols") for name, count in sets.items()])
    print(f"\nBacks (--back NAME)\n  {', '.join(backs)}")
