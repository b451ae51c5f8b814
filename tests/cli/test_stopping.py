"""Stop the real program at a known point of each stage."""

import signal
import subprocess
import sys

import psutil
import pytest

from support import needs

pytestmark = needs.posix

# The real command line, but it waits to be signalled once it has made progress in the given stage.
PAUSING = """
import contextlib, sys, time
from rondelle.__main__ import main
from rondelle.cli import output

wanted = sys.argv.pop(1)

def pause(stage, done, total):
    if stage == wanted and done > 1:
        print("now", flush=True)
        time.sleep(60)

output.progress = lambda: contextlib.nullcontext(pause)
sys.exit(main())
"""


@pytest.mark.parametrize("stop", [signal.SIGINT, getattr(signal, "SIGKILL", None)])
@pytest.mark.parametrize(
    ("stage", "name"), [("reading", "a.pdf"), ("packing", "a.pdf"), ("writing", "a.pdf"), ("writing", "a.rondelle")]
)
def test_stopping_leaves_the_old_file_and_no_worker(shapes, tmp_path, empty_cache, stage, name, stop):
    (target := tmp_path / name).write_bytes(b"earlier")
    with subprocess.Popen(
        [sys.executable, "-c", PAUSING, stage, "make", shapes, "--effort", "quick", "-o", target],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline() == b"now\n"
        workers = psutil.Process(process.pid).children()
        process.send_signal(stop)
        said = process.stderr.read()
    assert workers and target.read_bytes() == b"earlier"
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in psutil.wait_procs(workers, 3)[1])
    if stop == signal.SIGINT:
        assert (process.returncode, said.strip(), list(tmp_path.iterdir())) == (130, b"Interrupted.", [target])
