"""Where a deck is going: a home printer, labels, a cutting machine or a print shop.

The destination is not stored. It follows from the deck's settings, and switching to another is a change of settings.
"""

from dataclasses import replace
from enum import Enum, auto
from typing import Any

from rondelle.base.colours import WHITE
from rondelle.deck import papers
from rondelle.deck.papers.model import Area, Paper
from rondelle.deck.settings.options import SETTINGS, Settings

ADVISED_BLEED_MM = 3  # for a shop
BLEED_FOR_COLOUR_MM = 2.0  # anywhere else, once the cards are not white


class Destination(Enum):
    HOME = auto()
    LABELS = auto()
    CUTTER = auto()
    SHOP = auto()


# The settings that each destination has for itself, so that none is carried from one to another.
_OWN_SETTINGS = ("paper", "cut", "spot_name", "bleed", "press", "printer_margin")


def destination_of(settings: Settings) -> Destination:
    """Return the destination that these settings are for."""
    paper = settings.paper
    if paper.labels:
        return Destination.LABELS
    if paper.area:
        return Destination.CUTTER
    # Bleed around a cut line is for scissors. A wide one without the line is for a shop's guillotine or die.
    has_wide_bleed = settings.bleed > BLEED_FOR_COLOUR_MM
    is_cut_by_shop = settings.cut == "spot" or (has_wide_bleed and settings.cut in ("marks", "none"))
    if not paper.size or settings.press or is_cut_by_shop:
        return Destination.SHOP
    return Destination.HOME


def papers_for(destination: Destination) -> list[Paper]:
    """Return the built-in papers that suit a destination, in the order in which they are offered."""
    built_in = papers.built_in().values()
    sheets = [paper for paper in built_in if paper.kind == "paper" and paper.size]
    match destination:
        case Destination.HOME:
            return sheets
        case Destination.LABELS:
            return [paper for paper in built_in if paper.labels]
        case Destination.CUTTER:
            return [paper for paper in built_in if paper.area] + [_for_any_cutter(paper) for paper in sheets]
        case Destination.SHOP:
            return [paper for paper in built_in if not paper.size] + sheets


def _for_any_cutter(paper: Paper) -> Paper:
    """Return a plain sheet as one that a machine can cut all over. The cards then keep the gaps that it needs."""
    if paper.kind != "paper" or not paper.size:
        return paper
    return replace(paper, area=Area(*paper.size))


def with_bleed_for_colour(before: Settings, after: Settings) -> Settings:
    """Return the settings after an edit, with bleed if the edit has given white cards without any a colour."""
    is_newly_coloured = before.card_colour == WHITE and after.card_colour != WHITE
    if is_newly_coloured and not after.bleed and destination_of(after) is not Destination.SHOP:
        return replace(after, bleed=BLEED_FOR_COLOUR_MM)
    return after


def _first_settings(destination: Destination, settings: Settings, sheet: Paper) -> dict[str, Any]:
    """Return what a destination starts with: paper of the size of `sheet`, and labels that are most like the cards."""
    first = {name: SETTINGS[name].default for name in _OWN_SETTINGS}
    if destination is Destination.SHOP:
        return first | {"paper": papers.find("card"), "bleed": ADVISED_BLEED_MM, "cut": "none"}
    if destination is Destination.LABELS:
        first["cut"] = "none"
    if settings.card_colour != WHITE:
        first["bleed"] = BLEED_FOR_COLOUR_MM

    def misfit(paper: Paper) -> float:
        return abs(paper.labels.diameter - settings.diameter) if paper.labels else 0

    def of_size(wanted: Paper) -> list[Paper]:
        return [paper for paper in papers_for(destination) if paper.size == wanted.size]

    fitting = of_size(sheet) or of_size(papers.usual())
    return first | {"paper": min(fitting, key=misfit)}


class DestinationHistory:
    """Follows one deck as it is edited, so that coming back to a destination brings back what it had."""

    def __init__(self) -> None:
        self.current = Destination.HOME
        self._revision: int | None = None
        self._by_revision: dict[int | None, Destination] = {}
        self._last_settings: dict[Destination, Settings] = {}
        self._sheet = papers.usual()  # the last paper that had a size
        self._own_card = Settings()  # from when the paper last left the card's shape and size to the user

    def follow(self, settings: Settings, revision: int) -> None:
        """Take note of the deck's settings. Undo and redo bring back an earlier `revision`, and its destination."""
        expected = self.current
        if revision != self._revision:
            expected = self._by_revision.get(revision, expected)
        self.current = destination_of(settings)
        # A shop's plain sheets can look just like those for home. Changing their bleed must not change the subject.
        if self.current is Destination.HOME and expected is Destination.SHOP:
            self.current = Destination.SHOP
        was_at_home = expected is Destination.HOME and self._revision is not None
        if was_at_home and destination_of(replace(settings, bleed=0.0)) is Destination.HOME:
            self.current = Destination.HOME
        self._revision = revision
        self._by_revision[revision] = self.current
        self._last_settings[self.current] = settings
        if settings.paper.size:
            self._sheet = settings.paper
        if not settings.paper.sets_the_card:
            self._own_card = settings

    def switch_to(self, destination: Destination, settings: Settings) -> dict[str, Any]:
        """Go to a destination, and return the changes that these settings need for it."""
        self.current = destination
        last = self._last_settings.get(destination)
        if last:
            resumed = with_bleed_for_colour(last, replace(last, background=settings.background, ink=settings.ink))
            changes = {name: getattr(resumed, name) for name in _OWN_SETTINGS}
        else:
            changes = _first_settings(destination, settings, self._sheet)

        # Only sheets that are cut by hand can be folded over.
        if destination is not Destination.HOME and settings.duplex == "fold":
            changes["duplex"] = SETTINGS["duplex"].default
        elif destination is Destination.HOME and last and last.duplex == "fold":
            changes["duplex"] = "fold"
        return self._card_after_leaving(settings, changes["paper"]) | changes

    def changes_for_paper(self, paper: Paper, settings: Settings) -> dict[str, Any]:
        """Return the changes that put the deck on this paper. A template of another kind leads to its destination."""
        if self.current is Destination.CUTTER:
            paper = _for_any_cutter(paper)
        changes: dict[str, Any] = {}
        is_shops_sheet = self.current is Destination.SHOP and paper.kind == "paper" and bool(paper.size)
        destination = destination_of(Settings(paper=paper))
        if is_shops_sheet:
            if not settings.paper.size and settings.cut == "none":
                changes["cut"] = "marks"  # or nothing would show where to cut
        elif destination is not self.current:
            changes = self.switch_to(destination, settings)
            for name in ("shape", "diameter", "margin"):  # these were for the paper that the destination had
                changes.pop(name, None)
            if paper.card:  # which brings its own
                del changes["bleed"], changes["cut"]
        elif settings.paper.size and not paper.size and settings.cut == "marks":
            changes["cut"] = "none"
        return self._card_after_leaving(settings, paper) | changes | {"paper": paper}

    def _card_after_leaving(self, settings: Settings, new_paper: Paper) -> dict[str, Any]:
        """Return the changes that take back what the present paper did to the card, unless the new one decides it."""
        own = self._own_card
        changes: dict[str, Any] = {}
        if settings.paper.sets_the_card and not new_paper.sets_the_card:
            changes = {"shape": own.shape, "diameter": own.diameter}
        shops_card = settings.paper.card
        if shops_card and not new_paper.card and settings.margin == shops_card.safe:
            changes["margin"] = own.margin
        return changes
