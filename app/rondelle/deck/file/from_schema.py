"""From the newest schema to the model, with the checks that a schema cannot make."""

import re
from dataclasses import replace
from typing import Any

from rondelle.base.geometry import Box, Hollow, Placement, Silhouette
from rondelle.base.messages import Message
from rondelle.base.text import tidy
from rondelle.deck import layout_policy
from rondelle.deck.file import v3
from rondelle.deck.file.members import ENDINGS, Members
from rondelle.deck.layout_policy import BEHIND_LAYOUTS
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
from rondelle.deck.settings.options import SETTINGS, Settings
from rondelle.deck.settle.deal import deal_inputs
from rondelle.deck.validation import InvalidContent
from rondelle.symbols.art import Art, Edge, Lettering, Part, Raster, Vector
from rondelle.symbols.model import (
    BackFraming,
    Crop,
    Form,
    Guess,
    Mask,
    Original,
    Person,
    PhotoAnalysis,
    Picture,
    PictureForm,
    Recipe,
    Stroke,
    Symbol,
    Treatment,
    Word,
    WordForm,
)
from rondelle.symbols.notes import Note
from rondelle.symbols.similarity import fingerprints, thumbnails

_FORMATS: dict[str, Any] = {ending: format for format, ending in ENDINGS.items()}
_OUTLINE = re.compile(rb"(?=M)(?:[ML]%b|C%b %b %b|Z)++" % ((rb"-?\d{1,6}+ -?\d{1,6}+",) * 4))


def deck_of(document: v3.Document, members: Members) -> Deck:
    symbols = tuple(_symbol(symbol, members) for symbol in document.symbols)
    back = _picture_form(document.back_picture, members) if document.back_picture else None
    deck = Deck(
        symbols,
        _settings(document.settings),
        back_picture=back,
        back_framing=BackFraming(**document.back_framing.model_dump()),
    )
    if document.shelved:
        earlier = _dealt(deck, document.shelved)
        deck = replace(deck, shelved=Shelved(earlier.dealt, earlier.dealt_for))
    return _dealt(deck, document)


def _dealt(deck: Deck, stored: v3.Document | v3.Shelved) -> Deck:
    deck = replace(deck, dealt=tuple(map(_card, stored.cards)))
    deck = deck.with_cards({n: _with_history(deck, n, card) for n, card in enumerate(stored.cards)})
    deck = replace(deck, dealt_for=_deal(stored.dealt_for, deck) if stored.dealt_for else None)
    _check(deck)
    return deck


def _check(deck: Deck) -> None:
    if len(deck.by_id) != len(deck.symbols) or len({symbol.name for symbol in deck.symbols}) != len(deck.symbols):
        raise InvalidContent(Message("two symbols have one id or name"))
    spots = [spot for card in deck.dealt for spot in card.spots]
    if len({len(card.spots) for card in deck.dealt}) > 1 or any(s.rank >= len(deck.dealt[0].spots) for s in spots):
        raise InvalidContent(Message("its cards differ in size"))
    for card in deck.dealt:
        is_unplaced = card.packed_for and len(card.layout) != len(card.spots)
        if is_unplaced or (card.by_hand and len(card.by_hand.layout) != len(card.spots)):
            raise InvalidContent(Message("a card has no place for one of its symbols"))
    if deck.dealt_for:
        forms = {entrant.id: entrant.forms for entrant in deck.dealt_for.symbols}
        if any(spot.form >= forms.get(spot.symbol, 0) for spot in spots):
            raise InvalidContent(Message("a card shows a symbol that is not there"))


def _settings(stored: v3.SettingValues) -> Settings:
    if not isinstance(stored.get("paper", {}), dict):  # a name could be that of any file on this machine
        raise InvalidContent(Message("its paper is not stored in it"))
    if isinstance(stored.get("press"), str):  # likewise
        raise InvalidContent(Message("its press profile is not stored in it"))
    return Settings(**parsed(SETTINGS, stored))


def _deal(stored: v3.ThisDeck | v3.DealInputs, deck: Deck) -> DealInputs:
    if not isinstance(stored, v3.DealInputs):
        return deal_inputs(deck)
    return DealInputs(_settings(stored.settings).behind(Stale.DEAL), tuple(map(DealtSymbol._make, stored.symbols)))


def _card(stored: v3.Card) -> Card:
    spots = (Spot(s.symbol, s.form, s.rank, s.placement and Placement(*s.placement)) for s in stored.spots)
    return Card(tuple(spots), stored.dropped, stored.shuffles)


def _with_history(deck: Deck, number: int, stored: v3.Card) -> Card:
    """What was packed for this deck stays as it is, whatever today's packer would do."""

    def brief(made_for: v3.ThisDeck | v3.LayoutInputs) -> LayoutInputs:
        if not isinstance(made_for, v3.LayoutInputs):
            return layout_policy.layout_inputs(deck, number)
        settings = _settings(made_for.settings).behind(*BEHIND_LAYOUTS)
        return LayoutInputs(settings, tuple(map(SpotInputs._make, made_for.spots)), made_for.shuffles)

    card = replace(deck.dealt[number], packed_for=brief(stored.packed_for) if stored.packed_for else None)
    if not (hand := stored.by_hand):
        return card
    layout = tuple(map(Placement._make, hand.layout))
    return replace(card, by_hand=Arrangement(layout, brief(hand.made_for), frozenset(hand.pins), hand.is_whole))


def _symbol(stored: v3.Symbol, members: Members) -> Symbol:
    return Symbol(
        name=stored.name,
        recipes=tuple(_recipe(recipe, members) for recipe in stored.recipes),
        forms=tuple(_form(form, members) for form in stored.forms),
        id=stored.id,
        file=stored.file,
        origin=stored.origin,
        included=stored.included,
        favourite=stored.favourite,
        weight=stored.weight,
        is_named=stored.is_named,
        is_checked=stored.is_checked,
        is_guessed=stored.is_guessed,
        colour=stored.colour or "",
        keeps_its_type=stored.keeps_its_type,
    )


def _recipe(stored: v3.Picture | v3.Word, members: Members) -> Recipe:
    return _word(stored) if isinstance(stored, v3.Word) else _picture(stored, members)


def _word(stored: v3.Word) -> Word:
    return Word(
        stored.text, stored.reading, stored.is_maths, tidy(stored.font), stored.glyph_language, stored.is_framed
    )


def _picture(stored: v3.Picture, members: Members) -> Picture:
    kept = stored.treatment
    treatment = Treatment(
        cutout=kept.cutout,
        tolerance=kept.tolerance,
        crop=kept.crop and Crop(*kept.crop),
        turn=kept.turn,
        border=kept.border,
        box=kept.box and Box(*kept.box),
        lassos=kept.lassos,
        strokes=tuple(Stroke(**stroke.model_dump()) for stroke in kept.strokes),
    )
    original = Original(members[stored.original], _format(stored.original))
    caption = _word(stored.caption) if stored.caption else None
    analysis = _analysis(stored.analysis, members) if stored.analysis else None
    return Picture(original, treatment, caption, analysis, tidy(stored.key), _guess(stored.guess), tidy(stored.credit))


def _guess(stored: v3.Guess | None) -> Guess | None:
    return Guess(stored.kind, stored.reason, stored.is_sure) if stored else None


def _analysis(stored: v3.PhotoAnalysis, members: Members) -> PhotoAnalysis:
    return PhotoAnalysis(
        tuple(Person(**person.model_dump()) for person in stored.people),
        tuple(
            Mask(m.target, m.box and Box(*m.box), Box(*m.region), members[m.image], m.doubt, m.model)
            for m in stored.masks
        ),
    )


def _form(stored: v3.PictureForm | v3.WordForm, members: Members) -> Form:
    if isinstance(stored, v3.WordForm):
        thumbnail = _thumbnail(stored.thumbnail, members) if stored.thumbnail else b""
        return WordForm(recipe=_word(stored.recipe), thumbnail=thumbnail, **_prepared(stored, members))
    return _picture_form(stored, members)


def _thumbnail(member: str, members: Members) -> bytes:
    if len(thumbnail := members[member].read()) != thumbnails.THUMBNAIL_BYTES:
        raise InvalidContent(Message("a symbol has no thumbnail"))
    return thumbnail


def _picture_form(stored: v3.PictureForm, members: Members) -> PictureForm:
    edge = Edge(members[stored.edge.outline], bytes.fromhex(stored.edge.colours)) if stored.edge else None
    fingerprint = members[stored.fingerprint] if stored.fingerprint else None
    if (edge and edge.outline.size % 4) or (fingerprint and not fingerprints.is_valid(fingerprint.read())):
        raise InvalidContent(Message("a picture's edge or fingerprint is malformed"))
    return PictureForm(
        recipe=_picture(stored.recipe, members),
        thumbnail=_thumbnail(stored.thumbnail, members),
        colour=stored.colour,
        cutout=stored.cutout,
        crop=stored.crop and Crop(*stored.crop),
        box=Box(*stored.box),
        photo=stored.photo,
        guess=_guess(stored.guess),
        edge=edge,
        background_colour=stored.background_colour or (),
        fingerprint=fingerprint,
        **_prepared(stored, members),
    )


def _prepared(stored: v3.PictureForm | v3.WordForm, members: Members) -> dict[str, Any]:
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
    return _FORMATS[member.rpartition(".")[2]]
