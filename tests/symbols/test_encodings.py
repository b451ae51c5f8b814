import sys

import pytest

import rondelle
from rondelle import RondelleError
from rondelle.base.messages import in_english
from rondelle.base.text_files import decode
from support import commands

RUSSIAN = ["кошка", "собака", "дерево", "солнце", "молоко", "дом", "лес"]
TIMES_TABLE = "\r\n".join(f"7 × {n};{7 * n}" for n in range(1, 13))


def decoded(content, **options):
    notes = []
    return decode(content, "a.txt", notes, **options), " ".join(map(in_english, notes))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_is_read_without_a_warning(encoding):
    for text in ("cat\ndog\nsun", "niño\naño\n5 €", "кошка\nсобака\nдом", "ねこ\nいぬ\n太陽\nさかな", TIMES_TABLE):
        assert decoded(text.encode(encoding)) == (text, "")


@pytest.mark.parametrize(
    "text",
    [
        TIMES_TABLE,
        "il cane è nero\r\nla casa è grande\r\n1 à 5",  # a lone accented letter passes for a Russian word
        "España,Spain\r\nniña,girl",
        "Straße\r\nFuß\r\ngroß",
        "café\r\nthé\r\nécole",
        "5€\r\n£2\r\n½\r\n6÷2",
        "cat\r\n" * 50_000 + "café au lait",
    ],
    ids=range(7),
)
def test_what_a_western_excel_saves_is_read_and_its_encoding_named(text, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    read, note = decoded(text.encode("cp1252"))
    assert read == text and "read as cp1252" in note and "--encoding NAME" in note


@pytest.mark.parametrize(
    ("system", "deck", "encoding", "words"),
    [
        ("pl_PL.UTF-8", "en", "cp1250", "żółw książka łódź słońce"),
        ("cs_CZ", None, "cp1250", "kočka řeka dům žába"),
        ("el_GR", None, "cp1253", "γάτα σκύλος δέντρο ήλιος"),
        ("zh_TW.UTF-8", None, "big5hkscs", "蘋果 香蕉 太陽 月亮"),
        ("ru_RU", "es", "cp1251", "кошка,gato собака,perro"),
        ("en_GB", "ru", "cp1251", "кошка собака дерево солнце молоко"),
        ("ru_RU", "tr", "cp1254", "ağaç güneş ışık köpek"),
        ("en_GB", "ja", "cp932", "ねこ いぬ 太陽 さかな"),
        ("en_GB", None, "gb18030", "苹果 香蕉 太阳 月亮"),
        ("en_GB", None, "cp949", "고양이 강아지 나무 태양"),
    ],
)
def test_the_decks_or_the_systems_language_narrows_the_guess(monkeypatch, system, deck, encoding, words):
    monkeypatch.setenv("LC_ALL", system)
    text = words.replace(" ", "\n")
    read, note = decoded(text.encode(encoding), language=deck)
    assert read == text and f"read as {encoding}" in note


def test_a_mac_reads_what_its_excel_saves(monkeypatch):
    import chardet  # noqa: F401  (before the platform is changed)

    monkeypatch.setattr(sys, "platform", "darwin")
    text = "crème\nbrûlée\nœuf\nchâteau"
    assert decoded(text.encode("mac_roman"))[0] == text
    assert decoded(TIMES_TABLE.encode("cp1252"))[0] == TIMES_TABLE


def test_the_encoding_can_be_named(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("\n".join(RUSSIAN), "cp1251")
    guessed = commands.run("symbols", path).stderr
    assert "read as cp1252" in guessed and "--encoding NAME" in guessed and "--literal" not in guessed
    named = commands.run("symbols", path, "--encoding", "Windows-1251")
    assert "кошка" in named.stdout and "read as" not in named.stderr
    for options in ({"encoding": "cp1251"}, {"language": "ru"}):
        deck = rondelle.make_deck(path, effort="quick", **options)
        assert {name for card in deck.cards for name in card} == set(RUSSIAN)


def test_a_card_list_can_name_its_encoding(tmp_path):
    path = tmp_path / "cards.csv"
    path.write_text("дом,лес\nдом,лес\nдом,кот", "cp1251")
    assert "read as cp1252" in commands.run("check", path, status=1).stderr
    assert "лес" in commands.run("check", path, "--encoding", "cp1251", status=1).stdout
    assert "name of a text encoding" in commands.run("check", path, "--encoding", "klingon", status=1).stderr


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [
        ("klingon", "--encoding cannot be “klingon”"),
        ("zip", "--encoding cannot be “zip”"),
        ("utf-8", "a.txt cannot be read as utf-8. Choose another encoding"),
    ],
)
def test_a_wrong_encoding_is_refused(tmp_path, encoding, cause):
    (tmp_path / "a.txt").write_text("\n".join(RUSSIAN), "cp1251")
    with pytest.raises(RondelleError, match=cause):
        rondelle.make_deck(tmp_path / "a.txt", encoding=encoding)
