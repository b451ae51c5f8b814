"""Open the disk image, and test the app in it: prove_macos.py IMAGE"""

import subprocess
import sys
import tempfile
from pathlib import Path

import macos_image
import places
import smoke


def prove(image: Path) -> None:
    """Raise unless the image holds a sealed app that works."""
    with tempfile.TemporaryDirectory() as scratch:
        volume = Path(scratch)
        macos_image.hdiutil("attach", "-readonly", "-nobrowse", "-mountpoint", volume, image)
        try:
            subprocess.run(["codesign", "--verify", "--deep", volume / "Rondelle.app"], check=True)
            smoke.test(places.program_in(volume))
        finally:
            macos_image.hdiutil("detach", volume)
    print(f"{image.name} opened, and its app passed the smoke test.")


if __name__ == "__main__":
    prove(Path(sys.argv[1]))
