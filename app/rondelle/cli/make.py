"""`rondelle make`: read the sources, make a deck, and write it to each target."""

import threading
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from rondelle.base.errors import RondelleError
from rondelle.base.files import path_of
from rondelle.base.messages import Counted, Hint, Listed, Message, Option, in_english
from rondelle.cli import output
from rondelle.deck import build, roles
from rondelle.deck.alike import groups
from rondelle.deck.checks import preflight
from rondelle.deck.model import Deck
from rondelle.export.checks import report
from rondelle.export.formats import card_list, pdf, table, writer
from rondelle.export.formats.table import FolderFormat, Format
from rondelle.export.sheets import document, imposition

RGB_ONLY_FORMATS = ("png", "svg", "cut")


def run(
    sources: tuple[str, ...], outputs: tuple[str, ...], folder_format: str | None, as_json: bool, **options: Any
) -> None:
    """Make the deck and write it. Whatever can be foreseen to fail is refused before any file is written."""
    targets = _choose_formats(outputs, folder_format)
    _check_targets(targets)
    intake, settings = build.split_options(options)
    with output.progress() as progress:
        deck, skipped = build.gather(sources or [build.STARTER], intake, progress, output.inform, **settings)
    early_notes = deck.notes
    output.warn(early_notes, skipped)
    _check_targets(targets)  # again, since only now is it known which files are sources

    formats = list(targets.values())
    with output.progress() as progress:
        threading.Thread(target=pdf.warm_up).start()
        deck = build.finish(deck, progress, intake)
        preflight.require_printable(deck)
        # Laying out the pages here means that an impossible one stops the run before any file is written.
        page_count = len(document.draw_pages(deck)) if table.PDF in formats else 0
        written = {path: writer.write(deck, path, format, progress) for path, format in targets.items()}

    warnings = [*report.warnings(deck), *_warn_about_files(deck, formats, written)]
    output.warn(warnings[len(early_notes) :])  # the deck's warnings begin with those notes
    for advice in _advise(deck, formats, has_preset=bool(settings.get("preset"))):
        output.inform(advice)
    if as_json:
        result = {
            "cards": deck.cards,
            "pages": page_count,
            "alike": groups.names_in(deck, groups.groups_in_play(deck)),
            "marked": [symbol.name for symbol in deck.playing if any(form.is_marked for form in symbol.forms)],
        }
        output.print_json(result | card_list.describe_roles(deck) | output.warnings_for_json(warnings, skipped))
    else:
        for path, format in targets.items():
            print(in_english(_summarise(deck, path, format, page_count, len(written[path]))))


def _choose_formats(outputs: Sequence[str], folder_format_name: str | None) -> dict[Path, Format]:
    """Return the format of each target. `--format` applies to those whose ending names none."""
    folder_format = table.FOR_FOLDERS[folder_format_name] if folder_format_name else None
    targets = {path: writer.format_for(path, folder_format) for path in map(path_of, outputs)}
    if folder_format and folder_format not in targets.values():
        raise click.UsageError(f"With --format {folder_format.name}, -o must name a folder.")
    return targets


def _check_targets(targets: dict[Path, Format]) -> None:
    for path, format in targets.items():
        writer.check_target(path, format)


def _summarise(deck: Deck, path: Path, format: Format, page_count: int, file_count: int) -> Message:
    """Return the line that tells what one target now holds."""
    facts = [Message("{cards} cards of {symbols} symbols", cards=len(deck.cards), symbols=len(deck.cards[0]))]
    if deck.settings.faces == "piles":
        words, pictures = map(len, roles.opposing_cards(deck))
        facts.append(Message("in piles of {first} and {second}", first=words, second=pictures))
    elif deck.settings.faces == "sides":
        facts.append(Message("two-sided"))
    if format is table.PDF:
        facts.append(Counted("{count} page", "{count} pages", page_count))
    elif isinstance(format, FolderFormat):
        facts.append(Counted("{count} file", "{count} files", file_count))
    return Message("{path}: {facts}.", path=path, facts=Listed(facts))


def _advise(deck: Deck, formats: Collection[Format], has_preset: bool) -> Iterator[Message]:
    """Yield tips for printing what was written."""
    is_count_chosen = has_preset or deck.settings.cards is not None
    if table.PDF in formats and not is_count_chosen and imposition.has_lone_last_card(deck):
        yield Message(
            "One card is alone on the last sheet. Make it {fewer} cards{trim}, or fill that sheet with spares{fill}.",
            fewer=len(deck.kept) - 1,
            trim=Hint("cards", len(deck.kept) - 1),
            fill=Hint("spares"),
        )
    for format in formats:
        if isinstance(format, FolderFormat) and format.advice:
            yield format.advice(deck)


def _warn_about_files(deck: Deck, formats: Collection[Format], written: dict[Path, list[Path]]) -> Iterator[Message]:
    """Yield a warning for each way in which the files may not be what the user expects."""
    settings = deck.settings
    further = [problem.message for format in formats for problem in writer.further_problems(deck, format)]
    yield from (message for index, message in enumerate(further) if message not in further[:index])

    if settings.paper.note:
        yield Message("{note}", note=settings.paper.note)

    for target, files in written.items():
        first = files[0]
        was_numbered = first != target and first.stem.endswith(")")
        if was_numbered:
            yield Message(
                "{path} held other files of these names, so the new ones are named like “{file}”.",
                path=target,
                file=first.name,
            )

    if table.DECK in formats and table.PDF not in formats:
        try:
            document.check(deck)
        except RondelleError as error:
            yield Message("The saved deck cannot be printed as it is. {why}", why=error.message)

    if settings.press and any(format.name in RGB_ONLY_FORMATS for format in formats):
        yield Message("{option} applies only to PDFs. Images stay RGB.", option=Option("press"))

    if settings.faces != "mixed" and table.BY_ENDING[".csv"] in formats:
        yield Message("A CSV file lists only each card's symbols. For the piles or sides, write a JSON file.")

    has_folder = any(isinstance(format, FolderFormat) for format in formats)
    extras_written = {extra for format in formats for extra in format.extras}
    left_out = [extra for extra in settings.extras if extra not in extras_written]
    if has_folder and left_out:
        yield Message(
            "These extra pages come only in a PDF: {names}. Add {option} NAME.pdf for them.",
            names=Listed(left_out),
            option=Option("output"),
        )
