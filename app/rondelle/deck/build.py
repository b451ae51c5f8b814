"""Go from sources and options to a finished deck, for the command line and the API.

`gather` reads the sources, and `finish` makes the cards. An `Intake` holds the options on how to read the sources.
"""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from rondelle.base.errors import RondelleError
from rondelle.base.files import path_of
from rondelle.base.messages import Hint, Message, Option
from rondelle.base.progress import Progress, silent
from rondelle.deck import borders, edits, frames, photos, presets
from rondelle.deck.additions import new_symbols, school_sets
from rondelle.deck.alike import answers, groups, policy
from rondelle.deck.alike import photos as photo_likeness
from rondelle.deck.back import picture as back_picture
from rondelle.deck.file import is_deck_file, load
from rondelle.deck.filler import top_up
from rondelle.deck.model import Deck
from rondelle.deck.settings.declaration import parsed
from rondelle.deck.settings.options import BACKS, INTAKE, PRESET, SETTINGS, Intake
from rondelle.deck.settle import deal, settle
from rondelle.deck.words import word_pictures
from rondelle.designs import plans
from rondelle.symbols import importer
from rondelle.symbols.model import Symbol
from rondelle.symbols.sources.collect import Skipped, Source, as_list
from rondelle.symbols.sources.lists.table import ListOptions
from rondelle.symbols.sources.picture_search import has_pictures_below
from rondelle.symbols.treatment import FRAMES, Treatment

STARTER = "set:starter"  # the source of a deck that is given none

Tell = Callable[[Message], None]  # is given news that is no warning, such as how a list was read


def split_options(options: Mapping[str, Any]) -> tuple[Intake, dict[str, Any]]:
    """Return the options that say how to read the sources, and the rest."""
    for_intake = {name: value for name, value in options.items() if name in INTAKE and value is not None}
    rest = {name: value for name, value in options.items() if name not in INTAKE}
    if for_intake.get("border") == "":
        for_intake["border"] = "none"
    return Intake(**parsed(INTAKE, for_intake)), rest


def gather(
    sources: Sequence[Source],
    intake: Intake,
    progress: Progress = silent,
    tell: Tell = lambda news: None,
    /,
    **options: Any,
) -> tuple[Deck, list[Skipped]]:
    """Return a deck with its symbols and settings, not yet settled, and the files that could not be used."""
    skipped: list[Skipped] = []
    if any(map(is_deck_file, sources)):
        deck = _open_saved_deck(sources, intake)
        deck = with_options(deck, progress, **options)
    else:
        back: Any = options.get("back")
        may_name_a_symbol = _names_a_picture(back) and not os.path.isfile(path_of(back))
        deck = with_options(Deck(), progress, **(options | {"back": None} if may_name_a_symbol else options))
        deck, skipped = _add_sources(deck, sources, intake, progress, tell)
        if may_name_a_symbol:
            deck = with_options(deck, progress, back=back, look=options.get("look"))
        deck = school_sets.set_up(deck, sources, options)
    deck = edits.with_notes(deck, _notes_on_list_options(intake, sources))
    is_size_free = not intake.tops_up and not any(options.get(name) for name in ("order", "per_card"))
    if is_size_free and PRESET.parse(options.get("preset")) == "reader":
        deck = presets.shrink_to_fit(deck)  # a week's words may be few
    if intake.illustrate:
        deck = _illustrate(deck, progress, tell)
    return deck, skipped


def finish(deck: Deck, progress: Progress = silent, intake: Intake | None = None) -> Deck:
    """Return the deck with its photos cut out, and settled.

    With an intake, also compare the photos, deal with look-alikes and top up, as far as it asks.
    """
    if not intake:
        return settle_or_raise(photos.cut_out(deck, progress=progress), progress)

    if intake.merges_look_alikes:
        deck = _keep_size_if_asked(deck, merge_look_alikes(deck, intake, progress), intake, progress)
    if intake.tops_up:
        deck = top_up.fill(deck, progress, intake.theme)
    deck = photos.cut_out(deck, progress=progress)
    if intake.alike == "warn":
        deck = photo_likeness.describe(deck, deal.players(deck), progress)
    deck = vary_borders(deck, intake, progress)
    deck = settle_or_raise(deck, progress)
    if intake.alike == "keep":
        deck = policy.keep_all(deck)
    return deck


def merge_look_alikes(deck: Deck, intake: Intake, progress: Progress = silent) -> Deck:
    """Compare all the included symbols, and join each group or keep its best, as the intake says."""
    ids = {symbol.id for symbol in deck.included}
    deck = photos.cut_out(deck, ids, progress)
    deck = photo_likeness.describe(deck, ids, progress)
    deck = policy.ready_to_compare(deck, progress)
    if intake.alike == "join":
        return policy.join_all(deck)
    return policy.keep_each_best(deck)


def vary_borders(deck: Deck, intake: Intake, progress: Progress = silent) -> Deck:
    """Give each of the user's pictures a border colour of its own, if the intake asks. Look-alikes should be known."""
    if intake.border != borders.VARIED:
        return deck
    alike = [group.ids for group in groups.find_groups(policy.ready_to_compare(deck, progress))]
    return borders.vary(deck, _ids_with_own_pictures(deck), alike=alike)


def _keep_size_if_asked(before: Deck, after: Deck, intake: Intake, progress: Progress) -> Deck:
    """Return the deck after merging look-alikes. It may shrink, unless a size or topping up was asked for."""
    if intake.tops_up:
        return edits.with_settings(after, order=top_up.plan_to_fill(before).order)
    settings = after.settings
    plan = plans.choose_if_possible(settings.game, len(after.included), settings.order, settings.cards)
    has_too_few_cards = settings.cards and not plan
    wants_whole_order = settings.order and not settings.cards
    if has_too_few_cards or wants_whole_order:
        return answers.refill(before, after, progress)  # which adds nothing if enough symbols are left
    return after


def settle_or_raise(deck: Deck, progress: Progress = silent) -> Deck:
    """Return the settled deck, or raise the reason why it can have no cards."""
    deck = settle(deck, progress)
    if deck.obstacle:
        raise RondelleError(deck.obstacle)
    return deck


def with_options(deck: Deck, progress: Progress = silent, /, **options: Any) -> Deck:
    """Change settings as `edits.with_settings` does, but None changes nothing.

    `back` may name a picture's file or a symbol, `preset` may name a preset, and `enhance` acts on the photos that
    the deck has.
    """
    options = {name: value for name, value in options.items() if value is not None}
    if _names_a_picture(options.get("back")):
        deck = back_picture.with_picture(deck, path_of(options.pop("back")), progress)
    if "enhance" in options:
        deck = photos.switch_light(deck, SETTINGS["enhance"].parse(options.pop("enhance")))
    preset_name = PRESET.parse(options.pop("preset", None))
    if preset_name:
        return presets.PRESETS[preset_name].apply_beside(deck, options)
    # A saved deck's number of cards belongs to the order that it had.
    order = deck.settings.changed(**options).order
    if deck.dealt:
        dealt_order = len(deck.dealt[0].spots) - 1
        if order not in (deck.settings.order, dealt_order):
            options = {"cards": None} | options
    return edits.with_settings(deck, **options)


def _names_a_picture(back: Any) -> bool:
    """Return whether a value of the option `back` is a path or a symbol's name, and not one of the built-in designs."""
    if isinstance(back, str):
        return back.lower() not in BACKS.designs
    return isinstance(back, os.PathLike)


def _open_saved_deck(sources: Sequence[Source], intake: Intake) -> Deck:
    """Return the deck that is the only source, with any outline or border of the intake on the user's own pictures."""
    if len(sources) > 1:
        raise RondelleError("A saved deck cannot be mixed with other sources.", "Add to it in the window.")
    deck = load(path_of(str(sources[0])))
    if intake.split:
        note = Message(
            "{option} does not apply to a saved deck. Split its pages in the window.", option=Option("split")
        )
        deck = edits.with_notes(deck, [note])
    own = _ids_with_own_pictures(deck)
    changes = _treatment_changes(intake)
    if intake.cutout in FRAMES:
        deck = frames.put_in_frames(deck, own, None, changes.pop("cutout"))
    deck = edits.treat(deck, own, **changes)
    return edits.with_notes(deck, _notes_on_border_width(intake, deck.symbols))


def _add_sources(
    deck: Deck, sources: Sequence[Source], intake: Intake, progress: Progress, tell: Tell
) -> tuple[Deck, list[Skipped]]:
    """Return the deck with the symbols of these sources, and the files that could not be used."""
    lists = ListOptions(intake.literal, intake.encoding, deck.settings.language, intake.sheet, intake.header)
    found = importer.read(
        sources,
        Treatment(enhance=deck.settings.enhance, **_treatment_changes(intake)),
        deck.settings.font,
        subfolders=intake.subfolders,
        split=intake.split,
        lists=lists,
        progress=progress,
    )
    for summary in found.summaries:
        tell(summary)
    deck = edits.with_notes(deck, found.notes)
    if not intake.subfolders:
        deck = edits.with_notes(deck, _notes_on_subfolders(sources))
    deck = edits.with_notes(deck, _notes_on_unused_options(intake, found.symbols))
    return new_symbols.add_symbols(deck, found.symbols), found.skipped


def _notes_on_subfolders(sources: Sequence[Source]) -> Iterator[Message]:
    """Yield a note for each folder that has pictures in its subfolders."""
    for source in sources:
        if isinstance(source, str | Path) and os.path.isdir(source) and has_pictures_below(path_of(source)):
            yield Message(
                "The pictures in the subfolders of {folder} are not used. Include them{how}.",
                folder=source,
                how=Hint("subfolders"),
            )


def _notes_on_list_options(intake: Intake, sources: Sequence[Source]) -> Iterator[Message]:
    """Yield a note for each choice about lists that was given with no list."""
    for name in ("header", "sheet"):
        if getattr(intake, name) is not None and not any(map(as_list, sources)):
            yield Message("{option} applies only to lists, and there are none.", option=Option(name))


def _notes_on_unused_options(intake: Intake, symbols: Sequence[Symbol]) -> Iterator[Message]:
    """Yield a note for each option on outlines and borders that did not apply to these symbols."""
    has_split_drawings = any(picture.treatment.lassos for symbol in symbols for picture in symbol.pictures)
    if intake.cutout in FRAMES and has_split_drawings:
        yield Message(
            "Drawings split from a page keep their own outlines, whatever {option} says.", option=Option("cutout")
        )
    if any(map(_has_own_picture, symbols)):
        yield from _notes_on_border_width(intake, symbols)
        return
    for name in ("cutout", "border", "border_width"):
        if getattr(intake, name):
            yield Message("{option} applies only to pictures of your own, and there are none.", option=Option(name))


def _notes_on_border_width(intake: Intake, symbols: Sequence[Symbol]) -> Iterator[Message]:
    """Yield a note if a width was given, but no picture has a border or is to get one."""
    has_borders = any(picture.treatment.border for symbol in symbols for picture in symbol.pictures)
    if intake.border_width and not has_borders and intake.border != borders.VARIED:
        yield Message(
            "{option} applies only to borders, and there are none. Give {other} too.",
            option=Option("border_width"),
            other=Option("border"),
        )


def _illustrate(deck: Deck, progress: Progress, tell: Tell) -> Deck:
    """Return the deck with library pictures for its words, or with a note if it has no word that needs one."""
    if not word_pictures.words_without_pictures(deck):
        note = Message(
            "{option} changes nothing: it is for words that lack a picture, and not for sums or letters.",
            option=Option("illustrate"),
        )
        return edits.with_notes(deck, [note])
    deck, summary = word_pictures.illustrate(deck, progress)
    tell(summary)
    return deck


def _ids_with_own_pictures(deck: Deck) -> list[int]:
    return [symbol.id for symbol in deck.symbols if symbol.origin == "own" and _has_own_picture(symbol)]


def _has_own_picture(symbol: Symbol) -> bool:
    """Return whether any of the symbol's pictures is neither the library's nor a figure."""
    return any(not picture.key for picture in symbol.pictures)


def _treatment_changes(intake: Intake) -> dict[str, Any]:
    """Return the fields of a `Treatment` that the intake sets. Varied borders come later, from `vary_borders`."""
    changes: dict[str, Any] = {}
    if intake.cutout:
        changes["cutout"] = intake.cutout
    if intake.border and intake.border != borders.VARIED:
        changes["border"] = None if intake.border == "none" else intake.border
    if intake.border_width:
        changes["border_width"] = intake.border_width / 100
    return changes
