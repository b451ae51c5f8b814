"""The Deck: a frozen value. An edit makes a new one, and `settle` brings its cards up to date."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import NamedTuple, Self, TypeVar, get_args

from rondelle.base.geometry import Placement
from rondelle.base.messages import Message
from rondelle.deck.settings.declaration import Stale
from rondelle.deck.settings.options import SETTINGS, Chosen, Settings
from rondelle.layout.job import Layout
from rondelle.symbols import Ink
from rondelle.symbols.art import Part
from rondelle.symbols.model import (
    BackFraming,
    Form,
    Inked,
    Origin,
    PictureForm,
    Symbol,
    join_credits,
)

Result = TypeVar("Result")


class Spot(NamedTuple):
    """One symbol on one card."""

    symbol: int  # its id
    form: int
    rank: int
    placement: Placement | None = None


class SpotInputs(NamedTuple):
    """What a spot's placement depends on."""

    silhouette: str | None  # its digest; None while the face is not there
    rank: int
    weight: float


class LayoutInputs(NamedTuple):
    """All that a card's layout was made for."""

    settings: Chosen
    spots: tuple[SpotInputs, ...]
    shuffles: int

    def changes_since(self, earlier: "LayoutInputs") -> set[Stale]:
        changes = {SETTINGS[name].stale for name, _ in set(self.settings) - set(earlier.settings)}
        if [spot.weight for spot in self.spots] != [spot.weight for spot in earlier.spots]:
            changes.add(Stale.SIZES)
        if (self.spots, self.shuffles) != (earlier.spots, earlier.shuffles):
            changes.add(Stale.ROOM)
        return changes


@dataclass(frozen=True)
class Arrangement:
    """What the user did to a card by hand. Only the user changes it; settling fits it to the deck as it is now."""

    layout: Layout
    made_for: LayoutInputs
    pins: frozenset[int]  # slots
    is_whole: bool  # or only its pins count

    def scaled_to(self, diameter: float) -> Layout:
        zoom = diameter / dict(self.made_for.settings)["diameter"]
        return tuple(p._replace(x=p.x * zoom, y=p.y * zoom, scale=p.scale * zoom) for p in self.layout)


@dataclass(frozen=True)
class Card:
    spots: tuple[Spot, ...]
    dropped: bool = False
    shuffles: int = 0
    packed_for: LayoutInputs | None = None  # of the spots' placements
    by_hand: Arrangement | None = None

    @property
    def layout(self) -> Layout:
        return tuple(spot.placement for spot in self.spots if spot.placement)

    @property
    def pins(self) -> frozenset[int]:
        return self.by_hand.pins if self.by_hand else frozenset()

    @property
    def is_arranged(self) -> bool:
        return bool(self.by_hand and self.by_hand.is_whole)

    def with_layout(self, layout: Layout, made_for: LayoutInputs | None) -> "Card":
        spots = tuple(spot._replace(placement=placement) for spot, placement in zip(self.spots, layout, strict=True))
        return replace(self, spots=spots, packed_for=made_for)

    def is_served_by(self, made_for: LayoutInputs, wanted: LayoutInputs) -> bool:
        harmless = {Stale.SEARCH} if self.is_arranged else set()
        return made_for == wanted or wanted.changes_since(made_for) <= harmless


class DealtSymbol(NamedTuple):
    """What the deal depends on, of one symbol."""

    id: int
    forms: int
    favourite: bool


class DealInputs(NamedTuple):
    """All that the cards were dealt for."""

    settings: Chosen
    symbols: tuple[DealtSymbol, ...]


class Shelved(NamedTuple):
    """Cards that the user had worked on when the deck moved to another design. They return if it moves back."""

    dealt: tuple[Card, ...]
    dealt_for: DealInputs | None


@dataclass(frozen=True, repr=False, eq=False)
class Deck:
    symbols: tuple[Symbol, ...] = ()
    settings: Settings = field(default_factory=Settings)
    dealt: tuple[Card, ...] = ()  # the trimmed ones too
    back_picture: PictureForm | None = None
    back_framing: BackFraming = BackFraming()
    dealt_for: DealInputs | None = None
    shelved: Shelved | None = None
    # The rest are not saved, and do not count when decks are compared.
    inked: Mapping[tuple[Ink, tuple[Part, ...]], Inked] = field(default_factory=dict)  # the players' pictures
    obstacle: Message | None = None  # why it has no cards for now; the dealt ones wait
    notes: tuple[Message, ...] = ()  # from reading its sources

    @property
    def cards(self) -> tuple[tuple[str, ...], ...]:
        """The names of the symbols on each card."""
        return tuple(tuple(self.by_id[spot.symbol].name for spot in card.spots) for card in self.kept)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._saved == other._saved

    def __hash__(self) -> int:
        return hash(self._saved)

    def __repr__(self) -> str:
        return f"<Deck of {len(self.kept)} cards from {len(self.playing)} symbols>"

    @property
    def _saved(self) -> tuple:
        return (
            self.settings,
            self.symbols,
            tuple(picture.credit for symbol in self.symbols for picture in symbol.pictures),  # pictures ignore these
            self.dealt,
            self.back_picture,
            self.back_framing,
            self.dealt_for,
            self.shelved,
        )

    @cached_property
    def by_id(self) -> dict[int, Symbol]:
        return {symbol.id: symbol for symbol in self.symbols}

    @cached_property
    def kept(self) -> tuple[Card, ...]:
        return tuple(card for card in self.dealt if not (card.dropped or self.obstacle))

    @cached_property
    def included(self) -> tuple[Symbol, ...]:
        return tuple(symbol for symbol in self.symbols if symbol.included)

    @property
    def by_precedence(self) -> list[Symbol]:
        """Who plays first when there are too many."""
        origins = get_args(Origin)
        return sorted(self.included, key=lambda symbol: (not symbol.favourite, origins.index(symbol.origin)))

    @cached_property
    def playing(self) -> tuple[Symbol, ...]:
        used = {spot.symbol for card in self.kept for spot in card.spots}
        return tuple(symbol for symbol in self.symbols if symbol.id in used)

    @property
    def credit(self) -> str:
        """The credits of all the pictures in play."""
        return join_credits(picture for symbol in self.playing for picture in symbol.pictures)

    def form(self, spot: Spot) -> Form:
        return self.by_id[spot.symbol].forms[spot.form]

    def as_printed(self, form: Form) -> Form:
        """In the deck's ink."""
        if self.inked and isinstance(form, PictureForm) and (inked := self.inked.get((self.settings.ink, form.parts))):
            return replace(form, **inked._asdict())
        return form

    def unshelved(self) -> Self:
        """With the shelved cards in place of its own."""
        assert self.shelved
        return replace(self, dealt=self.shelved.dealt, dealt_for=self.shelved.dealt_for, shelved=None)

    def with_cards(self, changed: dict[int, Card]) -> Self:
        return replace(self, dealt=tuple(changed.get(n, card) for n, card in enumerate(self.dealt)))


def once_per_deck(function: Callable[[Deck], Result]) -> Callable[[Deck], Result]:
    """Make a function of a deck keep its result on that deck, as `cached_property` does for a method.

    `functools.cache` would not do: it would hash the whole deck on each call, and keep every deck alive.
    """
    key = f"{function.__module__}.{function.__name__}"

    @wraps(function)
    def cached(deck: Deck) -> Result:
        results = vars(deck)
        if key not in results:
            results[key] = function(deck)
        return results[key]

    return cached
