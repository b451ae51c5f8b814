"""The pages of cards: fronts, and backs behind them."""

import math
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box, Placement, polyline, rectangle
from rondelle.base.messages import Hint, Message
from rondelle.deck.back.placement import REACH
from rondelle.deck.model import Card, Deck
from rondelle.deck.settings.options import Settings
from rondelle.export.drawing import GREY, Group, Item, Page, Shape, stretched
from rondelle.export.greyscale import in_ink
from rondelle.export.pages import backs, cards, class_sets, rules_card
from rondelle.export.pages.class_sets import ClassSet
from rondelle.export.sheets import marks
from rondelle.export.sheets.sheet_grid import Sheet, shares_cuts, sheet_for
from rondelle.export.text import PageText
from rondelle.symbols.library.entries import CREDIT


class Numbered(NamedTuple):
    number: int = 0  # the rules and the blank spares have none
    card: Card | Literal["rules", "blank"] = "blank"
    has_credit: bool = False


class Batch(NamedTuple):
    """What one sheet holds."""

    cards: Sequence[Numbered]
    class_set: ClassSet | None
    number: int = 1  # within its set
    total: int = 1


def _check_only(deck: Deck) -> None:
    only, count = deck.settings.only, len(deck.kept)
    if only and max(only) > count:
        raise RondelleError(
            "There is no card {card} to print.",
            "Choose from cards 1 to {last}{how}.",
            card=max(only),
            last=count,
            how=Hint("only"),
        )


def chosen_cards(deck: Deck) -> list[Numbered]:
    _check_only(deck)
    only = deck.settings.only
    chosen = [Numbered(n, card) for n, card in enumerate(deck.kept, 1) if not only or n in only]
    # With no sheet, there is no footer for the credit.
    lacks_credit = not deck.settings.paper.size and CREDIT.template in deck.credit
    if has_rules_card(deck.settings):
        return [*chosen, Numbered(0, "rules", lacks_credit)]
    roomiest = lacks_credit and max(
        chosen, key=lambda each: cards.room_for_credit(deck, deck.kept[each.number - 1]).radius
    )
    return [each._replace(has_credit=each is roomiest) for each in chosen]


def has_rules_card(settings: Settings) -> bool:
    """Where every page is a card, the rules are one too."""
    return "rules" in settings.extras and not settings.paper.size


def batches(deck: Deck, sheet: Sheet) -> list[Batch]:
    queue, size = chosen_cards(deck) * deck.settings.copies, len(sheet.slots)
    if deck.settings.spares and (free := -len(queue) % size):
        queue += [Numbered(0, "rules"), *[Numbered()] * (free - 1)]
    starts = range(0, len(queue), size)
    return [
        Batch(queue[start : start + size], class_set, number, len(starts))
        for class_set in class_sets.every(deck.settings)
        for number, start in enumerate(starts, 1)
    ]


def count_sheets(deck: Deck) -> int:
    """Of the sheets."""
    return math.ceil(_cards_a_set(deck) / len(sheet_for(deck.settings).slots)) * deck.settings.sets


def has_lone_last_card(deck: Deck) -> bool:
    """Whether a whole deck's last sheet holds a single card."""
    settings, size = deck.settings, len(sheet_for(deck.settings).slots)
    return (
        not (settings.only or settings.spares)
        and settings.copies == 1
        and 2 < size < len(deck.kept)
        and len(deck.kept) % size == 1
    )


def settings_to_fill_last_sheet(deck: Deck) -> dict[str, Any]:
    """The settings that do: first the cards that were trimmed, then the rules and blank spares."""
    size = len(sheet_for(deck.settings).slots)
    cards = min(math.ceil(len(deck.kept) / size) * size, len(deck.dealt))
    return {"cards": cards if cards < len(deck.dealt) else None, "spares": bool(cards % size)}


def _cards_a_set(deck: Deck) -> int:
    _check_only(deck)
    return (len(set(deck.settings.only) or deck.kept) + has_rules_card(deck.settings)) * deck.settings.copies


def back_designs(deck: Deck) -> dict[ClassSet | None, Group]:
    """Empty if there are no backs."""
    if deck.settings.back == "none":
        return {}
    return {class_set: backs.draw_back(deck, class_set) for class_set in class_sets.every(deck.settings)}


def pages(deck: Deck) -> list[Page]:
    settings, sheet, text = deck.settings, sheet_for(deck.settings), PageText(deck)
    fronts, behinds, designs = [], [], back_designs(deck)
    for batch in batches(deck, sheet):
        slots, back = sheet.slots[: len(batch.cards)], designs.get(batch.class_set)
        items = [*front_items(deck, sheet, batch), *marks.cuts(settings, slots)]
        taken = list(sheet.slots)
        if back and sheet.fold:
            items += [backs_behind(settings, sheet, slots, back), _fold_line(sheet)]
            taken += [behind(settings, sheet, slot) for slot in sheet.slots]
        elif back:
            behinds.append(page(settings, sheet, [backs_behind(settings, sheet, slots, back)]))
        if settings.paper.size:
            its_set = batch.class_set and Message("Set {letter}", letter=batch.class_set.letter)
            number = Message("Sheet {number} of {total}", number=batch.number, total=batch.total)
            label = " · ".join(text.say(part) for part in (settings.title, its_set, number) if part)
            items += marks.footer(settings, text, sheet, taken, label)
        fronts.append(page(settings, sheet, items))
    if settings.duplex == "manual" or not behinds:
        return fronts + behinds
    return [side for pair in zip(fronts, behinds) for side in pair]


def front_items(deck: Deck, sheet: Sheet, batch: Batch) -> list[Item]:
    """All the backgrounds first, so that where cuts are shared no bleed covers a symbol."""
    settings, bleed = deck.settings, bleed_on(deck.settings, sheet)
    grounds: list[Item] = [Group((cards.draw_blank(deck, bleed),), slot) for slot, _ in zip(sheet.slots, batch.cards)]
    if not settings.paper.size and bleed:
        grounds = [Shape(rectangle(*_bleed_box(settings, sheet)), settings.card_colour)]
    tabs = [class_sets.tab(deck, batch.class_set, 0 if shares_cuts(settings) else bleed)] if batch.class_set else []
    contents = [[*_content(deck, each), *tabs] for each in batch.cards]
    return [*grounds, *(Group(tuple(items), slot) for slot, items in zip(sheet.slots, contents))]


def bleed_on(settings: Settings, sheet: Sheet) -> float:
    return settings.bleed if shares_cuts(settings) else min(settings.bleed, sheet.room)


def _content(deck: Deck, numbered: Numbered) -> list[Item]:
    number, card, has_credit = numbered
    if isinstance(card, Card):
        return [*cards.draw_symbols(deck, card, number), *(cards.credit(deck, card) if has_credit else [])]
    return rules_card.items(deck, has_credit) if card == "rules" else []


def page(settings: Settings, sheet: Sheet, items: Sequence[Item]) -> Page:
    """The front scale stretches both sides of a sheet, since the backs' own scale is measured against the fronts."""
    items = in_ink(settings, items)
    if settings.paper.size:
        whole = Group(tuple(items), clip=rectangle(*sheet.printable))
        if settings.front_scale != (100, 100):
            whole = stretched([whole], complex(sheet.width, sheet.height) / 2, settings.front_scale)
        return Page(sheet.width, sheet.height, (whole,))
    return Page(sheet.width, sheet.height, tuple(items), _bleed_box(settings, sheet, 0), _bleed_box(settings, sheet))


def _bleed_box(settings: Settings, sheet: Sheet, share: float = 1) -> Box:
    width, height = (side + 2 * share * settings.bleed for side in (settings.card.width, settings.card.height))
    return Box((sheet.width - width) / 2, (sheet.height - height) / 2, width, height)


def behind(settings: Settings, sheet: Sheet, slot: Placement) -> Placement:
    """Where a card's back goes, so that it is upright when the card is turned over sideways."""
    if settings.paper.labels:  # backs go on a second sheet of the same labels
        return slot
    about_long_edge = settings.duplex != "short"
    if sheet.fold == "x" or (not sheet.fold and about_long_edge == (sheet.height >= sheet.width - 1e-6)):
        return Placement(sheet.width - slot.x, slot.y, 1.0, -slot.angle)
    return Placement(slot.x, sheet.height - slot.y, 1.0, 180 - slot.angle)


def back_items(settings: Settings, sheet: Sheet, slots: Sequence[Placement], back: Group) -> list[Item]:
    reach = max(REACH, settings.bleed)
    if not settings.paper.size and settings.bleed:
        centred = Group((back,), slots[0])
        return [Group((centred,), clip=rectangle(*_bleed_box(settings, sheet)))]
    reaches = (reach, 0.0) if shares_cuts(settings) else (min(reach, sheet.room),)
    return [Group((back,), slot, settings.card.outline(past)) for past in reaches for slot in slots]


def backs_behind(settings: Settings, sheet: Sheet, slots: Sequence[Placement], back: Group) -> Group:
    """Stretched about the middle of the page, then moved, as the calibration found."""
    items = back_items(settings, sheet, [behind(settings, sheet, slot) for slot in slots], back)
    return stretched(items, complex(sheet.width, sheet.height) / 2, settings.back_scale, complex(*settings.back_offset))


def _fold_line(sheet: Sheet) -> Shape:
    middle = complex(sheet.width, sheet.height) / 2
    half = 1j * sheet.height / 2 if sheet.fold == "x" else sheet.width / 2
    return Shape(polyline(middle - half, middle + half), stroke=GREY, dashed=True)
