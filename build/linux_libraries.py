"""Work out from the app's binaries which Debian packages it needs.

dpkg-shlibdeps would also name the packages of the libraries that the app holds, and later systems lack some of those.
"""

import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

# What Qt reads only once it runs, which no binary's header tells.
LOADED_LATE = (
    "libfontconfig1",  # which brings the fonts' configuration, and a font
    "libxkbcommon0",  # which brings the keyboard layouts
    "libx11-data",  # how to type accented letters
)


def packages_needed_by(files: Sequence[Path]) -> list[str]:
    """Return the packages with the libraries that these files link to but do not include, and the least glibc.

    Every binary counts, so Qt's plugins do, though it loads them late and nothing links to them.
    """
    binaries = [path for path in files if _is_binary(path)]
    headers = subprocess.check_output(["objdump", "--private-headers", *binaries], text=True)
    linked = set(re.findall(r"^\s*NEEDED\s+(\S+)", headers, re.MULTILINE))
    held = {path.name for path in binaries}
    packages = _packages_with(linked - held) | set(LOADED_LATE)
    glibc_minor = max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers)))
    return [f"libc6 (>= 2.{glibc_minor})", *sorted(packages - {"libc6"})]


def _is_binary(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _packages_with(libraries: set[str]) -> set[str]:
    """Return the packages from which this computer has these libraries. Stop if it lacks one."""
    patterns = [f"*/lib/*-linux-gnu/{library}" for library in libraries]
    search = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True)
    owners = {}
    for line in search.stdout.splitlines():  # such as "libegl1:amd64: /usr/lib/x86_64-linux-gnu/libEGL.so.1"
        if not line.startswith("diversion"):
            owners[line.rpartition("/")[2]] = line.partition(":")[0]
    lacking = sorted(libraries - owners.keys())
    if lacking:
        sys.exit(
            f"The app needs {', '.join(lacking)}, which this computer lacks. "
            "Install the packages in build/linux/build-packages.txt, and build again."
        )
    return set(owners.values())
