"""Write a deck in the format that its target asks for."""

import json
import os
from pathlib import Path
from typing import Literal

from rondelle.base import tables
from rondelle.base.errors import RondelleError
from rondelle.base.files import write_file
from rondelle.base.progress import Progress, silent
from rondelle.deck import deckfile, preflight
from rondelle.deck.model import Deck
from rondelle.export.formats import folders, pdf
from rondelle.export.pages import backs
from rondelle.export.sheets import document, imposing

FolderFormat = Literal["png", "svg", "cut"]
ENDINGS = (".pdf", deckfile.ENDING, ".csv", ".json")


def check_target(target: Path, kind: FolderFormat | None = None) -> None:
    """Refuse early what is sure to fail."""
    if target.suffix.lower() not in ENDINGS:
        if kind:
            return
        raise RondelleError(
            f"The format of {target} cannot be told from its ending.",
            f"End it in {', '.join(ENDINGS)}; or give a folder, and --format png, svg or cut.",
        )
    if not os.path.isdir(target.parent):
        raise RondelleError(f"{target} cannot be written: its folder does not exist.", "Create it, or choose another.")
    if os.path.exists(target) and not os.path.isfile(target):
        raise RondelleError(f"{target} cannot be written: it is not an ordinary file.", "Choose another name.")


def write(deck: Deck, target: Path, kind: FolderFormat | None = None, progress: Progress = silent) -> list[Path]:
    check_target(target, kind)
    ending = target.suffix.lower()
    if ending == deckfile.ENDING:
        deckfile.save(deck, target, progress)
        return [target]
    preflight.require_printable(deck)
    if ending == ".pdf":
        write_file(target, as_pdf(deck, progress))
    elif ending == ".csv":
        write_file(target, tables.as_csv(deck.cards))
    elif ending == ".json":
        listed = {"game": deck.settings.game, "cards": deck.cards}
        write_file(target, json.dumps(listed, ensure_ascii=False, indent=1).encode() + b"\n")
    else:
        from rondelle.export.formats import images

        files = images.for_cutters(deck, progress) if kind == "cut" else images.of_cards(deck, str(kind), progress)
        return folders.write_all(target, files)
    return [target]


def as_pdf(deck: Deck, progress: Progress = silent) -> bytes:
    settings, pages = deck.settings, document.pages(deck)
    duplex = "Simplex"
    if document.is_two_sided(deck):
        duplex = "DuplexFlipLongEdge" if settings.duplex == "long" else "DuplexFlipShortEdge"
    title = settings.title or backs.DEFAULT_TITLE
    return pdf.paint(pages, title, imposing.credit(deck), duplex, progress=progress)
