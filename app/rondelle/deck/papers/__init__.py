"""What a deck is printed on, by name, size or file. pydantic is slow to load, and so checks only what users bring."""

import locale
import os
import re
import subprocess
import sys
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from rondelle.base import units
from rondelle.base.errors import RondelleError
from rondelle.base.files import MB, path_of, read_limited
from rondelle.base.messages import Listed, Message, Option
from rondelle.base.resources import TEMPLATES
from rondelle.base.text import shortened, tidy
from rondelle.base.text_files import decode
from rondelle.deck.papers import model
from rondelle.deck.papers.model import SIDES, Paper

LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR", "SV", "NI", "BZ", "DO")


def checked(template: Any) -> Paper:
    """Raises pydantic's ValidationError."""
    from rondelle.deck.papers.schema import Template

    return model.of(Template.model_validate(template).model_dump())


def from_file(path: Path) -> Paper:
    from pydantic import ValidationError

    from rondelle.deck.validation import first_fault

    remedy = Message("Correct it; the format is in docs/formats.md.")
    try:
        table = tomllib.loads(decode(read_limited(path, MB), path.name, []))
        return checked({"title": tidy(path.stem)} | table | {"name": tidy(path.stem)})
    except ValidationError as error:
        key, fault = first_fault(error)
        if key:
            cause = Message("In the template {file}, key {key}: {fault}.", file=path.name, key=key, fault=fault)
        else:
            cause = Message("In the template {file}: {fault}.", file=path.name, fault=fault)
        raise RondelleError(cause, remedy) from error
    except (ValueError, RecursionError) as error:
        raise RondelleError(
            "The template {file} is not valid TOML: {detail}.", remedy, file=path.name, detail=shortened(error)
        ) from error


@cache
def built_in() -> dict[str, Paper]:
    papers = [_shipped(path) for path in sorted(TEMPLATES.glob("*.toml"))]
    kinds = ["paper", "labels", "cutter", "service"]
    return {paper.name: paper for paper in sorted(papers, key=lambda paper: (kinds.index(paper.kind), not paper.size))}


def find(name: str) -> Paper:
    """By name, by size (`WxH`), or from a template file."""
    if name.lower().endswith(".toml"):
        return from_file(path_of(name))
    if (key := re.sub(r"[ /_]", "-", name.strip().lower())) in built_in():
        return built_in()[key]
    try:
        width, height = units.size(name)
    except ValueError as error:
        raise RondelleError(
            "There is no paper called “{name}”.",
            "Give a size such as 210x297, a .toml template, or one of: {papers}.",
            name=shortened(name),
            papers=Listed(built_in()),
        ) from error
    if not SIDES[0] <= min(width, height) <= max(width, height) <= SIDES[1]:
        raise RondelleError(
            "{option} cannot be “{value}”.",
            "Each side must be {least} to {most} mm.",
            option=Option("paper"),
            value=shortened(name),
            least=SIDES[0],
            most=SIDES[1],
        )
    return Paper(name=f"{width:g}x{height:g}", title=f"{width:g} × {height:g} mm", width=width, height=height)


@cache
def usual() -> Paper:
    return _shipped(TEMPLATES / ("letter.toml" if _country() in LETTER_COUNTRIES else "a4.toml"))


def _shipped(path: Path) -> Paper:
    return model.of(tomllib.loads(path.read_text("utf-8")) | {"name": path.stem})


def _country() -> str:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
    with suppress(OSError, subprocess.SubprocessError):
        if not name and sys.platform == "win32":
            import ctypes

            name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
        elif not name and sys.platform == "darwin":
            name = subprocess.check_output(["defaults", "read", "-g", "AppleLocale"], text=True, timeout=2)
    found = re.search(r"_([A-Z]{2})", name)
    return found[1] if found else ""
