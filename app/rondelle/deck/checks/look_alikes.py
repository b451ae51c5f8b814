"""Find different symbols that players would take for a match."""

from collections.abc import Iterable, Iterator, Sequence

from rondelle.base.messages import Message, join_messages
from rondelle.deck.checks import duplicates, marks, remedies
from rondelle.deck.checks.comparer import NOT_COMPARED, Comparer
from rondelle.deck.checks.problems import Kind, Problem, Severity, ids_of, names_of
from rondelle.deck.model import Deck
from rondelle.symbols.model import PictureForm, Symbol
from rondelle.symbols.similarity import rotations, thumbnails

TwoSymbols = tuple[Symbol, Symbol]


def check_players(deck: Deck) -> Iterator[Problem]:
    """Find the look-alikes among the symbols in play, as they will be printed."""
    comparer = Comparer()
    found = [*_in_colour(deck.playing, deck.settings.rotation, comparer), *_without_colour(deck, comparer)]
    yield from _report_failure(deck, comparer)
    yield from found


def check_included(deck: Deck) -> Iterator[Problem]:
    """Find the look-alikes among all the included symbols. They must have their forms, but need not be dealt."""
    comparer = Comparer()
    found = list(_in_colour(deck.included, deck.settings.rotation, comparer))
    yield from _report_failure(deck, comparer)
    yield from found


def _report_failure(deck: Deck, comparer: Comparer) -> Iterator[Problem]:
    """Say that a comparison failed, unless a note from adding the symbols says so already."""
    if comparer.has_failed and NOT_COMPARED not in deck.notes:
        yield Problem(Kind.NOT_COMPARED, NOT_COMPARED)


def _in_colour(symbols: Sequence[Symbol], rotation: float, comparer: Comparer) -> Iterator[Problem]:
    """Find the symbols that would seem to match even in full colour."""
    pairs = sorted(duplicates.find_pairs(symbols, comparer), key=lambda pair: not pair.is_identical)
    copies = [pair for pair in pairs if pair.is_copy]
    yield from map(_duplicate_problem, copies)

    copy_ids = {(pair.first.id, pair.second.id) for pair in copies}
    alike = [(pair.first, pair.second) for pair in pairs if not pair.is_copy]
    marked = []
    for confusable in marks.find_confusable(symbols, rotation, comparer):
        if ids_of(confusable.symbols) in copy_ids:
            continue
        marks_tell_apart = confusable.likeness == "turned" and all(form.is_marked for form in confusable.forms)
        if not marks_tell_apart:
            alike.append(confusable.symbols)
        elif isinstance(confusable.forms[0], PictureForm):  # a line under a word needs no explaining
            marked.append(confusable.symbols)

    for group in _group_pairs(alike):
        message = Message("These look alike, so players may take them for a match: {names}.", names=names_of(group))
        yield Problem(Kind.LOOK_ALIKE, message, symbols=ids_of(group), remedies=remedies.leave_out_each(group))
    for group in _group_pairs(marked):
        names = names_of(group)
        message = Message("These match when turned, so a bar under each shows which way is up: {names}.", names=names)
        yield Problem(Kind.ALIKE_WHEN_TURNED, message, Severity.NEWS, symbols=ids_of(group))
    yield from _words_that_name_pictures(symbols)


def _duplicate_problem(pair: duplicates.Pair) -> Problem:
    both = (pair.first, pair.second)
    return Problem(
        Kind.DUPLICATE,
        join_messages(pair.message, Message("Leave one out.")),
        Severity.ERROR if pair.is_identical else Severity.WARNING,
        symbols=ids_of(both),
        remedies=remedies.leave_out_each(both),
    )


def _words_that_name_pictures(symbols: Sequence[Symbol]) -> Iterator[Problem]:
    """Find each picture whose name another symbol shows as its word."""
    symbol_by_word = {word.casefold(): symbol for symbol in symbols for word in duplicates.words_of(symbol)}
    for picture in symbols:
        name = picture.name.casefold().removesuffix(" (2)")  # which it got if the word had the name first
        word = symbol_by_word.get(name)
        if word is None or word is picture or not isinstance(picture.forms[0], PictureForm):
            continue
        message = Message(
            "The picture “{picture}” and the word “{word}” are two symbols, but will seem to match. "
            "Make them forms of one, or leave one out.",
            picture=picture.name,
            word=word.name,
        )
        both = (picture, word)
        offered = remedies.join(both) + remedies.leave_out_each(both)
        yield Problem(Kind.WORD_NAMES_PICTURE, message, symbols=ids_of(both), remedies=offered)


def _without_colour(deck: Deck, comparer: Comparer) -> Iterator[Problem]:
    """Find the pictures that only their colours told apart, in a deck that is printed without colour."""
    if deck.settings.ink == "colour":
        return
    owners: list[Symbol] = []
    forms: list[PictureForm] = []
    for symbol in deck.playing:
        for form in filter(marks.is_plain_art, symbol.picture_forms):
            owners.append(symbol)
            forms.append(form)

    coloured = [form.thumbnail for form in forms]
    printed = [deck.as_printed(form).thumbnail for form in forms]
    alike_in_colour = {(i, j) for i, j, _ in comparer.run(thumbnails.alike_pairs, coloured)}
    alike_in_print = {(i, j) for i, j, _ in comparer.run(thumbnails.alike_pairs, printed)}
    for i, j, _ in comparer.run(rotations.compare_pictures, printed, deck.settings.rotation):
        if not forms[i].is_marked:
            alike_in_print.add((i, j))

    pairs = [(owners[i], owners[j]) for i, j in sorted(alike_in_print - alike_in_colour) if owners[i] is not owners[j]]
    for group in _group_pairs(pairs):
        message = Message(
            "Only colour tells these apart, so in this ink they will seem to match: {names}. Keep one of them.",
            names=names_of(group),
        )
        offered = remedies.leave_out_each(group)
        yield Problem(Kind.ALIKE_WITHOUT_COLOUR, message, symbols=ids_of(group), remedies=offered)


def _group_pairs(pairs: Iterable[TwoSymbols]) -> list[list[Symbol]]:
    """Merge pairs that share a symbol, so that A like B and B like C give the one group A, B, C."""
    groups: list[dict[int, Symbol]] = []
    for first, second in pairs:
        merged: dict[int, Symbol] = {}
        untouched = []
        for group in groups:
            if first.id in group or second.id in group:
                merged |= group
            else:
                untouched.append(group)
        merged |= {first.id: first, second.id: second}
        groups = [*untouched, merged]
    return [list(group.values()) for group in groups]
