"""Give each symbol a border in a colour of its own.

The colour is stored in the symbol's treatments like any other, so it stays as other symbols come and go.
"""

import colorsys
import itertools
import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache

from rondelle.base import colours
from rondelle.deck import differences, edits
from rondelle.deck.differences import Aspect
from rondelle.deck.model import Deck
from rondelle.symbols.model import Symbol

VARIED = "varied"  # stands where a border's colour would

HUES = 24
# The saturation and the value of each shade of a hue, and how welcome it is. The brightest are used first.
SHADES = ((0.95, 0.95, 1.0), (1.0, 0.72, 0.7), (0.62, 1.0, 0.7), (0.65, 0.8, 0.55))
LEAST_CONTRAST = 1.9  # with the card, as WCAG measures it; orange shows on white, and yellow does not
LOOK_ALIKE_WEIGHT = 2.0  # the distance from a look-alike's colour counts so many times as much as that from any other
EVEN_CHROMA = 0.2  # in Oklab, as is the next
GREY_BELOW = 0.08  # the hue of a colour with less chroma counts for less
GAMMA = 2.2  # near enough to sRGB's curve for telling colours apart

Oklab = tuple[float, float, float]


def vary(
    deck: Deck, ids: Collection[int], contents: Collection[str] | None = None, alike: Iterable[Collection[int]] = ()
) -> Deck:
    """Give each of these symbols a border colour that no other has, on all its pictures or those with these contents.

    A symbol that has such a colour keeps it. `alike` holds the ids of each group of look-alikes.
    """
    usable = _usable_colours(deck.settings.card_colour)
    symbols = [symbol for symbol in deck.symbols if symbol.id in ids and symbol.pictures]
    colour_by_id = _colours_that_stay(deck, ids, usable)
    look_alikes = _look_alikes(deck, alike)

    lacking = [symbol.id for symbol in symbols if symbol.id not in colour_by_id]
    for id in sorted(lacking, key=lambda id: not look_alikes[id]):  # look-alikes choose while the choice is wide
        rivals = [colour_by_id[other] for other in look_alikes[id] if other in colour_by_id]
        colour_by_id[id] = _most_distinct(usable, Counter(colour_by_id.values()), rivals)
    for symbol in symbols:
        deck = edits.treat(deck, [symbol.id], contents, border=colour_by_id[symbol.id])
    return deck


def are_varied(borders: Collection[str | None], symbol_count: int) -> bool:
    """Return whether these borders of so many symbols came from `vary`. A few may have been changed since."""
    if not all(borders):
        return False
    from_palette = _palette().keys() & borders
    return len(from_palette) > min(symbol_count, HUES) / 2


def distance(one: str, other: str) -> float:
    """Return how different two colours look, from 0 to about 1."""
    return math.dist(_appearance(one), _appearance(other))


@cache
def _palette() -> dict[str, float]:
    """Return each colour that a varied border may have, with how welcome it is."""
    palette = {}
    for saturation, value, welcome in SHADES:
        for step in range(HUES):
            levels = colorsys.hsv_to_rgb(step / HUES, saturation, value)
            palette[colours.rgb_to_hex(*(255 * level for level in levels))] = welcome
    return palette


def _usable_colours(card_colour: str) -> list[str]:
    """Return the colours of the palette that show against the card."""
    return [colour for colour in _palette() if colours.contrast(colour, card_colour) >= LEAST_CONTRAST]


def _colours_that_stay(deck: Deck, ids: Collection[int], usable: Sequence[str]) -> dict[int, str]:
    """Return by id the border colours of all other symbols, and of those among these that have a good one."""
    bordered = {symbol.id: _border_of(symbol) for symbol in deck.symbols if _border_of(symbol)}
    staying = {id: colour for id, colour in bordered.items() if id not in ids}
    for id, colour in bordered.items():
        if id in ids and colour in usable and colour not in staying.values():
            staying[id] = colour
    return staying


def _border_of(symbol: Symbol) -> str:
    """Return the colour of the symbol's first border, or "" if it has none."""
    borders = [picture.treatment.border for picture in symbol.pictures]
    return next(filter(None, borders), "")


def _look_alikes(deck: Deck, groups: Iterable[Collection[int]]) -> dict[int, set[int]]:
    """Return the look-alikes of each symbol: those in a group with it, and those that the user has told from it."""
    look_alikes: dict[int, set[int]] = {id: set() for id in deck.by_id}
    pairs = [pair for group in groups for pair in itertools.combinations(deck.by_id.keys() & group, 2)]
    pictured = [symbol.id for symbol in deck.symbols if symbol.pictures]
    for one, other in itertools.combinations(pictured, 2):
        if differences.are_different(deck, one, other, Aspect.IDENTITY):
            pairs.append((one, other))
    for one, other in pairs:
        look_alikes[one].add(other)
        look_alikes[other].add(one)
    return look_alikes


def _most_distinct(usable: Sequence[str], uses: Counter[str], rivals: Collection[str]) -> str:
    """Return the colour that is farthest from those in use, and above all from the rivals. None repeats needlessly."""
    fewest_uses = min(uses[colour] for colour in usable)
    free = [colour for colour in usable if uses[colour] == fewest_uses]

    def merit(colour: str) -> float:
        from_any = min((distance(colour, other) for other in uses if other != colour), default=1.0)
        from_rivals = min((distance(colour, other) for other in rivals), default=0.0)
        return _palette()[colour] * (from_any + LOOK_ALIKE_WEIGHT * from_rivals)

    return max(free, key=merit)


@cache
def _appearance(colour: str) -> Oklab:
    """Return a colour in Oklab, with its chroma evened out. Or the vivid purples would crowd out the other hues."""
    lightness, green_red, blue_yellow = _oklab(colour)
    scale = EVEN_CHROMA / max(math.hypot(green_red, blue_yellow), GREY_BELOW)
    return lightness, scale * green_red, scale * blue_yellow


def _oklab(colour: str) -> Oklab:
    """Return a colour in Björn Ottosson's Oklab, where equal distances look about equally large."""
    red, green, blue = ((level / 255) ** GAMMA for level in colours.hex_to_rgb(colour))
    long = math.cbrt(0.4122 * red + 0.5363 * green + 0.0514 * blue)
    medium = math.cbrt(0.2119 * red + 0.6807 * green + 0.1074 * blue)
    short = math.cbrt(0.0883 * red + 0.2817 * green + 0.6300 * blue)
    return (
        0.2105 * long + 0.7936 * medium - 0.0041 * short,
        1.9780 * long - 2.4286 * medium + 0.4506 * short,
        0.0259 * long + 0.7828 * medium - 0.8087 * short,
    )
