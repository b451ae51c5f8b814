"""Run comparisons of symbols so that one that fails cannot stop a deck."""

from collections.abc import Callable, Iterable
from typing import ParamSpec, TypeVar

from rondelle.base.log import logger
from rondelle.base.messages import Message

Arguments = ParamSpec("Arguments")
Found = TypeVar("Found")

NOT_COMPARED = Message(
    "Copies and look-alikes could not be looked for, since comparing the symbols failed. Look for them yourself."
)


class Comparer:
    """Runs comparisons, and remembers whether any failed. If one did, its owner must tell the user `NOT_COMPARED`."""

    def __init__(self) -> None:
        self.has_failed = False

    def run(
        self, compare: Callable[Arguments, Iterable[Found]], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> list[Found]:
        """Return all that the comparison finds. If it fails, log that and return what it had found by then."""
        found: list[Found] = []
        try:
            found.extend(compare(*args, **kwargs))
        except Exception:
            logger.exception("A comparison of symbols failed.")
            self.has_failed = True
        return found

    def raise_if_failed(self) -> None:
        """Pass a failure on to the comparer that runs this one's owner."""
        if self.has_failed:
            raise RuntimeError("See the failure above.")
