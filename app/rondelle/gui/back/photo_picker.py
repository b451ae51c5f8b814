"""Choose the photo for the backs: one that is in the deck, another file, or none."""

import math

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QPixmap
from PySide6.QtWidgets import QFrame, QListView, QListWidget, QListWidgetItem, QWidget

from rondelle.base.colours import WHITE
from rondelle.base.geometry import clamp
from rondelle.base.messages import Message
from rondelle.base.progress import Progress
from rondelle.deck import edits
from rondelle.deck.back import picture
from rondelle.deck.model import Deck
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, button, column, configure, label, plain_tooltip, row
from rondelle.gui.widgets.form_images import form_image
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.symbols.model import PictureForm

THUMBNAIL_PIXELS = 60
CELL_PIXELS = 68
COLUMNS = 4
MOST_ROWS = 3  # before the grid scrolls
OWN_FILE = 0  # stands for the back's picture where that is no symbol's; no symbol has this id
PHOTO = Message("Photo")


class _Grid(QListWidget):
    """Small pictures. The arrow keys move among them, and a click, Space or Enter picks one."""

    picked = Signal(int)

    def __init__(self, renders: RenderCache) -> None:
        super().__init__()
        configure(
            self,
            objectName="photos",
            accessibleName=tr(PHOTO),
            viewMode=QListView.ViewMode.IconMode,
            movement=QListView.Movement.Static,
            iconSize=QSize(THUMBNAIL_PIXELS, THUMBNAIL_PIXELS),
            gridSize=QSize(CELL_PIXELS, CELL_PIXELS),
            verticalScrollBarPolicy=Qt.ScrollBarPolicy.ScrollBarAlwaysOn,
            horizontalScrollBarPolicy=Qt.ScrollBarPolicy.ScrollBarAlwaysOff,
        )
        self._renders = renders
        self.ids: list[int] = []
        self._waiting: dict[int, PictureForm] = {}  # by row, the forms that have no image yet
        self.itemClicked.connect(self._pick_current)
        renders.ready.connect(self._show_images)

    def offer(self, pictures: dict[int, tuple[str, PictureForm]], chosen: int | None) -> None:
        """List these pictures, each by its id with its name, and mark the chosen one."""
        self.clear()
        self.ids = list(pictures)
        self._waiting = {}
        for index, (name, form) in enumerate(pictures.values()):
            item = QListWidgetItem(self)
            item.setToolTip(plain_tooltip(name))
            item.setData(Qt.ItemDataRole.AccessibleTextRole, name)
            item.setSizeHint(QSize(CELL_PIXELS - 2, CELL_PIXELS - 2))
            self._waiting[index] = form
        rows = min(MOST_ROWS, math.ceil(len(pictures) / COLUMNS))
        scroll_bar_width = self.verticalScrollBar().sizeHint().width()
        self.setFixedSize(COLUMNS * CELL_PIXELS + scroll_bar_width + 2, rows * CELL_PIXELS + 2)
        if chosen in pictures:
            self.setCurrentRow(self.ids.index(chosen))
        self._show_images()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._pick_current()
        else:
            super().keyPressEvent(event)

    def _pick_current(self) -> None:
        if self.currentRow() >= 0:
            self.picked.emit(self.ids[self.currentRow()])

    def _show_images(self) -> None:
        pixels = round(THUMBNAIL_PIXELS * self.devicePixelRatioF())
        for index, form in reversed(list(self._waiting.items())):  # the last that is asked for is made first
            image = form_image(self._renders, form, WHITE, pixels)
            if image is not None:
                icon = QIcon(QPixmap.fromImage(image))
                icon.addPixmap(QPixmap.fromImage(image), QIcon.Mode.Selected)  # or Qt would tint it
                self.item(index).setIcon(icon)
                del self._waiting[index]


class PhotoPicker(QWidget):
    """A button that opens the choice of a photo below itself."""

    file_asked = Signal(object)  # the look that the picture is for, or None for the deck's

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__()
        self._session = session
        self._look: str | None = None  # that comes with the next picture
        self._wanted_id: int | None = None  # of the symbol whose picture is being prepared
        self.button = button("", self.ask, icon="photo", tip=tr("A photo for the backs, the box and the leaflet."))
        self.button.setAccessibleName(tr(PHOTO))
        self.setLayout(row(label(tr(PHOTO), "strong"), self.button, grow=self.button))
        self.setFocusProxy(self.button)

        self.grid = _Grid(renders)
        self.another = button(tr("Another picture…"), self._ask_for_file, icon="folder")
        self.no_photo = button(tr("No photo"), self._use_none, "link")
        self.popup = QFrame(self, Qt.WindowType.Popup)
        self.popup.setObjectName("popup")
        self.popup.setLayout(column(self.grid, row(self.another, STRETCH, self.no_photo), margin=8))
        self.grid.picked.connect(self._use)
        session.changed.connect(self._refresh)
        session.closed.connect(lambda: self.grid.offer({}, None))
        self._refresh()

    def ask(self, look: str | None = None, near: QWidget | None = None) -> None:
        """Ask for a photo, to come in one undo step with this look. With nothing to choose from, ask for a file."""
        deck = self._session.deck
        self._look = look
        pictures = _pictures_in(deck)
        if not pictures:
            self._ask_for_file()
            return
        has_photo = deck.settings.back == "picture"
        self.grid.offer(pictures, _id_of_back_picture(deck) if has_photo else None)
        self.no_photo.setVisible(look is None)
        self._show_popup(near or self.button)

    def _show_popup(self, near: QWidget) -> None:
        """Show the popup below a widget, or as near to that as the screen allows."""
        self.popup.adjustSize()
        wanted = near.mapToGlobal(QPoint(near.width() - self.popup.width(), near.height()))
        screen = self.screen().availableGeometry()
        x = clamp(wanted.x(), screen.left(), screen.right() - self.popup.width())
        y = clamp(wanted.y(), screen.top(), screen.bottom() - self.popup.height())
        self.popup.move(round(x), round(y))
        self.popup.show()
        self.grid.setFocus()

    def _close(self, wanted_id: int | None = None) -> None:
        """Close the popup. A picture that is still being prepared must not replace this later choice."""
        self.popup.hide()
        self._wanted_id = wanted_id

    def _ask_for_file(self) -> None:
        self._close()
        self.file_asked.emit(self._look)

    def _use_none(self) -> None:
        self._close()
        if self._session.deck.settings.back == "picture":
            self._session.change_settings(PHOTO, back="look")

    def _use(self, id: int) -> None:
        self._close(id)
        changes = {"look": self._look} if self._look else {}
        if id == _id_of_back_picture(self._session.deck):  # it keeps its place
            self._session.change_settings(PHOTO, back="picture", **changes)
            return

        def put_on_backs(deck: Deck, _: None, progress: Progress) -> Deck:
            if id != self._wanted_id or id not in _pictures_in(deck):
                return deck
            return edits.with_settings(picture.with_symbol(deck, id, progress), **changes)

        self._session.edit_in_background(PHOTO, lambda task: None, put_on_backs)

    def _refresh(self) -> None:
        deck = self._session.deck
        has_photo = deck.settings.back == "picture"
        self.button.setText(tr("Change…") if has_photo else tr("Add a photo…"))
        self.setEnabled(deck.settings.ink == "colour")


def _id_of_back_picture(deck: Deck) -> int | None:
    """Return the id of the symbol whose picture the deck holds for its backs, or `OWN_FILE`, or None if it has none."""
    if not deck.back_picture:
        return None
    symbol = deck.by_id.get(deck.back_framing.symbol)
    original = deck.back_picture.recipe.original
    if symbol and any(recipe.original == original for recipe in symbol.pictures):
        return symbol.id
    return OWN_FILE


def _pictures_in(deck: Deck) -> dict[int, tuple[str, PictureForm]]:
    """Return the name and the form of each picture that could go on the backs, by its id."""
    pictures = {}
    if deck.back_picture and _id_of_back_picture(deck) == OWN_FILE:
        pictures[OWN_FILE] = (tr("Your picture"), deck.back_picture)
    for symbol in picture.candidates(deck):
        own_form = picture.own_form(symbol)
        assert own_form
        pictures[symbol.id] = (symbol.name, own_form)
    return pictures
