"""What a print shop must be told about the cards, whichever files it gets."""

from rondelle.base.messages import Message, join_messages
from rondelle.deck.settings.options import Settings


def describe_card(settings: Settings) -> Message:
    """Return the size of a card and of its bleed."""
    if settings.shape == "circle":
        size = Message("The cards are round, and {diameter:g} mm across.", diameter=round(settings.diameter, 1))
    else:
        card = settings.card
        size = Message(
            "The cards measure {width:g} × {height:g} mm.", width=round(card.width, 1), height=round(card.height, 1)
        )
    if not settings.bleed:
        return join_messages(size, Message("They have no bleed."))
    return join_messages(size, Message("They have {bleed:g} mm of bleed.", bleed=round(settings.bleed, 1)))


def describe_inks(settings: Settings) -> Message:
    """Return the colours of the deck's PDFs, and the spot colour of their cut if they have one."""
    if settings.press:
        colours = Message("The colours are CMYK, as PDF/X-4 for “{profile}”.", profile=settings.press.name)
    else:
        colours = Message("The colours are RGB.")
    if settings.cut != "spot":
        return colours
    return join_messages(colours, Message("The cut is the spot colour “{name}”.", name=settings.spot_name))
