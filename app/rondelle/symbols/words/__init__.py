"""Turn text in any script into outlines, so that a printed word needs no font.

`typesetter.py` is the way in. It takes a font from `fonts.py`, glyphs from `shaping.py`, lines from `wrapping.py` and
a mark from `underline.py`. `lettering.py` then places the result, alone or under a picture. All that uses Qt, and so
runs in worker processes only. `maths.py` and `readings.py` only parse text, and can be used anywhere.
"""
