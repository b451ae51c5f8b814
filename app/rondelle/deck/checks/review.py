"""Find the symbols that the user should look at, since Rondelle is unsure of them or had to change them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from rondelle.base.messages import Counted, Message, Named
from rondelle.deck import edits, frames
from rondelle.deck.checks import remedies
from rondelle.deck.checks.problems import Finding, Kind, Problem, Remedy, Severity, ids_of, list_problem, names_of
from rondelle.deck.model import Deck
from rondelle.symbols import camera_names
from rondelle.symbols.concerns import Concern, subject_of
from rondelle.symbols.library import sets
from rondelle.symbols.model import Symbol, content_of
from rondelle.symbols.notes import Note, NoteKind

# For any other kind of note, the title of `Kind.FORM_NOTE` fits.
NOTE_TITLES: dict[NoteKind, Message] = {
    "missing-letters": Message("Letters are missing"),
    "missing-font": Message("Font not installed"),
    "small-print": Message("Small print taken off"),
}


def check_cutouts(deck: Deck) -> Iterator[Problem]:
    """Find the photos whose cut-outs are doubtful."""
    findings = []
    for symbol in deck.playing:
        for form in symbol.picture_forms:
            if form.is_doubtful:
                findings.append(Finding(symbol, form.cutout_concern))
    return list_problem(findings, _describe_cutouts)


def check_names(deck: Deck) -> Iterator[Problem]:
    """Find the symbols that have no name to print, in a deck that shows names."""
    if deck.settings.names not in ("caption", "faces"):
        return
    from_camera = []
    others = []
    for symbol in deck.playing:
        if symbol.printed_label:
            continue
        if camera_names.is_made_up(symbol.name):
            from_camera.append(Finding(symbol, Concern(Kind.CAMERA_NAME.value)))
        else:
            others.append(Finding(symbol, Concern(Kind.UNPRINTABLE_NAME.value)))
    yield from list_problem(from_camera, _describe_camera_names)
    yield from list_problem(others, _describe_unprintable_names)


def check_guesses(deck: Deck) -> Iterator[Problem]:
    """Find the words in play whose printed library pictures are only guesses."""
    pictured = [symbol for symbol in deck.playing if symbol.picture_forms]
    return check_guesses_among(pictured, deck.settings.language)


def check_guesses_among(symbols: Sequence[Symbol], language: str | None) -> Iterator[Problem]:
    """Find the words among these symbols whose library pictures are only guesses."""
    findings = [Finding(symbol, symbol.guess_concern) for symbol in symbols if symbol.is_guessed]
    return list_problem(findings, partial(_describe_guesses, language))


def check_form_notes(deck: Deck) -> Iterator[Problem]:
    """Pass on each note that was made while a form was prepared, with all the symbols that have it."""
    findings_by_note: dict[Note, list[Finding]] = {}
    for symbol in deck.playing:
        for form in symbol.forms:
            for note in form.notes:
                subject = subject_of(note.kind, note.subject, content_of(form.recipe))
                finding = Finding(symbol, Concern(Kind.FORM_NOTE.value, frozenset({subject})))
                findings_by_note.setdefault(note, []).append(finding)
    for note, findings in findings_by_note.items():
        yield from list_problem(findings, partial(_describe_note, deck, note))


def _describe_cutouts(findings: Sequence[Finding]) -> Problem:
    symbols = [finding.symbol for finding in findings]
    message = Counted(
        "This one was hard to cut out, so look at it: {names}.",
        "These were hard to cut out, so look at them: {names}.",
        len({symbol.id for symbol in symbols}),
        names=names_of(symbols),
    )
    frame = Remedy(Message("Use a frame"), partial(_frame_doubtful, ids=ids_of(symbols)))
    return Problem(Kind.DOUBTFUL_CUTOUT, message, remedies=(frame,))


def _frame_doubtful(deck: Deck, ids: Collection[int]) -> Deck:
    """Put the doubtful photos of these symbols in the frame that others have. Their other photos stay as they are."""
    symbols = [symbol for symbol in deck.symbols if symbol.id in ids]
    doubtful = {content_of(form.recipe) for symbol in symbols for form in symbol.doubtful_forms}
    return frames.put_in_frames(deck, ids, doubtful, frames.usual_frame(deck))


def _describe_camera_names(findings: Sequence[Finding]) -> Problem:
    names = names_of(finding.symbol for finding in findings)
    message = Message("These have only a camera's name, which is not printed: {names}. Rename them.", names=names)
    return Problem(Kind.CAMERA_NAME, message)


def _describe_unprintable_names(findings: Sequence[Finding]) -> Problem:
    names = names_of(finding.symbol for finding in findings)
    message = Message("These have no name that can be printed: {names}. Rename them.", names=names)
    return Problem(Kind.UNPRINTABLE_NAME, message)


def _describe_guesses(language: str | None, findings: Sequence[Finding]) -> Problem:
    symbols = [finding.symbol for finding in findings]
    words_and_pictures = []
    for symbol in symbols:
        for picture in symbol.guessed_pictures:
            entry = sets.entry(picture.key, language)
            words_and_pictures.append(f"{symbol.name} ({entry.name})")
    names = Named(words_and_pictures)
    message = Message("These pictures may not show their words, so check them: {names}.", names=names)
    no_picture = Remedy(Message("Use no picture"), partial(_remove_guesses, ids=ids_of(symbols)))
    return Problem(Kind.GUESSED_PICTURE, message, remedies=(no_picture,))


def _remove_guesses(deck: Deck, ids: Collection[int]) -> Deck:
    """Take the guessed pictures from these symbols. Their words and any other pictures stay."""
    changed = []
    for symbol in deck.symbols:
        if symbol.id in ids and symbol.words:
            changed.append(symbol.without_pictures(symbol.guessed_keys))
    return deck.with_symbols(changed)


def _describe_note(deck: Deck, note: Note, findings: Sequence[Finding]) -> Problem:
    symbols = [finding.symbol for finding in findings]
    message = Message("{names}: {note}", names=names_of(symbols), note=note.message)
    problem = Problem(Kind.FORM_NOTE, message, own_title=NOTE_TITLES.get(note.kind))
    if note.kind == "small-print":
        contents = {content_of(form.recipe) for symbol in symbols for form in symbol.forms if note in form.notes}
        keep_whole = partial(edits.treat, ids=ids_of(symbols), contents=contents, cutout="none")
        as_it_is = Remedy(Message("Keep the small print"), keep_whole)
        return replace(problem, severity=Severity.NEWS, remedies=(as_it_is,))
    if note.kind == "missing-font" and note.subject == deck.settings.font:  # or else it is a form's own
        return replace(problem, remedies=remedies.change_settings(deck, Message("Use the default font"), font=""))
    return problem
