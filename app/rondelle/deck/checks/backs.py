"""Check the picture on the backs of the cards."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from rondelle.base.messages import Hint, Message
from rondelle.deck import edits
from rondelle.deck.back import placement, portrait
from rondelle.deck.checks import legibility
from rondelle.deck.checks.problems import Kind, Problem, Remedy
from rondelle.deck.model import Deck
from rondelle.symbols.concerns import Concern
from rondelle.symbols.model import BackFit, content_of

LEAST_LOGO_STANDING_OUT = 0.25  # the share of a logo that must contrast with the back
LIGHT_BACK = "#ffffff"
DARK_BACK = "#22303c"


def check_look(deck: Deck) -> Iterator[Problem]:
    """Find the look Photo without one."""
    if deck.settings.look == "photo" and deck.settings.back == "look":
        message = Message("This look is made for a photo, and has none. Choose one{how}.", how=Hint("back", "FILE"))
        yield Problem(Kind.NO_BACK_PICTURE, message)


def check_picture(deck: Deck) -> Iterator[Problem]:
    """Find what would spoil the picture on the backs, if one is printed. The deck need not have cards."""
    if deck.settings.back != "picture" or not deck.back_picture or deck.settings.ink != "colour":
        return
    if deck.settings.faces == "sides" and not {"box", "leaflet"}.intersection(deck.settings.extras):
        return
    picture = frozenset({content_of(deck.back_picture.recipe)})
    is_sticker = portrait.sticker(deck) is not None  # which is whole, and has a white edge
    if not is_sticker and not placement.is_safe(deck):
        message = Message("On the backs, a face or the logo is too near the cut, or under the title.")
        refit = _first_that_mends(deck, _refits(), placement.is_safe)
        yield Problem(Kind.BACK_CUT_OFF, message, remedies=refit, concern=Concern(Kind.BACK_CUT_OFF.value, picture))
    if not is_sticker and _logo_vanishes(deck):
        message = Message("The picture on the backs would vanish against their colour. Choose another colour.")
        recolour = _first_that_mends(deck, _recolourings(), lambda mended: not _logo_vanishes(mended))
        concern = Concern(Kind.BACK_LOW_CONTRAST.value, picture)
        yield Problem(Kind.BACK_LOW_CONTRAST, message, remedies=recolour, concern=concern)
    if not _is_sharp(deck):
        dpi = legibility.LEAST_DPI
        message = Message("The picture on the backs would print under {dpi} dpi, and look blurred.", dpi=dpi)
        concern = Concern(Kind.BACK_BLURRED.value, picture, _dpi(deck))
        refit = _first_that_mends(deck, _refits(), _is_sharp)
        yield Problem(Kind.BACK_BLURRED, message, remedies=refit, concern=concern)


def _first_that_mends(deck: Deck, candidates: list[Remedy], is_mended: Callable[[Deck], bool]) -> tuple[Remedy, ...]:
    """Try these remedies in turn, and return the first that works, if any does."""
    for remedy in candidates:
        if is_mended(remedy.edit(deck)):
            return (remedy,)
    return ()


def _refits() -> list[Remedy]:
    return [
        Remedy(Message("Fit it automatically"), partial(_with_fit, fit="auto")),
        Remedy(Message("Show the whole picture"), partial(_with_fit, fit="whole")),
    ]


def _recolourings() -> list[Remedy]:
    return [
        Remedy(Message("Make the backs white"), partial(edits.with_settings, back_colours=(LIGHT_BACK,))),
        Remedy(Message("Make the backs dark"), partial(edits.with_settings, back_colours=(DARK_BACK,))),
    ]


def _with_fit(deck: Deck, fit: BackFit) -> Deck:
    return replace(deck, back_framing=deck.back_framing._replace(fit=fit))


def _dpi(deck: Deck) -> float:
    assert deck.back_picture
    sticker = portrait.sticker(deck)
    if sticker:  # which is about as large as the portrait
        radius = placement.window(deck.settings).scale * deck.settings.diameter / 2
        return min(legibility.dpi_of(part, radius) for part in sticker.parts)
    part = placement.sharpest_part(deck.back_picture)
    scale = placement.place_picture(deck).place.scale * placement.window(deck.settings).scale
    return float(legibility.dpi_of(part, scale))


def _is_sharp(deck: Deck) -> bool:
    return _dpi(deck) >= legibility.LEAST_DPI


def _logo_vanishes(deck: Deck) -> bool:
    """Return whether the picture is a see-through logo that hardly differs from the colour behind it."""
    framing = deck.back_framing
    if framing.kind != "logo" or framing.background_colour:
        return False
    background = placement.background_colour(deck)
    if not background:
        return False
    return placement.share_standing_out(deck, background) < LEAST_LOGO_STANDING_OUT
