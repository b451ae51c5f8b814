"""What the line above the large preview says about the part that is shown."""

from rondelle.base.messages import Counted, Message
from rondelle.deck.back import portrait
from rondelle.deck.checks.problems import Kind
from rondelle.deck.model import Deck
from rondelle.gui.back import choices
from rondelle.gui.back.drawings import BACK, Part

# The parts above which each kind of problem is told.
TOLD_ABOVE: dict[Kind, tuple[str, ...]] = {
    Kind.NO_BACK_PICTURE: (BACK,),
    Kind.BACK_CUT_OFF: (BACK,),
    Kind.BACK_LOW_CONTRAST: (BACK,),
    Kind.BACK_BLURRED: (BACK,),
    Kind.BACK_PICTURE_UNUSED: (BACK,),
    Kind.EMOJI_IN_TITLE: (BACK, "box", "leaflet", "rules"),
    Kind.SMALL_TITLE: (BACK, "box", "leaflet"),
    Kind.TITLE_FONT: (BACK, "box", "leaflet"),
    Kind.SHALLOW_BOX: ("box",),
    Kind.SMALL_RULES_CARD: ("rules",),
    Kind.SMALL_LEAFLET: ("leaflet",),
    Kind.LEAFLET_IN_BRIEF: ("leaflet",),
    Kind.LEAFLET_WITHOUT_NAMES: ("leaflet",),
}


def hints_for(deck: Deck, name: str, part: Part) -> list[Message]:
    """Return what there is to know about a part, apart from its problems."""
    if name == BACK:
        return _hints_for_back(deck)
    if not part.page_count:
        return []
    if name == "leaflet":
        return [Message("Folded from one sheet. Click a page to read it.")]
    return [Counted("{count} page", "{count} pages", part.page_count)]


def _hints_for_back(deck: Deck) -> list[Message]:
    settings = deck.settings
    if settings.faces == "sides":
        return [Message("Each card has the same symbols on both sides, in different places.")]
    if choices.has_blank_backs(settings):
        return [Message("The backs stay blank. The look is for the box and the leaflet.")]
    hints = []
    if settings.faces == "piles":
        hints.append(Message("Each pile has a back of its own."))
    if settings.ink != "colour":
        return [*hints, Message("To save ink, the backs are printed as outlines.")]
    if choices.shows_picture(deck) and not portrait.sticker(deck):
        hints.append(Message("Drag the picture to move it. Keep faces within the dashed line."))
    if settings.sets > 1:
        hints.append(Message("Each class set has a colour of its own. This is the first."))
    return hints
