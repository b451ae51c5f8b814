"""Linux's shared libraries: those that Qt needs, those that the bundle brings, and glibc."""

import ctypes
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Listed, Message, in_english

_M_ARENA_MAX = -8  # from malloc.h
_INSTALLERS = {"apt-get": ["install", "-y"], "dnf": ["install", "-y"], "pacman": ["-S", "--needed"]}
# Each library with its package for each of those installers.
_ALWAYS = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
}
_FOR_X11 = {
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
}


@contextmanager
def own_libraries_hidden() -> Iterator[None]:
    """A viewer started from the bundle must not load the bundle's libraries in place of its own."""
    ours = os.environ.get("LD_LIBRARY_PATH") if getattr(sys, "frozen", False) else None
    if ours:
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    try:
        yield
    finally:
        if ours:
            os.environ["LD_LIBRARY_PATH"] = ours


def require_qt() -> None:
    """Check before Qt aborts the process for want of a library."""
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        raise RondelleError(
            "There is no screen to open the window on.", "Try: {command}", command="rondelle make -o deck.pdf"
        )
    needed = _ALWAYS | (_FOR_X11 if platform == "xcb" else {})
    if not (missing := [library for library in needed if not _loads(library)]):
        return
    cause = Message("The window needs {libraries}, which this system lacks.", libraries=Listed(missing))
    for column, (installer, words) in enumerate(_INSTALLERS.items()):
        if shutil.which(installer):
            packages = dict.fromkeys(needed[library][column] for library in missing)
            command = [installer, *words, *packages]
            if os.geteuid() != 0:
                command.insert(0, "sudo")
            if _agrees(f"{in_english(cause)}\nRun “{' '.join(command)}” now? [y/N] ") and shutil.which(command[0]):
                subprocess.run(command, check=False)
            if all(map(_loads, missing)):
                return
            raise RondelleError(cause, "Install with: {command}", command=" ".join(command))
    on_debian = " ".join(needed[library][0] for library in missing)
    raise RondelleError(cause, "Install it (on Debian: {packages}).", packages=on_debian)


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _agrees(question: str) -> bool:
    try:
        return bool(sys.stdin and sys.stdin.isatty()) and input(question).strip().lower() in ("y", "yes")
    except EOFError:
        return False


def use_one_heap() -> None:
    """glibc would give each thread its own, and cannot give back the free ends of those."""
    if sys.platform == "linux" and (tune := getattr(ctypes.CDLL(None), "mallopt", None)):
        tune(_M_ARENA_MAX, 1)


def give_back_memory() -> None:
    """glibc keeps what has been freed, and after some hours that is more than is in use."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
