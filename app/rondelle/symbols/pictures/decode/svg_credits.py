"""Take the credit line out of a downloaded SVG, and keep its words."""

import re

from lxml import etree
from PIL import Image, ImageChops

from rondelle.base.text import shortened, tidy
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.decode import svg_render
from rondelle.symbols.pictures.decode.svg_sanitise import SVG, parse, remove

MOST_LINES = 4
LONGEST_CREDIT = 200
# Its whole height, as a share of the art's longer side; by whether it says that it is a credit.
SMALL_PRINT = {True: 0.35, False: 0.12}
FEWEST_WORDS = 6  # of small print that does not say that it is a credit
_CREDIT = re.compile(
    r"(?i)\b(created|designed|made|drawn|icons?|art(work)?|illustration) by\b|©|\(c\)|www\.|\.com\b|\bcc[ -]by\b"
    r"|\b(copyright|noun project|all rights)\b"
)


def remove_credit(svg: bytes) -> tuple[bytes, str]:
    """Words count as a credit only if they lie wholly below the art. A label, which is large or short, stays."""
    if b"<text" not in svg:
        return svg, ""
    root = parse(svg)
    lines = list(root.iter(f"{SVG}text"))[-MOST_LINES:]
    for first in range(len(lines)):  # the art itself may have words, which come earlier
        words = tidy(" ".join(piece for line in lines[first:] for piece in line.itertext()))
        is_prose = len(lines) - first <= 2 and len(re.findall(r"[^\W\d]{2,}", words)) >= FEWEST_WORDS
        if (says_so := is_credit(words)) or is_prose:
            bare = _without(svg, len(lines) - first)
            if _is_small_print_below(svg, bare, says_so):
                return bare, shortened(words, LONGEST_CREDIT)
    return svg, ""


def is_credit(words: str) -> bool:
    return bool(_CREDIT.search(words))


def _without(svg: bytes, count: int) -> bytes:
    root = parse(svg)
    for line in list(root.iter(f"{SVG}text"))[-count:]:
        remove(line)
    return etree.tostring(root, encoding="utf-8")


def _is_small_print_below(svg: bytes, bare: bytes, says_so: bool) -> bool:
    whole, art = (svg_render.render(svg_render.ensure_size(each)) for each in (svg, bare))
    if whole.size != art.size:  # it had no size of its own, and has shrunk
        return says_so
    whole, art = images.on_white(whole), images.on_white(art)
    words = ImageChops.difference(whole, art).getbbox()
    drawn = ImageChops.difference(art, Image.new("RGB", art.size, art.getpixel((1, 1)))).getbbox()
    if not (words and drawn):
        return bool(drawn) and says_so
    side = max(drawn[2] - drawn[0], drawn[3] - drawn[1])
    return words[1] >= drawn[3] - 1 and words[3] - words[1] <= SMALL_PRINT[says_so] * side
