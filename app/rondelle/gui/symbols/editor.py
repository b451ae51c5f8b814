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

from rondelle.base.tables import tidy
from rondelle.deck import edits
from rondelle.deck.model import Deck
from rondelle.gui.session import Session
from rondelle.gui.symbols.picture_canvas import PictureCanvas
from rondelle.gui.symbols.tiles import face_image
from rondelle.gui.tasks import Task
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import STRETCH, button, column, having, label, row
from rondelle.gui.widgets.fields import Choice, ColourButton
from rondelle.gui.widgets.renders import Renders
from rondelle.symbols import reading
from rondelle.symbols.model import Face, Recipe, Symbol, Treatment
from rondelle.symbols.sources.wordlists import MOST_FACES, MOST_LETTERS

BACKDROP = "#e3e6ea"  # not white, so that what is cut away shows


class FacePreview(QWidget):
    def __init__(self, renders: Renders, face: Face) -> None:
        super().__init__(accessibleName=self.tr("The symbol after"))
        self.setFixedSize(300, 220)
        self._renders, self.face = renders, face
        self._image: QImage | None = None
        renders.ready.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        side = self.height()
        self._image = (
            face_image(self._renders, self.face, BACKDROP, round(side * self.devicePixelRatioF())) or self._image
        )
        with painting.smooth(QPainter(self)) as painter:
            painter.fillRect(self.rect(), QColor(BACKDROP))
            if self._image:
                painter.drawImage(QRectF((self.width() - side) / 2, 0, side, side), self._image)


class SymbolEditor(QDialog):
    split_asked = Signal()

    def __init__(self, parent: QWidget, session: Session, renders: Renders, symbol: Symbol) -> None:
        super().__init__(parent)
        having(self, windowTitle=self.tr("Edit symbol"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._symbol = session, symbol
        self._picture = next((recipe for recipe in symbol.recipes if recipe.picture), None)
        self._tasks: list[Task] = []
        self._history: list[Treatment] = []
        self.canvas = PictureCanvas(self._picture.treatment if self._picture else Treatment())
        self.after = FacePreview(renders, symbol.faces[symbol.recipes.index(self._picture) if self._picture else 0])
        self.trouble = label(role="quiet", wrap=True)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self._soon = QTimer(self, singleShot=True, interval=60)
        self._soon.timeout.connect(self._prepare)

        self._form = QFormLayout()
        self._add_words()
        side = column(label(self.tr("After"), "heading"), self.after, self.trouble, self._form, STRETCH, self.buttons)
        layout = row(side, margin=14, spacing=16)
        if picture := self._picture:
            self._add_treatment()
            before = column(row(label(self.tr("Before"), "heading"), STRETCH), self.canvas, *self._tools())
            before.setStretch(1, 1)
            layout.insertLayout(0, before, 1)
            self.resize(920, 600)
            self._tasks.append(
                session.tasks.start(lambda _: painting.to_qt(reading.source_image(picture)), self._show_source)
            )
            self.canvas.treated.connect(self._treat)
            self._show_face(self.after.face)
        else:  # in no layout, so they need a parent to go when the dialog does
            for unused in (self.canvas, self.caption):
                unused.setParent(self)
                unused.hide()
        self.setLayout(layout)

    def _add_words(self) -> None:
        symbol = self._symbol
        self.name = QLineEdit(symbol.name, maxLength=MOST_LETTERS)
        self.caption = having(
            QCheckBox(self.tr("Show the name under it")), checked=bool(self._picture and self._picture.text)
        )
        texts = [recipe.text for recipe in symbol.recipes if not recipe.picture]
        if not self._picture:
            self.name.setText(texts.pop(0))
        self._form.addRow(self.tr("&Name") if self._picture else self.tr("&Word"), self.name)
        if self._picture:
            self._form.addRow("", self.caption)
        texts += [""] * (len(symbol.recipes) < MOST_FACES)
        self.faces = [
            QLineEdit(text, maxLength=MOST_LETTERS, placeholderText=self.tr("a word, on other cards")) for text in texts
        ]
        for field in self.faces:
            self._form.addRow(self.tr("Also shown as"), field)
        self.name.textEdited.connect(lambda: self._soon.start())
        self.caption.toggled.connect(lambda: self._soon.start())

    def _add_treatment(self) -> None:
        self.cutout = Choice(outline_names(self))
        self.cutout.picked.connect(lambda cutout: self._change(cutout=cutout))
        self.tolerance = self._slider(25, 600, lambda value: self._change(tolerance=value / 100))
        self.zoom = self._slider(100, 600, lambda value: self.canvas.zoom_to(value / 100))
        self.turn = self._slider(-36, 36, lambda value: self._change(turn=5.0 * value))
        self.border, self.bordered = ColourButton(), having(QCheckBox(), accessibleName=self.tr("Border"))
        self.border.show_value(self.canvas.treatment.border or "#14707a")
        self.border.picked.connect(lambda colour: self._change(border=colour))
        self.bordered.clicked.connect(lambda on: self._change(border=self.border.colour if on else ""))
        self._form.addRow(self.tr("&Outline"), self.cutout)
        self._form.addRow(self.tr("To&lerance"), self.tolerance)
        self._form.addRow(self.tr("&Zoom"), self.zoom)
        self._form.addRow(self.tr("&Turn"), self.turn)
        self._form.addRow(self.tr("Border"), row(self.bordered, self.border, STRETCH))

    def _tools(self) -> list[Any]:
        group, hint = QButtonGroup(self), label(role="quiet")
        self.tools = {}

        def use(tool: str, about: str) -> None:
            self.canvas.tool = tool
            hint.setText(about)
            brush.setVisible(tool == "eraser")

        brush = self._slider(5, 80, lambda value: setattr(self.canvas, "brush", value / 1000))
        brush.setAccessibleName(self.tr("Eraser size"))
        brush.setValue(20)
        for tool, name, about in (
            ("crop", self.tr("Move crop"), self.tr("Drag to move a frame's crop, and scroll to zoom it.")),
            ("lasso", self.tr("Lasso"), self.tr("Draw around what you want to keep.")),
            ("eraser", self.tr("Eraser"), self.tr("Paint over what should go.")),
        ):
            self.tools[tool] = button(name, lambda tool=tool, about=about: use(tool, about))  # type: ignore[misc]
            self.tools[tool].setCheckable(True)
            group.addButton(self.tools[tool])
        self.tools["crop"].click()
        self.step_back = button(self.tr("Undo"), lambda: self._treat(self._history.pop(), remember=False))
        self.step_back.setShortcut("Ctrl+Z")
        reset = button(self.tr("Reset"), lambda: self._treat(Treatment()))
        split = button(self.tr("Split page"), self._split)
        split.setToolTip(self.tr("Make a symbol of each drawing on this page."))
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

    def _recipe(self) -> Recipe:
        if not self._picture:
            return Recipe(text=self._name())
        return Recipe(self._picture.picture, self.canvas.treatment, self._name() * self.caption.isChecked())

    def _prepare(self) -> None:
        if self._tasks and self._tasks[-1] in self._session.tasks.running:
            self._soon.start()
            return
        recipe = self._recipe()
        recipe = replace(recipe, font=self._session.deck.settings.font if recipe.text else "")
        self._tasks = [
            self._session.tasks.start(lambda task: reading.prepared([recipe], task.progress)[0], self._show_face)
        ]

    def _show_face(self, face: Face | Exception) -> None:
        self.trouble.setText("" if isinstance(face, Face) else self.tr("Nothing is left like this. {}").format(face))
        self.trouble.setVisible(not isinstance(face, Face))
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(isinstance(face, Face))
        if isinstance(face, Face):
            self.after.face, self.canvas.cutout, self.canvas.found_crop = face, face.cutout, face.crop
            self.after.update()
        if self._picture:
            self._show_treatment()

    def _split(self) -> None:
        self.accept()
        self.split_asked.emit()

    def done(self, result: int) -> None:
        def edited(deck: Deck) -> Deck:
            pictures = [recipe for recipe in self._symbol.recipes if recipe.picture and recipe is not self._picture]
            words = [Recipe(text=text) for field in self.faces if (text := tidy(field.text()))]
            deck = edits.rename(deck, self._symbol.id, self._name()) if self.name.isModified() else deck
            recipes = tuple(dict.fromkeys([self._recipe(), *pictures, *words]))
            same = {replace(recipe, font="") for recipe in self._symbol.recipes} == set(recipes)
            return deck if same else edits.change_symbols(deck, [self._symbol.id], recipes=recipes)

        self._soon.stop()
        for task in self._tasks:
            task.cancel()
        if result == QDialog.DialogCode.Accepted and self._symbol.id in self._session.deck.by_id:
            self._session.edit(self.tr("Edit symbol"), edited)
        super().done(result)


def outline_names(owner: QWidget) -> dict[str, str]:
    return {
        "auto": owner.tr("Automatic"),
        "none": owner.tr("As it is"),
        "background": owner.tr("Remove background"),
        "circle": owner.tr("Circle"),
        "rounded": owner.tr("Rounded square"),
        "hexagon": owner.tr("Hexagon"),
    }
