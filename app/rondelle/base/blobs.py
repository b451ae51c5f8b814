"""Bytes that compare by content and, when large, wait on disk instead of in memory."""

import hashlib
import tempfile
import threading
from typing import IO, Any

SPOOL_FROM_BYTES = 24_000


class _Spool:
    """One nameless temporary file, which the system removes when the program ends."""

    def __init__(self) -> None:
        self.enabled = True
        self._lock = threading.Lock()
        self._file: IO[bytes] | None = None
        self._offsets: dict[str, int] = {}

    def put(self, digest: str, content: bytes) -> bool:
        with self._lock:
            if digest in self._offsets:
                return True
            try:
                self._file = self._file or tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
                offset = self._file.seek(0, 2)
                if self._file.write(content) != len(content):
                    return False
            except OSError:
                return False
            self._offsets[digest] = offset
            return True

    def get(self, digest: str, size: int) -> bytes:
        with self._lock:
            assert self._file
            self._file.seek(self._offsets[digest])
            return self._file.read(size)


spool = _Spool()


class Blob:
    __slots__ = ("_content", "digest", "size")

    def __init__(self, content: bytes, digest: str = "") -> None:
        self.digest = digest or self.digest_of(content)
        self.size = len(content)
        spooled = self.size >= SPOOL_FROM_BYTES and spool.enabled and spool.put(self.digest, content)
        self._content = None if spooled else content

    @staticmethod
    def digest_of(content: bytes) -> str:
        return hashlib.sha256(content).hexdigest()[:32]

    def read(self) -> bytes:
        return spool.get(self.digest, self.size) if self._content is None else self._content

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Blob) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"Blob({self.digest})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Blob, (self.read(), self.digest)
