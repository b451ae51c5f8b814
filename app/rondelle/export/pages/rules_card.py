"""The rules in brief, as a card: in one size of type, each line as long as the circle lets it be."""

import itertools
import math
from typing import NamedTuple

from rondelle.base.colours import WHITE
from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.export.drawing import INK, Item, at
from rondelle.export.pages import back_style, cards
from rondelle.export.pages.rules_text import HEADING, idea, ways
from rondelle.export.text import PageText
from rondelle.symbols.library.entries import CREDIT

RADIUS = 38.0  # it is laid out in this circle, which is then scaled to lie within the card's margin
CLEARANCE = 1.5  # from that margin
LICENCE = "CC BY-SA 4.0"
LARGEST_TYPE, SHRINKING = 3.0, 0.98
HEADING_SIZE, NAME_SIZE, LEADING = 1.9, 1.2, 1.22  # in ems


class _Block(NamedTuple):
    words: Message | str
    weight: str = "Regular"
    ems: float = 1.0
    above: float = 0.0  # in ems


class _Line(NamedTuple):
    words: str
    baseline: float
    size: float
    weight: str


def items(deck: Deck, has_credit: bool = False) -> list[Item]:
    text, settings = PageText(deck), deck.settings
    blocks = [
        _Block(HEADING, "Black", HEADING_SIZE),
        _Block(settings.dedication, "Bold", above=0.3),
        _Block(idea(deck), above=0.5),
    ]
    for way in ways(deck):
        blocks += [_Block(way.name, "Black", NAME_SIZE, 0.55), _Block(way.in_brief)]
    by, licence, _ = text.say(CREDIT).partition(LICENCE)
    blocks += [_Block(by.strip(" ,、"), above=1.1), _Block(licence)] * has_credit
    sizes = (LARGEST_TYPE * SHRINKING**n for n in itertools.count())
    lines = next(filter(None, (_centred(text, [block for block in blocks if block.words], size) for size in sizes)))
    ink, accent = (WHITE, WHITE) if cards.is_dark(settings.card_colour) else (INK, back_style.style_for(deck).accent)
    drawn = [
        text.line(words, 0, y, size, weight, ink if weight == "Regular" else accent, "centre")
        for words, y, size, weight in lines
    ]
    return [at(0, 0, drawn, (settings.diameter / 2 - max(settings.margin, 2)) / (RADIUS + CLEARANCE))]


def _centred(text: PageText, blocks: list[_Block], size: float) -> list[_Line]:
    """With as much room above as below; none if they do not fit."""
    pieces = [text.pieces(block.words, block.weight) for block in blocks]
    tries = ((top, _from(top, blocks, pieces, size)) for top in (step / 4 - RADIUS for step in range(60)))
    uneven = {abs(top + lines[-1].baseline + 0.1 * size): lines for top, lines in tries if lines}
    return uneven[min(uneven)] if uneven and (min(uneven) < 0.5 or size < LARGEST_TYPE / 2) else []


def _from(top: float, blocks: list[_Block], pieces: list[list[tuple[str, float]]], size: float) -> list[_Line]:
    y, lines = top - (LEADING - 0.75) * HEADING_SIZE * size, []
    for block, left in zip(blocks, pieces):
        y, its_size = y + block.above * size, block.ems * size
        while left:
            y += LEADING * its_size
            room = 2 * math.sqrt(max(RADIUS**2 - max(abs(y - 0.75 * its_size), y + 0.2 * its_size) ** 2, 0))
            ends = list(itertools.accumulate(width * its_size for _, width in left))
            count = sum(end <= room for end in ends)
            if not count or (block.weight == "Black" and count < len(left)):
                return []
            if count < len(left) and ends[-1] < 1.8 * room and abs(y) < 0.7 * RADIUS:  # two lines of like length
                count = min(count, 1 + sum(end < ends[-1] / 2 for end in ends))
            lines.append(_Line("".join(piece for piece, _ in left[:count]), y, its_size, block.weight))
            left = left[count:]
    return lines
