"""rondelle make"""

import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from rondelle.base.errors import RondelleError
from rondelle.base.files import path_of
from rondelle.base.messages import Counted, Hint, Listed, Message, Option, in_english
from rondelle.cli import output
from rondelle.deck import build
from rondelle.deck.checks import preflight
from rondelle.deck.model import Deck
from rondelle.export.formats import table, writer
from rondelle.export.formats.table import FolderFormat, Format


def run(
    sources: tuple[str, ...], outs: tuple[str, ...], folder_format: str | None, as_json: bool, **given: Any
) -> None:
    from rondelle.export.formats import pdf
    from rondelle.export.sheets import document

    targets = _targets(outs, table.FOR_FOLDERS[folder_format] if folder_format else None)
    intake, settings = build.intake_of(given)
    with output.progress() as progress:
        deck, skipped = build.gather(sources or [build.STARTER], intake, progress, output.inform, **settings)
    output.warn(told := deck.notes, skipped)
    for path, format in targets.items():
        writer.check_target(path, format)  # again, now that the sources are known
    with output.progress() as progress:
        threading.Thread(target=pdf.warm_up).start()
        deck = build.finish(deck, progress, intake)
        preflight.require_printable(deck)
        # Laying out the pages first means that an impossible one stops the run before any file is written.
        pages = len(document.pages(deck)) if table.PDF in targets.values() else 0
        written = {path: writer.write(deck, path, format, progress) for path, format in targets.items()}

    warnings = [*preflight.warnings(deck), *_about_the_files(deck, targets, written)]
    output.warn(warnings[len(told) :])
    for advice in _advice(deck, list(targets.values())):
        output.inform(advice)
    if as_json:
        output.as_json({"cards": deck.cards, "pages": pages} | output.remarks(warnings, skipped))
        return
    for path, format in targets.items():
        facts = [Message("{cards} cards of {symbols} symbols", cards=len(deck.cards), symbols=len(deck.cards[0]))]
        if format is table.PDF:
            facts.append(Counted("{count} page", "{count} pages", pages))
        elif isinstance(format, FolderFormat):
            facts.append(Counted("{count} file", "{count} files", len(written[path])))
        print(in_english(Message("{path}: {facts}.", path=path, facts=Listed(facts))))


def _targets(outs: tuple[str, ...], folder_format: FolderFormat | None) -> dict[Path, Format]:
    targets = {path: writer.format_for(path, folder_format) for path in map(path_of, outs)}
    for path, format in targets.items():
        writer.check_target(path, format)
    if folder_format and folder_format not in targets.values():
        raise click.UsageError(f"With --format {folder_format.name}, -o must name a folder.")
    return targets


def _advice(deck: Deck, formats: list[Format]) -> Iterator[Message]:
    from rondelle.export.sheets import imposition

    if table.PDF in formats and imposition.has_lone_last_card(deck):
        yield Message(
            "One card is alone on the last sheet. Make it {fewer} cards{trim}, or fill that sheet with spares{fill}.",
            fewer=len(deck.kept) - 1,
            trim=Hint("cards", len(deck.kept) - 1),
            fill=Hint("spares"),
        )
    yield from (format.advice(deck) for format in formats if isinstance(format, FolderFormat) and format.advice)


def _about_the_files(deck: Deck, targets: dict[Path, Format], written: dict[Path, list[Path]]) -> Iterator[Message]:
    from rondelle.export.sheets import document

    if note := deck.settings.paper.note:
        yield Message("{note}", note=note)
    for path, (first, *_) in written.items():
        if first != path and first.stem.endswith(")"):
            yield Message(
                "{path} held other files of these names, so the new ones are named like “{file}”.",
                path=path,
                file=first.name,
            )
    formats = list(targets.values())
    if table.DECK in formats and table.PDF not in formats:
        try:
            document.check(deck)
        except RondelleError as error:
            yield Message("The saved deck cannot be printed as it is. {why}", why=error.message)
    if deck.settings.press and any(format.name in ("png", "svg", "cut") for format in formats):
        yield Message("{option} applies only to PDFs. Images stay RGB.", option=Option("press"))
    held = {extra for format in formats for extra in format.extras}
    if any(isinstance(format, FolderFormat) for format in formats) and not held.issuperset(deck.settings.extras):
        yield Message("The extra pages come only in a PDF. Add {option} NAME.pdf for them.", option=Option("output"))
