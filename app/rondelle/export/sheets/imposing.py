"""The pages of cards: fronts, and backs behind them."""

from collections.abc import Sequence
from typing import NamedTuple

from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box, Placement, polyline, rectangle
from rondelle.base.messages import Hint, Message
from rondelle.deck.model import Card, Deck
from rondelle.deck.settings import Settings
from rondelle.export.drawing import GREY, Group, Item, Page, Shape, at
from rondelle.export.greying import in_ink
from rondelle.export.pages import backs, cards, class_sets, rules
from rondelle.export.pages.class_sets import ClassSet
from rondelle.export.sheets import marks
from rondelle.export.sheets.fitting import Sheet, shares_cuts, sheet_for
from rondelle.export.text import Setter

Numbered = tuple[int, Card | None]  # None is the rules card


class Batch(NamedTuple):
    """What one sheet holds."""

    cards: Sequence[Numbered]
    class_set: ClassSet | None
    number: int = 1  # within its set
    total: int = 1


def chosen_cards(deck: Deck) -> list[Numbered]:
    only, count = deck.settings.only, len(deck.kept)
    if only and max(only) > count:
        raise RondelleError(
            "There is no card {card} to print.",
            "Choose from cards 1 to {last}{how}.",
            card=max(only),
            last=count,
            how=Hint("only"),
        )
    chosen: list[Numbered] = [(n, card) for n, card in enumerate(deck.kept, 1) if not only or n in only]
    return [*chosen, (0, None)] if has_rules_card(deck.settings) else chosen


def has_rules_card(settings: Settings) -> bool:
    """Where every page is a card, the rules are one too."""
    return "rules" in settings.extras and not settings.paper.size


def batches(deck: Deck, sheet: Sheet) -> list[Batch]:
    queue, size = chosen_cards(deck) * deck.settings.copies, len(sheet.slots)
    starts = range(0, len(queue), size)
    return [
        Batch(queue[start : start + size], class_set, number, len(starts))
        for class_set in class_sets.every(deck.settings)
        for number, start in enumerate(starts, 1)
    ]


def count(deck: Deck) -> int:
    return len(batches(deck, sheet_for(deck.settings)))


def back_designs(deck: Deck) -> dict[ClassSet | None, Group]:
    """Empty if there are no backs."""
    if deck.settings.back == "none":
        return {}
    return {class_set: backs.design(deck, class_set) for class_set in class_sets.every(deck.settings)}


def pages(deck: Deck) -> list[Page]:
    settings, sheet, text = deck.settings, sheet_for(deck.settings), Setter(deck)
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
    settings = deck.settings
    bleed = settings.bleed if shares_cuts(settings) else min(settings.bleed, sheet.room)
    grounds: list[Item] = [Group((cards.blank(deck, bleed),), slot) for slot, _ in zip(sheet.slots, batch.cards)]
    if not settings.paper.size and bleed:
        grounds = [Shape(rectangle(*_bleed_box(settings, sheet)), settings.card_colour)]
    tabs = [class_sets.tab(deck, batch.class_set, 0 if shares_cuts(settings) else bleed)] if batch.class_set else []
    contents = [
        [*(cards.symbols(deck, card, number) if card else rules.card(deck)), *tabs] for number, card in batch.cards
    ]
    return [*grounds, *(Group(tuple(items), slot) for slot, items in zip(sheet.slots, contents))]


def page(settings: Settings, sheet: Sheet, items: Sequence[Item]) -> Page:
    items = in_ink(settings, items)
    if settings.paper.size:
        return Page(sheet.width, sheet.height, (Group(tuple(items), clip=rectangle(*sheet.printable)),))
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
    reach = max(backs.REACH, settings.bleed)
    if not settings.paper.size and settings.bleed:
        centred = Group((back,), slots[0])
        return [Group((centred,), clip=rectangle(*_bleed_box(settings, sheet)))]
    reaches = (reach, 0.0) if shares_cuts(settings) else (min(reach, sheet.room),)
    return [Group((back,), slot, settings.card.outline(past)) for past in reaches for slot in slots]


def backs_behind(settings: Settings, sheet: Sheet, slots: Sequence[Placement], back: Group) -> Group:
    """Stretched about the middle of the page, then moved, as the calibration found."""
    x, y = sheet.width / 2, sheet.height / 2
    items = back_items(settings, sheet, [behind(settings, sheet, slot) for slot in slots], back)
    (right, down), (across, along) = settings.back_offset, settings.back_scale
    return Group((at(-x, -y, items),), Placement(x + right, y + down), stretch=(across / 100, along / 100))


def _fold_line(sheet: Sheet) -> Shape:
    middle = complex(sheet.width, sheet.height) / 2
    half = 1j * sheet.height / 2 if sheet.fold == "x" else sheet.width / 2
    return Shape(polyline(middle - half, middle + half), stroke=GREY, dashed=True)
