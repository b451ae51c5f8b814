"""The grid of symbols: what `grid_rows.py` lists, with the mouse and the keyboard that act on it."""

from collections.abc import Collection

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen

from rondelle.base.geometry import clamp
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.symbols import grid_rows, tile_painter
from rondelle.gui.symbols.grid_rows import Gap, Heading, Question, Row
from rondelle.gui.symbols.tile_painter import NAME_HEIGHT, Standing, Tile, TilePainter, TileState
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting, theme
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.symbol_painter import form_places
from rondelle.gui.widgets.tiles import CONTENT_INSET, CORNER_RADIUS, TileGrid

# In pixels.
SMALLEST_TILE = 78
LARGEST_TILE = 190
HEADING_HEIGHT = 40
COMPARING_TILE = 104  # while there are look-alikes, so that the next question comes up where the last one was
BETWEEN_GROUPS = 8
DROP_RING = 3
NARROWEST_QUESTION = 184
QUESTION_PADDING = 72  # around the texts of its two buttons

GROUP_OPACITY = 0.3


class SymbolGrid(TileGrid):
    """Sizes its tiles so that all can be seen at once, until the user zooms."""

    button_pressed = Signal(int)  # a symbol's id
    opened = Signal(int, int)  # a symbol's id, and the index of one of its recipes
    rename_asked = Signal()  # of the selected symbol
    pointed_at = Signal(int)  # a playing symbol's id, while `is_pointing`
    escaped = Signal()

    def __init__(self, session: Session, renders: RenderCache, tracker: ProblemTracker) -> None:
        super().__init__(renders, tr("Symbols"), SMALLEST_TILE, caption_height=NAME_HEIGHT, zoom_range=(64, 400))
        self.setUniformItemSizes(False)
        self.setMouseTracking(True)
        keys = tr("Enter edits a symbol, F2 renames it, and Space takes it off or on the cards.")
        self.setAccessibleDescription(" ".join([keys, tr("On a photo, Tab goes to its other outlines.")]))
        self._session = session
        self._tracker = tracker
        self._painter = TilePainter(renders, self)
        self.rows: list[Row] = []
        self._gap_widths: dict[int, int] = {}
        answers = max(tr("The same"), tr("Leave out"), key=len) + tr("Different")
        self._question_width = max(self.fontMetrics().horizontalAdvance(answers) + QUESTION_PADDING, NARROWEST_QUESTION)
        self.is_pointing = False  # whether a click answers a question, and selects nothing
        self._sitting_out: set[int] = set()  # ids, as of the last time that the deck was dealt
        self._hovered_row = -1
        self._drop_target: int | None = None
        session.closed.connect(self._forget_deck)
        session.tasks.changed.connect(self.repaint_soon)

    def refresh(self) -> None:
        """Follow the session. The same symbols stay selected, even if they move."""
        selected = self.selected_ids()
        old_rows = self.rows
        self.rows = self._make_rows()
        names = []
        for index, row in enumerate(self.rows):
            if index < len(old_rows) and _is_same(row, old_rows[index]):
                names.append(self.names[index])  # describing hundreds anew for every few cards packed would stall
            else:
                names.append(grid_rows.describe(row))
        self.set_names(names)
        if _shape_of(self.rows) != _shape_of(old_rows):
            self.set_headings([index for index, row in enumerate(self.rows) if not isinstance(row, Tile)])
        if self.selected_ids() != selected:
            self.select_ids(selected)

    def tile_at(self, row: int) -> Tile | None:
        """Return the tile in this row, unless there is none or its symbol is still arriving."""
        tile = self.rows[row] if 0 <= row < len(self.rows) else None
        if isinstance(tile, Tile) and tile.standing is not Standing.ARRIVING:
            return tile
        return None

    def ids(self) -> list[int]:
        """Return the ids of the deck's symbols, in the order of their tiles."""
        tiles = map(self.tile_at, range(len(self.rows)))
        return list(dict.fromkeys(tile.symbol.id for tile in tiles if tile))  # one can be in two groups

    def row_of(self, id: int) -> int:
        """Return the row of a symbol's tile, or -1 if it has none."""
        rows = self.rows_of([id])
        return rows[0] if rows else -1

    def rows_of(self, ids: Collection[int]) -> list[int]:
        """Return the rows of all the tiles of these symbols."""
        wanted = set(ids)
        tiles = map(self.tile_at, range(len(self.rows)))
        return [row for row, tile in enumerate(tiles) if tile and tile.symbol.id in wanted]

    def form_at(self, position: QPoint) -> tuple[int, int | None] | None:
        """Return the id of the symbol at a place in the viewport, and the index of the recipe there, if any."""
        row = self.indexAt(position).row()
        tile = self.tile_at(row)
        if not tile:
            return None
        places = form_places(tile.symbol, self.square_rect(row), self._session.deck)
        return tile.symbol.id, next((index for index, place in places.items() if place.contains(position)), None)

    def word_at(self, position: QPoint) -> int | None:
        """Return the id of the symbol at a place in the viewport, if it is a word with no picture of the user's."""
        tile = self.tile_at(self.indexAt(position).row())
        if tile and tile.symbol.words and all(picture.key for picture in tile.symbol.pictures):
            return tile.symbol.id
        return None

    def mark_drop_target(self, id: int | None) -> None:
        """Ring the tile of the word that would take the picture that is being dragged, or none."""
        if id != self._drop_target:
            self._drop_target = id
            self.viewport().update()

    def selected_ids(self) -> list[int]:
        """Return the ids of the selected symbols."""
        tiles = map(self.tile_at, self.selected_rows())
        return list(dict.fromkeys(tile.symbol.id for tile in tiles if tile))

    def select_ids(self, ids: Collection[int]) -> None:
        """Select the symbols with these ids, and no others."""
        self.select_rows(self.rows_of(ids))

    def square_rect(self, row: int) -> QRectF:
        """Return where a tile's picture lies in the viewport."""
        return self.picture_rect(self.content_rect(row))

    def name_rect(self, row: int) -> QRectF:
        """Return where a tile's name lies in the viewport."""
        return tile_painter.name_rect(self.square_rect(row))

    def button_rect(self, row: int) -> QRectF:
        """Return where a tile's button lies in the viewport."""
        return tile_painter.button_rect(self.square_rect(row))

    def size_of(self, row: int) -> QSize:
        match self.rows[row] if row < len(self.rows) else None:
            case Heading():
                return QSize(self.line_width(), HEADING_HEIGHT)
            case Question():
                return QSize(self._question_width, self.tile_size.height())
            case Gap():
                return QSize(self._gap_widths.get(row, 0), self.tile_size.height() + BETWEEN_GROUPS)
        return self.tile_size

    def doItemsLayout(self) -> None:
        self._gap_widths = grid_rows.gap_widths(
            self.rows, self.line_width(), self.tile_size.width(), self._question_width
        )
        super().doItemsLayout()

    def paintEvent(self, event: QPaintEvent) -> None:
        tint = QColor(theme.CAUTION)
        tint.setAlphaF(GROUP_OPACITY)
        with painting.smooth_painter(self.viewport()) as painter:
            painter.setPen(QColor(theme.CAUTION))
            painter.setBrush(tint)
            for area in self._group_areas():
                painter.drawRoundedRect(painting.inset(QRectF(area), 0.5), CORNER_RADIUS, CORNER_RADIUS)
        self._painter.start_round()
        super().paintEvent(event)
        if self._painter.is_behind:
            self.repaint_soon()

    def wanted_width(self) -> int:
        """Return the widest tile at which every symbol shows without scrolling, within limits."""
        if self.zoomed_width:
            return self.zoomed_width
        if self._tracker.look_alikes.groups:
            beside_question = (self.line_width() - self._question_width) // 3  # so that three fit on its line
            return round(clamp(beside_question, self.zoom_range[0], COMPARING_TILE))
        counts = [0]  # of the tiles under each heading
        for row in self.rows:
            if isinstance(row, Heading):
                counts.append(0)
            else:
                counts[-1] += 1
        room = self.viewport().height() - HEADING_HEIGHT * (len(counts) - 1)
        most_columns = max(1, self.line_width() // SMALLEST_TILE)
        for columns in range(max(1, self.line_width() // LARGEST_TILE), most_columns):
            width = self.line_width() // columns
            lines = sum(-(-count // columns) for count in counts)
            if lines * (width + NAME_HEIGHT) <= room:
                return width
        return self.line_width() // most_columns

    def may_have_changed(self, row: int) -> bool:
        tile = self.rows[row] if row < len(self.rows) else None
        if not isinstance(tile, Tile):
            return True
        return not self._painter.has_image(row, self.tile_size, self._session.deck, tile, self._state_of(row, tile))

    def paint_tile(self, painter: QPainter, row: int, rect: QRectF) -> None:
        tile = self.rows[row]
        if isinstance(tile, Heading):
            self._paint_heading(painter, rect, tile.text)
        if not isinstance(tile, Tile):
            return
        image = self._painter.image(row, self.tile_size, self._session.deck, tile, self._state_of(row, tile))
        if image:
            painter.setClipRect(self.tile_rect(row))  # it may be an older and larger one, until its successor is made
            painter.drawPixmap(round(rect.left()) - CONTENT_INSET, round(rect.top()) - CONTENT_INSET, image)
        if tile.symbol.id == self._drop_target:
            painter.setPen(QPen(self.palette().accent().color(), DROP_RING, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self.picture_rect(rect), CORNER_RADIUS, CORNER_RADIUS)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = event.position()
        row = self._row_at(position)
        tile = self.tile_at(row)
        if not tile or event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
        elif self.is_pointing:
            self._point_at(tile)
        elif self.button_rect(row).contains(position):
            self.button_pressed.emit(tile.symbol.id)
        elif self.name_rect(row).contains(position) and not event.modifiers():
            self.select_rows([row])
            self.rename_asked.emit()
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        position = event.position()
        row = self._row_at(position)
        found = self.form_at(position.toPoint())
        # The first click may have pressed a button, and so have moved another symbol under the pointer.
        if not found or self.selected_rows() != [row] or self.button_rect(row).contains(position):
            return
        id, form = found
        self.opened.emit(id, form or 0)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        row = self._row_at(event.position())
        self._hover(row)
        is_on_name = self.tile_at(row) and self.name_rect(row).contains(event.position())
        if self.is_pointing:
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.viewport().setCursor(Qt.CursorShape.IBeamCursor if is_on_name else Qt.CursorShape.ArrowCursor)
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(-1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        tile = self.tile_at(self.currentIndex().row())
        is_enter = key in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if key == Qt.Key.Key_Escape:
            self.clearSelection()
            self.escaped.emit()
        elif not tile or not (is_enter or key == Qt.Key.Key_Space):
            super().keyPressEvent(event)
        elif self.is_pointing:
            self._point_at(tile)
        elif is_enter:
            self.opened.emit(tile.symbol.id, 0)
        else:
            self.button_pressed.emit(tile.symbol.id)

    def _state_of(self, row: int, tile: Tile) -> TileState:
        is_hovered = row == self._hovered_row and tile.standing is Standing.PLAYS
        has_button = (tile.is_off_the_cards or is_hovered) and not self.is_pointing
        is_busy = tile.is_being_read or (bool(self._session.tasks.running) and tile.is_being_cut_out)
        return TileState(has_button, is_busy)

    def _forget_deck(self) -> None:
        self._sitting_out = set()
        self._painter.forget()
        self.zoomed_width = 0
        self.clearSelection()

    def _make_rows(self) -> list[Row]:
        session = self._session
        deck = session.deck
        if session.preview.deck is deck:
            included = {symbol.id for symbol in deck.included}
            self._sitting_out = included - {symbol.id for symbol in deck.playing} if deck.kept else set()
        tracker = self._tracker
        return grid_rows.make_rows(
            deck, session.arriving, self._sitting_out, tracker.marked_ids, tracker.look_alikes.groups
        )

    def _group_areas(self) -> list[QRect]:
        """Return the part of the viewport that each group of look-alikes takes, with a rectangle for each line."""
        areas: list[QRect] = []
        for index, row in enumerate(self.rows[: max(self._gap_widths, default=0)]):
            place = self.tile_rect(index)
            if isinstance(row, Tile) and place.top() == areas[-1].top():
                areas[-1] = areas[-1].united(place)
            elif not isinstance(row, Gap):
                areas.append(place)
        return areas

    def _row_at(self, position: QPointF) -> int:
        return self.indexAt(position.toPoint()).row()

    def _hover(self, row: int) -> None:
        if row != self._hovered_row:
            for changed in (row, self._hovered_row):
                self.update(self.items.index(changed, 0))
            self._hovered_row = row

    def _point_at(self, tile: Tile) -> None:
        if tile.standing is Standing.PLAYS:
            self.pointed_at.emit(tile.symbol.id)

    def _paint_heading(self, painter: QPainter, rect: QRectF, text: str) -> None:
        painter.setPen(self.palette().mid().color())
        painter.drawLine(rect.topLeft() + QPointF(0, 2), rect.topRight() + QPointF(0, 2))
        font = painter.font()
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(self.palette().text().color())
        shortened = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(rect.width()))
        painter.drawText(rect, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom, shortened)


def _is_same(one: Row, other: Row) -> bool:
    """Return whether two rows are the same tile, without the cost of comparing their symbols' contents."""
    if isinstance(one, Tile) and isinstance(other, Tile):
        return one.symbol is other.symbol and one.standing is other.standing and one.has_problem == other.has_problem
    return False


def _shape_of(rows: list[Row]) -> list[object]:
    """Return what the grid's layout depends on."""
    return [row if isinstance(row, Question) else type(row) for row in rows]
