"""What the program has to say, as data. Each front puts it into words with a `Wording` of its own."""

import gettext
import os
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from rondelle.base import languages

MOST_NAMED = 8
MOST_OF_A_KIND = 8
_UNSPACED = {" ": "", ", ": "、"}


@dataclass(frozen=True)
class Option:
    """A setting, named in a sentence: `--only` on the command line, "Only cards" in the window."""

    name: str


@dataclass(frozen=True)
class Hint:
    """How to type what a sentence has just advised: " (--bleed 3)" on the command line, nothing in the window."""

    name: str
    value: object = None


@dataclass(frozen=True, init=False)
class Listed:
    """Several values in a row. Past `most`, the rest are only counted."""

    entries: tuple["Value", ...]
    most: int | None
    between: str

    def __init__(self, entries: Iterable["Value"], most: int | None = None, between: str = ", ") -> None:
        vars(self).update(entries=tuple(entries), most=most, between=between)


class Named(Listed):
    """Names of symbols or files, of which there can be hundreds."""

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__(names, MOST_NAMED)


@dataclass(frozen=True, init=False)
class Message:
    """Whole sentences in English, which are also their key in a catalogue, and the values for their {placeholders}."""

    template: str
    values: tuple[tuple[str, "Value"], ...]

    def __init__(self, template: str, /, **values: "Value") -> None:
        vars(self).update(template=template, values=tuple(values.items()))

    @property
    def option(self) -> str | None:
        """The setting that it concerns, if it mentions one."""
        return next(filter(None, (_option_in(value) for _, value in self.values)), None)


@dataclass(frozen=True, init=False)
class Counted(Message):
    """A message whose wording depends on its {count}."""

    plural: str
    count: int

    def __init__(self, singular: str, plural: str, /, count: int, **values: "Value") -> None:
        super().__init__(singular, count=count, **values)
        vars(self).update(plural=plural, count=count)


Value = str | int | float | os.PathLike | Option | Hint | Listed | Message


def together(*sentences: Message | None, between: str = " ") -> Message:
    return Message("{sentences}", sentences=Listed(filter(None, sentences), between=between))


def fewer(messages: Iterable[Message]) -> Iterator[Message]:
    """Of many that differ only in what they name, the first few and then a count."""
    kinds = [(_kind_of(message), message) for message in messages]
    totals, seen = Counter(kind for kind, _ in kinds), Counter[Hashable]()
    for kind, message in kinds:
        seen[kind] += 1
        rest = totals[kind] - MOST_OF_A_KIND
        if seen[kind] < MOST_OF_A_KIND or rest <= 1:
            yield message
        elif seen[kind] == MOST_OF_A_KIND:
            yield together(message, Message("The same goes for {number} more.", number=rest))


def _kind_of(value: Value) -> Hashable:
    if isinstance(value, Message):
        return value.template, *(_kind_of(inner) for _, inner in value.values)
    return tuple(filter(None, map(_kind_of, value.entries))) if isinstance(value, Listed) else None


def _option_in(value: Value) -> str | None:
    if isinstance(value, Option | Hint):
        return value.name
    if isinstance(value, Listed):
        return next(filter(None, map(_option_in, value.entries)), None)
    return value.option if isinstance(value, Message) else None


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


class _Decimal(float):
    """With a comma."""

    def __format__(self, form: str) -> str:
        return super().__format__(form).replace(".", ",")


class Wording:
    """As the command line and the printed pages word things. The window's is a subclass."""

    def __init__(self, language: str | None = None, names_all: bool = False) -> None:
        """A language with no catalogue gets English."""
        self.language = language if language and language in languages.translated() else "en"
        self._names_all = names_all

    @cached_property
    def catalogue(self) -> gettext.NullTranslations:
        return languages.catalogue(self.language)

    def say(self, message: Message) -> str:
        if isinstance(message, Counted):
            template = self.catalogue.ngettext(message.template, message.plural, message.count)
        else:
            template = message.template and self.catalogue.gettext(message.template)  # "" is a catalogue's header
        if not message.values:
            return template
        return template.format_map({name: self._worded(value) for name, value in message.values})

    def option(self, option: Option) -> str:
        return flag(option.name)

    def hint(self, hint: Hint) -> str:
        return f" ({flag(hint.name)})" if hint.value is None else f" ({flag(hint.name)} {hint.value})"

    def _worded(self, value: Value) -> object:
        language = languages.LANGUAGES[self.language]
        match value:
            case float() if language.decimal_mark == ",":
                return _Decimal(value)
            case Message():
                return self.say(value)
            case Option():
                return self.option(value)
            case Hint():
                return self.hint(value)
            case Listed(entries, most, between):
                most = None if self._names_all and isinstance(value, Named) else most
                between = between if language.is_spaced else _UNSPACED.get(between, between)
                shown = between.join(str(self._worded(entry)) for entry in entries[:most])
                if most is None or len(entries) <= most:
                    return shown
                return self.say(Message("{first} and {number} more", first=shown, number=len(entries) - most))
        return value


in_english = Wording().say
in_full = Wording(names_all=True).say  # for JSON and the API, which scripts read
