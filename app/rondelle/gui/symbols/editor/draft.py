"""The changes to one symbol that the user has made in the editor, and that the deck has not got yet."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rondelle.deck import edits, symbol_forms
from rondelle.deck.additions import new_symbols
from rondelle.deck.checks import acceptance
from rondelle.deck.model import Deck
from rondelle.symbols.library import sets
from rondelle.symbols.model import Form, Picture, PictureForm, Recipe, Symbol

Change = Callable[[Deck, int], Deck]  # takes the symbol's id


class Draft:
    """Makes each change on a copy of the deck, and records it. The real deck moves on meanwhile, as photos are cut."""

    def __init__(self, deck: Deck, symbol: Symbol, is_new: bool = False) -> None:
        """Start from this symbol. One that `is_new` is not in the deck, and is added only if its recipes change."""
        self.is_new = is_new
        self._start = symbol
        self._changes: list[Change] = []
        self._seen: list[PictureForm] = []
        self._accepted: list[PictureForm] = []
        self._previews: dict[Recipe, Form] = {}  # by the recipe as the user asked for it
        self._deck, self._id = self._with_symbol(deck)

    @property
    def symbol(self) -> Symbol:
        """The symbol with the changes so far."""
        return self._deck.by_id[self._id]

    @property
    def is_changed(self) -> bool:
        return bool(self._changes)

    def differs(self, recipes: Sequence[Recipe]) -> bool:
        """Return whether these recipes are other than the symbol's."""
        return _as_asked(recipes) != _as_asked(self.symbol.recipes)

    def change(self, **fields: Any) -> None:
        """Change some of the symbol's fields."""
        self._apply_and_record(lambda deck, id: edits.change_symbols(deck, [id], **fields))

    def rename(self, name: str) -> None:
        """Give the symbol a new name."""
        self._apply_and_record(lambda deck, id: edits.rename(deck, id, name))

    def remove_form(self, index: int) -> None:
        """Remove one of the symbol's recipes."""
        self._apply_and_record(lambda deck, id: symbol_forms.remove_form(deck, id, index))

    def split_off_form(self, index: int) -> None:
        """Make one of the symbol's recipes a symbol of its own."""
        self._apply_and_record(lambda deck, id: symbol_forms.split_off_form(deck, id, index))

    def replace_form(self, index: int, new: Symbol) -> None:
        """Put the picture of `new` in place of one. A name that only said what the old picture shows changes too."""
        is_named_after_picture = self._is_named_after(self.symbol.recipes[index])
        self._apply_and_record(lambda deck, id: symbol_forms.replace_form(deck, id, index, new))
        if is_named_after_picture and new.is_named:
            self.rename(new.name)

    def add_form(self, new: Symbol) -> int:
        """Add the picture of `new` as a further form, unless the symbol has it already. Return its index."""
        picture = new.recipes[0]
        if picture not in self.symbol.recipes:
            self.change(recipes=(*self.symbol.recipes, picture), forms=(*self.symbol.forms, *new.forms[:1]))
        return self.symbol.recipes.index(picture)

    def mark_seen(self, form: PictureForm) -> None:
        """Record that the user has had this cut-out before them."""
        self._seen.append(form)

    def accept_seen(self) -> None:
        """Stop doubting the cut-outs that have been seen. That alone is no change to ask about."""
        self._accepted = list(self._seen)

    def remember(self, recipe: Recipe, form: Form) -> None:
        """Record the form that a preview of this recipe gave."""
        self._previews[_without_analysis(recipe)] = form

    def form_of(self, recipe: Recipe) -> Form | None:
        """Return the form that looks most like what the recipe will give. A word that never played has none."""
        previewed = self._previews.get(_without_analysis(recipe))
        if previewed:
            return previewed
        forms = (*reversed(self._previews.values()), *self.symbol.forms)
        return symbol_forms.form_for(replace(self.symbol, recipes=(recipe,), forms=forms), 0)

    def apply(self, deck: Deck) -> Deck:
        """Return the deck with all the changes made."""
        if self.is_new and not self.differs(self._start.recipes):
            return deck
        deck, id = self._with_symbol(deck)
        if id not in deck.by_id:
            return deck
        for form in self._accepted:  # first, so that a form that is split off takes this with it
            deck = acceptance.accept_cutout(deck, id, form)
        for change in self._changes:
            deck = change(deck, id)
        return deck

    def _with_symbol(self, deck: Deck) -> tuple[Deck, int]:
        """Return the deck with the symbol added if that is new, and its id there."""
        if not self.is_new:
            return deck, self._start.id
        deck = new_symbols.add_beside(deck, self._start)
        return deck, deck.symbols[-1].id

    def _apply_and_record(self, change: Change) -> None:
        self._deck = change(self._deck, self._id)
        self._changes.append(change)

    def _is_named_after(self, recipe: Recipe) -> bool:
        """Return whether the symbol is only this library picture, under the library's name for it."""
        if len(self.symbol.recipes) > 1 or not isinstance(recipe, Picture) or not recipe.key:
            return False
        return self.symbol.name == sets.entry(recipe.key, self._deck.settings.language).name


def _without_analysis(recipe: Recipe) -> Recipe:
    """Return the recipe as the user asked for it. What the models found in a photo is no change of the user's."""
    if isinstance(recipe, Picture):
        return replace(recipe, analysis=None)
    return recipe


def _as_asked(recipes: Sequence[Recipe]) -> list[Recipe]:
    return [_without_analysis(recipe) for recipe in recipes]
