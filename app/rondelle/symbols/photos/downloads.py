"""Keep the models' files, and fetch each when it is first needed. Only their addresses are ever sent anywhere."""

import bz2
import hashlib
import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path

from rondelle.base.errors import RondelleError, unwritable
from rondelle.base.files import MB, read_limited, write_file
from rondelle.base.log import logger
from rondelle.base.messages import Listed, Message
from rondelle.base.progress import Progress, silent
from rondelle.base.resources import data_folder
from rondelle.base.text import shorten
from rondelle.symbols.photos import models
from rondelle.symbols.photos.models.roles import ModelFile

VARIABLE = "RONDELLE_MODELS"
TIMEOUT_SECONDS = 30  # for a server to answer, and between two pieces of its answer
RETRY_SECONDS = 60  # after a failed download, so that a script with many decks does not wait for each
POLL_SECONDS = 0.1

_lock = threading.Lock()
_last_failures: dict[Path, tuple[float, RondelleError]] = {}  # by the path of the file that did not come


def is_allowed() -> bool:
    """Return whether models may be downloaded. They are not while the user names a folder of their own."""
    return not os.environ.get(VARIABLE)


def folder(files: Sequence[ModelFile]) -> Path:
    """Return the folder where these models are, or will be once they are fetched. The desktop app holds some."""
    named = os.environ.get(VARIABLE)
    if named:
        return Path(named).absolute()
    bundled = Path(getattr(sys, "_MEIPASS", ""), "models")
    if getattr(sys, "frozen", False) and all((bundled / file.name).is_file() for file in files):
        return bundled
    return data_folder() / "models"


def missing(files: Sequence[ModelFile], place: Path) -> list[ModelFile]:
    """Return those of the files that are not in a folder, or are damaged there."""
    return [file for file in files if not _is_sound(file, place)]


def provide(files: Sequence[ModelFile], progress: Progress = silent) -> Path:
    """Return the models' folder, once it holds these files. Raise if one cannot be had."""
    place = folder(files)
    if not missing(files, place):  # so there is no need to wait while another model is being fetched
        return place
    with _lock:
        lacking = missing(files, place)
        if lacking and not is_allowed():
            raise RondelleError(
                "{variable} names {folder}, which has no sound copy of {files}.",
                "Put them there, or unset it to have them downloaded.",
                variable=VARIABLE,
                folder=place,
                files=Listed(file.name for file in lacking),
            )
        for file in lacking:
            _raise_if_it_just_failed(place / file.name)
        fetch(lacking, place, progress)
        return place


def forget_failures() -> None:
    """Let the next request try at once to fetch a file that did not come."""
    _last_failures.clear()


def adopt(source: Path) -> None:
    """Copy those of the missing models that a folder of the user's holds. Raise if it holds none of them."""
    wanted = [file for file in models.all_files() if missing([file], folder([file]))]
    has_adopted = False
    for file in wanted:
        content = _find_copy(file, source)
        if content:
            _store(file, content, folder([file]))
            has_adopted = True
    if wanted and not has_adopted:
        raise RondelleError(
            "{folder} has no sound copy of {files}.",
            "Choose the folder that holds them.",
            folder=source,
            files=Listed(file.name for file in wanted),
        )


def fetch(files: Sequence[ModelFile], place: Path, progress: Progress = silent) -> None:
    """Download the files into a folder, with progress in kB.

    A file appears there only whole and checked, so two programs may fetch it at once.
    """
    total = sum(file.size for file in files)
    done = 0

    def report(received: int) -> None:
        progress("fetching", (done + received) // 1000, total // 1000)

    for file in files:
        for address in file.addresses:
            try:
                content = _download(file, address, report)
                break
            except (OSError, ValueError) as error:
                logger.error("%s could not be fetched: %s", address, error)
                reason = _reason_for(error)
        else:
            failure = RondelleError(
                "The photo models ({megabytes:.0f} MB) could not be downloaded: {reason}.",
                "Connect to the internet and try again; or put {files} in {folder}.",
                megabytes=max(total / MB, 1),
                reason=reason,
                files=Listed(each.name for each in files),
                folder=place,
            )
            _last_failures[place / file.name] = (time.monotonic(), failure)
            raise failure
        report(file.size)
        _store(file, content, place)
        done += file.size


def _is_sound(file: ModelFile, place: Path) -> bool:
    try:
        content = read_limited(place / file.name, file.size)
    except RondelleError:
        return False
    return hashlib.sha256(content).hexdigest() == file.sha256


def _checked(file: ModelFile, content: bytes, source: str) -> bytes:
    """Return what came from an address or a path, unpacked if need be. Raise `ValueError` if it is not the file."""
    if source.endswith(".bz2"):
        with suppress(OSError):  # it is not compressed at all, and the hash will tell whether it is the file
            content = bz2.BZ2Decompressor().decompress(content, max_length=file.size + 1)
    if hashlib.sha256(content).hexdigest() != file.sha256:
        raise ValueError(f"{source} does not have the SHA-256 of {file.name}")
    return content


def _find_copy(file: ModelFile, source: Path) -> bytes | None:
    """Return the file's content, if a folder has it under its own name or under one that a browser would give it."""
    for name in (file.name, *(address.rpartition("/")[2] for address in file.addresses)):
        with suppress(RondelleError, ValueError):
            return _checked(file, read_limited(source / name, file.size), name)
    return None


def _raise_if_it_just_failed(path: Path) -> None:
    last = _last_failures.get(path)
    if not last:
        return
    when, failure = last
    if time.monotonic() < when + RETRY_SECONDS:
        raise RondelleError(failure.message)


def _store(file: ModelFile, content: bytes, place: Path) -> None:
    try:
        place.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(place, error) from error
    write_file(place / file.name, content)


def _download(file: ModelFile, address: str, report: Callable[[int], None]) -> bytes:
    """Return the file's checked content. The download has a thread, so that `report` can cancel it at any moment."""
    import pooch
    import truststore

    # Trust the system's certificates, as a browser does. A school's network often has one of its own.
    truststore.inject_into_ssl()
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS, chunk_size=64_000)
    result: Future[str] = Future()

    def retrieve(scratch: str) -> None:
        try:
            result.set_result(pooch.retrieve(address, None, file.name, scratch, downloader=downloader))
        except Exception as error:
            result.set_exception(error)

    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            threading.Thread(target=retrieve, args=(scratch,), daemon=True).start()
            while not result.done():
                with suppress(FileNotFoundError):  # pooch renames its file at the end
                    report(sum(path.stat().st_size for path in Path(scratch).iterdir()))
                wait([result], POLL_SECONDS)
            return _checked(file, Path(result.result()).read_bytes(), address)
    finally:
        truststore.extract_from_ssl()


def _reason_for(error: OSError | ValueError) -> Message:
    """Return why a download failed, in a few words. The log has the whole error."""
    from requests import exceptions

    if isinstance(error, exceptions.HTTPError) and error.response is not None:
        return Message("{detail}", detail=f"{error.response.status_code} {error.response.reason}")
    if isinstance(error, exceptions.SSLError):
        return Message("the server's certificate is not trusted")
    if isinstance(error, exceptions.ConnectionError | exceptions.Timeout):
        return Message("the server did not answer")
    if isinstance(error, exceptions.ChunkedEncodingError | ValueError):  # see `_checked`
        return Message("what came was cut short, or is another file")
    return Message("{detail}", detail=shorten(error))
