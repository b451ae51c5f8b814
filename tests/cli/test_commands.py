import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

import rondelle
from rondelle.base import files, log
from rondelle.cli import main
from rondelle.deck import bare_design
from support import needs
from support.commands import as_json, launch, run


def test_make_writes_every_target_and_each_passes_check(shapes, tmp_path):
    targets = [tmp_path / f"mon jeu é.{ending}" for ending in ("pdf", "rondelle", "csv", "json")]
    outputs = (part for target in targets for part in ("-o", target))
    result = as_json("make", shapes, "--cards", 12, "--diameter", 65, *outputs, by=launch)
    assert (len(result["cards"]), result["pages"], result["warnings"], result["skipped"]) == (12, 1, [], [])
    assert all(as_json("check", target)["cards"] == 12 for target in targets[1:])

    run("make", targets[1], "-o", tmp_path / "again.pdf")
    assert (tmp_path / "again.pdf").read_bytes() == targets[0].read_bytes()
    overridden = as_json("make", targets[1], "-o", tmp_path / "b.pdf", "--paper", "card")
    assert (overridden["cards"], overridden["pages"]) == (result["cards"], 12)
    assert len(as_json("make", targets[1], "-o", tmp_path / "b.pdf", "--order", 2)["cards"]) == 7


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["{empty}"], 1, "no pictures in the folder"),
        (["{empty}/gone"], 1, "was not found"),
        (["{shapes}/shape 1.png", "{shapes}/shape 2.png"], 1, "Too few pictures"),
        (["{shapes}", "--order", "7"], 1, "need 57, and there are 13"),
        (["{shapes}", "--order", "3", "--cards", "14"], 1, "at most 13 cards"),
        (["{shapes}", "--game", "twin", "--per-card", "7"], 1, "Choose 4, 5, 6 or 9"),
        (["{shapes}", "--diameter", "30cm"], 1, "largest that fits is 200 mm"),
        (["{shapes}", "--margin", "44"], 1, "no room"),
        (["{shapes}", "--paper", "a44"], 1, "no paper called “a44”"),
        (["{shapes}", "--back", "spots"], 1, "neither a picture file nor a built-in design"),
        (["{shapes}", "-o", "{empty}/no/deck.pdf"], 1, "folder does not exist"),
        (["{shapes}", "-o", "deck.docx"], 1, "cannot be told from its ending"),
        (["{shapes}", "-o", "x" * 300 + ".pdf"], 1, "Choose a shorter name"),
        (["{shapes}", "-o", "x" * 300, "--format", "png"], 1, "Choose a shorter name"),
        (["{shapes}", "--title", "x" * 81], 1, "It must be text of at most 80 letters."),
        (["{shapes}", "--background", "hsv(0,900%,100%)"], 1, "It must be a colour"),
        ([""], 1, "is empty"),
        (["set:dragons"], 1, "no built-in set"),
        (["--shape", "oval"], 2, "--shape"),
    ],
)
def test_bad_input_is_explained_and_harms_nothing(shapes, tmp_path, arguments, status, message):
    (tmp_path / "empty").mkdir()
    (target := tmp_path / "deck.pdf").write_bytes(b"earlier")
    given = [argument.format(shapes=shapes, empty=tmp_path / "empty") for argument in arguments]
    assert message in run("make", "-o", target, *given, status=status).stderr
    assert target.read_bytes() == b"earlier" and len(list(tmp_path.iterdir())) == 2


def test_an_unforeseen_failure_is_a_sentence_and_its_trace_is_in_the_log(monkeypatch, capsys):
    monkeypatch.setattr(bare_design, "blocks", lambda *_, **__: 1 / 0)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    assert main.run(["blocks"], None) == 1
    assert capsys.readouterr().err.endswith(f"The details are in {log.path()}.\n")
    assert "1 / 0" in log.read()


def test_a_word_list_is_never_overwritten_by_its_own_deck(tmp_path):
    (path := tmp_path / "words.csv").write_text("a\nb\nc")
    assert "one of the sources" in run("make", path, "-o", path, status=1).stderr


@pytest.mark.parametrize(
    "text",
    [
        "0 1\n1 2\n0 2",
        "Card 1: a b, c\nCard 2: c, d\nCard 3: d, a b",
        "1 1 0\n0 1 1\n1 0 1",
        "[('a', 'b'), ('b', 'c'), ('a', 'c')]",
        "Symbol 1,Symbol 2,Card,Notes\na,b,1,\nb,c,2,torn\na,c,,",
        "1. [0, 1]\n2. [1, 2]\n3. [0, 2]",
        "Card;Symbol 1;Symbol 2\r\n1;a;b\r\n2;b;c\r\n3;a;c\r\n",
        '{"x": ["a", "b"], "y": ["b", "c"], "z": ["a", "c"]}',
    ],
)
def test_check_reads_anyones_list(tmp_path, text):
    (tmp_path / "cards").write_text(text)
    result = as_json("check", tmp_path / "cards")
    assert (result["valid"], result["cards"], result["symbols"]) == (True, 3, 3)


def test_check_names_the_offending_pairs_and_recognises_other_games(tmp_path):
    (path := tmp_path / "cards.txt").write_text("a b\nb c\nc d")
    assert "Cards 1 and 3 share no symbol." in run("check", path, status=1).stdout
    path.write_text(run("blocks", "--game", "twin").stdout)
    assert "--game twin" in run("check", path, status=1).stderr
    assert "exactly two" in run("check", path, "--game", "twin").stdout


def test_blocks_plan_and_templates(shapes):
    assert run("blocks", "--order", 1, "--method", "singer", "--matrix").stdout == "1 1 0\n0 1 1\n1 0 1\n"
    assert len(as_json("blocks")["cards"]) == 57
    assert "No full deck" in run("blocks", "--per-card", 7).stderr
    plans = [
        (p["cards"], p["per_card"], p["symbols"], p["missing"]) for p in as_json("plan", "--pictures", 56)["plans"]
    ]
    assert {(31, 6, 31, 0), (49, 8, 56, 0), (57, 8, 57, 1)} <= set(plans)
    assert as_json("plan", shapes)["plans"][1]["sit_out"] == [f"shape {n}" for n in range(8, 14)]
    assert all(
        name in run("templates").stdout for name in ("letter", "avery-5295", "gamecrafter-circle", "set:animals")
    )
    assert "Did you mean “make”" in launch("mkae", status=2).stderr


@pytest.mark.parametrize(("game", "count"), [("twin", 11), ("triple", 4)])
def test_the_other_games(shapes, tmp_path, game, count):
    made = as_json(
        "make", shapes, "--game", game, "--extras", "rules,answers", "-o", tmp_path / "a.pdf", "-o", tmp_path / "a.json"
    )
    assert len(made["cards"]) == count and as_json("check", tmp_path / "a.json")["game"] == game


def test_paper_follows_the_locale(shapes, tmp_path):
    launch("make", shapes, "-o", tmp_path / "a.rondelle", env={"LC_ALL": "en_US.UTF-8"})
    assert rondelle.load(tmp_path / "a.rondelle").settings.paper.name == "letter"


def test_a_console_that_is_not_utf8(shapes, tmp_path):
    shutil.copy(shapes / "shape 1.png", tmp_path / "猫.png")
    for encoding in ("ascii", "cp1252"):
        assert "\\u732b" in launch("symbols", tmp_path, env={"PYTHONIOENCODING": encoding}).stdout
        assert as_json("symbols", tmp_path, by=launch, env={"PYTHONIOENCODING": encoding})["symbols"][0]["name"] == "猫"


def test_names_that_windows_forbids():
    assert [files.portable_name(name) for name in ("CON", "nul.png", 'a<b>:"c?', "dots. ", "../up")] == [
        "_CON",
        "_nul.png",
        "a_b___c_",
        "dots",
        ".._up",
    ]


def test_a_target_locked_by_a_viewer(small, tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "Access is denied")  # as on Windows

    (target := tmp_path / "deck.pdf").write_bytes(b"earlier")
    monkeypatch.setattr(os, "replace", locked)
    with pytest.raises(rondelle.RondelleError, match="Close it if it is open"):
        rondelle.export_pdf(small, target)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]


def test_a_script_needs_no_main_guard_and_loads_no_qt(shapes, tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import sys, rondelle\n"
        "rondelle.export_pdf(rondelle.make_deck(sys.argv[1]), sys.argv[2], paper='a4')\n"
        "print([name for name in sys.modules if 'PySide' in name], rondelle.__all__)\n"
    )
    printed = subprocess.check_output([sys.executable, script, shapes, tmp_path / "a.pdf"], text=True)
    assert printed == "[] ['Deck', 'RondelleError', 'blocks', 'export_pdf', 'load', 'make_deck', 'save']\n"


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="cannot limit the cores here")
def test_one_core_gives_the_same_bytes(shapes, tmp_path):
    run("make", shapes, "-o", tmp_path / "all.pdf")
    one = {min(os.sched_getaffinity(0))}
    launch(
        "make",
        shapes,
        "-o",
        tmp_path / "one.pdf",
        env={"RONDELLE_CACHE": str(tmp_path)},
        preexec_fn=lambda: os.sched_setaffinity(0, one),
    )
    assert (tmp_path / "all.pdf").read_bytes() == (tmp_path / "one.pdf").read_bytes()


@needs.posix
@pytest.mark.parametrize("target", [["deck.pdf"], ["deck.rondelle"], ["cards", "--format", "png"]])
def test_a_full_disk(shapes, tmp_path, target):
    import resource

    def no_file_over_10_kb():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    (tmp_path / "deck.pdf").write_bytes(b"earlier")
    arguments = ["make", shapes, "--effort", "quick", "--json", "-o", *target]
    result = launch(*arguments, status=1, cwd=tmp_path, preexec_fn=no_file_over_10_kb)
    assert "cannot be written" in json.loads(result.stdout)["error"]
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]


def test_wildcards_in_sources_are_expanded_where_the_shell_has_left_them(shapes, tmp_path):
    folder = shutil.copytree(shapes, tmp_path / "holiday [2]")
    names = sorted(path.name for path in folder.iterdir())
    assert [each["file"] for each in as_json("symbols", folder / "*.png")["symbols"]] == names
    opened = []
    assert main.run([str(folder / "*.p?g")], lambda sources: opened.extend(sources) or 0) == 0
    assert opened == [str(folder / name) for name in names]
    assert "*.gif" in run("symbols", folder / "*.gif", status=1).stderr


@pytest.mark.parametrize("command", ["--help", "make --help", "blocks --order 5", "templates"])
def test_the_light_commands_load_no_heavy_library(command):
    loaded = launch(*command.split(), env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.split()
    assert {"click", "numpy", "PIL", "pydantic", "pydantic_core", "PySide6"}.intersection(loaded) == {"click"}


@needs.posix
def test_a_folder_export_has_the_usual_permissions(shapes, tmp_path):
    launch("symbols", shapes, "--to", tmp_path / "out", umask=0o022)
    assert {path.stat().st_mode & 0o777 for path in tmp_path.rglob("*")} == {0o755, 0o644}
