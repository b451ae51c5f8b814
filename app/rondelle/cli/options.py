"""A command's flags, made from the options' declarations. Those check the values too."""

from collections.abc import Callable
from typing import Any

import click

from rondelle.base.messages import flag
from rondelle.deck.settings import kinds
from rondelle.deck.settings.declaration import Command, Declaration
from rondelle.deck.settings.options import OPTIONS, SETTINGS


def of(command: Command) -> Callable[[Any], Any]:
    """A flag that is not given comes as None, so that it leaves a saved deck's setting alone."""

    def decorate(function: Any) -> Any:
        for declared in reversed(OPTIONS.values()):
            if command in declared.commands:
                function = single(declared)(function)
        return function

    return decorate


def single(declared: Declaration) -> Callable[[Any], Any]:
    name, kind, about = flag(declared.name), declared.kind, declared.about
    form: dict[str, Any]
    match kind:
        case kinds.Switch():
            form = {"is_flag": True}
            if declared.name in SETTINGS:  # which a saved deck may have switched on
                name += "/" + flag(f"no_{declared.name}")
        case kinds.WholeNumber():
            form = {"type": int}
        case kinds.BackName():
            form = {"metavar": "|".join(["FILE", *kind.designs])}
        case kinds.OneOf():
            form = {"type": click.Choice(list(kind.labels), case_sensitive=False)}
        case kinds.SeveralOf():
            form = {"metavar": ",".join(kind.labels)}
        case kinds.ColourOr():
            form = {"metavar": "|".join([*kind.labels, kind.metavar])}
        case _:
            form = {"metavar": kind.metavar}
    if declared.default is not None and not callable(declared.default) and (usual := kind.written(declared.default)):
        about += f"  [{usual}]"
    return click.option(name, default=None, help=about, **form)
