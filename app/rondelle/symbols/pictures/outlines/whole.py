"""The outline that a picture already has: its transparency, or else its rectangle."""

from PIL import Image

from rondelle.symbols.model import WHOLE, Treatment
from rondelle.symbols.pictures.outlines import brushes
from rondelle.symbols.pictures.outlines.finish import Outline, finish


def outline(image: Image.Image, treatment: Treatment) -> Outline:
    """Return the picture as it is, less what the user has erased."""
    return finish(brushes.erase(image, treatment), WHOLE, treatment, "none")
