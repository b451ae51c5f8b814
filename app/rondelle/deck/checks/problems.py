"""A thing to know before printing, and the symbols that it concerns."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rondelle.base.messages import Listed, Message, Named
from rondelle.symbols.model import Symbol


class Problem(NamedTuple):
    message: Message
    symbols: tuple[int, ...] = ()
    is_error: bool = False


def about(symbols: Iterable[Symbol], message: Callable[[Listed], Message]) -> Iterator[Problem]:
    """One problem for them all, if there are any. `message` is given their names."""
    if names := {symbol.id: symbol.name for symbol in symbols}:
        yield Problem(message(Named(names.values())), tuple(names))
