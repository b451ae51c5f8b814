"""Find the fractions, powers and indices in a text, such as 3/4, x^2 and H_2O."""

import re
import unicodedata
from typing import NamedTuple


class Script(NamedTuple):
    """A superscript or a subscript."""

    terms: "list[Term]"
    is_raised: bool


class Fraction(NamedTuple):
    """A fraction, to be stacked."""

    top: "list[Term]"
    bottom: "list[Term]"


Term = str | Script | Fraction

# These go into a verbose pattern, in which a space must be written as [ ].
_GROUP = r"\([^()]+\)|\{[^{}]+\}"
_NUMBER = r"[0-9]+(?:[.,][0-9]+)?"
_SPACED_THOUSANDS = r"[0-9]{1,3}(?:[ ][0-9]{3})+(?![0-9/])"
_LETTER = r"[A-Za-zα-ω?□]"  # or a blank to fill in
_ION_CHARGE = r"[0-9]*[-+−](?=[ ]|$)"
_POWER = rf"\^(?:{_GROUP}|{_ION_CHARGE}|[-+−]?(?:{_NUMBER}|{_LETTER}))"

_FRACTION = rf"""
    (?:
        (?<=[0-9])[ ](?=[0-9]{{1,2}}/[0-9])  # a mixed number, such as 1 1/2, which loses its space
    |
        (?<![A-Za-z0-9/^_√∛])                # not within a word (and/or, km/h), a date, a power or a root
        (?<![0-9][.,])                       # nor within a decimal
        (?!(?<=[0-9][ ])[0-9]{{3}}/)         # nor 1 250/4, which people mean both ways
    )
    (?P<top>(?:[0-9]*√)?(?:{_GROUP}|{_NUMBER}{_LETTER}?|{_LETTER})(?:{_POWER})?)
    /
    (?P<bottom>√?(?:{_GROUP}|{_SPACED_THOUSANDS}|{_NUMBER}|{_LETTER})(?:{_POWER})?)
    (?![A-Za-z0-9/√]|[.,][0-9])              # nor the start of a date; nor 1/2x, which people also mean both ways
"""
_PATTERN = re.compile(
    rf"""
    {_FRACTION}
    | (?<=\S)(?P<power>{_POWER})
    | (?<=[^\W_]|[)\]])_(?P<index>{_GROUP}|[0-9]+|{_LETTER}(?![a-z]))  # but not snake_case
    | (?P<vulgar>[¼-¾⅐-⅞])
    | (?P<raised>[⁰¹²³⁴-⁹⁺⁻ⁿ]+)
    | (?P<lowered>[₀-₉]+)
    """,
    re.VERBOSE,
)
_FRACTION_SLASH = "\u2044"


def has_maths(text: str) -> bool:
    """Return whether a text has a fraction, a power or an index."""
    return bool(_PATTERN.search(text))


def terms(text: str) -> list[Term]:
    """Return a text split into its fractions, its powers and indices, and the plain text between them."""
    found: list[Term] = []
    end = 0
    for match in _PATTERN.finditer(text):
        found.append(text[end : match.start()])
        found.append(_parse_match(match))
        end = match.end()
    found.append(text[end:])
    return [term for term in found if term != ""]


def unbreakable_runs(text: str) -> list[list[Term]]:
    """Return a text's terms in runs. A line may break between two runs, which is after a space."""
    runs: list[list[Term]] = [[]]
    for term in terms(text):
        if not isinstance(term, str):
            runs[-1].append(term)
            continue
        for word in re.findall("[^ ]+ *| +", term):
            runs[-1].append(word)
            if word.endswith(" "):
                runs.append([])
    return [run for run in runs if run]


def _parse_match(match: re.Match[str]) -> Term:
    if match["top"]:
        return Fraction(_parse_part(match["top"]), _parse_part(match["bottom"]))
    if match["power"]:
        return Script(_parse_part(match["power"].removeprefix("^")), is_raised=True)
    if match["index"]:
        return Script(_parse_part(match["index"]), is_raised=False)

    # Characters such as ½ and ² are set from ordinary digits, so that they look like the typed kind.
    plain = unicodedata.normalize("NFKC", match[0])
    if match["vulgar"]:
        top, bottom = plain.split(_FRACTION_SLASH)
        return Fraction([top], [bottom])
    return Script([plain], is_raised=bool(match["raised"]))


def _parse_part(text: str) -> list[Term]:
    """Return the terms of one half of a fraction, or of a script. Brackets around it all are no longer needed."""
    if re.fullmatch(_GROUP, text):
        text = text[1:-1]
    return terms(text.replace("-", "−"))
