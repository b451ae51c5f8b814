"""Search photos for edited copies, without comparing any two of them a second time.

The search takes seconds for some hundreds of photos, and is asked for again after every edit.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rondelle.base.blobs import Blob
from rondelle.symbols.similarity import copies, fingerprints

Key = tuple[str, int]  # a fingerprint's digest, and how often that has come before: two symbols may share a photo


class _Search(NamedTuple):
    """The result of comparing each of some photos with each other."""

    photos: frozenset[Key] = frozenset()
    copies: tuple[tuple[Key, Key], ...] = ()


_last_search = _Search()  # replaced as a whole, since several threads use it


def find(stored: Sequence[Blob]) -> list[tuple[int, int]]:
    """Return the indices, the lower first, of each two fingerprints of which one is a copy of the other."""
    global _last_search
    search = _last_search
    index_by_key = {key: index for index, key in enumerate(_keys_of(stored))}
    known = [key for key in index_by_key if key in search.photos]
    new = [key for key in index_by_key if key not in search.photos]
    found = [pair for pair in search.copies if all(key in index_by_key for key in pair)]
    if new:
        keys = known + new
        parsed = [fingerprints.parse(stored[index_by_key[key]].read()) for key in keys]
        found += [(keys[i], keys[j]) for i, j in copies.find_copies(parsed, len(known))]
        _last_search = _Search(frozenset(keys), tuple(found))
    pairs = [(index_by_key[one], index_by_key[other]) for one, other in found]
    return [(min(pair), max(pair)) for pair in pairs]


def forget() -> None:
    """Make the next search start afresh."""
    global _last_search
    _last_search = _Search()


def _keys_of(stored: Sequence[Blob]) -> list[Key]:
    seen: Counter[str] = Counter()
    keys = []
    for blob in stored:
        keys.append((blob.digest, seen[blob.digest]))
        seen[blob.digest] += 1
    return keys
