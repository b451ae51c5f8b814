"""Make the app's folder into a package for Debian, Ubuntu and their kin."""

import hashlib
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import places

from rondelle.base.version import VERSION

HOME = Path("usr/lib/rondelle")  # of the app's folder, once it is installed
# What the desktop needs for its menu and for deck files, by its place under share/.
SHARED_FILES = {
    "applications/rondelle.desktop": places.RECIPES / "linux/rondelle.desktop",
    "mime/packages/rondelle.xml": places.RECIPES / "linux/rondelle.xml",
    "icons/hicolor/scalable/apps/rondelle.svg": places.ICON,
}
# What Qt loads only once it runs, which no binary's header tells.
LOADED_LATE = (
    "libdbus-1-3",
    "libxcb-cursor0",
    "libfontconfig1",  # which brings the fonts' configuration, and a font
    "libxkbcommon0",  # which brings the keyboard layouts
    "libx11-data",  # how to type accented letters
)
CONTROL = """\
Package: rondelle
Version: {version}
Architecture: {architecture}
Maintainer: The Rondelle developers <rondelle@example.invalid>
Installed-Size: {kibibytes}
Depends: {depends}
Recommends: ca-certificates, shared-mime-info, xdg-utils
Suggests: fonts-noto-cjk, fonts-noto-core
Section: graphics
Priority: optional
Description: make a printable card game from your own pictures
 Rondelle turns photos, drawings or words into a card game in which any two
 cards share exactly one symbol. It has a window and a command line, and
 brings its own Python.
"""


def check_tools() -> None:
    """Stop if a program that builds the package is missing."""
    if not shutil.which("dpkg-shlibdeps"):
        sys.exit("The .deb is built with dpkg-dev, on Debian or Ubuntu. Install that, or add --no-installer.")


def add_files(app: Path) -> None:
    """Add the menu entry, the file type and the icon to the app's folder, and the script that installs them."""
    for name, source in SHARED_FILES.items():
        target = app / "share" / name
        target.parent.mkdir(parents=True)
        shutil.copyfile(source, target)
    shutil.copy(places.RECIPES / "linux/add-to-menu.sh", app)


def build(app: Path) -> Path:
    """Build the package from the app's folder, and return it."""
    package = places.release_file("Linux", platform.machine(), ".deb")
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "debian/rondelle")  # where dpkg-shlibdeps expects it
        _lay_out(app, tree)
        _describe(tree)
        _set_permissions(tree)
        pack = ["dpkg-deb", "--build", "--root-owner-group", "-Zzstd", "-z12"]
        subprocess.run([*pack, tree, package], check=True, stdout=subprocess.DEVNULL)
    return package


def _lay_out(app: Path, tree: Path) -> None:
    """Copy the app's files to the places that they will have on the user's computer."""
    home = tree / HOME
    shutil.copytree(app, home, symlinks=True)
    (home / "add-to-menu.sh").unlink()
    (home / "share").rename(tree / "usr/share")

    command = tree / "usr/bin/rondelle"
    command.parent.mkdir()
    command.symlink_to("../lib/rondelle/rondelle")

    copyright_file = tree / "usr/share/doc/rondelle/copyright"
    copyright_file.parent.mkdir(parents=True)
    own_licence = (places.ROOT / "LICENSE").read_text("utf-8")
    copyright_file.write_text(f"{own_licence}\n{(home / places.LICENCES).read_text('utf-8')}", "utf-8")


def _describe(tree: Path) -> None:
    """Write what dpkg needs to know. It needs no scripts: the desktop's own triggers see the new files."""
    files = sorted(path for path in tree.rglob("*") if path.is_file() and not path.is_symlink())
    (tree / "DEBIAN").mkdir()
    control = CONTROL.format(
        version=VERSION,
        architecture=subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip(),
        kibibytes=places.size_of(tree) // 1024,
        depends=", ".join([*_linked_packages(tree, files), *LOADED_LATE]),
    )
    (tree / "DEBIAN/control").write_text(control)
    sums = [f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(tree)}\n" for path in files]
    (tree / "DEBIAN/md5sums").write_text("".join(sums), "utf-8")


def _linked_packages(tree: Path, files: list[Path]) -> list[str]:
    """Return the packages, with their least versions, whose libraries the app links to and does not hold.

    glibc is one of them.
    """
    binaries = [path for path in files if _is_binary(path)]
    own_folders = sorted({f"-l{path.parent}" for path in binaries})
    (tree.parent / "control").write_text("Source: rondelle\n\nPackage: rondelle\nArchitecture: any\n")
    command = ["dpkg-shlibdeps", "-O", "--warnings=0", "--ignore-missing-info", *own_folders, *binaries]
    result = subprocess.run(command, cwd=tree.parent.parent, capture_output=True, text=True)
    # It only warns of some libraries that it cannot find, and would leave their packages out.
    if result.returncode or "cannot find library" in result.stderr:
        sys.exit(f"{result.stderr}\nThe app needs a library that this computer lacks. Install it, and build again.")
    return result.stdout.strip().removeprefix("shlibs:Depends=").split(", ")


def _is_binary(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _set_permissions(tree: Path) -> None:
    """Let everyone read the files and run the program, whatever the builder's umask."""
    for path in (tree, *tree.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() else 0o644)
    (tree / HOME / "rondelle").chmod(0o755)
