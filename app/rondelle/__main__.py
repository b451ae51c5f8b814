"""Start the command line, the window, or a worker."""

import gc
import os
import sys
from collections.abc import Sequence

from rondelle.base.errors import INTERRUPTED


def main() -> int:
    # One thread is quickest for our small matrices, and starts faster.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # importing makes many objects and no garbage
    try:
        if getattr(sys, "frozen", False):
            from rondelle.base import worker

            if sys.argv[1:] == [worker.FROZEN_FLAG]:
                worker.serve()
        if sys.argv[1:2] in (["make"], ["symbols"]) and not {"--help", "-h"} & set(sys.argv):
            from rondelle.base.pool import pool

            pool.warm_up("rondelle.symbols.picture_files")  # while this process does its own imports
        from rondelle.cli.main import run

        return run(sys.argv[1:], _open_window)
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return INTERRUPTED
    finally:
        gc.freeze()  # or Python looks at every object once more on its way out


def _open_window(sources: Sequence[str]) -> int:
    from rondelle.gui.system import require_qt

    require_qt()
    from rondelle.gui.application import run

    return run(sources)


if __name__ == "__main__":
    sys.exit(main())
