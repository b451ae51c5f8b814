"""Score the marks that show which way is up, and print the table under "Marks" in docs/benchmarks.md.

The pairs are model-labelled. Every other pair of a group counts as one that needs no mark.
"""

import itertools
import string
import time

from rondelle.deck.comparer import Comparer
from rondelle.deck.settle import marks
from rondelle.symbols import importer
from rondelle.symbols.model import Symbol, Word
from rondelle.symbols.similarity import signs

WORDS = """
a am an and are as at bad be bed big box bud bun but by can cat cup dad day did dig dip do dog for go had has hat he hen
him his hop hot if in is it man me mom mud mum my no not now nun of old on one or our out own pan pen pig pin pod pool
pop pot pup red run see she sip sit snow so son sow sum sun the to top two up us was we web win won wow yes you zoo dn
ab als alt auf aus bei bin bis da das dem den der des die du ein er es gut ich ihm im ist ja los mal mir mit nie nur ob
oma opa rot sie um und uns vom von vor was weg wer wie wir wo zu zum
ami au aux bas beau bon ce ces de dos dur eau elle en est et eu feu il je jeu la le les lit loup lui ma mon mot mou
ne nez ni nom non nos nous nu ou oui pas peu pou que qui roi sa se ses si sol sou sous sur ta te toi ton tu un une vous
MOM WOW NO ON NOW MON
"""
KANA = "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをん"
FACTS = list(itertools.combinations_with_replacement(range(1, 13), 2))

# For each group: its texts; the pairs that match when turned; and those that could be labelled either way.
GROUPS = {
    "Letters and digits": (
        [*string.ascii_letters, *string.digits],
        "b/q d/p d/P n/u n/U M/W M/w m/w m/W N/Z N/z 6/9 6/g 6/q b/9 E/3 E/m m/3 L/7",
        "a/e b/p d/q b/P b/d p/q b/g A/V A/v h/y C/U c/u C/n c/n H/I E/W E/M E/w f/J L/V L/r d/6 p/9 P/9 d/9 p/6",
    ),
    "Numbers to 100": (
        [str(number) for number in range(101)],
        "6/9 16/91 18/81 19/61 66/99 68/89 86/98 26/92 29/62",
        "12/21 28/82 56/95 59/65",
    ),
    "Kana": (
        [*KANA, *(chr(ord(kana) + 0x60) for kana in KANA)],
        "く/へ く/ヘ い/こ シ/ツ ソ/ン フ/レ く/フ く/レ ニ/リ",
        "し/へ し/ヘ く/し へ/レ ヘ/レ へ/フ ヘ/フ し/フ し/つ こ/り こ/リ",
    ),
    "Cyrillic": (
        [chr(code) for code in range(0x410, 0x450)],
        "Е/Ш Е/ш Е/З Е/з З/Ш З/ш з/ш з/Ш",
        "а/е Р/Ь Р/ь р/ь р/Ь С/Э с/э С/э с/Э",
    ),
    "Greek": (
        [*"ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩαβγδεζηθικλμνξοπρστυφχψω"],
        "Ν/Ζ Μ/Σ Λ/ν ε/ω γ/λ Π/υ",
        "Θ/Φ Φ/θ Ω/υ Ε/ω Υ/λ η/υ Α/ν",
    ),
    "Short words": (
        list(dict.fromkeys(WORDS.split())),
        "sun/uns mom/wow up/dn no/ou now/mou nos/sou MOM/WOW NO/ON NOW/MON",
        "am/we au/ne",
    ),
}  # fmt: skip


def symbols_of(rows, font):
    recipes = [[Word(text, font=font, glyph_language="" if text.isascii() else "ja") for text in row] for row in rows]
    forms = iter(importer.prepare_forms([recipe for row in recipes for recipe in row]))
    return [Symbol(row[0].text, tuple(row), tuple(next(forms) for _ in row)) for row in recipes]


def pairs_in(labels):
    return {frozenset(pair.split("/")) for pair in labels.split()}


def score_group(texts, labels, doubtful, font):
    """Return the pairs that are missed, those that are marked falsely, and those that are said to look the same."""
    symbols = symbols_of([[text] for text in texts], font)
    found = {"turned": set(), "same": set()}
    for confusable in marks.find_confusable(symbols, 180, Comparer()):
        found[confusable.likeness].add(frozenset(symbol.name for symbol in confusable.symbols))
    for text in texts:
        found["turned"] |= {frozenset({text, read}) for read in signs.misreadings(text) if read in texts}
    wanted = pairs_in(labels)
    return wanted - found["turned"], found["turned"] - wanted - pairs_in(doubtful), found["same"]


def listed(pairs):
    return " ".join(sorted("/".join(sorted(pair)) for pair in pairs))


def score_times_table(font):
    """Print how the sums fare. One needs a mark if swapping its sixes and nines gives another answer of the table."""
    sums_by_answer = {}
    for a, b in FACTS:
        sums_by_answer.setdefault(a * b, []).extend(dict.fromkeys([f"{a} × {b}", f"{b} × {a}"]))
    symbols = symbols_of([[str(answer), *sums] for answer, sums in sums_by_answer.items()], font)
    marked = {form.recipe.text for form in marks.forms_to_mark(symbols, 180)}
    swapped = {6: 9, 9: 6}
    wanted = {"6", "9", "18", "81", "66", "99"}
    for a, b in FACTS:
        if swapped.get(a, a) * swapped.get(b, b) != a * b:
            wanted |= {f"{a} × {b}", f"{b} × {a}"}
    print(
        f"Times table, {font}: {len(wanted)} to mark; missed {sorted(wanted - marked)}; false {sorted(marked - wanted)}"
    )


def time_a_large_deck():
    words = list(dict.fromkeys(WORDS.split()))[:183]
    symbols = symbols_of([[word, f"{number} × 7"] for number, word in enumerate(words)], "")
    for occasion in ("at first", "again"):
        start = time.process_time()
        marks.forms_to_mark(symbols, 180)
        print(f"{len(symbols)} symbols of two words, {occasion}: {time.process_time() - start:.2f} CPU s")


if __name__ == "__main__":
    for font in ("Nunito", "Lexend"):
        for name, (texts, labels, doubtful) in GROUPS.items():
            missed, false, same = score_group(texts, labels, doubtful, font)
            others = len(texts) * (len(texts) - 1) // 2 - len(pairs_in(labels)) - len(pairs_in(doubtful))
            print(f"{name} ({len(texts)}), {font}: of {len(pairs_in(labels))} missed [{listed(missed)}];", end=" ")
            print(f"of {others} false [{listed(false)}]; the same [{listed(same)}]")
        score_times_table(font)
    time_a_large_deck()
