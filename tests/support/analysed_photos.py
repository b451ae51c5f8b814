"""Photos that come with their analysis, so that they can be cut out without the models."""

from PIL import Image, ImageDraw

from rondelle.base.blobs import Blob
from rondelle.deck import edits
from rondelle.deck.additions import new_symbols
from rondelle.deck.model import Deck
from rondelle.deck.settle import settle
from rondelle.symbols.analysis import Mask, PhotoAnalysis
from rondelle.symbols.model import Original, Picture, Symbol
from rondelle.symbols.treatment import WHOLE, Treatment
from support import pictures


def photo_symbol(seed, size=(400, 300), people=(), targets=("subject",), doubt=0.0, **treatment):
    """Return a symbol whose photo has an oval mask for each target, of which the first is the best.

    `people` are `drawn_photos.Face`s.
    """
    oval = Image.new("L", (256, 256))
    ImageDraw.Draw(oval).ellipse((40, 30, 216, 226), 255)
    image = Blob(pictures.encoded(oval, "PNG"))
    masks = tuple(Mask(target, None, WHOLE, image, doubt, "drawn", target == targets[0]) for target in targets)
    analysis = PhotoAnalysis(tuple(face.in_photo(size) for face in people), masks)
    original = Original(Blob(pictures.encoded(pictures.photo(seed, size), "JPEG")), "JPEG")
    return Symbol(f"photo {seed}", (Picture(original, Treatment(**treatment), analysis=analysis),))


def deck_of(*symbols, **settings):
    """Return a settled deck of these symbols, whose ids count from 1."""
    deck = edits.with_settings(Deck(), effort="quick", **settings)
    return settle(new_symbols.add_symbols(deck, symbols))


def treatments(deck):
    return [symbol.pictures[0].treatment for symbol in deck.symbols]
