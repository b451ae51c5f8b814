"""Know the names of colours in all of Rondelle's languages, so that "red" is never printed in green."""

import math
import re
from functools import cache, lru_cache

from rondelle.base import colours
from rondelle.symbols.library import grammar

# For each colour, some shades that count as it, and its names. One that names another thing too, as "rose" does, is
# here all the same: black does it no harm.
NAMES = {
    ("#d1262e", "#ff0000", "#8b0000"): (
        "red rouge rot rojo roja rosso rossa rossi rosse vermelho vermelha merah kırmızı красн أحمر حمراء قرمز سرخ "
        "scarlet crimson maroon écarlate cramoisi scharlachrot escarlata carmesí scarlatto cremisi escarlate "
        "赤 あか レッド 红 紅 빨강 빨간"
    ),
    ("#d45a00", "#ffa500"): (
        "orange orangefarben naranja anaranjado anaranjada arancione arancioni arancio laranja oranye jingga turuncu "
        "оранжев برتقالي برتقالية نارنجی オレンジ だいだい 橙 橘 橘黄 橘黃 주황"
    ),
    ("#b88a00", "#ffff00", "#ffd700"): (
        "yellow gold golden jaune doré gelb amarillo amarilla dorado giallo gialla gialli gialle amarelo amarela "
        "dorée dorada dorato dorata dorati dorate dourado dourada "
        "kuning sarı жёлт золот أصفر صفراء زرد 黄 黃 きいろ イエロー 金色 노랑 노란"
    ),
    ("#23803a", "#00ff00", "#90ee90"): (
        "green vert grün gruen verde verdi hijau yeşil зелён أخضر خضراء سبز 緑 みどり グリーン 绿 綠 초록 녹색 연두"
    ),
    ("#1565c0", "#0000ff", "#87ceeb", "#00808a", "#28306e"): (
        "blue navy turquoise bleu blau türkis azul celeste turquesa blu azzurro azzurra biru mavi lacivert син голуб "
        "azzurri azzurre azuis indigo indaco cyan cian ciano teal turchese "
        "أزرق زرقاء آبی 青 あお ブルー 水色 みずいろ 蓝 藍 파랑 파란 하늘색"
    ),
    ("#7b2fa3", "#800080", "#ee82ee"): (
        "purple violet violette mauve lilac violett lila morado morada violeta púrpura viola roxo roxa ungu mor "
        "фиолетов сиренев بنفسجي بنفسجية أرجواني بنفش 紫 むらさき 보라"
    ),
    ("#c2187a", "#ffc0cb", "#ff69b4"): (
        "pink rose rosa rosarot rosado rosada pembe розов وردي وردية زهري صورتی ピンク ももいろ 桃色 粉色 粉红 粉紅 "
        "magenta fuchsia fucsia 분홍 핑크"
    ),
    ("#6d4426", "#8b4513"): (
        "brown beige marron brun braun marrón marrone marroni marrom castanho castanha cokelat coklat kahverengi "
        "коричнев بني بنية قهوهای 茶色 ちゃいろ 棕 褐 咖啡色 갈색"
    ),
    ("#66676d", "#c0c0c0"): (
        "grey gray silver gris grau grigio grigia cinza cinzento cinzenta abuabu gri сер رمادي رمادية خاکستری طوسی "
        "grigi grigie 灰 はいいろ グレー 회색"
    ),
    ("#000000",): (
        "black noir schwarz negro negra nero nera neri preto preta hitam siyah чёрн أسود سوداء سیاه مشکی 黒 くろ "
        "nere ブラック 黑 검정 검은 까만"
    ),
    ("#ffffff",): (
        "white blanc blanche weiß blanco blanca bianco bianca bianchi branco branca putih beyaz бел أبيض بيضاء سفید "
        "bianche 白 しろ ホワイト 하양 하얀 흰"
    ),
}

MOST_CHROMA_OF_A_GREY = 32  # levels of 255, between the strongest and the weakest of red, green and blue

_SHADES = [shade for shades in NAMES for shade in shades]
_STARTS = "hell|dunkel|light|dark|ال|浅|淺|深"  # "light", "dark" and "the", where they are joined to the name
_ENDINGS = "e?s|e[mnr]?|色|いろ|い|색"
_RUSSIAN_ENDINGS = "[ыио]й|ая|яя|[оеыи]е"  # its names are listed as stems, which are no names by themselves
_ONLY_SPELT_ALIKE = ("more", "mores")  # Turkish "mor" takes no such endings


def _plain(text: str) -> str:
    return grammar.unaccented(grammar.spelling(text))


def _pattern_for(names: str) -> re.Pattern[str]:
    """Return a pattern that matches any of these names as a whole word, however it is inflected."""
    stems = [name for name in _plain(names).split() if re.match("[а-я]", name)]
    words = [name for name in _plain(names).split() if name not in stems]
    inflected_word = f"(?:{_STARTS})?(?:{'|'.join(words)})(?:{_ENDINGS})?"
    inflected_stem = f"(?:{'|'.join(stems)})(?:{_RUSSIAN_ENDINGS})"
    return re.compile(f"{inflected_word}|{inflected_stem}")


@cache
def _patterns() -> dict[tuple[str, ...], re.Pattern[str]]:
    """Return the pattern of each colour by its shades. They are compiled at first use, to keep start-up quick."""
    return {shades: _pattern_for(names) for shades, names in NAMES.items()}


@lru_cache(8192)  # every card asks again
def shades_named(text: str) -> frozenset[str]:
    """Return the shades of each colour that the text names, as "red", "hellblau" and "a red bus" do."""
    words = re.findall(r"\w+", _plain(text))
    candidates = {*words, "".join(words)}.difference(_ONLY_SPELT_ALIKE)  # joined, since a few names have two parts
    named = [shades for shades, pattern in _patterns().items() if any(map(pattern.fullmatch, candidates))]
    return frozenset(shade for shades in named for shade in shades)


def is_only_a_name(text: str) -> bool:
    """Return whether the text is a colour's name and no more."""
    return bool(shades_named(text)) and len(text.split()) == 1


def would_mislead(text: str, colour: str) -> bool:
    """Return whether the text names a colour, and this one is neither that nor black or white."""
    named = shades_named(text)
    if not named:
        return False
    levels = colours.hex_to_rgb(colour)
    # A very dark green lies near black, and is green all the same.
    shades = [shade for shade in _SHADES if _is_grey(shade) == _is_grey(colour)]
    nearest = min(shades, key=lambda shade: math.dist(colours.hex_to_rgb(shade), levels))
    return nearest not in named and nearest not in (colours.BLACK, colours.WHITE)


def _is_grey(colour: str) -> bool:
    """Return whether the colour has no hue to speak of, as black and white have none."""
    levels = colours.hex_to_rgb(colour)
    return max(levels) - min(levels) <= MOST_CHROMA_OF_A_GREY
