"""Know the usual headings by their words, and what each says of its column."""

import re

from rondelle.symbols.sources.lists.tables.rows import ASIDES, filled


def _any_of(*patterns: str) -> re.Pattern[str]:
    """Return a pattern that matches any of these, in any letter case."""
    return re.compile("|".join(patterns), re.IGNORECASE)


# Any one of these makes its row a header.
_CERTAIN = _any_of(
    r".+ (words|vocabulary|word list)|words?|word ?list|terms?|phrases?|vocab(ulary)?|symbols?|mots?|vocabulaire",
    r"wort|wörter|vokabeln?|palabras?|vocabulario|parol[ae]|palavras?|woord(en)?|слов[оа]|単語|单词|كلمة|शब्द",
)
# The rest count only in a row of such headings, since any one of them may be a word to learn.
_FORMS = _any_of(
    r"names?|text|translations?|meanings?|definitions?|questions?|answers?|sums?|problems?|results?|products?",
    r"front|back|faces?|forms?|expressions?|readings?|pronunciation|characters?|source|target|singular|plural|opposite",
    r"nouns?|noms?|nomen|substantive?|sustantivos?|articles?|artikel|art[ií]culos?|articol[oi]|artigos?",
    r"land|hauptstadt|pays|pa[ií]s|paese|capitale",
    r"country|capital|infinitive|(simple )?(past|present)( simple| tense| participle)?|(first|last|full) name|surname",
    r"(ü|ue?)bersetzung|ausdruck|begriff|aufgabe|lösung|ergebnis|réponse|calcul|résultat|pregunta|respuesta",
    r"traduction|bedeutung|frage|antwort|traducción|significado|traduzione|tradução|перевод|意味|読み",
    r"(hanzi|pinyin|kanji|kana|hiragana|katakana|furigana|r[oō]maji|hangul|ipa|simplified|traditional|汉字|漢字|拼音)",
)
_LANGUAGES = _any_of(
    r"afrikaans|albanian|amharic|arabic|armenian|basque|bengali|bosnian|breton|bulgarian|cantonese|catalan|chinese",
    r"croatian|czech|danish|dutch|english|esperanto|estonian|farsi|filipino|finnish|french|gaelic|galician|georgian",
    r"german|greek|gujarati|hawaiian|hebrew|hindi|hungarian|icelandic|indonesian|irish|italian|japanese|korean",
    r"kurdish|latin|latvian|lithuanian|malay|maltese|mandarin|m[aā]ori|marathi|nepali|norwegian|pashto|persian",
    r"polish|portuguese|punjabi|romanian|russian|sanskrit|serbian|slovak|slovene|slovenian|somali|spanish|swahili",
    r"swedish|tagalog|tamil|telugu|thai|turkish|ukrainian|urdu|vietnamese|welsh|yiddish|yoruba|zulu|allemand|anglais",
    r"arabe|chinois|espagnol|fran[cç]ais|grec|italien|japonais|néerlandais|polonais|portugais|russe",
    r"(arab|chines|engl|französ|griech|italien|japan|niederländ|poln|portugies|russ|schwed|span|türk|ukrain)isch",
    r"deutsch|latein|alem[aá]n|árabe|chino|espa[nñ]ol|castellano|franc[eéê]s|ingl[eéê]s|italiano|japon[eéê]s",
    r"portugu[eéê]s|ruso|francese|inglese|spagnolo|tedesco|alemão|espanhol|duits|engels|frans|spaans|angielski",
    r"niemiecki|engelska|engelsk|català|čeština|cymraeg|dansk|eesti|euskara|gaeilge|hrvatski|latviešu|lietuvių",
    r"magyar|nederlands|norsk|polski|română|slovenčina|suomi|svenska|türkçe|ελληνικά|английский|немецкий|русский",
    r"українська|עברית|العربية|فارسی|हिन्दी|ไทย|中文|汉语|英文|英语|英語|日本語|中国語|한국어|영어|tiếng.việt",
)
# Several of these are words too, so they make a header only if English is among them.
_LANGUAGE_CODES = _any_of(r"en|eng|fr|de|es|it|pt|nl|pl|ru|uk|ja|jp|zh|cn|ko|ar|tr|sv")
_PICTURES = _any_of(r"pictures?|images?|img|photos?|fotos?|files?|file ?names?|icons?|bild|imagen|immagine|imagem")
_READINGS = _any_of(
    r"readings?|furigana|ruby|yomi(gana)?|lecture|lesung|lectura|lettura|leitura",
    r"読み(方|仮名)?|よみ(がな|かた)?|ふりがな|フリガナ|ルビ|注音|读音",
)
_COLOURS = _any_of(r"colou?rs?|couleurs?|farben?|colou?r[ei]|colores|cor(es)?|色|いろ|颜色")
# Columns that are not for the cards: ids, tags, levels, examples and the like.
_METADATA = _any_of(
    ASIDES,
    r"tags?|(gu|uu|note ?|card ?|word ?)id|index|order|rank|row|(\w+ )?level|lvl|hsk|jlpt|cefr|grade|difficulty",
    r"units?|lessons?|chapter|week|page|deck|set|group|categor(y|ies)|topic|theme|(word |note ?)?type|gender",
    r"pos|part of speech|word class|frequency|audio|sound|url|link|date|(example( sentence)?|sentence)s?",
    r"niveau|nivel|livello|leçon|lektion|lección|kapitel|kategorie|catégorie|categoría|thema|thème|tema|wortart",
    r"beispiel(satz)?|exemple|ejemplo|notas?|etiquetas?|seite|p[aá]gina|datum|fecha|woche|semaine|semana",
)
_CERTAIN_METADATA = _any_of(ASIDES, r"tags?|guid|level")


def is_header(row: list[str], next_row: list[str], only_languages: bool = False) -> bool:
    """Return whether a row holds headings, and not words to learn.

    Set `only_languages` where a header is unlikely, so that "front - back" in a list of opposites stays a pair.
    """
    cells = filled(row)
    if len(cells) == 1:
        return _matches(_CERTAIN, cells[0].rstrip(": "))
    names = [_bare_name(cell, number) for number, cell in enumerate(cells, 1)]
    if any(_matches(_CERTAIN, name) for name in names) or all(heads_colours(name) for name in names):
        return True
    if _are_language_codes(names):
        return True
    is_list_of_languages = sum(_matches(_LANGUAGES, cell) for cell in next_row) > 1
    if is_list_of_languages:
        return False

    language_count = sum(_names_a_language(name) for name in names)
    if only_languages:
        return language_count >= 2
    form_count = language_count + sum(_heads_forms(name) for name in names)
    known_count = form_count + sum(heads_metadata(name) or heads_colours(name) for name in names)
    return form_count > 0 and known_count >= max(2, len(names) / 2)


def is_known(heading: str) -> bool:
    """Return whether a text is one of the usual headings. Alone that proves nothing: it may be a word to learn."""
    name = _bare_name(heading)
    return _heads_forms(name) or _names_a_language(name) or heads_metadata(name)


def heads_metadata(heading: str) -> bool:
    """Return whether a heading may be that of ids, tags, levels, notes or the like."""
    return _matches(_METADATA, _bare_name(heading))


def certainly_heads_metadata(heading: str) -> bool:
    """Return whether a heading can only be that of metadata. "Unit" or "Sound" may also head one half of a pair."""
    return _matches(_CERTAIN_METADATA, _bare_name(heading))


def heads_pictures(heading: str) -> bool:
    """Return whether a heading is that of pictures' files."""
    return _matches(_PICTURES, _bare_name(heading))


def heads_readings(heading: str) -> bool:
    """Return whether a heading is that of readings to print above words. "Pinyin" and "Kana" are as often forms."""
    return _matches(_READINGS, _bare_name(heading))


def heads_colours(heading: str) -> bool:
    """Return whether a heading is that of colours."""
    return _matches(_COLOURS, _bare_name(heading))


def _heads_forms(name: str) -> bool:
    return any(_matches(pattern, name) for pattern in (_FORMS, _PICTURES, _READINGS))


def _are_language_codes(names: list[str]) -> bool:
    has_english = any(name.lower() in ("en", "eng") for name in names)
    return has_english and all(_matches(_LANGUAGE_CODES, name) for name in names)


def _names_a_language(name: str) -> bool:
    """Return whether a heading is a language, alone or as in "French word"."""
    if _matches(_LANGUAGES, name):
        return True
    first_word, _, rest = name.partition(" ")
    return _matches(_LANGUAGES, first_word) and (_matches(_CERTAIN, rest) or _matches(_FORMS, rest))


def _bare_name(heading: str, column_number: int = 0) -> str:
    """Reduce "Word 2" (in column 2), "English (UK):" and "part_of_speech" to the plain words."""
    name = heading.rstrip(": ")
    name = re.sub(rf"(?<=\D) ?({column_number}|\(.*\))$", "", name)
    return name.replace("_", " ")


def _matches(pattern: re.Pattern[str], text: str) -> bool:
    return pattern.fullmatch(text) is not None
