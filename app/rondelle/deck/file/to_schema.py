"""From the model to the newest schema."""

from dataclasses import asdict
from typing import Any

from rondelle.base.blobs import Blob
from rondelle.deck import layout_policy
from rondelle.deck.file import v3
from rondelle.deck.file.members import ENDINGS, Members
from rondelle.deck.model import Deck, LayoutInputs
from rondelle.deck.settings.declaration import Stale
from rondelle.deck.settings.options import SETTINGS, Chosen
from rondelle.deck.settle.deal import deal_inputs
from rondelle.symbols.art import Art, Raster, Vector
from rondelle.symbols.model import Form, Guess, PhotoAnalysis, Picture, PictureForm, Recipe, Symbol, Word, WordForm


def document_of(deck: Deck, members: Members) -> v3.Document:
    """The art is added to `members`."""
    return v3.Document(
        format="rondelle",
        version=3,
        settings=_settings(deck.settings.behind(*Stale)),
        symbols=tuple(_symbol(symbol, members) for symbol in deck.symbols),
        cards=_cards(deck),
        dealt_for=_deal(deck),
        shelved=v3.Shelved(cards=_cards(deck.unshelved()), dealt_for=_deal(deck.unshelved())) if deck.shelved else None,
        back_picture=_picture_form(deck.back_picture, members) if deck.back_picture else None,
        back_framing=v3.BackFraming(**deck.back_framing._asdict()),
    )


def _settings(chosen: Chosen) -> v3.SettingValues:
    stored = {name: SETTINGS[name].stored(value) for name, value in chosen}
    return {name: list(value) if isinstance(value, tuple) else value for name, value in stored.items()}


def _deal(deck: Deck) -> v3.ThisDeck | v3.DealInputs | None:
    if not (deal := deck.dealt_for):
        return None
    return (
        v3.THIS_DECK
        if deal == deal_inputs(deck)
        else v3.DealInputs(settings=_settings(deal.settings), symbols=deal.symbols)
    )


def _cards(deck: Deck) -> tuple[v3.Card, ...]:
    return tuple(_card(deck, number) for number in range(len(deck.dealt)))


def _card(deck: Deck, number: int) -> v3.Card:
    def brief(made_for: LayoutInputs) -> v3.ThisDeck | v3.LayoutInputs:
        if made_for == layout_policy.layout_inputs(deck, number):
            return v3.THIS_DECK
        return v3.LayoutInputs(settings=_settings(made_for.settings), spots=made_for.spots, shuffles=made_for.shuffles)

    card, by_hand = deck.dealt[number], None
    if hand := card.by_hand:
        pins = tuple(sorted(hand.pins))
        by_hand = v3.Arrangement(layout=hand.layout, made_for=brief(hand.made_for), pins=pins, is_whole=hand.is_whole)
    return v3.Card(
        spots=tuple(v3.Spot(symbol=s.symbol, form=s.form, rank=s.rank, placement=s.placement) for s in card.spots),
        dropped=card.dropped,
        shuffles=card.shuffles,
        packed_for=brief(card.packed_for) if card.packed_for else None,
        by_hand=by_hand,
    )


def _symbol(symbol: Symbol, members: Members) -> v3.Symbol:
    return v3.Symbol(
        id=symbol.id,
        name=symbol.name,
        file=symbol.file,
        origin=symbol.origin,
        included=symbol.included,
        favourite=symbol.favourite,
        weight=symbol.weight,
        is_named=symbol.is_named,
        is_checked=symbol.is_checked,
        is_guessed=symbol.is_guessed,
        colour=symbol.colour or None,
        keeps_its_type=symbol.keeps_its_type,
        recipes=tuple(_recipe(recipe, members) for recipe in symbol.recipes),
        forms=tuple(_form(form, members) for form in symbol.forms),
    )


def _recipe(recipe: Recipe, members: Members) -> v3.Picture | v3.Word:
    return _word(recipe) if isinstance(recipe, Word) else _picture(recipe, members)


def _word(word: Word) -> v3.Word:
    return v3.Word(**asdict(word))


def _picture(picture: Picture, members: Members) -> v3.Picture:
    (content, format), given = picture.original, picture.treatment
    return v3.Picture(
        original=members.add(content, ENDINGS[format]),
        treatment=v3.Treatment(
            cutout=given.cutout,
            tolerance=given.tolerance,
            crop=given.crop,
            turn=given.turn,
            border=given.border,
            box=given.box,
            lassos=given.lassos,
            strokes=tuple(v3.Stroke(**stroke._asdict()) for stroke in given.strokes),
        ),
        caption=_word(picture.caption) if picture.caption else None,
        analysis=_analysis(picture.analysis, members) if picture.analysis else None,
        key=picture.key,
        credit=picture.credit,
        guess=_guess(picture.guess),
    )


def _guess(guess: Guess | None) -> v3.Guess | None:
    return v3.Guess(**guess._asdict()) if guess else None


def _analysis(analysis: PhotoAnalysis, members: Members) -> v3.PhotoAnalysis:
    masks = (mask._asdict() | {"image": members.add(mask.image, "png")} for mask in analysis.masks)
    return v3.PhotoAnalysis(
        people=tuple(v3.Person(**person._asdict()) for person in analysis.people),
        masks=tuple(map(v3.Mask.model_validate, masks)),
    )


def _form(form: Form, members: Members) -> v3.PictureForm | v3.WordForm:
    if isinstance(form, WordForm):
        thumbnail = members.add(Blob(form.thumbnail), "bin") if form.thumbnail else None
        return v3.WordForm(recipe=_word(form.recipe), thumbnail=thumbnail, **_prepared(form, members))
    return _picture_form(form, members)


def _picture_form(form: PictureForm, members: Members) -> v3.PictureForm:
    return v3.PictureForm(
        recipe=_picture(form.recipe, members),
        thumbnail=members.add(Blob(form.thumbnail), "bin"),
        colour=form.colour,
        cutout=form.cutout,
        crop=form.crop,
        box=form.box,
        photo=form.photo,
        guess=_guess(form.guess),
        edge=form.edge and v3.Edge(outline=members.add(form.edge.outline, "bin"), colours=form.edge.colours.hex()),
        background_colour=form.background_colour or None,  # type: ignore[arg-type]
        fingerprint=members.add(form.fingerprint, "bin") if form.fingerprint else None,
        **_prepared(form, members),
    )


def _prepared(form: Form, members: Members) -> dict[str, Any]:
    return {
        "parts": [v3.Part(art=_art(art, members), box=box) for art, box in form.parts],
        "silhouette": members.add(Blob(form.silhouette.bits), "bin"),
        "area": form.silhouette.area,
        "hollow": form.silhouette.hollow,
        "raggedness": form.raggedness,
        "is_marked": form.is_marked,
        "notes": [v3.Note(kind=note.kind, subject=note.subject) for note in form.notes],
    }


def _art(art: Art, members: Members) -> v3.Raster | v3.Vector | v3.Lettering:
    if isinstance(art, Raster):
        mask = members.add(art.mask, "png") if art.mask else None
        return v3.Raster(image=members.add(art.image, ENDINGS[art.format]), mask=mask, width=art.width)
    if isinstance(art, Vector):
        return v3.Vector(pdf=members.add(art.pdf, "pdf"), svg=members.add(art.svg, "svg"))
    return v3.Lettering(outline=members.add(art.outline, "path"), text=art.text, em=art.em)
