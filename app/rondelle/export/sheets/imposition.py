"""Share out the cards among the sheets, and draw each sheet's front and back.

`sheet_grid.py` says where the slots on a sheet are. This module says which card goes in each.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box, Placement, polyline, rectangle
from rondelle.base.messages import Hint, Message
from rondelle.deck import roles
from rondelle.deck.back.placement import REACH, canvas_size
from rondelle.deck.model import ROLES, Card, Deck, Role
from rondelle.deck.settings.options import Settings
from rondelle.export.drawing import GREY, Group, Item, Page, Shape, stretch_about
from rondelle.export.greyscale import apply_ink
from rondelle.export.pages import backs, cards, class_sets, rules_card
from rondelle.export.pages.class_sets import ClassSet
from rondelle.export.sheets import credits, footers, marks
from rondelle.export.sheets.sheet_grid import Sheet, shares_cuts, sheet_for
from rondelle.export.text import PageText


class Front(NamedTuple):
    """What is printed in one slot of a sheet."""

    card: Card | Literal["rules", "blank"]
    number: int = 0  # the rules and the blank spares have none
    pile: Role | None = None  # whose back it has
    on_rim: Sequence[Item] = ()  # credits


class Batch(NamedTuple):
    """What one sheet holds."""

    fronts: Sequence[Front]
    class_set: ClassSet | None
    number: int  # of the sheet, within its class set
    total: int  # of the sheets in that set

    def slots_on(self, sheet: Sheet) -> tuple[Placement, ...]:
        """Return the slots that it fills."""
        return sheet.slots[: len(self.fronts)]

    def name_in(self, deck: Deck) -> str:
        """Return what its footer calls it: the deck's title, its class set and its number."""
        parts: list[str | Message] = [deck.settings.title] if deck.settings.title else []
        if self.class_set:
            parts.append(Message("Set {letter}", letter=self.class_set.letter))
        parts.append(Message("Sheet {number} of {total}", number=self.number, total=self.total))
        return " · ".join(map(PageText(deck).translate, parts))


def has_rules_card(settings: Settings) -> bool:
    """Return whether the rules are printed as a card, as they are where every page is one."""
    return "rules" in settings.extras and not settings.paper.size


def list_piles(settings: Settings) -> Sequence[Role | None]:
    """Return the piles, each of which has a back of its own. A deck that is all one pile is given as one None."""
    return ROLES if settings.faces == "piles" else (None,)


def count_sheets(deck: Deck) -> int:
    """Return how many sheets the cards take, without drawing any."""
    settings = deck.settings
    per_copy = len(_chosen_numbers(deck))
    if has_rules_card(settings):
        per_copy += 1
    per_sheet = len(sheet_for(settings).slots)
    return math.ceil(per_copy * settings.copies / per_sheet) * settings.sets


def count_extra_cards(deck: Deck) -> int:
    """Return how many cards go into the box beside the deck's own: a card of the rules, or the spares."""
    settings = deck.settings
    if has_rules_card(settings):
        return 1
    if not settings.spares:
        return 0
    return -len(deck.kept) * settings.copies % len(sheet_for(settings).slots)


def has_lone_last_card(deck: Deck) -> bool:
    """Return whether one copy of the whole deck leaves a single card on a last sheet that could hold several."""
    settings = deck.settings
    per_sheet = len(sheet_for(settings).slots)
    if settings.only or settings.spares or settings.copies != 1:
        return False
    return 2 < per_sheet < len(deck.kept) and len(deck.kept) % per_sheet == 1


def make_batches(deck: Deck, sheet: Sheet) -> list[Batch]:
    """Return what goes on each sheet. Each class set starts on a new one."""
    per_sheet = len(sheet.slots)
    fronts = _list_fronts(deck) * deck.settings.copies
    free_slots = -len(fronts) % per_sheet
    if deck.settings.spares and free_slots:
        piles = list_piles(deck.settings)
        fronts.append(Front("rules", pile=piles[-1]))
        fronts += [Front("blank", pile=piles[spare % len(piles)]) for spare in range(free_slots - 1)]

    starts = range(0, len(fronts), per_sheet)
    batches = []
    for class_set in class_sets.list_sets(deck.settings):
        for number, start in enumerate(starts, 1):
            batches.append(Batch(fronts[start : start + per_sheet], class_set, number, len(starts)))
    return batches


def _chosen_numbers(deck: Deck) -> list[int]:
    """Return the numbers of the cards to print, in order. Raise if the user chose one that the deck lacks."""
    only = deck.settings.only
    count = len(deck.kept)
    if only and max(only) > count:
        raise RondelleError(
            "There is no card {card} to print.",
            "Choose from cards 1 to {last}{how}.",
            card=max(only),
            last=count,
            how=Hint("only"),
        )
    return [number for number in range(1, count + 1) if not only or number in only]


def _list_fronts(deck: Deck) -> list[Front]:
    """Return the fronts of one copy of the deck."""
    piles = list_piles(deck.settings)
    fronts = []
    for number in _chosen_numbers(deck):
        card = deck.kept[number - 1]
        fronts.append(Front(card, number, pile=card.role if card.role in piles else None))
    if has_rules_card(deck.settings):
        fronts.append(Front("rules", pile=piles[-1]))
    return fronts


def add_credits(deck: Deck, batches: Sequence[Batch], missing: Sequence[str]) -> list[Batch]:
    """Return the batches with these credits along a rim, unless a card of the rules among them has them."""
    all_fronts = [front for batch in batches for front in batch.fronts]
    if any(front.card == "rules" for front in all_fronts) and credits.fits_on_rules_card(deck):
        missing = []
    numbers = {front.number for front in all_fronts if front.number}
    if missing and deck.settings.only:
        backs = [back for pile in list_piles(deck.settings) for back in draw_backs(deck, pile).values()]
        missing = credits.keep_those_shown(deck, missing, numbers, backs)
    on_rims = credits.draw_on_rims(deck, missing, sorted(numbers))
    credited = []
    for batch in batches:
        fronts = [front._replace(on_rim=on_rims.get(front.number, ())) for front in batch.fronts]
        credited.append(batch._replace(fronts=fronts))
    return credited


def draw_pages(deck: Deck) -> list[Page]:
    """Return the pages of cards: each front followed by its back, or for manual duplex all the fronts first."""
    settings = deck.settings
    sheet = sheet_for(settings)
    batches = make_batches(deck, sheet)
    small_print, not_in_footers = _draw_footers(deck, sheet, batches)
    missing = [credit for credit in credits.list_missing(deck, settings.extras) if credit in not_in_footers]
    batches = add_credits(deck, batches, missing)
    front_pages = []
    back_pages = []
    for batch, behind, footer in zip(batches, draw_behind(deck, batches), small_print):
        slots = batch.slots_on(sheet)
        items = [*draw_fronts(deck, sheet, batch), *marks.draw_cuts(settings, slots)]
        if behind:
            placed_backs = place_backs_behind(settings, sheet, slots, behind)
            if sheet.fold:
                items += [placed_backs, _draw_fold_line(sheet)]
            else:
                back_pages.append(make_page(settings, sheet, [placed_backs]))
        front_pages.append(make_page(settings, sheet, [*items, *footer]))

    if settings.duplex == "manual" or not back_pages:
        return front_pages + back_pages
    return [side for pair in zip(front_pages, back_pages) for side in pair]


def draw_fronts(deck: Deck, sheet: Sheet, batch: Batch) -> list[Item]:
    """Return the batch's fronts in their slots.

    All the backgrounds come first, so that where cuts are shared no bleed covers a neighbour's symbol.
    """
    settings = deck.settings
    bleed = bleed_on(settings, sheet)
    slots = batch.slots_on(sheet)
    items: list[Item]
    if bleed and not settings.paper.size:
        items = [Shape(rectangle(*_card_box(settings, sheet, settings.bleed)), settings.card_colour)]
    else:
        items = [Group((cards.draw_blank(deck, bleed),), slot) for slot in slots]

    tabs = []
    if batch.class_set:
        tabs.append(class_sets.draw_tab(deck, batch.class_set, 0 if shares_cuts(settings) else bleed))
    for front, slot in zip(batch.fronts, slots):
        items.append(Group((*_draw_front(deck, front), *tabs), slot))
    return items


def bleed_on(settings: Settings, sheet: Sheet) -> float:
    """Return how far a front's background reaches past its cut on this sheet."""
    if shares_cuts(settings):
        return settings.bleed
    return min(settings.bleed, sheet.bleed_room)


def reach_on(settings: Settings, sheet: Sheet) -> float:
    """Return how far a back reaches past its cut on this sheet."""
    reach = max(REACH, settings.bleed)
    return reach if shares_cuts(settings) else min(reach, sheet.bleed_room)


def draw_backs(deck: Deck, pile: Role | None = None) -> dict[ClassSet | None, Group]:
    """Return the back of this pile in each class set, or nothing if the deck has no backs or is two-sided."""
    settings = deck.settings
    if not roles.has_backs(settings) or settings.faces == "sides":
        return {}
    return {class_set: backs.draw_back(deck, class_set, pile=pile) for class_set in class_sets.list_sets(settings)}


def draw_behind(deck: Deck, batches: Sequence[Batch]) -> Iterator[list[Group]]:
    """Yield for each batch what is behind each of its fronts: a back, or a reverse. The list is empty if nothing is."""
    backs_by_pile = {pile: draw_backs(deck, pile) for pile in list_piles(deck.settings)}
    for batch in batches:
        if deck.settings.faces == "sides":
            yield [_draw_reverse(deck, front, batch.class_set) for front in batch.fronts]
        elif roles.has_backs(deck.settings):
            yield [backs_by_pile[front.pile][batch.class_set] for front in batch.fronts]
        else:
            yield []


def place_backs(settings: Settings, sheet: Sheet, slots: Sequence[Placement], behind: Sequence[Group]) -> list[Item]:
    """Return each back in its slot, reaching as far past the cut as its neighbours allow."""
    if settings.bleed and not settings.paper.size:
        centred = Group((behind[0],), slots[0])
        return [Group((centred,), clip=rectangle(*_card_box(settings, sheet, settings.bleed)))]

    def clipped(past_cut: float) -> list[Item]:
        return [Group((back,), slot, clip=settings.card.outline(past_cut)) for slot, back in zip(slots, behind)]

    reach = reach_on(settings, sheet)
    if shares_cuts(settings):
        # The first layer gives the outer cards their bleed, and the second covers what that spilt on neighbours.
        return clipped(reach) + clipped(0.0)
    return clipped(reach)


def place_backs_behind(
    settings: Settings, sheet: Sheet, front_slots: Sequence[Placement], behind: Sequence[Group]
) -> Group:
    """Return a back behind each of these fronts, stretched and moved as the calibration found."""
    slots = [slot_behind(settings, sheet, slot) for slot in front_slots]
    items = place_backs(settings, sheet, slots, behind)
    return stretch_about(sheet.middle, items, settings.back_scale, complex(*settings.back_offset))


def make_page(settings: Settings, sheet: Sheet, items: Sequence[Item]) -> Page:
    """Return one side of a sheet, in the deck's ink."""
    items = apply_ink(settings, items)
    if not settings.paper.size:
        trim = _card_box(settings, sheet, 0)
        bleed = _card_box(settings, sheet, settings.bleed)
        return Page(sheet.width, sheet.height, items, trim, bleed)

    whole = Group(items, clip=rectangle(*sheet.printable))
    # The front scale stretches both sides, since the backs' own scale is measured against the fronts.
    if settings.front_scale != (100, 100):
        whole = stretch_about(sheet.middle, [whole], settings.front_scale)
    return Page(sheet.width, sheet.height, (whole,))


def _draw_front(deck: Deck, front: Front) -> list[Item]:
    """Return what lies on a front's background."""
    if front.card == "blank":
        return []
    if front.card == "rules":
        return [rules_card.draw(deck, credits.fits_on_rules_card(deck))]
    return [*cards.draw_symbols(deck, front.card, front.number), *front.on_rim]


def _draw_reverse(deck: Deck, front: Front, class_set: ClassSet | None) -> Group:
    """Return the other side of a two-sided card, not yet clipped. That of the rules or of a spare is blank."""
    settings = deck.settings
    width, height = canvas_size(settings)
    items: list[Item] = [Shape(rectangle(-width / 2, -height / 2, width, height), settings.card_colour)]
    if front.number:
        items += cards.draw_symbols(deck, deck.reverses[front.number], front.number)
    if class_set:
        items.append(class_sets.draw_tab(deck, class_set, max(REACH, settings.bleed)))
    return Group(tuple(items))


def _draw_footers(deck: Deck, sheet: Sheet, batches: Sequence[Batch]) -> tuple[list[list[Item]], list[str]]:
    """Return each sheet's footer, clear of all its slots, and the credits that none has. A lone card has no footer."""
    settings = deck.settings
    if not settings.paper.size:
        return [[] for _ in batches], deck.credits_of(deck.playing)
    slots = list(sheet.slots)
    if sheet.fold:
        slots += [slot_behind(settings, sheet, slot) for slot in sheet.slots]
    return footers.draw_footers(deck, sheet, slots, [batch.name_in(deck) for batch in batches])


def _card_box(settings: Settings, sheet: Sheet, past_cut: float) -> Box:
    """Return the box around the one card in the middle of a page, grown by `past_cut` on each side."""
    width = settings.card.width + 2 * past_cut
    height = settings.card.height + 2 * past_cut
    return Box((sheet.width - width) / 2, (sheet.height - height) / 2, width, height)


def slot_behind(settings: Settings, sheet: Sheet, slot: Placement) -> Placement:
    """Return where a card's back goes, so that it is upright when the card is turned over sideways."""
    if settings.paper.labels:  # backs go on a second sheet of the same labels
        return slot
    if sheet.fold:
        is_mirrored_sideways = sheet.fold == "x"
    else:
        is_portrait = sheet.height >= sheet.width - 1e-6
        turns_on_long_edge = settings.duplex != "short"
        is_mirrored_sideways = turns_on_long_edge == is_portrait
    if is_mirrored_sideways:
        return Placement(sheet.width - slot.x, slot.y, 1.0, -slot.angle)
    return Placement(slot.x, sheet.height - slot.y, 1.0, 180 - slot.angle)


def _draw_fold_line(sheet: Sheet) -> Shape:
    half_line = 1j * sheet.height / 2 if sheet.fold == "x" else sheet.width / 2
    return Shape(polyline(sheet.middle - half_line, sheet.middle + half_line), stroke=GREY, dashed=True)
