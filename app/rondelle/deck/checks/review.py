"""Find the symbols that the user should look at, since Rondelle is unsure of them or had to change them."""

from collections.abc import Iterator, Sequence

from rondelle.base.messages import Message, Named
from rondelle.deck.checks.problems import Kind, Problem, ids_of, names_of
from rondelle.deck.model import Deck
from rondelle.symbols import camera_names
from rondelle.symbols.library import sets
from rondelle.symbols.model import Symbol
from rondelle.symbols.notes import Note


def check_cutouts(deck: Deck) -> Iterator[Problem]:
    """Find the photos whose cut-outs are doubtful."""
    doubtful = [symbol for symbol in deck.playing if symbol.is_doubtful]
    if doubtful:
        message = Message("These photos were hard to cut out, so look at them: {names}.", names=names_of(doubtful))
        yield Problem(Kind.DOUBTFUL_CUTOUT, message, symbols=ids_of(doubtful))


def check_names(deck: Deck) -> Iterator[Problem]:
    """Find the symbols that have no name to print, in a deck that shows names."""
    if deck.settings.names == "none":
        return
    unnamed = [symbol for symbol in deck.playing if not symbol.printed_label]
    from_camera = [symbol for symbol in unnamed if camera_names.is_made_up(symbol.name)]
    if from_camera:
        names = names_of(from_camera)
        message = Message("These have only a camera's name, which is not printed: {names}. Rename them.", names=names)
        yield Problem(Kind.CAMERA_NAME, message, symbols=ids_of(from_camera))
    others = [symbol for symbol in unnamed if not camera_names.is_made_up(symbol.name)]
    if others:
        message = Message("These have no name that can be printed: {names}. Rename them.", names=names_of(others))
        yield Problem(Kind.UNPRINTABLE_NAME, message, symbols=ids_of(others))


def check_guesses(deck: Deck) -> Iterator[Problem]:
    """Find the words in play whose library pictures are only guesses."""
    return check_guesses_among(deck.playing, deck.settings.language)


def check_guesses_among(symbols: Sequence[Symbol], language: str | None) -> Iterator[Problem]:
    """Find the words among these symbols whose library pictures are only guesses."""
    guessed = [symbol for symbol in symbols if symbol.is_guessed and symbol.pictures]
    if not guessed:
        return
    words_and_pictures = []
    for symbol in guessed:
        entry = sets.entry(symbol.pictures[0].key, language)
        words_and_pictures.append(f"{symbol.name} ({entry.name})")
    names = Named(words_and_pictures)
    message = Message("These pictures may not show their words, so check them: {names}.", names=names)
    yield Problem(Kind.GUESSED_PICTURE, message, symbols=ids_of(guessed))


def check_form_notes(deck: Deck) -> Iterator[Problem]:
    """Pass on each note that was made while a form was prepared, with all the symbols that have it."""
    symbols_by_note: dict[Note, list[Symbol]] = {}
    for symbol in deck.playing:
        for form in symbol.forms:
            for note in form.notes:
                symbols_by_note.setdefault(note, []).append(symbol)
    for note, symbols in symbols_by_note.items():
        message = Message("{names}: {note}", names=names_of(symbols), note=note.message)
        yield Problem(Kind.FORM_NOTE, message, symbols=ids_of(symbols))
