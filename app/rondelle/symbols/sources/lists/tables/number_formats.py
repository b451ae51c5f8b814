"""Show a number as a workbook's format code does (ECMA-376, part 1, 18.8.31), with a point for the decimal mark.

Only what word lists need is here: decimals, money, per cent, units, powers of ten, fractions and times. The one
library for this, ssf, has had no release since 2020, and needs a package that has no wheel.
"""

import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

SIGNIFICANT_DIGITS = 15  # that a spreadsheet keeps
WORKING_DIGITS = 400  # enough to write out the largest float
SECONDS_IN_A_DAY = 86400

# Quoted text, an escaped character, a gap, a filler, or a colour or currency in brackets.
_LITERAL = r'"[^"]*"|[\\_*].|\[(?![<>=]|h+\]|m+\]|s+\])[^\]]*\]'
_TEXT = rf"(?:{_LITERAL}|[^0#?@.,\[\]\"a-z]|[cfi-lnp-rt-xz])*+"  # around the figures; other letters are codes
_SECTION = re.compile(rf"((?:{_LITERAL}|[^;])*);", re.IGNORECASE)
_DECIMAL = (
    r"(?P<whole>[#0?]+(?:(?:,|\\?[- ])[#0?]+)*|(?=\.))(?:\.(?P<places>[#0?]*))?"
    r"(?P<thousands>,*)(?:e(?P<sign>[+-])(?P<exponent>[#0]+))?"
)
_FRACTION = r'(?P<mixed>[#0?]+(?:\\? |" "))?[#0?]+\\?/(?P<denominator>[1-9]\d*|[#0?]+)'
_TIME_UNIT = r"\[?(?:h+|m+|s+)\]?|am/pm|a/p"
_TIME = rf"(?P<time>(?:{_TIME_UNIT})(?:(?:{_LITERAL}|[:. ])*(?:{_TIME_UNIT}))*)"
_CODE = re.compile(
    rf"(?P<before>{_TEXT})(?:(?P<general>general|@)|{_FRACTION}|{_DECIMAL}|{_TIME})?(?P<after>{_TEXT})", re.IGNORECASE
)
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}


def plain(number: float) -> str:
    """Return a number as it is shown without a format."""
    return f"{number:.{SIGNIFICANT_DIGITS}g}".upper()


def format_number(number: float, code: str | None) -> str | None:
    """Return the text that a spreadsheet shows for a number; or None if its format code is not one that we know."""
    section, needs_minus = _choose_section(number, code or "General")
    parts = _CODE.fullmatch(section)
    if parts is None:
        return None
    value = abs(Decimal(plain(number)))
    with localcontext(prec=WORKING_DIGITS, rounding=ROUND_HALF_UP):
        if parts["general"]:
            figures = plain(abs(number))
        elif parts["denominator"]:
            figures = _format_fraction(value, bool(parts["mixed"]), parts["denominator"])
        elif parts["time"]:
            figures = _format_time(value, parts["time"])
        elif parts["whole"] is not None:
            percent_signs = re.sub(_LITERAL, "", section).count("%")
            figures = _format_decimal(value * 100**percent_signs, parts)
        else:
            figures = ""
    text = (_show_text(parts["before"]) + figures + _show_text(parts["after"])).strip()
    shows_zero = not re.search("[1-9]", figures.partition("/")[0])
    return f"-{text}" if needs_minus and not shows_zero else text


def _choose_section(number: float, code: str) -> tuple[str, bool]:
    """Return the code's section for positive numbers, negative numbers or zero, and whether it needs a minus sign."""
    sections = _SECTION.findall(f"{code};")
    for_numbers = [section for section in sections[:3] if "@" not in section] or sections
    has_conditions = re.search(r"\[[<>=]", code)
    if has_conditions:
        return code, False  # which is no code that we know
    if number < 0 and len(for_numbers) > 1:
        return for_numbers[1], False
    if number == 0 and len(for_numbers) > 2:
        return for_numbers[2], False
    return for_numbers[0], number < 0


def _show_text(code: str) -> str:
    """Return the text in a stretch of a code that has no figures."""

    def show(literal: re.Match[str]) -> str:
        text = literal[0]
        if text.startswith("[$"):  # a currency and a locale, as in [$€-407]
            return text[2:-1].partition("-")[0]
        return {'"': text[1:-1], "\\": text[1:], "_": " "}.get(text[0], "")

    return re.sub(_LITERAL, show, code)


def _format_fraction(value: Decimal, is_mixed: bool, denominator_code: str) -> str:
    """Return "7/4", or "1 3/4" if it `is_mixed`. The code gives the denominator, or the most digits it may have."""
    if denominator_code[0] in "0#?":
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
    return f"{whole or ''} {numerator}/{denominator}".strip()


def _format_decimal(value: Decimal, parts: re.Match[str]) -> str:
    """Format a number by a code such as `#,##0.00` or `0.0E+00`. Only the digit 0 is shown where there is none."""
    places = parts["places"] or ""
    value /= 1000 ** len(parts["thousands"])
    power = ""
    if parts["exponent"]:
        mantissa, _, exponent = f"{value:.{len(places)}e}".partition("e")
        exponent_value = int(exponent) if value else 0
        sign = "-" if exponent_value < 0 else parts["sign"].strip("-")
        power = "E" + sign + str(abs(exponent_value)).zfill(parts["exponent"].count("0"))
        value = Decimal(mantissa)

    figures, _, decimals = f"{value:.{len(places)}f}".partition(".")
    figures = _group_digits(figures, parts["whole"].replace("\\", ""))
    if parts["places"] is not None:
        figures += "." + decimals.rstrip("0").ljust(places.count("0"), "0")
    return figures + power


def _group_digits(digits: str, code: str) -> str:
    """Lay out the digits before the point: in thousands, or between the code's spaces and dashes."""
    digits = digits.lstrip("0").zfill(code.count("0"))
    if "," in code:
        return re.sub(r"\B(?=(\d{3})+$)", ",", digits)
    text = ""
    for place in reversed(code):
        if place in "- ":
            text = place + text
        else:
            text = digits[-1:] + text
            digits = digits[:-1]
    return digits + text


def _format_time(days: Decimal, code: str) -> str:
    """Format a time of day or a duration by a code such as `h:mm AM/PM` or `[h]:mm`."""
    seconds = int((days * SECONDS_IN_A_DAY).to_integral_value())
    is_twelve_hour = "/" in code

    def show(token: re.Match[str]) -> str:
        if not token["unit"]:
            return _show_text(token[0])
        if "/" in token[0]:
            morning, afternoon = token[0].split("/")
            return morning if seconds % SECONDS_IN_A_DAY < SECONDS_IN_A_DAY / 2 else afternoon
        letters = token[0].strip("[]").lower()
        count = seconds // _SECONDS_IN[letters[0]]
        if not token[0].startswith("["):  # in brackets, a unit does not wrap round as on a clock
            count %= 24 if letters[0] == "h" else 60
        if is_twelve_hour and letters[0] == "h":
            count = count % 12 or 12
        return str(count).zfill(min(len(letters), 2))

    return re.sub(rf"{_LITERAL}|(?P<unit>{_TIME_UNIT})", show, code, flags=re.IGNORECASE)
