"""The printer here writes a PDF. build/smoke.py prints through a Windows driver, under Wine."""

import zlib
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPageLayout, QPageRanges, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QCheckBox

from rondelle import RondelleError
from rondelle.base import pdfium
from rondelle.base.blobs import Blob
from rondelle.base.messages import Message
from rondelle.deck import build
from rondelle.deck.checks import preflight
from rondelle.deck.checks.problems import Kind
from rondelle.deck.destinations import Destination
from rondelle.export.formats.pdf import paint_deck
from rondelle.export.sheets.sheet_grid import sheet_for
from rondelle.gui.window import printing
from support import driver
from support.measuring import farthest, page_pixels, patches

Size = QPageSize.PageSizeId


def ready(small, tmp_path, **options):
    deck = build.finish(build.with_options(small, only="1-4", **options))
    printer = printing.printer_for(deck)
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    return paint_deck(deck), printer


@pytest.mark.parametrize("paper", ["a4", "11x8.5in"])
def test_the_page_comes_out_on_the_decks_paper_true_to_size(qapp, small, tmp_path, paper):
    pdf, printer = ready(small, tmp_path, paper=paper)
    printing.send(printing.render_pages(pdf, printer), printer)
    result = (tmp_path / "printed.pdf").read_bytes()
    assert pdfium.page_sizes(result) == [pytest.approx(size, abs=1) for size in pdfium.page_sizes(pdf)]
    printed, exported = patches(*page_pixels(result)), patches(*page_pixels(pdf))
    assert farthest(printed, exported) < 0.2
    assert printed[:, 2] == pytest.approx(exported[:, 2], rel=0.003)


def test_a_page_turns_if_the_dialog_turned_the_paper(qapp, small, tmp_path):
    pdf, printer = ready(small, tmp_path, paper="297x210")
    printer.setPageOrientation(QPageLayout.Orientation.Portrait)
    printing.send(printing.render_pages(pdf, printer), printer)
    printed, exported = patches(*page_pixels((tmp_path / "printed.pdf").read_bytes())), patches(*page_pixels(pdf))
    assert farthest(printed, exported[:, 1::-1] * (1, -1) + (0, 297)) < 0.3


def test_paper_that_would_cut_cards_off_or_miss_the_labels_is_refused(qapp, small, tmp_path):
    pdf, printer = ready(small, tmp_path, paper="a4")
    printer.setPageSize(QPageSize(Size.Letter))
    with pytest.raises(RondelleError, match="paper of 216 × 279 mm, and the deck needs 210 × 297 mm"):
        printing.render_pages(pdf, printer)
    printer.setPageSize(QPageSize(Size.A3))
    assert len(printing.render_pages(pdf, printer)) == 1
    with pytest.raises(RondelleError, match="paper of 297 × 420 mm"):
        printing.render_pages(pdf, printer, on_labels=True)
    printer.setFromTo(5, 6)
    with pytest.raises(RondelleError, match="no page 5"):
        printing.render_pages(pdf, printer)


@pytest.mark.parametrize(("cancelled_in", "pages"), [("render", 0), ("send", 3)])
def test_cancelling_sends_nothing_or_comes_too_late(opened, tmp_path, monkeypatch, cancelled_in, pages):
    owner, target = pdfium if cancelled_in == "render" else printing, tmp_path / "printed.pdf"
    real = getattr(owner, cancelled_in)

    def cancelling(*arguments, **options):
        if cancelled_in == "send" or options.get("dpi") == printing.DPI:
            opened.session.cancel()
        return real(*arguments, **options)

    monkeypatch.setattr(printing, "DPI", 51)
    monkeypatch.setattr(owner, cancelled_in, cancelling)
    monkeypatch.setattr(QPrintDialog, "__init__", lambda self, printer, _: printer.setOutputFileName(str(target)))
    monkeypatch.setattr(QPrintDialog, "exec", lambda self: 1)
    opened.exporter.print()
    driver.wait_for(lambda: not opened.session.tasks.running)
    assert (len(pdfium.page_sizes(target.read_bytes())) if target.exists() else 0) == pages


def test_labels_have_no_cut_line_but_on_their_test_sheet(opened, tmp_path, monkeypatch):
    target = tmp_path / "printed.pdf"
    monkeypatch.setattr(printing, "DPI", 100)
    monkeypatch.setattr(QPrintDialog, "__init__", lambda self, printer, _: printer.setOutputFileName(str(target)))
    monkeypatch.setattr(QPrintDialog, "exec", lambda self: 1)
    opened.session.change_settings(Message("Back"), back="dots", extras="key")
    driver.click_step(opened, 3)
    assert not opened.printing.test_sheet.isVisible()
    driver.click(opened.printing.destinations.buttons[Destination.LABELS])
    deck = driver.settle(opened)
    assert deck.settings.cut == "none" and opened.bar.summary.text() == "13 cards on 6 sheets, with backs"
    for cut, is_warned_of in (("none", False), ("guide", False), ("line", True)):
        kinds = [problem.kind for problem in preflight.problems(build.with_options(deck, cut=cut))]
        assert (Kind.PRINTED_CUT_LINE in kinds) is is_warned_of

    driver.click(opened.printing.test_sheet)
    assert driver.settle(opened) == deck and not opened.printing.instructions.isVisible()
    assert len(pdfium.page_sizes(target.read_bytes())) == 1
    page = pdfium.render(target.read_bytes(), 0, dpi=10 * 25.4).convert("L")  # 10 pixels a millimetre
    radius = deck.settings.diameter / 2
    for slot in sheet_for(deck.settings).slots:
        left, middle = round(10 * (slot.x - radius)), round(10 * slot.y)
        darkest, _ = page.crop((left - 4, middle, left + 4, middle + 1)).getextrema()
        assert darkest < 240


def numbered_pages(count):
    """Pages of one grey each, by which they are known again."""
    size = QSizeF(210, 297)
    return [printing.RenderedPage(size, (1, 1), Blob(zlib.compress(bytes([20 * n] * 3)))) for n in range(1, count + 1)]


def numbers_in(path):
    pdf = path.read_bytes()
    greys = [pdfium.render(pdf, index, dpi=4).getpixel((10, 10))[0] for index in range(len(pdfium.page_sizes(pdf)))]
    return "".join("-" if grey == 255 else str(round(grey / 20)) for grey in greys)


@pytest.mark.parametrize(
    ("sides", "is_reversed", "copies", "is_collated", "expected"),
    [
        (1, True, 1, True, "321"),
        (2, False, 1, True, "123"),
        (2, True, 1, True, "3-12"),
        (1, True, 2, True, "321321"),
        (2, False, 2, True, "123-123"),
        (2, True, 2, False, "3-3-1212"),
    ],
)
def test_the_order_and_the_copies_keep_each_back_behind_its_front(
    qapp, tmp_path, sides, is_reversed, copies, is_collated, expected
):
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setPageOrder(QPrinter.PageOrder.LastPageFirst if is_reversed else QPrinter.PageOrder.FirstPageFirst)
    printer.setCopyCount(copies)
    printer.setCollateCopies(is_collated)
    printing.send(numbered_pages(3), printer, is_two_sided=sides == 2)
    assert numbers_in(tmp_path / "printed.pdf") == expected


def test_the_real_dialogs_tick_reverses_the_pages(qapp, tmp_path):
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    dialog = QPrintDialog(printer)
    reverse = dialog.findChild(QCheckBox, "reverse")
    if not reverse:
        pytest.skip("the system's own dialog is used")
    dialog.show()
    reverse.setChecked(True)
    dialog.accept()
    printing.send(numbered_pages(2), printer)
    assert numbers_in(tmp_path / "printed.pdf") == "21"


def test_where_cups_picks_the_even_pages_it_also_reverses_them(qapp, tmp_path, monkeypatch):
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setPageOrder(QPrinter.PageOrder.LastPageFirst)
    options = {printing.CUPS_OPTIONS: ["page-set", "even"]}
    monkeypatch.setattr(printer, "printEngine", lambda: Mock(property=options.get, setProperty=options.__setitem__))
    printing.send(numbered_pages(4), printer)
    assert numbers_in(tmp_path / "printed.pdf") == "1234" and not printing.has_all_pages(printer)
    assert options[printing.CUPS_OPTIONS] == ["page-set", "even", "outputorder", "reverse"]


def test_pages_between_two_ranges_are_left_out(qapp, small, tmp_path, monkeypatch):
    monkeypatch.setattr(printing, "DPI", 10)
    pdf, printer = ready(small, tmp_path, paper="card")
    printer.setPageRanges(QPageRanges.fromString("1,3-4"))
    assert len(printing.render_pages(pdf, printer)) == 3


def test_on_macos_the_file_for_preview_is_whole_before_the_event_loop_runs(opened, tmp_path, monkeypatch):
    def choose_preview(dialog, printer, _):
        printer.setOutputFileName(str(tmp_path / f"{printer.docName()}.pdf"))  # as Qt's dialog does

    monkeypatch.setattr(printing, "DPI", 20)
    monkeypatch.setattr(printing, "sys", Mock(platform="darwin"))
    monkeypatch.setattr(QPrintDialog, "__init__", choose_preview)
    monkeypatch.setattr(QPrintDialog, "exec", lambda self: 1)
    opened.session.change_settings(Message("Title"), title="Class 3/4")
    opened.exporter.print()
    (file,) = tmp_path.glob("Class*.pdf")
    assert len(pdfium.page_sizes(file.read_bytes())) == 3
