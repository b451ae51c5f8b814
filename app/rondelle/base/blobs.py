"""Bytes that compare by their content and, when large, wait on disk, so that memory does not grow with a deck.

They wait in nameless temporary files, which the system removes even if the program is killed. Each such file stays
open, and a process may have few open files, so many blobs share one: a *segment*.
"""

import hashlib
import os
import tempfile
import threading
import weakref
from dataclasses import dataclass
from typing import Any

STORED_FROM_BYTES = 24_000  # a smaller blob stays in memory
SMALLEST_SEGMENT_BYTES = 1_000_000
# A segment may grow to this share of the whole store, so that a large deck needs few of them.
SEGMENT_SHARE = 1 / 16


class _Segment:
    """A temporary file that is only ever added to. It is closed, and so removed, when its last blob goes."""

    def __init__(self) -> None:
        self.size = 0
        self._lock = threading.Lock()
        self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        closer = weakref.finalize(self, self._file.close)
        closer.atexit = False  # a thread may still be reading at exit

    def append(self, content: bytes) -> int:
        """Write the content at the end, and return its offset."""
        with self._lock:
            offset = self._file.seek(self.size)
            if self._file.write(content) != len(content):
                raise OSError("the disk is full")
            self.size += len(content)
        return offset

    def read(self, offset: int, size: int) -> bytes:
        if hasattr(os, "pread"):  # it leaves alone the file's position, which a forked child shares with its parent
            return os.pread(self._file.fileno(), size, offset)
        with self._lock:
            self._file.seek(offset)
            return self._file.read(size)


@dataclass(frozen=True)
class _Location:
    """Where a blob's bytes are on disk. Holding this keeps the segment alive."""

    segment: _Segment
    offset: int


class Store:
    """Finds room on disk for blobs. It holds only weak references, so it shrinks as they are let go."""

    def __init__(self) -> None:
        self.enabled = True
        self._locations: weakref.WeakValueDictionary[str, _Location] = weakref.WeakValueDictionary()
        self._segments: weakref.WeakSet[_Segment] = weakref.WeakSet()
        self._newest: weakref.ref[_Segment] | None = None
        self._lock = threading.Lock()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._reset_after_fork)

    @property
    def size(self) -> int:
        """The bytes that the store takes on disk."""
        return sum(segment.size for segment in self._segments)

    def put(self, digest: str, content: bytes) -> _Location | None:
        """Write the content to disk unless it is there already. Return where it is, or None if it stays in memory."""
        if not self.enabled or len(content) < STORED_FROM_BYTES:
            return None
        with self._lock:
            location = self._locations.get(digest)
            if location is None:
                try:
                    segment = self._segment_with_room()
                    location = _Location(segment, segment.append(content))
                except OSError:  # no room on disk
                    return None
                self._locations[digest] = location
            return location

    def _segment_with_room(self) -> _Segment:
        """Return the newest segment, or a new one if that is full or gone."""
        segment = self._newest() if self._newest else None
        if segment is None or segment.size >= max(SMALLEST_SEGMENT_BYTES, SEGMENT_SHARE * self.size):
            segment = _Segment()
            self._segments.add(segment)
            self._newest = weakref.ref(segment)
        return segment

    def _reset_after_fork(self) -> None:
        """Make a forked child start a segment of its own. It may read its parent's, but must not add to them."""
        self._lock = threading.Lock()
        self._newest = None


store = Store()


class Blob:
    """Bytes that never change. Comparing and hashing use their digest, and so never touch the disk."""

    __slots__ = ("_content", "digest", "size")

    def __init__(self, content: bytes, digest: str = "") -> None:
        """Keep the content. A caller that already has its digest may pass that."""
        self.digest = digest or self.digest_of(content)
        self.size = len(content)
        self._content: _Location | bytes = store.put(self.digest, content) or content

    @staticmethod
    def digest_of(content: bytes) -> str:
        """Return the first half of the content's SHA-256, in hexadecimal."""
        return hashlib.sha256(content).hexdigest()[:32]

    def read(self) -> bytes:
        """Return the content."""
        if isinstance(self._content, _Location):
            return self._content.segment.read(self._content.offset, self.size)
        return self._content

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Blob) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"Blob({self.digest})"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the content itself, since another process cannot read this one's store."""
        return Blob, (self.read(), self.digest)
