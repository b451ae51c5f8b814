"""The single forms of a symbol: what to call and show for each, and the edits that remove, replace or split off one.

An `index` is a place in `Symbol.recipes`.
"""

from collections.abc import Sequence
from dataclasses import replace

from rondelle.base.errors import RondelleError
from rondelle.deck import differences, edits
from rondelle.deck.additions import new_symbols
from rondelle.deck.model import ORIGINS, Deck
from rondelle.deck.words import typography
from rondelle.symbols.library import sets
from rondelle.symbols.model import Form, Identity, Picture, Recipe, Symbol, Word, WordForm, content_of
from rondelle.symbols.sources.picture_search import check_symbol_count


def form_names(symbol: Symbol) -> list[str]:
    """Return what to call each of the symbol's recipes. No two pictures are called alike."""
    names = []
    picture_names: list[str] = []
    for recipe in symbol.recipes:
        if isinstance(recipe, Word):
            names.append(f"{recipe.spelling} ({recipe.own_font})" if recipe.own_font else recipe.spelling)
            continue
        name = symbol.name
        if recipe.joined_as and len(symbol.recipes) > 1:
            name = recipe.joined_as.name
        picture_names.append(edits.unused_name(name, picture_names))
        names.append(picture_names[-1])
    return names


def printed_indices(deck: Deck, symbol: Symbol) -> list[int]:
    """Return the indices of the recipes that get a form of their own. A word that is only a caption gets none."""
    if typography.has_words_as_captions(deck, symbol) and any(not picture.caption for picture in symbol.pictures):
        printed: Sequence[Recipe] = symbol.pictures
    else:
        printed = typography.without_hidden(deck, symbol).recipes
    return [index for index, recipe in enumerate(symbol.recipes) if recipe in printed]


def form_for(symbol: Symbol, index: int) -> Form | None:
    """Return the prepared form of one recipe, if it has one.

    Until the deck settles, that of a picture may still have the treatment from before an edit.
    """
    recipe = symbol.recipes[index]
    for form in symbol.forms:
        if _is_made_from(form, recipe):
            return form
    if isinstance(recipe, Word):
        return None

    outdated = []
    for form in symbol.picture_forms:
        is_taken = any(_is_made_from(form, other) for other in symbol.recipes)
        if form.recipe.original == recipe.original and not is_taken:
            outdated.append(form)
    of_same_part = [form for form in outdated if content_of(form.recipe) == content_of(recipe)]
    return next(iter(of_same_part + outdated), None)


def remove_form(deck: Deck, id: int, index: int) -> Deck:
    """Take one recipe from a symbol. If the symbol was named after that, it takes the name of another."""
    symbol = deck.by_id[id]
    rest = _without(deck, symbol, index)
    if symbol.is_named and not rest.is_named:  # it still shows the same thing, so a camera's name would be a loss
        rest = replace(rest, name=symbol.name, is_named=True, is_numbered=symbol.is_numbered)
    return deck.with_symbols([rest])


def split_off_form(deck: Deck, id: int, index: int) -> Deck:
    """Make one recipe a symbol of its own, right after the one that it leaves. This undoes `edits.join_symbols`.

    The two are remembered as different, so that the user is not asked about what they have just separated.
    """
    check_symbol_count(len(deck.symbols) + 1)
    symbol = deck.by_id[id]
    recipe = symbol.recipes[index]
    form = form_for(symbol, index)
    identity = _identity_alone(deck, symbol, recipe)
    rest = _without(deck, symbol, index)
    # A word has first claim to its spelling, unless a picture came with that name.
    if isinstance(recipe, Word) and rest.name == recipe.spelling and not _has_named_recipe(symbol, besides=recipe):
        rest = edits.with_name(rest, rest.name, {other.name for other in deck.symbols})
    deck = deck.with_symbols([rest])

    alone = replace(
        symbol,
        **identity._asdict(),
        id=new_symbols.free_id(deck),
        recipes=(_unjoined(recipe),),
        forms=(form,) if form else (),
        favourite=False,
        guessed_keys=frozenset(),
    )
    alone = edits.with_name(alone, alone.printed_name, {other.name for other in deck.symbols})
    after = list(deck.by_id).index(id) + 1
    deck = replace(deck, symbols=(*deck.symbols[:after], alone, *deck.symbols[after:]))
    return differences.mark_different(deck, [id, alone.id])


def replace_form(deck: Deck, id: int, index: int, new: Symbol) -> Deck:
    """Put the first form of `new` in place of one recipe. A symbol that was named after that word is renamed."""
    old = deck.by_id[id]
    outgoing = old.recipes[index]
    incoming = new.recipes[0]
    deck = edits.replace_symbol(deck, id, new, index)
    if isinstance(outgoing, Word) and isinstance(incoming, Word) and _is_named_after(old, outgoing):
        deck = edits.rename(deck, id, incoming.spelling)
    return deck


def _is_made_from(form: Form, recipe: Recipe) -> bool:
    """Return whether the form is this recipe's, whatever typography and caption the deck has added."""
    if isinstance(form, WordForm):
        return isinstance(recipe, Word) and _as_written(form.recipe) == _as_written(recipe)
    if isinstance(recipe, Word):
        return False
    has_other_caption = recipe.caption and form.recipe.caption and recipe.caption.text != form.recipe.caption.text
    return not has_other_caption and replace(form.recipe, caption=recipe.caption) == recipe


def _as_written(word: Word) -> tuple[str, str, str]:
    return word.text, word.reading, word.own_font


def _without(deck: Deck, symbol: Symbol, index: int) -> Symbol:
    """Return the symbol without one recipe, and without the name and the origin that came from that."""
    if len(symbol.recipes) == 1:
        raise RondelleError("This is all that the symbol shows.", "Remove the whole symbol instead.")
    others = [other for other in range(len(symbol.recipes)) if other != index]
    recipes = tuple(symbol.recipes[other] for other in others)
    forms = tuple(filter(None, (form_for(symbol, other) for other in others)))
    rest = replace(symbol, recipes=recipes, forms=forms)

    leaving = symbol.recipes[index]
    if _is_named_after(symbol, leaving) and not _has_named_recipe(symbol, besides=leaving):
        rest = _renamed_after_a_form(deck, rest)
    joined = [picture.joined_as for picture in rest.pictures if picture.joined_as]
    if len(joined) == len(recipes):
        rest = replace(rest, origin=min((identity.origin for identity in joined), key=ORIGINS.index))
    if not rest.words:
        rest = replace(rest, guessed_keys=frozenset())
    if len(recipes) == 1:
        rest = replace(rest, recipes=(_unjoined(recipes[0]),))
    return rest


def _is_named_after(symbol: Symbol, recipe: Recipe) -> bool:
    """Return whether the symbol has this recipe's own name, perhaps with a number that tells it from another."""
    if isinstance(recipe, Word):
        return symbol.name == recipe.spelling or symbol.name.startswith(f"{recipe.spelling} (")
    return recipe.joined_as is not None and recipe.joined_as.printed_name == symbol.printed_name


def _has_named_recipe(symbol: Symbol, besides: Recipe) -> bool:
    """Return whether the symbol is named after any recipe but this one."""
    return any(_is_named_after(symbol, recipe) for recipe in symbol.recipes if recipe is not besides)


def _renamed_after_a_form(deck: Deck, symbol: Symbol) -> Symbol:
    """Return the symbol named after the first of its recipes that has a name of its own, if any has."""
    for recipe in symbol.recipes:
        # A sure picture of a word is still well named by that word. A guessed one may not be.
        if isinstance(recipe, Word) or recipe.joined_as or (symbol.is_guessed and not symbol.words):
            identity = _identity_alone(deck, symbol, recipe)
            taken = {other.name for other in deck.symbols if other.id != symbol.id}
            renamed = replace(symbol, file=identity.file, is_named=identity.is_named)
            return edits.with_name(renamed, identity.printed_name, taken)
    return symbol


def _identity_alone(deck: Deck, symbol: Symbol, recipe: Recipe) -> Identity:
    """Return what one of the symbol's recipes would be known by as a symbol of its own."""
    if isinstance(recipe, Word):
        is_file_a_pictures = any(picture.joined_as for picture in symbol.pictures)
        file = "" if is_file_a_pictures else symbol.file
        return Identity(recipe.spelling, file, is_named=True, origin=symbol.origin)
    if recipe.joined_as:
        return recipe.joined_as
    if recipe.key and not recipe.is_figure and symbol.origin == "own":  # it was found for the user's word
        name = sets.entry(recipe.key, deck.settings.language).name
        return Identity(name, f"{name}.svg", is_named=True, origin="picked")
    return symbol.identity


def _unjoined(recipe: Recipe) -> Recipe:
    if isinstance(recipe, Picture):
        return replace(recipe, joined_as=None)
    return recipe
