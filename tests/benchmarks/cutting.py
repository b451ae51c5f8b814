"""Compare the CPU time of cutting out photos with that of another release. It runs on Linux and macOS.

    python tests/benchmarks/cutting.py PHOTOS OTHER

PHOTOS is a folder of photos, and OTHER a checkout of the other release. Each release reads the photos and cuts them
out, with an empty cache, and compares none of them.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

THIS = Path(__file__).parents[2]


def cpu_seconds(checkout, photos):
    """Return the CPU time of `rondelle symbols` and of its workers."""
    command = [sys.executable, "-m", "rondelle", "symbols"]
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"PYTHONPATH": str(checkout / "app"), "RONDELLE_CACHE": cache}
        usage = subprocess.run([*command, "--help"], env=environment, capture_output=True, text=True, check=True).stdout
        options = ["--alike", "keep"] if "--alike" in usage else []
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([*command, photos, *options], env=environment, capture_output=True, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    photos, other = (Path(argument).resolve() for argument in sys.argv[1:])
    theirs, ours = cpu_seconds(other, photos), cpu_seconds(THIS, photos)
    print(
        f"the other release: {theirs:.1f} CPU s; this one: {ours:.1f} CPU s, which is {ours / theirs:.2f} times as much"
    )
