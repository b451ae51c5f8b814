"""Work out CSS values that the renderers do not know: variables, light-dark(), and colours outside sRGB."""

import re
from collections.abc import Mapping
from typing import Any

MOST_SUBSTITUTIONS = 50  # in one value, since variables may refer to each other in a circle
LONGEST_VALUE = 2000  # characters; variables that each use another twice could otherwise fill the memory

_SUBSTITUTED_FUNCTION = re.compile(r"(?i)\b(var|light-dark)\(")
_BRACKET_OR_COMMA = re.compile("[(),]")
_PRINTERS_COLOUR = re.compile(r"\s*(icc-color|device-\w+)\(.*")  # it follows an sRGB colour that stands in for it
_PERCENTAGE_AT_END = re.compile(r"\s([\d.]+)%$")
_KEYWORDS = {
    "currentcolor": "currentColor",
    "unset": "inherit",
    "initial": "black",
    "canvastext": "black",
    "canvas": "white",
}


def substitute_variables(value: str, variables: Mapping[str, str]) -> str | None:
    """Return a value with each var() replaced, and each light-dark() by its light colour.

    Return None if a variable is unknown and has no fallback, or depends on itself.
    """
    for _ in range(MOST_SUBSTITUTIONS):
        call = _SUBSTITUTED_FUNCTION.search(value)
        if not call:
            return value.strip()
        arguments, end = _split_arguments(value, call.end())
        if call[1].lower() == "var":
            name, *fallback = arguments
            replacement = variables.get(name, ",".join(fallback))
        else:
            replacement = arguments[0]
        if not replacement or len(value) > LONGEST_VALUE:
            return None
        value = value[: call.start()] + replacement + value[end:]
    return None


def _split_arguments(text: str, start: int) -> tuple[list[str], int]:
    """Return the arguments of the function whose bracket opens just before `start`, and where the function ends."""
    arguments = []
    depth = 0
    for mark in _BRACKET_OR_COMMA.finditer(text, start):
        if mark[0] == "(":
            depth += 1
        elif mark[0] == ")" and depth > 0:
            depth -= 1
        elif depth == 0:
            arguments.append(text[start : mark.start()].strip())
            start = mark.end()
            if mark[0] == ")":
                return arguments, start
    arguments.append(text[start:].strip())  # CSS closes any open bracket at the end
    return arguments, len(text)


def to_plain_colour(paint: str) -> str | None:
    """Return any CSS colour as #rrggbb, #rrggbbaa or an old keyword; or None if it is not understood."""
    if paint.lower() in _KEYWORDS:
        return _KEYWORDS[paint.lower()]
    try:
        colour = _parse_colour(_PRINTERS_COLOUR.sub("", paint))
        return str(colour.convert("srgb").clip().to_string(hex=True))
    except (ValueError, LookupError, RecursionError):
        return None


def _parse_colour(text: str) -> Any:
    """Return a ColorAide colour. It parses all but "color-mix(in srgb, red 30%, blue)", which is done here."""
    from coloraide import Color

    if not text.lower().startswith("color-mix("):
        return Color(text)
    arguments, _ = _split_arguments(text, len("color-mix("))
    method, first_text, second_text = arguments
    first, first_share = _parse_ingredient(first_text)
    second, second_share = _parse_ingredient(second_text)
    if second_share is None:
        second_share = 0.5 if first_share is None else 1 - first_share
    space = method.split()[1]
    return first.mix(second, second_share, space=space)


def _parse_ingredient(text: str) -> tuple[Any, float | None]:
    """Return the colour in a text such as "red 30%", and its share from 0 to 1 if it has one."""
    percentage = _PERCENTAGE_AT_END.search(text)
    if not percentage:
        return _parse_colour(text), None
    return _parse_colour(text[: percentage.start()]), float(percentage[1]) / 100
