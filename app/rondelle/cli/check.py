"""rondelle check"""

import itertools
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import click

from rondelle.base.files import path_of
from rondelle.base.messages import Hint, Message, in_english
from rondelle.cli import output
from rondelle.deck import build
from rondelle.deck.checks import card_lists, preflight
from rondelle.deck.file import is_deck_file
from rondelle.deck.settings.options import INTAKE
from rondelle.deck.settle import pack
from rondelle.designs import Game, verify

MOST_FAULTS = 200


class _Examined(NamedTuple):
    cards: card_lists.Cards
    game: Game | None  # if the file states one
    errors: list[Message]
    notes: list[Message]


def run(file: str, game: Game | None, encoding: str | None, as_json: bool) -> None:
    encoding = INTAKE["encoding"].parse(encoding)
    path = path_of(file)
    cards, stated, errors, notes = _saved_deck(path) if is_deck_file(path) else _card_list(path, encoding)
    game = game or stated or "classic"
    faults = list(itertools.islice(verify.faults(cards, game), MOST_FAULTS + 1))
    if faults and (likelier := verify.likeliest_game(cards)) != game:
        notes.append(
            Message(
                "These cards look like the {game} game. Check them as that{how}.",
                game=likelier,
                how=Hint("game", likelier),
            )
        )
    if len(sizes := sorted({len(card) for card in cards})) > 1:
        notes.append(
            Message("The cards differ in size, from {least} to {most} symbols.", least=sizes[0], most=sizes[-1])
        )
    errors += [fault.message for fault in faults[:MOST_FAULTS]]
    if len(faults) > MOST_FAULTS:
        errors.append(Message("There are more faults than these."))
    uses = Counter(symbol for card in cards for symbol in card)
    rule = in_english(verify.RULE_IN_WORDS[game])
    output.warn(notes)
    if as_json:
        output.as_json(
            {
                "valid": not errors,
                "game": game,
                "cards": len(cards),
                "symbols": len(uses),
                "problems": list(map(in_english, errors)),
                "faults": [{"cards": fault.cards, "symbols": fault.symbols} for fault in faults[:MOST_FAULTS]],
                "warnings": list(map(in_english, notes)),
            }
        )
    elif errors:
        print("\n".join(map(in_english, errors)))
    else:
        print(f"Valid: {rule}.")
        print(f"{len(cards)} cards, {len(uses)} symbols, each on {min(uses.values())} to {max(uses.values())} cards.")
    if errors:
        verdict = f"breaks the rule that {rule}" if faults else "is not right as it is"
        output.tell(f"Error: {path.name} {verdict}.")
        click.get_current_context().exit(1)


def _saved_deck(path: Path) -> _Examined:
    from rondelle.deck.file import reader

    stored = reader.as_stored(path)
    misfits = pack.misfits(stored)
    deck = build.settled(pack.unpacked(stored, misfits))
    problems = [problem for problem in preflight.problems(deck) if problem.symbols]
    errors = [problem.message for problem in problems if problem.is_error]
    if misfits:
        errors.append(
            Message(
                "{fault} Open the deck and save it, to arrange them anew.", fault=reader.misfit_message(len(misfits))
            )
        )
    return _Examined(deck.cards, deck.settings.game, errors, [p.message for p in problems if not p.is_error])


def _card_list(path: Path, encoding: str | None) -> _Examined:
    notes: list[Message] = []
    cards, game = card_lists.read(path, notes, encoding)
    return _Examined(cards, game, [], notes)
