"""Give the symbols the forms that the deck asks for, with their marks and in its ink.

`players` are the ids of the symbols that are on the cards, or are about to be.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from rondelle.base.errors import RondelleError
from rondelle.base.progress import Progress, silent
from rondelle.base.worker_errors import WorkerError
from rondelle.deck import edits
from rondelle.deck.model import Deck
from rondelle.deck.settle import marks
from rondelle.deck.words import typography
from rondelle.symbols import Ink, importer
from rondelle.symbols.art import Part
from rondelle.symbols.model import Form, Inked, Picture, PictureForm, Recipe, Symbol, word_in
from rondelle.symbols.words.typesetter import undrawable


def with_forms(deck: Deck, players: Collection[int], progress: Progress = silent) -> Deck:
    """Return the deck with a form for every picture, and for the players' words. Raise if one cannot be made.

    Other words wait, since their outlines are large and slow to make, and most of a long list may never play.
    """
    wanted = {symbol.id: typography.wanted_recipes(deck, symbol) for symbol in deck.symbols}
    ready = {form.recipe: form for symbol in deck.symbols for form in symbol.forms}
    missing: dict[Recipe, Symbol] = {}  # with a symbol that wants each
    for symbol in deck.symbols:
        for recipe in wanted[symbol.id]:
            if recipe not in ready and (symbol.id in players or isinstance(recipe, Picture)):
                missing[recipe] = symbol

    unprintable_names: set[int] = set()
    outcomes = importer.prepare_forms(list(missing), progress) if missing else []
    for (recipe, owner), outcome in zip(missing.items(), outcomes):
        if not isinstance(outcome, RondelleError):
            ready[recipe] = outcome
        elif _is_name_that_no_font_has(recipe, owner, outcome):
            unprintable_names.update(id for id, recipes in wanted.items() if recipe in recipes)
        elif isinstance(outcome, WorkerError):
            raise outcome.with_name(owner.name)
        else:
            raise RondelleError("“{name}” cannot be used like that.", outcome.message, name=owner.name)

    deck = deck.with_symbols(_with_wanted_forms(symbol, wanted[symbol.id], ready) for symbol in deck.symbols)
    if unprintable_names:
        # Such a name is treated as a camera's is. That changes the wanted recipes, so start again.
        deck = edits.change_symbols(deck, unprintable_names, is_named=False)
        return with_forms(deck, players, progress)
    return deck


def with_marks(deck: Deck, players: Collection[int], progress: Progress = silent) -> Deck:
    """Return the deck with a mark for which way is up on just those of the players' forms that need one."""
    symbols = [symbol for symbol in deck.symbols if symbol.id in players]
    to_mark = marks.forms_to_mark(symbols, deck.settings.rotation)
    forms = [form for symbol in symbols for form in symbol.forms]
    lacking_a_mark = [form for form in forms if not form.is_marked and form in to_mark]
    needlessly_marked = [form for form in forms if form.is_marked and form not in to_mark]

    remade = _remake(deck, lacking_a_mark, progress, marked=True)
    remade |= _remake(deck, needlessly_marked, progress, marked=False)
    if not remade:
        return deck
    changed = []
    for symbol in deck.symbols:
        changed.append(replace(symbol, forms=tuple(remade.get(form, form) for form in symbol.forms)))
    return deck.with_symbols(changed)


def with_ink(deck: Deck, players: Collection[int], progress: Progress = silent) -> Deck:
    """Return the deck with the players' pictures in `inked`, if it is printed in greys or as line art."""
    ink = deck.settings.ink
    if ink == "colour":
        return replace(deck, inked={}) if deck.inked else deck

    inked: dict[tuple[Ink, tuple[Part, ...]], Inked] = {}
    missing = {}
    for symbol in deck.symbols:
        if symbol.id not in players:
            continue
        for form in symbol.picture_forms:
            key = (ink, form.parts)
            if key in deck.inked:
                inked[key] = deck.inked[key]
            else:
                missing[key] = form
    outcomes = importer.apply_inks([(form, _ink_for(form, ink)) for form in missing.values()], progress)
    for (key, form), outcome in zip(missing.items(), outcomes):
        if isinstance(outcome, RondelleError):
            name = _name_of_owner(deck, form)
            raise RondelleError("“{name}” could not be prepared. {why}", name=name, why=outcome.message)
        inked[key] = outcome
    return replace(deck, inked=inked)


def _with_wanted_forms(symbol: Symbol, wanted: list[Recipe], ready: Mapping[Recipe, Form]) -> Symbol:
    """Return the symbol with the forms of the wanted recipes, as far as those are ready."""
    if [form.recipe for form in symbol.forms] == wanted:
        return symbol
    return replace(symbol, forms=tuple(ready[recipe] for recipe in wanted if recipe in ready))


def _is_name_that_no_font_has(recipe: Recipe, owner: Symbol, error: RondelleError) -> bool:
    """Return whether the recipe failed only because the deck added the owner's name, and no font can draw that."""
    word = word_in(recipe)
    has_own_words = any(map(word_in, owner.recipes))
    if not word or has_own_words:
        return False
    return error.message == undrawable(word.text).message


def _remake(deck: Deck, forms: Sequence[Form], progress: Progress, marked: bool) -> dict[Form, Form]:
    """Prepare these forms again, with or without a mark, and return the new by the old.

    One that cannot be made like that is left out. Raise if the fault was a worker's.
    """
    if not forms:
        return {}
    outcomes = importer.prepare_forms([form.recipe for form in forms], progress, marked)
    remade: dict[Form, Form] = {}
    for old, outcome in zip(forms, outcomes):
        if isinstance(outcome, WorkerError):
            raise outcome.with_name(_name_of_owner(deck, old))
        if not isinstance(outcome, RondelleError):
            remade[old] = replace(outcome, notes=old.notes)  # some were made when its file was read
    return remade


def _name_of_owner(deck: Deck, form: Form) -> str:
    """Return the name of the symbol that has this form."""
    return next(symbol.name for symbol in deck.symbols if form in symbol.forms)


def _ink_for(form: PictureForm, ink: Ink) -> Ink:
    """Return the ink for this form. A figure's shading is its meaning, so it stays in greys even among line art."""
    return "grey" if form.recipe.is_figure else ink
