"""Take a raster picture to its outline: clear its clutter, decide which outline it gets, and have that made.

The user's choice decides where there is one. Otherwise Rondelle's guess does, which comes from `classify`.
"""

from dataclasses import replace

from PIL import Image

from rondelle.symbols import Cutout
from rondelle.symbols.model import Guess, Picture
from rondelle.symbols.pictures import images, light, pixel_art, scraps
from rondelle.symbols.pictures.background import Background
from rondelle.symbols.pictures.classify import MAYBE_A_PORTRAIT, Classification, classify, likeliest_background
from rondelle.symbols.pictures.clutter import chequerboard, declutter
from rondelle.symbols.pictures.decode.raster import Decoded
from rondelle.symbols.pictures.drawings.paper import Sheet
from rondelle.symbols.pictures.outlines import drawing, frame, plain_background, sprite, targets, whole
from rondelle.symbols.pictures.outlines.finish import Outline, blank_error, is_blank
from rondelle.symbols.pictures.photo_pipeline import outline_photo
from rondelle.symbols.treatment import FRAMES, STICKERS, Treatment

SMALLEST_DRAWING = 0.06  # of its picture; if less is found, that is a scrap of a drawing too faint to find


def outline_raster(decoded: Decoded, picture: Picture) -> Outline:
    """Return the picture's pixels with their outline. Raise if nothing would show."""
    if picture.wanted_cutout != "none" and is_blank(decoded.image):
        raise blank_error()
    return (
        _outline_pixel_art(decoded, picture) or _outline_without_clutter(decoded, picture) or _outline(decoded, picture)
    )


def _outline_pixel_art(decoded: Decoded, picture: Picture) -> Outline | None:
    """Return the outline of pixel art, which is redrawn with sharp edges; None for any other picture."""
    cutout = picture.wanted_cutout
    if picture.original.is_vector or picture.analysis or cutout in STICKERS:
        return None
    crisp = pixel_art.redraw(decoded)
    if not crisp:
        return None
    if cutout in FRAMES:
        return frame.outline(crisp, picture.treatment)
    if cutout == "none":
        return whole.outline(crisp, picture.treatment)
    if crisp.mode == "RGB" and chequerboard.greys_of_rim(decoded.image) is not None:
        return _outline_without_clutter(decoded, picture)
    outline = sprite.outline(crisp, picture.treatment)
    return outline._replace(guess=Guess("pixel art", "square cells", is_sure=True) if cutout == "auto" else None)


def _outline_without_clutter(decoded: Decoded, picture: Picture) -> Outline | None:
    """Return the outline of art that has bars, a chequerboard or small print around it; None for any other picture."""
    treatment = picture.treatment
    is_aimed_at_a_part = picture.analysis or treatment.crop or treatment.box
    if is_aimed_at_a_part or picture.wanted_cutout not in ("auto", "background"):
        return None
    cleared = declutter.remove_clutter(decoded)
    if not cleared:
        return None
    if cleared.image.mode == "RGBA":  # with the clutter gone, no background is left to remove
        was_transparent = images.has_transparency(decoded.image)
        outline = whole.outline(cleared.image, treatment, "none" if was_transparent else "background")
        outline = outline._replace(guess=Guess("transparent art", "clutter removed", is_sure=True))
    else:
        outline = _outline(Decoded(cleared.image, decoded.lossy), picture)
    if outline.photo:  # the models are shown a photo as it was given
        return None
    lost_its_background = outline.cutout == "background" or not images.has_transparency(decoded.image)
    cutout: Cutout = "background" if lost_its_background else "none"
    return outline._replace(cutout=cutout, had_small_print=cleared.had_small_print)


def _outline(decoded: Decoded, picture: Picture) -> Outline:
    """Return the outline that the user chose, or else the one for the picture's kind."""
    image, treatment = decoded.image, picture.treatment
    cutout = picture.wanted_cutout
    if cutout == "none":  # it may be art, whose light is as it was meant
        lighting = treatment if picture.analysis else replace(treatment, enhance=False)
        return whole.outline(light.adjust(image, image, lighting), treatment)
    if cutout == "auto" and treatment.lassos:
        return whole.outline(image, treatment)
    if cutout == "background":
        return _remove_any_background(decoded, treatment)
    if cutout in STICKERS:
        return outline_photo(image, treatment, picture.analysis)
    if cutout in FRAMES:
        if picture.analysis or _is_photo(image, picture):
            return outline_photo(image, treatment, picture.analysis)
        return frame.outline(image, treatment)
    return _outline_by_kind(decoded, picture)


def _outline_by_kind(decoded: Decoded, picture: Picture) -> Outline:
    """Classify the picture, and return the outline for its kind."""
    image, treatment = decoded.image, picture.treatment
    guess, found = _classify(image, picture)
    match guess.kind:
        case "transparent art":
            outline = whole.outline(scraps.erase_from_transparent(image), treatment)
        case "whole picture" | "pixel art":
            outline = whole.outline(image, treatment)
        case "art on a background":
            assert isinstance(found, Background)
            outline = _remove_found_background(decoded, found, treatment)
        case "drawing":
            assert isinstance(found, Sheet)
            cut = drawing.outline(decoded, found, treatment)
            is_mended = bool(treatment.for_outline("background").strokes)
            if cut and (is_mended or max(cut.box.width, cut.box.height) > SMALLEST_DRAWING):
                outline = cut
            else:
                outline, guess = whole.outline(image, treatment), Guess("drawing", "faint drawing", is_sure=False)
        case "photo":
            outline = outline_photo(image, treatment, picture.analysis)
        case "scene":
            outline = frame.outline(image, treatment)
    return outline._replace(guess=guess)


def needs_no_mask(image: Image.Image, picture: Picture) -> bool:
    """Return whether a picture whose faces have been looked for turns out to be no photo to cut out."""
    return picture.wanted_cutout == "auto" and _classify(image, picture).guess.kind != "photo"


def _classify(image: Image.Image, picture: Picture) -> Classification:
    """Classify the picture, in the light of what the models have found in it."""
    analysis, box = picture.analysis, picture.treatment.box
    if not analysis or images.has_transparency(image):
        return classify(image, may_be_photo=not picture.original.is_vector)
    if not (box or analysis.best_mask(box) or targets.prominent_people(analysis.people, box, image.size)):
        guess, found = classify(image, may_be_drawing=False)
        if guess == MAYBE_A_PORTRAIT:  # it is none, and the segmenter would only lose parts of it
            return Classification(Guess("art on a background", "product", is_sure=False), found)
    return Classification(Guess("photo", "analysed", is_sure=True))


def _is_photo(image: Image.Image, picture: Picture) -> bool:
    return classify(image, may_be_photo=not picture.original.is_vector).guess.kind == "photo"


def _remove_found_background(decoded: Decoded, found: Background, treatment: Treatment) -> Outline:
    """Return the art without its background. Art too faint to be told from that stays whole."""
    outline = plain_background.outline(decoded, found, treatment)
    if not outline:
        return whole.outline(decoded.image, treatment)
    return outline._replace(background_colour=found.flat)


def _remove_any_background(decoded: Decoded, treatment: Treatment) -> Outline:
    """Return the picture without whatever is most like a background, since the user has asked for that."""
    if images.is_one_colour(decoded.image):
        return whole.outline(decoded.image, treatment)
    found = likeliest_background(images.on_white(decoded.image))
    if isinstance(found, Sheet):
        return _or_blank(drawing.outline(decoded, found, treatment))
    return _or_blank(plain_background.outline(decoded, found, treatment))


def _or_blank(outline: Outline | None) -> Outline:
    if not outline:
        raise blank_error()
    return outline
