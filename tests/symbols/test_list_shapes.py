"""Headers, headings, units and totals, told by their shape. In these lists, | stands for a line break."""

import pytest

from rondelle import RondelleError
from rondelle.base.messages import in_english
from rondelle.deck.checks import card_lists
from rondelle.symbols.sources import collect
from rondelle.symbols.sources.lists.table import ListOptions

FRENCH = "dog,chien|cat,chat|cow,vache|pig,cochon"
GERMAN = "dog,Hund|cat,Katze|cow,Kuh|pig,Schwein"
NUMBERS = "one,1|two,2|six,6|ten,10"
SHAPES = "triangle,3|square,4|pentagon,5|hexagon,6"
TIMES = "one o’clock,1:00|two o’clock,2:00|six o’clock,6:00|ten o’clock,10:00"
RUSSIAN = "pies,собака|kot,кошка|dom,дом"


def read(folder, text, name="a.csv", **options):
    (folder / name).write_text(text.replace("|", "\n"), "utf-8")
    table = collect.read_list(folder / name, ListOptions(**options))
    return "|".join(",".join(cell.text for cell in row) for row in table.entries()), in_english(table.summary())


@pytest.mark.parametrize(
    ("header", "body"),
    [
        ("wie,wieviel", NUMBERS),
        ("was,masse", "ant,2.5e-03|cat,4E+00|cow,7E+02"),
        ("po polsku,po rosyjsku", RUSSIAN),
        ("thing,count", NUMBERS),
        ("Aufgabe,Ergebnis", "1 + 1,2|1 + 2,3|2 + 2,4|3 + 3,6"),
        ("rechne,macht", "1 + 1,2|1 + 2,3|2 + 2,4|3 + 3,6"),
        ("shape,no of sides", SHAPES),
        ("Figur,Ecken", SHAPES),
        ("spoken,digital", TIMES),
        ("tens", "10|20|30|40"),
        ("word_en,word_fr", FRENCH),
        ("Meine Sprache,Deutsch", GERMAN),
        ("ANIMAL,BABY", "Dog,Puppy|Cat,Kitten|Cow,Calf|Pig,Piglet"),
    ],
)
def test_a_header_is_told_by_its_shape_and_can_be_switched(tmp_path, header, body):
    rows, summary = read(tmp_path, f"{header}|{body}")
    assert rows == body and "was taken as its header" in summary
    assert read(tmp_path, f"{header}|{body}", header=False)[0] == f"{header}|{body}"
    assert read(tmp_path, body, header=True)[0] == body.partition("|")[2]


@pytest.mark.parametrize(
    "text",
    [
        f"Monday,lundi|{FRENCH}",
        f"DVD,DVD|{FRENCH}",
        f"pi,π|{NUMBERS}",
        f"half,½|{NUMBERS}",
        f"SMS,SMS|{RUSSIAN}",
        f"{GERMAN}|total,Summe",
        "Paris,France|Rome,Italy|Oslo,Norway|Lima,Peru|Doha,Qatar",
        "Week 1|Week 2|Week 3|Week 4",
        "1 hour,60 minutes|1 km,1000 m|1 cm,10 mm|1 kg,1000 g|1 l,1000 ml",
        "double 2,four|1 + 1,two|1 + 2,three|2 + 3,five|3 + 3,six",
        "T-shirt,Tシャツ|dog,犬|cat,猫|fish,魚|bird,鳥",
        "ten|10|20|30|40",
        "median,4|mean,5|mode,3|sum,40|range,7",
        "difference,9 - 4|product,3 × 4|quotient,8 ÷ 2|sum,3 + 4",
        "Hund,dog|Katze,cat|Pizza|Maus,mouse|Kuh,cow",
        "Anna|Ben|Carl||Dora|Emil|Fritz",
    ],
)
def test_words_that_only_resemble_a_header_play(tmp_path, text):
    assert read(tmp_path, text)[0] == text.replace("||", "|")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"Monday,Montag|{GERMAN}", "“Monday / Montag” may be a header"),
        (f"Germany,Deutschland|{FRENCH}", "“Germany / Deutschland” may be a header"),
        ("Romans invade,AD 43|Hastings,1066|Armada,1588|Waterloo,1815", "“Romans invade / AD 43” may be a header"),
        (f"circle,no sides|{SHAPES}", "“circle / no sides” may be a header"),
        (f"Kreis,keine Ecken|{SHAPES}", "“Kreis / keine Ecken” may be a header"),
        (f"noon,midday|{TIMES}", "“noon / midday” may be a header"),
        (f"wifi,Wi-Fi|{RUSSIAN}", "“wifi / Wi-Fi” may be a header"),
        ("Christmas|because|child||Mr|every|great", "“Mr” may be a header"),
        ("I|am|the||Mrs|said|was", "“I” may be a header"),
        (f"{GERMAN}|Taxi,|hen,Huhn|fox,Fuchs", "“Taxi” may be a header"),
        (f"{FRENCH}|Paris|hen,poule|DVD|fox,renard", "“Paris” may be a header"),
        (f"{NUMBERS}|all,19", "“all / 19” may be a total"),
        (f"Word,Price|bread,n/a|{NUMBERS}", "“bread / n/a” may be a header"),
        ("German|Hund|Katze|Kuh", "“German” may be a header"),
        (f"{FRENCH}|fox", "no partner, and play alone: “fox”"),
    ],
)
def test_a_doubtful_row_plays_and_is_named(tmp_path, text, doubt):
    rows, summary = read(tmp_path, text)
    assert rows == text.removeprefix("Word,Price|").replace("||", "|").replace(",|", "|") and doubt in summary


@pytest.mark.parametrize(
    ("name", "text", "expected", "named"),
    [
        ("a.txt", "Pets|dog - chien|cat - chat|Farm|cow - vache|pig - cochon", FRENCH, "“Pets”, “Farm”"),
        ("a.txt", "dog = chien|cat = chat||Tema 2: la granja|cow = vache|pig = cochon", FRENCH, "Tema 2"),
        ("a.csv", "mine,yours|dog,chien|cat,chat||mine,yours|cow,vache|pig,cochon", FRENCH, "further tables"),
        ("a.txt", "pets:|cat|dog|food:|jam|egg", "cat|dog|jam|egg", "“pets:”, “food:”"),
        ("a.txt", "PETS|cat|dog||FOOD|jam|egg", "cat|dog|jam|egg", "“PETS”, “FOOD”"),
        ("a.csv", "Tiere,|dog,Hund|cat,Katze|Hof,|cow,Kuh|pig,Schwein", GERMAN, "“Tiere”, “Hof”"),
        ("a.csv", "dog,chien|cat,chat||Farm,|cow,vache|pig,cochon", FRENCH, "headings: “Farm”"),
        ("a.csv", "dog,chien|cat,chat|FARM,|cow,vache|pig,cochon", FRENCH, "headings: “FARM”"),
        ("a.csv", f"Unit 3||{FRENCH}|Paris|hen,poule", f"{FRENCH}|Paris|hen,poule", "“Unit 3” was taken"),
        ("a.csv", "hier,da,wo|dog,chien,4|cat,chat,11|cow,vache,4|pig,cochon,7", FRENCH, "“hier, da, wo” was taken"),
        ("a.csv", "one,1|two,2|Subtotal,3|six,6|ten,10", NUMBERS, "totals: “Subtotal / 3”"),
        ("a.txt", "one = 1|two = 2|Mean = 1.5||six = 6|ten = 10", NUMBERS, "totals: “Mean / 1.5”"),
        ("a.csv", f"{NUMBERS}|Total,20|Average,5", NUMBERS, "“Total / 20”, “Average / 5”"),
        ("a.txt", "2<sup>e</sup>|1<sup>o</sup>", "2ᵉ|1º", "markup"),
        ("a.csv", f"thing,mass|,kg|{NUMBERS}", NUMBERS, "“kg”"),
        ("a.csv", f"Word,Mot|(ours),(theirs)|{FRENCH}", FRENCH, "(ours)"),
        ("a.csv", f"{NUMBERS}|Summe,19", NUMBERS, "“Summe / 19”"),
        ("a.csv", f"{NUMBERS}|,19", NUMBERS, "totals: “19”"),
        ("a.csv", "a,b,where|dog,chien,4|cat,chat,7|cow,vache,4|pig,cochon,9", FRENCH, "skipped: “where”"),
        ("a.csv", "dog,chien,1.3.2026|cat,chat,2.3.2026|cow,vache,3.3.2026|pig,cochon,4.3.2026", FRENCH, "skipped"),
        ("a.txt", FRENCH.replace("|", ";"), FRENCH, "parted at “;”"),
        ("a.txt", "{{c1,2::dog}}|{{c1::a {{c2::cat::x}}::y}}", "dog|a cat", "markup"),
        ("a.txt", "dog [anki:tts lang=en]dog[/anki:tts]|[anki:tts lang=en]cat[/anki:tts]", "dog|cat", "markup"),
    ],
)
def test_what_is_no_word_is_left_out_and_named(tmp_path, name, text, expected, named):
    rows, summary = read(tmp_path, text, name)
    assert rows == expected and named in summary


def test_a_line_of_words_between_spaces_is_split_only_on_request(tmp_path):
    line = "cat dog sun tree fish"
    rows, summary = read(tmp_path, line, "a.txt")
    assert rows == line and "only spaces between its words" in summary
    assert read(tmp_path, line, "a.txt", split_at_spaces=True)[0] == line.replace(" ", "|")
    assert "only spaces" not in read(tmp_path, "How are you today then?", "a.txt")[1]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("1,1,|,1,1|1,,1", "012"),
        ("1,1,1,|2,,1,1|3,1,,1", "012"),
        ("Card 1,1,1,0|Card 2,,1,1|Card 3,1,,1", "012"),
        (",a,b,c|1,x,x,|2,,x,x|3,x,,x", "abc"),
        ("a,b,c,Card,Count|1,1,,1,2|,1,1,2,2|1,,1,3,2|2,2,2,Total,6", "abc"),
        ("My deck,,,|Card,a,b,c|1,1,1,0|2,0,1,1|3,1,0,1", "abc"),
    ],
)
def test_an_incidence_matrix_may_have_labels_and_empty_cells(tmp_path, text, symbols, delimiter):
    (tmp_path / "a.csv").write_text(text.replace("|", "\n").replace(",", delimiter))
    a, b, c = symbols
    assert card_lists.read(tmp_path / "a.csv", []).cards == ((a, b), (b, c), (a, c))


def test_a_card_list_loses_no_card_and_refuses_an_error_value(tmp_path):
    (tmp_path / "a.txt").write_text("1: a b\nb c\n3: a c")
    assert len(card_lists.read(tmp_path / "a.txt", []).cards) == 3
    (tmp_path / "a.txt").write_text("a,b\nb,#N/A\na,c")
    with pytest.raises(RondelleError, match="#N/A"):
        card_lists.read(tmp_path / "a.txt", [])


def test_a_header_may_have_two_rows_but_a_first_pair_of_usual_headings_plays(tmp_path):
    rows, summary = read(tmp_path, f"Details,Values|Question,Answer|{NUMBERS}")
    assert rows == NUMBERS and "“Details / Values” was taken as part of its header" in summary
    rows, _ = read(tmp_path, f"English,German|word,Wort|{GERMAN}")
    assert rows == f"word,Wort|{GERMAN}"
