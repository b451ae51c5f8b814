"""A remedy is an edit that is offered to the user as a button."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rondelle.base.messages import Message
from rondelle.deck.model import Deck


@dataclass(frozen=True)
class Remedy:
    """An instant edit that would mend a problem, with the words for a button that makes it."""

    label: Message
    edit: Callable[[Deck], Deck] = field(compare=False)
    explanation: Message | None = None  # for a tooltip
    undo_label: Message | None = None  # what the history calls the edit, if not by `label`
