"""Find one person, pet or thing in several photos.

`describe` is slow, and leaves its results on the deck. `find` only compares those.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from rondelle.base.errors import RondelleError
from rondelle.base.progress import Progress, silent
from rondelle.deck import edits, photos
from rondelle.deck.alike import photo_descriptions
from rondelle.deck.alike.likeness import Likeness, Reason
from rondelle.deck.alike.photo_descriptions import Photo
from rondelle.deck.model import Deck
from rondelle.deck.settle import deal, forms
from rondelle.symbols.model import Symbol
from rondelle.symbols.photos import models
from rondelle.symbols.similarity import clustering
from rondelle.symbols.similarity.descriptions import Description

Described = Sequence[tuple[Photo, Description]]

JUST_BEYOND = 0.01  # added to the greatest distance within a cluster


def describe(deck: Deck, ids: Collection[int] | None = None, progress: Progress = silent) -> Deck:
    """Return the deck with descriptions of the cut-out photos of these symbols, or else of the players.

    If a model cannot be had, one note says what was not checked.
    """
    if ids is None:
        ids = deal.players(deck)
    try:
        deck = forms.with_forms(deck, (), progress)
    except RondelleError:  # settling will meet this again, and tell the user
        return deck
    wanted = photo_descriptions.photos_of(symbol for symbol in deck.symbols if symbol.id in ids)
    if not wanted:
        return deck
    outcome = photo_descriptions.describe_all(wanted, deck.descriptions, progress)
    other_notes = tuple(note for note in deck.notes if not photo_descriptions.is_its_note(note))
    deck = replace(deck, descriptions=outcome.descriptions, notes=other_notes)
    if outcome.note and not photos.has_no_models_note(deck):
        return edits.with_notes(deck, [outcome.note])
    return deck


def find(deck: Deck, symbols: Sequence[Symbol]) -> Iterator[Likeness]:
    """Find the symbols whose described photos show one person, or one pet or thing."""
    if not deck.descriptions:
        return
    described = []
    for photo in photo_descriptions.photos_of(symbols):
        description = deck.descriptions.get(photo.picture)
        if description:
            described.append((photo, description))
    for likeness in (*_same_people(described), *_same_things(described)):
        if len(likeness.ids) > 1:  # or else they are all photos of one symbol
            yield likeness


def _same_people(described: Described) -> Iterator[Likeness]:
    """Yield a likeness for each person who is in several photos."""
    known = [(photo, face) for photo, description in described for face in description.faces if face.descriptor]
    if not known:
        return
    model = models.FACE_DESCRIBER
    distance = clustering.distances([face.descriptor for _, face in known])
    digests = [photo.picture.original.content.digest for photo, _ in known]  # a group may have been split into heads
    _, photo_numbers = np.unique(digests, return_inverse=True)
    # Two faces in one photo are two people, which tells sisters apart; unless it is one face twice, as in a mirror.
    in_one_photo = photo_numbers[:, None] == photo_numbers
    distance[in_one_photo & (distance > model.mirrored_within)] = np.inf

    for cluster in clustering.average_linkage(distance, model.same_within):
        members = [known[index] for index in cluster]
        ids = tuple(dict.fromkeys(photo.symbol for photo, _ in members))
        portraits = {photo.symbol for photo, face in members if face.is_alone}
        yield Likeness(ids, Reason.PERSON, containers=frozenset(ids) - portraits)


def _same_things(described: Described) -> Iterator[Likeness]:
    """Yield a likeness for each pet or thing that is in several photos."""
    things = [(photo, each) for photo, each in described if each.thing and photo_descriptions.may_be_a_thing(each)]
    if not things:
        return
    model = models.THING_DESCRIBER
    cosine = clustering.dot_products([each.thing for _, each in things])
    colour_overlap = clustering.dot_products([each.colours for _, each in things])
    distance = 1 - cosine * colour_overlap
    # To this model all people look alike. So two photos with what may be human faces are too far apart to make a
    # cluster, unless they are more alike than two people are. A third photo, with no face, may still bring them in.
    has_face = np.array([bool(each.faces) for _, each in things])
    may_be_people = has_face[:, None] & has_face
    within = 1 - model.same_from
    is_unconvincing = may_be_people & (distance > 1 - model.same_with_faces_from)
    distance[is_unconvincing] = distance[is_unconvincing].clip(min=within + JUST_BEYOND)

    for cluster in clustering.average_linkage(distance, within):
        members = [things[index][0] for index in cluster]
        if any(photo.is_certain for photo in members):
            yield Likeness(tuple(dict.fromkeys(photo.symbol for photo in members)), Reason.THING)
