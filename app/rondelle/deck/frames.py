"""Put many photos in frames and take them out again, without losing the outline that each had been given.

A framed photo's `cutout_before_frame` is what it goes back to. A frame that was chosen for that photo alone goes
back to itself.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial

from rondelle.deck import edits
from rondelle.deck.model import Deck, once_per_deck
from rondelle.symbols import Cutout
from rondelle.symbols.model import Picture, Symbol
from rondelle.symbols.treatment import FRAMES, Treatment


def put_in_frames(deck: Deck, ids: Collection[int], contents: Collection[str] | None, frame: Cutout) -> Deck:
    """Frame these symbols' pictures: all of them, or those with these contents."""
    change = partial(_framed, frame=frame, prevailing=_prevailing_frame(deck))
    return edits.change_treatments(deck, ids, contents, change)


def take_out_of_frames(deck: Deck, ids: Collection[int], contents: Collection[str] | None) -> Deck:
    """Give each of these framed pictures the outline that it had before.

    Where every photo is in a frame of its own choice, they are all cut out, since nothing else can be meant.
    """
    treatments = photo_treatments(symbol for symbol in deck.symbols if symbol.id in ids)
    if all(map(_has_own_frame, treatments)):
        return edits.treat(deck, ids, contents, cutout="auto")
    return edits.change_treatments(deck, ids, contents, _unframed)


def style_of(symbols: Iterable[Symbol]) -> Cutout | None:
    """Return the frame that all these photos have, or `auto` if each has its own outline; or else None."""
    treatments = photo_treatments(symbols)
    cutouts = {treatment.cutout for treatment in treatments}
    if cutouts.issubset(FRAMES):
        return cutouts.pop() if len(cutouts) == 1 else None
    framed = [treatment for treatment in treatments if treatment.cutout in FRAMES]
    return "auto" if all(map(_has_own_frame, framed)) else None


@once_per_deck
def usual_frame(deck: Deck) -> Cutout:
    """Return the frame that the most pictures have, or a circle if none has any."""
    chosen = [picture.treatment.cutout for symbol in deck.symbols for picture in symbol.pictures]
    frames = [cutout for cutout in chosen if cutout in FRAMES]
    return max(frames, key=frames.count, default="circle")


def photos_in(symbol: Symbol) -> list[Picture]:
    """Return those of a symbol's pictures that are photos. Art may have been joined to them."""
    originals = {form.recipe.original for form in symbol.picture_forms if form.photo}
    return [picture for picture in symbol.pictures if picture.original in originals]


def photo_treatments(symbols: Iterable[Symbol]) -> list[Treatment]:
    """Return the treatment of each photo of these symbols."""
    return [photo.treatment for symbol in symbols for photo in photos_in(symbol)]


def _prevailing_frame(deck: Deck) -> Cutout | None:
    """Return the frame that more than half of the photos have, if there is one."""
    counts = Counter(treatment.cutout for treatment in photo_treatments(deck.symbols))
    for cutout, count in counts.items():
        if cutout in FRAMES and count > counts.total() / 2:
            return cutout
    return None


def _framed(treatment: Treatment, frame: Cutout, prevailing: Cutout | None) -> Treatment:
    before = treatment.cutout
    if treatment.cutout in FRAMES:
        # Older files do not say who chose a frame. One that most photos lack was chosen for this photo.
        is_on_record = treatment.cutout_before_frame != "auto"
        if is_on_record or treatment.cutout == prevailing:
            before = treatment.cutout_before_frame
    return replace(treatment, cutout=frame, cutout_before_frame=before)


def _unframed(treatment: Treatment) -> Treatment:
    if treatment.cutout not in FRAMES:
        return treatment
    return edits.with_own_outline(treatment, treatment.cutout_before_frame)


def _has_own_frame(treatment: Treatment) -> bool:
    return treatment.cutout in FRAMES and treatment.cutout_before_frame == treatment.cutout
