"""The steps from a PDF of only the backs to cards that have them."""

from rondelle.base.messages import Counted, Message
from rondelle.deck.model import Deck
from rondelle.export.sheets import imposition, new_backs


def list_steps(deck: Deck) -> list[Message]:
    """Return how to get the sheets of backs onto the cards that were printed before."""
    settings = deck.settings
    sheets = imposition.count_sheets(new_backs.turned_by_hand(deck))
    steps: list[Message] = [
        Counted(
            "This PDF has only the backs, on {count} page. Print it one-sided.",
            "This PDF has only the backs, on {count} pages. Print it one-sided.",
            sheets,
        ),
        Message("In the print dialog, choose actual size (100%), not “fit to page”."),
    ]
    if settings.paper.labels:
        steps.append(Message("Print on new labels, and stick one on the back of each card."))
    else:
        steps += [
            Message(
                "If your sheets are not cut yet, and are blank behind: turn them over on their long edge, and print "
                "each page behind the sheet with its number. Try one first."
            ),
            Message("Otherwise print on sticky paper. Cut out each back, stick it on a card, and trim the edge."),
        ]
    if settings.faces == "piles":
        steps.append(Message("Each pile has a back of its own, so keep the piles apart."))
    if {"box", "leaflet"}.intersection(settings.extras):
        steps.append(
            Message("The box and the leaflet are not in it. For those in the new design, export the whole deck.")
        )
    return steps
