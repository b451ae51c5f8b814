"""The zip's members. Each but deck.json is named by its digest, so that a changed one is noticed."""

import zipfile

from rondelle.base.blobs import Blob
from rondelle.base.files import MB
from rondelle.base.messages import Message
from rondelle.deck.validation import Unfit

MOST_UNPACKED_BYTES = 12_000 * MB
# A member may be larger than this only if it is packed no tighter than real art and outlines are.
LARGE_MEMBER_BYTES = 120 * MB
TIGHTEST_PACKING = 12

ENDINGS = {"PNG": "png", "JPEG": "jpg", "SVG": "svg"}


class Members:
    """Those of a zip that is being read, and those added by a migration or by saving."""

    def __init__(self, archive: zipfile.ZipFile | None = None) -> None:
        self._archive = archive
        self.blobs: dict[str, Blob] = {}
        entries = archive.infolist() if archive else []
        is_bomb = any(e.file_size > max(LARGE_MEMBER_BYTES, TIGHTEST_PACKING * e.compress_size) for e in entries)
        if is_bomb or sum(entry.file_size for entry in entries) > MOST_UNPACKED_BYTES:
            raise Unfit(Message("it unpacks to more than any deck can"))

    def add(self, blob: Blob, ending: str) -> str:
        name = f"art/{blob.digest}.{ending}"
        self.blobs[name] = blob
        return name

    def content(self, name: str) -> bytes:
        assert self._archive
        with self._archive.open(name) as file:
            return file.read(self._archive.getinfo(name).file_size)

    def __getitem__(self, name: str) -> Blob:
        if name not in self.blobs:
            self.blobs[name] = Blob(self.content(name))
            if self.blobs[name].digest not in name:
                raise Unfit(Message("{member} has been changed", member=name))
        return self.blobs[name]
