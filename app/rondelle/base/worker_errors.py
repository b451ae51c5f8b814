"""The ways in which a task can fail in a worker, other than by refusing its input.

| Error                | Whose fault                  | What the importer does          |
|----------------------|------------------------------|---------------------------------|
| `TaskOverran`        | The input's                  | Names the picture, and skips it |
| `WorkerCrashed`      | The input's, or a library's  | Names the picture, and skips it |
| `InternalError`      | Rondelle's                   | Names the picture, and skips it |
| `MachineError`       | This computer's, for now     | Names the picture, and stops    |
| `BrokenInstallation` | The installation's           | Names the library, and stops    |

A worker does not know what its input is called, so the caller adds the name, with `with_name` or `naming_failures`.
"""

import errno
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.base.text import shorten

MOST_DETAIL_LETTERS = 200
CPP_RUNTIME_ADDRESS = "https://aka.ms/vc14/vc_redist.x64.exe"


class WorkerError(RondelleError):
    """A task that ended with neither a result nor a refusal of its own."""

    def with_name(self, name: str) -> "WorkerError":
        """Return an error of the same class that begins by naming the picture or word concerned."""
        cause = Message("“{name}” could not be prepared. {why}", name=name, why=self.cause_message)
        named = type(self)(cause, self.remedy_message or "")
        named.__cause__ = self
        return named


class TaskOverran(WorkerError):
    """The task used more CPU time than it was allowed."""


class WorkerCrashed(WorkerError):
    """The task crashed two workers in a row."""


class InternalError(WorkerError):
    """The task raised an exception that no code expected, which is a bug in Rondelle."""


class MachineError(WorkerError):
    """The computer could not run the task just now. It may well succeed later."""


class BrokenInstallation(RondelleError):
    """A library cannot be loaded, or no worker can start. Every other task would fail alike."""


@contextmanager
def naming_failures(name: str) -> Iterator[None]:
    """Add the name of a picture or word to any `WorkerError` that the block raises."""
    try:
        yield
    except WorkerError as error:
        raise error.with_name(name) from error


def diagnose(error: Exception) -> RondelleError:
    """Return what to tell the user about an exception that a task raised. A plain refusal is returned as it is.

    The exception's causes count too, because a decoder's caller takes any exception for a damaged file.
    """
    if isinstance(error, BrokenInstallation):
        return error
    for cause in _chain_of_causes(error):
        if isinstance(cause, MemoryError) or getattr(cause, "errno", None) == errno.ENOMEM:
            return out_of_memory(Message("There is not enough free memory."))
        library = _library_that_failed_to_load(cause)
        if library:
            detail = shorten(cause, MOST_DETAIL_LETTERS)
            return BrokenInstallation(
                Message("The library {library} cannot be loaded ({detail}).", library=library, detail=detail),
                _remedy_for_library(cause),
            )
    if isinstance(error, RondelleError):
        return error
    detail = shorten(repr(error), MOST_DETAIL_LETTERS)
    return InternalError(Message("This is a fault in Rondelle ({detail}).", detail=detail))


def out_of_memory(cause: Message) -> MachineError:
    """Return the error for a lack of memory, with its remedy."""
    return MachineError(cause, Message("Close other programs and try again, or use a smaller picture."))


def _remedy_for_library(error: BaseException) -> Message:
    """Return what to do about a library that did not load."""
    if "DLL load failed" in str(error):  # Python's words on Windows, in any language. They do not say which DLL.
        return Message(
            "Install Microsoft's Visual C++ runtime from {address}, and start Rondelle again. "
            "If that does not help, install Rondelle again.",
            address=CPP_RUNTIME_ADDRESS,
        )
    return Message("Install what is missing, or install Rondelle again.")


def _chain_of_causes(error: BaseException | None) -> Iterator[BaseException]:
    """Yield the exception, the one that it was raised from, and so on."""
    while error is not None:
        yield error
        error = error.__cause__


def _library_that_failed_to_load(error: BaseException) -> str | None:
    """Return the name of the package that was being imported when the exception arose, if one was.

    The type is not enough to tell: a package whose DLL is missing may raise `OSError`, or anything else.
    """
    for frame, _ in traceback.walk_tb(error.__traceback__):
        is_module_body = frame.f_code.co_name == "<module>"
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if is_module_body and package not in ("", "rondelle", "__main__"):
            return package
    if isinstance(error, ImportError):
        return (error.name or "?").partition(".")[0]
    return None
