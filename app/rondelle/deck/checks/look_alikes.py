"""Report the different symbols that players would take for a match. They are found by the package deck/alike/."""

from collections.abc import Iterator, Sequence
from functools import partial

from rondelle.base.messages import Hint, Message, join_messages
from rondelle.deck import differences, edits
from rondelle.deck.alike import answers, groups, looks
from rondelle.deck.alike.groups import Group
from rondelle.deck.checks.problems import Kind, Problem, Severity, ids_of, names_of
from rondelle.deck.comparer import NOT_COMPARED, Comparer
from rondelle.deck.model import Deck
from rondelle.deck.remedy import Remedy
from rondelle.deck.settle import marks
from rondelle.symbols.model import PictureForm, Symbol


def check_players(deck: Deck) -> Iterator[Problem]:
    """Report the look-alikes that would show on the cards."""
    return _report(deck, groups.groups_in_play(deck))


def check_included(deck: Deck) -> Iterator[Problem]:
    """Report the look-alikes among all the included symbols. They must have their forms, but need not be dealt."""
    return _report(deck, groups.find_groups(deck))


def _report(deck: Deck, found: Sequence[Group]) -> Iterator[Problem]:
    if groups.has_failed(deck) and NOT_COMPARED not in deck.notes:  # a note from adding symbols may say so already
        yield Problem(Kind.NOT_COMPARED, NOT_COMPARED)
    for group in sorted(found, key=lambda group: not group.is_identical):
        yield _problem_of(deck, group)
    yield from _explain_marks(deck)


def _problem_of(deck: Deck, group: Group) -> Problem:
    """Return the group as a problem. To accept it is to say that its symbols are different."""
    offered = []
    advice = Message("Leave one out.")
    if len(group.joinable) > 1:
        join = partial(answers.join, group_ids=group.joinable)
        keep_best = partial(answers.keep_best, ids=group.joinable)
        offered += [
            Remedy(Message("Join them"), join, Message("Make them one symbol, which each of them shows in turn.")),
            Remedy(Message("Keep the best"), keep_best, Message("Play only the best of them, and leave out the rest.")),
        ]
        if not group.is_identical:
            advice = Message("If they are the same, join them{how}.", how=Hint("alike", "join"))
    if group.containers:
        to_leave_out = group.surplus_containers
        leave_out = partial(edits.change_symbols, ids=to_leave_out, included=False)
        explanation = Message("Leave out: {names}.", names=names_of(deck.by_id[id] for id in to_leave_out))
        offered.append(Remedy(Message("Leave out the group photo"), leave_out, explanation, Message("Leave out")))
    elif not group.is_identical:
        offered += answers.ways_to_set_apart(deck, group.ids)

    return Problem(
        Kind.LOOK_ALIKE,
        join_messages(group.message, advice),
        Severity.ERROR if group.is_identical else Severity.WARNING,
        symbols=group.ids,
        remedies=tuple(offered),
        own_title=group.title,
        concern=differences.concern_for(deck, group.ids),
    )


def _explain_marks(deck: Deck) -> Iterator[Problem]:
    """Say why some pictures have a bar under them. A line under a word needs no explaining."""
    sets: list[dict[int, Symbol]] = []
    for confusable in marks.find_confusable(looks.with_marks_settled(deck), deck.settings.rotation, Comparer()):
        are_marked_pictures = all(isinstance(form, PictureForm) and form.is_marked for form in confusable.forms)
        if confusable.likeness != "turned" or not are_marked_pictures:
            continue
        merged = {symbol.id: symbol for symbol in confusable.symbols}
        for overlapping in [each for each in sets if each.keys() & merged.keys()]:
            sets.remove(overlapping)
            merged = overlapping | merged
        sets.append(merged)
    for symbols in sets:
        names = names_of(symbols.values())
        message = Message("These match when turned, so a bar under each shows which way is up: {names}.", names=names)
        yield Problem(Kind.ALIKE_WHEN_TURNED, message, Severity.NEWS, symbols=ids_of(symbols.values()))
