"""Choose between a sticker and a frame for a photo, from its stored analysis. No model is needed."""

from PIL import Image

from rondelle.symbols.analysis import PhotoAnalysis
from rondelle.symbols.model import PhotoStatus
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.outlines import crops, frame, sticker, targets
from rondelle.symbols.pictures.outlines.finish import Outline, blank_error
from rondelle.symbols.treatment import FRAMES, STICKERS, Crop, Treatment


def outline_photo(image: Image.Image, treatment: Treatment, analysis: PhotoAnalysis | None) -> Outline:
    """Return the photo as a sticker or in a frame. It waits in a frame while its analysis lacks something."""
    if not analysis:
        return _frame(image, treatment, None, "waiting")
    plan = targets.make_plan(treatment, analysis, image.size)
    has_neighbours = len(targets.in_front(analysis.people)) > len(plan.people)
    on_people = crops.around_people(plan.people, image.size, has_neighbours)
    if not plan.target:
        return _frame(image, treatment, on_people, "sure")
    mask = plan.mask
    if not mask:
        return _frame(image, treatment, on_people, "waiting")

    probability = sticker.decode_mask(mask)
    is_worth_cutting = sticker.is_worth_cutting(mask, probability, plan, image.size)
    if treatment.cutout in STICKERS or (treatment.cutout == "auto" and is_worth_cutting):
        cut = sticker.outline(images.on_white(image), mask, probability, plan, analysis.people, treatment)
        if cut:
            found_nobody = treatment.cutout in STICKERS and cut.cutout != treatment.cutout
            passed_over_a_face = treatment.cutout == "auto" and _has_doubtful_face(analysis, treatment, image.size)
            if found_nobody or passed_over_a_face or not is_worth_cutting:
                return cut._replace(photo="doubtful")
            return cut
        if treatment.lassos or treatment.for_outline(sticker.cutout_of(mask)).strokes:  # the user has erased it all
            raise blank_error()

    crop = on_people
    if not crop:
        people = targets.people_within(analysis.people, treatment.box)
        crop = crops.around_subject(probability, mask.region, people, image.size, mask.doubt >= sticker.MARKED_FROM)
    status: PhotoStatus = "sure" if treatment.cutout in FRAMES else "doubtful"
    return _frame(image, treatment, crop, status)


def _has_doubtful_face(analysis: PhotoAnalysis, treatment: Treatment, size: tuple[int, int]) -> bool:
    """Return whether a large face was taken for an animal's or a toy's. It may yet be a person's."""
    people = targets.people_within(analysis.people, treatment.box)
    is_prominent = targets.prominent_people(analysis.people, treatment.box, size)
    return not is_prominent and targets.are_large_enough(people, size)


def _frame(image: Image.Image, treatment: Treatment, suggested: Crop | None, status: PhotoStatus) -> Outline:
    """Return the framed photo with its status. A frame that the user chose and placed needs no model."""
    if treatment.crop and treatment.cutout in FRAMES:
        status = "sure"
    if status == "waiting":
        return frame.stand_in(image, treatment, suggested)._replace(photo=status)
    return frame.outline(image, treatment, suggested, is_photo=True)._replace(photo=status)
