"""Bring a deck up to date after an edit, redoing only what the edit touched."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rondelle.base import workers
from rondelle.base.errors import RondelleError
from rondelle.base.progress import Progress, Stage, silent
from rondelle.deck.dealing import deal
from rondelle.deck.model import Card, Deck
from rondelle.deck.settings import Settings
from rondelle.layout import tuning
from rondelle.layout.editing import lay_out
from rondelle.layout.job import Layout, Rules
from rondelle.symbols import reading
from rondelle.symbols.model import Recipe, Symbol


def settle(
    deck: Deck,
    progress: Progress = silent,
    on_cards: Callable[[Deck], None] = lambda deck: None,
    with_dropped: bool = False,
) -> Deck:
    """A deck that cannot have cards comes back with an `obstacle` that says why.

    `on_cards` gets the deck each time more of its cards are ready.
    """
    deck = replace(deck, obstacle="")
    try:
        deck = _with_faces(deck, progress)
        if deck.deal != deck.wanted_deal():
            deck = deal(deck)
        return _packed(deck, progress, on_cards, with_dropped)
    except RondelleError as error:
        return replace(deck, obstacle=str(error))


def is_packed(deck: Deck, number: int) -> bool:
    card = deck.dealt[number]
    if not card.packed_for or not card.is_placed:
        return False
    job, rules = card.packed_for
    if card.edited:
        rules = replace(rules, effort=deck.settings.effort)
    return (job, rules) == (deck.job(number), deck.settings.rules)


def wanted_recipes(symbol: Symbol, settings: Settings) -> list[Recipe]:
    recipes = list(symbol.recipes)
    name = symbol.name.replace("_", " ").strip() or symbol.name
    if not any(recipe.text for recipe in recipes):
        if settings.names == "caption":
            recipes = [replace(recipe, text=name) for recipe in recipes]
        elif settings.names == "faces":
            recipes.append(Recipe(text=name))
    return [replace(recipe, font=settings.font if recipe.text else "") for recipe in recipes]


def _with_faces(deck: Deck, progress: Progress) -> Deck:
    wanted = [wanted_recipes(symbol, deck.settings) for symbol in deck.symbols]
    ready = {face.recipe: face for symbol in deck.symbols for face in symbol.faces}
    owners = {recipe: s for s, recipes in zip(deck.symbols, wanted) for recipe in recipes if recipe not in ready}
    for (recipe, owner), face in zip(owners.items(), reading.prepared(list(owners), progress) if owners else ()):
        if isinstance(face, RondelleError):
            raise RondelleError(f"“{owner.name}” cannot be used like that.", str(face))
        ready[recipe] = face
    symbols = [
        symbol
        if [face.recipe for face in symbol.faces] == recipes
        else replace(symbol, faces=tuple(map(ready.__getitem__, recipes)))
        for symbol, recipes in zip(deck.symbols, wanted)
    ]
    return replace(deck, symbols=tuple(symbols))


def _packed(deck: Deck, progress: Progress, on_cards: Callable[[Deck], None], with_dropped: bool) -> Deck:
    stale = [n for n in range(len(deck.dealt)) if not is_packed(deck, n)]
    rules = deck.settings.rules
    deck = deck.with_cards({n: _rescaled(deck.dealt[n], rules) for n in stale})
    if not with_dropped:
        deck = deck.with_cards({n: _cleared(deck.dealt[n]) for n in stale if deck.dealt[n].dropped})
        stale = [n for n in stale if not deck.dealt[n].dropped]
    if not stale:
        return deck
    on_cards(deck)
    batches = _batches(stale, len(deck.dealt[0].spots), rules)
    tasks = [([(deck.job(n, with_pins=True), _arrangement(deck, n)) for n in batch], rules) for batch in batches]
    done = 0

    def counting_cards(stage: Stage, _done: int, _total: int) -> None:
        progress(stage, done, len(stale))

    for index, layouts in workers.each(lay_out, tasks, "packing", counting_cards):
        if isinstance(layouts, RondelleError):
            raise layouts
        deck = deck.with_cards({n: placed(deck, n, layout) for n, layout in zip(batches[index], layouts)})
        done += len(layouts)
        on_cards(deck)
    return deck


def placed(deck: Deck, number: int, layout: Layout) -> Card:
    card = deck.dealt[number]
    spots = tuple(spot._replace(placement=placement) for spot, placement in zip(card.spots, layout))
    return replace(card, spots=spots, packed_for=(deck.job(number), deck.settings.rules))


def _batches(numbers: Sequence[int], symbols: int, rules: Rules) -> list[Sequence[int]]:
    """Of even size and an even count. A card's layout does not depend on its batch."""
    most = max(1, min(tuning.CARDS_A_TASK, 100 // symbols) // (3 if rules.effort == "best" else 1))
    count = min(len(numbers), 2 * -(-len(numbers) // (2 * most)))
    return [numbers[k * len(numbers) // count : (k + 1) * len(numbers) // count] for k in range(count)]


def _rescaled(card: Card, rules: Rules) -> Card:
    """Pins and hand-made arrangements grow and shrink with the card."""
    if not card.packed_for or (zoom := rules.card.diameter / card.packed_for[1].card.diameter) == 1:
        return card
    spots = tuple(
        spot._replace(placement=p._replace(x=p.x * zoom, y=p.y * zoom, scale=p.scale * zoom))
        if (p := spot.placement)
        else spot
        for spot in card.spots
    )
    job, old = card.packed_for
    # The margin is made impossible, so that the card still counts as waiting to be packed.
    return replace(card, spots=spots, packed_for=(job, replace(old, card=rules.card, margin=-1)))


def _cleared(card: Card) -> Card:
    return Card(tuple(spot._replace(placement=None, pinned=False) for spot in card.spots), card.dropped)


def _arrangement(deck: Deck, number: int) -> Layout | None:
    """The user's own arrangement, unless the change asks for other sizes or turns."""
    card, rules = deck.dealt[number], deck.settings.rules
    if not (card.edited and card.packed_for and card.is_placed):
        return None
    job, old = card.packed_for
    same_weights = [item.weight for item in job.pieces] == [item.weight for item in deck.job(number).pieces]
    if same_weights and (old.size_ratio, old.rotation) == (rules.size_ratio, rules.rotation):
        return tuple(spot.placement for spot in card.spots if spot.placement)
    return None
