"""Colours, as #rrggbb."""

WHITE, BLACK = "#ffffff", "#000000"
LEGIBLE = 4.5  # the contrast that WCAG asks of text


def levels(colour: str) -> tuple[int, ...]:
    from PIL import ImageColor

    return ImageColor.getrgb(colour)[:3]


def written(*rgb: float) -> str:
    return "#" + "".join(f"{round(level):02x}" for level in rgb)


def mixed(colour: str, other: str, share: float) -> str:
    """With so much of the other."""
    return written(*(a + share * (b - a) for a, b in zip(levels(colour), levels(other))))


def lightness(colour: str) -> float:
    """From 0 to 1, in linear light."""
    linear = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in (n / 255 for n in levels(colour)))
    return float(sum(weight * value for weight, value in zip((0.2126, 0.7152, 0.0722), linear)))


def contrast(colour: str, other: str) -> float:
    darker, lighter = sorted(map(lightness, (colour, other)))
    return (lighter + 0.05) / (darker + 0.05)


def legible(colour: str, on_light: str) -> str:
    """Darkened as far as it takes."""
    shades = (mixed(colour, BLACK, step / 20) for step in range(21))
    return next((shade for shade in shades if contrast(shade, on_light) >= LEGIBLE), BLACK)
