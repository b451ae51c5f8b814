"""What the models have found in a photo: its people, and masks of what may be cut out of it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box

# What a photo's mask is to show. A bust is the head and shoulders of one person or of several. Only older decks have a
# group, which was cut out as one thing.
Target = Literal["subject", "head", "bust", "group"]


class Person(NamedTuple):
    """Where someone's face is in a photo, and how it is held."""

    x: float  # of the face's middle, as in a Point
    y: float
    height: float  # of the face, as a share of the photo's longer side
    tilt: float  # in degrees, clockwise
    chin: float  # how far the chin lies below the middle, in face heights
    profile: float  # how far it lies to the right of the middle, likewise
    is_human: bool = True  # or else a second opinion takes the face for an animal's or a toy's

    def centre(self, size: tuple[int, int]) -> complex:
        """Return the face's middle in the pixels of a photo of this size, as x + iy."""
        return complex(self.x * size[0], self.y * size[1])


class Mask(NamedTuple):
    """How likely each pixel in a region of a photo is to belong to the target."""

    target: Target
    box: Box | None  # the treatment's box that it was made for
    region: Box  # the part of the photo that it covers
    image: Blob  # a grey PNG
    doubt: float  # from 0 to 1
    model: str  # the name of the model that made it
    is_best: bool = False  # of the masks for its box, and so the one that `auto` uses
    pieces: tuple[Box, ...] = ()  # around each separate thing that was seen, if there were several


@dataclass(frozen=True)
class PhotoAnalysis:
    """All that the models have found in a photo. With it, the photo can be cut out and edited without them."""

    people: tuple[Person, ...]
    masks: tuple[Mask, ...] = ()

    def mask_for(self, target: Target, box: Box | None) -> Mask | None:
        """Return the mask that was made for this target and box, if there is one."""
        for mask in self.masks:
            if mask.target == target and mask.box == box:
                return mask
        return None

    def best_mask(self, box: Box | None) -> Mask | None:
        """Return the mask that Rondelle has chosen for this box, if it has chosen yet."""
        for mask in self.masks:
            if mask.is_best and mask.box == box:
                return mask
        return None
