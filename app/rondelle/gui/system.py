"""Deal with Linux's shared libraries: those that Qt needs, those that the bundle brings, and glibc's heap."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Listed

_M_ARENA_MAX = -8  # from malloc.h

_QT_LIBRARIES = (
    "libEGL.so.1",
    "libGL.so.1",
    "libfontconfig.so.1",
    "libdbus-1.so.3",
    "libglib-2.0.so.0",
    "libxkbcommon.so.0",
)
_X11_LIBRARIES = (
    "libxcb-cursor.so.0",
    "libxcb-icccm.so.4",
    "libxcb-image.so.0",
    "libxcb-keysyms.so.1",
    "libxcb-render-util.so.0",
    "libxcb-randr.so.0",
    "libxcb-shape.so.0",
    "libxcb-xkb.so.1",
    "libxkbcommon-x11.so.0",
)


def require_qt() -> None:
    """Raise if there is no screen, or a library that Qt needs is missing. Qt itself would abort the process."""
    if sys.platform != "linux":
        return
    needed = list(_QT_LIBRARIES)
    if _uses_x11():
        if not os.environ.get("DISPLAY"):
            raise RondelleError(
                "There is no screen to open the window on.", "Try: {command}", command="rondelle make -o deck.pdf"
            )
        needed += _X11_LIBRARIES
    missing = [library for library in needed if not _can_load(library)]
    if missing:
        raise RondelleError(
            "The window needs {libraries}, which this system lacks.",
            "Install what is missing with your system's package manager, and start Rondelle again.",
            libraries=Listed(missing),
        )


def _uses_x11() -> bool:
    chosen = os.environ.get("QT_QPA_PLATFORM")
    if chosen:
        return chosen == "xcb"
    return not os.environ.get("WAYLAND_DISPLAY")


def _can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


@contextmanager
def bundled_libraries_hidden() -> Iterator[None]:
    """Restore the user's library path for a moment, so that a viewer that we start loads its own libraries."""
    bundle_path = os.environ.get("LD_LIBRARY_PATH")
    if not bundle_path or not getattr(sys, "frozen", False):
        yield
        return
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    try:
        yield
    finally:
        os.environ["LD_LIBRARY_PATH"] = bundle_path


def use_one_heap() -> None:
    """Make all threads share one heap. glibc would give each its own, and cannot shrink those."""
    _call_glibc("mallopt", _M_ARENA_MAX, 1)


def release_free_memory() -> None:
    """Return freed memory to the system. glibc keeps it, and after some hours that is more than is in use."""
    _call_glibc("malloc_trim", 0)


def _call_glibc(name: str, *arguments: int) -> None:
    """Call a function of the C library, if this system has it."""
    if sys.platform != "linux":
        return
    function = getattr(ctypes.CDLL(None), name, None)
    if function:
        function(*arguments)
