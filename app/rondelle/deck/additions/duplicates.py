"""Find symbols that are copies of each other, so that a copy can be left out as it is added."""

import math
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from rondelle.base.messages import Message, Titled, join_messages
from rondelle.deck.additions import edited_copies
from rondelle.deck.comparer import NOT_COMPARED, Comparer
from rondelle.deck.quality import pixels_across
from rondelle.symbols.model import PictureForm, Symbol
from rondelle.symbols.similarity import icons, thumbnails

CLEARLY_SHARPER = 1.2  # times as many pixels across
SAME_PART_WITHIN = 0.1  # two crops of a photo show the same if their boxes differ by less than this share of their size
MOST_PAIRS_A_WORD = 4  # so that a list with one word on every row does not give a pair for each two rows


class Pair(NamedTuple):
    """Two symbols that show the same thing, or nearly."""

    first: Symbol
    second: Symbol
    is_copy: bool  # or else they only look alike
    is_identical: bool  # they would print exactly the same
    word: str | None = None  # the word or figure that both show; None for two pictures

    @property
    def message(self) -> Message:
        """The sentence that tells the user of a copy."""
        first = _describe(self.first)
        second = _describe(self.second)
        if self.word and first == second:
            return Message("“{word}” is there twice, so some cards would match twice.", word=self.word)
        if self.word:
            return Message(
                "“{first}” and “{second}” both show “{word}”, so some cards would match twice.",
                first=first,
                second=second,
                word=self.word,
            )
        if first == second:  # two files of one name
            first = self.first.name
            second = self.second.name
        return Message(
            "“{first}” and “{second}” are the same picture (a duplicate), so some cards would match twice.",
            first=first,
            second=second,
        )


def choose_to_leave_out(symbols: Sequence[Symbol], first_new_id: int) -> tuple[set[int], list[Message]]:
    """Return the ids of the new symbols that are copies of others, and notes that say so.

    Of two copies the later one is left out, unless both are new and it is clearly the sharper.
    """
    left_out: set[int] = set()
    notes: list[Message] = []
    comparer = Comparer()
    pairs = [*_repeated_words_and_figures(symbols), *find_picture_pairs(symbols, comparer)]
    for pair in pairs:
        is_dealt_with = pair.first.id in left_out or pair.second.id in left_out
        if not pair.is_copy or pair.second.id < first_new_id or is_dealt_with:
            continue
        if pair.first.id >= first_new_id and _second_is_clearly_sharper(pair):
            left_out.add(pair.first.id)
            which = Message("The first is left out.")
        else:
            left_out.add(pair.second.id)
            which = Message("The second is left out.")
        notes.append(Titled(Message("A copy was left out"), join_messages(pair.message, which)))
    if comparer.has_failed:
        notes.append(NOT_COMPARED)
    return left_out, notes


def shown_forms(symbol: Symbol) -> set[Hashable]:
    """Return something to compare for each form that the symbol shows, whatever its type and its outline."""
    readings = {word.reading for word in symbol.words if word.reading}
    captions = {picture.caption.spelling for picture in symbol.pictures if picture.caption}
    return {*symbol.contents, *readings, *captions}


def _repeated_words_and_figures(symbols: Sequence[Symbol]) -> Iterator[Pair]:
    """Find the symbols of words or figures that show nothing but what an earlier one does.

    One that only shares a form, as tall/grand does with big/grand, is no copy. The user is asked about that.
    """
    seen: dict[str, list[Symbol]] = {}
    for symbol in symbols:
        words = [word.spelling for word in symbol.words]
        figure_keys = [picture.key for picture in symbol.pictures if picture.is_figure]
        for word in dict.fromkeys([*words, *figure_keys]):
            earlier = seen.setdefault(word, [])
            for other in earlier[:MOST_PAIRS_A_WORD]:
                if shown_forms(symbol) <= shown_forms(other):
                    yield Pair(other, symbol, is_copy=True, is_identical=True, word=word)
            earlier.append(symbol)


def find_picture_pairs(symbols: Sequence[Symbol], comparer: Comparer) -> Iterator[Pair]:
    """Find the symbols whose pictures are copies or look alike, in the order of the later of each pair."""
    owners: list[Symbol] = []
    forms: list[PictureForm] = []
    for symbol in symbols:
        for form in symbol.picture_forms:
            if not form.recipe.is_figure:
                owners.append(symbol)
                forms.append(form)
    is_copy_by_pair = _compare_pictures(forms, comparer)
    for i, j in sorted(is_copy_by_pair, key=lambda pair: (pair[1], pair[0])):
        if owners[i] is owners[j] or _are_parts_of_one_photo(forms[i], forms[j]):
            continue
        is_copy = is_copy_by_pair[i, j] and not _are_told_apart_by_captions(forms[i], forms[j])
        yield Pair(owners[i], owners[j], is_copy, is_identical=forms[i].parts == forms[j].parts)


def _compare_pictures(forms: Sequence[PictureForm], comparer: Comparer) -> dict[tuple[int, int], bool]:
    """Return the indices of each two forms that look alike, and whether one is a copy of the other."""
    is_copy_by_pair = {}
    form_thumbnails = [form.thumbnail for form in forms]
    for i, j, is_copy in comparer.run(thumbnails.alike_pairs, form_thumbnails):
        is_copy_by_pair[i, j] = is_copy

    # A tiny icon may be a shrunk copy of a larger picture. No photo is taken for an icon.
    sizes = [math.inf if form.photo else pixels_across(form) for form in forms]
    for i, j, is_copy in comparer.run(icons.find_originals, form_thumbnails, sizes):
        is_copy_by_pair[i, j] = is_copy or is_copy_by_pair.get((i, j), False)

    # Fingerprints find copies that were cropped or otherwise edited.
    fingerprint_by_index = {index: form.fingerprint for index, form in enumerate(forms) if form.fingerprint}
    indices = list(fingerprint_by_index)
    for i, j in comparer.run(edited_copies.find, list(fingerprint_by_index.values())):
        is_copy_by_pair[indices[i], indices[j]] = True
    return is_copy_by_pair


def _describe(symbol: Symbol) -> str:
    """Return what the user knows the symbol by: its file if that is just this one picture, and else its label."""
    is_one_picture = len(symbol.recipes) == 1 and len(symbol.pictures) == 1
    is_from_a_list = symbol.origin == "own" and any(picture.key for picture in symbol.pictures)
    if symbol.file and is_one_picture and not is_from_a_list:
        return symbol.file
    return symbol.label


def _are_parts_of_one_photo(one: PictureForm, other: PictureForm) -> bool:
    """Return whether these are different parts that were chosen from one photo, such as a head and its whole owner."""
    if one.recipe.original != other.recipe.original:
        return False
    treatments = (one.recipe.treatment, other.recipe.treatment)
    if not any(treatment.box or treatment.crop for treatment in treatments):
        return False
    tolerance = SAME_PART_WITHIN * max(one.box.width, one.box.height)
    return any(abs(a - b) > tolerance for a, b in zip(one.box, other.box))


def _are_told_apart_by_captions(one: PictureForm, other: PictureForm) -> bool:
    return one.recipe.caption != other.recipe.caption and one.recipe.original != other.recipe.original


def _second_is_clearly_sharper(pair: Pair) -> bool:
    if pair.word:
        return False
    first = pixels_across(pair.first.picture_forms[0])
    second = pixels_across(pair.second.picture_forms[0])
    return second > CLEARLY_SHARPER * first
