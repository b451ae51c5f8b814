"""The faces in a group photo, to make symbols of."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from rondelle.base.messages import Counted
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import button, configure, row
from rondelle.symbols.model import Person
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.outlines import targets

FACE_PIXELS = 52


class PeopleStrip(QWidget):
    chosen = Signal(list)

    def __init__(self) -> None:
        super().__init__()
        self._people: Sequence[Person] = ()
        self.faces = configure(
            QListWidget(),
            accessibleName=tr("People to make symbols of"),
            iconSize=QSize(FACE_PIXELS, FACE_PIXELS),
            flow=QListWidget.Flow.LeftToRight,
            selectionMode=QListWidget.SelectionMode.NoSelection,
            fixedHeight=FACE_PIXELS + 22,
        )
        self.make = button("", lambda: self.chosen.emit(self._ticked()))
        self.faces.itemChanged.connect(self._count)
        self.setLayout(row(self.faces, self.make))
        self.hide()

    def show_people(self, people: Sequence[Person], photo: QImage) -> None:
        """All who stand in front are ticked."""
        people = () if photo.isNull() else people
        self.setVisible(len(people) > 1)
        if people == self._people:
            return
        self._people, size = people, (photo.width(), photo.height())
        self.faces.clear()
        for number, person in enumerate(people, 1):
            left, top, right, bottom = map(round, images.to_pixels(targets.box_around(person, size), size))
            face = QPixmap.fromImage(photo.copy(QRect(left, top, right - left, bottom - top)))
            item = QListWidgetItem(
                QIcon(face.scaledToHeight(2 * FACE_PIXELS, Qt.TransformationMode.SmoothTransformation)), ""
            )
            item.setData(Qt.ItemDataRole.AccessibleTextRole, tr("Person {number}", number=number))
            item.setCheckState(Qt.CheckState.Checked if person in targets.in_front(people) else Qt.CheckState.Unchecked)
            self.faces.addItem(item)
        self._count()

    def _ticked(self) -> list[Person]:
        states = (self.faces.item(n).checkState() for n in range(self.faces.count()))
        return [person for person, state in zip(self._people, states) if state == Qt.CheckState.Checked]

    def _count(self) -> None:
        count = len(self._ticked())
        self.make.setText(tr(Counted("Make a symbol of this person", "Make {count} symbols, one each", count)))
        self.make.setEnabled(count > 0)
