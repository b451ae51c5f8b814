"""The symbol editor."""

from rondelle.gui.symbols.editor.dialog import SymbolEditor

__all__ = ["SymbolEditor"]
