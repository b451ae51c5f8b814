"""Tiny shared libraries that stand in for ones that are linked to, but not needed. Zig's wheel is their compiler."""

import re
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


def compiled(target: Path, source: str, *flags: str) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "source.c").write_text(EXPORT + source)
        command = [sys.executable, "-m", "ziglang", "cc", "-shared", "-Os", "-s", "source.c", "-o", target.name, *flags]
        subprocess.run(command, check=True, cwd=scratch)
        target.write_bytes(Path(scratch, target.name).read_bytes())
    return target


def for_x265(pillow_heif: Sequence[Path], folder: Path, *flags: str) -> Path:
    """libheif will not load without its encoder, which is large and under the GPL. Rondelle only decodes."""
    x265, libheif = (next(p for p in pillow_heif if p.name.startswith(name)) for name in ("libx265", "libheif"))
    folder.mkdir(exist_ok=True)
    offered, mentioned = (set(re.findall(rb"\0_?(x265_\w+)(?=\0)", path.read_bytes())) for path in (x265, libheif))
    # The one call that is made, at registration, asks for a table and finds no version in it.
    functions = (f"EXPORT void *{name.decode()}(void) {{ return table; }}" for name in sorted(offered & mentioned))
    flags += ("-Wl,-compatibility_version,9999",) if sys.platform == "darwin" else ()
    return compiled(folder / x265.name, "\n".join(["static void *table[128];", *functions]), *flags)
