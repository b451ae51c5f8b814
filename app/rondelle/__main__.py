"""Start the command line, the window, or a worker.

Imports stand inside the functions, so that each of the three loads only what it needs.
"""

import gc
import os
import sys
from collections.abc import Sequence

from rondelle.base.errors import INTERRUPTED

_COMMANDS_THAT_READ_PICTURES = ("make", "symbols")


def main() -> int:
    """Run the program, and return its exit status."""
    # One thread is quickest for our small matrices, and starts faster.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # importing makes many objects and no garbage
    arguments = sys.argv[1:]
    try:
        if getattr(sys, "frozen", False):
            _serve_if_started_as_worker(arguments)
        if _will_read_pictures(arguments):
            from rondelle.base.pool import pool

            gc.set_threshold(500_000)  # the pictures are in the workers, so little garbage arises here
            # The workers have time for these while this process does its own imports.
            pool.warm_up("rondelle.symbols.picture_files", "rondelle.layout.packer")

        from rondelle.cli.main import run

        return run(arguments, _open_window)
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return INTERRUPTED
    finally:
        gc.freeze()  # or Python looks at every object once more on its way out


def _serve_if_started_as_worker(arguments: list[str]) -> None:
    """Become a worker, and never return, if the desktop app has started itself for that."""
    from rondelle.base import worker_main

    if arguments == [worker_main.FROZEN_FLAG]:
        worker_main.serve()


def _will_read_pictures(arguments: list[str]) -> bool:
    if not arguments or "--help" in arguments or "-h" in arguments:
        return False
    return arguments[0] in _COMMANDS_THAT_READ_PICTURES


def _open_window(sources: Sequence[str]) -> int:
    """Open the window on these files, and return its exit status."""
    from rondelle.gui.system import require_qt

    require_qt()  # before anything imports Qt
    from rondelle.gui.application import run

    return run(sources)


if __name__ == "__main__":
    sys.exit(main())
