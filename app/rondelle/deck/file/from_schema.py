"""Turn a document of the newest schema into a deck, with the checks that a schema cannot make."""

import re
from dataclasses import replace
from typing import Any

from rondelle.base.geometry import Box, Hollow, Placement, Silhouette
from rondelle.base.messages import Message
from rondelle.base.text import tidy
from rondelle.deck import layout_policy
from rondelle.deck.file import v3
from rondelle.deck.file.members import ENDINGS, Members
from rondelle.deck.layout_policy import AFFECTING_LAYOUTS
from rondelle.deck.model import (
    Arrangement,
    Card,
    DealInputs,
    DealtSymbol,
    Deck,
    LayoutInputs,
    Shelved,
    Spot,
    SpotInputs,
)
from rondelle.deck.settings.declaration import Stale, parsed
from rondelle.deck.settings.options import SETTINGS, Settings, SettingValues
from rondelle.deck.settle.deal import deal_inputs
from rondelle.deck.validation import InvalidContent
from rondelle.symbols.analysis import Mask, Person, PhotoAnalysis
from rondelle.symbols.art import Art, Edge, Lettering, Part, Raster, Vector
from rondelle.symbols.concerns import Concern
from rondelle.symbols.model import (
    BackFraming,
    Form,
    Guess,
    Identity,
    Original,
    Picture,
    PictureForm,
    Recipe,
    Symbol,
    Word,
    WordForm,
)
from rondelle.symbols.notes import Note
from rondelle.symbols.similarity import fingerprints, thumbnails
from rondelle.symbols.treatment import Crop, Stroke, Treatment

_FORMATS: dict[str, Any] = {ending: format for format, ending in ENDINGS.items()}
# A word's outline is SVG path data: M, L, C and Z, with pairs of whole numbers.
_OUTLINE = re.compile(rb"(?=M)(?:[ML]%b|C%b %b %b|Z)++" % ((rb"-?\d{1,6}+ -?\d{1,6}+",) * 4))


def deck_of(document: v3.Document, members: Members) -> Deck:
    """Return the document's deck. Raise InvalidContent if its parts do not go together."""
    symbols = tuple(_symbol(symbol, members) for symbol in document.symbols)
    back = _picture_form(document.back_picture, members) if document.back_picture else None
    deck = Deck(
        symbols,
        _settings(document.settings),
        back_picture=back,
        back_framing=BackFraming(**document.back_framing.model_dump()),
        accepted=_concerns(document.accepted),
        preset_values=_preset_values(document.preset_values),
    )
    if document.shelved:
        earlier = _with_cards(deck, document.shelved)
        deck = replace(deck, shelved=Shelved(earlier.dealt, earlier.dealt_for))
    return _with_cards(deck, document)


def _with_cards(deck: Deck, stored: v3.Document | v3.Shelved) -> Deck:
    """Return the deck with these cards. What they were made for is added last, since it may be "this deck"."""
    deck = replace(deck, dealt=tuple(_card(card) for card in stored.cards))
    cards = {number: _with_layout_inputs(deck, number, card) for number, card in enumerate(stored.cards)}
    deck = deck.with_cards(cards)
    if stored.dealt_for:
        deck = replace(deck, dealt_for=_deal_inputs(stored.dealt_for, deck))
    _check(deck)
    return deck


def _check(deck: Deck) -> None:
    """Raise if the symbols and the cards do not go together."""
    names = {symbol.name for symbol in deck.symbols}
    if len(deck.by_id) != len(deck.symbols) or len(names) != len(deck.symbols):
        raise InvalidContent(Message("two symbols have one id or name"))
    for card in deck.dealt:
        size = len(deck.dealt[0].spots)
        if len(card.spots) != size or any(spot.rank >= size for spot in card.spots):
            raise InvalidContent(Message("its cards differ in size"))
        packer_missed_one = card.packed_for and len(card.layout) != size
        hand_missed_one = card.by_hand and len(card.by_hand.layout) != size
        if packer_missed_one or hand_missed_one:
            raise InvalidContent(Message("a card has no place for one of its symbols"))
    if deck.dealt_for:
        form_counts = {symbol.id: symbol.forms for symbol in deck.dealt_for.symbols}
        spots = [spot for card in deck.dealt for spot in card.spots]
        if any(spot.form >= form_counts.get(spot.symbol, 0) for spot in spots):
            raise InvalidContent(Message("a card shows a symbol that is not there"))
    if not _has_sound_roles(deck):
        raise InvalidContent(Message("its word cards and its picture cards do not go together"))


def _has_sound_roles(deck: Deck) -> bool:
    """Return whether the cards are the piles or the sides that they were dealt as, and each reverse fits its front."""
    fronts = deck.fronts
    reverses = deck.dealt[len(fronts) :]
    if reverses and (len(reverses) != len(fronts) or not all(map(_are_one_card, fronts, reverses))):
        return False
    if not deck.dealt_for or not fronts:
        return True
    faces = dict(deck.dealt_for.settings)["faces"]
    have_roles = {card.role is not None for card in fronts}
    return have_roles == {faces != "mixed"} and bool(reverses) == (faces == "sides")


def _are_one_card(front: Card, reverse: Card) -> bool:
    has_same_symbols = [spot.symbol for spot in front.spots] == [spot.symbol for spot in reverse.spots]
    has_both_roles = (front.role, reverse.role) == ("word", "picture")
    return reverse.is_reverse and has_same_symbols and has_both_roles and front.dropped == reverse.dropped


def _settings(stored: v3.SettingValues) -> Settings:
    if not isinstance(stored.get("paper", {}), dict):  # a name could be that of any file on this machine
        raise InvalidContent(Message("its paper is not stored in it"))
    if isinstance(stored.get("press"), str):  # likewise
        raise InvalidContent(Message("its press profile is not stored in it"))
    return Settings(**parsed(SETTINGS, stored))


def _preset_values(stored: v3.SettingValues) -> SettingValues:
    settings = _settings(stored)
    return tuple((name, getattr(settings, name)) for name in stored)


def _concerns(stored: tuple[v3.Concern, ...]) -> frozenset[Concern]:
    return frozenset(Concern(concern.kind, frozenset(concern.subjects), concern.size) for concern in stored)


def _deal_inputs(stored: v3.ThisDeck | v3.DealInputs, deck: Deck) -> DealInputs:
    if not isinstance(stored, v3.DealInputs):
        return deal_inputs(deck)
    settings = _settings(stored.settings).affecting(Stale.DEAL)
    return DealInputs(settings, tuple(DealtSymbol(*symbol) for symbol in stored.symbols))


def _card(stored: v3.Card) -> Card:
    spots = []
    for spot in stored.spots:
        placement = Placement(*spot.placement) if spot.placement else None
        spots.append(Spot(spot.symbol, spot.form, spot.rank, placement))
    return Card(tuple(spots), stored.dropped, stored.shuffles, role=stored.role, is_reverse=stored.is_reverse)


def _with_layout_inputs(deck: Deck, number: int, stored: v3.Card) -> Card:
    """Return a card of the deck with its arrangement by hand, and with what its layouts were made for."""
    card = deck.dealt[number]
    if stored.packed_for:
        card = replace(card, packed_for=_layout_inputs(stored.packed_for, deck, number))
    if stored.by_hand:
        layout = tuple(Placement(*placement) for placement in stored.by_hand.layout)
        made_for = _layout_inputs(stored.by_hand.made_for, deck, number)
        arrangement = Arrangement(layout, made_for, frozenset(stored.by_hand.pins), stored.by_hand.is_whole)
        card = replace(card, by_hand=arrangement)
    return card


def _layout_inputs(stored: v3.ThisDeck | v3.LayoutInputs, deck: Deck, number: int) -> LayoutInputs:
    """Return what a layout was made for. One made for "this deck" is up to date, whatever today's packer would do."""
    if not isinstance(stored, v3.LayoutInputs):
        return layout_policy.layout_inputs(deck, number)
    settings = _settings(stored.settings).affecting(*AFFECTING_LAYOUTS)
    return LayoutInputs(settings, tuple(SpotInputs(*spot) for spot in stored.spots), stored.shuffles)


def _symbol(stored: v3.Symbol, members: Members) -> Symbol:
    symbol = Symbol(
        name=stored.name,
        recipes=tuple(_recipe(recipe, members) for recipe in stored.recipes),
        forms=tuple(_form(form, members) for form in stored.forms),
        id=stored.id,
        file=stored.file,
        origin=stored.origin,
        included=stored.included,
        favourite=stored.favourite,
        priority=stored.priority,
        weight=stored.weight,
        is_named=stored.is_named,
        is_numbered=stored.is_numbered,
        guessed_keys=frozenset(stored.guessed_keys),
        accepted=_concerns(stored.accepted),
        colour=stored.colour or "",
        keeps_its_type=stored.keeps_its_type,
        keeps_its_colours=stored.keeps_its_colours,
        keeps_words_apart=stored.keeps_words_apart,
    )
    if stored.is_checked:
        cutouts = {form.cutout_concern for form in symbol.doubtful_forms}
        symbol = replace(symbol, accepted=symbol.accepted | cutouts)
    return symbol


def _recipe(stored: v3.Picture | v3.Word, members: Members) -> Recipe:
    return _word(stored) if isinstance(stored, v3.Word) else _picture(stored, members)


def _word(stored: v3.Word) -> Word:
    return Word(
        stored.text,
        stored.reading,
        stored.is_maths,
        tidy(stored.font),
        stored.glyph_language,
        stored.is_framed,
        own_font=tidy(stored.own_font),
    )


def _picture(stored: v3.Picture, members: Members) -> Picture:
    return Picture(
        original=Original(members[stored.original], _format(stored.original)),
        treatment=_treatment(stored.treatment),
        caption=_word(stored.caption) if stored.caption else None,
        analysis=_analysis(stored.analysis, members) if stored.analysis else None,
        key=tidy(stored.key),
        guess=_guess(stored.guess),
        credit=tidy(stored.credit),
        joined_as=_identity(stored.joined_as) if stored.joined_as else None,
    )


def _identity(stored: v3.Identity) -> Identity:
    name = tidy(stored.name) or "unnamed"
    return Identity(name, tidy(stored.file), stored.is_named, stored.origin, stored.is_numbered)


def _treatment(stored: v3.Treatment) -> Treatment:
    return Treatment(
        cutout=stored.cutout,
        tolerance=stored.tolerance,
        crop=Crop(*stored.crop) if stored.crop else None,
        turn=stored.turn,
        border=stored.border,
        box=Box(*stored.box) if stored.box else None,
        lassos=stored.lassos,
        strokes=tuple(Stroke(**stroke.model_dump()) for stroke in stored.strokes),
        border_width=stored.border_width,
        enhance=stored.enhance,
        brightness=stored.brightness,
        cutout_before_frame=stored.cutout_before_frame,
    )


def _guess(stored: v3.Guess | None) -> Guess | None:
    return Guess(stored.kind, stored.reason, stored.is_sure) if stored else None


def _analysis(stored: v3.PhotoAnalysis, members: Members) -> PhotoAnalysis:
    people = [Person(**person.model_dump()) for person in stored.people]
    return PhotoAnalysis(tuple(people), tuple(_mask(mask, members) for mask in stored.masks))


def _mask(stored: v3.Mask, members: Members) -> Mask:
    return Mask(
        target=stored.target,
        box=Box(*stored.box) if stored.box else None,
        region=Box(*stored.region),
        image=members[stored.image],
        doubt=stored.doubt,
        model=stored.model,
        is_best=stored.is_best,
        pieces=tuple(Box(*piece) for piece in stored.pieces),
    )


def _form(stored: v3.PictureForm | v3.WordForm, members: Members) -> Form:
    if isinstance(stored, v3.WordForm):
        thumbnail = _thumbnail(stored.thumbnail, members) if stored.thumbnail else b""
        return WordForm(recipe=_word(stored.recipe), thumbnail=thumbnail, **_form_fields(stored, members))
    return _picture_form(stored, members)


def _thumbnail(member: str, members: Members) -> bytes:
    thumbnail = members[member].read()
    if len(thumbnail) != thumbnails.THUMBNAIL_BYTES:
        raise InvalidContent(Message("a symbol has no thumbnail"))
    return thumbnail


def _picture_form(stored: v3.PictureForm, members: Members) -> PictureForm:
    edge = Edge(members[stored.edge.outline], bytes.fromhex(stored.edge.colours)) if stored.edge else None
    fingerprint = members[stored.fingerprint] if stored.fingerprint else None
    has_bad_edge = edge and edge.outline.size % 4  # each of its points takes four bytes
    has_bad_fingerprint = fingerprint and not fingerprints.is_valid(fingerprint.read())
    if has_bad_edge or has_bad_fingerprint:
        raise InvalidContent(Message("a picture's edge or fingerprint is malformed"))
    return PictureForm(
        recipe=_picture(stored.recipe, members),
        thumbnail=_thumbnail(stored.thumbnail, members),
        colour=stored.colour,
        cutout=stored.cutout,
        crop=Crop(*stored.crop) if stored.crop else None,
        box=Box(*stored.box),
        photo=stored.photo,
        guess=_guess(stored.guess),
        edge=edge,
        background_colour=stored.background_colour or (),
        fingerprint=fingerprint,
        gap_between_pieces=stored.gap_between_pieces,
        **_form_fields(stored, members),
    )


def _form_fields(stored: v3.PictureForm | v3.WordForm, members: Members) -> dict[str, Any]:
    """Return the fields that a picture's form and a word's form both have."""
    silhouette = Silhouette(members[stored.silhouette].read(), stored.area, Hollow(*stored.hollow))
    if not silhouette.mask().any():
        raise InvalidContent(Message("a symbol has no outline"))
    return {
        "parts": tuple(Part(_art(part.art, members), Box(*part.box)) for part in stored.parts),
        "silhouette": silhouette,
        "raggedness": stored.raggedness,
        "is_marked": stored.is_marked,
        "notes": tuple(Note(note.kind, note.subject) for note in stored.notes),
    }


def _art(stored: v3.Raster | v3.Vector | v3.Lettering, members: Members) -> Art:
    if isinstance(stored, v3.Raster):
        mask = members[stored.mask] if stored.mask else None
        return Raster(members[stored.image], _format(stored.image), mask, stored.width)
    if isinstance(stored, v3.Vector):
        return Vector(members[stored.pdf], members[stored.svg])
    if not _OUTLINE.fullmatch(members[stored.outline].read()):
        raise InvalidContent(Message("the outline of a word is malformed"))
    return Lettering(members[stored.outline], tidy(stored.text), stored.em)


def _format(member: str) -> Any:
    """Return a picture's format, going by the ending of its member's name."""
    return _FORMATS[member.rpartition(".")[2]]
