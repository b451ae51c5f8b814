"""How the window shows problems: one at a time beside a symbol, or all in a list."""
