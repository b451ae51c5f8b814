"""Lay out a word, alone or as a picture's caption; or a bar under a picture, that shows which way is up."""

from PIL import Image, ImageDraw

from rondelle.base.geometry import Box, arc
from rondelle.symbols.art import Art, Lettering, Part
from rondelle.symbols.model import Word
from rondelle.symbols.notes import Note
from rondelle.symbols.pictures import images
from rondelle.symbols.words import fonts
from rondelle.symbols.words.typesetter import Typeset

CANVAS_SIDE = 720
# As shares of the picture's longer side:
CAPTION_EM = 0.24
CAPTION_WIDTH = 1.35
CAPTION_GAP = 0.05
BAR_WIDTH, BAR_HEIGHT = 0.4, 0.055
# In ems. Without room two words read as one, and a lone "I" would be blown up into a bar.
WORD_ROOM = 0.08
SMALLEST_BLOCK = 0.75


def bar() -> Typeset:
    """As a caption with no words."""
    aspect = BAR_WIDTH / BAR_HEIGHT
    steps = (*arc(aspect - 0.5 + 0.5j, 0.5, -90, 180, "M"), *arc(0.5 + 0.5j, 0.5, 90, 180, "L"), ("Z",))
    curve = tuple((name, *(value / (aspect, 1)[n % 2] for n, value in enumerate(values))) for name, *values in steps)
    return Typeset(Lettering.of(curve, "", round(CAPTION_EM / BAR_HEIGHT, 4)), aspect, 1, (Box(0, 0, 1, 1),), "", None)


def notes_on(word: Word, shaped: Typeset) -> tuple[Note, ...]:
    notes = [Note("missing-letters", shaped.missing)] if shaped.missing else []
    if word.font and not fonts.has_font(word.font):
        notes.append(Note("missing-font", word.font))
    return tuple(notes)


def compose(
    shaped: Typeset, layers: tuple[Art, ...] = (), picture: Image.Image | None = None
) -> tuple[list[Part], Image.Image]:
    """A word alone, or under its picture. Each line of it counts as a solid block.

    Returns the parts, and their opacity, of which their boxes are shares.
    """
    parts, unit = [], CANVAS_SIDE / 1.6
    if picture:
        left, top, right, bottom = images.visible_box(picture) or (0, 0, 1, 1)
        zoom = unit / max(right - left, bottom - top)
        box = Box(-(left + right) / 2 * zoom, -bottom * zoom, *(side * zoom for side in picture.size))
        parts = [Part(art, box) for art in layers]
        height = unit * min(CAPTION_EM / shaped.lettering.em, CAPTION_WIDTH / shaped.aspect)
    else:
        height = CANVAS_SIDE / max(shaped.aspect, 1, shaped.lettering.em)
    words = Box(-height * shaped.aspect / 2, CAPTION_GAP * unit, height * shaped.aspect, height)
    parts.append(Part(shaped.lettering, words))

    em = shaped.lettering.em * words.height
    blocks = [_with_room(line.within(words), 0 if picture else em) for line in shaped.lines]
    boxes = [*blocks, *(part.box for part in parts)]
    x, y = min(box.left for box in boxes) - 2, min(box.top for box in boxes) - 2
    across = round(max(box.left + box.width for box in boxes) - x + 2)
    down = round(max(box.top + box.height for box in boxes) - y + 2)
    alpha = Image.new("L", (across, down))
    if picture:
        box = parts[0].box
        opacity = picture.convert("RGBA").getchannel("A")
        size = max(1, round(box.width)), max(1, round(box.height))
        alpha.paste(opacity.resize(size), (round(box.left - x), round(box.top - y)))
    for block in blocks:
        corners = block.left - x, block.top - y, block.left + block.width - x, block.top + block.height - y
        ImageDraw.Draw(alpha).rounded_rectangle(corners, 0 if picture else 2 * WORD_ROOM * em, 255)
    shares = Box(-x / across, -y / down, 1 / across, 1 / down)
    return [Part(art, box.within(shares)) for art, box in parts], alpha


def _with_room(ink: Box, em: float) -> Box:
    width, height = (max(side, SMALLEST_BLOCK * em) + 2 * WORD_ROOM * em for side in ink[2:])
    return Box(ink.left + (ink.width - width) / 2, ink.top + (ink.height - height) / 2, width, height)
