"""The one kind of error that users see, and its wording for files that cannot be read or written."""

import errno
import string
from pathlib import Path

from rondelle.base.messages import Message, Value, in_english, join_messages

INTERRUPTED = 130  # the exit status after Ctrl-C


class RondelleError(Exception):
    """Something the user can put right: what went wrong, and what to do about it."""

    exit_status = 1

    def __init__(self, cause: str | Message, remedy: str | Message = "", **values: Value) -> None:
        """Take the two sentences as messages, or as templates whose placeholders are filled from `values`."""
        self.cause_message = _as_message(cause, values)
        self.remedy_message = _as_message(remedy, values) if remedy else None
        super().__init__(self.cause, self.remedy)

    @property
    def message(self) -> Message:
        """The cause and the remedy together, still to be put into a language."""
        return join_messages(self.cause_message, self.remedy_message)

    @property
    def cause(self) -> str:
        """What went wrong, in English."""
        return in_english(self.cause_message)

    @property
    def remedy(self) -> str:
        """What to do about it, in English. It may be empty."""
        return in_english(self.remedy_message) if self.remedy_message else ""

    def __str__(self) -> str:
        return in_english(self.message)


def _as_message(sentence: str | Message, values: dict[str, Value]) -> Message:
    """Return the sentence as a message that has just the values that it mentions."""
    if isinstance(sentence, Message):
        return sentence
    if not values:  # then any braces in it are plain text
        return Message(str(sentence))
    names = [name for _, name, _, _ in string.Formatter().parse(sentence) if name]
    return Message(sentence, **{name: values[name] for name in names})


class OwnOutputError(RondelleError):
    """A file among the pictures is a PDF that Rondelle wrote. It is no source, so an export may replace it."""


class Cancelled(Exception):
    """Raised from a progress callback to stop the work that called it."""


# The system gives its reasons only in English, so the common ones are messages of our own.
_REASONS = {
    errno.ENOSPC: Message("no space left on device"),
    errno.ENOENT: Message("no such file or directory"),
    errno.EISDIR: Message("is a directory"),
    errno.EACCES: Message("permission denied"),
    errno.EROFS: Message("read-only file system"),
    errno.ENAMETOOLONG: Message("file name too long"),
}
_WRITING_REMEDIES = {
    errno.ENOSPC: Message("Free some space, or choose another disk."),
    errno.ENOENT: Message("Create its folder first, or choose another."),
    errno.EISDIR: Message("Give a file's name instead."),
    errno.EACCES: Message("Close it if it is open in another program, or choose another place."),
    errno.ENAMETOOLONG: Message("Choose a shorter name."),
}


def unreadable(path: Path, error: OSError) -> RondelleError:
    """Return the error to raise when reading `path` has failed."""
    if isinstance(error, FileNotFoundError):
        return RondelleError("{path} was not found.", "Check its name, and that it has not been moved.", path=path)
    return RondelleError(
        "{path} cannot be read: {reason}.", "Check that you can open it yourself.", path=path, reason=_reason(error)
    )


def unwritable(path: Path, error: OSError) -> RondelleError:
    """Return the error to raise when writing `path` has failed."""
    remedy = _WRITING_REMEDIES.get(error.errno or 0, Message("Choose another name or place."))
    return RondelleError("{path} cannot be written: {reason}.", remedy, path=path, reason=_reason(error))


def _reason(error: OSError) -> Message | str:
    if error.errno in _REASONS:
        return _REASONS[error.errno]
    return (error.strerror or str(error)).lower()
