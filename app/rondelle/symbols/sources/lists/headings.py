"""Tell a row of headings from a row of words, and what a heading says of its column."""

import re

from rondelle.symbols.sources.lists.tables.rows import ASIDES, filled


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


# These head a column by themselves...
_SURE = _any_of(
    r".+ (words|vocabulary|word list)|words?|word ?list|terms?|phrases?|vocab(ulary)?|symbols?|mots?|vocabulaire",
    r"wort|wörter|vokabeln?|palabras?|vocabulario|parol[ae]|palavras?|woord(en)?|слов[оа]|単語|单词|كلمة|शब्द",
)
# ...and the rest only in a row of such, for any one may be a word to learn.
_FORMS = _any_of(
    r"names?|text|translations?|meanings?|definitions?|questions?|answers?|sums?|problems?|results?|products?",
    r"front|back|faces?|expressions?|readings?|pronunciation|characters?|source|target|singular|plural|opposite",
    r"nouns?|noms?|nomen|substantive?|sustantivos?|articles?|artikel|art[ií]culos?|articol[oi]|artigos?",
    r"country|capital|infinitive|(simple )?(past|present)( simple| tense| participle)?|(first|last|full) name|surname",
    r"traduction|übersetzung|bedeutung|frage|antwort|traducción|significado|traduzione|tradução|перевод|意味|読み",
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
# Several are words too, so English must be among them.
_CODES = _any_of(r"en|eng|fr|de|es|it|pt|nl|pl|ru|uk|ja|jp|zh|cn|ko|ar|tr|sv")
_PICTURES = _any_of(r"pictures?|images?|img|photos?|fotos?|files?|file ?names?|icons?|bild|imagen|immagine|imagem")
_READINGS = _any_of(
    r"readings?|furigana|ruby|yomi(gana)?|lecture|lesung|lectura|lettura|leitura",
    r"読み(方|仮名)?|よみ(がな|かた)?|ふりがな|フリガナ|ルビ|注音|读音",
)
_COLOURS = _any_of(r"colou?rs?|couleurs?|farben?|colou?r[ei]|colores|cor(es)?|色|いろ|颜色")
_ASIDES = _any_of(
    ASIDES,
    r"tags?|(gu|uu|note ?|card ?|word ?)id|index|order|rank|row|(\w+ )?level|lvl|hsk|jlpt|cefr|grade|difficulty",
    r"units?|lessons?|chapter|week|page|deck|set|group|categor(y|ies)|topic|theme|(word |note ?)?type|gender",
    r"pos|part of speech|word class|frequency|audio|sound|url|link|date|(example( sentence)?|sentence)s?",
    r"niveau|nivel|livello|leçon|lektion|lección|kapitel|kategorie|catégorie|categoría|thema|thème|tema|wortart",
    r"beispiel(satz)?|exemple|ejemplo|notas?|etiquetas?",
)


def is_header(row: list[str], below: list[str], is_doubtful: bool = False) -> bool:
    """If it is doubtful, as "front - back" among opposites is, only languages count."""
    cells = [_bare(cell, n) for n, cell in enumerate(filled(row), 1)]
    if len(cells) == 1:
        return bool(_SURE.fullmatch(filled(row)[0].rstrip(": ")))
    if any(map(_SURE.fullmatch, cells)) or all(map(is_of_colours, cells)):
        return True
    if all(map(_CODES.fullmatch, cells)) and {"en", "eng"} & {cell.lower() for cell in cells}:
        return True
    if sum(bool(_LANGUAGES.fullmatch(cell)) for cell in below) > 1:  # the languages are what is to be learnt
        return False
    languages = sum(map(_names_a_language, cells))
    forms = languages + sum(any(kind.fullmatch(cell) for kind in (_FORMS, _PICTURES, _READINGS)) for cell in cells)
    known = forms + sum(is_aside(cell) or is_of_colours(cell) for cell in cells)
    return languages >= 2 if is_doubtful else forms > 0 and known >= max(2, len(cells) / 2)


def _names_a_language(cell: str) -> bool:
    """Alone, or as in "French word"."""
    first, _, rest = cell.partition(" ")
    is_column = _LANGUAGES.fullmatch(first) and (_SURE.fullmatch(rest) or _FORMS.fullmatch(rest))
    return bool(_LANGUAGES.fullmatch(cell) or is_column)


def is_surely_aside(heading: str) -> bool:
    """Not "Unit" or "Sound", which may head one half of a pair."""
    return bool(re.fullmatch(f"{ASIDES}|tags?|guid|level", _bare(heading), re.IGNORECASE))


def is_aside(heading: str) -> bool:
    return bool(_ASIDES.fullmatch(_bare(heading)))


def is_of_pictures(heading: str) -> bool:
    return bool(_PICTURES.fullmatch(_bare(heading)))


def is_of_readings(heading: str) -> bool:
    """Not "Pinyin" or "Kana", which are as often a face to be matched."""
    return bool(_READINGS.fullmatch(_bare(heading)))


def is_of_colours(heading: str) -> bool:
    return bool(_COLOURS.fullmatch(_bare(heading)))


def _bare(heading: str, number: int = 0) -> str:
    """ "Word 2", "English (UK):" and "part_of_speech" without their trimmings."""
    return re.sub(rf"(?<=\D) ?({number}|\(.*\))$", "", heading.rstrip(": ")).replace("_", " ")
