"""Place a typeset word, alone or as a picture's caption, and draw the room that the result claims."""

from PIL import Image, ImageDraw

from rondelle.base.geometry import Box, arc
from rondelle.symbols.art import Art, Lettering, Part
from rondelle.symbols.model import Word
from rondelle.symbols.notes import Note
from rondelle.symbols.pictures import images
from rondelle.symbols.words import fonts
from rondelle.symbols.words.typesetter import Typeset

# In the pixels of the opacity that is drawn:
WORD_SIDE = 720  # the longer side of a word that stands alone
PICTURE_SIDE = 450.0  # the longer side of a picture with a caption
BORDER = 2
# As shares of the picture's longer side:
CAPTION_EM = 0.24
MAX_CAPTION_WIDTH = 1.35
CAPTION_GAP = 0.05
BAR_WIDTH = 0.4
BAR_HEIGHT = 0.055
# In ems:
WORD_ROOM = 0.08  # around a word that stands alone, or two neighbours would read as one
SMALLEST_BLOCK = 0.75  # that a word claims each way, or a lone "I" would be blown up into a bar


def bar() -> Typeset:
    """Return the bar that shows which way up a picture is. It is placed like a caption, so it is typeset like one."""
    aspect = BAR_WIDTH / BAR_HEIGHT
    right_end = arc(aspect - 0.5 + 0.5j, 0.5, -90, 180, "M")
    left_end = arc(0.5 + 0.5j, 0.5, 90, 180, "L")
    curve = []
    for command, *coordinates in (*right_end, *left_end, ("Z",)):
        coordinates[::2] = [x / aspect for x in coordinates[::2]]  # lettering is stored squeezed into a square
        curve.append((command, *coordinates))
    lettering = Lettering.of(tuple(curve), "", round(CAPTION_EM / BAR_HEIGHT, 4))
    return Typeset(lettering, aspect, baseline=1, lines=(Box(0, 0, 1, 1),), missing="", ink=None)


def notes_on(word: Word, typeset: Typeset) -> tuple[Note, ...]:
    """Return what the user should know about how a word was set: any letters or font that were missing."""
    notes = []
    if typeset.missing:
        notes.append(Note("missing-letters", typeset.missing))
    if word.font and not fonts.has_font(word.font):
        notes.append(Note("missing-font", word.font))
    return tuple(notes)


def compose(
    typeset: Typeset, layers: tuple[Art, ...] = (), picture: Image.Image | None = None
) -> tuple[list[Part], Image.Image]:
    """Place a word alone, or under the `picture` that the `layers` show.

    Return the parts, and an image of their opacity in which each line of text is a solid block. The parts' boxes are
    shares of that image.
    """
    # Until the end, boxes are in pixels from the middle of the picture's lower edge.
    if picture:
        picture_box = _picture_box(picture)
        parts = [Part(art, picture_box) for art in layers]
        height = PICTURE_SIDE * min(CAPTION_EM / typeset.lettering.em, MAX_CAPTION_WIDTH / typeset.aspect)
    else:
        parts = []
        height = WORD_SIDE / max(typeset.aspect, 1, typeset.lettering.em)
    width = height * typeset.aspect
    text_box = Box(-width / 2, CAPTION_GAP * PICTURE_SIDE, width, height)
    parts.append(Part(typeset.lettering, text_box))

    em_of_room = 0 if picture else typeset.lettering.em * height  # a caption needs none
    blocks = [_with_room(line.within(text_box), em_of_room) for line in typeset.lines]
    canvas = _canvas_around([*blocks, *(part.box for part in parts)])

    opacity = Image.new("L", (int(canvas.width), int(canvas.height)))
    if picture:
        size = max(1, round(picture_box.width)), max(1, round(picture_box.height))
        corner = round(picture_box.left - canvas.left), round(picture_box.top - canvas.top)
        opacity.paste(picture.convert("RGBA").getchannel("A").resize(size), corner)
    for block in blocks:
        top_left = block.left - canvas.left, block.top - canvas.top
        bottom_right = block.left + block.width - canvas.left, block.top + block.height - canvas.top
        ImageDraw.Draw(opacity).rounded_rectangle((top_left, bottom_right), 2 * WORD_ROOM * em_of_room, 255)

    to_shares = Box(-canvas.left / canvas.width, -canvas.top / canvas.height, 1 / canvas.width, 1 / canvas.height)
    return [Part(part.art, part.box.within(to_shares)) for part in parts], opacity


def _picture_box(picture: Image.Image) -> Box:
    """Return the box that gives a picture's visible part its size, and puts the middle of its lower edge at (0, 0)."""
    left, top, right, bottom = images.visible_box(picture) or (0, 0, 1, 1)
    zoom = PICTURE_SIDE / max(right - left, bottom - top)
    return Box(-(left + right) / 2 * zoom, -bottom * zoom, picture.width * zoom, picture.height * zoom)


def _with_room(ink: Box, em: float) -> Box:
    """Return the block that a line of text claims, around the box of its ink."""
    width = max(ink.width, SMALLEST_BLOCK * em) + 2 * WORD_ROOM * em
    height = max(ink.height, SMALLEST_BLOCK * em) + 2 * WORD_ROOM * em
    return Box(ink.left + (ink.width - width) / 2, ink.top + (ink.height - height) / 2, width, height)


def _canvas_around(boxes: list[Box]) -> Box:
    """Return a box of whole width and height that holds all these, with a border."""
    left = min(box.left for box in boxes) - BORDER
    top = min(box.top for box in boxes) - BORDER
    right = max(box.left + box.width for box in boxes)
    bottom = max(box.top + box.height for box in boxes)
    return Box(left, top, round(right - left + BORDER), round(bottom - top + BORDER))
