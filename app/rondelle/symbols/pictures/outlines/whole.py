"""The outline that a picture already has: its transparency, or else its rectangle."""

from PIL import Image

from rondelle.symbols import Cutout
from rondelle.symbols.pictures.outlines import brushes
from rondelle.symbols.pictures.outlines.finish import Outline, finish
from rondelle.symbols.treatment import WHOLE, Treatment


def outline(image: Image.Image, treatment: Treatment, cutout: Cutout = "none") -> Outline:
    """Return the picture as it is, less what the user has erased. To the user, this outline is `cutout`."""
    return finish(brushes.erase(image, treatment.for_outline(cutout)), WHOLE, treatment, cutout)
