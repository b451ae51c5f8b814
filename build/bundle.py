"""Build the desktop app for this system in dist/, test it, and pack it as an archive and as an installer."""

import argparse
import platform
import shutil
import sys
from pathlib import Path

import freeze
import linux_package
import macos_image
import places
import prove_linux
import prove_macos
import prove_windows
import smoke
import windows_setup

# Each system's installer has `check_tools`, `add_files` and `build`, and its proof has `prove`.
INSTALLERS = {"linux": linux_package, "win32": windows_setup, "darwin": macos_image}
PROOFS = {"linux": prove_linux, "win32": prove_windows, "darwin": prove_macos}
MOST_MEGABYTES_ON_LINUX = 190  # of the archive, and of the package


def read_options() -> argparse.Namespace:
    """Return the options on the command line."""
    parser = argparse.ArgumentParser(prog="run.py bundle", description=__doc__)
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--prove", action="store_true", help="then install it on this computer, test it and remove it")
    either.add_argument("--no-installer", action="store_true", help="make only the archive")
    return parser.parse_args()


def pack_archive() -> Path:
    """Pack the app's folder, and return the archive."""
    stem = places.release_file(platform.system(), platform.machine(), "")
    kind = "zip" if sys.platform == "win32" else "gztar"
    return Path(shutil.make_archive(str(stem), kind, places.DIST, places.APP.name))


def check_size(packed: Path) -> None:
    """Print the size of an archive or an installer, and stop if it is too large."""
    places.say_size(packed)
    if sys.platform == "linux" and places.size_of(packed) >= MOST_MEGABYTES_ON_LINUX * 1e6:
        sys.exit(f"{packed.name} must stay under {MOST_MEGABYTES_ON_LINUX} MB. Leave more out, in build/rondelle.spec.")


def main() -> None:
    """Build all that the options ask for."""
    options = read_options()
    installer = INSTALLERS[sys.platform]
    if not options.no_installer:
        installer.check_tools()

    freeze.freeze()
    installer.add_files(places.APP)
    smoke.test(places.program_in(places.APP))
    (places.APP / smoke.PRINT_TRIAL).unlink(missing_ok=True)
    places.say_size(places.APP)
    check_size(pack_archive())
    if options.no_installer:
        return

    built = installer.build(places.APP)
    check_size(built)
    if options.prove:
        PROOFS[sys.platform].prove(built)


if __name__ == "__main__":
    main()
