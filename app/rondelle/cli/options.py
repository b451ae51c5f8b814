"""Make a command's flags from the options' declarations. The values are checked later, by those declarations."""

from collections.abc import Callable
from typing import Any

import click

from rondelle.base.messages import flag
from rondelle.deck.settings import kinds
from rondelle.deck.settings.declaration import Command, Declaration
from rondelle.deck.settings.options import OPTIONS, SETTINGS

Decorator = Callable[[Any], Any]


def add_flags_of(command: Command) -> Decorator:
    """Return a decorator that adds a flag for each option that is declared for this command."""

    def decorate(function: Any) -> Any:
        for option in reversed(OPTIONS.values()):  # click lists the last that is added first
            if command in option.commands:
                function = add_flag(option)(function)
        return function

    return decorate


def add_flag(option: Declaration) -> Decorator:
    """Return a decorator that adds one option's flag.

    A flag that is not given comes as None, and not as its default, so that it leaves a saved deck's setting alone.
    """
    name = flag(option.name)
    may_be_on_already = option.name in SETTINGS or option.default is None  # by a saved deck, or by a guess
    if isinstance(option.kind, kinds.Switch) and may_be_on_already:
        name += "/" + flag(f"no_{option.name}")
    return click.option(name, default=None, help=_help_for(option), **_click_arguments(option.kind))


def _help_for(option: Declaration) -> str:
    """Return what the option is for, followed by its default if that is fixed and can be written."""
    if option.default is None or callable(option.default):
        return option.about
    default = option.kind.written(option.default)
    return f"{option.about}  [{default}]" if default else option.about


def _click_arguments(kind: kinds.Kind) -> dict[str, Any]:
    """Return the arguments that tell click how to read a value of this kind, or how to show it in the help."""
    match kind:
        case kinds.Switch():
            return {"is_flag": True}
        case kinds.WholeNumber():
            return {"type": int}
        case kinds.BackName():
            return {"metavar": "|".join(["FILE", "SYMBOL", *kind.designs])}
        case kinds.OneOf():
            return {"type": click.Choice(list(kind.labels), case_sensitive=False)}
        case kinds.SeveralOf():
            return {"metavar": ",".join(kind.labels)}
        case kinds.ColourOr():
            return {"metavar": "|".join([*kind.labels, kind.metavar])}
        case _:
            return {"metavar": kind.metavar}
