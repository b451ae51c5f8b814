"""The ready-made looks: each is one design for the backs, the box and the leaflet.

A module of `designs/` says what one look is (`model.py`), and `table.py` lists them. `panel.py` puts a look together
with the title and the user's picture, for a back or a lid, and `strip.py` does so for a wall of the box.
"""
