"""The manual: the pages of docs/, shown offline with a list of contents and a search."""

import re
from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextBlock, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QLineEdit, QListWidget, QTextBrowser, QWidget

from rondelle.base.resources import MANUAL
from rondelle.gui.translation import shown_language, tr
from rondelle.gui.widgets.builders import STRETCH, Dialog, button, column, configure, label, open_externally, row
from rondelle.gui.widgets.small_screens import resize_within_screen

# The list of contents. The other pages are for developers, and are reached by their links.
PAGES = (
    "first-deck",
    "gifts",
    "photos",
    "mending",
    "look-alikes",
    "pictures",
    "words",
    "lists",
    "classroom",
    "school-sets",
    "printing",
    "languages",
    "commands",
    "formats",
    "mathematics",
)
WIDEST_IMAGE_PIXELS = 640
IMAGE_MARGIN_PIXELS = 40
NO_ROW = -1


class _PageView(QTextBrowser):
    """Shows one page of Markdown, with nothing wider than the view."""

    def show_page(self, markdown: str) -> None:
        """Show a page, with padded tables and with long commands wrapped."""
        self.setMarkdown(markdown)
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                table_format = frame.format()
                table_format.setCellPadding(5)
                frame.setFormat(table_format)
        for block in self._blocks():
            block_format = block.blockFormat()
            if block_format.nonBreakableLines():
                block_format.setNonBreakableLines(False)
                QTextCursor(block).setBlockFormat(block_format)

    def go_to_heading(self, anchor: str) -> None:
        """Scroll to the heading that a link's fragment, such as "a-print-shop", names."""
        for block in self._blocks():
            if block.blockFormat().headingLevel() and _anchor_for(block.text()) == anchor:
                self.moveCursor(QTextCursor.MoveOperation.End)  # scrolling back up leaves the heading at the top
                self.setTextCursor(QTextCursor(block))

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        image = QImage(str(MANUAL / QUrl(name).path()))
        widest = min(WIDEST_IMAGE_PIXELS, self.viewport().width() - IMAGE_MARGIN_PIXELS)
        if image.width() > widest:
            return image.scaledToWidth(widest, Qt.TransformationMode.SmoothTransformation)
        return image

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            yield block
            block = block.next()


class Manual(Dialog):
    """The manual's window, which stays open beside the main one."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Manual"))
        self._texts = {path.stem: path.read_text("utf-8") for path in MANUAL.glob("*.md")}
        self.query = configure(
            QLineEdit(), placeholderText=tr("Search"), accessibleName=tr("Search"), clearButtonEnabled=True
        )
        self.contents = configure(QListWidget(), accessibleName=tr("Contents"), spacing=2)
        self.contents.addItems([_title_of(self._texts[name]) for name in PAGES])
        self.page = configure(_PageView(), accessibleName=tr("Manual"), openLinks=False)
        self.page.document().setDocumentMargin(16)
        self._lay_out()

        self.contents.currentRowChanged.connect(self._show_row)
        self.query.textChanged.connect(self._search)
        self.page.anchorClicked.connect(self._follow_link)
        self.show()  # first, so that the page's images are fitted to its real width
        self.contents.setCurrentRow(0)

    def _lay_out(self) -> None:
        side_width = self.contents.sizeHintForColumn(0) + 30
        self.query.setFixedWidth(side_width)
        self.contents.setFixedWidth(side_width)
        note = "" if shown_language() == "en" else tr("The manual is in English.")
        body = row(column(self.query, self.contents), self.page)
        bottom = row(label(note, "quiet"), STRETCH, button(tr("Close"), self.accept))
        self.setLayout(column(body, bottom, margin=14))
        resize_within_screen(self, 980, 720)

    def _show_row(self, index: int) -> None:
        if index != NO_ROW:
            self._show(PAGES[index])

    def _show(self, name: str, anchor: str = "") -> None:
        self.page.show_page(self._texts[name])
        self.page.go_to_heading(anchor)
        self.page.find(self.query.text().strip())

    def _search(self) -> None:
        """List only the pages that hold the query, and show the first of them."""
        wanted = self.query.text().strip().casefold()
        found = [index for index, name in enumerate(PAGES) if wanted in self._texts[name].casefold()]
        for index in range(len(PAGES)):
            self.contents.setRowHidden(index, index not in found)
        self.contents.setCurrentRow(NO_ROW)  # so that the page is searched again even if it stays the same
        if found:
            self.contents.setCurrentRow(found[0])

    def _follow_link(self, link: QUrl) -> None:
        name = link.path().removesuffix(".md")
        if link.scheme():
            open_externally(link)
        elif name in self._texts:
            self.contents.setCurrentRow(PAGES.index(name) if name in PAGES else NO_ROW)
            self._show(name, link.fragment())


def _title_of(markdown: str) -> str:
    first_line, _, _ = markdown.partition("\n")
    return first_line.lstrip("# ")


def _anchor_for(heading: str) -> str:
    """Return the fragment by which links name a heading, as GitHub makes it."""
    without_punctuation = re.sub(r"[^\w -]", "", heading.lower())
    return without_punctuation.replace(" ", "-")
