"""Rondelle turns pictures and words into a printable find-the-one-match card game."""

from typing import TYPE_CHECKING, Any

from rondelle.base.errors import RondelleError

if TYPE_CHECKING:
    from rondelle.api import Deck, blocks, export_pdf, load, make_deck, save

__all__ = ["Deck", "RondelleError", "blocks", "export_pdf", "load", "make_deck", "save"]


def __getattr__(name: str) -> Any:
    """Import the API at its first use, so that workers and `--help` start quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'rondelle' has no attribute {name!r}")
    from rondelle import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return list(__all__)
