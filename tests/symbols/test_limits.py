"""Each limit on a source, just below its bound, at it and just above it. Costly limits are lowered first."""

import gzip
import io

import openpyxl
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from rondelle import RondelleError
from rondelle.base.messages import in_english
from rondelle.symbols.pictures.decode import pdf_pages, raster, svg_render, svg_sanitise
from rondelle.symbols.sources import collect, picture_search
from rondelle.symbols.sources.lists import tables
from rondelle.symbols.sources.lists.table import ListOptions, TypedList
from support.fuzzing import zipped
from support.pictures import encoded, svg


def check_bound(read, bound, refusal):
    read(bound - 1)
    read(bound)
    for size in (bound + 1, bound + 2):
        with pytest.raises(RondelleError, match=refusal):
            read(size)


def collected(source, literal=False):
    return collect.collect_sources([source], False, ListOptions(literal))


def write_list(path, rows):
    def joined(row_form, cell_form):
        return "".join(row_form.format("".join(map(cell_form.format, row))) for row in rows)

    open_table = "<table>" + joined("<table-row>{}</table-row>", "<table-cell><p>{}</p></table-cell>") + "</table>"
    match path.suffix:
        case ".txt" | ".tsv" | ".csv":
            path.write_text("\n".join(("," if path.suffix == ".csv" else "\t").join(row) for row in rows), "utf-8")
        case ".xlsx":
            book = openpyxl.Workbook()
            for row in rows:
                book.active.append([cell or None for cell in row])
            book.save(path)
        case ".docx":
            table = joined("<tr>{}</tr>", "<tc><p><r><t>{}</t></r></p></tc>")
            path.write_bytes(zipped({"word/document.xml": f"<document><tbl>{table}</tbl></document>"}))
        case ".odt" | ".ods":
            kind = "text" if path.suffix == ".odt" else "spreadsheet"
            path.write_bytes(zipped({"content.xml": f"<d><body><{kind}>{open_table}</{kind}></body></d>"}))
    return path


def words(count):
    return [f"w{number}" for number in range(count)]


@pytest.mark.parametrize("ending", [".txt", ".csv", ".tsv", ".xlsx", ".ods", ".docx", ".odt"])
def test_the_words_in_each_format(tmp_path, ending):
    def read(count):
        path = write_list(tmp_path / f"a{ending}", [[word] for word in words(count)])
        assert len(collect.read_list(path).entries()) == count

    check_bound(read, 2000, f"a{ending} is over the limit of 2000 words")


@pytest.mark.parametrize(
    ("top", "between", "literal"),
    [
        ("", "\n", True),
        ("", ", ", False),
        ("# A comment\nName: ______\nWeek 3\nWord\n", "\n", False),
        ("#separator:tab\n#columns:Front\n", "\n", False),
    ],
)
def test_only_the_words_count_however_they_are_laid_out(top, between, literal):
    def read(count):
        assert len(collected(TypedList(top + between.join(words(count))), literal).requests) == count

    check_bound(read, 2000, "over the limit of 2000 words")


@pytest.mark.parametrize("ending", [".xlsx", ".ods"])
def test_a_sheet_loses_no_column_silently(tmp_path, ending):
    def read(count):
        assert len(collected(write_list(tmp_path / f"a{ending}", [words(count)])).requests) == count

    check_bound(read, 1100, "over the limit of 1100 columns")


def test_the_columns_of_a_text_file(tmp_path):
    def read(count):
        collect.read_list(write_list(tmp_path / "a.csv", [words(count), ["cat", "dog"]]))

    check_bound(read, 1100, "over the limit of 1100 columns")


@pytest.mark.parametrize("ending", [".xlsx", ".ods", ".docx", ".odt"])
def test_a_table_loses_no_row_silently(tmp_path, monkeypatch, ending):
    for module in ("grids", "open_document", "workbooks"):
        monkeypatch.setattr(f"{tables.__name__}.{module}.MOST_ROWS", 20)

    def read(last_row):
        rows = [["cat"], *[[""]] * (last_row - 2), ["dog"], [""], [""]]
        assert len(collected(write_list(tmp_path / f"a{ending}", rows)).requests) == 2

    check_bound(read, 20, r"over the limit of \d+ rows")


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "text that is called a.xlsx"])
def test_the_bytes_of_a_text_file(tmp_path, monkeypatch, name):
    monkeypatch.setattr(tables, "MOST_BYTES", 100)

    def read(size):
        (tmp_path / name).write_bytes(b"cat\ndog".ljust(size))
        collected(tmp_path / name)

    check_bound(read, 100, "over the limit of .* MB")


def test_the_unpacked_bytes_of_a_document(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MOST_XML_BYTES", 100)

    def read(size):
        text = "<d><p><r><t>cat</t></r></p></d>".ljust(size)
        (tmp_path / "a.docx").write_bytes(zipped({"word/document.xml": text, "word/media/a.png": bytes(500)}))
        collected(tmp_path / "a.docx")

    check_bound(read, 100, "unpacks to more than")


def test_the_forms_of_a_symbol():
    def read(count, rows="ab"):
        lines = ["\t".join(first + word for word in words(count)) for first in rows]
        assert len(collected(TypedList("\n".join(lines))).requests[0].forms) == count

    check_bound(read, 4, "at most 4 forms")  # a few wide rows may be a grid of separate words
    check_bound(lambda count: read(count, words(57)), 8, "at most 8 forms")
    found = collected(TypedList("🍎 apple\tpomme\tApfel\tmela\n🐶 dog\tchien\tHund"))
    assert [len(request.forms) for request in found.requests] == [5, 4] and not found.skipped


def test_the_letters_of_a_cell():
    found = collected(TypedList("\n".join("x" * count for count in (99, 100, 101))))
    assert [len(request.symbol.name) for request in found.requests] == [99, 100]
    assert "limit of 100 letters" in in_english(found.skipped[0].reason)


def write_files(path, names):
    if path.suffix == ".zip":
        path.write_bytes(zipped(dict.fromkeys(names, "x")))
    else:
        path.mkdir()
        for name in names:
            (path / name).write_text("x")
    return path


@pytest.mark.parametrize("ending", ["", ".zip"])
def test_the_files_in_a_folder_or_a_zip(tmp_path, monkeypatch, ending):
    monkeypatch.setattr(picture_search, "MOST_SYMBOLS", 5)
    monkeypatch.setattr(picture_search, "MOST_FILES_OF_ANY_KIND", 9)

    def read_pictures(count):
        collected(write_files(tmp_path / f"a{count}{ending}", [f"{word}.png" for word in words(count)]))

    def read_others(count):
        collected(write_files(tmp_path / f"b{count}{ending}", ["a.png", *words(count - 1)]))

    def read_two_sources(count):
        sources = [tmp_path / f"a4{ending}", TypedList("\n".join(words(count - 4)) or "w")]
        collect.collect_sources(sources, False, ListOptions())

    check_bound(read_pictures, 5, "limit of 5 pictures")
    check_bound(read_others, 9, "limit of 9 files")
    check_bound(read_two_sources, 5, "limit of 5 symbols")


@pytest.mark.parametrize(
    ("limit", "member"), [("MOST_FILE_BYTES", ""), ("MOST_FILE_BYTES", "a.png"), ("MOST_UNPACKED_BYTES", "a.png")]
)
def test_the_bytes_of_a_picture_and_of_a_zip(tmp_path, monkeypatch, limit, member):
    monkeypatch.setattr(picture_search, limit, 100)
    path = tmp_path / ("a.zip" if member else "a.png")

    def read(size):
        path.write_bytes(zipped({member: bytes(size)}) if member else bytes(size))
        assert len(collected(path).requests[0].forms[0].read()) == size

    check_bound(read, 100, "the limit of .* MB")


@pytest.mark.parametrize("format_name", ["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "HEIF", "AVIF"])
def test_the_pixels_of_a_raster(monkeypatch, format_name):
    raster.format_of(bytes(64))  # this loads every decoder, and so HEIF's encoder too
    files = {width: encoded(Image.new("RGB", (width, 64), "teal"), format_name) for width in range(63, 67)}
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 64 * 64)
    check_bound(lambda width: raster.decode(files[width]), 64, "limit of 260 megapixels")


def clean(content):
    return svg_sanitise.clean(content, svg_sanitise.no_neighbours, [])


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda content: content.decode().encode("utf-16")])
@pytest.mark.parametrize("element", ["<g/>", "<g></g>"])
def test_the_elements_of_an_svg(monkeypatch, element, pack):
    monkeypatch.setattr(svg_sanitise, "MOST_ELEMENTS", 100)

    def read(count):
        drawing = clean(pack(b"<!-- a -->" + svg(element * (count - 1))))
        svg_sanitise.clean_stored(svg_render.rotate(svg_render.rotate(drawing, 10), 10))

    check_bound(read, 100, "100 elements")


def test_an_svg_of_very_many_empty_elements():
    with pytest.raises(RondelleError, match="300000 elements"):
        clean(svg("<g/>" * 300_100))


def test_an_svg_at_its_greatest_depth_can_still_be_turned():
    def read(depth):
        drawing = clean(svg("<g>" * (depth - 2) + '<circle r="9"/>' + "</g>" * (depth - 2)))
        svg_render.render(svg_sanitise.clean_stored(svg_render.rotate(drawing, 10)))

    check_bound(read, 200, "deeper than the limit of 200")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_bytes_of_an_svg(monkeypatch, pack):
    monkeypatch.setattr(svg_sanitise, "MOST_BYTES", 1000)
    check_bound(lambda size: clean(pack(svg("<g/>").ljust(size))), 1000, "over an SVG's limit")


def test_the_pages_of_a_pdf():
    def read(count):
        pdf = Canvas(io.BytesIO())
        for _ in range(count):
            pdf.circle(99, 99, 50)
            pdf.showPage()
        assert pdf_pages.page_count(pdf.getpdfdata()) == count

    check_bound(read, 300, "limit of 300 pages")
