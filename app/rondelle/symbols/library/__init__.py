"""The built-in art: its sets, the words for it in each language, and the figures that are drawn to order."""
