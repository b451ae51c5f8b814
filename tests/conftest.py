import gc
import os
import sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the program does, before NumPy loads
# For xdist's processes, as for the program's workers: glibc would fault each page's image in anew.
os.environ |= {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**28)}

import pytest

import rondelle
from rondelle.base.font_files import text_font
from support import needs, pictures

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LC_ALL"] = "C.UTF-8"  # so that the usual paper is A4
if sys.platform == "win32":  # where Qt has no fonts off the screen
    os.environ["QT_QPA_FONTDIR"] = str(text_font("Regular").parent)

# pytest-qt stops the whole run where Qt cannot load, so pyproject.toml turns it off and this turns it on.
pytest_plugins = ["pytestqt.plugin"] if needs.QT_LOADS else []
collect_ignore = [] if needs.QT_LOADS else ["gui"]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if a system package is missing, as CI does")


def pytest_sessionstart(session):
    if session.config.getoption("--no-skips") and needs.MISSING:
        raise pytest.UsageError(f"missing: {', '.join(needs.MISSING)}")


def pytest_collection_finish():
    gc.freeze()  # as the program does
    gc.set_threshold(50_000)


def pytest_terminal_summary(terminalreporter):
    if needs.MISSING:
        terminalreporter.write_line(f"Tests that need these were left out: {', '.join(needs.MISSING)}")


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory):
    """One for the whole run, so that xdist's processes do not each prepare the same pictures."""
    own = tmp_path_factory.getbasetemp()
    os.environ["RONDELLE_CACHE"] = str((own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "cache")
    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("state"))  # where the log goes
    os.environ["RONDELLE_MODELS"] = str(tmp_path_factory.mktemp("no models"))  # so that nothing is downloaded


@pytest.fixture
def empty_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("RONDELLE_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def with_models(monkeypatch):
    """The test needs the mark `needs.networks` too."""
    monkeypatch.setenv("RONDELLE_MODELS", needs.MODELS)


@pytest.fixture(scope="session")
def starter(cache_folder):
    return rondelle.make_deck()


@pytest.fixture(scope="session")
def shapes(tmp_path_factory):
    """A folder of 13 flat shapes, each in a colour of its own."""
    return pictures.write_shapes(tmp_path_factory.mktemp("shapes"), 13)


@pytest.fixture(scope="session")
def small(shapes, cache_folder):
    return rondelle.make_deck(shapes, effort="quick")
