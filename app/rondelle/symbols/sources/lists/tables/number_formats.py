"""Format a number as a workbook's format code shows it (ECMA-376, part 1, 18.8.31), with a point for the decimal mark.

A code such as `#,##0.00;[Red](#,##0.00)` is split into tokens, and at its semicolons into sections. One section
applies to the number. It is a time, a fraction, a decimal, or plain text around the word General.

The one library for this, ssf, has had no release since 2020, and needs a package that has no wheel.
"""

import operator
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

_Tokens = list[str]

SIGNIFICANT_DIGITS = 15  # that a spreadsheet keeps
WORKING_DIGITS = 400  # enough to write out the largest float

# Quoted text; an escaped character; anything in square brackets; a keyword; a unit of time; or any one character.
_TOKEN = re.compile(r'(?is)"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|h+|m+|s+|.')
_CONDITION = re.compile(r"\[(?P<comparison><=|>=|<>|<|>|=)(?P<bound>-?\d+\.?\d*)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_FRACTION = re.compile(r"(?:(?P<whole>[#0?]+)\D+?)?[#0?]+/(?P<denominator>[1-9]\d*|[#0?]+)")
# In square brackets, a unit counts all the time that has elapsed, and does not wrap round as on a clock.
_TIME_UNIT = re.compile(r"(?P<elapsed>\[?)(?P<letters>h+|m+|s+)\]?", re.IGNORECASE)
_HALF_DAY_TOKENS = ("am/pm", "a/p")
_PLACEHOLDERS = ("0", "#", "?")  # each stands for a digit; only 0 is shown if there is none
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
_SECONDS_IN_A_DAY = 86400


def format_number(number: float, code: str | None) -> str:
    """Return the text that a spreadsheet shows for a number in a cell with this format code."""
    value = Decimal(f"{number:.{SIGNIFICANT_DIGITS}g}")
    tokens, needs_minus = _choose_section(value, code or "General")
    with localcontext(prec=WORKING_DIGITS, rounding=ROUND_HALF_UP):
        if any(_TIME_UNIT.fullmatch(token) for token in tokens):
            return _format_time(abs(value), tokens)
        fraction = _FRACTION.search(_initials(tokens))
        if not any(token in _PLACEHOLDERS for token in tokens):
            text = _format_general(abs(number), tokens)
        elif fraction:
            figures = _format_fraction(abs(value), bool(fraction["whole"]), fraction["denominator"])
            text = _literals(tokens[: fraction.start()]) + figures + _literals(tokens[fraction.end() :])
        else:
            text = _format_decimal(abs(value) * 100 ** tokens.count("%"), tokens)
    before_denominator = text.partition("/")[0]
    shows_zero = not re.search("[1-9]", before_denominator)
    if needs_minus and not shows_zero:
        return f"-{text.strip()}"
    return text


def _choose_section(value: Decimal, code: str) -> tuple[_Tokens, bool]:
    """Return the section of the code that applies to a value, and whether a minus sign must go before it."""
    sections = _split_sections(code)
    is_negative = value < 0
    if any(_condition_of(section) for section in sections):
        for section in sections:
            if _meets_condition(value, section):
                return section, is_negative
        return sections[-1], is_negative

    # Without conditions, the sections are for positive numbers, negative numbers and zero. One with @ is for text.
    for_numbers = [section for section in sections[:3] if "@" not in section] or sections
    if is_negative and len(for_numbers) > 1:
        return for_numbers[1], False
    if value == 0 and len(for_numbers) > 2:
        return for_numbers[2], False
    return for_numbers[0], is_negative


def _split_sections(code: str) -> list[_Tokens]:
    sections: list[_Tokens] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _condition_of(section: _Tokens) -> re.Match[str] | None:
    """Return a section's condition, such as [>=100], if it has one."""
    for token in section:
        condition = _CONDITION.fullmatch(token)
        if condition:
            return condition
    return None


def _meets_condition(value: Decimal, section: _Tokens) -> bool:
    condition = _condition_of(section)
    if condition is None:
        return True
    compare = _COMPARISONS[condition["comparison"]]
    return bool(compare(value, Decimal(condition["bound"])))


def _initials(tokens: _Tokens) -> str:
    """Return each token's first character. A pattern found in this is not in quoted text, and indexes the tokens."""
    return "".join(token[0] for token in tokens)


def _literal(token: str) -> str:
    """Return the text of a token that does not depend on the number."""
    if token.startswith("[$"):  # a currency and a locale, as in [$€-407]
        return token[2:-1].partition("-")[0]
    match token[0]:
        case "[" | "*":  # a colour, a condition, or a character that fills the cell
            return ""
        case '"':
            return token[1:-1]
        case "\\":
            return token[1:]
        case "_":  # a gap as wide as the next character
            return " "
    return token


def _literals(tokens: _Tokens) -> str:
    return "".join(_literal(token) for token in tokens)


def _format_general(number: float, tokens: _Tokens) -> str:
    """Format a number by a section that has no placeholders for digits."""
    plain = f"{number:.{SIGNIFICANT_DIGITS}g}".upper()
    return "".join(plain if token.lower() in ("general", "@") else _literal(token) for token in tokens)


def _format_fraction(value: Decimal, is_mixed: bool, denominator_code: str) -> str:
    """Return "7/4", or "1 3/4" if it `is_mixed`. The code gives the denominator, or the most digits it may have."""
    if denominator_code[0] in _PLACEHOLDERS:
        largest_denominator = 10 ** len(denominator_code) - 1
        numerator, denominator = Fraction(value).limit_denominator(largest_denominator).as_integer_ratio()
    else:
        denominator = int(denominator_code)
        numerator = int((value * denominator).to_integral_value())
    if not is_mixed:
        return f"{numerator}/{denominator}"
    whole, numerator = divmod(numerator, denominator)
    if numerator == 0:
        return str(whole)
    return f"{whole or ''} {numerator}/{denominator}"


def _format_decimal(value: Decimal, tokens: _Tokens) -> str:
    """Format a number by a section such as `$#,##0.00` or `0.0E+00`."""
    value, tokens, exponent_text = _split_off_exponent(value, tokens)

    # The figures run from the first placeholder or point to the last. Around them is literal text.
    indexes = [index for index, token in enumerate(tokens) if token in (*_PLACEHOLDERS, ".")] or [0]
    before = tokens[: indexes[0]]
    pattern = tokens[indexes[0] : indexes[-1] + 1]
    after = tokens[indexes[-1] + 1 :]
    while after[:1] == [","]:  # each comma straight after the figures stands for thousands
        value /= 1000
        after = after[1:]

    has_point = "." in pattern
    point = pattern.index(".") if has_point else len(pattern)
    decimal_places = [token for token in pattern[point:] if token in _PLACEHOLDERS]
    whole_digits, _, decimal_digits = f"{value:.{len(decimal_places)}f}".partition(".")
    figures = _format_whole_part(whole_digits, pattern[:point])
    if has_point:
        figures += "." + decimal_digits.rstrip("0").ljust(decimal_places.count("0"), "0")
    return _literals(before) + figures + exponent_text + _literals(after)


def _split_off_exponent(value: Decimal, tokens: _Tokens) -> tuple[Decimal, _Tokens, str]:
    """Return the mantissa, its tokens, and text such as "E+04". Without scientific notation, nothing is split off."""
    marks = [index for index, token in enumerate(tokens) if token.lower() in ("e+", "e-")]
    if not marks or marks[0] == 0:
        return value, tokens, ""
    mantissa_tokens = tokens[: marks[0]]
    exponent_tokens = tokens[marks[0] :]

    digit_count = sum(token in _PLACEHOLDERS for token in mantissa_tokens)
    rounded = Decimal(f"{value:.{max(digit_count - 1, 0)}e}")  # rounding 9.99 to 10.0 raises the exponent
    exponent = rounded.adjusted() if value else 0
    sign = "+" if exponent_tokens[0].endswith("+") else ""
    if exponent < 0:
        sign = "-"
    exponent_digits = str(abs(exponent)).zfill(exponent_tokens.count("0"))
    return value.scaleb(-exponent), mantissa_tokens, f"E{sign}{exponent_digits}"


def _format_whole_part(digits: str, pattern: _Tokens) -> str:
    """Lay out the digits before the point: in thousands, or between literals such as a phone number's dashes."""
    digits = digits.lstrip("0").zfill(pattern.count("0"))
    if "," in pattern:
        return re.sub(r"\B(?=(\d{3})+$)", ",", digits)
    text = ""
    for token in reversed(pattern):
        if token in _PLACEHOLDERS:
            text = digits[-1:] + text
            digits = digits[:-1]
        else:
            text = _literal(token) + text
    return digits + text


def _format_time(days: Decimal, tokens: _Tokens) -> str:
    """Format a time of day or a duration by a section such as `h:mm AM/PM` or `[m]:ss.00`."""
    decimals = re.search(r"\.(0+)", _initials(tokens))
    decimal_places = len(decimals[1]) if decimals else 0
    whole_seconds, _, decimal_digits = f"{days * _SECONDS_IN_A_DAY:.{decimal_places}f}".partition(".")
    seconds = int(whole_seconds)
    is_twelve_hour = any(token.lower() in _HALF_DAY_TOKENS for token in tokens)

    text = ""
    for token in tokens:
        unit = _TIME_UNIT.fullmatch(token)
        if unit:
            text += _format_time_unit(seconds, unit, is_twelve_hour)
        elif token.lower() in _HALF_DAY_TOKENS:
            morning, afternoon = token.split("/")
            is_morning = seconds % _SECONDS_IN_A_DAY < _SECONDS_IN_A_DAY / 2
            text += morning if is_morning else afternoon
        elif token == "0" and decimal_digits:
            text += decimal_digits[0]
            decimal_digits = decimal_digits[1:]
        else:
            text += _literal(token)
    return text


def _format_time_unit(seconds: int, unit: re.Match[str], is_twelve_hour: bool) -> str:
    """Return the hours, the minutes or the seconds of a time, as `unit` asks."""
    letter = unit["letters"][0].lower()
    count = seconds // _SECONDS_IN[letter]
    if not unit["elapsed"]:
        if letter != "h":
            count %= 60
        elif is_twelve_hour:
            count = count % 12 or 12
        else:
            count %= 24
    width = min(len(unit["letters"]), 2)
    return str(count).zfill(width)
