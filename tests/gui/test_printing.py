"""The printer here writes a PDF. build/smoke.py prints through a Windows driver, under Wine."""

import pytest
from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrintDialog

from rondelle import RondelleError
from rondelle.base import pdfium
from rondelle.deck import build
from rondelle.export.formats.pdf import paint_deck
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
