"""The files that a print shop asks for: a PDF each of the fronts, of their backs, and of the other pages."""

from collections.abc import Iterator
from dataclasses import replace

from rondelle.base.progress import Progress
from rondelle.deck.model import Deck
from rondelle.export.formats import pdf
from rondelle.export.sheets import document, single_cards


def make_files(deck: Deck, progress: Progress) -> Iterator[tuple[str, bytes]]:
    """Yield the name and the content of each file."""
    for prefix, fronts, back, reverses in single_cards.draw_pages(deck, deck.settings.cut):
        yield f"{prefix}fronts.pdf", pdf.paint_pages_of(deck, list(fronts.values()), progress)
        if back:
            yield f"{prefix}back.pdf", pdf.paint_pages_of(deck, [back], progress)
        if reverses:
            yield f"{prefix}backs.pdf", pdf.paint_pages_of(deck, list(reverses.values()), progress)

    # The rules are among the fronts, as a card. The rest are one-sided, and so need no blank pages between them.
    extras = [name for name in deck.settings.extras if name != "rules"]
    settings = deck.settings.changed(extras=extras, duplex="manual")
    pages = document.append_extras(replace(deck, settings=settings), [])
    if pages:
        yield "extras.pdf", pdf.paint_pages_of(deck, pages, progress)
