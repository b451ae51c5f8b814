"""The zip's members. Each but deck.json is named by its digest, so that a changed one is noticed."""

import zipfile

from rondelle.base.blobs import Blob
from rondelle.base.files import MB
from rondelle.base.messages import Message
from rondelle.deck.validation import InvalidContent

MOST_UNPACKED_BYTES = 12_000 * MB
# A member may be larger than this only if it is packed no tighter than real art and outlines are.
LARGE_MEMBER_BYTES = 120 * MB
TIGHTEST_PACKING = 12

ENDINGS = {"PNG": "png", "JPEG": "jpg", "SVG": "svg"}


class Members:
    """The members of a zip that is being read, and those that a migration or a save adds."""

    def __init__(self, archive: zipfile.ZipFile | None = None) -> None:
        self._archive = archive
        self.blobs: dict[str, Blob] = {}
        if archive:
            _refuse_zip_bomb(archive)

    def add(self, blob: Blob, ending: str) -> str:
        """Add a blob, and return the name that it gets."""
        name = f"art/{blob.digest}.{ending}"
        self.blobs[name] = blob
        return name

    def content(self, name: str) -> bytes:
        """Return a member's bytes, but no more of them than the zip says that it has."""
        assert self._archive
        with self._archive.open(name) as file:
            return file.read(self._archive.getinfo(name).file_size)

    def __getitem__(self, name: str) -> Blob:
        """Return a member as a blob. Raise if its content does not match its name."""
        if name not in self.blobs:
            self.blobs[name] = Blob(self.content(name))
            if self.blobs[name].digest not in name:
                raise InvalidContent(Message("{member} has been changed", member=name))
        return self.blobs[name]


def _refuse_zip_bomb(archive: zipfile.ZipFile) -> None:
    entries = archive.infolist()
    total = sum(entry.file_size for entry in entries)
    large = [entry for entry in entries if entry.file_size > LARGE_MEMBER_BYTES]
    if total > MOST_UNPACKED_BYTES or any(each.file_size > TIGHTEST_PACKING * each.compress_size for each in large):
        raise InvalidContent(Message("it unpacks to more than any deck can"))
