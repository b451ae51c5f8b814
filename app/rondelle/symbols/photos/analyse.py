"""Run the models on a photo, and use what they find. This runs in the photo workers."""

from dataclasses import replace

import numpy as np
from PIL import Image

from rondelle.base.geometry import Box
from rondelle.symbols import prepare
from rondelle.symbols.analysis import PhotoAnalysis
from rondelle.symbols.model import Circle, Picture, PictureForm
from rondelle.symbols.photos import face_detection, segmentation, subject_masks
from rondelle.symbols.photos.models import SEGMENTER
from rondelle.symbols.photos.models.roles import Runtime
from rondelle.symbols.photos.views import Viewer
from rondelle.symbols.pictures import back_analysis, images, raster_pipeline
from rondelle.symbols.pictures.outlines import targets
from rondelle.symbols.pictures.outlines.sticker_shapes import SUBJECT_ABOVE

PART_SIDE = 192  # pixels


def analysed_form(picture: Picture, runtime: Runtime) -> PictureForm:
    """Return the photo's form. Its recipe gains whatever analysis its treatment needs."""
    decoded = prepare.decode_original(picture.original)
    photo = images.on_white(decoded.image)
    analysis = picture.analysis or PhotoAnalysis(face_detection.find_people(photo, runtime))
    if not raster_pipeline.needs_no_mask(decoded.image, replace(picture, analysis=analysis)):
        analysis = segmentation.add_masks(analysis, photo, picture.treatment, runtime)
    return prepare.picture_form(replace(picture, analysis=analysis), decoded)


def segment_part(part: Image.Image, runtime: Runtime) -> np.ndarray:
    """Return a mask of what stands out in an RGB part of a photo."""
    return SEGMENTER.segment(part, PART_SIDE, runtime)


def heads(group: Picture, runtime: Runtime) -> list[Picture]:
    """Return a recipe for each person in the front of a photo."""
    photo = images.on_white(prepare.decode_original(group.original).image)
    analysis = group.analysis or PhotoAnalysis(face_detection.find_people(photo, runtime))
    people = targets.in_front(analysis.people)
    return targets.split_group(replace(group, analysis=analysis), people, photo.size)


def heads_on(form: PictureForm, runtime: Runtime) -> tuple[Circle, ...]:
    """Return circles around the heads in a photo that is used whole, in its unit frame."""
    photo = images.on_white(prepare.preview(form.recipe.original))
    people = face_detection.find_people(photo, runtime)
    return back_analysis.head_circles(people, form.parts[-1].box)


def subject_on(form: PictureForm, runtime: Runtime) -> tuple[Circle, ...]:
    """Return circles that mark the upper part of a clear subject, where a pet has its head, as `heads_on` does."""
    photo = images.on_white(prepare.preview(form.recipe.original))
    subject = subject_masks.segment(Viewer(photo, runtime), Box(0, 0, 1, 1))
    if subject.doubt >= back_analysis.MOST_DOUBT:
        return ()
    box = form.parts[-1].box
    return back_analysis.upper_part(subject.probability > SUBJECT_ABOVE, subject.region.within(box), box)
