"""How the window puts things into words."""

from rondelle.base.messages import Hint, Message, Option, Value, Wording
from rondelle.deck.settings import OPTIONS


class _WindowWording(Wording):
    def option(self, option: Option) -> str:
        return tr("“{label}”", label=tr(OPTIONS[option.name].label))

    def hint(self, hint: Hint) -> str:
        return ""


_wording = _WindowWording()


def tr(message: str | Message, /, **values: Value) -> str:
    """A message from any layer, or the template and values of one of the window's own."""
    return _wording.say(message if isinstance(message, Message) else Message(message, **values))
