"""What the user should know about one form. Notes are saved with the deck, so their kinds never change."""

from dataclasses import dataclass
from typing import Literal

from rondelle.base.messages import Hint, Message
from rondelle.base.text import tidy

NoteKind = Literal[
    "missing-letters", "missing-font", "outside-style", "outside-link", "broken-embedding", "unknown-paint",
    "small-print", "remark",
]  # fmt: skip


@dataclass(frozen=True)
class Note:
    """Something that happened while a form was made, such as a part that had to be left out."""

    kind: NoteKind
    subject: str = ""  # what fills the message's placeholder, if it has one

    def __post_init__(self) -> None:
        object.__setattr__(self, "subject", tidy(self.subject))

    @property
    def message(self) -> Message:
        """The sentence that tells the user."""
        match self.kind:
            case "missing-letters":
                return Message("No installed font can draw “{letters}” in outline.", letters=self.subject)
            case "missing-font":
                return Message("The font {font} is not installed, so the default is used.", font=self.subject)
            case "outside-style":
                return Message("A style that refers to another file was left out.")
            case "outside-link":
                return Message(
                    "The link to {target} was left out: only readable pictures in the drawing's own folder are used.",
                    target=self.subject,
                )
            case "broken-embedding":
                return Message(
                    "An embedded picture was left out: only readable pictures in the drawing's own folder are used."
                )
            case "unknown-paint":
                return Message(
                    "The paint “{paint}” is not understood, so a part may have the wrong colour. Give it a plain one.",
                    paint=self.subject,
                )
            case "small-print":
                return Message(
                    "Small print was taken off: credit any maker that it names, or use the picture as it is{how}.",
                    how=Hint("cutout", "none"),
                )
            case "remark":
                return Message("{remark}", remark=self.subject)
