"""Tiny shared libraries that stand in for ones that are linked to, but not needed. Zig's wheel is their compiler."""

import platform
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

EXPORT = """
#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif
"""


def compile_library(target: Path, source: str, *flags: str) -> None:
    """Compile C source to a shared library. It offers the functions that are marked EXPORT."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "source.c").write_text(EXPORT + source)
        compiler = [sys.executable, "-m", "ziglang", "cc", "-shared", "-Os", "-s"]
        subprocess.run([*compiler, "source.c", "-o", target.name, *flags], check=True, cwd=scratch)
        shutil.copyfile(Path(scratch, target.name), target)


def flags_for_this_system() -> list[str]:
    """Return the compiler's flags for a library that runs on older computers than this one, too."""
    if sys.platform != "darwin":
        return ["-mcpu=baseline"]
    processor = platform.machine().replace("arm64", "aarch64")
    return ["-target", f"{processor}-macos.11.0", "-Wl,-compatibility_version,9999.0.0"]


def for_x265(pillow_heif: Sequence[Path], folder: Path, *flags: str) -> None:
    """Write a stand-in for x265 into a folder, given the files of pillow-heif.

    libheif will not load without that encoder, which is large and under the GPL. Rondelle only decodes.
    """
    x265 = next(path for path in pillow_heif if path.name.startswith("libx265"))
    libheif = next(path for path in pillow_heif if path.name.startswith("libheif"))
    used = _x265_names_in(x265) & _x265_names_in(libheif)
    # The one call that is made, at registration, asks for a table and finds no version in it.
    functions = [f"EXPORT void *{name}(void) {{ return table; }}" for name in sorted(used)]
    folder.mkdir(exist_ok=True)
    compile_library(folder / x265.name, "\n".join(["static void *table[128];", *functions]), *flags)


def _x265_names_in(library: Path) -> set[str]:
    """Return the names of x265's functions that a library offers or calls."""
    names = re.findall(rb"\0_?(x265_\w+)(?=\0)", library.read_bytes())
    return {name.decode() for name in names}
