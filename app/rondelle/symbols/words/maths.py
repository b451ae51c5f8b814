"""Find the fractions, powers and indices in a text."""

import re
import unicodedata
from typing import NamedTuple


class Script(NamedTuple):
    terms: "list[Term]"
    is_raised: bool


class Fraction(NamedTuple):
    top: "list[Term]"
    bottom: "list[Term]"


Term = str | Script | Fraction

_GROUP = r"\([^()]+\)|\{[^{}]+\}"
_NUMBER = r"[0-9]+(?:[.,][0-9]+)?"
_THOUSANDS = r"[0-9]{1,3}(?: [0-9]{3})+(?![0-9/])"
_LETTER = r"[A-Za-zα-ω?□]"
_POWER = rf"\^(?:{_GROUP}|[0-9]*[-+−](?= |$)|[-+−]?(?:{_NUMBER}|{_LETTER}))"  # the second is an ion's charge
_PATTERN = re.compile(
    # Not a date, "and/or" or km/h; nor 1/2x or 1 250/4, which people mean both ways. A mixed number loses its space.
    r"(?:(?<=[0-9]) (?=[0-9]{1,2}/[0-9])|(?<![A-Za-z0-9/^_√∛])(?<![0-9][.,])(?!(?<=[0-9] )[0-9]{3}/))"
    rf"(?P<top>(?:[0-9]*√)?(?:{_GROUP}|{_NUMBER}{_LETTER}?|{_LETTER})(?:{_POWER})?)"
    rf"/(?P<bottom>√?(?:{_GROUP}|{_THOUSANDS}|{_NUMBER}|{_LETTER})(?:{_POWER})?)(?![A-Za-z0-9/√]|[.,][0-9])"
    rf"|(?<=\S)(?P<power>{_POWER})"
    rf"|(?<=[^\W_]|[)\]])_(?P<index>{_GROUP}|[0-9]+|{_LETTER}(?![a-z]))"
    r"|(?P<vulgar>[¼-¾⅐-⅞])|(?P<raised>[⁰¹²³⁴-⁹⁺⁻ⁿ]+)|(?P<lowered>[₀-₉]+)"
)


def has_maths(text: str) -> bool:
    return bool(_PATTERN.search(text))


def terms(text: str) -> list[Term]:
    found: list[Term] = []
    end = 0
    for match in _PATTERN.finditer(text):
        found += [text[end : match.start()], _term(match)]
        end = match.end()
    return [term for term in (*found, text[end:]) if term]


def words(text: str) -> list[list[Term]]:
    """Its terms, in runs between which a line may break."""
    runs: list[list[Term]] = [[]]
    for term in terms(text):
        for piece in re.findall("[^ ]+ *| +", term) if isinstance(term, str) else [term]:
            runs[-1].append(piece)
            if isinstance(piece, str) and piece.endswith(" "):
                runs.append([])
    return [run for run in runs if run]


def _term(match: re.Match[str]) -> Term:
    if match["top"]:
        return Fraction(_inner(match["top"]), _inner(match["bottom"]))
    if match["power"] or match["index"]:
        return Script(_inner(match["index"] or match["power"][1:]), bool(match["power"]))
    spelt = unicodedata.normalize("NFKC", match[0])
    if match["vulgar"]:
        top, bottom = spelt.split("⁄")
        return Fraction([top], [bottom])
    return Script([spelt], bool(match["raised"]))


def _inner(text: str) -> list[Term]:
    """The bar or the raising now does what brackets did."""
    return terms((text[1:-1] if re.fullmatch(_GROUP, text) else text).replace("-", "−"))
