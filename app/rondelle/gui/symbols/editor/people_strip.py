"""A strip of the faces in a group photo, in which the user ticks the people to make symbols of."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from rondelle.base.messages import Counted
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import button, column, configure, row
from rondelle.symbols.analysis import Person
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.outlines import targets

FACE_PIXELS = 44


class PeopleStrip(QWidget):
    """Shown only for a photo of several people."""

    chosen = Signal(list)  # the ticked people

    def __init__(self, is_compact: bool) -> None:
        """A strip that `is_compact` has its button under the faces."""
        super().__init__()
        self._people: Sequence[Person] = ()
        self.faces = configure(
            QListWidget(),
            accessibleName=tr("People to make symbols of"),
            toolTip=tr("Tick the people who should each become a symbol."),
            verticalScrollBarPolicy=Qt.ScrollBarPolicy.ScrollBarAlwaysOff,
            iconSize=QSize(FACE_PIXELS, FACE_PIXELS),
            flow=QListWidget.Flow.LeftToRight,
            selectionMode=QListWidget.SelectionMode.NoSelection,
            fixedHeight=FACE_PIXELS + 18,
        )
        self.make = button(
            "",
            lambda: self.chosen.emit(self._ticked_people()),
            tip=tr("The ticked people take the place of this photo."),
        )
        self.faces.itemChanged.connect(self._refresh_button)
        arrange = column if is_compact else row
        self.setLayout(arrange(self.faces, self.make, spacing=6))
        self.hide()

    def show_people(self, people: Sequence[Person], photo: QImage) -> None:
        """Show these people once the photo has loaded. At first, those who stand in front are ticked."""
        if photo.isNull():
            people = ()
        self.setVisible(len(people) > 1)
        if people == self._people:
            return
        self._people = people
        self.faces.clear()
        for number, person in enumerate(people, 1):
            item = QListWidgetItem(_face_icon(person, photo), "")
            item.setData(Qt.ItemDataRole.AccessibleTextRole, tr("Person {number}", number=number))
            is_in_front = person in targets.in_front(people)
            item.setCheckState(Qt.CheckState.Checked if is_in_front else Qt.CheckState.Unchecked)
            self.faces.addItem(item)
        self._refresh_button()

    def _ticked_people(self) -> list[Person]:
        items = [self.faces.item(index) for index in range(self.faces.count())]
        return [person for person, item in zip(self._people, items) if item.checkState() == Qt.CheckState.Checked]

    def _refresh_button(self) -> None:
        count = len(self._ticked_people())
        self.make.setText(tr(Counted("Make a symbol of this person", "Make {count} symbols, one each", count)))
        self.make.setEnabled(count > 0)


def _face_icon(person: Person, photo: QImage) -> QIcon:
    size = (photo.width(), photo.height())
    box = targets.box_around(person, size)
    left, top, right, bottom = map(round, images.to_pixels(box, size))
    face = QPixmap.fromImage(photo.copy(QRect(left, top, right - left, bottom - top)))
    sharp_height = 2 * FACE_PIXELS  # enough for a screen at 200%
    return QIcon(face.scaledToHeight(sharp_height, Qt.TransformationMode.SmoothTransformation))
