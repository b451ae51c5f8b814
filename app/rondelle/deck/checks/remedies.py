"""The remedies that several checks offer. Each function returns a tuple, for `Problem.remedies`."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.checks.problems import Finding, Remedy, ids_of, names_of
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import SETTINGS
from rondelle.designs import plans
from rondelle.symbols import Cutout
from rondelle.symbols.model import PictureForm, Symbol, content_of
from rondelle.symbols.pictures.candidates import outlines_for
from rondelle.symbols.treatment import STICKERS


def leave_out(deck: Deck, symbols: Sequence[Symbol]) -> tuple[Remedy, ...]:
    """Return the remedy that leaves out these symbols, if the rest make a deck. Its label tells of any other count."""
    settings = deck.settings
    remaining = len(deck.included) - len(ids_of(symbols))
    plan = plans.choose_if_possible(settings.game, remaining, settings.order, settings.cards)
    if not plan:
        return ()
    cards = settings.cards or plan.cards
    if cards == len(deck.kept):
        return (_leave_out(Message("Leave out"), symbols),)
    return (_leave_out(Message("Leave out, and make {cards} cards", cards=cards), symbols),)


def _leave_out(label: Message, symbols: Sequence[Symbol]) -> Remedy:
    edit = partial(edits.change_symbols, ids=ids_of(symbols), included=False)
    explanation = Message("Leave out: {names}.", names=names_of(symbols))
    return Remedy(label, edit, explanation, undo_label=Message("Leave out"))


def leave_out_cut_line(deck: Deck) -> tuple[Remedy, ...]:
    """Return the remedy that prints nothing along the cut."""
    return change_settings(deck, Message("Leave out the cut line"), cut="none")


def widen_outlines(findings: Sequence[Finding]) -> tuple[Remedy, ...]:
    """Return the remedy that gives each of these stickers its next wider outline, if any of them has one."""
    wider = {}  # by the symbol's id and the photo's content
    symbols = []
    for symbol, concern, _ in findings:
        for form in symbol.picture_forms:
            content = content_of(form.recipe)
            cutout = _next_wider(form)
            if cutout and content in concern.subjects:
                wider[symbol.id, content] = cutout
                symbols.append(symbol)
    if not wider:
        return ()
    explanation = Message("A wider outline has more pixels, and so prints sharper: {names}.", names=names_of(symbols))
    return (Remedy(Message("Show more of the photo"), partial(_with_outlines, cutouts=wider), explanation),)


def _next_wider(form: PictureForm) -> Cutout | None:
    """Return the sticker that shows more of the photo than this form does. A frame need not: it closes in on faces."""
    stickers = [cutout for cutout in outlines_for(form.recipe) if cutout in STICKERS]
    if form.cutout not in stickers[:-1]:
        return None
    return stickers[stickers.index(form.cutout) + 1]


def _with_outlines(deck: Deck, cutouts: Mapping[tuple[int, str], Cutout]) -> Deck:
    for (id, content), cutout in cutouts.items():
        deck = edits.treat(deck, [id], [content], cutout=cutout)
    return deck


def change_settings(deck: Deck, label: Message, **changes: Any) -> tuple[Remedy, ...]:
    """Return the remedy that makes these changes, unless they are out of range or do not apply to this deck."""
    if not all(SETTINGS[name].applies_to(deck.settings) for name in changes):
        return ()
    try:
        deck.settings.changed(**changes)
    except RondelleError:
        return ()
    return (Remedy(label, partial(edits.with_settings, **changes)),)
