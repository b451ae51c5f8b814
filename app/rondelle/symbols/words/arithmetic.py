"""Work out what a number or a sum comes to, as schools write them: 6 × 7, 12 : 4, 1½, 0,5, 50%, 3² or √9."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from rondelle.base.text import plain_spelling

LARGEST_EXPONENT = 64
LARGEST_BASE = 10**12  # with the exponent, this keeps a tower of powers from filling the memory

_SIGNS = str.maketrans(dict.fromkeys("×x·⋅∙✕", "*") | dict.fromkeys("÷:⁄∕", "/") | {"[": "(", "]": ")"})
_OPERATIONS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
_BLANK_FOR_THE_ANSWER = re.compile(r"=[?_.…□]*$")
_NO_SUM = re.compile(
    r"""
    \d+([-/.])\d+(\1\d+)+       # a date or a phone number
    | \d\d?:[0-5]\d             # a time of day
    | \d+-\d{4,}                # a span of years, or a phone number
    | (\+\d+|\(\d+\))\ ?\d[-\d\ ]{5,}  # a phone number with its area
    """,
    re.VERBOSE,
)
_RANGE = re.compile(r"(\d+)-(\d+)")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([ .,'])\d{3}(\1\d{3})*(?![\d/])")
_MIXED_NUMBER = re.compile(r"(?<![\d.,/])(\d+) (\d+/\d+)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")


@lru_cache(8192)  # the checks ask again after every edit
def value_of(text: str, decimal_mark: str = ".") -> Fraction | None:
    """Return what a number or a sum comes to; or None for any other text, such as a date or a phone number.

    Decimals may have either mark. `decimal_mark` decides only where it could also part thousands, as in 1,250.
    """
    if not any(character.isnumeric() for character in text) or _only_looks_like_a_sum(text):
        return None
    expression = _as_python(text, decimal_mark)
    if not re.fullmatch(r"[-+*/()~. 0-9]+", expression):
        return None
    try:
        return _evaluate(ast.parse(expression, mode="eval").body)
    except (SyntaxError, ValueError, ZeroDivisionError):
        return None


def answer_among(texts: Sequence[str]) -> str | None:
    """Return the answer, if the texts hold one or more sums and what they all come to, as "6 × 7" and "42" do."""
    for decimal_mark in ".,":
        values = {text: value_of(text, decimal_mark) for text in texts}
        amounts = [text for text, value in values.items() if value is not None]
        if len(amounts) > 1 and len({values[text] for text in amounts}) == 1:
            return min(reversed(amounts), key=_count_signs)
    return None


def wrong_pair_among(texts: Sequence[str]) -> tuple[str, ...]:
    """Return a sum and an amount that it does not come to with either decimal mark; or nothing, if the texts agree."""
    amounts = [text for text in texts if value_of(text) is not None]
    for sum_text in filter(_count_signs, amounts):
        for other in amounts:
            if all(value_of(sum_text, mark) != value_of(other, mark) for mark in ".,"):
                return sum_text, other
    return ()


def _count_signs(text: str) -> int:
    """Return how many of the characters are no part of a plain number."""
    return len(re.sub(r"[\d., ]", "", text))


def _only_looks_like_a_sum(text: str) -> bool:
    """Return whether the text is a date, a time, a phone number or a range such as 3-4. A sum may have spaces."""
    text = " ".join(plain_spelling(word) for word in text.split())
    ends = _RANGE.fullmatch(text)
    if ends and int(ends[1]) < int(ends[2]):
        return True
    return bool(_NO_SUM.fullmatch(text)) and not _THOUSANDS.fullmatch(text)


def _as_python(text: str, decimal_mark: str) -> str:
    """Return a sum in Python's notation, with ~ for a square root."""

    def without_separators(number: re.Match[str]) -> str:
        if number[1] == decimal_mark and not number[2]:
            return number[0]
        return number[0].replace(number[1], "")

    def in_western_digits(number: re.Match[str]) -> str:
        return "".join(str(unicodedata.digit(character, ".")) for character in number[0])

    text = _BLANK_FOR_THE_ANSWER.sub("", plain_spelling(text))
    text = re.sub("[⁰¹²³⁴-⁹⁻]+", r"^(\g<0>)", text)
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("⁄", "/")
    text = _THOUSANDS.sub(without_separators, text)
    text = _MIXED_NUMBER.sub(r"(\1+\2)", text)
    text = _NUMBER.sub(in_western_digits, text)
    # A fraction holds together more tightly than a division: 1/2 ÷ 1/4 is 2.
    text = re.sub(r"(?<![\d.^√/])[\d.]+/[\d.]+(?![\d.^/])", r"(\g<0>)", text)
    text = re.sub(r"([\d.]+)%", r"(\1/100)", text)
    return text.translate(_SIGNS).replace("^", "**").replace("√", "~").strip()


def _evaluate(node: ast.expr) -> Fraction:
    """Return the exact value of a parsed sum. Raise ValueError if it has none, or is anything but arithmetic."""
    match node:
        case ast.Constant(value=int() | float() as number):
            return Fraction(str(number))
        case ast.UnaryOp(op=ast.USub()):
            return -_evaluate(node.operand)
        case ast.UnaryOp(op=ast.Invert()):
            return _square_root(_evaluate(node.operand))
        case ast.BinOp(op=ast.Pow()):
            return _power(_evaluate(node.left), _evaluate(node.right))
        case ast.BinOp() if type(node.op) in _OPERATIONS:
            return _OPERATIONS[type(node.op)](_evaluate(node.left), _evaluate(node.right))
    raise ValueError("not arithmetic")


def _square_root(square: Fraction) -> Fraction:
    root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    if root * root != square:
        raise ValueError("not a square")
    return root


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    is_too_large = abs(exponent) > LARGEST_EXPONENT or max(abs(base.numerator), base.denominator) > LARGEST_BASE
    if is_too_large or exponent.denominator != 1:
        raise ValueError("not a school's power")
    return base**exponent.numerator
