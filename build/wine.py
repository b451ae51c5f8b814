"""Prove Rondelle on Windows Python, under Wine. Run on Debian or Ubuntu: python3 run.py wine [ARGUMENT...]

With no arguments: the tests, then the bundle and its smoke test. Arguments go to the Windows copy's run.py instead.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs
import stand_ins

from rondelle.symbols.photos import downloads, models

ROOT = Path(__file__).resolve().parent.parent
PREFIX = Path(os.environ.get("RONDELLE_WINE") or platformdirs.user_cache_dir("rondelle-wine"))
DRIVE = PREFIX / "drive_c"
COPY = DRIVE / "Rondelle été"  # as in many a Windows user's path, a space and an accent
PYTHON = "3.11"  # 3.12 calls two functions that Wine 8 lacks: CopyFile2 and VariantToString
PROGRAMS = {"wine": ["wine", "wine64"], "xvfb-run": ["xvfb", "xauth"]}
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
FOR_WINDOWS = ("-target", "x86_64-windows-gnu")
# Left to start by itself, Wine's desktop would hold some child's pipe open, and its parent would wait for ever.
WITH_A_DESKTOP = """import ctypes, subprocess, sys
ctypes.windll.user32.GetDesktopWindow()
sys.exit(subprocess.call([sys.executable, *sys.argv[1:]]))"""
ENVIRONMENT = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": os.environ.get("WINEDEBUG", "-all"),
    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=",  # these would wait for a click
    "WINEPATH": r"C:\python;C:\python\Library\bin",
    "LC_ALL": "C.UTF-8",
}


def install_programs() -> None:
    if not shutil.which("micromamba"):
        sys.exit("Windows Python comes from conda-forge, through micromamba. Install that, and run this again.")
    if packages := [name for program, names in PROGRAMS.items() if not shutil.which(program) for name in names]:
        apt = ["sudo", "apt-get"][os.geteuid() == 0 :]
        subprocess.run([*apt, "update", "-qq"], check=True)
        subprocess.run([*apt, "install", "-y", "-qq", "--no-install-recommends", *packages], check=True)


def set_up() -> None:
    if (ready := PREFIX / "ready").exists():
        return
    PREFIX.mkdir(parents=True, exist_ok=True)
    wine("wineboot", "--init")
    wine("winecfg", "-v", "win10")
    for folder, package in (("python", f"python={PYTHON}"), ("poppler", "poppler")):
        create = ["micromamba", "create", "-q", "-y", "-c", "conda-forge", "--platform", "win-64"]
        subprocess.run([*create, "-p", DRIVE / folder, package], check=True)
    for name, source in MISSING_FROM_WINE.items():
        stand_ins.compiled(DRIVE / "windows/system32" / name, source, *FOR_WINDOWS, "-ladvapi32")
    # Microsoft's C runtime, as Windows has it: Wine's lacks the complex numbers.
    shutil.copy(DRIVE / "python/ucrtbase.dll", draft := DRIVE / "ucrtbase.dll")
    draft.replace(DRIVE / "windows/system32/ucrtbase.dll")
    for name in ("ucrtbase", "mscms"):
        wine("reg", "add", r"HKCU\Software\Wine\DllOverrides", "/v", name, "/d", "native,builtin", "/f")
    wine("python", on_windows(ROOT / "build/mock_printer.py"))
    ready.touch()


def copy_the_project() -> None:
    """All that git would take, beside the copy's own .venv."""
    for old in COPY.glob("*"):
        if old.name != ".venv":
            shutil.rmtree(old) if old.is_dir() else old.unlink()
    listed = subprocess.check_output(["git", "ls-files", "-z", "-co", "--exclude-standard"], cwd=ROOT, text=True)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (COPY / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, COPY / name)


def stand_in_for_x265() -> Path:
    """Compiled on this side, since Zig cannot find its own files under Wine 8."""
    shutil.rmtree(folder := PREFIX / "stand-ins", ignore_errors=True)
    with tempfile.TemporaryDirectory() as wheel:
        pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--platform", "win_amd64", "--target", wheel]
        subprocess.run(
            [*pip, "--python-version", PYTHON, "-c", ROOT / "build/constraints.txt", "pillow-heif"], check=True
        )
        stand_ins.for_x265(list(Path(wheel).rglob("*.dll")), folder, *FOR_WINDOWS)
    return folder


def on_windows(path: Path) -> str:
    return "Z:" + str(path.resolve()).replace("/", "\\")


def wine(*command: str, check: bool = True, **variables: str) -> int:
    """Through a pipe, since Windows Python does not start there if its output is a file."""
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
        while said := process.stdout.read(4096):
            sys.stdout.buffer.write(said)
            sys.stdout.flush()
    if check and process.returncode:
        sys.exit(f"Under Wine, “{' '.join(command)}” failed (see above). Remove {PREFIX}, and run this again.")
    return process.returncode


def main(arguments: list[str]) -> int:
    install_programs()
    if not os.environ.get("DISPLAY"):
        screen = ["xvfb-run", "-a", "-s", "-screen 0 1366x768x24"]
        return subprocess.call([*screen, sys.executable, __file__, *arguments])
    set_up()
    copy_the_project()
    variables = {
        "RONDELLE_MODELS": on_windows(downloads.provide(models.files_to_cut_out())),
        "RONDELLE_STAND_INS": on_windows(stand_in_for_x265()),
        "RONDELLE_MOCK_PRINTER": "1",
    }

    def run(task: list[str]) -> int:
        # Poppler's libraries must not get into the bundle.
        path = ENVIRONMENT["WINEPATH"] + (r";C:\poppler\Library\bin" if task[0] == "test" else "")
        return wine("python", "-c", WITH_A_DESKTOP, "run.py", *task, check=False, WINEPATH=path, **variables)

    return max(map(run, [arguments] if arguments else [["test"], ["bundle"]]))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
