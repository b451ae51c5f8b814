"""How an option is declared. Its flag, its control, its keyword and its place in the file all follow from that."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Literal, TypeVar

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Option
from rondelle.base.text import shorten
from rondelle.deck.settings.kinds import Kind

T = TypeVar("T")
Command = Literal["make", "plan", "symbols", "blocks", "check"]

LONGEST_QUOTED = 60


class Stale(Enum):
    """What must be made again when the setting changes."""

    FORMS = auto()  # the symbols' forms
    DEAL = auto()  # which symbol goes on which card
    ROOM = auto()  # every layout; one made by hand is fitted to the new room
    SIZES = auto()  # every layout, also one made by hand
    SEARCH = auto()  # the packer's layouts, but none made by hand
    DRAWING = auto()  # of each card
    PAGES = auto()  # only what is around the cards


class Section(Enum):
    """Where in the window its control goes."""

    DECK = "Deck size"
    STYLE = "Style"
    WORDS = "Words and names"
    LAYOUT = "More settings"
    BACK = "Back"
    PRINTING = "Printing and cutting"
    BACKS = "Two sides, and true size"
    EXTRAS = "Extra pages"


def _always(settings: Any) -> bool:
    return True


@dataclass(frozen=True)
class Declaration:
    """All that is known of one option."""

    kind: Kind[Any]
    label: str
    about: str  # the help of its flag, and the tooltip of its control
    section: Section | None = None
    stale: Stale = Stale.PAGES
    commands: tuple[Command, ...] = ("make",)
    applies_to: Callable[[Any], bool] = _always  # given the settings; if false, its control is disabled
    name: str = ""
    default: Any = None

    def parse(self, value: Any) -> Any:
        """Return the value for what a user wrote or a script passed. Raise if the option cannot have it."""
        if value is None and self.default is None:
            return None
        try:
            return self.kind.parse(value)
        except (ValueError, TypeError, OverflowError) as error:
            raise RondelleError(
                "{option} cannot be “{value}”.",
                self.kind.requirement,
                option=Option(self.name),
                value=shorten(value, LONGEST_QUOTED),
            ) from error

    def stored(self, value: Any) -> Any:
        """Return the value as JSON for the deck file."""
        return None if value is None else self.kind.stored(value)


def option(
    default: T | Callable[[], T] | None,
    kind: Kind[T],
    label: str,
    about: str,
    section: Section | None = None,
    stale: Stale = Stale.PAGES,
    *,
    commands: tuple[Command, ...] = ("make",),
    applies: Callable[[Any], bool] = _always,
) -> Any:
    """Return a dataclass field that declares an option. A default that depends on the machine is a function."""
    metadata = {"declaration": Declaration(kind, label, about, section, stale, commands, applies, default=default)}
    if callable(default):
        return field(default_factory=default, metadata=metadata)
    return field(default=default, metadata=metadata)


def declarations(holder: type) -> dict[str, Declaration]:
    """Return the declarations of a dataclass's fields, by their names."""
    return {
        each.name: dataclasses.replace(each.metadata["declaration"], name=each.name)
        for each in dataclasses.fields(holder)
    }


def parsed(declared: dict[str, Declaration], given: dict[str, Any]) -> dict[str, Any]:
    """Return the given options with their values parsed. Raise if one is not declared, or cannot have its value."""
    for name in given:
        if name not in declared:
            raise RondelleError("There is no option called {name}.", "Check its spelling.", name=shorten(name))
    return {name: declared[name].parse(value) for name, value in given.items()}
