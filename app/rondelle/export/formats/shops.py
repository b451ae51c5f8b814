"""The files that a print shop asks for: the fronts, the one back, and the other pages, each on their own."""

from collections.abc import Iterator
from dataclasses import replace

from rondelle.base.progress import Progress
from rondelle.deck.model import Deck
from rondelle.export.formats import pdf
from rondelle.export.sheets import document, singles


def files(deck: Deck, progress: Progress) -> Iterator[tuple[str, bytes]]:
    for prefix, fronts, back in singles.pages(deck, deck.settings.cut):
        yield f"{prefix}fronts.pdf", pdf.of_pages(deck, list(fronts.values()), progress)
        if back:
            yield f"{prefix}back.pdf", pdf.of_pages(deck, [back], progress)
    # The rules are among the fronts, as a card.
    others = deck.settings.changed(extras=[name for name in deck.settings.extras if name != "rules"], duplex="manual")
    if pages := document.with_extras(replace(deck, settings=others), []):
        yield "extras.pdf", pdf.of_pages(deck, pages, progress)
