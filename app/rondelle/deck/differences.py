"""Remember which symbols the user has called different, so that they are not suspected of matching again.

One answer is one accepted `Concern`, and says that any two of the things in it are different. It names them by their
content, so it outlasts new names, borders and outlines, and follows each picture as it is joined or split off.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace

from rondelle.deck.model import Deck, once_per_deck
from rondelle.symbols.concerns import LOOK_ALIKE, Concern, subject_of
from rondelle.symbols.model import Symbol, content_of


def concern_for(deck: Deck, ids: Collection[int]) -> Concern:
    """Return what the deck keeps if these symbols are called different from each other."""
    symbols = [deck.by_id[id] for id in ids if id in deck.by_id]
    uses = Counter(content for symbol in symbols for content in symbol.contents)
    subjects = set(uses)
    for symbol in symbols:
        # Two crops of one photo have one content, so only their ids tell them apart.
        subjects |= {subject_of(symbol.id, content) for content in symbol.contents if uses[content] > 1}
    return Concern(LOOK_ALIKE, frozenset(subjects))


def mark_different(deck: Deck, ids: Collection[int]) -> Deck:
    """Return the deck with each of these symbols remembered as different from each other one."""
    if len(deck.by_id.keys() & ids) < 2:
        return deck
    return replace(deck, accepted=deck.accepted | {concern_for(deck, ids)})


def are_different(deck: Deck, one: int, other: int) -> bool:
    """Return whether the user has called anything that one symbol shows different from anything that the other does."""
    answers = _answers_by_symbol(deck)
    if one not in answers or other not in answers:
        return False
    for concern, subjects in answers[one].items():
        other_subjects = answers[other].get(concern, set())
        if subjects - other_subjects and other_subjects - subjects:
            return True
    return False


@once_per_deck
def _answers_by_symbol(deck: Deck) -> dict[int, dict[Concern, set[str]]]:
    """Return for each symbol the answers that name it, and the subjects by which each does."""
    concerns_by_subject = defaultdict(list)
    for concern in deck.accepted:
        if concern.kind == LOOK_ALIKE:
            for subject in concern.subjects:
                concerns_by_subject[subject].append(concern)
    if not concerns_by_subject:
        return {}

    answers: dict[int, dict[Concern, set[str]]] = {}
    for symbol in deck.symbols:
        for subject in _subjects_of(symbol) & concerns_by_subject.keys():
            for concern in concerns_by_subject[subject]:
                answers.setdefault(symbol.id, {}).setdefault(concern, set()).add(subject)
    return answers


def _subjects_of(symbol: Symbol) -> set[str]:
    """Return all that an answer may know the symbol by."""
    contents = set(symbol.contents)
    for picture in symbol.pictures:
        if picture.treatment.lassos:  # they may have been drawn since
            contents.add(content_of(replace(picture, treatment=replace(picture.treatment, lassos=()))))
    return contents | {subject_of(symbol.id, content) for content in contents}
