"""`rondelle symbols`: show how each file was read, and write each form as a PNG if asked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import click

from rondelle.base.errors import RondelleError
from rondelle.base.files import path_of, portable_name
from rondelle.base.messages import Message
from rondelle.base.progress import Progress
from rondelle.cli import output
from rondelle.deck import build, photos
from rondelle.deck.alike import groups, policy
from rondelle.deck.alike import photos as photo_likeness
from rondelle.deck.checks import look_alikes, review
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import Intake
from rondelle.deck.settle import forms
from rondelle.export.formats import folders
from rondelle.symbols.library import sets
from rondelle.symbols.model import Form, Symbol, WordForm, word_in
from rondelle.symbols.treatment import WHOLE

_OUTLINE_WORDS = {"none": "its own outline", "background": "background removed"}  # any other goes by its own name


def run(sources: tuple[str, ...], folder: str | None, as_json: bool, **options: Any) -> None:
    """Prepare every symbol, whether or not it would play, and list them. Exit with status 1 if there are none."""
    intake, settings = build.split_options(options)
    with output.progress() as progress:
        deck, skipped = build.gather(sources, intake, progress, output.inform, **settings)
        deck = _prepare_all(deck, intake, progress)
    warnings = _list_warnings(deck)
    output.warn(warnings, skipped)
    if not deck.symbols and not as_json:
        raise RondelleError("Nothing there could be read.", "See the reasons above.")

    if folder and deck.symbols:
        folders.write_all(path_of(folder), _make_pngs(deck.symbols))
    if as_json:
        listed = [_for_json(symbol) for symbol in deck.symbols]
        alike = groups.names_in(deck, groups.find_groups(deck))
        output.print_json({"symbols": listed, "alike": alike} | output.warnings_for_json(warnings, skipped))
    else:
        rows = [("File", "Name", "Read as")]
        for symbol in deck.symbols:
            rows.append((symbol.file, symbol.label, " + ".join(map(_describe, symbol.forms))))
        output.print_table(rows)
    if not deck.symbols:
        click.get_current_context().exit(1)


def _prepare_all(deck: Deck, intake: Intake, progress: Progress) -> Deck:
    """Return the deck with a form for everything, and its look-alikes dealt with as the intake asks."""
    deck = photos.cut_out(deck, deck.by_id, progress)
    deck = forms.with_forms(deck, deck.by_id, progress)
    if intake.merges_look_alikes:
        deck = build.merge_look_alikes(deck, intake, progress)
        deck = forms.with_forms(deck, deck.by_id, progress)
    included = {symbol.id for symbol in deck.included}
    if intake.alike == "warn":
        deck = photo_likeness.describe(deck, included, progress)
    deck = forms.with_forms(build.vary_borders(deck, intake, progress), deck.by_id, progress)
    deck = forms.with_marks(deck, included, progress)
    if intake.alike == "keep":
        return policy.keep_all(deck)
    return deck


def _list_warnings(deck: Deck) -> list[Message]:
    """Return the notes on the sources and on each form, then the look-alikes and the guesses."""
    warnings = list(deck.notes)
    for symbol in deck.symbols:
        for form in symbol.forms:
            warnings += [Message("{file}: {note}", file=symbol.file, note=note.message) for note in form.notes]
    warnings += [problem.message for problem in look_alikes.check_included(deck)]
    warnings += [problem.message for problem in review.check_guesses_among(deck.included, deck.settings.language)]
    return warnings


def _for_json(symbol: Symbol) -> dict[str, Any]:
    """Return one symbol of the JSON result. Its cutout and its box are those of its first form."""
    first = symbol.forms[0]
    box = WHOLE if isinstance(first, WordForm) else first.box
    edges = (box.left, box.top, box.left + box.width, box.top + box.height)
    words = map(word_in, symbol.recipes)
    library_keys = (picture.key for picture in symbol.pictures if picture.key)
    return {
        "file": symbol.file,
        "name": symbol.name,
        "vector": first.is_vector,
        "cutout": "none" if isinstance(first, WordForm) else first.cutout,
        "faces": [word.text if word else "" for word in words],  # the released name for its forms
        "box": [round(share, 5) for share in edges],
        "doubtful": symbol.is_doubtful or symbol.is_guessed,
        "library": next(library_keys, None),
    }


def _describe(form: Form) -> str:
    """Return a few words on what the form is and how it got its outline."""
    if isinstance(form, WordForm):
        return "word"
    key = form.recipe.key
    if key and form.recipe.is_figure:
        return key
    if key:
        return f"library, {sets.entry(key, None).name}"
    outline = _OUTLINE_WORDS.get(form.cutout, form.cutout)
    if form.is_doubtful:
        outline += " (look at it)"
    kind = "vector" if form.is_vector else "pixels"
    return f"{kind}, {outline}"


def _make_pngs(symbols: Sequence[Symbol]) -> Iterator[tuple[str, bytes]]:
    """Yield a PNG for every form, and the credits. No two names are alike, even where letter case is ignored."""
    from rondelle.export.formats import images

    symbols_in_file = Counter(symbol.file for symbol in symbols)
    taken: set[str] = set()
    for symbol in symbols:
        has_own_file = bool(symbol.file) and symbols_in_file[symbol.file] == 1
        for form in symbol.forms:
            name = portable_name(_name_for_png(symbol, form, has_own_file))
            while name.casefold() in taken:
                name += "_"
            taken.add(name.casefold())
            yield f"{name}.png", images.make_form_png(form, "" if isinstance(form, WordForm) else symbol.credit)
    yield from images.make_credits_file(picture.credit for symbol in symbols for picture in symbol.pictures)


def _name_for_png(symbol: Symbol, form: Form, has_own_file: bool) -> str:
    """Return the name of the file that the form's picture came from; or else its word, or its symbol's name."""
    if has_own_file and not isinstance(form, WordForm):
        was_added_from_library = form.recipe.key and symbol.origin == "own"
        if not was_added_from_library:
            return symbol.file
    word = word_in(form.recipe)
    return word.text if word else symbol.name
