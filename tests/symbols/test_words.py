import csv
import itertools
import shutil
from functools import partial

import openpyxl
import pytest
from lxml import etree

import rondelle
from rondelle import RondelleError
from rondelle.base.messages import in_english
from rondelle.base.pool import pool
from rondelle.export.pages import cards
from rondelle.symbols import importer
from rondelle.symbols.model import Picture, Word
from rondelle.symbols.sources.lists import list_parser, tables
from rondelle.symbols.sources.lists.table import TypedList
from rondelle.symbols.sources.lists.tables import delimited
from rondelle.symbols.words import typesetter
from support import needs
from support.measuring import pdf_of, texts_on, written

WORDS = ["crème brûlée", "œuf", "Straße", "6", "=1+1", "<b>&", "cat", "dog", "sun", "tree", "fish", "moon", "star"]


def entries(tmp_path, name, content):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    table = list_parser.parse_list(tmp_path / name)
    return [[cell for cell, _ in row] for row in table.entries()], list(map(in_english, table.guesses))


def write_workbook(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)


def test_the_same_words_however_they_were_saved(tmp_path):
    write_workbook(tmp_path / "w.xlsx", [[None, int(word) if word.isdigit() else word] for word in WORDS])
    for name, content in {
        "plain.txt": "\n".join(WORDS),
        "notepad.txt": "\r\n".join(WORDS).encode("utf-16"),
        "unmarked.txt": "\r\n".join(WORDS).encode("utf-16-le"),
        "mac.txt": "\r".join(f"  {word}\u00a0" for word in WORDS).replace("è", "e\u0300"),
        "excel.csv": "".join(f"{word};\r\n" for word in ["Word", *WORDS]).encode("cp1252"),
        "titled.csv": "Week 3,,\n,,\n,Word,\n" + "".join(f',"{word}",\n,,\n' for word in WORDS),
        "numbered.tsv": "No.\tWords\n" + "".join(f"{n}\t{word}\n" for n, word in enumerate(WORDS)),
        "book.xlsx": (tmp_path / "w.xlsx").read_bytes(),
    }.items():
        found, notes = entries(tmp_path, name, content)
        assert found == [[word] for word in WORDS], name
        assert any("header" in note for note in notes) == name.endswith("sv")


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.txt", "yes, please\nno; thanks", [["yes, please"], ["no; thanks"]]),
        ("a.csv", "half;0,5\nquarter;0,25", [["half", "0,5"], ["quarter", "0,25"]]),
        ("a.csv", "cat\nyes, please\ndog", [["cat"], ["yes, please"], ["dog"]]),
        ("a.csv", "sep=;\na,b;c\nd;e", [["a,b", "c"], ["d", "e"]]),
        ("a.csv", "cat, dog, sun", [["cat"], ["dog"], ["sun"]]),
        ("a.csv", "English,French\ndog,chien\ncat,chat", [["dog", "chien"], ["cat", "chat"]]),
        ("a.txt", "word1\nword2\nword3\nword4", [["word1"], ["word2"], ["word3"], ["word4"]]),
        ("a.csv", "Word 1,Word 2\nno,non\nyes,oui", [["no", "non"], ["yes", "oui"]]),
        ("a.txt", "name\nage\ntown", [["name"], ["age"], ["town"]]),
        ("a.csv", "```csv\ndog,chien\ncat,chat\n```\n", [["dog", "chien"], ["cat", "chat"]]),
        ("a.csv", "# Week 3\nEnglish,French,Notes\ndog,chien,easy\ncat,chat,", [["dog", "chien"], ["cat", "chat"]]),
        ("a.txt", "• cat\n• dog\n• sun", [["cat"], ["dog"], ["sun"]]),
        ("a.txt", "1. cat\n2. dog\n3) sun", [["cat"], ["dog"], ["sun"]]),
        ("a.txt", "-1\n-2\n-3", [["-1"], ["-2"], ["-3"]]),
        ("a.csv", "cat,noun\ndog,noun\nsun,noun", [["cat"], ["dog"], ["sun"]]),
        ("a.csv", "0,5\n0,25\n0,75", [["0,5"], ["0,25"], ["0,75"]]),
        ("a.tsv", "7\t49\n8\t64\n9\t81", [["7", "49"], ["8", "64"], ["9", "81"]]),
    ],
)
def test_lists(tmp_path, name, content, expected):
    assert entries(tmp_path, name, content)[0] == expected


def test_a_workbooks_numbers_read_as_it_shows_them(tmp_path):
    shown = {"1/4": (0.25, "# ?/?"), "£1.50": (1.5, '"£"#,##0.00'), "25%": (0.25, "0%"), "007": (7, "000")}
    book = openpyxl.Workbook()
    for row, (number, style) in enumerate(shown.values(), 1):
        book.active.cell(row, 1, number).number_format = style
    book.save(tmp_path / "w.xlsx")
    assert tables.read_rows(tmp_path / "w.xlsx", []) == [[text] for text in shown]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", " \n\n", "no words"),
        ("a.txt", "word\n" * 2003, "limit of 2000 words"),
        ("a.txt", "x" * 5_000_001, "limit of 5 MB"),
        ("a.csv", "a,b,c,d,e\nf,g,h,i,j", "a row cannot be told to be one symbol"),
        ("a.csv", 'cat\n"dog\nsun', "never closed"),
        ("a.txt", b"\x01\x02\x03\x00\xff", "not readable text"),
        ("a.txt", b"cat\x00\ndog\nsun\nsky\n\n", "not readable text"),
        ("a.xlsx", b"PK\x03\x04 torn", "not a readable workbook"),
    ],
    ids=range(8),
)
def test_refusals_name_the_cause(tmp_path, name, content, cause):
    with pytest.raises(RondelleError, match=cause):
        entries(tmp_path, name, content)


def typeset(text, family="", marked=False):
    return pool.result(partial(typesetter.typeset, Word(text, font=family), marked=marked), "reading")


@needs.qt
def test_underlining_wrapping_and_missing_characters():
    assert typeset("6", marked=True).aspect < 0.85 * typeset("8").aspect
    assert [len(typeset(text).lines) for text in ("hippopotamus", "ice cream", "the quick brown fox jumps")] == [
        1,
        1,
        3,
    ]
    assert typeset("a\U000e1234\u0378").missing and not typeset("crème").missing


@needs.qt
def test_a_word_with_nothing_to_draw_is_left_out_when_it_is_read():
    found = importer.read([TypedList("cat\n\u2060\u2060\né")])
    assert [symbol.name for symbol in found.symbols] == ["cat", "é"]
    assert "nothing that can be drawn" in in_english(found.skipped[0].reason)


@needs.fonts
def test_scripts_are_shaped():
    # Shaping joins Arabic letters, and makes one conjunct of these Devanagari ones; a non-joiner stops it.
    for letters in ("سلام", "क्ष"):
        joined, apart = typeset(letters), typeset("\u200c".join(letters).replace("\u200c्", "्"))
        assert not joined.missing and joined.aspect / joined.lettering.em < 0.9 * apart.aspect / apart.lettering.em


@needs.qt
def test_words_stay_text_in_every_output(tmp_path):
    (tmp_path / "w.txt").write_text("\n".join(WORDS), "utf-8")
    deck = rondelle.make_deck(tmp_path / "w.txt", effort="quick", title="<i>&amp;)")
    text = "".join(texts_on(pdf_of(deck)))
    assert all(word in text for word in WORDS)
    drawn = {
        t
        for path in written(deck, tmp_path / "svg", "svg")
        for t in etree.parse(path).xpath("//*[local-name()='title']/text()")
    }
    assert drawn == {*WORDS, "<i>&amp;)"}
    written(deck, tmp_path / "cards.csv")
    with open(tmp_path / "cards.csv", encoding="utf-8-sig", newline="") as file:
        assert set(itertools.chain(*csv.reader(file))) == {"'=1+1" if word == "=1+1" else word for word in WORDS}


def test_a_csv_guards_what_a_spreadsheet_would_run_or_rewrite():
    guarded = ["=1+1", "-2", "'=1", "007", "'007", "1/2", "3-4", "1.50", ".5", "1e3", "10:30", "50%", "(3)", "1" * 16]
    plain = ["0", "6", "144", "'90", "6 × 7", "2 cats", "e", "shape 01", "'tis"]
    (written,) = csv.reader([delimited.as_csv([guarded + plain]).decode("utf-8-sig")])
    assert written == [f"'{word}" for word in guarded] + plain
    assert [delimited.remove_guard(cell) for cell in written] == guarded + plain


@needs.qt
def test_colour_gives_the_match_away_only_on_request(tmp_path):
    (tmp_path / "w.txt").write_text("\n".join(f"word {n}" for n in range(20)))
    for choice, least, most in (("mixed", 0.0, 0.25), ("matching", 1.0, 1.0)):
        deck = rondelle.make_deck(tmp_path / "w.txt", effort="quick", word_colours=choice)
        colours = [
            {s.symbol: g.items[0].colour for s, g in zip(c.spots, cards.draw_symbols(deck, c))} for c in deck.kept
        ]
        same = [a[symbol] == b[symbol] for a, b in itertools.combinations(colours, 2) for symbol in a.keys() & b.keys()]
        assert len(deck.cards) == 16 and least <= sum(same) / len(same) <= most


@needs.qt
def test_forms_from_columns_pictures_and_names(tmp_path, shapes):
    shutil.copy(shapes / "shape 1.png", tmp_path / "dog.png")
    (tmp_path / "w.csv").write_text("dog.png,dog,chien\n7 x 8,56\n4 x 14,56\ngone.png,cat\n../up.png,sun")
    found = importer.read([tmp_path / "w.csv"])
    assert list(map(type, found.symbols[0].recipes)) == [Picture, Word, Word]
    assert {skipped.file for skipped in found.skipped} == {"gone.png", "../up.png"}
    assert rondelle.make_deck(tmp_path / "w.csv").symbols[1].label == "7 x 8 / 56 / 4 x 14"

    deck = rondelle.make_deck(shapes, names="faces", effort="quick")
    shown = [{spot.symbol: spot.form for spot in card.spots} for card in deck.kept]
    assert sum(a[s] != b[s] for a, b in itertools.combinations(shown, 2) for s in a.keys() & b.keys()) == 13 * 4
    captioned = rondelle.make_deck(shapes, names="caption", effort="quick", diameter=25)
    assert captioned.symbols[0].forms[0].parts[-1].art.text == "shape 1"
    assert any("type would print as small" in warning for warning in captioned.warnings)
