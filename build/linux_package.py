"""Make the app's folder into a package for Debian, Ubuntu and their kin."""

import hashlib
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import linux_libraries
import places

from rondelle.base.version import VERSION

HOME = Path("usr/lib/rondelle")  # of the app's folder, once it is installed
# What the desktop needs for its menu and for deck files, by its place under share/.
SHARED_FILES = {
    "applications/rondelle.desktop": places.RECIPES / "linux/rondelle.desktop",
    "mime/packages/rondelle.xml": places.RECIPES / "linux/rondelle.xml",
    "icons/hicolor/scalable/apps/rondelle.svg": places.ICON,
}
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
    if not shutil.which("dpkg-deb"):
        sys.exit("The .deb can be built only on Debian or Ubuntu. Add --no-installer to make just the archive.")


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
        tree = Path(scratch, "rondelle")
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
        depends=", ".join(linux_libraries.packages_needed_by(files)),
    )
    (tree / "DEBIAN/control").write_text(control)
    sums = [f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(tree)}\n" for path in files]
    (tree / "DEBIAN/md5sums").write_text("".join(sums), "utf-8")


def _set_permissions(tree: Path) -> None:
    """Let everyone read the files and run the program, whatever the builder's umask."""
    for path in (tree, *tree.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() else 0o644)
    (tree / HOME / "rondelle").chmod(0o755)
