"""Measure the CPU seconds of comparing all the photos in a folder, and write them as JSON: alike.py FOLDER TARGET"""

import json
import os
import sys
from dataclasses import replace
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the program does, before NumPy loads

import psutil

from rondelle.deck import photos
from rondelle.deck.alike import photos as photo_likeness
from rondelle.deck.model import Deck
from rondelle.symbols import importer


def cpu_seconds():
    """Return the CPU time so far of this process and its workers, those that have ended too."""
    own = psutil.Process()
    return sum(sum(process.cpu_times()[:4]) for process in (own, *own.children()))


def measure(folder):
    # The symbols are added as they are, since a deck would leave out the variants of one photo as copies.
    symbols = importer.read([folder]).symbols
    deck = Deck(symbols=tuple(replace(symbol, id=id) for id, symbol in enumerate(symbols, 1)))
    deck = photos.cut_out(deck, deck.by_id)
    cut_out = cpu_seconds()
    deck = photo_likeness.describe(deck, deck.by_id)
    described = cpu_seconds()
    list(photo_likeness.find(deck, deck.symbols))
    found = cpu_seconds()
    assert not deck.notes, deck.notes
    return {
        "photos": len(deck.descriptions),
        "faces": sum(bool(face.descriptor) for each in deck.descriptions.values() for face in each.faces),
        "things": sum(bool(each.thing) for each in deck.descriptions.values()),
        "reading and cutting out": round(cut_out, 1),
        "describing": round(described - cut_out, 1),
        "finding": round(found - described, 2),
    }


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(json.dumps(measure(Path(sys.argv[1]))))
