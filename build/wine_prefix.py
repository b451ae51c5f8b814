"""Keep a Windows with Python in a folder, which Wine calls a prefix, and run programs in it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import places
import platformdirs
import stand_ins

PREFIX = Path(os.environ.get("RONDELLE_WINE") or platformdirs.user_cache_dir("rondelle-wine"))
DRIVE = PREFIX / "drive_c"
SYSTEM = DRIVE / "windows/system32"
COPY = DRIVE / "Rondelle été"  # of the project. As in many a Windows user's path, there is a space and an accent.
PYTHON = "3.11"  # 3.12 calls two functions that Wine 8 lacks: CopyFile2 and VariantToString
PATH = r"C:\python;C:\python\Library\bin"
FOR_WINDOWS = ("-target", "x86_64-windows-gnu")  # Zig's flags

# Windows has these, and Wine 8 does not. They go in its system folder, from which PyInstaller takes nothing.
MISSING_FROM_WINE = {
    "bcryptprimitives.dll": """
        unsigned char SystemFunction036(void *, unsigned long);
        EXPORT int ProcessPrng(void *to, unsigned long long size) { return SystemFunction036(to, size); }
    """,
    "icuuc.dll": "EXPORT void nothing(void) {}",
    # Wine's own stops Qt halfway through listing the screens, which leaves it with none.
    "mscms.dll": "".join(
        f"EXPORT void *{name}(void) {{ return 0; }}"
        for name in ("OpenColorProfileW", "WcsCreateIccProfile", "GetColorProfileFromHandle", "CloseColorProfile")
    ),
}
LIBRARY_OVERRIDES = (
    "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=",  # these would wait for a click
    # Wine has a Visual C++ runtime of its own. A new Windows has none, so Rondelle must do without it.
    "msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1=native",
)
ENVIRONMENT = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": os.environ.get("WINEDEBUG", "-all"),
    "WINEDLLOVERRIDES": ";".join(LIBRARY_OVERRIDES),
    "WINEPATH": PATH,
    "LC_ALL": "C.UTF-8",
}


def set_up() -> None:
    """Make the prefix, unless that has been done."""
    ready = PREFIX / "ready"
    if ready.exists():
        return
    PREFIX.mkdir(parents=True, exist_ok=True)
    _run_or_stop("wineboot", "--init")
    _run_or_stop("winecfg", "-v", "win10")
    for folder, package in (("python", f"python={PYTHON}"), ("poppler", "poppler")):
        create = ["micromamba", "create", "-q", "-y", "-c", "conda-forge", "--platform", "win-64"]
        subprocess.run([*create, "-p", DRIVE / folder, package], check=True)
    _complete_the_system()
    _run_or_stop("python", on_windows(places.RECIPES / "mock_printer.py"))
    ready.touch()


def on_windows(path: Path) -> str:
    """Return a path of this machine as a program under Wine knows it."""
    return "Z:" + str(path.resolve()).replace("/", "\\")


def run(*command: str, **variables: str) -> int:
    """Run a Windows program with these further environment variables, and return its exit status.

    Its output goes through a pipe, since Windows Python does not start there if that is a file.
    """
    with subprocess.Popen(
        ["wine", *command],
        cwd=COPY if COPY.exists() else PREFIX,
        env=os.environ | ENVIRONMENT | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        bufsize=0,
    ) as process:
        assert process.stdout
        while output := process.stdout.read(4096):
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return process.returncode


def _run_or_stop(*command: str) -> None:
    if run(*command):
        sys.exit(f"Under Wine, “{' '.join(command)}” failed (see above). Remove {PREFIX}, and run this again.")


def _complete_the_system() -> None:
    """Supply the system libraries that Wine lacks, or has only in part."""
    for name, source in MISSING_FROM_WINE.items():
        stand_ins.compile_library(SYSTEM / name, source, *FOR_WINDOWS, "-ladvapi32")
    # Microsoft's C runtime, as Windows has it: Wine's lacks the complex numbers. Wine has its own open, so that
    # is replaced, and not written over.
    draft = DRIVE / "ucrtbase.dll"
    shutil.copy(DRIVE / "python/ucrtbase.dll", draft)
    draft.replace(SYSTEM / "ucrtbase.dll")
    for name in ("ucrtbase", "mscms"):
        _run_or_stop("reg", "add", r"HKCU\Software\Wine\DllOverrides", "/v", name, "/d", "native,builtin", "/f")
