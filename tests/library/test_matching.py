import tomllib

import pytest

import rondelle
from rondelle.base.languages import LANGUAGES
from rondelle.deck import build, edits
from rondelle.deck.filler import top_up
from rondelle.deck.settings.options import Intake
from rondelle.deck.words import word_pictures
from rondelle.deck.words.word_pictures import Choice
from rondelle.symbols.library import entries, matching, sets, vocabulary
from rondelle.symbols.sources.lists.table import TypedList
from support import commands, needs, nouns


@pytest.mark.parametrize("is_told", [True, False])
@pytest.mark.parametrize("language", nouns.LANGUAGES)
def test_school_nouns_get_a_right_picture(language, is_told):
    outcomes = list(nouns.outcomes(language, is_told))
    concrete = [each for each in outcomes if each.is_concrete]
    assert len(concrete) >= 100
    assert sum(each.verdict == "right" for each in concrete) >= 0.9 * len(concrete)
    assert sum(each.verdict == "wrong" and not each.choice.is_guessed for each in outcomes) <= 0.02 * len(concrete)


@pytest.mark.parametrize(
    ("language", "key", "spellings"),
    [
        ("fr", "🍎", ["pomme", "LA POMME", "des pommes", "une pomme (f.)", "pomme n.f."]),
        ("fr", "🥚", ["l'œuf", "l’oeuf", "les OEUFS"]),
        ("fr", "🥔", ["les pommes de terre", "pomme-de-terre"]),
        ("fr", "🐘", ["l'elephant", "Éléphants"]),
        ("fr", "🐎", ["les chevaux"]),
        ("de", "🍎", ["der Apfel", "die Äpfel", "aepfel", "der Apfel, ¨-"]),
        ("de", "🧀", ["Käse", "kase", "KAESE"]),
        ("de", "🌙", ["der Mond"]),
        ("es", "🌳", ["el árbol", "los arboles"]),
        ("es", "🍞", ["el pan", "panes"]),
        ("es", "🐈", ["el/la gato/a"]),
        ("it", "🌳", ["l'albero", "gli alberi"]),
        ("pt", "🍋", ["o limão", "os limoes"]),
        ("en", "🦋", ["a butterfly", "Butterflies"]),
        ("ja", "🐈", ["猫", "ねこ", "ネコ", "ﾈｺ"]),
        ("zh", "🍎", ["苹果", "蘋果", "一个苹果"]),
        ("ko", "🐈", ["고양이", "고양이들"]),
        ("ru", "🦔", ["ёж", "Еж"]),
        ("tr", "🐈", ["kedi", "KEDİLER"]),
        ("id", "🐈", ["kucing", "kucing-kucing"]),
        ("ar", "🍎", ["تفاحة", "التُّفّاحة"]),
        ("fa", "🍎", ["سیب", "سيب", "سیب‌ها"]),
    ],
)
def test_articles_plurals_case_and_accents_do_not_matter(language, key, spellings):
    assert [nouns.chosen_for([each], language)[0] for each in spellings] == [Choice(key)] * len(spellings)


def test_the_words_tell_their_language_even_against_the_decks():
    assert nouns.chosen_for(["pain", "chat", "lit", "fromage"])[:2] == [Choice("🍞"), Choice("🐈")]
    assert nouns.chosen_for(["dog", "cat", "cheese", "house", "pain"], "fr")[-1].key != "🍞"


def test_a_language_that_the_library_lacks_gets_nothing_unmarked():
    dutch = ["appel", "kat", "hond", "bad", "tak", "pet", "vis", "boom", "huis", "stoel"]
    assert all(choice.is_guessed for choice in nouns.chosen_for(dutch) if choice.key)


def test_a_word_stays_bare_sooner_than_take_a_part_of_its_name():
    assert nouns.chosen_for(["la pomme de pin", "la livre", "la liberté", "le pâté", "mais"], "fr") == [Choice()] * 5
    assert "🍎" in matching.suggestions("la pomme de pin", "fr")


def test_no_two_words_share_a_picture_and_a_topic_decides_a_double_meaning():
    first, second = nouns.chosen_for(["vélo", "bicyclette"], "fr")
    assert first == Choice("🚲") and second.key != "🚲"
    *_, orange = nouns.chosen_for(["rouge", "bleu", "vert", "jaune", "orange"], "fr")
    assert orange == Choice("orange-paint", is_guessed=True)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_vocabulary_names_only_real_pictures_and_every_set_distinctly(language):
    words = vocabulary.of(language)
    assert [key for key in words.sure if not entries.path_of(key).is_file()] == []
    assert words.themes.keys() == vocabulary.themes().keys()
    for name in sets.every():
        names = [entry.name for entry in sets.named(name, language)]
        assert len(set(names)) == len(names), name


def test_themes_and_extras_name_real_pictures():
    themes = tomllib.loads((vocabulary.FOLDER / "themes.toml").read_text("utf-8"))
    assert {key for keys in themes.values() for key in keys.split()} <= set(entries.searchable())
    assert all(entries.path_of(key).is_file() for key in entries.searchable())


@pytest.mark.parametrize(
    ("query", "language", "key"),
    [
        ("christmas", "en", "🎅"),
        ("noel", "fr", "🎅"),
        ("Weihnachten", "de", "🎅"),
        ("クリスマス", "ja", "🎅"),
        ("papill", "fr", "🦋"),
    ],
)
def test_search_goes_by_names_and_themes_in_the_users_language(query, language, key):
    assert key in matching.search(query, [language, "en"])[:4]
    assert matching.search("qqzzx", [language, "en"]) == []


@pytest.mark.parametrize("language", [None, "fr"])
def test_top_up_adds_no_picture_of_a_word_that_is_there(language):
    words = [
        "la pomme",
        "les ballons",
        "une banane jaune",
        "l'abeille",
        "la cloche",
        "le livre",
        "le chiot",
        "Papillon",
    ]
    filled = top_up.fill(edits.with_settings(nouns.deck_of(words, language), order=9))
    added = {symbol.pictures[0].key for symbol in filled.symbols if symbol.pictures}
    assert len(added) == 91 - len(words)
    assert added & set("🍎🎈🍌🐝🔔📖🐕🦋") == set()


@needs.qt
def test_the_command_line_reports_each_choice_in_english(tmp_path):
    (path := tmp_path / "a.csv").write_text(
        "French,English\nle chien,dog\nle frère,brother\nla liberté,freedom", "utf-8"
    )
    result = commands.as_json("symbols", path, "--illustrate", "--language", "fr")
    assert [(each["library"], each["doubtful"]) for each in result["symbols"]] == [
        ("🐕", False),
        ("👦", True),
        (None, False),
    ]
    assert result["symbols"][0]["faces"] == ["le chien", "dog", ""]
    assert "No picture was found for: la liberté." in result["warnings"]


def test_library_names_follow_the_decks_language_unless_the_user_gave_them(tmp_path):
    deck = rondelle.make_deck("set:starter", order=2, language="FR_fr", effort="quick")
    assert [symbol.name for symbol in deck.symbols[:3]] == ["pomme", "étoile", "chien"]
    deck = edits.with_settings(edits.rename(deck, 2, "Bob"), language="de")
    assert [symbol.name for symbol in deck.symbols[:3]] == ["Apfel", "Bob", "Hund"]


@needs.qt
def test_a_gloss_or_a_translation_that_disagrees_makes_a_choice_unsure():
    assert nouns.chosen_for(["bat (sport)", "dog", "cat"], "en")[0].is_guessed
    deck, _ = build.gather([TypedList("der Hahn\ttap\nder Hund\tdog\ndie Katze\tcat\ndas Haus\thouse")], Intake())
    tap, dog, *_ = word_pictures.choose_pictures(deck, word_pictures.Lookup(deck)).values()
    assert (tap.is_guessed or not tap.key) and dog == Choice("🐕")


def test_a_verb_gets_a_picture_only_of_its_doing():
    swim, fly, *_ = nouns.chosen_for(["to swim", "to fly", "dog", "cat"], "en")
    assert swim.key.startswith("🏊") and fly.key != "🪰"


def test_top_up_knows_a_word_of_any_language_and_a_figure():
    deck = nouns.deck_of(["dog", "cat", "house", "la pomme", "r Schmetterling", "{clock 3:30}"], None)
    keys = {symbol.pictures[0].key for symbol in top_up.fill(edits.with_settings(deck, order=9)).symbols[6:]}
    assert keys & set("🍎🦋⏰") == set()


@pytest.mark.parametrize(
    ("language", "key", "name"), [("tr", "🔦", "el feneri"), ("fr", "🕐", "une heure"), ("de", "🧝", "Elf")]
)
def test_a_name_loses_only_an_article_of_its_own_language_that_we_gave_it(language, key, name):
    assert sets.entry(key, language).name == name
