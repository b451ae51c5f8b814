"""Symbols that show the same thing, which would give some pairs of cards two matches."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rondelle.symbols.model import Face, Raster, Symbol
from rondelle.symbols.pictures import likeness


class Twins(NamedTuple):
    first: Symbol
    second: Symbol
    same: bool  # or only alike
    exact: bool = False
    text: str = ""

    def __str__(self) -> str:
        a, b = (s.file if s.recipes[0].picture and len(s.recipes) == 1 and s.file else s.label for s in self[:2])
        if self.text:
            return f"“{self.text}” is there twice" if a == b else f"“{a}” and “{b}” both show “{self.text}”"
        if a == b:
            a, b = self.first.name, self.second.name
        return f"“{a}” and “{b}” {'are the same picture (a duplicate)' if self.same else 'look alike'}"


def among(symbols: Sequence[Symbol]) -> Iterator[Twins]:
    words: dict[str, list[tuple[Symbol, str]]] = {}
    pictures: list[tuple[Symbol, Face]] = []
    for symbol in symbols:
        for face in symbol.faces:
            if face.look:
                pictures.append((symbol, face))
            elif text := face.recipe.text:
                earlier = words.setdefault(text.casefold(), [])
                for owner, spelling in earlier[:4]:
                    if owner is not symbol:
                        yield Twins(owner, symbol, spelling == text, spelling == text, text)
                earlier.append((symbol, text))
    for i, j, is_copy in likeness.alike_pairs([face.look for _, face in pictures]):
        (first, one), (second, other) = pictures[i], pictures[j]
        if first is not second:
            captioned_apart = one.recipe.text != other.recipe.text and one.recipe.picture != other.recipe.picture
            yield Twins(first, second, is_copy and not captioned_apart, one.parts == other.parts)


def to_leave_out(symbols: Sequence[Symbol], first_new_id: int) -> tuple[set[int], list[str]]:
    """Of each two that are the same, and not both there before, the later or the less sharp."""
    left_out: set[int] = set()
    notes = []
    for pair in among(symbols):
        first, second = pair[:2]
        if pair.same and second.id >= first_new_id and not {first.id, second.id} & left_out:
            swap = first.id >= first_new_id and _sharpness(second) > 1.2 * _sharpness(first)
            left_out.add(first.id if swap else second.id)
            notes.append(f"{pair}, which would give two matches. The {'first' if swap else 'second'} is left out.")
    return left_out, notes


def _sharpness(symbol: Symbol) -> float:
    art, box = symbol.faces[0].parts[-1]
    return art.width / box.width if isinstance(art, Raster) else 1e6
