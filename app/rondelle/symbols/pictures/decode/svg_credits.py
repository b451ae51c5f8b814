"""Take the credit line out of a downloaded SVG, and keep its words."""

import re

from PIL import Image, ImageChops

from rondelle.base.text import shorten, tidy
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.decode import svg_render
from rondelle.symbols.pictures.decode.svg_sanitise import parse, remove, serialise
from rondelle.symbols.pictures.decode.svg_styles import SVG

LONGEST_CREDIT = 200  # letters that are kept
# Text that says that it is a credit may have this many lines, and this height as a share of the art's longer side.
MOST_CREDIT_LINES = 4
TALLEST_CREDIT = 0.35
# Other text goes only if it is small print: few lines, low, and too wordy for a label.
MOST_SMALL_PRINT_LINES = 2
TALLEST_SMALL_PRINT = 0.12
FEWEST_SMALL_PRINT_WORDS = 6

_CREDIT = re.compile(
    r"(?i)\b(created|designed|made|drawn|icons?|art(work)?|illustration) by\b|©|\(c\)|www\.|\.com\b|\bcc[ -]by\b"
    r"|\b(copyright|noun project|all rights)\b"
)
_WORD = re.compile(r"[^\W\d]{2,}")


def remove_credit(svg: bytes) -> tuple[bytes, str]:
    """Return a drawing without its credit line, and that line's words ("" if it has none).

    Words count as a credit only if they lie wholly below the art. A label, which is large or short, stays.
    """
    if b"<text" not in svg:
        return svg, ""
    lines = list(parse(svg).iter(f"{SVG}text"))
    # The art itself may have words, which come earlier; so try ever fewer of the last lines.
    for line_count in range(min(len(lines), MOST_CREDIT_LINES), 0, -1):
        pieces = [piece for line in lines[-line_count:] for piece in line.itertext()]
        words = tidy(" ".join(pieces))
        says_credit = is_credit(words)
        is_small_print = line_count <= MOST_SMALL_PRINT_LINES and len(_WORD.findall(words)) >= FEWEST_SMALL_PRINT_WORDS
        if not says_credit and not is_small_print:
            continue
        art = _without_last_lines(svg, line_count)
        if _lies_below_the_art(svg, art, says_credit):
            return art, shorten(words, LONGEST_CREDIT)
    return svg, ""


def is_credit(words: str) -> bool:
    """Return whether words say that they are a credit, as "Created by" and "©" do."""
    return bool(_CREDIT.search(words))


def _without_last_lines(svg: bytes, count: int) -> bytes:
    root = parse(svg)
    for line in list(root.iter(f"{SVG}text"))[-count:]:
        remove(line)
    return serialise(root)


def _lies_below_the_art(whole_svg: bytes, art_svg: bytes, says_credit: bool) -> bool:
    """Return whether the text that the first drawing has and the second lacks is small, and below all the rest."""
    whole = images.on_white(svg_render.render(svg_render.ensure_size(whole_svg)))
    art = images.on_white(svg_render.render(svg_render.ensure_size(art_svg)))
    if whole.size != art.size:  # it had no size of its own, and has shrunk
        return says_credit
    background = Image.new("RGB", art.size, art.getpixel((1, 1)))
    art_box = ImageChops.difference(art, background).getbbox()
    text_box = ImageChops.difference(whole, art).getbbox()
    if not art_box:  # the text is all there is
        return False
    if not text_box:  # it lies outside the page
        return says_credit

    art_left, art_top, art_right, art_bottom = art_box
    _, text_top, _, text_bottom = text_box
    art_side = max(art_right - art_left, art_bottom - art_top)
    tallest = TALLEST_CREDIT if says_credit else TALLEST_SMALL_PRINT
    return text_top >= art_bottom - 1 and text_bottom - text_top <= tallest * art_side
