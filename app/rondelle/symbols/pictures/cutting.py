"""Give a raster picture its outline, as its treatment asks."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops

from rondelle.base import masks
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box
from rondelle.symbols import Cutout
from rondelle.symbols.model import FRAMES, STICKERS, WHOLE, Crop, Standing, Survey, Treatment
from rondelle.symbols.pictures import background, frames, marking, rasters, surroundings, wholeness
from rondelle.symbols.pictures.photos import aiming, framing, stickers, telling
from rondelle.symbols.pictures.rasters import Decoded

ART_SIDE = 1100
GREY_WITHIN = 12  # levels between a colour's channels
UNLIKE_FROM = 4  # levels from the background, for a pixel to be looked at closely
WINDOW_MARGIN = 0.02  # of the picture, around those pixels
FAINT_EDGE_PIXELS = 3  # a picture with no more than this around its visible part is not trimmed


class Outlined(NamedTuple):
    image: Image.Image
    cutout: Cutout
    box: Box  # where its visible part lies in the picture, before any turn
    crop: Crop | None = None
    photo: Standing | None = None
    ground: tuple[int, ...] = ()  # the flat colour that was taken away
    had_small_print: bool = False


def blank() -> RondelleError:
    return RondelleError("It is blank.", "Use a picture with something on it.")


def is_blank(image: Image.Image) -> bool:
    """Empty, white or black. A patch of one colour may well be meant."""
    if not rasters.is_flat(image):
        return False
    pixel = np.asarray(image.crop((0, 0, 1, 1)).convert("RGBA"))[0, 0]
    return bool(pixel[3] < rasters.INVISIBLE_BELOW or np.ptp(pixel[:3]) < GREY_WITHIN)


def cut(decoded: Decoded, treatment: Treatment, survey: Survey | None, may_be_photo: bool) -> Outlined:
    """The picture's own image comes back if nothing had to change."""
    image, cutout = decoded.image, treatment.cutout
    if cutout != "none" and is_blank(image):
        raise blank()
    may_be_cluttered = cutout in ("auto", "background") and not (survey or treatment.crop or treatment.box)
    if may_be_cluttered and (cleared := surroundings.cleared(decoded)):
        outlined = _cut(Decoded(cleared.image, decoded.lossy), treatment, None, may_be_photo, is_cleared=True)
        if not outlined.photo:
            is_lifted = outlined.cutout == "background" or not rasters.shows_through(image)
            return outlined._replace(
                cutout="background" if is_lifted else "none", had_small_print=cleared.had_small_print
            )
    return _cut(decoded, treatment, survey, may_be_photo)


def _cut(
    decoded: Decoded, treatment: Treatment, survey: Survey | None, may_be_photo: bool, is_cleared: bool = False
) -> Outlined:
    image, cutout = decoded.image, treatment.cutout
    if is_cleared and image.mode == "RGBA":
        return _whole(image, treatment)
    if cutout in STICKERS:
        return _photo(image, treatment, survey)
    if cutout == "none" or (cutout == "auto" and (rasters.shows_through(image) or treatment.lassos)):
        return _whole(image, treatment)
    if cutout == "background":
        ground = None if rasters.is_flat(image) else background.find(rasters.on_white(image), insist=True)
        return _finished(*_keyed(decoded, ground, treatment), treatment, cutout) if ground else _whole(image, treatment)
    if survey:  # which only a photo has
        return _photo(image, treatment, survey)
    return _by_its_looks(decoded, treatment, may_be_photo and not rasters.shows_through(image))


def _by_its_looks(decoded: Decoded, treatment: Treatment, may_be_photo: bool) -> Outlined:
    """For `auto` and for frames."""
    image = decoded.image
    ground = None if rasters.is_flat(image) else background.find(rasters.on_white(image))
    if may_be_photo and telling.is_photo(rasters.on_white(image), ground):
        return _photo(image, treatment, None)
    if treatment.cutout == "auto":
        if ground and ground.flat and wholeness.is_meant_whole(rasters.on_white(image), ground.flat):
            return _whole(image, treatment)
        if ground and rasters.visible_box((keyed := _keyed(decoded, ground, treatment))[0]):
            return _finished(*keyed, treatment, "background")._replace(ground=ground.flat)
        if ground and ground.is_paper:
            raise blank()
        if background.is_in_few_colours(image):
            return _whole(image, treatment)
    return _framed(image, treatment, None, None)


def _photo(image: Image.Image, treatment: Treatment, survey: Survey | None) -> Outlined:
    """It waits in a frame until its survey has all that the treatment needs."""
    if not survey:
        return _framed(image, treatment, None, "waiting")
    aim = aiming.aim(treatment, survey.people, image.size)
    if not aim.target:
        return _framed(image, treatment, framing.on_people(aim.people, image.size), "sure")
    if not (mask := survey.mask_for(aim.target, treatment.box)):
        return _framed(image, treatment, framing.on_people(aim.people, image.size), "waiting")
    soft = stickers.soft_of(mask)
    is_worth_it = stickers.is_worth_cutting(mask, soft, aim, image.size)
    if treatment.cutout in STICKERS or (treatment.cutout == "auto" and is_worth_it):
        if sticker := stickers.cut_out(rasters.on_white(image), mask, soft, aim, survey.people, treatment):
            cutout: Cutout = "head" if aim.target == "head" else "subject"
            is_doubtful = sticker.doubtful or not is_worth_it or (treatment.cutout == "head" and cutout != "head")
            outlined = _finished(sticker.image, sticker.window, replace(treatment, turn=0), cutout)
            return outlined._replace(photo="doubtful" if is_doubtful else "sure")
        if treatment.lassos or treatment.strokes:
            raise blank()
    crop = framing.on_people(aim.people, image.size) or framing.on_subject(soft, mask.region, image.size)
    return _framed(image, treatment, crop, "sure" if treatment.cutout in FRAMES else "doubtful")


def _framed(image: Image.Image, treatment: Treatment, found: Crop | None, photo: Standing | None) -> Outlined:
    image = _marked(image, treatment, WHOLE, image.size, can_add=False)
    frame = treatment.cutout if treatment.cutout in FRAMES else "circle"
    if treatment.crop:
        crop, photo = frames.allowed(treatment.crop), photo and ("sure" if frame == treatment.cutout else photo)
    elif treatment.box and not found:
        crop = framing.on_box(treatment.box, image.size)
    else:
        crop = found or framing.by_interest(rasters.on_white(image))
    framed = framing.framed(image, crop, frame, treatment.turn, treatment.border, ART_SIDE)
    return Outlined(framed, frame, rasters.visible_shares(framed).within(frames.square(crop, image.size)), crop, photo)


def _whole(image: Image.Image, treatment: Treatment) -> Outlined:
    return _finished(_marked(image, treatment, WHOLE, image.size, can_add=False), WHOLE, treatment, "none")


def _keyed(decoded: Decoded, ground: background.Ground, treatment: Treatment) -> tuple[Image.Image, Box]:
    """Lifted off its background by colour; and the part of the picture that this shows."""
    image = decoded.image
    window = _window(rasters.on_white(image), ground, treatment)
    part = rasters.fitted(rasters.part_of(image, window), ART_SIDE)
    lifted = background.lift(rasters.on_white(part), ground, window, decoded.lossy, treatment.tolerance)
    return _marked(lifted, treatment, window, image.size, can_add=True), window


def _window(image: Image.Image, ground: background.Ground, treatment: Treatment) -> Box:
    """The part worth a close look: what the lassos hold, or else what is not background."""
    if treatment.lassos:
        corners = [point for lasso in treatment.lassos for point in lasso]
    else:
        unlike = np.asarray(ImageChops.difference(rasters.fitted(image, background.SURVEY_SIDE), ground.colours))
        box = Image.fromarray((unlike.max(2) > UNLIKE_FROM) & ground.inside).getbbox() or (0, 0, *ground.colours.size)
        corners = list(np.reshape(box, (2, 2)) / ground.colours.size)
    for left, top, width, height in marking.painted_in(treatment, image.size):
        corners += [(left, top), (left + width, top + height)]
    low = np.clip(np.min(corners, 0) - WINDOW_MARGIN, 0, 0.99)  # never empty
    high = np.clip(np.max(corners, 0) + WINDOW_MARGIN, 0.01, 1)
    return rasters.on_pixels(Box(*low, *(high - low)), image.size)


def _marked(
    image: Image.Image, treatment: Treatment, window: Box, whole: tuple[int, int], can_add: bool
) -> Image.Image:
    """After the lassos and brushes. Only what an outline took away can be added; a picture's own holes stay."""
    if not (marks := marking.of(treatment, image, window, whole)):
        return image
    image = image.convert("RGBA")
    alpha = image.getchannel("A")
    image.putalpha(marks.applied_to(alpha) if can_add else ImageChops.multiply(alpha, marks.allowed))
    return image


def _finished(image: Image.Image, window: Box, treatment: Treatment, cutout: Cutout) -> Outlined:
    """Trimmed, turned and bordered."""
    if not (visible := rasters.visible_box(image)):
        raise blank()
    box = rasters.visible_shares(image).within(window)
    untouched = not (treatment.turn or treatment.border) and max(image.size) <= ART_SIDE
    faint_edge = 0 if image.mode == "RGB" else abs(np.subtract(image.getbbox() or visible, visible)).max()
    if untouched and faint_edge <= FAINT_EDGE_PIXELS:
        return Outlined(image, cutout, box)
    image = rasters.fitted(image.crop(visible), ART_SIDE)
    if treatment.turn:
        image = image.convert("RGBA").rotate(-treatment.turn, Image.Resampling.BICUBIC, expand=True)
    if treatment.border:
        bordered = _bordered(image.convert("RGBA"), treatment.border)
        across, down = ((bordered.size[k] - 2) / image.size[k] for k in (0, 1))
        image, box = bordered, Box((1 - across) / 2, (1 - down) / 2, across, down).within(box)
    return Outlined(image, cutout, box)


def _bordered(image: Image.Image, colour: str) -> Image.Image:
    """Like a sticker."""
    width = max(2, round(framing.BORDER_SHARE * max(image.size)))
    image = image.crop((-width - 1, -width - 1, image.width + width + 1, image.height + width + 1))
    distance = masks.distance_to(np.asarray(image)[..., 3] >= rasters.VISIBLE_FROM, width)
    border = Image.new("RGBA", image.size, colour)
    border.putalpha(Image.fromarray(((width - distance).clip(0, 1) * 255).astype(np.uint8)))
    return Image.alpha_composite(border, image)
