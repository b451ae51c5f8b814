"""Install and remove packages on Debian or Ubuntu."""

import os
import subprocess


def run(*arguments: str) -> None:
    """Run apt-get quietly, through sudo unless this is root."""
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    options = ["-y", "-qq", "--no-install-recommends"]
    subprocess.run([*sudo, "apt-get", *options, *arguments], check=True, stdout=subprocess.DEVNULL)
