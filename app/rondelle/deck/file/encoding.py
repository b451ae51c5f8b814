"""From the model to the newest schema."""

from dataclasses import asdict
from typing import Any

from rondelle.base.blobs import Blob
from rondelle.deck.declaring import Stale
from rondelle.deck.file import v2
from rondelle.deck.file.members import ENDINGS, Members
from rondelle.deck.model import Brief, Deck
from rondelle.deck.settings import SETTINGS, Chosen
from rondelle.symbols.art import Art, Raster, Vector
from rondelle.symbols.model import Face, Picture, PictureFace, Recipe, Survey, Symbol, Word, WordFace


def document_of(deck: Deck, members: Members) -> v2.Document:
    """The art is added to `members`."""
    return v2.Document(
        format="rondelle",
        version=2,
        settings=_settings(deck.settings.behind(*Stale)),
        symbols=tuple(_symbol(symbol, members) for symbol in deck.symbols),
        cards=_cards(deck),
        dealt_for=_deal(deck),
        shelved=v2.Shelved(cards=_cards(deck.unshelved()), dealt_for=_deal(deck.unshelved())) if deck.shelved else None,
        back_picture=_picture_face(deck.back_picture, members) if deck.back_picture else None,
        back_framing=v2.Framing(**deck.back_framing._asdict()),
    )


def _settings(chosen: Chosen) -> v2.SettingValues:
    stored = {name: SETTINGS[name].stored(value) for name, value in chosen}
    return {name: list(value) if isinstance(value, tuple) else value for name, value in stored.items()}


def _deal(deck: Deck) -> v2.ThisDeck | v2.Deal | None:
    if not (deal := deck.dealt_for):
        return None
    return (
        v2.THIS_DECK if deal == deck.wanted_deal else v2.Deal(settings=_settings(deal.settings), symbols=deal.symbols)
    )


def _cards(deck: Deck) -> tuple[v2.Card, ...]:
    return tuple(_card(deck, number) for number in range(len(deck.dealt)))


def _card(deck: Deck, number: int) -> v2.Card:
    def brief(made_for: Brief) -> v2.ThisDeck | v2.Brief:
        if made_for == deck.brief(number):
            return v2.THIS_DECK
        return v2.Brief(settings=_settings(made_for.settings), spots=made_for.spots, shuffles=made_for.shuffles)

    card, by_hand = deck.dealt[number], None
    if hand := card.by_hand:
        pins = tuple(sorted(hand.pins))
        by_hand = v2.Arrangement(layout=hand.layout, made_for=brief(hand.made_for), pins=pins, is_whole=hand.is_whole)
    return v2.Card(
        spots=tuple(v2.Spot(symbol=s.symbol, face=s.face, rank=s.rank, placement=s.placement) for s in card.spots),
        dropped=card.dropped,
        shuffles=card.shuffles,
        packed_for=brief(card.packed_for) if card.packed_for else None,
        by_hand=by_hand,
    )


def _symbol(symbol: Symbol, members: Members) -> v2.Symbol:
    return v2.Symbol(
        id=symbol.id,
        name=symbol.name,
        file=symbol.file,
        origin=symbol.origin,
        credit=symbol.credit,
        included=symbol.included,
        favourite=symbol.favourite,
        weight=symbol.weight,
        is_named=symbol.is_named,
        is_checked=symbol.is_checked,
        is_guessed=symbol.is_guessed,
        colour=symbol.colour or None,
        keeps_its_type=symbol.keeps_its_type,
        recipes=tuple(_recipe(recipe, members) for recipe in symbol.recipes),
        faces=tuple(_face(face, members) for face in symbol.faces),
    )


def _recipe(recipe: Recipe, members: Members) -> v2.Picture | v2.Word:
    return _word(recipe) if isinstance(recipe, Word) else _picture(recipe, members)


def _word(word: Word) -> v2.Word:
    return v2.Word(**asdict(word))


def _picture(picture: Picture, members: Members) -> v2.Picture:
    (content, format), given = picture.original, picture.treatment
    return v2.Picture(
        original=members.add(content, ENDINGS[format]),
        treatment=v2.Treatment(
            cutout=given.cutout,
            tolerance=given.tolerance,
            crop=given.crop,
            turn=given.turn,
            border=given.border,
            box=given.box,
            lassos=given.lassos,
            strokes=tuple(v2.Stroke(**stroke._asdict()) for stroke in given.strokes),
        ),
        caption=_word(picture.caption) if picture.caption else None,
        survey=_survey(picture.survey, members) if picture.survey else None,
        key=picture.key,
    )


def _survey(survey: Survey, members: Members) -> v2.Survey:
    masks = (mask._asdict() | {"image": members.add(mask.image, "png")} for mask in survey.masks)
    return v2.Survey(
        people=tuple(v2.Person(**person._asdict()) for person in survey.people),
        masks=tuple(map(v2.Mask.model_validate, masks)),
    )


def _face(face: Face, members: Members) -> v2.PictureFace | v2.WordFace:
    if isinstance(face, WordFace):
        look = members.add(Blob(face.look), "bin") if face.look else None
        return v2.WordFace(recipe=_word(face.recipe), look=look, **_prepared(face, members))
    return _picture_face(face, members)


def _picture_face(face: PictureFace, members: Members) -> v2.PictureFace:
    return v2.PictureFace(
        recipe=_picture(face.recipe, members),
        look=members.add(Blob(face.look), "bin"),
        colour=face.colour,
        cutout=face.cutout,
        crop=face.crop,
        box=face.box,
        photo=face.photo,
        edge=face.edge and v2.Edge(outline=members.add(face.edge.outline, "bin"), colours=face.edge.colours.hex()),
        ground=face.ground or None,  # type: ignore[arg-type]
        fingerprint=members.add(face.fingerprint, "bin") if face.fingerprint else None,
        **_prepared(face, members),
    )


def _prepared(face: Face, members: Members) -> dict[str, Any]:
    return {
        "parts": [v2.Part(art=_art(art, members), box=box) for art, box in face.parts],
        "silhouette": members.add(Blob(face.silhouette.bits), "bin"),
        "area": face.silhouette.area,
        "hollow": face.silhouette.hollow,
        "raggedness": face.raggedness,
        "is_marked": face.is_marked,
        "notes": [v2.Note(kind=note.kind, subject=note.subject) for note in face.notes],
    }


def _art(art: Art, members: Members) -> v2.Raster | v2.Vector | v2.Lettering:
    if isinstance(art, Raster):
        mask = members.add(art.mask, "png") if art.mask else None
        return v2.Raster(image=members.add(art.image, ENDINGS[art.format]), mask=mask, width=art.width)
    if isinstance(art, Vector):
        return v2.Vector(pdf=members.add(art.pdf, "pdf"), svg=members.add(art.svg, "svg"))
    return v2.Lettering(outline=members.add(art.outline, "path"), text=art.text, em=art.em)
