"""Edit one symbol: its outline, with before and after, and its words."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QRectF, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QSlider,
    QWidget,
)

from rondelle.base.errors import RondelleError
from rondelle.base.text import tidy
from rondelle.deck import edits
from rondelle.deck.model import Deck
from rondelle.deck.settings import CUTOUTS
from rondelle.gui.session import Session
from rondelle.gui.symbols.picture_canvas import PictureCanvas
from rondelle.gui.symbols.tiles import face_image
from rondelle.gui.tasks import Task
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import STRETCH, button, column, having, label, row
from rondelle.gui.widgets.fields import Choice, ColourButton
from rondelle.gui.widgets.renders import Renders
from rondelle.gui.wording import tr
from rondelle.symbols import reading
from rondelle.symbols.model import Face, Picture, PictureFace, Recipe, Symbol, Treatment, Word
from rondelle.symbols.sources.wordlists import MOST_FACES, MOST_LETTERS

BACKDROP = "#e3e6ea"  # not white, so that what is cut away shows
USUAL_BORDER = "#14707a"


class FacePreview(QWidget):
    def __init__(self, renders: Renders, face: Face | None) -> None:
        super().__init__(accessibleName=tr("The symbol after"))
        self.setFixedSize(300, 220)
        self._renders, self.face = renders, face
        self._image: QImage | None = None
        renders.ready.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        side = self.height()
        if self.face:
            pixels = round(side * self.devicePixelRatioF())
            self._image = face_image(self._renders, self.face, BACKDROP, pixels) or self._image
        with painting.smooth(QPainter(self)) as painter:
            painter.fillRect(self.rect(), QColor(BACKDROP))
            if self._image:
                painter.drawImage(QRectF((self.width() - side) / 2, 0, side, side), self._image)


class SymbolEditor(QDialog):
    split_asked = Signal()

    def __init__(self, parent: QWidget, session: Session, renders: Renders, symbol: Symbol) -> None:
        super().__init__(parent)
        having(self, windowTitle=tr("Edit symbol"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._symbol = session, symbol
        self._picture = next(iter(symbol.pictures), None)
        self._tasks: list[Task] = []
        self._history: list[Treatment] = []
        self.canvas = PictureCanvas(self._picture.treatment if self._picture else Treatment())
        self.after = FacePreview(renders, next(iter(symbol.picture_faces or symbol.faces), None))
        self.trouble = label(role="quiet", wrap=True)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self._soon = QTimer(self, singleShot=True, interval=60)
        self._soon.timeout.connect(self._prepare)

        self._form = QFormLayout()
        self._add_words()
        side = column(label(tr("After"), "heading"), self.after, self.trouble, self._form, STRETCH, self.buttons)
        layout = row(side, margin=14, spacing=16)
        if picture := self._picture:
            self._add_treatment()
            before = column(row(label(tr("Before"), "heading"), STRETCH), self.canvas, *self._tools())
            before.setStretch(1, 1)
            layout.insertLayout(0, before, 1)
            self.resize(920, 600)
            self._tasks.append(
                session.tasks.start(lambda _: painting.to_qt(reading.preview(picture)), self._show_source)
            )
            self.canvas.treated.connect(self._treat)
            if self.after.face:
                self._show_face(self.after.face)
        else:  # in no layout, so they need a parent to go when the dialog does
            for unused in (self.canvas, self.caption):
                unused.setParent(self)
                unused.hide()
            self._prepare()  # a word that does not play has no face yet
        self.setLayout(layout)

    def _add_words(self) -> None:
        symbol = self._symbol
        self.name = QLineEdit(symbol.name, maxLength=MOST_LETTERS)
        self.caption = having(
            QCheckBox(tr("Show the name under it")), checked=bool(self._picture and self._picture.caption)
        )
        texts = [recipe.text for recipe in symbol.recipes if isinstance(recipe, Word)]
        if not self._picture:
            self.name.setText(texts.pop(0))
        self._form.addRow(tr("&Name") if self._picture else tr("&Word"), self.name)
        if self._picture:
            self._form.addRow("", self.caption)
        if len(symbol.recipes) < MOST_FACES:
            texts.append("")
        self.faces = [
            QLineEdit(text, maxLength=MOST_LETTERS, placeholderText=tr("a word, on other cards")) for text in texts
        ]
        for field in self.faces:
            self._form.addRow(tr("Also shown as"), field)
        self.name.textEdited.connect(lambda: self._soon.start())
        self.caption.toggled.connect(lambda: self._soon.start())

    def _add_treatment(self) -> None:
        self.cutout = Choice({cutout: tr(text) for cutout, text in CUTOUTS.labels.items()})
        self.cutout.picked.connect(lambda cutout: self._change(cutout=cutout))
        self.tolerance = self._slider(25, 600, lambda value: self._change(tolerance=value / 100))
        self.zoom = self._slider(100, 600, lambda value: self.canvas.zoom_to(value / 100))
        self.turn = self._slider(-36, 36, lambda value: self._change(turn=5.0 * value))
        self.border, self.bordered = ColourButton(), having(QCheckBox(), accessibleName=tr("Border"))
        self.border.show_value(self.canvas.treatment.border or USUAL_BORDER)
        self.border.picked.connect(lambda colour: self._change(border=colour))
        self.bordered.clicked.connect(lambda on: self._change(border=self.border.colour if on else None))
        self._form.addRow(tr("&Outline"), self.cutout)
        self._form.addRow(tr("To&lerance"), self.tolerance)
        self._form.addRow(tr("&Zoom"), self.zoom)
        self._form.addRow(tr("&Turn"), self.turn)
        self._form.addRow(tr("Border"), row(self.bordered, self.border, STRETCH))

    def _tools(self) -> list[Any]:
        group, hint = QButtonGroup(self), label(role="quiet")
        self.tools = {}

        def use(tool: str, about: str) -> None:
            self.canvas.tool = tool
            hint.setText(about)
            brush.setVisible(tool == "eraser")

        brush = self._slider(5, 80, lambda value: setattr(self.canvas, "brush", value / 1000))
        brush.setAccessibleName(tr("Eraser size"))
        brush.setValue(20)
        for tool, name, about in (
            ("crop", tr("Move crop"), tr("Drag to move a frame's crop, and scroll to zoom it.")),
            ("lasso", tr("Lasso"), tr("Draw around what you want to keep.")),
            ("eraser", tr("Eraser"), tr("Paint over what should go.")),
        ):
            self.tools[tool] = button(name, lambda tool=tool, about=about: use(tool, about))  # type: ignore[misc]
            self.tools[tool].setCheckable(True)
            group.addButton(self.tools[tool])
        self.tools["crop"].click()
        self.step_back = button(tr("Undo"), lambda: self._treat(self._history.pop(), remember=False))
        self.step_back.setShortcut("Ctrl+Z")
        reset = button(tr("Reset"), lambda: self._treat(Treatment()))
        split = button(tr("Split page"), self._split)
        split.setToolTip(tr("Make a symbol of each drawing on this page."))
        return [
            row(*self.tools.values(), STRETCH, self.step_back, reset, split, spacing=6),
            row(hint, brush, STRETCH),
        ]

    def _slider(self, least: int, most: int, moved: Any) -> QSlider:
        slider = having(
            QSlider(Qt.Orientation.Horizontal), minimum=least, maximum=most, singleStep=max(1, (most - least) // 60)
        )
        slider.valueChanged.connect(moved)
        return slider

    def _change(self, **changes: Any) -> None:
        self._treat(replace(self.canvas.treatment, **changes))

    def _treat(self, treatment: Treatment, remember: bool = True) -> None:
        old = self.canvas.treatment
        if remember and (
            not self._history
            or (old.lasso, old.erased, old.cutout) != (treatment.lasso, treatment.erased, treatment.cutout)
        ):
            self._history.append(old)
        self.canvas.treatment = treatment
        self._show_treatment()
        self._soon.start()

    def _show_treatment(self) -> None:
        treatment, crop = self.canvas.treatment, self.canvas.crop
        values = treatment.tolerance * 100, 100 / crop.size if crop else 100, treatment.turn / 5
        for slider, value in zip((self.tolerance, self.zoom, self.turn), values):
            with QSignalBlocker(slider):
                slider.setValue(round(value))
        self.cutout.show_value(treatment.cutout)
        self.bordered.setChecked(bool(treatment.border))
        self.tolerance.setEnabled(self.canvas.cutout == "background")
        self.zoom.setEnabled(crop is not None)
        self.step_back.setEnabled(bool(self._history))
        self.canvas.update()

    def _show_source(self, image: QImage) -> None:
        self.canvas.image = image
        self._show_treatment()

    def _name(self) -> str:
        return tidy(self.name.text()) or self._symbol.name

    def _recipe(self, font: str = "") -> Recipe:
        word = Word(self._name(), font)
        if not self._picture:
            return word
        return Picture(self._picture.original, self.canvas.treatment, word if self.caption.isChecked() else None)

    def _prepare(self) -> None:
        if self._tasks and self._tasks[-1] in self._session.tasks.running:
            self._soon.start()
            return
        recipe = self._recipe(self._session.deck.settings.font)
        self._tasks = [
            self._session.tasks.start(lambda task: reading.prepared([recipe], task.progress)[0], self._show_face)
        ]

    def _show_face(self, face: Face | RondelleError) -> None:
        is_refused = isinstance(face, RondelleError)
        self.trouble.setVisible(is_refused)
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(not is_refused)
        if isinstance(face, RondelleError):
            self.trouble.setText(tr("Nothing is left like this. {why}", why=face.message))
        else:
            self.after.face = face
            self.after.update()
        if isinstance(face, PictureFace):
            self.canvas.cutout, self.canvas.found_crop = face.cutout, face.crop
        if self._picture:
            self._show_treatment()

    def _split(self) -> None:
        self.accept()
        self.split_asked.emit()

    def done(self, result: int) -> None:
        def edited(deck: Deck) -> Deck:
            words = [Word(text) for field in self.faces if (text := tidy(field.text()))]
            deck = edits.rename(deck, self._symbol.id, self._name()) if self.name.isModified() else deck
            recipes = tuple(dict.fromkeys([self._recipe(), *self._symbol.pictures[1:], *words]))
            same = set(self._symbol.recipes) == set(recipes)
            return deck if same else edits.change_symbols(deck, [self._symbol.id], recipes=recipes)

        self._soon.stop()
        for task in self._tasks:
            task.cancel()
        if result == QDialog.DialogCode.Accepted and self._symbol.id in self._session.deck.by_id:
            self._session.edit(tr("Edit symbol"), edited)
        super().done(result)
