"""Have the models describe a deck's photos, so that photos.py can compare them. This is the slow part.

Each step fetches its model only if there is something to compare, and a step that fails costs only its own results.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message, Titled
from rondelle.base.progress import Progress, Stage, silent
from rondelle.symbols.art import Raster
from rondelle.symbols.model import Picture, PictureForm, Symbol
from rondelle.symbols.photos import service
from rondelle.symbols.similarity import fingerprints
from rondelle.symbols.similarity.descriptions import Description
from rondelle.symbols.treatment import Treatment

Item = TypeVar("Item")
Result = TypeVar("Result")

NOT_CHECKED = Message("Photos not compared")
STEPS = 3


class Photo(NamedTuple):
    """One of a symbol's pictures that can be compared."""

    symbol: int  # its id
    picture: Picture  # in the usual light, with no border and no caption, since those change nothing
    is_certain: bool  # or else it may be a painting or a drawing, which is compared only with certain photos


class Outcome(NamedTuple):
    """The descriptions that could be made, and what is left unchecked."""

    descriptions: dict[Picture, Description]
    people_error: RondelleError | None = None
    things_error: RondelleError | None = None
    awaits_download: bool = False  # things were not compared, since their large model was not to be fetched

    @property
    def note(self) -> Message | None:
        """The one note that says what could not be checked, if anything."""
        if self.people_error and self.things_error:
            why = self.people_error.message
            text = Message("The photos were not checked for the same person, pet or thing. {why}", why=why)
        elif self.people_error:
            text = Message("The photos were not checked for the same person. {why}", why=self.people_error.message)
        elif self.things_error:
            why = self.things_error.message
            text = Message("The photos were not checked for the same pet or thing. {why}", why=why)
        else:
            return None
        return Titled(NOT_CHECKED, text)


def is_its_note(note: Message) -> bool:
    """Return whether a note of a deck is that of an `Outcome`."""
    return isinstance(note, Titled) and note.title == NOT_CHECKED


def photos_of(symbols: Iterable[Symbol]) -> list[Photo]:
    """Return the photos of these symbols that are cut out; or none, if there is nothing to compare them with."""
    photos = []
    for symbol in symbols:
        for form in symbol.picture_forms:
            if form.photo != "waiting" and _may_be_from_a_camera(form):
                photos.append(Photo(symbol.id, _unadorned(form.recipe), _is_certainly_a_photo(form)))
    has_several_symbols = len({photo.symbol for photo in photos}) > 1
    if has_several_symbols and any(photo.is_certain for photo in photos):
        return photos
    return []


def describe_all(
    photos: Sequence[Photo],
    known: Mapping[Picture, Description],
    progress: Progress = silent,
    may_fetch_large: bool = True,
) -> Outcome:
    """Return the known descriptions, together with those of these photos."""
    found = dict(known)
    pictures = list(dict.fromkeys(photo.picture for photo in photos))
    new = [picture for picture in pictures if picture not in found]
    looks, look_error = _run(service.look_at_each, new, _progress_of_step(0, len(pictures), progress))
    found.update(looks)
    pictures = [picture for picture in pictures if picture in found]

    people_error = _describe_faces(pictures, found, _progress_of_step(1, len(pictures), progress))

    things = [picture for picture in pictures if may_be_a_thing(found[picture])]
    if people_error:  # with no second opinion, each face is taken for a human one
        things = [picture for picture in things if not found[picture].faces]
    # A face that is not surely human is most often a profile, and no reason to fetch a large model.
    certain = {photo.picture for photo in photos if photo.is_certain}
    faceless = [picture for picture in things if picture in certain and not found[picture].faces]
    things_error = None
    awaits_download = False
    if len(things) > 1 and not all(found[picture].thing for picture in things):
        need_not_ask = may_fetch_large or not service.may_download()
        if (faceless and need_not_ask) or service.can_describe_things():
            things_error = _describe_things(things, found, _progress_of_step(2, len(pictures), progress))
        else:
            awaits_download = bool(faceless)
    return Outcome(found, look_error or people_error, look_error or things_error, awaits_download)


def may_be_a_thing(description: Description) -> bool:
    """Return whether a photo is to be compared as a thing: it has no face, or only one, which may be a toy's."""
    if not description.faces:
        return True
    first, *others = description.faces
    return not others and not first.is_human


def _describe_faces(
    pictures: Collection[Picture], found: dict[Picture, Description], progress: Progress
) -> RondelleError | None:
    """Add the descriptors of these photos' faces to `found`. Return an error if any is left out."""
    with_faces = [picture for picture in pictures if found[picture].faces]
    if len(with_faces) < 2:
        return None
    faces = [face for picture in with_faces for face in found[picture].faces if face.is_human is None]
    described, error = _run(service.describe_faces, faces, progress)
    for picture in with_faces:
        new_faces = tuple(described.get(face, face) for face in found[picture].faces)
        found[picture] = found[picture]._replace(faces=new_faces)
    return error


def _describe_things(
    pictures: Collection[Picture], found: dict[Picture, Description], progress: Progress
) -> RondelleError | None:
    """Add the descriptors of these photos of things to `found`. Return an error if any is left out."""
    lacking = [picture for picture in pictures if not found[picture].thing]
    described, error = _run(service.describe_things, [found[picture].square for picture in lacking], progress)
    for picture in lacking:
        found[picture] = found[picture]._replace(thing=described.get(found[picture].square, b""))
    return error


def _run(
    each: Callable[[Sequence[Item], Progress], service.Outcomes[Result]],
    items: Sequence[Item],
    progress: Progress,
) -> tuple[dict[Item, Result], RondelleError | None]:
    """Return the results that a function of the photo service gives for these items, and its last error."""
    results = {}
    last_error = None
    try:
        for index, outcome in each(items, progress):
            if isinstance(outcome, RondelleError):
                last_error = outcome
            else:
                results[items[index]] = outcome
    except RondelleError as error:  # a model or a library is missing
        last_error = error
    return results, last_error


def _progress_of_step(step: int, photo_count: int, progress: Progress) -> Progress:
    """Return a callback that reports one step's progress as a part of all the steps, counted in photos."""

    def report(stage: Stage, done: int, total: int) -> None:
        if stage == "comparing":
            share = (step + done / total) / STEPS
            progress(stage, int(share * photo_count), photo_count)
        else:
            progress(stage, done, total)

    return report


def _may_be_from_a_camera(form: PictureForm) -> bool:
    """Return whether a form is a photo, or like one, as a toy on a white table is when it is taken for clip art."""
    if form.photo:
        return True
    art = form.main_art
    is_like_a_photo = isinstance(art, Raster) and (art.format == "JPEG" or form.fingerprint is not None)
    return is_like_a_photo and not form.recipe.key and not form.recipe.original.is_vector


def _is_certainly_a_photo(form: PictureForm) -> bool:
    """Return whether a form is a photo, be it cut out, framed, or kept whole at the user's wish."""
    if form.photo:
        return True
    if form.guess or not form.fingerprint:
        return False
    return fingerprints.parse(form.fingerprint.read()).is_photo


def _unadorned(picture: Picture) -> Picture:
    """Return the picture with only those choices that decide what it shows."""
    usual = Treatment()
    treatment = replace(
        picture.treatment,
        border=usual.border,
        border_width=usual.border_width,
        enhance=usual.enhance,
        brightness=usual.brightness,
        cutout_before_frame=usual.cutout_before_frame,
    )
    if not picture.caption and treatment == picture.treatment:
        return picture
    return replace(picture, caption=None, treatment=treatment)
