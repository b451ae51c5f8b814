"""The window's line icons, which are drawn from `assets/icons.toml`."""

import tomllib
from functools import cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from rondelle.base.resources import ASSETS

GREY = "#80828a"  # shows on the light theme and on the dark, so no icon need be drawn again when the theme changes
ICON_PIXELS = 18
GAP_PIXELS = 4
SHARPNESS = 4  # icons are drawn so many times as large, for any screen

_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">'
    '<path d="{path}" fill="none" stroke="{colour}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/>'
    "</svg>"
)


@cache
def icon(name: str, colour: str = GREY, gap_pixels: int = 0) -> QIcon:
    """Return the icon with this name. A gap to its right keeps it clear of a button's text."""
    image = QPixmap(SHARPNESS * (ICON_PIXELS + gap_pixels), SHARPNESS * ICON_PIXELS)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        paint_icon(painter, name, colour, QRectF(0, 0, image.height(), image.height()))
    return QIcon(image)


def paint_icon(painter: QPainter, name: str, colour: str, rect: QRectF) -> None:
    """Paint an icon so that it fills a square."""
    _renderer(name, colour).render(painter, rect)


@cache
def _renderer(name: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(_SVG.format(path=_paths()[name], colour=colour).encode())


@cache
def _paths() -> dict[str, str]:
    return tomllib.loads((ASSETS / "icons.toml").read_text("utf-8"))
