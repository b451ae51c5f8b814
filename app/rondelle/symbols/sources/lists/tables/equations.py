"""Write an equation as it would be typed in a list: 1 3/4, 5², √49 or (2+4)/3.

Word stores equations as OMML, and OpenDocument as MathML. What has no such spelling, as a matrix has not, becomes
`UNREADABLE`.
"""

import re
import unicodedata

from rondelle.symbols.sources.lists.tables.package import Element, attribute, find, is_on, local_name, value_at
from rondelle.symbols.sources.lists.tables.rows import UNREADABLE
from rondelle.symbols.sources.lists.tables.runs import EDGE, close_edges, shifted

BLANK = "□"  # a place to fill in
_ROOT_SIGNS = {"": "√", "2": "√", "3": "∛", "4": "∜"}
_OVERLINE = "\N{COMBINING OVERLINE}"
_ACCENTS = {"¯": _OVERLINE, "‾": _OVERLINE, "˙": "\u0307", "^": "\u0302", "ˆ": "\u0302", "~": "\u0303", "→": "\u20d7"}
_SMALL_FIGURES = "⁰¹²³⁴-⁹⁺⁻₀-₉"
_NEEDS_NO_BRACKETS = re.compile(rf"[√∛]?([0-9]+([.,][0-9]+)?|[^\W\d_]|[?{BLANK}]|\([^()]*\))[{_SMALL_FIGURES}]*")
_INVISIBLE_OPERATOR = re.compile("[\u2061-\u2064]")
_FUNCTION = re.compile("(arc)?(sin|cos|tan|cot)h?|log|ln|lg|exp")
_STYLED_LETTER = re.compile("[\U0001d400-\U0001d7ffℎ]")  # such as an italic x

# Elements that only hold others.
_OMML_GROUPS = {"oMath", "r", "e", "num", "den", "sup", "sub", "deg", "fName", "box", "ins", "moveTo"}
_OMML_UNSEEN = ("del", "moveFrom", "moveToRange", "bookmark", "comment", "proofErr", "lastRenderedPageBreak")
_MATHML_GROUPS = {"math", "semantics", "mrow", "mstyle", "mpadded", "mtd"}


def from_omml(element: Element) -> str:
    """Return the text of a Word equation, or of a part of one."""

    def part(name: str) -> str:
        child = find(element, name)
        return "" if child is None else from_omml(child)

    def parts(name: str) -> list[str]:
        return [from_omml(child) for child in element.iterfind(f"{{*}}{name}")]

    kind = local_name(element)
    if kind.endswith("Pr") or kind.startswith(_OMML_UNSEEN):
        return ""
    if is_on(find(element, "rPr/vanish")) or find(element, f"{kind}Pr/ctrlPr/del") is not None:
        return ""
    if kind in _OMML_GROUPS:
        return "".join(from_omml(child) for child in element)
    match kind:
        case "t":
            return _plain(element.text)
        case "br":
            return "\n"
        case "f" if value_at(element, "fPr/type") != "noBar":
            return fraction(part("num"), part("den"))
        case "sSup" | "sSub" | "sSubSup":
            return _with_scripts(part("e"), part("sub"), part("sup"))
        case "sPre":
            return _with_scripts("", part("sub"), part("sup")) + part("e")
        case "rad":
            return _root(part("e"), part("deg"))
        case "d":
            inside = value_at(element, "dPr/sepChr", "|").join(parts("e"))
            return value_at(element, "dPr/begChr", "(") + inside + value_at(element, "dPr/endChr", ")")
        case "func":
            return part("fName") + EDGE + part("e")
        case "bar" if value_at(element, "barPr/pos") == "top":
            return _accented(part("e"), _OVERLINE)
        case "acc":
            return _accented(part("e"), value_at(element, "accPr/chr", "^"))
        case "borderBox":
            return part("e").strip() or BLANK
        case "eqArr":
            return "\n".join(parts("e")).replace("&", "")  # & only aligns the lines
    return UNREADABLE


def from_mathml(element: Element) -> str:
    """Return the text of an OpenDocument formula, or of a part of one."""
    kind = local_name(element)
    if kind in ("annotation", "annotation-xml", "mphantom"):
        return ""
    parts = [from_mathml(child) for child in element]
    if kind in _MATHML_GROUPS:
        return "".join(parts)
    match kind, parts:
        case "mi" | "mn" | "mo" | "mtext", _:
            return _plain(element.text)
        case "mspace", _:
            return " "
        case "mfrac", [top, bottom] if not re.fullmatch("0[a-z]*", attribute(element, "linethickness")):
            return fraction(top, bottom)
        case "msup", [base, power]:
            return _with_scripts(base, "", power)
        case "msub", [base, index]:
            return _with_scripts(base, index, "")
        case "msubsup", [base, index, power]:
            return _with_scripts(base, index, power)
        case "msqrt", _:
            return _root("".join(parts), "")
        case "mroot", [radicand, degree]:
            return _root(radicand, degree)
        case "mfenced", _:
            inside = attribute(element, "separators", ",")[:1].join(parts)
            return attribute(element, "open", "(") + inside + attribute(element, "close", ")")
        case "mover", [base, accent]:
            return _accented(base, accent)
        case "mtable", _:
            return "\n".join(parts)
        case "mtr", [only_cell]:
            return only_cell
    return UNREADABLE


def fraction(top: str, bottom: str) -> str:
    """Return a fraction on one line, with the brackets that it then needs."""
    return f"{EDGE}{_bracketed(top)}/{_bracketed(bottom)}{EDGE}"


def _root(radicand: str, degree: str) -> str:
    sign = _ROOT_SIGNS.get(degree.strip())
    if sign is None:
        sign = " " + shifted(degree, "up") + "√"
    return sign + _bracketed(radicand) + EDGE


def _with_scripts(base: str, index: str, power: str) -> str:
    """Return a base with its index and its power. Without brackets, a fraction's power would be its denominator's."""
    base = base.removesuffix(EDGE)
    ends_in_a_power = re.search("[⁰¹²³⁴-⁹]$", base)
    if ends_in_a_power or (re.search("[/^]", base) and not base.endswith((")", "]"))):
        base = f"({close_edges(base)})"
    return base + shifted(index, "down") + shifted(power, "up")


def _accented(base: str, accent: str) -> str:
    """Return text with a bar, a dot or the like above each character."""
    mark = _ACCENTS.get(accent, accent)
    if len(mark) != 1 or not unicodedata.combining(mark):
        return UNREADABLE
    return "".join(character + mark for character in close_edges(base))


def _bracketed(term: str) -> str:
    term = close_edges(term).strip() or BLANK
    return term if _NEEDS_NO_BRACKETS.fullmatch(term) else f"({term})"


def _plain(text: str | None) -> str:
    text = _INVISIBLE_OPERATOR.sub(EDGE, text or "")
    if _FUNCTION.fullmatch(text):  # a space follows it on the page
        text += EDGE
    return _STYLED_LETTER.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
