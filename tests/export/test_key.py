import numpy as np
import pypdfium2
import pytest

import rondelle
from rondelle.export.drawing import Artwork, Group
from rondelle.export.pages import key
from support import needs

pytestmark = needs.qt


def lettering_in(items):
    for item in items:
        if isinstance(item, Group):
            yield from lettering_in(item.items)
        elif isinstance(item, Artwork) and hasattr(item.art, "text"):
            yield item


@pytest.mark.parametrize(("source", "options"), [("set:colours", {}), ("set:animals", {"per_card": 3})])
def test_a_small_decks_key_fills_its_page(source, options, tmp_path):
    deck = rondelle.make_deck(source, effort="quick", **options)
    rondelle.export_pdf(deck, tmp_path / "deck.pdf", extras="key")
    assert len(key.draw_pages(deck)) == 1
    *_, page = pypdfium2.PdfDocument(tmp_path / "deck.pdf")
    inked = np.asarray(page.render().to_pil().convert("RGB")).min(axis=2) < 200
    body = inked[len(inked) // 8 : -len(inked) // 12]
    assert all(quarter.mean() > 0.03 for quarter in np.array_split(body, 4))


def test_letters_stand_on_one_baseline_in_large_type():
    (page,) = key.draw_pages(rondelle.make_deck("set:alphabet", effort="quick"))
    boxes = {item.art.text: item.box for item in lettering_in(page.items)}

    def foot(letter):
        return boxes[letter].top + boxes[letter].height

    assert len(boxes) == 62 and boxes["H"].height > 8
    assert foot("h") == pytest.approx(foot("H"), abs=0.2) and foot("g") > foot("G") + 2


def test_a_form_that_no_card_shows_is_not_in_the_key(tmp_path):
    rows = [
        ",".join(f"{animal}{form}" for form in "abcd") for animal in ("cat", "dog", "hen", "pig", "owl", "fox", "ant")
    ]
    (tmp_path / "words.csv").write_text("\n".join(rows))
    deck = rondelle.make_deck(tmp_path / "words.csv", literal=True, effort="quick")
    on_cards = {each.form.recipe.text for each in deck.appearances}
    (page,) = key.draw_pages(deck)
    assert {item.art.text for item in lettering_in(page.items)} == on_cards and len(on_cards) == 21
