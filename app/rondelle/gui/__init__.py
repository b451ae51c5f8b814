"""The window. `session.py` holds the deck being edited, the panels show it, and `window/` wires them together."""
