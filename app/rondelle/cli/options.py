"""Options, described once for the commands that share them. The settings model checks their values."""

from collections.abc import Callable
from typing import Any, get_args

import click

from rondelle.base.geometry import ShapeName
from rondelle.deck.settings import CutStyle, Duplex, Names
from rondelle.designs import Game
from rondelle.layout.job import Effort
from rondelle.symbols.model import Cutout


def one_of(literal: Any) -> click.Choice:
    return click.Choice(get_args(literal), case_sensitive=False)


def _options(*rows: tuple[str, Any, str]) -> Callable[[Any], Any]:
    """Each row is a name, then a type or a word for the value, then the help. None of them has a default."""

    def decorate(command: Any) -> Any:
        for name, kind, about in reversed(rows):
            form = {"metavar": kind} if isinstance(kind, str) else {"is_flag": True} if kind is bool else {"type": kind}
            command = click.option(name, default=None, help=about, **form)(command)
        return command

    return decorate


game = _options(("--game", one_of(Game), "Two cards share one symbol, two share two, or three share one."))

design = _options(
    ("--order", int, "The design: one less than the symbols on a card."),
    ("--per-card", int, "The symbols on a card."),
    ("--cards", int, "Trim to this many cards."),
)

reading = _options(
    ("--cutout", one_of(Cutout), "How a picture gets its outline.  [auto]"),
    ("--border", "COLOUR", "A border around each picture."),
    ("--split", bool, "Make a symbol of each drawing on a page."),
    ("--subfolders", bool, "Look in subfolders too."),
)

deck = _options(
    ("--title", "TEXT", "For the backs, the box and the extra pages."),
    ("--seed", int, "The same input and seed give the same bytes.  [0]"),
    ("--effort", one_of(Effort), "How long to pack.  [normal]"),
    ("--shape", one_of(ShapeName), "The card.  [circle]"),
    ("--diameter", "L", "Of the card; across the flats for other shapes.  [85]"),
    ("--gap", "L", "The least space between symbols.  [2]"),
    ("--margin", "L", "The least space from a symbol to the cut.  [3]"),
    ("--size-ratio", "R", "Largest to smallest symbol on a card.  [2.1]"),
    ("--rotation", "DEG", "The most a symbol may turn either way.  [180]"),
    ("--background", "COLOUR", "Of the cards.  [white]"),
    ("--names", one_of(Names), "Show pictures' names under them, or in their place on half the cards."),
    ("--font", "FAMILY", "An installed font, for words."),
    (
        "--word-colours",
        "mixed|matching|COLOUR",
        "Matching gives a word one colour on all its cards.  [mixed]",
    ),
)

printing = _options(
    ("--paper", "NAME|WxH|FILE.toml", "See rondelle templates.  [a4 or letter, by locale]"),
    ("--printer-margin", "L", "The edge of the paper that stays empty.  [5]"),
    ("--bleed", "L", "How far the background reaches past the cut.  [0]"),
    ("--share-cuts/--no-share-cuts", bool, "Let straight-sided cards touch."),
    ("--cut", one_of(CutStyle), "What shows where to cut.  [line]"),
    ("--spot-name", "NAME", "Of the spot colour for --cut spot.  [CutContour]"),
    ("--back", "FILE|NAME", "A picture, or rays, dots, rings, confetti.  [none]"),
    ("--duplex", one_of(Duplex), "How the backs get behind the fronts.  [long]"),
    ("--back-offset", "X,Y", "Move the backs right and down.  [0,0]"),
    ("--back-scale", "X,Y", "Stretch the backs, in per cent.  [100,100]"),
    ("--copies", int, "Of the whole deck.  [1]"),
    ("--only", "3,7,12-15", "Print only these cards.  [all]"),
    ("--extras", "key,rules,answers,box,calibration", "Pages after the cards."),
    ("--dpi", int, "Of PNG output.  [300]"),
)
