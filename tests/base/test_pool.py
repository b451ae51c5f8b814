import logging
import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from rondelle.base import log
from rondelle.base.pool import Pool
from support import needs


@pytest.fixture
def pool():
    yield (pool := Pool(2))
    pool.stop_idle()


def python(script, *arguments, **options):
    return subprocess.Popen([sys.executable, "-c", script, *map(str, arguments)], stdout=subprocess.PIPE, **options)


def test_it_starts_no_process_until_there_is_work():
    before = psutil.Process().children()
    pool = Pool(2)
    assert psutil.Process().children() == before
    assert pool.result(partial(abs, -1), "reading") == 1
    assert len(set(psutil.Process().children()) - set(before)) == 1
    pool.stop_idle()


def test_work_that_hangs_or_kills_its_worker_costs_only_itself(pool):
    outcomes = dict(pool.each([partial(time.sleep, seconds) for seconds in (60, 0, 0)], "reading", seconds=1))
    assert "took over 1 s" in str(outcomes.pop(0)) and list(outcomes.values()) == [None, None]
    assert "crashed" in str(dict(pool.each([partial(os._exit, 3)], "reading"))[0])
    assert dict(pool.each([partial(abs, -n) for n in range(3)], "reading")) == {0: 0, 1: 1, 2: 2}


def test_slow_imports_are_not_charged_to_the_work(pool, tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text("import time; time.sleep(1.5)")
    monkeypatch.syspath_prepend(tmp_path)
    work = partial(exec, "import slow_to_load")
    assert dict(pool.each([work], "reading", seconds=1, needs=["slow_to_load"])) == {0: None}


def test_nor_is_a_slow_start(pool, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import time; time.sleep(1.5)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert dict(pool.each([partial(abs, -1)], "reading", seconds=1)) == {0: 1}


SUSPENDED = """
import sys
from functools import partial
from rondelle.base.pool import pool
wait = '''
import os, time
open(mark + ".started", "w")
while not os.path.exists(mark):
    time.sleep(0.01)
time.sleep(0.2)
'''
print(dict(pool.each([partial(exec, wait, {"mark": sys.argv[1]})], "reading", seconds=2)))
"""


@needs.posix
def test_time_spent_suspended_is_not_charged_to_the_work(tmp_path):
    with python(SUSPENDED, tmp_path / "go", start_new_session=True) as process:
        while not (tmp_path / "go.started").exists():
            assert process.poll() is None
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGSTOP)
        time.sleep(2.5)
        (tmp_path / "go").touch()
        os.killpg(process.pid, signal.SIGCONT)
        assert process.stdout.read() == b"{0: None}\n"


FORKING = """
import multiprocessing, sys, rondelle
from support import pictures, measuring

def made(seeds):
    return rondelle.make_deck([f"{sys.argv[1]}/{seed}.jpg" for seed in seeds], effort="quick")

def printed(seeds):
    return measuring.pdf_of(made(seeds)), measuring.pdf_of(first)

for seed in range(9):
    pictures.photo(seed).save(f"{sys.argv[1]}/{seed}.jpg")
first = made(range(3))
with multiprocessing.get_context("fork").Pool(2) as children:
    theirs = children.map_async(printed, [range(3, 6), range(6, 9)]).get(120)
print(theirs == [printed(range(3, 6)), printed(range(6, 9))])
"""


@needs.posix
def test_forked_children_make_decks_of_their_own_and_can_print_their_parents(tmp_path, pytestconfig):
    with python(FORKING, tmp_path, cwd=pytestconfig.rootpath / "tests") as process:
        assert process.stdout.read() == b"True\n"


@needs.posix
def test_the_log_holds_what_workers_raise_print_and_die_of(pool):
    log.start()
    with pytest.raises(RuntimeError):
        pool.result(partial(int, "twelve"), "reading")
    pool.result(partial(os.write, 1, b"a library's complaint\n"), "reading")
    list(pool.each([partial(signal.raise_signal, signal.SIGSEGV)], "reading"))
    expected = ("int('twelve',) failed", "ValueError: invalid literal", "a library's complaint", "Segmentation fault")
    deadline = time.monotonic() + 30
    while missing := [words for words in expected if words not in log.read()]:
        assert time.monotonic() < deadline, missing
        time.sleep(0.01)


@pytest.mark.skipif(sys.platform != "linux", reason="only there can the log be moved")
def test_the_log_is_bounded_and_one_that_cannot_be_written_stops_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    log.start()
    assert not list(tmp_path.iterdir())
    for _ in range(50):
        log.logger.error("x" * 100_000)
    assert log.MOST_BYTES < sum(file.stat().st_size for file in log.path().parent.iterdir()) <= 2 * log.MOST_BYTES
    monkeypatch.setenv("XDG_STATE_HOME", str(log.path()))
    log.start()
    log.logger.log(logging.ERROR, "lost")
    assert (log.read(), capsys.readouterr().err) == ("", "")
