"""Find the pictures in folders and zips, without opening more of them than their first bytes."""

import os
import posixpath
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from rondelle.base.errors import RondelleError, unreadable
from rondelle.base.files import MB, read_limited
from rondelle.base.messages import Message
from rondelle.base.text import tidy
from rondelle.symbols.sources.office_files import MEDIA, PACKED_ENDINGS

MOST_FILES = 2000
MOST_ENTRIES = 50_000  # of any kind, in one folder tree or zip
MOST_FOLDERS_SEARCHED = 40
MOST_FILE_BYTES = 400 * MB
MOST_UNPACKED_BYTES = 8000 * MB
PICTURE_ENDINGS = (
    *(".png", ".jpg", ".jpeg", ".jfif", ".jpe", ".heic", ".heif", ".avif", ".webp", ".gif"),
    *(".tif", ".tiff", ".bmp", ".svg", ".svgz", ".pdf", ".ai", ".ico", ".psd", ".hif", ".apng"),
)
# Pictures that cannot be read, by what to do about them.
_REMEDIES = {
    Message("It is a camera's raw file. Export it as JPEG."): (
        ".3fr .arw .cr2 .cr3 .crw .dng .erf .nef .nrw .orf .pef .raf .raw .rw2 .rwl .sr2 .srw .x3f"
    ),
    Message("It is a drawing of a kind that cannot be read. Save it as SVG or PDF."): (
        ".eps .ps .wmf .emf .wmz .emz .cdr .cgm .dxf .dwg .odg .afdesign .sketch .fig .studio3 .pict .pct"
    ),
    Message("It is a picture of a kind that cannot be read. Save it as PNG."): (
        ".xcf .kra .ora .psb .pdn .clip .afphoto .procreate .pxd .jxl .jxr .jp2 .j2k .jpf .tga .pcx .dds .exr .hdr "
        ".icns .cur .ppm .pgm .pbm .pnm .qoi .xpm .aseprite"
    ),
}
_PICTURE_FOLDER = re.compile(
    r"(?i)^(pic(ture)?s?|im(a?g|age|agene|ágene)s?|(ph|f)otos?|bilder|icons?|clip ?art)$|media$"
)
_UNREADABLE = {ending: remedy for remedy, endings in _REMEDIES.items() for ending in endings.split()}


@dataclass(frozen=True)
class PictureFile:
    path: Path
    member: str = ""  # if `path` is a zip
    label: str = ""  # how to name it to the user, if not by its own name
    page: int = 0  # of a PDF

    def __post_init__(self) -> None:
        object.__setattr__(self, "path", self.path.absolute())  # a worker may have started in another folder

    @property
    def file(self) -> str:
        return tidy(self.label or self.member or self.path.name) or "unnamed"

    @property
    def name(self) -> str:
        return PurePosixPath(self.file).stem

    def read(self) -> bytes:
        # By its ending, since a raw file begins like a TIFF, of which only a thumbnail would be read.
        if remedy := _UNREADABLE.get(posixpath.splitext(self.file)[1].lower()):
            raise RondelleError(remedy)
        if not self.member:
            return read_limited(self.path, MOST_FILE_BYTES)
        with _opened(self.path) as archive:
            if archive.getinfo(self.member).file_size > MOST_FILE_BYTES:
                raise RondelleError(
                    "It is over the limit of {limit} MB.", "Use a smaller file.", limit=MOST_FILE_BYTES // MB
                )
            with archive.open(self.member) as file:
                return file.read(archive.getinfo(self.member).file_size)

    def neighbour(self, name: str) -> "PictureFile | None":
        """A file in or below this one's own folder."""
        if re.match(r"(?i)[a-z][a-z0-9+.-]+:|[\\/]{2}", name) or "\0" in name:
            return None
        if self.member:
            inner = posixpath.normpath(name)
            outside = inner.startswith(("..", "/"))
            return None if outside else PictureFile(self.path, posixpath.join(posixpath.dirname(self.member), inner))
        folder = Path(os.path.realpath(self.path.parent))
        target = Path(os.path.realpath(folder / name.replace("\\", "/")))
        return PictureFile(target) if target.is_relative_to(folder) else None


class NearbyPictures:
    """The pictures that a list's cells can name: in its own file, in its folder, or below that."""

    def __init__(self, listing: Path | None) -> None:
        self._listing = listing

    def picture(self, cell: str) -> PictureFile | None:
        """With or without its ending. One that is named in full comes back even if it is not there."""
        if not self._listing:
            return None
        if cell.startswith(MEDIA) and self._listing.suffix.lower() in PACKED_ENDINGS:
            return PictureFile(self._listing, cell)
        exact = PictureFile(self._listing).neighbour(cell)
        if exact and names_a_picture(cell) and os.path.isfile(exact.path):
            return exact
        name = self._by_name.get(tidy(cell).replace("\\", "/").casefold())
        return PictureFile(self._listing).neighbour(name) if name else exact if names_a_picture(cell) else None

    @cached_property
    def _by_name(self) -> dict[str, str]:
        assert self._listing
        folder, found = self._listing.absolute().parent, dict[str, str]()
        for _, (parent, children, names) in zip(range(MOST_FOLDERS_SEARCHED), os.walk(folder)):
            children[:] = sorted(child for child in children if not _is_clutter(child) and parent == str(folder))
            for name in sorted(name for name in names if name.lower().endswith(PICTURE_ENDINGS)):
                path = Path(parent, name).relative_to(folder).as_posix()
                is_at_hand = parent == str(folder) or _PICTURE_FOLDER.search(Path(parent).name)
                for key in (
                    path,
                    posixpath.splitext(path)[0],
                    name,
                    posixpath.splitext(name)[0] if is_at_hand else name,
                ):
                    found.setdefault(tidy(key).casefold(), path)
        return found


def names_a_picture(name: str) -> bool:
    return name.lower().endswith(PICTURE_ENDINGS) or posixpath.splitext(name)[1].lower() in _UNREADABLE


def check_symbol_count(count: int) -> None:
    if count > MOST_FILES:
        raise RondelleError(
            "That is over the limit of {limit} symbols.", "Choose fewer, or remove some first.", limit=MOST_FILES
        )


def natural(text: str) -> list[tuple[str, int]]:
    """A sort key that puts 2 before 10, and ignores case and accents."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return [(words, int(digits[:30] or -1)) for words, digits in re.findall(r"([^0-9]*)([0-9]*)", plain)]


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" or _head(path).startswith(b"PK\x03\x04")


def is_picture(path: Path) -> bool:
    """By its content; or by its ending, so that a broken picture is reported and not passed over."""
    return names_a_picture(path.name) or _shows_picture(_head(path))


def find_in_folder(folder: Path, subfolders: bool) -> list[PictureFile]:
    def refuse(error: OSError) -> None:
        if error.filename == str(folder):
            raise unreadable(folder, error)

    found: list[PictureFile] = []
    seen = 0
    for parent, children, names in os.walk(folder, onerror=refuse):
        children[:] = [child for child in children if subfolders and not _is_clutter(child)]
        _check_count(folder, len(found), seen := seen + len(names))
        for path in (Path(parent, name) for name in names if not _is_clutter(name)):
            if is_picture(path):
                found.append(PictureFile(path, label=path.relative_to(folder).as_posix()))
    _check_count(folder, len(found), seen)
    return _in_order(found)


def has_pictures_below(folder: Path) -> bool:
    """By a quick look at names, near the top."""
    for _, (parent, children, names) in zip(range(MOST_FOLDERS_SEARCHED), os.walk(folder)):
        children[:] = [child for child in children if not _is_clutter(child)]
        if parent != str(folder) and any(name.lower().endswith(PICTURE_ENDINGS) for name in names):
            return True
    return False


def find_in_zip(path: Path) -> list[PictureFile]:
    with _opened(path) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        _check_count(path, 0, len(members))
        if sum(member.file_size for member in members) > MOST_UNPACKED_BYTES:
            raise RondelleError(
                "{file} unpacks to more than the limit of {limit} MB.",
                "Unpack it, and choose the pictures that you want.",
                file=path.name,
                limit=MOST_UNPACKED_BYTES // MB,
            )
        found = []
        for member in members:
            name = _member_name(member)
            if any(map(_is_clutter, PurePosixPath(name).parts)):
                continue
            if names_a_picture(name) or _shows_picture(archive.open(member).read(8192)):
                found.append(PictureFile(path, member.filename, name))
    _check_count(path, len(found), 0)
    return _in_order(found)


def _member_name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so."""
    try:
        return member.filename if member.flag_bits & 0x800 else member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except RondelleError:
        raise
    except (FileNotFoundError, PermissionError) as error:
        raise unreadable(path, error) from error
    except Exception as error:  # each kind of compression has errors of its own
        raise RondelleError(
            "{file} is damaged, or locked with a password.", "Unpack it yourself, and use the folder.", file=path.name
        ) from error


def _in_order(found: list[PictureFile]) -> list[PictureFile]:
    return sorted(found, key=lambda file: (natural(posixpath.splitext(file.file)[0]), file.file))


def _check_count(place: Path, pictures: int, entries: int) -> None:
    remedy = Message("Put those you want in a new folder.")
    if pictures > MOST_FILES:
        raise RondelleError(
            "{place} holds more than the limit of {limit} pictures.", remedy, place=place, limit=MOST_FILES
        )
    if entries > MOST_ENTRIES:
        raise RondelleError(
            "{place} holds more than the limit of {limit} files.", remedy, place=place, limit=MOST_ENTRIES
        )


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "@eaDir")


def _head(path: Path) -> bytes:
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(8192)
    except OSError:
        return b""


def _shows_picture(head: bytes) -> bool:
    from rondelle.symbols.pictures.decode import raster, svg_sanitise

    return head.startswith(b"%PDF") or raster.format_of(head[:64]) is not None or svg_sanitise.looks_like_svg(head)
