"""The files that a print shop asks for: a PDF each of the fronts, of their backs, and of the other pages."""

from collections.abc import Iterator
from dataclasses import replace

from rondelle.base.progress import Progress
from rondelle.deck.model import Deck
from rondelle.export.formats import images, pdf
from rondelle.export.sheets import document, new_backs, single_cards


def make_files(deck: Deck, progress: Progress) -> Iterator[tuple[str, bytes]]:
    """Yield the name and the content of each file."""
    for prefix, fronts, back, reverses in single_cards.draw_pages(deck, deck.settings.cut, deck.settings.extras):
        yield f"{prefix}fronts.pdf", pdf.paint_pages_of(deck, list(fronts.values()), progress)
        if back:
            yield f"{prefix}back.pdf", pdf.paint_pages_of(deck, [back], progress)
        if reverses:
            yield f"{prefix}backs.pdf", pdf.paint_pages_of(deck, list(reverses.values()), progress)

    # The rules are among the fronts, as a card, which a shop's paper knows already. The rest are one-sided, and so need
    # no blank pages between them.
    extras = [name for name in deck.settings.extras if name != "rules" or not deck.settings.paper.size]
    settings = deck.settings.changed(extras=extras, duplex="manual", spares=False)
    pages = document.append_extras(replace(deck, settings=settings), [])
    if pages:
        yield "extras.pdf", pdf.paint_pages_of(deck, pages, progress)


def make_back_files(deck: Deck, progress: Progress) -> Iterator[tuple[str, bytes]]:
    """Yield only the backs, in the kind of file that the shop takes. The fronts that it has carry the credits."""
    pages = new_backs.draw_named_pages(deck)
    if deck.settings.paper.card and not deck.settings.press:  # a shop with a template of its own takes images
        yield from zip((f"{name}.png" for name in pages), images.render_pngs(deck, list(pages.values()), progress))
    else:
        for name, page in pages.items():
            yield f"{name}.pdf", pdf.paint_pages_of(deck, [page], progress)
    yield from images.make_credits_file(deck.credits_of(deck.playing))
