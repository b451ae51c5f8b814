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
    plan = targets.make_plan(treatment, analysis.people, image.size)
    if not plan.target:
        return _frame(image, treatment, crops.around_people(plan.people, image.size), "sure")
    mask = analysis.mask_for(plan.target, treatment.box)
    if not mask:
        return _frame(image, treatment, crops.around_people(plan.people, image.size), "waiting")

    probability = sticker.decode_mask(mask)
    is_worth_cutting = sticker.is_worth_cutting(mask, probability, plan, image.size)
    if treatment.cutout in STICKERS or (treatment.cutout == "auto" and is_worth_cutting):
        cut = sticker.outline(images.on_white(image), mask, probability, plan, analysis.people, treatment)
        if cut:
            found_no_head = treatment.cutout == "head" and cut.cutout != "head"
            if found_no_head or not is_worth_cutting:
                return cut._replace(photo="doubtful")
            return cut
        if treatment.lassos or treatment.strokes:  # the user has erased it all
            raise blank_error()

    crop = crops.around_people(plan.people, image.size) or crops.around_subject(probability, mask.region, image.size)
    status: PhotoStatus = "sure" if treatment.cutout in FRAMES else "doubtful"
    return _frame(image, treatment, crop, status)


def _frame(image: Image.Image, treatment: Treatment, suggested: Crop | None, status: PhotoStatus) -> Outline:
    """Return the framed photo with its status. A frame that the user chose and placed needs no model."""
    if treatment.crop and treatment.cutout in FRAMES:
        status = "sure"
    return frame.outline(image, treatment, suggested)._replace(photo=status)
