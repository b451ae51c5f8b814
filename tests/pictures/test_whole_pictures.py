"""Flags, dice and tiles keep their background. Clip art that is nearly like them does not."""

from support.art_cases import ON_FLAT, Case, check, each_of, whole
from support.sketch import Sketch, gradient

RED, BLUE, GREEN, SKY = "#d01020", "#103080", "#008040", "#90d0f0"
FIVE = [(30, 30), (90, 30), (60, 60), (30, 90), (90, 90)]


def flag(field="white"):
    return Sketch(field, (180, 120))


def tile(field="white"):
    return Sketch(field, (120, 120))


def dots(sketch, places, colour="black", radius=11):
    for place in places:
        sketch.keep("circle", place, radius, colour)
    return sketch


def triangle(sketch, colour, radius=35, **options):
    width, height = sketch.image.size
    return sketch.keep("regular_polygon", (width / 2, height / 2, radius), 3, fill=colour, **options)


def emblem(sketch):
    """Add a lozenge with a disc on it, in two colours."""
    x, y = sketch.image.width // 2, sketch.image.height // 2
    sketch.keep("polygon", [(x - 50, y), (x, y - 45), (x + 50, y), (x, y + 45)], "gold")
    return sketch.keep("circle", (x, y), 22, "#4060e0")


def shaded_band(sketch):
    """Add a band of many shades from side to side."""
    return sketch.paste(gradient("#ff2000", "#200060", (180, 70)), (0, 25))


# fmt: off
STRIPES = [
    Case("cross", whole("stripes"),
         lambda: flag().keep("line", (60, 0, 60, 120), BLUE, 24).keep("line", (0, 60, 180, 60), BLUE, 24).whole()),
    Case("diagonal band", whole("stripes"), lambda: flag().keep("line", (-9, -6, 189, 126), RED, 30).whole()),
    Case("other diagonal band", whole("stripes"), lambda: flag().keep("line", (-9, 126, 189, -6), RED, 30).whole()),
    Case("white saltire", whole("stripes"),
         lambda: flag(BLUE).keep("line", (-9, -6, 189, 126), "white", 20).keep("line", (-9, 126, 189, -6), "white", 20)
         .whole()),
    Case("wedge from the left", whole("stripes"),
         lambda: flag().keep("polygon", [(0, -1), (170, 40), (170, 80), (0, 120)], RED).whole()),
    Case("wedge from the right", whole("stripes"),
         lambda: flag().keep("polygon", [(180, -1), (10, 40), (10, 80), (180, 120)], RED).whole()),
    Case("trimmed arrowhead", ON_FLAT, lambda: flag().keep("polygon", [(0, -1), (140, 60), (0, 120)], RED)),
    Case("wide tile with round corners", ON_FLAT,
         lambda: flag().keep("rounded_rectangle", (0, 0, 179, 119), 14, "gold").keep("circle", (60, 60), 20, RED)),
    Case("trimmed oval", ON_FLAT, lambda: flag().keep("ellipse", (-1, -1, 180, 120), GREEN)),
    Case("tree that stands on the edge", ON_FLAT,
         lambda: flag().keep("line", (90, 60, 90, 120), "brown", 24).keep("ellipse", (40, 10, 140, 80), GREEN)),
    Case("bead on a thread", ON_FLAT,
         lambda: flag().keep("line", (0, 60, 180, 60), "black", 4).keep("circle", (90, 60), 30, GREEN)),
    Case("square cross", ON_FLAT,
         lambda: tile().keep("line", (60, 0, 60, 120), RED, 30).keep("line", (0, 60, 120, 60), RED, 30)),
    Case("shaded ribbon", ON_FLAT, lambda: shaded_band(flag())),
    Case("wedge in the top corner", ON_FLAT,
         lambda: flag().keep("polygon", [(110, 0), (180, 0), (180, 70)], "gold")),
    Case("wedge in the bottom corner", ON_FLAT,
         lambda: flag().keep("polygon", [(110, 120), (180, 120), (180, 50)], GREEN)),
    Case("trimmed barrel", ON_FLAT,
         lambda: flag().keep("polygon", [(60, 0), (120, 0), (128, 60), (120, 119), (60, 119), (52, 60)], "brown")),
    Case("tiny trimmed lozenge", ON_FLAT,
         lambda: Sketch(size=(21, 14)).keep("polygon", [(0, 7), (8, 0), (12, 0), (20, 7), (12, 13), (8, 13)], RED)
         .scaled(1.1)),
    Case("band with a badge near the edge", whole("stripes"),
         lambda: flag().keep("line", (0, 90, 180, 90), BLUE, 24).keep("circle", (24, 35), 21, RED).whole()),
]

DOTS = [
    Case("red sun", whole("dots"), lambda: dots(flag(), [(90, 60)], RED, 36).whole()),
    Case("blue ball", ON_FLAT, lambda: dots(flag(), [(90, 60)], BLUE, 36)),
    Case("large red ball", ON_FLAT, lambda: dots(flag(), [(90, 60)], RED, 55)),
    Case("red ball at the side", ON_FLAT, lambda: dots(flag(), [(50, 60)], RED, 36)),
    Case("two cherries", ON_FLAT, lambda: dots(flag(), [(60, 40), (120, 80)], RED, 20)),
    Case("red ball with a shine", ON_FLAT,
         lambda: dots(flag(), [(90, 60)], RED, 36).keep("circle", (80, 50), 8, "#ff9090")),
    Case("die", whole("dots"), lambda: dots(tile(), FIVE).whole()),
    Case("die with blue pips", whole("dots"), lambda: dots(tile(), FIVE, BLUE).whole()),
    Case("die with one pip", whole("dots"), lambda: dots(tile(), [(60, 60)]).whole()),
    Case("die with one red pip", whole("dots"), lambda: dots(tile(), [(60, 60)], RED).whole()),
    Case("green pea", ON_FLAT, lambda: dots(tile(), [(60, 60)], GREEN)),
    Case("counters in a row", ON_FLAT, lambda: dots(tile(), [(25, 60), (60, 60), (95, 60)])),
    Case("a dozen counters", ON_FLAT,
         lambda: dots(tile(), [(x, y) for x in (18, 46, 74, 102) for y in (25, 60, 95)], radius=8)),
    Case("counters on a tall page", ON_FLAT, lambda: dots(Sketch(size=(120, 180)), [(30, 40), (90, 140)])),
    Case("black plus sign", ON_FLAT,
         lambda: tile().keep("line", (35, 60, 85, 60), "black", 11).keep("line", (60, 35, 60, 85), "black", 11)),
    Case("black egg", ON_FLAT, lambda: tile().keep("ellipse", (42, 39, 78, 82), "black")),
    Case("yellow ball", ON_FLAT, lambda: dots(flag(), [(90, 60)], "gold", 36)),
    Case("pink ball", ON_FLAT, lambda: dots(flag(), [(90, 60)], "magenta", 36)),
]

TILES = [
    Case("faint pattern on a colour", whole("patch of colour"), lambda: triangle(tile(RED), "#e02030").whole()),
    Case("white sign on black", whole("pale art"), lambda: triangle(tile("black"), "white").whole()),
    Case("small white sign, blurred", whole("pale art"),
         lambda: triangle(tile("black"), "white").scaled(0.4).whole()),
    Case("coloured art on black", ON_FLAT, lambda: triangle(tile("black"), "gold")),
    Case("black sign on a tile", whole("sign on a tile"), lambda: triangle(tile(SKY), "black").whole()),
    Case("fine black sign on a tile", whole("sign on a tile"),
         lambda: triangle(tile(SKY), None, outline="black").whole()),
    Case("gold star on red", whole("sign on a tile"), lambda: triangle(tile(RED), "gold").whole()),
    Case("large gold art on red", ON_FLAT, lambda: triangle(tile(RED), "gold", 56)),
    Case("red art on a pale colour", ON_FLAT, lambda: triangle(tile(SKY), RED)),
    Case("tiny art on a colour", whole("little would be left"), lambda: triangle(tile(SKY), RED, 12).whole()),
    Case("emblem on a flag", whole("emblem on a flag"), lambda: emblem(flag(GREEN)).whole()),
    Case("emblem on a square", ON_FLAT, lambda: emblem(tile(GREEN))),
    Case("emblem on a slide", ON_FLAT, lambda: emblem(Sketch(GREEN, (160, 120)))),
    Case("outlined art on a flag's shape", ON_FLAT,
         lambda: triangle(flag(GREEN), "gold", 50, outline="black", width=8)),
    Case("shaded art on a flag's shape", ON_FLAT,
         lambda: flag(GREEN).paste(gradient("#ffe000", "#c000c0", (140, 100)), (20, 10), "ellipse")),
    Case("large, fine art on a colour", ON_FLAT, lambda: tile(SKY).keep("circle", (60, 60), 45, outline=RED)),
    Case("emblem with a black middle", whole("emblem on a flag"),
         lambda: dots(emblem(flag(GREEN)), [(90, 60)], "black", 22).whole()),
    Case("emblem with a black-rimmed hole", whole("emblem on a flag"),
         lambda: emblem(flag(GREEN)).keep("circle", (90, 60), 24, GREEN, "black", 6).whole()),
]
# fmt: on


@each_of(STRIPES + DOTS + TILES)
def test_whole_or_not(case):
    check(case)
