"""Arithmetic on colours, which are written as #rrggbb."""

WHITE = "#ffffff"
BLACK = "#000000"
CREAM = "#fffaf0"
LEGIBLE = 4.5  # the contrast ratio that WCAG asks of text
_DARKENING_STEPS = 20
_LUMINANCE_WEIGHTS = (0.2126, 0.7152, 0.0722)  # of linear red, green and blue, in sRGB


def hex_to_rgb(colour: str) -> tuple[int, ...]:
    """Return a colour's red, green and blue, each from 0 to 255."""
    from PIL import ImageColor

    return ImageColor.getrgb(colour)[:3]


def rgb_to_hex(*rgb: float) -> str:
    """Return the colour that has this red, green and blue, each from 0 to 255."""
    return "#" + "".join(f"{round(level):02x}" for level in rgb)


def mix_colours(colour: str, other: str, share: float) -> str:
    """Return a blend of two colours, in which the second has this share."""
    rgb = [start + share * (end - start) for start, end in zip(hex_to_rgb(colour), hex_to_rgb(other))]
    return rgb_to_hex(*rgb)


def relative_luminance(colour: str) -> float:
    """Return a colour's relative luminance, from 0 to 1, as WCAG defines it."""
    linear_rgb = [_to_linear(level / 255) for level in hex_to_rgb(colour)]
    return sum(weight * value for weight, value in zip(_LUMINANCE_WEIGHTS, linear_rgb))


def contrast(colour: str, other: str) -> float:
    """Return the contrast ratio of two colours, from 1 to 21, as WCAG defines it."""
    darker, lighter = sorted([relative_luminance(colour), relative_luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def first_legible(on: str, *choices: str) -> str:
    """Return the first of the choices that is legible as text on a colour, or else white or black."""
    for choice in choices:
        if contrast(choice, on) >= LEGIBLE:
            return choice
    return max(WHITE, BLACK, key=lambda choice: contrast(choice, on))


def darken_until_legible(colour: str, on_light: str) -> str:
    """Return the colour, darkened just enough to be legible as text on a light background."""
    for step in range(_DARKENING_STEPS):
        shade = mix_colours(colour, BLACK, step / _DARKENING_STEPS)
        if contrast(shade, on_light) >= LEGIBLE:
            return shade
    return BLACK


def _to_linear(value: float) -> float:
    """Undo sRGB's gamma curve for one channel, from 0 to 1."""
    if value <= 0.04045:
        return value / 12.92
    return float(((value + 0.055) / 1.055) ** 2.4)
