"""The Deck: a frozen value. An edit makes a new one, and `settle` brings its cards up to date."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from rondelle.base.geometry import Placement
from rondelle.deck.settings import Settings
from rondelle.layout.job import Job, Piece, Rules
from rondelle.symbols.model import Face, Symbol


class Spot(NamedTuple):
    """One symbol on one card."""

    symbol: int  # its id
    face: int
    rank: int
    placement: Placement | None = None
    pinned: bool = False


@dataclass(frozen=True)
class Card:
    spots: tuple[Spot, ...]
    dropped: bool = False
    edited: bool = False
    shuffles: int = 0
    packed_for: tuple[Job, Rules] | None = field(default=None, compare=False, repr=False)

    @property
    def is_placed(self) -> bool:
        return all(spot.placement for spot in self.spots)


class Deal(NamedTuple):
    """What the cards were dealt for."""

    game: str
    order: int | None
    cards: int | None
    seed: int
    symbols: tuple[tuple[int, int, bool], ...]  # id, number of faces, favourite


@dataclass(frozen=True, repr=False)
class Deck:
    """A deck of cards. `cards` and `warnings` are public; its other attributes may change."""

    symbols: tuple[Symbol, ...] = ()
    settings: Settings = field(default_factory=Settings)
    dealt: tuple[Card, ...] = ()  # the trimmed ones too
    back_picture: Face | None = None
    deal: Deal | None = field(default=None, compare=False)
    obstacle: str = field(default="", compare=False)  # why it has no cards for now; the dealt ones wait
    notes: tuple[str, ...] = field(default=(), compare=False)  # from reading its sources

    @property
    def cards(self) -> tuple[tuple[str, ...], ...]:
        """The names of the symbols on each card."""
        return tuple(tuple(self.by_id[spot.symbol].name for spot in card.spots) for card in self.kept)

    @property
    def warnings(self) -> tuple[str, ...]:
        """What was left out, and what may not print well."""
        from rondelle.deck.preflight import problems

        return (*self.notes, *(problem.text for problem in problems(self)))

    def __repr__(self) -> str:
        return f"<Deck of {len(self.kept)} cards from {len(self.playing)} symbols>"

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
        """Who plays first when there are too many: favourites, then the user's own, then the library's."""
        return sorted(self.included, key=lambda symbol: (not symbol.favourite, bool(symbol.credit)))

    @cached_property
    def playing(self) -> tuple[Symbol, ...]:
        used = {spot.symbol for card in self.kept for spot in card.spots}
        return tuple(symbol for symbol in self.symbols if symbol.id in used)

    def face(self, spot: Spot) -> Face:
        return self.by_id[spot.symbol].faces[spot.face]

    def wanted_deal(self) -> Deal:
        s = self.settings
        symbols = tuple((symbol.id, len(symbol.faces), symbol.favourite) for symbol in self.included)
        return Deal(s.game, s.order, s.cards, s.seed, symbols)

    def job(self, number: int, with_pins: bool = False) -> Job:
        """What the packer is to do for this one of the dealt cards."""
        card = self.dealt[number]
        pieces = tuple(
            Piece(
                self.face(spot).silhouette,
                spot.rank / max(len(card.spots) - 1, 1),
                self.by_id[spot.symbol].weight,
                spot.placement if with_pins and spot.pinned else None,
            )
            for spot in card.spots
        )
        return Job(pieces, (self.settings.seed % 2**63, number, card.shuffles))

    def with_cards(self, changed: dict[int, Card]) -> "Deck":
        return replace(self, dealt=tuple(changed.get(n, card) for n, card in enumerate(self.dealt)))
