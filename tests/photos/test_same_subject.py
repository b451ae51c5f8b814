"""One person, pet or thing in several photos."""

import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import rondelle
from rondelle.base.blobs import Blob
from rondelle.base.messages import in_english
from rondelle.base.pool import Pool
from rondelle.deck import edits, photos
from rondelle.deck.alike import photo_descriptions
from rondelle.deck.alike import photos as photo_likeness
from rondelle.deck.alike.likeness import Reason
from rondelle.deck.file import writer
from rondelle.deck.model import Deck
from rondelle.deck.settle import settle
from rondelle.export.formats import pdf
from rondelle.symbols import importer
from rondelle.symbols.model import Word
from rondelle.symbols.photos import downloads, models, service
from rondelle.symbols.similarity.clustering import as_descriptor, average_linkage
from rondelle.symbols.similarity.descriptions import Description, Face
from rondelle.symbols.treatment import Crop
from support import commands, needs, pictures

pytestmark = [needs.networks, needs.people_models, pytest.mark.usefixtures("with_models")]
CAT, CHELSEA, CUP, EILEEN, PILOT, TWINS = range(1, 7)
PEOPLE = (EILEEN, PILOT, TWINS)


@pytest.fixture(scope="module")
def album(tmp_path_factory):
    """A deck of six photos that are cut out, but not yet described."""
    folder = pictures.write_album(tmp_path_factory.mktemp("album"))
    symbols = tuple(replace(symbol, id=id) for id, symbol in enumerate(importer.read([folder]).symbols, 1))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RONDELLE_MODELS", needs.MODELS)
        return photos.cut_out(Deck(symbols), range(1, 7))


def described(deck, ids=range(1, 7)):
    return photo_likeness.describe(photos.cut_out(deck, ids), ids)


def found(deck):
    return {(each.reason, each.ids, *each.containers) for each in photo_likeness.find(deck, deck.symbols)}


def keep_only(files, folder, monkeypatch):
    """Leave Rondelle with just these models, and no results of the others."""
    for model in files:
        shutil.copyfile(Path(needs.MODELS, model.name), folder / model.name)
    monkeypatch.setenv("RONDELLE_MODELS", str(folder))
    monkeypatch.setenv("RONDELLE_CACHE", str(folder / "cache"))


@needs.thing_model
def test_one_person_is_found_also_in_a_group_and_one_pet(album):
    deck = described(album)
    assert found(deck) == {(Reason.PERSON, PEOPLE, TWINS), (Reason.THING, (CAT, CHELSEA))}
    assert not deck.notes and deck == album


def test_a_symbol_takes_part_with_each_of_its_photos(album):
    deck = described(edits.join_symbols(album, [CUP, PILOT]), [CUP, PILOT, EILEEN])
    ((_, ids),) = found(deck)
    assert len(ids) == 2 and EILEEN in ids


@pytest.mark.parametrize("crop", [Crop(0.7, 0.75, 0.4), Crop(0.66, 0.46, 0.55)])
def test_a_face_counts_only_if_it_shows(album, crop):
    """It is beside the frame, or in the corner that a circle cuts off."""
    deck = described(edits.treat(album, [EILEEN], cutout="circle", crop=crop), (EILEEN, PILOT))
    assert len(deck.descriptions) == 2 and found(deck) == set()


def test_a_small_face_is_taken_for_no_one_and_its_owner_for_no_thing(album, tmp_path):
    pictures.real("astronaut").resize((150, 150)).save(tmp_path / "far.jpg", quality=95)
    (far,) = importer.read([tmp_path]).symbols
    deck = described(Deck((album.by_id[EILEEN], replace(far, id=9))), (EILEEN, 9))
    assert [len(each.faces) for each in deck.descriptions.values()] == [1, 1] and found(deck) == set()
    assert not any(map(photo_descriptions.may_be_a_thing, deck.descriptions.values()))


@needs.qt
def test_a_border_or_a_caption_changes_nothing_and_costs_nothing(album, monkeypatch):
    deck = described(album, PEOPLE)
    monkeypatch.setattr(service.pool, "each", None)
    monkeypatch.setattr(service.cache, "load", lambda *_: None)
    styled = edits.treat(deck, [EILEEN], border="#ff0000")
    pilot = deck.by_id[PILOT]
    styled = styled.with_symbols([replace(pilot, recipes=(replace(pilot.recipes[0], caption=Word("Mum")),))])
    assert found(photo_likeness.describe(styled, PEOPLE)) == found(deck) == {(Reason.PERSON, PEOPLE, TWINS)}


def test_heads_need_no_model_for_things(album, monkeypatch):
    provide, asked = downloads.provide, []
    monkeypatch.setattr(downloads, "provide", lambda files, progress: asked.extend(files) or provide(files))
    monkeypatch.setattr(service, "describe_things", None)
    assert not described(album, (*PEOPLE, CUP)).notes and models.THING_DESCRIBER.file not in asked


def test_a_missing_model_costs_only_its_own_check_and_one_note(album, tmp_path, monkeypatch):
    ids = (CAT, CHELSEA, EILEEN, PILOT)
    keep_only([], tmp_path, monkeypatch)
    (note,) = described(album, ids).notes
    assert "not checked for the same person, pet or thing. RONDELLE_MODELS names" in in_english(note)

    keep_only([models.FACE_DETECTOR.file, *models.files_to_compare_people()], tmp_path, monkeypatch)
    deck = described(replace(album, notes=(note,)), ids)
    (note,) = deck.notes
    assert "not checked for the same pet or thing" in in_english(note) and "dinov2" in in_english(note)
    assert found(deck) == {(Reason.PERSON, (EILEEN, PILOT))}


def test_with_no_model_at_all_there_is_one_note(tmp_path, monkeypatch):
    keep_only([], tmp_path, monkeypatch)
    for seed in range(3):
        pictures.photo(seed, (200, 150)).save(tmp_path / f"{seed}.jpg")
    deck = rondelle.make_deck(*tmp_path.glob("*.jpg"), effort="quick")
    (note,) = described(edits.treat(deck, [1, 2], cutout="circle", crop=Crop(0.5, 0.5, 1)), (1, 2, 3)).notes
    assert "Nor were they checked for the same person, pet or thing" in in_english(note)


@needs.thing_model
def test_without_dlib_things_are_still_compared_and_people_are_not_taken_for_them(album, tmp_path, monkeypatch):
    deck = described(album)
    unverified = {
        picture: each._replace(faces=tuple(Face(face.close_up, True, True) for face in each.faces))
        for picture, each in deck.descriptions.items()
    }
    deck = replace(deck, descriptions=unverified)
    (tmp_path / "dlib.py").write_text("raise OSError('a DLL is missing')")
    monkeypatch.setenv("RONDELLE_CACHE", str(tmp_path / "cache"))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(service, "pool", Pool(1))
    deck = described(deck)
    (note,) = deck.notes
    assert "not checked for the same person. The library dlib" in in_english(note)
    assert found(deck) == {(Reason.THING, (CAT, CHELSEA))}


def test_no_descriptor_is_saved_or_exported(album, tmp_path):
    """An autosave is written as any other deck file is."""
    plain = settle(edits.with_settings(edits.remove_symbols(album, [CAT, CHELSEA, CUP]), effort="quick"))
    deck = described(plain, PEOPLE)
    members = []
    for number, each in enumerate((plain, deck)):
        writer.save(each, tmp_path / f"{number}.rondelle")
        with zipfile.ZipFile(tmp_path / f"{number}.rondelle") as saved:
            members.append({name: saved.read(name) for name in saved.namelist()})
    assert deck.descriptions and members[0] == members[1] and pdf.paint_deck(plain) == pdf.paint_deck(deck)


def imagined(deck, *descriptions):
    """The deck's first photos, as if the models had described them so."""
    keys = [photo.picture for photo in photo_descriptions.photos_of(deck.symbols)]
    return replace(deck, descriptions=dict(zip(keys, descriptions)))


def thing(degrees, colour_degrees=0, has_face=False):
    def pointing(angle):
        return as_descriptor(np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))]))

    faces = (Face(Blob(b""), True, True, is_human=False),) * has_face
    return Description(faces, Blob(b""), pointing(colour_degrees), pointing(degrees))


@pytest.mark.parametrize(
    ("things", "ids"),
    [
        ([thing(0), thing(40)], (1, 2)),
        ([thing(0), thing(40, colour_degrees=70)], None),
        ([thing(0, has_face=True), thing(40)], (1, 2)),  # a dog that was once taken for a face
        ([thing(0, has_face=True), thing(40, has_face=True)], None),  # two people in profile
        ([thing(0, has_face=True), thing(10, has_face=True)], (1, 2)),  # one doll
        ([thing(0, has_face=True), thing(40, has_face=True), thing(20)], (1, 2, 3)),
    ],
)
def test_things_match_by_shape_and_colour_and_what_may_be_two_people_does_not(album, things, ids):
    assert found(imagined(album, *things)) == ({(Reason.THING, ids)} if ids else set())


def test_two_faces_in_one_photo_are_two_people(album):
    def faces(*places):
        each = (Face(Blob(b""), True, len(places) == 1, True, as_descriptor(np.array([x]))) for x in places)
        return Description(tuple(each), Blob(b""), b"")

    sisters = imagined(album, faces(0), faces(0.45), faces(0.05, 0.4))
    assert found(sisters) == {(Reason.PERSON, (1, 3), 3), (Reason.PERSON, (2, 3), 3)}


def test_average_linkage_is_scipys():
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import pdist, squareform

    distances = pdist(np.random.default_rng(0).random((60, 3)))
    labels = fcluster(linkage(distances, "average"), 0.4, "distance")
    clusters = [np.flatnonzero(labels == label).tolist() for label in set(labels)]
    assert sorted(average_linkage(squareform(distances), 0.4)) == sorted(each for each in clusters if len(each) > 1)


def test_check_compares_the_photos_of_a_saved_deck(album, tmp_path):
    rondelle.save(settle(edits.with_settings(album, effort="quick")), tmp_path / "a.rondelle")
    assert "the same person" in " ".join(commands.as_json("check", tmp_path / "a.rondelle")["warnings"])
