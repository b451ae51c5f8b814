"""Whom or what a photo shows, as numbers that can be compared. None of this is saved with a deck, or exported.

A *descriptor* is the bytes of a vector of 32-bit floats.
"""

from typing import NamedTuple

from rondelle.base.blobs import Blob


class Face(NamedTuple):
    """What seems to be a face, and shows in a photo's printed form."""

    close_up: Blob  # a JPEG, with the face upright in its middle
    is_large: bool  # enough to be known on a card
    is_alone: bool  # no one else shows, except in the background
    is_human: bool | None = None  # None until a second opinion is asked. A profile often fails that, as a doll does.
    descriptor: bytes = b""  # of a large human face


class Description(NamedTuple):
    """What is known so far of a photo's printed form. The models fill in its descriptors later."""

    faces: tuple[Face, ...]
    square: Blob  # a JPEG of the whole form, on white
    colours: bytes  # a descriptor; the dot product of two is the overlap of their histograms
    thing: bytes = b""  # the descriptor of the square, if no human face shows
