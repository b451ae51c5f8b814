"""The one kind of error that users see."""

import errno


class RondelleError(Exception):
    """Something the user can put right: what went wrong, and what to do about it."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}".strip()


class Cancelled(Exception):
    """Raised from a progress callback to stop the work that called it."""


def unreadable(name: object, error: OSError) -> RondelleError:
    if isinstance(error, FileNotFoundError):
        return RondelleError(f"{name} was not found.", "Check its name, and that it has not been moved.")
    return RondelleError(f"{name} cannot be read: {_reason(error)}.", "Check that you can open it yourself.")


def unwritable(name: object, error: OSError) -> RondelleError:
    remedies = {
        errno.ENOSPC: "Free some space, or choose another disk.",
        errno.ENOENT: "Create its folder first, or choose another.",
        errno.EISDIR: "Give a file's name instead.",
        errno.EACCES: "Close it if it is open in another program, or choose another place.",
    }
    remedy = remedies.get(error.errno or 0, "Choose another name or place.")
    return RondelleError(f"{name} cannot be written: {_reason(error)}.", remedy)


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
