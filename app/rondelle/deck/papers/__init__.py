"""Find what a deck is printed on, by its name, its size or its template file.

pydantic is slow to load, and so checks only the templates that users bring.
"""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from rondelle.base import units
from rondelle.base.errors import RondelleError
from rondelle.base.files import MB, path_of, read_limited
from rondelle.base.messages import Listed, Message, Option
from rondelle.base.resources import TEMPLATES
from rondelle.base.system_locale import locale_name
from rondelle.base.text import shorten, tidy
from rondelle.base.text_files import EncodingError, decode
from rondelle.deck.papers import model
from rondelle.deck.papers.model import SIDES, Paper

LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR", "SV", "NI", "BZ", "DO")


def from_table(template: Any) -> Paper:
    """Check a template's keys and values, and return its paper. Raise pydantic's ValidationError if one is wrong."""
    from rondelle.deck.papers.schema import Template

    return model.of(Template.model_validate(template).model_dump())


def from_file(path: Path) -> Paper:
    """Read a user's template. Raise if it is wrong, naming the key at fault."""
    from pydantic import ValidationError

    from rondelle.deck.validation import first_fault

    remedy = Message("Correct it; the format is in docs/formats.md.")
    try:
        table = tomllib.loads(decode(read_limited(path, MB), path.name, []))
        return from_table({"title": tidy(path.stem)} | table | {"name": tidy(path.stem)})
    except EncodingError as error:  # its own remedy, to name another encoding, is for lists
        raise RondelleError(error.cause_message, remedy) from error
    except ValidationError as error:
        key, fault = first_fault(error)
        if key:
            cause = Message("In the template {file}, key {key}: {fault}.", file=path.name, key=key, fault=fault)
        else:
            cause = Message("In the template {file}: {fault}.", file=path.name, fault=fault)
        raise RondelleError(cause, remedy) from error
    except (ValueError, RecursionError) as error:
        raise RondelleError(
            "The template {file} is not valid TOML: {detail}.", remedy, file=path.name, detail=shorten(error)
        ) from error


@cache
def built_in() -> dict[str, Paper]:
    """Return the papers that come with Rondelle by their names, in the order in which they are offered."""
    kinds = ["paper", "labels", "cutter", "service"]
    papers = [_read_built_in(path) for path in sorted(TEMPLATES.glob("*.toml"))]
    papers.sort(key=lambda paper: (kinds.index(paper.kind), paper.size is None))
    return {paper.name: paper for paper in papers}


def find(name: str) -> Paper:
    """Return the paper for a built-in name, a size such as 210x297, or the path of a template file."""
    if name.lower().endswith(".toml"):
        return from_file(path_of(name))
    key = re.sub(r"[ /_]", "-", name.strip().lower())
    if key in built_in():
        return built_in()[key]
    try:
        width, height = units.size(name)
    except ValueError as error:
        raise RondelleError(
            "There is no paper called “{name}”.",
            "Give a size such as 210x297, a .toml template, or one of: {papers}.",
            name=shorten(name),
            papers=Listed(built_in()),
        ) from error
    least, most = SIDES
    if not (least <= width <= most and least <= height <= most):
        raise RondelleError(
            "{option} cannot be “{value}”.",
            "Each side must be {least} to {most} mm.",
            option=Option("paper"),
            value=shorten(name),
            least=least,
            most=most,
        )
    return Paper(name=f"{width:g}x{height:g}", title=f"{width:g} × {height:g} mm", width=width, height=height)


@cache
def usual() -> Paper:
    """Return the paper of the user's country: Letter or A4."""
    name = "letter" if _country() in LETTER_COUNTRIES else "a4"
    return _read_built_in(TEMPLATES / f"{name}.toml")


def _read_built_in(path: Path) -> Paper:
    return model.of(tomllib.loads(path.read_text("utf-8")) | {"name": path.stem})


def _country() -> str:
    """Return the two letters of the user's country, or "" if the system does not say."""
    found = re.search(r"_([A-Z]{2})", locale_name("LC_PAPER"))
    return found[1] if found else ""
