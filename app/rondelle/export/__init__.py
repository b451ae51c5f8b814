"""Turn a deck into a drawing of each card and page, and those drawings into a PDF, images or cut files.

`pages/` says what is drawn, `sheets/` where it goes, and `formats/` how it is written. All lengths are in mm unless
they say otherwise, y points down, and a point is a complex number x + yj.
"""
