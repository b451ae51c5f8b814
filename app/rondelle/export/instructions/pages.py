"""The steps from a deck's PDF to its cards, for each destination."""

from collections.abc import Collection, Iterator, Sequence

from rondelle.base.messages import Counted, Listed, Message, join_messages
from rondelle.deck.destinations import Destination
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import Settings
from rondelle.export.instructions import shops
from rondelle.export.sheets import contents
from rondelle.export.sheets.contents import Content

_CARDS: tuple[Content, ...] = ("fronts", "backs", "folded")
# Any other extra is a page to read.
_NOT_READING: tuple[Content, ...] = (*_CARDS, "blank", "leaflet", "box", "calibration")

PAGE_NAMES: dict[Content, Message] = {
    "fronts": Message("Fronts"),
    "backs": Message("Backs"),
    "folded": Message("Fronts and backs"),
    "blank": Message("Left blank"),
    "calibration": Message("Calibration"),
    "key": Message("Key"),
    "rules": Message("Rules"),
    "answers": Message("Answers"),
    "leaflet": Message("Leaflet"),
    "box": Message("Box"),
}


def name_content(content: Content) -> Message:
    """Return a word or two for what a page holds."""
    return PAGE_NAMES.get(content, Message("Extra pages"))


def list_steps(deck: Deck, destination: Destination, with_extras: bool = True) -> list[Message]:
    """Return how to print the deck's PDF, in the order in which it is done."""
    pages = contents.list_contents(deck, with_extras)
    settings = deck.settings
    match destination:
        case Destination.LABELS:
            return list(_for_labels(settings, pages))
        case Destination.SHOP:
            return list(_for_a_shop(settings, pages))
    return list(_for_a_printer(settings, pages, destination))


def _for_a_printer(settings: Settings, pages: Sequence[Content], destination: Destination) -> Iterator[Message]:
    yield _actual_size()
    yield from _calibrate(pages)
    yield Counted(
        "Load {count} sheet of thick paper or card ({paper}).",
        "Load {count} sheets of thick paper or card ({paper}).",
        pages.count("fronts") + pages.count("folded"),
        paper=_name_paper(settings),
    )
    yield from _print_cards(settings, pages)
    yield from _print_extras(pages)
    if destination is Destination.CUTTER:
        yield Message("The PDF has no cuts for a machine to follow. For those, export for a cutting machine.")
    elif "folded" in pages:
        yield Message("Fold each sheet on its dashed line, glue it shut, and then cut out the cards.")
    else:
        yield Message("Cut out the cards.")
    if settings.faces == "piles":
        yield Message("Sort the cards into two piles, by their backs.")


def _print_cards(settings: Settings, pages: Sequence[Content]) -> Iterator[Message]:
    cards = _name_pages(pages, _CARDS)
    if "backs" not in pages:
        yield Message("Print the cards, {pages}, one-sided.", pages=cards)
    elif settings.duplex == "manual":
        back = pages.index("backs") + 1
        yield Message("Printers differ, so try one sheet first: page 1, with page {back} behind it.", back=back)
        yield Message("Print the fronts, {pages}, one-sided.", pages=_name_pages(pages, ["fronts"]))
        yield _turn_by_hand(settings)
        yield Message("Print the backs, {pages}, on the blank sides.", pages=_name_pages(pages, ["backs"]))
    else:
        both_sides = Message("Print the cards, {pages}, on both sides.", pages=cards)
        yield join_messages(both_sides, _flip(settings), _alternating())
    if "backs" in pages and settings.faces != "mixed":
        yield Message("Not all backs are the same. Keep the sheets in order, and check the backs of the first sheet.")


def _turn_by_hand(settings: Settings) -> Message:
    """Return how to reload the stack. Backs are always laid out for a turn about the paper's long edge."""
    assert settings.paper.size
    width, height = settings.paper.size
    if height >= width:
        return Message("Turn the stack over sideways, like a book's page, and load it so that sheet 1 feeds first.")
    return Message("Turn the stack over top to bottom, like a calendar, and load it so that sheet 1 feeds first.")


def _for_labels(settings: Settings, pages: Sequence[Content]) -> Iterator[Message]:
    yield _actual_size()
    yield from _calibrate(pages)
    yield Message("Print a test sheet on plain paper first, and hold it over a sheet of labels against the light.")
    yield Counted(
        "Load {count} sheet of {paper}.",
        "Load {count} sheets of {paper}.",
        pages.count("fronts") + pages.count("backs"),
        paper=_name_paper(settings),
    )
    one_sided = Message("Print the cards, {pages}, one-sided.", pages=_name_pages(pages, _CARDS))
    yield join_messages(one_sided, _tell_sides_apart(settings, pages))
    yield from _print_extras(pages)
    if "backs" in pages:
        stick = Message("Stick the labels on card: a front on one side, and a back on the other.")
        in_pairs = Message("The backs differ, so take each from the same place on its sheet as its front.")
        yield join_messages(stick, in_pairs if settings.faces != "mixed" else None)
    else:
        yield Message("Stick the labels on card.")


def _for_a_shop(settings: Settings, pages: Sequence[Content]) -> Iterator[Message]:
    yield Message("Send the shop this PDF, and ask for it to be printed at actual size (100%).")
    cards = _name_pages(pages, _CARDS)
    if settings.paper.size:
        layout = Message("The cards are on {pages} ({paper}).", pages=cards, paper=_name_paper(settings))
    else:
        layout = Message("The cards are on {pages}, one to a page.", pages=cards)
    flip = _flip(settings) if "backs" in pages else None
    yield join_messages(layout, _tell_sides_apart(settings, pages), flip)
    if "folded" in pages:
        yield Message("Fold each sheet on its dashed line, glue it shut, and then cut out the cards.")
    yield shops.describe_card(settings)
    yield shops.describe_inks(settings)
    yield from _calibrate(pages)
    yield from _print_extras(pages)


def _calibrate(pages: Sequence[Content]) -> Iterator[Message]:
    if "calibration" in pages:
        yield Message(
            "First print the calibration, {pages}, on the two sides of one thin sheet, and do what it says.",
            pages=_name_pages(pages, ["calibration"]),
        )


def _print_extras(pages: Sequence[Content]) -> Iterator[Message]:
    reading = [content for content in dict.fromkeys(pages) if content not in _NOT_READING]
    if reading:
        yield Message(
            "Print {pages} ({names}) one-sided, on plain paper.",
            pages=_name_pages(pages, reading),
            names=Listed(dict.fromkeys(map(name_content, reading))),
        )
    if "leaflet" in pages:
        yield Message(
            "Print the leaflet, {pages}, one-sided, on plain paper. Cut and fold it as its margin shows.",
            pages=_name_pages(pages, ["leaflet"]),
        )
    if "box" in pages:
        yield Message("Print the box, {pages}, one-sided, on card.", pages=_name_pages(pages, ["box"]))


def _actual_size() -> Message:
    return Message("In the print dialog, choose actual size (100%), not “fit to page”.")


def _flip(settings: Settings) -> Message:
    if settings.duplex == "short":
        return Message("Flip on the short edge.")
    return Message("Flip on the long edge.")


def _alternating() -> Message:
    return Message("Odd pages are fronts, and even pages are backs.")


def _tell_sides_apart(settings: Settings, pages: Sequence[Content]) -> Message | None:
    """Return which pages are fronts and which are backs, if there are both."""
    if "backs" not in pages:
        return None
    if settings.duplex != "manual":
        return _alternating()
    return Message(
        "The fronts are on {fronts}, and the backs on {backs}.",
        fronts=_name_pages(pages, ["fronts"]),
        backs=_name_pages(pages, ["backs"]),
    )


def _name_paper(settings: Settings) -> Message:
    return Message(settings.paper.title or settings.paper.name)


def _name_pages(pages: Sequence[Content], wanted: Collection[Content]) -> Message:
    """Return the pages that hold these things, as a print dialog takes them: "pages 1–4, 7"."""
    numbers = [number for number, content in enumerate(pages, 1) if content in wanted]
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    runs = [str(first) if first == last else f"{first}–{last}" for first, last in zip(firsts, lasts)]
    if len(numbers) == 1:
        return Message("page {number}", number=numbers[0])
    return Message("pages {numbers}", numbers=Listed(runs))
