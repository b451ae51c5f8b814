"""Value types that settings, templates and the deck file share, and plain words for their faults."""

from typing import Annotated, Any

from PIL import ImageColor
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError

from rondelle.base import units
from rondelle.base.tables import tidy


class Checked(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


def colour(text: str) -> str:
    """As #rrggbb."""
    bare_hex = len(text) in (3, 6) and all(digit in "0123456789abcdefABCDEF" for digit in text)
    try:
        return "#{:02x}{:02x}{:02x}".format(
            *(min(v, 255) for v in ImageColor.getrgb("#" * bare_hex + text.strip())[:3])
        )
    except ValueError:
        raise ValueError("it must be a colour such as ivory or #ffe8a0") from None


def _lowered(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


Length = Annotated[float, BeforeValidator(lambda value: units.length(value))]
Number = Annotated[float, BeforeValidator(units.number)]
Colour = Annotated[str, AfterValidator(colour)]
Line = Annotated[str, AfterValidator(tidy)]
ANY_CASE = BeforeValidator(_lowered)


def first_fault(error: ValidationError) -> tuple[str, str]:
    """The key at fault, and what it must be."""
    fault = error.errors()[0]
    words = {"missing": "it is missing", "extra_forbidden": "there is no such key"}.get(fault["type"], fault["msg"])
    words = words.removeprefix("Value error, ").replace("Input should", "it must").replace("String should", "it must")
    words = words.replace("greater than or equal to", "at least").replace("less than or equal to", "at most")
    return ".".join(str(part) for part in fault["loc"] if isinstance(part, str)), words
