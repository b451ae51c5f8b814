import logging
import os
import re
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from rondelle import RondelleError
from rondelle.base import log, watchdog
from rondelle.base.pool import Pool
from rondelle.base.worker_errors import BrokenInstallation, InternalError, MachineError, TaskOverran, WorkerCrashed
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


@pytest.fixture
def quick_checks(monkeypatch):
    monkeypatch.setattr(watchdog, "CHECK_SECONDS", 0.02)


def outcome_of(pool, script, cpu_seconds=None, needs=(), **variables):
    [(_, outcome)] = pool.each([partial(exec, script, variables)], "reading", cpu_seconds=cpu_seconds, needs=needs)
    return outcome


def test_work_that_never_ends_or_kills_its_worker_costs_only_itself(pool, quick_checks):
    holds_the_gil = partial(re.match, "(a*)*b", "a" * 99)
    works = [holds_the_gil, partial(abs, -1), partial(os._exit, 3), partial(abs, -3)]
    outcomes = dict(pool.each(works, "reading", cpu_seconds=0.2))
    assert isinstance(outcomes[0], TaskOverran) and "took over 0.2 s" in str(outcomes[0])
    assert isinstance(outcomes[2], WorkerCrashed) and "PNG" not in str(outcomes[2])
    assert (outcomes[1], outcomes[3]) == (1, 3)
    assert dict(pool.each([partial(abs, -n) for n in range(3)], "reading")) == {0: 0, 1: 1, 2: 2}


BUSY = "import time\nwhile time.process_time() < 0.6: pass"


def test_slow_imports_are_not_charged_to_the_work(pool, quick_checks, tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text(BUSY)
    monkeypatch.syspath_prepend(tmp_path)
    assert outcome_of(pool, "import slow_to_load, time; time.sleep(0.1)", 0.1, ["slow_to_load"]) is None


def test_nor_is_a_slow_start(pool, quick_checks, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(BUSY)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert outcome_of(pool, "import time; time.sleep(0.1)", 0.1) is None


@needs.posix
def test_nor_is_time_in_which_the_worker_gets_no_cpu(pool, quick_checks):
    worker = psutil.Process(pool.result(os.getpid, "reading"))
    seen_stopped = []

    def resume_much_later(*_):
        if worker.status() == psutil.STATUS_STOPPED:
            seen_stopped.append(True)
            if len(seen_stopped) > 10:
                worker.resume()

    stop_itself = partial(signal.raise_signal, signal.SIGSTOP)
    assert dict(pool.each([stop_itself], "reading", resume_much_later, cpu_seconds=0.1)) == {0: None}


SUSPENDED = """
import sys
from functools import partial
from rondelle.base import watchdog
from rondelle.base.pool import pool
watchdog.CHECK_SECONDS, watchdog.STALL_SECONDS = 0.4, 1
wait = '''
import os
open(mark + ".started", "x")
while not os.path.exists(mark):
    pass
'''
print(dict(pool.each([partial(exec, wait, {"mark": sys.argv[1]})], "reading", cpu_seconds=1)))
"""


@needs.posix
def test_time_spent_suspended_is_neither_charged_to_the_work_nor_taken_for_a_stall(tmp_path):
    with python(SUSPENDED, tmp_path / "go", start_new_session=True) as process:
        while not (tmp_path / "go.started").exists():
            assert process.poll() is None
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGSTOP)
        time.sleep(1.5)
        (tmp_path / "go").touch()
        os.killpg(process.pid, signal.SIGCONT)
        assert process.stdout.read() == b"{0: None}\n"


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        ("time.sleep(600)", "stood still"),
        ("bytes(2**60)", "not enough free memory"),
        pytest.param("signal.raise_signal(signal.SIGSTOP)", "stood still", marks=needs.posix),
        pytest.param("signal.raise_signal(signal.SIGKILL)", "probably for lack of memory", marks=needs.posix),
    ],
)
def test_what_the_machine_does_to_a_worker_gets_one_more_try(pool, quick_checks, tmp_path, monkeypatch, mishap, words):
    # The short limit must not apply to a worker that is only starting, on a busy machine.
    def limit_stalls_once_the_work_runs(*_):
        monkeypatch.setattr(watchdog, "STALL_SECONDS", 0.1 if words == "stood still" and has_mishap() else 120)

    def has_mishap():
        return any(psutil.pid_exists(int(mark.name)) for mark in tmp_path.iterdir())

    def run(mishaps):
        script = f"""
import os, signal, time
if len(os.listdir(folder)) < {mishaps}:
    open(os.path.join(folder, str(os.getpid())), "x").close()
    {mishap}
"""
        work = partial(exec, script, {"folder": str(tmp_path)})
        return dict(pool.each([work], "reading", limit_stalls_once_the_work_runs))[0]

    assert run(mishaps=1) is None
    failure = run(mishaps=99)
    assert isinstance(failure, MachineError) and words in str(failure)
    assert len(os.listdir(tmp_path)) == 3


@pytest.mark.parametrize("fault", ["import absent_extension", "import ctypes; ctypes.CDLL('absent.dll')"])
def test_a_library_that_cannot_load_is_named_even_if_a_decoder_hides_it(pool, tmp_path, monkeypatch, fault):
    (tmp_path / "some_codec.py").write_text(fault)
    monkeypatch.syspath_prepend(tmp_path)
    decoder = "try: import some_codec\nexcept Exception as error: raise RondelleError('It is damaged.') from error"
    with pytest.raises(BrokenInstallation, match=r"library some_codec cannot be loaded .*absent"):
        outcome_of(pool, decoder, RondelleError=RondelleError)


def test_a_worker_that_cannot_start_blames_no_picture(pool, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import os; os._exit(1)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(BrokenInstallation, match="cannot start"):
        outcome_of(pool, "pass")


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
    with pytest.raises(InternalError, match=r"fault in Rondelle .*twelve.*rondelle\.log"):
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
