"""Seeded random edits of a deck, of every kind that the window can make."""

import random
from dataclasses import replace

from rondelle import RondelleError
from rondelle.base.geometry import Box
from rondelle.deck import edits, layout_policy, presets, substitutes, symbol_forms
from rondelle.deck.additions import new_symbols
from rondelle.deck.checks import acceptance, preflight
from rondelle.deck.settle import settle
from rondelle.symbols import importer
from rondelle.symbols.library import sets
from rondelle.symbols.model import Word
from rondelle.symbols.sources.collect import Pasted
from rondelle.symbols.sources.lists.table import TypedList
from rondelle.symbols.treatment import Crop, Stroke
from support import pictures

AWKWARD = (
    *("Anna", "Anna ", " Anna", "Anna\u00a0", "An\u200bna", "Anna (2)", "anna", "Anna\n", "\u200b", " ", "_", "a__b_"),
    *(
        "Zoe\u0308",
        "Zoë",
        "x" * 99 + " y",
        "x" * 99,
        "{name}",
        "<b>&\"'\\",
        "=1+1",
        "\ud800",
        "a\0b",
        "猫",
        "سلام",
        "🎉",
    ),
)
SETTINGS = {
    "order": [None, None, 2, 3, 7],
    "cards": [None, 2, 5, 99],
    "game": ["classic", "classic", "twin"],
    "seed": [0, -1, 2**70],
    "diameter": [40, "3.3in", 85],
    "gap": [0, 2, 1 / 3],
    "margin": [3, 3, 45],
    "size_ratio": [1, 2.1],
    "shape": ["circle", "hexagon"],
    "names": ["none", "caption", "faces"],
    "font": ["", "No Such  Font "],
    "paper": ["a4", "avery-5295", "card", "300x200", "gamecrafter-circle"],
    "title": AWKWARD,
    "spot_name": AWKWARD,
    "only": ["all", "2,4-5", [3, 1, 3]],
    "extras": ["", "key,box"],
    "back_offset": ["0,1;-0,3", (0, 0)],
    "word_colours": ["matching", "teal"],
    "share_cuts": [True, False],
    "language": [None, "fr", "zh-TW"],
    "maths": [True, False],
    "sets": [1, 3],
    "ink": ["colour", "colour", "grey"],
}
CORNER = ((0.0, 0.0), (0.4, 0.0), (0.0, 0.4))
LASSOED = [
    (Stroke.lasso(CORNER, keeps=False)._replace(made_on="background"),),
    (Stroke.lasso(CORNER, keeps=True)._replace(made_on="head"),),
]
TREATMENTS = {
    "cutout": ["auto", "hexagon", "background", "head", "bust"],
    "crop": [None, Crop(0.3, 0.6, 0.5)],
    "turn": [0.0, -35.0],
    "border": [None, "#14707a"],
    "box": [None, Box(0.2, 0.0, 0.8, 0.5)],
    "lassos": [(), (((0.0, 0.0), (1.0, 0.1), (0.5, 1.0)),)],
    "strokes": [(), (Stroke(0.02, ((0.5, 0.5),)), Stroke(0.1, ((0.0, 0.2), (0.5, 0.5)), True, True)), *LASSOED],
    "border_width": [0.04, 0.1],
    "enhance": [True, False],
    "brightness": [0.0, -0.7],
}


def half_turned(card):
    """A layout that fits as well as the card's own, and that no packer would find."""
    return tuple(place._replace(x=-place.x, y=-place.y, angle=place.angle - 180) for place in card.layout)


class Editor:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.moves = [self.setting, self.setting, self.add, self.rename, self.symbols, self.forms, self.treat]
        self.moves += [self.cards, self.cards, self.partly_settle, settle, settle]
        self.moves += [self.one_form, self.swap, self.accept, self.size]

    def edit(self, deck):
        try:
            return self.rng.choice(self.moves)(deck) if deck.symbols else self.add(deck)
        except RondelleError:  # the window would say why, and keep the deck
            return deck

    def some(self, deck):
        return self.rng.sample(list(deck.by_id), min(len(deck.symbols), self.rng.choice([1, 1, 2])))

    def setting(self, deck):
        name = self.rng.choice(list(SETTINGS))
        return edits.with_settings(deck, **{name: self.rng.choice(SETTINGS[name])})

    def new_symbols(self):
        name = self.rng.choice(AWKWARD)
        photo = pictures.encoded(pictures.photo(self.rng.randrange(5), (120, 90)), "JPEG")
        sources = [Pasted(name, photo), TypedList(f"{name}\tmot\nsix"), self.rng.choice(sets.named("food"))]
        return importer.read([self.rng.choice(sources)]).symbols

    def add(self, deck):
        return new_symbols.add_symbols(deck, self.new_symbols())

    def rename(self, deck):
        return edits.rename(deck, self.some(deck)[0], self.rng.choice(AWKWARD))

    def symbols(self, deck):
        changes = self.rng.choice([{"included": False}, {"favourite": True}, {"weight": 1.5}, None])
        ids = self.some(deck)
        return edits.change_symbols(deck, ids, **changes) if changes else edits.remove_symbols(deck, ids)

    def forms(self, deck):
        ids = self.some(deck)
        match self.rng.randrange(4):
            case 0:
                return edits.join_symbols(deck, ids)
            case 1:
                return edits.replace_symbol(deck, ids[0], self.new_symbols()[0])
            case 2:
                return edits.change_symbols(deck, ids[:1], recipes=(deck.by_id[ids[0]].recipes[0], Word("also")))
        forms = [form for symbol in deck.symbols for form in symbol.picture_forms]
        return edits.with_settings(replace(deck, back_picture=forms[0]), back="picture") if forms else deck

    def one_form(self, deck):
        symbol = max(deck.symbols, key=lambda symbol: (len(symbol.recipes), self.rng.random()))
        index = self.rng.randrange(len(symbol.recipes))
        if self.rng.random() < 0.3:
            return symbol_forms.replace_form(deck, symbol.id, index, self.new_symbols()[0])
        return self.rng.choice([symbol_forms.remove_form, symbol_forms.split_off_form])(deck, symbol.id, index)

    def swap(self, deck):
        return substitutes.swap_in(deck, self.some(deck)[0])

    def accept(self, deck):
        deck = settle(deck)
        problems = preflight.problems(deck)
        return acceptance.accept(deck, self.rng.choice(problems)) if problems else acceptance.reopen_all(deck)

    def size(self, deck):
        return self.rng.choice(presets.deck_sizes(deck)[:4]).apply_to(deck)

    def treat(self, deck):
        name = self.rng.choice(list(TREATMENTS))
        return edits.treat(deck, self.some(deck), **{name: self.rng.choice(TREATMENTS[name])})

    def cards(self, deck):
        if not deck.dealt or not layout_policy.is_packed(deck, number := self.rng.randrange(len(deck.dealt))):
            return deck
        match self.rng.randrange(5):
            case 0:
                return edits.set_dropped(deck, [number], self.rng.random() < 0.7)
            case 1:
                return edits.shuffle_cards(deck, [number])
            case 2:
                return edits.set_pinned(deck, number, self.rng.randrange(2), self.rng.random() < 0.7)
        return edits.arrange(deck, number, half_turned(deck.dealt[number]))

    def partly_settle(self, deck):
        """As an autosave finds it while cards are being packed."""
        states = [deck]
        settle(deck, on_cards=states.append)
        return self.rng.choice(states)
