"""Remember which symbols the user has called different, so that they are not suspected of matching again.

One answer is one accepted `Concern`, and each of its symbols is one *side* of it. A side is known by the contents that
it shows, so the answer outlasts borders and outlines, and follows each picture as it is joined or split off.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from rondelle.deck.model import Deck, once_per_deck
from rondelle.deck.words import typography
from rondelle.symbols.concerns import LOOK_ALIKE, Concern, subject_of
from rondelle.symbols.model import Symbol, content_of, word_in


class Aspect(Enum):
    """In what symbols are different. The user judged them as they were then, so an answer can lapse."""

    IDENTITY = auto()  # they show different people or things, which never lapses
    LOOKS = auto()  # lapses when the ink loses the colours that may have told them apart
    WORDING = auto()  # lapses when either gets another name or word


class _Mention(NamedTuple):
    """One thing that an answer says of one of its sides."""

    side: str
    subject: str


_Answers = dict[int, dict[Concern, set[_Mention]]]  # by the id of the symbol that they mention


def concern_for(deck: Deck, ids: Collection[int]) -> Concern:
    """Return what the deck keeps if these symbols are called different from each other."""
    symbols = [deck.by_id[id] for id in sorted(ids) if id in deck.by_id]
    uses = Counter(content for symbol in symbols for content in symbol.contents)
    mentions = set()
    for side, symbol in enumerate(symbols):
        # Two crops of one photo have one content, so only their ids tell them apart.
        shared = [content for content in symbol.contents if uses[content] > 1]
        contents = symbol.contents | _with_id(symbol, shared)
        for aspect in Aspect:
            mentions |= {f"{side}:{subject}" for subject in _subjects(deck, symbol, contents, aspect)}
    return Concern(LOOK_ALIKE, frozenset(mentions))


def mark_different(deck: Deck, ids: Collection[int]) -> Deck:
    """Return the deck with each of these symbols remembered as different from each other one."""
    if len(deck.by_id.keys() & ids) < 2:
        return deck
    return replace(deck, accepted=deck.accepted | {concern_for(deck, ids)})


def are_different(deck: Deck, one: int, other: int, aspect: Aspect) -> bool:
    """Return whether the user has called anything that one symbol shows different from anything that the other does."""
    answers = _answers_by_aspect(deck)[aspect]
    if one not in answers or other not in answers:
        return False
    for concern, mentions in answers[one].items():
        other_mentions = answers[other].get(concern, set())
        each_has_its_own = bool(mentions - other_mentions and other_mentions - mentions)
        sides = {mention.side for mention in mentions ^ other_mentions}
        if each_has_its_own and len(sides) > 1:
            return True
    return False


@once_per_deck
def _answers_by_aspect(deck: Deck) -> dict[Aspect, _Answers]:
    """Return for each aspect and symbol the answers that still hold, and how each mentions the symbol."""
    by_subject = defaultdict(list)
    for concern in deck.accepted:
        if concern.kind == LOOK_ALIKE:
            for stored in concern.subjects:
                side, _, subject = stored.partition(":")
                by_subject[subject].append((concern, _Mention(side, subject)))

    answers: dict[Aspect, _Answers] = {aspect: {} for aspect in Aspect}
    if not by_subject:
        return answers
    for symbol in deck.symbols:
        contents = _known_contents(symbol)
        for aspect in Aspect:
            for subject in _subjects(deck, symbol, contents, aspect) & by_subject.keys():
                for concern, mention in by_subject[subject]:
                    answers[aspect].setdefault(symbol.id, {}).setdefault(concern, set()).add(mention)
    return answers


def _subjects(deck: Deck, symbol: Symbol, contents: Iterable[str], aspect: Aspect) -> set[str]:
    """Return a subject for each content, which changes when an answer on this aspect lapses."""
    conditions: list[str] = []
    if aspect is Aspect.LOOKS and deck.settings.ink != "colour":
        conditions = [deck.settings.ink]
    elif aspect is Aspect.WORDING:
        texts = [word.spelling for word in map(word_in, symbol.recipes) if word]
        texts.append(typography.name_to_print(symbol))
        conditions = sorted({text.casefold() for text in texts})
    return {subject_of(content, *conditions) for content in contents}


def _known_contents(symbol: Symbol) -> set[str]:
    """Return all that an answer may know the symbol by."""
    contents = set(symbol.contents)
    for picture in symbol.pictures:
        if picture.treatment.picking_loops:  # they may have been drawn since
            contents.add(content_of(replace(picture, treatment=replace(picture.treatment, lassos=(), strokes=()))))
    return contents | _with_id(symbol, contents)


def _with_id(symbol: Symbol, contents: Iterable[str]) -> set[str]:
    return {subject_of(symbol.id, content) for content in contents}
