"""The box as an object, made of its real art."""

import numpy as np

from rondelle.base import pdfium
from rondelle.base.geometry import rectangle
from rondelle.deck import edits
from rondelle.export.drawing import Group, Page, Shape, place_at
from rondelle.export.formats.pdf import paint
from rondelle.export.pages import box_art, closed_box
from rondelle.export.sheets import box


def render(deck):
    items, view = closed_box.draw(deck, *box.measure_halves(deck))
    page = Page(view.width, view.height, (place_at(-view.left, -view.top, items),))
    return np.asarray(pdfium.render(paint([page]), 0, dpi=60).convert("RGB"), int)


def test_the_top_has_the_chosen_colour_and_the_box_is_whole_in_its_view(small):
    pixels = render(edits.with_settings(small, look="elegant", back_colours="#f7a8c4"))
    assert (pixels == (0xF7, 0xA8, 0xC4)).all(2).mean() > 0.2
    assert all((edge == 255).all() for edge in (pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]))


def test_each_face_is_in_its_place_and_none_is_mirrored(small, monkeypatch):
    def left_and_right(left, right):
        return Group((Shape(rectangle(-30, -4, 20, 8), left), Shape(rectangle(10, -4, 20, 8), right)))

    def draw_wall(deck, half, is_side, class_set):
        return [left_and_right("#00ffff", "#ff00ff") if is_side else left_and_right("#0000ff", "#ffff00")]

    monkeypatch.setattr(box_art, "draw_floor", lambda *_: left_and_right("#ff0000", "#00ff00"))
    monkeypatch.setattr(box_art, "draw_wall", draw_wall)
    pixels = render(edits.with_settings(small, look="elegant", back_colours="#808080"))

    def middle_of(*channels):
        is_that_colour = np.where(channels, pixels > 180, pixels < 20).all(2)
        y, x = np.nonzero(is_that_colour)
        return complex(x.mean(), y.mean())

    top = middle_of(1, 0, 0), middle_of(0, 1, 0)
    front = middle_of(0, 0, 1), middle_of(1, 1, 0)
    side = middle_of(0, 1, 1), middle_of(1, 0, 1)
    assert all(left.real < right.real for left, right in (top, front, side))
    assert sum(front).imag > sum(top).imag and sum(side).real > sum(top).real
    assert abs((front[1] - front[0]) - (top[1] - top[0])) < 2, "the front wall runs along the top's edge"
