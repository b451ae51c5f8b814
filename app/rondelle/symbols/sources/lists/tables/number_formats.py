"""A number as a workbook's format code shows it (ECMA-376, part 1, 18.8.31), with a point for the decimal mark.

The one library for this, ssf, has had no release since 2020, and needs a package that has no wheel.
"""

import operator
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

_TOKEN = re.compile(r'(?is)"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|h+|m+|s+|.')
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+\.?\d*)\]")
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne}
_DIGITS = ("0", "#", "?")
_SECONDS = {"h": 3600, "m": 60, "s": 1}


def format_number(number: float, code: str | None) -> str:
    value = Decimal(f"{number:.15g}")
    tokens, is_signed = _section(value, code or "General")
    with localcontext(prec=400, rounding=ROUND_HALF_UP):
        if any(re.fullmatch(r"(?i)\[?(h+|m+|s+)\]?", token) for token in tokens):
            return _time(abs(value), tokens)
        if not any(token in _DIGITS for token in tokens):
            general = f"{abs(number):.15g}".upper()
            text = "".join(general if token.lower() in ("general", "@") else _literal(token) for token in tokens)
        elif fraction := re.search(r"(?:([#0?]+)\D+?)?[#0?]+/([1-9]\d*|[#0?]+)", "".join(t[0] for t in tokens)):
            text = _around(_fraction(abs(value), *fraction.groups()), tokens, *fraction.span())
        else:
            text = _decimal(abs(value) * 100 ** tokens.count("%"), tokens)
    return f"-{text.strip()}" if is_signed and re.search("[1-9]", text.partition("/")[0]) else text


def _section(value: Decimal, code: str) -> tuple[list[str], bool]:
    """The part of the code that applies, and whether a minus goes before it."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    conditions = [next(filter(None, map(_CONDITION.fullmatch, section)), None) for section in sections]
    if any(conditions):
        fitting = (s for s, test in zip(sections, conditions) if not test or _TESTS[test[1]](value, Decimal(test[2])))
        return next(fitting, sections[-1]), value < 0
    numeric = [section for section in sections[:3] if "@" not in section] or sections
    wanted = 1 if value < 0 else 2 if value == 0 else 0
    return (numeric[wanted], False) if 0 < wanted < len(numeric) else (numeric[0], value < 0)


def _literal(token: str) -> str:
    if token.startswith("["):
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": ""}.get(token[0], token)


def _around(figures: str, tokens: list[str], start: int, end: int) -> str:
    return "".join((*map(_literal, tokens[:start]), figures, *map(_literal, tokens[end:])))


def _fraction(value: Decimal, has_whole: str | None, below: str) -> str:
    if below[0] in _DIGITS:
        above, denominator = Fraction(value).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    else:
        above, denominator = int((value * int(below)).to_integral_value()), int(below)
    if not has_whole:
        return f"{above}/{denominator}"
    whole, above = divmod(above, denominator)
    return f"{whole or ''} {above}/{denominator}" if above else str(whole)


def _decimal(value: Decimal, tokens: list[str]) -> str:
    power = ""
    if at := next((n for n, token in enumerate(tokens) if token.lower() in ("e+", "e-")), 0):
        places = sum(token in _DIGITS for token in tokens[:at])
        exponent = Decimal(f"{value:.{max(places - 1, 0)}e}").adjusted() if value else 0
        sign = "-" if exponent < 0 else "+" * tokens[at].endswith("+")
        power = f"E{sign}{abs(exponent):0{max(tokens[at:].count('0'), 1)}}"
        value, tokens = value.scaleb(-exponent), tokens[:at]
    figures = [n for n, token in enumerate(tokens) if token in (*_DIGITS, ".")] or [0]
    end = figures[-1] + 1
    while tokens[end : end + 1] == [","]:  # each stands for thousands
        value, tokens = value / 1000, tokens[:end] + tokens[end + 1 :]
    pattern = tokens[figures[0] : end]
    point = pattern.index(".") if "." in pattern else len(pattern)
    decimals = [token for token in pattern[point:] if token in _DIGITS]
    whole, _, part = f"{value:.{len(decimals)}f}".partition(".")
    text = _whole(whole.lstrip("0").zfill(pattern[:point].count("0")), pattern[:point])
    if point < len(pattern):
        text += "." + part.rstrip("0").ljust(decimals.count("0"), "0")
    return _around(text + power, tokens, figures[0], end)


def _whole(digits: str, pattern: list[str]) -> str:
    if "," in pattern:
        return re.sub(r"\B(?=(\d{3})+$)", ",", digits)
    text = ""
    for token in reversed(pattern):  # such as the dashes in a phone number
        if token in _DIGITS:
            digits, text = digits[:-1], digits[-1:] + text
        else:
            text = _literal(token) + text
    return digits + text


def _time(days: Decimal, tokens: list[str]) -> str:
    tenths = re.search(r"\.(0+)", "".join(token[0] for token in tokens))
    seconds, _, part = f"{days * 86400:.{len(tenths[1]) if tenths else 0}f}".partition(".")
    is_twelve_hour = any(token.lower() in ("am/pm", "a/p") for token in tokens)
    text = ""
    for token in tokens:
        if unit := re.fullmatch(r"(\[?)((h|m|s)\3*)\]?", token.lower()):
            count = int(seconds) // _SECONDS[unit[3]]
            if not unit[1]:
                count = count % 60 if unit[3] != "h" else (count - 1) % 12 + 1 if is_twelve_hour else count % 24
            text += str(count).zfill(min(len(unit[2]), 2))
        elif token.lower() in ("am/pm", "a/p"):
            text += token.split("/")[int(seconds) // 43200 % 2]
        elif token == "0" and part:
            text, part = text + part[0], part[1:]
        else:
            text += _literal(token)
    return text
