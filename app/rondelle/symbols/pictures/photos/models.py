"""The networks' files: where they are, and fetching them. Only their addresses are ever sent anywhere."""

import hashlib
import os
import queue
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rondelle.base.errors import RondelleError, unwritable
from rondelle.base.files import MB, read_limited, write_file
from rondelle.base.log import logger
from rondelle.base.messages import Listed, Message
from rondelle.base.progress import Progress, silent
from rondelle.base.resources import data_folder
from rondelle.base.text import shortened

VARIABLE = "RONDELLE_MODELS"
PATIENCE_SECONDS = 5  # with nothing arriving from one address
RETRY_SECONDS = 60  # after a failed download, so that a script with many decks does not wait for each
POLL_SECONDS = 0.1
CHUNK_BYTES = 64_000


class Model(NamedTuple):
    file: str
    size: int
    sha256: str
    addresses: tuple[str, ...]

    def matches(self, content: bytes) -> bool:
        return hashlib.sha256(content).hexdigest() == self.sha256

    def is_in(self, folder: Path) -> bool:
        try:
            return self.matches(read_limited(folder / self.file, self.size))
        except RondelleError:
            return False


FACES = Model(
    "face_detection_yunet_2023mar.onnx",
    232_589,
    "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4",
    (
        "https://huggingface.co/opencv/face_detection_yunet/resolve/"
        "3cc26e7f1014a5ee5d74a42acee58bafc9d0a310/face_detection_yunet_2023mar.onnx",
    ),
)
SUBJECT = Model(
    "u2netp.onnx",
    4_574_861,
    "309c8469258dda742793dce0ebea8e6dd393174f89934733ecc8b14c76f4ddd8",
    (
        "https://huggingface.co/edgetools/u2netp/resolve/25dee37ab19c5b6ad64ba6578eba63f1ae07720c/u2netp.onnx",
        "https://github.com/danielgatis/rembg/releases/download/v0.0.0/u2netp.onnx",
    ),
)
MODELS: Sequence[Model] = (FACES, SUBJECT)

_fetching = threading.Lock()
_failures: dict[Path, tuple[float, RondelleError]] = {}


def folder() -> Path:
    """Where they are, or will be once fetched."""
    if named := os.environ.get(VARIABLE):
        return Path(named).absolute()
    bundled = Path(getattr(sys, "_MEIPASS", ""), "models")
    return bundled if getattr(sys, "frozen", False) and bundled.is_dir() else data_folder() / "models"


def missing(place: Path) -> list[Model]:
    return [model for model in MODELS if not model.is_in(place)]


def provide(progress: Progress = silent) -> Path:
    """The folder, once it holds them all."""
    with _fetching:
        if not (lacking := missing(place := folder())):
            return place
        if os.environ.get(VARIABLE):
            raise RondelleError(
                "{variable} names {folder}, which has no sound copy of {files}.",
                "Put them there, or unset it to have them downloaded.",
                variable=VARIABLE,
                folder=place,
                files=Listed(model.file for model in lacking),
            )
        if place in _failures and time.monotonic() < _failures[place][0] + RETRY_SECONDS:
            raise RondelleError(_failures[place][1].message)
        try:
            fetch(lacking, place, progress)
        except RondelleError as error:
            _failures[place] = time.monotonic(), error
            raise
        return place


def adopt(source: Path) -> None:
    """Copy them from a folder of the user's."""
    if lacking := missing(source):
        raise RondelleError(
            "{folder} has no sound copy of {files}.",
            "Choose the folder that holds them.",
            folder=source,
            files=Listed(model.file for model in lacking),
        )
    for model in missing(place := folder()):
        _keep(model, read_limited(source / model.file, model.size), place)


def fetch(wanted: Sequence[Model], place: Path, progress: Progress = silent) -> None:
    """Progress is in kB. A file appears only whole and checked, so two programs may fetch at once."""
    total, done = sum(model.size for model in wanted), 0
    for model in wanted:
        for address in model.addresses:
            content = bytearray()
            try:
                for chunk in _downloading(address, model.size):
                    content += chunk
                    progress("fetching", (done + len(content)) // 1000, total // 1000)
                if model.matches(bytes(content)):
                    break
                reason = Message("what came was cut short, or is another file")
            except OSError as error:
                reason = Message("{detail}", detail=shortened(getattr(error, "reason", None) or error))
            logger.error("%s could not be fetched: %s", address, reason)
        else:
            raise RondelleError(
                "The models that cut out photos ({megabytes:.0f} MB) could not be downloaded: {reason}.",
                "Connect to the internet and try again; or put {files} in {folder}.",
                megabytes=sum(each.size for each in MODELS) / MB,
                reason=reason,
                files=Listed(each.file for each in MODELS),
                folder=place,
            )
        _keep(model, bytes(content), place)
        done += model.size


def _keep(model: Model, content: bytes, place: Path) -> None:
    try:
        place.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(place, error) from error
    write_file(place / model.file, content)


def _downloading(address: str, most_bytes: int) -> Iterator[bytes]:
    """Also yields nothing while it waits. It runs on a thread, since a name lookup knows no timeout."""
    arrivals: queue.SimpleQueue[bytes | OSError | None] = queue.SimpleQueue()
    threading.Thread(target=_download, args=(address, most_bytes, arrivals), daemon=True).start()
    waited = 0.0
    while waited < PATIENCE_SECONDS:
        yield b""
        try:
            arrival = arrivals.get(timeout=POLL_SECONDS)
        except queue.Empty:
            waited += POLL_SECONDS
            continue
        if arrival is None:
            return
        if isinstance(arrival, OSError):
            raise arrival
        waited = 0
        yield arrival
    raise TimeoutError("timed out")


def _download(address: str, most_bytes: int, arrivals: "queue.SimpleQueue[bytes | OSError | None]") -> None:
    import ssl
    import urllib.request

    import truststore  # the system's certificates, which Python on macOS and in a bundle does not find

    try:
        trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        with urllib.request.urlopen(address, timeout=2 * PATIENCE_SECONDS, context=trust) as response:
            while most_bytes >= 0 and (chunk := response.read1(CHUNK_BYTES)):
                arrivals.put(chunk)
                most_bytes -= len(chunk)
        arrivals.put(None)
    except Exception as error:  # http.client has errors of its own
        arrivals.put(error if isinstance(error, OSError) else OSError(repr(error)))


if __name__ == "__main__":  # for run.py and the bundle's build
    try:
        print(provide())
    except RondelleError as failure:
        sys.exit(str(failure))
