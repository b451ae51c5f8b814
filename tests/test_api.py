import json
import runpy
import typing
from pathlib import Path

import pytest

import rondelle
from rondelle import RondelleError, keywords
from rondelle.cli.main import rondelle as command_line
from support.fuzzing import zipped

RELEASED = json.loads((Path(__file__).parent / "cli" / "released-flags.json").read_text())


@pytest.mark.parametrize("command", RELEASED)
def test_every_released_flag_is_there_with_all_its_choices(command):
    offered = {
        flag: each
        for each in command_line.get_command(None, command).params
        for flag in each.opts + each.secondary_opts
    }
    for flag, form in RELEASED[command].items():
        assert offered[flag].is_flag == (form == "switch"), flag
        if isinstance(form, list):
            assert set(form) <= set(offered[flag].type.choices), flag


def test_an_editor_can_complete_every_option(pytestconfig):
    written = runpy.run_path(str(pytestconfig.rootpath / "build" / "keywords.py"))["source"]()
    assert Path(keywords.__file__).read_text("utf-8") == written, "run: python3 run.py keywords"
    (options,) = typing.get_args(typing.get_type_hints(rondelle.make_deck)["options"])
    flags = {flag[2:].replace("-", "_") for flag in RELEASED["make"] if flag.startswith("--")}
    assert {flag.removeprefix("no_") for flag in flags} - options.__optional_keys__ == {"output", "format", "json"}
    assert Path(rondelle.__file__).with_name("py.typed").exists()


def test_decks_are_of_the_public_class(small, tmp_path):
    rondelle.save(small, tmp_path / "a.rondelle")
    assert type(small) is type(rondelle.load(tmp_path / "a.rondelle")) is rondelle.Deck


@pytest.mark.parametrize("nothing", [[], (), iter([]), ""])
def test_no_sources_is_not_the_starter_set(nothing):
    with pytest.raises(RondelleError, match="is empty"):
        rondelle.make_deck(nothing)


@pytest.mark.parametrize(
    ("write", "name", "earlier"),
    [
        (rondelle.export_pdf, "x.rondelle", b"PK\x03\x04"),
        (rondelle.export_pdf, "x.RONDELLE", None),
        (rondelle.export_pdf, "photo.jpg", b"\xff\xd8\xff"),
        (rondelle.export_pdf, "deck saved with no ending", b"PK\x03\x04"),
        (rondelle.save, "x.pdf", b"%PDF"),
        (rondelle.save, "photos.zip", zipped({"a.jpg": b""})),
        (rondelle.save, "words.csv", b"cat,chat"),
    ],
)
def test_nothing_is_written_over_or_named_like_another_kind_of_file(small, tmp_path, write, name, earlier):
    if earlier:
        (tmp_path / name).write_bytes(earlier)
    with pytest.raises(RondelleError, match="another kind of file"):
        write(small, tmp_path / name)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [earlier] * bool(earlier)


@pytest.mark.parametrize(("write", "start"), [(rondelle.export_pdf, b"%PDF"), (rondelle.save, b"PK")])
def test_any_other_name_still_serves_again_and_again(small, tmp_path, write, start):
    (path := tmp_path / "out.tmp").touch()
    for _ in range(2):
        write(small, path)
        assert path.read_bytes().startswith(start)


@pytest.mark.parametrize("name", ["x" * 300 + ".rondelle", "a\0b.rondelle", ""], ids=["long", "null", "empty"])
def test_an_impossible_name_is_bad_input_everywhere(small, name):
    for call in (
        lambda: rondelle.load(name),
        lambda: rondelle.make_deck(name),
        lambda: rondelle.make_deck(back=name),
        lambda: rondelle.make_deck(paper=name + ".toml"),
        lambda: rondelle.save(small, name),
        lambda: rondelle.export_pdf(small, name.replace(".rondelle", ".pdf")),
    ):
        with pytest.raises(RondelleError):
            call()
