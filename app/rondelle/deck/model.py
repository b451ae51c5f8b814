"""The Deck: a frozen value. An edit makes a new one, and `settle` brings its cards up to date."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self, get_args

from rondelle.base.geometry import Placement
from rondelle.base.messages import Message
from rondelle.deck.declaring import Stale
from rondelle.deck.settings import SETTINGS, Chosen, Settings
from rondelle.layout.job import Job, Layout, Piece
from rondelle.symbols.model import Face, Origin, Picture, PictureFace, Recipe, Symbol, Word, word_in

BEHIND_LAYOUTS = (Stale.ROOM, Stale.SIZES, Stale.SEARCH)


class Spot(NamedTuple):
    """One symbol on one card."""

    symbol: int  # its id
    face: int
    rank: int
    placement: Placement | None = None


class Sizing(NamedTuple):
    """What a spot's placement depends on."""

    silhouette: str | None  # its digest; None while the face is not there
    rank: int
    weight: float


class Brief(NamedTuple):
    """All that a card's layout was made for."""

    settings: Chosen
    spots: tuple[Sizing, ...]
    shuffles: int

    def changes_since(self, earlier: "Brief") -> set[Stale]:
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
    made_for: Brief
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
    packed_for: Brief | None = None  # of the spots' placements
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

    def with_layout(self, layout: Layout, brief: Brief | None) -> "Card":
        spots = tuple(spot._replace(placement=placement) for spot, placement in zip(self.spots, layout, strict=True))
        return replace(self, spots=spots, packed_for=brief)

    def is_served_by(self, made_for: Brief, wanted: Brief) -> bool:
        harmless = {Stale.SEARCH} if self.is_arranged else set()
        return made_for == wanted or wanted.changes_since(made_for) <= harmless


class Entrant(NamedTuple):
    """What the deal depends on, of one symbol."""

    id: int
    faces: int
    favourite: bool


class Deal(NamedTuple):
    """All that the cards were dealt for."""

    settings: Chosen
    symbols: tuple[Entrant, ...]


class Shelved(NamedTuple):
    """Cards that the user had worked on when the deck moved to another design. They return if it moves back."""

    dealt: tuple[Card, ...]
    dealt_for: Deal | None


@dataclass(frozen=True, repr=False, eq=False)
class Deck:
    symbols: tuple[Symbol, ...] = ()
    settings: Settings = field(default_factory=Settings)
    dealt: tuple[Card, ...] = ()  # the trimmed ones too
    back_picture: PictureFace | None = None
    dealt_for: Deal | None = None
    shelved: Shelved | None = None
    # These two are not saved, and do not count when decks are compared.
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
        return self.settings, self.symbols, self.dealt, self.back_picture, self.dealt_for, self.shelved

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
        return ". ".join(dict.fromkeys(symbol.credit for symbol in self.playing if symbol.credit))

    def face(self, spot: Spot) -> Face:
        return self.by_id[spot.symbol].faces[spot.face]

    def wanted_recipes(self, symbol: Symbol) -> list[Recipe]:
        """Those of its faces: its own, with the deck's font, and its name where the deck shows names."""
        font, recipes = self.settings.font, list(symbol.recipes)
        if self.settings.names != "none" and symbol.is_named and not any(map(word_in, recipes)):
            name = Word(symbol.name.replace("_", " ").strip() or symbol.name)
            if self.settings.names == "caption":
                recipes = [replace(picture, caption=name) for picture in symbol.pictures]
            else:
                recipes.append(name)
        return [_in_font(recipe, font) for recipe in recipes] if font else recipes

    @cached_property
    def wanted_deal(self) -> Deal:
        entrants = (Entrant(s.id, len(self.wanted_recipes(s)), s.favourite) for s in self.included)
        return Deal(self.settings.behind(Stale.DEAL), tuple(entrants))

    def brief(self, number: int) -> Brief:
        """What this one of the dealt cards needs a layout for."""
        card = self.dealt[number]
        return Brief(self.settings.behind(*BEHIND_LAYOUTS), tuple(map(self._sizing, card.spots)), card.shuffles)

    def is_packed(self, number: int) -> bool:
        card = self.dealt[number]
        return card.packed_for is not None and card.is_served_by(card.packed_for, self.brief(number))

    def job(self, number: int, pinned_at: Sequence[Placement] = ()) -> Job:
        """The same for the packer. Given a layout, the card's pins hold their places in it."""
        card = self.dealt[number]
        pieces = tuple(
            Piece(
                self.face(spot).silhouette,
                spot.rank / max(len(card.spots) - 1, 1),
                self.by_id[spot.symbol].weight,
                pinned_at[slot] if pinned_at and slot in card.pins else None,
            )
            for slot, spot in enumerate(card.spots)
        )
        return Job(pieces, (self.settings.seed % 2**63, number, card.shuffles))

    def unshelved(self) -> Self:
        """With the shelved cards in place of its own."""
        assert self.shelved
        return replace(self, dealt=self.shelved.dealt, dealt_for=self.shelved.dealt_for, shelved=None)

    def with_cards(self, changed: dict[int, Card]) -> Self:
        return replace(self, dealt=tuple(changed.get(n, card) for n, card in enumerate(self.dealt)))

    def _sizing(self, spot: Spot) -> Sizing:
        if not (symbol := self.by_id.get(spot.symbol)):
            return Sizing(None, spot.rank, 1.0)
        silhouette = symbol.faces[spot.face].silhouette.digest if spot.face < len(symbol.faces) else None
        return Sizing(silhouette, spot.rank, symbol.weight)


def _in_font(recipe: Recipe, font: str) -> Recipe:
    if isinstance(recipe, Picture):
        return replace(recipe, caption=replace(recipe.caption, font=font)) if recipe.caption else recipe
    return replace(recipe, font=font)
