"""What the window's table offers for a list, the command line offers too."""

from pathlib import Path

import pytest

from support.commands import as_json, run

BOOK = Path(__file__).parents[1] / "symbols" / "saved_lists" / "book-calc"
ROWS = "dog,chien\ncat,chat\ncow,vache\nhen,poule\n"


@pytest.mark.parametrize(
    ("first_row", "flags", "first_symbol", "is_told_the_flag"),
    [
        ("Ours,Theirs", [], "Ours", True),
        ("Ours,Theirs", ["--header"], "dog", False),
        ("Ours,Theirs", ["--no-header"], "Ours", False),
        ("English,French", [], "dog", False),
        ("English,French", ["--no-header"], "English", False),
        ("English,French", ["--literal", "--header"], "dog", False),
    ],
)
def test_the_user_decides_whether_the_first_row_is_a_header(tmp_path, first_row, flags, first_symbol, is_told_the_flag):
    (tmp_path / "words.csv").write_text(f"{first_row}\n{ROWS}")
    result = as_json("symbols", tmp_path / "words.csv", *flags)
    assert result["symbols"][0]["faces"][0] == first_symbol
    assert any("(--header)" in warning for warning in result["warnings"]) is is_told_the_flag


@pytest.mark.parametrize("flags", [[], ["--literal"]])
def test_a_header_that_was_asked_for_is_named_and_is_no_warning(tmp_path, flags):
    (tmp_path / "words.csv").write_text(f"Ours,Theirs\n{ROWS}")
    assert as_json("symbols", tmp_path / "words.csv", "--header", *flags)["warnings"] == []
    result = run("symbols", tmp_path / "words.csv", "--header", *flags)
    assert "“Ours, Theirs” was taken as its header" in result.stdout + result.stderr


def test_an_option_that_nothing_can_follow_is_warned_of(shapes, tmp_path):
    (tmp_path / "words.csv").write_text(ROWS)
    [warning] = as_json("symbols", tmp_path / "words.csv", "--sheet", "Food")["warnings"]
    assert warning == "--sheet applies only to workbooks, and words.csv is none."
    [warning] = as_json("symbols", shapes / "shape 1.png", "--no-header")["warnings"]
    assert warning == "--header applies only to lists, and there are none."


@pytest.mark.parametrize("ending", [".xlsx", ".ods"])
def test_a_workbooks_sheet_is_chosen_by_its_name(ending):
    book = BOOK.with_suffix(ending)
    assert "(--sheet)" in " ".join(as_json("symbols", book)["warnings"])
    chosen = as_json("symbols", book, "--sheet", "prices")
    assert chosen["symbols"][0]["faces"][0] == "bread" and "(--sheet)" not in " ".join(chosen["warnings"])
    error = as_json("symbols", book, "--sheet", "Price", status=1)["error"]
    assert "no sheet “Price”" in error and "“Kitchen”" in error
