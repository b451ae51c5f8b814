"""The outline that a picture already has: its transparency, or else its rectangle."""

from PIL import Image

from rondelle.symbols.pictures.outlines import brushes
from rondelle.symbols.pictures.outlines.finish import Outline, finish
from rondelle.symbols.treatment import WHOLE, Treatment


def outline(image: Image.Image, treatment: Treatment) -> Outline:
    """Return the picture as it is, less what the user has erased."""
    return finish(brushes.erase(image, treatment.for_outline("none")), WHOLE, treatment, "none")
