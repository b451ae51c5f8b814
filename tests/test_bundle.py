"""The parts of the desktop app's build that need no build. `run.py bundle --prove` tests the whole."""

import os
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import bundle
import licences
import linux_libraries
import linux_package
import pytest
import windows_setup

from rondelle.base import font_files
from rondelle.symbols.photos import models


def test_every_model_has_a_notice_that_names_the_licence_of_its_credit():
    notices = [section.text for section in licences.model_sections()]
    for file, notice in zip(models.all_files(), notices, strict=True):
        licence = file.credit.rpartition(", ")[2].split()[0].rstrip(")")
        assert licence in notice, file.name
    assert "Copyright (c) 2020 Shiqi Yu" in notices[0]


def test_a_model_without_a_notice_stops_the_build(monkeypatch):
    new = models.SEGMENTER.file._replace(name="new.onnx")
    monkeypatch.setattr(models, "all_files", lambda: [new])
    with pytest.raises(SystemExit, match=r"new\.onnx has no notice"):
        list(licences.model_sections())


def test_each_release_of_icu_needs_its_own_notice():
    _, icu = licences.library_sections([Path("libicuuc.so.73")])
    assert "Unicode, Inc." in icu.text and "International Business Machines" in icu.text
    with pytest.raises(SystemExit, match="ICU-99 has no notice"):
        list(licences.library_sections([Path("libicuuc.so.99")]))


def test_every_font_has_a_notice_and_one_without_stops_the_build(monkeypatch):
    names = ["font-source-sans-pro", "reportlab", *(font.package for font in font_files.BUILT_IN)]
    monkeypatch.setattr(metadata, "distributions", lambda: map(metadata.distribution, names))  # all would be slow
    licences.check_fonts([font_files.text_font("Bold"), *(font.path for font in font_files.BUILT_IN)])
    for stray in ("Vera.ttf", "Unknown.otf"):  # the first is reportlab's
        with pytest.raises(SystemExit, match=f"{stray} has no notice"):
            licences.check_fonts([Path(stray)])


def test_the_uninstallers_list_has_each_folder_after_what_it_holds(tmp_path):
    for name in ("a/b/é.txt", "a.b", "a b/c"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    names = windows_setup.list_files(tmp_path)
    assert set(names) == {"a", "a\\b", "a\\b\\é.txt", "a.b", "a b", "a b\\c"}
    assert names.index("a\\b\\é.txt") < names.index("a\\b") < names.index("a")


def test_a_linux_app_that_is_too_large_stops_the_build(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "MOST_MEGABYTES_ON_LINUX", 0.001)
    monkeypatch.setattr(sys, "platform", "linux")
    packed = tmp_path / "app.deb"
    packed.write_bytes(bytes(999))
    bundle.check_size(packed)
    packed.write_bytes(bytes(1000))
    with pytest.raises(SystemExit, match="must stay under"):
        bundle.check_size(packed)


@pytest.mark.skipif(sys.platform != "linux", reason="the script is for Linux")
def test_the_archives_script_puts_the_app_in_the_menu_where_it_lies(tmp_path):
    app = tmp_path / "été 1"
    linux_package.add_files(app)
    subprocess.run([app / "add-to-menu.sh"], env=os.environ | {"XDG_DATA_HOME": str(tmp_path / "data")}, check=True)
    assert all((tmp_path / "data" / name).is_file() for name in linux_package.SHARED_FILES)
    entry = (tmp_path / "data/applications/rondelle.desktop").read_text("utf-8").splitlines()
    assert [line for line in entry if line.startswith("Exec")] == [f'Exec="{app}/rondelle" %F']


@pytest.mark.skipif(not (shutil.which("dpkg") and shutil.which("objdump")), reason="needs Debian's tools")
def test_the_package_declares_glibc_and_the_libraries_that_the_app_does_not_hold(tmp_path):
    program = Path(shutil.which("dpkg"))  # which links to libselinux and libmd
    held = shutil.copy(program, tmp_path / "libmd.so.0")
    glibc, *others = linux_libraries.packages_needed_by([program, held, Path(__file__)])
    assert re.fullmatch(r"libc6 \(>= 2\.\d\d\)", glibc)
    assert {"libselinux1", "libfontconfig1"} <= set(others) and "libmd0" not in others
