"""The Deck: a frozen value. An edit makes a new one, and `settle` brings its cards up to date.

To tell what is out of date, each slow result is stored with the inputs that it was made for: the deal with its
`DealInputs`, and each card's layout with its `LayoutInputs`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Literal, NamedTuple, Self, TypeVar, get_args

from rondelle.base.geometry import Placement
from rondelle.base.messages import Message
from rondelle.deck.settings.declaration import Stale
from rondelle.deck.settings.options import SETTINGS, Settings, SettingValues
from rondelle.layout.job import Layout
from rondelle.symbols import Ink
from rondelle.symbols.art import Part
from rondelle.symbols.concerns import Concern
from rondelle.symbols.model import BackFraming, Form, Inked, Origin, Picture, PictureForm, Symbol
from rondelle.symbols.similarity.descriptions import Description

Result = TypeVar("Result")

ORIGINS: tuple[Origin, ...] = get_args(Origin)  # in the order in which their symbols get to play

# With piles or sides, a card shows only its symbols' "words" or only their "pictures". See roles.py.
Role = Literal["word", "picture"]
ROLES: tuple[Role, ...] = get_args(Role)


class Spot(NamedTuple):
    """One symbol on one card. Its index in `Card.spots` is called its slot."""

    symbol: int  # its id
    form: int  # an index in the symbol's forms
    rank: int  # by size, from 0 for the smallest on the card
    placement: Placement | None = None  # None until the card is first packed


class SpotInputs(NamedTuple):
    """What a spot's placement depends on."""

    silhouette: str | None  # its digest; None while the form is not there
    rank: int
    weight: float


class LayoutInputs(NamedTuple):
    """All that a card's layout depends on."""

    settings: SettingValues
    spots: tuple[SpotInputs, ...]
    shuffles: int

    def changes_since(self, earlier: "LayoutInputs") -> set[Stale]:
        """Return the ways in which a layout that was made for the earlier inputs is stale."""
        changed_settings = set(self.settings) - set(earlier.settings)
        changes = {SETTINGS[name].stale for name, _ in changed_settings}
        if [spot.weight for spot in self.spots] != [spot.weight for spot in earlier.spots]:
            changes.add(Stale.SIZES)
        if self.spots != earlier.spots or self.shuffles != earlier.shuffles:
            changes.add(Stale.ROOM)
        return changes


@dataclass(frozen=True)
class Arrangement:
    """What the user did to a card by hand. Only the user changes it; settling fits it to the deck as it is now."""

    layout: Layout
    made_for: LayoutInputs
    pins: frozenset[int]  # the slots whose symbols stay put when the card is packed again
    is_whole: bool  # the user arranged the whole card; or else only its pins count

    def scaled_to(self, diameter: float) -> Layout:
        """Return the layout, enlarged or reduced for a card of this diameter."""
        zoom = diameter / dict(self.made_for.settings)["diameter"]
        return tuple(old._replace(x=old.x * zoom, y=old.y * zoom, scale=old.scale * zoom) for old in self.layout)


@dataclass(frozen=True)
class Card:
    """One dealt card, or one side of a two-sided card: its symbols, and where they lie."""

    spots: tuple[Spot, ...]
    dropped: bool = False  # it is trimmed from the deck
    shuffles: int = 0  # how often the user has asked for another layout
    packed_for: LayoutInputs | None = None  # what the spots' placements were made for
    by_hand: Arrangement | None = None
    role: Role | None = None  # None if its forms are mixed
    is_reverse: bool = False  # it is printed behind another, which has the same symbols

    @property
    def layout(self) -> Layout:
        return tuple(spot.placement for spot in self.spots if spot.placement)

    @property
    def pins(self) -> frozenset[int]:
        return self.by_hand.pins if self.by_hand else frozenset()

    @property
    def is_arranged(self) -> bool:
        """Whether the user has arranged the whole card by hand."""
        return self.by_hand is not None and self.by_hand.is_whole

    def with_layout(self, layout: Layout, made_for: LayoutInputs | None) -> "Card":
        """Return the card with its symbols in these places."""
        spots = tuple(spot._replace(placement=placement) for spot, placement in zip(self.spots, layout, strict=True))
        return replace(self, spots=spots, packed_for=made_for)

    def can_keep_layout(self, made_for: LayoutInputs, wanted: LayoutInputs) -> bool:
        """Return whether a layout of this card that was made for some inputs will do for the wanted ones."""
        if made_for == wanted:
            return True
        changes = wanted.changes_since(made_for)
        if self.is_arranged:
            changes.discard(Stale.SEARCH)  # how the packer searches has no bearing on the user's own layout
        return not changes


class DealtSymbol(NamedTuple):
    """What the deal depends on in one symbol."""

    id: int
    forms: int  # how many it has
    favourite: bool
    word_forms: tuple[int, ...] = ()  # with piles or sides, the indices of those that go on word cards


class DealInputs(NamedTuple):
    """All that the deal depends on."""

    settings: SettingValues
    symbols: tuple[DealtSymbol, ...]


class Appearance(NamedTuple):
    """One symbol as it will print on one card."""

    card_number: int  # counted from 1 among the kept cards
    symbol: Symbol
    form: Form
    scale: float


class Shelved(NamedTuple):
    """Cards that the user had worked on when the deck moved to another design. They return if it moves back."""

    dealt: tuple[Card, ...]
    dealt_for: DealInputs | None


@dataclass(frozen=True, repr=False, eq=False)
class Deck:
    """Symbols, settings, and the cards that were made from them."""

    symbols: tuple[Symbol, ...] = ()
    settings: Settings = field(default_factory=Settings)
    dealt: tuple[Card, ...] = ()  # every card of the design, the trimmed ones too; and then any reverses, in order
    back_picture: PictureForm | None = None
    back_framing: BackFraming = BackFraming()
    dealt_for: DealInputs | None = None
    shelved: Shelved | None = None
    accepted: frozenset[Concern] = frozenset()  # those that are about no single symbol
    preset_values: SettingValues = ()  # that presets gave. A setting that has another is the user's own choice.
    # The rest are not saved, and do not count when decks are compared.
    inked: Mapping[tuple[Ink, tuple[Part, ...]], Inked] = field(default_factory=dict)  # pictures without colour
    descriptions: Mapping[Picture, Description] = field(default_factory=dict)  # of photos; see alike/photos.py
    obstacle: Message | None = None  # why it has no cards for now; the dealt ones wait
    notes: tuple[Message, ...] = ()  # from reading its sources

    @property
    def cards(self) -> tuple[tuple[str, ...], ...]:
        """The names of the symbols on each card."""
        return tuple(self._names_on(card) for card in self.kept)

    @cached_property
    def kept(self) -> tuple[Card, ...]:
        """The cards that will be printed, in the order of their numbers. Of a two-sided card, this has the front."""
        return tuple(card for _, card in self.printed if not card.is_reverse)

    @cached_property
    def printed(self) -> tuple[tuple[int, Card], ...]:
        """The kept cards and their reverses, each with its printed number."""
        if self.obstacle:
            return ()
        return tuple((number, self.dealt[index]) for index, number in self.printed_numbers.items() if number)

    @cached_property
    def fronts(self) -> tuple[Card, ...]:
        """The dealt cards without the reverses: one for each card of the design."""
        return tuple(card for card in self.dealt if not card.is_reverse)

    @cached_property
    def reverses(self) -> dict[int, Card]:
        """The reverse of each kept card, by its printed number. It is empty unless the cards are two-sided."""
        return {number: card for number, card in self.printed if card.is_reverse}

    @cached_property
    def printed_numbers(self) -> dict[int, int]:
        """The number of each dealt card by its index, or 0 if it is trimmed.

        They are in the order of printing: the word pile before the picture pile, and a reverse right after its front.
        """
        numbers = {}
        kept_so_far = 0
        for index in sorted(range(len(self.fronts)), key=lambda index: self.dealt[index].role == "picture"):
            is_kept = not self.dealt[index].dropped
            kept_so_far += is_kept
            for side in self.sides_of(index):
                numbers[side] = kept_so_far if is_kept else 0
        return numbers

    def sides_of(self, index: int) -> range:
        """Return the indices in `dealt` of a card's front and of any reverse, given either."""
        count = len(self.fronts)
        return range(index % count, len(self.dealt), count)

    @cached_property
    def by_id(self) -> dict[int, Symbol]:
        return {symbol.id: symbol for symbol in self.symbols}

    @cached_property
    def included(self) -> tuple[Symbol, ...]:
        """The symbols that are not left out. There may be more of them than the cards have room for."""
        return tuple(symbol for symbol in self.symbols if symbol.included)

    @property
    def by_precedence(self) -> list[Symbol]:
        """The included symbols in the order in which they get to play: by the user's swaps, favourites, and origin.

        With piles or sides, those that have only one form then give way to the others.
        """

        def precedence(symbol: Symbol) -> tuple[int, bool, int, bool]:
            gains_its_name = self.settings.names == "faces" and symbol.is_named and bool(symbol.pictures)
            lacks_a_form = self.settings.faces != "mixed" and len(symbol.recipes) == 1 and not gains_its_name
            return -symbol.priority, not symbol.favourite, ORIGINS.index(symbol.origin), lacks_a_form

        return sorted(self.included, key=precedence)

    @cached_property
    def playing(self) -> tuple[Symbol, ...]:
        """The symbols that are on the kept cards."""
        used = {spot.symbol for card in self.kept for spot in card.spots}
        return tuple(symbol for symbol in self.symbols if symbol.id in used)

    @property
    def appearances(self) -> Iterator[Appearance]:
        """Each symbol on each kept card, as far as the cards have been packed."""
        for number, card in self.printed:
            for spot in card.spots:
                if spot.placement:
                    yield Appearance(number, self.by_id[spot.symbol], self.form(spot), spot.placement.scale)

    @property
    def credit(self) -> str:
        """The credits of all the pictures that are printed."""
        return ". ".join(self.credits_of(self.playing))

    def credits_of(self, symbols: Iterable[Symbol]) -> list[str]:
        """Return the credits of these symbols' pictures and of the one on the backs, each once."""
        credits = [picture.credit for symbol in symbols for picture in symbol.pictures]
        if self.settings.back == "picture":
            credits.append(self.back_framing.credit)
        return list(dict.fromkeys(filter(None, credits)))

    def form(self, spot: Spot) -> Form:
        """Return the form that this spot shows."""
        return self.by_id[spot.symbol].forms[spot.form]

    def as_printed(self, form: Form) -> Form:
        """Return the form in the deck's ink: as it is, in greys, or as line art."""
        if not self.inked or not isinstance(form, PictureForm):
            return form
        inked = self.inked.get((self.settings.ink, form.parts))
        if not inked:
            return form
        return replace(form, **inked._asdict())

    def with_symbols(self, changed: Iterable[Symbol]) -> Self:
        """Return the deck with each of these symbols in place of the one that has its id."""
        changed_by_id = {symbol.id: symbol for symbol in changed}
        return replace(self, symbols=tuple(changed_by_id.get(symbol.id, symbol) for symbol in self.symbols))

    def with_cards(self, changed: Mapping[int, Card]) -> Self:
        """Return the deck with each of these cards at its index in `dealt`."""
        return replace(self, dealt=tuple(changed.get(number, card) for number, card in enumerate(self.dealt)))

    def unshelved(self) -> Self:
        """Return the deck with the shelved cards in place of its own."""
        assert self.shelved
        return replace(self, dealt=self.shelved.dealt, dealt_for=self.shelved.dealt_for, shelved=None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._saved_parts() == other._saved_parts()

    def __hash__(self) -> int:
        return hash(self._saved_parts())

    def __repr__(self) -> str:
        return f"<Deck of {len(self.kept)} cards from {len(self.playing)} symbols>"

    def _saved_parts(self) -> tuple:
        """Return all that a deck file holds."""
        # Pictures are compared without their credits and former names, so those are listed apart.
        labels = tuple((picture.credit, picture.joined_as) for symbol in self.symbols for picture in symbol.pictures)
        return (
            self.settings,
            self.symbols,
            labels,
            self.dealt,
            self.back_picture,
            self.back_framing,
            self.dealt_for,
            self.shelved,
            self.accepted,
            self.preset_values,
        )

    def _names_on(self, card: Card) -> tuple[str, ...]:
        return tuple(self.by_id[spot.symbol].name for spot in card.spots)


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
