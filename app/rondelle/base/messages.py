"""What the program has to say, as data: an English template and the values for its placeholders.

A message becomes text only when it is shown. The command line and the window each have a `Wording` for that, so the
same message can be in any language, and can name a setting as a flag or by its label.
"""

import gettext
import os
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from rondelle.base import languages

MOST_NAMED = 8  # names in one sentence
MOST_OF_A_KIND = 8  # messages in a row that differ only in their values
# What stands in place of each separator, in a language that has no spaces.
_UNSPACED_SEPARATORS = {" ": "", ", ": "、"}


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
    """Several values in a row, with `between` as their separator. Past `most`, the rest are only counted."""

    entries: tuple["Value", ...]
    most: int | None
    between: str

    def __init__(self, entries: Iterable["Value"], most: int | None = None, between: str = ", ") -> None:
        vars(self).update(entries=tuple(entries), most=most, between=between)  # assigning is barred when frozen


class Named(Listed):
    """A list of the names of symbols or files. People are shown the first few, and scripts all of them."""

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
        """The name of the first setting that the message mentions, if there is one."""
        return _first_option(value for _, value in self.values)


@dataclass(frozen=True, init=False)
class Counted(Message):
    """A message whose wording depends on its {count}."""

    plural: str
    count: int

    def __init__(self, singular: str, plural: str, /, count: int, **values: "Value") -> None:
        super().__init__(singular, count=count, **values)
        vars(self).update(plural=plural, count=count)


@dataclass(frozen=True, init=False)
class Titled(Message):
    """A message with a headline for the window. It reads just like the message that it is made from."""

    title: Message

    def __init__(self, title: Message, message: Message) -> None:
        super().__init__("{message}", message=message)
        vars(self).update(title=title)


class News(Titled):
    """A message that tells of something that went as asked."""


Value = str | int | float | os.PathLike | Option | Hint | Listed | Message


def join_messages(*sentences: Message | None, between: str = " ") -> Message:
    """Join messages into one, passing over any None."""
    return Message("{sentences}", sentences=Listed(filter(None, sentences), between=between))


def collapse_repeats(messages: Iterable[Message]) -> Iterator[Message]:
    """Yield the messages, but where many differ only in their values, yield the first few and count the rest."""
    for shown, _ in group_repeats(messages):
        yield shown


def group_repeats(messages: Iterable[Message]) -> Iterator[tuple[Message, list[Message]]]:
    """Yield each message of `collapse_repeats`, with the given messages that it stands for."""
    messages = list(messages)
    kinds = [_kind_of(message) for message in messages]
    by_kind: dict[Hashable, list[Message]] = {}
    for kind, message in zip(kinds, messages):
        by_kind.setdefault(kind, []).append(message)
    seen: Counter[Hashable] = Counter()
    for kind, message in zip(kinds, messages):
        seen[kind] += 1
        surplus = len(by_kind[kind]) - MOST_OF_A_KIND
        if seen[kind] < MOST_OF_A_KIND or surplus <= 1:  # a count of one would save nothing
            yield message, [message]
        elif seen[kind] == MOST_OF_A_KIND:
            counted = join_messages(message, Message("The same goes for {number} more.", number=surplus))
            yield counted, by_kind[kind][MOST_OF_A_KIND - 1 :]


def _kind_of(value: Value) -> Hashable:
    """Return the templates within a value, without the names and numbers that fill them."""
    if isinstance(value, Message):
        inner_kinds = [_kind_of(inner) for _, inner in value.values]
        return value.template, *inner_kinds
    if isinstance(value, Listed):
        entry_kinds = [_kind_of(entry) for entry in value.entries]
        return tuple(kind for kind in entry_kinds if kind)
    return None


def _first_option(values: Iterable[Value]) -> str | None:
    """Return the name of the first setting that these values mention, at any depth."""
    for value in values:
        name = None
        if isinstance(value, Option | Hint):
            name = value.name
        elif isinstance(value, Listed):
            name = _first_option(value.entries)
        elif isinstance(value, Message):
            name = value.option
        if name:
            return name
    return None


def flag(name: str) -> str:
    """Return a setting's flag on the command line: `--size-ratio` for `size_ratio`."""
    return f"--{name.replace('_', '-')}"


class _CommaFloat(float):
    """A float that is formatted with a decimal comma."""

    def __format__(self, specification: str) -> str:
        return super().__format__(specification).replace(".", ",")


class Wording:
    """Turns messages into text for the command line and the printed pages. The window has a subclass."""

    def __init__(self, language: str | None = None, most_named: int | None = MOST_NAMED) -> None:
        """Use `language`, or English if it has no catalogue. A `Named` list is cut short at `most_named`, if given."""
        self.language = language if language and language in languages.translated() else "en"
        self._most_named = most_named

    @cached_property
    def catalogue(self) -> gettext.NullTranslations:
        return languages.catalogue(self.language)

    def say(self, message: Message) -> str:
        """Return the message as text."""
        template = self._translate(message)
        if not message.values:
            return template
        return template.format_map({name: self._word_value(value) for name, value in message.values})

    def option(self, option: Option) -> str:
        """Return the text that names a setting."""
        return flag(option.name)

    def hint(self, hint: Hint) -> str:
        """Return the text that tells how to type a setting, with the space before it."""
        if hint.value is None:
            return f" ({flag(hint.name)})"
        return f" ({flag(hint.name)} {hint.value})"

    def _translate(self, message: Message) -> str:
        """Return the message's template in this language."""
        if isinstance(message, Counted):
            return self.catalogue.ngettext(message.template, message.plural, message.count)
        if not message.template:  # gettext would give the catalogue's header
            return ""
        return self.catalogue.gettext(message.template)

    def _word_value(self, value: Value) -> object:
        """Return what fills a value's placeholder. A number stays a number, so that the template can format it."""
        match value:
            case float() if languages.LANGUAGES[self.language].decimal_mark == ",":
                return _CommaFloat(value)
            case Message():
                return self.say(value)
            case Option():
                return self.option(value)
            case Hint():
                return self.hint(value)
            case Listed():
                return self._word_list(value)
        return value

    def _word_list(self, listed: Listed) -> str:
        most = listed.most
        if isinstance(listed, Named):
            most = self._most_named
        separator = listed.between
        if not languages.LANGUAGES[self.language].is_spaced:
            separator = _UNSPACED_SEPARATORS.get(separator, separator)

        shown = listed.entries[:most]
        text = separator.join(str(self._word_value(entry)) for entry in shown)
        hidden_count = len(listed.entries) - len(shown)
        if not hidden_count:
            return text
        return self.say(Message("{first} and {number} more", first=text, number=hidden_count))


in_english = Wording().say
in_full = Wording(most_named=None).say  # for JSON and the API, which scripts read
