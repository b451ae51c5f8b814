"""The manual, offline: the pages of docs/."""

import re
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from rondelle.base.resources import MANUAL
from rondelle.gui.translation import shown_language, tr
from rondelle.gui.widgets.builders import STRETCH, button, column, configure, label, open_externally, row
from rondelle.gui.widgets.small_screens import resize_within_screen

# The rest are for developers, and are reached by their links.
PAGES = (
    "first-deck",
    "gifts",
    "photos",
    "pictures",
    "words",
    "classroom",
    "printing",
    "languages",
    "commands",
    "formats",
    "mathematics",
)
WIDEST_IMAGE = 640


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        image, width = QImage(str(MANUAL / QUrl(name).path())), min(WIDEST_IMAGE, self.viewport().width() - 40)
        return (
            image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation) if image.width() > width else image
        )


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        configure(self, windowTitle=tr("Manual"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._texts = {path.stem: path.read_text("utf-8") for path in MANUAL.glob("*.md")}
        self.query = configure(
            QLineEdit(), placeholderText=tr("Search"), accessibleName=tr("Search"), clearButtonEnabled=True
        )
        self.contents = configure(QListWidget(), accessibleName=tr("Contents"), spacing=2)
        self.contents.addItems([self._texts[name].partition("\n")[0].lstrip("# ") for name in PAGES])
        self.page = configure(_Page(), accessibleName=tr("Manual"), openLinks=False)
        self.page.document().setDocumentMargin(16)
        for each in (self.query, self.contents):
            each.setFixedWidth(self.contents.sizeHintForColumn(0) + 30)
        note = label(tr("The manual is in English.") * (shown_language() != "en"), "quiet")
        bottom = row(note, STRETCH, button(tr("Close"), self.accept))
        self.setLayout(column(row(column(self.query, self.contents), self.page), bottom, margin=14))
        resize_within_screen(self, 980, 720)
        self.contents.currentRowChanged.connect(lambda line: self._show(PAGES[line]) if line >= 0 else None)
        self.query.textChanged.connect(self._search)
        self.page.anchorClicked.connect(self._follow)
        self.show()
        self.contents.setCurrentRow(0)

    def _show(self, name: str, heading: str = "") -> None:
        self.page.setMarkdown(self._texts[name])
        for table in self.page.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                (form := table.format()).setCellPadding(5)
                table.setFormat(form)
        block = self.page.document().begin()
        while block.isValid():
            if (line := block.blockFormat()).nonBreakableLines():  # a long command would widen the page
                line.setNonBreakableLines(False)
                QTextCursor(block).setBlockFormat(line)
            if line.headingLevel() and re.sub(r"[^\w -]", "", block.text().lower()).replace(" ", "-") == heading:
                self.page.moveCursor(QTextCursor.MoveOperation.End)  # so that it comes to lie at the top
                self.page.setTextCursor(QTextCursor(block))
            block = block.next()
        self.page.find(self.query.text().strip())

    def _search(self) -> None:
        wanted = self.query.text().strip().casefold()
        lines = [line for line, name in enumerate(PAGES) if wanted in self._texts[name].casefold()]
        for line in range(len(PAGES)):
            self.contents.setRowHidden(line, line not in lines)
        self.contents.setCurrentRow(-1)
        if lines:
            self.contents.setCurrentRow(lines[0])

    def _follow(self, link: QUrl) -> None:
        if link.scheme():
            open_externally(link)
        elif (name := link.path().removesuffix(".md")) in self._texts:
            self.contents.setCurrentRow(PAGES.index(name) if name in PAGES else -1)
            self._show(name, link.fragment())
