"""Which outlines a photo can be offered in."""

from rondelle.symbols import Cutout
from rondelle.symbols.model import Picture
from rondelle.symbols.treatment import FRAMES


def outlines_for(photo: Picture) -> tuple[Cutout, ...]:
    """Return the outlines that suit a photo, from the closest to the widest. Only a person has a head to cut out."""
    chosen = photo.treatment.cutout
    frame: Cutout = chosen if chosen in FRAMES else "circle"
    if photo.analysis and photo.analysis.people:
        return "head", "bust", "subject", frame
    return "subject", frame
