"""Bytes that compare by content and, when large, wait on disk instead of in memory."""

import hashlib
import os
import tempfile
import threading
import weakref
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

STORED_FROM_BYTES = 24_000
SMALLEST_SEGMENT_BYTES = 1_000_000
# A segment may grow to this share of the whole store, so that a large deck needs few open files.
SEGMENT_SHARE = 1 / 16


class _Segment:
    """A nameless temporary file. It is only added to, and goes with the last blob in it, or with the program."""

    def __init__(self) -> None:
        self.size = 0
        self._lock = threading.Lock()
        self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        weakref.finalize(self, self._file.close).atexit = False

    def add(self, content: bytes) -> int:
        with self._lock:
            offset = self._file.seek(self.size)
            if self._file.write(content) != len(content):
                raise OSError("the disk is full")
            self.size += len(content)
        return offset

    def read(self, offset: int, size: int) -> bytes:
        if hasattr(os, "pread"):  # a forked child shares the file's position with its parent
            return os.pread(self._file.fileno(), size, offset)
        with self._lock:
            self._file.seek(offset)
            return self._file.read(size)


@dataclass(frozen=True)
class _Stored:
    segment: _Segment
    offset: int


class Store:
    """Holds nothing alive itself, so it shrinks as blobs are let go."""

    def __init__(self) -> None:
        self.enabled = True
        self._stored: weakref.WeakValueDictionary[str, _Stored] = weakref.WeakValueDictionary()
        self._segments: weakref.WeakSet[_Segment] = weakref.WeakSet()
        self._start_afresh()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._start_afresh)

    @property
    def size(self) -> int:
        return sum(segment.size for segment in self._segments)

    def put(self, digest: str, content: bytes) -> _Stored | None:
        """None if there is no room on disk."""
        with self._lock, suppress(OSError):
            if not (stored := self._stored.get(digest)):
                segment = self._segment_with_room()
                stored = self._stored[digest] = _Stored(segment, segment.add(content))
            return stored
        return None

    def _start_afresh(self) -> None:
        """A forked child may read its parent's segments, but must not add to them."""
        self._lock = threading.Lock()
        self._filling: weakref.ref[_Segment] | None = None

    def _segment_with_room(self) -> _Segment:
        segment = self._filling() if self._filling else None
        if not segment or segment.size >= max(SMALLEST_SEGMENT_BYTES, SEGMENT_SHARE * self.size):
            self._segments.add(segment := _Segment())
            self._filling = weakref.ref(segment)
        return segment


store = Store()


class Blob:
    __slots__ = ("_content", "digest", "size")

    def __init__(self, content: bytes, digest: str = "") -> None:
        self.digest = digest or self.digest_of(content)
        self.size = len(content)
        is_for_disk = self.size >= STORED_FROM_BYTES and store.enabled
        self._content = (store.put(self.digest, content) if is_for_disk else None) or content

    @staticmethod
    def digest_of(content: bytes) -> str:
        return hashlib.sha256(content).hexdigest()[:32]

    def read(self) -> bytes:
        if isinstance(self._content, _Stored):
            return self._content.segment.read(self._content.offset, self.size)
        return self._content

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Blob) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"Blob({self.digest})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Blob, (self.read(), self.digest)
