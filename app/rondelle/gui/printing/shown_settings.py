"""Decide which settings of printing are shown. A new setting in their sections appears under "More settings"."""

from rondelle.deck import roles
from rondelle.deck.destinations import Destination
from rondelle.deck.settings.declaration import Section
from rondelle.deck.settings.options import SETTINGS, Settings

CALIBRATION = "calibration"  # one of the `extras`, which has a row here as if it were a setting


def _declared_in(section: Section) -> list[str]:
    return [name for name, declared in SETTINGS.items() if declared.section is section]


# The two groups of rows, each from the top down.
_TOP = ("paper", "duplex", "ink", "sets", "cut", "spot_name", "bleed", "press")
PRINTING = tuple(dict.fromkeys([*_TOP, *_declared_in(Section.PRINTING)]))
ALIGNMENT = (CALIBRATION, *_declared_in(Section.BACKS))

_AT_ONCE = {
    Destination.HOME: {"paper", "duplex", "ink", "sets"},
    Destination.LABELS: {"paper", "ink", "sets", "cut"},
    Destination.CUTTER: {"paper", "duplex", "bleed", "printer_margin"},
    Destination.SHOP: {"paper", "duplex", "cut", "spot_name", "bleed", "press"},
}
_NOT_OFFERED = {
    Destination.HOME: {"spot_name", "press"},
    Destination.LABELS: {"duplex", "spot_name", "press", "share_cuts"},
    Destination.CUTTER: {"press", "share_cuts"},
    Destination.SHOP: set(ALIGNMENT),
}


def usual(settings: Settings, destination: Destination, is_expanded: bool) -> set[str]:
    """Return the rows that a destination shows at once, or all that it offers."""
    names = _AT_ONCE[destination]
    if is_expanded:
        names = {*PRINTING, *ALIGNMENT} - _NOT_OFFERED[destination]
    return {name for name in names if _has_effect(name, settings)}


def unusual(settings: Settings, destination: Destination) -> set[str]:
    """Return the further rows that must show, since they would otherwise change the print unseen."""
    names = {*PRINTING, *ALIGNMENT} - _AT_ONCE[destination]
    return {name for name in names if _has_effect(name, settings) and not _is_default(name, settings)}


def _has_effect(name: str, settings: Settings) -> bool:
    if name == CALIBRATION:
        return True
    if name == "duplex":
        return roles.has_backs(settings)
    return SETTINGS[name].applies_to(settings)


def _is_default(name: str, settings: Settings) -> bool:
    if name == CALIBRATION:
        return CALIBRATION not in settings.extras
    return bool(getattr(settings, name) == SETTINGS[name].default)
