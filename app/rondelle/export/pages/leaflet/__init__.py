"""The leaflet: a booklet of eight pages that fits the box, folded from one sheet that is printed on one side.

`size.py` measures it, `plan.py` shares out its pages, `booklet.py` draws them, and `sheet.py` lays them out to be folded.
"""
