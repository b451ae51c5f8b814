"""The Deck: a frozen value. An edit makes a new one, and `settle` brings its cards up to date."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self, get_args

from rondelle.base import scripts
from rondelle.base.geometry import Placement
from rondelle.base.messages import Message
from rondelle.deck.settings.declaration import Stale
from rondelle.deck.settings.options import SETTINGS, Chosen, Settings
from rondelle.layout.job import Job, Layout, Piece
from rondelle.symbols import Ink
from rondelle.symbols.art import Part
from rondelle.symbols.model import (
    BackFraming,
    Form,
    Inked,
    Origin,
    Picture,
    PictureForm,
    Recipe,
    Symbol,
    Word,
    WordForm,
    word_in,
)
from rondelle.symbols.sources.lists.cells import names_a_plain_colour
from rondelle.symbols.words import maths

BEHIND_LAYOUTS = (Stale.ROOM, Stale.SIZES, Stale.SEARCH)
FEWEST_COLOUR_WORDS = 3
BESIDE_PHOTOS, RANK_BESIDE_PHOTOS = 0.78, 0.45  # of the size of a library symbol, and of its claim to a large place
LONGEST_UNWRAPPED = 5  # letters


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

    def with_layout(self, layout: Layout, brief: LayoutInputs | None) -> "Card":
        spots = tuple(spot._replace(placement=placement) for spot, placement in zip(self.spots, layout, strict=True))
        return replace(self, spots=spots, packed_for=brief)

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
        return ". ".join(dict.fromkeys(symbol.credit for symbol in self.playing if symbol.credit))

    @cached_property
    def glyph_language(self) -> str:
        """The language whose forms its Chinese characters take."""
        if (language := self.settings.language) and language in scripts.GLYPH_LANGUAGES:
            return language
        words = (word for symbol in self.symbols for word in map(word_in, symbol.recipes) if word)
        names = (symbol.name for symbol in self.symbols)
        return scripts.glyph_language_of([self.settings.title, *names, *(word.text + word.reading for word in words)])

    def form(self, spot: Spot) -> Form:
        return self.by_id[spot.symbol].forms[spot.form]

    def weight_of(self, symbol: Symbol) -> float:
        return round(symbol.weight * BESIDE_PHOTOS, 3) if self._gives_way(symbol) else symbol.weight

    def _gives_way(self, symbol: Symbol) -> bool:
        """Among photos, the library's bold art is smaller, and seldom the largest, lest it shout down the family."""
        return symbol.origin != "own" and self._is_of_photos

    @cached_property
    def _is_of_photos(self) -> bool:
        own = [symbol for symbol in self.included if symbol.origin == "own"]
        return 2 * sum(symbol.is_photo for symbol in own) > len(own) >= len(self.included) / 5

    @cached_property
    def teaches_colours(self) -> bool:
        named = (
            any(names_a_plain_colour(form.recipe.text) for form in s.forms if isinstance(form, WordForm))
            for s in self.playing
        )
        return sum(named) >= FEWEST_COLOUR_WORDS

    def as_printed(self, form: Form) -> Form:
        """In the deck's ink."""
        if self.inked and isinstance(form, PictureForm) and (inked := self.inked.get((self.settings.ink, form.parts))):
            return replace(form, **inked._asdict())
        return form

    def wanted_recipes(self, symbol: Symbol) -> list[Recipe]:
        """Those of its faces: its own, in the deck's type, and its name where the deck shows names."""
        recipes = list(symbol.recipes)
        if self.settings.names != "none" and symbol.is_named and not any(map(word_in, recipes)):
            name = Word(symbol.name.replace("_", " ").strip() or symbol.name)
            if self.settings.names == "caption":
                recipes = [replace(picture, caption=name) for picture in symbol.pictures]
            else:
                recipes.append(name)
        return [self.in_type(recipe, symbol) for recipe in recipes]

    def in_type(self, recipe: Recipe, symbol: Symbol) -> Recipe:
        """With what the deck says of how its word is set."""
        if not (word := word_in(recipe)):
            return recipe
        settings, is_alone = self.settings, word is recipe
        is_maths = word.is_maths or (settings.maths and maths.has_maths(word.text))
        glyph_language, is_framed = "", False
        if not symbol.keeps_its_type or settings.language or settings.ink != "colour":
            glyph_language = self.glyph_language if scripts.needs_glyph_language(word.text) else ""
            is_framed = is_alone and self._has_words_in_like_colours and _may_wrap(word)
        if (is_maths, settings.font, glyph_language, is_framed) == (
            word.is_maths,
            word.font,
            word.glyph_language,
            word.is_framed,
        ):
            return recipe
        word = replace(word, is_maths=is_maths, font=settings.font, glyph_language=glyph_language, is_framed=is_framed)
        return replace(recipe, caption=word) if isinstance(recipe, Picture) else word

    @cached_property
    def _has_words_in_like_colours(self) -> bool:
        is_one = self.settings.ink != "colour" or self.settings.word_colours.startswith("#")
        return is_one or any(symbol.colour for symbol in self.included)

    @cached_property
    def wanted_deal(self) -> DealInputs:
        entrants = (DealtSymbol(s.id, len(self.wanted_recipes(s)), s.favourite) for s in self.included)
        return DealInputs(self.settings.behind(Stale.DEAL), tuple(entrants))

    def brief(self, number: int) -> LayoutInputs:
        """What this one of the dealt cards needs a layout for."""
        card = self.dealt[number]
        return LayoutInputs(self.settings.behind(*BEHIND_LAYOUTS), tuple(map(self._sizing, card.spots)), card.shuffles)

    def is_packed(self, number: int) -> bool:
        card = self.dealt[number]
        return card.packed_for is not None and card.is_served_by(card.packed_for, self.brief(number))

    def job(self, number: int, pinned_at: Sequence[Placement] = ()) -> Job:
        """The same for the packer. Given a layout, the card's pins hold their places in it."""
        card = self.dealt[number]
        claims = [
            spot.rank * (RANK_BESIDE_PHOTOS if self._gives_way(self.by_id[spot.symbol]) else 1) for spot in card.spots
        ]
        ranks = sorted(range(len(claims)), key=lambda slot: (claims[slot], card.spots[slot].rank))
        pieces = tuple(
            Piece(
                self.form(spot).silhouette,
                ranks.index(slot) / max(len(card.spots) - 1, 1),
                self.weight_of(self.by_id[spot.symbol]),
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

    def _sizing(self, spot: Spot) -> SpotInputs:
        if not (symbol := self.by_id.get(spot.symbol)):
            return SpotInputs(None, spot.rank, 1.0)
        silhouette = symbol.forms[spot.form].silhouette.digest if spot.form < len(symbol.forms) else None
        return SpotInputs(silhouette, spot.rank, self.weight_of(symbol))


def _may_wrap(word: Word) -> bool:
    return (
        "\n" in word.text
        or (len(word.text) > LONGEST_UNWRAPPED and not word.text.isalpha())
        or scripts.is_unspaced(word.text)
    )
