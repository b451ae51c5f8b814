"""rondelle make"""

import threading
from pathlib import Path
from typing import Any

import click

from rondelle.base.errors import RondelleError
from rondelle.cli import options, output
from rondelle.deck import building, preflight


@click.command()
@click.argument("sources", nargs=-1, metavar="[SOURCE]...")
@click.option(
    "-o", "--output", "targets", multiple=True, required=True, metavar="OUT",
    help="A .pdf, .rondelle, .csv or .json file; with --format, a folder. May be repeated.",
)  # fmt: skip
@click.option(
    "--format", "kind", type=click.Choice(["png", "svg", "cut"], case_sensitive=False),
    help="An image of each card, or sheets and cut files for a cutting machine.",
)  # fmt: skip
@click.option("--fill", is_flag=True, help="Top up missing symbols from the library.")
@options.design
@options.game
@options.reading
@options.deck
@options.printing
@output.json_option
def make(
    sources: tuple[str, ...], targets: tuple[str, ...], kind: Any, fill: bool, as_json: bool, **given: Any
) -> None:
    """Make a deck. With no SOURCE, use the starter set."""
    from rondelle.export.formats import pdf, writing
    from rondelle.export.sheets import document

    paths = [Path(target) for target in targets]
    for path in paths:
        writing.check_target(path, kind)
        if path.exists() and not building.is_deck_file(path) and any(_is_same(path, source) for source in sources):
            raise RondelleError(f"{path} is one of the sources.", "Choose another name, so that it is not lost.")
    if kind and all(path.suffix.lower() in writing.ENDINGS for path in paths):
        raise click.UsageError(f"With --format {kind}, -o must name a folder.")

    with output.progress() as progress:
        deck, skipped = building.gather(sources, progress, **{k: v for k, v in given.items() if v is not None})
    output.warn(deck.notes, skipped)
    with output.progress() as progress:
        threading.Thread(target=pdf.warm_up).start()
        told, deck = deck.notes, building.finish(deck, progress, fill)
        preflight.require_printable(deck)
        # Laying out the pages first means that an impossible one stops the run before any file is written.
        pages = len(document.pages(deck)) if any(path.suffix.lower() == ".pdf" for path in paths) else 0
        written = [writing.write(deck, path, kind, progress) for path in paths]

    warnings = [*deck.warnings, *filter(None, [deck.settings.paper.note])]
    for path, files in zip(paths, written):
        if files[0] != path and files[0].stem.endswith(")"):
            warnings.append(
                f"{path} held other files of these names, so the new ones are named like “{files[0].name}”."
            )
    if not pages and any(map(building.is_deck_file, paths)):
        try:
            document.check(deck)
        except RondelleError as error:
            warnings.append(f"The saved deck cannot be printed as it is. {error}")
    if kind and not pages and set(deck.settings.extras) - ({"rules"} if kind != "cut" else set()):
        warnings.append("The extra pages come only in a PDF. Add -o NAME.pdf for them.")
    output.warn(warnings[len(told) :])
    if as_json:
        output.as_json(
            {
                "cards": deck.cards,
                "pages": pages,
                "warnings": warnings,
                "skipped": [s._asdict() for s in skipped],
            }
        )
        return
    for path, files in zip(paths, written):
        extent = f", {pages} page{'s' * (pages > 1)}" if path.suffix.lower() == ".pdf" else ""
        extent += f", {len(files)} file{'s' * (len(files) > 1)}" * (files[0] != path)
        print(f"{path}: {len(deck.cards)} cards of {len(deck.cards[0])} symbols{extent}.")


def _is_same(path: Path, source: str) -> bool:
    return Path(source).exists() and path.is_file() and path.samefile(source)
