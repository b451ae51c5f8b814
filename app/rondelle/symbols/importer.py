"""Turn whatever the user points at into symbols, and have the workers do all other work on their pictures.

`read` is the way in. A file that cannot be used is named and skipped, and the rest go on. Trouble with the computer
or the installation stops the whole import instead, so that a deck never comes out smaller because of it.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from rondelle.base import cache, source_files
from rondelle.base.errors import OwnOutputError, RondelleError
from rondelle.base.messages import Message, join_messages
from rondelle.base.pool import pool
from rondelle.base.progress import Progress, silent
from rondelle.base.resources import cache_folder
from rondelle.base.worker_errors import MachineError, TaskOverran, WorkerCrashed, WorkerError, naming_failures
from rondelle.symbols import Ink, jobs
from rondelle.symbols.library.entries import LibraryPicture
from rondelle.symbols.model import BackFraming, Form, Imported, Inked, Picture, PictureForm, Recipe, Symbol, Word
from rondelle.symbols.photos import service
from rondelle.symbols.sources.collect import Skipped, Source, SymbolRequest, collect_sources
from rondelle.symbols.sources.lists.table import ListOptions
from rondelle.symbols.sources.picture_search import PictureFile, check_symbol_count, find_pdfs
from rondelle.symbols.treatment import Treatment
from rondelle.symbols.words.typesetter import undrawable

if TYPE_CHECKING:
    from PIL.Image import Image

Result = TypeVar("Result")

CPU_SECONDS_PER_PICTURE = 20
WORDS_PER_CHECK = 100  # that one worker tests against the fonts at a time
MOST_ANNOUNCED = 120  # symbols that are shown before they are read: a screenful, since each delays the cards a little
SKETCHED_ENDINGS = (".jpg", ".jpeg", ".jpe", ".jfif", ".heic", ".heif", ".hif")

_SURE_TO_DRAW = re.compile("[0-9A-Za-z]")


class ReadResult(NamedTuple):
    """What `read` made of its sources."""

    symbols: list[Symbol]
    skipped: list[Skipped]
    notes: list[Message]
    summaries: list[Message]  # how each list that needed no guess was read


class Arrival(NamedTuple):
    """How far one of the requested symbols has come."""

    place: int  # among the requests
    symbol: Symbol | None  # it has no recipes while it is being read, and is None if it could not be
    sketch: "Image | None" = None  # of a photo that is being read

    @property
    def is_read(self) -> bool:
        return bool(self.symbol and self.symbol.recipes)


def read(
    sources: Iterable[Source],
    treatment: Treatment = Treatment(),
    font: str = "",
    *,
    subfolders: bool = False,
    split: bool = False,
    lists: ListOptions = ListOptions(),
    progress: Progress = silent,
    on_arrival: Callable[[Arrival], None] | None = None,
) -> ReadResult:
    """Return the symbols that the sources give, in order. `on_arrival` is told of each as it comes along.

    Pictures come with their forms. Words are only checked, since most of a long list may never play.
    """
    collected = collect_sources(sources, subfolders, lists)
    requests, skipped_pdfs = _expand_pdfs(collected.requests, progress)
    check_symbol_count(len(requests))
    _record_sources(requests)

    pending_symbols = [_PendingSymbol(request, place, on_arrival) for place, request in enumerate(requests)]
    if on_arrival:
        _announce(requests[:MOST_ANNOUNCED], on_arrival, progress)
    _check_words(pending_symbols, font, progress)
    _read_pictures(pending_symbols, treatment, progress)

    result = ReadResult([], collected.skipped + skipped_pdfs, collected.notes, collected.summaries)
    for pending in pending_symbols:
        result.skipped.extend(pending.skipped())
        symbol = pending.symbol()
        if symbol is None:
            continue
        if split:
            result.symbols.extend(_split_or_keep(symbol, result.notes, progress))
        else:
            result.symbols.append(symbol)
    cache.prune(cache_folder())
    return result


def prepare_forms(
    recipes: Sequence[Recipe], progress: Progress = silent, marked: bool = False
) -> list[Form | RondelleError]:
    """Return each recipe's form, or its error, which does not name it. `marked` forms show which way is up."""
    return _run_in_order([partial(jobs.prepare_form, recipe, marked) for recipe in recipes], progress)


def apply_inks(forms: Sequence[tuple[PictureForm, Ink]], progress: Progress = silent) -> list[Inked | RondelleError]:
    """Return each form redrawn for its ink, or its error, which does not name it."""
    calls = [partial(jobs.apply_ink, form.parts, ink, bool(form.photo), cache_folder()) for form, ink in forms]
    return _run_in_order(calls, progress)


def analyse_back(form: PictureForm, progress: Progress = silent) -> BackFraming:
    """Return what decides how a picture is placed on the backs of the cards."""
    return pool.result(partial(jobs.analyse_back, form), "reading", progress)


def preview(picture: Picture, name: str) -> "Image":
    """Return the picture as it is before its treatment. An error calls it `name`."""
    with naming_failures(name):
        return pool.result(partial(jobs.preview, picture), "reading")


def kept_part(picture: Picture, progress: Progress = silent) -> "Image":
    """Return the opacity that the picture's treatment gives each pixel of its preview."""
    return pool.result(partial(jobs.kept_part, picture), "reading", progress)


def split_up(symbol: Symbol, progress: Progress = silent) -> list[Symbol]:
    """Return a symbol for each person in its photo, or each drawing on its page, or none unless there are several."""
    whole = symbol.recipes[0]
    if symbol.origin != "own" or not isinstance(whole, Picture):
        return []
    with naming_failures(symbol.name):
        parts = service.heads(whole, progress) if symbol.is_photo else []
        if not parts:  # a page of stickers may pass for a photo
            parts = pool.result(partial(jobs.split, whole), "reading", progress)
    if len(parts) < 2:
        return []
    return split_into(symbol, parts, progress)


def split_into(symbol: Symbol, parts: Sequence[Picture], progress: Progress = silent) -> list[Symbol]:
    """Return a numbered symbol for each of these parts of its picture, but for any of which nothing is left."""
    symbols: list[Symbol] = []
    for part, form in zip(parts, prepare_forms(parts, progress)):
        if isinstance(form, WorkerError):  # nobody may go missing from a group unnoticed
            raise form.with_name(symbol.name)
        if isinstance(form, PictureForm):
            name = f"{symbol.printed_name} {len(symbols) + 1}"
            recipe = replace(form.recipe, credit=part.credit)
            symbols.append(replace(symbol, name=name, recipes=(recipe,), forms=(form,)))
    return symbols


@dataclass
class _PendingSymbol:
    """A requested symbol, and what has come of each of its forms so far."""

    request: SymbolRequest
    place: int
    on_complete: Callable[[Arrival], None] | None
    outcomes: dict[int, Imported | Word | Skipped] = field(default_factory=dict)  # by position in `request.forms`

    def record(self, position: int, outcome: Imported | Word | RondelleError) -> None:
        """Record what came of one form, and report the symbol if that was its last."""
        if isinstance(outcome, RondelleError):
            self.outcomes[position] = self._skip_form(position, outcome)
        else:
            self.outcomes[position] = outcome
        if self.on_complete and len(self.outcomes) == len(self.request.forms):
            self.on_complete(Arrival(self.place, self.symbol()))

    def symbol(self) -> Symbol | None:
        """Return the symbol with those of its forms that could be used, or None if none could."""
        recipes: list[Recipe] = []
        forms: list[Form] = []
        for _, outcome in sorted(self.outcomes.items()):
            if isinstance(outcome, Word):
                recipes.append(outcome)
            elif isinstance(outcome, Imported):
                recipes.append(replace(outcome.form.recipe, credit=outcome.credit))
                forms.append(outcome.form)
        if not recipes:
            return None
        return replace(self.request.symbol, recipes=tuple(recipes), forms=tuple(forms))

    def skipped(self) -> list[Skipped]:
        """Return the forms that could not be used."""
        return [outcome for _, outcome in sorted(self.outcomes.items()) if isinstance(outcome, Skipped)]

    def _skip_form(self, position: int, error: RondelleError) -> Skipped:
        source = self.request.forms[position]
        if isinstance(source, PictureFile):
            return _skip_or_stop(source.file, error)
        if isinstance(source, Word):
            return _skip_or_stop(source.text, error)
        # The user cannot mend a library picture.
        if isinstance(source, LibraryPicture) and isinstance(error, WorkerError):
            raise error.with_name(self.request.symbol.name)
        return _skip_or_stop(self.request.symbol.name, error)


def _skip_or_stop(name: str, error: RondelleError) -> Skipped:
    """Return why a file or word is left out, or raise if the computer is at fault."""
    if isinstance(error, MachineError):
        raise error.with_name(name)
    if isinstance(error, TaskOverran | WorkerCrashed):
        remedy = Message("Save it again in a simpler form, such as PNG.")
        return Skipped(name, join_messages(error.cause_message, remedy))
    return Skipped(name, error.message)


def _expand_pdfs(requests: Sequence[SymbolRequest], progress: Progress) -> tuple[list[SymbolRequest], list[Skipped]]:
    """Return the requests with one for each page in place of every PDF, and the PDFs that cannot be opened."""
    pdfs = find_pdfs([file for file in map(_only_file_of, requests) if file])
    page_counts = dict(zip(pdfs, _run_in_order([partial(jobs.count_pages, pdf) for pdf in pdfs], progress)))

    expanded = []
    skipped = []
    for request in requests:
        pdf = _only_file_of(request)
        if pdf is None or pdf not in page_counts:
            expanded.append(request)
            continue
        page_count = page_counts[pdf]
        if isinstance(page_count, RondelleError):
            skipped.append(_skip_or_stop(pdf.file, page_count))
            if not isinstance(page_count, OwnOutputError):
                source_files.record(pdf.path)
        elif page_count == 1:
            expanded.append(request)
        else:
            expanded += [_request_page(request.symbol, pdf, page) for page in range(page_count)]
    return expanded, skipped


def _only_file_of(request: SymbolRequest) -> PictureFile | None:
    """Return the request's picture file, if that is all that it asks for."""
    if len(request.forms) == 1 and isinstance(request.forms[0], PictureFile):
        return request.forms[0]
    return None


def _request_page(symbol: Symbol, pdf: PictureFile, page: int) -> SymbolRequest:
    """Return the request for one page of a PDF, which is named after the file and the page's number."""
    number = page + 1
    source = replace(pdf, page=page, label=f"{pdf.file} ({number})")
    return SymbolRequest(replace(symbol, name=f"{symbol.printed_name} {number}"), (source,))


def _record_sources(requests: Sequence[SymbolRequest]) -> None:
    """Record the files that the workers are to read, so that no export writes over them."""
    for request in requests:
        for source in request.forms:
            if isinstance(source, PictureFile):
                source_files.record(source.path)


def _announce(requests: Sequence[SymbolRequest], on_arrival: Callable[[Arrival], None], progress: Progress) -> None:
    """Tell of the symbols that are about to be read: first their names, and then the sketches of the photos."""
    photos = {}
    for place, request in enumerate(requests):
        on_arrival(Arrival(place, request.symbol))
        file = _only_file_of(request)
        if file and file.file.lower().endswith(SKETCHED_ENDINGS):
            photos[place] = file

    places = list(photos)
    calls = [partial(jobs.sketch, file) for file in photos.values()]
    for index, sketch in _run(calls, lambda stage, done, total: progress(stage, 0, total)):  # none is read yet
        if sketch and not isinstance(sketch, RondelleError):
            on_arrival(Arrival(places[index], requests[places[index]].symbol, sketch))


def _check_words(pending_symbols: Sequence[_PendingSymbol], font: str, progress: Progress) -> None:
    """Record each requested word as it is, or as skipped if no font can draw it."""
    words = []
    for pending in pending_symbols:
        for position, source in enumerate(pending.request.forms):
            if isinstance(source, Word):
                words.append((pending, position, source))
    undrawable_texts = _find_undrawable([word.text for _, _, word in words], font, progress)
    for pending, position, word in words:
        if word.text in undrawable_texts:
            pending.record(position, undrawable(word.text))
        else:
            pending.record(position, word)


def _find_undrawable(texts: Sequence[str], font: str, progress: Progress) -> set[str]:
    """Return the texts that no font can draw. Finding out needs Qt, so texts with Latin letters are not sent."""
    doubtful = [text for text in dict.fromkeys(texts) if not _SURE_TO_DRAW.search(text)]
    batches = [doubtful[start : start + WORDS_PER_CHECK] for start in range(0, len(doubtful), WORDS_PER_CHECK)]
    calls = [partial(jobs.find_undrawable, batch, font) for batch in batches]
    found: set[str] = set()
    for _, outcome in pool.each(calls, "reading", progress):
        if isinstance(outcome, RondelleError):
            raise outcome
        found.update(outcome)
    return found


def _read_pictures(pending_symbols: Sequence[_PendingSymbol], treatment: Treatment, progress: Progress) -> None:
    """Read every requested picture in the workers, and record each outcome as it arrives."""
    calls = []
    destinations = []
    for pending in pending_symbols:
        for position, source in enumerate(pending.request.forms):
            if not isinstance(source, Word):
                calls.append(partial(jobs.read_picture, source, treatment, cache_folder()))
                destinations.append((pending, position))
    for index, outcome in _run(calls, progress):
        pending, position = destinations[index]
        pending.record(position, outcome)


def _split_or_keep(symbol: Symbol, notes: list[Message], progress: Progress) -> list[Symbol]:
    """Return the symbol's parts, or the symbol itself if it has none. If splitting fails, add to `notes`."""
    try:
        return split_up(symbol, progress) or [symbol]
    except MachineError:
        raise
    except RondelleError as error:
        notes.append(Message("Some pictures could not be split. {why}", why=error.message))
        return [symbol]


def _run(calls: Sequence[Callable[[], Result]], progress: Progress) -> Iterator[tuple[int, Result | RondelleError]]:
    """Run calls that each work on one picture, and yield their indices and outcomes as they finish."""
    return pool.each(calls, "reading", progress, cpu_seconds=CPU_SECONDS_PER_PICTURE, needs=jobs.MODULES)


def _run_in_order(calls: Sequence[Callable[[], Result]], progress: Progress) -> list[Result | RondelleError]:
    """Run calls that each work on one picture, and return their outcomes in the order of the calls."""
    outcomes = dict(_run(calls, progress))
    return [outcomes[index] for index in range(len(calls))]
