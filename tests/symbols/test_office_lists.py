"""Documents and workbooks read as they are shown. The files in saved_lists/ were saved by LibreOffice and pandoc."""

import datetime
import zipfile
from pathlib import Path

import openpyxl
import pytest
from lxml import etree
from openpyxl.styles import Font

from rondelle import RondelleError
from rondelle.base.messages import in_english
from rondelle.symbols.sources import collect
from rondelle.symbols.sources.lists.table import ListOptions
from rondelle.symbols.sources.lists.tables import equations, runs
from support.fuzzing import zipped

SAVED = Path(__file__).parent / "saved_lists"
RAISED = '<vertAlign val="superscript"/>'
PAIRS = [["dog", "chien"], ["cat", "chat"], ["cow", "vache"], ["pig", "cochon"], ["hen", "poule"]]


def read(path, **options):
    table = collect.read_list(path, ListOptions(**options))
    return [[cell.text for cell in row] for row in table.entries()], in_english(table.summary())


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def field(code, result="", inner=""):
    step = '<r><fldChar fldCharType="{}"/></r>'.format
    return step("begin") + f"<r><instrText>{code}</instrText></r>{inner}" + step("separate") + result + step("end")


def document(folder, body, styles=""):
    link = '<links><link Id="a" Type="x/{}" Target="{}"/></links>'.format
    members = {
        "_rels/.rels": link("officeDocument", "/word/document2.xml"),
        "word/_rels/document2.xml.rels": link("styles", "styles.xml"),
        "word/styles.xml": f"<styles>{styles}</styles>",
        "word/document2.xml": f"<document><body>{body}</body></document>",
    }
    (folder / "a.docx").write_bytes(zipped(members))
    return folder / "a.docx"


def workbook(folder, rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(folder / "a.xlsx")
    return folder / "a.xlsx"


@pytest.mark.parametrize("name", ["pandoc.docx", "pandoc.odt", "writer.docx", "writer.odt"])
def test_equations_are_read_as_they_would_be_typed(name):
    rows, summary = read(SAVED / f"maths-{name}")
    questions = [row[0] for row in rows]
    assert questions[:8] == ["1/2", "1 3/4", "5²", "√49", "∛27", "(2+4)/3", "(1+2)²", "6×7"]
    assert questions[8:12] == ["x^(n+1)", "a₁", "2³", "H₂O"]
    assert questions[13:] == ["1/2+1/8", "sin x", "0.3\u0305", "matrix"]
    assert "cannot be read" in summary and "/ matrix”" in summary


@pytest.mark.parametrize(
    ("mathml", "text"),
    [
        ("<msup><mfrac><mn>1</mn><mn>2</mn></mfrac><mn>2</mn></msup>", "(1/2)²"),
        ("<msup><msup><mn>2</mn><mn>3</mn></msup><mn>2</mn></msup>", "(2³)²"),
        ("<mfrac><mfrac><mn>1</mn><mn>2</mn></mfrac><mn>3</mn></mfrac>", "(1/2)/3"),
        ("<mfrac><mn>1</mn><mrow><mn>2</mn><mi>𝑥</mi></mrow></mfrac>", "1/(2x)"),
        ("<mfrac><mn>1</mn><mn>2</mn></mfrac><mi>x</mi>", "1/2 x"),
        ("<mfrac><mrow/><mn>4</mn></mfrac>", "□/4"),
        ("<msqrt><mn>9</mn><mo>+</mo><mn>7</mn></msqrt>", "√(9+7)"),
        ("<msup><mi>e</mi><mrow><mi>a</mi><mi>b</mi></mrow></msup>", "e^(ab)"),
        ("<msup><mn>90</mn><mo>∘</mo></msup>", "90°"),
        ('<mfrac linethickness="0"><mn>5</mn><mn>2</mn></mfrac>', "\ufffd"),
    ],
)
def test_an_equation_keeps_its_meaning_on_one_line(mathml, text):
    assert runs.close_edges(equations.from_mathml(etree.fromstring(f"<math>{mathml}</math>"))) == text


@pytest.mark.parametrize("ending", ["docx", "odt"])
def test_symbol_fonts_changes_fields_controls_and_merged_cells(ending):
    rows, summary = read(SAVED / f"sums-writer.{ending}")
    assert [" = ".join(row) for row in rows] == [
        *("2 × 7 = 14", "8 ÷ 2 = 4", "10¹⁰ = ten billion", "3 + 3 = 6", "3 × 4 = 12", "2 × 6 = 12"),
        *("5 + 4 = 9", "10 + 1 = 11", "π = pi", "☺ = happy"),
    ]
    assert all(f"“{text}”" in summary for text in ("Sums", "Good luck", "secret"))


@pytest.mark.parametrize("ending", ["docx", "odt"])
def test_handouts_give_only_their_words(ending):
    rows, summary = read(SAVED / f"handout-writer.{ending}")
    assert [row[0] for row in rows] == ["spoon", "fork", "plate", "cup", "bed", "lamp", "pillow"]
    assert rows[3] == ["cup", "la tasse"] and "“La chambre”" in summary
    rows, summary = read(SAVED / f"spelling-pandoc.{ending}")
    assert rows == [[word] for word in ("cat", "dog", "horse", "bread", "milk", "ice cream", "cheese")]
    assert "headings: “Spellings”, “Animals”, “Food”" in summary


@pytest.mark.parametrize(
    ("paragraph", "expected"),
    [
        (field("EQ \\f(3,4)"), ["3/4"]),
        (
            field("IF ", run("yes"), inner=field("A", run("1"))),
            ["yes"],
        ),
        (run("1") + "<oMath><f><num><t>1</t></num><den><t>2</t></den></f></oMath>", ["1 1/2"]),
        (run("a") + run("b", '<rStyle val="Secret"/>') + run("c", '<vanish val="0"/>') + run("d", "<strike/>"), ["ac"]),
        (run("a") + '<r><footnoteReference customMarkFollows="1"/><t>*</t></r>', ["a"]),
        (run("a") + f"<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>{run('Click')}</sdtContent></sdt>", ["a"]),
        (f"<Choice><txbxContent><p>{run('a')}</p><p>{run('b')}</p></txbxContent></Choice><Fallback/>", ["a", "b"]),
        (run("a") + f"<pPr><rPr><del/></rPr></pPr></p><p>{run('b')}", ["ab"]),
        (run("1") + run("st", '<vertAlign val="superscript"/>'), ["1st"]),
        (run("2") + run("e", RAISED) + run(" XX") + run("e", RAISED), ["2ᵉ XXᵉ"]),
        (run("1.") + run("o", RAISED) + run(" 2") + run("a", RAISED), ["1.º 2ª"]),
        (run("x") + run("a", RAISED), ["x^a"]),
        (run("3 + ") + run("2", '<position val="1"/>'), ["3 + 2"]),
        (run("cow", '<position val="-8"/>'), ["cow"]),
        (run("10", RAISED), ["10"]),
        (run("5") + run("2", '<position val="6"/><vertAlign val="baseline"/>'), ["5²"]),
        (run("5", '<position val="6"/>') + run("2", '<position val="12"/>'), ["5²"]),
        (run("O") + run("2", '<position val="-2pt"/>'), ["O₂"]),
        ('<r><Choice><symEx char="1F34E"/></Choice><Fallback><t>🍎</t></Fallback></r>', ["🍎"]),
        ("<oMath><f><fPr><ctrlPr><del/></ctrlPr></fPr></f><r><t>5</t><br/></r></oMath>", ["5"]),
        (run("a", "<caps/>"), ["A"]),
        (run("x") + "<r><object/></r>", []),
        (run("x") + '<r><sym font="Webdings" char="F021"/></r>', []),
    ],
)
def test_what_a_paragraph_shows(tmp_path, paragraph, expected):
    hiding = '<style styleId="Base"><rPr><vanish/></rPr></style><style styleId="Secret"><basedOn val="Base"/></style>'
    rows, summary = read(document(tmp_path, f"<p>{run('cat')}</p><p>{paragraph}</p>", hiding))
    assert rows == [["cat"], *([text] for text in expected)]
    assert ("cannot be read" in summary) == (not expected)


@pytest.mark.parametrize(
    ("before", "position", "expected"),
    [
        ("5", "4% 100%", "52"),
        ("5", "0% 58%", "52"),
        ("5", "33%", "5²"),
        ("5", "super 58%", "5²"),
        ("O", "-8% 58%", "O₂"),
        ("", "33% 58%", "2"),
    ],
)
def test_only_a_clear_shift_within_an_odt_line_is_a_power_or_an_index(tmp_path, before, position, expected):
    style = f'<style family="text" name="T"><text-properties text-position="{position}"/></style>'
    body = f'<body><p>{before}<span style-name="T">2</span></p></body>'
    (tmp_path / "a.odt").write_bytes(zipped({"content.xml": f"<document>{style}{body}</document>"}))
    assert read(tmp_path / "a.odt")[0] == [[expected]]


def test_words_outside_the_table_are_named_with_the_way_to_use_them(tmp_path):
    table = "".join(f"<tr><tc><p>{run(word)}</p></tc></tr>" for word, _ in PAIRS)
    summary = read(document(tmp_path, f"<tbl>{table}</tbl><p>{run('barn')}</p>"))[1]
    assert "left out: “barn”. To use words from there, type them in" in summary


def test_a_heading_is_known_by_its_styles_name_unless_every_word_has_it(tmp_path):
    style = '<style styleId="berschrift1"><name val="heading 1"/></style>'
    headed = "".join(f'<p><pPr><pStyle val="berschrift1"/></pPr>{run(word)}</p>' for word in ("eins", "zwei"))
    plain = "".join(f"<p>{run(word)}</p>" for word, _ in PAIRS)
    assert read(document(tmp_path, headed + plain, style))[0] == [pair[:1] for pair in PAIRS]
    assert read(document(tmp_path, headed, style))[0] == [["eins"], ["zwei"]]


@pytest.mark.parametrize("ending", ["xlsx", "ods"])
def test_a_workbook_gives_what_one_sheet_shows(ending):
    path = SAVED / f"book-calc.{ending}"
    rows, summary = read(path)
    assert rows[:3] == [["spoon", "Löffel"], ["fork", "Gabel"], ["plate", "Teller"]]
    assert rows[5:] == [["pan"], ["oven", "Ofen"]]
    for told in ("“pan / #N/A”", "“Kitchen” was read, and not “Cover”, “Prices”", "hidden row", "hidden column"):
        assert told in summary
    rows, summary = read(path, sheet="Prices")
    assert (rows[0], rows[-1]) == (["bread", "2.50"], ["tea", "1.75"])
    assert "“(€)”" in summary and "“Total / 12.70”" in summary


def test_the_sheet_that_was_open_in_calc(tmp_path):
    with zipfile.ZipFile(SAVED / "book-calc.ods") as archive:
        settings = '<settings><config-item name="ActiveTable">Prices</config-item></settings>'
        (tmp_path / "a.ods").write_bytes(zipped({"content.xml": archive.read("content.xml"), "settings.xml": settings}))
    assert read(tmp_path / "a.ods")[0][0] == ["bread", "2.50"]


def test_a_formula_without_a_result_is_named(tmp_path):
    rows, summary = read(workbook(tmp_path, [*PAIRS, ["fox", "=UPPER(A6)"]]))
    assert rows == [*PAIRS, ["fox"]] and "=UPPER(A6)" in summary
    with pytest.raises(RondelleError, match="#REF!"):
        read(workbook(tmp_path, [["#REF!"]]))


def test_dates_beside_words_among_fractions_and_to_be_learnt(tmp_path):
    days = [[word, datetime.date(2026, 3, day)] for day, (word, _) in enumerate(PAIRS, 1)]
    assert read(workbook(tmp_path, days))[0] == [pair[:1] for pair in PAIRS]
    rows, summary = read(workbook(tmp_path, [["3/13", "a"], [datetime.date(2026, 1, 2), "half"], ["15/16", "b"]]))
    assert rows[1] == ["half"] and "“2026-01-02” is stored as a date" in summary
    events = [["Moon", datetime.date(1969, 7, 20)], ["Wall", datetime.date(1989, 11, 9)]]
    assert read(workbook(tmp_path, events))[0] == [["Moon", "1969-07-20"], ["Wall", "1989-11-09"]]


def test_a_sheets_formatting_marks_its_header_and_its_merged_cells(tmp_path):
    def format(sheet):
        sheet["A1"].font = sheet["B1"].font = Font(bold=True)
        sheet["A6"].font = sheet["B6"].font = Font(strike=True)
        sheet.merge_cells("B2:B3")

    rows = [["ours", "theirs"], *PAIRS]
    assert read(workbook(tmp_path, rows))[0] == rows
    assert read(workbook(tmp_path, rows, format))[0] == [PAIRS[0], ["cat", "chien"], *PAIRS[2:4]]
    assert read(workbook(tmp_path, rows, lambda sheet: setattr(sheet, "freeze_panes", "A2")))[0] == PAIRS


def test_a_number_in_an_unknown_format_is_named(tmp_path):
    def format(sheet):
        sheet["A1"].number_format = '[=1]0" cat";0" cats"'

    rows, summary = read(workbook(tmp_path, [[2], [3]], format))
    assert rows == [["2"], ["3"]] and "without their format: “2”" in summary
