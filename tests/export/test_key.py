import numpy as np
import pypdfium2
import pytest

import rondelle
from rondelle.deck import edits
from rondelle.export.drawing import INK, Artwork, Group
from rondelle.export.pages import answers, key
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


def test_the_tables_are_written_out_table_by_table_without_underlines():
    deck = rondelle.make_deck("set:times-tables:6-9", effort="quick")
    (page,) = key.draw_pages(deck)
    lettering = list(lettering_in(page.items))
    facts = [text for table in range(6, 10) for n in range(1, 11) for text in (f"{n} × {table}", str(n * table))]
    assert [item.art.text for item in lettering] == facts and page.items[0].text == "Times tables"
    heights = {item.art.text: item.box.height for item in lettering}
    assert heights["6"] == pytest.approx(heights["8"], rel=0.05)
    by_symbol = answers.draw_pages(deck)[-1]
    assert not list(lettering_in(by_symbol.items))
    assert "4 × 6 = 3 × 8 = 24" in [getattr(item, "text", "") for item in by_symbol.items]


def test_a_word_beside_its_picture_is_not_underlined_either():
    deck = rondelle.make_deck("set:counting", effort="quick")
    (six,) = [form for symbol in deck.playing for form in symbol.forms if getattr(form.recipe, "text", "") == "6"]
    (page,) = key.draw_pages(deck)
    ems = {item.art.text: item.art.em for item in lettering_in(page.items)}
    assert six.is_marked and ems["6"] == pytest.approx(ems["8"], rel=0.05)


def test_the_chart_never_prints_a_colours_name_in_another_colour(tmp_path):
    (tmp_path / "words.txt").write_text("red\ncat\ndog\nhen\npig\nowl\nfox")
    deck = rondelle.make_deck(tmp_path / "words.txt", effort="quick")
    green = "#23803a"
    (page,) = key.draw_pages(edits.change_symbols(deck, list(deck.by_id), colour=green))
    colours = {item.art.text: item.colour for item in lettering_in(page.items)}
    assert (colours["cat"], colours["red"]) == (green, INK)
