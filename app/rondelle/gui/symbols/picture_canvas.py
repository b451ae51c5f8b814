"""A picture before its treatment, on which the user moves the crop, draws a lasso, or erases."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPolygonF,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from rondelle.gui.widgets import painting
from rondelle.gui.wording import tr
from rondelle.symbols.model import FRAMES, Crop, Cutout, Point, Stroke, Treatment
from rondelle.symbols.pictures import frames

VEIL = QColor(20, 20, 25, 150)
ERASED = QColor(210, 60, 50, 170)
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class PictureCanvas(QWidget):
    treated = Signal(object)

    def __init__(self, treatment: Treatment) -> None:
        super().__init__(accessibleName=tr("The picture before"), focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(380, 340)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.image = QImage()
        self.treatment = treatment
        self.cutout: Cutout = "none"  # these two as last prepared
        self.found_crop: Crop | None = None
        self.tool = "crop"
        self.brush = 0.02
        self._trail: list[Point] = []
        self._crop_at_press: Crop | None = None

    @property
    def crop(self) -> Crop | None:
        return (self.treatment.crop or self.found_crop) if self.cutout in FRAMES and not self.image.isNull() else None

    def area(self) -> QRectF:
        area = QRectF(QPointF(), self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio).toSizeF())
        area.moveCenter(QRectF(self.rect()).center())
        return area

    def set_crop(self, crop: Crop) -> None:
        self._change(crop=frames.within(crop, (self.image.width(), self.image.height())))

    def zoom_to(self, zoom: float) -> None:
        if crop := self.crop:
            self.set_crop(crop._replace(size=1 / zoom))

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.area()

        def on_screen(points: tuple[Point, ...] | list[Point]) -> QPolygonF:
            return QPolygonF([area.topLeft() + QPointF(x * area.width(), y * area.height()) for x, y in points])

        with painting.smooth(QPainter(self)) as painter:
            painter.fillRect(self.rect(), self.palette().alternateBase())
            painter.fillRect(area, QColor("#d8d8d8"))
            painter.drawImage(area, self.image)
            kept = [on_screen(self.treatment.lasso)] if self.treatment.lasso else []
            if crop := self.crop:
                middle, side = on_screen([crop[:2]]).at(0), crop.size * min(area.width(), area.height())
                corners = frames.outline(self.cutout, turn=-self.treatment.turn)
                kept.append(QPolygonF([middle + QPointF(side * p.real, side * p.imag) for p in corners]))
            for polygon in kept:
                veil = QPainterPath()
                veil.addRect(area)
                veil.addPolygon(polygon)
                painter.fillPath(veil, VEIL)
                painter.setPen(QPen(QColor("white"), 2))
                painter.drawPolygon(polygon)
            drawing = [Stroke(self.brush, tuple(self._trail))] if self.tool == "eraser" and self._trail else []
            for radius, points in (*self.treatment.erased, *drawing):
                width = 2 * radius * max(area.width(), area.height())
                painter.setPen(QPen(ERASED, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
                painter.drawPolyline(on_screen((*points, (points[-1][0] + 1e-4, points[-1][1]))))
            if self.tool == "lasso":
                painter.setPen(QPen(self.palette().accent().color(), 2.5))
                painter.drawPolyline(on_screen(self._trail))

    def _point(self, event: QMouseEvent) -> Point:
        area = self.area()
        point = event.position() - area.topLeft()
        x, y = (
            round(min(max(at / max(side, 1), 0), 1), 4)
            for at, side in ((point.x(), area.width()), (point.y(), area.height()))
        )
        return x, y

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._trail, self._crop_at_press = [self._point(event)], self.crop
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._trail:
            return
        self._trail.append(self._point(event))
        if self.tool == "crop" and (crop := self._crop_at_press):
            (x0, y0), (x1, y1) = self._trail[0], self._trail[-1]
            self.set_crop(Crop(crop.x + x1 - x0, crop.y + y1 - y0, crop.size))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        trail, self._trail = tuple(self._trail), []
        if self.tool == "lasso" and len(set(trail)) > 2:
            self._change(lasso=trail, cutout="auto" if self.treatment.cutout in FRAMES else self.treatment.cutout)
        elif self.tool == "eraser" and trail:
            self._change(erased=(*self.treatment.erased, Stroke(self.brush, trail)))
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if crop := self.crop:
            self.set_crop(crop._replace(size=crop.size * 0.9995 ** event.angleDelta().y()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := _ARROWS.get(Qt.Key(event.key()))) and (crop := self.crop):
            self.set_crop(Crop(crop.x + step[0] / 50, crop.y + step[1] / 50, crop.size))
        else:
            super().keyPressEvent(event)

    def _change(self, **changes: object) -> None:
        self.treated.emit(replace(self.treatment, **changes))  # type: ignore[arg-type]
