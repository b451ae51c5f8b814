"""The forms under which a word may be listed: without its article, its plural or its accents."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from rondelle.base.text import in_hiragana

_ARTICLES = {
    "en": "the |an? |some |my ",
    "fr": "de la |de l'|l'|les? |la |une? |des |du |mon |ma |mes ",
    "de": "der |die |das |den |dem |ein(e[nmr]?)? |meine? |[res] ",
    "es": "el |las? |los |un |unas? |unos |mis? ",
    "it": "il |lo |la |l'|i |gli |le |un[ao]? |un'|de[il] |dell[aeo] |degli |dell'",
    "pt": "[oa]s? |um |umas? |uns |meu |minha ",
    "tr": "bir ",
    "id": "sebuah |seekor |seorang ",
    "zh": "一[个個只隻条條本张張把辆輛朵头頭匹件杯块塊棵支双雙]",
    "ar": "ال",
}


class _Plural(NamedTuple):
    ending: str
    singular: str
    is_regular: bool = True  # else it may well be another word, as Reise is beside Reis


_S = _Plural("s", "")
_PLURALS = {
    "en": (_S, _Plural("(?<=[sxzho])es", ""), _Plural("ies", "y"), _Plural("ves", "f"), _Plural("ves", "fe")),
    "fr": (_S, _Plural("(?<=u)x", ""), _Plural("aux", "al")),
    "es": (_S, _Plural("(?<=[^aeo])es", ""), _Plural("ces", "z")),
    "pt": (
        _S, _Plural("(?<=[rsz])es", ""), _Plural("[õoãa]es", "ão"), _Plural("(?<=[aeouéó])is", "l"), _Plural("ns", "m"),
    ),
    "de": (_Plural("(?<=e)n|(?<=[aiouy])s", ""), *(_Plural(end, "", False) for end in ("e", "en", "er", "n", "s"))),
    "it": (_Plural("h?i", "o", False), _Plural("i", "e", False), _Plural("h?e", "a", False), _Plural("i", "io", False)),
    "ru": tuple(_Plural(*pair, False) for pair in (("[ыи]", ""), ("[ыи]", "а"), ("и", "ь"), ("и", "я"), ("а", "о"))),
    "tr": (_Plural("l[ae]r", ""),),
    "ko": (_Plural("들", ""),),
    "zh": (_Plural("[们們]", ""),),
    "ja": (_Plural("たち|達", ""),),
    "ar": (_Plural("ات", "ة", False), _Plural("ات", "", False)),
    "fa": (_Plural("ها", ""),),
}  # fmt: skip
_ALIKE = str.maketrans({"’": "'", "ʼ": "'", "`": "'", "´": "'", "œ": "oe", "æ": "ae", "ي": "ی", "ك": "ک"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_ACCENTS = re.compile("(?<!и)[\u0300-\u036f]")  # й is a letter of its own
_ARABIC_TRIMMINGS = re.compile("[\u064b-\u065f\u0640]|[ \u200c](?=ها$)")  # vowel marks; the gap before Persian's plural
# What a word list adds to a word: "chat (m.)", "der Hund, -e", "el gato / la gata", "pomme n.f."
_GENDER_OR_NUMBER = re.compile(
    r"(n ?\.? ?)?(m|f|n|nt|masc|fem|fém|pl|sg)([./ ]+(m|f|pl))*\.?"
    r"|[-¨]*e?[nrsx]?|l[ae']s?|el|il|lo|der|die|das|une?|[oa]"
)
_TRIMMINGS = re.compile(r"\(.*?\)|\[.*?\]|[,/;].*|\s(n\.?)?[mfn](pl)?\.?$|[.!?¡¿\"“”„«»。]")


def spelling(text: str) -> str:
    """As all words are compared: in small letters, with its accents."""
    text = unicodedata.normalize("NFKC", text.translate(_ALIKE)).replace("İ", "i").casefold()
    text = _ARABIC_TRIMMINGS.sub("", text)
    return " ".join(re.sub("[-_‐–\u200c・:]", " ", in_hiragana(text)).replace("' ", "'").split())


def unaccented(word: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", word))).replace("ı", "i")


def as_typed_without_accents(word: str, language: str) -> set[str]:
    return {unaccented(word), unaccented(word.translate(_UMLAUTS))} if language == "de" else {unaccented(word)}


def has_a_gloss(text: str) -> bool:
    """A note on its meaning, as in "bat (sport)", and not only on its gender or number."""
    notes = re.findall(r"\((.*?)\)", text.casefold())
    return any(not _GENDER_OR_NUMBER.fullmatch(note.strip()) for note in notes)


def bare(text: str) -> str:
    text = re.sub(r"^(\w{1,3}) ?/ ?\w{1,3}\b", r"\1", text)  # "le/la"
    return spelling(_TRIMMINGS.sub("", spelling(text)))


def without_article(word: str, language: str) -> str:
    return re.sub(f"^({_ARTICLES[language]})(?=.)", "", word) if language in _ARTICLES else word


def singulars(word: str, language: str) -> Iterator[tuple[str, bool]]:
    """What it may be the plural of, and whether by a regular ending."""
    first, *rest = parts = word.split(" ")
    if language == "id" and rest == [first]:
        yield first, True
    for ending, singular, is_regular in _PLURALS.get(language, ()):
        each = [re.sub(f"(?<=.)({ending})$", singular, part) for part in parts]
        # Of several words, the last takes the ending (teddy bears), or the first (pommes de terre), or all do.
        for spelling in dict.fromkeys(map(" ".join, ([*parts[:-1], each[-1]], [each[0], *rest], each))):
            if spelling != word:
                yield spelling, is_regular
