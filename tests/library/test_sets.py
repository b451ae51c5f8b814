import itertools

import pytest

import rondelle
from rondelle.symbols.library import confusable, entries, sets
from rondelle.symbols.pictures.decode import svg_render, svg_sanitise


def test_confusable_groups_name_real_pictures():
    keys = {key for kind in ("look", "name", "without_colour") for group in confusable.groups(kind) for key in group}
    assert keys <= set(entries.searchable())
    assert "🍌" in confusable.with_key("🌙") and "🌲" in confusable.with_key("🌳") and not confusable.with_key("🍕")


def test_no_set_repeats_a_picture_or_has_two_confusable_ones():
    for name, members in sets.pictured().items():
        for one, other in itertools.combinations(members, 2):
            assert other.key != one.key and other.key not in confusable.with_key(one.key), name


def test_the_sets_pictures_that_get_only_a_glance_would_pass_the_full_comparison():
    svgs = {key: svg_sanitise.clean_stored(entries.load_picture(key).svg) for key in sets.picture_keys()}
    proofs = {key: svg_render.proof_of_library_art(svg_render.ensure_size(svg)) for key, svg in svgs.items()}
    assert sum(map(bool, proofs.values())) > 0.9 * len(proofs)
    for key, proof in proofs.items():
        if proof and not svg_render.look_alike(proof.rendering, rendering := svg_render.render(proof.svg)):
            assert svg_render.faithful_pdf(proof.svg, rendering) == proof.pdf, key


def test_everything_is_large_enough_for_a_partial_deck_of_order_16():
    assert len(sets.named("everything")) >= 268


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_small_deck_takes_the_best_known(language):
    deck = rondelle.make_deck("set:animals", per_card=3, language=language, effort="quick")
    assert {symbol.pictures[0].key for symbol in deck.playing} == set("🐕🐘🐷🐸🦋🦒🐞")


def test_recoloured_art_keeps_its_credit_and_our_own_needs_none():
    cat = entries.load_picture("🐈")
    assert cat.svg != entries.openmoji_of("🐈").read_bytes() and cat.credit == entries.CREDIT.template
    assert entries.load_picture("🐕").credit == ""


def test_pictures_that_left_the_sets_are_still_known_by_the_names_that_old_decks_have():
    keys = sets.keys_by_english_name()
    assert (keys["taxi"], keys["lobster"], keys["fish"], keys["rabbit"]) == ("🚕", "🦞", "🐠", "🐰")
