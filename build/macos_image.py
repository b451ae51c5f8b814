"""Make the app into a disk image for macOS, from which it is dragged to Applications."""

import platform
import plistlib
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import places

ATTEMPTS = 5  # hdiutil fails with "Resource busy" while the system looks through the new files
PAUSE_SECONDS = 10


def check_tools() -> None:
    """Stop if the program that builds the image is missing."""
    if not shutil.which("hdiutil"):
        sys.exit("The disk image is built with macOS's hdiutil. Put /usr/bin on the PATH, or add --no-installer.")


def add_files(app: Path) -> None:
    """Put the licences inside Rondelle.app too, so that they go where it is dragged."""
    bundle = app / "Rondelle.app"
    shutil.copy(app / places.LICENCES, bundle / "Contents/Resources")
    # The new file breaks the seal that PyInstaller put on it, and macOS would call the app damaged.
    subprocess.run(["codesign", "--force", "--deep", "--sign", "-", bundle], check=True)


def build(app: Path) -> Path:
    """Build the image from the app's folder, and return it."""
    about = plistlib.loads((app / "Rondelle.app/Contents/Info.plist").read_bytes())
    print(f"The app needs macOS {about['LSMinimumSystemVersion']} or newer.")

    image = places.release_file("macOS", platform.machine(), ".dmg")
    with tempfile.TemporaryDirectory() as scratch:
        volume = Path(scratch, "Rondelle")
        shutil.copytree(app, volume, symlinks=True)
        (volume / "Applications").symlink_to("/Applications")
        hdiutil("create", "-ov", "-volname", "Rondelle", "-fs", "HFS+", "-format", "ULFO", "-srcfolder", volume, image)
    return image


def hdiutil(*arguments: str | Path) -> None:
    """Run hdiutil, and try again for a while if it fails."""
    for _ in range(ATTEMPTS):
        if subprocess.run(["hdiutil", *arguments]).returncode == 0:
            return
        time.sleep(PAUSE_SECONDS)
    sys.exit(f"“hdiutil {arguments[0]}” failed {ATTEMPTS} times (see above).")
