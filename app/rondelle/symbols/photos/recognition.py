"""Describe whom or what a photo's printed form shows. This runs in the photo workers.

`look_at` cuts the faces and the whole form out, small. The other functions give those to the models.
"""

import io

from PIL import Image, ImageOps

from rondelle.base.blobs import Blob
from rondelle.symbols import prepare
from rondelle.symbols.analysis import Person
from rondelle.symbols.model import Picture
from rondelle.symbols.photos import face_detection, models
from rondelle.symbols.photos.models.roles import Runtime
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.decode import raster
from rondelle.symbols.pictures.outlines import face_geometry, targets
from rondelle.symbols.pictures.outlines.finish import Outline
from rondelle.symbols.similarity import clustering
from rondelle.symbols.similarity.descriptions import Description, Face

# In pixels. A close-up is twice as large as the models need, since aligning it would else blur it.
CLOSE_UP_SIDE = 400
CLOSE_UP_FACE_PIXELS = 220
MOST_FACES = 10  # in one photo; the largest are taken
# A face can be known if it is this high: in the photo's pixels, and as a share of the printed form's longer side.
SMALLEST_FACE_PIXELS = 36
SMALLEST_FACE_SHARE = 0.07
# A face shows if its eyes and its mouth do. These are x + iy, in face heights from its middle.
FEATURES = (-0.15 - 0.1j, 0.15 - 0.1j, 0.25j)


def look_at(picture: Picture, runtime: Runtime) -> Description:
    """Return the description of a photo's form, as yet without descriptors."""
    decoded = prepare.decode_original(picture.original)
    photo = images.on_white(decoded.image)
    outline = prepare.plain_outline(picture, decoded)
    form = images.ensure_mode(outline.image, "RGBA")
    form = images.fit_within(form.crop(form.getbbox()), models.THING_DESCRIBER.side, quickly=True)

    if picture.analysis:
        people = picture.analysis.people
    else:
        people = face_detection.find_people(photo, runtime)
    shown = [person for person in people if _shows(person, form, outline, photo.size)]
    shown.sort(key=lambda person: -person.height)
    confirmed = [person for person in shown[:MOST_FACES] if _holds_up_close(person, photo, runtime)]
    in_front = targets.in_front(confirmed)
    faces = tuple(_face(person, photo, outline, is_alone=in_front == (person,)) for person in confirmed)
    return Description(faces, _square(form, picture.treatment.turn), clustering.colours_of(form))


def describe_face(face: Face, runtime: Runtime) -> Face:
    """Return the face with a second opinion on whether it is human, and if it is, and is large, its descriptor."""
    close_up = _open(face.close_up)
    is_human = models.FACE_VERIFIER.score(close_up.reduce(2)) >= models.FACE_VERIFIER.human_from
    if not (is_human and face.is_large):
        return face._replace(is_human=is_human)
    aligned = models.LANDMARKER.align(close_up, CLOSE_UP_FACE_PIXELS, runtime)
    vector = models.FACE_DESCRIBER.describe(aligned, runtime)
    return face._replace(is_human=True, descriptor=clustering.as_descriptor(vector))


def describe_thing(square: Blob, runtime: Runtime) -> bytes:
    """Return the descriptor of what a description's square shows."""
    return clustering.as_descriptor(models.THING_DESCRIBER.describe(_open(square), runtime))


def _shows(person: Person, form: Image.Image, outline: Outline, size: tuple[int, int]) -> bool:
    """Return whether a face lies within the outline. `form` is the outline's visible part, in RGBA."""
    for feature in FEATURES:
        point = face_geometry.to_photo(feature, person, size)
        across = (point.real / size[0] - outline.box.left) / outline.box.width
        down = (point.imag / size[1] - outline.box.top) / outline.box.height
        is_in_photo = 0 <= point.real < size[0] and 0 <= point.imag < size[1]  # a frame may reach past it
        if not (is_in_photo and 0 <= across < 1 and 0 <= down < 1):
            return False
        pixel = (int(across * form.width), int(down * form.height))
        if not form.getchannel("A").getpixel(pixel):
            return False
    return True


def _holds_up_close(person: Person, photo: Image.Image, runtime: Runtime) -> bool:
    """Return whether the detector still sees a face from close by, as it seldom does in a dog. A tiny one may fail."""
    if person.height * max(photo.size) < SMALLEST_FACE_PIXELS:
        return True
    return face_detection.shows_in_close_up(person, photo, runtime)


def _face(person: Person, photo: Image.Image, outline: Outline, is_alone: bool) -> Face:
    face_pixels = person.height * max(photo.size)
    form_pixels = max(outline.box.width * photo.width, outline.box.height * photo.height)
    is_large = face_pixels >= max(SMALLEST_FACE_PIXELS, SMALLEST_FACE_SHARE * form_pixels)
    close_up = face_detection.close_up_of(person, photo, CLOSE_UP_SIDE, CLOSE_UP_FACE_PIXELS)
    return Face(Blob(raster.encode(close_up, "JPEG")), is_large, is_alone)


def _square(form: Image.Image, turn: float) -> Blob:
    """Return a JPEG of an RGBA form on a white square, turned as the user has turned it."""
    turned = form.rotate(-turn, Image.Resampling.BICUBIC, expand=True)
    side = models.THING_DESCRIBER.side
    square = ImageOps.pad(images.on_white(turned.crop(turned.getbbox())), (side, side), color="white")
    return Blob(raster.encode(square, "JPEG"))


def _open(jpeg: Blob) -> Image.Image:
    return Image.open(io.BytesIO(jpeg.read()), formats=["JPEG"])
