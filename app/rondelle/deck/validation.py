"""Say what is wrong with a paper template or a deck file, as a message that can be translated."""

from pydantic import ValidationError

from rondelle.base.messages import Message


class InvalidContent(ValueError):
    """Raised by a check of a file's content that has its own words for the fault."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def first_fault(error: ValidationError) -> tuple[str, Message]:
    """Return the key at fault, and what is wrong with it. This goes by the fault's type, not by pydantic's words."""
    fault = error.errors()[0]
    key = ".".join(part for part in fault["loc"] if isinstance(part, str))
    match fault["type"], fault.get("ctx", {}):
        case _, {"error": InvalidContent(message=message)}:
            return key, message
        case "missing", _:
            return key, Message("it is missing")
        case "extra_forbidden", _:
            return key, Message("there is no such key")
        case _, {"ge": least}:
            return key, Message("it must be at least {least}", least=least)
        case _, {"le": most}:
            return key, Message("it must be at most {most}", most=most)
        case "literal_error", {"expected": names}:
            return key, Message("it must be {names}", names=names)
        case "int_type" | "int_parsing" | "int_from_float", _:
            return key, Message("it must be a whole number")
        case "string_type", _:
            return key, Message("it must be text")
        case "model_type", _:
            return key, Message("it must be a table")
    return key, Message("it cannot have this value")
