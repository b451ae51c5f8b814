"""Bring a deck up to date after an edit, redoing only what the edit touched."""

from collections.abc import Callable, Collection
from dataclasses import replace

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Hint
from rondelle.base.progress import Progress, silent
from rondelle.base.worker_errors import WorkerError
from rondelle.deck import edits, layout_policy, typography
from rondelle.deck.checks import marks
from rondelle.deck.model import Deck
from rondelle.deck.settle import deal, pack
from rondelle.designs.verify import RULES
from rondelle.symbols import Ink, importer
from rondelle.symbols.art import Part
from rondelle.symbols.model import Form, Inked, Picture, Recipe, Symbol, word_in
from rondelle.symbols.words.typesetter import undrawable


def settle(
    deck: Deck,
    progress: Progress = silent,
    on_cards: Callable[[Deck], None] = lambda deck: None,
    with_dropped: bool = False,
) -> Deck:
    """A deck that cannot have cards comes back with an `obstacle` that says why.

    `on_cards` gets the deck each time more of its cards are ready.
    """
    deck = replace(deck, obstacle=None)
    try:
        deck = with_forms(deck, players := deal.players(deck), progress)
        deck = with_ink(deck, players, progress)
        is_dealt = deck.dealt_for == deal.deal_inputs(deck)
        # A deck that is ready stays as it is, as one must that an earlier release has saved.
        if not (
            is_dealt and all(card.dropped or layout_policy.is_packed(deck, n) for n, card in enumerate(deck.dealt))
        ):
            deck = with_ink(with_marks(deck, players, progress), players, progress)
        if not is_dealt:
            deck = deal.deal(deck)
        if len(deck.kept) < RULES[deck.settings.game][0]:
            raise RondelleError(
                "Too many of the cards are dropped to play.", "Set the number of cards{how}.", how=Hint("cards")
            )
        return pack.pack(deck, progress, on_cards, with_dropped)
    except RondelleError as error:
        return replace(deck, obstacle=error.message)


def with_forms(deck: Deck, players: Collection[int], progress: Progress = silent) -> Deck:
    """Every picture gets its face. Of the words, whose outlines are large and slow to make, only the players do."""
    wanted = [typography.wanted_recipes(deck, symbol) for symbol in deck.symbols]
    ready = {form.recipe: form for symbol in deck.symbols for form in symbol.forms}
    owners = {
        recipe: symbol
        for symbol, recipes in zip(deck.symbols, wanted)
        for recipe in recipes
        if recipe not in ready and (symbol.id in players or isinstance(recipe, Picture))
    }
    nameless = set()
    for (recipe, owner), form in zip(owners.items(), importer.prepare_forms(list(owners), progress) if owners else ()):
        if not isinstance(form, RondelleError):
            ready[recipe] = form
        elif _is_a_name_that_no_font_has(recipe, owner, form):
            nameless |= {symbol.id for symbol, recipes in zip(deck.symbols, wanted) if recipe in recipes}
        elif isinstance(form, WorkerError):
            raise form.with_name(owner.name)
        else:
            raise RondelleError("“{name}” cannot be used like that.", form.message, name=owner.name)

    def refreshed(symbol: Symbol, recipes: list[Recipe]) -> Symbol:
        if [form.recipe for form in symbol.forms] == recipes:
            return symbol
        return replace(symbol, forms=tuple(ready[recipe] for recipe in recipes if recipe in ready))

    deck = replace(deck, symbols=tuple(map(refreshed, deck.symbols, wanted)))
    # Their names are then no more printed than a camera's are.
    return with_forms(edits.change_symbols(deck, nameless, is_named=False), players, progress) if nameless else deck


def _is_a_name_that_no_font_has(recipe: Recipe, owner: Symbol, error: RondelleError) -> bool:
    word = word_in(recipe)
    return bool(word and error.message == undrawable(word.text).message and not any(map(word_in, owner.recipes)))


def with_marks(deck: Deck, players: Collection[int], progress: Progress = silent) -> Deck:
    """Of the players, just those faces show which way is up that would else match another's when turned."""
    symbols = [symbol for symbol in deck.symbols if symbol.id in players]
    needed, remade = marks.needed(symbols, deck.settings.rotation), dict[Form, Form]()
    for is_wanted in (True, False):
        wrong = [f for s in symbols for f in s.forms if f.is_marked != is_wanted and (f in needed) == is_wanted]
        made = importer.prepare_forms([form.recipe for form in wrong], progress, is_wanted) if wrong else ()
        for old, new in zip(wrong, made):
            if isinstance(new, WorkerError):
                raise new.with_name(_name_of_owner(deck, old))
            if not isinstance(new, RondelleError):
                remade[old] = replace(new, notes=old.notes)
    if not remade:
        return deck
    return replace(
        deck, symbols=tuple(replace(s, forms=tuple(remade.get(f, f) for f in s.forms)) for s in deck.symbols)
    )


def with_ink(deck: Deck, players: Collection[int], progress: Progress = silent) -> Deck:
    """A figure's shading is its meaning, so it keeps that in greys."""
    if (ink := deck.settings.ink) == "colour":
        return replace(deck, inked={}) if deck.inked else deck
    forms = {(ink, form.parts): form for s in deck.symbols if s.id in players for form in s.picture_forms}
    new = {key: form for key, form in forms.items() if key not in deck.inked}
    made = importer.apply_inks([(form, "grey" if form.recipe.is_figure else ink) for form in new.values()], progress)
    inked: dict[tuple[Ink, tuple[Part, ...]], Inked] = {key: deck.inked[key] for key in forms.keys() - new.keys()}
    for key, outcome in zip(new, made):
        if isinstance(outcome, RondelleError):
            name = _name_of_owner(deck, new[key])
            raise RondelleError("“{name}” could not be prepared. {why}", name=name, why=outcome.message)
        inked[key] = outcome
    return replace(deck, inked=inked)


def _name_of_owner(deck: Deck, form: Form) -> str:
    """Return the name of the symbol that has this form."""
    return next(symbol.name for symbol in deck.symbols if form in symbol.forms)
