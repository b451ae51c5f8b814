"""Find the symbols that a player would take for one, and settle with the user whether they are.

    likeness.py     what a finder reports
    clusters.py     merges likenesses that overlap
    groups.py       runs the finders, and makes one question of each group of look-alikes
    answers.py      the edits that answer a question; set_apart.py has those that make symbols less alike
    policy.py       one answer to all the questions, for the command line and the API

A *finder* has `find(deck, symbols)`, which yields `Likeness`es. It is quick, and uses no model and no Qt. To add one,
list it in `groups.FINDERS`. What the user has called different is kept by deck/differences.py.
"""
