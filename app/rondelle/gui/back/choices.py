"""What each choice in this step does to the deck. The samples are drawn from the same edits, so they cannot mislead."""

from dataclasses import replace

from rondelle.deck import edits
from rondelle.deck.back import placement, portrait
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import PLAIN_PATTERNS, Settings
from rondelle.symbols.model import BackFit

FIT_DECIMALS = 4


def chosen_design(settings: Settings) -> str:
    """Return the name of the deck's look or plain pattern, or "none". A picture without a look is "picture"."""
    return settings.look if settings.look != "none" else settings.back


def has_blank_backs(settings: Settings) -> bool:
    """Return whether the user has a look for the box and the leaflet, but wants nothing behind the fronts."""
    return settings.look != "none" and settings.back == "none" and settings.faces == "mixed"


def with_design(deck: Deck, design: str) -> Deck:
    """Return the deck with a look, a plain pattern or "none". The user's colours, font, photo and blank backs stay."""
    changed = edits.with_settings(deck, **_settings_for(deck, design))
    if shown_fit(deck) == "auto" and not has_sticker_to_offer(changed):  # no longer needed to keep the sticker away
        return with_fit(changed, "auto")
    return changed


def _settings_for(deck: Deck, design: str) -> dict[str, str]:
    settings = deck.settings
    if design == "none" or design in PLAIN_PATTERNS:
        return {"look": "none", "back": design}
    if design == "photo" and deck.back_picture and not has_blank_backs(settings):
        return {"look": design, "back": "picture"}
    return {"look": design}


def with_extra(deck: Deck, extra: str, is_wanted: bool = True) -> Deck:
    """Return the deck with one of the extras switched on or off."""
    others = [name for name in deck.settings.extras if name != extra]
    return edits.with_settings(deck, extras=[*others, extra] if is_wanted else others)


def with_dedication(deck: Deck, dedication: str) -> Deck:
    """Return the deck with this dedication, and with the leaflet if nothing else would print it."""
    deck = edits.with_settings(deck, dedication=dedication)
    if deck.settings.dedication and not part_with_dedication(deck.settings):
        return with_extra(deck, "leaflet")
    return deck


def part_with_dedication(settings: Settings) -> str | None:
    """Return the first of the printed extras that has the dedication on it."""
    return next((name for name in ("leaflet", "rules") if name in settings.extras), None)


def shows_picture(deck: Deck) -> bool:
    """Return whether the user's picture is printed, as a photo or as a sticker."""
    return deck.settings.back == "picture" and deck.settings.ink == "colour" and deck.back_picture is not None


def has_sticker_to_offer(deck: Deck) -> bool:
    """Return whether the look can show the picture's sticker in place of the photo."""
    return shows_picture(deck) and portrait.sticker(with_fit(deck, "auto")) is not None


def with_fit(deck: Deck, fit: BackFit) -> Deck:
    """Return the deck with its picture fitted so. In a look of stickers, "auto" brings the sticker."""
    return replace(deck, back_framing=deck.back_framing._replace(fit=fit))


def with_photo_fitted(deck: Deck, fit: BackFit) -> Deck:
    """Return the deck with its picture fitted so, and shown as a photo even where "auto" would bring the sticker."""
    if fit == "auto" and has_sticker_to_offer(deck):
        fit = _automatic_place(deck)
    return with_fit(deck, fit)


def shown_fit(deck: Deck) -> BackFit:
    """Return the fit as the user chose it: the place that `with_photo_fitted` gives for "auto" counts as that."""
    fit = deck.back_framing.fit
    if not isinstance(fit, str) and has_sticker_to_offer(deck) and fit == _automatic_place(deck):
        return "auto"
    return fit


def fit_by_hand(settings: Settings, centre: complex, scale: float) -> BackFit:
    """Return the fit that gives the picture this middle and radius, in mm."""
    radius = settings.diameter / 2
    x, y, size = (round(mm / radius, FIT_DECIMALS) for mm in (centre.real, centre.imag, scale))
    return x, y, size


def _automatic_place(deck: Deck) -> BackFit:
    place = placement.place_picture(with_fit(deck, "auto")).place
    return fit_by_hand(deck.settings, place.centre, place.scale)
