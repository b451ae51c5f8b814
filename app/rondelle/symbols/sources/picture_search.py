"""Find the pictures in folders and zips. The search reads only their first bytes; a worker reads the rest later."""

import itertools
import os
import posixpath
import re
import unicodedata
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from rondelle.base.errors import RondelleError, unreadable
from rondelle.base.files import MB, read_limited
from rondelle.base.messages import Message
from rondelle.base.text import tidy
from rondelle.symbols.sources.office_files import ZIP_SIGNATURE

MOST_SYMBOLS = 2000  # in one deck, and so also the most pictures in one folder tree or zip
MOST_FILES_OF_ANY_KIND = 50_000  # in one folder tree or zip
MOST_FOLDERS_SEARCHED = 40  # by searches that the user did not ask for
MOST_FILE_BYTES = 400 * MB
MOST_UNPACKED_BYTES = 8000 * MB  # of one zip
HEAD_BYTES = 8192  # are enough to tell a picture, even an SVG that begins with a long comment
MOST_SORTED_DIGITS = 30  # of a number in a file's name; Python refuses to convert thousands
PICTURE_ENDINGS = (
    *(".png", ".jpg", ".jpeg", ".jfif", ".jpe", ".heic", ".heif", ".avif", ".webp", ".gif"),
    *(".tif", ".tiff", ".bmp", ".svg", ".svgz", ".pdf", ".ai", ".ico", ".psd", ".hif", ".apng"),
)
# The endings of pictures that cannot be read, by what to tell the user.
_UNSUPPORTED_ENDINGS = {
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
_REFUSALS_BY_ENDING = {
    ending: refusal for refusal, endings in _UNSUPPORTED_ENDINGS.items() for ending in endings.split()
}
_URL_OR_NETWORK_PATH = re.compile(r"(?i)[a-z][a-z0-9+.-]+:|[\\/]{2}")
_PDF_SIGNATURE = re.compile(rb"(\xef\xbb\xbf)?\s{0,1000}%PDF")  # a web server may have put blank lines before it
_ZIP_UTF8_FLAG = 0x800


@dataclass(frozen=True)
class PictureFile:
    """Where a picture is: a file of its own, a member of a zip, or a page of a PDF."""

    path: Path
    member: str = ""  # its name in the archive, if `path` is a zip or an office file
    label: str = ""  # what to call it in messages, if not by its own name
    page: int = 0  # of a PDF, counted from 0

    def __post_init__(self) -> None:
        """Make the path absolute, since a worker process may have started in another folder."""
        object.__setattr__(self, "path", self.path.absolute())

    @property
    def file(self) -> str:
        """What messages call it, with its ending."""
        return tidy(self.label or self.member or self.path.name) or "unnamed"

    @property
    def name(self) -> str:
        """The name for its symbol."""
        return PurePosixPath(self.file).stem

    def read(self) -> bytes:
        """Return the file's content. Raise if it is too large, or of a kind that cannot be read."""
        # This goes by the ending, since a camera's raw file passes for a TIFF that holds only a thumbnail.
        refusal = _REFUSALS_BY_ENDING.get(_ending(self.file))
        if refusal:
            raise RondelleError(refusal)
        if not self.member:
            return read_limited(self.path, MOST_FILE_BYTES)
        with _open_zip(self.path) as archive:
            size = archive.getinfo(self.member).file_size
            if size > MOST_FILE_BYTES:
                raise RondelleError(
                    "It is over the limit of {limit} MB.", "Use a smaller file.", limit=MOST_FILE_BYTES // MB
                )
            with archive.open(self.member) as file:
                return file.read(size)

    def neighbour(self, name: str) -> "PictureFile | None":
        """Return the file that this one refers to by `name`; or None if that is not in or below this one's folder."""
        if _URL_OR_NETWORK_PATH.match(name) or "\0" in name:
            return None
        if self.member:
            relative_path = posixpath.normpath(name)
            if relative_path.startswith(("..", "/")):
                return None
            return PictureFile(self.path, posixpath.join(posixpath.dirname(self.member), relative_path))
        folder = Path(os.path.realpath(self.path.parent))
        target = Path(os.path.realpath(folder / name.replace("\\", "/")))
        return PictureFile(target) if target.is_relative_to(folder) else None


def names_a_picture(name: str) -> bool:
    """Return whether a name has the ending of a picture, even one of a kind that cannot be read."""
    return name.lower().endswith(PICTURE_ENDINGS) or _ending(name) in _REFUSALS_BY_ENDING


def is_picture(path: Path) -> bool:
    """Return whether a file is a picture. Its ending is enough, so that a broken one is reported, not passed over."""
    return names_a_picture(path.name) or _begins_like_a_picture(_read_head(path))


def is_pdf(content: bytes) -> bool:
    """Return whether a file's content, of which the first bytes are enough, is a PDF."""
    return bool(_PDF_SIGNATURE.match(content))


def find_pdfs(files: Sequence[PictureFile]) -> list[PictureFile]:
    """Return those of the files that are PDFs, whatever they are called. One that cannot be read is none."""
    pdfs = [file for file in files if not file.member and is_pdf(_read_head(file.path))]
    members = [file for file in files if file.member]
    for path, in_one_zip in itertools.groupby(members, lambda file: file.path):
        with suppress(RondelleError), _open_zip(path) as archive:
            for file in in_one_zip:
                # Any trouble is reported when the picture is read.
                with suppress(Exception), archive.open(file.member) as member:
                    if is_pdf(member.read(HEAD_BYTES)):
                        pdfs.append(file)
    return pdfs


def is_zip(path: Path) -> bool:
    """Return whether a file is a zip, by its ending or by its content."""
    return path.suffix.lower() == ".zip" or _read_head(path).startswith(ZIP_SIGNATURE)


def is_hidden(name: str) -> bool:
    """Return whether a file or folder is hidden, or one that macOS or a Synology drive adds by itself."""
    return name.startswith(".") or name in ("__MACOSX", "@eaDir")


def check_symbol_count(count: int) -> None:
    """Raise if a deck cannot have so many symbols."""
    if count > MOST_SYMBOLS:
        raise RondelleError(
            "That is over the limit of {limit} symbols.", "Choose fewer, or remove some first.", limit=MOST_SYMBOLS
        )


def find_in_folder(folder: Path, subfolders: bool) -> list[PictureFile]:
    """Return the pictures in a folder, and in those below it if `subfolders` is set, in natural order."""

    def raise_for_top_folder(error: OSError) -> None:
        if error.filename == str(folder):
            raise unreadable(folder, error)

    pictures: list[PictureFile] = []
    file_count = 0
    for parent, children, names in os.walk(folder, onerror=raise_for_top_folder):
        children[:] = [child for child in children if subfolders and not is_hidden(child)]
        file_count += len(names)
        _check_file_count(folder, file_count)
        for name in names:
            path = Path(parent, name)
            if not is_hidden(name) and is_picture(path):
                pictures.append(PictureFile(path, label=path.relative_to(folder).as_posix()))
        _check_picture_count(folder, len(pictures))
    return _in_natural_order(pictures)


def has_pictures_below(folder: Path) -> bool:
    """Return whether a folder's subfolders hold pictures, by a quick look at the names in the first few."""
    for parent, children, names in itertools.islice(os.walk(folder), MOST_FOLDERS_SEARCHED):
        children[:] = [child for child in children if not is_hidden(child)]
        if parent != str(folder) and any(name.lower().endswith(PICTURE_ENDINGS) for name in names):
            return True
    return False


def find_in_zip(path: Path) -> list[PictureFile]:
    """Return the pictures in all the folders of a zip, in natural order."""
    with _open_zip(path) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        _check_file_count(path, len(members))
        if sum(member.file_size for member in members) > MOST_UNPACKED_BYTES:
            raise RondelleError(
                "{file} unpacks to more than the limit of {limit} MB.",
                "Unpack it, and choose the pictures that you want.",
                file=path.name,
                limit=MOST_UNPACKED_BYTES // MB,
            )
        pictures = []
        for member in members:
            name = _member_name(member)
            if any(is_hidden(part) for part in PurePosixPath(name).parts):
                continue
            if names_a_picture(name) or _begins_like_a_picture(archive.open(member).read(HEAD_BYTES)):
                pictures.append(PictureFile(path, member.filename, label=name))
    _check_picture_count(path, len(pictures))
    return _in_natural_order(pictures)


def _member_name(member: zipfile.ZipInfo) -> str:
    """Return a member's name. macOS writes names in UTF-8 without saying so, and zipfile then reads them as cp437."""
    if member.flag_bits & _ZIP_UTF8_FLAG:
        return member.filename
    try:
        return member.filename.encode("cp437").decode("utf-8")
    except UnicodeError:
        return member.filename


@contextmanager
def _open_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    """Open a zip, and turn any failure while it is in use into an error for the user."""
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


def _in_natural_order(pictures: list[PictureFile]) -> list[PictureFile]:
    def key(picture: PictureFile) -> tuple[list[tuple[str, int]], str]:
        without_ending, _ = posixpath.splitext(picture.file)
        return _natural_key(without_ending), picture.file

    return sorted(pictures, key=key)


def _natural_key(text: str) -> list[tuple[str, int]]:
    """Return a sort key that puts 2 before 10, and ignores letter case and accents."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(character for character in decomposed if not unicodedata.combining(character))
    key = []
    for letters, digits in re.findall(r"([^0-9]*)([0-9]*)", plain):
        number = int(digits[:MOST_SORTED_DIGITS]) if digits else -1
        key.append((letters, number))
    return key


def _check_picture_count(place: Path, count: int) -> None:
    if count > MOST_SYMBOLS:
        raise RondelleError(
            "{place} holds more than the limit of {limit} pictures.",
            "Put those you want in a new folder.",
            place=place,
            limit=MOST_SYMBOLS,
        )


def _check_file_count(place: Path, count: int) -> None:
    if count > MOST_FILES_OF_ANY_KIND:
        raise RondelleError(
            "{place} holds more than the limit of {limit} files.",
            "Put those you want in a new folder.",
            place=place,
            limit=MOST_FILES_OF_ANY_KIND,
        )


def _ending(name: str) -> str:
    _, ending = posixpath.splitext(name)
    return ending.lower()


def _read_head(path: Path) -> bytes:
    """Return a file's first bytes; or none if it cannot be read, or is a pipe or the like, which could block."""
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(HEAD_BYTES)
    except OSError:
        return b""


def _begins_like_a_picture(head: bytes) -> bool:
    from rondelle.symbols.pictures.decode import raster, svg_sanitise

    return is_pdf(head) or raster.format_of(head) is not None or svg_sanitise.looks_like_svg(head)
