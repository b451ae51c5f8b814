"""Turn a deck into a document of the newest schema. Each function converts the class that it is named after."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from rondelle.base.blobs import Blob
from rondelle.deck import layout_policy
from rondelle.deck.file import v3
from rondelle.deck.file.members import ENDINGS, Members
from rondelle.deck.model import Deck, LayoutInputs
from rondelle.deck.settings.declaration import Stale
from rondelle.deck.settings.options import SETTINGS, SettingValues
from rondelle.deck.settle.deal import deal_inputs
from rondelle.symbols.analysis import PhotoAnalysis
from rondelle.symbols.art import Art, Raster, Vector
from rondelle.symbols.concerns import Concern
from rondelle.symbols.model import Form, Guess, Identity, Picture, PictureForm, Recipe, Symbol, Word, WordForm


def document_of(deck: Deck, members: Members) -> v3.Document:
    """Return the deck's document, and add the art that it names to `members`."""
    return v3.Document(
        format="rondelle",
        version=3,
        settings=_settings(deck.settings.affecting(*Stale)),  # which is all of them
        symbols=tuple(_symbol(symbol, members) for symbol in deck.symbols),
        cards=_cards(deck),
        dealt_for=_deal_inputs(deck),
        shelved=_shelved(deck),
        back_picture=_picture_form(deck.back_picture, members) if deck.back_picture else None,
        back_framing=v3.BackFraming(**deck.back_framing._asdict()),
        accepted=_concerns(deck.accepted),
        preset_values=_settings(deck.preset_values),
    )


def _concerns(concerns: Iterable[Concern]) -> tuple[v3.Concern, ...]:
    """Return the concerns in order, so that one deck always gives the same file."""
    rows = sorted((kind, tuple(sorted(subjects)), size) for kind, subjects, size in concerns)
    return tuple(v3.Concern(kind=kind, subjects=subjects, size=size) for kind, subjects, size in rows)


def _shelved(deck: Deck) -> v3.Shelved | None:
    if not deck.shelved:
        return None
    earlier = deck.unshelved()
    return v3.Shelved(cards=_cards(earlier), dealt_for=_deal_inputs(earlier))


def _settings(chosen: SettingValues) -> v3.SettingValues:
    values = {}
    for name, value in chosen:
        stored = SETTINGS[name].stored(value)
        values[name] = list(stored) if isinstance(stored, tuple) else stored  # JSON has no tuples
    return values


def _deal_inputs(deck: Deck) -> v3.ThisDeck | v3.DealInputs | None:
    """Return what the cards were dealt for. It is spelt out only if the deck has changed since."""
    inputs = deck.dealt_for
    if not inputs:
        return None
    if inputs == deal_inputs(deck):
        return v3.THIS_DECK
    return v3.DealInputs(settings=_settings(inputs.settings), symbols=inputs.symbols)


def _layout_inputs(inputs: LayoutInputs, deck: Deck, number: int) -> v3.ThisDeck | v3.LayoutInputs:
    """Return what a card's layout was made for. It is spelt out only if the deck has changed since."""
    if inputs == layout_policy.layout_inputs(deck, number):
        return v3.THIS_DECK
    return v3.LayoutInputs(settings=_settings(inputs.settings), spots=inputs.spots, shuffles=inputs.shuffles)


def _cards(deck: Deck) -> tuple[v3.Card, ...]:
    return tuple(_card(deck, number) for number in range(len(deck.dealt)))


def _card(deck: Deck, number: int) -> v3.Card:
    card = deck.dealt[number]
    by_hand = None
    if card.by_hand:
        by_hand = v3.Arrangement(
            layout=card.by_hand.layout,
            made_for=_layout_inputs(card.by_hand.made_for, deck, number),
            pins=tuple(sorted(card.by_hand.pins)),
            is_whole=card.by_hand.is_whole,
        )
    spots = [v3.Spot(symbol=s.symbol, form=s.form, rank=s.rank, placement=s.placement) for s in card.spots]
    return v3.Card(
        spots=tuple(spots),
        dropped=card.dropped,
        shuffles=card.shuffles,
        packed_for=_layout_inputs(card.packed_for, deck, number) if card.packed_for else None,
        by_hand=by_hand,
        role=card.role,
        is_reverse=card.is_reverse,
    )


def _symbol(symbol: Symbol, members: Members) -> v3.Symbol:
    return v3.Symbol(
        id=symbol.id,
        name=symbol.name,
        file=symbol.file,
        origin=symbol.origin,
        included=symbol.included,
        favourite=symbol.favourite,
        priority=symbol.priority,
        weight=symbol.weight,
        is_named=symbol.is_named,
        is_numbered=symbol.is_numbered,
        guessed_keys=tuple(sorted(symbol.guessed_keys)),
        accepted=_concerns(symbol.accepted),
        colour=symbol.colour or None,
        keeps_its_type=symbol.keeps_its_type,
        keeps_its_colours=symbol.keeps_its_colours,
        keeps_words_apart=symbol.keeps_words_apart,
        recipes=tuple(_recipe(recipe, members) for recipe in symbol.recipes),
        forms=tuple(_form(form, members) for form in symbol.forms),
    )


def _recipe(recipe: Recipe, members: Members) -> v3.Picture | v3.Word:
    if isinstance(recipe, Word):
        return _word(recipe)
    return _picture(recipe, members, recipe.joined_as)


def _word(word: Word) -> v3.Word:
    return v3.Word(**asdict(word))


def _picture(picture: Picture, members: Members, joined_as: Identity | None = None) -> v3.Picture:
    original = picture.original
    treatment = picture.treatment
    return v3.Picture(
        original=members.add(original.content, ENDINGS[original.format]),
        treatment=v3.Treatment(
            cutout=treatment.cutout,
            tolerance=treatment.tolerance,
            crop=treatment.crop,
            turn=treatment.turn,
            border=treatment.border,
            box=treatment.box,
            lassos=treatment.lassos,
            strokes=tuple(v3.Stroke(**stroke._asdict()) for stroke in treatment.strokes),
            border_width=treatment.border_width,
            enhance=treatment.enhance,
            brightness=treatment.brightness,
            cutout_before_frame=treatment.cutout_before_frame,
        ),
        caption=_word(picture.caption) if picture.caption else None,
        analysis=_analysis(picture.analysis, members) if picture.analysis else None,
        key=picture.key,
        credit=picture.credit,
        joined_as=v3.Identity(**joined_as._asdict()) if joined_as else None,
        guess=_guess(picture.guess),
    )


def _guess(guess: Guess | None) -> v3.Guess | None:
    return v3.Guess(**guess._asdict()) if guess else None


def _analysis(analysis: PhotoAnalysis, members: Members) -> v3.PhotoAnalysis:
    people = [v3.Person(**person._asdict()) for person in analysis.people]
    masks = []
    for mask in analysis.masks:
        fields = mask._asdict()
        fields["image"] = members.add(mask.image, "png")
        masks.append(v3.Mask(**fields))
    return v3.PhotoAnalysis(people=tuple(people), masks=tuple(masks))


def _form(form: Form, members: Members) -> v3.PictureForm | v3.WordForm:
    if isinstance(form, WordForm):
        thumbnail = members.add(Blob(form.thumbnail), "bin") if form.thumbnail else None
        return v3.WordForm(recipe=_word(form.recipe), thumbnail=thumbnail, **_form_fields(form, members))
    return _picture_form(form, members)


def _picture_form(form: PictureForm, members: Members) -> v3.PictureForm:
    edge = None
    if form.edge:
        edge = v3.Edge(outline=members.add(form.edge.outline, "bin"), colours=form.edge.colours.hex())
    return v3.PictureForm(
        recipe=_picture(form.recipe, members),
        thumbnail=members.add(Blob(form.thumbnail), "bin"),
        colour=form.colour,
        cutout=form.cutout,
        crop=form.crop,
        box=form.box,
        photo=form.photo,
        guess=_guess(form.guess),
        edge=edge,
        background_colour=form.background_colour or None,  # type: ignore[arg-type]
        fingerprint=members.add(form.fingerprint, "bin") if form.fingerprint else None,
        gap_between_pieces=form.gap_between_pieces,
        **_form_fields(form, members),
    )


def _form_fields(form: Form, members: Members) -> dict[str, Any]:
    """Return the fields that a picture's form and a word's form both have."""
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
