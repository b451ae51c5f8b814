"""The steps from a folder of exported files to the cards."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from rondelle.base.messages import Counted, Listed, Message, join_messages
from rondelle.deck import roles
from rondelle.deck.model import Deck
from rondelle.export.formats.table import FolderFormat
from rondelle.export.instructions import pages, shops

MOST_FILES_NAMED = 4


def list_steps(deck: Deck, format: FolderFormat, files: Sequence[Path]) -> list[Message]:
    """Return what to do with the files that were written in this format."""
    steps = list(_tell_from_older_files(files))
    match format.name:
        case "cut":
            assert format.advice
            steps += _for_a_cutter(deck, format.advice(deck))
        case "shop":
            steps += _for_a_shop(deck, files)
        case "backs":
            return [*steps, *_for_new_backs(deck, files)]
        case _:
            steps += _for_single_images(deck)
    left_out = [pages.name_content(extra) for extra in deck.settings.extras if extra not in format.extras]
    if left_out:
        steps.append(Message("These come only in the PDF, so export that too: {names}.", names=Listed(left_out)))
    return steps


def _tell_from_older_files(files: Sequence[Path]) -> Iterator[Message]:
    """Say so if the folder held an earlier export, since its files have the plainer names."""
    numbered = re.search(r"\(\d+\)$", files[0].stem)
    if numbered:
        yield Message("The folder also holds older files. Use those with {number} in their names.", number=numbered[0])


def _for_a_cutter(deck: Deck, sizes: Message) -> Iterator[Message]:
    yield Message("Upload the PNG of each sheet to your machine's program, as a picture to print and then cut.")
    yield sizes
    if roles.has_backs(deck.settings) and deck.settings.duplex != "fold":
        if deck.settings.duplex == "short":
            flip = Message("Flip on the short edge.")
        else:
            flip = Message("Flip on the long edge.")
        backs = Message("Before you cut, print each sheet's “backs” picture on its other side, in the same place.")
        yield join_messages(backs, flip)
    yield Message("Cut one sheet as a test. If your machine needs the cuts as lines, use the SVG or DXF files.")


def _for_a_shop(deck: Deck, files: Sequence[Path]) -> Iterator[Message]:
    def named(word: str) -> Listed:
        return Listed([file.name for file in files if word in file.name], MOST_FILES_NAMED)

    yield Message("Send the shop {files}, with a page for each card.", files=named("fronts"))
    if deck.settings.faces == "sides":
        yield Message("Send {files} too. Each page goes behind the front with the same number.", files=named("back"))
    elif deck.settings.faces == "piles":
        yield Message("Send {files} too. Each pile has a back of its own.", files=named("back"))
    elif named("back").entries:
        yield Message("Send {files} too, for the back of every card.", files=named("back"))
    yield shops.describe_card(deck.settings)
    yield shops.describe_inks(deck.settings)
    yield from _order_copies(deck)
    if named("extras").entries:
        yield Message("The other pages are in {files}. They are printed one-sided.", files=named("extras"))


def _for_new_backs(deck: Deck, files: Sequence[Path]) -> Iterator[Message]:
    names = Listed([file.name for file in files if "back" in file.name], MOST_FILES_NAMED)
    yield Message("Only the backs are new. Send the shop {files}, with the fronts from before.", files=names)
    yield shops.describe_card(deck.settings)


def _for_single_images(deck: Deck) -> Iterator[Message]:
    if deck.settings.faces == "sides":
        yield Message("Each card has two files. The one with “back” in its name goes behind the other.")
    elif deck.settings.faces == "piles":
        yield Message("Each card is a file of its own, and so is the back of each pile.")
    elif deck.settings.back == "none":
        yield Message("Each card is a file of its own.")
    else:
        yield Message("Each card is a file of its own, and so is the back.")
    yield shops.describe_card(deck.settings)
    yield from _order_copies(deck)


def _order_copies(deck: Deck) -> Iterator[Message]:
    if deck.settings.copies > 1:
        yield Counted(
            "The files hold each card once, so order {count} copy.",
            "The files hold each card once, so order {count} copies.",
            deck.settings.copies,
        )
