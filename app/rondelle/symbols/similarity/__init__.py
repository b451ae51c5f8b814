"""Find what a player could confuse: copies, look-alikes, and symbols that match when one is turned.

- `thumbnails.py` makes a tiny, centred image of each form, and compares those upright.
- `rotations.py` compares the thumbnails turned and mirrored.
- `signs.py` knows what letters, numbers and sums are misread as when turned.
- `icons.py` matches a tiny picture with its sharp original.
- `fingerprints.py`, `copies.py` and `overlay.py` find edited copies of a photo.
"""
