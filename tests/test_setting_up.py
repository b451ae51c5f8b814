"""run.py, with the real pip and a folder of one tiny wheel."""

import os
import runpy
import socket
import sys
import zipfile
from pathlib import Path

import pytest

from support import needs


@pytest.fixture
def install(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "tiny-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n")
        wheel.writestr("tiny-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr("tiny-1.0.dist-info/RECORD", "")
    (tmp_path / "pins.txt").write_text("tiny==2.0")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    function = runpy.run_path(str(Path(__file__).parent.parent / "run.py"))["install"]
    function.__globals__["PINS"] = tmp_path / "pins.txt"
    return lambda *wanted: function([sys.executable, "-m", "pip"], *wanted, "--target", str(tmp_path / "site"))


def test_a_system_that_the_pins_are_not_made_for_gets_the_newest_that_it_can_take(install, tmp_path, capsys):
    install("tiny", "--no-index", "--find-links", str(tmp_path))
    assert (tmp_path / "site/tiny-1.0.dist-info").is_dir()
    assert "Taking the newest that are.\nUnpacking" in capsys.readouterr().err


def test_only_a_bad_connection_is_blamed_on_the_connection(install):
    with pytest.raises(SystemExit, match="at least Windows 10, macOS 12"):
        install("tiny", "--no-index")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(SystemExit, match="Check the connection"):
            install("tiny", "--retries=1", f"--index-url=http://127.0.0.1:{deaf.getsockname()[1]}")


@pytest.fixture
def script():
    """run.py's own names."""
    return runpy.run_path(str(Path(__file__).parent.parent / "run.py"))["main"].__globals__


@needs.posix
def test_a_python_that_is_too_new_hands_over_to_an_older_one(script, tmp_path, monkeypatch):
    older = tmp_path / "python3.9"
    older.write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/said')
    older.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    script.update(OLDEST_PYTHON=(3, 8), NEWEST_PYTHON=(3, 10))
    assert script["main"](["make", "-o", "a.pdf"]) == 0
    assert (tmp_path / "said").read_text().endswith("run.py make -o a.pdf\n")
