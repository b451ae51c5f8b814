"""Turn whatever the user points at into symbols. A bad file costs only itself."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from rondelle.base import cache, source_files
from rondelle.base.errors import OwnOutputError, RondelleError
from rondelle.base.messages import Message
from rondelle.base.pool import pool
from rondelle.base.progress import Progress, silent
from rondelle.base.resources import cache_folder
from rondelle.symbols import Ink, jobs
from rondelle.symbols.library.entries import Stock
from rondelle.symbols.model import (
    BackFraming,
    Form,
    Imported,
    Inked,
    Picture,
    PictureForm,
    Recipe,
    Symbol,
    Treatment,
    Word,
)
from rondelle.symbols.photos import service
from rondelle.symbols.sources.collect import Skipped, Source, SymbolRequest, collect_sources
from rondelle.symbols.sources.lists.table import ListOptions
from rondelle.symbols.sources.picture_search import PictureFile, check_symbol_count
from rondelle.symbols.words.typesetter import undrawable

if TYPE_CHECKING:
    from PIL.Image import Image

SECONDS_A_PICTURE = 20
WORDS_A_CHECK = 100

_SURE_TO_DRAW = re.compile("[0-9A-Za-z]")

_Outcome = Imported | Word | RondelleError


class ReadResult(NamedTuple):
    symbols: list[Symbol]
    skipped: list[Skipped]
    notes: list[Message]
    summaries: list[Message]  # how each list that needed no guess was read


def read(
    sources: Iterable[Source],
    treatment: Treatment = Treatment(),
    font: str = "",
    *,
    subfolders: bool = False,
    split: bool = False,
    literal: bool = False,
    encoding: str | None = None,
    language: str | None = None,
    progress: Progress = silent,
    on_symbol: Callable[[Symbol], None] = lambda symbol: None,
) -> ReadResult:
    """Pictures come with their faces. Words are only checked, since most of a long list may never play."""
    collected = collect_sources(sources, subfolders, ListOptions(literal, encoding, language))
    requests = _with_every_page(collected.requests, collected.skipped, progress)
    _record_sources(requests)
    refused = _refused_words(requests, font, progress)
    outcomes: list[dict[int, _Outcome]] = [{} for _ in requests]

    def note(n: int, k: int, outcome: _Outcome) -> None:
        outcomes[n][k] = outcome
        if len(outcomes[n]) == len(requests[n].forms) and (symbol := _granted(requests[n], outcomes[n])):
            on_symbol(symbol)

    slots, works = [], []
    for n, request in enumerate(requests):
        for k, source in enumerate(request.forms):
            if isinstance(source, Word):
                note(n, k, refused.get(source.text, source))
            else:
                slots.append((n, k))
                works.append(partial(jobs.read_picture, source, treatment, cache_folder()))
    for index, outcome in pool.each(works, "reading", progress, cpu_seconds=SECONDS_A_PICTURE, needs=jobs.MODULES):
        note(*slots[index], outcome)

    reading = ReadResult([], collected.skipped, collected.notes, collected.summaries)
    for request, its_outcomes in zip(requests, outcomes):
        reading.skipped.extend(_skipped(request, its_outcomes))
        if symbol := _granted(request, its_outcomes):
            parts = _parts_or_none(symbol, reading.notes, progress) if split else []
            reading.symbols.extend(parts or [symbol])
    cache.prune(cache_folder())
    return reading


def prepare_forms(
    recipes: Sequence[Recipe], progress: Progress = silent, marked: bool = False
) -> list[Form | RondelleError]:
    works = [partial(jobs.prepare_form, recipe, marked) for recipe in recipes]
    forms = dict(pool.each(works, "reading", progress, cpu_seconds=SECONDS_A_PICTURE, needs=jobs.MODULES))
    return [forms[n] for n in range(len(recipes))]


def apply_inks(forms: Sequence[tuple[PictureForm, Ink]], progress: Progress = silent) -> list[Inked]:
    works = [partial(jobs.apply_ink, form.parts, ink, bool(form.photo), cache_folder()) for form, ink in forms]
    made = {}
    for n, outcome in pool.each(works, "reading", progress, cpu_seconds=SECONDS_A_PICTURE, needs=jobs.MODULES):
        if isinstance(outcome, RondelleError):
            raise outcome
        made[n] = outcome
    return [made[n] for n in range(len(forms))]


def analyse_back(form: PictureForm, progress: Progress = silent) -> BackFraming:
    return pool.result(partial(jobs.analyse_back, form), "reading", progress)


def preview(picture: Picture) -> "Image":
    """The picture before its treatment."""
    return pool.result(partial(jobs.preview, picture), "reading")


def kept_part(picture: Picture, progress: Progress = silent) -> "Image":
    """The opacity that its treatment gives each part of the preview."""
    return pool.result(partial(jobs.kept_part, picture), "reading", progress)


def split_up(symbol: Symbol, progress: Progress = silent) -> list[Symbol]:
    """A symbol for each person in its photo, or each drawing on its page; none unless there are several."""
    whole = symbol.recipes[0]
    if symbol.origin != "own" or not isinstance(whole, Picture):
        return []
    parts = service.heads(whole, progress) if symbol.is_photo else []
    if not parts:  # a page of stickers may pass for a photo
        parts = pool.result(partial(jobs.split, whole), "reading", progress)
    return split_into(symbol, parts, progress) if len(parts) > 1 else []


def split_into(symbol: Symbol, parts: Sequence[Picture], progress: Progress = silent) -> list[Symbol]:
    symbols: list[Symbol] = []
    for part, form in zip(parts, prepare_forms(parts, progress)):
        if isinstance(form, PictureForm):
            name = f"{symbol.name} {len(symbols) + 1}"
            recipe = replace(form.recipe, credit=part.credit)
            symbols.append(replace(symbol, name=name, recipes=(recipe,), forms=(form,), is_checked=False))
    return symbols


def _parts_or_none(symbol: Symbol, notes: list[Message], progress: Progress) -> list[Symbol]:
    try:
        return split_up(symbol, progress)
    except RondelleError as error:
        notes.append(Message("Some pictures could not be split. {why}", why=error.message))
        return []


def _with_every_page(
    requests: Sequence[SymbolRequest], skipped: list[Skipped], progress: Progress
) -> list[SymbolRequest]:
    """A PDF asks for a symbol from each of its pages."""
    pdfs = {
        n: file
        for n, (_, (file, *others)) in enumerate(requests)
        if isinstance(file, PictureFile) and not others and file.file.lower().endswith((".pdf", ".ai"))
    }
    works = [partial(jobs.count_pages, file) for file in pdfs.values()]
    counted = dict(pool.each(works, "reading", progress, cpu_seconds=SECONDS_A_PICTURE, needs=jobs.MODULES))
    counts, all_pages = {n: counted[k] for k, n in enumerate(pdfs)}, []
    for n, request in enumerate(requests):
        if isinstance(count := counts.get(n, 1), RondelleError):
            skipped.append(Skipped(pdfs[n].file, count.message))
            if not isinstance(count, OwnOutputError):
                source_files.record(pdfs[n].path)
        elif count == 1:
            all_pages.append(request)
        else:
            for page in range(count):
                symbol = replace(request.symbol, name=f"{request.symbol.name} {page + 1}")
                all_pages.append(
                    SymbolRequest(symbol, (replace(pdfs[n], page=page, label=f"{pdfs[n].file} ({page + 1})"),))
                )
    check_symbol_count(len(all_pages))
    return all_pages


def _record_sources(requests: Sequence[SymbolRequest]) -> None:
    """Record the files that the workers are to read, so that no export writes over them."""
    for request in requests:
        for source in request.forms:
            if isinstance(source, PictureFile):
                source_files.record(source.path)


def _refused_words(requests: Sequence[SymbolRequest], font: str, progress: Progress) -> dict[str, RondelleError]:
    words = (form.text for request in requests for form in request.forms if isinstance(form, Word))
    unsure = [text for text in dict.fromkeys(words) if not _SURE_TO_DRAW.search(text)]
    batches = [unsure[start : start + WORDS_A_CHECK] for start in range(0, len(unsure), WORDS_A_CHECK)]
    refused: dict[str, RondelleError] = {}
    for _, texts in pool.each([partial(jobs.find_undrawable, batch, font) for batch in batches], "reading", progress):
        if isinstance(texts, RondelleError):
            raise texts
        refused |= {text: undrawable(text) for text in texts}
    return refused


def _granted(request: SymbolRequest, outcomes: dict[int, _Outcome]) -> Symbol | None:
    made = [outcome for _, outcome in sorted(outcomes.items()) if not isinstance(outcome, RondelleError)]
    recipes = tuple(each if isinstance(each, Word) else replace(each.form.recipe, credit=each.credit) for each in made)
    pictures = [each for each in made if isinstance(each, Imported)]
    forms = tuple(each.form for each in pictures)
    return replace(request.symbol, recipes=recipes, forms=forms) if made else None


def _skipped(request: SymbolRequest, outcomes: dict[int, _Outcome]) -> list[Skipped]:
    def label(source: PictureFile | bytes | Stock | Word) -> str:
        if isinstance(source, PictureFile):
            return source.file
        return source.text if isinstance(source, Word) else request.symbol.name

    return [
        Skipped(label(request.forms[k]), outcome.message)
        for k, outcome in sorted(outcomes.items())
        if isinstance(outcome, RondelleError)
    ]
