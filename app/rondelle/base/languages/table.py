"""What Rondelle knows of each language: its names, script, articles and plural endings.

Its words for the library's pictures are in assets/vocabulary, and its messages in assets/translations.
"""

from typing import NamedTuple


class Plural(NamedTuple):
    """One way in which a language makes its plurals."""

    ending: str  # a regular expression
    singular: str = ""  # what the singular has in its place
    is_regular: bool = True  # if not, the word may well be another one, as Reise is beside Reis


class Articles(NamedTuple):
    """A language's articles, by the gender that they show. Each field holds words, with spaces between them."""

    masculine: str = ""
    feminine: str = ""
    neuter: str = ""
    other: str = ""

    @property
    def words(self) -> list[str]:
        return " ".join(self).split()


class Language(NamedTuple):
    """One row of `LANGUAGES`."""

    name: str  # in English
    own_name: str
    script: str = "LATIN"  # the first word of its letters' Unicode names
    decimal_mark: str = ","
    articles: Articles = Articles()  # those that a word list gives with a noun, to teach its gender
    determiners: tuple[str, ...] = ()  # other words that may stand before a noun
    prefixes: tuple[str, ...] = ()  # determiners that are joined to their noun
    plurals: tuple[Plural, ...] = ()

    @property
    def is_spaced(self) -> bool:
        """Whether its words have spaces between them."""
        return self.script != "CJK"


_ONE_WITH_A_MEASURE_WORD = tuple("一" + measure for measure in "个個只隻条條本张張把辆輛朵头頭匹件杯块塊棵支双雙")
_CHINESE_PLURALS = (Plural("[们們]"),)

# The library has words in all of these. Those with a file in assets/translations have the window and the pages too.
LANGUAGES = {
    "en": Language(
        "English",
        "English",
        decimal_mark=".",
        determiners=("the", "a", "an", "some", "my"),
        plurals=(Plural("s"), Plural("(?<=[sxzho])es"), Plural("ies", "y"), Plural("ves", "f"), Plural("ves", "fe")),
    ),
    "fr": Language(
        "French",
        "Français",
        articles=Articles(masculine="le un", feminine="la une", other="l' les"),
        determiners=("de la", "de l'", "des", "du", "mon", "ma", "mes"),
        plurals=(Plural("s"), Plural("(?<=u)x"), Plural("aux", "al")),
    ),
    "de": Language(
        "German",
        "Deutsch",
        articles=Articles(masculine="der r", feminine="die e", neuter="das s", other="ein eine"),
        determiners=("den", "dem", "einen", "einem", "einer", "mein", "meine"),
        plurals=(
            Plural("(?<=e)n|(?<=[aiouy])s"),
            Plural("e", is_regular=False),
            Plural("en", is_regular=False),
            Plural("er", is_regular=False),
            Plural("n", is_regular=False),
            Plural("s", is_regular=False),
        ),
    ),
    "es": Language(
        "Spanish",
        "Español",
        articles=Articles(masculine="el los un unos", feminine="la las una unas"),
        determiners=("mi", "mis"),
        plurals=(Plural("s"), Plural("(?<=[^aeo])es"), Plural("ces", "z")),
    ),
    "it": Language(
        "Italian",
        "Italiano",
        articles=Articles(masculine="il lo i gli un uno", feminine="la le una", other="l' un'"),
        determiners=("dei", "del", "della", "delle", "dello", "degli", "dell'"),
        plurals=(
            Plural("h?i", "o", is_regular=False),
            Plural("i", "e", is_regular=False),
            Plural("h?e", "a", is_regular=False),
            Plural("i", "io", is_regular=False),
        ),
    ),
    "pt": Language(
        "Portuguese",
        "Português",
        articles=Articles(masculine="o os um uns", feminine="a as uma umas"),
        determiners=("meu", "minha"),
        plurals=(
            Plural("s"),
            Plural("(?<=[rsz])es"),
            Plural("[õoãa]es", "ão"),
            Plural("(?<=[aeouéó])is", "l"),
            Plural("ns", "m"),
        ),
    ),
    "ja": Language("Japanese", "日本語", "CJK", ".", plurals=(Plural("たち|達"),)),
    "zh": Language(
        "Simplified Chinese", "简体中文", "CJK", ".", prefixes=_ONE_WITH_A_MEASURE_WORD, plurals=_CHINESE_PLURALS
    ),
    "zh-hant": Language(
        "Traditional Chinese", "繁體中文", "CJK", ".", prefixes=_ONE_WITH_A_MEASURE_WORD, plurals=_CHINESE_PLURALS
    ),
    "ko": Language("Korean", "한국어", "HANGUL", ".", plurals=(Plural("들"),)),
    "ru": Language(
        "Russian",
        "Русский",
        "CYRILLIC",
        plurals=(
            Plural("[ыи]", is_regular=False),
            Plural("[ыи]", "а", is_regular=False),
            Plural("и", "ь", is_regular=False),
            Plural("и", "я", is_regular=False),
            Plural("а", "о", is_regular=False),
        ),
    ),
    "tr": Language("Turkish", "Türkçe", determiners=("bir",), plurals=(Plural("l[ae]r"),)),
    "id": Language("Indonesian", "Bahasa Indonesia", determiners=("sebuah", "seekor", "seorang")),
    "ar": Language(
        "Arabic",
        "العربية",
        "ARABIC",
        ".",
        prefixes=("ال",),
        plurals=(Plural("ات", "ة", is_regular=False), Plural("ات", is_regular=False)),
    ),
    "fa": Language("Persian", "فارسی", "ARABIC", ".", plurals=(Plural("ها"),)),
}

ALL_ARTICLES = frozenset(word for language in LANGUAGES.values() for word in language.articles.words)
