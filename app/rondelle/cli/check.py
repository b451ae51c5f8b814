"""`rondelle check`: verify a saved deck, or anyone's list of cards."""

import itertools
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import click

from rondelle.base.files import path_of
from rondelle.base.messages import Hint, Message, in_english
from rondelle.cli import output
from rondelle.deck import build
from rondelle.deck.alike import photos as photo_likeness
from rondelle.deck.checks import card_lists, preflight
from rondelle.deck.checks.problems import Kind
from rondelle.deck.file import is_deck_file
from rondelle.deck.settings.options import INTAKE
from rondelle.deck.settle import pack
from rondelle.designs import Game, verify

MOST_FAULTS = 200  # that are listed


class _Contents(NamedTuple):
    """The cards in a file, and what was found wrong while reading it."""

    cards: card_lists.Cards
    game: Game | None  # if the file states one
    errors: list[Message]
    warnings: list[Message]


def run(file: str, game: Game | None, encoding: str | None, as_json: bool) -> None:
    """Report whether the cards keep the game's rule, and exit with status 1 if anything is wrong."""
    encoding = INTAKE["encoding"].parse(encoding)
    path = path_of(file)
    contents = _read_saved_deck(path) if is_deck_file(path) else _read_card_list(path, encoding)
    cards = contents.cards
    game = game or contents.game or "classic"

    all_faults = verify.faults(cards, game)
    faults = list(itertools.islice(all_faults, MOST_FAULTS))
    errors = contents.errors + [fault.message for fault in faults]
    if next(all_faults, None) is not None:
        errors.append(Message("There are more faults than these."))
    warnings = contents.warnings + _list_warnings(cards, game, has_faults=bool(faults))
    output.warn(warnings)

    uses = Counter(symbol for card in cards for symbol in card)
    rule = in_english(verify.RULE_IN_WORDS[game])
    if as_json:
        output.print_json(
            {
                "valid": not errors,
                "game": game,
                "cards": len(cards),
                "symbols": len(uses),
                "problems": [in_english(error) for error in errors],
                "faults": [{"cards": fault.cards, "symbols": fault.symbols} for fault in faults],
                "warnings": [in_english(warning) for warning in warnings],
            }
        )
    elif errors:
        print("\n".join(map(in_english, errors)))
    else:
        print(f"Valid: {rule}.")
        print(f"{len(cards)} cards, {len(uses)} symbols, each on {min(uses.values())} to {max(uses.values())} cards.")

    if errors:
        verdict = f"breaks the rule that {rule}" if faults else "is not right as it is"
        output.print_to_stderr(f"Error: {path.name} {verdict}.")
        click.get_current_context().exit(1)


def _list_warnings(cards: card_lists.Cards, game: Game, has_faults: bool) -> list[Message]:
    """Return a warning if the cards seem meant for another game, and one if they differ in size."""
    warnings = []
    likeliest = verify.likeliest_game(cards) if has_faults else game
    if likeliest != game:
        warnings.append(
            Message(
                "These cards look like the {game} game. Check them as that{how}.",
                game=likeliest,
                how=Hint("game", likeliest),
            )
        )
    sizes = {len(card) for card in cards}
    if len(sizes) > 1:
        warnings.append(
            Message("The cards differ in size, from {least} to {most} symbols.", least=min(sizes), most=max(sizes))
        )
    return warnings


def _read_saved_deck(path: Path) -> _Contents:
    """Return a deck's cards and the problems of its symbols. Layouts that opening it would mend count as an error."""
    from rondelle.deck.file import reader

    stored = reader.as_stored(path)
    misfits = pack.misfits(stored)
    deck = build.settle_or_raise(pack.mark_stale(stored, misfits))
    with output.progress() as progress:
        deck = photo_likeness.describe(deck, progress=progress)
    of_whole_deck = (Kind.NOT_COMPARED, Kind.ROLES_IMPOSSIBLE)
    problems = [problem for problem in preflight.problems(deck) if problem.symbols or problem.kind in of_whole_deck]
    errors = [problem.message for problem in problems if problem.is_error]
    warnings = [*deck.notes, *(problem.message for problem in problems if not problem.is_error)]
    if misfits:
        fault = reader.misfit_message(len(misfits))
        errors.append(Message("{fault} Open the deck and save it, to arrange them anew.", fault=fault))
    return _Contents(deck.cards, deck.settings.game, errors, warnings)


def _read_card_list(path: Path, encoding: str | None) -> _Contents:
    warnings: list[Message] = []
    cards, game = card_lists.read(path, warnings, encoding)
    return _Contents(cards, game, [], warnings)
