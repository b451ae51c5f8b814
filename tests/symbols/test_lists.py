"""Lists as teachers have them."""

import shutil
import zipfile

import pytest

import rondelle
from rondelle.base.messages import in_english
from rondelle.symbols import importer
from rondelle.symbols.model import Picture, Word
from rondelle.symbols.sources.lists import list_parser
from rondelle.symbols.sources.lists.table import ListOptions, TypedList
from rondelle.symbols.sources.lists.tables import number_formats
from support import commands, needs

PAIRS = [["perro", "dog"], ["gato", "cat"], ["el árbol", "fig-tree"], ["vaca", "cow"], ["oso", "bear"], ["pez", "fish"]]
WORDS = [pair[:1] for pair in PAIRS]


def rows(form):
    return "".join(form.format(a=a, b=b, n=n, letter="abcdef"[n - 1]) + "\n" for n, (a, b) in enumerate(PAIRS, 1))


def cells(source, literal=False):
    return [[cell for cell, _ in row] for row in list_parser.parse_list(source, ListOptions(literal)).entries()]


def written(path, text):
    path.write_text(text, "utf-8")
    return path


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.txt", "#separator:tab\n#html:false\n" + rows("{a}\t{b}"), PAIRS),
        ("a.txt", "#separator:Semicolon\n#deck column:1\n#columns:Deck;One;Two\n" + rows("x{n};{a};{b}"), PAIRS),
        (
            "a.txt",
            "#html:true\n#tags column:3\n" + rows("<b>{a}</b>[sound:{n}.mp3]\t<div>{b}&nbsp;</div>\tt{n}"),
            PAIRS,
        ),
        ("a.txt", rows("<b>{a}</b>\t{{{{c1::{b}::hint}}}}"), PAIRS),
        ("a.csv", "expression,meaning,tags,guid,level\n" + rows("{a},{b},set{n} pets,x{n}q,1"), PAIRS),
        ("a.csv", rows("{n},{a},{b},unit{n},158800000{n}123"), PAIRS),
        ("a.csv", "Spanisch;Englisch (UK);Beispiel\n" + rows("{a};{b};Mira {a}"), PAIRS),
        ("a.csv", "es,en\n" + rows("{a},{b}"), PAIRS),
        *(("a.csv", f"{heading} 1,{heading} 2\n" + rows("{a},{b}"), PAIRS) for heading in ("Form", "Face")),
        *(("a.txt", rows(f"{{a}}{mark}{{b}}"), PAIRS) for mark in (" - ", " – ", " = ", "=", " : ", ": ", " → ")),
        ("a.txt", "Week 3\n" + rows("{n}. {a} - {b}"), PAIRS),
        *(("a.txt", rows(marker + "{a}"), WORDS) for marker in ("{letter})\t", "({letter}) ", "{letter}. ", "{n})")),
        ("a.txt", rows("{n}. {a}") + "7.\n8. \n", WORDS),
        ("a.txt", "•\n" + rows("• {a} - {b}"), PAIRS),
        ("a.csv", "Spanish,English\n" + rows("{n}. {a},{b}") + "7.,\n", PAIRS),
        ("a.txt", ", ".join(a for a, _ in PAIRS) + ".", WORDS),
        ("a.txt", ", ".join(a for a, _ in PAIRS) + ", .", WORDS),
        ("a.txt", "100,200,300,400", [["100"], ["200"], ["300"], ["400"]]),
        ("a.txt", "1,000, 2,000, 0,5", [["1,000"], ["2,000"], ["0,5"]]),
        ("a.txt", "a) 3 + 4 = 7\nb) 60 s = 1 h\nc) 5 x 2 = 10", [["3 + 4", "7"], ["60 s", "1 h"], ["5 x 2", "10"]]),
        ("a.txt", "front - back\nlesson - leçon", [["front", "back"], ["lesson", "leçon"]]),
        ("a.txt", "#html:true\n2<SUP>3</SUP>\nH<sub>2</sub>O", [["2³"], ["H₂O"]]),
        ("a.txt", "Week 4 spelling\n\nName: ______\n" + rows("{a}"), WORDS),
        ("a.csv", "Sound,Word\n" + rows("{a},{b}"), PAIRS),
        ("a.csv", rows("10{n},{a},{b}"), PAIRS),
        ("a.csv", "Spanish word,English meaning\n" + rows("{a},{b}"), PAIRS),
        ("a.csv", "Latin,Greek,Latin,Greek\na,b,e,f\nc,d,,", [["a", "b"], ["c", "d"], ["e", "f"]]),
        ("a.txt", "犬、猫、牛", [["犬"], ["猫"], ["牛"]]),
        ("a.txt", "7 × 8 = 56\n9 - 4 = 5", [["7 × 8", "56"], ["9 - 4", "5"]]),
        ("a.csv", "English,anglais\nFrench,français", [["English", "anglais"], ["French", "français"]]),
        (
            "a.csv",
            "1,one,uno\n2,two,dos\n3,three,tres",
            [["1", "one", "uno"], ["2", "two", "dos"], ["3", "three", "tres"]],
        ),
        ("a.csv", '"der Hund\ndie Hunde",dog\ndie Kuh,cow', [["der Hund\ndie Hunde", "dog"], ["die Kuh", "cow"]]),
        ("a.txt", '"der Hund\r\ndie Hunde"\tdog\r\n"Kuh"\tcow', [["der Hund\ndie Hunde", "dog"], ['"Kuh"', "cow"]]),
    ],
)
def test_a_list_is_understood(tmp_path, name, text, expected):
    assert cells(written(tmp_path / name, text)) == expected


@pytest.mark.parametrize(
    "lines",
    [
        ["9 - 4", "8 - 1", "7 - 6"],
        ["12 : 4", "15 : 3", "20 : 5"],
        ["x + 3 = 7", "2x = 10", "y - 1 = 4"],
        ["¾ - ½", "√9 - 1", "10 cm - 4 cm"],
        ["3 + ... = 7", "5 + … = 9", "2 + ☐ = 5"],
        ["3:30", "4:15", "12:00"],
        ["J. Adams", "A. Lincoln", "T. Jefferson"],
        ["go, went, gone", "see, saw, seen", "do, did, done"],
        ["cat", "dog - a pet", "sun", "<b>", "ice-cream"],
    ],
)
def test_what_only_looks_like_a_pattern_stays(lines):
    assert cells(TypedList("\n".join(lines))) == [[line] for line in lines]


@needs.qt
def test_one_line_says_how_it_was_understood_and_guessing_can_be_switched_off(tmp_path):
    path = written(tmp_path / "a.txt", rows("{letter}) {a} - {b}"))
    (account,) = commands.as_json("symbols", path)["warnings"]
    assert all(
        part in account for part in ("6 symbols, such as “perro / dog”", "parted at “-”", "bullets", "--literal")
    )
    literally = commands.run("symbols", path, "--literal")
    assert literally.stderr == "a.txt gives 6 symbols, such as “a) perro - dog”.\n"


def test_a_cell_names_its_picture_with_or_without_the_ending(tmp_path, shapes):
    (tmp_path / "collection.media").mkdir()
    for n, (_, name) in enumerate(PAIRS[:-1], 1):
        shutil.copy(shapes / f"shape {n}.png", tmp_path / "collection.media" / f"{name.title()}.png")
    lists = {"a.csv": "Word,Picture\n" + rows("{a},{b}"), "b.csv": rows("{a},{b}")}
    lists["c.txt"] = "#html:true\n" + rows('"{a}<br><img src=""{b}.png"">"')
    for name, text in lists.items():
        found = importer.read([written(tmp_path / name, text)])
        assert [set(map(type, symbol.recipes)) for symbol in found.symbols] == [{Picture, Word}] * 5 + [{Word}], name
        assert [file.removesuffix(".png") for file, _ in found.skipped] == ["fish"]
    assert not any(symbol.pictures for symbol in importer.read([written(tmp_path / "d.txt", rows("{b}"))]).symbols)


@needs.qt
def test_a_line_break_in_a_cell_is_printed_and_saved(tmp_path):
    deck = rondelle.make_deck(written(tmp_path / "a.csv", '"one\ntwo"\none two three\nsix'), effort="quick")
    broken = deck.symbols[0]
    assert (broken.name, broken.forms[0].notes) == ("one two", ())
    assert broken.forms[0].parts[0].box.width < 1.3 * broken.forms[0].parts[0].box.height
    rondelle.save(deck, tmp_path / "a.rondelle")
    assert rondelle.load(tmp_path / "a.rondelle") == deck


def packed(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def test_a_word_document(tmp_path, shapes):
    def document(body):
        text = f'<w:document xmlns:w="urn:w" xmlns:r="urn:r"><w:body>{body}</w:body></w:document>'
        links = '<links><link Id="p" Target="media/image1.png"/></links>'
        picture = (shapes / "shape 1.png").read_bytes()
        members = {"word/document.xml": text, "word/_rels/document.xml.rels": links, "word/media/image1.png": picture}
        return packed(tmp_path / "a.docx", members)

    line = "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>{a}</w:t><w:tab/></w:r><w:r><w:t>{b}</w:t></w:r>"
    assert cells(document(rows(line + "<w:del><w:r><w:t>gone</w:t></w:r></w:del></w:p>"))) == PAIRS
    cell = "<w:tc><w:p><w:r>{}</w:r></w:p></w:tc>".format
    table = rows("<w:tr>" + cell("<w:t>{a}</w:t>") + cell("<w:t>{b}</w:t>") + "</w:tr>")
    assert cells(document(f"<w:p><w:r><w:t>Name:</w:t></w:r></w:p><w:tbl>{table}</w:tbl>")) == PAIRS
    power = '<w:p><w:r><w:t>{n}</w:t></w:r><w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>2</w:t></w:r>'
    assert cells(document(rows(power + "</w:p>")))[:2] == [["1²"], ["2²"]]
    table = table.replace("<w:t>dog</w:t>", '<w:blip r:embed="p"/>')
    assert list(map(type, importer.read([document(f"<w:tbl>{table}</w:tbl>")]).symbols[0].recipes)) == [Word, Picture]


def test_an_open_document_spreadsheet(tmp_path):
    cell = "<table-cell><annotation><p>a note</p></annotation><p>{}</p></table-cell>".format
    empty = '<table-cell number-columns-repeated="16000"/>'
    table = rows("<table-row>" + cell("{a}") + cell("<span>{b}</span>") + empty + "</table-row>").replace(
        "el ", "el<s/>"
    )
    rest = f'<table-row number-rows-repeated="1000000">{empty}</table-row>'
    sheets = f"<table>{rest}</table><table>{table}{rest}</table>"
    text = f"<document><body><spreadsheet>{sheets}</spreadsheet></body></document>"
    path = packed(tmp_path / "a.ods", {"content.xml": text})
    assert cells(path) == PAIRS
    assert "6 symbols" in in_english(list_parser.parse_list(path).summary())


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (0.4, "# ?/10", "4/10"),
        (1.75, "# ?/?", "1 3/4"),
        (1.5, "?/?", "3/2"),
        (2.5, "0", "3"),
        (1.005, "0.00", "1.01"),
        (0.125, "0%", "13%"),
        (-5, "$#,##0.00", "-$5.00"),
        (-1234.5, "#,##0.00;[Red]\\(#,##0.00\\)", "(1,234.50)"),
        (2, "0.00\\ [$€-407]", "2.00 €"),
        (12, '0" cm"', "12 cm"),
        (1500, '0.0,"k"', "1.5k"),
        (5550199, "000-0000", "555-0199"),
        (12345, "0.0E+00", "1.2E+04"),
        (0.1 + 0.2, "General", "0.3"),
        (15.5 / 24, "h:mm AM/PM", "3:30 PM"),
        (3 / 24, "hh:mm", "03:00"),
        (1.5, "[h]:mm", "36:00"),
    ],
)
def test_a_number_reads_as_the_spreadsheet_shows_it(number, code, shown):
    assert number_formats.format_number(number, code).strip() == shown
