"""Find every message, and bring the files in assets/translations up to date. Run: python3 run.py messages [CODE]

A code starts the file of a new language. What is not yet translated is left empty, and fails the tests.
"""

import ast
import dataclasses
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import polib

import rondelle
from rondelle.base import languages
from rondelle.deck import papers
from rondelle.deck.settings.declaration import Section
from rondelle.deck.settings.options import OPTIONS, SETTINGS
from rondelle.gui.window import actions

PACKAGE = Path(rondelle.__file__).parent
# The calls that make messages, and how many of their first arguments are templates.
TEMPLATES_TAKEN = {"Message": 1, "Counted": 2, "RondelleError": 2, "BrokenInstallation": 2, "tr": 1}
# These speak to scripts, or before there is a window.
ONLY_IN_ENGLISH = ("cli/", "api.py", "deck/checks/card_lists.py", "gui/system.py")


class Source(NamedTuple):
    template: str
    place: str
    plural: str = ""


def in_calls(path: Path) -> Iterator[Source]:
    place, tree = path.relative_to(PACKAGE).as_posix(), ast.parse(path.read_text("utf-8"))
    calls = sorted((node for node in ast.walk(tree) if isinstance(node, ast.Call)), key=lambda call: call.lineno)
    for call in [] if place.startswith(ONLY_IN_ENGLISH) else calls:
        name = getattr(call.func, "id", "")
        texts = [each.value for each in call.args[: TEMPLATES_TAKEN.get(name, 0)] if isinstance(each, ast.Constant)]
        if name == "Counted":
            yield Source(texts[0], place, texts[1])
        else:
            yield from (Source(text, place) for text in texts)


def in_tables() -> Iterator[Source]:
    """Those that are declared as plain text, and worded by whatever shows them."""
    for name, declared in OPTIONS.items():
        texts = [declared.label, *getattr(declared.kind, "labels", {}).values(), getattr(declared.kind, "example", "")]
        yield from (Source(text, "deck/settings/options.py") for text in (*texts, declared.about * (name in SETTINGS)))
    yield from (Source(section.value, "deck/settings/declaration.py") for section in Section)
    yield from (Source(each.name, "base/languages/table.py") for each in languages.LANGUAGES.values())
    yield from (Source(text, "templates") for each in papers.built_in().values() for text in (each.title, each.note))
    waiting = list(actions.MENU_BAR)[::-1]
    while waiting:
        if dataclasses.is_dataclass(entry := waiting.pop()):
            waiting += list(getattr(entry, "entries", ()))[::-1]
            if isinstance(entry.text, str):
                yield Source(entry.text, "gui/window/actions.py")


@cache
def sources() -> tuple[Source, ...]:
    return (*(each for path in sorted(PACKAGE.rglob("*.py")) for each in in_calls(path)), *in_tables())


def template() -> polib.POFile:
    found: dict[str, polib.POEntry] = {}
    for text, place, plural in sources():
        if text:
            entry = found.setdefault(text, polib.POEntry(msgid=text, msgid_plural=plural))
            entry.msgstr_plural = {0: "", 1: ""} if plural else {}
            entry.occurrences = list(dict.fromkeys([*entry.occurrences, (place, "")]))
    made = polib.POFile(wrapwidth=0)
    made.extend(found.values())
    return made


def update(code: str) -> None:
    path, made = languages.TRANSLATIONS / f"{code}.po", template()
    old = polib.pofile(str(path)) if path.exists() else polib.POFile()
    made.header = old.header or f"Rondelle in {languages.LANGUAGES[code].name}."
    made.metadata = old.metadata or {
        "Language": code,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    known = {(entry.msgid, entry.msgid_plural): entry for entry in old}
    for entry in made:
        if was := known.get((entry.msgid, entry.msgid_plural)):
            entry.msgstr, entry.msgstr_plural, entry.tcomment = was.msgstr, was.msgstr_plural, was.tcomment
    made.save(str(path), newline="\n")
    print(f"{path.name}: {len(made.untranslated_entries())} of {len(made)} to translate")


if __name__ == "__main__":
    for each in sys.argv[1:] or languages.translated()[1:]:
        update(each)
