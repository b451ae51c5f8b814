"""Bars, chequerboards and small print go. Parts of a picture that resemble them stay."""

import numpy as np
from PIL import Image, ImageOps

from rondelle.symbols.model import Guess
from rondelle.symbols.pictures.clutter import bars
from support import pictures
from support.art_cases import (
    FEW_COLOURS,
    ON_FLAT,
    PHOTO,
    PHOTO_ON_PLAIN,
    TRANSPARENT,
    Case,
    Result,
    check,
    each_of,
    whole,
)
from support.sketch import CLEAR, Sketch, chequerboard

OFF_A_BOARD = Result(Guess("transparent art", "clutter removed", True), "background")
STILL_TRANSPARENT = OFF_A_BOARD._replace(cutout="none")
CREDIT = "picture 20481 from a site of pictures"
WHITE = (255, 255, 255, 255)


def framed(sketch, inset=0, colour="#777777", width=1):
    right, bottom = sketch.image.width - 1 - inset, sketch.image.height - 1 - inset
    return sketch.drop("rectangle", (inset, inset, right, bottom), outline=colour, width=width)


def bar(sketch, top, bottom, colour, words="", ink="white", size=10):
    sketch.drop("rectangle", (0, top, sketch.image.width, bottom), colour)
    return sketch.drop("text", (20, top + 5), words, ink, font_size=size)


def page(background="white"):
    """Return line art with room for a line of print under it."""
    return Sketch(background, (300, 260)).keep("ellipse", (60, 30, 240, 190), "white", "#902010", 2)


def phone(background="white"):
    return Sketch(background, (200, 420)).keep("ellipse", (50, 150, 150, 270), "white", "#902010", 2)


def with_status_line(sketch):
    return sketch.drop("text", (10, 4), "9:41          LTE", "black", font_size=11)


def marks(sketch, places, height=9, width=1, colour="black", top=220):
    """Add a row of upright marks to the art."""
    for x in places:
        sketch.keep("rectangle", (x, top, x + width - 1, top + height), colour)
    return sketch


def unevenly(count, *steps, start=40):
    """Return so many places, with these steps between them in turn."""
    return [start + sum(steps[n % len(steps)] for n in range(number)) for number in range(count)]


def mug(background):
    """Return art with a white label, and a handle to look through."""
    sketch = Sketch(background).keep("ellipse", (130, 60, 210, 140), outline="#a02040", width=12)
    return sketch.keep("rectangle", (40, 30, 150, 170), "#a02040").keep("rectangle", (60, 70, 130, 130), "white")


def solid_mug(background):
    return mug(background).keep("rectangle", (60, 70, 130, 130), "#a02040")


def large_oval(background):
    return Sketch(background).keep("ellipse", (0, 0, 239, 199), "#a0f0ff")


def square(background="white"):
    return Sketch(background, (200, 200)).fruit()


def band(sketch, top, bottom, colour="black"):
    """Add a band from side to side, as a part of the art."""
    return sketch.keep("rectangle", (0, top, sketch.image.width, bottom), colour)


def line_down(top, bottom):
    """Return a framed picture with a thin line in it."""
    return framed(Sketch(size=(200, 200)).keep("line", (100, top, 100, bottom), "red", 5))


def slit():
    sketch = band(band(Sketch(size=(200, 200)), 0, 84), 116, 200)
    return sketch.keep("regular_polygon", (100, 100, 12), 3, fill="red").whole()


def grey_steps():
    sketch = square()
    for step in range(6):
        bar(sketch, 6 * step, 6 * step + 5, "black" if step % 2 == 0 else "#888888")
    return kept(sketch, 0, 0, 200, 35)


def tartan():
    """Return grey checks of uneven sizes."""
    board = np.asarray(chequerboard(1, 150, 200, (30, 30)))
    sizes = [8, 12, 20] * 10
    return Image.fromarray(board.repeat(sizes, 0).repeat(sizes, 1)[:200, :240])


def tweed():
    """Return faint checks under a coarse grain."""
    grain = np.random.default_rng(0).normal(0, 8, (200, 240, 1))
    return Image.fromarray((np.asarray(chequerboard(10, 150, 162)) + grain).astype(np.uint8))


def kept(sketch, *box):
    return sketch.expect("rectangle", box)


# fmt: off
BARS = [
    Case("hairline frame", ON_FLAT, lambda: framed(Sketch().fruit())),
    Case("blue hairline frame", ON_FLAT, lambda: framed(Sketch().fruit(), colour="blue")),
    Case("inset frame", ON_FLAT, lambda: framed(Sketch().fruit(), 5)),
    Case("frame on transparency", STILL_TRANSPARENT, lambda: framed(Sketch(CLEAR).fruit())),
    Case("line down a transparent picture", STILL_TRANSPARENT,
         lambda: Sketch(CLEAR).fruit().drop("line", (0, 0, 0, 200), "black")),
    Case("footer on transparency", STILL_TRANSPARENT, lambda: bar(Sketch(CLEAR).fruit(), 178, 200, "black", "a site"),
         small_print=True),
    Case("hairline along one side", ON_FLAT, lambda: bar(Sketch().fruit(), 0, 0, "#999999")),
    Case("black band along one side", ON_FLAT, lambda: bar(Sketch().fruit(), 180, 200, "black")),
    Case("grey bands on two sides", ON_FLAT, lambda: bar(bar(Sketch().fruit(), 0, 20, "#aaa"), 180, 200, "#aaa")),
    Case("blue footer", ON_FLAT, lambda: bar(Sketch().fruit(), 178, 200, "#1070c0", "a site"), small_print=True),
    Case("header", ON_FLAT, lambda: bar(Sketch().fruit(), 0, 22, "#1070c0", "a site")),
    Case("footer under a colour", ON_FLAT,
         lambda: bar(Sketch("#80e0a0", (200, 200)).fruit(), 178, 200, "black", "a site"), small_print=True),
    Case("footer in a frame, as JPEG", ON_FLAT,
         lambda: framed(bar(Sketch().fruit(), 178, 200, "#222", "a site")).scaled(1.5).jpeg(), small_print=True),
    Case("art that stands on a footer", ON_FLAT,
         lambda: bar(Sketch().fruit().keep("rectangle", (80, 120, 150, 180), "red"), 178, 200, "black", "a site"),
         small_print=True, slack=3),
    Case("large picture in a frame", ON_FLAT, lambda: framed(Sketch(size=(720, 300)).fruit(), width=2)),
    Case("screenshot with black bars", ON_FLAT,
         lambda: bar(bar(phone(), 0, 110, "black", "9:41", size=11), 310, 420, "black"), small_print=True),
    Case("screenshot with buttons", ON_FLAT,
         lambda: bar(phone(), 370, 420, "#1070c0", "O O O", size=22), small_print=True),
    Case("screenshot with a toolbar under its status line", ON_FLAT,
         lambda: bar(with_status_line(phone()), 22, 50, "#dddddd")),
    Case("frame and credit line", ON_FLAT,
         lambda: framed(page().drop("text", (30, 220), CREDIT, "black", font_size=13)), small_print=True),
    Case("blue frame of two pixels", ON_FLAT, lambda: framed(square(), colour="blue", width=2)),
    Case("blue frame of three, on a larger picture", ON_FLAT,
         lambda: framed(Sketch(size=(350, 350)).fruit(), colour="blue", width=3)),
    Case("frame around busy art", ON_FLAT,
         lambda: framed(marks(square(), unevenly(6, 20), height=20, width=8, top=165))),
    Case("toolbar under a white header", ON_FLAT,
         lambda: bar(bar(square(), 0, 20, "white", "a site", "black"), 21, 35, "#dddddd")),
    Case("framed white picture on transparency", ON_FLAT,
         lambda: framed(Sketch(CLEAR).drop("rectangle", (4, 4, 235, 195), "white"), 4).fruit()),
    Case("art that touches the top of its frame", ON_FLAT, lambda: line_down(1, 150), slack=3),
    Case("art that touches the bottom", ON_FLAT, lambda: line_down(50, 198), slack=3),
    Case("art that touches the left", ON_FLAT, lambda: line_down(1, 150).turned(), slack=3),
    Case("art that touches the right", ON_FLAT, lambda: line_down(50, 198).turned(), slack=3),
    Case("art that spans the width between two bars", ON_FLAT,
         lambda: bar(bar(square().keep("line", (0, 100, 200, 100), "red", 5), 0, 20, "black"), 180, 200, "black")),
]

NOT_BARS = [
    Case("bold outline", ON_FLAT,
         lambda: framed(Sketch().fruit(), 4, "black", 6).expect("rectangle", (4, 4, 235, 195))),
    Case("frame far inside", ON_FLAT, lambda: kept(framed(Sketch(size=(400, 400)).fruit(), 25), 25, 25, 374, 374)),
    Case("flashcard", ON_FLAT,
         lambda: kept(bar(Sketch(size=(200, 240)).fruit(), 200, 240, "navy", "Apfel", size=28), 0, 200, 200, 240)),
    Case("grass", ON_FLAT, lambda: kept(bar(Sketch(size=(200, 200)).fruit(), 180, 200, "green"), 0, 180, 200, 200)),
    Case("grey floor", ON_FLAT, lambda: kept(bar(Sketch(size=(200, 200)).fruit(), 180, 200, "#aaa"), 0, 180, 200, 200)),
    Case("deep band with words", ON_FLAT,
         lambda: kept(bar(Sketch(size=(240, 240)).fruit(120, 80), 170, 240, "green", "a meadow"), 0, 170, 240, 240)),
    Case("axis of a diagram", ON_FLAT,
         lambda: Sketch(size=(200, 200)).fruit().keep("line", (0, 192, 200, 192), "black")),
    Case("fraction bar", ON_FLAT,
         lambda: framed(Sketch(size=(300, 90)).keep("line", (150, 0, 150, 90), "black"), 2, "black")
         .expect("rectangle", (2, 2, 297, 87))),
    Case("shelf", ON_FLAT,
         lambda: framed(Sketch(size=(90, 300)).keep("line", (0, 150, 90, 150), "black"), 2, "black")
         .expect("rectangle", (2, 2, 87, 297))),
    Case("vase on a black table", ON_FLAT,
         lambda: Sketch(size=(200, 200)).keep("rectangle", (0, 185, 200, 200), "black")
         .keep("ellipse", (40, 60, 160, 200), "red")),
    Case("black stripes of a flag", FEW_COLOURS,
         lambda: bar(bar(Sketch("gold").fruit(), 0, 25, "black"), 175, 200, "black").whole()),
    Case("framed die", FEW_COLOURS,
         lambda: framed(Sketch(size=(120, 120)).keep("circle", (60, 60), 11, "black"), width=2).whole()),
    Case("empty frame", ON_FLAT, lambda: kept(framed(Sketch(), 4), 4, 4, 235, 195)),
    Case("framed photo", PHOTO, lambda: framed(Sketch(pictures.photo(1, (240, 200))))),
    Case("framed product photo", PHOTO_ON_PLAIN,
         lambda: bar(Sketch().paste(pictures.photo(1, (120, 120)), (60, 30), "ellipse"), 178, 200, "black", "a shop")),
    Case("ruled card", ON_FLAT, lambda: band(band(square(), 20, 21), 178, 179)),
    Case("flashcard with smaller letters", ON_FLAT,
         lambda: kept(bar(square(), 170, 200, "navy", "BIRNE", size=22), 0, 170, 200, 200)),
    Case("sky and grass", FEW_COLOURS, lambda: band(band(square(), 0, 20, "skyblue"), 180, 200, "green").whole()),
    Case("axis at the very edge", ON_FLAT, lambda: band(square(), 194, 197)),
    Case("black hill", ON_FLAT,
         lambda: square().keep("polygon", [(0, 180), (200, 190), (200, 200), (0, 200)], "black")),
    Case("black band with notches", ON_FLAT,
         lambda: marks(band(square(), 180, 200), unevenly(3, 50), 4, 20, "red", 196)),
    Case("black band with a dense pattern", ON_FLAT,
         lambda: marks(band(square(), 186, 200), unevenly(3, 60, start=15), 8, 50, "red", 189)),
    Case("black band that art leans on", ON_FLAT,
         lambda: band(square(), 180, 200).keep("rectangle", (70, 120, 130, 179), "red")),
    Case("art on a colour, between black stripes", FEW_COLOURS,
         lambda: band(band(Sketch("#80e0a0", (200, 250)).fruit(), 0, 24), 225, 250).whole()),
    Case("a slit", whole("pale art"), slit),
    Case("an upright slit", whole("pale art"), lambda: slit().turned()),
    Case("many bars are a pattern", ON_FLAT, grey_steps),
    Case("sprite with an outline", FEW_COLOURS,
         lambda: framed(Sketch(size=(24, 24)).keep("regular_polygon", (12, 12, 6), 3, fill="red")).whole().jpeg(100)),
    Case("frame around a pattern", FEW_COLOURS,
         lambda: framed(Sketch(chequerboard(50, (255, 220, 220), 255)).keep("circle", (120, 100), 9, "red")).whole()),
    Case("credit line under a false bar", ON_FLAT,
         lambda: band(page(), 0, 12).keep("rectangle", (100, 12, 200, 60), "red")
         .drop("text", (30, 220), CREDIT, "black", font_size=13), small_print=True),
    Case("footer under a pattern", FEW_COLOURS,
         lambda: bar(Sketch(chequerboard(30, (200, 0, 0), (0, 0, 200), (180, 200))), 178, 200, "black", "a site")
         .whole()),
    Case("coloured ruler along the edge", ON_FLAT,
         lambda: marks(band(square(), 194, 200, "orange"), unevenly(6, 20), height=2, top=196)),
]

BOARDS = [
    Case("board", OFF_A_BOARD, lambda: mug(chequerboard()), colours=[((95, 100), WHITE)]),
    Case("pale board", OFF_A_BOARD, lambda: mug(chequerboard(12, 243))),
    Case("dark board", OFF_A_BOARD, lambda: mug(chequerboard(16, 60, 90))),
    Case("scaled board", OFF_A_BOARD, lambda: mug(chequerboard()).scaled(1.27)),
    Case("board as JPEG", OFF_A_BOARD, lambda: mug(chequerboard(10, 230)).scaled(1.5).jpeg(70), slack=3),
    Case("board with a margin", OFF_A_BOARD, lambda: mug(ImageOps.expand(chequerboard(), 8, "white"))),
    Case("board and footer", OFF_A_BOARD,
         lambda: bar(mug(chequerboard()), 180, 200, "black", "a site"), small_print=True),
    Case("grey label on a board", OFF_A_BOARD,
         lambda: mug(chequerboard()).keep("rectangle", (60, 70, 130, 130), "#cccccc")),
    Case("art across a board's edge", OFF_A_BOARD,
         lambda: Sketch(chequerboard()).keep("rectangle", (80, 0, 160, 150), "black")),
    Case("white art with a gap, on a board", OFF_A_BOARD,
         lambda: Sketch(chequerboard(8)).keep("circle", (120, 100), 70, "white")
         .keep("arc", (50, 30, 190, 170), 2, 358, "black", 4), slack=7),
    Case("a speck on a board", OFF_A_BOARD, lambda: mug(chequerboard()).drop("point", (20, 20), "black")),
    Case("one pip on a board, with a footer", OFF_A_BOARD,
         lambda: bar(Sketch(chequerboard(size=(200, 220))).keep("circle", (100, 100), 30, "red"), 200, 220, "black",
                     "a site"), small_print=True),
    Case("chessboard", FEW_COLOURS, lambda: Sketch(chequerboard(25, 0, 235, (200, 200))).fruit().whole()),
    Case("pink gingham", FEW_COLOURS, lambda: Sketch(chequerboard(10, (240, 180, 200), 230)).fruit().whole()),
    Case("grey bricks", FEW_COLOURS, lambda: Sketch(chequerboard(24, 150, 200, cell_height=10)).fruit().whole()),
    Case("grey stripes", FEW_COLOURS,
         lambda: Sketch(chequerboard(10, 150, 200, cell_height=999)).keep("circle", (120, 100), 100, "red").whole()),
    Case("three by three", FEW_COLOURS, lambda: Sketch(chequerboard(70, 150, 200, (210, 210))).fruit().whole()),
    Case("bare board", FEW_COLOURS, lambda: Sketch(chequerboard(10, 150, 200)).whole()),
    Case("pale art on a pale board", OFF_A_BOARD,
         lambda: Sketch(chequerboard(12, 243)).keep("rectangle", (50, 50, 190, 150), "#e9e9e9")),
    Case("tartan", FEW_COLOURS, lambda: Sketch(tartan()).fruit().whole()),
    Case("upright grey bricks", FEW_COLOURS,
         lambda: Sketch(chequerboard(10, 150, 200, cell_height=24)).fruit().whole()),
    Case("level grey stripes", FEW_COLOURS, lambda: Sketch(chequerboard(999, 150, 200, cell_height=10))
         .keep("circle", (120, 100), 100, "red").whole()),
    Case("chequered sprite", FEW_COLOURS,
         lambda: Sketch(chequerboard(3, 150, 200, (24, 24))).keep("circle", (12, 12), 5, "red").whole().jpeg(100)),
    Case("tiny cells", OFF_A_BOARD, lambda: mug(chequerboard(2.5))),
    Case("tweed", PHOTO, lambda: Sketch(tweed()).fruit()),
    Case("pale grey beside black", OFF_A_BOARD,
         lambda: Sketch(chequerboard(10, 243)).keep("rectangle", (40, 30, 150, 170), "#e0e0e0")
         .keep("rectangle", (40, 30, 150, 100), "black"), slack=3),
    Case("grey art with a darker middle", OFF_A_BOARD,
         lambda: Sketch(chequerboard(10, 150, 200)).keep("rectangle", (40, 30, 150, 170), "#afafaf")
         .keep("rectangle", (60, 60, 130, 130), "#969696"), slack=3),
    Case("white card with two gaps", OFF_A_BOARD,
         lambda: Sketch(chequerboard(20)).keep("rectangle", (45, 45, 175, 155), "white", "black", 3)
         .keep("rectangle", (66, 45, 73, 47), "white").keep("rectangle", (86, 45, 93, 47), "white"), slack=3),
    Case("pale blue art up to the edges", OFF_A_BOARD, lambda: large_oval(chequerboard(10, 238)).jpeg(85), slack=3),
    Case("large cells, mostly hidden", OFF_A_BOARD, lambda: large_oval(chequerboard(32, 238)).noisy(1.5), slack=3),
    Case("shrunken board", OFF_A_BOARD, lambda: solid_mug(chequerboard(5, 225)).scaled(0.7).jpeg(70), slack=3),
    Case("fine board as a rough JPEG", OFF_A_BOARD, lambda: mug(chequerboard(4, 238)).jpeg(50), slack=3),
    Case("white card with a gap, on a faint board", OFF_A_BOARD,
         lambda: Sketch(chequerboard(12.5, 250)).keep("rectangle", (45, 45, 175, 155), "white", "black", 3)
         .keep("rectangle", (86, 45, 92, 47), "white").jpeg(50), slack=3),
    Case("half-shaded window", OFF_A_BOARD,
         lambda: solid_mug(chequerboard(20, 243)).keep("rectangle", (60, 80, 79, 99), "#e7e7e7")
         .keep("rectangle", (80, 80, 99, 99), "white")),
    Case("window with a grey sill", OFF_A_BOARD,
         lambda: solid_mug(chequerboard(32)).keep("rectangle", (64, 64, 95, 95), "white")
         .keep("rectangle", (64, 96, 95, 97), "#cccccc")),
]

SMALL_PRINT = [
    Case("credit line", ON_FLAT,
         lambda: page().drop("text", (30, 220), CREDIT, "#444", font_size=13), small_print=True),
    Case("credit line on transparency", STILL_TRANSPARENT,
         lambda: page(CLEAR).drop("text", (30, 220), CREDIT, "black", font_size=13), small_print=True),
    Case("long blue credit line", ON_FLAT, lambda: page().drop("text", (30, 220), CREDIT, "blue", font_size=13),
         small_print=True),
    Case("short grey credit line", ON_FLAT,
         lambda: page().drop("text", (30, 220), "made by somebody", "#444", font_size=13), small_print=True),
    Case("credit with a short second line", ON_FLAT,
         lambda: page().drop("text", (30, 210), CREDIT + "\n2024", "black", font_size=13, spacing=8), small_print=True),
    Case("credit lines that touch", ON_FLAT,
         lambda: page().drop("text", (30, 210), f"{CREDIT}\n{CREDIT}", "black", font_size=13, spacing=-1),
         small_print=True),
    Case("white screenshot", ON_FLAT,
         lambda: with_status_line(phone()).drop("rounded_rectangle", (60, 408, 140, 411), 2, "black"),
         small_print=True),
    Case("status line alone", ON_FLAT, lambda: with_status_line(phone())),
    Case("short line of grey print", ON_FLAT, lambda: marks(page(), unevenly(24, 3, 5, 4))
         .expect("rectangle", (0, 210, 300, 260), kept=False), small_print=True),
    Case("print under wide art", ON_FLAT,
         lambda: Sketch(size=(300, 100)).keep("ellipse", (30, 10, 270, 60), "white", "red", 2)
         .drop("text", (30, 75), CREDIT, "black", font_size=13), small_print=True),
    Case("print under tall art", ON_FLAT,
         lambda: Sketch(size=(300, 260)).keep("ellipse", (130, 10, 170, 200), "white", "red", 2)
         .drop("text", (30, 220), CREDIT, "black", font_size=13), small_print=True),
]

NOT_SMALL_PRINT = [
    Case("short label", ON_FLAT, lambda: marks(page(), unevenly(12, 3, 5, 4))),
    Case("coloured label", ON_FLAT, lambda: marks(page(), unevenly(24, 3, 5, 4), colour="red")),
    Case("title above the art", ON_FLAT, lambda: marks(page(), unevenly(40, 3, 5, 4), top=5)),
    Case("tall label", ON_FLAT, lambda: marks(page(), unevenly(40, 3, 5, 4), height=22)),
    Case("print above a second drawing", ON_FLAT,
         lambda: marks(page(), unevenly(40, 3, 5, 4), top=198).keep("rectangle", (100, 215, 200, 255), "red")),
    Case("low dashes", ON_FLAT, lambda: marks(page(), unevenly(60, 2, 2, 3), height=2, width=1)),
    Case("even fence", ON_FLAT, lambda: marks(page(), unevenly(40, 4))),
    Case("rain", ON_FLAT, lambda: marks(page(), unevenly(24, 7, 12, 9))),
    Case("bar code", ON_FLAT, lambda: marks(page(), unevenly(40, 4, 4, 6), width=3)),
    Case("marks at the top of a square", ON_FLAT, lambda: marks(page(), unevenly(8, 9), top=3)),
    Case("tall picture with a sun", ON_FLAT, lambda: phone().keep("circle", (40, 12), 8, "red")),
    Case("tall picture with birds", ON_FLAT, lambda: marks(phone(), unevenly(8, 9), top=35)),
    Case("tall picture that nears its marks", ON_FLAT,
         lambda: marks(phone().keep("ellipse", (40, 25, 160, 300), "white", "red", 2), unevenly(8, 9), top=3)),
    Case("screenshot of art with a small part", ON_FLAT,
         lambda: with_status_line(phone()).keep("circle", (100, 320), 5, "red")),
    Case("label under small art", ON_FLAT,
         lambda: marks(Sketch(size=(300, 260)).keep("circle", (150, 150), 30, "white", "red", 2),
                       unevenly(40, 3, 5, 4))),
    Case("label under very tall art", ON_FLAT,
         lambda: marks(Sketch(size=(200, 260)).keep("ellipse", (80, 5, 120, 210), "white", "red", 2),
                       unevenly(30, 3, 5, 4), height=13)),
    Case("stars over a scene that is no screenshot", ON_FLAT,
         lambda: marks(Sketch(size=(300, 300)).keep("circle", (150, 170), 60, "white", "red", 2),
                       unevenly(8, 9), top=3)),
    Case("stars over a tall transparent picture", TRANSPARENT,
         lambda: marks(marks(phone(CLEAR), unevenly(8, 9), top=3), unevenly(24, 4), top=300)),
    Case("screenshot of art that nears the bottom", ON_FLAT,
         lambda: with_status_line(phone().keep("ellipse", (40, 100, 160, 370), "white", "red", 2))
         .keep("circle", (100, 385), 5, "red")),
]
# fmt: on


@each_of(BARS + NOT_BARS + BOARDS + SMALL_PRINT + NOT_SMALL_PRINT)
def test_clutter_or_not(case):
    check(case)


def test_a_hairline_need_only_just_be_plain():
    sketch = framed(square()).drop("line", (40, 0, 63, 0), "white")  # 12% of its top is missing
    assert bars.find_inside(sketch.decoded().image).pixels == (3, 3, 197, 197)
