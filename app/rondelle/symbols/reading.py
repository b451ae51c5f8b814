"""Turn whatever the user points at into symbols. A bad file costs only itself."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from rondelle.base import tables, workers
from rondelle.base.errors import RondelleError, unreadable
from rondelle.base.progress import Progress, silent
from rondelle.base.resources import cache_folder
from rondelle.symbols import cache
from rondelle.symbols.model import LIBRARY_CREDIT, Face, Recipe, Symbol, Treatment
from rondelle.symbols.sources import finding, library, wordlists
from rondelle.symbols.sources.finding import Found

if TYPE_CHECKING:
    from PIL.Image import Image

SECONDS_A_PICTURE = 20
SET_PREFIX = "set:"


class Words(NamedTuple):
    """A list that was typed or pasted."""

    text: str


class Pasted(NamedTuple):
    name: str
    content: bytes


Source = str | Path | Words | Pasted | library.Entry


class Skipped(NamedTuple):
    file: str
    reason: str


@dataclass
class Reading:
    symbols: list[Symbol] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class _Wish(NamedTuple):
    """A symbol whose faces are still to be made."""

    symbol: Symbol
    faces: tuple[Found | bytes | str, ...]


def read(
    sources: Iterable[Source],
    treatment: Treatment = Treatment(),  # noqa: B008
    font: str = "",
    *,
    subfolders: bool = False,
    split: bool = False,
    progress: Progress = silent,
    on_symbol: Callable[[Symbol], None] = lambda symbol: None,
) -> Reading:
    reading = Reading()
    wishes = [wish for source in sources for wish in _wishes(source, subfolders, reading)]
    if len(wishes) > finding.MOST_FILES:
        raise RondelleError(f"That is over the limit of {finding.MOST_FILES} symbols.", "Choose fewer.")
    slots = [(n, k) for n, wish in enumerate(wishes) for k in range(len(wish.faces))]
    jobs = [
        (wishes[n].faces[k], Treatment() if wishes[n].symbol.credit else treatment, font, cache_folder())
        for n, k in slots
    ]
    made: list[dict[int, Face | RondelleError]] = [{} for _ in wishes]
    for index, answer in workers.each(_make_face, jobs, "reading", progress, SECONDS_A_PICTURE):
        n, k = slots[index]
        made[n][k] = answer
        if len(made[n]) == len(wishes[n].faces) and (symbol := _granted(wishes[n], made[n])):
            on_symbol(symbol)
    for wish, answers in zip(wishes, made):
        for k, answer in sorted(answers.items()):
            if isinstance(answer, RondelleError):
                source = wish.faces[k]
                label = source.file if isinstance(source, Found) else source if isinstance(source, str) else ""
                reading.skipped.append(Skipped(label or wish.symbol.name, str(answer)))
        if symbol := _granted(wish, answers):
            reading.symbols += (split_page(symbol, progress) if split else []) or [symbol]
    cache.prune(cache_folder())
    return reading


def prepared(recipes: Sequence[Recipe], progress: Progress = silent) -> list[Face | RondelleError]:
    answers = dict(workers.each(_preparing, [("prepare", r) for r in recipes], "reading", progress, SECONDS_A_PICTURE))
    return [answers[n] for n in range(len(recipes))]


def source_image(recipe: Recipe) -> "Image":
    """The picture before its treatment."""
    return workers.results(_preparing, [("source_preview", recipe)], "reading")[0]


def split_page(symbol: Symbol, progress: Progress = silent) -> list[Symbol]:
    """A symbol for each drawing on its picture; none unless there are several."""
    if symbol.credit or not symbol.recipes[0].picture:
        return []
    (recipes,) = workers.results(_preparing, [("split", symbol.recipes[0])], "reading", progress)
    faces = [face for face in prepared(recipes, progress) if isinstance(face, Face)] if len(recipes) > 1 else []
    return [
        replace(symbol, name=f"{symbol.name} {n}", recipes=(face.recipe,), faces=(face,))
        for n, face in enumerate(faces, 1)
    ]


def _granted(wish: _Wish, answers: dict[int, Face | RondelleError]) -> Symbol | None:
    faces = tuple(answer for _, answer in sorted(answers.items()) if isinstance(answer, Face))
    return replace(wish.symbol, recipes=tuple(face.recipe for face in faces), faces=faces) if faces else None


# The two that run in workers import late, so that only workers load the heavy libraries.
def _make_face(source: Found | bytes | str, treatment: Treatment, font: str, folder: Path) -> Face:
    from rondelle.symbols import importing, preparing

    try:
        if isinstance(source, str):
            return preparing.prepare(Recipe(text=source, font=font))
        return importing.read_picture(source, treatment, folder)
    except RondelleError:
        raise
    except Exception as error:
        raise RondelleError(f"It could not be prepared ({error!r:.100}).", "Save it again as PNG.") from error


def _preparing(function: str, recipe: Recipe) -> Any:
    from rondelle.symbols import preparing

    return getattr(preparing, function)(recipe)


def _wishes(source: Source, subfolders: bool, reading: Reading) -> list[_Wish]:
    if isinstance(source, Words):
        return _listed(tables.lines(source.text), "the list", None, reading)
    if isinstance(source, Pasted):
        return [_Wish(Symbol(source.name, ()), (source.content,))]
    if isinstance(source, library.Entry):
        symbol = Symbol(source.name, (), file=f"{source.name}.svg", credit=LIBRARY_CREDIT)
        return [_Wish(symbol, (Found(source.path),))]
    if isinstance(source, str) and source.lower().startswith(SET_PREFIX):
        entries = library.named_set(source[len(SET_PREFIX) :])
        return [wish for entry in entries for wish in _wishes(entry, subfolders, reading)]
    path = Path(source)
    try:
        path.stat()
    except OSError as error:
        raise unreadable(path, error) from error
    if path.is_dir():
        files = finding.in_folder(path, subfolders)
        if not files:
            deeper = not subfolders and finding.has_pictures_below(path)
            remedy = "Its subfolders have some: include them (--subfolders)." if deeper else "Choose another."
            raise RondelleError(f"There are no pictures in the folder {path}.", remedy)
    elif path.suffix.lower() in wordlists.ENDINGS and not finding.is_picture(path):
        return _listed(tables.read_rows(path, reading.notes), path.name, Found(path), reading)
    elif path.suffix.lower() in (".xls", ".ods", ".numbers", ".doc", ".docx", ".odt", ".rtf", ".pdf"):
        raise RondelleError(f"{path.name} is of a kind that cannot be read.", "Save it as .xlsx, .csv, .txt or .png.")
    elif finding.is_zip(path):
        if not (files := finding.in_zip(path)):
            raise RondelleError(f"There are no pictures in {path.name}.", "Choose another zip.")
    else:
        files = [Found(path)]
    return [_Wish(Symbol(file.name, (), file=file.file), (file,)) for file in files]


def _listed(rows: tables.Rows, name: str, origin: Found | None, reading: Reading) -> list[_Wish]:
    wishes = []
    for cells in wordlists.entries(rows, name, reading.notes):
        faces: list[Found | str] = []
        for cell in dict.fromkeys(cells):
            if origin and cell.lower().endswith(finding.PICTURE_ENDINGS):
                if file := origin.neighbour(cell):
                    faces.append(file)
                else:
                    reading.skipped.append(Skipped(cell, f"It is outside the folder of {name}. Copy it there."))
            elif len(cell) > wordlists.MOST_LETTERS:
                reason = f"It is over the limit of {wordlists.MOST_LETTERS} letters. Shorten it."
                reading.skipped.append(Skipped(f"{cell[:30]}…", reason))
            else:
                faces.append(cell)
        if faces:
            title = next((face for face in faces if isinstance(face, str)), None) or faces[0].name  # type: ignore[union-attr]
            wishes.append(_Wish(Symbol(title, (), file=name), tuple(faces)))
    return wishes
